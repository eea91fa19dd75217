"""Where the scores database is, and opening it."""

import contextlib
import os
from collections.abc import Iterable
from pathlib import Path

import platformdirs
from sqlite_utils import Database

from support.database import DatabaseFile, Kind
from support.errors import UpcardError
from trainer.store import schema
from trainer.store.junk import find_junk


def database_path(path: Path | None) -> Path:
    chosen = path or os.environ.get("UPCARD_DB")
    if chosen:
        return Path(os.path.expanduser(chosen))  # noqa: PTH111 (Path's raises on an unknown user)
    return platformdirs.user_data_path("upcard", appauthor=False) / "scores.db"


class Connection(DatabaseFile):
    def __init__(self, path: Path, *, write: bool, check: bool) -> None:
        kind = Kind("scores database", "--db", schema.APPLICATION_ID, schema.MIGRATIONS)
        super().__init__(path, kind, write=write, check=check)

    def cause_of(self, error: Exception) -> Exception:
        """What to report for an unforeseen error: a junk value in the file, if there is one."""
        if not isinstance(error, UpcardError | OSError):
            with contextlib.suppress(UpcardError), self.reading() as db:
                if junk := find_junk(db):
                    return self.damaged(junk)
        return error


def add_new(db: Database, table: str, rows: Iterable[dict[str, object]]) -> int:
    """Insert the rows whose ids are new, and count them.

    Not `insert_all(ignore=True)`, which would also drop a row that breaks a constraint, silently.
    """
    added = 0
    for row in rows:
        added += db.conn.execute(
            f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
            " ON CONFLICT (id) DO NOTHING",
            list(row.values()),
        ).rowcount
    return added
