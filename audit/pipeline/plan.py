"""All that is decided about a file before its rounds are checked."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from audit.checks.order import Habit, habit_of
from audit.checks.rounds import RoundChecks
from audit.options import Options
from audit.reading.kind_cells import is_blackjack, names_game
from audit.reading.row_reader import RowReader
from audit.reading.rows import Notation
from audit.reading.sheet import Cells, Sheet
from audit.reading.source import Source
from blackjack.house import House
from blackjack.house_file import GAMES, is_variant


@dataclass(frozen=True, eq=False, repr=False)
class Plan:
    """A file, how to read it, and the rules to judge it by."""

    number: int  # the file's place among those of the run
    text: Source
    lines: int
    sheet: Sheet
    notation: Notation
    house: House
    options: Options
    numbers_restart: bool = False
    left_out: Collection[int] = ()  # lines that are counted with another file's, or not at all

    @cached_property
    def reader(self) -> RowReader:
        return RowReader(self.sheet, self.notation, self.options.layout)

    @cached_property
    def habit(self) -> Habit:
        """How the first cards go round in most of an event log's rounds."""
        trails = (origin.trail for origin in self.text.origins or ())
        once = (trail for trail, _ in groupby(trails) if trail)
        return habit_of((trail, self.house.at_table(trail.table)) for trail in once)

    @cached_property
    def _checks(self) -> dict[House, RoundChecks]:
        return {}

    @cached_property
    def _by_post(self) -> dict[tuple[str | None, str | None], RoundChecks | None]:
        return {}

    def checks_at(self, table: str | None, game: str | None = None) -> RoundChecks | None:
        """None for a game that the house does not describe."""
        if (table, game) not in self._by_post:
            house = house_for(self.house, table, game, self.notation)
            if house and house not in self._checks:
                checks = RoundChecks(house, self.notation, strict=self.options.strict)
                self._checks.setdefault(house, checks)
            self._by_post[table, game] = self._checks[house] if house else None
        return self._by_post[table, game]


KeyedRow = tuple[Plan, str, Cells]  # with the key of its round


def house_for(
    house: House, table: str | None, game: str | None, notation: Notation
) -> House | None:
    """The rules that a row is judged by; None for a game that the house does not describe."""
    rules = house.at_table(table)
    if not game:
        return rules
    known = is_blackjack(game) or names_game(rules.name, game)
    if game == notation.only_game and not known:
        # Standard rules would find fault with a variant's right payouts.
        known = is_variant(rules) or not any(names_game(name, game) for name in GAMES)
    return house.for_game(table, game) or (rules if known else None)
