"""One process's share of the work on a file: a block of lines, or a bucket of sorted-out rounds."""

import marshal
import os
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from audit.pipeline.replay import Plan, Replay
from audit.pipeline.screen import Screen
from audit.pipeline.tally import Tally
from audit.reading import limits
from audit.reading.rows import DEALER_FIELDS
from audit.reading.sheet import LINE, Cells
from audit.reading.source import Block

Run = list[Cells]


class Buckets(NamedTuple):
    """Files on disk that bring each round's rows together, wherever they stood."""

    folder: Path
    number: int


class Done(NamedTuple):
    tally: Tally
    pairs: bytes
    keys: list[str]  # of the rounds replayed, to tell whether one turns up again
    # A block's first and last runs, which may go on in the blocks beside it.
    edges: list[Run]
    last_line: int = 0


class Share:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._replay = Replay(plan)
        self._screen = Screen(self._replay)
        self.rounds = self._replay.rounds

    def block(self, block: Block, buckets: Buckets | None) -> Done:
        runs = self.rounds.runs(self._plan.sheet.rows(block, self._replay.tally.skipped))
        head: list[Run] = []
        last: list[Run] = []

        # One run at a time, so that its cells are used while they are in the processor's cache.
        def inner() -> Iterator[Run]:
            for run in runs:
                if last:
                    yield last[0]
                    last[0] = run
                else:
                    (head if self._opens_block(run, head) else last).append(run)

        done = self.runs(inner(), buckets)
        edges = [*head, [], *last] if last else head
        return done._replace(edges=edges, last_line=edges[-1][-1][LINE] if edges else 0)

    def _opens_block(self, run: Run, head: list[Run]) -> bool:
        """A block that starts inside a round may start with several runs that lack its details."""
        return not head or (
            len(head) < limits.ROWS_IN_ROUND and self.rounds.may_go_on(run[0], head[0][0])
        )

    def runs(self, runs: Iterable[Run], buckets: Buckets | None) -> Done:
        """Replay whole runs now, or with `buckets` put the numbered ones by for later."""
        keys: list[str] = []
        self._screen.replay(self._put_by(runs, buckets) if buckets else self._noted(runs, keys))
        return self._done(keys)

    def _noted(self, runs: Iterable[Run], keys: list[str]) -> Iterator[Run]:
        """The runs, as far as one whose round comes again: the rest would be work thrown away."""
        seen, key_of = set(), self.rounds.key
        for run in runs:
            if key := key_of(run[0]):
                keys.append(key)
                if key in seen:
                    return
                seen.add(key)
            yield run

    def bucket(self, buckets: Buckets, number: int) -> Done:
        rounds: dict[str, Run] = {}
        for key, run in _taken_out(buckets, number):
            if rounds.setdefault(key, run) is not run:
                rounds[key] += run
        for run in rounds.values():
            run.sort(key=lambda cells: cells[LINE])
        self._screen.replay(rounds.values())
        return self._done([])

    def _put_by(self, runs: Iterable[Run], buckets: Buckets) -> Iterator[Run]:
        """The runs with no number. The others go into their buckets."""
        sorted_out: dict[int, list[tuple[str, Run]]] = {}
        for run in runs:
            if key := self.rounds.key(run[0]):
                # Blank details mean "as above" only while the rows are still side by side.
                if len(run) > 1 and not self.rounds.is_plain(run):
                    self._replay.tally.filled += self.rounds.fill_down(run)
                number = zlib.crc32(key.encode(errors="replace")) % buckets.number
                sorted_out.setdefault(number, []).append((key, run))
            else:
                yield run
        for number, some in sorted_out.items():
            self._note_oversize([run for _, run in some])
            with (buckets.folder / f"{number}-{os.getpid()}").open("ab") as file:
                packed = marshal.dumps(some, 2)
                file.write(len(packed).to_bytes(8) + packed)

    def _note_oversize(self, runs: list[Run]) -> None:
        """Rows that nothing could tell apart are one round, and may already be too many."""
        if len(runs) > limits.ROWS_IN_ROUND:
            pick = self._plan.sheet.picker(("table", "shoe", "round", "time", *DEALER_FIELDS))
            details, rows = Counter(pick(run[0]) for run in runs).most_common(1)[0]
            if rows > limits.ROWS_IN_ROUND:
                line = next(run[0][LINE] for run in runs if pick(run[0]) == details)
                self._replay.tally.oversize = line, rows

    def _done(self, keys: list[str]) -> Done:
        tally, self._replay.tally = self._replay.tally, Tally()
        return Done(tally, tally.packed_players(), keys, [])


def _taken_out(buckets: Buckets, number: int) -> Iterator[tuple[str, Run]]:
    for path in buckets.folder.glob(f"{number}-*"):
        with path.open("rb") as file:
            while size := int.from_bytes(file.read(8)):
                yield from marshal.loads(file.read(size))
