"""Comparing a claim's amounts and results with what the engine says was due."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, product
from typing import NamedTuple

from audit.checks.amounts import as_net
from audit.checks.claims import Claim, HandClaim
from audit.checks.settlements import Reading, count_readings, doubt, readings
from audit.codes import UNEXPLAINED
from audit.reading.layout import Amounts
from audit.reading.rows import Notation
from audit.reading.word_cells import Result
from blackjack.actions import Action, full_insurance, unrecorded_doubles_refusal, up_card_refusal
from blackjack.dealer import DealerHand
from blackjack.house import MOST_HANDS, House
from blackjack.money import ZERO, Money
from blackjack.settlement import HAND, Line, Outcome, right_results
from blackjack.unknown import Unknown

_MOST_GUESSES = 256
_MOST_READINGS = 700
_WORDS = {
    Action.DOUBLE: "a double",
    Action.SURRENDER: "a surrender",
    Action.EVEN_MONEY: "even money",
    Action.INSURE: "insurance",
    Action.SPLIT: "a split",
}


class Compared(NamedTuple):
    """One recorded amount beside the lines that it covers."""

    lines: tuple[Line, ...]
    recorded: Money
    right: bool
    doubt: str | None = None  # why other lines are possible too

    @property
    def due(self) -> Money:
        return sum((line.net for line in self.lines), ZERO)

    def cause(self, house: House) -> tuple[str, str]:
        """The likely mistake, and the wager that it was made on."""
        from blackjack.mistakes.settling import diagnose

        found = diagnose(self.lines, self.recorded, house)
        return (found[0].name, found[1].wager) if found else (UNEXPLAINED, self.lines[0].wager)


class WrongResult(NamedTuple):
    hand: int
    called: Result
    line: Line


class Verdict(NamedTuple):
    net: Compared | None = None
    own_nets: tuple[Compared, ...] = ()
    wrong_results: tuple[WrongResult, ...] = ()
    unchecked: str | None = None
    perhaps: tuple[Action, ...] = ()  # unrecorded choices that would explain the amount

    @property
    def wrong_amounts(self) -> list[Compared]:
        return [amount for amount in (self.net, *self.own_nets) if amount and not amount.right]


class Judge:
    def __init__(self, house: House, notation: Notation) -> None:
        self.house, self.notation = house, notation

    def verdict(self, claim: Claim, dealer: DealerHand) -> Verdict:
        if any(hand.play.misfit for hand in claim.hands):
            return Verdict(unchecked="the actions do not fit the cards")
        if len(claim.hands) > MOST_HANDS:  # and the ways to settle it grow with each hand
            return Verdict(unchecked="the box has more hands than any house allows")
        if len(claim.hands) > 1 and count_readings(claim, self.house) > _MOST_READINGS:
            return Verdict(unchecked="too little is recorded of the split's hands to settle them")
        verdict = self._as_claimed(claim, dealer)
        suspect = verdict.net is None or not verdict.net.right
        if self.notation.has_actions or claim.net is None or not suspect:
            return verdict
        on_hands = claim.net
        if net := verdict.net:
            on_hands = net.recorded - sum(line.net for line in net.lines if not line.hand)
        for choices, other in islice(self._unrecorded(claim, dealer, on_hands), _MOST_GUESSES):
            explained = self._as_claimed(other, dealer)
            if explained.net and explained.net.right:
                what = " and ".join(_WORDS[choice] for choice in dict.fromkeys(choices))
                reason = f"only {what} explains the amount, and the file does not record actions"
                if explained.net.doubt and verdict.net is None and verdict.unchecked:
                    reason = verdict.unchecked  # the amount may be right with no such choice too
                return explained._replace(net=None, unchecked=reason, perhaps=choices)
        return verdict

    def _as_claimed(self, claim: Claim, dealer: DealerHand) -> Verdict:
        possible = list(readings(claim, dealer, self.house))
        why = doubt(claim, dealer, self.house) if len(possible) > 1 else None
        own = dict(claim.own_nets)
        reasons: list[str] = []
        net = self._net(claim, possible, why, reasons)
        compared = []
        for wager, value in own.items():
            if wager in possible[0]:
                kind = self.notation.amounts.get(f"{wager}_net") or self._kind(claim)
                compared.append(_compare([wager], value, kind, None, possible, why, reasons))
            elif value:
                reasons.append(f"there is an amount for {wager} but no stake")
        result_reasons: list[str] = []
        results = [
            _result(index, hand.result, possible, why, result_reasons)
            for index, hand in enumerate(claim.hands)
            if hand.result
        ]
        if net is None and not reasons:
            reasons = result_reasons if results else [_nothing_to_compare(claim)]
        return Verdict(
            net,
            tuple(filter(None, compared)),
            () if net and not net.right else tuple(filter(None, results)),
            reasons[0] if reasons else None,
        )

    def _kind(self, claim: Claim) -> Amounts:
        return Amounts.NET if claim.is_net else self.notation.amounts.get("net", Amounts.NET)

    def _net(
        self, claim: Claim, possible: list[Reading], why: str | None, reasons: list[str]
    ) -> Compared | None:
        kind = self._kind(claim)
        result = claim.hands[0].result
        if claim.net is None:
            return None
        if claim.hands[0].bet is None:
            if self.notation.has_bets:
                reasons.append(_nothing_to_compare(claim))
            return None
        if kind is Amounts.UNSIGNED and result is None:
            reasons.append("the amount has no sign, and the row no result")
            return None
        elsewhere = self.notation.outside_net.union(dict(claim.own_nets))
        wagers = [wager for wager in possible[0] if wager not in elsewhere]
        # A wager whose own column is blank on this row may be in the net, or nowhere.
        blank = [wager for wager in wagers if f"{wager}_net" in self.notation.amounts]
        if not blank:
            return _compare(wagers, claim.net, kind, result, possible, why, reasons)
        inside = _compare(wagers, claim.net, kind, result, possible, why, [])
        if inside and inside.right and not inside.doubt:
            return inside
        reasons.append(f"the amount for {blank[0]} is blank")
        wagers = [wager for wager in wagers if wager not in blank]
        outside = _compare(wagers, claim.net, kind, result, possible, why, reasons)
        may_be_inside = inside is None or inside.right
        return inside if may_be_inside and outside and not outside.right else outside

    def _unrecorded(
        self, claim: Claim, dealer: DealerHand, on_hands: Money
    ) -> Iterator[tuple[tuple[Action, ...], Claim]]:
        """The claim as it would be with each set of legal choices that the file cannot show.

        `on_hands` is the amount recorded, less what was due on the other wagers.
        """
        offers: list[tuple[tuple[Action, ...], tuple[Money, ...]]] = [((), claim.insurance)]
        offered = not up_card_refusal(Action.INSURE, dealer.ace_up, self.house)
        if offered and not self.notation.has_insurance:
            half = full_insurance(claim.hands[0].bet or ZERO, self.house)
            offers.append(((Action.INSURE,), tuple(half)))
        kind = self._kind(claim)
        ways = [list(self._ways(hand, on_hands, kind, dealer)) for hand in claim.hands]
        for insured, insurance in offers:
            for chosen in product(*ways):
                choices = (*insured, *(action for action, _ in chosen if action))
                # The two together cost the whole bet, and would excuse any winner that was taken.
                far_fetched = insured and Action.SURRENDER in choices and not dealer.ace_up
                if choices and not far_fetched:
                    hands = tuple(hand for _, hand in chosen)
                    yield choices, claim._replace(hands=hands, insurance=insurance)

    def _ways(
        self, hand: HandClaim, net: Money, kind: Amounts, dealer: DealerHand
    ) -> Iterator[tuple[Action | None, HandClaim]]:
        yield None, hand
        if self.notation.hidden_splits and any(one.natural for one in hand.play.standings):
            yield Action.SPLIT, hand._replace(play=hand.play.having(Action.SPLIT))
        for action in hand.play.may_have:
            recorded = action is Action.DOUBLE and self.notation.has_doubles
            refused = up_card_refusal(action, dealer.ace_up, self.house, dealer.ups)
            if recorded or (refused and not hand.play.doubled):
                continue
            other = hand._replace(play=hand.play.having(action))
            yield action, other
            if action is Action.DOUBLE and Action.SURRENDER in other.play.may_have:
                yield Action.SURRENDER, hand._replace(play=other.play.having(Action.SURRENDER))
            if action is Action.DOUBLE and hand.bet:
                for less in _doubles_that_fit(net, hand.bet, kind):
                    if less > 0 and not unrecorded_doubles_refusal(hand.bet, less, self.house):
                        yield action, other._replace(double=less)


def _doubles_that_fit(net: Money, bet: Money, kind: Amounts) -> tuple[Money, ...]:
    """The added stakes that would give this net on a hand that is recorded with none."""
    if kind is Amounts.RETURNED:
        # The added stake came back with the rest: once after a push, and twice after a win.
        return net, Money((net - bet) // 2)
    return (abs(net) - bet,)


def _nothing_to_compare(claim: Claim) -> str:
    if claim.net is None:
        return "the row has no amount and no result"
    return "the row has no bet to work the amount from"


def _compare(
    wagers: Sequence[str],
    value: Money,
    kind: Amounts,
    result: Result | None,
    possible: list[Reading],
    why: str | None,
    reasons: list[str],
) -> Compared | None:
    """Right in every reading, wrong in every one, or else with a reason added to `reasons`."""
    best = []
    for reading in possible:
        choices = []
        for wager in wagers:
            if isinstance(settled := reading[wager], Unknown):
                reasons.append(settled.reason)
                return None
            choices.append(settled)
        options = [_beside(tuple(chain(*c)), value, kind, result) for c in product(*choices)]
        best.append(min(options, key=_distance) if len(options) > 1 else options[0])
    if not why and len(best) == 1:
        return best[0]
    nearest = min(best, key=_distance)
    if why and nearest.right and not all(one.right for one in best):
        reasons.append(why)
        return nearest._replace(doubt=why)
    return nearest._replace(doubt=why) if len({one.due for one in best}) > 1 else nearest


def _beside(
    lines: tuple[Line, ...], value: Money, kind: Amounts, result: Result | None
) -> Compared:
    recorded = as_net(value, kind, lines, result)
    sums = {0}
    for line in lines:
        sums = {so_far + int(net) for so_far in sums for net in line.right_nets}
    return Compared(lines, recorded, recorded in sums)


def _distance(amount: Compared) -> int:
    return 0 if amount.right else abs(amount.recorded - amount.due)


def _result(
    index: int, called: Result, possible: list[Reading], why: str | None, reasons: list[str]
) -> WrongResult | None:
    lines = []
    for reading in possible:
        if isinstance(settled := reading[HAND], Unknown):
            reasons.append(settled.reason)
            return None
        lines.append([hands[index] for hands in settled])
    fits = [any(result_fits(called, line) for line in alike) for alike in lines]
    if why and any(fits) and not all(fits):
        reasons.append(why)
    return None if any(fits) else WrongResult(index, called, lines[0][0])


def result_fits(called: Result, line: Line) -> bool:
    right = right_results(line)
    return Outcome.WIN not in right if called is Result.NOT_WIN else called.value in right
