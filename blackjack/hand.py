"""What a hand counts, and where it stands when the bets are settled."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from blackjack.cards import BARE_TEN, BY_NAME, TEN_RANKS, UNSEEN, Card, Cards
from blackjack.house import CLASSIC, House
from blackjack.patterns import Held, PayLine, agreed
from blackjack.totals import TWENTY_ONE, Total, counted, is_natural, running_totals, total

__all__ = [
    "BUST", "CALLED_BUST", "CALLED_NATURAL", "NATURAL", "TWENTY_ONE", "TWENTY_TWO", "UNDECIDED",
    "Call", "Standing", "Total", "as_counted", "call_fits", "called_standings", "hand_total",
    "is_natural", "may_be_natural", "may_start_natural", "running_totals", "standing",
    "standing_at", "standings", "total", "with_any_tens", "with_bonuses",
]  # fmt: skip


class Standing(NamedTuple):
    """All that settlement needs to know of a finished hand."""

    points: int | None  # None when it is not known, or the dealer did not finish
    natural: bool = False
    overdrawn_to: int | None = None  # the dealer's count after cards that should not have come
    # The bonus lines that a player's cards make. All but the last also ask about the dealer's.
    bonuses: tuple[PayLine, ...] = ()
    # The ranks that the dealer's up card may have, where a rule asks; "" is any that none names.
    ups: tuple[str, ...] = ()

    @property
    def won(self) -> bool:
        """Whether the hand has made a bonus by itself, and so stops."""
        return bool(self.bonuses) and not self.bonuses[-1].pattern.looks_at_dealer

    @property
    def bust(self) -> bool:
        return self.points is not None and self.points > TWENTY_ONE

    def __str__(self) -> str:
        if self.natural:
            return "blackjack"
        if self.points is None:
            return "an unknown total"
        return "a bust" if self.bust else str(self.points)


NATURAL = Standing(TWENTY_ONE, natural=True)
UNDECIDED = Standing(None)
TWENTY_TWO = Standing(TWENTY_ONE + 1)
BUST = Standing(TWENTY_ONE + 2)  # stands for a bust that was called with no total


class Call(NamedTuple):
    """A total as it was called: `17`, `soft 17`, `hard 17`, `BJ` or `bust`."""

    points: int | None  # None for a bare "bust"
    soft: bool | None = None  # None when the call does not say
    natural: bool = False

    @property
    def bust(self) -> bool:
        return self.points is None or self.points > TWENTY_ONE

    def __str__(self) -> str:
        if self.natural:
            return "BJ"
        if self.points is None:
            return "bust"
        return {True: "soft ", False: "hard ", None: ""}[self.soft] + str(self.points)


CALLED_BUST = Call(None)
CALLED_NATURAL = Call(TWENTY_ONE, natural=True)


_STANDINGS = {points: Standing(points) for points in range(32)}


def hand_total(hand: Sequence[Card], house: House, *, doubled: bool = False) -> Total:
    """A player's count under the house's rules. A doubled hand ends with the double's card."""
    count = total(hand)
    if doubled and house.doubled_ace_is_one:
        return counted(count.low, hand[-1].is_ace)
    return count


def may_start_natural(card: Card) -> bool:
    return card.value in (1, 10) or card is UNSEEN


def may_be_natural(hand: Sequence[Card]) -> bool:
    """Whether the cards are a natural, or would be if those not seen were the right ones."""
    if len(hand) > 2 or (len(hand) == 2 and UNSEEN not in hand):
        return is_natural(hand)
    return all(map(may_start_natural, hand))


def standing_at(points: int) -> Standing:
    return _STANDINGS.get(points) or Standing(points)


def standing(
    hand: Sequence[Card],
    *,
    house: House = CLASSIC,
    split: bool = False,
    doubled: bool = False,
    switched: bool = False,
) -> Standing:
    """Where cards that were all seen stand. If suits are missing, the least that is certain."""
    return standings(tuple(hand), house, split, doubled, switched)[0]


def standings(
    hand: Cards, house: House, split: bool, doubled: bool, switched: bool
) -> tuple[Standing, ...]:
    """Each way that cards which were all seen may stand: a bonus can turn on a missing suit."""
    count = hand_total(hand, house, doubled=True) if doubled else total(hand)
    natural = count.points == TWENTY_ONE and len(hand) == 2 and not split
    if natural and (house.switched_natural or not switched):
        plain = NATURAL
    else:
        plain = standing_at(count.points)
    if not house.bonuses:
        return (plain,)
    return with_bonuses(plain, [Held(hand, count.points, count.low)], house, split, doubled)


def with_bonuses(
    plain: Standing, hands: Iterable[Held], house: House, split: bool, doubled: bool
) -> tuple[Standing, ...]:
    """`plain` with each bonus that any of these hands may make. Those that pay alike are one."""
    if plain.points is None or plain.bust:
        return (plain,)
    lines = [
        line
        for line in house.bonuses
        # A blackjack has its own odds, unless a line asks for one.
        if bool(line.pattern.natural) == plain.natural
        and (line.pattern.after_double or not doubled)
        and (line.pattern.after_split or not split)
    ]
    ways: dict[object, Standing] = {}
    for one in hands:
        for made in _bonuses_made(one, lines):
            paid = tuple((b.pays, b.prizes, b.pattern.up, b.pattern.dealer_natural) for b in made)
            ways.setdefault(paid, plain._replace(bonuses=made) if made else plain)
    return tuple(ways.values()) or (plain,)


def _bonuses_made(hand: Held, lines: Sequence[PayLine]) -> list[tuple[PayLine, ...]]:
    """The possibilities, the least first."""
    going: list[tuple[PayLine, ...]] = [()]
    ended: list[tuple[PayLine, ...]] = []
    for line in lines:
        if line.pattern.looks_at_ranks and BARE_TEN in hand.cards:
            each = (hand._replace(cards=cards) for cards in with_any_tens(hand.cards))
            fits = agreed(map(line.pattern.fits_cards, each))
        else:
            fits = line.pattern.fits_cards(hand)
        if fits is False:
            continue
        longer = [(*before, line) for before in going]
        if line.pattern.looks_at_dealer:
            going = longer if fits else going + longer
        elif fits:
            return longer + ended
        else:
            ended = longer + ended
    return going + ended


def with_any_tens(hand: Cards, ranks: Sequence[str] = TEN_RANKS) -> Iterator[Cards]:
    """The hand with each bare 10 as each of these ranks."""
    tens = [BY_NAME[rank] for rank in ranks]
    return product(*(tens if card is BARE_TEN else [card] for card in hand))


def as_counted(card: Card, house: House) -> Card:
    """A stand-in for the card, with all removed that plays no part in how a hand stands here.

    Whether a pair may be split by rank, whether the up card is among the dealer's cards, and side
    bets are questions for the real cards.
    """
    return _stand_ins(house)[card]


@lru_cache(maxsize=256)
def _stand_ins(house: House) -> dict[Card, Card]:
    patterns = [line.pattern for line in house.bonuses]
    named = house.up_ranks_named.union(house.free_split, *(one.ranks for one in patterns))
    tens_differ = not named.isdisjoint(TEN_RANKS) or any(one.shape for one in patterns)

    def suit_matters(card: Card) -> bool:
        for one in patterns:
            only_these = one.ranks and one.count and one.count[1] <= len(one.ranks)
            left_out = (only_these and card.rank not in one.ranks) or (
                one.natural and not may_start_natural(card)
            )
            if one.suits and not left_out:
                return True
        return False

    def stand_in(card: Card) -> Card:
        # Without its suit, a pip ten could be any ten-value.
        if card is UNSEEN or suit_matters(card) or (tens_differ and card.rank == "10"):
            return card
        return BY_NAME[card.rank] if tens_differ or card.value < 10 else BARE_TEN

    return {card: stand_in(card) for card in BY_NAME.values()}


def called_standings(call: Call, *, natural_possible: bool) -> tuple[Standing, ...]:
    """What a called total can stand for: a bare 21 may be a natural."""
    if call.points is None:
        return (BUST,)
    if natural_possible and call.natural:
        return (NATURAL,)
    if natural_possible and call.points == TWENTY_ONE and call.soft is not False:
        return Standing(TWENTY_ONE), NATURAL
    return (standing_at(call.points),)


def call_fits(
    call: Call, hand: Sequence[Card], *, split: bool = False, low_count: bool = False
) -> bool:
    """Whether `call` is right for the cards. `low_count` also takes a soft 17 as 7."""
    count = total(hand)
    if call.natural:
        return is_natural(hand, split=split)
    if call.points is None:
        return count.bust
    if call.points == count.points:
        return call.soft in (None, count.soft)
    return low_count and call.points == count.low
