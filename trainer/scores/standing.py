"""Where a trainee stands, in a few lines. It reads only recent answers, so it is always quick."""

from datetime import date
from typing import NamedTuple

from blackjack.house import House
from support.text import count_of
from trainer.course.progress import Course
from trainer.drills.registry import skills_for
from trainer.drills.skills import TOP_LEVEL
from trainer.scores.areas import areas_of, to_work_on
from trainer.scores.figures import Figures, figures_of
from trainer.scores.mastery import WINDOW, Mastery, Readiness, readiness_of
from trainer.scores.trainee import SkillScore
from trainer.session.terms import ClassTerms, Objection
from trainer.store import Store, Trainee


class Standing(NamedTuple):
    lately: Figures
    mastered: int
    skills: int
    readiness: Readiness
    weakest: list[str]
    uncounted: tuple[Objection, ...]  # for each pass since the last exam that counts


class Countdown(NamedTuple):
    days: int  # to the audition
    to_do: list[str]


def countdown_of(
    trainee: Trainee, course: Course, standing: Standing, day: date
) -> Countdown | None:
    """None without an audition, or once it is past."""
    if trainee.audition is None or trainee.audition < day:
        return None
    days, to_do = (trainee.audition - day).days, []
    if units := 0 if course.experienced else len(course.left):
        # The last third of the time is kept for practice and exams.
        a_day = -(-units // max(2 * days // 3, 1))
        to_do.append(f"Learn {count_of(units, 'unit')}, {a_day} a day")
    if standing.weakest:
        to_do.append(f"Mend {count_of(len(standing.weakest), 'weak spot')}")
    if standing.readiness.to_pass:
        to_do.append(f"Pass {count_of(standing.readiness.to_pass, 'exam')}")
    return Countdown(days, to_do or ["You are ready. Keep sharp"])


def standing_of(store: Store, trainee: Trainee, house: House) -> Standing:
    recent = store.recent_answers(trainee, house, WINDOW)
    top = store.recent_answers(trainee, house, WINDOW, level=TOP_LEVEL)
    skills = [
        SkillScore(name, recent.get(name, ()), figures_of(top.get(name, ())))
        for name in skills_for(house)
    ]
    weak = {one.name: (one.title, one.lately) for one in skills if one.weak}
    answers = sorted((answer for one in skills for answer in one.answers), key=lambda one: one.at)
    terms, sat = ClassTerms(store), store.sittings(trainee, "exam")
    exams = terms.counted(trainee, sat)
    since = sat[sat.index(exams[-1]) + 1 :] if exams else sat
    return Standing(
        figures_of(answers),
        sum(one.mastery is Mastery.MASTERED for one in skills),
        len(skills),
        readiness_of(exams),
        to_work_on(weak, areas_of(answers, house)),
        tuple(filter(None, (terms.objection(trainee, exam) for exam in since if exam.passed))),
    )
