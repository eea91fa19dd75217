"""Taking a run through the fast path, a batch at a time."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

import polars as pl

from audit.checks.rounds import RoundChecks
from audit.pipeline.fast.counting import count, with_places
from audit.pipeline.fast.frames import batches, rounds_of
from audit.pipeline.fast.kinds import Kinds
from audit.pipeline.fast.parts import InOrder, Parts, Scattered
from audit.pipeline.fast.rounds import Rounds
from audit.pipeline.fast.shape import Shaped, shaped
from audit.pipeline.fast.shoes import ShoeFilter
from audit.pipeline.plan import Plan
from audit.pipeline.replay import Replay
from audit.pipeline.tally import Tally
from support.threads import second_thread

_Item = TypeVar("_Item")
_Progress = Callable[[float], None]

_MOST_LINES_UNSORTED = 20_000_000  # beyond this, the keys seen would take too much memory
_SORTING_SHARE = 0.3  # of the time that a run which needs sorting takes
_ROUNDS_BETWEEN_REPORTS = 1_000


def replay_quickly(
    plans: Sequence[Plan], new_tally: Callable[[], Tally], progress: _Progress
) -> Tally:
    """Takes the rows as they stand. If a round proves scattered, sorts them and starts over."""
    lines = sum(plan.lines for plan in plans)
    learnt: dict[RoundChecks, Rounds] = {}
    # Batches are already of a size for memory, and the streaming engine would only cut them up.
    with pl.Config(engine_affinity="in-memory"):
        with contextlib.suppress(Scattered):
            if lines <= _MOST_LINES_UNSORTED:
                tally = new_tally()
                _replay(_as_they_stand(plans, tally), plans, tally, learnt, progress)
                return tally
        tally, parts, done = new_tally(), Parts(lines), 0
        for plan in plans:
            with _read_ahead(batches(plan, tally.files[plan.number].skipped), plan) as frames:
                for frame in frames:
                    done += len(frame)
                    parts.add(plan, frame)
                    progress(_SORTING_SHARE * done / lines)

        def progress_after_sorting(share: float) -> None:
            progress(_SORTING_SHARE + (1 - _SORTING_SHARE) * share)

        _replay(_by_part(plans, parts), plans, tally, learnt, progress_after_sorting)
        return tally


def _as_they_stand(plans: Sequence[Plan], tally: Tally) -> Iterator[Shaped]:
    for plan in plans:
        in_order = InOrder()
        frames = batches(plan, tally.files[plan.number].skipped)
        for frame in in_order.batches(frames, plan.sheet.last_line):
            yield from shaped(plan, frame)
        in_order.finish()


def _by_part(plans: Sequence[Plan], parts: Parts) -> Iterator[Shaped]:
    for part in range(parts.count):
        for plan in plans:
            yield from shaped(plan, parts.rows(part, plan))


@contextlib.contextmanager
def _read_ahead(items: Iterator[_Item], plan: Plan) -> Iterator[Iterator[_Item]]:
    """The items, each made in another thread while the one before it is in use."""
    if plan.options.jobs == 1:
        yield items
        return

    def ahead() -> Iterator[_Item]:
        coming = thread.submit(next, items, None)
        while (item := coming.result()) is not None:
            coming = thread.submit(next, items, None)
            yield item

    with second_thread() as thread:
        yield ahead()


def _replay(
    all_shaped: Iterator[Shaped],
    plans: Sequence[Plan],
    tally: Tally,
    learnt: dict[RoundChecks, Rounds],
    progress: _Progress,
) -> None:
    replays = [Replay(plan, tally) for plan in plans]
    shoes = list(map(ShoeFilter, replays))
    lines, done = sum(plan.lines for plan in plans), 0
    if tally.hands is not None:
        all_shaped = (
            one._replace(frame=with_places(one.frame, one.plan.reader)) if one.checks else one
            for one in all_shaped
        )
    with _read_ahead(all_shaped, plans[0]) as ahead:
        for plan, checks, frame in ahead:
            others = frame
            if checks:
                if checks not in learnt:
                    learnt[checks] = Rounds(Kinds(plan, checks))
                frame = learnt[checks].sort_out(frame)
                count(frame, learnt[checks], replays[plan.number])
                others = frame[frame["_round_clues"].is_null().arg_true()]
            for rows in _replay_whole(others, replays[plan.number]):
                progress((done + rows) / lines)
            shoes[plan.number].see(frame, checks)
            done += len(frame)
            tally.found.look_ahead(done / lines)
            progress(done / lines)
    for replay, own in zip(replays, shoes, strict=True):
        own.finish()
        replay.flush()


def _replay_whole(frame: pl.DataFrame, replay: Replay) -> Iterator[int]:
    """Yields how many rows are done, now and then."""
    done = 0
    for number, rows in enumerate(rounds_of(frame, replay.plan.sheet), start=1):
        replay.replay(rows)
        done += len(rows)
        if number % _ROUNDS_BETWEEN_REPORTS == 0:
            yield done
