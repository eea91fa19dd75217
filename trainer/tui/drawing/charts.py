"""Figures as pictures: tiles, meters and column charts."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from support.text import count_of
from trainer.scores import words as wording
from trainer.scores.figures import GOOD_ACCURACY, Figures, Trend
from trainer.scores.tables import Cell, Table, Tone
from trainer.tui.drawing import colours
from trainer.tui.drawing.picture import (
    Ink,
    Picture,
    Run,
    above,
    beside,
    block,
    padded,
    paragraph,
    shortened,
    words,
)

TONES: dict[Tone, str] = {
    "": colours.IVORY,
    "good": colours.RIGHT,
    "warn": colours.GOLD,
    "bad": colours.WRONG,
    "dim": colours.MUTED,
}
PLAIN, QUIET, TITLE = Ink(colours.IVORY), Ink(colours.MUTED), Ink(colours.GOLD, bold=True)
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_AXIS = 6
_WIDEST_COLUMN = 8
_LONGEST_BAR = 12


class Tile(NamedTuple):
    label: str
    value: Cell
    note: str


def figure_tiles(figures: Figures) -> list[Tile]:
    return [
        Tile("Right", Cell(wording.accuracy(figures)), f"of {count_of(figures.answers, 'answer')}"),
        Tile("Pace", Cell(wording.pace(figures)), "of target time"),
    ]


def tiles(shown: Sequence[Tile], width: int, height: int) -> Picture:
    """Across the felt. In under five lines, a tile's label and value share one."""
    share, drawn = width // len(shown), []
    for label, (value, tone), note in shown:
        name = words(label.upper(), Ink(colours.FELT_WORDS))
        value, note = shortened(value, share - 1), shortened(note, share - 1)
        figure = words(value, Ink(TONES[tone] if tone == "good" else colours.IVORY, bold=True))
        small = words(note, Ink(colours.FELT_WORDS))
        lines = [name, figure, small] if height >= 5 else [beside([name, figure], 1), small]
        if lines[0].width >= share - 1:  # the rule takes a column
            lines = [name, figure]
        drawn.append(padded(above(lines), share, height, down="middle"))
    rule = Run("│", Ink(colours.FELT_LINE))
    row = beside(drawn)
    edges = [sum(one.width for one in drawn[:at]) for at in range(1, len(drawn))]
    inset = int(height >= 5)
    return row.with_(*((x, y, rule) for x in edges for y in range(inset, height - inset)))


def text(sentence: str, width: int, ink: Ink = PLAIN, lines: int | None = None) -> Picture:
    """Cut, with a mark, where it would take more than `lines`."""
    width = max(width, 1)
    if lines is None:
        return paragraph(sentence, ink, width, "start")
    room = width * max(lines, 1)
    while (drawn := text(shortened(sentence, room), width, ink)).height > max(lines, 1):
        room -= 2
    return drawn


def stacked(*pictures: Picture, gap: int = 0) -> Picture:
    return above(pictures, gap, "start")


def meter(share: float, width: int, colour: str = colours.GOLD) -> Picture:
    filled = min(round(share * width), width)
    done, rest = "━" * filled, "─" * (width - filled)
    return beside([words(done, Ink(colour)), words(rest, Ink(colours.TRACK))])


def ranking(counted: Sequence[tuple[str, int]], width: int, height: int) -> Picture:
    """Each name and its count over a meter, for as many as fit. The first is the largest."""
    drawn = []
    for name, times in counted[: (height + 1) // 3]:
        count = words(f"{times:,}", TITLE)
        label = padded(
            words(shortened(name, width - count.width - 1), PLAIN),
            width - count.width,
            across="start",
        )
        drawn.append(
            stacked(beside([label, count]), meter(times / counted[0][1], width, colours.WRONG))
        )
    return stacked(*drawn, gap=1)


def with_bars(table: Table, at: int, values: Sequence[float]) -> Table:
    """With a column put in before column `at`: a bar for each row's value."""
    most = max(values, default=0) or 1
    bars = (Cell("■" * math.ceil(_LONGEST_BAR * value / most), "bad") for value in values)
    return Table(
        [*table.heads[:at], "", *table.heads[at:]],
        [[*row[:at], bar, *row[at:]] for row, bar in zip(table.rows, bars, strict=True)],
        [*table.numbers[:at], False, *table.numbers[at:]],
    )


def trend_charts(trend: Trend, width: int, height: int) -> Picture:
    """Accuracy over pace, for as many of the latest periods as fit."""
    periods = trend.periods[-max((width - _AXIS) // 2, 1) :]
    if len(periods) < 2 or height < 9:
        return text("A trend needs more answers." if len(periods) < 2 else "", width, QUIET)
    right = [(own.accuracy, own.accurate) for _, own in periods]
    pace = [(own.pace, own.on_pace) if own.timed else None for _, own in periods]
    lowest = max(min(min(right)[0] - 5, 70) // 10 * 10, 0)
    highest = min(max(-(-max(own.pace for _, own in periods) // 25) * 25, 125), 300)
    tall = (height - 4) // 2
    step = min((width - _AXIS) // len(periods), _WIDEST_COLUMN)
    first, last = wording.trend_ends(trend._replace(periods=periods))
    span = max(step * len(periods) - 1 - len(first), len(last) + 2)
    accuracy = stacked(
        _title("Right", f"by {trend.unit}; the goal is {GOOD_ACCURACY}%", width),
        _columns(right, (lowest, GOOD_ACCURACY, 100), step, tall, colours.WRONG),
    )
    speed = stacked(
        _title("Pace", "time against target; lower is faster", width),
        _columns(pace, (0, 100, highest), step, tall, colours.GOLD),
        words(" " * _AXIS + first + last.rjust(span), QUIET),
    )
    return stacked(accuracy, speed, gap=1)


def _title(name: str, note: str, width: int) -> Picture:
    whole = beside([words(name, TITLE), words(note, QUIET)], 2)
    return whole if whole.width <= width else words(name, TITLE)


def _columns(
    values: Sequence[tuple[int, bool] | None],
    scale: tuple[int, int, int],
    step: int,
    tall: int,
    short: str,
) -> Picture:
    """`scale` is the foot, the goal and the top. `short` colours a value that misses the goal."""
    low, goal, high = scale

    def eighths(value: int) -> int:
        return max(round(8 * tall * (min(value, high) - low) / (high - low)), 1)

    goal_line = tall - 1 - (eighths(goal) - 1) // 8
    labels = {0: high, tall - 1: low, goal_line: goal}
    parts: list[tuple[int, int, Run | Picture]] = [
        (0, y, Run(f"{labels[y]:>3}% ┤" if y in labels else "     │", QUIET)) for y in range(tall)
    ]
    parts.append((_AXIS, goal_line, Run("┈" * (step * len(values)), QUIET)))
    for number, column in enumerate(values):
        if column is None:
            continue
        value, good = column
        colour, x, wide = colours.FELT_LINE if good else short, _AXIS + number * step, step - 1
        whole, part = divmod(eighths(value), 8)
        parts.append((x + 1, tall - whole, block(wide, whole, colour)))
        if part:
            parts.append((x + 1, tall - whole - 1, Run(_EIGHTHS[part] * wide, Ink(colour))))
        if whole and wide >= len(str(value)) and wide > 2:
            ink = Ink(colours.IVORY if good else colours.ROOM, colour)
            parts.append((x + 1, tall - 1, Run(str(value).center(wide), ink)))
    return Picture(_AXIS + step * len(values), tall, tuple(parts))
