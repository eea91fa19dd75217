"""The course: its units, how each stands, and the placement check."""

from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal

from trainer.course.progress import Course, Step
from trainer.session import notices
from trainer.tui.drawing import colours
from trainer.tui.drawing.charts import PLAIN, TITLE, meter, stacked, text
from trainer.tui.drawing.menus import Item
from trainer.tui.drawing.picture import Ink, Picture
from trainer.tui.screens.menu import MenuScreen
from trainer.tui.screens.overlays import Dialog
from trainer.tui.widgets.bars import KeyBar, TopBar
from trainer.tui.widgets.drawn import Sketch


class Learn(MenuScreen):
    DEFAULT_CSS = """
    Learn .menu { width: 44; padding: 1 1; }
    Learn.-wide .menu { width: 54; padding: 1 2; }
    Learn .about { width: 1fr; padding: 1 2; background: $felt; }
    """
    previews = True
    _course: Course | None = None

    def compose(self) -> ComposeResult:
        self._take_stock()
        yield TopBar("Learn", self.visit.who)
        with Horizontal():
            yield Sketch(self.draw_menu, "menu")
            yield Sketch(self._about, "about")
        yield KeyBar(("enter", "start"), ("up", "move"), ("p", "placement"), ("escape", "back"))

    def on_screen_resume(self) -> None:
        self._take_stock()
        self.redraw()

    def pressed(self, key: str, event: events.Key) -> None:
        if key == "escape":
            self.trainer.back()
        else:
            super().pressed(key, event)

    def _take_stock(self) -> None:
        course = self.visit.course()
        if course != self._course:
            self.cursor = course.steps.index(course.next) if course.next else 0
        self._course, self._steps = course, course.steps
        self.items = [
            *(
                Item(
                    "",
                    f"{number:>2} {step.unit.title}",
                    partial(self._start, step),
                    notices.UNIT_STATES[step.state],
                    dim=bool(step.waits_for),
                )
                for number, step in enumerate(course.steps, 1)
            ),
            Item("p", "Placement check", self._place),
        ]

    def _start(self, step: Step) -> None:
        plan = self.visit.plan_for("learn", step.unit.name)
        if step.done or not step.waits_for or (self._course and self._course.experienced):
            self.trainer.begin(plan)
            return

        def decided(key: str) -> None:
            if key == "o":
                self.trainer.begin(plan)

        told = [notices.unit_notice(step).paragraphs[0]]
        keys = ("escape", "back"), ("o", "open it anyway")
        self.app.push_screen(Dialog(step.unit.title, told, *keys, then=decided))

    def _place(self) -> None:
        self.trainer.begin(self.visit.plan_for("placement"))

    def _about(self, width: int, height: int) -> Picture:
        steps, width = self._steps, min(width, 60)
        done = sum(step.done for step in steps)
        if self.cursor == len(steps):
            notice, parts = notices.placement_notice(), []
        else:
            step = steps[self.cursor]
            notice = notices.unit_notice(step)
            parts = [part.title for part in step.to_learn or step.unit.parts]
        quiet = Ink(colours.FELT_WORDS)
        return stacked(
            stacked(
                text(f"{done} of {len(steps)} units done", width, quiet),
                meter(done / len(steps), width),
            ),
            text(notice.heading, width, TITLE),
            *(text(paragraph, width, PLAIN) for paragraph in notice.paragraphs),
            stacked(*(text(f"· {title}", width, quiet, lines=1) for title in parts)),
            gap=1,
        )
