"""From a block of text to the cells of each record, with the line where it starts."""

import csv
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from audit.reading.quotes import LONGEST_CELL_LINES
from audit.reading.quotes import SEPARATORS as SEPARATORS
from audit.reading.source import Block
from support.regex import lazy_regex

_WORD = lazy_regex(r"[^\W\d_]{4}")


def split_line(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def records(block: Block, separator: str, width: int) -> Iterator[tuple[int, list[Any]]]:
    lines = block.text.removesuffix("\n").split("\n")
    if '"' not in block.text:
        return enumerate((line.split(separator) for line in lines), block.first_line)
    return _quoted_records(lines, block.first_line, separator, width)


def _quoted_records(
    lines: list[str], first_line: int, separator: str, width: int
) -> Iterator[tuple[int, list[str]]]:
    done = 0
    while done < len(lines):
        start = done
        reader = csv.reader(islice(lines, start, None), delimiter=separator, skipinitialspace=True)
        try:
            for cells in reader:
                if start + reader.line_num > done + 1:
                    break
                yield first_line + done, cells
                done += 1
        except csv.Error:
            pass  # an open quote ran into the size limit, and is dealt with below
        if done < len(lines):
            cells, used = _over_lines(lines[done : done + LONGEST_CELL_LINES], separator, width)
            yield first_line + done, cells
            done += used


def _over_lines(lines: Sequence[str], separator: str, width: int) -> tuple[list[str], int]:
    """A record whose quote is still open at the end of its first line, and how many lines it has.

    A cell may hold line breaks, but a quote that was never closed must not swallow other rows.
    """
    reader = csv.reader(
        (line + "\n" for line in lines), delimiter=separator, skipinitialspace=True, strict=True
    )
    try:
        cells = next(reader)
    except csv.Error:
        cells = []
    used = lines[: reader.line_num]
    fits = cells and not any(map(str.strip, cells[width:]))
    if fits and (width < 4 or not _swallows_rows(cells, used, separator, width)):
        return cells, len(used)
    return split_line(lines[0], separator), 1


def _swallows_rows(cells: list[str], lines: Sequence[str], separator: str, width: int) -> bool:
    wide = [line for line in lines if line.count(separator) >= width - 1]
    if len(wide) < 2:
        return False
    # The record's own separators are those that none of its cells holds.
    spaced = separator + " "
    padded = sum(line.count(spaced) for line in lines) > sum(cell.count(spaced) for cell in cells)

    def is_prose(line: str) -> bool:
        if not padded and line.count(separator) - line.count(spaced) < width - 1:
            return True
        pairs = zip(cells, line.split(separator), strict=False)
        return any(own and not _WORD.search(own) and _WORD.search(other) for own, other in pairs)

    return len(cells) != width or not all(is_prose(line) for line in lines[1:] if line in wide)
