"""The course's sittings: a lesson, the placement check, and today's session."""

from collections import deque
from collections.abc import Container, Sequence
from dataclasses import replace
from datetime import date
from enum import Enum, auto
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from blackjack.house import House
from support.errors import UpcardError
from support.text import count_of
from trainer.course import lessons
from trainer.course.house_points import Point, ask_point, house_points
from trainer.course.lessons import LESSON_LEVEL, Page
from trainer.course.progress import Step, course_of
from trainer.course.today import today_of
from trainer.course.units import Part, Unit, unit_named
from trainer.drills.question import Question
from trainer.session.coach import REMEMBERED, Coach
from trainer.session.results import Progress, Result, Summary
from trainer.session.run import Plan, Run
from trainer.session.sources import Coached, Source
from trainer.store.course import finish_unit, skills_reached

_FEWEST_UNAIDED = 4
_PLACEMENT_LEVEL = 2
_FOR_A_UNIT = 2  # questions in the placement check, besides those on what sets the house apart
_FAILS_TO_STOP = 2  # units in a row


class _Help(Enum):
    FULL = auto()
    RULE = auto()
    NONE = auto()


class _Task(NamedTuple):
    part: Part
    point: Point
    help: _Help


class _Lesson(Source):
    """For each skill, an example and a question with help; then each again, with none."""

    def __init__(
        self, parts: Sequence[Part], house: House, rng: Random, reached: Container[str] = ()
    ) -> None:
        """`reached` are the skills answered rightly before the lesson was last left."""
        super().__init__()
        self._house, self._rng = house, rng
        self._examples = {
            skill: lessons.example(skill, house, rng) for part in parts for skill in part.skills
        }
        self._queue: deque[Page | _Task] = deque()
        unaided = [
            _Task(part, lessons.main_point(skill, house), _Help.NONE)
            for part in parts
            for skill in part.skills
        ]
        covered = _parts_covered(parts, reached)
        if covered:
            last = self._rule_pages(parts[covered - 1])[0]
            self._queue.append(lessons.resuming_page(parts[:covered], last.scene))
        for part in parts[covered:]:
            self._queue += self._rule_pages(part)
            for skill in part.skills:
                self._queue += lessons.example_pages(self._examples[skill])
                self._queue.append(_Task(part, Point(skill), _Help.FULL))
            if part.skills:
                self._queue.append(_Task(part, Point(rng.choice(part.skills)), _Help.RULE))
        extra = (task._replace(point=Point(task.point.skill)) for task in cycle(tuple(unaided)))
        unaided += islice(extra, max(_FEWEST_UNAIDED - len(unaided), 0))
        self._queue += rng.sample(unaided, len(unaided))
        self._task: _Task | None = None  # the one last dealt
        self._missed_last = False

    @property
    def finished(self) -> bool:
        return not self._queue

    @property
    def length(self) -> int:
        return self.done + sum(isinstance(one, _Task) for one in self._queue)

    @property
    def reminder(self) -> tuple[str, ...]:
        task = self._task
        if task is None or task.help is _Help.NONE:
            return ()
        worked = self._examples[task.point.skill]
        return lessons.reminder(task.part, worked, full=task.help is _Help.FULL)

    def take_pages(self) -> list[Page]:
        pages = []
        while self._queue and isinstance(page := self._queue[0], Page):
            pages.append(page)
            self._queue.popleft()
        return pages

    def help_pages(self) -> list[Page]:
        if self._task is None:
            return []
        worked = self._examples[self._task.point.skill]
        return [*self._rule_pages(self._task.part), *lessons.example_pages(worked)]

    def deal(self) -> Question:
        self._task = next(one for one in self._queue if isinstance(one, _Task))
        return ask_point(self._task.point, LESSON_LEVEL, self._house, self._rng)

    def note(self, result: Result) -> None:
        super().note(result)
        self.take_pages()
        task = self._queue.popleft()
        if isinstance(task, _Task) and not result.correct:
            self._queue.appendleft(task._replace(help=_Help.FULL))
            if task.help is _Help.NONE:
                self._queue.append(task)
            if self._missed_last or not lessons.rule_reminder(task.part):
                # The help beside the question was not enough, or had no room for the rule.
                self._queue.extendleft(reversed(self.help_pages()))
        self._missed_last = not result.correct

    def _rule_pages(self, part: Part) -> list[Page]:
        worked = (self._examples[skill] for skill in part.skills)
        return lessons.rule_pages(part, next(worked, None))


def _parts_covered(parts: Sequence[Part], reached: Container[str]) -> int:
    """How many come up to the last part whose skills, and all before it, have been reached."""
    covered = 0
    for number, part in enumerate(parts, 1):
        if not all(skill in reached for skill in part.skills):
            break
        if part.skills:
            covered = number
    return covered


class Learn(Run):
    """One unit. It is learnt once each of its skills has been answered rightly with no help."""

    timed = False
    _source: _Lesson

    @property
    def over(self) -> bool:
        return self._summary is not None or self._source.finished

    @property
    def progress(self) -> Progress:
        return super().progress._replace(length=self._source.length)

    @property
    def reminder(self) -> tuple[str, ...]:
        return self._source.reminder

    def take_pages(self) -> list[Page]:
        pages = self._source.take_pages()
        self._pages_last = bool(pages) and self._source.finished
        return pages

    def help_pages(self) -> list[Page]:
        return self._source.help_pages()

    def next_question(self) -> Question | None:
        self._pages_last = False
        return super().next_question()

    def _settled(self, plan: Plan) -> Plan:
        course = course_of(self.store, self.trainee, self.house)
        following = (course.next or course.steps[0]).unit.name
        self._unit = unit_named(plan.unit or following, self.house)
        self._skills = self._unit.skills
        step = course.step(self._unit.name)
        self._parts = (step and step.to_learn) or self._unit.parts
        self._reached: set[str] = set()
        if step and not step.done:
            self._reached = skills_reached(self.store, self.trainee, step.unit.name, self.house)
        self._pages_last = False  # the lesson ends on pages, and they are still being read
        return replace(plan, unit=self._unit.name, drill=None, level=LESSON_LEVEL, questions=None)

    def _open_source(self, rng: Random) -> _Lesson:
        return _Lesson(self._parts, self.house, rng, self._reached)

    def _close(self) -> Summary:
        if not self._source.finished or self._pages_last:
            self.store.finish_sitting(self._sitting, passed=False)
            return self._summed_up("You left before the end, so this unit is still to learn.")
        with self.store.connection.writing():
            finish_unit(self.store, self.trainee, self._unit.name, self.house)
            self.store.finish_sitting(self._sitting, passed=True)
        course = course_of(self.store, self.trainee, self.house)
        return _with_next(self._summed_up(f"Unit learnt: {self._unit.title}."), course.next)


class _Check(Source):
    """A few questions on each unit. One slip is forgiven, if the unit's questions then go right."""

    def __init__(self, steps: Sequence[Step], house: House, rng: Random) -> None:
        super().__init__()
        self._steps, self._house, self._rng = deque(steps), house, rng
        self.placed: list[Unit] = []
        self._fails = 0
        self._slipped = False
        self._begin_unit()

    @property
    def finished(self) -> bool:
        return not self._steps or self._fails == _FAILS_TO_STOP

    def deal(self) -> Question:
        return ask_point(self._points[0], _PLACEMENT_LEVEL, self._house, self._rng)

    def note(self, result: Result) -> None:
        super().note(result)
        point = self._points.popleft()
        if not (result.correct or self._slipped):
            self._slipped = True
            self._points += [point, point]
        elif not result.correct or not self._points:
            unit = self._steps.popleft().unit
            if result.correct:
                self.placed.append(unit)
            self._fails = 0 if result.correct else self._fails + 1
            self._begin_unit()

    def _begin_unit(self) -> None:
        skills = _skills_of(self._steps[0]) if self._steps else []
        own = [point for point in house_points(self._house) if point.skill in skills]
        others = cycle(self._rng.sample(skills, len(skills)))
        more = max(_FOR_A_UNIT - len(own), 1)
        self._points = deque([*own, *map(Point, islice(others, more))])
        self._slipped = False


def _skills_of(step: Step) -> list[str]:
    return [skill for part in step.to_learn for skill in part.skills] or list(step.unit.skills)


class Placement(Run):
    """It lets an experienced dealer skip units, and stops early for a beginner."""

    can_pause = False
    timed = False
    _source: _Check
    _saved = 0

    @property
    def title(self) -> str:
        return "Placement check"

    @property
    def over(self) -> bool:
        return self._summary is not None or self._source.finished

    def next_question(self) -> Question | None:
        self._save()
        return super().next_question()

    def _settled(self, plan: Plan) -> Plan:
        left = course_of(self.store, self.trainee, self.house).left
        self._steps = [step for step in left if step.unit.skills]
        if not self._steps:
            raise UpcardError("no unit with questions is left to place out of in this house")
        return replace(plan, unit=None, drill=None, level=_PLACEMENT_LEVEL, questions=None)

    def _open_source(self, rng: Random) -> _Check:
        return _Check(self._steps, self.house, rng)

    def _save(self) -> None:
        for unit in self._source.placed[self._saved :]:
            finish_unit(self.store, self.trainee, unit.name, self.house, placed=True)
            self._saved += 1

    def _close(self) -> Summary:
        self._save()
        self.store.finish_sitting(self._sitting)
        placed = f"You placed out of {self._saved} of {count_of(len(self._steps), 'unit')}."
        course = course_of(self.store, self.trainee, self.house)
        return _with_next(self._summed_up(placed), course.next)


def _with_next(summary: Summary, step: Step | None) -> Summary:
    if step is None:
        return replace(summary, headline=f"{summary.headline} You have finished the course.")
    headline = f"{summary.headline} Next: {step.unit.title}."
    return replace(summary, headline=headline, next_unit=step.unit.name)


class TodaysSession(Run):
    """What is due, then what the coach picks, up to a finish line."""

    @property
    def title(self) -> str:
        return "Today"

    def _settled(self, plan: Plan) -> Plan:
        self._course = course_of(self.store, self.trainee, self.house)
        self._skills = self._course.skills
        if not self._skills:
            raise UpcardError("there is nothing to go over yet; Learn has your first lesson")
        self._today = today_of(self.store, self.trainee, self.house, self._course, date.today())
        return replace(plan, unit=None, drill=None, questions=self._today.questions)

    def _open_source(self, rng: Random) -> Source:
        history = self.store.recent_answers(self.trainee, self.house, REMEMBERED)
        coach = Coach(self._skills, history, rng)
        return Coached(coach, self.house, self.plan.level, rng, first=self._today.due)

    def _close(self) -> Summary:
        left = self._today.questions - self._source.done
        self.store.finish_sitting(self._sitting, passed=not left)
        if left and self._today.done:
            extra = (
                f"This was extra: {self._tally()}." if self._results else "Nothing more is needed."
            )
            return self._summed_up(f"Done for today already. {extra}")
        if left:
            return self._summed_up(f"Today's session has {count_of(left, 'question')} left.")
        today = today_of(self.store, self.trainee, self.house, self._course, date.today())
        streak = f"Your streak is {count_of(today.streak, 'day')}."
        return self._summed_up(f"Done for today: {self._tally()}. {streak}")
