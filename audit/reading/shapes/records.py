"""A record: one flat object or row, before anything is known of what it means."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from audit.reading.header import Header
from audit.reading.origins import Origin
from audit.reading.records import records
from audit.reading.source import Block

# In a log of snapshots, at least this share of the records go on from an earlier one of their box.
FEWEST_REPEATS = 0.25


class Record(NamedTuple):
    line: int  # or its place in a JSON array
    cells: dict[str, str]


class Broken(NamedTuple):
    """What was meant to be a record, and cannot be read."""

    line: int
    problem: str
    text: str = ""


class Junk(NamedTuple):
    """A line that is plainly no record."""

    line: int


class Made(NamedTuple):
    """A row for the rewritten log."""

    cells: dict[str, str]
    origin: Origin


Read = Record | Broken | Junk


class Parser(Protocol):
    """Takes a file's text in pieces, as a file that is still growing gives it."""

    def feed(self, text: str) -> Iterator[Read]: ...

    def close(self) -> Iterator[Read]: ...


class CsvParser:
    """Each piece must end with a whole record."""

    def __init__(self, header: Header, *, ragged: bool) -> None:
        """In a `ragged` file, rows leave out their last cells where those are blank."""
        self._header, self._ragged, self._line = header, ragged, 1

    def feed(self, text: str) -> Iterator[Read]:
        header, block = self._header, Block(self._line, text)
        names, width = header.names, len(header.names)
        self._line += text.count("\n")
        for line, cells in records(block, header.separator, width):
            if line <= header.last_line or not any(cells) or tuple(cells) == names:
                continue
            if len(cells) == width or (
                not any(cells[width:]) and 2 * len(cells) > width * (2 - self._ragged)
            ):
                yield Record(line, dict(zip(names, cells, strict=False)))
            elif header.line and 2 * len(cells) > width:
                problem = f"the row has {len(cells)} cells and the header {width}"
                yield Broken(line, problem, header.separator.join(cells))
            else:
                yield Junk(line)

    def close(self) -> Iterator[Read]:
        return iter(())
