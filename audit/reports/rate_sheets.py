"""A workbook's sheets of rates: by cause, dealer, table, shift and time, and the pace."""

from collections.abc import Sequence
from typing import Any

from audit.analysis.figures import Figures, Group
from audit.analysis.pace import PUBLISHED, paces
from audit.reports import summary, wording
from audit.reports.sheets import FELT, Column, Sheets

_MOST_CHARTED = 25
_AMOUNTS = [Column("Overpaid", 14, "money"), Column("Underpaid", 14, "money")]
_RATES = [
    Column("Errors", 10, "count"),
    Column("Hands", 11, "count"),
    Column("Rate", 9, "rate"),
    *_AMOUNTS,
    Column("95% from", 9, "rate"),
    Column("95% to", 9, "rate"),
]
_RATE_COLUMN = 3


def add_rate_sheets(sheets: Sheets, figures: Figures) -> None:
    for add in (_comparison, _causes, _dealers, _tables_and_shifts, _times, _pace):
        add(sheets, figures)


def _row(group: Group) -> list[object]:
    rate, amounts = group.rate, (group.overpaid, group.underpaid)
    return [
        group.name,
        rate.errors,
        rate.hands,
        rate.value,
        *amounts,
        *(rate.interval or [None] * 2),
    ]


def _comparison(sheets: Sheets, figures: Figures) -> None:
    if not figures.comparison:
        return
    sides = [
        Column(f"{what} {side}", 10, style)
        for side in ("before", "after")
        for what, style in (("Errors", "count"), ("Hands", "count"), ("Rate", "rate"))
    ]
    rows = (
        [
            one.name,
            *(n for side in (one.before, one.after) for n in (side.errors, side.hands, side.value)),
            summary.VERDICTS[one.verdict],
        ]
        for one in summary.changes(figures.comparison)
    )
    sheets.table("Before and after", [Column("Cause", 26), *sides, Column("Change", 16)], rows)


def _causes(sheets: Sheets, figures: Figures) -> None:
    columns = [Column("Cause", 26), Column("Findings", 12, "count"), *_AMOUNTS]
    rows = [
        (cause.name, cause.findings, cause.overpaid, cause.underpaid, wording.meaning(cause.name))
        for cause in figures.audit.by_cause()
    ]
    sheet = sheets.table("By cause", [*columns, Column("Meaning", 50, "wrapped")], rows)
    _chart(sheets, sheet, "Findings by cause", "bar", 1, len(rows), "General")


def _dealers(sheets: Sheets, figures: Figures) -> None:
    rows = [[*_row(one), "yes" if one.singled_out else None] for one in figures.dealers]
    sheet = sheets.table(
        "By dealer", [Column("Dealer", 20), *_RATES, Column("Singled out", 9)], rows
    )
    title = "Errors per hand dealt"
    if len(rows) > _MOST_CHARTED:
        title = f"Errors per hand dealt, highest {_MOST_CHARTED}"
    _chart(sheets, sheet, title, "bar", _RATE_COLUMN, min(len(rows), _MOST_CHARTED))


def _tables_and_shifts(sheets: Sheets, figures: Figures) -> None:
    for what, groups in (("table", figures.tables), ("shift", figures.shifts)):
        if groups:
            sheets.table(f"By {what}", [Column(what.capitalize(), 20), *_RATES], map(_row, groups))


def _times(sheets: Sheets, figures: Figures) -> None:
    unit, periods, untimed = figures.timeline
    rows: list[Sequence[object]] = list(map(_row, periods))
    if untimed:
        rows.append(["no date and time", untimed, *[None] * (len(_RATES) - 1)])
    sheet = sheets.table("By time", [Column(unit.capitalize(), 20), *_RATES], rows)
    _chart(sheets, sheet, f"Error rate by {unit}", "column", _RATE_COLUMN, len(periods))


def _pace(sheets: Sheets, figures: Figures) -> None:
    speeds = paces(figures.period.pace)
    if not speeds.everyone:
        return
    columns = [Column(f"{n} player" if n == 1 else f"{n} players", 10, "count") for n in PUBLISHED]
    rows = (
        [name, *(own[players].an_hour if players in own else None for players in PUBLISHED)]
        for name, own in (("All these hands", speeds.everyone), *speeds.dealers.items())
    )
    published = ["Published (Kilby)", *PUBLISHED.values()]
    sheets.table("Pace", [Column("Rounds an hour", 22), *columns], [published, *rows])


def _chart(
    sheets: Sheets,
    sheet: Any,
    title: str,
    kind: str,
    column: int,
    rows: int,
    numbers: str = "0.00%",
) -> None:
    """Charts `column` against the first, to the right of the table."""
    if not rows:
        return
    chart = sheets.book.add_chart({"type": kind})
    chart.add_series(
        {
            "categories": [sheet.name, 1, 0, rows, 0],
            "values": [sheet.name, 1, column, rows, column],
            "fill": {"color": FELT},
            "gap": 40,
        }
    )
    chart.set_title({"name": title, "name_font": {"size": 13}})
    chart.set_legend({"none": True})
    values = {
        "num_format": numbers,
        "major_gridlines": {"visible": True, "line": {"color": "#DBE1DD"}},
    }
    # xlsxwriter names the axes by how they lie, and a bar chart lies on its side.
    chart.set_x_axis(values if kind == "bar" else {})
    chart.set_y_axis({"reverse": True} if kind == "bar" else values)
    chart.set_size({"width": 640, "height": 120 + 20 * rows if kind == "bar" else 360})
    # Printed beside the table, the chart would shrink the whole page.
    sheet.print_area(0, 0, sheet.dim_rowmax, sheet.dim_colmax)
    sheet.insert_chart(1, sheet.dim_colmax + 2, chart, {"object_position": 3})
