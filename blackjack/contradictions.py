"""Keys of a house that contradict each other."""

from collections.abc import Callable, Container
from dataclasses import replace
from typing import NamedTuple

from blackjack.actions import DOUBLE_TOTALS
from blackjack.cards import RANKS
from blackjack.house import CLASSIC, House
from blackjack.house_keys import BadKey


class _Clash(NamedTuple):
    key: str
    applies: Callable[[House], object]
    problem: str
    # A key that only refines another rule goes quietly when a base's rule is withdrawn.
    refines: bool = True


def _free_double_barred(house: House) -> bool:
    allowed = DOUBLE_TOTALS.get(house.double_on)
    return allowed is not None and not set(house.free_double) <= set(allowed)


_CLASHES = (
    _Clash(
        "dealer_exposed",
        lambda house: house.dealer_exposed and not house.hole_card,
        "both dealer cards cannot show where hole_card = false deals only one",
        refines=False,
    ),
    _Clash(
        "dealer_exposed",
        lambda house: house.dealer_exposed and house.surrender.startswith("early"),
        'an exposed dealer makes no check for an early surrender to precede; use "late"',
        refines=False,
    ),
    _Clash(
        "checks_under",
        lambda house: house.checks_under == "ace" and (house.dealer_exposed or not house.hole_card),
        "there is no down card to check with hole_card = false or dealer_exposed = true",
    ),
    _Clash(
        "switched_natural",
        lambda house: house.switched_natural and not house.switch,
        "no cards are switched unless switch = true",
    ),
    _Clash(
        "surrender_any_time",
        lambda house: house.surrender_any_time and house.surrender == "none",
        'no hand may surrender where surrender = "none"',
    ),
    _Clash(
        "surrender_against",
        lambda house: house.surrender_against != RANKS and house.surrender == "none",
        'no hand may surrender where surrender = "none"',
    ),
    _Clash(
        "surrender_against",
        lambda house: (
            house.surrender == "early-except-ace"
            and house.surrender_against != RANKS
            and "A" in house.surrender_against
        ),
        'it lists the ace, which surrender = "early-except-ace" rules out',
        refines=False,
    ),
    _Clash(
        "free_double",
        _free_double_barred,
        "it lists a total that double_on does not allow",
        refines=False,
    ),
    _Clash(
        "free_split",
        lambda house: house.free_split and house.max_hands == 1,
        "no hand is split where max_hands = 1",
    ),
)


def without_contradictions(house: House, written: Container[str]) -> House:
    """Raises `BadKey` for a contradiction. `written` is the keys that did not come from a base."""
    if house.min_bet and house.max_bet and house.min_bet > house.max_bet:
        raise BadKey("min_bet", f"{house.min_bet} is above max_bet, {house.max_bet}")
    for clash in _CLASHES:
        if clash.applies(house):
            if clash.key in written or not clash.refines:
                raise BadKey(clash.key, clash.problem)
            house = replace(house, **{clash.key: getattr(CLASSIC, clash.key)})
    return house
