"""One person's time at the trainer: who they are, their house, and the sitting in hand."""

import time
from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import NamedTuple

from blackjack.house import CLASSIC, House
from support.errors import UpcardError
from trainer.course.progress import Course, course_of
from trainer.course.today import Today, today_of
from trainer.session.flow import Flow
from trainer.session.launch import (
    ChosenClass,
    ChosenHouse,
    Launch,
    remembered_class,
    remembered_house,
)
from trainer.session.notices import untaught_warning
from trainer.session.sittings import Clock, Plan, start
from trainer.session.standard import Standard
from trainer.session.terms import ClassTerms, Objection, read_terms, set_class, terms_text
from trainer.store import Mode, Store, Trainee
from trainer.store.classes import classes
from trainer.store.houses import rules_of
from trainer.store.records import name_key, spelling_key, unaccented_key


class Waiting(NamedTuple):
    """The command line's sitting, held back until the trainee has read why it may be too soon."""

    plan: Plan
    warning: str


class Visit:
    """The terminal has one. A server has one for each trainee, and they can share a store."""

    trainee: Trainee

    def __init__(
        self, store: Store, launch: Launch | None = None, clock: Clock = time.monotonic
    ) -> None:
        """It signs in at once if `launch` has a name. See `sign_in` for what that raises."""
        self.store, self.launch, self.clock = store, launch or Launch(Plan()), clock
        self.house = self.launch.house or ChosenHouse(CLASSIC, CLASSIC.name)
        self.school_class = self.launch.school_class
        self.flow: Flow | None = None
        self.waiting: Waiting | None = None
        if self.launch.name is not None:
            self.sign_in(self.launch.name)

    @property
    def signed_in(self) -> bool:
        return hasattr(self, "trainee")

    @property
    def who(self) -> str:
        return f"{self.trainee.name} · {self.house.rules.name}"

    @property
    def standard(self) -> Standard:
        return self.school_class.standard if self.school_class else self.launch.plan.standard

    @property
    def plan(self) -> Plan:
        """Practice as Home offers it. Other sittings are made from it with `replace`."""
        return replace(self.launch.plan, standard=self.standard, taught_only=True)

    @property
    def exam_plan(self) -> Plan:
        """A level or a length from the command line must not make an easier exam."""
        return self.plan_for("exam")

    def exam_objection(self) -> Objection | None:
        """Why a full exam sat now would not count."""
        terms = replace(self.standard, house=self.house.rules)
        return ClassTerms(self.store).objection_to(self.trainee, terms)

    def plan_for(self, mode: Mode, unit: str | None = None) -> Plan:
        """A sitting that sets its own level and length: a lesson, today's session, an exam."""
        return Plan(mode=mode, unit=unit, seed=self.launch.plan.seed, standard=self.standard)

    def course(self) -> Course:
        return course_of(self.store, self.trainee, self.house.rules)

    def today(self) -> Today:
        return today_of(self.store, self.trainee, self.house.rules, self.course(), date.today())

    def sign_in(self, name: str) -> None:
        """A new name is added. Raises `UpcardError` if the launch's sitting cannot start."""
        launch, trainee = self.launch, self.store.get_or_add_trainee(name)
        self.trainee = trainee
        self.school_class = launch.school_class or self._enrolled() or remembered_class(trainee)
        class_house = self._class_house()
        self.house = launch.house or class_house or remembered_house(trainee)
        # The command line's sitting is for the first trainee, and for one try.
        self.launch, self.flow, self.waiting = launch.afterwards(), None, None
        if launch.at_once:
            first = launch.first_plan(self.house.rules)
            self._begin_or_warn(replace(first, standard=self.standard, taught_only=True))
        rules, source, _ = self.house
        known = trainee.house or launch.house or class_house or launch.at_once
        if known and (trainee.house, trainee.house_source) != (rules, source):
            self.trainee = self.store.remember_house(trainee, rules, source)
        if self.school_class and self.school_class.source:
            self._remember_class()

    def choose_house(self, house: ChosenHouse) -> None:
        self.trainee = self.store.remember_house(self.trainee, house.rules, house.source)
        self.house = house

    def choose_class(self, chosen: ChosenClass | None) -> None:
        """It brings its house with it. None leaves the class."""
        self.school_class = chosen
        plan = replace(self.launch.plan, standard=Standard())
        self.launch = replace(self.launch, plan=plan, school_class=None)
        self._remember_class()
        if chosen and chosen.house:
            self.choose_house(chosen.house)

    def open_class(self, chosen: ChosenClass | None) -> None:
        """For an instructor. The file that they name sets the class's terms in this database."""
        if chosen and chosen.source:
            set_class(self.store, chosen.standard, chosen.source)

    def set_audition(self, day: date | None) -> None:
        self.trainee = self.store.set_audition(self.trainee, day)

    def set_chip_numbers(self, shown: bool) -> None:
        self.trainee = self.store.set_chip_numbers(self.trainee, shown)

    def begin(self, plan: Plan) -> Flow:
        """Raises `UpcardError`, with nothing stored, if the plan cannot be met in this house."""
        run = start(self.store, self.trainee, self.house.rules, plan, self.clock)
        self.flow, self._asked = Flow(run, self.clock), plan
        return self.flow

    def again(self) -> Flow:
        """From the plan as asked for: with its defaults filled in, a mock exam looks a full one."""
        return self.begin(self._asked)

    def leave(self) -> None:
        if self.flow:
            self.flow.finish()

    def _begin_or_warn(self, plan: Plan) -> None:
        """One who has never taken a lesson or the placement check may have no use for them."""
        modes: tuple[Mode, ...] = ("learn", "placement")
        taught = any(
            one.answers for mode in modes for one in self.store.sittings(self.trainee, mode)
        )
        if taught and (warning := untaught_warning(plan, self.house.rules, self.course())):
            self.waiting = Waiting(plan, warning)
        else:
            self.begin(plan)

    def _enrolled(self) -> ChosenClass | None:
        own = (one.terms for one in classes(self.store) if one.id == self.trainee.class_id)
        standard = read_terms(next(own, None))
        return ChosenClass(standard, None) if standard else None

    def _class_house(self) -> ChosenHouse | None:
        """A trainee follows their class to a new house, unless they had chosen another."""
        trainee, chosen = self.trainee, self.school_class
        if chosen is None or chosen.house is None:
            return None
        if trainee.class_id or trainee.house is None:
            return chosen.house
        before = read_terms(trainee.class_terms)
        followed = before and before.house and rules_of(before.house) == rules_of(trainee.house)
        return chosen.house if followed and chosen.house.source else None

    def _remember_class(self) -> None:
        chosen, trainee = self.school_class, self.trainee
        kept = (terms_text(chosen.standard), chosen.source) if chosen else (None, None)
        if kept != (trainee.class_terms, trainee.class_source):
            self.trainee = self.store.remember_class(trainee, *kept)


def audition_date(text: str, today: date) -> date:
    """From a date, or a number of days. Raises `UpcardError` for anything else."""
    text = text.strip()
    try:
        if text.isdecimal() and len(text) <= 4:
            day = today + timedelta(days=int(text))
        else:
            day = datetime.strptime(text, "%Y-%m-%d").date()
    except ValueError:
        example = today + timedelta(days=30)
        raise UpcardError(f"Write the date as {example}, or the days as 30.") from None
    if day < today:
        raise UpcardError(f"{day} is in the past.")
    return day


class NameOffered(NamedTuple):
    name: str
    house: House | None = None
    new: bool = False


def names_offered(known: list[Trainee], typed: str) -> list[NameOffered]:
    """A whole name comes before any that it is part of, so Ann's answers never go to Anna."""
    wanted = unaccented_key(typed)
    found = [one for one in known if wanted in unaccented_key(one.name)]
    keys = (name_key, spelling_key, unaccented_key)
    found.sort(key=lambda one: [key(one.name) != key(typed) for key in keys])
    exact, spelt, alike = (sum(key(one.name) == key(typed) for one in found) for key in keys)
    offered = [NameOffered(one.name, one.house) for one in found]
    if name_key(typed) and not exact and spelt != 1:
        offered.insert(alike, NameOffered(typed.strip(), new=True))
    return offered
