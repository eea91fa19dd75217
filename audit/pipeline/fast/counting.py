"""Adding the ordinary rounds to the tally, as the plain replay would have."""

from collections.abc import Iterator
from datetime import date
from functools import partial

import polars as pl

from audit.checks.clues import Clues
from audit.filters import Filters, matches
from audit.pipeline import hands
from audit.pipeline.fast.frames import LINE, names, times_of
from audit.pipeline.fast.lookup import Lookup
from audit.pipeline.fast.reporting import report
from audit.pipeline.fast.rounds import Rounds
from audit.pipeline.fast.shape import BOX, ROUND
from audit.pipeline.replay import Replay
from audit.pipeline.tally import FIRST_LINES
from audit.reading.row_reader import RowReader


def count(frame: pl.DataFrame, rounds: Rounds, replay: Replay) -> None:
    """Count those of the frame's rounds that are ordinary."""
    tally, options, kinds = replay.tally, replay.plan.options, rounds.kinds.rows
    part, at = partial(kinds.column, frame["_kind"]), pl.col("_at")
    rows = frame.with_row_index("_at").select(
        at,
        LINE,
        "_kind",
        "_faulty",
        part("_unchecked", lambda kind: kind.unchecked, pl.String),
        part("_row_clues", lambda kind: rounds.clues.number(kind.clues), pl.UInt32),
        _split_clues=pl.when(at == pl.col(BOX)).then("_split_clues"),
        _round_clues=pl.when(at == pl.col(ROUND)).then("_round_clues"),
        _opens_shared_round=(at == pl.col(ROUND)) & pl.col("_shares_round"),
        table="_table",
        dealer="_dealer_name",
        player="_player",
    )
    rows = rows.filter(frame["_round_clues"].is_not_null())
    clue_sets, rows = _with_clues(rows, rounds)
    telling = rows.filter(pl.col("_clues").is_in([n for n, some in enumerate(clue_sets) if some]))
    witnessed = telling.group_by("table", "dealer", "player", "_clues").len()
    replay.run.witnesses.append((clue_sets, witnessed.get_columns()))
    for table, number, times in telling.group_by("table", "_clues").len().iter_rows():
        tally.clues[table or None, clue_sets[number]] += times
    side_bets = {name for kind in rows["_kind"].unique() for name in kinds.values[kind].side_bets}
    replay.note_side_bets(side_bets, rounds.kinds.house)
    tally.shared_rounds += int(rows["_opens_shared_round"].sum())
    stints, wanted = rows.group_by("table", "dealer").len(), []
    for table, dealer, times in stints.iter_rows():
        tally.table_rows[table or None] += times
        tally.post_rows[table or None, dealer or None] += times
        wanted.append(options.wants(table or None, dealer or None))
    if not all(wanted):
        rows = rows.join(stints.filter(wanted), ["table", "dealer"], "semi")
    rows = _within(rows, frame["time"], options.filters, replay.plan.reader)
    for dealer, times in rows.group_by("dealer").len().iter_rows():
        tally.dealer_rows[dealer or None] += times
    _count_checked(rows, replay)
    report(frame, rounds, replay)
    if replay.run.hands is not None and len(rows):
        columns = _hand_columns(frame[rows["_at"]], rows, replay.plan.reader)
        if replay.plan.text.origins:
            columns["line"] = pl.Series(list(map(replay.source_line, columns["line"])))
        replay.run.hands.append(hands.Hands(replay.plan.sheet.file, columns, clue_sets))


def _names(cells: pl.Series) -> pl.Series:
    return names(cells).replace("", None)


def _within(
    rows: pl.DataFrame, times: pl.Series, filters: Filters, reader: RowReader
) -> pl.DataFrame:
    """Those of the player and the days that the filters ask for."""
    if filters.player is not None:
        theirs = [name for name in rows["player"].unique() if matches(filters.player, name)]
        rows = rows.filter(pl.col("player").is_in(theirs))
    if filters.dated:
        days = times_of(_names(times.gather(rows["_at"])), reader).dt.date()
        rows = rows.filter(days.is_between(filters.since or date.min, filters.until or date.max))
    return rows


def _with_clues(rows: pl.DataFrame, rounds: Rounds) -> tuple[list[Clues], pl.DataFrame]:
    """Adds `_clues`: all that a row carries, as an index into the list."""
    sources, joined = ("_row_clues", "_split_clues", "_round_clues"), Lookup[Clues]()

    def join(examples: pl.DataFrame) -> Iterator[Clues]:
        for numbers in examples.select(sources).iter_rows():
            yield tuple(clue for n in numbers if n is not None for clue in rounds.clues.values[n])

    return joined.values, rows.with_columns(_clues=joined.numbers(rows, sources, join))


def _count_checked(rows: pl.DataFrame, replay: Replay) -> None:
    by_reason = rows[["_unchecked", LINE]].drop_nulls().group_by("_unchecked")
    for reason, lines, times in by_reason.agg(pl.col(LINE).bottom_k(FIRST_LINES), pl.len()).rows():
        replay.tally.leave_unchecked(reason, map(replay.source_line, lines), times)
    replay.tally.checked += rows["_unchecked"].null_count()
    named = rows["_unchecked"].is_null() & (rows["dealer"] != "") & (rows["player"] != "")
    pairs = rows[["dealer", "player"]].filter(named).group_by("dealer", "player").len()
    replay.run.pairs.append(pairs.get_columns())


def _hand_columns(
    frame: pl.DataFrame, rows: pl.DataFrame, reader: RowReader
) -> dict[str, pl.Series]:
    place = {field: _names(frame[field]) for field in hands.PLACE_COLUMNS}
    statuses = pl.Series([hands.UNCHECKED, hands.CHECKED])
    return {
        "line": frame[LINE],
        **place,
        "when": times_of(place["time"], reader),
        "player_cards": frame["_player_text"],
        "dealer_cards": frame["_dealer_text"],
        "status": statuses.gather(rows["_unchecked"].is_null().cast(pl.UInt32)),
        "clues": rows["_clues"],
    }
