"""Pictures made of terminal cells, and the ways of putting them together.

A picture only lists its parts, so trying a layout for size costs little. It becomes cells once,
in `segments`.
"""

import functools
import itertools
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from rich.cells import cell_len, chop_cells, get_character_cell_size, set_cell_size
from rich.segment import Segment
from rich.style import Style

from support.text import printable

Align = Literal["start", "middle", "end"]


class Ink(NamedTuple):
    colour: str
    on: str | None = None  # None lets what lies underneath show
    bold: bool = False
    key: str | None = None  # a click here presses this key


class Run(NamedTuple):
    text: str
    ink: Ink


class Picture(NamedTuple):
    width: int
    height: int
    parts: tuple[tuple[int, int, "Run | Picture"], ...] = ()  # x, y; later ones lie on top

    def fits(self, width: int, height: int) -> bool:
        return self.width <= width and self.height <= height

    def with_(self, *parts: tuple[int, int, "Run | Picture"]) -> "Picture":
        return self._replace(parts=self.parts + parts)


NOTHING = Picture(0, 0)


def words(text: str, ink: Ink) -> Picture:
    text = printable(text)
    return Picture(cell_len(text), 1, ((0, 0, Run(text, ink)),)) if text else NOTHING


def shortened(text: str, width: int) -> str:
    text = printable(text)
    return text if cell_len(text) <= width else set_cell_size(text, max(width - 1, 0)) + "…"


def paragraph(text: str, ink: Ink, width: int, align: Align = "middle") -> Picture:
    """Lines of at most `width` cells."""
    lines: list[str] = []
    width = max(width, 2)  # a wide letter's
    for piece in (piece for word in printable(text).split() for piece in chop_cells(word, width)):
        if lines and cell_len(lines[-1]) + cell_len(piece) < width:
            lines[-1] += f" {piece}"
        else:
            lines.append(piece)
    return above((words(line, ink) for line in lines), align=align)


def block(width: int, height: int, colour: str) -> Picture:
    row = Run(" " * width, Ink(colour, colour))
    return Picture(width, height, tuple((0, y, row) for y in range(height)))


def pixels(rows: Sequence[Sequence[str]], colours: Mapping[str, str]) -> Picture:
    """Square pixels, two to a cell. A letter that `colours` lacks is see-through."""
    parts = []
    for y, (upper, lower) in enumerate(zip(rows[::2], rows[1::2], strict=True)):
        x = 0
        for letters, same in itertools.groupby(zip(upper, lower, strict=True)):
            (top, bottom), count = map(colours.get, letters), len(list(same))
            if bottom:
                parts.append((x, y, Run((" " if top == bottom else "▄") * count, Ink(bottom, top))))
            elif top:
                parts.append((x, y, Run("▀" * count, Ink(top))))
            x += count
    return Picture(len(rows[0]), len(rows) // 2, tuple(parts))


def _offset(room: int, align: Align) -> int:
    return {"start": 0, "middle": room // 2, "end": room}[align]


def beside(pictures: Iterable[Picture], gap: int = 0, align: Align = "start") -> Picture:
    shown = [picture for picture in pictures if picture.width]
    height = max((picture.height for picture in shown), default=0)
    parts, x = [], 0
    for picture in shown:
        parts.append((x, _offset(height - picture.height, align), picture))
        x += picture.width + gap
    return Picture(x - gap, height, tuple(parts)) if shown else NOTHING


def above(pictures: Iterable[Picture], gap: int = 0, align: Align = "middle") -> Picture:
    shown = [picture for picture in pictures if picture.height]
    width = max((picture.width for picture in shown), default=0)
    parts, y = [], 0
    for picture in shown:
        parts.append((_offset(width - picture.width, align), y, picture))
        y += picture.height + gap
    return Picture(width, y - gap, tuple(parts)) if shown else NOTHING


def flow(
    pictures: Iterable[Picture], width: int, gap: int = 0, *, lead: int = 0, align: Align = "middle"
) -> Picture:
    """Side by side, going on to a new row, `lead` lines lower, where `width` runs out."""
    rows: list[list[Picture]] = []
    used = 0
    for picture in (picture for picture in pictures if picture.width):
        if not rows or used + picture.width > width:
            rows.append([])
            used = 0
        rows[-1].append(picture)
        used += picture.width + gap
    return above((beside(row, gap) for row in rows), lead, align)


def padded(
    picture: Picture,
    width: int = 0,
    height: int = 0,
    across: Align = "middle",
    down: Align = "start",
) -> Picture:
    """At least this large."""
    width, height = max(width, picture.width), max(height, picture.height)
    x, y = _offset(width - picture.width, across), _offset(height - picture.height, down)
    return Picture(width, height, ((x, y, picture),))


def clickable(picture: Picture, key: str) -> Picture:
    """A click anywhere on it presses `key`."""
    blank = Run(" " * picture.width, Ink("default", key=key))
    under = [(0, y, blank) for y in range(picture.height)]
    over = [(x, y, Run(text, ink._replace(key=key))) for x, y, (text, ink) in runs(picture)]
    return picture._replace(parts=(*under, *over))


def runs(picture: Picture) -> list[tuple[int, int, Run]]:
    found: list[tuple[int, int, Run]] = []

    def gather(within: Picture, left: int, top: int) -> None:
        for x, y, part in within.parts:
            if isinstance(part, Run):
                found.append((left + x, top + y, part))
            else:
                gather(part, left + x, top + y)

    gather(picture, 0, 0)
    return found


def segments(picture: Picture, background: str) -> list[tuple[Segment, ...]]:
    """The picture's lines, for Rich and Textual to print."""
    lines: list[list[tuple[int, Run]]] = [[] for _ in range(picture.height)]
    for x, y, run in runs(picture):
        if 0 <= y < picture.height:  # a window can be squeezed to any size
            lines[y].append((x, run))
    return [_line(tuple(line), picture.width, background) for line in lines]


@functools.lru_cache(maxsize=512)  # most lines are the same from one question to the next
def _line(placed: tuple[tuple[int, Run], ...], width: int, background: str) -> tuple[Segment, ...]:
    texts, inks, papers = [" "] * width, [Ink(background)] * width, [background] * width
    for x, (text, ink) in placed:
        cells = _cells(text)
        span = slice(x, x + len(cells))
        texts[span], inks[span] = cells, [ink] * len(cells)
        if ink.on:
            papers[span] = [ink.on] * len(cells)
    line, x = [], 0
    for look, same in itertools.groupby(zip(inks[:width], papers, strict=False)):
        start, x = x, x + len(list(same))
        line.append(Segment("".join(texts[start:x]), _style(*look)))
    return tuple(line)


def _cells(text: str) -> list[str]:
    """A wide letter takes two cells, and an accent none."""
    if text.isascii():
        return list(text)
    cells: list[str] = []
    for letter in text:
        if size := get_character_cell_size(letter):
            cells += [letter, ""][:size]
        elif cells:
            cells[-1] += letter
    return cells


@functools.cache
def _style(ink: Ink, paper: str) -> Style:
    meta = {"key": ink.key} if ink.key else None
    return Style(color=ink.colour, bgcolor=paper, bold=ink.bold, meta=meta)
