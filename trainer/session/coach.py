"""Choosing what to practise next, and at which level."""

from collections import deque
from collections.abc import Mapping, Sequence
from random import Random
from statistics import median, median_high
from typing import NamedTuple

from trainer.drills.skills import LEVELS, TOP_LEVEL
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


class _Ladder:
    """One skill's level, which an easy sprint or a hard exam must not simply overwrite."""

    def __init__(self, marks: Sequence[Mark]) -> None:
        # A full memory has lost the climb, but still shows the levels that were being answered.
        held = [mark.level for mark in marks if mark.correct] if len(marks) == REMEMBERED else []
        self._move_to(median_high(held or LEVELS[:1]))
        for mark in marks:
            self.note(mark)

    def note(self, mark: Mark) -> None:
        if mark.level < self.level if mark.correct else mark.level > self.level:
            return
        self._last.append(mark)
        misses = sum(not one.correct for one in self._last)
        on_pace = median(one.pace for one in self._last) <= 1
        if misses >= _TO_FALL:
            self._move_to(self.level - 1)
        elif len(self._last) == _TO_RISE and not misses and on_pace:
            self._move_to(self.level + 1)

    def _move_to(self, level: int) -> None:
        self.level = min(max(level, LEVELS[0]), TOP_LEVEL)
        self._last: deque[Mark] = deque(maxlen=_TO_RISE)


class Coach:
    """It reads no clock, so the same seed and history give the same choices on any day."""

    def __init__(
        self, skills: Sequence[str], history: Mapping[str, Sequence[Answer]], rng: Random
    ) -> None:
        self._skills, self._rng = skills, rng
        self._marks = {
            skill: deque(map(_mark, history.get(skill, ())), REMEMBERED) for skill in skills
        }
        self._ladders = {skill: _Ladder(marks) for skill, marks in self._marks.items()}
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
        self._ladders[skill].note(mark)
        if not mark.correct:
            self._due.setdefault(skill, self._turn + self._rng.randint(*_RETURNS_AFTER))

    def level(self, skill: str) -> int:
        return self._ladders[skill].level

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
        # One miss is a slip, and brings the skill back anyway; several are a weakness.
        missed = min(3 * (sum(not mark.correct for mark in recent) / len(recent)) ** 2, 1)
        slow = min(max(median(mark.pace for mark in recent) - 1, 0), 1)
        return 0.25 + min(waited, 2) + 20 * missed + 6 * slow


def _mark(answer: Answer) -> Mark:
    return Mark(answer.level, answer.correct, answer.milliseconds / answer.target_milliseconds)
