"""An audit as an xlsx workbook, for a reviewer to filter and to record decisions in."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from audit.findings import Audit, Finding
from audit.reports import wording
from audit.reports.sheets import FELT, Column, Sheets
from audit.reports.timeline import timeline
from blackjack.house_file import house_toml
from support.scratch import scratch_folder
from support.seal import seal_workbook
from support.stamp import stamp

ROWS_PER_SHEET = 1_000_000  # a sheet holds 1,048,576
DECISIONS = ["Confirmed", "Not an error", "Log is wrong", "Needs video"]
_MOST_CHARTED = 25

# Each column of the findings, by the attribute of `Finding` that fills it.
_FINDINGS = {
    "line": Column("Line", 9, "line"),
    "when": Column("Time", 22, "time"),
    "table": Column("Table", 9),
    "round": Column("Round", 9),
    "seat": Column("Seat", 7),
    "dealer": Column("Dealer", 12),
    "player": Column("Player", 12),
    "code": Column("Code", 20),
    "cause": Column("Cause", 26),
    "player_cards": Column("Player's cards", 21),
    "dealer_cards": Column("Dealer's cards", 21),
    "expected": Column("Due", 12, "money"),
    "recorded": Column("Recorded", 12, "money"),
    "difference": Column("Difference", 13, "money"),
    "message": Column("Reason", 64, "wrapped"),
}
# These come after the reviewer's columns, and are not printed.
_DETAILS = {
    "wager": Column("Wager", 13),
    "group": Column("Group", 11),
    "rules_differ": Column("Rules differ", 14),
    "shoe": Column("Shoe", 8),
    "hand": Column("Hand", 8),
    "note": Column("Note", 18),
    "file": Column("File", 22),
}
_REVIEW = [
    Column("Decision", 15, reviewers=True),
    Column("Reviewed by", 15, reviewers=True),
    Column("Comment", 40, reviewers=True),
]
_AMOUNTS = [Column("Overpaid", 14, "money"), Column("Underpaid", 14, "money")]


def write_workbook(audit: Audit, path: Path) -> None:
    with scratch_folder() as scratch:
        options = {"constant_memory": True, "tmpdir": str(scratch)}
        book = xlsxwriter.Workbook(path, options)
        book.set_properties({"title": "Blackjack audit", "comments": stamp()})
        sheets = Sheets(book)
        for add in (_summary, _findings, _leads, _causes, _dealers, _times, _coverage, _stamp):
            add(sheets, audit)
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None  # the OSError that it wraps
    seal_workbook(path)


def _summary(sheets: Sheets, audit: Audit) -> None:
    sheet = sheets.add("Summary")
    sheet.hide_gridlines(2)
    sheet.set_column(0, 0, 22)
    sheet.set_column(1, 1, 18)
    sheet.set_column(2, 2, 90)
    sheet.set_row(0, 28)
    sheets.put(sheet, 0, 0, ": ".join(filter(None, ["Blackjack audit", audit.scope])), "title")
    sheets.put(sheet, 1, 0, stamp())
    figures = [
        ("Rows", audit.rows, "count"),
        ("Checked", audit.checked, "count"),
        ("Unchecked", audit.unchecked, "count"),
        ("Void", audit.void, "count"),
        ("Findings", len(audit.findings), "count"),
        ("Overpaid", audit.overpaid, "money"),
        ("Underpaid", audit.underpaid, "money"),
        ("Leads", len(audit.leads), "count"),
    ]
    for row, (label, value, style) in enumerate(figures, start=3):
        sheets.put(sheet, row, 0, label, "heading")
        sheets.put(sheet, row, 1, value, style)
    notes = [
        *(("File", file.name) for file in audit.files),
        ("Rules assumed", f"{audit.house.name}: {audit.house.summary()}"),
        *(("Notice", notice) for notice in audit.notices),
        ("Amounts", wording.AMOUNTS_NOTE),
        ("Dealers' rates", wording.RATE_NOTE),
    ]
    for row, (label, note) in enumerate(notes, start=len(figures) + 4):
        sheets.put(sheet, row, 0, label, "heading")
        sheets.paragraph(sheet, row, note)


def _findings(sheets: Sheets, audit: Audit) -> None:
    columns = [*_FINDINGS.values(), *_REVIEW, *_DETAILS.values()]
    for number, start in enumerate(range(0, len(audit.findings) or 1, ROWS_PER_SHEET), start=1):
        some = audit.findings[start : start + ROWS_PER_SHEET]
        name = "Findings" if number == 1 else f"Findings {number}"
        sheet = sheets.table(name, columns, map(_finding, some))
        sheet.print_area(0, 0, len(some), len(_FINDINGS))
        _offer_decisions(sheet, some, len(_FINDINGS))


def _finding(finding: Finding) -> list[object]:
    cells = {key: getattr(finding, key) for key in (*_FINDINGS, *_DETAILS)}
    cells["when"] = finding.when or finding.time
    cells["rules_differ"] = "probably" if finding.rules_differ else None
    values = list(cells.values())
    return [*values[: len(_FINDINGS)], *[None] * len(_REVIEW), *values[len(_FINDINGS) :]]


def _offer_decisions(sheet: Any, rows: Sequence[object], column: int) -> None:
    choice = {"validate": "list", "source": DECISIONS, "show_error": False}
    sheet.data_validation(1, column, max(len(rows), 1), column, choice)


def _leads(sheets: Sheets, audit: Audit) -> None:
    columns = [
        Column("Dealer", 14),
        Column("Player", 14),
        Column("Overpayments", 17, "count"),
        Column("Amount", 14, "money"),
        Column("Why to review the video", 70, "wrapped"),
    ]
    rows = [(*lead, *[None] * len(_REVIEW)) for lead in audit.leads]
    _offer_decisions(sheets.table("Leads", [*columns, *_REVIEW], rows), rows, len(columns))


def _causes(sheets: Sheets, audit: Audit) -> None:
    columns = [Column("Cause", 26), Column("Findings", 12, "count"), *_AMOUNTS]
    rows = [
        (cause.name, cause.findings, cause.overpaid, cause.underpaid, wording.meaning(cause.name))
        for cause in audit.by_cause()
    ]
    sheet = sheets.table("By cause", [*columns, Column("Meaning", 50, "wrapped")], rows)
    _chart(sheets, sheet, "Findings by cause", "bar", 1, len(rows))


def _dealers(sheets: Sheets, audit: Audit) -> None:
    columns = [
        Column("Dealer", 20),
        Column("Errors", 10, "count"),
        Column("Hands", 11, "count"),
        Column("Rate", 9, "rate"),
        *_AMOUNTS,
    ]
    rows = [
        (own.name, own.findings, own.rows, own.findings / own.rows, own.overpaid, own.underpaid)
        for own in audit.by_dealer()
    ]
    sheet = sheets.table("By dealer", columns, rows)
    title = "Errors per hand dealt" + f", highest {_MOST_CHARTED}" * (len(rows) > _MOST_CHARTED)
    _chart(sheets, sheet, title, "bar", 3, min(len(rows), _MOST_CHARTED), "0.0%")


def _times(sheets: Sheets, audit: Audit) -> None:
    unit, periods, untimed = timeline(audit.findings)
    columns = [Column(unit.capitalize(), 20), Column("Findings", 12, "count")]
    rest = [("no date and time", untimed)] if untimed else []
    sheet = sheets.table("By time", columns, periods + rest)
    _chart(sheets, sheet, f"Findings by {unit}", "column", 1, len(periods))


def _chart(
    sheets: Sheets,
    sheet: Any,
    title: str,
    kind: str,
    column: int,
    rows: int,
    numbers: str = "General",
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
    sheet.insert_chart(1, sheet.dim_colmax + 2, chart, {"object_position": 3})


def _coverage(sheets: Sheets, audit: Audit) -> None:
    def rows() -> Iterator[Sequence[object]]:
        yield "Checked", audit.checked, None, None, None
        yield "Void", audit.void, None, None, None
        for entry in audit.unchecked_reasons:
            yield "Unchecked", entry.rows, entry.reason, entry.file, wording.first_lines(entry)
        for check in audit.not_possible:
            yield "Check not possible", None, check, None, None

    columns = [
        Column("Status", 20),
        Column("Rows", 12, "count"),
        Column("Reason", 70, "wrapped"),
        Column("File", 24),
        Column("First lines", 50, "wrapped"),
    ]
    sheets.table("Coverage", columns, rows())


def _stamp(sheets: Sheets, audit: Audit) -> None:
    columns = [Column("File", 40), Column("Rows", 12, "count"), Column("SHA-256", 72)]
    sheets.table("Files", columns, audit.files)
    rules = ([line] for line in house_toml(audit.house).splitlines())
    sheets.table("Rules", [Column("The rules in full, as a house file", 70)], rules)
