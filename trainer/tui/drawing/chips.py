"""Chips in casino colours, with their values on them unless they are to be read by colour."""

import functools
import itertools
from collections.abc import Sequence
from typing import NamedTuple

from rich.color import blend_rgb, parse_rgb_hex

from blackjack.floor.colours import COLOURS
from blackjack.money import Money
from trainer.tui.drawing.picture import (
    Ink,
    Picture,
    Run,
    above,
    beside,
    flow,
    padded,
    pixels,
    words,
)

_LIGHT, _DARK = "#ffffff", "#1b1b20"


class Clay(NamedTuple):
    colour: str
    shade: str  # every other chip in a stack, so that they can be counted
    spots: str
    lettering: str


_CLAYS = {
    "silver": Clay("#aeb6bf", "#939ca6", "#4a5560", _DARK),
    "white": Clay("#f7f7f2", "#d8d8d2", "#2f62c4", _DARK),
    "pink": Clay("#f7a1c4", "#e283ab", _LIGHT, _DARK),
    "red": Clay("#d9262c", "#b01722", _LIGHT, _LIGHT),
    "blue": Clay("#2b6fe0", "#1f57b8", _LIGHT, _LIGHT),
    "yellow": Clay("#f5dc3c", "#d9bf22", _DARK, _DARK),
    "green": Clay("#3ecb6c", "#2aae56", _LIGHT, _DARK),
    "black": Clay("#2e2e36", "#141418", _LIGHT, _LIGHT),
    "purple": Clay("#8544d4", "#6a2fb3", _LIGHT, _LIGHT),
    "orange": Clay("#ff9626", "#e07a0c", _DARK, _DARK),
}
_OTHER_CLAYS = (
    Clay("#8a5a33", "#6e4524", _LIGHT, _LIGHT),
    Clay("#5fd0dc", "#43b3bf", _DARK, _DARK),
    Clay("#8c1f4b", "#70143a", _LIGHT, _LIGHT),
)
_FACE = (
    "..#oo#..",
    ".######.",
    "o######o",
    "o######o",
    ".######.",
    "..#oo#..",
)
_VALUE_WIDTH = 4
_ROUNDNESS = (0.2, 0, 0, 0, 0.1, 0.3)  # the shadow across a stack


def clay(value: Money) -> Clay:
    if value in COLOURS:
        return _CLAYS[COLOURS[value]]
    return _OTHER_CLAYS[len(value.short) % len(_OTHER_CLAYS)]


def stack_picture(
    chips: Sequence[Money], height: int, *, wide: bool = False, plain: bool = False
) -> Picture:
    """Seen from the side, the first chip at the bottom. What is above `height` stands beside it."""
    piles = -(-len(chips) // max(height - 1, 1))
    each = -(-len(chips) // max(piles, 1))
    starts = range(0, len(chips), max(each, 1))
    return beside((_pile(chips[at : at + each], wide, plain) for at in starts), align="end")


def _pile(chips: Sequence[Money], wide: bool, plain: bool) -> Picture:
    inside = max(_VALUE_WIDTH, *(len(chip.short) for chip in chips)) + 6 * wide
    edges = [_edge(chip, inside, place % 2, plain) for place, chip in enumerate(chips)]
    top = words("▂" * (inside + 2), Ink(clay(chips[-1]).shade))
    return above([top, *reversed(edges)])


@functools.cache
def _edge(value: Money, inside: int, odd: int, plain: bool) -> Picture:
    look = clay(value)
    # With no value on it, a shaded white chip could be taken for a silver one.
    body = look.shade if odd and not plain else look.colour
    spot, rim = Ink(look.spots, body), Ink(body)
    parts = (
        (0, 0, Run("▐", rim)),
        (1, 0, Run("▌" if odd else "┃", spot)),
        (
            2,
            0,
            Run(
                ("╍╍" if plain else value.short).center(inside),
                Ink(look.lettering, body, bold=True),
            ),
        ),
        (inside + 2, 0, Run("▐" if odd else "┃", spot)),
        (inside + 3, 0, Run("▌", rim)),
    )
    return Picture(inside + 4, 1, parts)


def slim_stack(chips: Sequence[Money], height: int) -> Picture:
    """Two chips to a line, so too thin for their values: the amount goes beside it."""
    piles = -(-len(chips) // (2 * height))
    each = -(-len(chips) // piles)
    starts = range(0, len(chips), each)
    return beside((_slim_pile(tuple(chips[at : at + each])) for at in starts), 1, "end")


@functools.lru_cache(maxsize=256)
def _slim_pile(chips: tuple[Money, ...]) -> Picture:
    rows = [[""] * len(_ROUNDNESS)] * (len(chips) % 2)
    for place, chip in reversed(list(enumerate(chips))):
        body = clay(chip).shade if place % 2 else clay(chip).colour
        rows.append([_darker(body, shadow) for shadow in _ROUNDNESS])
    return pixels(rows, {colour: colour for row in rows for colour in row})


def _darker(colour: str, share: float) -> str:
    return blend_rgb(parse_rgb_hex(colour[1:]), parse_rgb_hex(_DARK[1:]), share).hex


def counted_chips(chips: Sequence[Money], width: int) -> Picture:
    """In as little room as still shows every chip: `3×25 2×5`."""
    counts = [(value, len(list(same))) for value, same in itertools.groupby(chips)]
    return flow((tag(f"{count}×{value.short}", value) for value, count in counts), width, gap=1)


def loose_chips(chips: Sequence[Money], width: int) -> Picture:
    """A cell for each chip, in its colour and with no value."""
    colours = []
    for value, same in itertools.groupby(chips):
        look, count = clay(value), len(list(same))
        row = [words("○", Ink(look.lettering, look.colour, bold=True))] * count
        colours.append(flow(row, width))
    return flow(colours, width)


def tag(text: str, value: Money) -> Picture:
    """Words on the colour of a chip."""
    look = clay(value)
    inside = words(text, Ink(look.lettering, look.colour, bold=True))
    rim = Ink(look.colour)
    return Picture(
        inside.width + 2,
        1,
        ((0, 0, Run("▐", rim)), (1, 0, inside), (inside.width + 1, 0, Run("▌", rim))),
    )


def chip_face(value: Money) -> Picture:
    """One chip from above, as it lies in the rack."""
    look = clay(value)
    label = words(value.short, Ink(look.lettering, look.colour, bold=True))
    face = padded(pixels(_FACE, {"#": look.colour, "o": look.spots}), label.width)
    return face.with_(((face.width - label.width) // 2, 1, label))
