"""A player's request as a whole: the move, what the hand has already done, and the stake."""

from typing import NamedTuple

from blackjack.actions import (
    Action,
    Refusal,
    double_stake_refusal,
    full_double,
    insurance_stake_refusal,
    is_free,
    refusal,
    split_stake_refusal,
)
from blackjack.cards import Card, Cards
from blackjack.describe import double_cards
from blackjack.house import House
from blackjack.money import ZERO, Money


class Request(NamedTuple):
    action: Action
    cards: Cards
    up: Card
    bet: Money = ZERO
    stake: Money = ZERO  # put out with a double, a split or insurance; zero where it is the usual
    hands: int = 1  # that the bet has become by splitting
    done: tuple[Action, ...] = ()
    double: Money = ZERO  # added by earlier doubles; zero where each was in full

    def refusal(self, house: House) -> Refusal | None:
        refused = refusal(
            self.action, self.cards, house, hands=self.hands, done=self.done, up=self.up
        )
        return refused or (self._stake_refusal(house) if self.stake and self.bet else None)

    def _stake_refusal(self, house: House) -> Refusal | None:
        if self.action is Action.INSURE:
            return insurance_stake_refusal(self.bet, self.stake, house)
        if self.action is Action.DOUBLE:
            added = self.double or full_double(self.bet, self.done.count(Action.DOUBLE))
            return double_stake_refusal(self.bet + added, self.stake, house)
        return split_stake_refusal((self.bet, self.stake))

    def why_allowed(self, house: House) -> str:
        """The rule that allows it, for a request that is not refused."""
        split_ace = self.hands > 1 and self.cards[0].is_ace
        if is_free(self.action, self.cards, house):
            return f"this {self.action.word} is free, so the house puts up a lammer"
        if self.action is Action.HIT and split_ace:
            return "this house lets split aces draw"
        if self.action is Action.DOUBLE:
            return self._why_double(house)
        if self.action is Action.SPLIT:
            rule = f"two cards of one {house.split_by} split, up to {house.max_hands} hands"
            return f"{rule}, aces too" if split_ace else rule
        if self.action is Action.INSURE:
            share = "up to half" if house.insurance_for_less else "half"
            return f"against an ace any hand may be insured, for {share} the bet"
        if self.action is Action.SURRENDER and Action.DOUBLE in self.done:
            return "this house lets a doubled hand that is not bust be rescued"
        if self.action is Action.SURRENDER and house.surrender_any_time:
            return "this house takes a surrender after hits and splits too"
        return _ALWAYS[self.action]

    def _why_double(self, house: House) -> str:
        if Action.DOUBLE in self.done:
            return f"this house lets a hand double up to {house.max_doubles} times"
        clauses = [f"this house doubles on {double_cards(house)}"]
        if self.hands > 1:
            clauses.append("after a split too")
        if house.double_for_less:
            clauses.append("and for less")
        return ", ".join(clauses)


_ALWAYS = {
    Action.HIT: "any hand under 21 may take a card, wisely or not",
    Action.STAND: "a player may stand on any total",
    Action.SURRENDER: "this house takes a surrender as the first decision on two cards",
    Action.EVEN_MONEY: "a blackjack may take even money against an ace",
    Action.DECLINE: "a player may turn down any offer",
    Action.SWITCH: "the two second cards may be switched before either hand is played",
}
