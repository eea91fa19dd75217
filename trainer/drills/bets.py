"""The bets that each level asks about: within the house's limits, and made of its chips."""

from collections.abc import Callable
from functools import lru_cache

from blackjack.chips import can_make
from blackjack.house import House
from blackjack.money import Money, round_up
from trainer.skills import LEVELS

# In hundredths, for a table of 5 to 500 or so; other tables scale them by tens.
_USUAL = {
    1: (*range(500, 5001, 500), 6000, 7500, 8000, 10_000, 20_000),
    2: (*range(500, 20_001, 500), *range(600, 3000, 100), 750, 1250),
    3: (*range(1100, 15_000, 200), *range(1200, 15_000, 600), *range(750, 10_000, 500),
        *range(10_500, 50_000, 1000)),
}  # fmt: skip
_ENOUGH = 8


def payable(house: House, *amounts: Money) -> bool:
    return all(can_make(abs(amount), house.chips) for amount in amounts)


@lru_cache(maxsize=256)
def bets(house: House, level: int) -> tuple[Money, ...]:
    """Empty only where the chips make no bet within the limits."""
    scale = 1
    while 500 * scale < house.chips[0] or 5000 * scale < (house.min_bet or 0):
        scale *= 10
    found = _taken(house, {Money(bet * scale) for bet in _USUAL[level]})
    if len(found) >= _ENOUGH:
        return found
    # The limits are narrow or the chips unusual: count up from the minimum, a chip at a time.
    starts = {round_up(house.min_bet or chip, chip) for chip in house.chips}
    lowest = min(starts)
    near = {lowest + chip * count for chip in house.chips[:3] for count in range(12 * level)}
    return _taken(house, {*found, *near, *sorted(starts)[:3]})


@lru_cache(maxsize=1024)
def bets_where(
    house: House, level: int, fits: Callable[[Money, House], object]
) -> tuple[Money, ...]:
    """The level's bets that fit, or those of the nearest level that has some."""
    for near in sorted(LEVELS, key=lambda other: abs(other - level)):
        if found := tuple(bet for bet in bets(house, near) if fits(bet, house)):
            return found
    return ()


def some_bet(fits: Callable[[Money, House], object]) -> Callable[[House], bool]:
    return lambda house: bool(bets_where(house, LEVELS[0], fits))


def _taken(house: House, amounts: set[Money]) -> tuple[Money, ...]:
    return tuple(sorted(bet for bet in amounts if house.takes_bet(bet) and payable(house, bet)))
