"""Asking the engine to settle a claim in each way that the record leaves open."""

from collections.abc import Iterator
from itertools import product
from math import prod

from audit.checks.claims import ANY_BET, Claim
from blackjack.dealer import DealerHand, dealer_doubt
from blackjack.hand import Standing
from blackjack.history import standing_doubt
from blackjack.house import House
from blackjack.money import ZERO, Money
from blackjack.settlement import (
    HAND,
    INSURANCE,
    Line,
    settle_hands,
    settle_insurance,
    settle_side_bet,
)
from blackjack.side_bets import side_bet
from blackjack.unknown import BARE_21, DEALER_CARD_UNSEEN, PLAYER_CARD_UNSEEN, Unknown

# For each wager, its lines in each settlement that would be right, or why none is known.
Reading = dict[str, list[tuple[Line, ...]] | Unknown]

_NO_LAMMERS = [ZERO]


def readings(claim: Claim, dealer: DealerHand, house: House) -> Iterator[Reading]:
    """One reading for each state of affairs that the record cannot tell apart."""
    ups = max((len(side.paid_on[0]) for side in claim.side_bets), default=1)
    ways = _ways_to_stand(claim, house)
    for standing in dealer.standings:
        for players in product(*ways):
            settled: Reading = {HAND: _hands(claim, players, standing, dealer, house)}
            if claim.insurance:
                settled[INSURANCE] = [(settle_insurance(s, standing),) for s in claim.insurance]
            for up in range(ups):
                yield settled | _side_bets(claim, up, standing, house)


def count_readings(claim: Claim, house: House) -> int:
    return prod(map(len, _ways_to_stand(claim, house)))


def _ways_to_stand(claim: Claim, house: House) -> list[list[tuple[Standing, Money]]]:
    """For each hand, each standing that it may have, with each amount of lammers."""
    return [
        list(product(hand.play.standings, hand.free_stakes() if house.has_lammers else _NO_LAMMERS))
        for hand in claim.hands
    ]


def doubt(claim: Claim, dealer: DealerHand, house: House) -> str:
    """Why there is more than one reading."""
    doubts = [dealer_doubt(dealer), *(standing_doubt(hand.play) for hand in claim.hands)]
    if DEALER_CARD_UNSEEN in doubts:
        return DEALER_CARD_UNSEEN.reason
    if any(one.points is None for hand in claim.hands for one in hand.play.standings) and any(
        doubts
    ):
        return PLAYER_CARD_UNSEEN.reason
    if first := next(filter(None, doubts), None):
        return first.reason
    if house.has_lammers and any(len(hand.free_stakes()) > 1 for hand in claim.hands):
        return "the record does not show which stakes were free"
    titles = [
        side_bet(side.name, house).title for side in claim.side_bets if len(side.paid_on[0]) > 1
    ]
    return f"the up card that decides {' and '.join(titles)} is not known"


def _hands(
    claim: Claim,
    players: tuple[tuple[Standing, Money], ...],
    standing: Standing,
    dealer: DealerHand,
    house: House,
) -> list[tuple[Line, ...]] | Unknown:
    if standing.natural and not claim.all_hands:
        return Unknown("a split faces a dealer's blackjack, and not all of its hands are known")
    stakes = [
        hand.play.stake(player, ANY_BET if hand.bet is None else hand.bet, hand.double, free)
        for hand, (player, free) in zip(claim.hands, players, strict=True)
    ]
    either = dealer.ace_up is None and standing.natural and stakes[0].surrendered
    settlements = []
    for ace_up in (False, True) if either else (bool(dealer.ace_up),):
        lines = []
        for line in settle_hands(stakes, standing, house, ace_up=ace_up):
            if isinstance(line, Unknown):
                return _why_unknown(line, claim, dealer)
            lines.append(line)
        settlements.append(tuple(lines))
    return settlements


def _why_unknown(unknown: Unknown, claim: Claim, dealer: DealerHand) -> Unknown:
    if unknown.code != "dealer-total-unknown":
        return unknown
    if not dealer.stood_early:
        return DEALER_CARD_UNSEEN
    doubts = (standing_doubt(hand.play) for hand in claim.hands)
    stopped = Unknown("the dealer stopped short, so the hand has no result", "dealer-stood-early")
    doubt = next(filter(None, doubts), stopped)
    return BARE_21 if doubt == PLAYER_CARD_UNSEEN else doubt


def _side_bets(claim: Claim, up: int, standing: Standing, house: House) -> Reading:
    settled: Reading = {}
    for name, stake, paid_on in claim.side_bets:
        by_up = paid_on[standing.natural]
        lines = by_up[min(up, len(by_up) - 1)]
        unknown = next((line for line in lines if isinstance(line, Unknown)), None)
        settled[name] = unknown or [
            (settle_side_bet(name, stake, line, standing, house),)
            for line in dict.fromkeys(lines)
            if not isinstance(line, Unknown)
        ]
    return settled
