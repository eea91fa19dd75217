"""Where a sitting's questions come from."""

from collections.abc import Iterable
from random import Random

from blackjack.house import House
from trainer.coach import Coach, Mark
from trainer.drills import make_question
from trainer.question import Question
from trainer.results import Pace, Result


class Source:
    unit = "question"

    def __init__(self) -> None:
        self.done = 0  # in units

    def deal(self) -> Question:
        """The next question; or, if the last was not answered, one in its place."""
        raise NotImplementedError

    def note(self, result: Result) -> None:
        self.done += 1

    @property
    def pace(self) -> Pace | None:
        return None


class Coached(Source):
    """The coach picks each skill, and the level unless one is set."""

    def __init__(self, coach: Coach, house: House, level: int | None, rng: Random) -> None:
        super().__init__()
        self._coach, self._house, self._level, self._rng = coach, house, level, rng
        self._skill: str | None = None

    def deal(self) -> Question:
        # Asking for help must not be a way round a weak skill.
        self._skill = self._skill or self._coach.next_skill()
        level = self._level or self._coach.level(self._skill)
        return make_question(self._skill, level, self._house, self._rng)

    def note(self, result: Result) -> None:
        super().note(result)
        self._coach.note(result.question.skill, mark_of(result))
        self._skill = None


class Listed(Source):
    """The skills come in a given order, whatever the answers."""

    def __init__(self, skills: Iterable[str], house: House, level: int, rng: Random) -> None:
        super().__init__()
        self._skills, self._house, self._level, self._rng = iter(skills), house, level, rng
        self._skill: str | None = None

    def deal(self) -> Question:
        self._skill = self._skill or next(self._skills)
        return make_question(self._skill, self._level, self._house, self._rng)

    def note(self, result: Result) -> None:
        super().note(result)
        self._skill = None


def mark_of(result: Result) -> Mark:
    pace = result.milliseconds / result.target_milliseconds
    return Mark(result.question.level, result.correct, pace)
