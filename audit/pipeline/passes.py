"""Getting through a whole file in bounded memory, whatever the order of its rows.

The first try takes adjacent rows as rounds. If a round's number turns up again, a second try sorts
the rows into buckets on disk and replays a bucket at a time. Either way the replay is the same.
"""

import marshal
from array import array
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from audit.pipeline.replay import Plan
from audit.pipeline.shares import Buckets, Done, Run, Share
from audit.pipeline.tally import Tally
from audit.pipeline.workers import Workers, workers
from audit.reading import limits
from audit.reading.log import Log
from audit.reading.sheet import LINE
from support.errors import UpcardError

_LINES_FOR_EACH_JOB = 20_000
_ROWS_IN_BUCKET = 25_000
_MOST_BUCKETS = 4096
_LONGEST_RUN = 100 * limits.ROWS_IN_ROUND
_KEY_PARTS, _KEYS_IN_MEMORY = 256, 2_000_000


class _Scattered(Exception):
    """The rows of a round do not all stand together."""


def replay_file(
    log: Log, plan: Plan, scratch: Path, progress: Callable[[float], None]
) -> tuple[Tally, bool]:
    """The file's tally, and whether its round numbers restart."""
    jobs = max(1, min(plan.options.jobs, log.lines // _LINES_FOR_EACH_JOB))
    buckets = Buckets(scratch / "buckets", min(1 + log.lines // _ROWS_IN_BUCKET, _MOST_BUCKETS))
    here = Share(plan)
    with workers(plan, here, jobs) as hand_out:
        try:
            seen = _SeenKeys(scratch)
            done = seen.watch(_blocks(log, here, hand_out, None, progress))
            tally = _total(done, scratch)
            if not tally.numbers_restart:
                return _within_limit(log, tally), False
            raise _Scattered
        except _Scattered:
            buckets.folder.mkdir()
            unnumbered = _total(
                _blocks(log, here, hand_out, buckets, lambda p: progress(p / 2)), scratch
            )
            mark = (scratch / "pairs").stat().st_size
            tally = _total(_buckets(hand_out, buckets, progress), scratch, keep=mark)
    restart = tally.numbers_restart
    if restart:
        plan = replace(plan, numbers_restart=True)
        with workers(plan, Share(plan), jobs) as hand_out:
            tally = _total(_buckets(hand_out, buckets, progress), scratch, keep=mark)
    tally.add(unnumbered)
    return _within_limit(log, tally), restart


def pair_counts(scratch: Path) -> Iterator[dict[str, dict[str, int]]]:
    """The checked hands of each dealer and player, in instalments."""
    with (scratch / "pairs").open("rb") as file:
        while size := int.from_bytes(file.read(8)):
            yield marshal.loads(file.read(size))


def _total(shares: Iterable[Done], scratch: Path, keep: int = 0) -> Tally:
    tally = Tally()
    with (scratch / "pairs").open("ab") as pairs:
        pairs.truncate(keep)
        for done in shares:
            tally.add(done.tally)
            pairs.write(len(done.pairs).to_bytes(8) + done.pairs)
    return tally


def _blocks(
    log: Log,
    here: Share,
    hand_out: Workers,
    buckets: Buckets | None,
    progress: Callable[[float], None],
) -> Iterator[Done]:
    held: list[Run] = []
    for done in hand_out("block", ((block, buckets) for block in log.text.blocks())):
        if buckets:
            _within_limit(log, done.tally)
        yield done
        # An empty run marks where the block's own rounds were taken out.
        gap = done.edges.index([]) if [] in done.edges else len(done.edges)
        joined = list(here.rounds.joined(held + done.edges[:gap]))
        whole, held = (
            (joined, done.edges[gap + 1 :]) if done.edges[gap:] else (joined[:-1], joined[-1:])
        )
        yield here.runs(whole, buckets)
        if held and len(held[0]) > _LONGEST_RUN:
            raise _oversize(log, held[0][0][LINE], len(held[0]))
        progress(done.last_line / log.lines)
    yield here.runs(held, buckets)


def _buckets(
    hand_out: Workers, buckets: Buckets, progress: Callable[[float], None]
) -> Iterator[Done]:
    calls = ((buckets, number) for number in range(buckets.number))
    for number, done in enumerate(hand_out("bucket", calls), start=1):
        yield done
        progress(0.5 + number / buckets.number / 2)


def _within_limit(log: Log, tally: Tally) -> Tally:
    if tally.oversize:
        raise _oversize(log, *tally.oversize)
    return tally


def _oversize(log: Log, line: int, rows: int) -> UpcardError:
    return UpcardError(
        f"{log.sheet.file}:{line}: a round of {rows:,} rows or more is past the limit of"
        f" {limits.ROWS_IN_ROUND}; if '{log.sheet.heading('round')}' does not number the rounds,"
        " give --column round=HEADER, or --column round= for none"
    )


class _SeenKeys:
    """The rounds met so far, at eight bytes each. A chance match costs time, never a result."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._parts = [array("q") for _ in range(_KEY_PARTS)]
        self._recent: set[int] = set()

    def watch(self, shares: Iterable[Done]) -> Iterator[Done]:
        """Pass the shares on, and raise `_Scattered` if a round is in more than one run."""
        for done in shares:
            self._add(done.keys)
            yield done
        for number, part in enumerate(self._parts):
            path = self._scratch / f"keys-{number}"
            part.frombytes(path.read_bytes() if path.exists() else b"")
            if len(set(part)) < len(part):
                raise _Scattered
            del part[:]

    def _add(self, keys: list[str]) -> None:
        # The latest keys are also kept where a repeat shows at once, to give up early.
        if len(self._recent) > _KEYS_IN_MEMORY // 20:
            self._recent.clear()
        hashes, before = list(map(hash, keys)), len(self._recent)
        self._recent.update(hashes)
        if len(self._recent) - before < len(hashes):
            raise _Scattered
        for hashed in hashes:
            self._parts[hashed % _KEY_PARTS].append(hashed)
        if len(self._parts[0]) * _KEY_PARTS > _KEYS_IN_MEMORY:
            for number, part in enumerate(self._parts):
                with (self._scratch / f"keys-{number}").open("ab") as file:
                    part.tofile(file)
                del part[:]
