"""Temporary files, which may hold a casino's hands and so must not outlive the process."""

import atexit
import contextlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

_TRIES = 3  # another thread may add a file while its folder is being removed

_made: set[Path] = set()


@contextlib.contextmanager
def temporary(path: Path) -> Iterator[Path]:
    """Whatever is at `path` is removed afterwards. Failing to remove it hides no other error."""
    _made.add(path)
    try:
        yield path
    finally:
        _remove(path)


@contextlib.contextmanager
def scratch_folder(*, made: bool = True) -> Iterator[Path]:
    """Unless it is `made` at once, name each file in it with `scratch_file`."""
    # The name is noted before the folder is made, so that no signal can come between the two.
    with temporary(Path(tempfile.gettempdir(), f"upcard-{os.urandom(8).hex()}")) as folder:
        if made:
            folder.mkdir(mode=0o700)
        yield folder


def scratch_file(folder: Path, name: str) -> Path:
    """The folder is made only now, since most audits need none. Nobody else may read it."""
    for each in (folder.parent, folder):
        if not each.exists():
            each.mkdir(mode=0o700)
    return folder / name


@atexit.register
def remove_all() -> None:
    """For what is left: a signal cut its removal short, or Windows found it still open."""
    for path in list(_made):
        _remove(path)


def _remove(path: Path) -> None:
    for _ in range(_TRIES):
        shutil.rmtree(path, ignore_errors=True)
        with contextlib.suppress(OSError):
            path.unlink()
        if not os.path.lexists(path):
            _made.discard(path)
            return
