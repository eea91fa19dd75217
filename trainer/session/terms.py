"""An exam's terms as they are stored, and whether an exam was sat on a class's terms."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from enum import Enum, auto
from functools import lru_cache
from typing import Any, NamedTuple

from blackjack.house import CLASSIC
from blackjack.house_file import house_from_toml, house_toml
from support.errors import UpcardError
from trainer.drills.skills import DRILLS
from trainer.session.exam import exam_mix
from trainer.session.standard import CARD_MIX, EXAM_RANGES, Standard
from trainer.store import Sitting, Store, Trainee
from trainer.store.classes import classes, save_class
from trainer.store.houses import rules_of
from trainer.store.records import name_key

# The second is what a class file means if it sets nothing.
_UPCARDS_OWN = (Standard(), Standard(mix=CARD_MIX, floor=False))


def terms_text(standard: Standard) -> str:
    """Every target is written out, so that a later change of a default does not alter it."""
    terms = {
        "name": standard.name,
        "house": standard.house and house_toml(standard.house),
        "targets": {drill: standard.drill_target(drill) for drill in DRILLS},
        "mix": {drill: share for drill, share in standard.mix.items() if share},
        "floor": standard.floor,
        **{key: getattr(standard, key) for key in EXAM_RANGES},
    }
    return json.dumps(terms, ensure_ascii=False)


@lru_cache(maxsize=512)
def read_terms(text: str | None) -> Standard | None:
    """None for text that is not terms: it may have come in anyone's export."""
    try:
        terms = json.loads(text or "")
        if not isinstance(terms["name"], str):
            return None
        house = terms["house"] and house_from_toml(terms["house"], "a class's house")
        return Standard(
            name=terms["name"],
            house=house or None,
            targets=_by_drill(terms["targets"]),
            mix=_by_drill(terms["mix"]),
            floor=terms["floor"] is True,
            **{key: _whole(terms[key], *limits) for key, limits in EXAM_RANGES.items()},
        )
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return None


def _by_drill(numbers: dict[str, Any]) -> dict[str, int]:
    return {drill: _whole(number, 1, 10**6) for drill, number in numbers.items() if drill in DRILLS}


def _whole(value: object, low: int, high: int) -> Any:
    if type(value) is not int or not low <= value <= high:
        raise ValueError(value)
    return value


def meets(sat: Standard, required: Standard) -> bool:
    """The same house and mix, and in no way easier."""
    house = sat.house or required.house or CLASSIC
    if required.house and rules_of(house) != rules_of(required.house):
        return False
    try:
        paper = exam_mix(sat, house)
        if paper != exam_mix(replace(required, questions=sat.questions), house):
            return False
    except UpcardError:
        return False
    at_least = ("questions", "level", "pass_accuracy", "floor")
    return all(getattr(sat, key) >= getattr(required, key) for key in at_least) and all(
        sat.drill_target(drill) * sat.pass_pace <= required.drill_target(drill) * required.pass_pace
        for drill in paper
    )


def set_class(store: Store, standard: Standard, source: str) -> None:
    """An instructor's word that this class file is the class's. A trainee's copy never is."""
    save_class(store, standard.name, terms_text(standard), source=source)


class Held(NamedTuple):
    """The terms that one trainee is held to."""

    standard: Standard | None
    by_instructor: bool  # if not, Upcard's own terms must be met too


class Objection(Enum):
    """Why an exam does not count towards being ready."""

    MOCK = auto()
    EXCUSED = auto()
    TARGETS_NOT_KEPT = auto()
    OTHER_HOUSE = auto()
    OTHER_TERMS = auto()
    NOT_NAMED = auto()  # easier than Upcard's own terms, on no instructor's word


NOT_COUNTED = {
    Objection.MOCK: "A mock exam does not count towards being ready.",
    Objection.EXCUSED: "An exam that is cut off does not count either way.",
    Objection.TARGETS_NOT_KEPT: "It does not count towards being ready: its targets were not kept.",
    Objection.OTHER_HOUSE: "It does not count towards being ready: your class deals another house.",
    Objection.OTHER_TERMS: "It does not count towards being ready: it is not on your class's terms."
    " Ask your instructor for the class file.",
    Objection.NOT_NAMED: "It counts towards being ready only once an instructor names this class"
    " file, since its terms fall short of Upcard's own.",
}


class ClassTerms:
    """Which exams count towards being ready.

    An exam must meet `given` as well. Anyone can give a file, so it never makes more exams count.
    """

    def __init__(self, store: Store, given: Standard | None = None) -> None:
        self._given = given
        with store.connection.reading():
            self._classes = classes(store)
            self._usual = _usual_terms(store.trainees())

    def held(self, trainee: Trainee) -> Held:
        if standard := self._set_for(trainee):
            return Held(standard, True)
        own = read_terms(trainee.class_terms)
        return Held(self._given or (own and self._usual.get(name_key(own.name), own)), False)

    def counted(self, trainee: Trainee, exams: Iterable[Sitting]) -> list[Sitting]:
        return [exam for exam in exams if not self.objection(trainee, exam)]

    def objection(self, trainee: Trainee, exam: Sitting) -> Objection | None:
        if exam.mock:
            return Objection.MOCK
        if exam.excused and exam.passed is None:
            return Objection.EXCUSED
        if exam.terms is None:
            # Format 1 did not keep an exam's targets, so they cannot be shown to be the class's.
            named = self._given or self._set_for(trainee)
            return Objection.TARGETS_NOT_KEPT if named else None
        sat = read_terms(exam.terms)
        return self.objection_to(trainee, sat) if sat else Objection.OTHER_TERMS

    def objection_to(self, trainee: Trainee, sat: Standard) -> Objection | None:
        """For a full exam on these terms, which name the house that it is sat in."""
        held, by_instructor = self.held(trainee)
        held = held or (self._usual.get(name_key(sat.name)) if sat.name else None)
        for required in filter(None, (held, self._given)):
            if sat.house and required.house and rules_of(sat.house) != rules_of(required.house):
                return Objection.OTHER_HOUSE
            if not meets(sat, required):
                return Objection.OTHER_TERMS
        if by_instructor or any(meets(sat, own) for own in _UPCARDS_OWN):
            return None
        return Objection.NOT_NAMED

    def _set_for(self, trainee: Trainee) -> Standard | None:
        """Their class; or else the file of their class's name; or else the file last opened."""
        own = read_terms(trainee.class_terms)
        latest_first = self._classes[::-1]
        found = [
            *(one for one in latest_first if one.id == trainee.class_id),
            *(one for one in latest_first if own and name_key(one.name) == name_key(own.name)),
            *(one for one in latest_first if one.source),
        ]
        return read_terms(found[0].terms) if found else None


def _usual_terms(trainees: list[Trainee]) -> dict[str, Standard]:
    """For each class's name, the terms in most trainees' copies; in a tie, the hardest."""
    by_name: dict[str, list[tuple[Standard, int]]] = {}
    for text, count in Counter(one.class_terms for one in trainees).items():
        if standard := read_terms(text):
            by_name.setdefault(name_key(standard.name), []).append((standard, count))

    def usual(copies: list[tuple[Standard, int]]) -> Standard:
        most = max(count for _, count in copies)
        tied = [standard for standard, count in copies if count == most]
        return max(tied, key=lambda one: sum(meets(one, other) for other in tied))

    return {name: usual(copies) for name, copies in by_name.items()}
