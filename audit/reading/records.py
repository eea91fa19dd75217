"""From a block of text to the cells of each record, with the line where it starts."""

import csv
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from audit.reading.source import Block

SEPARATORS = (",", ";", "\t", "|")
_LONGEST_CELL_LINES = 100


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
            cells, used = _over_lines(lines[done : done + _LONGEST_CELL_LINES], separator, width)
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
    like_rows = sum(line.count(separator) >= width - 1 for line in lines[: reader.line_num])
    if cells and (like_rows < 2 or width < 4) and not any(map(str.strip, cells[width:])):
        return cells, reader.line_num
    return split_line(lines[0], separator), 1
