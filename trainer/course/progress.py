"""How far a trainee has got in the course under one house, and so what practice may ask."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from blackjack.house import House
from trainer.course.units import Part, Unit, units_for
from trainer.drills.registry import skills_for
from trainer.store import Learnt, Store, Trainee
from trainer.store.course import (
    has_begun_the_course,
    has_experience,
    skills_practised,
    units_learnt,
)


class State(StrEnum):
    NEW = "new"
    CHANGED = "changed"  # learnt under another house, whose rules differ here
    LEARNT = "learnt"
    PLACED = "placed"


class Step(NamedTuple):
    """A unit, as it stands for one trainee."""

    unit: Unit
    state: State
    to_learn: tuple[Part, ...]  # every part of a new unit, and those that differ of a changed one
    waits_for: tuple[Unit, ...]  # those that it builds on and that are not done

    @property
    def done(self) -> bool:
        return not self.to_learn


class Course(NamedTuple):
    steps: tuple[Step, ...]
    skills: tuple[str, ...]  # what practice may ask
    begun: bool
    experienced: bool  # has practised, but never in the course, so practice asks everything

    @property
    def left(self) -> list[Step]:
        return [step for step in self.steps if not step.done]

    @property
    def next(self) -> Step | None:
        return next(iter(self.left), None)

    def units_needed(self, skills: Iterable[str]) -> list[Unit]:
        """Those to learn before practice may ask these skills, in the course's order."""
        closed = set(skills) - set(self.skills)
        steps = [step for step in self.steps if closed.intersection(step.unit.skills)]
        names = {unit.name for step in steps for unit in (step.unit, *step.waits_for)}
        return [step.unit for step in self.left if step.unit.name in names]

    def step(self, unit: str) -> Step | None:
        return next((step for step in self.steps if step.unit.name == unit), None)


def has_begun(store: Store, trainee: Trainee) -> bool:
    """As `Course.begun`, without loading every drill to lay the course out."""
    return bool(units_learnt(store, trainee)) or has_begun_the_course(store, trainee)


def course_of(store: Store, trainee: Trainee, house: House) -> Course:
    with store.connection.reading():
        learnt = units_learnt(store, trainee)
        begun = has_begun(store, trainee)
        experienced = not begun and has_experience(store, trainee)
        steps = _steps(house, learnt)
        known = {
            skill
            for step in steps
            if step.done and not step.waits_for
            for skill in step.unit.skills
        }
        if begun and not all(step.done for step in steps):
            known |= skills_practised(store, trainee)
    skills = tuple(skill for skill in skills_for(house) if experienced or skill in known)
    return Course(steps, skills, begun, experienced)


def _steps(house: House, learnt: Sequence[Learnt]) -> tuple[Step, ...]:
    steps: list[Step] = []
    for unit in units_for(house):
        own = [one for one in learnt if one.unit == unit.name]
        seen = {part.taught for one in own for part in _parts(unit.name, one.house)}
        to_learn = tuple(part for part in unit.parts if part.taught not in seen)
        if to_learn:
            state = State.CHANGED if own else State.NEW
        else:
            state = State.PLACED if all(one.placed for one in own) else State.LEARNT
        waits = (step.unit for step in steps if step.unit.name in unit.needs and not step.done)
        steps.append(Step(unit, state, to_learn, tuple(waits)))
    return tuple(steps)


def _parts(unit: str, house: House) -> tuple[Part, ...]:
    return next((one.parts for one in units_for(house) if one.name == unit), ())
