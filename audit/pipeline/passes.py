"""Choosing the path that a run takes, and going over it again where round numbers restart."""

import sqlite3
import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace

from audit.pipeline.plain import replay_plainly
from audit.pipeline.plan import Plan
from audit.pipeline.replay import oversize_round
from audit.pipeline.tally import Tally

# Below this, the plain replay is done by the time that Polars has loaded and warmed up.
FEWEST_LINES_FOR_FAST_PATH = 4_000

Progress = Callable[[float], None]
_Path = Callable[[Sequence[Plan], Callable[[], Tally], Progress], Tally]


def replay_files(
    plans: Sequence[Plan], progress: Progress, *, keeps_hands: bool
) -> tuple[Sequence[Plan], Tally]:
    """The tally, and the plans as they were finally carried out."""
    path = _path_for(sum(plan.lines for plan in plans))

    def replayed() -> Tally:
        try:
            return path(plans, lambda: Tally(len(plans), keeps_hands=keeps_hands), progress)
        except sqlite3.OperationalError as error:
            raise OSError(None, str(error)) from None

    tally = replayed()
    if any(file.numbers_restart for file in tally.files):
        plans = [replace(p, numbers_restart=tally.files[p.number].numbers_restart) for p in plans]
        tally = replayed()
    for plan, file in zip(plans, tally.files, strict=True):
        if file.oversize:
            raise oversize_round(plan, *file.oversize)
    return plans, tally


def _path_for(lines: int) -> _Path:
    if lines < FEWEST_LINES_FOR_FAST_PATH:
        return replay_plainly
    try:
        with warnings.catch_warnings():
            # On a processor that is too old for it, Polars warns and would then crash.
            warnings.simplefilter("error", RuntimeWarning)
            from audit.pipeline.fast.replay import replay_quickly
    except (ImportError, RuntimeWarning):
        return replay_plainly
    return replay_quickly
