"""Long reads of the scores, kept away from the event loop so that no next question waits."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from trainer.store import Store

P = ParamSpec("P")
T = TypeVar("T")


class Reader:
    """In a thread. This suits one trainee's scores."""

    def __init__(self, path: Path) -> None:
        self._path, self._worker = path, self._new_worker()

    async def __call__(
        self, read: Callable[Concatenate[Store, P], T], *values: P.args, **named: P.kwargs
    ) -> T:
        try:
            future = self._worker.submit(_read, self._path, read, *values, **named)
        except BrokenProcessPool:
            self._worker = self._new_worker()
            future = self._worker.submit(_read, self._path, read, *values, **named)
        return await asyncio.wrap_future(future)

    def close(self) -> None:
        self._worker.submit(_close)
        self._worker.shutdown()

    def _new_worker(self) -> Executor:
        return ThreadPoolExecutor(1)


class ProcessReader(Reader):
    """For a whole class, whose figures would keep Python's lock from the event loop for seconds.

    What it is given and gives back is pickled, so `read` is a module's own function.
    """

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)

    def _new_worker(self) -> Executor:
        return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _follow_the_server)


_own = threading.local()


def _read(path: Path, read: Callable[..., T], /, *values: object, **named: object) -> T:
    if not hasattr(_own, "store"):
        _own.store = Store.open(path, write=False)
    with _own.store.connection.reading():
        return read(_own.store, *values, **named)


def _close() -> None:
    if hasattr(_own, "store"):
        _own.store.close()


def _follow_the_server() -> None:
    """Ctrl-C is the server's to handle, and a server that is killed must leave no process."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)  # so that on a small machine the trainees come first

    def end_with_it() -> None:
        if server := multiprocessing.parent_process():
            server.join()
        os._exit(0)

    threading.Thread(target=end_with_it, daemon=True).start()
