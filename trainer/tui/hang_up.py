"""Ending the trainer when its terminal has gone and no signal has said so."""

import os
import threading
import time

from support import scratch

_SECONDS_BETWEEN_LOOKS = 0.25
_HUNG_UP = 129  # the status that SIGHUP gives


def end_with_the_terminal() -> None:
    """Textual would read a dead terminal for ever, at full speed."""

    def watch() -> None:
        while os.isatty(0) and os.isatty(1):
            time.sleep(_SECONDS_BETWEEN_LOOKS)
        # An orderly exit could block on writing to the terminal. Every graded answer is stored.
        scratch.remove_all()
        os._exit(_HUNG_UP)

    threading.Thread(target=watch, name="hang-up", daemon=True).start()
