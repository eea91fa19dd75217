"""How an audit is to be run."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

from audit.filters import Filters, matches
from audit.reading.settings import ReadingOptions


@dataclass(frozen=True)
class Options(ReadingOptions):
    """Those for reading, and those for checking and filtering."""

    dealer: str | None = None
    table: str | None = None
    ignore: frozenset[str] = frozenset()  # finding codes
    strict: bool = False
    jobs: int = 1  # with more than one, a large file is read ahead in a second thread
    digest: bool = False  # work out each file's SHA-256
    rounds: bool = True  # keep each finding's whole round, which is most of its memory
    player: str | None = None
    since: date | None = None
    until: date | None = None

    @cached_property
    def filters(self) -> Filters:
        return Filters(self.since, self.until, self.dealer, self.player, self.table)

    def wants(self, table: str | None, dealer: str | None) -> bool:
        """Whether rows of this table and dealer can be within the audit's filters."""
        return matches(self.table, table) and matches(self.dealer, dealer)
