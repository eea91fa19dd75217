"""When a round of a live log has ended, and is ready to be judged."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from audit.checks.boxes import splits_marked
from audit.pipeline.plan import Plan
from audit.pipeline.replay import oversize_round
from audit.reading import limits
from audit.reading.cells import read_text
from audit.reading.shapes.open_rounds import OpenRound
from audit.reading.shapes.stream import Stream
from audit.reading.sheet import Cells

# Seconds without a line for a round that looks settled, in case the rest of it is on its way.
GRACE = 0.6
_UNPLAYED_WAITS = 10  # times the quiet time, since a dispute can stop a round for minutes


class Clock(NamedTuple):
    now: float
    quiet: float  # seconds
    caught_up: bool  # silence means nothing while there is more of the file to read


class Ended(NamedTuple):
    rows: list[Cells]
    judged: int = 0  # how many of them were judged before the others came


@dataclass
class _Rows:
    table: str | None
    touched: float
    rows: list[Cells] = field(default_factory=list)
    judged: int = 0
    looked_at: int = 0


class RowRounds:
    """The open rounds of a log that has a row for each hand."""

    def __init__(self) -> None:
        self.open: dict[str, _Rows] = {}
        self._latest: dict[str | None, str] = {}  # each table's round

    def add(self, plan: Plan, key: str, cells: Cells, now: float) -> None:
        if key not in self.open:
            self.open[key] = _Rows(read_text(cells["table"]), now)
            self._latest[self.open[key].table] = key
        own = self.open[key]
        own.rows.append(cells)
        own.touched = now
        if len(own.rows) > limits.ROWS_IN_ROUND:
            raise oversize_round(plan, own.rows[0].line, len(own.rows))

    def ended(self, plan: Plan, clock: Clock | None) -> Iterator[Ended]:
        """With no clock, the log has ended and so has every round."""
        spare = len(self.open) - _MOST_KEPT
        for at, (key, own) in enumerate(list(self.open.items())):
            silence = clock.now - own.touched if clock and clock.caught_up else 0
            is_over = clock is None or silence >= clock.quiet or at < spare
            is_followed = self._latest.get(own.table) != key
            if own.looked_at < len(own.rows) and (is_followed or silence >= GRACE or is_over):
                own.looked_at = len(own.rows)
                is_ready = is_over or not _lacks_a_hand(plan, own.rows)
            else:
                is_ready = is_over or (is_followed and silence >= GRACE)
            if is_ready and own.judged < len(own.rows):
                yield Ended(own.rows[:], own.judged)
                own.judged = len(own.rows)
            if is_over:
                del self.open[key]
                if not is_followed:
                    del self._latest[own.table]


_MOST_KEPT = 500  # rounds, in case a row comes late


def _lacks_a_hand(plan: Plan, rows: list[Cells]) -> bool:
    """Whether the rows may be waiting for the rest of a split, or for the dealer's hand."""
    last = rows[-1]
    if not any(read_text(last[f"dealer_{part}"]) for part in ("cards", "total")) and not any(
        read_text(cells["dealer_cards"]) for cells in rows
    ):
        return True
    own = [
        cells
        for cells in rows
        if (cells["seat"], cells["player"]) == (last["seat"], last["player"])
    ]
    round_ = plan.reader.round(own, whole=True, sure=True)
    hands = sum(len(row.hands) for row in round_.rows)
    splits = max((splits_marked(row.moves) for row in round_.rows), default=0)
    checks = plan.checks_at(read_text(last["table"]), round_.game)
    return hands < splits + 1 + bool(checks and checks.house.switch) and bool(round_.rows)


def ended_rounds(stream: Stream, clock: Clock | None) -> Iterator[OpenRound]:
    """The rounds of events or snapshots that have ended, each closed as it is given."""
    for round_ in list(stream.rounds.open.values()):
        if clock is None or _has_ended(stream, round_, clock):
            yield stream.rounds.close(round_)


def _has_ended(stream: Stream, round_: OpenRound, clock: Clock) -> bool:
    table = round_.table
    silence = clock.now - round_.touched if clock.caught_up else 0
    if round_.is_followed:
        # The next bets may be taken before this round is paid.
        is_paid = round_.is_paid or bool(table.latest and table.latest.is_dealt)
        if (is_paid and not table.pays_late) or table.rounds - round_.place > 1:
            return True
    if silence < GRACE:
        return False
    if (round_.ended and not table.pays_after_end) or stream.is_settled(round_):
        return True
    round_.timed_out = silence >= clock.quiet and (round_.is_paid or round_.ended)
    return round_.timed_out or silence >= _UNPLAYED_WAITS * clock.quiet
