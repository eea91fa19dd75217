"""What rows claim was staked and paid, in the terms that the engine settles."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from audit.checks.boxes import BoxRows
from audit.reading.rows import DealerRecord, Moves, Row
from audit.reading.word_cells import Actions, Result
from blackjack.actions import Action, full_insurance
from blackjack.cards import Cards
from blackjack.dealer import up_cards
from blackjack.history import Play, read_play
from blackjack.house import House
from blackjack.money import ZERO, Money
from blackjack.side_bets import SIDE_BETS, deciding_pairs, paying_line
from blackjack.unknown import Unknown

# The pay table lines that a side bet may be on, without and with a dealer natural: for each card
# that may have been up, a line for each pair of cards that may have been the box's first two.
PaidOn = tuple[tuple[tuple[str | Unknown | None, ...], ...], ...]


class HandClaim(NamedTuple):
    play: Play
    bet: Money | None
    double: Money | None
    result: Result | None


class SideClaim(NamedTuple):
    name: str
    stake: Money
    paid_on: PaidOn


class Claim(NamedTuple):
    """One row, or a split box whose rows are compared as a whole."""

    hands: tuple[HandClaim, ...]
    insurance: tuple[Money, ...]  # the stake, or each that half the bet may have been
    side_bets: tuple[SideClaim, ...]
    net: Money | None
    own_nets: tuple[tuple[str, Money], ...]
    all_hands: bool  # no hand of the box is left out
    is_net: bool = False  # `net` is the player's net, whatever its column holds


def read_plays(hands: Sequence[Cards], moves: Moves, house: House, *, split: bool) -> list[Play]:
    one_hand = len(hands) == 1
    plays = []
    for hand, actions, total in zip_longest(hands, moves.actions or (), moves.totals):
        own: Actions | None = None if moves.actions is None else actions or ()
        # Where no move is written down, a result of "surrender" is the record of one.
        if (
            moves.surrendered
            and len(hand) < 3
            and set(own or ()) <= {Action.INSURE, Action.DECLINE}
        ):
            own = (*(own or ()), Action.SURRENDER)
        doubled = moves.doubled and one_hand
        split = split or moves.split
        plays.append(
            read_play(hand, own, total, house, split=split or not one_hand, doubled=doubled)
        )
    return plays


def paid_on(name: str, pairs: Sequence[Cards], dealer: DealerRecord, house: House) -> PaidOn:
    ups = up_cards(dealer.cards, dealer.up)[: None if SIDE_BETS[name].uses_up_card else 1]
    return tuple(
        tuple(tuple(paying_line(name, pair, up, natural, house) for pair in pairs) for up in ups)
        for natural in (False, True)
    )


def box_claims(box: BoxRows, house: House, *, bet_includes_double: bool) -> list[Claim]:
    """A claim for each row of the box."""
    claims: list[Claim] = []
    staked = any(row.wagers.insurance for row in box.rows)
    for row in box.rows:
        wagers = row.wagers
        plays = read_plays(row.hands, row.moves, house, split=box.split)
        includes = bet_includes_double and not row.moves.stakes
        bet = _first_bet(row, plays) if includes else wagers.bet
        if bet is None and claims:
            bet = claims[0].hands[0].bet
        results = wagers.results if len(wagers.results) == len(plays) else (None,) * len(plays)
        double = wagers.double if sum(play.doubled for play in plays) < 2 else None
        if includes and double == wagers.bet:
            double = None  # the column repeats the whole stake
        hands = tuple(HandClaim(p, bet, double, r) for p, r in zip(plays, results, strict=True))
        insurance: tuple[Money, ...] = (wagers.insurance,) if wagers.insurance else ()
        if not staked and (wagers.insured or any(play.insured for play in plays)):
            insurance = tuple(full_insurance(bet or ZERO, house))
        side_bets = tuple(
            SideClaim(name, stake, paid_on(name, _pairs(box, row), row.dealer, house))
            for name, stake in wagers.side_bets
        )
        all_hands = not box.split or (len(plays) > 1 and box.whole)
        nets = wagers.net, wagers.own_nets
        claims.append(Claim(hands, insurance, side_bets, *nets, all_hands, wagers.is_net))
    return claims


def as_one(claims: Sequence[Claim], *, all_hands: bool) -> Claim:
    """The claims of a split's rows together. A stake that each row repeats counts once."""
    nets = [claim.net for claim in claims if claim.net is not None]
    own: dict[str, Money] = {}
    for wager, net in (entry for claim in claims for entry in claim.own_nets):
        own[wager] = own.get(wager, ZERO) + net
    return Claim(
        tuple(hand for claim in claims for hand in claim.hands),
        next((claim.insurance for claim in claims if claim.insurance), ()),
        tuple({side.name: side for claim in claims for side in claim.side_bets}.values()),
        sum(nets, ZERO) if nets else None,
        tuple(own.items()),
        all_hands,
        all(claim.is_net for claim in claims),
    )


def _first_bet(row: Row, plays: Sequence[Play]) -> Money | None:
    """The stake before any double, from a bet that includes it."""
    bet, doubles = row.wagers.bet, sum(play.doubled for play in plays)
    if bet is None or not doubles:
        return bet
    if row.wagers.double and row.wagers.double < bet:
        return Money((bet - row.wagers.double) // len(plays))
    return Money(bet // (len(plays) + doubles))


def _pairs(box: BoxRows, staked: Row) -> list[Cards]:
    numbered = len({row.place.hand for row in box.rows}) > 1
    rows = box.rows if numbered else sorted(box.rows, key=lambda row: row is not staked)
    hands = [hand for row in rows for hand in row.hands]
    return [()] if box.split and (len(hands) < 2 or not box.whole) else deciding_pairs(hands)
