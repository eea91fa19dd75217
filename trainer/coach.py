"""Choosing what to practise next, and at which level."""

from collections import deque
from collections.abc import Mapping, Sequence
from random import Random
from statistics import median
from typing import NamedTuple

from trainer.skills import LEVELS, TOP_LEVEL
from trainer.store import Answer

REMEMBERED = 30  # answers in each skill
_RECENT = 10  # those that say how weak a skill is
_TO_RISE = 5  # right and on pace, in a row
_TO_FALL = 3  # misses among the last five
_RETURNS_AFTER = (2, 4)  # questions


class Mark(NamedTuple):
    level: int
    correct: bool
    pace: float  # the time taken over the target


class Coach:
    """It reads no clock, so the same seed and history give the same choices on any day."""

    def __init__(
        self, skills: Sequence[str], history: Mapping[str, Sequence[Answer]], rng: Random
    ) -> None:
        self._skills, self._rng = skills, rng
        self._marks = {
            skill: deque(map(_mark, history.get(skill, ())), REMEMBERED) for skill in skills
        }
        self._turn = 0
        seen = sorted((history[skill][-1].at, skill) for skill in skills if history.get(skill))
        self._last_asked = dict.fromkeys(skills, -len(skills) - 1)
        self._last_asked |= {skill: place - len(seen) for place, (_, skill) in enumerate(seen)}
        self._due: dict[str, int] = {}  # missed skills, and the turn on which each comes back

    def next_skill(self) -> str:
        self._turn += 1
        skill = self._overdue() or self._weighed()
        self._due.pop(skill, None)
        self._last_asked[skill] = self._turn
        return skill

    def note(self, skill: str, mark: Mark) -> None:
        self._marks[skill].append(mark)
        if not mark.correct:
            self._due.setdefault(skill, self._turn + self._rng.randint(*_RETURNS_AFTER))

    def level(self, skill: str) -> int:
        marks = self._marks[skill]
        if not marks:
            return LEVELS[0]
        level = min(max(marks[-1].level, LEVELS[0]), TOP_LEVEL)
        last = [mark for mark in list(marks)[-_TO_RISE:] if mark.level == level]
        misses = sum(not mark.correct for mark in last)
        if misses >= _TO_FALL:
            return max(level - 1, LEVELS[0])
        if len(last) == _TO_RISE and not misses and median(mark.pace for mark in last) <= 1:
            return min(level + 1, TOP_LEVEL)
        return level

    def _overdue(self) -> str | None:
        # However much else is weak, a skill waits for no more than about four rounds of them all.
        longest = min(self._skills, key=self._last_asked.__getitem__)
        starved = self._turn - self._last_asked[longest] > 4 * len(self._skills)
        missed = [skill for skill, turn in self._due.items() if turn <= self._turn]
        if starved and (not missed or self._turn % 2):
            return longest
        return min(missed, key=self._due.__getitem__, default=None)

    def _weighed(self) -> str:
        return self._rng.choices(self._skills, list(map(self._weight, self._skills)))[0]

    def _weight(self, skill: str) -> float:
        waited = (self._turn - self._last_asked[skill]) / len(self._skills)
        recent = list(self._marks[skill])[-_RECENT:]
        if not recent:
            return 3 + waited
        missed = sum(not mark.correct for mark in recent) / len(recent)
        slow = min(max(median(mark.pace for mark in recent) - 1, 0), 1)
        return 0.25 + min(waited, 2) + 16 * missed + 6 * slow


def _mark(answer: Answer) -> Mark:
    return Mark(answer.level, answer.correct, answer.milliseconds / answer.target_milliseconds)
