"""The `[floor]` section of a house. The defaults are common practice, not a regulator's rules."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from blackjack.money import Money, money


class Response(StrEnum):
    """What the dealer owes the floor before going on."""

    NONE = "none"
    CALL = "call"
    APPROVAL = "approval"


class Remedy(StrEnum):
    BURN = "burn"
    NEXT_CARD = "next-card"
    OFFER = "offer"
    DEAL_LAST = "deal-last"
    BACK_UP = "back-up"
    DEAD_HAND = "dead-hand"
    SHUFFLE_DISCARDS = "shuffle-discards"
    NEW_SHOE = "new-shoe"
    VOID_ROUND = "void-round"


class Irregularity(StrEnum):
    """The values are the keys that give their remedies."""

    FACE_UP_CARD = "face_up_card"
    UNSEEN_CARD = "unseen_card"
    SEEN_CARD = "seen_card"
    DEALER_OVERDRAWS = "dealer_overdraws"
    DEALER_MISSED = "dealer_missed"
    NO_CARDS = "no_cards"
    ONE_CARD = "one_card"
    SHOE_RUNS_OUT = "shoe_runs_out"


_FOR_A_CARD = (Remedy.BURN, Remedy.NEXT_CARD, Remedy.OFFER, Remedy.VOID_ROUND)
_FOR_A_PLAYER = (Remedy.DEAL_LAST, Remedy.BACK_UP, Remedy.DEAD_HAND, Remedy.VOID_ROUND)

# Those that a house may choose from.
REMEDIES: dict[Irregularity, tuple[Remedy, ...]] = {
    Irregularity.FACE_UP_CARD: _FOR_A_CARD,
    Irregularity.UNSEEN_CARD: _FOR_A_CARD,
    Irregularity.SEEN_CARD: _FOR_A_CARD,
    Irregularity.DEALER_OVERDRAWS: (Remedy.BURN, Remedy.NEXT_CARD, Remedy.VOID_ROUND),
    Irregularity.DEALER_MISSED: (Remedy.DEAL_LAST, Remedy.BACK_UP, Remedy.VOID_ROUND),
    Irregularity.NO_CARDS: _FOR_A_PLAYER,
    Irregularity.ONE_CARD: _FOR_A_PLAYER,
    Irregularity.SHOE_RUNS_OUT: (Remedy.SHUFFLE_DISCARDS, Remedy.NEW_SHOE, Remedy.VOID_ROUND),
}

_HUNDRED, _FIVE_HUNDRED = money(100), money(500)


@dataclass(frozen=True)
class Floor:
    """A threshold of None is never reached."""

    notes: tuple[Money, ...] = tuple(map(money, (5, 10, 20, 50, 100)))
    cut_in_fours: tuple[Money, ...] = tuple(map(money, ("0.50", "2.50", "25", "500")))

    call_cash_from: Money | None = _HUNDRED
    approve_cash_from: Money | None = _FIVE_HUNDRED
    call_bet_from: Money | None = _HUNDRED
    approve_bet_from: Money | None = None
    approve_colour_from: Money | None = _HUNDRED
    hit_hard_17: Response = Response.CALL
    double_hard_12: Response = Response.CALL
    split_tens: Response = Response.CALL

    face_up_card: Remedy = Remedy.BURN
    unseen_card: Remedy = Remedy.NEXT_CARD
    seen_card: Remedy = Remedy.OFFER
    dealer_overdraws: Remedy = Remedy.BURN
    dealer_missed: Remedy = Remedy.DEAL_LAST
    no_cards: Remedy = Remedy.DEAD_HAND
    one_card: Remedy = Remedy.DEAL_LAST
    shoe_runs_out: Remedy = Remedy.SHUFFLE_DISCARDS

    tokes: Literal["full-odds", "even-money", "none"] = "full-odds"


USUAL_FLOOR = Floor()
