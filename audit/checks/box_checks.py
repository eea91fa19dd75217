"""The checks on one box: its money, its results, its called totals and its moves."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from audit.checks.boxes import BoxRows, splits_marked
from audit.checks.claims import Claim, HandClaim, as_one, box_claims
from audit.checks.clues import Clues, Payouts, allowed_move_clue, allowed_split_clues, followed
from audit.checks.comparing import Compared, Judge, Verdict, WrongResult, result_fits
from audit.checks.faults import Fault, RowFault
from audit.codes import Kind
from audit.reading.kind_cells import SECOND_WAGERS
from audit.reading.layout import Amounts
from audit.reading.rows import Notation, Row
from blackjack.actions import (
    Action,
    Refusal,
    double_stake_refusal,
    free_stake_refusal,
    insurance_stake_refusal,
    refusal,
    split_refusal,
    split_stake_refusal,
    switch_stake_refusal,
    unrecorded_doubles_refusal,
    up_card_refusal,
)
from blackjack.cards import UNSEEN, Card, cards_text
from blackjack.dealer import DealerHand
from blackjack.hand import hand_total, may_be_natural
from blackjack.history import played_past_natural
from blackjack.house import MOST_HANDS, House
from blackjack.money import ZERO, Money
from blackjack.settlement import envy_prize

PAST_NATURAL = "the hand was played on, though the dealer should have found the blackjack"


class InPlay(NamedTuple):
    """What a row had riding on the dealer's draw."""

    live: bool | None
    hundredths: int


@dataclass(eq=False, repr=False)
class CheckedBox:
    """A box's rows, and all that the checks made of them."""

    box: BoxRows
    claims: list[Claim]
    verdicts: list[Verdict] = field(default_factory=list)  # one for each row
    faults: list[RowFault] = field(default_factory=list)
    clues: dict[int, Clues] = field(default_factory=dict)  # by the line of the row that gave them
    split_clues: Clues = ()
    as_a_whole: bool = False  # a split's rows were settled together, not one by one

    envy: Money = ZERO  # a prize that another player's hand has won for this one

    def add(self, row: Row, fault: Fault) -> None:
        self.faults.append((row, fault))

    def add_clues(self, row: Row, clues: Clues) -> None:
        self.clues[row.line] = self.clues.get(row.line, ()) + clues

    def live(self, index: int) -> bool | None:
        """Whether the dealer had to draw for a row; None when that is not known."""
        if Action.SURRENDER in self.verdicts[index].perhaps or self.box.in_doubt:
            return None
        plays = [hand.play.live for hand in self.claims[index].hands]
        return True if any(plays) else None if None in plays else False

    def in_play(self, index: int) -> InPlay:
        live = self.live(index)
        stakes = [
            hand.play.stake(hand.play.standings[0], hand.bet, hand.double).amount
            for hand in (self.claims[index].hands if live else ())
            if hand.bet and hand.play.live
        ]
        return InPlay(live, sum(map(int, stakes)))

    def envy_won(self, dealer: DealerHand) -> Money:
        """The prize that this box's hands may have won for each other player."""
        ways = (way for c in self.claims for hand in c.hands for way in hand.play.standings)
        return max((envy_prize(way, dealer.ups) for way in ways if way.bonuses), default=ZERO)

    @property
    def played(self) -> bool:
        return any(h.play.drew or h.play.split for claim in self.claims for h in claim.hands)


class BoxChecks:
    """The checks under one table's rules."""

    def __init__(self, house: House, notation: Notation) -> None:
        self.house, self.notation = house, notation
        self._judge, self._payouts = Judge(house, notation), Payouts(house)

    def check(self, box: BoxRows, dealers: Sequence[DealerHand], envy: Money = ZERO) -> CheckedBox:
        """`dealers` holds the dealer's hand as each row has it."""
        if self.house.switch and len(box.rows[0].hands) > 1 and not box.rows[0].place.hand:
            claims = box_claims(box, self.house, bet_includes_double=False)
            why = "a cell of several hands does not tell a split from a Switch player's two hands"
            return CheckedBox(box._replace(in_doubt=why), claims, [Verdict(unchecked=why)])
        unnumbered = len(box.rows) > 1 and len({row.place.hand for row in box.rows}) == 1
        if not (unnumbered and self.house.free_split):
            return self._check(box, dealers, envy, 0)
        # With no numbers, any hand of a free split may be the one with the real bet.
        rows = sorted(
            range(len(box.rows)), key=lambda at: list(map(cards_text, box.rows[at].hands))
        )
        ways = (self._check(box, dealers, envy, at) for at in rows[:MOST_HANDS])
        return min(ways, key=lambda checked: len(checked.faults))

    def _check(
        self, box: BoxRows, dealers: Sequence[DealerHand], envy: Money, real_bet: int
    ) -> CheckedBox:
        includes = self.notation.bet_includes_double
        claims = box_claims(box, self.house, bet_includes_double=includes, real_bet=real_bet)
        checked = CheckedBox(box, claims, envy=envy)
        if box.second and not includes:
            bets = [row.wagers.bet for row in (box.other[0], box.rows[0]) if row.wagers.bet]
            self._refuse(checked, box.first, [("bet", switch_stake_refusal(bets))])
        if box.split:
            self._check_split(checked)
        if any(row.moves.late_split for row in box.rows):
            late = refusal(Action.SPLIT, (UNSEEN,) * 3, self.house, done=(Action.HIT,))
            self._refuse(checked, box.first, [("split", late)])
        self._settle(checked, dealers)
        for row, claim, dealer in zip(box.rows, claims, dealers, strict=True):
            checked.faults += ((row, fault) for fault in _record_faults(row, claim, self.house))
            self._refuse(checked, row, list(self._refusals(claim, dealer)))
        if any(
            played_past_natural(h.play, dealers[0], self.house) for c in claims for h in c.hands
        ):
            checked.add(box.first, Fault("illegal-action", PAST_NATURAL, kind=Kind.PAST_NATURAL))
        bet = claims[0].hands[0].bet
        second = box.first.wagers.kind in SECOND_WAGERS
        if second:
            # The moves were the main bettor's, and are reported on that row.
            checked.faults = [each for each in checked.faults if each[1].code != "illegal-action"]
        under = bet is not None and bet < (self.house.min_bet or 0)
        if bet is not None and not self.house.takes_bet(bet) and not (second and under):
            message = f"a bet of {bet} is outside the table's limits ({self.house.limits})"
            checked.add(box.first, Fault("bet-outside-limits", message, "hand"))
        return checked

    def _split_refusal(self, kept: Sequence[Card], bets: Sequence[Money | None]) -> Refusal | None:
        known = [bet for bet in bets if bet is not None]
        return split_refusal(kept, self.house, max(2, len(kept))) or split_stake_refusal(known)

    def _check_split(self, checked: CheckedBox) -> None:
        box = checked.box
        kept = [hand[0] if hand else UNSEEN for row in box.rows for hand in row.hands]
        marks = max(splits_marked(row.moves) for row in box.rows)
        if not marks and len({c.value for c in kept} - {0}) > 1:
            lines = " and ".join(str(row.line) for row in box.rows)
            hands = f"lines {lines}" if len(box.rows) > 1 else "the row's hands"
            message = f"{hands} share a box but cannot be a split: they start with no pair"
            checked.add(box.first, Fault("inconsistent-round", message))
            checked.box = box._replace(whole=False, in_doubt="rows share a box but are no split")
            return
        if len(kept) <= marks:
            follows = box.first.wagers.kind not in SECOND_WAGERS
            if box.whole and follows and box.first.place.round is not None:
                message = f"the split needs {marks + 1} hands, but the round has {len(kept)}"
                checked.add(box.first, Fault("inconsistent-round", message))
            checked.box = box._replace(whole=False)
        bets = [hand.bet for claim in checked.claims for hand in claim.hands]
        if refused := self._split_refusal(kept, bets) if box.whole else self._split_refusal([], []):
            self._refuse(checked, box.first, [("split", refused)])
        elif checked.box.whole:
            checked.split_clues = allowed_split_clues(kept, self.house)

    def _settle(self, checked: CheckedBox, dealers: Sequence[DealerHand]) -> None:
        box, claims = checked.box, checked.claims
        natural = any(standing.natural for standing in dealers[0].standings)
        if box.in_doubt and (natural or any(may_be_natural(row.hands[0]) for row in box.rows)):
            checked.verdicts = [Verdict(unchecked=box.in_doubt)] * len(claims)
        elif len(claims) > 1 and (verdict := self._as_a_whole(checked, dealers, natural)):
            checked.verdicts = [verdict] + [Verdict(unchecked=verdict.unchecked)] * (
                len(claims) - 1
            )
            checked.as_a_whole = True
            self._report(checked, box.rows, verdict)
        else:
            for row, claim, dealer in zip(box.rows, claims, dealers, strict=True):
                checked.verdicts.append(self._verdict(claim, dealer, checked.envy))
                self._report(checked, [row], checked.verdicts[-1])

    def _verdict(self, claim: Claim, dealer: DealerHand, envy: Money) -> Verdict:
        """A prize is often paid away from the table, so the net may have it or not."""
        verdict = self._judge.verdict(claim, dealer)
        if envy and claim.net is not None and verdict.net and not verdict.net.right:
            prize = -envy if self.notation.amounts.get("net") is Amounts.HOUSE else envy
            without = self._judge.verdict(claim._replace(net=claim.net - prize), dealer)
            return without if without.net and without.net.right else verdict
        return verdict

    def _as_a_whole(
        self, checked: CheckedBox, dealers: Sequence[DealerHand], natural: bool
    ) -> Verdict | None:
        """The verdict on a split's rows together, where logs do not keep their money apart."""
        claims = checked.claims
        nets = sum(claim.net is not None for claim in claims)
        repeated = max(
            sum(bool(c.insurance) for c in claims), sum(bool(c.side_bets) for c in claims)
        )
        some_blank = 0 < nets < len(claims)
        if len(set(dealers)) > 1 or not (natural or repeated > 1 or nets == 1):
            return None
        in_words = {claim.is_net for claim in claims if claim.net is not None}
        if len(in_words) > 1 and self.notation.amounts.get("net", Amounts.NET) is not Amounts.NET:
            return Verdict(unchecked="a split's amounts are partly in words, and cannot be added")
        verdict = self._verdict(
            as_one(claims, all_hands=checked.box.whole), dealers[0], checked.envy
        )
        if some_blank and not (verdict.net and verdict.net.right):
            return Verdict(unchecked="a split's amounts are partly blank") if natural else None
        return verdict

    def _report(self, checked: CheckedBox, rows: Sequence[Row], verdict: Verdict) -> None:
        clues = self._payouts.clues(verdict.net) if verdict.net else ()
        first = min(rows, key=lambda row: row.line)
        checked.add_clues(first, clues)
        adjustment = sum((row.wagers.adjustment or ZERO for row in rows), ZERO) or None
        for amount in verdict.wrong_amounts:
            settings = followed(clues) if amount is verdict.net else ()
            fault = self._wrong_amount(amount)._replace(settings=settings, adjustment=adjustment)
            checked.add(first, fault)
        for wrong in verdict.wrong_results:
            checked.add(rows[min(wrong.hand, len(rows) - 1)], self._wrong_result(wrong))

    def _wrong_amount(self, amount: Compared) -> Fault:
        from blackjack.mistakes import EXPLANATIONS

        cause, wager = amount.cause(self.house)
        reasons = "; ".join(dict.fromkeys(line.reason for line in amount.lines))
        reason = f"{reasons}."
        if free := sum((line.hand.free for line in amount.lines if line.hand), ZERO):
            reason += f" Of the stakes, {free} was lammers."
        if amount.doubt:
            reason += f" It is wrong either way, though {amount.doubt}."
        if cause in EXPLANATIONS:
            reason += f" {EXPLANATIONS[cause]}"
        message = f"{amount.due} was due and {amount.recorded} is recorded: {reason}"
        code = "overpaid" if amount.recorded > amount.due else "underpaid"
        return Fault(code, message, wager, cause, amount.due, amount.recorded, reason=reason)

    def _wrong_result(self, wrong: WrongResult) -> Fault:
        from blackjack.mistakes.settling import overdrawn_line

        against_all = overdrawn_line(wrong.line, self.house)
        cause = "overdraw" if against_all and result_fits(wrong.called, against_all) else None
        message = f"the result is recorded as {wrong.called}, but {wrong.line.reason}"
        return Fault("wrong-result", message, "hand", cause)

    def _refusals(self, claim: Claim, dealer: DealerHand) -> Iterator[tuple[str, Refusal | None]]:
        house, bet = self.house, claim.hands[0].bet
        if claim.insurance:
            refused = up_card_refusal(Action.INSURE, dealer.ace_up, house)
            stake = claim.insurance[0]
            yield (
                "insurance",
                refused or (insurance_stake_refusal(bet, stake, house) if bet else None),
            )
        for hand in claim.hands:
            yield from self._hand_refusals(hand, dealer)

    def _hand_refusals(
        self, hand: HandClaim, dealer: DealerHand
    ) -> Iterator[tuple[str, Refusal | None]]:
        house, play, bet = self.house, hand.play, hand.bet
        if play.refused:
            yield from ((action.word, refusal) for action, refusal in play.refused)
        elif play.doubled and bet and hand.double:
            if self.notation.has_actions:
                yield "double", double_stake_refusal(bet, hand.double, house, play.redoubles + 1)
            else:
                yield "double", unrecorded_doubles_refusal(bet, hand.double, house)
        elif (play.surrendered or play.even_money) and not play.doubled:
            action = Action.SURRENDER if play.surrendered else Action.EVEN_MONEY
            yield action.word, up_card_refusal(action, dealer.ace_up, house, dealer.ups)
        if bet and (free := hand.free[0]):
            given = play.free_stakes(bet, hand.double, first=False)
            if Action.DOUBLE not in play.may_have:
                yield "lammer", free_stake_refusal(free, max(given))

    def _refuse(
        self, checked: CheckedBox, row: Row, moves: Sequence[tuple[str, Refusal | None]]
    ) -> None:
        refused = [(move, refusal) for move, refusal in moves if refusal]
        if refused:
            message = "; ".join(f"{move} not allowed: {why.reason}" for move, why in refused)
            settings = tuple(dict.fromkeys(why.setting for _, why in refused if why.setting))
            checked.add(row, Fault("illegal-action", message, settings=settings))
            checked.add_clues(row, tuple(map(allowed_move_clue, settings)))


def _record_faults(row: Row, claim: Claim, house: House) -> Iterator[Fault]:
    for index, (hand, cards) in enumerate(zip(claim.hands, row.hands, strict=True)):
        if hand.play.misfit:
            yield Fault("inconsistent-round", hand.play.misfit)
        elif hand.play.miscalled:
            seen = len(cards) > 1 and UNSEEN not in cards
            truth = "the hand cannot be one"
            if seen:
                count = hand_total(cards, house, doubled=hand.play.doubled)
                truth = f"{cards_text(cards)} is {count}"
            message = f"the player's total is called {row.moves.totals[index]}, but {truth}"
            yield Fault(
                "wrong-total",
                message + " after a split" * hand.play.split,
                kind=Kind.PLAYER_TOTAL,
            )
