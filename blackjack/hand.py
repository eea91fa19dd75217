"""What a hand counts, and where it stands when the bets are settled."""

from collections.abc import Sequence
from typing import NamedTuple

from blackjack.cards import UNSEEN, Card

TWENTY_ONE = 21
_ACE_BONUS = 10


class Total(NamedTuple):
    points: int
    soft: bool = False

    @property
    def bust(self) -> bool:
        return self.points > TWENTY_ONE

    @property
    def low(self) -> int:
        """The count with every ace as 1."""
        return self.points - _ACE_BONUS if self.soft else self.points

    def __str__(self) -> str:
        return f"soft {self.points}" if self.soft else str(self.points)


class Standing(NamedTuple):
    """All that settlement needs to know of a finished hand."""

    points: int | None  # None when it is not known, or the dealer did not finish
    natural: bool = False
    overdrawn_to: int | None = None  # the dealer's count after cards that should not have come

    @property
    def bust(self) -> bool:
        return self.points is not None and self.points > TWENTY_ONE

    def __str__(self) -> str:
        if self.natural:
            return "blackjack"
        if self.points is None:
            return "an unknown total"
        return "a bust" if self.bust else str(self.points)


NATURAL = Standing(TWENTY_ONE, natural=True)
UNDECIDED = Standing(None)
BUST = Standing(TWENTY_ONE + 1)


class Call(NamedTuple):
    """A total as it was called: `17`, `soft 17`, `hard 17`, `BJ` or `bust`."""

    points: int | None  # None for a bare "bust"
    soft: bool | None = None  # None when the call does not say
    natural: bool = False

    def __str__(self) -> str:
        if self.natural:
            return "BJ"
        if self.points is None:
            return "bust"
        return {True: "soft ", False: "hard ", None: ""}[self.soft] + str(self.points)


CALLED_BUST = Call(None)
CALLED_NATURAL = Call(TWENTY_ONE, natural=True)


def _counted(low: int, has_ace: bool) -> Total:
    if has_ace and low + _ACE_BONUS <= TWENTY_ONE:
        return _TOTALS[low + _ACE_BONUS, True]
    return _TOTALS.get((low, False)) or Total(low)


_TOTALS = {(points, soft): Total(points, soft) for points in range(32) for soft in (False, True)}


def total(hand: Sequence[Card]) -> Total:
    """The count of cards that were all seen."""
    values = [card.value for card in hand]
    if 0 in values:
        raise ValueError("a hand with an unseen card has no total")
    return _counted(sum(values), 1 in values)


def running_totals(hand: Sequence[Card]) -> list[Total]:
    """The count after each card, as far as the first one that was not seen."""
    totals, low, has_ace = [], 0, False
    for card in hand:
        if card is UNSEEN:
            break
        low += card.value
        has_ace = has_ace or card.value == 1
        totals.append(_counted(low, has_ace))
    return totals


def is_natural(hand: Sequence[Card], *, split: bool = False) -> bool:
    return not split and len(hand) == 2 and {hand[0].value, hand[1].value} == {1, 10}


def may_start_natural(card: Card) -> bool:
    return card.value in (1, 10) or card is UNSEEN


def may_be_natural(hand: Sequence[Card]) -> bool:
    """Whether the cards are a natural, or would be if those not seen were the right ones."""
    seen = [card for card in hand if card is not UNSEEN]
    if len(hand) > 2 or len(seen) == 2:
        return is_natural(hand)
    return all(map(may_start_natural, seen))


def standing_at(points: int) -> Standing:
    """Every bust settles alike, so they share one standing."""
    return BUST if points > TWENTY_ONE else Standing(points)


def standing(hand: Sequence[Card], *, split: bool = False) -> Standing:
    return NATURAL if is_natural(hand, split=split) else standing_at(total(hand).points)


def called_standings(call: Call, *, natural_possible: bool) -> tuple[Standing, ...]:
    """What a called total can stand for: a bare 21 may be a natural."""
    if call.points is None:
        return (BUST,)
    if natural_possible and call.natural:
        return (NATURAL,)
    if natural_possible and call.points == TWENTY_ONE and call.soft is not False:
        return Standing(TWENTY_ONE), NATURAL
    return (standing_at(call.points),)


def call_fits(
    call: Call, hand: Sequence[Card], *, split: bool = False, low_count: bool = False
) -> bool:
    """Whether `call` is right for the cards. `low_count` also takes a soft 17 as 7."""
    count = total(hand)
    if call.natural:
        return is_natural(hand, split=split)
    if call.points is None:
        return count.bust
    if call.points == count.points:
        return call.soft in (None, count.soft)
    return low_count and call.points == count.low
