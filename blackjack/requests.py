"""A player's request as a whole: the move, what the hand has already done, and the stake."""

from typing import NamedTuple

from blackjack.actions import (
    PLAYS,
    Action,
    Refusal,
    double_stake_refusal,
    insurance_stake_refusal,
    refusal,
    split_stake_refusal,
)
from blackjack.cards import UNSEEN, Card, Cards
from blackjack.house import House
from blackjack.money import ZERO, Money

_ENDS_THE_HAND = (Action.STAND, Action.DOUBLE, Action.SURRENDER, Action.EVEN_MONEY)


class Request(NamedTuple):
    action: Action
    cards: Cards
    up: Card
    bet: Money = ZERO
    stake: Money = ZERO  # put out with a double, a split or insurance; zero where it is the usual
    hands: int = 1  # that the box holds now
    done: tuple[Action, ...] = ()

    def refusal(self, house: House) -> Refusal | None:
        ended = [action for action in self.done if action in _ENDS_THE_HAND]
        if ended and self.action in PLAYS and self.action is not Action.STAND:
            return Refusal(f"the hand was over after the {ended[0].word}")
        ace_up = None if self.up is UNSEEN else self.up.is_ace
        refused = refusal(self.action, self.cards, house, hands=self.hands, ace_up=ace_up)
        return refused or (self._stake_refusal(house) if self.stake and self.bet else None)

    def _stake_refusal(self, house: House) -> Refusal | None:
        if self.action is Action.INSURE:
            return insurance_stake_refusal(self.bet, self.stake, house)
        if self.action is Action.DOUBLE:
            return double_stake_refusal(self.bet, self.stake, house)
        return split_stake_refusal((self.bet, self.stake))

    def why_allowed(self, house: House) -> str:
        """The rule that allows it, for a request that is not refused."""
        if self.action is Action.HIT:
            if self.hands > 1 and self.cards[0].is_ace:
                return "this house lets split aces draw"
            return "any hand under 21 may take a card, wisely or not"
        if self.action is Action.DOUBLE:
            cards = "any two cards" if house.double_on == "any" else f"hard {house.double_on}"
            also = ", after a split too" * (self.hands > 1)
            return f"this house doubles on {cards}{also}{', and for less' * house.double_for_less}"
        if self.action is Action.SPLIT:
            aces = ", aces too" if self.hands > 1 and self.cards[0].is_ace else ""
            return f"two cards of one {house.split_by} split, up to {house.max_hands} hands{aces}"
        if self.action is Action.INSURE:
            share = "up to half" if house.insurance_for_less else "half"
            return f"against an ace any hand may be insured, for {share} the bet"
        if self.action is Action.SURRENDER:
            return "this house takes a surrender as the first decision on two cards"
        if self.action is Action.EVEN_MONEY:
            return "a blackjack may take even money against an ace"
        return "a player may stand on any total"
