"""A process in a POSIX pseudo-terminal."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import termios


class PseudoTerminal:
    def __init__(self, command, env, size):
        self._fd, child = pty.openpty()
        fcntl.ioctl(child, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        self.process = subprocess.Popen(
            command, stdin=child, stdout=child, stderr=child, env=env, start_new_session=True
        )
        os.close(child)

    def write(self, data):
        os.write(self._fd, data)

    def read(self, seconds):
        if not select.select([self._fd], [], [], seconds)[0]:
            return b""
        try:
            return os.read(self._fd, 1 << 16)
        except OSError:  # how Linux says that the other end has closed
            return b""

    def as_written(self, shown):
        return shown

    def close(self):
        os.close(self._fd)
