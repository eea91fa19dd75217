"""Keeping objects on disk until they are needed, so that memory does not grow with them."""

import io
import pickle
import weakref
from collections.abc import Iterator
from typing import IO, Generic, TypeVar

_Item = TypeVar("_Item")
_BYTES_IN_MEMORY = 1 << 20


class Spool(Generic[_Item]):
    """A list that is only added to. Its file has no name, so even a killed process leaves none."""

    def __init__(self, kept: int = 0) -> None:
        """The first `kept` items stay in memory as they are, and must not be changed."""
        self._kept: list[_Item] = []
        self._most_kept = kept
        self._file: IO[bytes] = io.BytesIO()
        self._starts = [0]

    def append(self, item: _Item) -> int:
        """Returns the item's index."""
        if len(self._kept) < self._most_kept:
            self._kept.append(item)
            return len(self) - 1
        if isinstance(self._file, io.BytesIO) and self._starts[-1] > _BYTES_IN_MEMORY:
            self._move_to_disk(self._file.getvalue())
        self._file.seek(self._starts[-1])
        pickle.dump(item, self._file, pickle.HIGHEST_PROTOCOL)
        self._file.flush()
        self._starts.append(self._file.tell())
        return len(self) - 1

    def _move_to_disk(self, so_far: bytes) -> None:
        import tempfile

        file = tempfile.TemporaryFile()  # noqa: SIM115 (closed below)
        weakref.finalize(self, file.close)
        file.write(so_far)
        self._file = file

    def __len__(self) -> int:
        return len(self._kept) + len(self._starts) - 1

    def __getitem__(self, index: int) -> _Item:
        if index < len(self._kept):
            return self._kept[index]
        self._file.seek(self._starts[index - len(self._kept)])
        item: _Item = pickle.load(self._file)
        return item

    def __iter__(self) -> Iterator[_Item]:
        return (self[index] for index in range(len(self)))
