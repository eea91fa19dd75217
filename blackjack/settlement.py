"""Settling one wager: its stake, the player's net, the outcome and the reason."""

from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from blackjack.actions import surrenders_early
from blackjack.hand import Standing
from blackjack.house import House
from blackjack.money import CENT, ZERO, Money, at_odds, either_way, odds_text, round_down
from blackjack.side_bets import SIDE_BETS, pay_table
from blackjack.unknown import Unknown

HAND = "hand"
INSURANCE = "insurance"
INSURANCE_PAYS = Fraction(2)


class Outcome(StrEnum):
    WIN = "win"
    LOSE = "lose"
    PUSH = "push"
    BLACKJACK = "blackjack"
    BUST = "bust"
    SURRENDER = "surrender"
    EVEN_MONEY = "even money"


class Stake(NamedTuple):
    """A finished hand and the money on it."""

    standing: Standing
    bet: Money
    double: Money = ZERO
    split: bool = False
    surrendered: bool = False
    even_money: bool = False
    played_first: bool = False  # a card was taken before the surrender, so it cannot be early

    @property
    def amount(self) -> Money:
        return self.bet + self.double


class Line(NamedTuple):
    """One wager's entry in the ledger."""

    wager: str  # "hand", "insurance" or a side bet's name
    stake: Money
    net: Money  # the player's profit or loss
    outcome: Outcome
    reason: str
    dealer: Standing
    hand: Stake | None = None  # on a hand's line
    exact: Fraction | None = None  # the net before rounding, in hundredths, where it is rounded
    paid_on: str | None = None  # the pay table line of a winning side bet

    @property
    def right_nets(self) -> frozenset[Money]:
        """The net, and the unrounded amount, which is never wrong."""
        unrounded = frozenset() if self.exact is None else either_way(self.exact, CENT)
        return unrounded | {self.net}


def is_live(standing: Standing, *, surrendered: bool) -> bool:
    """Whether the dealer must draw for this hand."""
    return not (standing.bust or standing.natural or surrendered)


def natural_pay(bet: Money, house: House) -> Money:
    return house.rounded(at_odds(bet, house.blackjack_pays))


def settle_hands(
    hands: Sequence[Stake], dealer: Standing, house: House, *, ace_up: bool
) -> list[Line | Unknown]:
    """A line for each hand of one box."""
    if dealer.natural:
        return _against_natural(hands, dealer, house, ace_up)
    return [settle_hand(hand, dealer, house) for hand in hands]


def settle_hand(hand: Stake, dealer: Standing, house: House) -> Line | Unknown:
    """One hand against a dealer who has no natural."""
    player, stake = hand.standing, hand.amount
    if player.bust:
        return _line(hand, dealer, -stake, Outcome.BUST, "a bust loses whatever the dealer holds")
    if hand.surrendered:
        return _surrendered(hand, dealer, house, "a surrender loses half the bet")
    if player.natural:
        return _even_money(hand, dealer) if hand.even_money else _natural(hand, dealer, house)
    if player.points is None:
        return Unknown("a player's card was not seen")
    if dealer.points is None:
        return Unknown("the dealer's final total is not known")
    said = f"{player}{' after a split' if hand.split and player.points == 21 else ''}"
    said += ", doubled," if hand.double else ""
    if dealer.bust:
        return _line(hand, dealer, stake, Outcome.WIN, f"{said} wins, as the dealer busts")
    if player.points > dealer.points:
        return _line(hand, dealer, stake, Outcome.WIN, f"{said} beats {dealer}")
    if player.points < dealer.points:
        return _line(hand, dealer, -stake, Outcome.LOSE, f"{said} loses to {dealer}")
    return _line(hand, dealer, ZERO, Outcome.PUSH, f"{said} pushes {dealer}")


def settle_insurance(stake: Money, dealer: Standing) -> Line:
    if dealer.natural:
        net = round_down(at_odds(stake, INSURANCE_PAYS), CENT)
        reason = f"insurance pays {odds_text(INSURANCE_PAYS)}, as the dealer has blackjack"
        return Line(INSURANCE, stake, net, Outcome.WIN, reason, dealer)
    reason = "insurance loses, as the dealer has no blackjack"
    return Line(INSURANCE, stake, -stake, Outcome.LOSE, reason, dealer)


def settle_side_bet(
    name: str, stake: Money, paid_on: str | None, dealer: Standing, house: House
) -> Line:
    """`paid_on` is the pay table line that `side_bets.paying_line` found."""
    title = SIDE_BETS[name].title
    if paid_on is None:
        return Line(name, stake, -stake, Outcome.LOSE, f"{title} loses", dealer)
    odds = dict(pay_table(name, house))[paid_on]
    exact = at_odds(stake, odds)
    reason = f"{title} pays {odds_text(odds)} on {paid_on.replace('_', ' ')}"
    net = round_down(exact, CENT)
    return Line(name, stake, net, Outcome.WIN, reason, dealer, exact=exact, paid_on=paid_on)


def right_results(line: Line) -> frozenset[Outcome]:
    """The ways that a dealer may rightly call a hand's result."""
    hand = line.hand
    right = {Outcome.WIN if line.net > 0 else Outcome.LOSE if line.net < 0 else Outcome.PUSH}
    if line.outcome in (Outcome.LOSE, Outcome.BUST, Outcome.SURRENDER):
        right.add(Outcome.LOSE)
    if hand and hand.standing.natural:
        right.add(Outcome.BLACKJACK)
    if hand and hand.standing.bust:
        right.add(Outcome.BUST)
    if hand and hand.surrendered:
        right.add(Outcome.SURRENDER)
    return frozenset(right)


def _line(hand: Stake, dealer: Standing, net: Money, outcome: Outcome, reason: str) -> Line:
    return Line(HAND, hand.amount, net, outcome, reason, dealer, hand)


def _rounded(line: Line, exact: Fraction, house: House) -> Line:
    # However coarse the rounding, a player cannot lose more than the stake.
    net = max(house.rounded(exact), -line.stake)
    note = "" if net == exact else f", rounded to {house.round_to.short}"
    return line._replace(net=net, exact=exact, reason=line.reason + note)


def _natural(hand: Stake, dealer: Standing, house: House) -> Line:
    reason = f"blackjack pays {odds_text(house.blackjack_pays)}"
    line = _line(hand, dealer, ZERO, Outcome.BLACKJACK, reason)
    return _rounded(line, at_odds(hand.bet, house.blackjack_pays), house)


def _even_money(hand: Stake, dealer: Standing) -> Line:
    reason = "even money pays 1:1 whatever the dealer holds"
    return _line(hand, dealer, hand.bet, Outcome.EVEN_MONEY, reason)


def _surrendered(hand: Stake, dealer: Standing, house: House, reason: str) -> Line:
    line = _line(hand, dealer, ZERO, Outcome.SURRENDER, reason)
    return _rounded(line, Fraction(-int(hand.amount), 2), house)


NATURAL_TAKES = {
    "original": "only the original bet",
    "bb+1": "the bust hands' stakes and one bet",
    "obbo": "the bust hands' stakes and one bet for each live hand",
    "all": "every stake",
}


def _against_natural(
    hands: Sequence[Stake], dealer: Standing, house: House, ace_up: bool
) -> list[Line | Unknown]:
    hand = hands[0]
    if len(hands) == 1 and not hand.split and not hand.standing.bust:
        if hand.surrendered and surrenders_early(house, ace_up) and not hand.played_first:
            reason = "an early surrender loses half the bet, even to a blackjack"
            return [_surrendered(hand, dealer, house, reason)]
        if hand.surrendered:
            reason = "a late surrender loses the whole bet to a blackjack"
            return [_line(hand, dealer, -hand.bet, Outcome.LOSE, reason)]
        if hand.standing.natural and hand.even_money:
            return [_even_money(hand, dealer)]
        if hand.standing.natural:
            return [_line(hand, dealer, ZERO, Outcome.PUSH, "blackjack pushes blackjack")]
    rule = house.dealer_natural_takes
    extra_stakes = len(hands) > 1 or hand.double or hand.split
    if extra_stakes and rule in ("bb+1", "obbo") and any(h.standing.points is None for h in hands):
        return [Unknown("a player's card was not seen")] * len(hands)
    lines: list[Line | Unknown] = []
    for hand, loss in zip(hands, _losses_to_natural(hands, rule), strict=True):
        outcome = Outcome.BUST if hand.standing.bust else Outcome.LOSE
        reason = f"{hand.standing} loses to blackjack"
        if extra_stakes:
            reason = f"the dealer's blackjack takes {NATURAL_TAKES[rule]}"
        lines.append(_line(hand, dealer, -loss, outcome, reason))
    return lines


def _losses_to_natural(hands: Sequence[Stake], rule: str) -> list[Money]:
    losses, one_bet_taken = [], False
    for hand in hands:
        if rule == "all" or (hand.standing.bust and rule != "original"):
            losses.append(hand.amount)
        else:
            losses.append(hand.bet if rule == "obbo" or not one_bet_taken else ZERO)
            one_bet_taken = True
    return losses
