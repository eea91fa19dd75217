"""Which column is which field, as far as that has been decided."""

from datetime import datetime
from enum import Enum, auto
from typing import NamedTuple

from audit.reading import refusals
from audit.reading.cells import is_blank
from audit.reading.column_contents import Column, Sample
from audit.reading.fields import (
    header_key,
)
from audit.reading.header import Header
from audit.reading.layout import Layout, headers_of
from audit.reading.word_cells import Result
from blackjack.toml_file import nearest
from support.errors import UpcardError

AGREES = 0.6  # the share of its cells that must suit a field, for a column to be taken on a guess


class Join(Enum):
    """How several columns make one field."""

    TEXT = auto()
    DATE_AND_TIME = auto()
    GAMING_DAY = auto()  # a date that runs on past midnight, then a time
    TITLE_DATE = auto()  # times alone, whose date is above the header
    WON_AND_LOST = auto()  # then any note, which may call a push
    RAISED = auto()  # the first bet, then the whole stake
    TOLD = auto()  # one column of notes, of which only what is told of insurance counts
    BALANCES = auto()  # before, then after


class Found(NamedTuple):
    """The column or columns of one field."""

    indexes: tuple[int, ...]
    results: tuple[Result, ...] = ()  # for 0/1 columns, the result that each marks
    join: Join = Join.TEXT
    starts: datetime | None = None  # for times alone, dated by a title: no row is earlier


class Choice:
    """The columns of one file, and the fields that have been given to them so far."""

    def __init__(self, file: str, header: Header, sample: Sample, layout: Layout) -> None:
        self.file, self.header, self.layout = file, header, layout
        self.columns = [Column(at, name, sample, layout) for at, name in enumerate(header.names)]
        self.found = _from_layout(file, header, layout)
        self.settled = {*layout.columns, *layout.constants}
        self.notices: list[str] = []

    @property
    def free(self) -> list[Column]:
        taken = {index for one in self.found.values() for index in one.indexes}
        return [column for column in self.columns if column.index not in taken]

    def is_open(self, field: str) -> bool:
        return field not in self.settled and field not in self.found

    def column(self, field: str) -> Column | None:
        return self.columns[self.found[field].indexes[0]] if field in self.found else None

    def joined(self, field: str) -> Column:
        """The field's columns as one."""
        parts = (self.columns[index].cells for index in self.found[field].indexes)
        texts = (
            " ".join(cell for cell in row if not is_blank(cell)) for row in zip(*parts, strict=True)
        )
        return Column(0, field, [(0, [text]) for text in texts], self.layout)


def _from_layout(file: str, header: Header, layout: Layout) -> dict[str, Found]:
    def index_of(field: str, name: str) -> int:
        for same in (str.strip, str.casefold, header_key):
            matches = [i for i, own in enumerate(header.names) if own and same(own) == same(name)]
            if len(matches) == 1:
                return matches[0]
            if matches:
                raise UpcardError(
                    f"{file}:{header.line}: {len(matches)} columns are headed '{name}'; rename one"
                )
        raise UpcardError(
            f"{file}:{header.line}: no column is headed '{name}', which is given for {field}"
            f" (nearest: {nearest(name, header.names or [''])})\n{refusals.headers_found(header)}"
        )

    return {
        field: Found(
            tuple(index_of(field, name) for name in headers_of(columns)),
            tuple(columns) if isinstance(columns, dict) else (),
        )
        for field, columns in layout.columns.items()
        if columns
    }
