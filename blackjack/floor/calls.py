"""What a dealer calls out to the floor, and what waits for the floor's approval."""

from typing import NamedTuple

from blackjack.actions import Action
from blackjack.cards import Cards
from blackjack.floor.settings import Response
from blackjack.floor.signals import shows_cards
from blackjack.hand import total
from blackjack.house import House
from blackjack.money import ZERO, Money

_RULES = {
    Response.NONE: "{} needs no call.",
    Response.CALL: "{} is called out.",
    Response.APPROVAL: "{} is called out and waits for approval.",
}
_UNUSUAL = {
    Action.HIT: "A hit on hard 17 or more",
    Action.DOUBLE: "A double on hard 12 or more",
    Action.SPLIT: "A split of ten-value cards",
}


class FloorCall(NamedTuple):
    response: Response
    reason: str
    words: str  # what is called out, where there is a call

    @property
    def explanation(self) -> str:
        return self.reason if self.response is Response.NONE else f'{self.reason} "{self.words}!"'


class Thresholds(NamedTuple):
    """The amounts from which one kind of money is called, and approved."""

    subject: str
    words: str
    call_from: Money | None
    approve_from: Money | None

    def response(self, amount: Money) -> Response:
        if self.approve_from is not None and amount >= self.approve_from:
            return Response.APPROVAL
        if self.call_from is not None and amount >= self.call_from:
            return Response.CALL
        return Response.NONE

    def call(self, amount: Money) -> FloorCall:
        reason = f"That is {amount.short}. {self.rule}"
        return FloorCall(self.response(amount), reason, f"{self.words}, {amount.short}")

    @property
    def rule(self) -> str:
        subject, call, approve = self.subject, self.call_from, self.approve_from
        if approve is not None and (call is None or call >= approve):
            return f"{subject} needs no call under {approve.short}, and approval from there up."
        if call is None:
            return f"{subject} needs no call."
        if approve is None:
            if call:
                return f"{subject} is called out from {call.short} up."
            return f"{subject} is always called out."
        if call:
            called = f"{subject} is called out from {call.short} up."
            return f"{called} From {approve.short} up it needs approval."
        return f"{subject} is always called out. From {approve.short} up it needs approval."


def for_cash(house: House) -> Thresholds:
    return Thresholds("Cash", "Changing", house.floor.call_cash_from, house.floor.approve_cash_from)


def for_bets(house: House) -> Thresholds:
    floor = house.floor
    return Thresholds("A bet", "Checks play", floor.call_bet_from, floor.approve_bet_from)


def for_colour(house: House) -> Thresholds:
    return Thresholds("A colour-up", "Colour coming in", ZERO, house.floor.approve_colour_from)


def unusual_plays(house: House) -> dict[Action, Response]:
    """What the unusual form of each play needs, for the plays whose cards the dealer can see."""
    floor = house.floor
    needs = {
        Action.HIT: floor.hit_hard_17,
        Action.DOUBLE: floor.double_hard_12,
        Action.SPLIT: floor.split_tens,
    }
    if house.double_on != "any":
        del needs[Action.DOUBLE]
    if house.max_hands < 2:
        del needs[Action.SPLIT]
    return {play: need for play, need in needs.items() if shows_cards(play, house)}


def play_call(play: Action, hand: Cards, house: House) -> FloorCall:
    """For a hit, double or split that the house allows."""
    count = total(hand)
    held = f"{'soft' if count.soft else 'hard'} {count.points}"
    if play is Action.SPLIT:
        unusual, words = hand[0].value == 10, "Splitting tens"
        ordinary = "These are not ten-value cards, so the split needs no call."
    elif play is Action.DOUBLE:
        unusual, words = not count.soft and count.points >= 12, f"Doubling {held}"
        ordinary = f"This is {held}, not hard 12 or more, so the double needs no call."
    else:
        unusual, words = not count.soft and count.points >= 17, f"Hitting {held}"
        ordinary = f"This is {held}, not hard 17 or more, so the hit needs no call."
    if not unusual:
        return FloorCall(Response.NONE, ordinary, "")
    response = unusual_plays(house).get(play, Response.NONE)
    return FloorCall(response, _RULES[response].format(_UNUSUAL[play]), words)


def money_call_rules(house: House) -> list[str]:
    return [
        "The floor is the supervisor who watches your table. Some things you call out, and go on."
        " Others you call out, and then wait until the floor has approved them.",
        *money_thresholds(house),
        f'The call for a bet is "{for_bets(house).words}". Checks is a dealer\'s word for chips.',
    ]


def money_thresholds(house: House) -> list[str]:
    return [kind(house).rule for kind in (for_cash, for_bets, for_colour)]


def play_call_rules(house: House) -> list[str]:
    plays = unusual_plays(house)
    return [
        *(_RULES[response].format(_UNUSUAL[play]) for play, response in plays.items()),
        "Any other play that the rules allow needs no call." if plays else "No play needs a call.",
    ]


def call_rules(house: House) -> list[str]:
    return [*money_call_rules(house), *play_call_rules(house)]
