"""What is printed on the felt: the house's rules, and the name over the door."""

from collections.abc import Sequence

from blackjack.house import CLASSIC, House
from blackjack.placard import felt
from trainer.tui.drawing import colours
from trainer.tui.drawing.picture import (
    NOTHING,
    Ink,
    Picture,
    above,
    beside,
    paragraph,
    pixels,
    words,
)

_HEADLINE = Ink(colours.GOLD, bold=True)
_SMALL_PRINT = Ink(colours.OLD_GOLD)
_RULE = Ink(colours.FELT_LINE)

# Letters of five by six pixels, a row to a word.
_LETTERS = {
    "U": "#...# #...# #...# #...# #...# .###.",
    "P": "####. #...# #...# ####. #.... #....",
    "C": ".#### #.... #.... #.... #.... .####",
    "A": ".###. #...# #...# ##### #...# #...#",
    "R": "####. #...# #...# ####. #..#. #...#",
    "D": "####. #...# #...# #...# #...# ####.",
    "0": ".###. #...# #...# #...# #...# .###.",
    "1": "..#.. .##.. ..#.. ..#.. ..#.. .###.",
    "2": "####. ....# ....# .###. #.... #####",
    "3": "####. ....# .###. ....# ....# ####.",
    "4": "#...# #...# #...# ##### ....# ....#",
    "5": "##### #.... ####. ....# ....# ####.",
    "6": ".###. #.... ####. #...# #...# .###.",
    "7": "##### ....# ...#. ..#.. ..#.. ..#..",
    "8": ".###. #...# .###. #...# #...# .###.",
    "9": ".###. #...# #...# .#### ....# .###.",
    "%": "##...# ##..#. ...#.. ..#... .#..## #...##",
}


def lettering(text: str, scale: int = 1) -> Picture:
    """The name, or a figure, in large gold letters."""
    lines = map(".".join, zip(*(_LETTERS[letter].split() for letter in text), strict=True))
    rows = ["".join(dot * scale for dot in line) for line in lines for _ in range(scale)]
    return pixels(rows, {"#": colours.GOLD}) if rows else NOTHING


def printed_rules(house: House, width: int, lines: int) -> Picture:
    """In one to three lines; more only where `width` is too narrow for them."""
    text = felt(house)
    pays, seventeen, small_print = text.headline, text.dealer, _joined(text.small_print, width)
    if lines == 1:
        # The rules that set this game apart go on the line too, for as long as there is room.
        usual = felt(CLASSIC).small_print
        rules = [seventeen, *(rule for rule in text.small_print[1:] if rule not in usual)]
        for count in range(len(rules), 0, -1):
            small = (words(rule, _SMALL_PRINT) for rule in rules[:count])
            line = beside([words(pays, _HEADLINE), *small], gap=3)
            if line.width <= width:
                return _ruled(line, width)
    spaced = " ".join(pays)
    headline = _ruled(words(spaced if len(spaced) + 16 <= width else pays, _HEADLINE), width)
    if lines <= 2:
        return above([headline, small_print])
    return above([headline, small_print, _joined(text.options, width)])


def _joined(rules: Sequence[str], width: int) -> Picture:
    line = words("  ·  ".join(filter(None, rules)), _SMALL_PRINT)
    if line.width <= width:
        return line
    return above(paragraph(rule, _SMALL_PRINT, width) for rule in rules)


def _ruled(line: Picture, width: int) -> Picture:
    rule = words("─" * min((width - line.width) // 2 - 3, 28), _RULE)
    return beside([rule, line, rule], gap=2)
