"""What rows claim was staked and paid, in the terms that the engine settles."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from audit.checks.boxes import BoxRows, splits_marked
from audit.reading.rows import DealerRecord, Moves, Row
from audit.reading.word_cells import Actions, Result
from blackjack.actions import OPENERS, Action, full_insurance
from blackjack.cards import Cards
from blackjack.dealer import final_hand, up_cards
from blackjack.history import Play, read_play
from blackjack.house import House
from blackjack.money import CENT, ZERO, Money, money
from blackjack.side_bets import openings, paying_line, side_bet, side_bet_names
from blackjack.unknown import Unknown

# The pay table lines that a side bet may be on, without and with a dealer natural: for each card
# that may have been up, a line for each pair of cards that may have been the box's first two.
PaidOn = tuple[tuple[tuple[str | Unknown | None, ...], ...], ...]

ANY_BET = money(100)  # a result needs no real stake


class HandClaim(NamedTuple):
    play: Play
    bet: Money | None
    double: Money | None
    result: Result | None
    real_bet: bool | None = True  # false on a split's later hands; None if the order is not known
    # How much was lammers, as the row may mean it. None is all that the house gives.
    free: tuple[Money | None, ...] = (None,)

    def free_stakes(self) -> list[Money]:
        """Each amount of this hand's stakes that may have been lammers."""
        bet = ANY_BET if self.bet is None else self.bet
        firsts = (True, False) if self.real_bet is None else (self.real_bet,)
        given = [
            s for first in firsts for s in self.play.free_stakes(bet, self.double, first=first)
        ]
        return list(
            dict.fromkeys(s for one in self.free for s in (given if one is None else [one]))
        )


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


def read_plays(
    hands: Sequence[Cards], moves: Moves, house: House, *, split: bool, switched: bool = False
) -> list[Play]:
    one_hand = len(hands) == 1
    # At another game a column of that name may be about anything, such as a change of dealers.
    told = (switched or moves.switched) if house.switch else None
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
        elif moves.surrendered and one_hand:
            own = _given_up_late(hand, own, house, doubled=moves.doubled)
        doubled = moves.doubled and one_hand
        split = split or moves.split or not one_hand
        plays.append(
            read_play(hand, own, total, house, split=split, doubled=doubled, switched=told)
        )
    return plays


def _given_up_late(
    hand: Cards, own: Actions | None, house: House, *, doubled: bool
) -> Actions | None:
    """The moves of a split or drawn hand whose result is "surrender", where that is allowed."""
    made = own or ()
    if all(move in OPENERS for move in made):
        made += (Action.HIT,) * (len(hand) - 2 - doubled) + (Action.DOUBLE,) * doubled
    allowed = house.rescue != "none" if Action.DOUBLE in made else house.surrender_any_time
    ended = {Action.SURRENDER, Action.STAND, Action.EVEN_MONEY}.intersection(made)
    return (*made, Action.SURRENDER) if allowed and not ended else own


def paid_on(
    name: str, dealt: Sequence[Cards], dealer: DealerRecord, house: House, lammers: int | None
) -> PaidOn:
    """`dealt` holds each way in which the box's cards may have come, as `openings` gives them."""
    if name not in side_bet_names(house):
        return (
            ((Unknown(f"the side bet {name} is not defined for this table", "no-rules"),),),
        ) * 2
    bet = side_bet(name, house)
    ups = up_cards(dealer.cards, dealer.up)[: None if bet.uses_up_card else 1]
    final = final_hand(dealer.cards, dealer.total, house) if bet.on_dealer else None
    ways = list(dict.fromkeys(cards[: bet.opening_cards] for cards in dealt))
    return tuple(
        tuple(
            tuple(
                paying_line(name, cards, up, natural, house, dealer=final, lammers=lammers)
                for cards in ways
            )
            for up in ups
        )
        for natural in (False, True)
    )


def bet_on_dealer(names: Iterable[str], house: House) -> str | None:
    """The title of one of these wagers that the dealer must draw out for."""
    bets = (side_bet(name, house) for name in names if name in side_bet_names(house))
    return min((bet.title for bet in bets if bet.on_dealer), default=None)


def box_claims(
    box: BoxRows, house: House, *, bet_includes_double: bool, real_bet: int = 0
) -> list[Claim]:
    """A claim for each row of the box. Of a free split, the row `real_bet` has the real bet."""
    switched = house.switch and any(row.moves.shows_switch for row in (*box.rows, *box.other))
    claims: list[Claim] = []
    staked = any(row.wagers.insurance for row in box.rows)
    for row in box.rows:
        wagers = row.wagers
        plays = read_plays(row.hands, row.moves, house, split=box.split, switched=switched)
        includes = bet_includes_double and not row.moves.stakes
        bet = _first_bet(row, plays) if includes else wagers.bet
        if bet is None and claims:
            bet = claims[0].hands[0].bet
        results = wagers.results if len(wagers.results) == len(plays) else (None,) * len(plays)
        double = wagers.double if sum(play.doubled for play in plays) < 2 else None
        if includes and double == wagers.bet:
            double = None  # the column repeats the whole stake
        hands = tuple(HandClaim(p, bet, double, r) for p, r in zip(plays, results, strict=True))
        if house.has_lammers:
            hands = _with_lammers(hands, box, row, holds_real_bet=len(claims) == real_bet)
        insurance: tuple[Money, ...] = (wagers.insurance,) if wagers.insurance else ()
        if not staked and (wagers.insured or any(play.insured for play in plays)):
            insurance = tuple(full_insurance(bet or ZERO, house))
        all_hands = not box.split or (len(plays) > 1 and box.whole)
        nets = wagers.net, wagers.own_nets
        claims.append(Claim(hands, insurance, (), *nets, all_hands, wagers.is_net))
    for at, row in enumerate(box.rows):
        if row.wagers.side_bets:
            dealt, lammers = _openings(box, row, switched=switched), _lammers(box, claims, house)
            if house.switch and row.moves.actions is None and row.moves.switched is None:
                dealt += _openings(box, row, switched=True)
            if house.switch and house.has_lammers and lammers is not None:
                others = _lammers_on_other_hand(box, house, bet_includes_double)
                lammers = None if others is None else lammers + others
            side_bets = tuple(
                SideClaim(name, stake, paid_on(name, dealt, row.dealer, house, lammers))
                for name, stake in row.wagers.side_bets
                if not _repeated_on_second_hand(name, row, box, house)
            )
            claims[at] = claims[at]._replace(side_bets=side_bets)
    return claims


def _repeated_on_second_hand(name: str, row: Row, box: BoxRows, house: House) -> bool:
    """A bet on both of a Switch player's hands counts once, though both rows may show its stake."""
    if not box.other or name not in side_bet_names(house) or name in dict(row.wagers.own_nets):
        return False
    twins = [other for other in box.other if name in dict(other.wagers.side_bets)]
    settled_there = box.second or any(name in dict(other.wagers.own_nets) for other in twins)
    return bool(twins) and settled_there and "both-hands" in side_bet(name, house).sources


def _with_lammers(
    hands: tuple[HandClaim, ...], box: BoxRows, row: Row, *, holds_real_bet: bool
) -> tuple[HandClaim, ...]:
    wagers = row.wagers
    free: tuple[Money | None, ...] = (None, ZERO) if wagers.free_blank else (wagers.free,)
    if len(hands) > 1 and wagers.free:
        free = (None,)  # one amount does not say which of the hands it was on
    real_bet: bool | None = holds_real_bet
    if _may_lack_a_hand(box):
        real_bet = True if row.place.hand == "1" and holds_real_bet else None
    return tuple(
        hand._replace(real_bet=real_bet if at == 0 else False, free=free)
        for at, hand in enumerate(hands)
    )


def _may_lack_a_hand(box: BoxRows) -> bool:
    """A log with no round numbers, for one, leaves each hand of a split in a box by itself."""
    hands = sum(len(row.hands) for row in box.rows)
    return box.split and (not box.whole or any(hands <= splits_marked(r.moves) for r in box.rows))


def _lammers(box: BoxRows, claims: Sequence[Claim], house: House) -> int | None:
    """How many the player had; None when the record does not say."""
    if not house.has_lammers:
        return 0
    if _may_lack_a_hand(box):
        return None
    count = 0
    for hand in (hand for claim in claims for hand in claim.hands):
        play, (free, *others) = hand.play, hand.free_stakes()
        may_double = Action.DOUBLE in play.may_have and None in hand.free
        if others or (may_double and play.having(Action.DOUBLE).free_double is not False):
            return None
        count += play.stake(play.standings[0], hand.bet or ANY_BET, hand.double, free).lammers
    return count


def _lammers_on_other_hand(box: BoxRows, house: House, includes_double: bool) -> int | None:
    rows = tuple(row._replace(wagers=row.wagers._replace(side_bets=())) for row in box.other)
    if not rows or len(rows) <= splits_marked(rows[0].moves):
        return None
    other = BoxRows(rows, split=len(rows) > 1)
    return _lammers(other, box_claims(other, house, bet_includes_double=includes_double), house)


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
        all(claim.is_net for claim in claims if claim.net is not None),
    )


def _first_bet(row: Row, plays: Sequence[Play]) -> Money | None:
    """The stake before any double, from a bet that includes it."""
    bet = row.wagers.bet
    doubles = sum(int(play.added(CENT, None)) for play in plays)  # in bets
    if bet is None or not doubles:
        return bet
    if row.wagers.double and row.wagers.double < bet:
        return Money((bet - row.wagers.double) // len(plays))
    return Money(bet // (len(plays) + doubles))


def _openings(box: BoxRows, staked: Row, *, switched: bool) -> list[Cards]:
    numbered = len({row.place.hand for row in box.rows}) > 1
    rows = box.rows if numbered else sorted(box.rows, key=lambda row: row is not staked)
    hands = [hand for row in rows for hand in row.hands]
    other = [hand for row in box.other for hand in row.hands]
    other_incomplete = len(other) == 1 and splits_marked(box.other[0].moves)
    if box.split and (len(hands) < 2 or not box.whole):
        return [()]
    return openings(hands, [] if other_incomplete else other, switched=switched)
