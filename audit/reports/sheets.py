"""Writing cells to a workbook by their type, so that text never becomes a formula."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from decimal import Decimal
from typing import Any, NamedTuple

from audit.text import printable
from blackjack.money import Money

FELT, GOLD = "#0D5C3D", "#D9B44A"
_STYLES: dict[str, dict[str, object]] = {
    "title": {"bold": True, "font_size": 18, "font_color": FELT},
    "heading": {"bold": True, "font_size": 12, "font_color": FELT},
    "head": {"bold": True, "font_color": "white", "bg_color": FELT},
    "own head": {"bold": True, "bg_color": GOLD},
    "text": {"num_format": "@"},
    "wrapped": {"text_wrap": True},
    "count": {"num_format": "#,##0"},
    "line": {"num_format": "0"},
    "money": {"num_format": "#,##0.00"},
    "rate": {"num_format": "0.00%"},
    "time": {"num_format": "yyyy-mm-dd hh:mm:ss", "align": "left"},
}
_PARAGRAPH_WIDTH = 105
_FIRST_YEAR = 1901  # spreadsheets disagree on dates before March 1900


class Column(NamedTuple):
    head: str
    width: int
    style: str = "text"
    head_style: str = "head"


class Sheets:
    """Adds sheets to an xlsxwriter workbook. Rows are written in order, to keep memory flat."""

    def __init__(self, book: Any) -> None:
        self.book = book
        self._formats = {
            name: book.add_format({"valign": "top", **style}) for name, style in _STYLES.items()
        }

    def add(self, name: str) -> Any:
        sheet = self.book.add_worksheet(name)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        sheet.set_footer("&L&A&R&P of &N")
        return sheet

    def table(self, name: str, columns: Sequence[Column], rows: Iterable[Sequence[object]]) -> Any:
        """A sheet with one row of headings, frozen and with filters."""
        sheet = self.add(name)
        for number, column in enumerate(columns):
            sheet.set_column(number, number, column.width)
            self.put(sheet, 0, number, column.head, column.head_style)
        last = 0
        for last, row in enumerate(rows, start=1):
            for number, (column, value) in enumerate(zip(columns, row, strict=True)):
                self.put(sheet, last, number, value, column.style)
        sheet.autofilter(0, 0, last, len(columns) - 1)
        sheet.freeze_panes(1, 0)
        sheet.repeat_rows(0)
        return sheet

    def paragraph(self, sheet: Any, row: int, text: str) -> None:
        """Across the second and third columns. A merged cell does not find its own height."""
        sheet.set_row(row, 3 + 15 * (len(text) // _PARAGRAPH_WIDTH + 1))
        sheet.merge_range(row, 1, row, 2, "", self._formats["wrapped"])
        self.put(sheet, row, 1, text, "wrapped")

    def put(self, sheet: Any, row: int, column: int, value: object, style: str = "text") -> None:
        cell_format = self._formats[style]
        if isinstance(value, Money):
            sheet.write_number(row, column, Decimal(str(value)), cell_format)
        elif isinstance(value, int | float):
            sheet.write_number(row, column, value, cell_format)
        elif isinstance(value, datetime) and value.year >= _FIRST_YEAR:
            sheet.write_datetime(row, column, value.replace(tzinfo=None), cell_format)
        elif value:
            sheet.write_string(row, column, _plain(str(value)), cell_format)


def _plain(text: str) -> str:
    """xlsxwriter takes text between `<r>` and `</r>` for its own XML, and writes it unescaped."""
    text = printable(text)
    return f"{text} " if text.startswith("<r>") else text
