"""Keeping the whole round of a finding, without checking each of its rows again."""

from itertools import groupby
from operator import itemgetter

import polars as pl

from audit.checks.box_checks import CheckedBox
from audit.checks.recorded import recorded_round
from audit.findings import RecordedRound
from audit.pipeline.fast.frames import ROUND, cells_of
from audit.pipeline.fast.kinds import KEYS, Kinds
from audit.pipeline.fast.lookup import hashes
from audit.reading.rows import Round


def recorded_rounds(frame: pl.DataFrame, kinds: Kinds) -> dict[int, RecordedRound]:
    """By their value of `ROUND`. The frame holds whole rounds, all of them ordinary."""
    recorded = {}
    each = zip(
        frame[ROUND], cells_of(frame, kinds.plan.sheet), hashes(frame, *KEYS["row"]), strict=True
    )
    for number, together in groupby(each, itemgetter(0)):
        _, cells, keys = zip(*together, strict=True)
        # Each row of an ordinary round is a main wager that can be read.
        round_ = Round(tuple(map(kinds.plan.reader.row, cells)))
        examples = list(map(kinds.examples.get, keys))
        # A row comes out as the example of its kind did, unless its box has other rows.
        boxes = [
            CheckedBox(example.box._replace(rows=(row,)), example.claims, example.verdicts)
            for row, example in zip(round_.rows, examples, strict=False)
            if example and not example.box.split
        ]
        if len(boxes) < len(keys) or kinds.house.switch:
            boxes = kinds.checks.as_written(round_).boxes
        recorded[number] = recorded_round(boxes, round_.rows[0].dealer, kinds.house)
    return recorded
