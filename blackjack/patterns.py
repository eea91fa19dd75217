"""The one vocabulary for what a bonus or a side bet pays on.

A record may leave out a suit, a card or the whole hand, so each question here has three answers:
True, False, or None when the record does not say.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

from blackjack.cards import RANKS, UNSEEN, VALUES, Card, Cards
from blackjack.money import ZERO, Money
from blackjack.totals import total

Span = tuple[int, int]  # the lowest and the highest, both included
Source = Literal["first", "first-two", "first-two+up", "first-three", "both-hands", "dealer"]

NO_LIMIT = 99  # the high end of a span that has none
SUITS_NAMED = {
    "spades": {"S"},
    "hearts": {"H"},
    "diamonds": {"D"},
    "clubs": {"C"},
    "red": {"H", "D"},
    "black": {"S", "C"},
}
_OF_A_KIND = {"pair": 2, "trips": 3, "quads": 4}
SHAPES = ("pair", "two-pair", "trips", "quads", "straight")


class Held(NamedTuple):
    """Some cards, with UNSEEN for each that is not recorded, and what they count."""

    cards: Cards
    total: int | None
    hard_total: int | None
    count_known: bool = True


def held(cards: Cards) -> Held:
    if UNSEEN in cards:
        return Held(cards, None, None)
    count = total(cards)
    return Held(cards, count.points, count.low)


def known_by_total(points: int | None) -> Held:
    """Cards of which nothing else is recorded, not even how many."""
    return Held((UNSEEN,) * 8, points, None, count_known=False)


class Facts(NamedTuple):
    """What is known of the round, apart from the cards that a line looks at."""

    ups: tuple[str, ...] = ()  # the ranks that the up card may have; empty when it may have any
    natural: bool | None = None
    dealer_natural: bool | None = None
    lammers: int | None = None


@dataclass(frozen=True, slots=True)
class Pattern:
    """The conditions of one line, as a house file gives them. All of them must hold."""

    cards: Source | None = None
    total: Span | None = None
    hard_total: Span | None = None
    count: Span | None = None
    ranks: tuple[str, ...] = ()
    shape: str | None = None
    suits: str | None = None
    match_up: tuple[int, int] | None = None  # suited and unsuited matches of the up card's rank
    up: tuple[str, ...] = ()
    natural: bool | None = None
    dealer_natural: bool | None = None
    lammers: Span | None = None
    after_double: bool = True
    after_split: bool = True

    @property
    def looks_at_ranks(self) -> bool:
        return bool(self.ranks or self.shape or self.match_up)

    @property
    def looks_at_cards(self) -> bool:
        counts = self.total or self.hard_total or self.count
        return bool(counts or self.suits) or self.looks_at_ranks

    @property
    def looks_at_dealer(self) -> bool:
        return bool(self.up) or self.dealer_natural is not None

    def fits_cards(self, held: Held, up: Card = UNSEEN) -> bool | None:
        return all_of(self._card_answers(held, up))

    def may_count(self, points: int | None) -> bool:
        """Whether cards with this total, of which nothing else is known, may fit."""
        exactly = self.count[0] if self.count and self.count[0] == self.count[1] else 0
        cards = Held((UNSEEN,) * exactly, points, None) if exactly else known_by_total(points)
        return self.fits_cards(cards) is not False

    def fits_round(self, facts: Facts) -> bool | None:
        return all_of(self._round_answers(facts))

    def _card_answers(self, held: Held, up: Card) -> Iterator[bool | None]:
        if self.count:
            yield _within(len(held.cards) if held.count_known else None, self.count)
        if self.total:
            yield _within(held.total, self.total)
        if self.hard_total:
            yield _hard_total_within(held, self.hard_total)
        if self.ranks:
            yield _holds_ranks(held, self.ranks)
        if self.shape:
            yield _has_shape(held.cards, self.shape)
        if self.suits:
            yield _has_suits(held.cards, self.suits)
        if self.match_up:
            yield _matches(held.cards, up, *self.match_up)

    def _round_answers(self, facts: Facts) -> Iterator[bool | None]:
        if self.up:
            yield agreed(rank in self.up for rank in facts.ups)
        if self.natural is not None:
            yield None if facts.natural is None else facts.natural == self.natural
        if self.dealer_natural is not None:
            known = facts.dealer_natural
            yield None if known is None else known == self.dealer_natural
        if self.lammers:
            yield _within(facts.lammers, self.lammers)


@dataclass(frozen=True, slots=True)
class PayLine:
    """A bonus, or one line of a side bet."""

    name: str
    pays: Fraction  # to 1
    pattern: Pattern
    title: str = ""  # as a dealer says it, where the name will not do
    prizes: tuple[tuple[Money, Money], ...] = ()  # the least bet and the fixed prize, rising
    envy: Money = ZERO  # the fixed prize for each other player

    def __hash__(self) -> int:
        return hash(self.name)

    @property
    def said(self) -> str:
        return self.title or self.name.replace("_", " ")

    def prize(self, bet: Money) -> Money:
        return next((prize for least, prize in reversed(self.prizes) if bet >= least), ZERO)


def all_of(answers: Iterable[bool | None]) -> bool | None:
    result: bool | None = True
    for answer in answers:
        if answer is False:
            return False
        if answer is None:
            result = None
    return result


def agreed(answers: Iterable[bool | None]) -> bool | None:
    """The answer where every possibility gives the same one."""
    distinct = set(answers)
    return distinct.pop() if len(distinct) == 1 else None


def _within(number: int | None, span: Span) -> bool | None:
    return None if number is None else span[0] <= number <= span[1]


def _hard_total_within(held: Held, span: Span) -> bool | None:
    if held.hard_total is not None or held.total is None:
        return _within(held.hard_total, span)
    return agreed(_within(low, span) for low in (held.total, held.total - 10) if low > 1)


def _holds_ranks(held: Held, ranks: tuple[str, ...]) -> bool | None:
    missing = list(ranks)
    for card in held.cards:
        if card.rank in missing:
            missing.remove(card.rank)
    unseen = held.cards.count(UNSEEN)
    if not missing or len(missing) > unseen:
        return not missing
    if len(missing) == unseen and held.count_known and held.total is not None:
        values = [card.value for card in held.cards] + [VALUES[rank] for rank in missing]
        if held.total not in (sum(values), sum(values) + 10 * (1 in values)):
            return False
    return None


def _has_shape(hand: Cards, shape: str) -> bool | None:
    ranks = [card.rank for card in hand if card is not UNSEEN]
    unseen = len(hand) - len(ranks)
    if shape == "straight":
        ladder, distinct = (*RANKS, "A"), set(ranks)
        runs = (ladder[low : low + len(hand)] for low in range(len(ladder) - len(hand) + 1))
        if len(hand) < 2 or len(distinct) < len(ranks) or not any(map(distinct.issubset, runs)):
            return False
        return None if unseen else True
    kinds = Counter(ranks).values()
    if shape == "two-pair":
        made, fewest = sum(kind // 2 for kind in kinds) > 1, 4
    else:
        made, fewest = max(kinds, default=0) >= _OF_A_KIND[shape], _OF_A_KIND[shape]
    return made or (None if unseen and len(hand) >= fewest else False)


def _has_suits(hand: Cards, suits: str) -> bool | None:
    known = {card.suit for card in hand}
    complete = "" not in known
    known.discard("")
    if suits in SUITS_NAMED:
        fits = known <= SUITS_NAMED[suits]
    else:
        one_colour = known <= SUITS_NAMED["red"] or known <= SUITS_NAMED["black"]
        fits = len(known) < 2 if suits == "same" else one_colour
        complete = complete or len(hand) == 1
    return fits and (complete or None)


def _matches(hand: Cards, up: Card, suited: int, unsuited: int) -> bool | None:
    if up is UNSEEN or UNSEEN in hand:
        return None
    alike = [card for card in hand if card.rank == up.rank]
    same_suit = [card is up for card in alike if card.suit and up.suit]
    if len(alike) != suited + unsuited:
        return False
    if same_suit.count(True) > suited or same_suit.count(False) > unsuited:
        return False
    return len(same_suit) == len(alike) or None
