"""A log's headers and first rows, for someone to say what its columns are."""

from itertools import islice
from typing import NamedTuple

from audit.reading.columns import find_columns
from audit.reading.header import Header, find_header
from audit.reading.layout import Layout
from audit.reading.records import records
from audit.reading.shapes.shape import csv_shape, is_json
from audit.reading.source import Block, as_text, locate
from audit.reading.survey import survey
from support.errors import UpcardError
from support.imports import need_calamine
from support.scratch import scratch_files

ROWS = 4
_ROWS_JUDGED = 500


class Preview(NamedTuple):
    file: str
    headers: tuple[str, ...]
    rows: list[list[str]]  # each as long as the headers
    found: dict[str, tuple[int, ...]]  # the columns that the reader takes for each field, if any


def preview(name: str) -> Preview | None:
    """None for JSON, events or no columns at all. Of a workbook, it is the longest sheet."""
    try:
        with scratch_files() as scratch:
            source = locate(name, scratch)
            if source.start().startswith(b"PK\x03\x04"):
                need_calamine(name)
                from audit.reading.workbook import sheets_as_text

                texts = list(sheets_as_text(source, None, scratch, _nothing).sheets.values())
            else:
                texts = [as_text(source, None)]
                if is_json(source.start().decode(texts[0].encoding, "ignore")):
                    return None
            surveys = (survey(text, _nothing, encoding_given=False) for text in texts)
            longest = max(surveys, key=lambda seen: seen.last_line, default=None)
            if longest is None or not longest.last_line:
                return None
            header = find_header(name, longest.first, Layout())
            if _holds_events(name, longest.first, header):
                return None
            width = len(header.names)
            every = records(longest.first, header.separator, width)
            below = ((line, [*cells, *[""] * width][:width]) for line, cells in every if any(cells))
            sample = [row for row in islice(below, _ROWS_JUDGED) if row[0] > header.last_line]
    except UpcardError:
        return None
    try:
        found = {
            field: own.indexes
            for field, own in find_columns(name, header, sample, Layout()).items()
        }
    except UpcardError:
        found = {}
    rows = [cells for _, cells in sample[:ROWS]]
    return Preview(name, header.names, rows, found) if rows and width > 1 else None


def _holds_events(name: str, start: Block, header: Header) -> bool:
    try:
        shape = csv_shape(name, start, header, Layout())
    except UpcardError:
        return False
    return bool(shape and shape.events)


def _nothing() -> None:
    pass
