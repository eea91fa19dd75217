"""A house's rules in a few words: the printing on its felt, and the rule card on its table."""

from fractions import Fraction
from typing import NamedTuple

from blackjack.actions import surrender_rule
from blackjack.cards import RANKS
from blackjack.describe import (
    any_21_wins,
    double_cards,
    free_pairs,
    in_words,
    rescue_cost,
    those_that_apply,
)
from blackjack.house import House
from blackjack.money import odds_text
from blackjack.settlement import INSURANCE_PAYS, NATURAL_TAKES
from blackjack.side_bets import side_bet


class Printing(NamedTuple):
    """What is printed on the felt, the most needed first."""

    headline: str
    dealer: str
    small_print: tuple[str, ...]  # starts with `dealer`
    options: tuple[str, ...]


def felt(house: House) -> Printing:
    dealer = "Dealer hits soft 17" if house.hits_soft_17 else "Dealer stands on all 17s"
    small_print = those_that_apply(
        (dealer, True),
        ("Dealer 22 pushes", house.dealer_22 == "push"),
        ("Dealer wins ties", house.ties == "lose"),
        ("Any 21 wins", any_21_wins(house)),
        (f"{house.charlie} cards win", house.charlie),
        (f"Insurance pays {_to(INSURANCE_PAYS)}", not house.dealer_exposed),
        ("No hole card", not house.hole_card),
    )
    two_cards = "any two" if house.double_on == "any" else house.double_on
    options = those_that_apply(
        (f"Double on {two_cards if house.double_cards == 2 else double_cards(house)}", True),
        (f"Split by {house.split_by}", True),
        (surrender_rule(house).capitalize(), True),
        (house.limits.capitalize(), house.limits),
    )
    return Printing(
        f"BLACKJACK PAYS {_to(house.blackjack_pays).upper()}", dealer, small_print, options
    )


def rule_card(house: House) -> dict[str, str]:
    """Each heading of the placard, and its rule in a few words."""
    card = {
        "Blackjack": _listed(
            (f"pays {odds_text(house.blackjack_pays)}", True),
            (f"rounded {house.rounding} to {house.round_to.short}", True),
            ("wins a tie", house.natural_tie == "win"),
        ),
        "Bonus": _bonus_summary(house),
        "Dealer": _listed(
            ("hits soft 17" if house.hits_soft_17 else "stands on soft 17", True),
            ("22 pushes", house.dealer_22 == "push"),
            ("wins ties", house.ties == "lose"),
        ),
        "Shoe": f"{house.shoe}, dealt {house.deal.replace('-', ' ')}",
        "Hole card": _hole_card(house),
        "Switch": _listed(
            ("two hands may swap second cards", house.switch),
            ("a switched blackjack is 21", house.switch and not house.switched_natural),
        ),
        "Double": _listed(
            (f"on {double_cards(house).removeprefix('hard ')}", True),
            ("also after a split" if house.double_after_split else "not after a split", True),
            ("for less too", house.double_for_less),
            (f"up to {house.max_doubles} times", house.max_doubles > 1),
            ("a held ace is 1", house.doubled_ace_is_one),
        ),
        "Split": _split_summary(house),
        "Free": _listed(
            (f"doubles on hard {in_words(map(str, house.free_double))}", house.free_double),
            (f"splits of {free_pairs(house)}", house.free_split),
        ),
        "Surrender": _listed(
            (surrender_rule(house), True),
            ("at any time", house.surrender_any_time),
            (f"against {in_words(house.surrender_against)}", house.surrender_against != RANKS),
            (f"a rescue costs {rescue_cost(house)}", house.rescue != "none"),
        ),
        "Insurance": _insurance_summary(house),
        "Side bets": ", ".join(side_bet(name, house).title for name, _ in house.side_bets)
        or "none",
        "Limits": house.limits or "none",
    }
    return {heading: rule for heading, rule in card.items() if rule}


def _listed(*parts: tuple[str, object]) -> str:
    return ", ".join(those_that_apply(*parts))


def _to(odds: Fraction) -> str:
    return f"{odds.numerator} to {odds.denominator}"


def _hole_card(house: House) -> str:
    takes = NATURAL_TAKES[house.dealer_natural_takes]
    if house.dealer_exposed:
        return "both dealer cards are face up"
    if not house.hole_card:
        return f"none; a blackjack takes {takes}"
    if house.checks_under == "ace":
        return f"checked under an ace only; a later blackjack takes {takes}"
    return "yes, checked for blackjack"


def _bonus_summary(house: House) -> str:
    if len(house.bonuses) <= 4:
        return ", ".join(f"{line.said} {odds_text(line.pays)}" for line in house.bonuses)
    best = odds_text(max(line.pays for line in house.bonuses))
    if any_21_wins(house):
        return f"any 21 wins at once, some at up to {best}"
    return f"{len(house.bonuses)} hands win at once, at up to {best}"


def _split_summary(house: House) -> str:
    if house.max_hands == 1:
        return "none"
    return _listed(
        (f"by {house.split_by}, to {house.max_hands} hands", True),
        ("aces again", house.resplit_aces),
        ("split aces may hit" if house.hit_split_aces else "one card on aces", True),
    )


def _insurance_summary(house: House) -> str:
    if house.dealer_exposed:
        return "none"
    share = "up to half the bet" if house.insurance_for_less else "exactly half the bet"
    return f"{share}, even money" if house.even_money else f"{share}, no even money"
