"""Choosing the path that a run takes, and going over it again where round numbers restart."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from audit.pipeline.plain import every_row, replay_plainly
from audit.pipeline.plan import KeyedRow, Plan
from audit.pipeline.replay import Replay, oversize_round
from audit.pipeline.tally import Tally
from support.imports import polars_loads

# Below this, the plain replay is done by the time that Polars has loaded and warmed up.
FEWEST_LINES_FOR_FAST_PATH = 4_000

Progress = Callable[[float], None]


class _Path(NamedTuple):
    replay: Callable[[Sequence[Plan], Callable[[], Tally], Progress], Tally]
    rows_that_may_repeat: Callable[[Sequence[Plan], Callable[[], None]], Iterator[KeyedRow]]


_PLAIN = _Path(replay_plainly, every_row)


def replay_files(
    plans: Sequence[Plan], progress: Progress, *, keeps_hands: bool
) -> tuple[Sequence[Plan], Tally]:
    """The tally, and the plans as they were finally carried out."""
    try:
        plans, tally = _replayed(
            plans, progress, partial(Tally, len(plans), keeps_hands=keeps_hands)
        )
    except sqlite3.OperationalError as error:
        raise OSError(None, str(error)) from None
    for plan, file in zip(plans, tally.files, strict=True):
        if file.oversize:
            raise oversize_round(plan, *file.oversize)
    return plans, tally


def _replayed(
    plans: Sequence[Plan], progress: Progress, new_tally: Callable[[], Tally]
) -> tuple[Sequence[Plan], Tally]:
    path, overlaps = _path_for(sum(map(_lines_to_sort_out, plans))), None
    comparable = [plan for plan in plans if plan.sheet.has("round") or plan.sheet.has("time")]
    if len(comparable) > 1:
        from audit.pipeline.overlaps import find_overlaps

        overlaps = find_overlaps(plans, path.rows_that_may_repeat(comparable, lambda: progress(0)))
        plans = [replace(plan, left_out=overlaps.left_out.get(plan.number, ())) for plan in plans]
    tally = path.replay(plans, new_tally, progress)
    if any(file.numbers_restart for file in tally.files):
        plans = [replace(p, numbers_restart=tally.files[p.number].numbers_restart) for p in plans]
        tally = path.replay(plans, new_tally, progress)
    if overlaps:
        from audit.pipeline.shared_rounds import replay_shared_rounds

        replay_shared_rounds(overlaps, plans, tally)
        for (earlier, later), rows in sorted(overlaps.repeated.items()):
            tally.files[later].repeated[plans[earlier].sheet.file] += rows
    for plan in plans:
        if plan.text.origins:
            replay = Replay(plan, tally)
            for line, problem in plan.text.origins.broken:
                replay.add_broken(line, problem)
            replay.flush()
    return plans, tally


def _lines_to_sort_out(plan: Plan) -> int:
    """None of an event log's, since each of its rounds is replayed whole on either path."""
    return 0 if plan.text.origins and plan.text.origins.needs_replay else plan.lines


def _path_for(lines: int) -> _Path:
    if lines < FEWEST_LINES_FOR_FAST_PATH or not polars_loads():
        return _PLAIN
    from audit.pipeline.fast.overlaps import rows_that_may_repeat
    from audit.pipeline.fast.replay import replay_quickly

    return _Path(replay_quickly, rows_that_may_repeat)
