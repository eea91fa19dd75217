"""A question, and the grade of an answer to it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from blackjack.chips import tidy_chips
from blackjack.floor.colours import known_by_colour
from blackjack.house import House
from blackjack.mistakes import EXPLANATIONS
from blackjack.money import Money
from trainer.drills.scene import Scene, scene_fields
from trainer.drills.skills import SKILLS, TOP_LEVEL

MOST_CHIPS = 16  # that a stake is drawn with; a larger one is shown as its amount
_PER_COLOUR = 10  # percent of the target, to read one colour of a stake that has no number
# The questions with choices that cannot be answered without reading the stakes.
_READ_STAKES = ("wrong-seat", "call-bet")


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

    @property
    def seat_keys(self) -> dict[int, str]:
        """Where the answer is a seat, a click or a tap on that seat gives it."""
        return {choice.seat: choice.key for choice in self.choices if choice.seat is not None}


@dataclass(frozen=True, kw_only=True)
class Question(Ask):
    """An `Ask` with its place in the course."""

    skill: str
    level: int
    house: House  # in a sitting from the floor it changes from one question to the next
    from_log: bool = False  # the very hand that a dealer got wrong
    chip_effort: int = 0  # the part of `effort` that is for reading stakes by their colours

    @classmethod
    def of(cls, ask: Ask, skill: str, level: int, house: House) -> "Question":
        """At the top level the stakes show only their chips, as on a real table."""
        question = cls(**vars(ask), skill=skill, level=level, house=house)
        return question._without_numbers() if level == TOP_LEVEL else question

    def with_numbers(self) -> "Question":
        """The same question with each stake's amount beside it, and no time for reading chips."""
        return self._showing(chips_only=False, chip_effort=0)

    def _without_numbers(self) -> "Question":
        scene, chips = self.scene, self.house.chips
        stakes = {stake for shown in (*self.frames, scene) for stake in shown.stakes()}
        if not stakes or not known_by_colour(self.house) or max(stakes) > chips[-1] * MOST_CHIPS:
            return self
        stacks = {stake: tidy_chips(stake, chips) or () for stake in stakes}
        if not all(0 < len(stack) <= MOST_CHIPS for stack in stacks.values()):
            return self
        read = not self.choices or self.code in _READ_STAKES
        to_read = set(scene.stakes(scene.turn or None)) if read and self.code != "total" else ()
        colours = sum(len(set(stacks[stake])) for stake in to_read)
        # A miss is explained with the amounts in view.
        explained = replace(self, solution=self.solution or scene)
        return explained._showing(chips_only=True, chip_effort=_PER_COLOUR * colours)

    def _showing(self, *, chips_only: bool, chip_effort: int) -> "Question":
        return replace(
            self,
            scene=replace(self.scene, chips_only=chips_only),
            frames=tuple(replace(frame, chips_only=chips_only) for frame in self.frames),
            effort=self.effort - self.chip_effort + chip_effort,
            chip_effort=chip_effort,
        )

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
