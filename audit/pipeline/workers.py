"""Handing shares of a file to one process or several. The results come back in order."""

import contextlib
import gc
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from audit.pipeline.replay import Plan
from audit.pipeline.shares import Done, Share
from support.errors import UpcardError

# Given the name of a method of `Share` and the arguments for each call, yields what each returns.
Workers = Callable[[str, Iterable[tuple[Any, ...]]], Iterator[Done]]

_own: list[Share] = []  # in a worker process, its share


@contextlib.contextmanager
def workers(plan: Plan, here: Share, jobs: int) -> Iterator[Workers]:
    if jobs == 1:
        yield lambda method, calls: (getattr(here, method)(*arguments) for arguments in calls)
        return

    import multiprocessing
    from concurrent.futures import Future, ProcessPoolExecutor
    from concurrent.futures.process import BrokenProcessPool

    def in_order(method: str, calls: Iterable[tuple[Any, ...]]) -> Iterator[Done]:
        waiting: deque[Future[Done]] = deque()
        for arguments in calls:
            # The first call starts the pool, which cannot be shut down if it is stopped halfway.
            _hold_signals(True)
            try:
                waiting.append(pool.submit(_work, method, *arguments))
            finally:
                _hold_signals(False)
            if len(waiting) > 2 * jobs:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()

    # Forking starts at once, but is safe only on Linux and with no other thread running.
    forks = sys.platform == "linux" and threading.active_count() == 1
    context = multiprocessing.get_context("fork" if forks else "spawn")
    pool = ProcessPoolExecutor(jobs, context, initializer=_start, initargs=(plan,))
    try:
        yield in_order
    except BrokenProcessPool:
        raise UpcardError(
            f"{plan.sheet.file}: a worker process was ended, perhaps for memory; try --jobs 1"
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _hold_signals(held: bool) -> None:
    if sys.platform != "win32":
        how = signal.SIG_BLOCK if held else signal.SIG_UNBLOCK
        signal.pthread_sigmask(how, (signal.SIGINT, signal.SIGTERM))


def _start(plan: Plan) -> None:
    import multiprocessing

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides when to stop
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    _hold_signals(False)
    threading.Thread(target=end_with_parent, daemon=True).start()
    gc.disable()  # the replay makes no cycles, and the collector would take a fifth of its time
    _own.append(Share(plan))


def _work(method: str, *arguments: Any) -> Done:
    done: Done = getattr(_own[0], method)(*arguments)
    return done
