"""Homework: what it asks for, how far a trainee has got with it, and the sitting that does it."""

from dataclasses import replace
from datetime import date, datetime
from enum import StrEnum
from typing import NamedTuple

from blackjack.house import House
from support.text import count_of
from trainer.course.progress import course_of
from trainer.course.units import Unit, units_for
from trainer.drills.registry import skills_for
from trainer.drills.skills import DRILLS
from trainer.session.sittings import Plan
from trainer.session.visit import Visit
from trainer.store import Store, Trainee
from trainer.store.course import units_learnt
from trainer.store.homework import Homework, right_answers

MOST_AMOUNT = 500
_STEPS_IN_A_ROUND = 12  # at the full table, about


class Status(StrEnum):
    TO_DO = "to do"
    OVERDUE = "overdue"
    DONE = "done"
    LATE = "done late"


class Task(NamedTuple):
    """Homework as it reads in one house."""

    homework: Homework
    house: House
    title: str
    unit: Unit | None
    skills: tuple[str, ...]

    @property
    def amount(self) -> int:
        return self.homework.amount if self.skills else 0

    @property
    def asks(self) -> str:
        right = count_of(self.amount, "right answer")
        if self.unit is None:
            return right
        return f"The lesson, and {right} in all" if self.amount else "The lesson"


class Effort(NamedTuple):
    task: Task
    right: int  # up to the amount
    lesson_left: bool
    status: Status

    @property
    def done(self) -> bool:
        return self.status in (Status.DONE, Status.LATE)

    @property
    def so_far(self) -> str:
        if not self.task.amount:
            return "lesson to do" if self.lesson_left else "lesson done"
        right = f"{self.right} of {self.task.amount} right"
        return f"{right}, lesson to do" if self.lesson_left else right


def task_of(homework: Homework, house: House) -> Task | None:
    """None where the class has moved to a house that lacks its unit or drill."""
    if homework.drill:
        skills = skills_for(house, homework.drill) if homework.drill in DRILLS else ()
        return Task(homework, house, DRILLS[homework.drill].title, None, skills) if skills else None
    unit = next((one for one in units_for(house) if one.name == homework.unit), None)
    return Task(homework, house, unit.title, unit, unit.skills) if unit else None


def efforts_of(store: Store, trainee: Trainee, tasks: list[Task], day: date) -> list[Effort]:
    """Right answers count in any mode, once it is set. A lesson counts whenever it was learnt."""
    efforts, lessons = [], _lessons_done(store, trainee, tasks)
    for task in tasks:
        right, reached = right_answers(store, trainee, task.house, task.skills, task.homework)
        learnt = lessons.get(task.unit.name) if task.unit else None
        lesson_left = task.unit is not None and learnt is None
        if lesson_left or right < task.amount:
            status = Status.OVERDUE if day > task.homework.due else Status.TO_DO
        else:
            ended = max(filter(None, (reached, learnt, task.homework.set_at)))
            status = Status.LATE if ended.astimezone().date() > task.homework.due else Status.DONE
        efforts.append(Effort(task, right, lesson_left, status))
    return efforts


def _lessons_done(store: Store, trainee: Trainee, tasks: list[Task]) -> dict[str, datetime]:
    """When each unit that needs no more learning was first finished."""
    if not any(task.unit for task in tasks):
        return {}
    done = {step.unit.name for step in course_of(store, trainee, tasks[0].house).steps if step.done}
    return {one.unit: one.at for one in units_learnt(store, trainee)[::-1] if one.unit in done}


def plan_for(visit: Visit, effort: Effort) -> Plan:
    """The lesson if that is left, or else practice that is long enough to finish."""
    homework = effort.task.homework
    if effort.lesson_left or not effort.task.skills:
        return visit.plan_for("learn", homework.unit)
    left = effort.task.amount - effort.right or max(effort.task.amount, 10)
    if homework.drill == "table":
        left = -(-left // _STEPS_IN_A_ROUND)
    return replace(visit.plan, unit=homework.unit, drill=homework.drill, questions=left)
