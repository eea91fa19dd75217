"""The bytes that are added to a file or a folder's files, through rotation and truncation."""

import contextlib
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from audit.reading.folders import logs_in
from support.errors import UpcardError

PIECE_BYTES = 1 << 18
_MARK_BYTES = 256
_FEWEST_TO_TELL = 1024  # bytes, since files that are not copies may share a title and a header
_FileId = tuple[int, int]


class Piece(NamedTuple):
    name: str
    data: bytes
    starts_over: bool  # it is the start of a file that has taken the place of another


class _Tail:
    """One file, whatever it comes to be called."""

    def __init__(self, name: str, file_id: _FileId, *, starts_over: bool) -> None:
        self.name, self.path, self.id = name, Path(name), file_id
        self.offset, self.starts_over = 0, starts_over
        self.start = self._last = b""
        self.before = b""  # the start that it had before it was last cut short
        self._descriptor: int | None = None

    def read(self) -> Piece | None:
        try:
            return self._next_piece()
        finally:
            if sys.platform == "win32":
                self.close()  # or the program that writes the log could not rename it

    def _next_piece(self) -> Piece | None:
        if self._descriptor is None:
            self._descriptor = os.open(self.path, os.O_RDONLY | getattr(os, "O_BINARY", 0))
            if _id_of(os.fstat(self._descriptor)) != self.id:
                self.close()
                return None
        # A file that is cut short may have grown past its old length before it is next looked at.
        data = self._read(self.offset - len(self._last), len(self._last) + PIECE_BYTES)
        if not (data.startswith(self._last) and self._read(0, len(self.start)) == self.start):
            self.before = self.start
            self.offset, self.start, self._last, self.starts_over = 0, b"", b"", True
            data = self._read(0, PIECE_BYTES)
        data = data[len(self._last) :]
        if not data:
            return None
        self.offset += len(data)
        self.start += data[: 16 * _MARK_BYTES - len(self.start)]
        self._last = (self._last + data[-_MARK_BYTES:])[-_MARK_BYTES:]
        starts_over, self.starts_over = self.starts_over, False
        return Piece(self.name, data, starts_over)

    @property
    def is_deleted(self) -> bool:
        return self._descriptor is not None and not os.fstat(self._descriptor).st_nlink

    def _read(self, at: int, most: int) -> bytes:
        assert self._descriptor is not None
        os.lseek(self._descriptor, at, os.SEEK_SET)
        return os.read(self._descriptor, most)

    def close(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None


class Tails:
    def __init__(self, paths: Sequence[str], not_logs: Sequence[Path] = ()) -> None:
        """`not_logs` are files that this process writes, which may be in a folder it follows."""
        for name in paths:
            if name == "-" or not (Path(name).is_file() or Path(name).is_dir()):
                cause = (
                    "is no file or folder" if name == "-" or Path(name).exists() else "not found"
                )
                raise UpcardError(f"{name}: {cause}; --follow needs a file or a folder")
        self._paths = paths
        self._tails: dict[str, _Tail] = {}
        self._passed_over: set[_FileId] = set()
        self._own: set[_FileId] = set()
        for own in (*not_logs, sys.stdout, sys.stderr):
            with contextlib.suppress(OSError, ValueError, AttributeError):
                stat = own.stat() if isinstance(own, Path) else os.fstat(own.fileno())
                self._own.add(_id_of(stat))

    def pieces(self) -> Iterator[Piece]:
        """What has been added since the last call, up to a limit for each file."""
        now = self._listed()
        names = {file_id: name for name, file_id in now.items()}
        behind = False
        for name, tail in list(self._tails.items()):
            tail.path = Path(names.get(tail.id) or self._renamed(tail) or tail.path)
            if piece := self._read(tail):
                yield piece
                behind = behind or len(piece.data) == PIECE_BYTES
            elif now.get(name, tail.id) != tail.id and _size(name):
                # The writer goes on with the old file until it opens the new one.
                tail.close()
                self._passed_over.add(tail.id)
                self._tails[name] = _Tail(name, now[name], starts_over=True)
                yield from filter(None, [self._read(self._tails[name])])
            elif tail.is_deleted or len(self._tails) > 100:
                tail.close()
        if not behind:
            yield from self._new_file(now)

    def _new_file(self, now: dict[str, _FileId]) -> Iterator[Piece]:
        # Once a file is deleted, its id may be given to a new one.
        self._passed_over &= set(now.values())
        known = {tail.id for tail in self._tails.values()} | self._passed_over | self._own
        for name, file_id in now.items():
            if name not in self._tails and file_id not in known and _size(name):
                tail = _Tail(name, file_id, starts_over=False)
                piece = self._read(tail)
                if piece is None or self._is_a_copy(tail):
                    tail.close()
                    self._passed_over |= {file_id} if piece else set()
                else:
                    self._tails[name] = tail
                    yield piece
                    return  # one at a time, so that a folder's files are read in their order

    def drop(self, name: str) -> None:
        tail = self._tails.pop(name)
        tail.close()
        self._passed_over.add(tail.id)

    def close(self) -> None:
        for tail in self._tails.values():
            tail.close()

    def _listed(self) -> dict[str, _FileId]:
        found = {}
        for path in self._paths:
            with contextlib.suppress(UpcardError):  # a folder with no log in it yet
                for name in logs_in([path]):
                    with contextlib.suppress(OSError):
                        found[name] = _id_of(Path(name).stat())
        return found

    def _read(self, tail: _Tail) -> Piece | None:
        try:
            return tail.read()
        except FileNotFoundError:
            return None
        except OSError as error:
            raise UpcardError(f"{tail.name}: {error.strerror or error}") from None

    def _renamed(self, tail: _Tail) -> str | None:
        with contextlib.suppress(OSError):
            for path in tail.path.parent.iterdir() if sys.platform == "win32" else ():
                if _id_of(path.stat()) == tail.id:
                    return str(path)
        return None

    def _is_a_copy(self, tail: _Tail) -> bool:
        """Whether a file has been read already, under the name that it had before it rotated."""
        read = [start for other in self._tails.values() for start in (other.start, other.before)]
        return any(len(start) >= _FEWEST_TO_TELL and tail.start.startswith(start) for start in read)


def _id_of(stat: os.stat_result) -> _FileId:
    return stat.st_dev, stat.st_ino


def _size(name: str) -> int:
    try:
        return Path(name).stat().st_size
    except OSError:
        return 0
