"""All that is decided about a file before its rounds are checked."""

from dataclasses import dataclass
from functools import cached_property

from audit.checks.rounds import RoundChecks
from audit.options import Options
from audit.reading.rows import Notation, RowReader
from audit.reading.sheet import Sheet
from audit.reading.source import Source
from blackjack.house import House


@dataclass(frozen=True, eq=False)
class Plan:
    number: int  # the file's place among those of the run
    text: Source
    lines: int
    sheet: Sheet
    notation: Notation
    house: House
    options: Options
    numbers_restart: bool = False

    @cached_property
    def reader(self) -> RowReader:
        return RowReader(self.sheet, self.notation, self.options.layout)

    @cached_property
    def _checks(self) -> dict[int, RoundChecks]:
        houses = (self.house, *(house for _, house in self.house.tables))
        strict = self.options.strict
        return {id(house): RoundChecks(house, self.notation, strict=strict) for house in houses}

    def checks_at(self, table: str | None) -> RoundChecks:
        return self._checks[id(self.house.at_table(table))]
