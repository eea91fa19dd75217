"""What a front end says of an answer, and of how far the sitting has got."""

from math import ceil
from typing import NamedTuple

from trainer.session.results import Progress, Result


class Miss(NamedTuple):
    verdict: str
    right_answer: str
    working: str
    diagnosis: str  # empty where the answer matches no known mistake


def seconds_text(milliseconds: int) -> str:
    return f"{milliseconds / 1000:.1f} s"


def miss_text(result: Result) -> Miss:
    question, grade = result.question, result.grade
    diagnosis = grade.explanation
    if grade.mistake:
        diagnosis = f"{grade.mistake.replace('-', ' ').capitalize()}: {diagnosis}"
    verdict = f"Not {grade.given.removesuffix('.00')}."
    return Miss(verdict, f"Right answer: {question.right_answer}", question.working, diagnosis)


def right_text(result: Result, *, timed: bool = True) -> str:
    """What follows "Right": the grade's note, or else the time taken."""
    if not timed:
        return result.grade.note
    taken, target = seconds_text(result.milliseconds), seconds_text(result.target_milliseconds)
    time = f"{taken}, target {target}" if result.on_pace else f"{taken}, slow: target {target}"
    return result.grade.note or time


def place_text(progress: Progress) -> str:
    """`Question 3 of 20`, `Round 2`, or a sprint's `45 s left`."""
    if progress.seconds_left is not None:
        return f"{ceil(progress.seconds_left):>2} s left"
    unit, number = progress.unit.capitalize(), progress.done + 1
    if progress.length:
        return f"{unit} {min(number, progress.length)} of {progress.length}"
    return f"{unit} {number}"


def form_text(progress: Progress) -> str:
    """A sprint's score, the pace at the full table, or a streak. Not for an exam."""
    if progress.score is not None:
        if progress.best is None:
            return f"score {progress.score}"
        return f"score {progress.score}, best {progress.best}"
    if progress.pace:
        return f"{progress.pace.hands_an_hour} hands an hour"
    return f"{progress.streak} in a row" if progress.streak > 2 else ""
