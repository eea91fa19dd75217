"""Where a block of text may end without cutting a quoted cell that runs over several lines."""

import re
from collections.abc import Iterator

SEPARATORS = (",", ";", "\t", "|")
LONGEST_CELL_LINES = 100


def cell_edges(start: str) -> str:
    """The characters that may stand beside a cell in a file that starts so."""
    declared = re.match(r'"?sep=(.)', start, re.I)
    return "\n" + (declared[1] if declared else "".join(SEPARATORS))


def safe_end(text: str, edges: str) -> int:
    """The end of `text`, or else the start of the record that is still open there."""
    floor = _lines_back(text, len(text), 2 * LONGEST_CELL_LINES)
    end = len(text)
    while (quote := _open_quote(text, floor, end, edges)) is not None:
        end = text.rfind("\n", 0, quote) + 1
        if text.count("\n", end) > LONGEST_CELL_LINES:
            return len(text)  # that quote was never closed
    return end


def _lines_back(text: str, at: int, lines: int) -> int:
    for _ in range(lines):
        at = max(text.rfind("\n", 0, at), 0)
    return at


def _open_quote(text: str, floor: int, end: int, edges: str) -> int | None:
    """The quote that opens a cell which is not closed by `end`.

    Counting quotes would not do: the one in `6" tall` opens nothing. Only a quote at a cell's start
    can open it, and only one at its end can close it. One that could be either undoes the last.
    """
    last, is_open = None, False
    for start, stop in _single_quotes(text, floor, end):
        last = start if last is None else last
        while start and text[start - 1] == " ":
            start -= 1
        if start and text[start - 1] not in edges:
            break
        is_open = not is_open
        if text[stop : stop + 1] not in edges:
            break
    return last if is_open else None


def _single_quotes(text: str, floor: int, end: int) -> Iterator[tuple[int, int]]:
    """The runs of an odd number of quotes, last first. A pair stands for a quote in the text."""
    while stop := text.rfind('"', floor, end) + 1:
        end = stop - 1
        while end and text[end - 1] == '"':
            end -= 1
        if (stop - end) % 2:
            yield end, stop
