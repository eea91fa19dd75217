"""Rows in a temporary database, which brings those with one key together in bounded memory."""

import marshal
import sqlite3
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any, Self

from audit.reading.sheet import Cells

_MOST_IN_MEMORY = 5_000
_FileRows = tuple[int, list[Cells]]  # a file's number, and its rows with one key in their order


class RowStore:
    def __init__(self) -> None:
        self._latest: list[tuple[int, str, Cells]] = []
        self._database: sqlite3.Connection | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._database:
            self._database.close()

    def add(self, rows: Iterable[tuple[int, str, Cells]]) -> None:
        for row in rows:
            self._latest.append(row)
            if len(self._latest) > _MOST_IN_MEMORY:
                self._stored()

    def _stored(self) -> sqlite3.Connection:
        if not self._database:
            # A database with no name stays in memory until it outgrows its cache.
            self._database = sqlite3.connect("")
            self._database.execute("create table rows (file, key, cells)")
        self._database.executemany(
            "insert into rows values (?, ?, ?)",
            (
                (file, key.encode(errors="replace"), marshal.dumps((c.line, dict(c), c.fault)))
                for file, key, c in self._latest
            ),
        )
        self._latest = []
        return self._database

    def by_file_and_key(self) -> Iterator[_FileRows]:
        """In the order in which the keys first came."""
        if not self._database:
            same: dict[tuple[int, str], list[Cells]] = {}
            for file, key, cells in self._latest:
                same.setdefault((file, key), []).append(cells)
            return ((file, rows) for (file, _), rows in same.items())
        order = "min(rowid) over (partition by file, key), rowid"
        return _grouped(self._stored().execute(f"select * from rows order by {order}"))

    def in_several_files(self) -> Iterator[list[_FileRows]]:
        shared = "select key from rows group by key having min(file) < max(file)"
        rows = self._stored().execute(
            f"select * from rows where key in ({shared}) order by key, rowid"
        )
        return (list(_grouped(same)) for _, same in groupby(rows, itemgetter(1)))


def _grouped(rows: Iterable[Any]) -> Iterator[_FileRows]:
    for (file, _), same in groupby(rows, itemgetter(0, 1)):
        yield file, [Cells.of(*marshal.loads(packed)) for _, _, packed in same]
