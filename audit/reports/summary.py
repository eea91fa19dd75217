"""What a period's figures come to, in the sentences that every form of report uses."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date

from audit.analysis.figures import Change, Comparison, Figures, Group
from audit.analysis.leads import overpayments_in
from audit.analysis.period import Decision, Period
from audit.analysis.rates import Rate
from audit.codes import NEEDS_VIDEO, OPEN, RECORD, STATUSES
from audit.filters import Filters, matches, name_key
from audit.findings import Finding, Lead
from support.text import count_of, sentence

INTERVAL_NOTE = "The range beside a rate is its 95% interval: with few hands it is wide."
SINGLED_OUT_NOTE = (
    "A dealer is singled out only when their rate is above the others' by more than chance,"
    " allowing for the number of dealers."
)
COMPARE_NOTE = (
    "A dealer who was chosen for a bad week tends to look better afterwards with no change at all,"
    " so let the time before cover more than that week."
)
PACE_NOTE = (
    "Rounds an hour, by the number of players. A wait of over five minutes is a break and is left"
    " out. The published figures are Kilby's."
)
VERDICTS = {"better": "better", "worse": "worse", "chance": "within chance"}

_MOST_NAMED = 5
_WELL_COVERED = 0.9


def title(figures: Figures) -> str:
    period = figures.period
    if period.floor:
        kind = "Case file"
    else:
        kind = "Blackjack report" if period.of_casebook else "Blackjack audit"
    names = _as_logged(period).names
    return f"{kind}: {names}" if names else kind


def _as_logged(period: Period) -> Filters:
    """The filters with each name as the logs spell it, however it was typed."""
    filters, audit = period.filters, period.audit
    findings = (audit.findings, period.dismissed)
    tables = (count.table for count in period.posts or period.counts)
    return replace(
        filters,
        dealer=_spelt(filters.dealer, (name for name, _ in audit.dealer_rows)),
        player=_spelt(filters.player, (one.player for some in findings for one in some)),
        table=_spelt(filters.table, tables),
    )


def _spelt(typed: str | None, logged: Iterable[str | None]) -> str | None:
    return typed and next((name for name in logged if matches(typed, name)), typed)


def day_text(day: date) -> str:
    return f"{day.day} {day:%B} {day.year}"


def dates(figures: Figures) -> str:
    """Those that were asked for, or else those that have hands."""
    filters, (first, last) = figures.period.filters, figures.days or (None, None)
    first, last = filters.since or first or filters.until, filters.until or last or filters.since
    if not (first and last):
        return "No dates in the log"
    return day_text(first) if first == last else f"{day_text(first)} to {day_text(last)}"


def percent(share: float | None) -> str:
    """A small rate gets a third decimal, so that it never reads as none."""
    if share is None:
        return "–"
    return f"{share:.3%}" if 0 < share < 0.00005 else f"{share:.2%}"


def interval(rate: Rate) -> str:
    return " to ".join(map(percent, rate.interval)) if rate.interval else "–"


def rate_sentence(figures: Figures) -> str:
    rate = figures.rate
    if not rate.hands:
        return "There are no hands in this period."
    return (
        f"{count_of(rate.errors, 'dealer error')} in {count_of(rate.hands, 'hand')}:"
        f" a rate of {percent(rate.value)} ({interval(rate)})."
    )


def beside_floor(figures: Figures) -> str | None:
    if not (figures.floor and figures.rate.hands):
        return None
    floor = figures.floor.rate
    # With no dates asked for, the floor may have dealt on days when this person did not.
    days = "on the same days"
    if (own := dates(figures.floor)) != dates(figures):
        days = f"for all of {own}"
    said = f"The floor's rate {days} is {percent(floor.value)} ({interval(floor)})."
    if figures.period.filters.player is not None:
        return said
    if any(dealer.singled_out for dealer in figures.dealers):
        return f"{said} This dealer's is above it by more than chance."
    return f"{said} This dealer's is not above it by more than chance."


def since_before(figures: Figures) -> str | None:
    change, before = figures.since_before, figures.period.before
    if not (change and before):
        return None
    was = f"In the period before, {dates(Figures(before))}, it was {percent(change.before.value)}"
    return {
        "better": f"{was}. The fall is more than chance.",
        "worse": f"{was}. The rise is more than chance.",
        "chance": f"{was}. The difference is within chance.",
    }[change.verdict]


def findings_sentence(figures: Figures) -> str | None:
    """Why there are more findings than dealer errors, where there are."""
    findings, errors = figures.audit.findings, figures.rate.errors
    if len(findings) == errors:
        return None
    kinds = Counter(_why_no_error(finding) for finding in findings if not finding.is_dealer_error)
    parts = [count_of(errors, "dealer error")]
    parts += (f"{count_of(kinds[kind], kind[0])} {kind[1]}" for kind in sorted(kinds))
    return f"The findings, {len(findings):,} in all, are {', '.join(parts[:-1])} and {parts[-1]}."


def _why_no_error(finding: Finding) -> tuple[str, str]:
    if finding.rules_differ:
        return "finding", "where the table's rules probably differ"
    if finding.group == RECORD:
        return "fault", "in the record"
    return "wrong amount", "that followed from an overdraw"


def _unconfirmed(figures: Figures) -> str | None:
    waiting = figures.statuses[OPEN] + figures.statuses[NEEDS_VIDEO]
    if not (figures.period.of_casebook and waiting):
        return None
    return (
        f"These figures include {count_of(waiting, 'undecided finding')}, where the record may be"
        " what is wrong."
    )


def undated_notice(figures: Figures) -> str | None:
    if left_out := figures.period.undated:
        return f"this period leaves out {count_of(left_out, 'hand')} with no date"
    return None


def headlines(figures: Figures) -> list[str]:
    said = (rate_sentence(figures), beside_floor(figures), since_before(figures))
    headlines = list(filter(None, (*said, findings_sentence(figures), _unconfirmed(figures))))
    if undated := undated_notice(figures):
        headlines.append(f"{sentence(undated)}.")
    if repeated := figures.audit.repeated:
        headlines.append(f"Rows left out because another file had them: {repeated:,}.")
    return headlines


def compared(comparison: Comparison) -> list[str]:
    change, day = comparison.overall, day_text(comparison.day)
    if not change.before.hands:
        return [f"There are no hands before {day} to compare with."]
    if not change.after.hands:
        return [f"There are no hands from {day} on to compare with."]
    verdict = {
        "better": "That is an improvement by more than chance.",
        "worse": "That is worse by more than chance.",
        "chance": "The difference is within chance, so it shows no change.",
    }[change.verdict]
    said = [
        f"The rate was {_counted(change.before)} before {day}, and {_counted(change.after)} from"
        f" that day on. {verdict}"
    ]
    if (others := comparison.others) and others.before.hands and others.after.hands:
        said.append(
            f"The rest of the floor went from {percent(others.before.value)} to"
            f" {percent(others.after.value)}."
        )
    return said


def changes(comparison: Comparison) -> list[Change]:
    """All errors, then each cause. Empty if either side has no hands."""
    overall = comparison.overall._replace(name="all errors")
    return [overall, *comparison.causes] if overall.before.hands and overall.after.hands else []


def _counted(rate: Rate) -> str:
    return f"{percent(rate.value)} ({rate.errors:,} in {count_of(rate.hands, 'hand')})"


def actions(figures: Figures) -> Iterator[str]:
    """What needs action, the weightiest first. Few enough to fit on a first page."""
    audit, sign = figures.audit, figures.audit.house.currency
    for lead in audit.leads[:_MOST_NAMED]:
        yield (
            f"Review the video of dealer {lead.dealer} with player {lead.player}:"
            f" {count_of(lead.overpayments, 'overpayment')}, {lead.amount.shown(sign)} in all."
        )
    if len(audit.leads) > _MOST_NAMED:
        yield f"Review the other leads too: there are {len(audit.leads):,} in all."
    high = [dealer for dealer in figures.dealers if dealer.singled_out]
    yield from (_look_into(dealer, figures) for dealer in high[:_MOST_NAMED])
    if len(high) > _MOST_NAMED:
        yield f"See the table of dealers: {len(high):,} in all are singled out."
    if audit.rule_notices:
        yield (
            "Check the house file: a table's rules probably differ from it. The notices at the end"
            " say how."
        )
    if owed := figures.owed:
        yield f"By the record, players are still owed {owed.shown(sign)} for underpayments."
    if figures.period.casebook:
        if waiting := figures.statuses[OPEN]:
            yield f"Decide {count_of(waiting, 'open finding')}."
        if waiting := figures.statuses[NEEDS_VIDEO]:
            yield f"Get the video for {count_of(waiting, 'finding')}."
    if audit.checked < _WELL_COVERED * figures.rate.hands:
        yield (
            f"Find out why {audit.unchecked:,} of {count_of(figures.rate.hands, 'hand')} could not"
            " be checked: errors in them are not counted."
        )


def _look_into(dealer: Group, figures: Figures) -> str:
    floor = (figures.floor or figures).rate
    return (
        f"Look into dealer {dealer.name}'s errors: {_counted(dealer.rate)} is above the floor's"
        f" {percent(floor.value)} by more than chance."
    )


def with_hands(leads: Sequence[Lead], findings: Iterable[Finding]) -> dict[Lead, list[Finding]]:
    """Each lead, with the overpayments that make it."""
    hands: dict[Lead, list[Finding]] = {lead: [] for lead in leads}
    of_pair = {(name_key(lead.dealer), name_key(lead.player)): hands[lead] for lead in leads}
    for pair, finding in overpayments_in(findings if leads else ()):
        if pair in of_pair:
            of_pair[pair].append(finding)
    return hands


def decided(decision: Decision) -> str:
    label = STATUSES.get(decision.status, decision.status)
    said = f"{label}, by {decision.by} on {decision.at.astimezone():%Y-%m-%d at %H:%M}"
    return f"{said}: {decision.comment}" if decision.comment else said
