"""An audit laid out for a screen. What takes long is done once, when the view is made."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TypeVar, overload

from audit.analysis.period import Period
from audit.casebook.book import Casebook, NewDecision, undecided_beside
from audit.codes import OPEN, STATUSES
from audit.findings import Finding, Lead, RecordedHand, RecordedRound, Tallied
from audit.reports import wording
from audit.reports.summary import decided, with_hands
from blackjack.cards import cards_text
from blackjack.money import ZERO, Money
from support.errors import UpcardError
from support.text import count_of, printable
from trainer.review.replay import Frame, frames_of, signed
from trainer.scores.tables import Cell, Table, Tone, table
from trainer.scores.words import NOTHING, with_suits

_SEARCHED = (
    "line", "code", "cause", "wager", "dealer", "player", "table", "shoe", "round", "time", "note",
    "stored_id",
)  # fmt: skip
_FINDING_HEADS = ("Finding", "Cause", "Amount", "Dealer", "Table", "Time")
_AMOUNTS = ("Overpaid", "Underpaid")


class Scope(NamedTuple):
    """The findings of one cause or one dealer."""

    title: str
    holds: Callable[[Finding], bool]


class AuditView:
    def __init__(self, period: Period) -> None:
        self.period, self.audit = period, period.audit
        # Dismissed findings stay in the list, so that they can be opened again.
        self.every = [*period.audit.findings, *period.dismissed]
        if period.dismissed and period.of_casebook:
            self.every = wording.in_time(self.every)
        elif period.dismissed:
            self.every.sort(key=lambda finding: (finding.file, finding.line))
        self.decisions = dict(period.decisions)
        self.rules_differ = any(finding.rules_differ for finding in self.every)
        longest = max(STATUSES, key=len)
        self.widest = self.table([replace(one, status=longest) for one in _widest(self.every)]).rows
        self._searched = list(map(_searched, self.every))
        sizes = [-abs(finding.hundredths_over) for finding in self.every]
        self._by_size = sorted(range(len(sizes)), key=sizes.__getitem__)
        # A row may also have a wrong side bet in a column of its own, which its net does not show.
        self._wrong = {
            (one.line, one.expected, one.recorded) for one in self.every if one.difference
        }
        self._leads_in_doubt: set[Lead] = set()
        self._round_of = lru_cache(maxsize=256)(self._stored_round)
        self._count()

    def _count(self) -> None:
        self.causes, self.dealers = self.audit.by_cause(), self.audit.by_dealer()
        self.overpaid = sum((cause.overpaid for cause in self.causes), ZERO)
        self.underpaid = sum((cause.underpaid for cause in self.causes), ZERO)
        self.codes = Counter(finding.code for finding in self.audit.findings)
        errors = (finding for finding in self.audit.findings if finding.is_dealer_error)
        self.errors = Counter((finding.dealer, finding.counted_under) for finding in errors)

    def places(self, search: str, scope: Scope | None, *, by_size: bool) -> list[int]:
        """Where in `every` those are that hold every word of `search`, whatever its case."""
        kept: Sequence[int] = self._by_size if by_size else range(len(self.every))
        for word in search.casefold().split():
            if word in STATUSES and self.period.casebook:
                kept = [at for at in kept if self.every[at].status == word]
            else:
                kept = [at for at in kept if word in self._searched[at]]
        return [at for at in kept if scope is None or scope.holds(self.every[at])]

    def table(self, findings: Sequence[Finding]) -> Table:
        first = "Status" if self.period.casebook else "Line"
        row = partial(_finding_row, with_status=bool(self.period.casebook))
        rows = _Mapped(len(findings), lambda at: row(findings[at]))
        return table((first, *_FINDING_HEADS), [])._replace(rows=rows)

    def listed(self, places: Sequence[int]) -> Sequence[Finding]:
        """It follows the decisions that are made later."""
        return _Mapped(len(places), lambda at: self.every[places[at]])

    def whole(self, finding: Finding) -> Finding:
        """With its round, which a casebook is asked for only when it is to be shown."""
        if finding.replay or not self.period.of_casebook:
            return finding
        try:
            return replace(finding, replay=self._round_of(finding.id))
        except UpcardError:
            return finding

    def _stored_round(self, finding_id: str) -> RecordedRound | None:
        with self._casebook() as book:
            return book.case(finding_id).finding.replay

    def errors_of(self, first: Finding, most: int) -> list[Finding]:
        """The errors of its dealer, itself first, with their rounds."""
        own = (one for one in self.every if one.dealer == first.dealer and one.is_dealer_error)
        others = list(islice((one for one in own if one.id != first.id), most - 1))
        if self.period.of_casebook:
            with self._casebook() as book:
                others = [book.case(one.id).finding for one in others]
        return [first, *others]

    def _casebook(self, *, write: bool = False) -> Casebook:
        return Casebook(Path(self.period.casebook or ""), write=write, at_once=True)

    def decide(self, finding: Finding, status: str | None, by: str, comment: str) -> None:
        with self._casebook(write=True) as book:
            book.decide([NewDecision(finding.id, status, by, comment)])
            self.decisions |= book.decisions([finding.id])
        changed = replace(finding, status=self.decisions[finding.id][-1].status)
        for at, one in enumerate(self.every):
            if one.stored_id == finding.id:
                self.every[at] = changed
        if changed.dismissed != finding.dismissed:
            counted = tuple(one for one in self.every if not one.dismissed)
            self.audit = replace(self.audit, findings=counted)
            leads = with_hands(self.audit.leads, [finding])
            self._leads_in_doubt.update(lead for lead, hands in leads.items() if hands)
            self._count()

    def left_undecided(self, dismissed: Finding) -> list[Finding]:
        """The other findings of its round that wait for a decision."""
        same_number = (one for one in self.every if one.round == dismissed.round)
        return undecided_beside([dismissed], same_number)

    def last_decision(self, finding: Finding) -> str:
        own = self.decisions.get(finding.id) if self.decisions else None
        return decided(own[-1]) if own else ""

    def _lead_text(self, lead: Lead) -> str:
        if lead in self._leads_in_doubt:
            return (
                f"A hand of dealer {lead.dealer} and player {lead.player} has just been decided."
                " Write a report, or open the casebook again, to see whether the lead stands."
            )
        return f"{lead.message} To list its hands, filter by: {lead.dealer} {lead.player} overpaid"

    def is_wrong(self, hand: RecordedHand) -> bool:
        """Whether a finding is about its net. An unrounded amount differs, but is not wrong."""
        return (hand.line, hand.due, hand.recorded) in self._wrong

    def frames(self, finding: Finding) -> list[Frame]:
        return frames_of(finding, self.is_wrong)

    def ledger_table(self, finding: Finding) -> Table:
        """Each hand of the finding's round, with what was due beside what was recorded."""
        rows = (
            (
                Cell(str(hand.line), "dim"),
                hand.seat or NOTHING,
                with_suits(cards_text(hand.cards)) or str(hand.total or NOTHING),
                amount_text(hand.due),
                Cell(amount_text(hand.recorded), "bad" if self.is_wrong(hand) else ""),
            )
            for hand in (finding.replay.hands if finding.replay else ())
        )
        return table(["Line", "Seat", "Cards", "Due", "Recorded"], rows)

    def causes_of(self, dealer: str) -> list[tuple[str, int]]:
        return [
            (cause, times) for (who, cause), times in self.errors.most_common() if who == dealer
        ]

    def dealers_with(self, cause: str) -> list[tuple[str, int]]:
        errors = self.errors.most_common()
        return [(who, times) for (who, what), times in errors if who and what == cause]

    def causes_table(self) -> Table:
        rows = ((own.name, own.findings, *_amounts(own)) for own in self.causes)
        return table(["Cause", "Findings", *_AMOUNTS], rows)

    def dealers_table(self) -> Table:
        rows = (
            (own.name, own.findings, own.rows, f"{own.findings / own.rows:.2%}", *_amounts(own))
            for own in self.dealers
        )
        return table(["Dealer", "Errors", "Hands", "Rate", *_AMOUNTS], rows)

    def notes(self) -> Iterator[tuple[str, Sequence[str]]]:
        """Headings, each with its paragraphs."""
        audit = self.audit
        counts = f"{audit.checked:,} checked, {audit.unchecked:,} unchecked, {audit.void:,} void"
        unchecked = (
            f"{count_of(entry.rows, 'row')}: {entry.reason} (line {wording.first_lines(entry)})."
            for entry in audit.unchecked_reasons
            if entry.first_lines
        )
        houses = [(f"House {audit.house.name}", audit.house)]
        houses += ((f"Table {name}", rules) for name, rules in audit.house.tables)
        yield "Warning", [audit.headline_warning] if audit.headline_warning else []
        yield "Leads", list(map(self._lead_text, audit.leads))
        yield "Coverage", [f"{count_of(audit.rows, 'row')}: {counts}.", *unchecked]
        yield "Notices", [f"{notice}." for notice in audit.notices]
        yield "Checks that the columns did not allow", audit.not_possible
        yield "Rules assumed", [f"{name}: {rules.summary()}." for name, rules in houses]


def cause_scope(name: str) -> Scope:
    return Scope(name, lambda finding: finding.counted_under == name)


def dealer_scope(name: str) -> Scope:
    return Scope(f"dealer {name}", lambda finding: finding.dealer == name)


_Item = TypeVar("_Item")


class _Mapped(Sequence[_Item]):
    """Each item is made when it is asked for: there may be hundreds of thousands."""

    def __init__(self, length: int, item_at: Callable[[int], _Item]) -> None:
        self._indexes, self._item_at = range(length), item_at

    def __len__(self) -> int:
        return len(self._indexes)

    @overload
    def __getitem__(self, index: int) -> _Item: ...
    @overload
    def __getitem__(self, index: slice) -> list[_Item]: ...
    def __getitem__(self, index: int | slice) -> _Item | list[_Item]:
        if isinstance(index, slice):
            return list(map(self._item_at, self._indexes[index]))
        return self._item_at(self._indexes[index])


def _finding_row(finding: Finding, *, with_status: bool) -> Sequence[Cell]:
    amount = "" if finding.difference is None else signed(finding.difference)
    plain: Tone = "dim" if finding.dismissed else ""
    status = Cell(finding.status, "dim" if finding.status == OPEN else plain or "good")
    return [
        status if with_status else Cell(str(finding.line), "dim"),
        Cell(finding.code, plain or ("bad" if finding.is_dealer_error else "warn")),
        Cell(_cause_shown(finding), plain),
        Cell(amount, plain),
        Cell(printable(finding.dealer or ""), plain),
        Cell(printable(finding.table or ""), plain),
        Cell(printable(finding.time or ""), "dim"),
    ]


def _widest(findings: Sequence[Finding]) -> list[Finding]:
    """Between them, they have the longest cell of each column."""
    sizes: list[Callable[[Finding], int]] = [
        lambda one: one.line,
        lambda one: len(one.code),
        lambda one: len(_cause_shown(one)),
        lambda one: abs(one.difference or 0),
        lambda one: len(one.dealer or ""),
        lambda one: len(one.table or ""),
        lambda one: len(one.time or ""),
    ]
    return [max(findings, key=size) for size in sizes if findings]


def _cause_shown(finding: Finding) -> str:
    return "rules may differ" if finding.rules_differ else finding.cause or ""


def amount_text(amount: Money | None) -> str:
    return NOTHING if amount is None else signed(amount)


def _amounts(own: Tallied) -> tuple[str, str]:
    return own.overpaid.shown(), own.underpaid.shown()


def _searched(finding: Finding) -> str:
    return " ".join(
        [str(value) for key in _SEARCHED if (value := getattr(finding, key))]
    ).casefold()
