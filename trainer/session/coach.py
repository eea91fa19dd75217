"""Choosing what to practise next, and at which level."""

from collections import deque
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import prod, sqrt
from operator import getitem
from random import Random
from statistics import median, median_high
from typing import NamedTuple

from trainer.drills.skills import LEVELS, TOP_LEVEL
from trainer.store import Answer

REMEMBERED = 40  # answers in each skill
_FOR_LEVEL = 30  # the last of them, which set its level
_FOR_PACE = 10  # and those that say how slow it is
_TO_RISE = 5  # right and on pace, in a row
_TO_FALL = 3  # misses among the last five
_RETURNS_AFTER = (2, 4)  # questions
_LONGEST_WAIT = 4  # rounds of all the skills
_LONGEST_REST = 6  # questions

_WEAK = 0.09  # a skill that is missed more often than this needs work
# What a skill may be like before any answer is seen: each value, with its chance.
_MISSED_AT_FIRST = {0.025: 0.6, 0.12: 0.01, 0.25: 0.04, 0.35: 0.15, 0.45: 0.15, 0.65: 0.05}
_CURED_BY_A_QUESTION = {0.0: 0.005, 0.03: 0.1, 0.065: 0.895}  # as a share of the misses
_LEAST_MISSED = 0.02  # everyone slips
_LEAST_NEED = 0.001


class Mark(NamedTuple):
    level: int
    correct: bool
    pace: float  # the time taken over the target


class _Ladder:
    """One skill's level, which an easy sprint or a hard exam must not simply overwrite."""

    def __init__(self, marks: Sequence[Mark]) -> None:
        # A full memory has lost the climb, but still shows the levels that were being answered.
        marks = marks[-_FOR_LEVEL:]
        held = [mark.level for mark in marks if mark.correct] if len(marks) == _FOR_LEVEL else []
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
        self._ladders = {skill: _Ladder([*marks]) for skill, marks in self._marks.items()}
        self._needs = {skill: _need([*marks]) for skill, marks in self._marks.items()}
        self._turn, self._twice_running = 0, False
        seen = sorted((history[skill][-1].at, skill) for skill in skills if history.get(skill))
        self._last_asked = dict.fromkeys(skills, -len(skills) - 1)
        self._last_asked |= {skill: place - len(seen) for place, (_, skill) in enumerate(seen)}
        self._due: dict[str, int] = {}  # missed skills, and the turn on which each comes back

    def next_skill(self) -> str:
        self._turn += 1
        skill = self._overdue() or max(self._rested(), key=self._urgency)
        self._due.pop(skill, None)
        self._twice_running = self._last_asked[skill] == self._turn - 1
        self._last_asked[skill] = self._turn
        return skill

    def note(self, skill: str, mark: Mark) -> None:
        self._marks[skill].append(mark)
        self._needs[skill] = _need([*self._marks[skill]])
        self._ladders[skill].note(mark)
        if not mark.correct:
            self._due.setdefault(skill, self._turn + self._rng.randint(*_RETURNS_AFTER))

    def level(self, skill: str) -> int:
        return self._ladders[skill].level

    def _overdue(self) -> str | None:
        # However much else is weak, a skill waits for no more than about four rounds of them all.
        longest = min(self._skills, key=self._last_asked.__getitem__)
        starved = self._turn - self._last_asked[longest] > _LONGEST_WAIT * len(self._skills)
        missed = [skill for skill, turn in self._due.items() if turn <= self._turn]
        if starved and (not missed or self._turn % 2):
            return longest
        return min(missed, key=self._due.__getitem__, default=None)

    def _rested(self) -> Sequence[str]:
        """A skill that is asked over and over teaches less, and is dull."""
        rest = min(len(self._skills) // 8, _LONGEST_REST) or int(self._twice_running)
        rested = [skill for skill in self._skills if self._turn - self._last_asked[skill] > rest]
        return rested or self._skills

    def _urgency(self, skill: str) -> float:
        waited = self._turn - self._last_asked[skill]
        # The jitter keeps skills of equal need from always coming in one order.
        return self._needs[skill] * sqrt(waited) * (1 - self._rng.random() / 5)


def _need(marks: Sequence[Mark]) -> float:
    slow = median([mark.pace for mark in marks[-_FOR_PACE:]] or [0]) - 1
    weak = chance_of_weakness(tuple(mark.correct for mark in marks))
    return _LEAST_NEED + weak + min(max(slow, 0), 1)


@lru_cache(maxsize=1024)
def chance_of_weakness(answers: tuple[bool, ...]) -> float:
    """The chance that a skill still needs work, from which of its answers were right, oldest first.

    Each learning curve is weighed by how well it fits the answers, by Bayes' rule. So one slip
    counts for little, and a few right answers do not clear a skill that was often missed.
    """
    weak = whole = 0.0
    for chance, curve in _learning_curves():
        fit = chance * prod(map(getitem, curve, answers))
        whole += fit
        if curve[len(answers)][False] > _WEAK:
            weak += fit
    return weak / whole


@lru_cache(maxsize=1)
def _learning_curves() -> list[tuple[float, list[tuple[float, float]]]]:
    """Each with its chance. A curve has the chances of a miss and a right answer at each turn."""
    curves = []
    for at_first, chance in _MISSED_AT_FIRST.items():
        for cured, share in _CURED_BY_A_QUESTION.items():
            misses = (
                max(at_first * (1 - cured) ** n, _LEAST_MISSED) for n in range(REMEMBERED + 1)
            )
            curves.append((chance * share, [(miss, 1 - miss) for miss in misses]))
    return curves


def _mark(answer: Answer) -> Mark:
    return Mark(answer.level, answer.correct, answer.milliseconds / answer.target_milliseconds)
