"""Temporary files, which may hold a casino's hands and so must not outlive the process."""

import atexit
import contextlib
import gc
import io
import os
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

Scratch = Callable[[str], Path]  # gives the place for a temporary file of that name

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
def scratch_folder() -> Iterator[Path]:
    import tempfile

    # The name is noted before the folder is made, so that no signal can come between the two.
    with temporary(Path(tempfile.gettempdir(), f"upcard-{os.urandom(8).hex()}")) as folder:
        folder.mkdir(mode=0o700)
        yield folder


@contextlib.contextmanager
def scratch_files() -> Iterator[Scratch]:
    """Their folder is made only when the first is asked for, since most audits need none."""
    with contextlib.ExitStack() as stack:
        folder = cache(lambda: stack.enter_context(scratch_folder()))
        yield lambda name: folder() / name


@contextlib.contextmanager
def lent_folder() -> Iterator[Path]:
    """A scratch folder for a library that leaves its text files open when it fails.

    Windows cannot remove an open file. From Python 3.13, one that cannot be flushed also prints
    an error when it is collected.
    """
    with scratch_folder() as folder:
        try:
            yield folder
        except OSError:
            for each in gc.get_objects():
                if type(each) is io.TextIOWrapper:
                    with contextlib.suppress(OSError, ValueError):
                        if Path(str(getattr(each, "name", ""))).parent == folder:
                            each.close()
            raise


@atexit.register
def remove_all() -> None:
    """For what is left: a signal cut its removal short, or Windows found it still open."""
    for path in list(_made):
        _remove(path)


def _remove(path: Path) -> None:
    import shutil

    for _ in range(_TRIES):
        shutil.rmtree(path, ignore_errors=True)
        with contextlib.suppress(OSError):
            path.unlink()
        if not os.path.lexists(path):
            _made.discard(path)
            return
