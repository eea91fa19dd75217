"""Mistakes in playing the dealer's hand, and the situations that each belongs to."""

from collections.abc import Callable
from typing import NamedTuple

from blackjack.cards import Cards
from blackjack.dealer import SOFT_17, STANDS_ON, Move, dealer_move
from blackjack.hand import Total, total
from blackjack.house import House


class _Spot(NamedTuple):
    total: Total
    has_ace: bool
    live: bool
    ahead: bool  # of every live hand
    for_side_bet: bool  # no hand is live, but a side bet on the dealer's hand is up


class DrawingMistake(NamedTuple):
    name: str
    explanation: str
    move: Move  # the wrong one
    applies: Callable[[_Spot], bool]


DRAWING_MISTAKES = (
    DrawingMistake(
        "drew-for-no-one",
        "The dealer drew with no live hand left.",
        Move.HIT,
        lambda spot: not spot.live,
    ),
    DrawingMistake(
        "side-bet-not-drawn-for",
        "The dealer did not draw out for a side bet on the dealer's hand.",
        Move.STAND,
        lambda spot: spot.for_side_bet,
    ),
    DrawingMistake(
        "hit-soft-17",
        "The dealer hit soft 17 in a house that stands on it.",
        Move.HIT,
        lambda spot: spot.total == SOFT_17,
    ),
    DrawingMistake(
        "stood-on-soft-17",
        "The dealer stood on soft 17 in a house that hits it.",
        Move.STAND,
        lambda spot: spot.total == SOFT_17,
    ),
    DrawingMistake(
        "hard-17-taken-for-soft",
        "The ace counts 1 here, so this 17 is hard and stands.",
        Move.HIT,
        lambda spot: spot.has_ace and spot.total.points == STANDS_ON,
    ),
    DrawingMistake(
        "hit-soft-hand",
        "The dealer drew to a soft 18 or more.",
        Move.HIT,
        lambda spot: spot.total.soft,
    ),
    DrawingMistake(
        "stood-when-ahead",
        "The dealer stopped under 17 because the players were already beaten.",
        Move.STAND,
        lambda spot: spot.ahead,
    ),
    DrawingMistake("stood-short", "The dealer stopped under 17.", Move.STAND, lambda spot: True),
    DrawingMistake("drew-past-17", "The dealer drew on 17 or more.", Move.HIT, lambda spot: True),
)


def diagnose_move(
    hand: Cards,
    move: Move,
    house: House,
    *,
    live: bool = True,
    best_player: int | None = None,
    for_side_bet: bool = False,
) -> DrawingMistake | None:
    """The mistake in making `move`; `best_player` is the highest live total on the table."""
    live = live or for_side_bet
    if move is dealer_move(hand, house, live=live):
        return None
    count = total(hand)
    ahead = best_player is not None and count.points > best_player
    spot = _Spot(count, any(card.is_ace for card in hand), live, ahead, for_side_bet)
    return next(one for one in DRAWING_MISTAKES if one.move is move and one.applies(spot))
