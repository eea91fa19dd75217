"""Taking every round through the plain replay, in bounded memory, whatever the rows' order."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from audit.pipeline.plan import KeyedRow, Plan
from audit.pipeline.replay import SAME_ROUND, Replay, oversize_round
from audit.pipeline.row_store import RowStore
from audit.pipeline.shoes import Shoes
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
    shoes = list(map(Shoes, replays))
    lines, done = sum(plan.lines for plan in plans), 0
    with RowStore() as store:
        for replay in replays:
            for rows in _blocks(replay.plan, replay.tally.skipped):
                store.add((replay.plan.number, key, cells) for key, cells in rows)
                done += len(rows)
                progress(_READING_SHARE * done / lines)
        done = 0
        for file, rows_of_round in store.by_file_and_key():
            replays[file].replay(rows_of_round)
            shoes[file].add(rows_of_round)
            done += len(rows_of_round)
            if done % _ROWS_BETWEEN_REPORTS < len(rows_of_round):
                progress(_READING_SHARE + (1 - _READING_SHARE) * done / lines)
    for replay, own in zip(replays, shoes, strict=True):
        own.finish()
        replay.flush()
    return tally


def every_row(plans: Sequence[Plan], tick: Callable[[], None]) -> Iterator[KeyedRow]:
    for plan in plans:
        for rows in _blocks(plan, []):
            tick()
            yield from ((plan, key, cells) for key, cells in rows)


def _blocks(plan: Plan, skipped: list[int]) -> Iterator[list[tuple[str, Cells]]]:
    keyed = KeyedRows(plan.sheet, plan.notation, skipped)
    for block in plan.text.blocks():
        rows = [row for row in keyed.rows(block) if row[1].line not in plan.left_out]
        _refuse_oversize(plan, rows)
        yield rows


def _refuse_oversize(plan: Plan, rows: list[tuple[str, Cells]]) -> None:
    """Refuse at once where one block alone shows a round to be past the limit."""
    details = plan.sheet.picker(SAME_ROUND)
    rounds = [(key, details(cells)) for key, cells in rows]
    for same, count in Counter(rounds).items():
        if count > limits.ROWS_IN_ROUND and not same[0].startswith(UNNUMBERED):
            raise oversize_round(plan, rows[rounds.index(same)][1].line, count)
