"""An audit laid out for a screen. What takes long is done once, when the view is made."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, overload

from audit.findings import Audit, Finding, RecordedHand, Tallied
from audit.reports import wording
from blackjack.cards import cards_text
from blackjack.money import ZERO, Money
from support.text import count_of, printable
from trainer.review.replay import Frame, frames_of, signed
from trainer.scores.tables import Cell, Table, table
from trainer.scores.words import NOTHING, with_suits

_SEARCHED = (
    "line", "code", "cause", "wager", "dealer", "player", "table", "shoe", "round", "time", "note",
)  # fmt: skip
_FINDING_HEADS = ("Line", "Finding", "Cause", "Amount", "Dealer", "Table", "Time")
_AMOUNTS = ("Overpaid", "Underpaid")


class Scope(NamedTuple):
    """The findings of one cause or one dealer."""

    title: str
    holds: Callable[[Finding], bool]


class AuditView:
    def __init__(self, audit: Audit) -> None:
        self.audit = audit
        self.causes, self.dealers = audit.by_cause(), audit.by_dealer()
        self.overpaid = sum((cause.overpaid for cause in self.causes), ZERO)
        self.underpaid = sum((cause.underpaid for cause in self.causes), ZERO)
        self.codes = Counter(finding.code for finding in audit.findings)
        self.rules_differ = any(finding.rules_differ for finding in audit.findings)
        errors = (finding for finding in audit.findings if finding.is_dealer_error)
        self.errors = Counter((finding.dealer, finding.counted_under) for finding in errors)
        self.widest = findings_table(_widest(audit.findings)).rows
        # A row may also have a wrong side bet in a column of its own, which its net does not show.
        self._wrong = {
            (one.line, one.expected, one.recorded) for one in audit.findings if one.difference
        }
        self._in_order = [(_searched(finding), finding) for finding in audit.findings]
        self._by_size = sorted(self._in_order, key=lambda pair: -abs(pair[1].difference or 0))

    def findings(self, search: str, scope: Scope | None, *, by_size: bool) -> list[Finding]:
        """Those that hold every word of `search`, whatever its case."""
        kept = self._by_size if by_size else self._in_order
        for word in search.casefold().split():
            kept = [pair for pair in kept if word in pair[0]]
        return [finding for _, finding in kept if scope is None or scope.holds(finding)]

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
        )
        houses = [(f"House {audit.house.name}", audit.house)]
        houses += ((f"Table {name}", rules) for name, rules in audit.house.tables)
        yield "Leads", [lead.message for lead in audit.leads]
        yield "Coverage", [f"{count_of(audit.rows, 'row')}: {counts}.", *unchecked]
        yield "Notices", [f"{notice}." for notice in audit.notices]
        yield "Checks that the columns did not allow", audit.not_possible
        yield "Rules assumed", [f"{name}: {rules.summary()}." for name, rules in houses]


def cause_scope(name: str) -> Scope:
    return Scope(name, lambda finding: finding.counted_under == name)


def dealer_scope(name: str) -> Scope:
    return Scope(f"dealer {name}", lambda finding: finding.dealer == name)


class _FindingRows(Sequence[Sequence[Cell]]):
    """Made as they come into view: there may be hundreds of thousands."""

    def __init__(self, findings: Sequence[Finding]) -> None:
        self._findings = findings

    def __len__(self) -> int:
        return len(self._findings)

    @overload
    def __getitem__(self, index: int) -> Sequence[Cell]: ...
    @overload
    def __getitem__(self, index: slice) -> "_FindingRows": ...
    def __getitem__(self, index: int | slice) -> "Sequence[Cell] | _FindingRows":
        if isinstance(index, slice):
            return _FindingRows(self._findings[index])
        finding = self._findings[index]
        amount = "" if finding.difference is None else signed(finding.difference)
        return [
            Cell(str(finding.line), "dim"),
            Cell(finding.code, "bad" if finding.is_dealer_error else "warn"),
            Cell(_cause_shown(finding)),
            Cell(amount),
            Cell(printable(finding.dealer or "")),
            Cell(printable(finding.table or "")),
            Cell(printable(finding.time or ""), "dim"),
        ]


def findings_table(findings: Sequence[Finding]) -> Table:
    return table(_FINDING_HEADS, [])._replace(rows=_FindingRows(findings))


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
