"""A mend for Textual's timers."""

from textual.message_pump import MessagePump
from textual.timer import Timer, TimerCallback


class SureTimers(MessagePump):
    """Textual skips a tick that is already late when its timer starts, even if it is the only one.

    On a busy computer, that would stop a deal for good, or leave every later resize unheard.
    """

    def set_timer(
        self,
        delay: float,
        callback: TimerCallback | None = None,
        *,
        name: str | None = None,
        pause: bool = False,
    ) -> Timer:
        timer = super().set_timer(delay, callback, name=name, pause=pause)
        timer._skip = False  # `set_timer` has no parameter for it
        return timer
