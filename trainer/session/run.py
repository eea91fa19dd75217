"""A sitting: it deals questions, grades the answers and commits each one to the store."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from random import Random
from typing import TYPE_CHECKING

from blackjack.house import House
from support.errors import UpcardError
from trainer.course.lessons import Page, rule_reminder
from trainer.course.progress import course_of
from trainer.course.units import unit_named, units_for
from trainer.drills.question import Question
from trainer.drills.registry import skills_for
from trainer.drills.skills import DRILLS
from trainer.session.coach import REMEMBERED, Coach
from trainer.session.results import Progress, Result, Summary, pace_percent
from trainer.session.sources import Coached, Rounds, Source
from trainer.session.standard import Standard
from trainer.session.terms import terms_text
from trainer.store import Attempt, Mode, Store, Trainee

if TYPE_CHECKING:
    from audit.findings import Finding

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
    findings: Sequence["Finding"] = ()  # the errors to deal again, from the floor
    unit: str | None = None  # of the course: the one to learn, or to practise
    taught_only: bool = False  # mixed questions keep to what the course has taught
    supervised: bool = False  # an exam that an instructor watches


class Run:
    """Practice, and the base of the other modes."""

    coaches = True  # whether a miss is explained at once
    can_pause = True  # and ask for help
    timed = True  # whether the trainee is told how quick they were
    _mock = False
    _reminder: tuple[str, ...] = ()
    _skills: tuple[str, ...] = ()  # where the plan keeps to fewer than the house or the drill has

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
            unit=self.plan.unit,
            terms=terms_text(self.plan.standard) if plan.mode == "exam" else None,
            supervised=plan.supervised,
        )

    @property
    def sitting_id(self) -> str:
        return self._sitting.id

    @property
    def title(self) -> str:
        mode = "From the floor" if self.plan.mode == "floor" else self.plan.mode.capitalize()
        if self.plan.unit:
            return f"{mode}: {unit_named(self.plan.unit, self.house).title}"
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

    @property
    def reminder(self) -> tuple[str, ...]:
        """Sentences to show beside the question."""
        return self._reminder

    def take_pages(self) -> list[Page]:
        """What is to be read before the next question. Each page is given once."""
        return []

    def help_pages(self) -> list[Page]:
        """In a lesson, the pages that the present question rests on."""
        return []

    def next_question(self) -> Question | None:
        """None when the sitting is over. Asked before an answer, it deals another in its place."""
        if self._question:
            self._source.withdraw()
        question = None if self.over else self._source.deal()
        no_floor_work = self.plan.mode == "exam" and not self.plan.standard.floor
        if question and (self.trainee.chip_numbers or no_floor_work):
            question = question.with_numbers()
        if question and self._skills and self._skills == units_for(self.house)[0].skills:
            # The usual hint has words that the first unit has not reached.
            question = replace(question, hint="a number")
        self._question = question
        return question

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
        if plan.unit:
            self._skills = unit_named(plan.unit, self.house).skills
            if not self._skills:
                raise UpcardError(f"the unit {plan.unit} has no questions in this house")
            return replace(plan, drill=None)
        if plan.drill or not plan.taught_only:
            return plan
        self._skills = course_of(self.store, self.trainee, self.house).skills
        if self._skills:
            return plan
        # Nothing has been taught, so the first unit is asked with its rule beside each question.
        first = units_for(self.house)[0]
        self._skills = first.skills
        self._reminder = rule_reminder(next(part for part in first.parts if part.skills))
        return replace(plan, unit=first.name)

    def _open_source(self, rng: Random) -> Source:
        plan = self.plan
        history = self.store.recent_answers(self.trainee, self.house, REMEMBERED)
        coach = Coach(self._skills or skills_for(self.house, plan.drill), history, rng)
        if plan.drill == "table":
            return Rounds(coach, self.house, plan.level, plan.seats, rng)
        return Coached(coach, self.house, plan.level, rng)

    def _close(self) -> Summary:
        self.store.finish_sitting(self._sitting)
        return self._summed_up(f"{self._tally()}." if self._results else "No answers were given.")

    def _summed_up(self, headline: str) -> Summary:
        results = tuple(self._results)
        return Summary(self.plan.mode, headline, results, self.progress, timed=self.timed)

    def _tally(self) -> str:
        progress = self.progress
        right = f"{progress.correct} of {progress.answered} right"
        if pace := progress.pace:
            return f"{right}, at {pace.hands_an_hour} hands an hour (target {pace.target})"
        return f"{right}, in {pace_percent(self._results)}% of the target time"
