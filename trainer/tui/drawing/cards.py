"""Playing cards at each size, from one with all its pips down to three letters."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

from blackjack.cards import SUIT_SYMBOLS, UNSEEN, Card
from trainer.tui.drawing import colours
from trainer.tui.drawing.picture import (
    NOTHING,
    Ink,
    Picture,
    Run,
    above,
    block,
    padded,
    pixels,
    words,
)


class CardSize(NamedTuple):
    width: int
    height: int
    fanned: int  # how much shows of a card that the next one overlaps


class _Lie(NamedTuple):
    overlaps: bool
    covered: bool
    lower: bool  # in a second row, over the first


GRAND = CardSize(15, 11, 4)
LARGE = CardSize(13, 9, 4)
FULL = CardSize(9, 7, 4)
MEDIUM = CardSize(7, 5, 3)
SMALL = CardSize(4, 3, 3)
TINY = CardSize(2, 2, 2)
FLAT = CardSize(3, 1, 3)
_TINY_APART = CardSize(3, 2, 3)  # or a 2 and a 10 would read as 210

# The rows of pips in the two outer columns and in the middle one, of seven rows.
_PIPS = {
    "2": ((), (1, 5)),
    "3": ((), (1, 3, 5)),
    "4": ((1, 5), ()),
    "5": ((1, 5), (3,)),
    "6": ((1, 3, 5), ()),
    "7": ((1, 3, 5), (2,)),
    "8": ((1, 3, 5), (2, 4)),
    "9": ((0, 2, 4, 6), (3,)),
    "10": ((0, 2, 4, 6), (1, 5)),
}
_EMBLEMS = {
    "S": ("...#...", "..###..", ".#####.", "#######", "#######", "##.#.##", "...#...", "..###.."),
    "H": (".......", ".##.##.", "#######", "#######", ".#####.", "..###..", "...#...", "......."),
    "D": ("...#...", "..###..", ".#####.", "#######", ".#####.", "..###..", "...#...", "......."),
    "C": ("..###..", "..###..", "..###..", "##.#.##", "#######", "##.#.##", "...#...", "..###.."),
}
_LETTERS = {
    "J": ("..###", "...#.", "...#.", "#..#.", ".##..", "....."),
    "Q": (".###.", "#...#", "#...#", "#..#.", ".##.#", "....."),
    "K": ("#...#", "#..#.", "###..", "#..#.", "#...#", "....."),
}


def spread(cards: Sequence[Card], size: CardSize) -> Picture:
    """Side by side, not touching."""
    return _row(cards, size, size.width + (2 if size.height > SMALL.height else 1))


def fanned(cards: Sequence[Card], size: CardSize, width: int) -> Picture:
    """Overlapping. Where `width` runs out, the next cards go lower, leaving each index in view."""
    if size == TINY and any(len(card.rank) == TINY.width for card in cards[1:]):
        size = _TINY_APART
    in_a_row = max(1, (width - size.width) // size.fanned + 1)
    drop = min(size.height, 2 if size.height <= MEDIUM.height else 3)
    rows = [
        _row(cards[at : at + in_a_row], size, size.fanned, number)
        for number, at in enumerate(range(0, len(cards), in_a_row))
    ]
    parts = tuple((0, drop * number, row) for number, row in enumerate(rows))
    return Picture(rows[0].width, drop * (len(rows) - 1) + size.height, parts)


def empty_place(size: CardSize) -> Picture:
    """The box printed on the felt where a card will lie."""
    if size.height < SMALL.height:
        return Picture(size.width, size.height)
    inside = size.width - 2
    lines = [f"╭{'─' * inside}╮", *[f"│{' ' * inside}│"] * (size.height - 2), f"╰{'─' * inside}╯"]
    return above(words(line, Ink(colours.FELT_LINE)) for line in lines)


def _row(cards: Sequence[Card], size: CardSize, step: int, row: int = 0) -> Picture:
    touching = step <= size.width
    last = len(cards) - 1
    lies = (_Lie(touching and at > 0, touching and at < last, row > 0) for at in range(len(cards)))
    parts = tuple(
        (step * at, 0, _card(card, size, lie, (row + at) % 2))
        for at, (card, lie) in enumerate(zip(cards, lies, strict=True))
    )
    return Picture(step * last + size.width, size.height, parts)


@functools.cache
def _card(card: Card, size: CardSize, lie: _Lie, odd: int) -> Picture:
    if size.height < SMALL.height:
        return _slip(card, size, shaded=bool(odd))
    picture = block(size.width, size.height, colours.CARD_SHADE if lie.lower else colours.CARD)
    picture = _back(picture) if card is UNSEEN else _face(picture, card, lie.covered)
    edge = Run("▏", Ink(colours.CARD_EDGE))
    return picture.with_(*((0, y, edge) for y in range(size.height) if lie.overlaps))


def _ink(card: Card) -> Ink:
    return Ink(colours.RED_SUIT if card.is_red else colours.BLACK_SUIT, bold=True)


def _slip(card: Card, size: CardSize, shaded: bool) -> Picture:
    """Too small for an edge, so neighbours differ in shade."""
    if card is UNSEEN:
        ink = Ink(colours.BACK_PATTERN, colours.BACK)
        row = Run("▒" * (size.width - 1) + "▕", ink)
        return Picture(size.width, size.height, tuple((0, y, row) for y in range(size.height)))
    suit = SUIT_SYMBOLS[card.suit]
    lines = [card.rank, suit] if size.height > 1 else [card.rank + suit]
    paper = block(size.width, size.height, colours.CARD_SHADE if shaded else colours.CARD)
    return paper.with_(
        *((0, y, Run(line.rjust(size.width), _ink(card))) for y, line in enumerate(lines))
    )


def _back(paper: Picture) -> Picture:
    inside = paper.width - 2
    edge, weave = Ink(colours.BACK), Ink(colours.BACK_PATTERN, colours.BACK)
    rows = [Run(("◆·" * inside)[y % 2 :][:inside], weave) for y in range(paper.height - 2)]
    rows = [Run("▄" * inside, edge), *rows, Run("▀" * inside, edge)]
    return paper.with_(*((1, y, row) for y, row in enumerate(rows)))


def _face(paper: Picture, card: Card, covered: bool) -> Picture:
    ink, suit = _ink(card), SUIT_SYMBOLS[card.suit]
    right, bottom = paper.width - 1, paper.height - 1
    if paper.height == SMALL.height:
        corners = [(1, 0, card.rank), (1, 1, suit)]
        return paper.with_(*((x, y, Run(text, ink)) for x, y, text in corners))
    if paper.height == FULL.height:
        corners = [
            (1, 0, card.rank + suit),
            (right - len(card.rank + suit), bottom, card.rank + suit),
        ]
    else:
        corners = [(1, 0, card.rank), (1, 1, suit)]
        corners += [(right - len(card.rank), bottom, card.rank)]
    # Half a letter, or some of the pips, would only make the index harder to read.
    middle = NOTHING if covered else _middle(card, paper.height)
    middle = padded(middle, paper.width, paper.height, down="middle")
    return paper.with_((0, 0, middle), *((x, y, Run(text, ink)) for x, y, text in corners))


def _middle(card: Card, height: int) -> Picture:
    ink, suit = _ink(card), SUIT_SYMBOLS[card.suit]
    if height < FULL.height:
        panel = block(3, 3, colours.COURT) if card.rank in _LETTERS else Picture(3, 3)
        return panel.with_((1, 1, Run(suit, ink)))
    if card.rank in _LETTERS:
        side = max(height - 2, 7)
        letter = pixels(_LETTERS[card.rank], {"#": ink.colour})
        figure = above([words(suit, ink), letter, words(suit, ink)], gap=int(height > FULL.height))
        figure = padded(figure if height > FULL.height else letter, side, height - 2, down="middle")
        return block(side, height - 2, colours.COURT).with_((0, 0, figure))
    if card.is_ace:
        blank = "." * 7
        return pixels((blank, *_EMBLEMS[card.suit], blank), {"#": ink.colour}) if suit else NOTHING
    outer, inner = _PIPS[card.rank]
    reach = 3 if height == GRAND.height else 2
    places = [(x, y) for x in (0, 2 * reach) for y in outer] + [(reach, y) for y in inner]
    rows = (1, 1, 2, 3, 4, 5, 5) if height == FULL.height else range(7)
    return Picture(2 * reach + 1, 7, tuple((x, rows[y], Run(suit, ink)) for x, y in places))
