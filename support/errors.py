"""The failure that a command reports in one message, with exit status 2."""

import errno
import sys


class UpcardError(Exception):
    """The work cannot be done. The message says which file, and why, in the user's terms."""


def is_closed_pipe(error: OSError) -> bool:
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)
