"""Doing work once for each distinct key in a frame.

Keys are compared by 64-bit hashes. Among a million distinct keys, the chance that any two collide
is about one in forty million.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, Generic, TypeVar

import polars as pl

_Value = TypeVar("_Value", bound=Hashable)
_MOST_KEYS_KEPT = 200_000
_COLUMN = pl.first()
_FALSE, _NULL = pl.Series([False]), pl.Series([None], dtype=pl.UInt32)


def hashes(frame: pl.DataFrame, *key: str) -> pl.Series:
    return frame[list(key)].hash_rows()


def _of(column: pl.Series, expression: pl.Expr) -> pl.Series:
    """Each call to Polars has a cost of its own, which one expression pays only once."""
    return column.to_frame().select_seq(expression).to_series()


def texts_in(cells: pl.Series) -> pl.Series:
    """The distinct cells. It is quicker to compare their hashes than the text."""
    return _of(cells, _COLUMN.gather(_COLUMN.hash().arg_unique()))


def runs(keys: pl.Series) -> tuple[pl.Series, pl.Series]:
    """The first row of each run of equal keys, and for every row its run's place among those."""
    starts = _of(keys, _COLUMN.ne_missing(_COLUMN.shift()) | (pl.int_range(pl.len()) == 0))
    return starts.arg_true(), starts.cum_sum() - 1


def first_row(frame: pl.DataFrame, *key: str) -> pl.Series:
    """For each row, the index of the first row with the same key."""
    keys = hashes(frame, *key)
    firsts, places = runs(keys)
    keys = keys[firsts]
    if len(distinct := keys.arg_unique()) < len(keys):
        firsts = firsts[distinct][_places(keys, keys[distinct])]
    return firsts[places]


def _places(keys: pl.Series, distinct: pl.Series) -> pl.Series:
    """Where each key is among the distinct ones, or null."""
    known = distinct.to_frame("key").with_row_index("at")
    return keys.to_frame("key").join(known, "key", "left", maintain_order="left")["at"].rechunk()


def marks(rows: pl.Series, length: int) -> pl.Series:
    """True at these indexes, and false at all others."""
    return _FALSE.new_from_index(0, length).scatter(rows, True)


def nulls(length: int) -> pl.Series:
    return _NULL.new_from_index(0, length)


class Lookup(Generic[_Value]):
    """Remembers what each key came to. Equal values share a number, which is what frames hold."""

    def __init__(self) -> None:
        self.values: list[_Value] = []
        self._numbers: dict[_Value, int] = {}
        self._keys, self._numbers_of_keys = pl.Series(dtype=pl.UInt64), nulls(0)
        self._parts: dict[str, pl.Series] = {}

    def numbers(
        self,
        frame: pl.DataFrame,
        key: Sequence[str],
        work: Callable[[pl.DataFrame], Iterable[_Value | None]],
    ) -> pl.Series:
        """The number of each row's value, or null for None.

        `work` is given the first row of each key that is new, and gives a value for each.
        """
        if len(self._keys) > _MOST_KEYS_KEPT:
            self._keys, self._numbers_of_keys = self._keys.clear(), nulls(0)
        keys = hashes(frame, *key)
        places = _places(keys, self._keys)
        if places.null_count():
            unknown = places.is_null().arg_true()
            keys = keys[unknown]
            firsts = keys.arg_unique()
            new, values = keys[firsts], work(frame[unknown[firsts]])
            numbers = [None if value is None else self.number(value) for value in values]
            places.scatter(unknown, _places(keys, new) + len(self._keys))
            self._keys.extend(new)
            self._numbers_of_keys.extend(pl.Series(numbers, dtype=pl.UInt32))
        return self._numbers_of_keys[places]

    def number(self, value: _Value) -> int:
        if (number := self._numbers.setdefault(value, len(self.values))) == len(self.values):
            self.values.append(value)
        return number

    def column(
        self, numbers: pl.Series, name: str, part: Callable[[_Value], Any], dtype: type[pl.DataType]
    ) -> pl.Series:
        """One part of each row's value. It is worked out once, and kept under `name`."""
        done = self._parts.get(name, pl.Series(name, [], dtype))
        if len(done) < len(self.values):
            more = pl.Series(name, list(map(part, self.values[len(done) :])), dtype)
            done = self._parts[name] = pl.concat([done, more], rechunk=True)
        return done[numbers]
