"""Tokes: bets that a player makes for the dealer, which ride on the player's hand."""

from fractions import Fraction
from typing import NamedTuple

from blackjack.house import House
from blackjack.money import ZERO, Money, at_odds, odds_text
from blackjack.settlement import Line, Outcome

TOKE = "toke"


class Toke(NamedTuple):
    """A settled bet for the dealer."""

    stake: Money
    net: Money
    reason: str

    @property
    def dropped(self) -> Money:
        """What goes into the toke box: a winning bet is never left to ride."""
        return self.stake + self.net if self.net > 0 else ZERO


def takes_tokes(house: House) -> bool:
    return house.floor.tokes != "none"


def settle_toke(stake: Money, line: Line, house: House) -> Toke | None:
    """`line` is the player's hand. None after a split or a surrender, where houses differ."""
    hand = line.hand
    if hand is None or hand.split or hand.surrendered:
        return None
    if line.net < 0:
        return Toke(stake, -stake, "the hand loses, so the house takes the toke")
    if line.net == 0:
        return Toke(stake, ZERO, "the hand pushes, so the toke stays where it is")
    if line.outcome is not Outcome.BLACKJACK:
        if hand.double:
            return Toke(stake, stake, "the toke was not doubled, so it wins 1:1 on its own stake")
        return Toke(stake, stake, "the hand wins, so the toke is paid 1:1")
    if house.floor.tokes == "even-money":
        return Toke(stake, stake, "a toke is paid 1:1 here, even on a blackjack")
    odds = Fraction(line.exact or int(line.net)) / int(hand.bet)
    exact = at_odds(stake, odds)
    net, reason = house.rounded(exact), f"a blackjack pays the toke {odds_text(odds)} too"
    if net != exact:
        reason = f"{reason}, rounded {house.rounding} to {house.round_to.short}"
    return Toke(stake, net, reason)


def toke_rules(house: House) -> list[str]:
    if not takes_tokes(house):
        return []
    return [
        "A toke is a tip. A player may bet one for you beside their own bet, and it wins, loses or"
        " pushes with their hand. It is not doubled when they double.",
        "A winning toke is paid 1:1, even on a blackjack."
        if house.floor.tokes == "even-money"
        else "A winning toke is paid 1:1, but on a blackjack it gets the blackjack's odds and"
        " rounding.",
        "When a toke wins, its stake and its winnings both go into the toke box, where dealers'"
        " tips are kept. After a loss or a push nothing goes in.",
    ]
