"""Paragraphs, headings and tables for the terminal."""

import sys
import textwrap
import unicodedata
from collections.abc import Iterator, Sequence

import click

from support.text import printable

_LONGEST_NAME = 40


def wrapped(text: str, indent: str = "") -> str:
    # Only a terminal needs wrapping; in a file or a pipe, whole lines are easier to search.
    width = _terminal_width() if sys.stdout.isatty() else 0
    if width < 40:
        return indent + printable(text)
    return textwrap.fill(
        printable(text),
        width,
        initial_indent=indent,
        subsequent_indent=indent + "  ",
        break_on_hyphens=False,
    )


def heading(title: str) -> Iterator[str]:
    yield ""
    yield click.style(printable(title), bold=True)


def table(
    heads: Sequence[str], rows: Sequence[Sequence[str]], words: int = 1, *, indented: bool = True
) -> Iterator[str]:
    """The first `words` columns hold words, and the rest numbers."""
    indent, gap = ("  ", "   ") if indented else ("", "  ")
    shown = ([printable(cell)[:_LONGEST_NAME] for cell in row] for row in rows)
    cells = [heads, *((indent + first, *rest) for first, *rest in shown)]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    if indented:
        yield ""
    for row in cells:
        spaces = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
        line = gap.join(
            cell + space if column < words else space + cell
            for column, (cell, space) in enumerate(zip(row, spaces, strict=True))
        ).rstrip()
        yield click.style(line, bold=True) if row is heads else line


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)


def _terminal_width() -> int:
    import shutil

    return min(shutil.get_terminal_size((0, 0)).columns, 110)
