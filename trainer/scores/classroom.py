"""A class's scores: every trainee in the database."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from trainer.drills.skills import skill_title
from trainer.scores.figures import Figures, figures_of
from trainer.scores.mastery import WINDOW
from trainer.scores.trainee import (
    TraineeScores,
    drill_of,
    frequent_mistakes,
    in_teaching_order,
    trainee_scores,
    weakness,
)
from trainer.store import Store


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


@dataclass(frozen=True)
class ClassScores:
    trainees: list[TraineeScores]  # by name
    since: datetime | None

    @property
    def ready(self) -> list[str]:
        return [one.name for one in self.trainees if one.readiness.ready]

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
        weak = (skill for skill in self.skills if skill.behind or skill.lately.weak)
        return sorted(weak, key=lambda one: (one.lately.good, *weakness(one.lately)))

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


def class_scores(store: Store, since: datetime | None = None) -> ClassScores:
    with store.connection.reading():
        return ClassScores([trainee_scores(store, one, since) for one in store.trainees()], since)
