"""How an audit is to be run."""

from dataclasses import dataclass

from audit.reading.settings import ReadingOptions


@dataclass(frozen=True)
class Options(ReadingOptions):
    dealer: str | None = None
    table: str | None = None
    ignore: frozenset[str] = frozenset()  # finding codes
    strict: bool = False
    jobs: int = 1  # with more than one, a large file is read ahead in a second thread
    digest: bool = False  # work out each file's SHA-256
    rounds: bool = True  # keep each finding's whole round, which is most of its memory

    def wants(self, table: str | None, dealer: str | None) -> bool:
        """Whether rows of this table and dealer are within the audit's filters."""
        return _matches(self.table, table) and _matches(self.dealer, dealer)


def name_key(name: str) -> str:
    return " ".join(name.casefold().split())


def _matches(wanted: str | None, found: str | None) -> bool:
    return wanted is None or name_key(wanted) == name_key(found or "")
