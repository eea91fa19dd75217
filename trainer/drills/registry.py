"""Finding a drill by name. Each is a module with `method` and `RECIPES`, one for each skill."""

from functools import lru_cache
from importlib import import_module
from random import Random
from typing import Protocol, cast

from blackjack.house import House
from trainer.drills.maker import Recipe, made
from trainer.drills.question import Question
from trainer.drills.skills import DRILLS, SKILLS


class _Module(Protocol):
    RECIPES: dict[str, Recipe]

    def method(self, house: House) -> list[str]: ...


def _module(drill: str) -> _Module:
    return cast(_Module, import_module(f"{__package__}.{drill.replace('-', '_')}"))


@lru_cache(maxsize=256)
def skills_for(house: House, drill: str | None = None) -> tuple[str, ...]:
    """The skills that can arise in this house, in order; of one drill, or of all."""
    if drill is None:
        return tuple(skill for name in DRILLS for skill in skills_for(house, name))
    return tuple(name for name, recipe in _module(drill).RECIPES.items() if recipe.arises(house))


def drills_for(house: House) -> tuple[str, ...]:
    return tuple(drill for drill in DRILLS if skills_for(house, drill))


def method(drill: str, house: House) -> list[str]:
    """The drill's help, as paragraphs of plain text."""
    return _module(drill).method(house)


def make_question(skill: str, level: int, house: House, rng: Random) -> Question:
    recipe = _module(SKILLS[skill].drill).RECIPES[skill]
    return Question.of(made(recipe.make, house, level, rng), skill, level, house)
