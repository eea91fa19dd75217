"""Picking out the rows of large files that another file of the run may also have."""

from collections.abc import Callable, Iterator, Sequence

import polars as pl

from audit.pipeline.fast.frames import KEY, batches, cells_of, names, times_of
from audit.pipeline.plan import KeyedRow, Plan
from audit.reading.rounds import LONGEST_GAP, UNNUMBERED


def rows_that_may_repeat(plans: Sequence[Plan], tick: Callable[[], None]) -> Iterator[KeyedRow]:
    rounds = []
    for plan in plans:
        for frame in batches(plan, []):
            tick()
            own = _rounds(frame).unique()
            when = times_of(own["time"].replace("", None), plan.reader)
            rounds.append(own.select("shared", when=when, file=pl.lit(plan.number, pl.UInt32)))
    if not rounds:
        return
    shared = _in_several_files(pl.concat(rounds))
    for plan in (plans[number] for number in shared["file"].unique().sort()):
        for frame in batches(plan, []):
            tick()
            rows = frame.filter(_rounds(frame)["shared"].is_in(shared["shared"].implode()))
            for key, cells in zip(rows[KEY], cells_of(rows, plan.sheet), strict=True):
                yield plan, key, cells


def _rounds(frame: pl.DataFrame) -> pl.DataFrame:
    """Each row's time, and a hash of what `shared_key` goes by, or null where it has nothing."""
    time = names(frame["time"]) if "time" in frame.columns else pl.lit("")
    first_time = pl.col("time").first().over(KEY)
    shared = pl.when(pl.col(KEY).str.starts_with(UNNUMBERED)).then(first_time).otherwise(KEY)
    return frame.select(KEY, time=time).select(
        "time", shared=pl.when(shared != "").then(shared.hash())
    )


def _in_several_files(rounds: pl.DataFrame) -> pl.DataFrame:
    """The rounds whose key is in another file too, at about the same time or at an unknown one."""
    rounds = rounds.drop_nulls("shared").sort("shared", "when")
    other_file = pl.col("file") != pl.col("file").shift()
    near = (pl.col("when").diff() <= LONGEST_GAP).fill_null(True)
    same_key = pl.col("shared") == pl.col("shared").shift()
    keys = rounds.filter(same_key & other_file & near)["shared"]
    return rounds.filter(pl.col("shared").is_in(keys.implode()))
