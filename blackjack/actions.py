"""The player's choices and when each is legal. Play and replay both ask here."""

from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from blackjack.cards import UNSEEN, Card
from blackjack.hand import TWENTY_ONE, may_be_natural, total
from blackjack.house import MOST_HANDS, House
from blackjack.money import CENT, Money, either_way


class Action(StrEnum):
    """The values are the hand log's letters."""

    HIT = "H"
    STAND = "S"
    DOUBLE = "D"
    SPLIT = "P"
    SURRENDER = "R"
    INSURE = "I"
    DECLINE = "N"
    EVEN_MONEY = "E"

    @property
    def word(self) -> str:
        return self.name.lower().replace("_", " ")


PLAYS = (Action.HIT, Action.STAND, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)
OPENERS = (Action.INSURE, Action.DECLINE, Action.SPLIT)  # they come before a hand is played
DRAWS = (Action.HIT, Action.DOUBLE)
_DOUBLE_TOTALS = {"9-11": (9, 10, 11), "10-11": (10, 11)}


class Refusal(NamedTuple):
    reason: str
    setting: str | None = None  # the line of a house file that would allow it


def refusal(
    action: Action,
    hand: Sequence[Card],
    house: House,
    *,
    hands: int = 1,
    ace_up: bool | None = None,
) -> Refusal | None:
    """Why the house refuses `action` on these cards, or None when it is allowed.

    `hands` is how many hands the box holds now. What is not known (an unseen card, `ace_up` of
    None) never counts against the player.
    """
    if action in (Action.STAND, Action.DECLINE):
        return None
    if action in (Action.INSURE, Action.EVEN_MONEY):
        return up_card_refusal(action, ace_up, house) or _offer_refusal(action, hand, house, hands)
    if UNSEEN not in hand and (points := total(hand).points) >= TWENTY_ONE:
        if points > TWENTY_ONE:
            return Refusal("the hand is already bust")
        return Refusal("a hand of 21 takes no card and must stand")
    if action is Action.SURRENDER:
        return _surrender_refusal(hand, house, hands) or up_card_refusal(action, ace_up, house)
    if action is Action.SPLIT:
        if len(hand) != 2:
            return Refusal("only the first two cards can be split")
        return split_refusal(hand, house, hands + 1)
    if hands > 1 and hand[0].is_ace and not house.hit_split_aces:
        return Refusal("split aces get one card each", "hit_split_aces = true")
    return _double_refusal(hand, house, hands) if action is Action.DOUBLE else None


def legal_plays(
    hand: Sequence[Card], house: House, *, hands: int = 1, ace_up: bool | None = None
) -> list[Action]:
    return [play for play in PLAYS if not refusal(play, hand, house, hands=hands, ace_up=ace_up)]


def up_card_refusal(action: Action, ace_up: bool | None, house: House) -> Refusal | None:
    """The part of `refusal` that turns on the up card."""
    if action in (Action.INSURE, Action.EVEN_MONEY) and ace_up is False:
        offer = "insurance" if action is Action.INSURE else "even money"
        return Refusal(f"{offer} is offered only against an ace")
    if action is Action.SURRENDER and ace_up and house.surrender == "early-except-ace":
        return Refusal("no surrender against an ace", 'surrender = "early"')
    return None


def surrenders_early(house: House, ace_up: bool) -> bool:
    """Whether a surrender stands even if the dealer turns out to have a natural."""
    return house.surrender == "early" or (house.surrender == "early-except-ace" and not ace_up)


def surrender_rule(house: House) -> str:
    """As it is printed on the felt."""
    if house.surrender == "early-except-ace":
        return "early surrender, not against an ace"
    return f"{'no' if house.surrender == 'none' else house.surrender} surrender"


def split_refusal(kept: Sequence[Card], house: House, hands: int) -> Refusal | None:
    """Why cards `kept`, one for each hand, cannot be split so that the box holds `hands`."""
    seen = [card for card in kept if card is not UNSEEN]
    if len({card.value for card in seen}) > 1:
        return Refusal("only a pair can be split")
    if house.split_by == "rank" and len({card.rank for card in seen}) > 1:
        return Refusal("this house splits only cards of one rank", 'split_by = "value"')
    if hands > house.max_hands:
        reason = f"a box holds at most {house.max_hands} hand{'s' * (house.max_hands > 1)}"
        return Refusal(reason, f"max_hands = {min(hands, MOST_HANDS)}")
    if hands > 2 and seen and seen[0].is_ace and not house.resplit_aces:
        return Refusal("aces are not resplit", "resplit_aces = true")
    return None


def split_stake_refusal(bets: Sequence[Money]) -> Refusal | None:
    return Refusal("split hands carry equal bets") if len(set(bets)) > 1 else None


def double_stake_refusal(bet: Money, double: Money, house: House) -> Refusal | None:
    if double > bet:
        return Refusal("a double cannot be more than the bet")
    if double < bet and not house.double_for_less:
        return Refusal("this house does not double for less", "double_for_less = true")
    return None


def full_insurance(bet: Money, house: House) -> list[Money]:
    """The stakes that count as half the bet: the exact half first, then that rounded."""
    half = Fraction(int(bet), 2)
    exact = sorted(either_way(half, CENT))
    return exact + sorted(either_way(half, house.round_to) - {*exact, 0})


def insurance_stake_refusal(bet: Money, stake: Money, house: House) -> Refusal | None:
    full = full_insurance(bet, house)
    if stake in full:
        return None
    if stake > max(full):
        return Refusal("insurance cannot be more than half the bet")
    if not house.insurance_for_less:
        return Refusal("insurance here is exactly half the bet", "insurance_for_less = true")
    return None


def _offer_refusal(
    action: Action, hand: Sequence[Card], house: House, hands: int
) -> Refusal | None:
    if len(hand) != 2 or hands > 1:
        return Refusal("the offer closes once the hand is played")
    if action is Action.INSURE:
        return None
    if not may_be_natural(hand):
        return Refusal("even money is only for a blackjack")
    if not house.even_money:
        return Refusal("this house does not offer even money", "even_money = true")
    return None


def _surrender_refusal(hand: Sequence[Card], house: House, hands: int) -> Refusal | None:
    first = len(hand) == 2 and hands == 1
    if house.surrender == "none":
        return Refusal("this house has no surrender", 'surrender = "late"' if first else None)
    return None if first else Refusal("surrender is only the first decision on an unsplit hand")


def _double_refusal(hand: Sequence[Card], house: House, hands: int) -> Refusal | None:
    if len(hand) != 2:
        return Refusal("a double is only on two cards")
    if hands > 1 and not house.double_after_split:
        return Refusal("no double after a split", "double_after_split = true")
    if house.double_on == "any" or UNSEEN in hand:
        return None
    count = total(hand)
    if count.soft or count.points not in _DOUBLE_TOTALS[house.double_on]:
        return Refusal(f"this house doubles only on hard {house.double_on}", 'double_on = "any"')
    return None
