"""Turning what a money column holds into the player's net."""

from collections.abc import Sequence

from audit.reading.layout import Amounts
from audit.reading.word_cells import Result
from blackjack.money import ZERO, Money
from blackjack.settlement import HAND, Line

_LOSSES = (Result.LOSE, Result.BUST, Result.SURRENDER, Result.NOT_WIN)


def as_net(value: Money, kind: Amounts, lines: Sequence[Line], result: Result | None) -> Money:
    """`lines` are the wagers that the amount covers, as they should have been settled.

    What the column cannot show, such as whether a loser was taken, is taken to be right.
    """
    if kind is Amounts.NET:
        return value
    if kind is Amounts.HOUSE:
        return -value
    if kind is Amounts.RETURNED:
        return value - sum(line.hand.own if line.hand else line.stake for line in lines)
    due = sum((line.net for line in lines), ZERO)
    if value < 0:
        return value
    if kind is Amounts.PAID:
        if value == max(due, ZERO):
            return due
        lost = sum(line.net for line in lines if line.net < 0)
        return value + lost if any(line.net > 0 for line in lines) else value
    if len(lines) > 1 or lines[0].wager != HAND or result is None:
        return -value if due < 0 else value
    if result is Result.PUSH and value == lines[0].stake:
        return ZERO  # such sheets often repeat the bet beside a push
    return -value if result in _LOSSES else value
