"""Side bets. A new one is a function, and an entry with its usual odds in `SIDE_BETS`."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from blackjack.cards import BY_NAME, RANKS, SUITS, UNSEEN, Card, Cards
from blackjack.hand import total
from blackjack.house import House, PayTable
from blackjack.unknown import Unknown


@dataclass(frozen=True)
class SideBet:
    title: str
    # Given the cards and whether the dealer has a natural, yields each line made, best first.
    lines_made: Callable[[Cards, bool], Iterator[str]]
    usual: PayTable
    uses_up_card: bool = False

    plain: bool = True  # decided by the first two cards, the up card and the dealer's natural
    on_dealer: bool = False

    def best_line(self, hand: Cards, dealer_natural: bool, paying: Container[str]) -> str | None:
        return next(filter(paying.__contains__, self.lines_made(hand, dealer_natural)), None)


def _perfect_pairs(hand: Cards, dealer_natural: bool) -> Iterator[str]:
    first, second = hand
    if first.rank == second.rank:
        if first.suit == second.suit:
            yield "perfect"
        if first.is_red == second.is_red:
            yield "coloured"
        yield "mixed"


_STRAIGHTS = {frozenset((*RANKS, "A")[low : low + 3]) for low in range(len(RANKS) - 1)}


def _twenty_one_plus_three(hand: Cards, dealer_natural: bool) -> Iterator[str]:
    ranks = frozenset(card.rank for card in hand)
    flush = len({card.suit for card in hand}) == 1
    trips, straight = len(ranks) == 1, ranks in _STRAIGHTS
    made = {
        "suited_trips": trips and flush,
        "straight_flush": straight and flush,
        "trips": trips,
        "straight": straight,
        "flush": flush,
    }
    return (line for line, is_made in made.items() if is_made)


def _lucky_ladies(hand: Cards, dealer_natural: bool) -> Iterator[str]:
    first, second = hand
    if total(hand).points == 20:
        if first is second is BY_NAME["QH"]:
            if dealer_natural:
                yield "queens_dealer_natural"
            yield "queens"
        if first is second:
            yield "matched"
        if first.suit == second.suit:
            yield "suited"
        yield "any"


def _odds(**to_one: int) -> PayTable:
    return tuple((line, Fraction(odds)) for line, odds in to_one.items())


SIDE_BETS = {
    "perfect_pairs": SideBet(
        "Perfect Pairs", _perfect_pairs, _odds(perfect=25, coloured=12, mixed=6)
    ),
    "21_plus_3": SideBet(
        "21+3",
        _twenty_one_plus_three,
        _odds(suited_trips=100, straight_flush=40, trips=30, straight=10, flush=5),
        uses_up_card=True,
    ),
    "lucky_ladies": SideBet(
        "Lucky Ladies",
        _lucky_ladies,
        _odds(queens_dealer_natural=1000, queens=125, matched=19, suited=9, any=4),
    ),
}


def side_bet(name: str, house: House) -> SideBet:
    return SIDE_BETS[name]


def pay_table(name: str, house: House) -> PayTable:
    """The house's odds for a side bet, or the usual ones where it gives none."""
    return house.pay_table(name) or SIDE_BETS[name].usual


def paying_line(
    name: str, first_two: Sequence[Card], up: Card, dealer_natural: bool, house: House
) -> str | Unknown | None:
    """The best line of the pay table that the cards make, or None when the bet loses."""
    side_bet = SIDE_BETS[name]
    if len(first_two) != 2 or UNSEEN in first_two:
        return Unknown(f"the two cards that decide {side_bet.title} are not known", "cards-unknown")
    if side_bet.uses_up_card and up is UNSEEN:
        return Unknown(f"the up card that decides {side_bet.title} is not known", "up-card-unknown")
    hand = (*first_two, up) if side_bet.uses_up_card else tuple(first_two)
    paying = dict(pay_table(name, house))
    lines = {
        side_bet.best_line(suited, dealer_natural, paying)
        for suited in product(*map(_in_any_suit, hand))
    }
    if len(lines) > 1:
        return Unknown(f"the suits that decide {side_bet.title} are not known", "suits-unknown")
    return lines.pop()


def deciding_pairs(hands: Sequence[Cards]) -> list[Cards]:
    """The box's first two cards as dealt. After a resplit the hands leave several choices."""
    first = hands[0]
    return [first[:2]] if len(hands) == 1 else [first[:1] + hand[:1] for hand in hands[1:]]


def _in_any_suit(card: Card) -> Cards:
    return (card,) if card.suit else tuple(BY_NAME[card.rank + suit] for suit in SUITS)
