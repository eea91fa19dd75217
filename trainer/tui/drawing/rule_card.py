"""A house's rules, laid out as on the placard at a table."""

from blackjack import placard
from blackjack.house import House
from trainer.tui.drawing import colours
from trainer.tui.drawing.chips import chip_face, tag
from trainer.tui.drawing.picture import (
    Ink,
    Picture,
    above,
    beside,
    flow,
    padded,
    paragraph,
    shortened,
    words,
)

_NAME, _RULE = Ink(colours.FELT_WORDS), Ink(colours.IVORY)
_TITLE = Ink(colours.GOLD, bold=True)
_NAME_WIDTH, _WIDEST = 11, 72


def rule_card(house: House | None, width: int, height: int) -> Picture:
    """None stands for a house whose file has not been opened yet."""
    inner, roomy = min(width - 2, _WIDEST), height >= 32
    if house is None:
        about = "Give your casino's rules, limits, chips and side bets in a short text file."
        bands = [words("Your own house", _TITLE), paragraph(about, _RULE, min(inner, 44))]
        return padded(above(bands, gap=1), width, height, down="middle")
    rules = [
        beside(
            [
                padded(words(name, _NAME), _NAME_WIDTH, across="start"),
                paragraph(rule, _RULE, inner - _NAME_WIDTH, "start"),
            ]
        )
        for name, rule in placard.rule_card(house).items()
    ]
    chips = (chip_face(chip) if roomy else tag(chip.short, chip) for chip in house.chips)
    bands = [
        words(shortened(f"♠  {house.name.upper()}", inner - 3) + "  ♠", _TITLE),
        padded(above(rules, gap=roomy, align="start"), inner, across="start"),
        flow(chips, inner, gap=roomy),
    ]
    return padded(above(bands, gap=1 + roomy), width, height, down="middle")
