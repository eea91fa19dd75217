"""Which hands an audit or a report is about."""

from dataclasses import dataclass
from datetime import date


def name_key(name: str) -> str:
    return " ".join(name.casefold().split())


@dataclass(frozen=True)
class Filters:
    """Both dates are included. A hand with no date is outside every period."""

    since: date | None = None
    until: date | None = None
    dealer: str | None = None
    player: str | None = None
    table: str | None = None

    def __bool__(self) -> bool:
        return self != Filters()

    @property
    def dated(self) -> bool:
        return bool(self.since or self.until)

    def holds_day(self, day: date | None) -> bool:
        if day is None:
            return not self.dated
        return (self.since or day) <= day <= (self.until or day)

    def holds_names(self, table: str | None, dealer: str | None, player: str | None) -> bool:
        return (
            matches(self.table, table)
            and matches(self.dealer, dealer)
            and matches(self.player, player)
        )

    @property
    def names(self) -> str:
        """In words, as in `dealer D01, table BJ2`."""
        named = (("dealer", self.dealer), ("player", self.player), ("table", self.table))
        return ", ".join(f"{what} {name}" for what, name in named if name)

    def __str__(self) -> str:
        dates = (("from", self.since), ("up to", self.until))
        period = " ".join(f"{word} {day}" for word, day in dates if day)
        period = period and f"the days {period}"
        return ", ".join(filter(None, (self.names, period)))


def matches(wanted: str | None, found: str | None) -> bool:
    return wanted is None or name_key(wanted) == name_key(found or "")
