"""When a skill is mastered, and when a trainee is ready."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from trainer.scores.figures import Figures
from trainer.store import Sitting

WINDOW = 30  # answers
EXAMS_TO_PASS = 2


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
    ready: bool


def readiness_of(exams: Sequence[Sitting]) -> Readiness:
    """An abandoned exam is not passed, or leaving one that is going badly would cost nothing.

    A mock exam does not count either way. `ClassTerms.counted` says which others do not.
    """
    marks = [bool(exam.passed) for exam in exams if not exam.mock]
    return Readiness(len(marks), sum(marks), sum(marks[-EXAMS_TO_PASS:]) == EXAMS_TO_PASS)
