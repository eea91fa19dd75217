"""Where a trainee stands, in a few lines. It reads only recent answers, so it is always quick."""

from typing import NamedTuple

from blackjack.house import House
from trainer.drills.registry import skills_for
from trainer.drills.skills import TOP_LEVEL
from trainer.scores import words as wording
from trainer.scores.figures import Figures, figures_of
from trainer.scores.mastery import WINDOW, Mastery, Readiness, readiness_of
from trainer.scores.trainee import SkillScore, weakness
from trainer.store import Store, Trainee
from trainer.tui.drawing import colours
from trainer.tui.drawing.charts import PLAIN, QUIET, TITLE, meter, stacked, text
from trainer.tui.drawing.picture import Picture, beside, padded, shortened, words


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


def standing_picture(standing: Standing, width: int, height: int) -> Picture:
    lately, mastered, skills, readiness, weakest = standing
    roomy = int(height > 10)
    if not lately.answers:
        advice = "Practice begins with easy hands, finds what you are weak at, and brings it back."
        return stacked(words("Start here", TITLE), text(advice, width, QUIET), gap=1)

    def fact(name: str, value: str) -> Picture:
        return beside(
            [words(name, QUIET), padded(words(value, PLAIN), width - len(name), 1, "end")]
        )

    right = meter(lately.correct / lately.answers, width, colours.RIGHT)
    work = [words(shortened(title, width), PLAIN) for title in weakest[: 2 + 2 * roomy]]
    return stacked(
        stacked(fact("Right lately", wording.accuracy(lately)), right),
        stacked(
            fact("Skills mastered", f"{mastered} of {skills}"), meter(mastered / skills, width)
        ),
        fact("Exams passed", wording.exams_passed(readiness) + ": ready" * readiness.ready),
        stacked(words("Work on" * bool(work), TITLE), *work),
        gap=roomy,
    )
