"""Error rates, how sure each is, and whether two differ by more than chance."""

import math
from collections.abc import Mapping
from typing import Literal, NamedTuple

FALSE_ALARMS = 0.01  # the most that a floor of equal dealers risks of having one singled out
CHANGE_RISK = 0.025  # the most that an unchanged rate risks of being called better, or worse
FEWEST_SLIPS = 3
_Z = 1.96  # for intervals of 95%

Verdict = Literal["better", "worse", "chance"]


class Rate(NamedTuple):
    """One misread total can mispay a whole table, so chance is judged by `slips`, not `errors`."""

    errors: int = 0
    hands: int = 0  # dealt
    checked: int = 0
    slips: int = 0  # the rounds that hold the errors

    @property
    def value(self) -> float | None:
        return self.errors / self.hands if self.hands else None

    @property
    def interval(self) -> tuple[float, float] | None:
        """Wilson's interval for the slips, scaled by the errors in each."""
        if not self.hands:
            return None
        scale = self.errors / self.slips if self.slips else 1
        share, spread = min(self.slips / self.hands, 1), _Z**2 / self.hands
        half = math.sqrt(spread * share * (1 - share) + spread**2 / 4)
        low, high = ((share + spread / 2 + side) / (1 + spread) for side in (-half, half))
        return (low * scale if self.slips else 0.0), min(
            high * scale, max(self.errors / self.hands, 1)
        )

    @property
    def exposure(self) -> int:
        """The hands on which a slip could have been seen."""
        return max(self.checked, self.slips)


def singled_out(rates: Mapping[str, Rate]) -> set[str]:
    """Those whose rate is above the others' by more than chance, allowing for their number."""
    judged = {name: rate for name, rate in rates.items() if rate.exposure}
    slips = sum(rate.slips for rate in judged.values())
    hands = sum(rate.exposure for rate in judged.values())
    return {
        name
        for name, rate in judged.items()
        if rate.slips >= FEWEST_SLIPS
        and at_least(rate.slips, rate.exposure, slips, hands) * len(judged) < FALSE_ALARMS
    }


def change(before: Rate, after: Rate, among: int = 1) -> Verdict:
    """Fisher's exact test. `among` is how many such changes are looked at together."""
    slips, hands = before.slips + after.slips, before.exposure + after.exposure
    if at_least(before.slips, before.exposure, slips, hands) * among < CHANGE_RISK:
        return "better"
    if at_least(after.slips, after.exposure, slips, hands) * among < CHANGE_RISK:
        return "worse"
    return "chance"


def at_least(hits: int, played: int, slips: int, dealt: int) -> float:
    """The chance that `hits` or more of `slips`, spread evenly over `dealt`, fall on `played`."""

    def ways(among: int, chosen: int) -> float:
        return math.lgamma(among + 1) - math.lgamma(chosen + 1) - math.lgamma(among - chosen + 1)

    chance, every_way = 0.0, ways(dealt, slips)
    for own in range(max(hits, slips - (dealt - played)), min(played, slips) + 1):
        term = math.exp(ways(played, own) + ways(dealt - played, slips - own) - every_way)
        chance += term
        # Past the most likely count, the terms only shrink.
        if own * dealt > slips * played and term <= chance * 1e-12:
            break
    return chance
