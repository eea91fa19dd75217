"""The running account of a replay. Parts of a file are tallied apart, and added in any order."""

import marshal
from collections import Counter
from dataclasses import dataclass, field

from audit.analysis.rule_notices import Chances
from audit.findings import Finding

FIRST_LINES = 10
_MOST_CLASHES_KEPT = 20_000


@dataclass
class Tally:
    findings: list[Finding] = field(default_factory=list)
    checked: int = 0
    void: int = 0
    unchecked: Counter[str] = field(default_factory=Counter)
    first_lines: dict[str, list[int]] = field(default_factory=dict)
    # By dealer, the player's cell of each checked hand; `packed_players` takes them away.
    players: dict[str, list[str]] = field(default_factory=dict)
    dealer_rows: Counter[str | None] = field(default_factory=Counter)
    # These take no notice of the audit's filters.
    table_rows: Counter[str | None] = field(default_factory=Counter)
    dealers: set[str | None] = field(default_factory=set)
    chances: Counter[tuple[str | None, Chances]] = field(default_factory=Counter)
    usual_odds: set[str] = field(default_factory=set)  # side bets that the house has no odds for
    skipped: list[int] = field(default_factory=list)
    filled: int = 0
    shared_rounds: int = 0  # of more than one row
    clashes: set[str] = field(default_factory=set)  # numbers that plainly cover several rounds
    oversize: tuple[int, int] | None = None  # the line and rows of a round past the limit

    def leave_unchecked(self, reason: str, lines: list[int], rows: int = 1) -> None:
        self.unchecked[reason] += rows
        self.first_lines[reason] = sorted([*self.first_lines.get(reason, ()), *lines])[:FIRST_LINES]

    def count_checked(self, dealer: str | None, players: list[str]) -> None:
        self.checked += len(players)
        if dealer:
            self.players.setdefault(dealer, []).extend(players)

    def packed_players(self) -> bytes:
        """There are as many as rows, so they wait on disk until a lead needs them."""
        packed = marshal.dumps({dealer: {**Counter(own)} for dealer, own in self.players.items()})
        self.players = {}
        return packed

    def add(self, other: "Tally") -> None:
        self.findings += other.findings
        self.checked += other.checked
        self.void += other.void
        for reason, rows in other.unchecked.items():
            self.leave_unchecked(reason, other.first_lines[reason], rows)
        self.dealer_rows.update(other.dealer_rows)
        self.table_rows.update(other.table_rows)
        self.dealers |= other.dealers
        self.chances.update(other.chances)
        self.usual_odds |= other.usual_odds
        self.skipped += other.skipped
        self.filled += other.filled
        self.shared_rounds += other.shared_rounds
        if len(self.clashes) < _MOST_CLASHES_KEPT:
            self.clashes |= other.clashes
        self.oversize = min(filter(None, (self.oversize, other.oversize)), default=None)

    @property
    def numbers_restart(self) -> bool:
        """Whether clashes are too many, or too orderly, to be slips of the pen."""
        clashes = len(self.clashes)
        if clashes >= _MOST_CLASHES_KEPT or clashes >= max(2, self.shared_rounds / 2):
            return True
        in_a_row = 3 if clashes * 20 >= self.shared_rounds else 8
        return any(_starts_run(key, self.clashes, in_a_row) for key in self.clashes)


def _starts_run(key: str, keys: set[str], length: int) -> bool:
    prefix = key.rstrip("0123456789")
    digits = key[len(prefix) :]
    return 0 < len(digits) < 20 and all(
        f"{prefix}{int(digits) + step:0{len(digits)}}" in keys for step in range(1, length)
    )
