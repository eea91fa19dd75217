"""Where a trainee stands, in a few lines. It reads only recent answers, so it is always quick."""

from typing import NamedTuple

from blackjack.house import House
from trainer.drills.registry import skills_for
from trainer.drills.skills import TOP_LEVEL
from trainer.scores.figures import Figures, figures_of
from trainer.scores.mastery import WINDOW, Mastery, Readiness, readiness_of
from trainer.scores.trainee import SkillScore, weakness
from trainer.store import Store, Trainee


class Standing(NamedTuple):
    lately: Figures
    mastered: int
    skills: int
    readiness: Readiness
    weakest: list[str]


def standing_of(store: Store, trainee: Trainee, house: House) -> Standing:
    recent = store.recent_answers(trainee, house, WINDOW)
    top = store.recent_answers(trainee, house, WINDOW, level=TOP_LEVEL)
    skills = [
        SkillScore(name, recent.get(name, ()), figures_of(top.get(name, ())))
        for name in skills_for(house)
    ]
    weak = sorted((one for one in skills if one.weak), key=lambda one: weakness(one.lately))
    return Standing(
        figures_of([answer for one in skills for answer in one.answers]),
        sum(one.mastery is Mastery.MASTERED for one in skills),
        len(skills),
        readiness_of(store.sittings(trainee, "exam")),
        [one.title for one in weak],
    )
