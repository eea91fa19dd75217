"""Mistakes in counting a hand, and the totals that each would give."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from blackjack.cards import Cards
from blackjack.hand import hand_total, total
from blackjack.house import CLASSIC, House


class CountingMistake(NamedTuple):
    name: str
    explanation: str
    totals: Callable[[Cards], Iterable[int]]


def _ace_kept_high(hand: Cards) -> Iterable[int]:
    aces = sum(card.is_ace for card in hand)
    return (total(hand).low + 10 * high for high in range(1, aces + 1))


def _card_missed(hand: Cards) -> Iterable[int]:
    if len(hand) < 4:
        return ()
    return (total(hand[:index] + hand[index + 1 :]).points for index in range(len(hand)))


_DOUBLED_ACE = CountingMistake(
    "doubled-ace-counted-high",
    "An ace held before the double was counted as 11, though here it counts 1.",
    lambda hand: (),  # it turns on the house, so `diagnose_count` finds it
)

COUNTING_MISTAKES = (
    _DOUBLED_ACE,
    CountingMistake(
        "ace-counted-low",
        "An ace was counted as 1 though it fits as 11.",
        lambda hand: [total(hand).low],
    ),
    CountingMistake(
        "ace-kept-high", "An ace was kept as 11 though that takes the hand over 21.", _ace_kept_high
    ),
    CountingMistake("card-missed", "One card was left out of the count.", _card_missed),
)


def diagnose_count(
    hand: Cards, called: int, house: House = CLASSIC, *, doubled: bool = False
) -> CountingMistake | None:
    if called == hand_total(hand, house, doubled=doubled).points:
        return None
    if called == total(hand).points:
        return _DOUBLED_ACE
    return next((mistake for mistake in COUNTING_MISTAKES if called in mistake.totals(hand)), None)
