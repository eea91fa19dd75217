"""Asking the engine to settle a claim in each way that the record leaves open."""

from collections.abc import Hashable, Iterator
from itertools import product

from audit.checks.claims import Claim
from blackjack.dealer import DealerHand
from blackjack.hand import Standing
from blackjack.history import Play
from blackjack.house import House
from blackjack.money import money
from blackjack.settlement import (
    HAND,
    INSURANCE,
    Line,
    settle_hands,
    settle_insurance,
    settle_side_bet,
)
from blackjack.side_bets import SIDE_BETS
from blackjack.unknown import Unknown

# For each wager, its lines in each settlement that would be right, or why none is known.
Reading = dict[str, list[tuple[Line, ...]] | Unknown]

_ANY_BET = money(100)  # a result needs no real stake
_BARE_21 = "a bare 21 may or may not be a blackjack"


def readings(claim: Claim, dealer: DealerHand, house: House) -> Iterator[Reading]:
    """One reading for each state of affairs that the record cannot tell apart."""
    ups = max((len(side.paid_on[0]) for side in claim.side_bets), default=1)
    for standing in dealer.standings:
        for players in product(*[hand.play.standings for hand in claim.hands]):
            settled: Reading = {HAND: _hands(claim, players, standing, dealer, house)}
            if claim.insurance:
                settled[INSURANCE] = [(settle_insurance(s, standing),) for s in claim.insurance]
            for up in range(ups):
                yield settled | _side_bets(claim, up, standing, house)


def outcomes(play: Play, dealer: DealerHand, house: House) -> Hashable:
    """Equal for hands that settle alike at any bet, whatever the totals on either side."""
    settled = [
        (
            (player.natural, player.bust, player.points is None),
            (standing.natural, standing.points is None),
            line.outcome if isinstance(line, Line) else line,
        )
        for player in play.standings
        for standing in dealer.standings
        for line in settle_hands([play.stake(player, _ANY_BET, None)], standing, house, ace_up=True)
    ]
    return play._replace(standings=()), tuple(settled), dealer.ace_up, dealer.stood_early


def doubt(claim: Claim, dealer: DealerHand) -> str:
    """Why there is more than one reading."""
    standings = [*dealer.standings, *(s for hand in claim.hands for s in hand.play.standings)]
    if len(standings) == 1 + len(claim.hands):
        titles = [
            SIDE_BETS[side.name].title for side in claim.side_bets if len(side.paid_on[0]) > 1
        ]
        return f"the up card that decides {' and '.join(titles)} is not known"
    if len(dealer.standings) > 1 and dealer.standings[0].points is None:
        return "a dealer's card was not seen"
    if any(standing.points is None for standing in standings[len(dealer.standings) :]):
        return "a player's card was not seen"
    return _BARE_21


def _hands(
    claim: Claim,
    players: tuple[Standing, ...],
    standing: Standing,
    dealer: DealerHand,
    house: House,
) -> list[tuple[Line, ...]] | Unknown:
    if standing.natural and not claim.all_hands:
        return Unknown("a split faces a dealer's blackjack, and not all of its hands are known")
    stakes = [
        hand.play.stake(player, _ANY_BET if hand.bet is None else hand.bet, hand.double)
        for hand, player in zip(claim.hands, players, strict=True)
    ]
    either = dealer.ace_up is None and standing.natural and stakes[0].surrendered
    settlements = []
    for ace_up in (False, True) if either else (bool(dealer.ace_up),):
        lines = []
        for line in settle_hands(stakes, standing, house, ace_up=ace_up):
            if isinstance(line, Unknown):
                return _why_unknown(line, claim, players, dealer)
            lines.append(line)
        settlements.append(tuple(lines))
    return settlements


def _why_unknown(
    unknown: Unknown, claim: Claim, players: tuple[Standing, ...], dealer: DealerHand
) -> Unknown:
    if any(player.points is None for player in players):
        return unknown
    if not dealer.stood_early:
        return Unknown("a dealer's card was not seen")
    if any(len(hand.play.standings) > 1 for hand in claim.hands):
        return Unknown(_BARE_21)
    return Unknown("the dealer stopped short, so the hand has no result")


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
