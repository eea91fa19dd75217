"""Turns a screen into a PNG. Needs rsvg-convert, and looks best with JetBrains Mono installed.

Textual's own SVG export leaves seams between cells. Here block and line characters are drawn as
rectangles, which is what most terminals do.
"""

import subprocess
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from xml.sax.saxutils import escape

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.app import App

WIDTH, HEIGHT = 10, 20  # of a cell, in pixels
FONT = 'font-family="JetBrains Mono, DejaVu Sans Mono, monospace" font-size="16"'

# Left, top, width and height, in eighths of a cell.
BLOCKS = (
    {letter: (0, 8 - size, 8, size) for size, letter in enumerate("▁▂▃▄▅▆▇█", 1)}
    | {letter: (0, 0, size, 8) for size, letter in enumerate("▏▎▍▌▋▊▉", 1)}
    | {"▀": (0, 0, 8, 4), "▔": (0, 0, 8, 1), "▐": (4, 0, 4, 8), "▕": (7, 0, 1, 8)}
    | {"┃": (3, 0, 2.4, 8), "━": (0, 3.6, 8, 1)}
)


def photograph(app: App[None], path: Path) -> None:
    save_png([list(strip) for strip in app.screen._compositor.render_strips()], path)


def save_png(lines: Sequence[Iterable[Segment]], path: Path) -> None:
    cells = [cell for row, line in enumerate(lines) for cell in _cells(line, row)]
    columns = max(column for _, column, _, _ in cells) + 1
    svg = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{columns * WIDTH}"'
        f' height="{len(lines) * HEIGHT}" {FONT} text-anchor="middle">',
        *(_paper(*cell) for cell in cells),
        *(_letter(*cell) for cell in cells if cell[0] != " "),
        "</svg>",
    ]
    subprocess.run(["rsvg-convert", "-o", path], input="".join(svg).encode(), check=True)


def _cells(line: Iterable[Segment], row: int) -> Iterator[tuple[str, int, int, Style]]:
    column = 0
    for segment in line:
        for letter in segment.text:
            yield letter, column, row, segment.style or Style()
            column += cell_len(letter)


def _colours(style: Style) -> list[str]:
    ink = style.color.get_truecolor().hex if style.color else "#fff"
    paper = style.bgcolor.get_truecolor().hex if style.bgcolor else "#000"
    return [paper, ink] if style.reverse else [ink, paper]


def _paper(letter: str, column: int, row: int, style: Style) -> str:
    return _box(column, row, (0, 0, 8 * cell_len(letter), 8), _colours(style)[1])


def _letter(letter: str, column: int, row: int, style: Style) -> str:
    ink = _colours(style)[0]
    if letter in BLOCKS:
        return _box(column, row, BLOCKS[letter], ink)
    x, y = (column + cell_len(letter) / 2) * WIDTH, (row + 0.78) * HEIGHT
    weight = "bold" if style.bold else "normal"
    return f'<text x="{x}" y="{y}" fill="{ink}" font-weight="{weight}">{escape(letter)}</text>'


def _box(column: int, row: int, eighths: tuple[float, ...], colour: str) -> str:
    left, top, width, height = (part / 8 for part in eighths)
    return (
        f'<rect x="{(column + left) * WIDTH}" y="{(row + top) * HEIGHT}" width="{width * WIDTH}"'
        f' height="{height * HEIGHT}" fill="{colour}" shape-rendering="crispEdges"/>'
    )
