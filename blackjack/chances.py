"""Exact chances off the top of a full shoe, counted through the engine's own rules."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from math import perm, prod

from blackjack.actions import Action, is_free, refusal
from blackjack.cards import BY_NAME, RANKS, SUITS, UNSEEN, Card, Cards
from blackjack.dealer import must_draw
from blackjack.hand import may_start_natural, total
from blackjack.house import House

# Cards here have no suit until one matters, and the 10 is the pip ten.
_ORDER = {BY_NAME[rank]: place for place, rank in enumerate(RANKS)}


def ranks_in_shoe(house: House) -> Counter[Card]:
    return Counter(BY_NAME[card.rank] for card in house.cards * house.decks)


def in_order(cards: Cards) -> Cards:
    return tuple(sorted(cards, key=_ORDER.__getitem__))


def draws(shoe: Counter[Card], gone: Cards) -> Iterator[tuple[Card, int]]:
    """Each rank that can come next, and how many of it are left."""
    return ((card, left) for card, full in shoe.items() if (left := full - gone.count(card)))


@lru_cache(maxsize=8)
def dealer_hands(house: House, *, up_first: bool = False) -> list[tuple[Cards, Fraction]]:
    """Each finished hand and its chance. The cards are sorted, but for the up card if asked."""
    shoe, kept = ranks_in_shoe(house), int(up_first)
    finished: list[tuple[Cards, Fraction]] = []
    going: Counter[Cards] = Counter({(): 1})
    while going:
        longer: Counter[Cards] = Counter()
        for hand, ways in going.items():
            if hand and not must_draw(total(hand), house):
                finished.append((hand, Fraction(ways, perm(shoe.total(), len(hand)))))
                continue
            for card, left in draws(shoe, hand):
                cards = (*hand, card)
                longer[cards[:kept] + in_order(cards[kept:])] += ways * left
        going = longer
    return finished


def suitings(hand: Cards, house: House) -> Iterator[tuple[Cards, Fraction]]:
    """The hand in each one suit, in mixed reds, in mixed blacks and in both colours, with chances.

    No condition on one set of cards can tell apart two hands of the same kind.
    """
    of_rank = Counter(hand).values()
    one, two, every = (prod(perm(n * house.decks, k) for k in of_rank) for n in (1, 2, 4))
    kinds = dict.fromkeys(SUITS, one) | dict.fromkeys(("HD", "SC"), two - 2 * one)
    for suits, ways in (kinds | {"HS": every - 2 * two}).items():
        if ways:
            cards = (BY_NAME[card.rank + suits[at % len(suits)]] for at, card in enumerate(hand))
            yield tuple(cards), Fraction(ways, every)


def natural_chance(shoe: Counter[Card], gone: Cards, up: Card = UNSEEN) -> Fraction:
    """That the dealer has a natural, with the ranks `gone` dealt; those include `up` if given."""
    left: Counter[int] = Counter()
    for card, copies in draws(shoe, gone):
        left[card.value] += copies
    if up is UNSEEN:
        return Fraction(2 * left[1] * left[10], perm(left.total(), 2))
    return Fraction({1: left[10], 10: left[1]}.get(up.value, 0), left.total())


@lru_cache(maxsize=8)
def lammer_chances(house: House) -> dict[tuple[int, bool], Fraction]:
    """By the count of lammers and the dealer's natural, for a player who takes every free bet.

    A pair that may be split or doubled free is split. Cards taken by hitting earn no lammer and
    are as likely to be any card, so they can be left out.
    """
    chances: dict[tuple[int, bool], Fraction] = {}
    for first in ranks_in_shoe(house):
        for lammers, natural, chance in _lammers_after(first, house):
            # A natural that is checked for ends the round before any lammer is put up.
            key = 0 if natural and house.hole_card else lammers, natural
            chances[key] = chances.get(key, 0) + chance
    return chances


def _lammers_after(first: Card, house: House) -> Iterator[tuple[int, bool, Fraction]]:
    shoe = _ranks_beside(first, house)
    # The cards so far, the hands that wait for a card, all hands, and lammers.
    going: Counter[tuple[Cards, int, int, int]] = Counter({((first,), 1, 1, 0): shoe[first]})
    while going:
        longer: Counter[tuple[Cards, int, int, int]] = Counter()
        for (gone, waiting, hands, lammers), ways in going.items():
            if not waiting:
                chance = Fraction(ways, perm(shoe.total(), len(gone)))
                naturals = natural_chance(shoe, gone)
                yield lammers, True, chance * naturals
                yield lammers, False, chance * (1 - naturals)
                continue
            for card, left in draws(shoe, gone):
                split, free = _free_move(first, card, hands, house)
                cards = in_order((*gone, card))
                longer[cards, waiting + (1 if split else -1), hands + split, lammers + free] += (
                    ways * left
                )
        going = longer


def _ranks_beside(first: Card, house: House) -> Counter[Card]:
    """The shoe, with ranks as one where they do the same for this card and for a natural."""
    kinds: dict[object, Card] = {}
    shoe: Counter[Card] = Counter()
    for card, copies in ranks_in_shoe(house).items():
        moves = [_free_move(first, card, hands + 1, house) for hands in range(house.max_hands)]
        kind = card is first, may_start_natural(card) and card.value, *moves
        shoe[kinds.setdefault(kind, card)] += copies
    return shoe


@lru_cache(maxsize=4096)
def _free_move(first: Card, second: Card, hands: int, house: House) -> tuple[bool, bool]:
    """Whether the hand is split, and whether it earns a lammer."""
    cards = BY_NAME[first.rank + "S"], BY_NAME[second.rank + "S"]
    split, double = (
        bool(is_free(move, cards, house)) and not refusal(move, cards, house, hands=hands)
        for move in (Action.SPLIT, Action.DOUBLE)
    )
    return split, split or double
