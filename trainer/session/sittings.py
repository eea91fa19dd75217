"""Starting a sitting in any mode; and the sprint, the exam and the drill from a hand log."""

import time
from contextlib import suppress
from dataclasses import replace
from random import Random

from blackjack.house import House
from support.errors import UpcardError
from support.text import count_of
from trainer.course.house_points import Point
from trainer.drills.question import Question
from trainer.drills.registry import skills_for
from trainer.drills.skills import LEVELS
from trainer.session.exam import exam_paper, exams_to_pass, in_rotation, shortfalls
from trainer.session.learning import Learn, Placement, TodaysSession
from trainer.session.results import Progress, Result, Summary, pace_percent
from trainer.session.run import Clock, Plan, Run
from trainer.session.sources import Floor, Listed, Source
from trainer.session.terms import NOT_COUNTED, ClassTerms, Objection
from trainer.store import Mode, Store, Trainee

__all__ = ["SPRINT_SECONDS", "Clock", "Plan", "Run", "start"]

SPRINT_SECONDS = 60
_FLOOR_LEVEL = 2
_NO_SIDE_BETS = "offers no side bets; choose a house that does, such as h17"
_NEW_FOR_EACH = 2  # new hands for each one from the log


def start(
    store: Store, trainee: Trainee, house: House, plan: Plan, clock: Clock = time.monotonic
) -> Run:
    """Raises `UpcardError`, with nothing stored, if the plan cannot be met in this house."""
    if plan.drill and not skills_for(house, plan.drill):
        lacks = _NO_SIDE_BETS if plan.drill == "side-bets" else "has no bet to ask about"
        raise UpcardError(f"no {plan.drill} drill here: the house {house.name} {lacks}")
    return _MODES[plan.mode](store, trainee, house, plan, clock)


class Sprint(Run):
    """A minute on the clock. A miss costs a point, so that guessing fast gains nothing."""

    can_pause = False
    _ends: float | None = None
    _score = 0

    def __init__(
        self, store: Store, trainee: Trainee, house: House, plan: Plan, clock: Clock
    ) -> None:
        super().__init__(store, trainee, house, plan, clock)
        self._best = store.personal_best(trainee, house, plan.drill, self.plan.level)

    @property
    def seconds_left(self) -> float:
        return SPRINT_SECONDS if self._ends is None else max(self._ends - self._clock(), 0)

    @property
    def over(self) -> bool:
        return super().over or not self.seconds_left

    @property
    def progress(self) -> Progress:
        score = max(self._score, 0)
        return super().progress._replace(
            seconds_left=self.seconds_left, score=score, best=self._best
        )

    def next_question(self) -> Question | None:
        if self._ends is None:
            self._ends = self._clock() + SPRINT_SECONDS
        question = super().next_question()
        # Cards that fall one at a time would use up the minute.
        return question and replace(question, frames=())

    def answer(self, text: str, milliseconds: int) -> Result | None:
        in_time = self.seconds_left > 0
        result = super().answer(text, milliseconds)
        if result and in_time:
            self._score += 1 if result.correct else -1
        return result

    def _settled(self, plan: Plan) -> Plan:
        return replace(plan, level=plan.level or LEVELS[0], questions=None, seats=None)

    def _open_source(self, rng: Random) -> Source:
        if self.plan.drill == "table":
            return super()._open_source(rng)
        skills = in_rotation(skills_for(self.house, self.plan.drill), rng)
        return Listed(map(Point, skills), self.house, self.plan.level or LEVELS[0], rng)

    def _close(self) -> Summary:
        if self.seconds_left:
            return self._summed_up("Stopped before the minute was up, so there is no score.")
        score, best = max(self._score, 0), self._best
        self.store.finish_sitting(self._sitting, score=score)
        if score > (best or 0):
            before = f" (it was {best})" if best else ""
            summary = self._summed_up(f"Score {score}: a personal best{before}.")
            return replace(summary, new_best=True)
        return self._summed_up(f"Score {score}." + (f" Your best is {best}." if best else ""))


class FromTheFloor(Run):
    def _settled(self, plan: Plan) -> Plan:
        # It brings the audit with it, which the other modes should not wait for.
        from trainer.drills.from_log.questions import can_drill, dealt_again

        level = plan.level or _FLOOR_LEVEL
        self._hands = dealt_again(plan.findings, level)
        if not self._hands:
            raise UpcardError("none of these findings is a dealer's error that can be dealt again")
        self._left_out = sum(one.is_dealer_error and not can_drill(one) for one in plan.findings)
        length = plan.questions or len(self._hands) * (1 + _NEW_FOR_EACH)
        return replace(plan, drill=None, level=level, questions=length)

    def _open_source(self, rng: Random) -> Source:
        return Floor(self._hands, rng)

    def _summed_up(self, headline: str) -> Summary:
        if self._left_out:
            headline += f" The log has too few cards to deal {count_of(self._left_out, 'error')}."
        return super()._summed_up(headline)


class Exam(Run):
    coaches = False
    can_pause = False

    def next_question(self) -> Question | None:
        """There is no way round a question: it stays until it is answered."""
        return self._question or super().next_question()

    def answer(self, text: str, milliseconds: int) -> Result | None:
        result = super().answer(text, milliseconds)
        if result and self.over:
            # Marked at once, so that quitting now loses no pass. `finish` tries again if need be.
            with suppress(UpcardError):
                self.finish()
        return result

    def _settled(self, plan: Plan) -> Plan:
        full = plan.standard
        standard = replace(
            full,
            questions=plan.questions or full.questions,
            level=plan.level or full.level,
            mix={plan.drill: 1} if plan.drill else full.mix,
            house=self.house,
        )
        self._mock = standard.questions < full.questions or standard.level < full.level
        # With a seed, the paper can be read beforehand under another name.
        self._mock |= plan.drill is not None or plan.seed is not None
        if self._mock:
            standard = replace(standard, name=f"{full.name} (mock)" if full.name else "Mock exam")
        length, level = standard.questions, standard.level
        return replace(plan, standard=standard, questions=length, level=level, unit=None)

    def _open_source(self, rng: Random) -> Source:
        # Fresh cards at each sitting, even with a seed.
        sat = len(self.store.sittings(self.trainee, "exam"))
        rng.seed(f"{rng.random()} {sat}")
        standard = self.plan.standard
        return Listed(exam_paper(standard, self.house, rng), self.house, standard.level, rng)

    def _close(self) -> Summary:
        if not self.over:
            done = f"{len(self._results)} of {self.plan.questions} questions"
            return self._summed_up(f"Abandoned after {done}.")
        reasons = shortfalls(self._results, self.plan.standard)
        pace = pace_percent(self._results)
        self.store.finish_sitting(self._sitting, pace_percent=pace, passed=not reasons)
        headline = f"{'Not passed' if reasons else 'Passed'}: {self._tally()}"
        said = ["; ".join([headline, *reasons]) + "."]
        objection = self._objection()
        if not reasons:
            said.append(NOT_COUNTED[objection] if objection else self._next_step())
        return replace(self._summed_up(" ".join(said)), passed=not reasons, counts=not objection)

    def _next_step(self) -> str:
        """After a pass that counts."""
        trainee = self.store.trainee_with_id(self.trainee.id)
        counted = ClassTerms(self.store).counted(trainee, self.store.sittings(trainee, "exam"))
        if exams_to_pass(counted):
            return "Pass one more exam to be ready."
        return "You have passed two in a row, so you are ready."

    def _objection(self) -> Objection | None:
        # The trainee's class may have been stored since the exam began.
        trainee = self.store.trainee_with_id(self.trainee.id)
        return ClassTerms(self.store).objection(trainee, self._sitting)


_MODES: dict[Mode, type[Run]] = {
    "practice": Run,
    "sprint": Sprint,
    "exam": Exam,
    "floor": FromTheFloor,
    "learn": Learn,
    "placement": Placement,
    "today": TodaysSession,
}
