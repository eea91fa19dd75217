"""Adding the ordinary rounds to the tally, as the plain replay would have."""

from collections.abc import Iterator
from datetime import date
from functools import partial
from typing import Any

import polars as pl

from audit.checks.clues import Clues
from audit.filters import Filters, matches
from audit.pipeline import hands
from audit.pipeline.fast.frames import LINE, ROUND, names, times_of
from audit.pipeline.fast.lookup import Lookup, hashes
from audit.pipeline.fast.reporting import report
from audit.pipeline.fast.rounds import Rounds
from audit.pipeline.fast.shape import BOX
from audit.pipeline.replay import Replay
from audit.pipeline.tally import FIRST_LINES
from audit.reading.row_reader import RowReader


def count(frame: pl.DataFrame, rounds: Rounds, replay: Replay) -> None:
    """Count those of the frame's rounds that are ordinary."""
    tally, kinds = replay.tally, rounds.kinds.rows
    part, at = partial(kinds.column, frame["_kind"]), pl.int_range(pl.len(), dtype=pl.UInt32)
    ordinary = frame["_round_clues"].is_not_null()
    rows = frame.select(
        LINE,
        "_kind",
        part("_is_checked", lambda kind: not kind.unchecked, pl.Boolean),
        part("_row_clues", lambda kind: rounds.clues.number(kind.clues), pl.UInt32),
        _split_clues=pl.when(at == pl.col(BOX)).then("_split_clues"),
        _round_clues=pl.when(at == pl.col(ROUND)).then("_round_clues"),
        _ordinary=ordinary,
        _wanted=_within(frame, replay.plan.options.filters, replay.plan.reader) & ordinary,
        _people="_people",
        table="_table",
        dealer="_dealer_name",
        player="_player",
    )
    clue_sets, rows = _with_clues(rows, rounds)
    telling = pl.Series(list(map(bool, clue_sets)))[rows["_clues"]] & ordinary
    witnessed = _counts(rows[telling.arg_true()], "_clues")
    replay.run.witnesses.append((clue_sets, witnessed.get_columns()))
    for table, number, times in _sums(witnessed, "table", "_clues"):
        tally.clues[table or None, clue_sets[number]] += times
    used = [kinds.values[kind] for kind in rows["_kind"].filter(ordinary).unique().to_list()]
    replay.note_side_bets({name for kind in used for name in kind.side_bets}, rounds.kinds.house)
    tally.shared_rounds += frame[ROUND].filter(ordinary & frame["_shares_round"]).n_unique()
    _count_people(rows, replay)
    _count_unchecked(rows[(rows["_wanted"] & ~rows["_is_checked"]).arg_true()], rounds, replay)
    report(frame, rounds, replay)
    if replay.run.hands is not None and rows["_wanted"].any():
        columns = _hand_columns(frame, rows)
        if replay.plan.text.origins:
            columns["line"] = pl.Series(list(map(replay.source_line, columns["line"])))
        replay.run.hands.append(hands.Hands(replay.plan.sheet.file, columns, clue_sets))


def _counts(rows: pl.DataFrame, *key: str) -> pl.DataFrame:
    """How many rows each table, dealer and player have with each value of the key."""
    groups = hashes(rows, "_people", *key).to_frame("key").with_row_index("at").group_by("key")
    counts = groups.agg(pl.col("at").first(), pl.len())
    return rows[["table", "dealer", "player", *key]][counts["at"]].with_columns(counts["len"])


def _sums(counts: pl.DataFrame, *key: str) -> list[tuple[Any, ...]]:
    return counts.group_by(key).agg(pl.col("len").sum()).rows()


def _count_people(rows: pl.DataFrame, replay: Replay) -> None:
    tally = replay.tally
    people = _counts(rows, "_ordinary", "_wanted", "_is_checked")
    posts = _sums(people.filter("_ordinary"), "table", "dealer", "_wanted", "_is_checked")
    for table, dealer, is_wanted, is_checked, times in posts:
        tally.table_rows[table or None] += times
        tally.post_rows[table or None, dealer or None] += times
        if is_wanted:
            tally.dealer_rows[dealer or None] += times
            tally.checked += times if is_checked else 0
    named = people.filter("_wanted", "_is_checked", pl.col("dealer") != "", pl.col("player") != "")
    replay.run.pairs.append(named[["dealer", "player", "len"]].get_columns())


def _count_unchecked(rows: pl.DataFrame, rounds: Rounds, replay: Replay) -> None:
    why = rounds.kinds.rows.column(rows["_kind"], "why", lambda kind: kind.unchecked, pl.String)
    by_reason = pl.DataFrame([why, rows[LINE]]).group_by("why")
    for reason, lines, times in by_reason.agg(pl.col(LINE).bottom_k(FIRST_LINES), pl.len()).rows():
        replay.tally.leave_unchecked(reason, map(replay.source_line, lines), times)


def _names(cells: pl.Series) -> pl.Series:
    named = names(cells)
    return named.set(blank, None) if (blank := named == "").any() else named


def _within(frame: pl.DataFrame, filters: Filters, reader: RowReader) -> pl.Series:
    """Whether each row is of the table, dealer, player and days that the filters ask for."""
    within = pl.repeat(True, len(frame), eager=True)
    asked = {"_table": filters.table, "_dealer_name": filters.dealer, "_player": filters.player}
    for column, name in asked.items():
        if name is not None:
            within &= frame[column].is_in([n for n in frame[column].unique() if matches(name, n)])
    if filters.dated:
        days = times_of(_names(frame["time"]), reader).dt.date()
        within &= days.is_between(filters.since or date.min, filters.until or date.max)
    return within.fill_null(False)


def _with_clues(rows: pl.DataFrame, rounds: Rounds) -> tuple[list[Clues], pl.DataFrame]:
    """Adds `_clues`: all that a row carries, as an index into the list."""
    sources, joined = ("_row_clues", "_split_clues", "_round_clues"), Lookup[Clues]()

    def join(examples: pl.DataFrame) -> Iterator[Clues]:
        for numbers in examples.select(sources).iter_rows():
            yield tuple(clue for n in numbers if n is not None for clue in rounds.clues.values[n])

    none = rounds.clues.number(())
    some = rows.select(pl.any_horizontal(pl.col(sources) != none).arg_true()).to_series()
    numbers = pl.repeat(joined.number(()), len(rows), dtype=pl.UInt32, eager=True)
    numbers.scatter(some, joined.numbers(rows[list(sources)][some], sources, join))
    return joined.values, rows.with_columns(_clues=numbers)


def with_places(frame: pl.DataFrame, reader: RowReader) -> pl.DataFrame:
    """Adds what `count` needs where every hand is kept. It can run ahead in another thread."""
    place = {field: _names(frame[field]) for field in hands.PLACE_COLUMNS}
    place["when"] = times_of(place["time"], reader)
    return frame.hstack([column.alias(f"_{field}_kept") for field, column in place.items()])


def _hand_columns(frame: pl.DataFrame, rows: pl.DataFrame) -> dict[str, pl.Series]:
    statuses = pl.Series([hands.UNCHECKED, hands.CHECKED])
    columns = {
        "line": frame[LINE],
        **{field: frame[f"_{field}_kept"] for field in (*hands.PLACE_COLUMNS, "when")},
        "player_cards": frame["_player_text"],
        "dealer_cards": frame["_dealer_text"],
        "status": statuses[rows["_is_checked"].cast(pl.UInt32)],
        "clues": rows["_clues"],
    }
    return pl.DataFrame(columns).filter(rows["_wanted"]).to_dict()
