"""A house: the rules that differ from one casino, or one table, to the next."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal

from blackjack.cards import DECK, RANKS, SPANISH_DECK, UNSEEN, Card, Cards, possible_ranks, surplus
from blackjack.floor.settings import USUAL_FLOOR, Floor
from blackjack.money import Money, money, odds_text, round_down, round_up
from blackjack.patterns import NO_LIMIT, Pattern, PayLine
from blackjack.side_bet_lines import PayTable, SideBet

MOST_HANDS = 8  # that any house lets a box be split to

_CHIPS = tuple(map(money, ("0.5", "1", "2.5", "5", "25", "100", "500", "1000")))

_ANY_CARDS: dict[int | str, str] = {2: "any two", 3: "two or three cards", "any": "any cards"}
_OF_THE_TABLE = ("min_bet", "max_bet", "chips", "currency")
_CHARLIES = {5: "five", 6: "six", 7: "seven", 8: "eight"}
# These change when the dealer does things, and never what a hand is paid.
_PROCEDURE = ("up_card_dealt", "naturals_paid", "floor")


class Stage(StrEnum):
    """One of the questions that settle a hand. The first that applies decides."""

    BUST = "bust"
    SURRENDER = "surrender"  # or rescue
    NATURAL = "natural"
    BONUS = "bonus"
    DEALER_NATURAL = "dealer natural"
    DEALER_22 = "dealer 22"
    TOTALS = "totals"  # the dealer's bust, then the higher total, then the rule for ties


@dataclass(frozen=True)
class House:
    """The defaults are the house `classic`."""

    name: str = "classic"
    decks: int = 6
    deal: Literal["face-down", "face-up"] = "face-down"
    hits_soft_17: bool = False
    blackjack_pays: Fraction = Fraction(3, 2)
    round_to: Money = money("0.50")  # noqa: RUF009 (immutable)
    rounding: Literal["down", "up"] = "down"
    hole_card: bool = True
    dealer_natural_takes: Literal["original", "bb+1", "obbo", "all"] = "original"
    surrender: Literal["none", "late", "early", "early-except-ace"] = "late"
    double_on: Literal["any", "9-11", "10-11"] = "any"
    double_after_split: bool = True
    double_for_less: bool = False
    split_by: Literal["rank", "value"] = "rank"
    max_hands: int = 4
    resplit_aces: bool = False
    hit_split_aces: bool = False
    insurance_for_less: bool = False
    even_money: bool = True
    min_bet: Money | None = None
    max_bet: Money | None = None
    chips: tuple[Money, ...] = _CHIPS
    currency: str = "$"
    side_bets: tuple[tuple[str, PayTable], ...] = ()
    tables: tuple[tuple[str, House], ...] = ()
    floor: Floor = USUAL_FLOOR
    deck: Literal["standard", "spanish"] = "standard"
    dealer_22: Literal["bust", "push"] = "bust"
    ties: Literal["push", "lose"] = "push"
    natural_tie: Literal["push", "win"] = "push"
    bonus: tuple[PayLine, ...] = ()
    charlie: int | None = None
    bonus_beats_natural: bool = False
    double_cards: int | Literal["any"] = 2
    max_doubles: int = 1
    doubled_ace_is_one: bool = False
    rescue: Literal["none", "original", "half"] = "none"
    surrender_any_time: bool = False
    surrender_against: tuple[str, ...] = RANKS
    free_double: tuple[int, ...] = ()
    free_split: tuple[str, ...] = ()
    switch: bool = False
    switched_natural: bool = False
    dealer_exposed: bool = False
    up_card_dealt: Literal["second", "first"] = "second"
    naturals_paid: Literal["in-turn", "at-once"] = "in-turn"
    checks_under: Literal["ace-and-ten", "ace"] = "ace-and-ten"
    own_side_bets: tuple[SideBet, ...] = ()  # those in `side_bets` that the house file defines
    games: tuple[tuple[str, House], ...] = ()
    shifts: tuple[tuple[str, int], ...] = ()  # each name with its start, in minutes
    # The keys written in this house's own `[tables.ID]` or `[games.NAME]` section.
    stated: frozenset[str] = field(default=frozenset(), compare=False)

    def __hash__(self) -> int:
        return self._hash

    def __getstate__(self) -> dict[str, Any]:
        # Another process hashes text differently, so nothing that was worked out goes with it.
        return {one.name: getattr(self, one.name) for one in fields(self)}

    @cached_property
    def _hash(self) -> int:
        return hash(tuple(getattr(self, one.name) for one in fields(self) if one.compare))

    def identity(self) -> House:
        """Equal for houses where a hand is played and paid alike, whatever they are called."""
        procedure = {key: getattr(CLASSIC, key) for key in _PROCEDURE}
        return replace(self, name="", currency="", tables=(), games=(), shifts=(), **procedure)

    @property
    def cards(self) -> Cards:
        """One deck."""
        return SPANISH_DECK if self.deck == "spanish" else DECK

    def copies(self, card: Card) -> int:
        """How many cards of the full shoe this record could stand for."""
        if card.suit:
            return self.decks if card in self.cards else 0
        ranks = possible_ranks(card)
        return self.decks * sum(one.rank in ranks for one in self.cards)

    def surplus(self, dealt: Collection[Card]) -> tuple[Card, int] | None:
        """A suited card dealt more often than the shoe holds it, and how often."""
        if self.deck != "standard":
            for card in dealt:
                if card is not UNSEEN and not self.copies(card):
                    return card, sum(one is card for one in dealt)
        return surplus(dealt, self.decks)

    @cached_property
    def bonuses(self) -> tuple[PayLine, ...]:
        """The hands that win at once, in the order that they are tried. A Charlie is the last."""
        if self.charlie is None:
            return self.bonus
        name = f"{_CHARLIES[self.charlie]}-card Charlie"
        return (*self.bonus, PayLine(name, Fraction(1), Pattern(count=(self.charlie, NO_LIMIT))))

    @cached_property
    def order_of_settlement(self) -> tuple[Stage, ...]:
        bonus = [Stage.BONUS] if self.bonuses else []
        before, after = (bonus, []) if self.bonus_beats_natural else ([], bonus)
        push = [Stage.DEALER_22] if self.dealer_22 == "push" else []
        first = (Stage.BUST, Stage.SURRENDER, Stage.NATURAL)
        return (*first, *before, Stage.DEALER_NATURAL, *after, *push, Stage.TOTALS)

    @cached_property
    def up_ranks_named(self) -> frozenset[str]:
        """The up cards that a bonus or the surrender rule treats apart from the rest."""
        against = self.surrender_against if self.surrender_against != RANKS else ()
        return frozenset(against).union(*(line.pattern.up for line in self.bonus))

    @property
    def has_lammers(self) -> bool:
        return bool(self.free_double or self.free_split)

    def at_table(self, table: str | None) -> House:
        """The rules of one table; ids match whatever their case."""
        wanted = (table or "").strip().casefold()
        return next((house for name, house in self.tables if name.casefold() == wanted), self)

    def for_game(self, table: str | None, game: str) -> House | None:
        """The rules under `[games.NAME]`, in any case, as they are dealt at this table.

        The table keeps its limits and chips, and any rule that it states and the game does not.
        A table with a base of its own is set up for another game, so its rules are not kept.
        """
        wanted = game.strip().casefold()
        rules = next((house for name, house in self.games if name.casefold() == wanted), None)
        own = self.at_table(table)
        if rules is None or own is self:
            return rules
        kept = {key for key in _OF_THE_TABLE if getattr(own, key) != getattr(self, key)}
        if "base" not in own.stated:
            kept |= own.stated - rules.stated - {"name"}
        if "side_bets" in kept:
            kept.add("own_side_bets")
        return replace(rules, **{key: getattr(own, key) for key in kept})

    @property
    def all_rules(self) -> tuple[House, ...]:
        """This house, then those of its tables and its games."""
        return (self, *(house for _, house in (*self.tables, *self.games)))

    def pay_table(self, side_bet: str) -> PayTable | None:
        return dict(self.side_bets).get(side_bet)

    def rounded(self, net: Fraction) -> Money:
        """The player's exact net, rounded as this house does."""
        return (round_down if self.rounding == "down" else round_up)(net, self.round_to)

    def takes_bet(self, bet: Money) -> bool:
        return (self.min_bet is None or bet >= self.min_bet) and (
            self.max_bet is None or bet <= self.max_bet
        )

    @property
    def limits(self) -> str:
        """The table limits in words; empty when there are none."""
        ends = (("minimum", self.min_bet), ("maximum", self.max_bet))
        return ", ".join(f"{word} {bet.short}" for word, bet in ends if bet is not None)

    @property
    def shoe(self) -> str:
        """`1 deck`, `6 Spanish decks`."""
        kind = "Spanish deck" if self.deck == "spanish" else "deck"
        return f"1 {kind}" if self.decks == 1 else f"{self.decks} {kind}s"

    def summary(self) -> str:
        """The main rules in a line."""
        any_cards = _ANY_CARDS[self.double_cards]
        variant = {
            "two hands that may switch cards": self.switch,
            "both dealer cards exposed": self.dealer_exposed,
            "free doubles": self.free_double,
            "free splits": self.free_split,
            "dealer 22 pushes": self.dealer_22 == "push",
            "ties lose": self.ties == "lose",
            "blackjack wins a tie": self.natural_tie == "win",
            "bonus hands": self.bonus,
            "double rescue": self.rescue != "none",
        }
        parts = [
            *(rule for rule, applies in variant.items() if applies),
            self.shoe,
            f"dealer {'hits' if self.hits_soft_17 else 'stands on'} soft 17",
            f"blackjack pays {odds_text(self.blackjack_pays)}"
            f" rounded {self.rounding} to {self.round_to.short}",
            "" if self.hole_card else f"no hole card (a natural takes {self.dealer_natural_takes})",
            "no surrender" if self.surrender == "none" else f"{self.surrender} surrender",
            f"double on {any_cards if self.double_on == 'any' else self.double_on}",
            f"split by {self.split_by}",
            self.bonuses[-1].name if self.charlie else "",
            self.limits,
        ]
        return ", ".join(filter(None, parts))


CLASSIC = House()
