"""A missed question again, on the felt, with the right answer and the working."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical

from blackjack.mistakes import EXPLANATIONS
from trainer.drills.scene import scene_from_fields
from trainer.drills.skills import skill_title
from trainer.scores import words
from trainer.scores.history import Asked
from trainer.tui.drawing import colours
from trainer.tui.drawing.charts import QUIET, stacked, text
from trainer.tui.drawing.picture import NOTHING, Ink, Picture, flow
from trainer.tui.screens.tabbed import SizedScreen
from trainer.tui.widgets.bars import KeyBar, TopBar
from trainer.tui.widgets.drawn import Sketch
from trainer.tui.widgets.felt import Felt


class MissView(Vertical):
    DEFAULT_CSS = """
    MissView Sketch { height: 7; padding: 0 1; background: $surface; }
    .-tall MissView Sketch { height: 10; padding: 1 2; }
    """
    SCOPED_CSS = False
    miss: Asked | None = None

    def compose(self) -> ComposeResult:
        yield Felt()
        yield Sketch(self._lesson)

    def show(self, miss: Asked) -> None:
        self.miss = miss
        self.query_one(Felt).show(scene_from_fields(miss.question), miss.house)
        self.query_one(Sketch).redraw()

    def _lesson(self, width: int, height: int) -> Picture:
        if (miss := self.miss) is None:
            return NOTHING
        answers = [
            text(f"✗ Gave {miss.given}", width, Ink(colours.WRONG, bold=True), lines=1),
            text(f"✓ Answer {miss.expected}", width, Ink(colours.RIGHT, bold=True), lines=1),
            text(EXPLANATIONS.get(miss.mistake or "", ""), width, Ink(colours.GOLD), lines=2),
        ]
        asked = stacked(
            text(str(miss.question.get("prompt", "")), width, QUIET, lines=2),
            flow(answers, width, gap=3, align="start"),
        )
        return stacked(asked, text(miss.working, width, lines=height - asked.height))


class MissPage(SizedScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,down,space,enter", "move(1)"),
        Binding("left,up", "move(-1)"),
    ]

    def __init__(self, misses: Sequence[Asked], place: int) -> None:
        super().__init__()
        self._misses, self.place = misses, place

    def compose(self) -> ComposeResult:
        yield TopBar()
        yield MissView()
        yield KeyBar(("left", "later"), ("right", "earlier"), ("escape", "back"))

    def on_mount(self) -> None:
        self.action_move(0)

    def action_move(self, by: int) -> None:
        self.place = (self.place + by) % len(self._misses)
        miss = self._misses[self.place]
        title = f"Miss {self.place + 1} of {len(self._misses)}: {skill_title(miss.skill)}"
        self.query_one(TopBar).show(title, words.minute(miss.at))
        self.query_one(MissView).show(miss)
