"""The arithmetic of a settled wager, set out as dealers do it."""

from fractions import Fraction

from blackjack.house import House
from blackjack.money import Money, at_odds, odds_text
from blackjack.settlement import INSURANCE, INSURANCE_PAYS, Line, Outcome, natural_pay
from blackjack.side_bets import pay_table


def working(line: Line, house: House) -> str:
    """The sum, after the reason where the sum alone does not give it."""
    reason = line.reason[0].upper() + line.reason[1:]
    if line.outcome is Outcome.BLACKJACK:
        return natural_working(line.stake, house)
    if line.outcome is Outcome.SURRENDER:
        half = Fraction(int(line.stake), 2)
        return f"Half of {line.stake.short} is {_amount(half)}{_rounding(half, -line.net)}"
    if line.net == 0:
        return f"{reason}, so the bet stays"
    if line.net < 0:
        part = "" if -line.net == line.stake else f" of the {line.stake.short}"
        return f"{reason}: take {(-line.net).short}{part}"
    if line.wager == INSURANCE:
        return f"{reason}: {odds_sum(line.stake, INSURANCE_PAYS)}"
    if line.paid_on:
        return f"{reason}: {odds_sum(line.stake, dict(pay_table(line.wager, house))[line.paid_on])}"
    if line.hand and line.hand.double:
        return f"{reason}: {line.hand.bet.short} + {line.hand.double.short} = {line.net.short}"
    return f"{reason}: pay {line.net.short}"


def natural_working(bet: Money, house: House) -> str:
    """`35 at 3:2: 35 + 17.50 = 52.50`, or `35 at 6:5: 6 for each 5, so 7 x 6 = 42`."""
    odds, paid = house.blackjack_pays, natural_pay(bet, house)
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
