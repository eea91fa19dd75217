"""Opening the database file safely, its transactions, and its failures in the user's terms."""

import contextlib
import os
import sqlite3
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

import platformdirs
from sqlite_utils import Database

from support.errors import UpcardError
from trainer.store import schema
from trainer.store.junk import find_junk

LOCK_WAIT_SECONDS = 10.0
# A larger file is read through only on request, since that would delay the first question.
_ALWAYS_CHECKED_BYTES = 16 << 20
_SMALLEST_PAGE = 512

_ELSEWHERE = "or name another file with --db"
_LOCKED = "the scores database is locked by another program; close that program and try again"
_READ_ONLY = f"the scores database is read-only; allow writing to it and its folder, {_ELSEWHERE}"
_DAMAGED = f"the scores database is damaged; restore a copy, or move it aside, {_ELSEWHERE}"
_FOREIGN = f"not an Upcard scores database; move it aside, {_ELSEWHERE}"
_NEWER = f"the scores database is from a newer Upcard; upgrade Upcard, {_ELSEWHERE}"
_NO_ROOM = "what was saved before is safe; free some space and try again"
_PROBLEMS = {
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_LOCKED: _LOCKED,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: f"damaged, or {_FOREIGN}",
    sqlite3.SQLITE_FULL: f"the disk is full; {_NO_ROOM}",
    sqlite3.SQLITE_IOERR: f"the disk is full or failing; {_NO_ROOM}",
    sqlite3.SQLITE_CANTOPEN: f"cannot open the scores database; check permissions, {_ELSEWHERE}",
}


def database_path(path: Path | None) -> Path:
    chosen = path or os.environ.get("UPCARD_DB")
    if chosen:
        return Path(os.path.expanduser(chosen))  # noqa: PTH111 (Path's raises on an unknown user)
    return platformdirs.user_data_path("upcard", appauthor=False) / "scores.db"


class Connection:
    """Every use of the database is inside `reading()` or `writing()`."""

    def __init__(self, path: Path, *, write: bool, check: bool) -> None:
        self.path = path
        with self._explained(), contextlib.ExitStack() as on_failure:
            version = self._inspect(check)
            self._db = self._connect(version, write)
            on_failure.callback(self._db.close)
            self._db.execute("PRAGMA foreign_keys = ON")
            if write or version < len(schema.MIGRATIONS):
                self._migrate()
            if write:
                self._enable_wal()
                self._db.execute("PRAGMA synchronous = FULL")
                # A removed trainee's answers should not linger in the file's free pages.
                self._db.execute("PRAGMA secure_delete = ON")
            else:
                self._db.execute("PRAGMA query_only = ON")
            on_failure.pop_all()

    def close(self) -> None:
        self._db.close()

    @property
    def files(self) -> list[Path]:
        """The database and the files that SQLite keeps beside it."""
        return [Path(f"{os.path.realpath(self.path)}{suffix}") for suffix in ("", "-wal", "-shm")]

    def reading(self) -> contextlib.AbstractContextManager[Database]:
        """One consistent view, whatever other processes write meanwhile."""
        return self._transaction("BEGIN")

    def writing(self) -> contextlib.AbstractContextManager[Database]:
        """All or nothing. The lock is taken first: SQLite will not wait to upgrade a reader."""
        return self._transaction("BEGIN IMMEDIATE")

    @contextlib.contextmanager
    def _transaction(self, begin: str) -> Iterator[Database]:
        if self._db.conn.in_transaction:
            yield self._db
            return
        with self._explained():
            self._db.execute(begin)
            try:
                yield self._db
                self._db.commit()
            finally:
                self._db.rollback()

    def damaged(self, where: str = "") -> UpcardError:
        return self._refusal(f"{_DAMAGED} ({where})" if where else _DAMAGED)

    def cause_of(self, error: Exception) -> Exception:
        """What to report for an unforeseen error: a junk value in the file, if there is one."""
        if not isinstance(error, UpcardError | OSError):
            with contextlib.suppress(UpcardError), self.reading() as db:
                if junk := find_junk(db):
                    return self.damaged(junk)
        return error

    def _refusal(self, problem: str) -> UpcardError:
        return UpcardError(f"{self.path}: {problem}")

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            problem = _PROBLEMS.get(_code(error), f"cannot use the scores database: {error}")
            raise self._refusal(problem) from error

    def _inspect(self, check: bool) -> int:
        """The file's format, 0 if it has none yet, found without changing it."""
        try:
            if not self.path.exists():
                return 0
            if not self.path.is_file():
                raise self._refusal("the scores database must be an ordinary file")
            size = self.path.stat().st_size
        except OSError as error:
            raise self._refusal(f"cannot open the scores database: {error.strerror}") from None
        if 0 < size < _SMALLEST_PAGE:
            raise self._refusal(_PROBLEMS[sqlite3.SQLITE_NOTADB])
        with contextlib.closing(self._connect_gently()) as db:
            db.begin()
            version = self._version(db)
            checked = check or size <= _ALWAYS_CHECKED_BYTES
            if checked and db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise self.damaged()
        return version

    def _version(self, db: Database) -> int:
        owner = db.execute("PRAGMA application_id").fetchone()[0]
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
        blank = not (owner or version or db.execute("SELECT 1 FROM sqlite_master").fetchall())
        if owner != schema.APPLICATION_ID and not blank:
            raise self._refusal(_FOREIGN)
        if version > len(schema.MIGRATIONS):
            raise self._refusal(_NEWER)
        return version

    def _connect(self, version: int, write: bool) -> Database:
        if write:
            try:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise self._refusal(f"cannot make its folder: {error.strerror}") from None
            if self._read_only():
                raise self._refusal(_READ_ONLY)
            return self._open("mode=rwc")
        if version == len(schema.MIGRATIONS):
            return self._connect_gently()
        # A reader neither makes a file nor upgrades one: it migrates a copy in memory.
        copy = Database(memory=True, execute_plugins=False)
        if version:
            with contextlib.closing(self._connect_gently()) as older:
                older.conn.backup(copy.conn)
        return copy

    def _connect_gently(self) -> Database:
        """A connection that leaves the file as it is and nothing beside it.

        `mode=rw` would fold in a write-ahead log that it found; `mode=ro` would leave a new one.
        """
        if self.files[1].exists():
            return self._open("mode=ro")
        return self._open("immutable=1" if self._read_only() else "mode=rw")

    def _open(self, how: str) -> Database:
        uri = f"{self.path.absolute().as_uri()}?{how}"
        connection = sqlite3.connect(uri, uri=True, timeout=LOCK_WAIT_SECONDS)
        return Database(connection, execute_plugins=False)

    def _read_only(self) -> bool:
        """The permission bits are read too, so that root also respects them."""
        file = Path(os.path.realpath(self.path))
        return any(
            path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222)
            for path in (file, file.parent)
        )

    def _migrate(self) -> None:
        with self.writing() as db:
            # Read again under the lock: another process may have got here first.
            done = self._version(db)
            for version, migration in enumerate(schema.MIGRATIONS[done:], start=done + 1):
                migration(db)
                db.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
                db.execute(f"PRAGMA user_version = {version}")

    def _enable_wal(self) -> None:
        # SQLite does not wait for the lock that this change needs.
        deadline = time.monotonic() + LOCK_WAIT_SECONDS
        while True:
            try:
                return self._db.enable_wal()
            except sqlite3.OperationalError as error:
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)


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


def _code(error: sqlite3.Error) -> int:
    """SQLite's primary result code, or 0 for an error that Python's module raised itself."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
