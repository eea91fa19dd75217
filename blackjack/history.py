"""What the record of one player's hand shows: how it ended, and whether it was played legally."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from blackjack.actions import DRAWS, OPENERS, Action, Refusal, refusal
from blackjack.cards import UNSEEN, Cards
from blackjack.dealer import DealerHand
from blackjack.hand import (
    NATURAL,
    TWENTY_ONE,
    UNDECIDED,
    Call,
    Standing,
    call_fits,
    called_standings,
    may_be_natural,
    standing,
    standing_at,
)
from blackjack.house import House
from blackjack.money import ZERO, Money
from blackjack.settlement import Stake, is_live

_UNRECORDED = (Action.DOUBLE, Action.SURRENDER, Action.EVEN_MONEY)


class Play(NamedTuple):
    """A played hand with its cards left out, so that hands which settle alike are equal."""

    standings: tuple[Standing, ...]  # each one that the record allows
    split: bool = False
    drew: bool = False
    doubled: bool = False
    surrendered: bool = False
    even_money: bool = False
    insured: bool = False
    miscalled: bool = False
    misfit: str | None = None  # why the actions and the cards cannot both be right
    refused: tuple[tuple[Action, Refusal], ...] = ()
    # Where no actions were recorded: the legal choices that would have left the same cards.
    may_have: tuple[Action, ...] = ()

    @property
    def live(self) -> bool | None:
        """Whether the dealer had to draw for this hand; None when the record does not say."""
        if self.misfit or UNDECIDED in self.standings:
            return False if self.surrendered else None
        answers = {is_live(one, surrendered=self.surrendered) for one in self.standings}
        return answers.pop() if len(answers) == 1 else None

    def stake(self, standing: Standing, bet: Money, double: Money | None) -> Stake:
        added = (double or bet) if self.doubled else ZERO
        return Stake(standing, bet, added, self.split, self.surrendered, self.even_money, self.drew)

    def having(self, action: Action) -> "Play":
        """The hand after a choice in `may_have`, or for a natural after a split."""
        if action is Action.SPLIT:
            return self._replace(standings=(standing_at(TWENTY_ONE),), split=True)
        if action is Action.DOUBLE:
            drawn = tuple(one for one in self.standings if not one.natural)
            return self._replace(standings=drawn, doubled=True, drew=True)
        if action is Action.SURRENDER:
            return self._replace(surrendered=True)
        return self._replace(standings=(NATURAL,), even_money=True)


def read_play(
    hand: Cards,
    actions: Sequence[Action] | None,
    call: Call | None,
    house: House,
    *,
    split: bool = False,
    doubled: bool = False,
) -> Play:
    """Read a hand's cards, actions and called total; `actions` is None where none are recorded.

    `split` and `doubled` give what the rest of the record shows. Whether the up card allowed a
    move is left to `up_card_refusal`, and whether the box could be split to `split_refusal`.
    """
    opening = tuple(takewhile(OPENERS.__contains__, actions or ()))
    moves = list((actions or ())[len(opening) :])
    split = split or Action.SPLIT in opening
    misfit = _misfit(hand, moves, doubled)
    if not moves:
        moves = [Action.HIT] * (len(hand) - 2 - doubled) + [Action.DOUBLE] * doubled
    drew = len(hand) > 2 or any(move in DRAWS for move in moves)
    seen = len(hand) > 1 and UNSEEN not in hand
    natural_possible = not split and not drew and may_be_natural(hand)
    standings: tuple[Standing, ...]
    if seen:
        standings = (standing(hand, split=split),)
    elif natural_possible and Action.EVEN_MONEY in moves:
        standings = (NATURAL,)
    elif call is not None:
        standings = called_standings(call, natural_possible=natural_possible)
    else:
        standings = (UNDECIDED, NATURAL) if natural_possible else (UNDECIDED,)
    hands = 2 if split else 1
    return Play(
        standings,
        split,
        drew,
        doubled=Action.DOUBLE in moves,
        surrendered=Action.SURRENDER in moves,
        even_money=Action.EVEN_MONEY in moves,
        insured=Action.INSURE in opening,
        miscalled=call is not None and _miscalled(call, hand, seen, split, natural_possible),
        misfit=misfit,
        refused=() if misfit else tuple(_refused(hand, moves, house, hands))[:1],
        may_have=() if actions is not None or doubled else _may_have(hand, standings, house, hands),
    )


def played_past_natural(play: Play, dealer: DealerHand, house: House) -> bool:
    """Whether the hand was played though the check of the down card should have ended the round."""
    return house.hole_card and dealer.natural and (play.drew or play.split)


def _miscalled(call: Call, hand: Cards, seen: bool, split: bool, natural_possible: bool) -> bool:
    if seen:
        return not call_fits(call, hand, split=split, low_count=True)
    return call.natural and not natural_possible


def _misfit(hand: Cards, moves: Sequence[Action], doubled: bool) -> str | None:
    if any(move in OPENERS for move in moves):
        return "a split or an insurance decision cannot follow another move"
    if len(hand) == 1 and hand[0] is not UNSEEN:
        return "a finished hand has at least two cards"
    if moves and doubled and Action.DOUBLE not in moves:
        return "there is a double's stake but no double among the actions"
    draws = sum(move in DRAWS for move in moves) if moves else max(len(hand) - 2, doubled)
    if len(hand) > 1 and len(hand) != 2 + draws:
        return f"the actions make {2 + draws} cards, but the hand has {len(hand)}"
    return None


def _refused(
    hand: Cards, moves: Sequence[Action], house: House, hands: int
) -> Iterator[tuple[Action, Refusal]]:
    held, ended_by = 2, None
    for move in moves:
        if ended_by is not None and move is not Action.STAND:
            yield move, Refusal(f"the hand was over after the {ended_by.word}")
        so_far = hand[:held] if len(hand) > 1 else (UNSEEN,) * held
        if refused := refusal(move, so_far, house, hands=hands):
            yield move, refused
        held += move in DRAWS
        if move is not Action.HIT:
            ended_by = ended_by or move


def _may_have(
    hand: Cards, standings: Sequence[Standing], house: House, hands: int
) -> tuple[Action, ...]:
    first_two = hand[:2] if len(hand) > 1 else (UNSEEN, UNSEEN)
    fits = {
        Action.DOUBLE: len(hand) in (0, 1, 3) and any(not one.natural for one in standings),
        Action.SURRENDER: len(hand) < 3 and all(is_live(s, surrendered=False) for s in standings),
        Action.EVEN_MONEY: NATURAL in standings,
    }
    return tuple(
        action
        for action in _UNRECORDED
        if fits[action] and not refusal(action, first_two, house, hands=hands)
    )
