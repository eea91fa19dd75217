"""When the dealer draws, and what a dealer's recorded hand shows."""

from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from blackjack.cards import UNSEEN, Card, Cards, may_be_same, possible_ranks
from blackjack.hand import (
    BUST,
    NATURAL,
    TWENTY_TWO,
    UNDECIDED,
    Call,
    Standing,
    Total,
    call_fits,
    called_standings,
    may_be_natural,
    may_start_natural,
    running_totals,
    standing_at,
    total,
)
from blackjack.house import House
from blackjack.patterns import Held, held, known_by_total
from blackjack.unknown import BARE_21, DEALER_CARD_UNSEEN, Unknown

STANDS_ON = 17
SOFT_17 = Total(STANDS_ON, soft=True)


class Move(StrEnum):
    HIT = "hit"
    STAND = "stand"


def must_draw(count: Total, house: House) -> bool:
    return count.points < STANDS_ON or (house.hits_soft_17 and count == SOFT_17)


def dealer_move(hand: Sequence[Card], house: House, *, live: bool = True) -> Move:
    """`live` says whether any hand is left to draw for, or a side bet on the dealer's hand."""
    return Move.HIT if live and must_draw(total(hand), house) else Move.STAND


def explain_move(
    hand: Sequence[Card], house: House, *, live: bool = True, side_bet: str | None = None
) -> str:
    """`side_bet` is the title of a bet on the dealer's hand, where that alone makes it draw."""
    count = total(hand)
    if side_bet and must_draw(count, house):
        return f"no hand is live, but a {side_bet} bet is up, so the dealer draws to {count}"
    if not live and not side_bet:
        return "no live hand is left, so the dealer draws nothing"
    if count == SOFT_17:
        return f"this house {'hits' if house.hits_soft_17 else 'stands on'} soft 17"
    if count.points == TWENTY_TWO.points and house.dealer_22 == "push":
        return "the dealer stops at 22, which pushes every live hand"
    if count.bust:
        return f"{count} is bust"
    if must_draw(count, house):
        return f"{count} is under 17, so the dealer draws whatever the players hold"
    said = f"hard {count}" if count.points == STANDS_ON else str(count)
    return f"the dealer stands on {said}, whatever the players hold"


def checks_down_card(up: Card, house: House) -> bool:
    if not house.hole_card or house.dealer_exposed:
        return False
    return up.is_ace or up is UNSEEN if house.checks_under == "ace" else may_start_natural(up)


def natural_ends_round(up: Card, house: House) -> bool:
    """Whether a dealer's natural under this card is found before any hand is played."""
    return house.dealer_exposed or checks_down_card(up, house)


def stopping_point(hand: Sequence[Card], house: House) -> int | None:
    """How many of these cards the dealer should stop at; None if the ones seen do not get there."""
    for count, running in enumerate(running_totals(hand), start=1):
        if not must_draw(running, house):
            return count
    return None


def final_hand(hand: Cards, call: Call | None, house: House) -> Held:
    """The dealer's hand at its stopping point, as far as the record shows, for a side bet."""
    if (stop := stopping_point(hand, house)) is not None:
        return held(hand[:stop])
    by_call = call is not None and (len(hand) < 2 or UNSEEN in hand) and _stands(call, house)
    return known_by_total(call.points if call and by_call else None)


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

    @property
    def ups(self) -> tuple[str, ...]:
        """For `up_card_refusal`."""
        return self.standings[0].ups


def finds_natural(dealer: DealerHand, house: House) -> bool:
    """Whether the record shows that a dealer's natural would have been found before play."""
    return house.hole_card and (house.checks_under != "ace" or bool(dealer.ace_up))


def up_cards(hand: Cards, up: Card) -> Cards:
    """The cards that may have been face up."""
    if up is UNSEEN:
        return hand[:2] or (UNSEEN,)
    # The dealer's own cards may give the suit that the up card lacks.
    fuller = tuple(card for card in hand[:2] if card.suit and may_be_same(card, up))
    return (up,) if up.suit else fuller or (up,)


def up_card_fits(hand: Cards, up: Card) -> bool:
    """Whether the up card may be one of the dealer's first two."""
    if up is UNSEEN or not hand or up in hand[:2]:
        return True
    return any(may_be_same(card, up) for card in hand[:2])


def read_dealer(hand: Cards, up: Card, call: Call | None, house: House) -> DealerHand:
    """Read the dealer's cards, up card and called total; any of them may be missing."""
    ace_up: bool | None = up.value == 1
    if up is UNSEEN:
        known = hand[:2]
        aces = [card.value for card in known].count(1)
        ace_up = None if not known or UNSEEN in known or 0 < aces < len(known) else aces > 0
    # One card alone is only the part of the hand that was recorded, unless it was all there was.
    whole = len(hand) > 1 or (len(hand) == 1 and not house.hole_card and call is None)
    if whole and UNSEEN not in hand:
        read = _from_cards(hand, call, house, ace_up, up_card_fits(hand, up))
    else:
        read = _from_call(hand, up, call, house, ace_up, up_card_fits(hand, up))
    if not (named := house.up_ranks_named):
        return read
    shown = up_cards(hand, up) if up is UNSEEN else (up,)
    ranks = {rank for card in shown for rank in possible_ranks(card)}
    ups = tuple(sorted({rank if rank in named else "" for rank in ranks}))
    return read._replace(standings=tuple(one._replace(ups=ups) for one in read.standings))


def dealer_doubt(dealer: DealerHand) -> Unknown | None:
    """Why the dealer's hand has more than one standing."""
    if len(dealer.standings) == 1:
        return None
    if dealer.standings[0].points is None:
        return DEALER_CARD_UNSEEN
    if all(one.bust for one in dealer.standings):
        return Unknown("the dealer's bust may or may not be 22", "bare-bust")
    return BARE_21


def _from_call(
    hand: Cards, up: Card, call: Call | None, house: House, ace_up: bool | None, up_fits: bool
) -> DealerHand:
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
    if call.points is None and house.dealer_22 == "push":
        standings = (BUST, TWENTY_TWO)
    if call.natural and not natural_possible:
        return DealerHand((*standings, NATURAL), ace_up, miscalled=True, up_fits=up_fits)
    return DealerHand(standings, ace_up, drew=standings[0].bust, up_fits=up_fits)


def _from_cards(
    hand: Cards, call: Call | None, house: House, ace_up: bool | None, up_fits: bool
) -> DealerHand:
    totals = running_totals(hand)
    stop, hit_soft_17 = None, None
    for cards, count in enumerate(totals, start=1):
        if count.points < STANDS_ON:
            continue
        if hit_soft_17 is None and count == SOFT_17:
            hit_soft_17 = cards < len(hand)
        if not must_draw(count, house):
            stop = cards
            break
    miscalled = call is not None and not (call_fits(call, hand) or call_fits(call, hand[:stop]))
    standings: tuple[Standing, ...]
    if stop is None:
        standings = (UNDECIDED, NATURAL) if may_be_natural(hand) else (UNDECIDED,)
    else:
        standings = (_stopped_at(totals[stop - 1].points, stop, totals[-1].points, len(hand)),)
    early, overdrew = stop is None, stop is not None and stop < len(hand)
    on_call = early and miscalled and call is not None and _stands(call, house)
    drew = len(hand) > 2
    return DealerHand(
        standings, ace_up, drew, early, overdrew, hit_soft_17, miscalled, on_call, up_fits
    )


@lru_cache(maxsize=4096)
def _stopped_at(points: int, cards: int, last_points: int, all_cards: int) -> Standing:
    due = NATURAL if (points, cards) == (NATURAL.points, 2) else standing_at(points)
    return due._replace(overdrawn_to=last_points) if all_cards > cards else due


def _stands(call: Call, house: House) -> bool:
    return call.points is None or not must_draw(Total(call.points, bool(call.soft)), house)
