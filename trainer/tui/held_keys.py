"""Telling a key that is held down from one that is pressed again. Terminals do not say."""

from enum import Enum, auto

from trainer.session.sittings import Clock

REPEAT_SECONDS = 0.11  # a held key repeats faster than this; a finger does not
FIRST_REPEAT_SECONDS = 0.75  # the longest that a keyboard waits before it starts repeating


class Stroke(Enum):
    NEW = auto()
    REPEAT = auto()
    UNSURE = auto()  # the first repeat, if another follows within REPEAT_SECONDS


class Strokes:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._key, self._at = "", 0.0

    def note(self, key: str) -> Stroke:
        now = self._clock()
        same, gap = key == self._key, now - self._at
        self._key, self._at = key, now
        if not same or gap >= FIRST_REPEAT_SECONDS:
            return Stroke.NEW
        return Stroke.REPEAT if gap < REPEAT_SECONDS else Stroke.UNSURE
