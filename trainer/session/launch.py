"""What the command line asked for, and the house and first sitting that follow from it."""

import os
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, NamedTuple

from blackjack.house import CLASSIC, House
from blackjack.house_file import BUILT_IN, load_house
from blackjack.toml_file import SettingsError
from trainer.session.sittings import Plan
from trainer.session.standard import Standard
from trainer.session.terms import read_terms
from trainer.store import Trainee


class ChosenHouse(NamedTuple):
    rules: House
    source: str  # a built-in name, or a path that holds in any folder
    warning: str = ""


def choose_house(source: str) -> ChosenHouse:
    if source.strip().lower() in BUILT_IN:
        return ChosenHouse(load_house(source), source.strip().lower())
    path = os.path.expanduser(source)  # noqa: PTH111 (Path's raises on an unknown user)
    return ChosenHouse(load_house(path), str(Path(path).absolute()))


def remembered_house(trainee: Trainee) -> ChosenHouse:
    """A house file is read again, so that an instructor's changes to it take effect."""
    if trainee.house is None or not trainee.house_source:
        return ChosenHouse(trainee.house or CLASSIC, trainee.house_source or CLASSIC.name)
    try:
        return choose_house(trainee.house_source)
    except SettingsError as error:
        warning = f"It cannot be read, so its rules are as last chosen.\n\n{error}"
        return ChosenHouse(trainee.house, trainee.house_source, warning)


class ChosenClass(NamedTuple):
    standard: Standard
    source: str | None  # a path that holds in any folder; None where there is no file to read
    warning: str = ""

    @property
    def house(self) -> ChosenHouse | None:
        rules = self.standard.house
        return ChosenHouse(rules, self.standard.house_source or "") if rules else None


def choose_class(source: str | Path) -> ChosenClass:
    from trainer.session.class_file import load_class

    path = Path(os.path.expanduser(source))  # noqa: PTH111 (Path's raises on an unknown user)
    return ChosenClass(load_class(path), str(path.absolute()))


def remembered_class(trainee: Trainee) -> ChosenClass | None:
    """Like a house file, it is read again."""
    kept = read_terms(trainee.class_terms)
    if kept is None or not trainee.class_source:
        return ChosenClass(kept, None) if kept else None
    try:
        return choose_class(trainee.class_source)
    except SettingsError as error:
        warning = f"It cannot be read, so its terms are as last chosen.\n\n{error}"
        return ChosenClass(kept, trainee.class_source, warning)


@dataclass(frozen=True)
class Launch:
    plan: Plan  # of the first sitting
    at_once: bool = False  # deal as soon as the trainee is known
    name: str | None = None
    house: ChosenHouse | None = None
    log: Path | None = None
    dealer: str | None = None
    layout: Path | None = None
    school_class: ChosenClass | None = None
    opens: Literal["home", "learn", "class"] = "home"  # where no sitting starts at once
    # Entered while `log` is audited. What it gives is told the share done, from 0 to 1.
    progress: Callable[[], AbstractContextManager[Callable[[float], None] | None]] = nullcontext

    def with_files(self, house: str | None, class_file: Path | None) -> "Launch":
        """`house` overrides the class's."""
        chosen = None if house is None else choose_house(house)
        if class_file is None:
            return replace(self, house=chosen)
        named = choose_class(class_file)
        plan = replace(self.plan, standard=named.standard)
        return replace(self, plan=plan, house=chosen or named.house, school_class=named)

    def afterwards(self) -> "Launch":
        """The class and the seed hold for every sitting; the rest only if none was asked for."""
        if not self.at_once:
            return self
        plan = Plan(seed=self.plan.seed, standard=self.plan.standard)
        return Launch(plan, name=self.name, house=self.house, school_class=self.school_class)

    def first_plan(self, house: House) -> Plan:
        if self.log is None:
            return self.plan
        from trainer.drills.from_log.questions import dealer_errors

        guess = self.house is None and house != CLASSIC  # which `upcard audit` assumes too
        with self.progress() as tell:
            findings = dealer_errors(
                self.log, house, self.dealer, self.layout, guess=guess, progress=tell
            )
        return replace(self.plan, findings=findings)
