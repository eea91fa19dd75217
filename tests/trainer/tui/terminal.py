"""`upcard` as a real process in a real pseudo-terminal."""

import codecs
import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import sys
import termios
import time

_CODES = re.compile(r"\x1b\[[0-9;?<>=$]*[A-Za-z]")


class Terminal:
    def __init__(self, *args, size=(80, 24), program=("-m", "upcard")):
        self._fd, child = pty.openpty()
        fcntl.ioctl(child, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        env = {
            name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES")
        }
        env |= {"TERM": "xterm-256color", "COLORTERM": "truecolor", "PYTHONUTF8": "1"}
        command = [sys.executable, *program, *map(str, args)]
        self.process = subprocess.Popen(
            command, stdin=child, stdout=child, stderr=child, env=env, start_new_session=True
        )
        os.close(child)
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self.raw = ""  # since the last keys were sent

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.wait()
        os.close(self._fd)

    @property
    def text(self):
        return " ".join(_CODES.sub("", self.raw).split())

    def send(self, keys):
        self.raw = ""
        os.write(self._fd, keys.encode())

    def read(self, seconds):
        """Whether anything came."""
        if not select.select([self._fd], [], [], seconds)[0]:
            return False
        try:
            data = os.read(self._fd, 1 << 16)
        except OSError:  # how Linux says that the other end has closed
            return False
        self.raw += self._decoder.decode(data)
        return bool(data)

    def expect(self, pattern):
        while not (found := re.search(pattern, self.text)):
            assert self.read(60), f"{pattern!r} never came: {self.text[-2000:]}"
        return found

    def painted(self):
        """When the last of this burst of output came."""
        last = time.perf_counter()
        while self.read(0.15):
            last = time.perf_counter()
        return last

    def exit_status(self):
        while self.read(60):
            pass
        return self.process.wait(60)
