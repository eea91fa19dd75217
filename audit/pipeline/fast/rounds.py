"""Telling the ordinary rounds from those that must be replayed whole.

A round is ordinary when its rows can be judged one by one and nothing is wrong with it as a
whole, unless it is the dealer's draw.
"""

from collections.abc import Iterator
from functools import partial
from operator import attrgetter, itemgetter

import polars as pl

from audit.checks.clues import Clues
from audit.checks.faults import Fault
from audit.checks.rounds import CheckedRound
from audit.codes import MISDRAWS
from audit.pipeline.fast.frames import FAULT, ROUND, cells_of
from audit.pipeline.fast.kinds import Kinds
from audit.pipeline.fast.lookup import Lookup, hashes, marks, nulls
from audit.pipeline.fast.shape import BOX
from audit.reading.sheet import Cells
from blackjack.cards import BY_NAME

_RANKS = {name: card.rank for name, card in BY_NAME.items()}


# A row for which any of these holds sends its round to the plain replay.
GUARDS = {
    "a row of no kind": pl.col("_kind").is_null(),
    "a row of the wrong width": pl.col(FAULT) != "",
    "rows that differ on the round": pl.col("_other_details"),
    "a time to fill down": pl.col("_lacks_time"),
    "times that cannot be placed": pl.col("_occasion").is_null(),
    "too many rows": pl.col("_oversize"),
    "a row with no seat among others": pl.col("_shares_round") & ~pl.col("_has_seat"),
    "a seat twice with no split": pl.col("_shares_box") & pl.col("_splits").is_null(),
    "two players at a seat": pl.col("_other_player"),
    "a split with unequal bets": pl.col("_bet").ne_missing(pl.col("_bet").gather(BOX)),
    "insurance on a split's later hand": (pl.col("_insured") > 0)
    & (pl.col(BOX) != pl.int_range(pl.len())),
    "a note that may explain a fault": pl.col("_telling_note")
    & pl.col(ROUND).is_in(pl.col(ROUND).filter("_faulty").implode()),
    "a seat that may be part of a split": pl.col("_lettered_seat"),
    "a hand's number twice": pl.col("_number_twice"),
    "a card too many": pl.col("_card_too_many"),
}
# The same, but only in a round where the dealer drew wrongly.
GUARDS_OF_A_MISDRAW = {
    "a row that another reading may show not to be live": pl.col("_has_other_readings"),
    "a note that may explain the draw": pl.col("_telling_note"),
}
# What must be equal for two splits, or two rounds, to share a result.
KEYS = {
    "split": ("_rank", "_splits"),
    "round": ("_dealer", "_for_round"),
}


class Rounds:
    """What has been learnt of one file's splits and rounds under one table's rules."""

    def __init__(self, kinds: Kinds) -> None:
        self.kinds, self.plan = kinds, kinds.plan
        self.clues: Lookup[Clues] = Lookup()
        self._rounds: Lookup[tuple[Clues, bool]] = Lookup()  # with whether the dealer misdrew
        self._bets: Lookup[object] = Lookup()
        self._for_round: Lookup[object] = Lookup()

    def sort_out(self, frame: pl.DataFrame) -> pl.DataFrame:
        """Adds `_split_clues`, `_misdrawn` and `_round_clues`, which is null for a replay."""
        frame = self.kinds.classified(frame)
        part = partial(self.kinds.rows.column, frame["_kind"], dtype=pl.UInt32)
        frame = frame.with_columns(
            part("_for_round", lambda kind: self._for_round.number(kind.for_round)),
            part("_splits", lambda kind: kind.for_split and kind.for_split.splits),
            part("_bet", lambda kind: kind.for_split and self._bets.number(kind.for_split.bet)),
            part("_insured", lambda kind: int(bool(kind.for_split and kind.for_split.insured))),
        )
        guards = [*GUARDS.values()]
        ordinary = _in_no_round_of(frame, frame.select(pl.any_horizontal(guards)).to_series())
        splits = ordinary & frame["_splits"].is_not_null()
        of_splits = self._split_clues(frame, splits)
        ordinary &= _in_no_round_of(frame, splits & of_splits.is_null())
        rounds = self._round_kinds(frame, ordinary)
        misdrawn = self._rounds.column(rounds, "_misdrawn", itemgetter(1), pl.Boolean)
        if misdrawn.any():
            rounds = rounds.set(~self._may_stay(frame, misdrawn), None)
        clues = self._rounds.column(rounds, "_round_clues", self._number_of_clues, pl.UInt32)
        return frame.with_columns(
            clues, _split_clues=of_splits, _misdrawn=misdrawn & rounds.is_not_null()
        )

    def _number_of_clues(self, round_kind: tuple[Clues, bool]) -> int:
        return self.clues.number(round_kind[0])

    def _may_stay(self, frame: pl.DataFrame, misdrawn: pl.Series) -> pl.Series:
        doubtful = self.kinds.rows.column(
            frame["_kind"], "_has_other_readings", attrgetter("has_other_readings"), pl.Boolean
        )
        guards = pl.any_horizontal(False, *GUARDS_OF_A_MISDRAW.values())
        stopped = frame.with_columns(doubtful).select(guards).to_series()
        return _in_no_round_of(frame, (misdrawn & stopped).fill_null(False))

    def _split_clues(self, frame: pl.DataFrame, splits: pl.Series) -> pl.Series:
        """For each row of a split, a number in `clues`; null where the split is not ordinary."""
        if not splits.any():
            return nulls(len(frame))
        rows = frame[[BOX, "_splits", "_player_dealt"]].filter(splits)
        rows = rows.with_columns(
            _rank=pl.col("_player_dealt").str.extract(r"^(\S+)").replace(_RANKS),
        )
        boxes = (
            rows.with_columns(_hands=hashes(rows, *KEYS["split"]))
            .group_by(BOX, maintain_order=True)
            .agg("_hands")
        )

        def check(examples: pl.DataFrame) -> Iterator[Clues | None]:
            for checked, of_rows in self._checked(frame, examples[BOX]):
                box, *others = checked.boxes
                row_by_row = box.box.whole and not (box.as_a_whole or others or checked.copies)
                faults = [fault for _, fault in sorted(box.faults, key=lambda f: f[0].line)]
                yield box.split_clues if row_by_row and faults == of_rows else None

        numbers = self.clues.numbers(boxes, ["_hands"], check)
        return nulls(len(frame)).scatter(boxes[BOX], numbers)[frame[BOX]]

    def _round_kinds(self, frame: pl.DataFrame, ordinary: pl.Series) -> pl.Series:
        if not ordinary.any():
            return nulls(len(frame))
        # A bit for each value makes the set of a round's values one number.
        bits = pl.zeros(len(frame), pl.UInt64, eager=True)
        for value in range(len(self._for_round.values)):
            having = marks(frame[ROUND].filter(frame["_for_round"] == value), len(frame))
            bits += having.cast(pl.UInt64) * (1 << value)
        rows = frame[[ROUND, "_dealer"]].with_columns(_for_round=bits)
        rounds = rows.filter(ordinary, pl.col(ROUND) == pl.int_range(pl.len()))

        def check(examples: pl.DataFrame) -> Iterator[tuple[Clues, bool] | None]:
            for checked, _ in self._checked(frame, examples[ROUND]):
                codes = {fault.code for _, fault in checked.own_faults}
                yield (checked.clues, bool(codes)) if codes.issubset(MISDRAWS) else None

        numbers = self._rounds.numbers(rounds, KEYS["round"], check)
        return nulls(len(frame)).scatter(rounds[ROUND], numbers)[frame[ROUND]]

    def _checked(
        self, frame: pl.DataFrame, examples: pl.Series
    ) -> Iterator[tuple[CheckedRound, list[Fault]]]:
        """The real checks on the rows of each example, and the faults that its rows have alone.

        An example is a value of `BOX` or `ROUND`.
        """
        own = frame[marks(examples, len(frame))[frame[examples.name]].arg_true()]
        groups: dict[int, list[tuple[Cells, int]]] = {number: [] for number in examples}
        rows = zip(cells_of(own, self.plan.sheet), own["_kind"], strict=True)
        for number, row in zip(own[examples.name], rows, strict=True):
            groups[number].append(row)
        for some in groups.values():
            round_ = self.plan.reader.round([cells for cells, _ in some], whole=True, sure=True)
            alone = [fault for _, kind in some for fault in self.kinds.rows.values[kind].faults]
            yield self.kinds.checks.as_written(round_), alone


def _in_no_round_of(frame: pl.DataFrame, rows: pl.Series) -> pl.Series:
    """Whether each row's round is free of these rows. Null counts as one of them."""
    return ~marks(frame[ROUND].filter(rows.fill_null(True)), len(frame))[frame[ROUND]]
