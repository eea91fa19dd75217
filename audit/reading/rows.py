"""What a row and a round mean, whatever they were read from."""

from dataclasses import dataclass, field
from typing import NamedTuple

from audit.reading.amount_cells import Mark
from audit.reading.card_cells import CardStyle
from audit.reading.fields import ANY_SIDE_BET, KINDS, MARKS, OWN_NETS, STAKES
from audit.reading.kind_cells import Wager
from audit.reading.layout import Amounts
from audit.reading.time_cells import DateOrder
from audit.reading.word_cells import Actions, Result
from blackjack.actions import Action
from blackjack.cards import UNSEEN, Card, Cards
from blackjack.hand import Call
from blackjack.money import Money

DEALER_FIELDS = ("dealer_cards", "dealer_up", "dealer_total")
ENTRY_FIELDS = (
    *("actions", "player_total", "result", *STAKES, *MARKS, "net", *OWN_NETS, *ANY_SIDE_BET),
    *(*KINDS, "adjustment"),
)


@dataclass(frozen=True, repr=False)
class Notation:
    """The decisions made for the file as a whole."""

    cards: CardStyle = field(default_factory=CardStyle)
    decimal: Mark | None = None
    date_order: DateOrder | None = None
    flags: frozenset[str] = frozenset()  # the stake columns in which 1 means yes
    has_bets: bool = True
    has_actions: bool = True
    has_doubles: bool = True
    has_insurance: bool = True
    has_free: bool = False
    marks_free: bool = False  # the actions tell a free double or split from the player's own
    hides_switches: bool = False  # the house deals Switch, and no row records a switch
    hidden_splits: bool = False  # `hand` shows splits that no round or action lets us find
    fills_down: bool = False  # without round numbers, whether a blank dealer means "as above"
    amounts: dict[str, Amounts] = field(default_factory=dict)  # by field; net where missing
    bet_includes_double: bool = False
    doubles_seen_apart: bool = False  # some row shows that the bet does not include the double
    bet_covers_split: bool = False  # beside a split in one cell, the bet is that of all its hands
    bet_may_include: frozenset[Action] = frozenset()  # too few rows to tell, for these moves
    outside_net: frozenset[str] = frozenset()  # wagers whose money is in no column
    inside_net: frozenset[str] = frozenset()  # wagers whose own column is counted in the net again
    inside_bet: frozenset[str] = frozenset()  # wagers whose stake is counted in the bet again
    results_for_house: bool = False  # so "win" is the player's loss
    blank_is_push: bool = False  # under columns of wins and losses, both blank
    in_cents: frozenset[str] = frozenset()  # the money fields whose headers say so
    up_card_apart: bool = False  # the dealer's cards leave out the up card
    first_two_only: frozenset[str] = frozenset()  # the card fields that leave out the draws
    opening_totals: frozenset[str] = frozenset()  # the total fields that count only two cards
    last_action_only: bool = False  # so `S` beside three cards follows a hit
    always_written: frozenset[Action] = frozenset()  # so a blank in place of one is a gap
    dittos: bool = False
    stints: frozenset[str] = frozenset()  # the fields that are given only when they change
    timed_rounds: bool = False  # with no round numbers, a time and a dealer's hand make a round
    hides_rounds: bool = False  # rows seem to share rounds, and nothing says which do
    only_game: str | None = None  # a name that every row gives, whatever it is
    lettered_rounds: bool = False
    gaming_day_starts: int | None = None  # the hour before which a time is on the next date


class Place(NamedTuple):
    round: str | None
    shoe: str | None
    table: str | None
    time: str | None
    seat: str | None
    hand: str | None
    player: str | None
    dealer: str | None
    note: str | None


class DealerRecord(NamedTuple):
    cards: Cards
    up: Card
    total: Call | None

    @property
    def is_blank(self) -> bool:
        return not self.cards and self.up is UNSEEN and self.total is None


class Moves(NamedTuple):
    """What a row says of how its hands were played, a tuple's item for each hand."""

    actions: tuple[Actions, ...] | None
    totals: tuple[Call | None, ...]
    doubled: bool  # as the `double` column has it
    surrendered: bool  # as the `result` or `surrender` column has it
    split: bool = False  # as the `split` or `wager_type` column has it
    by_hand: tuple[Actions, ...] = ()  # `H, S / D` parted, in case the cards are a split
    stakes: tuple[Money, ...] = ()  # where the bet's cell lists several, as in `25 + 25`
    unknown: bool = False  # a cell that may have told of a move cannot be read
    late_split: bool = False  # the split came after a hit; `actions` has it first all the same
    unplaced_doubles: bool = False  # the actions do not say which hands of a split were doubled
    switched: bool | None = None  # as the `switch` column has it; None is a blank
    free: bool | None = None  # whether the actions call a stake free, or the player's own

    @property
    def shows_switch(self) -> bool:
        return bool(self.switched) or any(Action.SWITCH in own for own in self.actions or ())


class Wagers(NamedTuple):
    """What a row says was staked and won. None is a blank."""

    bet: Money | None
    double: Money | None
    insured: bool
    insurance: Money | None
    side_bets: tuple[tuple[str, Money], ...]
    net: Money | None
    own_nets: tuple[tuple[str, Money], ...]
    results: tuple[Result | None, ...]
    kind: str = Wager.MAIN  # or a side bet's name, where the log has a row for each wager
    is_net: bool = False  # words make `net` the player's net, whatever its column holds
    adjustment: Money | None = None
    unknown_side_bet: bool = False  # `net` may hold a side bet that cannot be judged
    remark: str = ""  # words in the cells of money
    free: Money | None = None  # how much of the bet and the double was lammers
    free_blank: bool = False  # the file gives that on other rows
    told: bool = False  # the insurance's net is from words, as in "25 paid 50"


class Row(NamedTuple):
    line: int
    place: Place
    hands: tuple[Cards, ...]  # more than one where a cell holds a whole box
    moves: Moves
    wagers: Wagers
    dealer: DealerRecord
    others: tuple["Row", ...] = ()  # the row under each other way of reading its cells
    unread: str = ""  # what is wrong with a cell that the row is judged without


class Gap(NamedTuple):
    """A row of a round that cannot be judged, as it is void, unreadable or set aside."""

    line: int
    place: Place
    problem: str = ""
    shifted: bool = False  # its columns may have moved, so its place is not to be trusted
    contradictory: bool = False  # every cell can be read, but they cannot all be right


class Round(NamedTuple):
    """What the checks take. Nothing in it tells which kind of file it came from."""

    rows: tuple[Row, ...]
    unreadable: tuple[Gap, ...] = ()
    void: tuple[Gap, ...] = ()
    whole: bool = True  # these are all of the round's rows
    sure: bool = True  # no row of another round can be among them
    set_aside: tuple[Gap, ...] = ()  # no fault of the record, but not to be judged
    game: str | None = None


class Unreadable(Exception):
    """A row cannot be read. The message names the column, its text and what was expected."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field  # where the cause is one cell that cannot be read


class Contradictory(Unreadable):
    """A row's cells cannot all be right."""
