"""`upcard` as a real process in a real pseudo-terminal."""

import codecs
import os
import re
import sys
import time

if sys.platform == "win32":
    from tests.trainer.tui.windows_terminal import PseudoTerminal
else:
    from tests.trainer.tui.posix_terminal import PseudoTerminal

_CODES = re.compile(r"\x1b\[[0-9;?<>=$]*[A-Za-z]")


class Terminal:
    def __init__(self, *args, size=(80, 24), program=("-m", "upcard")):
        env = {
            name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES")
        }
        env |= {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
        if sys.platform != "win32":  # whose console takes Unicode, whatever the locale
            env["PYTHONUTF8"] = "1"
        self._terminal = PseudoTerminal([sys.executable, *program, *map(str, args)], env, size)
        self.process = self._terminal.process
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._shown = ""

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.wait()
        self._terminal.close()

    @property
    def raw(self):
        """Since the last keys were sent."""
        return self._terminal.as_written(self._shown)

    @property
    def text(self):
        return " ".join(_CODES.sub("", self.raw).split())

    def send(self, keys):
        self._shown = ""
        self._terminal.write(keys.encode())

    def read(self, seconds):
        """Whether anything came."""
        data = self._terminal.read(seconds)
        self._shown += self._decoder.decode(data)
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
