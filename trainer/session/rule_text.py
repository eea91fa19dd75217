"""A house's rules in words, for the felt and for the placard at the table."""

from typing import NamedTuple

from blackjack.actions import surrender_rule
from blackjack.house import House
from blackjack.money import odds_text
from blackjack.settlement import INSURANCE_PAYS, NATURAL_TAKES
from blackjack.side_bets import SIDE_BETS


class FeltText(NamedTuple):
    pays: str  # the headline
    dealer: str  # the one rule to print beside it, where there is only one line
    small_print: list[str]
    options: list[str]  # for a felt with room to spare


def felt_text(house: House) -> FeltText:
    pays = f"BLACKJACK PAYS {house.blackjack_pays.numerator} TO {house.blackjack_pays.denominator}"
    dealer = "Dealer hits soft 17" if house.hits_soft_17 else "Dealer stands on all 17s"
    insurance = f"Insurance pays {INSURANCE_PAYS.numerator} to {INSURANCE_PAYS.denominator}"
    small_print = [dealer, insurance, *([] if house.hole_card else ["No hole card"])]
    options = [
        f"Double on {'any two' if house.double_on == 'any' else house.double_on}",
        f"Split by {house.split_by}",
        surrender_rule(house).capitalize(),
        house.limits.capitalize(),
    ]
    return FeltText(pays, dealer, small_print, list(filter(None, options)))


def rule_lines(house: House) -> dict[str, str]:
    """The placard: each rule under its heading."""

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
