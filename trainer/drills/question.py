"""A question, and the grade of an answer to it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from blackjack.house import House
from blackjack.mistakes import EXPLANATIONS
from blackjack.money import Money
from trainer.drills.scene import Scene, scene_fields
from trainer.drills.skills import SKILLS


class Choice(NamedTuple):
    key: str
    label: str  # also the answer as it is stored
    seat: int | None = None  # where the answer is a seat, pointing at that seat gives it


class Grade(NamedTuple):
    correct: bool
    given: str  # the answer, spelled as it is stored
    mistake: str | None = None  # its name in the catalogue
    note: str = ""  # what the catalogue does not say of this answer

    @property
    def explanation(self) -> str:
        return f"{EXPLANATIONS[self.mistake] if self.mistake else ''} {self.note}".strip()


@dataclass(frozen=True, kw_only=True)
class Ask:
    """What a drill makes. It is answered by a key, from the rack, or else by typing."""

    prompt: str
    scene: Scene
    expected: str  # as it is stored: `17`, `hit`, `37.50`
    working: str
    grade: Callable[[str], Grade | None]  # None for text that is no answer
    spoken: str = ""  # the right answer as a dealer says it, where `expected` is not that
    choices: tuple[Choice, ...] = ()
    rack: tuple[Money, ...] = ()  # at most nine chips; the answer is those taken: `25 5 5 2.50`
    hint: str = ""  # what an answer looks like
    frames: tuple[Scene, ...] = ()  # shown one after another before `scene`, off the clock
    solution: Scene | None = None  # the felt to show beside the working, where it differs
    effort: int = 100  # the target, as a percentage of the drill's
    code: str = ""  # what is asked, such as `total` or `request`: no code reads the prompt
    values: Mapping[str, Any] = field(default_factory=dict)  # what only the prompt tells


@dataclass(frozen=True, kw_only=True)
class Question(Ask):
    """An `Ask` with its place in the course."""

    skill: str
    level: int
    house: House  # in a sitting from the floor it changes from one question to the next
    from_log: bool = False  # the very hand that a dealer got wrong

    @classmethod
    def of(cls, ask: Ask, skill: str, level: int, house: House) -> "Question":
        return cls(**vars(ask), skill=skill, level=level, house=house)

    @property
    def drill(self) -> str:
        return SKILLS[self.skill].drill

    @property
    def right_answer(self) -> str:
        return self.spoken or self.expected

    @property
    def fields(self) -> dict[str, object]:
        """The question as it is stored."""
        fields = {**scene_fields(self.scene), "prompt": self.prompt}
        return fields | {"from_log": True} if self.from_log else fields


def effort_for(cards: int, usual: int) -> int:
    """Each card beyond the drill's usual number adds 15% to the target."""
    return 100 + 15 * max(cards - usual, 0)
