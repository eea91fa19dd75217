"""Doing work once for each distinct key in a frame.

Keys are compared by 64-bit hashes. Among a million distinct keys, the chance that any two collide
is about one in forty million.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, Generic, TypeVar

import polars as pl

_Value = TypeVar("_Value", bound=Hashable)
_MOST_KEYS_KEPT = 200_000


def hashes(frame: pl.DataFrame, *key: str) -> pl.Series:
    return frame[list(key)].hash_rows()


def texts_in(cells: pl.Series) -> pl.Series:
    """The distinct cells. It is quicker to compare their hashes than the text."""
    return cells.gather(cells.hash().arg_unique())


def distinct(keys: pl.Series) -> tuple[pl.Series, pl.Series]:
    """The first row with each key, and for every row its key's place among those."""
    firsts = keys.arg_unique()
    return firsts, _spread(keys, firsts, pl.int_range(len(firsts), dtype=pl.UInt32, eager=True))


def first_row(frame: pl.DataFrame, *key: str) -> pl.Series:
    """For each row, the index of the first row with the same key."""
    keys = hashes(frame, *key)
    firsts = keys.arg_unique()
    starts = keys.ne_missing(keys.shift())
    if starts.sum() == len(firsts):  # the rows of each key stand together, as they mostly do
        return firsts.gather(starts.cum_sum() - 1)
    return _spread(keys, firsts, firsts)


def _spread(keys: pl.Series, firsts: pl.Series, values: pl.Series) -> pl.Series:
    """Give every row the value of the first row with its key."""
    known = pl.DataFrame({"key": keys.gather(firsts), "value": values})
    return keys.to_frame("key").join(known, "key", "left", maintain_order="left")["value"].rechunk()


def nulls(length: int) -> pl.Series:
    return pl.repeat(None, length, dtype=pl.UInt32, eager=True)


class Lookup(Generic[_Value]):
    """Remembers what each key came to. Equal values share a number, which is what frames hold."""

    def __init__(self) -> None:
        self.values: list[_Value] = []
        self._numbers: dict[_Value, int] = {}
        self._known: dict[int, int | None] = {}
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
        if len(self._known) > _MOST_KEYS_KEPT:
            self._known.clear()
        hashed, known = hashes(frame, *key), self._known
        firsts = hashed.arg_unique()
        listed = hashed.gather(firsts).to_list()
        if new := [at for at, each in enumerate(listed) if each not in known]:
            for at, value in zip(new, work(frame[firsts.gather(new)]), strict=True):
                known[listed[at]] = None if value is None else self.number(value)
        found = pl.Series(list(map(known.__getitem__, listed)), dtype=pl.UInt32)
        return _spread(hashed, firsts, found)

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
        return done.gather(numbers)
