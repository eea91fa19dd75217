"""An audit as an xlsx workbook, for a reviewer to filter and to record decisions in."""

import io
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from audit.analysis.figures import Figures
from audit.analysis.period import Period
from audit.codes import OPEN, STATUSES
from audit.findings import Finding
from audit.reports import summary, wording
from audit.reports.rate_sheets import add_rate_sheets
from audit.reports.sheets import Column, Sheets
from blackjack.house_file import house_toml
from support.scratch import lent_folder
from support.seal import seal_workbook
from support.stamp import stamp

ROWS_PER_SHEET = 1_000_000  # a sheet holds 1,048,576
DECISIONS = [label for status, label in STATUSES.items() if status != OPEN]

# Each column of the findings, by the attribute of `Finding` that fills it. Few enough to print.
_FINDINGS = {
    "line": Column("Line", 9, "line"),
    "id": Column("Id", 13),
    "when": Column("Time", 20, "time"),
    "table": Column("Table", 9),
    "round": Column("Round", 9),
    "seat": Column("Seat", 7),
    "dealer": Column("Dealer", 11),
    "player": Column("Player", 11),
    "difference": Column("Difference", 13, "money"),
    "message": Column("Reason", 38, "wrapped"),
}
# These come after the reviewer's columns, and are not printed.
_DETAILS = {
    "code": Column("Code", 20),
    "cause": Column("Cause", 26),
    "player_cards": Column("Player's cards", 21),
    "dealer_cards": Column("Dealer's cards", 21),
    "expected": Column("Due", 12, "money"),
    "recorded": Column("Recorded", 12, "money"),
    "wager": Column("Wager", 13),
    "group": Column("Group", 11),
    "rules_differ": Column("Rules differ", 14),
    "corrected": Column("Corrected", 12),
    "shoe": Column("Shoe", 8),
    "hand": Column("Hand", 8),
    "note": Column("Note", 18),
    "file": Column("File", 22),
}
# What the casebook has stays apart from the reviewer's columns, so that importing undoes nothing.
_STATUS, _HISTORY = Column("Status", 13), Column("Earlier decisions", 70)
_REVIEW = [
    Column("Decision", 15, reviewers=True),
    Column("Reviewed by", 15, reviewers=True),
    Column("Comment", 40, reviewers=True),
]


def write_workbook(figures: Figures, path: Path) -> None:
    # After a failure XlsxWriter leaves its file open, and Windows cannot remove an open file.
    made = io.BytesIO()
    with lent_folder() as scratch:
        options = {"constant_memory": True, "tmpdir": str(scratch)}
        book = xlsxwriter.Workbook(made, options)
        book.set_properties({"title": "Blackjack audit", "comments": stamp()})
        sheets = Sheets(book)
        for add in (_summary, _findings, _leads, add_rate_sheets, _coverage, _stamp):
            add(sheets, figures)
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None  # the OSError that it wraps
    path.write_bytes(made.getbuffer())
    seal_workbook(path)


def _summary(sheets: Sheets, figures: Figures) -> None:
    audit = figures.audit
    sheet = sheets.add("Summary")
    sheet.hide_gridlines(2)
    sheet.set_column(0, 0, 27)
    sheet.set_column(1, 1, 18)
    sheet.set_column(2, 2, 90)
    sheet.set_row(0, 28)
    sheets.put(sheet, 0, 0, summary.title(figures), "title")
    sheets.put(sheet, 1, 0, f"{summary.dates(figures)}. {stamp()}")
    totals = [
        ("Rows", audit.rows, "count"),
        ("Checked", audit.checked, "count"),
        ("Unchecked", audit.unchecked, "count"),
        ("Void", audit.void, "count"),
        ("Findings", len(audit.findings), "count"),
        ("Error rate", figures.rate.value, "rate"),
        ("Overpaid", audit.overpaid, "money"),
        ("Underpaid", audit.underpaid, "money"),
        ("Overpaid, not corrected", figures.still_open.overpaid, "money"),
        ("Underpaid, not corrected", figures.still_open.underpaid, "money"),
        ("Leads", len(audit.leads), "count"),
    ]
    for row, (label, value, style) in enumerate(totals, start=3):
        sheets.put(sheet, row, 0, label, "heading")
        sheets.put(sheet, row, 1, value, style)
    compared = summary.compared(figures.comparison) if figures.comparison else []
    notes = [
        *(("Warning", warning) for warning in filter(None, [audit.headline_warning])),
        ("In short", " ".join(summary.headlines(figures))),
        *(("Before and after", said) for said in compared),
        *(("Needs action", action) for action in summary.actions(figures)),
        ("Rules assumed", f"{audit.house.name}: {audit.house.summary()}"),
        ("Amounts", wording.AMOUNTS_NOTE),
        ("Dealers' rates", f"{wording.RATE_NOTE} {summary.SINGLED_OUT_NOTE}"),
        *(("Notice", notice) for notice in audit.notices),
    ]
    for row, (label, note) in enumerate(notes, start=len(totals) + 4):
        sheets.put(sheet, row, 0, label, "heading")
        sheets.paragraph(sheet, row, note)


def _findings(sheets: Sheets, figures: Figures) -> None:
    findings, period = figures.audit.findings, figures.period
    for number, start in enumerate(range(0, len(findings) or 1, ROWS_PER_SHEET), start=1):
        name = "Findings" if number == 1 else f"Findings {number}"
        _findings_sheet(sheets, name, findings[start : start + ROWS_PER_SHEET], period)
    if period.dismissed:
        _findings_sheet(sheets, "Dismissed", period.dismissed[:ROWS_PER_SHEET], period)


def _findings_sheet(sheets: Sheets, name: str, findings: Sequence[Finding], period: Period) -> None:
    status, history = ([_STATUS], [_HISTORY]) if period.casebook else ([], [])
    before = [*_FINDINGS.values(), *status]
    columns = [*before, *_REVIEW, *history, *_DETAILS.values()]
    sheet = sheets.table(name, columns, (_finding(finding, period) for finding in findings))
    sheet.print_area(0, 0, len(findings), len(_FINDINGS))
    _offer_decisions(sheet, findings, len(before))


def _finding(finding: Finding, period: Period) -> list[object]:
    cells = {key: getattr(finding, key) for key in (*_FINDINGS, *_DETAILS)}
    cells["when"] = finding.when or finding.time
    cells["rules_differ"] = "probably" if finding.rules_differ else None
    cells["corrected"] = "yes" if finding.corrected else None
    review: list[object] = [None] * len(_REVIEW)
    if period.casebook:
        history = "; ".join(map(summary.decided, period.decisions.get(finding.id, ())))
        review = [STATUSES[finding.status], *review, history]
    values = list(cells.values())
    return [*values[: len(_FINDINGS)], *review, *values[len(_FINDINGS) :]]


def _offer_decisions(sheet: Any, rows: Sequence[object], column: int) -> None:
    choice = {"validate": "list", "source": DECISIONS, "show_error": False}
    sheet.data_validation(1, column, max(len(rows), 1), column, choice)


def _leads(sheets: Sheets, figures: Figures) -> None:
    audit = figures.audit
    columns = [
        Column("Dealer", 14),
        Column("Player", 14),
        Column("Overpayments", 17, "count"),
        Column("Amount", 14, "money"),
        Column("Why to review the video", 56, "wrapped"),
        Column("Its findings", 40, "wrapped"),
    ]
    rows = [
        (
            *lead,
            " ".join(one.id for one in hands),
            None,
            None,
            None,
        )
        for lead, hands in summary.with_hands(audit.leads, audit.findings).items()
    ]
    sheet = sheets.table("Leads", [*columns, *_REVIEW], rows)
    sheet.print_area(0, 0, len(rows), len(columns) - 1)
    _offer_decisions(sheet, rows, len(columns))


def _coverage(sheets: Sheets, figures: Figures) -> None:
    audit = figures.audit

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


def _stamp(sheets: Sheets, figures: Figures) -> None:
    audit = figures.audit
    columns = [Column("File", 40), Column("Rows", 12, "count"), Column("SHA-256", 72)]
    sheets.table("Files", columns, (file[: len(columns)] for file in audit.files))
    rules = ([line] for line in house_toml(audit.house).splitlines())
    sheets.table("Rules", [Column("The rules in full, as a house file", 70)], rules)
