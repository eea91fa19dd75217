"""A class's scores: every trainee in the database, or those enrolled in one class."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from trainer.drills.skills import skill_title
from trainer.scores.areas import Area, Kind, weakness
from trainer.scores.figures import Figures, figures_of
from trainer.scores.mastery import WINDOW
from trainer.scores.trainee import (
    TraineeScores,
    drill_of,
    frequent_mistakes,
    in_teaching_order,
    trainee_scores,
)
from trainer.session.standard import Standard
from trainer.session.terms import ClassTerms
from trainer.store import Answer, Store


class ClassSkill(NamedTuple):
    name: str
    lately: Figures  # each trainee's last answers together, so the keenest cannot outweigh the rest
    trainees: int  # who have practised it
    behind: list[str]  # who are weak at it, the weakest first

    @property
    def title(self) -> str:
        return skill_title(self.name)

    @property
    def drill(self) -> str | None:
        return drill_of(self.name)


class ClassArea(NamedTuple):
    """A drill or a unit, with the same figures as a skill."""

    kind: Kind
    name: str
    title: str
    lately: Figures
    trainees: int
    behind: list[str]


@dataclass(frozen=True)
class ClassScores:
    trainees: list[TraineeScores]  # by name
    since: datetime | None

    @property
    def ready(self) -> list[str]:
        return [one.name for one in self.trainees if one.readiness.ready]

    @property
    def unchecked(self) -> bool:
        """Whether anyone has passed on terms that no instructor has confirmed."""
        passed = (one for one in self.trainees if one.readiness.ready or one.off_terms)
        return any(not one.held.by_instructor for one in passed)

    @cached_property
    def figures(self) -> Figures:
        return figures_of([answer for one in self.trainees for answer in one.answers])

    @cached_property
    def skills(self) -> list[ClassSkill]:
        """Those that anyone has practised."""
        names = {skill.name for one in self.trainees for skill in one.practised}
        return [self._skill(name) for name in in_teaching_order(names)]

    @property
    def weakest(self) -> list[ClassSkill]:
        """The skills where the class as a whole, or anyone in it, falls short."""
        return sorted(filter(_falls_short, self.skills), key=_need)

    @cached_property
    def weakest_areas(self) -> list[ClassArea]:
        """Likewise the drills and the units."""
        by_area: dict[tuple[Kind, str, str], dict[str, Area]] = {}
        for one in self.trainees:
            for area in one.areas:
                by_area.setdefault((area.kind, area.name, area.title), {})[one.name] = area
        areas = (_class_area(*key, own) for key, own in by_area.items())
        return sorted(filter(_falls_short, areas), key=_need)

    @cached_property
    def to_teach(self) -> list[ClassSkill | ClassArea]:
        """The weak skills, drills and units together, each with those who need it.

        Each miss is told once: a drill must be weak apart from the skills that are listed for a
        trainee, and a unit apart from the drills too.
        """
        listed: dict[str, set[str]] = {one.name: set() for one in self.trainees}
        areas = sorted(self.weakest_areas, key=lambda area: area.kind == "unit")
        weak: list[ClassSkill | ClassArea] = [*self.weakest, *areas]
        found = []
        for subject in weak:
            untold = {
                one.name: [
                    own for own in _latest(one, subject) if own.skill not in listed[one.name]
                ]
                for one in self.trainees
            }
            if names := _who_need_it(untold):
                found.append(subject._replace(behind=names))
            for name in names:
                listed[name].update(answer.skill for answer in untold[name])
        return sorted(found, key=_need)

    @cached_property
    def mistakes(self) -> list[tuple[str, int]]:
        return frequent_mistakes(answer for one in self.trainees for answer in one.answers)

    def _skill(self, name: str) -> ClassSkill:
        own = {one.name: one.skills[name] for one in self.trainees if name in one.skills}
        behind = (who for who, skill in own.items() if skill.weak)
        return ClassSkill(
            name,
            figures_of([answer for skill in own.values() for answer in skill.answers[-WINDOW:]]),
            sum(bool(skill.answers) for skill in own.values()),
            sorted(behind, key=lambda who: weakness(own[who].lately)),
        )


def _class_area(kind: Kind, name: str, title: str, own: dict[str, Area]) -> ClassArea:
    lately = figures_of([answer for area in own.values() for answer in area.latest])
    weak = (who for who, area in own.items() if area.lately.weak)
    behind = sorted(weak, key=lambda who: weakness(own[who].lately))
    return ClassArea(kind, name, f"{title} ({kind})", lately, len(own), behind)


def _latest(trainee: TraineeScores, subject: ClassSkill | ClassArea) -> Sequence[Answer]:
    if isinstance(subject, ClassSkill):
        skill = trainee.skills.get(subject.name)
        return skill.answers[-WINDOW:] if skill else ()
    own = (one for one in trainee.areas if (one.kind, one.name) == (subject.kind, subject.name))
    return next((area.latest for area in own), ())


def _who_need_it(answers: dict[str, list[Answer]]) -> list[str]:
    """The weakest first. Where the class is weak, a trainee's few answers are enough to tell."""
    together = figures_of([answer for own in answers.values() for answer in own])
    each = {name: figures_of(own) for name, own in answers.items() if own}
    short = (name for name, own in each.items() if own.weak or (together.weak and not own.good))
    return sorted(short, key=lambda name: weakness(each[name]))


def _falls_short(one: ClassSkill | ClassArea) -> bool:
    return bool(one.behind) or one.lately.weak


def _need(one: ClassSkill | ClassArea) -> tuple[bool, float, int]:
    return one.lately.good, *weakness(one.lately)


def class_scores(
    store: Store,
    since: datetime | None = None,
    standard: Standard | None = None,
    class_id: str | None = None,
) -> ClassScores:
    """`standard` is a further test of every exam. `class_id` keeps to those enrolled in one."""
    with store.connection.reading():
        terms = ClassTerms(store, standard)
        trainees = (one for one in store.trainees() if class_id in (None, one.class_id))
        return ClassScores(
            [trainee_scores(store, one, since, terms=terms) for one in trainees], since
        )
