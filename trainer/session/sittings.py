"""A sitting: it deals questions, grades the answers and commits each one to the store."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import takewhile
from random import Random

from audit.findings import Finding
from blackjack.house import House
from support.errors import UpcardError
from support.text import count_of
from trainer.drills.question import Question
from trainer.drills.registry import skills_for
from trainer.drills.skills import DRILLS, LEVELS
from trainer.session.coach import REMEMBERED, Coach
from trainer.session.exam import exam_skills, in_rotation, shortfalls
from trainer.session.results import Progress, Result, Summary, pace_percent
from trainer.session.sources import Coached, Floor, Listed, Rounds, Source
from trainer.session.standard import Standard
from trainer.store import Attempt, Mode, Store, Trainee

SPRINT_SECONDS = 60
_FLOOR_LEVEL = 2
_NEW_FOR_EACH = 2  # new hands for each one from the log
Clock = Callable[[], float]


@dataclass(frozen=True, kw_only=True)
class Plan:
    mode: Mode = "practice"
    drill: str | None = None  # None mixes the drills
    level: int | None = None  # None leaves it to the coach
    questions: int | None = None  # rounds, at the full table
    seats: int | None = None  # at the full table; None leaves it to the level
    seed: int | None = None
    standard: Standard = field(default_factory=Standard)
    findings: Sequence[Finding] = ()  # the errors to deal again, from the floor


def start(
    store: Store, trainee: Trainee, house: House, plan: Plan, clock: Clock = time.monotonic
) -> "Run":
    """Raises `UpcardError`, with nothing stored, if the plan cannot be met in this house."""
    if plan.drill and not skills_for(house, plan.drill):
        lacks = "offers no side bets" if plan.drill == "side-bets" else "has no bet to ask about"
        raise UpcardError(f"no {plan.drill} drill here: the house {house.name} {lacks}")
    kind = {"sprint": Sprint, "exam": Exam, "floor": FromTheFloor}.get(plan.mode, Run)
    return kind(store, trainee, house, plan, clock)


class Run:
    """Practice, and the base of the other modes."""

    coaches = True  # whether a miss is explained at once
    can_pause = True  # and ask for help
    _mock = False

    def __init__(
        self, store: Store, trainee: Trainee, house: House, plan: Plan, clock: Clock
    ) -> None:
        self.store, self.trainee, self.house, self._clock = store, trainee, house, clock
        self.plan = self._settled(plan)
        self._source = self._open_source(Random(plan.seed))
        self._results: list[Result] = []
        self._question: Question | None = None
        self._summary: Summary | None = None
        self._sitting = store.start_sitting(
            trainee,
            house,
            plan.mode,
            drill=self.plan.drill,
            level=self.plan.level,
            standard=self.plan.standard.exam_terms if plan.mode == "exam" else None,
            mock=self._mock,
        )

    @property
    def title(self) -> str:
        mode = "From the floor" if self.plan.mode == "floor" else self.plan.mode.capitalize()
        return f"{mode}: {DRILLS[self.plan.drill].title}" if self.plan.drill else mode

    @property
    def over(self) -> bool:
        length = self.plan.questions
        return self._summary is not None or (length is not None and self._source.done >= length)

    @property
    def progress(self) -> Progress:
        marks = [result.correct for result in self._results]
        streak = len(list(takewhile(bool, reversed(marks))))
        source = self._source
        counts = len(marks), sum(marks), streak
        return Progress(*counts, source.done, self.plan.questions, source.unit, pace=source.pace)

    def next_question(self) -> Question | None:
        """None when the sitting is over. Asked before an answer, it deals another in its place."""
        if self._question:
            self._source.withdraw()
        self._question = None if self.over else self._source.deal()
        return self._question

    def target(self, question: Question) -> int:
        """In milliseconds."""
        return self.plan.standard.target(question)

    def answer(self, text: str, milliseconds: int) -> Result | None:
        """None, with the question still open, for text that is no answer.

        If the store fails, its `UpcardError` comes through and the question stays open too.
        """
        question = self._question
        if question is None or (grade := question.grade(text)) is None:
            return None
        result = Result(question, grade, max(milliseconds, 0), self.target(question))
        self.store.record(
            Attempt(
                sitting=self._sitting,
                house=question.house,
                drill=question.drill,
                skill=question.skill,
                level=question.level,
                question=question.fields,
                expected=question.expected,
                given=grade.given,
                correct=grade.correct,
                milliseconds=result.milliseconds,
                target_milliseconds=result.target_milliseconds,
                mistake=grade.mistake,
                working=question.working,
            )
        )
        self._question = None
        self._results.append(result)
        self._source.note(result)
        return result

    def finish(self) -> Summary:
        """End the sitting, early or not. Calling it again gives the same summary."""
        self._question = None
        self._summary = self._summary or self._close()
        return self._summary

    def _settled(self, plan: Plan) -> Plan:
        """The plan with what this mode decides filled in."""
        return plan

    def _open_source(self, rng: Random) -> Source:
        plan = self.plan
        history = self.store.recent_answers(self.trainee, self.house, REMEMBERED)
        coach = Coach(skills_for(self.house, plan.drill), history, rng)
        if plan.drill == "table":
            return Rounds(coach, self.house, plan.level, plan.seats, rng)
        return Coached(coach, self.house, plan.level, rng)

    def _close(self) -> Summary:
        self.store.finish_sitting(self._sitting)
        return self._summed_up(f"{self._tally()}." if self._results else "No answers were given.")

    def _summed_up(self, headline: str) -> Summary:
        return Summary(self.plan.mode, headline, tuple(self._results), self.progress)

    def _tally(self) -> str:
        progress = self.progress
        right = f"{progress.correct} of {progress.answered} right"
        if pace := progress.pace:
            return f"{right}, at {pace.hands_an_hour} hands an hour (target {pace.target})"
        return f"{right}, in {pace_percent(self._results)}% of the target time"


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
        return Listed(skills, self.house, self.plan.level or LEVELS[0], rng)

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
        )
        self._mock = standard.questions < full.questions or standard.level < full.level
        self._mock |= plan.drill is not None
        if self._mock:
            standard = replace(standard, name=f"{full.name} (mock)" if full.name else "Mock exam")
        return replace(plan, standard=standard, questions=standard.questions, level=standard.level)

    def _open_source(self, rng: Random) -> Source:
        # Fresh cards at each sitting, even with a seed.
        sat = len(self.store.sittings(self.trainee, "exam"))
        rng.seed(f"{rng.random()} {sat}")
        standard = self.plan.standard
        return Listed(exam_skills(standard, self.house, rng), self.house, standard.level, rng)

    def _close(self) -> Summary:
        if not self.over:
            done = f"{len(self._results)} of {self.plan.questions} questions"
            return self._summed_up(f"Abandoned after {done}.")
        reasons = shortfalls(self._results, self.plan.standard)
        pace = pace_percent(self._results)
        self.store.finish_sitting(self._sitting, pace_percent=pace, passed=not reasons)
        headline = f"{'Not passed' if reasons else 'Passed'}: {self._tally()}"
        mock = " A mock exam does not count towards being ready." * (self._mock and not reasons)
        summary = self._summed_up("; ".join([headline, *reasons]) + "." + mock)
        return replace(summary, passed=not reasons)
