"""A side bet's definition, and which of its lines some cards make."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from blackjack.cards import UNSEEN, Card, Cards
from blackjack.patterns import Facts, Held, PayLine, Source, held, known_by_total
from blackjack.totals import is_natural

# The lines that pay, each with its odds to 1.
PayTable = tuple[tuple[str, Fraction], ...]

OPENING_CARDS = {"first": 1, "first-two": 2, "first-two+up": 2, "first-three": 3, "both-hands": 4}
NOT_RECORDED = known_by_total(None)


class Dealt(NamedTuple):
    """All that a side bet may look at."""

    # The first two cards as dealt, then the next if one came, or in Switch the other hand's two.
    opening: Cards
    up: Card = UNSEEN
    dealer_natural: bool = False
    dealer: Held = NOT_RECORDED  # the finished hand
    lammers: int | None = None

    def cards(self, source: Source) -> Held | None:
        """None when those cards never came."""
        if source == "dealer":
            return self.dealer
        cards = self.opening[: OPENING_CARDS[source]]
        if len(cards) < OPENING_CARDS[source]:
            return None
        return held((*cards, self.up) if source == "first-two+up" else cards)

    @property
    def facts(self) -> Facts:
        first_two = self.opening[:2]
        natural = is_natural(first_two) if len(first_two) == 2 and UNSEEN not in first_two else None
        ups = () if self.up is UNSEEN else (self.up.rank,)
        return Facts(ups, natural, self.dealer_natural, self.lammers)


@dataclass(frozen=True)
class SideBet:
    """A wager beside the hand, and the lines that it may be paid on."""

    name: str
    title: str
    lines: tuple[PayLine, ...]  # tried in this order, each at its usual odds
    about: str = ""  # what a dealer should know that the lines do not say

    @cached_property
    def usual(self) -> PayTable:
        return tuple((line.name, line.pays) for line in self.lines)

    @cached_property
    def sources(self) -> tuple[Source, ...]:
        return tuple(dict.fromkeys(one.pattern.cards for one in self.lines if one.pattern.cards))

    @cached_property
    def opening_cards(self) -> int:
        """How many of the player's cards it looks at."""
        least = 2 if any(line.pattern.natural is not None for line in self.lines) else 0
        return max([least, *(OPENING_CARDS.get(source, 0) for source in self.sources)])

    @cached_property
    def uses_up_card(self) -> bool:
        named = any(line.pattern.up or line.pattern.match_up for line in self.lines)
        return named or "first-two+up" in self.sources

    @cached_property
    def uses_lammers(self) -> bool:
        return any(line.pattern.lammers for line in self.lines)

    @property
    def on_dealer(self) -> bool:
        """Whether it is a bet on the dealer's finished hand, which the dealer must draw for."""
        return "dealer" in self.sources

    @property
    def plain(self) -> bool:
        """Whether the first two cards, the up card and the dealer's natural decide it."""
        return self.opening_cards <= 2 and not self.on_dealer and not self.uses_lammers

    def line(self, name: str) -> PayLine:
        return next(line for line in self.lines if line.name == name)

    def answers(self, dealt: Dealt, paying: Container[str]) -> Iterator[tuple[str, bool | None]]:
        """Each paying line that is made (True) or that the record leaves open (None), in order."""
        facts, sources = dealt.facts, {source: dealt.cards(source) for source in self.sources}
        for line in self.lines:
            pattern = line.pattern
            cards = sources[pattern.cards] if pattern.cards else NOT_RECORDED
            if line.name not in paying or cards is None:
                continue
            by_cards = pattern.fits_cards(cards, dealt.up)
            if by_cards is not False and (by_round := pattern.fits_round(facts)) is not False:
                yield line.name, by_cards and by_round
