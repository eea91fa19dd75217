"""When a skill is mastered, and when a trainee is ready."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from trainer.scores.figures import Figures
from trainer.session.exam import exams_to_pass
from trainer.store import Sitting

WINDOW = 30  # answers


class Mastery(StrEnum):
    MASTERED = "mastered"
    SLOW = "slow"
    INACCURATE = "inaccurate"
    TOO_FEW = "too-few"


def mastery_of(top: Figures) -> Mastery:
    """`top` is the last `WINDOW` answers at the top level, under the trainee's present house."""
    if top.answers < WINDOW:
        return Mastery.TOO_FEW
    if not top.accurate:
        return Mastery.INACCURATE
    return Mastery.MASTERED if top.on_pace else Mastery.SLOW


class Readiness(NamedTuple):
    sittings: int
    passed: int
    to_pass: int  # in a row from now, to be ready

    @property
    def ready(self) -> bool:
        return not self.to_pass


def readiness_of(exams: Sequence[Sitting]) -> Readiness:
    """An abandoned exam is not passed, or leaving one that is going badly would cost nothing.

    A mock exam does not count either way. `ClassTerms.counted` says which others do not.
    """
    full = [exam for exam in exams if not exam.mock]
    return Readiness(len(full), sum(bool(exam.passed) for exam in full), exams_to_pass(full))
