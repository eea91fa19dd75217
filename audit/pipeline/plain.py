"""Taking every round through the plain replay, in bounded memory, whatever the rows' order."""

import contextlib
import marshal
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from audit.pipeline.plan import Plan
from audit.pipeline.replay import SAME_ROUND, Replay, oversize_round
from audit.pipeline.tally import Tally
from audit.reading import limits
from audit.reading.rounds import UNNUMBERED, KeyedRows
from audit.reading.sheet import Cells

_READING_SHARE = 0.2  # of the time that the whole replay takes
_ROWS_BETWEEN_REPORTS = 2_000


def replay_plainly(
    plans: Sequence[Plan], new_tally: Callable[[], Tally], progress: Callable[[float], None]
) -> Tally:
    tally = new_tally()
    replays = [Replay(plan, tally) for plan in plans]
    lines, done = sum(plan.lines for plan in plans), 0
    # A database with no name is a temporary one, which goes to disk when it outgrows its cache.
    with contextlib.closing(sqlite3.connect("")) as store:
        store.execute("create table rows (file, key, line, cells)")
        for replay in replays:
            for rows in _stored(replay):
                store.executemany("insert into rows values (?, ?, ?, ?)", rows)
                done += len(rows)
                progress(_READING_SHARE * done / lines)
        done = 0
        for (file, _), stored in groupby(store.execute(_BY_ROUND), itemgetter(0, 1)):
            rows_of_round = [Cells.of(line, *marshal.loads(cells)) for *_, line, cells in stored]
            replays[file].replay(rows_of_round)
            done += len(rows_of_round)
            if done % _ROWS_BETWEEN_REPORTS < len(rows_of_round):
                progress(_READING_SHARE + (1 - _READING_SHARE) * done / lines)
    for replay in replays:
        replay.flush()
    return tally


_BY_ROUND = "select * from rows order by min(rowid) over (partition by file, key), rowid"


def _stored(replay: Replay) -> Iterator[list[tuple[int, bytes, int, bytes]]]:
    plan = replay.plan
    keyed = KeyedRows(plan.sheet, plan.notation, replay.tally.skipped)
    for block in plan.text.blocks():
        rows = list(keyed.rows(block))
        _refuse_oversize(plan, rows)
        yield [
            (plan.number, key.encode(errors="replace"), cells.line, _packed(cells))
            for key, cells in rows
        ]


def _packed(cells: Cells) -> bytes:
    return marshal.dumps((dict(cells), cells.fault))


def _refuse_oversize(plan: Plan, rows: list[tuple[str, Cells]]) -> None:
    """Refuse at once where one block alone shows a round to be past the limit."""
    details = plan.sheet.picker(SAME_ROUND)
    rounds = [(key, details(cells)) for key, cells in rows]
    for same, count in Counter(rounds).items():
        if count > limits.ROWS_IN_ROUND and not same[0].startswith(UNNUMBERED):
            raise oversize_round(plan, rows[rounds.index(same)][1].line, count)
