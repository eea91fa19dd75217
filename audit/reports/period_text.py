"""A casebook's findings and reports, for a person to read in the terminal."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from audit.analysis.figures import Comparison, Figures, Group
from audit.analysis.pace import PUBLISHED, paces
from audit.analysis.period import Decision
from audit.codes import STATUSES
from audit.findings import Finding, RecordedRound
from audit.reports import summary, wording
from audit.reports.lines import heading, table, wrapped
from audit.reports.summary import interval, percent
from audit.reports.terminal import finding_lines, lead_lines
from blackjack.cards import cards_text
from blackjack.money import Money
from support.text import count_of, printable, sentence

MOST_ROWS = 25
MOST_HANDS = 50


def period_report(figures: Figures) -> Iterator[str]:
    audit, period = figures.audit, figures.period
    yield click.style(printable(summary.title(figures)), bold=True)
    yield summary.dates(figures)
    yield ""
    if audit.headline_warning:
        yield click.style(wrapped(audit.headline_warning), bold=True)
    yield from map(wrapped, summary.headlines(figures))
    if not audit.rows:
        return
    money = ("not corrected", figures.still_open), ("corrected", figures.corrected)
    for name, (over, under) in money:
        yield f"Money {name}: {over.shown()} overpaid, {under.shown()} underpaid."
    counts = (f"{figures.statuses[status]:,} {status}" for status in STATUSES)
    yield wrapped(f"Findings by status: {', '.join(counts)}.")
    yield from heading("Needs action")
    yield from (wrapped(action, "  ") for action in [*summary.actions(figures)] or ["Nothing."])
    if figures.comparison:
        yield from comparison_lines(figures.comparison)
    yield from _groups("By table", figures.tables)
    yield from _groups("By shift", figures.shifts)
    yield from _groups("By cause", figures.causes)
    yield from _groups("By dealer", figures.dealers)
    yield from _pace(figures)
    yield from lead_lines(audit)
    if period.floor:
        yield from _hands(figures)
    notices = [*audit.notices, *(f"not checked: {check}" for check in audit.not_possible)]
    if notices:
        yield from heading("Notices")
        yield from (wrapped(f"{sentence(notice)}.", "  ") for notice in notices[:MOST_ROWS])
        yield from _more(len(notices))


def comparison_lines(comparison: Comparison) -> Iterator[str]:
    yield from heading("Before and after")
    yield from (wrapped(said, "  ") for said in summary.compared(comparison))
    if comparison.overall.verdict == "better":
        yield wrapped(summary.COMPARE_NOTE, "  ")
    rows = [
        (
            one.name,
            *(f"{side.errors:,}" for side in (one.before, one.after)),
            *(percent(side.value) for side in (one.before, one.after)),
            summary.VERDICTS[one.verdict],
        )
        for one in summary.changes(comparison)
    ]
    if rows:
        yield from table(("Cause", "before", "after", "rate before", "rate after", "change"), rows)


def _groups(title: str, groups: Sequence[Group]) -> Iterator[str]:
    rows = [
        (
            f"{group.name} *" if group.singled_out else group.name,
            f"{group.rate.errors:,} of {group.rate.hands:,}",
            percent(group.rate.value),
            interval(group.rate),
            group.overpaid.shown(),
            group.underpaid.shown(),
        )
        for number, group in enumerate(groups)
        if number < MOST_ROWS or group.singled_out
    ]
    if rows:
        heads = (title, "errors of hands", "rate", "95% interval", "overpaid", "underpaid")
        yield from table(heads, rows)
    yield from _more(len(groups), len(rows))
    if any(group.singled_out for group in groups):
        yield "  * above the others by more than chance"


def _more(every: int, shown: int = MOST_ROWS) -> Iterator[str]:
    if every > shown:
        yield f"  and {every - shown:,} more, all in --format json"


def _pace(figures: Figures) -> Iterator[str]:
    speeds = paces(figures.period.pace)
    if not speeds.everyone:
        return
    floor = paces(figures.floor.period.pace) if figures.floor else speeds
    listed = [("the floor", floor.everyone), *list(speeds.dealers.items())[:MOST_ROWS]]
    rows = [
        (name, *(str(own[players].an_hour) if players in own else "–" for players in PUBLISHED))
        for name, own in listed
    ]
    published = ("published", *map(str, PUBLISHED.values()))
    yield from table(("Rounds an hour, by players", *map(str, PUBLISHED)), [published, *rows])
    yield from _more(len(speeds.dealers))


def _hands(figures: Figures) -> Iterator[str]:
    findings = wording.in_time([*figures.audit.findings, *figures.period.dismissed])
    if findings:
        yield from heading("Hands")
    for finding in findings[-MOST_HANDS:]:
        yield from finding_lines(finding)
        yield from _decisions(figures.period.decisions.get(finding.id, ()))
    if len(findings) > MOST_HANDS:
        yield ""
        yield f"These are the latest {MOST_HANDS} of {len(findings):,}. --report gives them all."


def _decisions(decisions: Sequence[Decision]) -> Iterator[str]:
    return (wrapped(summary.decided(decision), "  ") for decision in decisions)


def undecided_lines(findings: Sequence[Finding], casebook: Path) -> Iterator[str]:
    """After a dismissal, what else of its round still counts."""
    import shlex

    shown = findings[:MOST_ROWS]
    yield ""
    yield wrapped(wording.STILL_COUNTED)
    yield from _listed(shown)
    if len(shown) < len(findings):
        yield f"These are the first {len(shown)} of {len(findings):,}."
    yield "To decide them:"
    yield printable(
        f"  upcard cases decide {' '.join(one.id for one in shown)} --as STATUS --by NAME"
        f" --casebook {shlex.quote(str(casebook))}"
    )


def _listed(findings: Sequence[Finding]) -> Iterator[str]:
    rows = [
        (
            one.id,
            one.status,
            f"{one.when:%Y-%m-%d %H:%M}" if one.when else one.time or "",
            *(name or "" for name in (one.table, one.dealer, one.player)),
            "rules may differ" if one.rules_differ else one.counted_under,
            _signed(one.difference),
        )
        for one in findings
    ]
    heads = ("Id", "Status", "Time", "Table", "Dealer", "Player", "Finding", "Amount")
    if rows:
        yield from table(heads, rows, words=len(heads) - 1, indented=False)
        yield ""


def listing(findings: Sequence[Finding], every: int) -> Iterator[str]:
    yield from _listed(findings)
    if len(findings) < every:
        yield wrapped(
            f"These are the latest {len(findings):,} of {every:,} findings. Narrow the list with"
            " --status, --since or --dealer, or see them all with --all or --format csv."
        )
    else:
        yield count_of(every, "finding") if every else "No findings"


def round_lines(finding: Finding, recorded: RecordedRound) -> Iterator[str]:
    yield from heading("The round")
    dealer = cards_text(recorded.dealer_cards) or f"a total of {recorded.dealer_total}"
    up = f" ({recorded.up} up)" if recorded.up.value else ""
    yield f"  The dealer has {dealer}{up}."
    rows = [
        (
            f"{hand.line} <" if hand.line == finding.line else str(hand.line),
            hand.seat or "",
            cards_text(hand.cards) or str(hand.total or ""),
            " ".join(hand.actions),
            "" if hand.bet is None else hand.bet.shown(),
            _signed(hand.due),
            _signed(hand.recorded),
        )
        for hand in recorded.hands
    ]
    yield from table(
        ("  Line", "Seat", "Cards", "Actions", "Bet", "Due", "Recorded"), rows, words=4
    )


def history_lines(decisions: Sequence[Decision]) -> Iterator[str]:
    yield from heading("Decisions")
    yield from _decisions(decisions) if decisions else ["  None yet."]


def _signed(amount: Money | None) -> str:
    if amount is None:
        return ""
    return f"+{amount.shown()}" if amount > 0 else amount.shown()
