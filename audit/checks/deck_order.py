"""Telling cards that come out in a new deck's order from chance.

A new deck has each suit in turn, from the ace up or from the king down. Makers differ in the order
of the suits and in which way each runs, so every such deck counts.
"""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from blackjack.cards import BARE_TEN, SUITS, UNSEEN, Card, Cards, may_be_same

# A round offers a run at most some 50 places to start, so chance gives one that is this unlikely
# less than once in a hundred million rounds.
TOO_UNLIKELY = 2e-10

Places = frozenset[tuple[Card, int]]  # each card that the last may have been, and the way it runs


class Run(NamedTuple):
    cards: Cards
    chance: float  # that shuffled cards would go on from the first as these did


_NO_RUN = Run((), 1)


class DeckOrder:
    """For one kind of deck. Get it from `order_of`, which keeps what it has worked out."""

    def __init__(self, deck: Cards) -> None:
        self._deck = deck
        self._next: dict[tuple[Card, int], list[tuple[Card, int]]] = {}
        suits = {suit: [card for card in deck if card.suit == suit] for suit in SUITS}
        for suit, cards in suits.items():
            others = [own for other, own in suits.items() if other != suit]
            starts = [start for own in others for start in ((own[0], 1), (own[-1], -1))]
            for at, card in enumerate(cards):
                for way in (1, -1):
                    goes_on = 0 <= at + way < len(cards)
                    self._next[card, way] = [(cards[at + way], way)] if goes_on else starts
        self._start = cache(self._places_of)
        self._step = cache(self._stepped)
        self.follows = cache(self._follows)

    def _follows(self, first: Card, second: Card) -> bool:
        """Whether the two were seen, and may lie one after the other in a new deck."""
        if UNSEEN in (first, second):
            return False
        possible = (after for place in self._start(first) for after in self._next[place])
        return not self._start(second).isdisjoint(possible)

    def extended(self, runs: dict[Places, Run], cards: Iterable[Card]) -> dict[Places, Run]:
        """The runs that are unbroken after these cards, or the first that is too unlikely."""
        for card in cards:
            longer = {} if card is UNSEEN else {self._start(card): _run_of(card)}
            least = 1.0
            for places, run in runs.items():
                after, chance = self._step(places, card)
                if after and run.chance * chance <= longer.get(after, _NO_RUN).chance:
                    longer[after] = Run((*run.cards, card), run.chance * chance)
                    least = min(least, run.chance * chance)
            runs = longer
            if least < TOO_UNLIKELY:
                break
        return runs

    def _places_of(self, card: Card) -> Places:
        alike = [card] if card.suit else [one for one in self._deck if may_be_same(one, card)]
        return frozenset((one, way) for one in alike for way in (1, -1) if (one, way) in self._next)

    def _stepped(self, places: Places, card: Card) -> tuple[Places, float]:
        """Where the run may be after the card, and the chance that any card would carry it on."""
        possible = {after for place in places for after in self._next[place]}
        after = frozenset(place for place in possible if may_be_same(place[0], card))
        if card is UNSEEN:
            return after, 1
        fits = {one for one, _ in possible}
        if not card.suit:
            # With no suit to tell by, a card of the right rank will do, and a bare ten for any ten.
            ranks = {one.rank for one in fits}
            fits = {one for one in self._deck if one.rank in ranks}
            if card is BARE_TEN:
                fits |= {one for one in self._deck if one.value == 10}
        return after, len(fits) / len(self._deck)


@cache
def _run_of(card: Card) -> Run:
    return Run((card,), 1)


@cache
def order_of(deck: Cards) -> DeckOrder:
    return DeckOrder(deck)
