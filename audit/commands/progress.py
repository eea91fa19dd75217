"""A progress bar on stderr, for audits that last long enough to need one."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator

_QUIET_SECONDS = 0.5


@contextlib.contextmanager
def progress_bar() -> Iterator[Callable[[float], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress

    # With no thread of its own to refresh it, worker processes can still be forked.
    bar = Progress(console=Console(stderr=True), transient=True, auto_refresh=False)
    task, shows_at = bar.add_task("Auditing", total=1), time.monotonic() + _QUIET_SECONDS

    def show(share: float) -> None:
        if time.monotonic() > shows_at:
            bar.start()
            bar.update(task, completed=share, refresh=True)

    try:
        yield show
    finally:
        if bar.live.is_started:
            bar.stop()
