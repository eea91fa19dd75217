"""Replaying the rounds whose rows come from more than one file."""

from collections.abc import Iterable, Sequence
from typing import Any

from audit.checks.faults import Fault
from audit.findings import RecordedRound
from audit.pipeline.overlaps import Overlaps
from audit.pipeline.plan import Plan
from audit.pipeline.replay import Replay
from audit.pipeline.tally import Tally
from audit.reading.rows import Gap, Place, Row
from audit.reading.sheet import Cells


class _LineElsewhere(int):
    """A line of another file than the round's first row. It equals no line of that file."""

    plan: Plan

    def __eq__(self, other: object) -> bool:
        return self is other

    def __ne__(self, other: object) -> bool:
        return self is not other

    __hash__ = int.__hash__

    def __format__(self, spec: str) -> str:
        return f"{self.plan.text.line_of(int(self))} of {self.plan.sheet.file}"

    def __str__(self) -> str:
        return format(self)


class _SharedReplay(Replay):
    """Counts and reports each row under its own file."""

    def __init__(self, plan: Plan, run: Tally, replays: Sequence[Replay]) -> None:
        super().__init__(plan, run)
        self._replays = replays

    def _own(self, line: int) -> Replay:
        return self._replays[(line.plan if isinstance(line, _LineElsewhere) else self.plan).number]

    def report(
        self,
        line: int,
        place: Place,
        faults: Iterable[Fault],
        player_cards: str | None = None,
        dealer_cards: str | None = None,
        recorded: RecordedRound | None = None,
    ) -> None:
        if recorded:
            hands = tuple(hand._replace(line=_plain(hand.line)) for hand in recorded.hands)
            recorded = recorded._replace(hands=hands)
        self._own(line).report(_plain(line), place, faults, player_cards, dealer_cards, recorded)

    def count(self, row: Row | Gap, *more: Any, **named: Any) -> None:
        self._own(row.line).count(row._replace(line=_plain(row.line)), *more, **named)


def _plain(line: int) -> int:
    return int(line) if isinstance(line, _LineElsewhere) else line


def replay_shared_rounds(overlaps: Overlaps, plans: Sequence[Plan], tally: Tally) -> None:
    replays = [Replay(plan, tally) for plan in plans]
    for rows in overlaps.joined:
        first = rows[0].plan
        all_cells = []
        for plan, cells in rows:
            line = cells.line
            if plan is not first:
                line = _LineElsewhere(line)
                line.plan = plan
            all_cells.append(Cells.of(line, cells, cells.fault))
        _SharedReplay(plans[first.number], tally, replays).replay(all_cells)
    for (plan, cells), original in overlaps.conflicts:
        where = (
            f"line {original.plan.text.line_of(original.cells.line)} of {original.plan.sheet.file}"
        )
        fault = Fault("inconsistent-round", f"the same hand is on {where} with another amount")
        replays[plan.number].report(cells.line, plan.reader.place(cells), [fault])
    for replay in replays:
        replay.flush()
