"""What cards count."""

from collections.abc import Sequence
from typing import NamedTuple

from blackjack.cards import UNSEEN, Card

TWENTY_ONE = 21
ACE_BONUS = 10  # what an ace adds when it counts high
HIGH_ACE = 1 + ACE_BONUS


class Total(NamedTuple):
    points: int
    soft: bool = False

    @property
    def bust(self) -> bool:
        return self.points > TWENTY_ONE

    @property
    def low(self) -> int:
        """The count with every ace as 1."""
        return self.points - ACE_BONUS if self.soft else self.points

    def __str__(self) -> str:
        return f"soft {self.points}" if self.soft else str(self.points)


def counted(low: int, has_ace: bool) -> Total:
    """The total of cards that come to `low` with every ace as 1."""
    if has_ace and low + ACE_BONUS <= TWENTY_ONE:
        return _SOFT[low + ACE_BONUS]
    return _HARD.get(low) or Total(low)


# Made once, because an audit counts millions of hands.
_HARD = {points: Total(points) for points in range(32)}
_SOFT = {points: Total(points, soft=True) for points in range(TWENTY_ONE + 1)}


def total(hand: Sequence[Card]) -> Total:
    """The count of cards that were all seen."""
    low, has_ace = 0, False
    for card in hand:
        low += card.value
        if card.value < 2:
            if card is UNSEEN:
                raise ValueError("a hand with an unseen card has no total")
            has_ace = True
    return counted(low, has_ace)


def running_totals(hand: Sequence[Card]) -> list[Total]:
    """The count after each card, as far as the first one that was not seen."""
    totals, low, has_ace = [], 0, False
    for card in hand:
        if card is UNSEEN:
            break
        low += card.value
        has_ace = has_ace or card.value == 1
        totals.append(counted(low, has_ace))
    return totals


def completes_natural(card: Card) -> int:
    """The value that makes a natural with this ace or ten-value."""
    return 10 if card.is_ace else 1


def is_natural(hand: Sequence[Card], *, split: bool = False) -> bool:
    return not split and len(hand) == 2 and {hand[0].value, hand[1].value} == {1, 10}
