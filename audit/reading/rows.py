"""From a row's cells to what they mean."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache, partial
from typing import NamedTuple, TypeVar

from audit.reading import amount_cells, card_cells, word_cells
from audit.reading.amount_cells import Mark
from audit.reading.card_cells import CardStyle
from audit.reading.cells import CellError, FileRefused, quoted, read_text
from audit.reading.fields import OWN_NETS, PLACE, STAKES
from audit.reading.layout import Amounts, Layout
from audit.reading.sheet import Cells, Sheet
from audit.reading.time_cells import NO_DATE, DateOrder, read_time
from audit.reading.word_cells import Actions, Result
from blackjack.cards import UNSEEN, Card, Cards
from blackjack.hand import Call
from blackjack.money import ZERO, Money
from blackjack.side_bets import SIDE_BETS
from support.errors import UpcardError

_Value = TypeVar("_Value")
_MOST_ENTRIES_KEPT = 20_000

DEALER_FIELDS = ("dealer_cards", "dealer_up", "dealer_total")
ENTRY_FIELDS = ("actions", "player_total", "result", *STAKES, "net", *OWN_NETS)


@dataclass(frozen=True)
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
    hidden_splits: bool = False  # `hand` shows splits that no round or action lets us find
    fills_down: bool = False  # without round numbers, whether a blank dealer means "as above"
    amounts: dict[str, Amounts] = field(default_factory=dict)  # by field; net where missing
    bet_includes_double: bool = False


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
    surrendered: bool  # as the `result` column has it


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


class Row(NamedTuple):
    line: int
    place: Place
    hands: tuple[Cards, ...]  # more than one where a cell holds a whole box
    moves: Moves
    wagers: Wagers
    dealer: DealerRecord


class Gap(NamedTuple):
    """A row of a round that cannot be judged, as it is void or unreadable."""

    line: int
    place: Place
    problem: str = ""
    shifted: bool = False  # its columns may have moved, so its place is not to be trusted


class Round(NamedTuple):
    """What the checks take. Nothing in it tells which kind of file it came from."""

    rows: tuple[Row, ...]
    unreadable: tuple[Gap, ...] = ()
    void: tuple[Gap, ...] = ()
    whole: bool = True  # these are all of the round's rows
    sure: bool = True  # no row of another round can be among them


class Unreadable(Exception):
    """A row cannot be read. The message names the column, its text and what was expected."""


class RowReader:
    def __init__(self, sheet: Sheet, notation: Notation, layout: Layout) -> None:
        self.sheet, self.notation, self.layout = sheet, notation, layout
        # A log uses the same few stakes and words over and over.
        cached = lru_cache(maxsize=4096)
        self._text = cached(read_text)
        self._stake = cached(partial(amount_cells.read_stake, mark=notation.decimal))
        self._net = cached(partial(amount_cells.read_net, mark=notation.decimal))
        self._actions = cached(partial(word_cells.read_actions, own_words=layout.action_words))
        self._results = cached(partial(word_cells.read_results, own_words=layout.result_words))
        self._totals = cached(word_cells.read_totals)
        self._total = cached(word_cells.read_total)
        self._card = cached(partial(card_cells.read_card, style=notation.cards))
        self._cards = partial(card_cells.read_cards, style=notation.cards)
        self._hands = partial(card_cells.read_hands, style=notation.cards)
        self._side_bets = [name for name in SIDE_BETS if sheet.has(name)]
        self._own_nets = [(name, wager) for name, wager in OWN_NETS.items() if sheet.has(name)]
        self._entry_cells = sheet.picker(ENTRY_FIELDS)
        self._entries: dict[Hashable, tuple[Moves, Wagers]] = {}

    def round(self, all_cells: Sequence[Cells], *, whole: bool, sure: bool) -> Round:
        rows, unreadable, void = [], [], []
        for cells in all_cells:
            if self.is_void(cells):
                void.append(Gap(cells.line, self.place(cells)))
                continue
            try:
                rows.append(self.row(cells))
            except Unreadable as error:
                unreadable.append(Gap(cells.line, self.place(cells), str(error), bool(cells.fault)))
        return Round(tuple(rows), tuple(unreadable), tuple(void), whole, sure)

    def row(self, cells: Cells) -> Row:
        if cells.fault:
            raise Unreadable(cells.fault)
        hands, dealer = self.hands(cells), self.dealer(cells)
        moves, wagers = self.entries(cells)
        hands = self.player(hands, moves)
        if dealer.is_blank:
            raise self._missing("dealer")
        return Row(cells.line, self.place(cells), hands, moves, wagers, dealer)

    def place(self, cells: Cells) -> Place:
        return Place(*[self._text(cells[name]) for name in PLACE])

    def when(self, time: str | None) -> datetime | None:
        when = read_time(time, self.notation.date_order) if time else None
        return when.replace(tzinfo=None) if when and when.date() != NO_DATE.date() else None

    def is_void(self, cells: Cells) -> bool:
        try:
            return self._results(cells["result"]) == (Result.VOID,)
        except CellError:
            return False

    def hands(self, cells: Cells, side: str = "player_cards") -> tuple[Cards, ...]:
        return self._read(side, cells, self._hands)

    def up(self, cells: Cells) -> Card:
        return self._read("dealer_up", cells, self._card)

    def player(self, hands: tuple[Cards, ...], moves: Moves) -> tuple[Cards, ...]:
        """The hands, once their number agrees with that of the actions and the totals."""
        if hands == ((),):
            hands *= len(moves.totals)
        for name, listed in (("actions", moves.actions), ("player_total", moves.totals)):
            if listed and len(listed) != len(hands) and (len(listed) > 1 or listed[0]):
                raise Unreadable(
                    f"column '{self.sheet.heading(name)}' lists {len(listed)} for a box of"
                    f" {len(hands)}: expected one entry for each hand"
                )
        if not all(hands) and not all(moves.totals):
            raise self._missing("player")
        return hands

    def dealer(self, cells: Cells) -> DealerRecord:
        cards = self._read("dealer_cards", cells, self._cards)
        up = self.up(cells)
        if up is UNSEEN and self.layout.up_card is not None and cards:
            up = cards[min(self.layout.up_card, len(cards) - 1)]
        return DealerRecord(cards, up, self._read("dealer_total", cells, self._total))

    def entries(self, cells: Cells) -> tuple[Moves, Wagers]:
        """All that a row records but its cards and its place."""
        if (entries := self._entries.get(key := self._entry_cells(cells))) is None:
            if len(self._entries) > _MOST_ENTRIES_KEPT:
                self._entries.clear()
            entries = self._entries[key] = self._read_entries(cells)
        return entries

    def moves(self, cells: Cells) -> Moves:
        return self.entries(cells)[0]

    def _read_entries(self, cells: Cells) -> tuple[Moves, Wagers]:
        read = self._read
        actions = read("actions", cells, self._actions) if self.notation.has_actions else None
        results = read("result", cells, self._results)
        doubled, double = self._stake_or_flag("double", cells)
        insured, insurance = self._stake_or_flag("insurance", cells)
        side_bets = [(name, read(name, cells, self._stake)) for name in self._side_bets]
        own_nets = [(wager, read(name, cells, self._net)) for name, wager in self._own_nets]
        totals = read("player_total", cells, self._totals)
        return Moves(actions, totals, doubled, results == (Result.SURRENDER,)), Wagers(
            read("bet", cells, self._stake),
            double,
            insured,
            insurance,
            tuple([(name, stake) for name, stake in side_bets if stake]),
            read("net", cells, self._net),
            tuple([(wager, net) for wager, net in own_nets if net is not None]),
            results,
        )

    def _stake_or_flag(self, name: str, cells: Cells) -> tuple[bool, Money | None]:
        cell = cells[name]
        if not cell:
            return False, None
        if (flag := amount_cells.read_flag(cell)) is not None:
            return flag, None
        stake = self._read(name, cells, self._stake) or ZERO
        return stake > 0, None if name in self.notation.flags else stake or None

    def _read(self, name: str, cells: Cells, read: Callable[[str], _Value]) -> _Value:
        cell = cells[name]
        try:
            return read(cell)
        except CellError as error:
            heading = self.sheet.heading(name)
            raise Unreadable(f"column '{heading}' has {quoted(cell)}: {error}") from None
        except FileRefused as error:
            where = f"{self.sheet.file}:{cells.line}: column '{self.sheet.heading(name)}'"
            raise UpcardError(f"{where}: {error}") from None

    def _missing(self, side: str) -> Unreadable:
        name = f"{side}_cards" if self.sheet.has(f"{side}_cards") else f"{side}_total"
        return Unreadable(
            f"column '{self.sheet.heading(name)}' is blank: expected the {side}'s cards or total"
        )
