"""When the dealer draws, and what a dealer's recorded hand shows."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from blackjack.cards import UNSEEN, Card, Cards, may_be_same
from blackjack.hand import (
    NATURAL,
    UNDECIDED,
    Call,
    Standing,
    Total,
    call_fits,
    called_standings,
    is_natural,
    may_be_natural,
    may_start_natural,
    running_totals,
    standing_at,
    total,
)
from blackjack.house import House

STANDS_ON = 17
SOFT_17 = Total(STANDS_ON, soft=True)


class Move(StrEnum):
    HIT = "hit"
    STAND = "stand"


def must_draw(count: Total, house: House) -> bool:
    return count.points < STANDS_ON or (house.hits_soft_17 and count == SOFT_17)


def dealer_move(hand: Sequence[Card], house: House, *, live: bool = True) -> Move:
    """`live` says whether any hand is left that is not bust, surrendered or a natural."""
    return Move.HIT if live and must_draw(total(hand), house) else Move.STAND


def explain_move(hand: Sequence[Card], house: House, *, live: bool = True) -> str:
    count = total(hand)
    if not live:
        return "no live hand is left, so the dealer draws nothing"
    if count == SOFT_17:
        return f"this house {'hits' if house.hits_soft_17 else 'stands on'} soft 17"
    if count.bust:
        return f"{count} is bust"
    if must_draw(count, house):
        return f"{count} is under 17, so the dealer draws whatever the players hold"
    hard = "hard " * (count.points == STANDS_ON)
    return f"the dealer stands on {hard}{count}, whatever the players hold"


def checks_down_card(up: Card, house: House) -> bool:
    return house.hole_card and may_start_natural(up)


def stopping_point(hand: Sequence[Card], house: House) -> int | None:
    """How many of these cards the dealer should stop at; None if the ones seen do not get there."""
    for count, running in enumerate(running_totals(hand), start=1):
        if not must_draw(running, house):
            return count
    return None


class DealerHand(NamedTuple):
    """What a record of the dealer's hand establishes, however little it holds."""

    standings: tuple[Standing, ...]  # each one that the record allows
    ace_up: bool | None  # None when it may or may not have been
    drew: bool = False  # took more than two cards
    stood_early: bool = False
    overdrew: bool = False
    hit_soft_17: bool | None = None  # None when the hand never stood at soft 17
    miscalled: bool = False
    stopped_on_call: bool = False  # stood early, but rightly for the total called
    up_fits: bool = True

    @property
    def natural(self) -> bool:
        """Whether the dealer certainly has one."""
        return len(self.standings) == 1 and self.standings[0].natural


def up_cards(hand: Cards, up: Card) -> Cards:
    """The cards that may have been face up."""
    if up is UNSEEN:
        return hand[:2] or (UNSEEN,)
    # The dealer's own cards may give the suit that the up card lacks.
    fuller = tuple(card for card in hand[:2] if card.suit and may_be_same(card, up))
    return (up,) if up.suit else fuller or (up,)


def read_dealer(hand: Cards, up: Card, call: Call | None, house: House) -> DealerHand:
    """Read the dealer's cards, up card and called total; any of them may be missing."""
    aces = {None if card is UNSEEN else card.is_ace for card in up_cards(hand, up)}
    ace_up = aces.pop() if len(aces) == 1 else None
    up_fits = not hand or any(may_be_same(card, up) for card in hand[:2])
    # One card alone is only the part of the hand that was recorded, unless it was all there was.
    whole = len(hand) > 1 or (len(hand) == 1 and not house.hole_card and call is None)
    if whole and UNSEEN not in hand:
        return _from_cards(hand, call, house)._replace(ace_up=ace_up, up_fits=up_fits)
    natural_possible = may_be_natural(hand) and may_start_natural(up)
    standings: tuple[Standing, ...]
    if call is None:
        standings = (UNDECIDED, NATURAL) if natural_possible else (UNDECIDED,)
        return DealerHand(standings, ace_up, drew=len(hand) > 2, up_fits=up_fits)
    if call.points is not None and must_draw(Total(call.points, bool(call.soft)), house):
        stood_on_soft_17 = call.points == STANDS_ON
        soft_17 = False if stood_on_soft_17 else None
        return DealerHand(
            (UNDECIDED,), ace_up, stood_early=True, hit_soft_17=soft_17, up_fits=up_fits
        )
    standings = called_standings(call, natural_possible=natural_possible)
    if call.natural and not natural_possible:
        return DealerHand((*standings, NATURAL), ace_up, miscalled=True, up_fits=up_fits)
    return DealerHand(standings, ace_up, drew=standings[0].bust, up_fits=up_fits)


def _from_cards(hand: Cards, call: Call | None, house: House) -> DealerHand:
    totals = running_totals(hand)
    stop = stopping_point(hand, house)
    played = totals[:stop]
    miscalled = call is not None and not (call_fits(call, hand) or call_fits(call, hand[:stop]))
    overdrew = stop is not None and stop < len(hand)
    if stop is None:
        standings = (UNDECIDED, NATURAL) if may_be_natural(hand) else (UNDECIDED,)
    else:
        due = NATURAL if is_natural(hand[:stop]) else standing_at(played[-1].points)
        standings = (due._replace(overdrawn_to=totals[-1].points) if overdrew else due,)
    return DealerHand(
        standings,
        ace_up=None,
        drew=len(hand) > 2,
        stood_early=stop is None,
        overdrew=overdrew,
        hit_soft_17=played.index(SOFT_17) + 1 < len(hand) if SOFT_17 in played else None,
        miscalled=miscalled,
        stopped_on_call=stop is None and miscalled and call is not None and _stands(call, house),
    )


def _stands(call: Call, house: House) -> bool:
    return call.points is None or not must_draw(Total(call.points, bool(call.soft)), house)
