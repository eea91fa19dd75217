"""The register of a run: where, when and by whom each hand was dealt. It needs Polars.

It holds no cards and no amounts. Rates, pace and leads are counted from it, and a casebook keeps
it to recognise a hand that comes again.
"""

import zlib
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import Any

import polars as pl

from audit.analysis.leads import Pair
from audit.analysis.period import Count, Pace
from audit.checks.clues import Clues
from audit.filters import name_key
from audit.pipeline import hands as statuses
from audit.pipeline.hands import COLUMNS, Hands
from audit.reading.time_cells import read_time

CHECKED, UNCHECKED, VOID = range(3)
UNDATED = 0  # any other day is the date's ordinal
LONGEST_ROUND_SECONDS = 300  # a longer wait for the next round is a break
NAMES = ("table", "shoe", "round", "seat", "hand", "player", "dealer")

_ROWS_AT_ONCE = 400_000
_ORDINAL_OF_1970 = date(1970, 1, 1).toordinal()
_SUITS_AND_PICTURES = {"S": "", "H": "", "D": "", "C": "", "J": "10", "Q": "10", "K": "10"}
_name_key = lru_cache(maxsize=1 << 17)(name_key)
_STATES = {statuses.CHECKED: CHECKED, statuses.UNCHECKED: UNCHECKED, statuses.VOID: VOID}


class Register:
    """Give `add` to the audit as `on_hands`. What does not fit in memory waits in `scratch`."""

    def __init__(self, scratch: Path) -> None:
        self.files: dict[str, int] = {}  # each one's number in the column `source`
        self.clue_sets: dict[Clues, int] = {(): 0}  # and in the column `clues`
        self.days: Counter[int] = Counter()
        # A row whose date may be day first or month first: its file, line and time.
        self.ambiguous: tuple[str, int, str] | None = None
        self._scratch = scratch
        self._waiting: list[pl.DataFrame] = []
        self._spilled: list[tuple[Path, set[int]]] = []
        self._last: pl.DataFrame | None = None
        self._unplaced: Counter[int] = Counter()

    def add(self, hands: Hands) -> None:
        number = self.files.setdefault(hands.file, len(self.files))
        frame = _as_frame(hands)
        numbers = {0: 0} | {
            index: self.clue_sets.setdefault(hands.clue_sets[index], len(self.clue_sets))
            for index in frame["clues"].drop_nulls().unique()
        }
        clues = pl.col("clues").replace_strict(numbers, default=0, return_dtype=pl.Int32)
        self._waiting.append(frame.with_columns(clues, source=pl.lit(number, pl.Int64)))
        if sum(map(len, self._waiting)) >= _ROWS_AT_ONCE:
            self._prepare()

    def finish(self) -> None:
        if self._waiting:
            self._prepare()

    @property
    def has_unplaced(self) -> bool:
        return bool(self._unplaced)

    def parts(
        self, more: Iterable[int] = (), apart: range = range(0)
    ) -> Iterator[tuple[list[int], pl.DataFrame]]:
        """Some whole days at a time, with their hands.

        `more` are further days to go through. The days in `apart` share no part with the others.
        """
        days: list[int] = []
        rows = 0
        for day in sorted({*self.days, *more}):
            is_full = rows + self.days[day] > _ROWS_AT_ONCE
            if days and (is_full or (day in apart) != (days[-1] in apart)):
                yield days, self._hands_of(days)
                days, rows = [], 0
            days.append(day)
            rows += self.days[day]
        if days:
            yield days, self._hands_of(days)

    def _prepare(self) -> None:
        if self._last is not None:
            path = self._scratch / f"register-{len(self._spilled)}"
            self._last.write_ipc(path, compression="lz4")
            self._spilled.append((path, set(self._last["day"].unique())))
        raw, self._waiting = pl.concat(self._waiting), []
        self._note_ambiguous(raw)
        when = pl.col("when")
        day = (when.dt.date().cast(pl.Int32) + _ORDINAL_OF_1970).cast(pl.Int32)
        own, dealers = (_card_digests(raw[side]) for side in ("player_cards", "dealer_cards"))
        frame = raw.select(
            "source",
            "line",
            *NAMES,
            "clues",
            state=pl.col("status").replace_strict(_STATES, return_dtype=pl.UInt8),
            when=when.dt.truncate("1s"),
            day=day.fill_null(UNDATED),
            cards=((own * 31 + dealers) % 2**32).cast(pl.UInt32),
            # A time that cannot be read still tells one hand from another.
            time=pl.when(when.is_null()).then("time"),
        )
        self.days.update(dict(frame["day"].value_counts().iter_rows()))
        unplaced = frame.filter(~_PLACED).group_by("source")
        self._unplaced.update(dict(unplaced.agg(pl.col("cards").cast(pl.Int64).sum()).iter_rows()))
        self._last = frame

    def _note_ambiguous(self, raw: pl.DataFrame) -> None:
        unread = raw.filter(pl.col("when").is_null() & pl.col("time").is_not_null())
        for source, line, time in unread.select("source", "line", "time").head(100).iter_rows():
            readings = {read_time(time, "day-first"), read_time(time, "month-first")}
            if not self.ambiguous and len(readings - {None}) == 2:
                self.ambiguous = list(self.files)[source], line, time

    def _hands_of(self, days: list[int]) -> pl.DataFrame:
        assert self._last is not None
        wanted = pl.col("day").is_between(days[0], days[-1])
        spilled = (pl.read_ipc(path) for path, own in self._spilled if not own.isdisjoint(days))
        frame = pl.concat([*(part.filter(wanted) for part in spilled), self._last.filter(wanted)])
        if self._unplaced:
            # Hands with no time and no round are known again only as a whole file, in any order.
            marks = {source: f"file {total}" for source, total in self._unplaced.items()}
            mark = pl.col("source").replace_strict(marks, default=None, return_dtype=pl.String)
            frame = frame.with_columns(shoe=pl.when(_PLACED).then("shoe").otherwise(mark))
        return frame


_PLACED = pl.any_horizontal(pl.col("round", "when", "time").is_not_null())


def _as_frame(hands: Hands) -> pl.DataFrame:
    kinds = {"line": pl.Int64(), "when": pl.Datetime("ms"), "clues": pl.Int32()}
    columns = []
    for name in COLUMNS:
        own, kind = hands.columns[name], kinds.get(name, pl.String())
        series = own.cast(kind) if isinstance(own, pl.Series) else pl.Series(own, dtype=kind)
        columns.append(series.alias(name))
    return pl.DataFrame(columns)


def _card_digests(cards: pl.Series) -> pl.Series:
    """Of the cards' values alone. It is stored, so it cannot be a hash that Polars may change."""
    cards = cards.fill_null("")
    hashes = cards.hash()
    firsts = hashes.arg_unique()
    values = cards.gather(firsts).str.replace_many(_SUITS_AND_PICTURES)
    digests = mapped(values, lambda text: zlib.crc32(text.encode()), pl.Int64)
    return hashes.replace_strict(hashes.gather(firsts), digests)


def mapped(column: pl.Series, change: Callable[[str], object], kind: Any = pl.String) -> pl.Series:
    """`change` is called once for each distinct value."""
    distinct = column.drop_nulls().unique()
    changed = pl.Series([change(value) for value in distinct.to_list()], dtype=kind)
    if distinct.is_empty():
        return column.cast(kind)
    return column.replace_strict(distinct, changed, default=None, return_dtype=kind)


def date_of(day: int) -> date | None:
    return None if day == UNDATED else date.fromordinal(day)


def in_rounds(hands: pl.DataFrame, unsorted: pl.DataFrame | None = None) -> pl.DataFrame:
    """Sorted by table and time, with `nth`: a number that the hands of one round share.

    Where `unsorted` is given, all hands but these are already in that order.
    """
    number = pl.col("round")
    keyed = hands.with_columns(
        _where=_WHERE,
        _which=pl.when(number.is_not_null())
        .then(number.hash(4) ^ pl.col("shoe").hash(5))
        .when(_PLACED)
        .then(pl.col("when").hash(6) ^ pl.col("time").hash(7))
        .otherwise(pl.col("line").hash(8)),
    )
    parts = []
    if unsorted is not None:
        touched = keyed["_where"].is_in(unsorted.select(_WHERE.unique()).to_series().implode())
        keyed, parts = keyed.filter(touched), [keyed.filter(~touched)]
    ordered = pl.concat([keyed.sort("_where", "when", "_which"), *parts])
    nth = (pl.col("_where") ^ pl.col("_which")).rle_id()
    return ordered.with_columns(nth=nth).drop("_where", "_which")


_WHERE = pl.col("table").hash(1) ^ pl.col("dealer").hash(2) ^ pl.col("day").hash(3)


def counts(hands: pl.DataFrame) -> list[Count]:
    state, when = pl.col("state"), pl.col("when")
    minute = when.dt.hour().cast(pl.Int32) * 60 + when.dt.minute()
    grouped = (
        hands.group_by("day", "table", "dealer", minute=minute // 15 * 15)
        .agg(
            checked=(state == CHECKED).sum(),
            unchecked=(state == UNCHECKED).sum(),
            void=(state == VOID).sum(),
            named=((state == CHECKED) & pl.col("player").is_not_null()).sum(),
            timed=_HAS_CLOCK.any(),
        )
        .select(
            "day",
            pl.when(pl.col("timed").any().over("day")).then("minute"),
            pl.col("table", "dealer").fill_null(""),
            *Count._fields[4:],
        )
    )
    dates = {day: date_of(day) for day in grouped["day"].unique()}
    return [Count(dates[day], *rest) for day, *rest in grouped.iter_rows()]


# A log that gives only the date has every hand at midnight.
_HAS_CLOCK = pl.col("when") != pl.col("when").dt.truncate("1d")


def pace(rounds: pl.DataFrame) -> list[Pace]:
    """`rounds` is from `in_rounds`. A round lasts until the same dealer starts the table's next."""
    box = pl.coalesce("seat", "player", pl.col("line").cast(pl.String))
    place = ("day", "table", "dealer")
    same = pl.all_horizontal(pl.col(name).eq_missing(pl.col(name).shift(-1)) for name in place)
    took = (pl.col("when").shift(-1) - pl.col("when")).dt.total_seconds()
    grouped = (
        rounds.lazy()
        .group_by("nth")
        .agg(pl.col(*place, "when").first(), players=box.hash().n_unique())
        .sort("nth")
        .with_columns(seconds=pl.when(same).then(took))
        .filter(pl.col("seconds") <= LONGEST_ROUND_SECONDS)
        .group_by("day", pl.col("table", "dealer").fill_null(""), "players")
        .agg(pl.len(), pl.col("seconds").sum())
        .collect()
    )
    return [Pace(date_of(day), *rest) for day, *rest in grouped.iter_rows()]


def named(hands: pl.DataFrame, column: str, names: Iterable[str]) -> pl.DataFrame:
    """The hands with one of these names in `column`, whatever its case."""
    keys = set(map(name_key, names))
    distinct = hands[column].drop_nulls().unique().to_list()
    return hands.filter(pl.col(column).is_in([one for one in distinct if _name_key(one) in keys]))


def pair_hands(
    parts: Iterable[pl.DataFrame], pairs: Collection[Pair]
) -> Iterator[tuple[str, str, int]]:
    """How many checked hands each of these dealers dealt to their player, in instalments."""
    wanted = {(name_key(dealer), name_key(player)): (dealer, player) for dealer, player in pairs}
    keys = {player for _, player in wanted}
    # Most players come again each day, and each spelling need be looked at only once.
    seen, spellings = pl.Series(dtype=pl.UInt64), []
    for hands in parts:
        hashes = hands["player"].hash()
        firsts = hashes.arg_unique()
        new = firsts.filter(~hashes.gather(firsts).is_in(seen.implode()))
        seen.extend(hashes.gather(new))
        players = hands["player"].gather(new).drop_nulls().to_list()
        spellings += [player for player in players if name_key(player) in keys]
        theirs = hands.filter(pl.col("player").is_in(spellings), state=CHECKED)
        grouped = theirs.drop_nulls("dealer").group_by("dealer", "player").len()
        for dealer, player, times in grouped.iter_rows():
            if pair := wanted.get((_name_key(dealer), _name_key(player))):
                yield *pair, times
