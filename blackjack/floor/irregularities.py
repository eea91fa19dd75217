"""What goes wrong at a table, and how the house puts it right."""

from enum import StrEnum

from blackjack.floor.settings import Irregularity, Remedy
from blackjack.house import House
from blackjack.money import Money

CARD_ERRORS = (
    Irregularity.FACE_UP_CARD,
    Irregularity.UNSEEN_CARD,
    Irregularity.SEEN_CARD,
    Irregularity.DEALER_OVERDRAWS,
)
DEAL_ERRORS = tuple(event for event in Irregularity if event not in CARD_ERRORS)
FIRST_STEP = "When anything goes wrong, stop and call the floor. Never put it right on your own."

_WHEN = {
    Irregularity.FACE_UP_CARD: "If a card is found face up in the shoe",
    Irregularity.UNSEEN_CARD: "If a card is drawn in error and nobody has seen it",
    Irregularity.SEEN_CARD: "If a card is drawn in error and has been seen",
    Irregularity.DEALER_OVERDRAWS: "If you draw a card to your own hand when you should stand",
    Irregularity.DEALER_MISSED: "If you miss your own card in the deal",
    Irregularity.NO_CARDS: "If a player with a bet gets no cards",
    Irregularity.ONE_CARD: "If a player misses one card",
    Irregularity.SHOE_RUNS_OUT: "If the shoe runs out during a round",
}
_DO = {
    Remedy.BURN: "burn it: discard it unplayed",
    Remedy.NEXT_CARD: "use it as the next card",
    Remedy.OFFER: "offer it to each player in turn, and last to your own hand",
    Remedy.DEAL_LAST: "deal it last, after the other players' cards",
    Remedy.BACK_UP: "back the cards up: move each to the hand that should have had it",
    Remedy.DEAD_HAND: "the hand is dead: the bet goes back and the others play on",
    Remedy.SHUFFLE_DISCARDS: "shuffle the discards and finish the round with them",
    Remedy.NEW_SHOE: "finish the round from a new shoe",
    Remedy.VOID_ROUND: "void the round: no bet wins or loses",
}


class BetChange(StrEnum):
    CAPPED = "capped"
    PINCHED = "pinched"
    LATE = "late"


def remedy(event: Irregularity, house: House) -> Remedy:
    return Remedy(getattr(house.floor, event.value))


def remedy_rule(event: Irregularity, house: House) -> str:
    return f"{_WHEN[event]}, {_DO[remedy(event, house)]}."


def bet_change(at_close: Money, now: Money) -> BetChange | None:
    """What was done to a bet since betting closed. A double or a split is a stake of its own."""
    if now == at_close:
        return None
    if not at_close:
        return BetChange.LATE
    return BetChange.CAPPED if now > at_close else BetChange.PINCHED


def first_step_rules(house: House) -> list[str]:
    return [
        FIRST_STEP,
        "It has gone wrong if a hand is short of cards after the deal, you draw when you should"
        " stand, a card is face up in the shoe or drawn in error, or the shoe runs out.",
        "Players may change their bets until you close the betting, but not after.",
        "The cut card, a plain card near the end of the shoe, is no fault: when it comes out,"
        " finish the round and then shuffle.",
    ]


def card_remedies(house: House) -> list[str]:
    return [remedy_rule(event, house) for event in CARD_ERRORS]


def deal_remedies(house: House) -> list[str]:
    return [remedy_rule(event, house) for event in DEAL_ERRORS]


def bet_watch_rules(house: House) -> list[str]:
    return [
        "Once you close the betting, a bet is capped if chips are added,"
        " pinched if chips are taken off, and late if it appears on an empty spot.",
        "All three are cheating. Accuse nobody: stop and call the floor.",
    ]
