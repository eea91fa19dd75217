"""Opening a SQLite file safely, its transactions, and its failures in the user's terms."""

import contextlib
import os
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from sqlite_utils import Database

from support.drives import is_read_only, on_network, sqlite_uri
from support.errors import UpcardError

LOCK_WAIT_SECONDS = 10.0
# A larger file is read through only on request, since that would delay every command.
_ALWAYS_CHECKED_BYTES = 16 << 20
_SMALLEST_PAGE = 512

_LOCKED = "the {noun} is locked by another program; close that program and try again"
_READ_ONLY = (
    "the {noun} is read-only; allow writing to it and its folder, or name another file with {flag}"
)
_DAMAGED = (
    "the {noun} is damaged; restore a copy, or move it aside, or name another file with {flag}"
)
_FOREIGN = "not an Upcard {noun}; move it aside, or name another file with {flag}"
_NOT_SQLITE = "damaged, or not an Upcard {noun}; move it aside, or name another file with {flag}"
_NEWER = "the {noun} is from a newer Upcard; upgrade Upcard, or name another file with {flag}"
_PROBLEMS = {
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_LOCKED: _LOCKED,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _NOT_SQLITE,
    sqlite3.SQLITE_FULL: (
        "the disk is full; what was saved before is safe; free some space and try again"
    ),
    sqlite3.SQLITE_IOERR: (
        "the disk is full or failing; what was saved before is safe; free some space and try again"
    ),
    sqlite3.SQLITE_CANTOPEN: (
        "cannot open the {noun}; check permissions, or name another file with {flag}"
    ),
}


class Kind(NamedTuple):
    """One of the kinds of database that Upcard keeps."""

    noun: str
    flag: str  # the option that names such a file
    application_id: int
    migrations: Sequence[Callable[[Database], None]]
    write_ahead: bool = True  # use a write-ahead log, unless the file is on a network drive
    private: bool = False  # a new file is for its owner only
    lock_wait_seconds: float | None = None


class DatabaseFile:
    """Every use of the database is inside `reading()` or `writing()`."""

    def __init__(self, path: Path, kind: Kind, *, write: bool, check: bool) -> None:
        self.path, self._kind = path, kind
        self._lock_wait = kind.lock_wait_seconds or LOCK_WAIT_SECONDS
        # A write-ahead log needs shared memory, which two computers do not have.
        self._write_ahead = kind.write_ahead and not on_network(path)
        with self._explained(), contextlib.ExitStack() as on_failure:
            version = self._inspect(check)
            self._db = self._connect(version, write)
            on_failure.callback(self._db.close)
            self._db.execute("PRAGMA foreign_keys = ON")
            if write or version < len(self._kind.migrations):
                self._migrate()
            if write:
                self._choose_journal()
                self._db.execute("PRAGMA synchronous = FULL")
                # What is removed should not linger in the file's free pages.
                self._db.execute("PRAGMA secure_delete = ON")
            else:
                self._db.execute("PRAGMA query_only = ON")
            on_failure.pop_all()

    def close(self) -> None:
        self._db.close()

    @property
    def files(self) -> list[Path]:
        """The database and the files that SQLite keeps beside it."""
        suffixes = ("", "-wal", "-shm", "-journal")
        return [Path(f"{os.path.realpath(self.path)}{suffix}") for suffix in suffixes]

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
        return self._refusal(f"{_DAMAGED} ({{cause}})" if where else _DAMAGED, where)

    def _refusal(self, problem: str, cause: object = None) -> UpcardError:
        said = problem.format(noun=self._kind.noun, flag=self._kind.flag, cause=cause)
        return UpcardError(f"{self.path}: {said}")

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            problem = _PROBLEMS.get(_code(error), "cannot use the {noun}: {cause}")
            raise self._refusal(problem, error) from error

    def _inspect(self, check: bool) -> int:
        """The file's format, 0 if it has none yet, found without changing it."""
        try:
            if not self.path.exists():
                return 0
            if not self.path.is_file():
                raise self._refusal("the {noun} must be an ordinary file")
            size = self.path.stat().st_size
        except OSError as error:
            raise self._refusal("cannot open the {noun}: {cause}", error.strerror) from None
        if 0 < size < _SMALLEST_PAGE:
            raise self._refusal(_NOT_SQLITE)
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
        if owner != self._kind.application_id and not blank:
            raise self._refusal(_FOREIGN)
        if version > len(self._kind.migrations):
            raise self._refusal(_NEWER)
        return version

    def _connect(self, version: int, write: bool) -> Database:
        if write:
            try:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise self._refusal("cannot make its folder: {cause}", error.strerror) from None
            if self._read_only():
                raise self._refusal(_READ_ONLY)
            if self._kind.private:
                self._create_private()
            return self._open("mode=rwc")
        if version == len(self._kind.migrations):
            return self._connect_gently()
        # A reader neither makes a file nor upgrades one: it migrates a copy in memory.
        copy = Database(memory=True, execute_plugins=False)
        if version:
            with contextlib.closing(self._connect_gently()) as older:
                older.conn.backup(copy.conn)
        return copy

    def _create_private(self) -> None:
        """SQLite gives the files beside a database the database's own permissions."""
        try:
            os.close(os.open(self.files[0], os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
        except FileExistsError:
            pass
        except OSError as error:
            raise self._refusal("cannot make the {noun}: {cause}", error.strerror) from None

    def _connect_gently(self) -> Database:
        """A connection that leaves the file as it is and nothing beside it.

        `mode=rw` would fold in a write-ahead log that it found; `mode=ro` would leave a new one.
        """
        if self.files[1].exists():
            return self._open("mode=ro")
        if not self._read_only():
            return self._open("mode=rw")
        return self._open("immutable=1" if self._kind.write_ahead else "mode=ro")

    def _open(self, how: str) -> Database:
        uri = f"{sqlite_uri(self.path.absolute())}?{how}"
        connection = sqlite3.connect(uri, uri=True, timeout=self._lock_wait)
        return Database(connection, execute_plugins=False)

    def _read_only(self) -> bool:
        file = self.files[0]
        return is_read_only(file) or is_read_only(file.parent)

    def _migrate(self) -> None:
        with self.writing() as db:
            # Read again under the lock: another process may have got here first.
            done = self._version(db)
            for version, migration in enumerate(self._kind.migrations[done:], start=done + 1):
                migration(db)
                db.execute(f"PRAGMA application_id = {self._kind.application_id}")
                db.execute(f"PRAGMA user_version = {version}")

    def _choose_journal(self) -> None:
        mode = "WAL" if self._write_ahead else "DELETE"
        # SQLite does not wait for the lock that this change needs.
        deadline = time.monotonic() + self._lock_wait
        while True:
            try:
                self._db.execute(f"PRAGMA journal_mode = {mode}")
                return
            except sqlite3.OperationalError as error:
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)


def _code(error: sqlite3.Error) -> int:
    """SQLite's primary result code, or 0 for an error that Python's module raised itself."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
