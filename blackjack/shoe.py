"""A shoe of shuffled decks. All its chance comes from the generator that it is given."""

from collections.abc import Iterable
from random import Random
from typing import Self

from blackjack.cards import DECK, Card, Cards
from blackjack.house import House


class Shoe:
    def __init__(
        self, decks: int, rng: Random, top: Iterable[Card] = (), deck: Cards = DECK
    ) -> None:
        """`top` stacks the shoe: those cards are taken out of the decks and dealt first."""
        self._full, self._rng = deck * decks, rng
        self.shuffle()
        stacked = list(top)
        for card in stacked:
            if card not in self._cards:
                raise ValueError(f"{decks} decks do not hold that many of {card}")
            self._cards.remove(card)
        self._cards += reversed(stacked)

    @classmethod
    def of(cls, house: House, rng: Random, top: Iterable[Card] = ()) -> Self:
        return cls(house.decks, rng, top, house.cards)

    def shuffle(self) -> None:
        self._cards = list(self._full)
        self._rng.shuffle(self._cards)
        self._discards: list[Card] = []
        self._on_table: list[Card] = []

    @property
    def cut_card_out(self) -> bool:
        """Whether to shuffle before the next round: three quarters are gone, or a table's worth."""
        return len(self._cards) < max(len(self._full) // 4, 40)

    def draw(self) -> Card:
        if not self._cards:
            self._cards, self._discards = self._discards, []
            self._rng.shuffle(self._cards)
        if not self._cards:
            raise OutOfCards
        self._on_table.append(self._cards.pop())
        return self._on_table[-1]

    def clear_table(self) -> None:
        self._discards += self._on_table
        self._on_table = []


class OutOfCards(Exception):
    """Every card of the shoe is on the table: one deck, a full table and many splits."""
