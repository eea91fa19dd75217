"""The running account of an audit. Rounds are added in any order."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from audit.checks.clues import Clues, Post, Witnessed
from audit.pipeline.found import FoundSorter
from audit.pipeline.hands import Hands
from support.spool import Spool

FIRST_LINES = 10
_MOST_CLASHES_KEPT = 20_000
_BATCHES_KEPT = 5  # a large casino's day


@dataclass(eq=False, repr=False)
class FileTally:
    """What has been counted in one file."""

    checked: int = 0
    void: int = 0
    unchecked: Counter[str] = field(default_factory=Counter)
    first_lines: dict[str, list[int]] = field(default_factory=dict)
    dealer_rows: Counter[str | None] = field(default_factory=Counter)
    # These take no notice of the audit's filters.
    table_rows: Counter[str | None] = field(default_factory=Counter)
    post_rows: Counter[Post] = field(default_factory=Counter)
    clues: Counter[tuple[str | None, Clues]] = field(default_factory=Counter)
    repeated: Counter[str] = field(default_factory=Counter)  # by the file that had them first
    other_games: set[str] = field(default_factory=set)  # those that the house does not describe
    usual_odds: set[str] = field(default_factory=set)  # side bets that the house has no odds for
    notices: list[str] = field(default_factory=list)
    skipped: list[int] = field(default_factory=list)
    filled: int = 0
    shared_rounds: int = 0  # of more than one row
    clashes: set[str] = field(default_factory=set)  # numbers that plainly cover several rounds
    oversize: tuple[int, int] | None = None  # the line and rows of a round past the limit

    @property
    def rows(self) -> int:
        return self.checked + self.void + self.unchecked.total()

    def leave_unchecked(self, reason: str, lines: Iterable[int], rows: int = 1) -> None:
        self.unchecked[reason] += rows
        self.first_lines[reason] = sorted([*self.first_lines.get(reason, ()), *lines])[:FIRST_LINES]

    def add_clash(self, key: str) -> None:
        if len(self.clashes) < _MOST_CLASHES_KEPT:
            self.clashes.add(key)

    @property
    def numbers_restart(self) -> bool:
        """Whether clashes are too many, or too orderly, to be slips of the pen."""
        clashes = len(self.clashes)
        if clashes >= _MOST_CLASHES_KEPT or clashes >= max(2, self.shared_rounds / 2):
            return True
        in_a_row = 3 if clashes * 20 >= self.shared_rounds else 8
        return any(_starts_run(key, self.clashes, in_a_row) for key in self.clashes)


class Tally:
    """A whole run. What grows with the rows or the findings waits on disk."""

    def __init__(self, files: int, *, keeps_hands: bool) -> None:
        self.files = [FileTally() for _ in range(files)]
        self.found = FoundSorter()
        self.hands: Spool[Hands] | None = Spool(_BATCHES_KEPT) if keeps_hands else None
        # Batches of three columns: a dealer, a player, and the checked hands between them.
        self.pairs: Spool[Iterable[Iterable[Any]]] = Spool()
        # Batches of sets of clues, and of columns: a table, dealer, player, set's index and count.
        self.witnesses: Spool[tuple[Sequence[Clues], Iterable[Iterable[Any]]]] = Spool()

    def witnessed_at(self, tables: Collection[str | None]) -> Witnessed:
        """Who dealt and who played the hands that gave clues to these tables' rules."""
        seen: Witnessed = defaultdict(Counter)
        for clue_sets, columns in self.witnesses if tables else ():
            # A set of clues is slow to hash, so each is looked up once.
            people = cache(lambda table, number, sets=clue_sets: seen[table, sets[number]])
            for table, dealer, player, number, times in zip(*columns, strict=True):
                if (table or None) in tables:
                    people(table or None, number)[dealer or None, player or None] += times
        return seen

    def pair_counts(self) -> Iterator[tuple[str, str, int]]:
        """A pair may come more than once."""
        for dealers, players, hands in self.pairs:
            yield from zip(dealers, players, hands, strict=True)


def _starts_run(key: str, keys: set[str], length: int) -> bool:
    prefix = key.rstrip("0123456789")
    digits = key[len(prefix) :]
    return 0 < len(digits) < 20 and all(
        f"{prefix}{int(digits) + step:0{len(digits)}}" in keys for step in range(1, length)
    )
