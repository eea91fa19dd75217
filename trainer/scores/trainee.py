"""One trainee's scores."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from blackjack.house import CLASSIC, House
from trainer.drills.registry import skills_for
from trainer.drills.skills import DRILLS, SKILLS, TOP_LEVEL, skill_title
from trainer.scores import history
from trainer.scores.areas import Area, areas_of, to_work_on, weakness
from trainer.scores.figures import Figures, Trend, figures_of, trend_of
from trainer.scores.mastery import WINDOW, Mastery, Readiness, mastery_of, readiness_of
from trainer.session.terms import ClassTerms, Held, Objection
from trainer.store import Answer, Sitting, Store, Trainee
from trainer.store.houses import rules_of

MOST_MISSES = 30


@dataclass(frozen=True)
class SkillScore:
    name: str
    answers: Sequence[Answer]  # oldest first
    top: Figures  # what mastery is judged on

    @property
    def title(self) -> str:
        return skill_title(self.name)

    @property
    def drill(self) -> str | None:
        return drill_of(self.name)

    @property
    def mastery(self) -> Mastery:
        return mastery_of(self.top)

    @cached_property
    def figures(self) -> Figures:
        return figures_of(self.answers)

    @cached_property
    def lately(self) -> Figures:
        return figures_of(self.answers[-WINDOW:])

    @property
    def weak(self) -> bool:
        return self.lately.weak


class Best(NamedTuple):
    drill: str | None
    level: int | None
    house: str
    score: int
    at: datetime


@dataclass(frozen=True)
class TraineeScores:
    """`since` narrows everything but mastery and readiness, which are as they stand today."""

    trainee: Trainee
    house: House
    since: datetime | None
    answers: Sequence[Answer]
    skills: dict[str, SkillScore]  # those of the house, and any other that was practised
    readiness: Readiness
    exams: list[Sitting]  # the latest first
    bests: list[Best]
    misses: list[history.Asked]
    held: Held  # the terms that an exam must meet
    counted: frozenset[str]  # the ids of the exams that do
    objections: dict[str, Objection]  # to each of the others, by id

    @property
    def name(self) -> str:
        return self.trainee.name

    @cached_property
    def figures(self) -> Figures:
        return figures_of(self.answers)

    @cached_property
    def trend(self) -> Trend:
        return trend_of(self.answers)

    @property
    def last_answer(self) -> datetime | None:
        return self.answers[-1].at if self.answers else None

    @property
    def mastered(self) -> int:
        return sum(skill.mastery is Mastery.MASTERED for skill in self.skills.values())

    @property
    def to_master(self) -> int:
        return len(skills_for(self.house))

    @property
    def practised(self) -> list[SkillScore]:
        return [skill for skill in self.skills.values() if skill.answers]

    @property
    def weakest(self) -> list[SkillScore]:
        weak = (skill for skill in self.skills.values() if skill.weak)
        return sorted(weak, key=lambda skill: weakness(skill.lately))

    @cached_property
    def areas(self) -> list[Area]:
        return areas_of(self.answers, self.house)

    @property
    def work_on(self) -> list[str]:
        """The titles of the weak skills, drills and units, the weakest first."""
        return to_work_on({one.name: (one.title, one.lately) for one in self.weakest}, self.areas)

    @property
    def off_terms(self) -> list[Sitting]:
        """Exams that were passed in full, but not on the class's terms."""
        full = (exam for exam in self.exams if exam.passed and not exam.mock)
        return [exam for exam in full if exam.id not in self.counted]

    @property
    def mistakes(self) -> list[tuple[str, int]]:
        return frequent_mistakes(self.answers)


def trainee_scores(
    store: Store,
    trainee: Trainee,
    since: datetime | None = None,
    house: House | None = None,
    terms: ClassTerms | None = None,
) -> TraineeScores:
    """`house` is the present one, where it is not the one that the store remembers."""
    with store.connection.reading():
        house = house or trainee.house or history.last_house(store, trainee) or CLASSIC
        terms = terms or ClassTerms(store)
        answers = history.answers(store, trainee, since)
        top = store.recent_answers(trainee, house, WINDOW, level=TOP_LEVEL)
        exams = store.sittings(trainee, "exam")
        sprints = store.sittings(trainee, "sprint", since)
        misses = history.misses(store, trainee, since, MOST_MISSES)
    by_skill = defaultdict(list)
    for answer in answers:
        by_skill[answer.skill].append(answer)
    skills = {
        name: SkillScore(name, by_skill[name], figures_of(top.get(name, ())))
        for name in in_teaching_order({*skills_for(house), *by_skill})
    }
    shown = [exam for exam in reversed(exams) if since is None or exam.started >= since]
    counted = terms.counted(trainee, exams)
    return TraineeScores(
        trainee,
        house,
        since,
        answers,
        skills,
        readiness_of(counted),
        shown,
        _bests(sprints),
        misses,
        terms.held(trainee),
        frozenset(exam.id for exam in counted),
        {exam.id: why for exam in exams if (why := terms.objection(trainee, exam))},
    )


def drill_of(skill: str) -> str | None:
    return SKILLS[skill].drill if skill in SKILLS else None


def in_teaching_order(skills: set[str]) -> list[str]:
    """A skill from a later release's export comes last."""
    return [*(name for name in SKILLS if name in skills), *sorted(skills - SKILLS.keys())]


def frequent_mistakes(answers: Iterable[Answer]) -> list[tuple[str, int]]:
    return Counter(answer.mistake for answer in answers if answer.mistake).most_common()


def _bests(sprints: Iterable[Sitting]) -> list[Best]:
    bests: dict[object, Best] = {}
    for sprint in sprints:
        key = sprint.drill, sprint.level, rules_of(sprint.house)
        if sprint.score is not None and (key not in bests or sprint.score > bests[key].score):
            bests[key] = Best(*key[:2], sprint.house.name, sprint.score, sprint.started)
    order: dict[str | None, int] = {drill: number for number, drill in enumerate(DRILLS)}
    return sorted(bests.values(), key=lambda best: (order.get(best.drill, -1), best.level or 0))
