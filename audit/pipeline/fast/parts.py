"""Cutting a run's rows into batches that hold whole rounds, whatever the order of the rows."""

import io
from collections.abc import Iterable, Iterator

import polars as pl

from audit.pipeline.fast.frames import KEY, LINE, schema
from audit.pipeline.fast.lookup import first_row
from audit.pipeline.plan import Plan
from audit.pipeline.replay import SAME_ROUND, oversize_round
from audit.reading import limits
from audit.reading.rounds import UNNUMBERED
from support.spool import Spool

ROWS_IN_PART = 100_000
ROWS_HELD_BACK = 1_000  # enough for the rounds of many tables whose rows are mixed by time
_PART = "_part"


class Scattered(Exception):
    """A round's key has come up again, far from where it first did."""


class InOrder:
    """For rows that stand near the rest of their round, which need no sorting."""

    def __init__(self) -> None:
        self._seen: list[pl.Series] = []  # the rounds of each batch, at eight bytes each

    def batches(self, frames: Iterable[pl.DataFrame], last_line: int) -> Iterator[pl.DataFrame]:
        held = pl.DataFrame()
        for frame in frames:
            rows = (held.vstack(frame) if len(held) else frame).rechunk()
            _empty(frame)
            keys = rows[KEY].hash()
            # The last rounds may go on in the next frame.
            waits = keys.is_in(keys.tail(ROWS_HELD_BACK).implode())
            if waits.sum() > 10 * ROWS_HELD_BACK:
                raise Scattered
            goes_on = bool(len(rows) and rows[LINE][-1] < last_line)
            if goes_on and not self._seen and _lie_far_apart(rows):
                raise Scattered
            waits &= goes_on
            held, done = rows[waits.arg_true()], len(rows) - int(waits.sum())
            self._note(keys.filter(~waits))
            # Nearly always they are just the last rows, and the rest need no copying.
            yield rows.filter(~waits) if waits.head(done).any() else rows.head(done)
        if len(held):
            self._note(held[KEY].hash())
            yield held

    def _note(self, keys: pl.Series) -> None:
        keys = keys.unique()
        # Nearly every file that is out of order shows it against one of these, and early.
        if any(keys.is_in(some.implode()).any() for some in self._seen[:1] + self._seen[-1:]):
            raise Scattered
        if len(keys):
            self._seen.append(keys)

    def finish(self) -> None:
        # Sorting takes a fraction of the memory that counting the distinct keys would.
        keys = pl.concat(self._seen).sort() if self._seen else pl.Series()
        if (keys.head(-1) == keys.tail(-1)).any():
            raise Scattered


class Parts:
    """Sorts rows into parts on disk by the hash of their round's key."""

    def __init__(self, rows: int) -> None:
        self.count = 1 + rows // ROWS_IN_PART
        self._spool: Spool[bytes] = Spool()
        self._pieces: dict[tuple[int, int], list[int]] = {}  # by part and file

    def add(self, plan: Plan, frame: pl.DataFrame) -> None:
        keys = frame[KEY].hash()
        if (in_order := keys.sort()).eq(in_order.shift(limits.ROWS_IN_ROUND)).any():
            _refuse_oversize(plan, frame)
        rows = frame.rechunk()
        _empty(frame)
        numbered = (keys % self.count).to_frame(_PART).with_row_index("at")
        for (part,), own in numbered.partition_by(_PART, as_dict=True).items():
            # CSV is a third of the size of Polars's own format here, and as quick.
            rows[own["at"]].write_csv(text := io.BytesIO(), include_header=False)
            stored = self._spool.append(text.getvalue())
            self._pieces.setdefault((part, plan.number), []).append(stored)

    def rows(self, part: int, plan: Plan) -> pl.DataFrame:
        """One file's rows in one part, in the file's order."""
        pieces = self._pieces.get((part, plan.number), ())
        if not pieces:
            return pl.DataFrame(schema=schema(plan.sheet))
        text = b"".join([self._spool[piece] for piece in pieces])
        return pl.read_csv(text, has_header=False, schema=schema(plan.sheet))


def _lie_far_apart(rows: pl.DataFrame) -> bool:
    """A shuffled file shows it in its first batch, before any work is spent on parts of rounds."""
    since_first = pl.int_range(len(rows), dtype=pl.UInt32, eager=True) - first_row(rows, KEY)
    return (since_first > 2 * ROWS_HELD_BACK).any()


def _empty(frame: pl.DataFrame) -> None:
    """The generators that made it would keep it in memory until they have made the next."""
    for column in frame.columns:
        frame.drop_in_place(column)


def _refuse_oversize(plan: Plan, frame: pl.DataFrame) -> None:
    """Refuse at once where one batch alone shows a round to be past the limit."""
    oversize = (
        frame.group_by(KEY, *filter(plan.sheet.has, SAME_ROUND))
        .agg(pl.col(LINE).min(), pl.len())
        .filter(pl.col("len") > limits.ROWS_IN_ROUND, ~pl.col(KEY).str.starts_with(UNNUMBERED))
    )
    if len(oversize):
        raise oversize_round(plan, *oversize.select(LINE, "len").sort(LINE).row(0))
