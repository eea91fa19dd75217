"""A house's rules, laid out as on the placard at a table."""

from blackjack.actions import surrender_rule
from blackjack.house import House
from blackjack.money import odds_text
from blackjack.settlement import NATURAL_TAKES
from blackjack.side_bets import SIDE_BETS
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
        for name, rule in _rules(house).items()
    ]
    chips = (chip_face(chip) if roomy else tag(chip.short, chip) for chip in house.chips)
    bands = [
        words(shortened(f"♠  {house.name.upper()}", inner - 3) + "  ♠", _TITLE),
        padded(above(rules, gap=roomy, align="start"), inner, across="start"),
        flow(chips, inner, gap=roomy),
    ]
    return padded(above(bands, gap=1 + roomy), width, height, down="middle")


def _rules(house: House) -> dict[str, str]:
    def listed(*parts: str) -> str:
        return ", ".join(filter(None, parts))

    decks = f"{house.decks} deck{'s' * (house.decks > 1)}"
    return {
        "Blackjack": f"pays {odds_text(house.blackjack_pays)},"
        f" rounded {house.rounding} to {house.round_to.short}",
        "Dealer": f"{'hits' if house.hits_soft_17 else 'stands on'} soft 17",
        "Shoe": f"{decks}, dealt {house.deal.replace('-', ' ')}",
        "Hole card": "yes, checked for blackjack"
        if house.hole_card
        else f"none; a blackjack takes {NATURAL_TAKES[house.dealer_natural_takes]}",
        "Double": listed(
            f"on {'any two cards' if house.double_on == 'any' else house.double_on}",
            f"{'also' if house.double_after_split else 'not'} after a split",
            "for less too" * house.double_for_less,
        ),
        "Split": listed(
            f"by {house.split_by}, to {house.max_hands} hands",
            "aces again" * house.resplit_aces,
            "split aces may hit" if house.hit_split_aces else "one card on aces",
        )
        if house.max_hands > 1
        else "none",
        "Surrender": surrender_rule(house),
        "Insurance": listed(
            f"{'up to' if house.insurance_for_less else 'exactly'} half the bet",
            f"{'' if house.even_money else 'no '}even money",
        ),
        "Side bets": listed(*(SIDE_BETS[name].title for name, _ in house.side_bets)) or "none",
        "Limits": house.limits or "none",
    }
