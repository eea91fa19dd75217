"""A process in a Windows pseudo-console, which is what Windows Terminal gives its programs."""

import _winapi
import contextlib
import ctypes
import msvcrt
import os
import subprocess
import sys
import tempfile
import time
from ctypes.wintypes import DWORD, HANDLE, LPVOID, WORD
from pathlib import Path

from tests.processes import WINE

_kernel = ctypes.windll.kernel32
_HAS_ATTRIBUTES, _WIDE_ENVIRONMENT, _PSEUDO_CONSOLE = 0x80000, 0x400, 0x20016
# Wine gives a new process its parent's standard streams, so a go-between opens the console's.
_GO_BETWEEN = """
import os, signal, subprocess, sys
signal.signal(signal.SIGINT, lambda number, frame: None)
keys, screen = (os.open(name, os.O_RDWR) for name in ("CONIN$", "CONOUT$"))
process = subprocess.Popen(sys.argv[2:], stdin=keys, stdout=screen, stderr=screen)
with open(sys.argv[1], "w") as note:
    note.write(str(process.pid))
sys.exit(process.wait())
"""


class _StartupInfo(ctypes.Structure):
    _fields_ = (
        ("size", DWORD),
        ("names", LPVOID * 3),
        ("window", DWORD * 8),
        ("shown", WORD * 2),
        ("streams", LPVOID * 4),
        ("attributes", LPVOID),
    )


class _Process:
    """As much of Popen as the tests use. Popen cannot start a process in a pseudo-console."""

    def __init__(self, command, env, console):
        attributes = ctypes.create_string_buffer(256)
        room = ctypes.byref(ctypes.c_size_t(len(attributes)))
        assert _kernel.InitializeProcThreadAttributeList(attributes, 1, 0, room)
        key, size = ctypes.c_size_t(_PSEUDO_CONSOLE), ctypes.c_size_t(ctypes.sizeof(console))
        assert _kernel.UpdateProcThreadAttribute(attributes, 0, key, console, size, None, None)
        info = _StartupInfo(ctypes.sizeof(_StartupInfo), attributes=ctypes.addressof(attributes))
        started = (HANDLE * 3)()
        with tempfile.TemporaryDirectory() as folder:
            (note := Path(folder, "pid")).touch()
            line = subprocess.list2cmdline([sys.executable, "-c", _GO_BETWEEN, note, *command])
            assert _kernel.CreateProcessW(
                None,
                ctypes.create_unicode_buffer(line),
                None,
                None,
                False,
                _HAS_ATTRIBUTES | _WIDE_ENVIRONMENT,
                ctypes.create_unicode_buffer("".join(f"{k}={v}\0" for k, v in env.items())),
                None,
                ctypes.byref(info),
                started,
            )
            self._go_between = started[0]
            while self.is_running() and not note.read_text():
                time.sleep(0.05)
            time.sleep(0.05)  # for the note to be closed
            self.pid = int(note.read_text())

    def is_running(self):
        return _winapi.WaitForSingleObject(self._go_between, 0) == _winapi.WAIT_TIMEOUT

    def kill(self):
        if self.is_running():
            with contextlib.suppress(OSError):  # it has just ended
                os.kill(self.pid, 9)

    def wait(self, timeout=60):
        assert _winapi.WaitForSingleObject(self._go_between, timeout * 1000) == 0
        return _winapi.GetExitCodeProcess(self._go_between)


class PseudoTerminal:
    def __init__(self, command, env, size):
        (keys, self._keys), (self._screen, screen) = os.pipe(), os.pipe()
        ends = [HANDLE(msvcrt.get_osfhandle(end)) for end in (keys, screen)]
        self._console = HANDLE()
        shape = size[0] | size[1] << 16
        assert _kernel.CreatePseudoConsole(shape, *ends, 0, ctypes.byref(self._console)) == 0
        os.close(keys)
        os.close(screen)
        self.process = _Process(command, env, self._console)

    def write(self, data):
        os.write(self._keys, data)

    def read(self, seconds):
        # On Windows the console outlives the process, and under Wine it ends with it.
        deadline = time.monotonic() + seconds
        with contextlib.suppress(BrokenPipeError):
            while time.monotonic() < deadline:
                if _winapi.PeekNamedPipe(msvcrt.get_osfhandle(self._screen))[0]:
                    return os.read(self._screen, 1 << 16)
                if not self.process.is_running():
                    deadline = min(deadline, time.monotonic() + 0.5)
                time.sleep(0.01)
        return b""

    def as_written(self, shown):
        """Wine's console takes escape codes for text, and wraps them at the end of each line."""
        if not WINE:
            return shown
        return shown.replace("\x1b[K\r\n", " ").replace("\r\n", "")

    def close(self):
        os.close(self._screen)
        os.close(self._keys)
        _kernel.ClosePseudoConsole(self._console)
