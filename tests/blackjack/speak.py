"""Asking the engine in the words of the table."""

from random import Random

import upcard
from blackjack.actions import Action, refusal
from blackjack.cards import UNSEEN, cards
from blackjack.house_file import house_from_toml
from blackjack.shoe import Shoe
from blackjack.table import Bet, play_round
from tests.houses import house, house_text


def ledger(hands, *, dealer, bet="10", rules=None, **more):
    return upcard.settle(hands, dealer=dealer, bet=bet, house=house(**rules or {}), **more)


def net(hands, **how):
    return ledger(hands, **how).net.short


def nets(hands, **how):
    return [line.net.short for line in ledger(hands, **how).lines]


def refused(letter, hand, *, hands=1, ace_up=None, done=(), up=UNSEEN, **rules):
    return refusal(
        Action(letter), cards(hand), house(**rules), hands=hands, ace_up=ace_up, done=done, up=up
    )


def with_bonus(*conditions, **keys):
    """`classic` with a bonus for each of these conditions, at 5:1 unless it gives its own odds."""
    lines = (
        f'{{ name = "bonus {at}", {own}{"" if "pays" in own else ", pays = 5"} }}'
        for at, own in enumerate(conditions)
    )
    return house_from_toml(f"{house_text(**keys)}bonus = [{', '.join(lines)}]")


class Scripted:
    """A player who makes the given choices in turn."""

    def __init__(self, letters):
        self.left = [Action(letter) for letter in letters.split()]

    def choose(self, hand, up, choices):
        assert self.left[0] in choices
        return self.left.pop(0)

    def double_stake(self, bet, rules):
        return bet

    def insurance_stake(self, bet, rules):
        return upcard.Money(bet // 2)


def deal(top, choices="", *, seats=(1,), side_bets=(), **rules):
    """A round from a shoe stacked with `top`, in which every scripted choice is used."""
    own, player = house(**rules), Scripted(choices)
    stakes = tuple((name, upcard.money(5)) for name in side_bets)
    bets = [Bet(seat, upcard.money(10), stakes) for seat in seats]
    dealt = play_round(Shoe.of(own, Random(0), cards(top)), own, bets, player)
    assert not player.left
    return dealt
