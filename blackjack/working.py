"""The arithmetic of a settled wager, set out as dealers do it."""

from fractions import Fraction

from blackjack.house import House
from blackjack.money import Money, at_odds, odds_text
from blackjack.settlement import INSURANCE, INSURANCE_PAYS, Line, Outcome, Stake


def working(line: Line, house: House) -> str:
    """The sum, after the reason where the sum alone does not give it."""
    reason = line.reason[0].upper() + line.reason[1:]
    if line.outcome is Outcome.BLACKJACK:
        sum_ = natural_working(line.stake, house, line.odds)
        return sum_ if line.code == "natural" else f"{reason}. {sum_}"
    if line.outcome is Outcome.BONUS and line.odds and line.exact is not None:
        return f"{reason}: {odds_sum(line.stake, line.odds)}{_rounding(line.exact, line.net)}"
    if line.outcome is Outcome.SURRENDER and line.exact is not None:
        half = -line.exact
        return f"Half of {_amount(half * 2)} is {_amount(half)}{_rounding(half, -line.net)}"
    if line.hand and line.hand.free:
        return f"{reason}: {_with_lammers(line.hand, line.net, line.outcome)}"
    return _plain_working(line, reason)


def _with_lammers(hand: Stake, net: Money, outcome: Outcome) -> str:
    if net > 0 and not hand.own:
        return f"a lammer is paid like money, so pay {net.short}"
    if net > 0:
        return f"{hand.own.short} + {hand.free.short} in lammers = {net.short}"
    if net < 0:
        return f"take {(-net).short} of the player's own money, and pick up the lammers"
    if outcome is Outcome.PUSH:
        return "pay nothing, and pick up the lammers"
    return "only lammers are lost, so take no money"


def _plain_working(line: Line, reason: str) -> str:
    if line.net == 0:
        return f"{reason}, so the bet stays"
    if line.net < 0:
        part = "" if -line.net == line.stake else f" of the {line.stake.short}"
        return f"{reason}: take {(-line.net).short}{part}"
    if line.wager == INSURANCE:
        return f"{reason}: {odds_sum(line.stake, INSURANCE_PAYS)}"
    if line.paid_on and line.odds:
        return f"{reason}: {odds_sum(line.stake, line.odds)}"
    if line.hand and line.hand.double:
        return f"{reason}: {line.hand.bet.short} + {line.hand.double.short} = {line.net.short}"
    return f"{reason}: pay {line.net.short}"


def natural_working(bet: Money, house: House, odds: Fraction | None = None) -> str:
    """`35 at 3:2: 35 + 17.50 = 52.50`, or `35 at 6:5: 6 for each 5, so 7 x 6 = 42`."""
    odds = odds or house.blackjack_pays
    paid = house.rounded(at_odds(bet, odds))
    start = f"{bet.short} at {odds_text(odds)}:"
    units, rest = _in_units(bet, odds)
    if odds.denominator > 2 and units and rest and paid == rest + 100 * units * odds.numerator:
        rule = f"{odds.numerator} for each {odds.denominator} and even money on the rest"
        return f"{start} {rule}, so {units} x {odds.numerator} + {rest.short} = {paid.short}"
    return f"{start} {odds_sum(bet, odds)}{_rounding(at_odds(bet, odds), paid)}"


def odds_sum(stake: Money, odds: Fraction) -> str:
    exact = at_odds(stake, odds)
    paid = _amount(exact)
    if odds == Fraction(3, 2):
        return f"{stake.short} + {_amount(exact - int(stake))} = {paid}"
    units, rest = _in_units(stake, odds)
    if odds.denominator == 1 or not units:
        return f"{stake.short} x {odds} = {paid}"
    start = f"{odds.numerator} for each {odds.denominator}, so {units} x {odds.numerator}"
    if not rest:
        return f"{start} = {paid}"
    odd = f"{_amount(at_odds(rest, odds))} on the odd {rest.short}"
    return f"{start} = {units * odds.numerator}, and {odd} makes {paid}"


def side_bet_sum(stake: Money, odds: Fraction) -> str:
    """`5:2, which is 5 for each 2. The bet of 6 is 3 x 2, so pay 3 x 5 = 15`."""
    units, rest = _in_units(stake, odds)
    if odds.denominator == 1 or odds == Fraction(3, 2) or not units:
        return f"{odds_text(odds)}, so {odds_sum(stake, odds)}"
    to, one, paid = odds.numerator, odds.denominator, _amount(at_odds(stake, odds))
    start = f"{odds_text(odds)}, which is {to} for each {one}. The bet"
    if rest:
        odd = _amount(at_odds(rest, odds))
        return f"{start} is {units} x {one} + {rest.short}, so pay {units} x {to} + {odd} = {paid}"
    if units == 1:
        return f"{start} is {stake.short}, so pay {paid}"
    return f"{start} of {stake.short} is {units} x {one}, so pay {units} x {to} = {paid}"


def _in_units(stake: Money, odds: Fraction) -> tuple[int, Money]:
    """At 6:5, how many fives the stake holds, and what is left over."""
    units, rest = divmod(int(stake), odds.denominator * 100)
    return units, Money(rest)


def _rounding(exact: Fraction, settled: Money) -> str:
    if exact == settled:
        return ""
    return f", rounded {'up' if settled > exact else 'down'} to {settled.short}"


def _amount(hundredths: Fraction) -> str:
    whole = Money(int(hundredths))
    return whole.short if whole == hundredths else f"just over {whole.short}"
