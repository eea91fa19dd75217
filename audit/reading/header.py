"""Finding the header among a file's first lines, and with it the separator."""

import csv
import re
from collections.abc import Iterator
from itertools import islice, zip_longest
from operator import attrgetter
from typing import NamedTuple

from audit.reading import limits
from audit.reading.cells import clean
from audit.reading.fields import fields_named, header_key
from audit.reading.header_words import words_of
from audit.reading.layout import Layout
from audit.reading.records import SEPARATORS, records
from audit.reading.source import Block
from support.errors import UpcardError

_LINES_SEARCHED = 100
_FEWEST_KNOWN = 2  # one known name may be chance


class Header(NamedTuple):
    line: int
    last_line: int  # a quoted header may hold a line break
    separator: str
    names: tuple[str, ...]
    known: int  # how many of the names are a field's or the layout's


class _Line(NamedTuple):
    """A line as one separator cuts it."""

    number: int
    separator: str
    cells: list[str]
    above: list[str]  # the cells of the line before


def find_header(file: str, start: Block, layout: Layout) -> Header:
    """The line that names the most fields. With none, the first of the widest lines."""
    lines = start.text.split("\n", _LINES_SEARCHED)[:_LINES_SEARCHED]
    declared = re.fullmatch(r'"?sep=([^\w"\s]|\t)"?\W*', lines[0], re.I)
    given = set(map(header_key, layout.headers()))
    separators = [declared[1]] if declared else SEPARATORS
    found = [one for separator in separators for one in _lines("\n".join(lines), separator)]
    best = Header(0, 0, "", (), known=-1)
    for line in sorted(found, key=attrgetter("number")):
        # Looking names up is slow, and a line cannot name more fields than it has cells.
        if best.known < _FEWEST_KNOWN or len(line.cells) > best.known:
            best = max(best, *_candidates(line, given), key=_merit)
    if len(best.names) > limits.COLUMNS:
        raise UpcardError(
            f"{file}:{best.line}: the line is past the limit of {limits.COLUMNS:,} columns"
        )
    return best


def _merit(header: Header) -> tuple[int, int, int]:
    width = len(list(filter(None, header.names))) if header.known < _FEWEST_KNOWN else 0
    return header.known, width, -header.line


def _lines(text: str, separator: str) -> Iterator[_Line]:
    # Title lines have any width, so none is taken for a row that an open quote has swallowed.
    found = records(Block(1, text), separator, csv.field_size_limit())
    above: list[str] = []
    for number, cells in islice(found, _LINES_SEARCHED):
        yield _Line(number, separator, cells, above)
        above = cells


def _candidates(line: _Line, given: set[str]) -> Iterator[Header]:
    names = _names(line.cells)
    last_line = line.number + sum(cell.count("\n") for cell in line.cells)
    known = _known(names, given)
    yield Header(line.number, last_line, line.separator, names, known)
    if known >= _FEWEST_KNOWN and (joined := _under(_names(line.above), names)):
        yield Header(line.number, last_line, line.separator, joined, _known(joined, given))


def _names(cells: list[str]) -> tuple[str, ...]:
    return tuple(" ".join(clean(cell).split()) for cell in cells)


def _known(names: tuple[str, ...], given: set[str]) -> int:
    # `D1` and `P2` may head columns of cards, but in a row of data they are ids.
    distinct = {
        name for name in names[: limits.COLUMNS] if not re.fullmatch(r"[^\W\d]? ?\d+", name)
    }
    return sum(bool(fields_named(name)) or header_key(name) in given for name in distinct)


def _under(above: tuple[str, ...], names: tuple[str, ...]) -> tuple[str, ...]:
    """A header of two rows, as when `Player` and `Dealer` each stand over `Cards` and `Total`."""
    if not {"player", "dealer"} <= {word for name in above for word in words_of(name)}:
        return ()
    joined, group = [], ""
    for upper, name in zip_longest(above[: len(names)], names, fillvalue=""):
        group = upper or group
        both = f"{group} {name}".strip()
        # A heading spans the cards and totals under it, but not a `Result` further on.
        spanned = upper or not fields_named(name).keys() & {"result", "net", "note", "time"}
        named = name and spanned and fields_named(both)
        joined.append(both if named or (upper and not name) else name)
    return tuple(joined)
