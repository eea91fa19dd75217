"""Writing a file whole or not at all."""

import contextlib
import os
import secrets
from collections.abc import Iterable, Iterator
from pathlib import Path

from support.errors import UpcardError


def check_target(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuse a path that cannot take a new file, or that is one of `inputs` by any name."""
    try:
        if not path.parent.is_dir():
            raise UpcardError(f"{path}: cannot write: there is no folder {path.parent}")
        if not path.exists():
            return
        if not path.is_file():
            raise UpcardError(f"{path}: cannot write: it is not an ordinary file")
        if any(source.exists() and path.samefile(source) for source in inputs):
            raise UpcardError(
                f"{path}: is an input, and is never written over; choose another name"
            )
    except OSError as error:
        raise UpcardError(f"{path}: cannot write: {error.strerror or error}") from None


@contextlib.contextmanager
def whole_file(path: Path, inputs: Iterable[Path] = ()) -> Iterator[Path]:
    """Yield a draft to write; it takes the place of `path` only if the block succeeds."""
    check_target(path, inputs)
    draft = path.with_name(f".upcard-{secrets.token_hex(6)}{path.suffix}")
    try:
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    except OSError as error:
        raise UpcardError(f"{path}: cannot write: {error.strerror or error}") from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
