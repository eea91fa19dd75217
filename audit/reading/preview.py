"""A log's headers and first rows, for someone to say what its columns are."""

from itertools import islice
from typing import NamedTuple

from audit.reading.header import find_header
from audit.reading.layout import Layout
from audit.reading.records import records
from audit.reading.source import as_text, locate
from audit.reading.survey import survey
from support.errors import UpcardError
from support.scratch import scratch_folder

ROWS = 4


class Preview(NamedTuple):
    file: str
    headers: tuple[str, ...]
    rows: list[list[str]]  # each as long as the headers


def preview(name: str) -> Preview | None:
    """None if the file holds no columns at all. Of a workbook, it is the longest sheet."""
    try:
        with scratch_folder() as scratch:
            source = locate(name, scratch)
            if source.start().startswith(b"PK\x03\x04"):
                from audit.reading.workbook import sheets_as_text

                texts = list(sheets_as_text(source, None, scratch, _nothing).sheets.values())
            else:
                texts = [as_text(source, None)]
            surveys = (survey(text, _nothing, encoding_given=False) for text in texts)
            longest = max(surveys, key=lambda seen: seen.last_line, default=None)
            if longest is None or not longest.last_line:
                return None
            header = find_header(name, longest.first, Layout())
            width = len(header.names)
            every = records(longest.first, header.separator, width)
            below = (cells for line, cells in every if line > header.last_line and any(cells))
            rows = [[*cells, *[""] * width][:width] for cells in islice(below, ROWS)]
    except UpcardError:
        return None
    return Preview(name, header.names, rows) if rows and width > 1 else None


def _nothing() -> None:
    pass
