"""The bets that each level asks about: within the house's limits, and made of its chips."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

from blackjack.actions import full_insurance
from blackjack.chips import can_make
from blackjack.hand import UNDECIDED
from blackjack.house import House
from blackjack.money import ZERO, Money, round_down, round_up
from blackjack.settlement import Line, Stake, natural_pay, settle_hand
from trainer.drills.skills import LEVELS

# In hundredths, for a table of 5 to 500 or so; other tables scale them by tens.
_USUAL = {
    1: (*range(500, 5001, 500), 6000, 7500, 8000, 10_000, 20_000),
    2: (*range(500, 20_001, 500), *range(600, 3000, 100), 750, 1250),
    3: (*range(1100, 15_000, 200), *range(1200, 15_000, 600), *range(750, 10_000, 500),
        *range(10_500, 50_000, 1000)),
}  # fmt: skip
_ENOUGH = 8
_VARIED = 6  # with fewer bets than this, a trainee would learn the answers by heart


def payable(house: House, *amounts: Money) -> bool:
    return all(can_make(abs(amount), house.chips) for amount in amounts)


def scale(house: House) -> int:
    """How many times the usual amounts this table plays for: 1, 10, 100..."""
    times = 1
    while 500 * times < house.chips[0] or 5000 * times < (house.min_bet or 0):
        times *= 10
    return times


@lru_cache(maxsize=256)
def bets(house: House, level: int) -> tuple[Money, ...]:
    """Empty only where the chips make no bet within the limits."""
    found = _taken(house, {Money(bet * scale(house)) for bet in _USUAL[level]})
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
    """The level's bets that fit. Where they are few, those of the nearest levels join them."""
    found: set[Money] = set()
    for near in sorted(LEVELS, key=lambda other: abs(other - level)):
        if len(found) < _VARIED:
            found.update(bet for bet in bets(house, near) if fits(bet, house))
    return tuple(sorted(found))


def some_bet(fits: Callable[[Money, House], object]) -> Callable[[House], bool]:
    return lambda house: any(fits(bet, house) for level in LEVELS for bet in bets(house, level))


def any_amount(bet: Money, house: House) -> bool:
    return True


def natural_payable(bet: Money, house: House) -> bool:
    return natural_pay(bet, house) > 0 and payable(house, natural_pay(bet, house))


def surrender_payable(bet: Money, house: House) -> bool:
    line = settle_hand(Stake(UNDECIDED, bet, surrendered=True), UNDECIDED, house)
    return isinstance(line, Line) and line.net < 0 and payable(house, line.net, bet + line.net)


def insurance_stakes(bet: Money, house: House) -> list[Money]:
    """The stakes that are half the bet, and that the chips can make."""
    return [stake for stake in full_insurance(bet, house) if stake and payable(house, stake)]


def less_than(amount: Money, house: House) -> list[Money]:
    """Smaller stakes that a player might put out."""
    shares = (Fraction(amount * tenths, 10) for tenths in (4, 5, 6, 8))
    steps = [chip for chip in house.chips if chip * 2 <= amount][-2:]
    return sorted({round_down(share, step) for share in shares for step in steps} - {ZERO})


def _taken(house: House, amounts: set[Money]) -> tuple[Money, ...]:
    return tuple(sorted(bet for bet in amounts if house.takes_bet(bet) and payable(house, bet)))
