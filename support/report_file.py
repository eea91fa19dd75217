"""Writing a report, in place of nothing but an earlier one that nobody has worked in."""

import contextlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from support.errors import UpcardError
from support.whole_file import check_target, whole_file


def check_report(path: Path, inputs: Sequence[Path] = ()) -> None:
    """Refuse `path` unless it is new, empty, or a report just as Upcard wrote it."""
    check_target(path, inputs)
    try:
        if not path.exists() or not path.stat().st_size or _is_untouched(path):
            return
    except OSError as error:
        raise UpcardError(f"{path}: cannot tell what it holds: {error.strerror or error}") from None
    raise UpcardError(
        f"{path}: already exists and is not a report as Upcard left it, so it may hold a reviewer's"
        " decisions or other work; choose another name, or delete it"
    )


@contextlib.contextmanager
def report_file(path: Path, inputs: Sequence[Path] = ()) -> Iterator[Path]:
    """Like `whole_file`. Call `check_report` before any long work as well, to fail early."""
    with whole_file(path, inputs) as draft:
        yield draft
        # A reviewer may have saved the old report while this one was being made.
        check_report(path, inputs)


def _is_untouched(path: Path) -> bool:
    from support.seal import seal_holds
    from support.unsealed import is_unsealed_report

    holds = seal_holds(path)
    return is_unsealed_report(path) if holds is None else holds
