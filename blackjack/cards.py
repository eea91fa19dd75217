"""Cards, and the plain notation for them: `AS 10H 4D`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
VALUES = {rank: min(number, 10) for number, rank in enumerate(RANKS, start=1)}
TEN_RANKS = RANKS[9:]
SUITS = ("S", "H", "D", "C")
SUIT_SYMBOLS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣", "": ""}


@dataclass(frozen=True, slots=True, eq=False)
class Card:
    """There is one object for each card, so get it from `card()`."""

    rank: str
    suit: str  # empty when it was not recorded
    value: int  # an ace is 1; a card not seen is 0

    @property
    def is_ace(self) -> bool:
        return self.value == 1

    @property
    def is_red(self) -> bool:
        return self.suit in ("H", "D")

    def __str__(self) -> str:
        return self.rank + self.suit

    def __repr__(self) -> str:
        return f"card('{self}')"

    def __reduce__(self) -> tuple[Callable[[str], Card], tuple[str]]:
        return card, (str(self),)


Cards = tuple[Card, ...]

UNSEEN = Card("?", "", 0)
BY_NAME = {
    rank + suit: Card(rank, suit, VALUES[rank]) for rank in RANKS for suit in (*SUITS, "")
} | {"?": UNSEEN}
DECK: Cards = tuple(BY_NAME[rank + suit] for suit in SUITS for rank in RANKS)
# Logs without suits often write every ten-value card as 10.
BARE_TEN = BY_NAME["10"]
SPANISH_DECK: Cards = tuple(one for one in DECK if one.rank != "10")


def card(name: str) -> Card:
    try:
        return BY_NAME[name.upper()]
    except KeyError:
        raise ValueError(f"{name!r} is not a card such as AS, 10H or K") from None


def cards(names: str) -> Cards:
    return tuple(map(card, names.split()))


def cards_text(hand: Iterable[Card]) -> str:
    return " ".join(map(str, hand))


def may_be_same(one: Card, other: Card) -> bool:
    """Whether two records could be of one card, allowing for what each leaves out."""
    if UNSEEN in (one, other):
        return True
    if one.suit and other.suit:
        return one is other
    return one.rank == other.rank or (one.value == other.value and BARE_TEN in (one, other))


def possible_ranks(one: Card) -> tuple[str, ...]:
    return RANKS if one is UNSEEN else TEN_RANKS if one is BARE_TEN else (one.rank,)


def surplus(dealt: Collection[Card], decks: int) -> tuple[Card, int] | None:
    """A suited card dealt more often than the shoe holds it, and how often."""
    if len(dealt) - len(set(dealt)) < decks:
        return None
    over = [(one, copies) for one, copies in Counter(dealt).items() if copies > decks and one.suit]
    return max(over, key=lambda found: (found[1], str(found[0])), default=None)
