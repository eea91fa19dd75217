"""Hand signals. The camera hears nothing, so only a signal is a decision."""

from enum import StrEnum

from blackjack.actions import Action
from blackjack.house import House


class Signal(StrEnum):
    TAP = "tap"
    WAVE = "wave"
    SCRATCH = "scratch"
    TUCK = "tuck"
    ONE_FINGER = "one-finger"
    TWO_FINGERS = "two-fingers"
    LINE = "line"


_GESTURES = {
    Signal.TAP: "taps the felt behind the cards",
    Signal.WAVE: "waves a flat hand over the cards",
    Signal.SCRATCH: "scrapes the cards on the felt",
    Signal.TUCK: "slides the cards under the bet",
    Signal.ONE_FINGER: "sets chips beside the bet and holds up one finger",
    Signal.TWO_FINGERS: "sets chips beside the bet and holds up two fingers",
    Signal.LINE: "draws a line behind the bet with a finger",
}
# Where the house may put up the stake, there may be no chips to set out.
_WITH_LAMMERS = _GESTURES | {
    Signal.ONE_FINGER: "points beside the bet with one finger",
    Signal.TWO_FINGERS: "points beside the bet with two fingers",
}
_SHOWING_THE_CARDS = {
    Action.DOUBLE: Signal.ONE_FINGER,
    Action.SPLIT: Signal.TWO_FINGERS,
    Action.SURRENDER: Signal.LINE,
}


def signals(house: House) -> dict[Action, Signal]:
    """The signal for each play that this house has."""
    if house.deal == "face-down":
        found = {Action.HIT: Signal.SCRATCH, Action.STAND: Signal.TUCK, **_SHOWING_THE_CARDS}
    else:
        found = {Action.HIT: Signal.TAP, Action.STAND: Signal.WAVE, **_SHOWING_THE_CARDS}
    if house.max_hands < 2:
        del found[Action.SPLIT]
    if house.surrender == "none":
        del found[Action.SURRENDER]
    return found


def gesture(signal: Signal, house: House) -> str:
    """What the player does, in words that follow "the player"."""
    return (_WITH_LAMMERS if house.has_lammers else _GESTURES)[signal]


def shows_cards(action: Action, house: House) -> bool:
    """Whether the dealer sees the cards of a player who makes this play."""
    return house.deal == "face-up" or action in _SHOWING_THE_CARDS


def decision(signal: Signal | None, said: Action | None, house: House) -> Action | None:
    """What the player has decided, or None where the dealer must ask for a clear signal."""
    meant = next((play for play, own in signals(house).items() if own is signal), None)
    return meant if said in (None, meant) else None


def explain_decision(signal: Signal | None, said: Action | None, house: House) -> str:
    if signal is None:
        return "a word alone is no decision: the camera must see a hand signal"
    play = decision(signal, said, house)
    if play is None:
        return "the word and the signal disagree, so do nothing until the player is clear"
    return f"a player who {gesture(signal, house)} wants to {play.word}"


def signal_rules(house: House) -> list[str]:
    return [
        "Players decide by hand signal, so that the camera over the table sees it. If there is"
        " only a word, or the word and the signal disagree, ask for a clear signal.",
        *(
            f"To {play.word}, a player {gesture(own, house)}."
            for play, own in signals(house).items()
        ),
    ]
