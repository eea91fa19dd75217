"""What a sitting reports: each graded answer, the progress so far, and the summary."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

from trainer.drills.question import Grade, Question
from trainer.drills.skills import SKILLS
from trainer.store import Mode


class Result(NamedTuple):
    """A graded answer. It is in the store by the time anyone sees this."""

    question: Question
    grade: Grade
    milliseconds: int
    target_milliseconds: int

    @property
    def correct(self) -> bool:
        return self.grade.correct

    @property
    def on_pace(self) -> bool:
        return self.milliseconds <= self.target_milliseconds


class Pace(NamedTuple):
    """Players' hands an hour over whole rounds, and what the targets come to on those rounds."""

    hands_an_hour: int
    target: int


class Progress(NamedTuple):
    answered: int
    correct: int
    streak: int
    done: int  # in `unit`s
    length: int | None  # None where it goes on until the trainee or the clock stops it
    unit: str  # "question", or "round" at the full table
    seconds_left: float | None = None  # a sprint's
    score: int | None = None  # a sprint's
    best: int | None = None  # the personal best before this sprint
    pace: Pace | None = None  # at the full table, once a round is complete


class SkillResult(NamedTuple):
    skill: str
    answered: int
    correct: int
    median_milliseconds: int
    target_milliseconds: int


@dataclass(frozen=True)
class Summary:
    mode: Mode
    headline: str  # the outcome in a sentence
    results: tuple[Result, ...]
    progress: Progress
    passed: bool | None = None  # an exam's; None if it was abandoned
    counts: bool = True  # false for an exam that does not count towards being ready
    new_best: bool = False
    timed: bool = True  # false for a lesson, where nobody is called slow
    next_unit: str | None = None  # after a lesson or a placement check, the one to learn next

    @property
    def misses(self) -> list[Result]:
        return [result for result in self.results if not result.correct]

    @property
    def median_milliseconds(self) -> int | None:
        return round(median(one.milliseconds for one in self.results)) if self.results else None

    @property
    def mistakes(self) -> list[tuple[str, int]]:
        """Names from the catalogue, the most frequent first."""
        return Counter(filter(None, (miss.grade.mistake for miss in self.misses))).most_common()

    @property
    def skills(self) -> list[SkillResult]:
        """The weakest first."""
        rows = [
            SkillResult(
                skill,
                len(own),
                sum(one.correct for one in own),
                round(median(one.milliseconds for one in own)),
                round(median(one.target_milliseconds for one in own)),
            )
            for skill in SKILLS
            if (own := [one for one in self.results if one.question.skill == skill])
        ]
        return sorted(rows, key=_strength)


def pace_percent(results: Sequence[Result]) -> int:
    """The time taken as a percentage of the targets, rounded up: 100 or less is on pace."""
    targets = sum(result.target_milliseconds for result in results)
    return -(-100 * sum(result.milliseconds for result in results) // targets)


def _strength(row: SkillResult) -> tuple[float, float]:
    return row.correct / row.answered, -row.median_milliseconds / row.target_milliseconds
