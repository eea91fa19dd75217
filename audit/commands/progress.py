"""A progress bar on stderr, for audits that last long enough to need one."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

_QUIET_SECONDS = 0.5


@contextlib.contextmanager
def progress_bar() -> Iterator[Callable[[float], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    shows_at = time.monotonic() + _QUIET_SECONDS
    bar: Progress | None = None

    def show(share: float) -> None:
        nonlocal bar
        if time.monotonic() > shows_at:
            bar = bar or _new_bar()
            bar.start()
            bar.update(bar.task_ids[0], completed=share, refresh=True)

    try:
        yield show
    finally:
        if bar and bar.live.is_started:
            bar.stop()


def _new_bar() -> "Progress":
    """Rich takes longer to import than a small audit takes to run."""
    from rich.console import Console
    from rich.progress import Progress

    # With no thread of its own to refresh it, worker processes can still be forked.
    bar = Progress(console=Console(stderr=True), transient=True, auto_refresh=False)
    bar.add_task("Auditing", total=1)
    return bar
