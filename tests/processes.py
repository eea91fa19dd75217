"""Interrupting and killing a process that a test started, on POSIX and on Windows."""

import ctypes
import os
import signal
import subprocess
import sys

WINDOWS = sys.platform == "win32"
WINE = "WINECONFIGDIR" in os.environ
# The status after `os.kill(pid, 9)`, which on Windows ends a process at once with that number.
KILLED = 9 if WINDOWS else -9
CTRL_BREAK, WINDOW_CLOSED = 1, 2

# Ctrl-C reaches every process of a console, so the sender leaves that of the tests.
_CTRL_C = """
import ctypes, sys
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
assert kernel.AttachConsole(int(sys.argv[1]))
kernel.SetConsoleCtrlHandler(None, True)
assert kernel.GenerateConsoleCtrlEvent(0, 0)
"""


def _heed_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a background job ignores it


# The arguments of Popen for a process that will get `ctrl_c`.
INTERRUPTIBLE = (
    {"creationflags": subprocess.CREATE_NO_WINDOW} if WINDOWS else {"preexec_fn": _heed_ctrl_c}
)


def ctrl_c(process):
    if WINDOWS:
        subprocess.run([sys.executable, "-c", _CTRL_C, str(process.pid)], check=True)
    else:
        process.send_signal(signal.SIGINT)


def console_event(process, event):
    """Wine's console sends only Ctrl-C, so this starts the thread that Windows' console would."""
    import _winapi

    kernel, pointer = ctypes.windll.kernel32, ctypes.c_void_p
    handle = _winapi.OpenProcess(_winapi.PROCESS_ALL_ACCESS, False, process.pid)
    handlers = ctypes.windll.kernelbase.CtrlRoutine
    thread = kernel.CreateRemoteThread(
        pointer(handle), None, None, handlers, pointer(event), 0, None
    )
    assert thread
    _winapi.CloseHandle(handle)
    return thread


def close_window(process):
    """Windows ends a process as soon as its handlers have returned, or after five seconds."""
    import _winapi

    thread = console_event(process, WINDOW_CLOSED)
    _winapi.WaitForSingleObject(thread, 5000)
    process.kill()
