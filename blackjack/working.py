"""The arithmetic of a settled wager, set out as dealers do it."""

from fractions import Fraction

from blackjack.house import House
from blackjack.money import Money, at_odds, odds_text
from blackjack.settlement import HAND, INSURANCE, INSURANCE_PAYS, Line, Outcome
from blackjack.side_bets import pay_table


def working(line: Line, house: House) -> str:
    """The sum, after the reason where the sum alone does not give it."""
    reason = line.reason[0].upper() + line.reason[1:]
    if line.outcome is Outcome.BLACKJACK:
        return odds_working(line.stake, house.blackjack_pays) + _rounding(line, house)
    if line.outcome is Outcome.SURRENDER:
        half = _amount(Fraction(int(line.stake), 2))
        return f"Half of {line.stake.short} is {half}{_rounding(line, house)}"
    if line.net == 0:
        return f"{reason}, so the bet stays"
    if line.net < 0:
        part = "" if -line.net == line.stake else f" of the {line.stake.short}"
        return f"{reason}: take {(-line.net).short}{part}"
    if line.wager == INSURANCE:
        return f"{reason}. {odds_working(line.stake, INSURANCE_PAYS)}"
    if line.wager != HAND and line.paid_on:
        odds = dict(pay_table(line.wager, house))[line.paid_on]
        return f"{reason}. {odds_working(line.stake, odds)}"
    if line.hand and line.hand.double:
        return f"{reason}: {line.hand.bet.short} + {line.hand.double.short} = {line.net.short}"
    return f"{reason}: pay {line.net.short}"


def odds_working(stake: Money, odds: Fraction) -> str:
    """`35 at 3:2: 35 + 17.50 = 52.50`, or `35 at 6:5: 6 for each 5, so 7 x 6 = 42`."""
    exact = at_odds(stake, odds)
    start, paid = f"{stake.short} at {odds_text(odds)}:", _amount(exact)
    if odds == Fraction(3, 2):
        return f"{start} {stake.short} + {_amount(exact - int(stake))} = {paid}"
    units, rest = divmod(int(stake), odds.denominator * 100)
    if odds.denominator == 1 or not units:
        times = odds.numerator if odds.denominator == 1 else odds
        return f"{start} {stake.short} x {times} = {paid}"
    whole = units * odds.numerator
    start += f" {odds.numerator} for each {odds.denominator}, so {units} x {odds.numerator}"
    if not rest:
        return f"{start} = {paid}"
    odd = _amount(at_odds(Money(rest), odds))
    return f"{start} = {whole}, and {odd} on the odd {Money(rest).short} makes {paid}"


def _rounding(line: Line, house: House) -> str:
    if line.exact is None or line.exact == line.net:
        return ""
    way = "up" if abs(line.net) > abs(line.exact) else "down"
    return f", rounded {way} to {abs(line.net).short}"


def _amount(hundredths: Fraction) -> str:
    whole = Money(int(hundredths))
    return whole.short if whole == hundredths else f"just over {whole.short}"
