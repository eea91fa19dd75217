"""A second thread, for work in Python to go on beside work in Polars."""

import contextlib
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor


@contextlib.contextmanager
def second_thread() -> Iterator[ThreadPoolExecutor]:
    # A thread that comes back from Polars otherwise waits 5 ms for Python's lock, on every call.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(0.00005)
    try:
        with ThreadPoolExecutor(1) as thread:
            yield thread
    finally:
        sys.setswitchinterval(interval)
