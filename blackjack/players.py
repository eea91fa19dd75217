"""Players to fill the seats of a dealt round. They are scenery, not strategy advice."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Protocol

from blackjack.actions import Action, full_insurance
from blackjack.cards import Card, Cards
from blackjack.hand import total
from blackjack.house import House
from blackjack.money import Money, round_down


class Player(Protocol):
    def choose(self, hand: Cards, up: Card, choices: Sequence[Action]) -> Action:
        """One of `choices`: the legal plays, or the answers to an offer, with `DECLINE`.

        For a switch, `hand` is the cards of both hands.
        """

    def double_stake(self, bet: Money, house: House) -> Money: ...

    def insurance_stake(self, bet: Money, house: House) -> Money: ...


@dataclass
class CasualPlayer:
    """Plays sensibly, except for the share `whim` of choices, which are any legal one."""

    rng: Random
    whim: float = 0.04
    insures: float = 0.3

    def choose(self, hand: Cards, up: Card, choices: Sequence[Action]) -> Action:
        if self.rng.random() < self.whim:
            return self.rng.choice(choices)
        if Action.SWITCH in choices:
            return Action.SWITCH if _better_switched(hand) else Action.DECLINE
        if Action.INSURE in choices:
            return choices[0] if self.rng.random() < self.insures else Action.DECLINE
        if Action.STAND in choices and Action.HIT not in choices and len(hand) > 2:
            return _after_double(hand, up, choices)
        return next((wish for wish in _wishes(hand, up) if wish in choices), choices[-1])

    def double_stake(self, bet: Money, house: House) -> Money:
        return self._perhaps_less(bet, house) if house.double_for_less else bet

    def insurance_stake(self, bet: Money, house: House) -> Money:
        full = full_insurance(bet, house)
        half = next((stake for stake in full if stake % house.round_to == 0), full[-1])
        return self._perhaps_less(half, house) if house.insurance_for_less else half

    def _perhaps_less(self, full: Money, house: House) -> Money:
        if self.rng.random() >= self.whim:
            return full
        return round_down(full // 2, house.round_to) or full


def _better_switched(cards: Cards) -> bool:
    def worth(*hands: Cards) -> int:
        counts = [total(hand).points for hand in hands]
        return sum(max(points - 16, 0) + 2 * (points in (10, 11)) for points in counts)

    return worth((cards[0], cards[3]), (cards[2], cards[1])) > worth(cards[:2], cards[2:])


def _after_double(hand: Cards, up: Card, choices: Sequence[Action]) -> Action:
    points = total(hand).points
    if points <= 11 and Action.DOUBLE in choices:
        return Action.DOUBLE
    hopeless = points < 17 and not 2 <= up.value <= 7
    return Action.SURRENDER if hopeless and Action.SURRENDER in choices else Action.STAND


def _wishes(hand: Cards, up: Card) -> list[Action]:
    """What the player would like to do, in order."""
    count, weak_dealer = total(hand), 2 <= up.value <= 6
    wishes = []
    if hand[0].value in (1, 8) or (weak_dealer and hand[0].value in (2, 3, 6, 7, 9)):
        wishes.append(Action.SPLIT)
    if not count.soft and count.points == 16 and up.value in (1, 10):
        wishes.append(Action.SURRENDER)
    if count.points == 11 or (
        weak_dealer and count.low in (7, 8, 9, 10) and 9 <= count.points < 19
    ):
        wishes.append(Action.DOUBLE)
    stands_on = 18 if count.soft else 13 if weak_dealer else 17
    return [*wishes, Action.STAND if count.points >= stands_on else Action.HIT, Action.STAND]
