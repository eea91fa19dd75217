"""Telling which of a run's hands a casebook already has, and which record of each to keep."""

from collections.abc import Collection
from typing import NamedTuple

import polars as pl

from audit.analysis.register import UNDATED, mapped
from audit.filters import name_key
from audit.pipeline.fast.lookup import marks

_ROW = ["source", "line"]
_MOST_CORRECTED_ALONE = 2  # hands that a file may correct without repeating any others
_NEARLY_ALL, _FEWEST_TO_KNOW = 0.8, 3


class Merged(NamedTuple):
    hands: pl.DataFrame  # all that the days now hold
    added: int  # of the run's hands, those not known before
    replaced: pl.DataFrame  # the source and line of each stored hand that gave way
    declined: pl.DataFrame  # and of each of the run's hands that did


def merge(
    new: pl.DataFrame, old: pl.DataFrame, same_file: Collection[int], same_settings: Collection[int]
) -> Merged:
    """The later audit of a hand stands, unless it saw less of the round under the same settings.

    `same_file` are the sources that the run has read again, which give way whole, since a corrected
    layout may change what a hand is known by. `same_settings` had the run's house and layout.
    """
    if old.is_empty():
        return Merged(new, len(new), old.select(_ROW), old.select(_ROW))
    on_known_day = new["day"].is_in(old["day"].unique().implode())
    fresh, new = new.filter(~on_known_day), new.filter(on_known_day)
    ours, theirs = _keyed(new), _keyed(old)
    theirs = theirs.filter(~pl.col("source").is_in(_other_play(ours, theirs)))
    pairs = _paired(ours, theirs, "hand_key")
    # A log that was corrected has other cards for the same seat in the same round.
    ours, theirs = (
        side.filter(pl.col("seat_key").is_not_null() & ~pl.col("at").is_in(pairs[at].implode()))
        for side, at in ((ours, "at"), (theirs, "at_right"))
    )
    pairs = pl.concat([pairs, _paired(ours, theirs, "seat_key")])
    cut_short = pl.col("size") < pl.col("size_right")
    stays = cut_short & pl.col("source_right").is_in(list(same_settings))
    declined = marks(pairs.filter(stays)["at"], len(new))
    paired = marks(pairs["at_right"], len(old))
    replaced = marks(pairs.filter(~stays)["at_right"], len(old))
    replaced |= ~paired & old["source"].is_in(list(same_file))
    return Merged(
        pl.concat([old.filter(~replaced), new.filter(~declined), fresh]),
        len(fresh) + len(new) - len(pairs),
        old.filter(replaced).select(_ROW),
        new.filter(declined).select(_ROW),
    )


def _keyed(hands: pl.DataFrame) -> pl.DataFrame:
    """The keys are hashes that last only as long as this process."""
    hands = hands.with_columns(mapped(hands[name], name_key) for name in ("table", "dealer"))
    when, number = pl.col("when"), pl.col("round")
    # Where the place and time fix a hand, another export may lack the other columns.
    fixed = pl.all_horizontal(
        pl.col("table", "round").is_not_null(),
        pl.coalesce("seat", "player").is_not_null(),
        pl.col("day") != UNDATED,
        when != when.dt.truncate("1d"),
    ).fill_null(False)
    if hands.select((~fixed | pl.col("seat").is_null()).any()).item():
        hands = hands.with_columns(mapped(hands["player"], name_key))
    moment = pl.when(number.is_null()).then(when).otherwise(when.dt.truncate("1m"))
    place = _hash(pl.col("table"), number, moment, pl.coalesce("seat", "player"))
    rest = _hash(*map(pl.col, ("shoe", "dealer", "player", "time")))
    return hands.select(
        "source",
        "size",
        "state",
        at=pl.int_range(pl.len()),
        hand_key=_hash(place, pl.col("cards"), pl.when(~fixed).then(rest)),
        untimed_key=pl.when(when.is_null() & pl.col("time").is_null()).then(_hash(place, rest)),
        seat_key=pl.when(fixed).then(_hash(place, *map(pl.col, ("hand", "dealer", "player")))),
    )


def _other_play(ours: pl.DataFrame, theirs: pl.DataFrame) -> list[int]:
    """The sources that have the run's rounds and seats, but mostly with other cards.

    Round numbers may start again each day, and two pits may name their tables alike. A few such
    hands agree by chance, and the rest are no corrections.
    """
    spot = pl.coalesce("untimed_key", "seat_key").alias("spot")
    ours, theirs = (side.with_columns(spot).drop_nulls("spot") for side in (ours, theirs))
    sources = (
        theirs.filter(pl.col("spot").is_in(ours["spot"].implode()))
        .with_columns(alike=pl.col("hand_key").is_in(ours["hand_key"].implode()))
        .group_by("source")
        .agg(pl.col("alike").mean(), shared=pl.len(), timed=pl.col("untimed_key").is_null().all())
    )
    may_be_corrections = pl.col("timed") & (pl.col("shared") <= _MOST_CORRECTED_ALONE)
    return sources.filter(pl.col("alike") <= 0.5, ~may_be_corrections)["source"].to_list()


def _hash(*parts: pl.Expr) -> pl.Expr:
    return pl.struct(part.alias(str(number)) for number, part in enumerate(parts)).hash()


def _paired(ours: pl.DataFrame, theirs: pl.DataFrame, key: str) -> pl.DataFrame:
    """Hands that share a key are paired off in turn, so that two alike stay two."""
    numbered = []
    for side in (ours, theirs):
        shared = side[key].is_duplicated()
        turn = pl.int_range(pl.len(), dtype=pl.Int64).over(key)
        alone = side.filter(~shared).with_columns(turn=pl.lit(0, pl.Int64))
        numbered.append(
            pl.concat([alone, side.filter(shared).sort("state").with_columns(turn=turn)])
        )
    joined = numbered[0].join(numbered[1], on=[key, "turn"])
    return joined.select("at", "at_right", "size", "size_right", "source_right")


def copies_completed(undated: pl.DataFrame, new: pl.DataFrame) -> pl.DataFrame:
    """The hands of undated sources that a file of the run repeats with a date, a table or a dealer.

    Nearly all of a source must come again, as a few hands may agree by chance. Each row is a stored
    hand's `source` and `line`, and the run's `source_right` and `line_right`.
    """
    names = ("table", "dealer", "player")
    theirs, ours = (
        side.select(
            *_ROW,
            "day",
            *(mapped(side[name], name_key) for name in names),
            spot=_hash(*map(pl.col, ("round", "seat", "cards"))),
        )
        for side in (undated, new)
    )
    # Hands that are alike within a file tell nothing, and would be paired every way.
    theirs, ours = (side.unique(["source", "spot"], keep="none") for side in (theirs, ours))
    both = [(pl.col(name), pl.col(f"{name}_right")) for name in names]
    pairs = theirs.join(ours, "spot").filter(
        *(was.is_null() | (was == now) for was, now in both),
        pl.any_horizontal(
            pl.col("day_right") != UNDATED,
            *(was.is_null() & now.is_not_null() for was, now in both),
        ),
    )
    return (
        pairs.join(undated.group_by("source").len("stored"), "source")
        .with_columns(shared=pl.len().over("source", "source_right"))
        .filter(pl.col("shared") >= (_NEARLY_ALL * pl.col("stored")).clip(_FEWEST_TO_KNOW))
        .select(*_ROW, "source_right", "line_right")
    )
