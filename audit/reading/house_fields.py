"""The fields of a log that depend on the house: each side bet's columns, and lammers."""

from dataclasses import dataclass
from functools import cached_property

from audit.reading.fields import FIELDS, OWN_NAME, USUAL_SIDE_BETS, WORDED, header_key
from blackjack.house import House
from blackjack.side_bets import built_in_side_bets
from support.errors import UpcardError

FREE = "free"
_FOR_FREE = ("stake", "amount", "bet amount")
_FOR_A_STAKE = ("bet", "stake", "wager", "bet amount", "side bet")
_FOR_A_NET = ("payout", "win", "paid", "profit", "result", "win loss", "p/l")


@dataclass(frozen=True)
class HouseFields:
    """The columns that a log may have because of its house's rules."""

    own_bets: tuple[tuple[str, str], ...] = ()  # the name and title of each that the house defines
    has_lammers: bool = False
    has_switch: bool = False

    @classmethod
    def of(cls, house: House) -> "HouseFields":
        own = {bet.name: bet.title for rules in house.all_rules for bet in rules.own_side_bets}
        for name in own.keys() & {*FIELDS, FREE} - set(USUAL_SIDE_BETS):
            raise UpcardError(
                f"the side bet '{name}' has the name of another column of a log; rename it in the"
                " house file"
            )
        return cls(
            tuple(own.items()),
            any(rules.has_lammers for rules in house.all_rules),
            any(rules.switch for rules in house.all_rules),
        )

    @cached_property
    def side_bets(self) -> tuple[str, ...]:
        """Every bet that a log may hold. One that a table does not offer has its usual odds."""
        return tuple(dict.fromkeys([*built_in_side_bets(), *dict(self.own_bets)]))

    @cached_property
    def stakes(self) -> tuple[str, ...]:
        """The columns of stakes that are not among `FIELDS`."""
        return (FREE, *(name for name in self.side_bets if name not in USUAL_SIDE_BETS))

    @cached_property
    def nets(self) -> tuple[str, ...]:
        return tuple(f"{name}_net" for name in self.stakes if name != FREE)

    @property
    def names(self) -> tuple[str, ...]:
        return (*self.stakes, *self.nets)

    def named(self, header: str) -> dict[str, int]:
        """The one of these fields that a header means, if any, with its rank."""
        return self._ranks.get(header_key(header), {})

    @cached_property
    def _ranks(self) -> dict[str, dict[str, int]]:
        ranks: dict[str, dict[str, int]] = {}
        for name in self.stakes:
            if name == FREE and not self.has_lammers:
                continue
            for said in (name, dict(self.own_bets).get(name, name)):
                words: dict[str, tuple[str, ...]] = {name: _FOR_FREE}
                if name != FREE:
                    words = {name: ("", *_FOR_A_STAKE), f"{name}_net": ("net", *_FOR_A_NET)}
                for field, endings in words.items():
                    ranks |= {header_key(f"{said} {end}"): {field: WORDED} for end in endings}
        for field in self.names:
            if field != FREE or self.has_lammers:
                ranks[header_key(field)] = {field: OWN_NAME}
        return ranks
