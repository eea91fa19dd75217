"""A report as one HTML page that prints well and loads nothing."""

import heapq
import math
from collections.abc import Sequence
from pathlib import Path

from audit.analysis.figures import Figures, Group
from audit.analysis.pace import PUBLISHED, paces
from audit.codes import STATUSES
from audit.findings import Finding
from audit.reports import summary, wording
from blackjack.house_file import house_toml
from support.html import axis_ticks, write_html

MOST_FINDINGS = 500
MOST_FOR_DIRECTOR = 20  # of a casebook's whole floor
MOST_IN_CASE_FILE = 5000
MOST_ROWS = 60  # of dealers, tables or notices
MOST_LEAD_HANDS = 100


def write_page(figures: Figures, path: Path) -> None:
    period, audit = figures.period, figures.audit
    findings, every = _shown(figures)
    write_html(
        path,
        "audit.reports",
        "audit.html",
        figures=figures,
        period=period,
        audit=audit,
        findings=findings,
        every=every,
        actions=list(summary.actions(figures)),
        leads=list(summary.with_hands(audit.leads[:MOST_ROWS], audit.findings).items()),
        pace=paces(period.pace),
        floor_pace=paces((period.floor or period).pace).everyone,
        rules=house_toml(audit.house).splitlines(),
        rate_axis=rate_axis,
        summary=summary,
        wording=wording,
        PUBLISHED=PUBLISHED,
        STATUSES=STATUSES,
        MOST_ROWS=MOST_ROWS,
        MOST_LEAD_HANDS=MOST_LEAD_HANDS,
    )


def _shown(figures: Figures) -> tuple[list[Finding], int]:
    """The findings to list, and how many there are to choose from."""
    period, audit = figures.period, figures.audit
    if period.floor:
        every = [*audit.findings, *period.dismissed]
        kept = heapq.nlargest(MOST_IN_CASE_FILE, every, key=lambda one: abs(one.hundredths_over))
        return wording.in_time(kept), len(every)
    most = MOST_FOR_DIRECTOR if period.of_casebook else MOST_FINDINGS
    return audit.largest(most), len(audit.findings)


def rate_axis(groups: Sequence[Group]) -> list[float]:
    """Round rates from 0 up. The wide interval of a group with few hands may run past the end."""
    rates = [group.rate for group in groups if group.rate.interval]
    if not rates:
        return [0.0, 0.01]
    highs = sorted(rate.interval[1] for rate in rates if rate.interval)
    usual = highs[len(highs) // 2]
    top = max(min(highs[-1], 2.5 * usual), *(rate.value or 0 for rate in rates))
    return [tick / 10_000 for tick in axis_ticks(math.ceil(top * 10_000))]
