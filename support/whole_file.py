"""Writing a file whole or not at all."""

import contextlib
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from support.errors import UpcardError
from support.scratch import temporary


def check_target(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuse a path that cannot take a new file, or that is one of `inputs` by any name.

    An input named `-` is whatever standard input reads from.
    """
    try:
        if not path.parent.is_dir():
            raise UpcardError(f"{path}: cannot write: there is no folder {path.parent}")
        if not path.exists():
            return
        if not path.is_file():
            raise UpcardError(f"{path}: cannot write: it is not an ordinary file")
        if any(_is_same(source, path) for source in inputs):
            raise UpcardError(
                f"{path}: is an input, and is never written over; choose another name"
            )
        # Renaming a draft over a file takes no notice of the file's own permissions.
        if not path.stat().st_mode & 0o222:
            raise UpcardError(f"{path}: cannot write: it is read-only; choose another name")
    except OSError as error:
        raise UpcardError(f"{path}: cannot write: {error.strerror or error}") from None


def _is_same(source: Path, path: Path) -> bool:
    try:
        return os.path.samestat(os.fstat(0) if str(source) == "-" else source.stat(), path.stat())
    except (OSError, ValueError):
        return False  # an input that is missing is reported when it is read


@contextlib.contextmanager
def whole_file(path: Path, inputs: Iterable[Path] = ()) -> Iterator[Path]:
    """Yield a draft to write; it takes the place of `path` only if the block succeeds."""
    check_target(path, inputs)
    try:
        with temporary(path.with_name(f".upcard-{os.urandom(6).hex()}{path.suffix}")) as draft:
            yield draft
            with draft.open("r+b") as written:
                os.fsync(written.fileno())
            with contextlib.suppress(OSError):
                draft.chmod(path.stat().st_mode & 0o777)  # a private report stays private
            draft.replace(path)
    except OSError as error:
        raise UpcardError(f"{path}: cannot write: {error.strerror or error}") from None


@contextlib.contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """Like `whole_file`, for a file that people go on to edit: it replaces nothing."""
    if os.path.lexists(path):
        raise UpcardError(f"{path}: already exists, and may hold your work; choose another name")
    with whole_file(path) as draft:
        yield draft
