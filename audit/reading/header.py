"""Finding the header among a file's first lines, and with it the separator."""

import csv
import re
from collections.abc import Iterator
from itertools import islice, zip_longest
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


class Header(NamedTuple):
    line: int
    last_line: int  # a quoted header may hold a line break
    separator: str
    names: tuple[str, ...]
    known: int  # how many of the names are a field's or the layout's


def find_header(file: str, start: Block, layout: Layout) -> Header:
    """The line that names the most fields. With none, the first of the widest lines."""
    lines = start.text.split("\n", _LINES_SEARCHED)[:_LINES_SEARCHED]
    declared = re.fullmatch(r'"?sep=([^\w"\s]|\t)"?\W*', lines[0], re.I)
    given = set(map(header_key, layout.headers()))
    best = max(
        (
            header
            for separator in ([declared[1]] if declared else SEPARATORS)
            for header in _candidates("\n".join(lines), separator, given)
        ),
        key=lambda header: (
            (header.known, len(list(filter(None, header.names))), -header.line)
            if header.known < 2
            else (header.known, 0, -header.line)
        ),
    )
    if len(best.names) > limits.COLUMNS:
        raise UpcardError(
            f"{file}:{best.line}: the line is past the limit of {limits.COLUMNS:,} columns"
        )
    return best


def _candidates(text: str, separator: str, given: set[str]) -> Iterator[Header]:
    # Title lines have any width, so none is taken for a row that an open quote has swallowed.
    found = records(Block(1, text), separator, csv.field_size_limit())
    above: tuple[str, ...] = ()
    for line, cells in islice(found, _LINES_SEARCHED):
        names = tuple(" ".join(clean(cell).split()) for cell in cells)
        last_line = line + sum(cell.count("\n") for cell in cells)
        known = _known(names, given)
        yield Header(line, last_line, separator, names, known)
        if known > 1 and (joined := _under(above, names)):
            yield Header(line, last_line, separator, joined, _known(joined, given))
        above = names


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
        joined.append(both if (upper and not name) or (name and fields_named(both)) else name)
    return tuple(joined)
