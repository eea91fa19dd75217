"""Exact money: whole hundredths, and odds as ratios."""

from __future__ import annotations

import re
from decimal import Decimal
from fractions import Fraction

_AMOUNT = re.compile(r"([+-]?)(\d{1,15})(?:\.(\d{1,2})0*)?", re.ASCII)
_ODDS = re.compile(r"(\d{1,6})\s*(?::|/|to)\s*(\d{1,6})", re.ASCII)


class Money(int):
    """A count of hundredths. Make one with `money("37.50")`; `str()` gives that text back."""

    __slots__ = ()

    def __add__(self, other: int) -> Money:
        return Money(int.__add__(self, other))

    def __radd__(self, other: int) -> Money:
        return self + other

    def __sub__(self, other: int) -> Money:
        return Money(int.__sub__(self, other))

    def __mul__(self, times: int) -> Money:
        return Money(int.__mul__(self, times))

    def __rmul__(self, times: int) -> Money:
        return self * times

    def __neg__(self) -> Money:
        return Money(int.__neg__(self))

    def __abs__(self) -> Money:
        return Money(int.__abs__(self))

    def __str__(self) -> str:
        whole, hundredths = divmod(int.__abs__(self), 100)
        return f"{'-' if self < 0 else ''}{whole}.{hundredths:02}"

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"money('{self}')"

    @property
    def short(self) -> str:
        """As a dealer says it: `25`, but `37.50`."""
        return str(self).removesuffix(".00")

    def shown(self, currency: str = "") -> str:
        """For reading: `-$1,250.00`."""
        whole, hundredths = divmod(int.__abs__(self), 100)
        return f"{'-' if self < 0 else ''}{currency}{whole:,}.{hundredths:02}"


ZERO = Money(0)
CENT = Money(1)


def money(amount: str | int | Decimal) -> Money:
    """The amount in whole units, as in `money("37.50")` or `money(25)`. Floats are refused."""
    if isinstance(amount, Money):
        return amount
    if isinstance(amount, float):
        raise TypeError(f"money is never a float: write {str(amount)!r}")
    match = _AMOUNT.fullmatch(str(amount).strip())
    if match is None:
        raise ValueError(f"{str(amount)!r} is not an amount such as 25 or 37.50")
    sign, whole, hundredths = match.groups("")
    return Money(int(sign + whole + hundredths.ljust(2, "0")))


def round_down(exact: Fraction | int, step: Money) -> Money:
    return Money(exact.numerator // (exact.denominator * int(step)) * int(step))


def round_up(exact: Fraction | int, step: Money) -> Money:
    return Money(-(-exact.numerator // (exact.denominator * int(step))) * int(step))


def either_way(exact: Fraction | int, step: Money) -> frozenset[Money]:
    """`exact` rounded down and up to `step`: one amount when it needs no rounding."""
    return frozenset((round_down(exact, step), round_up(exact, step)))


def at_odds(stake: Money, odds: Fraction) -> Fraction:
    """The exact winnings, in hundredths."""
    return Fraction(int(stake) * odds.numerator, odds.denominator)


def parse_odds(text: str) -> Fraction:
    match = _ODDS.fullmatch(text.strip())
    if match is None or not int(match[1]) or not int(match[2]):
        raise ValueError(f"{text!r} is not odds such as 3:2")
    return Fraction(int(match[1]), int(match[2]))


def odds_text(odds: Fraction) -> str:
    return f"{odds.numerator}:{odds.denominator}"
