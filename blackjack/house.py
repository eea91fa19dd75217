"""A house: the rules that differ from one casino, or one table, to the next."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from blackjack.money import Money, money, odds_text, round_down, round_up

# The lines that pay, each with its odds to 1.
PayTable = tuple[tuple[str, Fraction], ...]

MOST_HANDS = 8  # that any house lets a box be split to

_CHIPS = tuple(map(money, ("0.5", "1", "2.5", "5", "25", "100", "500", "1000")))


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

    def at_table(self, table: str | None) -> House:
        """The rules of one table; ids match whatever their case."""
        wanted = (table or "").strip().casefold()
        return next((house for name, house in self.tables if name.casefold() == wanted), self)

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

    def summary(self) -> str:
        """The main rules in a line."""
        parts = [
            f"{self.decks} deck{'s' * (self.decks > 1)}",
            f"dealer {'hits' if self.hits_soft_17 else 'stands on'} soft 17",
            f"blackjack pays {odds_text(self.blackjack_pays)}"
            f" rounded {self.rounding} to {self.round_to.short}",
            "" if self.hole_card else f"no hole card (a natural takes {self.dealer_natural_takes})",
            "no surrender" if self.surrender == "none" else f"{self.surrender} surrender",
            f"double on {'any two' if self.double_on == 'any' else self.double_on}",
            f"split by {self.split_by}",
            self.limits,
        ]
        return ", ".join(filter(None, parts))


CLASSIC = House()
