"""Making an amount from a house's chips."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from math import gcd

from blackjack.money import Money


@lru_cache(maxsize=8192)
def tidy_chips(amount: Money, chips: tuple[Money, ...]) -> tuple[Money, ...] | None:
    """The amount as a dealer cuts it, largest chips first; None if the chips cannot make it."""
    counts = _counts(amount, chips)
    if counts is None:
        return None
    return tuple(chip for chip, count in counts for _ in range(count))


def can_make(amount: Money, chips: tuple[Money, ...]) -> bool:
    return _counts(amount, chips) is not None


def chips_text(stack: Sequence[Money]) -> str:
    """`2x25 + 5 + 2.50`."""
    runs = ((chip, len(list(run))) for chip, run in groupby(stack))
    return " + ".join(f"{count}x" * (count > 1) + chip.short for chip, count in runs)


@lru_cache(maxsize=16384)
def _counts(amount: int, chips: tuple[Money, ...]) -> tuple[tuple[Money, int], ...] | None:
    """`chips` are in rising order, as a house keeps them."""
    if amount == 0:
        return ()
    if amount < 0 or not chips or amount % gcd(*chips):
        return None
    largest, smaller = chips[-1], chips[:-1]
    most = amount // largest
    # A 2.50 chip is for the odd half: a dealer pays 4 as four ones.
    if largest % 100 and not amount % 100 and any(chip == 100 for chip in smaller):
        return _counts(amount, tuple(chip for chip in smaller if not chip % 100))
    # Among enough smaller chips some add up to whole large ones, which bounds the search.
    fewest = most - max(smaller, default=0) // gcd(*chips)
    for count in range(most, max(fewest, 0) - 1, -1):
        rest = _counts(int(amount) - count * int(largest), smaller)
        if rest is not None:
            return ((largest, count), *rest) if count else rest
    return None
