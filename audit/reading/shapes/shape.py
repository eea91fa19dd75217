"""Telling a log's shape from its start, whatever the file is called."""

import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from audit.reading import limits
from audit.reading.cells import is_blank, read_text
from audit.reading.columns import find_columns
from audit.reading.fields import WORDED, fields_named
from audit.reading.header import Header
from audit.reading.header_words import words_of
from audit.reading.layout import Layout
from audit.reading.quotes import SEPARATORS
from audit.reading.records import records
from audit.reading.shapes.records import FEWEST_REPEATS, CsvParser, Parser, Record
from audit.reading.source import Block, Source
from support.errors import UpcardError

if TYPE_CHECKING:
    from audit.reading.shapes.events import EventColumns
    from audit.reading.shapes.snapshots import Snapshots

_RECORDS_TRIED, _ROWS_TRIED = 3_000, 300
_JSON = re.compile(r'[\s\x1e\ufeff]*(\{\s*["}]|(\[\s*)+(\{|\]\s*$|$)|\{\s*$)')


@dataclass(frozen=True, eq=False, repr=False)
class Shape:
    """Any shape but CSV with a header and a row for each hand."""

    file: str
    layout: Layout
    new_parser: Callable[[], Parser]
    sample: Sequence[Record]
    header: Header | None = None  # None for JSON
    events: "EventColumns | None" = None
    snapshots: "Snapshots | None" = None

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
    names = tuple(dict.fromkeys(name for record in sample for name in record.cells))
    if layout.shape == "events" or not (layout.shape == "snapshots" or _has_both_hands(names)):
        from audit.reading.shapes.events import find_event_columns

        if events := find_event_columns(sample, layout):
            return replace(shape, events=events)
    if layout.shape == "events":
        raise UpcardError(
            f"{file}: no column is mostly words for events, such as bet, card and payout; name it"
            " with --column event=HEADER, and put the log's own words under [words.events]"
        )
    return replace(shape, snapshots=_snapshots(file, names, sample[:_ROWS_TRIED], layout))


def _records(read: Iterable[object]) -> Iterable[Record]:
    return (one for one in read if isinstance(one, Record))


def _has_both_hands(names: Sequence[str]) -> bool:
    hands = [name for name in names if words_of(name) & {"cards", "hand"}]
    return {"player_cards", "dealer_cards"} <= {f for name in hands for f in fields_named(name)}


def _seldom_repeats_a_box(names: Sequence[str], some: Sequence[Record]) -> bool:
    """Whether the columns with sure headers show too few repeats for snapshots."""
    sure = []
    for field in ("table", "shoe", "round", "seat"):
        own = [name for name in names if fields_named(name).get(field, WORDED) < WORDED]
        sure += own if len(own) == 1 and len(fields_named(own[0])) == 1 else []
    boxes = ([one.cells.get(name, "") for name in sure] for one in some)
    distinct = {tuple(None if is_blank(cell) else read_text(cell) for cell in box) for box in boxes}
    return len(some) - len(distinct) < FEWEST_REPEATS * len(some)


def _snapshots(
    file: str, names: tuple[str, ...], some: Sequence[Record], layout: Layout
) -> "Snapshots | None":
    by_headers = not (layout.shape or layout.columns or layout.constants)
    if by_headers and _seldom_repeats_a_box(names, some):
        return None
    from audit.reading.shapes.snapshots import Snapshots

    rows = [(one.line, [one.cells.get(name, "") for name in names]) for one in some]
    try:
        header = Header(1, 1, ",", names[: limits.COLUMNS], len(names))
        snapshots = Snapshots(names, find_columns(file, header, rows, layout), some, layout)
    except UpcardError:
        if layout.shape == "snapshots":
            raise
        return None  # the same refusal comes again, from more of the file
    return snapshots if layout.shape == "snapshots" or snapshots.are_snapshots(some) else None
