"""Writing a log of any shape as CSV with a row for each hand."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from audit.reading import limits
from audit.reading.origins import Origin, Origins
from audit.reading.shapes.events import Event
from audit.reading.shapes.ordering import OutOfOrder
from audit.reading.shapes.records import Broken, Made, Read
from audit.reading.shapes.seams import Seam
from audit.reading.shapes.shape import Shape, pieces
from audit.reading.shapes.stream import Stream
from audit.reading.source import Source
from blackjack.house import House
from support.errors import UpcardError
from support.scratch import Scratch
from support.spool import Spool

_PIECE_CHARS = 1 << 17
_ROWS_IN_PAGE = 2_000
_LONGEST_CELL = 1_000
_UNFIT = re.compile(r"[\x00-\x1f\ud800-\udfff]")


class Rewritten(NamedTuple):
    source: Source
    notices: list[str]


def rewrite(
    source: Source, shape: Shape, house: House, scratch: Scratch, tick: Callable[[], None]
) -> Rewritten:
    def read() -> Iterator[Read]:
        parser = shape.new_parser()
        blocks = (block.text for block in source.blocks())
        for text in blocks if shape.header else pieces(source, _PIECE_CHARS):
            tick()
            yield from parser.feed(text)
        yield from parser.close()

    def written(*, sort: bool) -> Rewritten:
        origins = Origins()

        def note(broken: Broken) -> None:
            origins.broken.append((broken.line, broken.problem))

        stream = Stream(shape, house, note)
        if stream.has_rounds:
            in_order = stream.ordering.sorted if sort else stream.ordering.checked
            before, after = _seams(source, house) if shape.events else (Seam(), Seam())
            rows = _by_round(stream, chain(before.events(), in_order(stream.events(read()))), after)
        else:
            rows = stream.as_rows(read())
        text = write_rows(source.name, rows, origins, scratch, tick)
        return Rewritten(text, [*stream.notices(), *source.late_notices()])

    try:
        return written(sort=False)
    except OutOfOrder:
        return written(sort=True)


def rewrite_hands(
    file: str,
    hands: Iterable[tuple[int, dict[str, str]]],
    scratch: Scratch,
    tick: Callable[[], None],
) -> Source:
    """A log of these hands, each given with the line that it came from."""
    rows = (Made(cells, Origin(line)) for line, cells in hands)
    return write_rows(file, rows, Origins(), scratch, tick)


def _seams(source: Source, house: House) -> tuple[Seam, Seam]:
    """Those with the file before and the file after."""
    own = source.neighbours
    if own is None:
        return Seam(), Seam()
    if own.seam is None:
        own.seam = Seam()
        if (later := own.next_shape()) and later.events:
            own.seam.note_start(list(Stream(later, house, lambda _: None).events(later.sample)))
    return (own.before and own.before.seam) or Seam(), own.seam


def _by_round(stream: Stream, events: Iterable[Event], after: Seam) -> Iterator[Made]:
    for event in events:
        for round_ in stream.rounds.add(event):
            yield from stream.made(round_)
    for round_ in stream.rounds.close_all():
        if not after.takes(round_):
            yield from stream.made(round_)


def csv_lines(names: Iterable[str], rows: Iterable[dict[str, str]]) -> str:
    """A line for each row, whatever its cells hold."""
    text, names = io.StringIO(), list(names)
    writer = csv.writer(text, lineterminator="\n")
    for row in rows:
        cells = [row.get(name, "") for name in names]
        if len(whole := "".join(cells)) > _LONGEST_CELL or not whole.isprintable():
            most = min(_LONGEST_CELL, limits.LINE_BYTES // (5 * len(names)))
            cells = [_UNFIT.sub(" ", cell[:most]) for cell in cells]
        writer.writerow(cells)
    return text.getvalue()


def header_line(names: Iterable[str]) -> str:
    own = {name: name for name in names}
    return csv_lines(own, [own])


def write_rows(
    file: str, rows: Iterator[Made], origins: Origins, scratch: Scratch, tick: Callable[[], None]
) -> Source:
    """The rows wait on disk, since the header is known only when the last has come."""
    names: dict[str, str] = {}
    pages: Spool[list[dict[str, str]]] = Spool()
    while page := list(islice(rows, _ROWS_IN_PAGE)):
        for cells, origin in page:
            origins.add(origin)
            names |= cells
            if len(names) > limits.COLUMNS:
                raise UpcardError(
                    f"{file}:{origin.line}: the keys are past the limit of {limits.COLUMNS:,}; if"
                    " they are ids, a layout's [paths] can say where the rounds and hands are"
                )
        pages.append([cells for cells, _ in page])
        tick()
    if not len(pages):
        line, problem = next(iter(origins.broken), (0, ""))
        raise UpcardError(
            f"{file}:{line}: {problem}" if line else f"{file}: the log holds no hands"
        )
    path = scratch("rows")
    with path.open("w", encoding="utf-8", newline="") as out:
        out.write(header_line(names))
        for page_of_cells in pages:
            tick()
            out.write(csv_lines(names, page_of_cells))
    return Source(file, path, origins=origins)
