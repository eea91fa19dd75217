"""Simulated learners, to compare the coach with uniform drilling. None is fitted to real people."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from random import Random

from trainer.session.coach import REMEMBERED, Coach, Mark
from trainer.store import Answer

GOAL = 0.1  # a learner is done when no skill is missed more often than this
SITTING = 80  # questions; each sitting's coach knows only the stored answers
_START = datetime(2026, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class Model:
    weak: tuple[float, float] = (0.45, 0.45)  # the range of a weak skill's misses at the start
    strong: float = 0.03
    gain: tuple[float, float] = (
        0.07,
        0.07,
    )  # the range of the share of misses that a question cures
    only_from_misses: bool = False
    forgets: float = 0  # the share of what was learned that is lost between sittings
    spacing: int = 1  # a skill asked again within this many questions teaches less, in proportion
    hesitates: bool = False  # the more a skill is missed, the slower it is answered


MODELS = {
    "steady": Model(),
    "uneven": Model(weak=(0.2, 0.7), gain=(0.04, 0.12)),
    "corrected": Model(gain=(0.25, 0.25), only_from_misses=True),
    "forgetful": Model(forgets=0.015),
    "spaced": Model(spacing=8),
    "careless": Model(strong=0.08),
    "hesitant": Model(hesitates=True),
}


class Learner:
    def __init__(self, model, skills, weak_share, rng):
        self.model, self.rng = model, rng
        weak = rng.sample(skills, round(weak_share * len(skills)))
        self.at_first = {s: rng.uniform(*model.weak) if s in weak else model.strong for s in skills}
        self.gains = {skill: rng.uniform(*model.gain) for skill in skills}
        self.misses, self.last_asked, self.asked = dict(self.at_first), {}, 0

    @property
    def done(self):
        return max(self.misses.values()) <= GOAL

    def answer(self, skill):
        """Whether the answer is right, and its time over the target."""
        model, misses = self.model, self.misses[skill]
        right = self.rng.random() >= misses
        pace = (0.7 + 1.5 * misses * model.hesitates) * self.rng.lognormvariate(0, 0.25)
        self.asked += 1
        gap = self.asked - self.last_asked.get(skill, -model.spacing)
        if not (right and model.only_from_misses):
            self.misses[skill] *= 1 - self.gains[skill] * min(gap / model.spacing, 1)
        self.last_asked[skill] = self.asked
        return right, pace

    def sleep(self):
        for skill, at_first in self.at_first.items():
            self.misses[skill] += (at_first - self.misses[skill]) * self.model.forgets


def uniform(skills, learner, rng):
    """A teacher yields after each question."""
    while True:
        learner.answer(rng.choice(skills))
        yield


def in_turn(skills, learner, rng):
    while True:
        for skill in rng.sample(skills, len(skills)):
            learner.answer(skill)
            yield


def coached(skills, learner, rng):
    history = defaultdict(list)
    while True:
        coach = Coach(skills, {skill: own[-REMEMBERED:] for skill, own in history.items()}, rng)
        for _ in range(SITTING):
            skill = coach.next_skill()
            level, (right, pace) = coach.level(skill), learner.answer(skill)
            coach.note(skill, Mark(level, right, pace))
            at = _START + timedelta(seconds=learner.asked)
            history[skill].append(Answer(skill, level, right, round(1000 * pace), 1000, None, at))
            yield


def questions_needed(model, skills, weak_share, teacher, seed):
    learner = Learner(model, skills, weak_share, Random(f"learner {seed}"))
    for _ in teacher(skills, learner, Random(f"teacher {seed}")):
        if learner.done:
            break
        if learner.asked % SITTING == 0:
            learner.sleep()
    return learner.asked
