"""Scores rolled up by drill and by unit, for when no one skill has answers enough to judge."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Literal, NamedTuple

from blackjack.house import House
from trainer.course.units import units_for
from trainer.drills.skills import DRILLS, SKILLS
from trainer.scores.figures import Figures, figures_of
from trainer.scores.mastery import WINDOW
from trainer.store import Answer

Kind = Literal["drill", "unit"]


class Area(NamedTuple):
    kind: Kind
    name: str
    title: str
    skills: frozenset[str]
    latest: Sequence[Answer]  # the last `WINDOW` answers in any of its skills
    lately: Figures  # of those


def areas_of(answers: Sequence[Answer], house: House) -> list[Area]:
    """The drills and then the units that have answers. `answers` are oldest first."""
    groups: list[tuple[Kind, str, str, Iterable[str]]] = [
        ("drill", name, drill.title, [one for one in SKILLS if SKILLS[one].drill == name])
        for name, drill in DRILLS.items()
    ]
    groups += [("unit", unit.name, unit.title, unit.skills) for unit in units_for(house)]
    practised = {answer.skill for answer in answers}
    areas = []
    for kind, name, title, skills in groups:
        if own := practised.intersection(skills):
            latest = list(islice((one for one in reversed(answers) if one.skill in own), WINDOW))
            areas.append(Area(kind, name, title, frozenset(own), latest, figures_of(latest)))
    return areas


def weakness(figures: Figures) -> tuple[float, int]:
    """Sorts the least accurate first, and then, among those accurate enough, the slowest."""
    return 1 if figures.accurate else figures.correct / figures.answers, -figures.pace


def to_work_on(weak_skills: Mapping[str, tuple[str, Figures]], areas: Sequence[Area]) -> list[str]:
    """Titles, the weakest first. `weak_skills` has each one's title and figures, by its name.

    A drill or a unit is named only where nothing narrower accounts for it.
    """
    found, named = list(weak_skills.values()), set(weak_skills)
    for area in areas:
        if area.lately.weak and not named & area.skills:
            found.append((area.title, area.lately))
            named |= area.skills
    return [title for title, figures in sorted(found, key=lambda one: weakness(one[1]))]
