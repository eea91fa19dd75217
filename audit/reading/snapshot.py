"""A log as it stood when the audit began. It is read several times, and may change meanwhile."""

import io
import os
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from audit.reading import limits
from support.errors import UpcardError

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

_BUFFER_BYTES = 1 << 18
_START_BYTES = 4096
_PACKED = (b"\x1f\x8b", b"PK\x03\x04")


class Snapshot:
    """Every reading gives the same bytes: what is added later is left out, and a loss is an error.

    The file is open only during each read, since Windows cannot remove or rotate an open file.
    """

    def __init__(self, name: str, path: Path) -> None:
        self.name, self.path = name, path
        self.grew = False
        self._has_last_line: bool | None = None  # settled by the first reading that gets there
        with path.open("rb") as file:
            self._seen = _state(file)
            self.size = self._seen[0]
            self._start, self._end = self._ends(file)
        self._whole_lines = self.size - self._open_line()

    def open(self) -> io.BufferedReader:
        return io.BufferedReader(_Reader(self), _BUFFER_BYTES)

    def read(self, at: int, most: int) -> bytes:
        try:
            with self.path.open("rb") as file:
                # A last line with no line end is read apart, so that it can still be left out.
                stop = self._whole_lines if at < self._whole_lines else self.size
                wanted = max(min(most, stop - at), 0)
                file.seek(at)
                data = file.read(wanted)
                if len(data) < wanted or _state(file) != self._seen:
                    self._check_only_grew(file)
        except FileNotFoundError:
            raise self._changed("deleted or moved") from None
        if at < self._whole_lines:
            return data
        if self._has_last_line is None:
            # In a file that is growing, that line may be half written: 25 would be read as 2.
            self._has_last_line = not self.grew
        return data if self._has_last_line else b""

    def _check_only_grew(self, file: BinaryIO) -> None:
        state = _state(file)
        if state[0] < self.size:
            raise self._changed("cut short")
        if self._ends(file) != (self._start, self._end):
            raise self._changed("rewritten")
        self._seen, self.grew = state, self.grew or state[0] > self.size

    def _changed(self, how: str) -> UpcardError:
        return UpcardError(
            f"{self.name}: the file was {how} while it was being read; audit it again, or a copy"
        )

    def _ends(self, file: BinaryIO) -> tuple[bytes, bytes]:
        file.seek(0)
        start = file.read(min(_START_BYTES, self.size))
        at = file.seek(max(self.size - limits.LINE_BYTES, 0))
        return start, file.read(self.size - at)

    def _open_line(self) -> int:
        """How many bytes follow the last line end."""
        after = max(self._end.rfind(b"\n"), self._end.rfind(b"\r")) + 1
        if not after or self._start.startswith(_PACKED):
            return 0
        count = len(self._end) - after
        in_a_character = b"\0" in self._start and (self.size - count) % 2  # UTF-16
        return max(count - 1, 0) if in_a_character else count


def _state(file: BinaryIO) -> tuple[int, int, int]:
    stat = os.fstat(file.fileno())
    return stat.st_size, stat.st_mtime_ns, stat.st_ino


class _Reader(io.RawIOBase):
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot, self._at = snapshot, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        at = offset + (0, self._at, self._snapshot.size)[whence]
        if at < 0:
            raise OSError("the file is shorter than it says")
        self._at = at
        return at

    def readinto(self, buffer: "WriteableBuffer") -> int:
        view = memoryview(buffer)
        data = self._snapshot.read(self._at, len(view))
        view[: len(data)] = data
        self._at += len(data)
        return len(data)
