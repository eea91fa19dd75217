"""Settling one wager: its stake, the player's net, the outcome and the reason."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from blackjack.actions import surrenders_early
from blackjack.hand import TWENTY_ONE, TWENTY_TWO, Standing
from blackjack.house import House, Stage
from blackjack.money import CENT, ZERO, Money, at_odds, either_way, odds_text, round_down
from blackjack.patterns import Facts, PayLine
from blackjack.side_bets import line_words, pay_table, side_bet
from blackjack.unknown import PLAYER_CARD_UNSEEN, UP_CARD_UNKNOWN, Unknown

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
    BONUS = "bonus"


class Stake(NamedTuple):
    """A finished hand and the money on it."""

    standing: Standing
    bet: Money
    double: Money = ZERO  # all the added stakes
    split: bool = False
    surrendered: bool = False  # or rescued, after a double
    even_money: bool = False
    played_first: bool = False  # a card was taken before the surrender, so it cannot be early
    free: Money = ZERO  # how much of the bet and the double is lammers
    free_bet: bool = False  # the bet itself is one
    last_double: Money | None = ZERO  # after a redouble; None when the record does not give it

    @property
    def amount(self) -> Money:
        return self.bet + self.double if self.double else self.bet

    @property
    def own(self) -> Money:
        """The player's own money, which is all that can be lost."""
        return self.amount - self.free if self.free else self.amount

    @property
    def lammers(self) -> int:
        return -(-int(self.free) // int(self.bet)) if self.free and self.bet else 0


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
    paid_on: str | None = None  # the name of a bonus, or of a winning side bet's line
    code: str = ""  # the rule that settled it; `reason` says the same in words
    odds: Fraction | None = None  # of a blackjack, a bonus or a winning side bet
    prize: Money = ZERO  # a fixed prize on top of the net, often paid away from the table
    envy: Money = ZERO  # a fixed prize for each other player

    @property
    def right_nets(self) -> frozenset[Money]:
        """The net, and the unrounded amount, which is never wrong; with any prize or without."""
        if self.exact is None:
            return frozenset((self.net,))
        nets = either_way(self.exact, CENT) | {self.net}
        return nets | {net + self.prize for net in nets} if self.prize else nets


def is_live(standing: Standing, *, surrendered: bool) -> bool:
    """Whether the dealer must draw for this hand."""
    return not (standing.bust or standing.natural or surrendered or standing.won)


def envy_prize(standing: Standing, ups: tuple[str, ...]) -> Money:
    """What a hand may win for each other player, given the ranks that the up card may have."""
    made = (line for line in standing.bonuses if line.pattern.fits_round(Facts(ups)) is not False)
    return max((line.envy for line in made), default=ZERO)


def natural_pay(bet: Money, house: House) -> Money:
    return house.rounded(at_odds(bet, house.blackjack_pays))


def settle_hands(
    hands: Sequence[Stake], dealer: Standing, house: House, *, ace_up: bool
) -> list[Line | Unknown]:
    """A line for each hand of one box."""
    if dealer.natural:
        return _against_natural(hands, dealer, house, ace_up)
    if len(hands) == 1:
        return [settle_hand(hands[0], dealer, house)]
    return [settle_hand(hand, dealer, house) for hand in hands]


def settle_hand(hand: Stake, dealer: Standing, house: House) -> Line | Unknown:
    """One hand by itself. What a dealer's natural takes from a box is for `settle_hands`."""
    player, stages = hand.standing, house.order_of_settlement
    special = hand.surrendered or player.natural or player.bonuses or dealer.natural
    if not special and player.points is not None:
        # Most hands can be decided only by a bust or by the totals, so spare them the rest.
        stages = _ORDINARY if dealer.points != TWENTY_TWO.points else stages
    for stage in stages:
        if line := _STAGES[stage](hand, dealer, house):
            return line
    raise AssertionError("the last stage settles every hand")


def settle_insurance(stake: Money, dealer: Standing) -> Line:
    if dealer.natural:
        net = round_down(at_odds(stake, INSURANCE_PAYS), CENT)
        reason = f"insurance pays {odds_text(INSURANCE_PAYS)}, as the dealer has blackjack"
        return Line(INSURANCE, stake, net, Outcome.WIN, reason, dealer, code="insurance-wins")
    reason = "insurance loses, as the dealer has no blackjack"
    return Line(INSURANCE, stake, -stake, Outcome.LOSE, reason, dealer, code="insurance-loses")


def settle_side_bet(
    name: str, stake: Money, paid_on: str | None, dealer: Standing, house: House
) -> Line:
    """`paid_on` is the pay table line that `side_bets.paying_line` found."""
    title = side_bet(name, house).title
    if paid_on is None:
        reason = f"{title} loses"
        return Line(name, stake, -stake, Outcome.LOSE, reason, dealer, code="side-bet-loses")
    odds = dict(pay_table(name, house))[paid_on]
    exact = at_odds(stake, odds)
    reason = f"{title} pays {odds_text(odds)} on {line_words(name, paid_on, house)}"
    net = round_down(exact, CENT)
    return Line(
        name, stake, net, Outcome.WIN, reason, dealer, None, exact, paid_on, "side-bet-wins", odds
    )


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


def _line(
    hand: Stake, dealer: Standing, net: Money, outcome: Outcome, code: str, reason: str
) -> Line:
    # Twice as quick as calling the class, and an audit settles each kind of hand this way.
    fields = (
        HAND,
        hand.amount,
        net,
        outcome,
        reason,
        dealer,
        hand,
        None,
        None,
        code,
        None,
        ZERO,
        ZERO,
    )
    return tuple.__new__(Line, fields)


def _rounded(
    hand: Stake, dealer: Standing, house: House, exact: Fraction, outcome: Outcome, why: "_Why"
) -> Line:
    code, reason, odds = why
    # However coarse the rounding, a player cannot lose more than the stake.
    net = house.rounded(exact) if exact.numerator > 0 else max(house.rounded(exact), -hand.own)
    if exact.denominator != 1 or exact.numerator != net:
        reason = f"{reason}, rounded to {house.round_to.short}"
    return Line(HAND, hand.amount, net, outcome, reason, dealer, hand, exact, None, code, odds)


_Why = tuple[str, str, Fraction | None]  # a line's code, reason and odds


def _bust(hand: Stake, dealer: Standing, house: House) -> Line | None:
    points = hand.standing.points
    if points is None or points <= TWENTY_ONE:
        return None
    reason = "a bust loses whatever the dealer holds"
    return _line(hand, dealer, -hand.own, Outcome.BUST, "bust", reason)


def _surrender(hand: Stake, dealer: Standing, house: House) -> Line | Unknown | None:
    if not hand.surrendered:
        return None
    if hand.double and house.rescue != "none":
        return _rescue(hand, dealer, house)
    if dealer.natural:
        return None
    return _half_lost(hand, dealer, house, "surrender", "a surrender loses half the bet")


def _rescue(hand: Stake, dealer: Standing, house: House) -> Line | Unknown:
    if house.rescue == "half":
        return _half_lost(hand, dealer, house, "rescue", "a rescue loses half of all that is out")
    if hand.last_double is None:
        return Unknown("the stake of the last double is not known", "last-double-unknown")
    lost = min(hand.amount - (hand.last_double or hand.double), hand.own)
    cost = "all but the last double" if hand.last_double else "the original bet"
    return _line(hand, dealer, -lost, Outcome.SURRENDER, "rescue", f"a rescue loses {cost}")


def _half_lost(hand: Stake, dealer: Standing, house: House, code: str, reason: str) -> Line:
    half = Fraction(-int(hand.own), 2)
    return _rounded(hand, dealer, house, half, Outcome.SURRENDER, (code, reason, None))


def _natural(hand: Stake, dealer: Standing, house: House) -> Line | Unknown | None:
    if not hand.standing.natural or hand.surrendered:
        return None
    if hand.even_money:
        reason = "even money pays 1:1 whatever the dealer holds"
        return _line(hand, dealer, hand.bet, Outcome.EVEN_MONEY, "even-money", reason)
    bonus = _bonus_line(hand, dealer, house, Outcome.BLACKJACK) if hand.standing.bonuses else None
    if bonus and (house.bonus_beats_natural or house.natural_tie == "win" or not dealer.natural):
        return bonus
    odds = house.blackjack_pays
    why = "natural", f"blackjack pays {odds_text(odds)}", odds
    if dealer.natural and house.natural_tie == "push":
        reason = "blackjack pushes blackjack"
        return _line(hand, dealer, ZERO, Outcome.PUSH, "naturals-push", reason)
    if dealer.natural:
        why = "natural-wins-tie", f"blackjack beats blackjack and pays {odds_text(odds)}", odds
    return _rounded(hand, dealer, house, at_odds(hand.bet, odds), Outcome.BLACKJACK, why)


def _bonus(hand: Stake, dealer: Standing, house: House) -> Line | Unknown | None:
    if hand.surrendered:
        return None
    if hand.standing.points is None:
        return PLAYER_CARD_UNSEEN
    return _bonus_line(hand, dealer, house, Outcome.BONUS) if hand.standing.bonuses else None


def _bonus_line(
    hand: Stake, dealer: Standing, house: House, outcome: Outcome
) -> Line | Unknown | None:
    facts = Facts(dealer.ups, hand.standing.natural, dealer.natural)
    perhaps: list[PayLine] = []
    for bonus in hand.standing.bonuses:
        holds = bonus.pattern.fits_round(facts)
        if holds is not False:
            perhaps.append(bonus)
        if holds:
            break
    else:
        return UP_CARD_UNKNOWN if perhaps else None
    # A prize is right paid or unpaid, so an up card that decides only a prize leaves no doubt.
    if any(other.pays != bonus.pays for other in perhaps):
        return UP_CARD_UNKNOWN
    why = "bonus", f"{bonus.said} wins at once and pays {odds_text(bonus.pays)}", bonus.pays
    line = _rounded(hand, dealer, house, at_odds(hand.amount, bonus.pays), outcome, why)
    prize = max(one.prize(hand.bet) for one in perhaps)
    return line._replace(paid_on=bonus.name, prize=prize, envy=max(one.envy for one in perhaps))


def _dealer_natural(hand: Stake, dealer: Standing, house: House) -> Line | None:
    if not dealer.natural:
        return None
    reason = f"{hand.standing} loses to blackjack"
    return _line(hand, dealer, -hand.own, Outcome.LOSE, "dealer-natural", reason)


def _dealer_22(hand: Stake, dealer: Standing, house: House) -> Line | None:
    if dealer.points != TWENTY_TWO.points or hand.standing.points is None:
        return None
    said = _said(hand.standing.points, hand.split, hand.double > 0)
    return _line(hand, dealer, ZERO, Outcome.PUSH, "dealer-22", f"{said} pushes the dealer's 22")


def _totals(hand: Stake, dealer: Standing, house: House) -> Line | Unknown:
    points = hand.standing.points
    if points is None:
        return PLAYER_CARD_UNSEEN
    if dealer.points is None:
        return Unknown("the dealer's final total is not known", "dealer-total-unknown")
    sign, outcome, code, reason = _compared(
        points, dealer.points, hand.split, hand.double > 0, house.ties
    )
    net = hand.amount if sign > 0 else -hand.own if sign else ZERO
    return _line(hand, dealer, net, outcome, code, reason)


@cache
def _compared(
    points: int, dealer: int, split: bool, doubled: bool, ties: str
) -> tuple[int, Outcome, str, str]:
    said = _said(points, split, doubled)
    if dealer > TWENTY_ONE:
        return 1, Outcome.WIN, "dealer-bust", f"{said} wins, as the dealer busts"
    if points > dealer:
        return 1, Outcome.WIN, "higher", f"{said} beats {dealer}"
    if points < dealer:
        return -1, Outcome.LOSE, "lower", f"{said} loses to {dealer}"
    if ties == "lose":
        return -1, Outcome.LOSE, "tie-loses", f"{said} ties {dealer}, and a tie loses"
    return 0, Outcome.PUSH, "tie", f"{said} pushes {dealer}"


def _said(points: int, split: bool, doubled: bool) -> str:
    count = f"{points} after a split" if split and points == TWENTY_ONE else str(points)
    return f"{count}, doubled," if doubled else count


_STAGES: dict[Stage, Callable[[Stake, Standing, House], Line | Unknown | None]] = {
    Stage.BUST: _bust,
    Stage.SURRENDER: _surrender,
    Stage.NATURAL: _natural,
    Stage.BONUS: _bonus,
    Stage.DEALER_NATURAL: _dealer_natural,
    Stage.DEALER_22: _dealer_22,
    Stage.TOTALS: _totals,
}
_ORDINARY = (Stage.BUST, Stage.TOTALS)

NATURAL_TAKES = {
    "original": "only the original bet",
    "bb+1": "the bust hands' stakes and one bet",
    "obbo": "the bust hands' stakes and one bet for each live hand",
    "all": "every stake",
}


def _against_natural(
    hands: Sequence[Stake], dealer: Standing, house: House, ace_up: bool
) -> list[Line | Unknown]:
    lines = [settle_hand(hand, dealer, house) for hand in hands]
    lost = [
        at
        for at, line in enumerate(lines)
        if isinstance(line, Line) and line.code in ("bust", "dealer-natural")
    ]
    if not lost:
        return lines
    first, rule = hands[0], house.dealer_natural_takes
    alone = len(hands) == 1 and not first.split
    if alone and first.surrendered and not first.standing.bust:
        return [_surrendered_to_natural(first, dealer, house, ace_up)]
    extra_stakes = not alone or first.double
    unseen = any(hand.standing.points is None for hand in hands)
    if extra_stakes and rule in ("bb+1", "obbo") and unseen:
        return [PLAYER_CARD_UNSEEN] * len(hands)
    for at, loss in zip(lost, _losses_to_natural([hands[at] for at in lost], rule), strict=True):
        hand = hands[at]
        outcome = Outcome.BUST if hand.standing.bust else Outcome.LOSE
        code, reason = "dealer-natural", f"{hand.standing} loses to blackjack"
        if extra_stakes:
            code, reason = "natural-takes", f"the dealer's blackjack takes {NATURAL_TAKES[rule]}"
        lines[at] = _line(hand, dealer, -loss, outcome, code, reason)
    return lines


def _surrendered_to_natural(hand: Stake, dealer: Standing, house: House, ace_up: bool) -> Line:
    if surrenders_early(house, ace_up) and not hand.played_first:
        reason = "an early surrender loses half the bet, even to a blackjack"
        return _half_lost(hand, dealer, house, "early-surrender", reason)
    reason = "a late surrender loses the whole bet to a blackjack"
    return _line(hand, dealer, -hand.bet, Outcome.LOSE, "late-surrender", reason)


def _losses_to_natural(hands: Sequence[Stake], rule: str) -> list[Money]:
    losses, one_bet_taken = [], False
    for hand in hands:
        if rule == "all" or (hand.standing.bust and rule != "original"):
            losses.append(hand.own)
        elif hand.free_bet:
            losses.append(ZERO)
        else:
            losses.append(hand.bet if rule == "obbo" or not one_bet_taken else ZERO)
            one_bet_taken = True
    return losses
