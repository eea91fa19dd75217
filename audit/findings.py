"""What an audit returns: its findings, and the account of what it could and could not check."""

import heapq
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from audit.codes import CODES, DISMISSED, OPEN, RECORD, Kind
from audit.ids import identity, short_id
from blackjack.actions import Action
from blackjack.cards import Card, Cards
from blackjack.hand import Call
from blackjack.house import House
from blackjack.money import ZERO, Money


class RecordedHand(NamedTuple):
    """One hand as the log has it. What the log leaves out is empty or None."""

    line: int
    box: int  # the hands of one split share it; counted from 1 within the round
    seat: str | None
    cards: Cards
    total: Call | None
    actions: tuple[Action, ...]  # with a split, double or surrender that other columns show
    bet: Money | None
    double: Money  # the added stake
    insurance: Money
    side_bets: tuple[tuple[str, Money], ...]
    due: Money | None  # the net that the row should show; on the first hand where it covers a box
    recorded: Money | None  # the net that it does show
    result: str | None
    spot: int = 0  # in Switch, 1 for the player's second hand; both hands have the same `box`
    free: Money = ZERO  # how much of the stakes was lammers; in doubt, the most that may have been
    free_bet: bool = False  # the bet itself was one
    own_nets: tuple[tuple[str, Money], ...] = ()  # as recorded, for insurance and side bets


class DealtCard(NamedTuple):
    seat: str | None  # None for the dealer
    hand: int  # which of the box's hands, as they stood when the round ended
    card: Card


class RecordedRound(NamedTuple):
    """A finding's whole round, to show or to deal again."""

    house: House  # the rules of its table
    dealer_cards: Cards
    up: Card  # UNSEEN where the log does not say
    dealer_total: Call | None
    hands: tuple[RecordedHand, ...]
    dealt: tuple[DealtCard, ...] = ()  # in the order that they came, where the log has that


@dataclass(frozen=True, slots=True)
class Finding:
    """One thing that is wrong with a hand or with its record."""

    file: str
    line: int
    code: str
    message: str
    wager: str | None = None
    cause: str | None = None
    expected: Money | None = None  # the player's net
    recorded: Money | None = None
    round: str | None = None
    shoe: str | None = None
    table: str | None = None
    seat: str | None = None
    hand: str | None = None
    dealer: str | None = None
    player: str | None = None
    time: str | None = None  # as the log has it
    note: str | None = None
    player_cards: str | None = None  # or the total, where the log has no cards
    dealer_cards: str | None = None
    when: datetime | None = None  # `time`, where its date and time can be read without a guess
    # House settings under which this would be no finding, and whether the table seems to use one.
    settings: tuple[str, ...] = ()
    rules_differ: bool = False
    replay: RecordedRound | None = None
    kind: Kind | None = None
    reason: str | None = None  # for a wrong amount, the message without its two amounts
    adjustment: Money | None = None  # what the pit later put right, for the player
    repeat: int = 0  # how many earlier findings of the audit nothing tells apart from this one
    # These two are a casebook's.
    stored_id: str | None = None
    status: str = OPEN

    @property
    def id(self) -> str:
        """The same for the same error in any export of the hand."""
        return self.stored_id or short_id(identity(self), self.repeat)

    @property
    def own_hand(self) -> RecordedHand | None:
        """Which of its round's hands it is on. In a JSON log, all of them may stand on one line."""
        hands = self.replay.hands if self.replay else ()
        on_line = [hand for hand in hands if hand.line == self.line]
        at_seat = [hand for hand in on_line if hand.seat == self.seat]
        return next(iter(at_seat or on_line), None)

    @property
    def corrected(self) -> bool:
        """Whether an adjustment has squared a wrong amount."""
        return self.adjustment is not None and self.hundredths_over == -self.adjustment != 0

    @property
    def dismissed(self) -> bool:
        return self.status in DISMISSED

    @property
    def group(self) -> str:
        return CODES[self.code].group

    @property
    def difference(self) -> Money | None:
        if self.expected is None or self.recorded is None:
            return None
        return self.recorded - self.expected

    @property
    def hundredths_over(self) -> int:
        """The difference as a plain integer, or 0. It is quicker to add up."""
        if self.expected is None or self.recorded is None:
            return 0
        return int(self.recorded) - int(self.expected)

    @property
    def counted_under(self) -> str:
        """A wrong amount's cause; any other finding's code."""
        return self.code if self.expected is None else self.cause or self.code

    @property
    def is_dealer_error(self) -> bool:
        """Whether it counts in a dealer's rate. An overdraw counts once, as `dealer-overdrew`."""
        excused = self.rules_differ or self.dismissed
        return self.group != RECORD and not excused and self.cause != "overdraw"


class Unchecked(NamedTuple):
    reason: str
    rows: int
    first_lines: tuple[int, ...]
    file: str


class Lead(NamedTuple):
    """A player who got far more of one dealer's overpayments than chance would give."""

    dealer: str
    player: str
    overpayments: int
    amount: Money
    message: str


class OtherGame(NamedTuple):
    """A table that probably deals another game, so that none of its findings is trusted."""

    table: str | None
    notice: str


class FileRead(NamedTuple):
    name: str
    rows: int
    sha256: str | None  # worked out only when the options ask for it
    notices: tuple[str, ...] = ()
    not_possible: tuple[str, ...] = ()
    unread_money: bool = False  # a column looks like money, and no money was checked


class Tallied(NamedTuple):
    """The findings of one cause or one dealer."""

    name: str
    findings: int
    overpaid: Money
    underpaid: Money
    rows: int = 0  # for a dealer: the hands dealt, which is the rate's denominator


@dataclass(frozen=True)
class Audit:
    """The findings of a run, and how many of its rows could be checked."""

    house: House
    files: tuple[FileRead, ...]
    findings: Sequence[Finding]  # by file and line; read from disk where there are very many
    checked: int
    void: int
    unchecked_reasons: tuple[Unchecked, ...]
    rule_notices: tuple[str, ...]  # that a table's rules probably differ
    file_notices: tuple[str, ...]  # what was assumed in reading
    not_possible: tuple[str, ...]  # the checks that the files' columns did not allow
    leads: tuple[Lead, ...]
    dealer_rows: tuple[tuple[str, int], ...]
    scope: str = ""  # the filters in force, in words
    # That no money was checked, though a file seems to hold some. It belongs in every headline.
    headline_warning: str | None = None
    repeated: int = 0  # rows that another file of the run had first; they are not in `rows`
    other_games: tuple[OtherGame, ...] = ()  # their notices are among `rule_notices`

    @property
    def notices(self) -> tuple[str, ...]:
        return self.rule_notices + self.file_notices

    @property
    def unchecked(self) -> int:
        return sum(entry.rows for entry in self.unchecked_reasons)

    @property
    def rows(self) -> int:
        return self.checked + self.unchecked + self.void

    @cached_property
    def _totals(self) -> "_Totals":
        totals = _Totals()
        for finding in self.findings:
            totals.add(finding)
        return totals

    @property
    def overpaid(self) -> Money:
        return sum((cause.overpaid for cause in self.by_cause()), ZERO)

    @property
    def underpaid(self) -> Money:
        return sum((cause.underpaid for cause in self.by_cause()), ZERO)

    @property
    def still_open(self) -> tuple[Money, Money]:
        """What is overpaid and underpaid in the findings that no adjustment has squared."""
        squared = self._totals.corrected
        return self.overpaid - squared.overpaid, self.underpaid - squared.underpaid

    def by_cause(self) -> list[Tallied]:
        """Wrong amounts by their cause and other findings by their code, most frequent first."""
        tallies = (own.tallied(name) for name, own in self._totals.causes.items())
        return sorted(tallies, key=lambda tally: (-tally.findings, tally.name))

    def by_dealer(self) -> list[Tallied]:
        """Each dealer's own errors against the hands dealt, highest rate first."""
        dealers = self._totals.dealers
        tallies = (dealers[dealer].tallied(dealer, rows) for dealer, rows in self.dealer_rows)
        return sorted(tallies, key=lambda tally: (-tally.findings / tally.rows, tally.name))

    def largest(self, limit: int) -> list[Finding]:
        """The `limit` findings with the most money in them, still by file and line."""
        kept = heapq.nlargest(
            limit, enumerate(self.findings), key=lambda each: abs(each[1].hundredths_over)
        )
        return [finding for _, finding in sorted(kept, key=lambda each: each[0])]


@dataclass(slots=True, eq=False, repr=False)
class _Sum:
    """Findings, and the hundredths that they were wrong by."""

    findings: int = 0
    overpaid: int = 0
    underpaid: int = 0

    def add(self, findings: int, hundredths_over: int) -> None:
        self.findings += findings
        if hundredths_over > 0:
            self.overpaid += hundredths_over
        else:
            self.underpaid -= hundredths_over

    def tallied(self, name: str, rows: int = 0) -> Tallied:
        return Tallied(name, self.findings, Money(self.overpaid), Money(self.underpaid), rows)


@dataclass(eq=False, repr=False)
class _Totals:
    """All that is added up in one pass over the findings."""

    causes: dict[str, _Sum] = field(default_factory=lambda: defaultdict(_Sum))
    dealers: dict[str | None, _Sum] = field(default_factory=lambda: defaultdict(_Sum))
    corrected: _Sum = field(default_factory=_Sum)

    def add(self, finding: Finding) -> None:
        over = finding.hundredths_over
        if finding.corrected:
            self.corrected.add(1, over)
        self.causes[finding.counted_under].add(1, over)
        if not finding.rules_differ:
            self.dealers[finding.dealer].add(finding.is_dealer_error, over)
