"""Readying the process for a command: its standard streams, and the signals that end it."""

import atexit
import contextlib
import io
import os
import signal
import sys
import time
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

_TIDYING_SECONDS = 2.0
_WINDOW_CLOSED = 2  # CTRL_CLOSE_EVENT
_ESCAPE_CODES = 0x0004  # ENABLE_VIRTUAL_TERMINAL_PROCESSING


class _Messages(io.FileIO):
    """A message that cannot be written must not change what the command does, or its status."""

    def write(self, data: "ReadableBuffer") -> int:
        with contextlib.suppress(OSError):
            if written := super().write(data):
                return written
        return memoryview(data).nbytes


def prepare_streams() -> None:
    # A closed stream's number must be filled, or the next file that is opened would take it.
    # Opening stdout's stand-in for reading makes a write fail, as lost output should.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDONLY), mode, closefd=False))
    if not sys.stderr.isatty():
        with contextlib.suppress(OSError):  # a caller's own stream may have no number
            messages = io.BufferedWriter(_Messages(sys.stderr.fileno(), "w", closefd=False))
            sys.stderr = io.TextIOWrapper(messages, line_buffering=True)
    # Data is UTF-8 whatever the locale; a terminal that cannot show a letter gets a question mark.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def enable_colour() -> bool:
    """False for a Windows console that would show escape codes as text."""
    if sys.platform == "win32" and sys.stdout.isatty():
        import ctypes
        import msvcrt

        console = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdout.fileno()))
        kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        return bool(
            kernel.GetConsoleMode(console, ctypes.byref(mode))
            and kernel.SetConsoleMode(console, mode.value | _ESCAPE_CODES)
        )
    return True


def handle_signals() -> None:
    """Ctrl-C and a request to end unwind the command, so that it tidies up."""
    first: float | None = None

    def unwind(number: int, frame: object) -> None:
        nonlocal first
        if first is None:
            first = time.monotonic()
            raise KeyboardInterrupt if number == signal.SIGINT else SystemExit(128 + number)
        # A second exception would cut the tidying short. If that is stuck, there is a way out.
        if time.monotonic() > first + _TIDYING_SECONDS:
            _end_now(number, frame)

    # After a hang-up there is no terminal to put right, and writing to it can block.
    handlers = {"SIGINT": unwind, "SIGTERM": unwind, "SIGBREAK": unwind, "SIGHUP": _end_now}
    for name, handler in handlers.items():
        number = getattr(signal, name, None)
        # `nohup` and background jobs ask for a signal to be ignored.
        if number and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, handler)
            # As it exits Python drops its handlers, and a late signal would replace the status.
            atexit.register(signal.signal, number, signal.SIG_IGN)
    _unwind_when_the_window_closes()


def _unwind_when_the_window_closes() -> None:
    """Windows ends a process as soon as its handler returns, which Python's own does at once."""
    if sys.platform == "win32":
        import ctypes
        import threading

        tidy = threading.Event()

        def handle(event: int) -> bool:
            if event != _WINDOW_CLOSED:
                return False
            signal.raise_signal(signal.SIGBREAK)
            return tidy.wait()  # Windows waits five seconds at most

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(handle)
        add_or_remove = ctypes.windll.kernel32.SetConsoleCtrlHandler
        add_or_remove(handler, True)
        # The last to be registered runs first, so these run after all that a command registers.
        atexit.register(add_or_remove, handler, False)
        atexit.register(tidy.set)


def _end_now(number: int, frame: object) -> None:
    try:
        if scratch := sys.modules.get("support.scratch"):
            scratch.remove_all()
    finally:
        os._exit(128 + number)
