"""Mistakes in settling a wager, and the amounts that each would give."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from blackjack.hand import TWENTY_ONE, standing_at
from blackjack.house import House
from blackjack.money import CENT, ZERO, Money, at_odds, either_way, money, round_down
from blackjack.settlement import (
    HAND,
    INSURANCE,
    Line,
    Outcome,
    natural_pay,
    settle_hand,
)
from blackjack.side_bets import pay_table, side_bet

_Nets = Callable[[Line, House], Iterable[Money]]
SIDE_BET = "side bet"  # stands for any of them in `SettlingMistake.wagers`
_NATURAL_ODDS = (Fraction(3, 2), Fraction(6, 5), Fraction(2), Fraction(7, 5))
_BONUS_ODDS = (Fraction(3, 2), Fraction(2))  # that a dealer may bring from another game
_ROUNDING_STEPS = (money("0.50"), money("1"))


class SettlingMistake(NamedTuple):
    name: str
    explanation: str
    wagers: tuple[str, ...]
    nets: _Nets

    def amounts(self, line: Line, house: House) -> list[Money]:
        """The player's net on this line, for each way of making the mistake. All are wrong."""
        if (line.wager if line.wager in (HAND, INSURANCE) else SIDE_BET) not in self.wagers:
            return []
        if not (nets := dict.fromkeys(self.nets(line, house))):
            return []
        right = line.right_nets
        return [net for net in nets if net not in right]


def _times(line: Line, times: int) -> Money:
    """Only the player's own money can be taken, but lammers are paid too."""
    return (line.hand.own if line.hand and times < 0 else line.stake) * times


def _on(outcome: Outcome, *times_stake: int) -> _Nets:
    """On that outcome, the net is one of these multiples of the stake."""
    return lambda line, house: (
        [_times(line, n) for n in times_stake] if line.outcome is outcome else []
    )


def _on_winner(times_stake: int) -> _Nets:
    return lambda line, house: [_times(line, times_stake)] if line.net > 0 else []


def overdrawn_line(line: Line, house: House) -> Line | None:
    """The hand's line against all the cards of a dealer who overdrew."""
    if line.hand is None or line.dealer.overdrawn_to is None:
        return None
    against_all = settle_hand(line.hand, standing_at(line.dealer.overdrawn_to), house)
    return against_all if isinstance(against_all, Line) else None


def _overdraw(line: Line, house: House) -> Iterator[Money]:
    if against_all := overdrawn_line(line, house):
        yield against_all.net


def _insurance_wrong_odds(line: Line, house: House) -> Iterator[Money]:
    if line.outcome is Outcome.WIN:
        for odds in (Fraction(1), Fraction(3, 2), Fraction(3)):
            yield round_down(at_odds(line.stake, odds), CENT)


def _wrong_rounding(line: Line, house: House) -> Iterator[Money]:
    if line.exact is not None:
        for step in (house.round_to, *_ROUNDING_STEPS):
            yield from sorted(either_way(line.exact, step))


def _paid_at(bet: Money, odds: Fraction, house: House) -> Iterator[Money]:
    exact = at_odds(bet, odds)
    yield house.rounded(exact)
    yield round_down(exact, CENT)
    yield from (round_down(exact, step) for step in _ROUNDING_STEPS)


def _natural_wrong_odds(line: Line, house: House) -> Iterator[Money]:
    if line.outcome is Outcome.BLACKJACK:
        for odds in _NATURAL_ODDS:
            if odds != house.blackjack_pays:
                yield from _paid_at(line.stake, odds, house)


def _paid_as_natural(*, split: bool) -> _Nets:
    def nets(line: Line, house: House) -> Iterator[Money]:
        hand = line.hand
        if not hand or hand.split != split or hand.standing.natural or line.dealer.natural:
            return
        if hand.standing.points == TWENTY_ONE:
            yield from _paid_at(line.stake, house.blackjack_pays, house)

    return nets


def _even_money_paid_in_full(line: Line, house: House) -> Iterator[Money]:
    if line.outcome is Outcome.EVEN_MONEY:
        yield natural_pay(line.stake, house)


def _double_ignored(line: Line, house: House) -> Iterator[Money]:
    if line.hand and line.hand.double and abs(line.net) == line.stake:
        yield line.hand.bet if line.net > 0 else -line.hand.bet


def _surrender_mischarged(line: Line, house: House) -> Iterator[Money]:
    if line.hand and line.hand.surrendered and line.code != "rescue":
        half = Fraction(-int(line.stake), 2)
        yield from (-line.stake, ZERO, house.rounded(half), round_down(half, CENT))


def _extra_stake_taken(line: Line, house: House) -> Iterator[Money]:
    if line.dealer.natural and line.outcome in (Outcome.LOSE, Outcome.BUST):
        yield _times(line, -1)


def _push_paid(line: Line, house: House) -> Iterator[Money]:
    if line.outcome is Outcome.PUSH:
        yield line.stake
        if line.dealer.natural:
            yield natural_pay(line.stake, house)


def _loser_left(line: Line, house: House) -> Iterator[Money]:
    if line.outcome in (Outcome.LOSE, Outcome.BUST):
        yield ZERO


def _bonus_unpaid(line: Line, house: House) -> Iterator[Money]:
    if line.hand and line.code == "bonus":
        plain = line.hand._replace(standing=line.hand.standing._replace(bonuses=()))
        if isinstance(without := settle_hand(plain, line.dealer, house), Line):
            yield without.net
        yield line.stake


def _bonus_after_double(line: Line, house: House) -> Iterator[Money]:
    hand = line.hand
    if hand and hand.double and line.net > 0:
        for bonus in house.bonuses:
            if not bonus.pattern.after_double and bonus.pattern.may_count(hand.standing.points):
                yield house.rounded(at_odds(line.stake, bonus.pays))
                yield house.rounded(at_odds(hand.bet, bonus.pays)) + hand.double


def _bonus_wrong_odds(line: Line, house: House) -> Iterator[Money]:
    if line.code == "bonus":
        for odds in dict.fromkeys((*(bonus.pays for bonus in house.bonuses), *_BONUS_ODDS)):
            # A plain 21 paid at blackjack odds is likelier to have been taken for a blackjack.
            if line.odds != 1 or odds != house.blackjack_pays:
                yield house.rounded(at_odds(line.stake, odds))


def _by_rule(codes: tuple[str, ...], times_stake: int) -> _Nets:
    return lambda line, house: [line.stake * times_stake] if line.code in codes else []


def _lammers_off(*outcomes: Outcome) -> _Nets:
    """The net is short by one lammer or more."""

    def nets(line: Line, house: House) -> Iterator[Money]:
        if line.hand and line.hand.free and line.outcome in outcomes:
            yield from (line.net - line.hand.free, line.net - min(line.hand.bet, line.hand.free))

    return nets


def _rescue_mischarged(line: Line, house: House) -> Iterator[Money]:
    if line.hand and line.code == "rescue":
        halves = (Fraction(-int(stake), 2) for stake in (line.stake, line.hand.bet))
        yield from (-line.stake, ZERO, -line.hand.bet, *map(house.rounded, halves))


def _at_other_lines(outcome: Outcome) -> _Nets:
    def nets(line: Line, house: House) -> Iterator[Money]:
        if line.outcome is outcome:
            usual = side_bet(line.wager, house).usual
            for _, odds in (*pay_table(line.wager, house)[::-1], *usual):
                yield round_down(at_odds(line.stake, odds), CENT)

    return nets


def _hand(name: str, explanation: str, nets: _Nets) -> SettlingMistake:
    return SettlingMistake(name, explanation, (HAND,), nets)


def _insurance(name: str, explanation: str, nets: _Nets) -> SettlingMistake:
    return SettlingMistake(name, explanation, (INSURANCE,), nets)


def _side_bet(name: str, explanation: str, nets: _Nets) -> SettlingMistake:
    return SettlingMistake(name, explanation, (SIDE_BET,), nets)


SETTLING_MISTAKES = (
    _hand("overdraw", "The hand was settled against cards drawn past the stop.", _overdraw),
    _insurance("insurance-unpaid", "Winning insurance was not paid.", _on(Outcome.WIN, -1, 0)),
    _insurance("insurance-wrong-odds", "Insurance was not paid at 2:1.", _insurance_wrong_odds),
    _insurance("insurance-left", "Losing insurance was not taken.", _on(Outcome.LOSE, 0)),
    _hand("bonus-unpaid", "A bonus hand was settled as an ordinary one.", _bonus_unpaid),
    _hand("bonus-after-double", "A bonus was paid on a doubled hand.", _bonus_after_double),
    _hand("bonus-wrong-odds", "A bonus was paid at another line's odds.", _bonus_wrong_odds),
    _hand(
        "22-paid", "A hand was paid, though the dealer's 22 pushes.", _by_rule(("dealer-22",), 1)
    ),
    _hand(
        "lammer-unpaid", "A winning lammer was not paid.", _lammers_off(Outcome.WIN, Outcome.BONUS)
    ),
    _hand(
        "lammer-charged",
        "The player was charged for a lammer that lost.",
        _lammers_off(Outcome.LOSE, Outcome.BUST),
    ),
    _hand(
        "tie-pushed",
        "A tie was pushed, though this house does not push it.",
        _by_rule(("tie-loses", "natural-wins-tie"), 0),
    ),
    _hand("rescue-mischarged", "A rescue cost the wrong amount.", _rescue_mischarged),
    _hand("wrong-rounding", "The amount was not rounded as this house does.", _wrong_rounding),
    _hand("natural-paid-even", "A blackjack was paid even money.", _on(Outcome.BLACKJACK, 1)),
    _hand("natural-wrong-odds", "A blackjack was paid at other odds.", _natural_wrong_odds),
    _hand(
        "split-21-paid-as-natural",
        "A 21 after a split was paid as a blackjack.",
        _paid_as_natural(split=True),
    ),
    _hand(
        "drawn-21-paid-as-natural",
        "A 21 of three or more cards was paid as a blackjack.",
        _paid_as_natural(split=False),
    ),
    _hand(
        "even-money-paid-as-natural",
        "A player who took even money was paid blackjack odds.",
        _even_money_paid_in_full,
    ),
    _hand("double-ignored", "A doubled hand was settled on its first bet only.", _double_ignored),
    _hand("surrender-mischarged", "A surrender cost the wrong share.", _surrender_mischarged),
    _hand(
        "extra-stake-taken",
        "A dealer's blackjack took a double or split stake that the house returns.",
        _extra_stake_taken,
    ),
    _hand("bust-paid", "A bust hand was paid.", _on(Outcome.BUST, 1)),
    _hand("push-paid", "A push was paid as a win.", _push_paid),
    _hand("push-taken", "A push was taken as a loss.", _on(Outcome.PUSH, -1)),
    _hand("loser-paid", "A losing hand was paid.", _on(Outcome.LOSE, 1)),
    _hand("loser-left", "A losing bet was left on the table.", _loser_left),
    _hand("winner-taken", "A winning bet was taken.", _on_winner(-1)),
    _hand("winner-unpaid", "A winning hand was not paid.", _on_winner(0)),
    _side_bet("side-bet-unpaid", "A winning side bet was not paid.", _on(Outcome.WIN, -1, 0)),
    _side_bet(
        "side-bet-wrong-odds",
        "A side bet was paid at another line's odds.",
        _at_other_lines(Outcome.WIN),
    ),
    _side_bet("side-bet-left", "A losing side bet was not taken.", _on(Outcome.LOSE, 0)),
    _side_bet("side-bet-loser-paid", "A losing side bet was paid.", _at_other_lines(Outcome.LOSE)),
)


def diagnose(
    lines: Sequence[Line], net: Money, house: House
) -> tuple[SettlingMistake, Line] | None:
    """The first mistake that makes these lines add up to `net`, and a line it was made on."""
    right = [line.right_nets for line in lines]
    for mistake in SETTLING_MISTAKES:
        amounts = [mistake.amounts(line, house) for line in lines]
        if not any(amounts):
            continue
        # Each sum that can be reached so far, with the first line at fault on the way there.
        sums: dict[Money, Line | None] = {ZERO: None}
        for line, wrong, nets in zip(lines, amounts, right, strict=True):
            sums = {
                so_far + amount: at_fault or (line if amount in wrong else None)
                for amount in (*wrong, *nets)
                for so_far, at_fault in sums.items()
            }
        if at_fault := sums.get(net):
            return mistake, at_fault
    return None
