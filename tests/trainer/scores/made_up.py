"""A made-up class that learns over some days, for tests, pictures and benchmarks."""

from datetime import UTC, datetime, timedelta
from functools import cache
from random import Random

from blackjack.house import CLASSIC
from trainer.drills.registry import drills_for, make_question, skills_for
from trainer.drills.skills import SKILLS
from trainer.session.standard import Standard
from trainer.store import Attempt

NAMES = [
    "Ada",
    "Bram",
    "Carmen",
    "Dmitri",
    "Esme",
    "Farid",
    "Greta",
    "Hugo",
    "Imani",
    "Jonas",
    "Keiko",
    "Luca",
    "Marta",
    "Nils",
    "Olga",
    "Pavel",
    "Quinn",
    "Rosa",
    "Samir",
    "Tess",
]
FIRST_DAY = datetime(2026, 3, 2, 12, tzinfo=UTC)
_STANDARD = Standard()


def fill_class(store, names=NAMES, days=12, a_day=150, house=CLASSIC):
    for name in names:
        Learner(store, name, house).study(days, a_day)


class Learner:
    def __init__(self, store, name, house):
        self.store, self.house, self.rng = store, house, Random(name)
        self.trainee = store.remember_house(store.get_or_add_trainee(name), house, house.name)
        self.gift = self.rng.uniform(0.45, 1.5)
        # Some skills are hard for everyone, and each learner has others of their own.
        self.trouble = {
            skill: 0.4 + 3.5 * Random(skill).random() ** 5 + 2.5 * self.rng.random() ** 6
            for skill in skills_for(house)
        }

    def study(self, days, a_day):
        for day in range(days):
            self.clock, self.learnt = FIRST_DAY + timedelta(days=day), (day + 1) / days
            level = min(1 + 6 * day // days, 3)
            self.store.finish_sitting(self._sit("practice", a_day, level)[0], at=self.clock)
            if day % 3 == 1:
                drill = self.rng.choice(drills_for(self.house)[:4])
                sprint, done = self._sit("sprint", 20, level, drill)
                score = sum(2 * one.correct - 1 for one in done)
                self.store.finish_sitting(sprint, score=max(score, 0), at=self.clock)
            if day >= days - 3:
                self._exam()

    def _exam(self):
        exam, done = self._sit("exam", _STANDARD.questions, _STANDARD.level)
        targets = sum(one.target_milliseconds for one in done)
        pace = 100 * sum(one.milliseconds for one in done) // targets
        right = 100 * sum(one.correct for one in done) / len(done)
        passed = right >= _STANDARD.pass_accuracy and pace <= _STANDARD.pass_pace
        self.store.finish_sitting(exam, pace_percent=pace, passed=passed, at=self.clock)

    def _sit(self, mode, questions, level, drill=None):
        terms = _STANDARD.exam_terms if mode == "exam" else None
        sitting = self.store.start_sitting(
            self.trainee, self.house, mode, drill=drill, level=level, standard=terms, at=self.clock
        )
        skills = self.rng.choices(skills_for(self.house, drill), k=questions)
        done = [self._answer(sitting, skill, level) for skill in skills]
        self.store.record(*done)
        return sitting, done

    def _answer(self, sitting, skill, level):
        question, wrong = _question(skill, level, self.house, self.rng.randrange(3))
        rawness = self.gift * self.trouble[skill] * (1.12 - self.learnt)
        target = _STANDARD.target(question)
        time = round(target * (0.55 + 0.2 * self.gift + 0.6 * rawness) * self.rng.uniform(0.7, 1.3))
        missed = wrong is not None and self.rng.random() < 0.3 * rawness
        self.clock += timedelta(milliseconds=time + 500)
        return Attempt(
            sitting=sitting,
            house=self.house,
            drill=SKILLS[skill].drill,
            skill=skill,
            level=level,
            question=question.fields,
            expected=question.expected,
            given=wrong.given if missed else question.expected,
            correct=not missed,
            milliseconds=time,
            target_milliseconds=target,
            mistake=wrong.mistake if missed else None,
            working=question.working,
            at=self.clock,
        )


@cache
def _question(skill, level, house, number):
    """With the grade of a wrong answer, by a known mistake where one of these guesses is one."""
    question = make_question(skill, level, house, Random(f"{skill} {level} {number}"))
    bets = [hand.bet.short for seat in question.scene.seats for hand in seat.hands]
    guesses = [choice.key for choice in question.choices] or [*bets, *map(str, range(4, 31))]
    wrong = [grade for grade in map(question.grade, guesses) if grade and not grade.correct]
    return question, max(wrong, key=lambda grade: bool(grade.mistake), default=None)
