"""A log whose columns are known: it turns blocks of text into rows of cells."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter
from typing import Any

from audit.reading.amount_cells import read_flag
from audit.reading.cells import clean, is_blank, quoted
from audit.reading.columns import Found
from audit.reading.fields import CARDS, FIELDS, NETS, STAKES, TOTALS, header_key
from audit.reading.header import Header
from audit.reading.records import records
from audit.reading.source import Block

LINE: Any = "line"

_TOTALS_LABEL = re.compile(r"(grand |sub ?-?)?(totals?|sum|итого|всего|сумма)\b", re.I)
_LABELS = ("total", "totals", "total:", "sum", "итого", "итого:", "всего")
_NO_CARD = ("0", "0.0")


class Cells(dict[str, Any]):
    """The text of one row, by field. A field that the file lacks is blank."""

    __slots__ = ("fault", "line")
    fault: str  # what is wrong with the row's shape, if anything
    line: int

    @classmethod
    def of(
        cls, line: int, fields: dict[str, str] | Iterable[tuple[str, str]], fault: str = ""
    ) -> "Cells":
        cells = cls(fields)
        cells.line, cells.fault = line, fault
        return cells

    def __missing__(self, field: str) -> Any:
        return self.line if field == LINE else ""


@dataclass(frozen=True)
class Sheet:
    file: str
    header: Header
    columns: dict[str, Found]
    constants: dict[str, str]
    last_line: int

    @cached_property
    def fields(self) -> tuple[str, ...]:
        """Those that the file or its layout gives."""
        return tuple({**self.columns, **self.constants})

    @cached_property
    def simple_columns(self) -> dict[str, int]:
        """The fields that are just one of the file's columns, and where each is."""
        return {
            field: found.indexes[0]
            for field, found in self.columns.items()
            if len(found.indexes) == 1 and not found.results and field not in self.constants
        }

    @cached_property
    def index(self) -> dict[str, str]:
        return {field: field for field in FIELDS}

    @cached_property
    def hand_column(self) -> int:
        """The column that tells a row of hands from a title, a total or a repeated header."""
        found = self.columns.get("player_cards") or self.columns.get("player_total")
        return found.indexes[0] if found else 0

    @cached_property
    def not_hands(self) -> frozenset[str]:
        """What that column holds, in lower case, on a row that may be no hand."""
        return frozenset({"", *_LABELS, self.header.names[self.hand_column].lower()})

    @cached_property
    def _header_keys(self) -> dict[int, str]:
        return dict(enumerate(map(header_key, self.header.names)))

    def has(self, field: str) -> bool:
        return field in self.columns or field in self.constants

    def heading(self, field: str) -> str:
        """What the file calls the field."""
        if field not in self.columns:
            return field
        return " + ".join(self.header.names[index] for index in self.columns[field].indexes)

    def picker(self, fields: Sequence[str]) -> Callable[[Cells], Any]:
        """A quick way to a key that is equal for rows whose cells of these fields are."""
        return itemgetter(*(list(filter(self.has, fields)) or fields[:1]))

    def rows(self, block: Block, skipped: list[int]) -> Iterator[Cells]:
        """The block's rows of hands. The lines of any totals rows are added to `skipped`."""
        width, hand_column = len(self.header.names), self.hand_column
        simple = self.simple_columns
        made = [field for field in self.fields if field not in simple]
        for line, cells in records(self.below_header(block), self.header.separator, width):
            fault = ""
            if len(cells) != width or cells[hand_column].strip().lower() in self.not_hands:
                if self._is_no_hand(line, cells, skipped):
                    continue
                fault = self._fit_width(cells)
            row = Cells.of(line, [(field, cells[at]) for field, at in simple.items()], fault)
            for field in made:
                row[field] = self.made(field, [cells[at] for at in self.indexes(field)])
            yield row

    def below_header(self, block: Block) -> Block:
        above = self.header.last_line + 1 - block.first_line
        if above <= 0:
            return block
        return Block(self.header.last_line + 1, "".join(block.text.split("\n", above)[above:]))

    def _is_no_hand(self, line: int, cells: list[str], skipped: list[int]) -> bool:
        if not any(cells):
            return True  # a spreadsheet may save a million of these
        filled = {at: text for at, cell in enumerate(cells) if (text := clean(cell).strip("\x1a"))}
        names = self._header_keys
        if all(header_key(text) == names.get(at) or is_blank(text) for at, text in filled.items()):
            return True  # blank, or the header again
        if not any(re.search(r"\w", text) for text in filled.values()):
            return True  # a ruled line
        hands = [filled.get(at, "") for at in self.indexes(*CARDS[:2], *TOTALS)]
        if any(text and not _TOTALS_LABEL.match(text) for text in hands):
            return False
        labelled = any(_TOTALS_LABEL.match(text) for text in filled.values())
        only_money = filled.keys() <= set(self.indexes(*STAKES, *NETS))
        if labelled or (only_money and line == self.last_line):
            skipped.append(line)
            return True
        return False

    def indexes(self, *fields: str) -> list[int]:
        return [
            at for field in fields if field in self.columns for at in self.columns[field].indexes
        ]

    def _fit_width(self, cells: list[str]) -> str:
        """Pad or cut the row to the header's width, and say what that shows to be wrong."""
        width, found = len(self.header.names), len(cells)
        extra = [cell for cell in cells[width:] if cell.strip()]
        cells[:] = cells[:width] + [""] * (width - found)
        if extra:
            return (
                f"the row has {found} cells and the header {width}, so its columns may have shifted"
                f" ({quoted(extra[0])} is left over); a cell with a separator in it needs quotes"
            )
        if any(at >= found for at in self.indexes("bet", "net")):
            return f"the row has {found} cells and the header {width}: it is cut short or lacks one"
        return ""

    def made(self, field: str, cells: Sequence[str]) -> str:
        """The text of a field that is a constant, or is put together from these cells."""
        if field in self.constants:
            return self.constants[field]
        found = self.columns[field]
        parts = list(map(clean, cells))
        if found.results:
            marks = ["" if _is_off(part) else part for part in parts]
            if not all(mark in ("", "1", "1.0") or read_flag(mark) for mark in marks):
                return " ".join(parts)
            return " and ".join(r for r, mark in zip(found.results, marks, strict=True) if mark)
        if field in CARDS:
            parts = [part.removesuffix(".0") for part in parts if part not in _NO_CARD]
        return " ".join(part for part in parts if not is_blank(part))


def _is_off(mark: str) -> bool:
    return mark in _NO_CARD or is_blank(mark) or read_flag(mark) is False
