"""Writing cells to a workbook by their type, so that text never becomes a formula."""

import math
from collections.abc import Iterable, Sequence
from datetime import datetime
from decimal import Decimal
from typing import Any, NamedTuple

from blackjack.money import Money
from support.text import printable

FELT, GOLD = "#0D5C3D", "#D9B44A"
_HEAD: dict[str, object] = {"bold": True, "font_color": "white", "bg_color": FELT}
_STYLES: dict[str, dict[str, object]] = {
    "title": {"bold": True, "font_size": 18, "font_color": FELT},
    "heading": {"bold": True, "font_size": 12, "font_color": FELT},
    "head": _HEAD,
    "number head": _HEAD | {"align": "right", "indent": 2},
    "own head": {"bold": True, "bg_color": GOLD},
    "text": {"num_format": "@"},
    "wrapped": {"text_wrap": True},
    "count": {"num_format": "#,##0", "align": "right"},
    "line": {"num_format": "0", "align": "right"},
    "money": {"num_format": "#,##0.00", "align": "right"},
    "rate": {"num_format": "0.00%", "align": "right"},
    "time": {"num_format": "yyyy-mm-dd hh:mm:ss"},
}
_EVERY_CELL: dict[str, object] = {"valign": "top", "align": "left", "indent": 1}
_PARAGRAPH_WIDTH = 105
_TALLEST_ROW = 409
_LONGEST_CELL = 32_767  # in UTF-16 units, so an emoji counts as two
_FIRST_YEAR = 1901  # spreadsheets disagree on dates before March 1900


class Column(NamedTuple):
    head: str
    width: int
    style: str = "text"
    reviewers: bool = False  # left empty, for the reviewer to fill in

    @property
    def head_style(self) -> str:
        if self.reviewers:
            return "own head"
        return "number head" if _STYLES[self.style].get("align") == "right" else "head"


class Sheets:
    """Adds sheets to an xlsxwriter workbook. Rows are written in order, to keep memory flat."""

    def __init__(self, book: Any) -> None:
        self.book = book
        self._formats = {
            name: book.add_format(_EVERY_CELL | style) for name, style in _STYLES.items()
        }

    def add(self, name: str) -> Any:
        sheet = self.book.add_worksheet(name)
        sheet.set_landscape()
        sheet.set_margins(left=0.4, right=0.4, top=0.5, bottom=0.7)
        sheet.fit_to_pages(1, 0)
        sheet.set_footer("&L&A&R&P of &N")
        return sheet

    def table(self, name: str, columns: Sequence[Column], rows: Iterable[Sequence[object]]) -> Any:
        """A sheet with one row of headings, frozen and with filters."""
        sheet = self.add(name)
        for number, column in enumerate(columns):
            # A heading shares its cell with the filter's button.
            sheet.set_column(number, number, max(column.width, len(column.head) + 5))
            self.put(sheet, 0, number, column.head, column.head_style)
        last = 0
        for last, row in enumerate(rows, start=1):
            cells = list(zip(columns, row, strict=True))
            wrapped = (
                (value, column.width) for column, value in cells if column.style == "wrapped"
            )
            sheet.set_row(last, max((_height(*cell) for cell in wrapped), default=None))
            for number, (column, value) in enumerate(cells):
                self.put(sheet, last, number, value, column.style)
        sheet.autofilter(0, 0, last, len(columns) - 1)
        sheet.freeze_panes(1, 0)
        sheet.repeat_rows(0)
        return sheet

    def paragraph(self, sheet: Any, row: int, text: str) -> None:
        """Across the second and third columns."""
        sheet.set_row(row, _height(text, _PARAGRAPH_WIDTH))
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
            sheet.write_string(row, column, _fitted(_plain(str(value))), cell_format)


def _height(text: object, width: int) -> int:
    """In points. LibreOffice does not fit a row to wrapped text, nor Excel to a merged cell."""
    return min(3 + 15 * max(math.ceil(len(str(text or "")) / (width - 4)), 1), _TALLEST_ROW)


def _fitted(text: str) -> str:
    """Text too long for a cell says so at its start, where a reader of the sheet will see it."""
    if len(text) <= _LONGEST_CELL // 2 or len(text.encode("utf-16-le")) <= 2 * _LONGEST_CELL:
        return text
    mark = f"[Cut to fit a cell: the whole text has {len(text):,} characters] "
    kept = (mark + text).encode("utf-16-le")[: 2 * (_LONGEST_CELL - 1)]
    return kept.decode("utf-16-le", errors="ignore") + "…"


def _plain(text: str) -> str:
    """xlsxwriter takes text between `<r>` and `</r>` for its own XML, and writes it unescaped."""
    text = printable(text)
    return f"{text} " if text.startswith("<r>") else text
