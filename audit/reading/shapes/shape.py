"""Telling a log's shape from its start, whatever the file is called."""

import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from audit.reading import limits
from audit.reading.columns import find_columns
from audit.reading.header import Header
from audit.reading.layout import Layout
from audit.reading.quotes import SEPARATORS
from audit.reading.records import records
from audit.reading.shapes.events import EventColumns, find_event_columns
from audit.reading.shapes.records import CsvParser, Parser, Record
from audit.reading.shapes.snapshots import Snapshots
from audit.reading.source import Block, Source
from support.errors import UpcardError

_RECORDS_TRIED, _ROWS_TRIED = 3_000, 300
_JSON = re.compile(r'[\s\x1e\ufeff]*(\{\s*["}]|(\[\s*)+(\{|\]\s*$|$)|\{\s*$)')


@dataclass(frozen=True)
class Shape:
    """Any shape but CSV with a header and a row for each hand."""

    file: str
    layout: Layout
    new_parser: Callable[[], Parser]
    sample: Sequence[Record]
    header: Header | None = None  # None for JSON
    events: EventColumns | None = None
    snapshots: Snapshots | None = None

    @property
    def layout_of_rows(self) -> Layout:
        """What still applies once the log is rewritten."""
        layout = replace(self.layout, header=(), paths={}, event_columns={}, shape="rows")
        return replace(layout, columns={}) if self.events else layout


def is_json(start: str) -> bool:
    if _JSON.match(start):
        return True
    # A file that was cut from a longer one may begin in the middle of a line.
    lines = [line.strip() for line in start.split("\n", 12)[:12] if line.strip()]
    return 2 * sum(line.startswith('{"') for line in lines) >= len(lines) > 0


def json_start(source: Source) -> tuple[str, bool]:
    """Enough of the text to hold some whole records, and whether it is all of it."""
    most = 2 * limits.JSON_RECORD_CHARS
    start = next(pieces(source, most), "")
    return start, len(start) < most


def pieces(source: Source, size: int) -> Iterator[str]:
    # JSON is UTF-8 by its standard, so a bad byte is damage and no sign of another encoding.
    with source.open() as file, io.TextIOWrapper(file, source.encoding, "replace") as stream:
        while text := stream.read(size):
            yield text


def json_shape(file: str, start: str, layout: Layout, *, whole: bool) -> Shape:
    """`whole` says that the start is all of the file."""
    from audit.reading.shapes.flatten import rows_of
    from audit.reading.shapes.json_text import Flatten, json_parser

    flatten: Flatten = rows_of
    if layout.paths:
        from audit.reading.shapes.paths import Paths

        flatten = Paths(layout.paths).rows
    return _shape(file, layout, partial(json_parser, file, start, flatten), start, None, whole)


def csv_shape(file: str, start: Block, header: Header, layout: Layout) -> Shape | None:
    """None for a row for each hand under a header, which needs no rewriting."""
    if layout.header:
        separator = max(SEPARATORS, key=partial(_rows_that_fit, start, len(layout.header)))
        header = Header(0, 0, separator, layout.header, len(layout.header))
    elif layout.shape == "rows":
        return None
    some = Block(1, "\n".join(start.text.split("\n", _RECORDS_TRIED)[:_RECORDS_TRIED]))
    width = len(header.names)
    widths = [len(cells) for _, cells in records(some, header.separator, width)]
    ragged = bool(header.line) and 5 * sum(1 < one < width for one in widths) > len(widths)
    shape = _shape(file, layout, partial(CsvParser, header, ragged=ragged), some.text, header, True)
    return shape if shape.events or shape.snapshots or layout.header else None


def _rows_that_fit(start: Block, width: int, separator: str) -> int:
    return sum(len(cells) == width for _, cells in islice(records(start, separator, width), 500))


def _shape(
    file: str,
    layout: Layout,
    new_parser: Callable[[], Parser],
    start: str,
    header: Header | None,
    whole: bool,
) -> Shape:
    parser = new_parser()
    sample = list(islice(_records(parser.feed(start)), _RECORDS_TRIED))
    if whole and len(sample) < _RECORDS_TRIED:
        sample += _records(parser.close())
    shape = Shape(file, layout, new_parser, sample, header)
    if not sample or layout.shape == "rows":
        return shape
    if layout.shape != "snapshots" and (events := find_event_columns(sample, layout)):
        return replace(shape, events=events)
    if layout.shape == "events":
        raise UpcardError(
            f"{file}: no column is mostly words for events, such as bet, card and payout; name it"
            " with --column event=HEADER, and put the log's own words under [words.events]"
        )
    return replace(shape, snapshots=_snapshots(file, sample, layout))


def _records(read: Iterable[object]) -> Iterable[Record]:
    return (one for one in read if isinstance(one, Record))


def _snapshots(file: str, sample: Sequence[Record], layout: Layout) -> Snapshots | None:
    names = tuple(dict.fromkeys(name for record in sample for name in record.cells))
    some = sample[:_ROWS_TRIED]
    rows = [(one.line, [one.cells.get(name, "") for name in names]) for one in some]
    try:
        header = Header(1, 1, ",", names[: limits.COLUMNS], len(names))
        snapshots = Snapshots(names, find_columns(file, header, rows, layout), some, layout)
    except UpcardError:
        if layout.shape == "snapshots":
            raise
        return None  # the same refusal comes again, from more of the file
    return snapshots if layout.shape == "snapshots" or snapshots.are_snapshots(some) else None
