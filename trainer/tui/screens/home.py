"""Home: what to do next, and where the trainee stands."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.screen import Screen
from textual.widgets import Static

from trainer.scores.standing import Standing, standing_of
from trainer.tui.drawing.banner import banner
from trainer.tui.drawing.menus import Item
from trainer.tui.drawing.standing import standing_picture
from trainer.tui.screens.drills import Drills
from trainer.tui.screens.help import exam_notice, home_help
from trainer.tui.screens.houses import Houses
from trainer.tui.screens.menu import MenuScreen
from trainer.tui.widgets.bars import KeyBar, TopBar
from trainer.tui.widgets.drawn import Sketch

if TYPE_CHECKING:
    from audit.findings import Finding


class Home(MenuScreen):
    DEFAULT_CSS = """
    Home .banner { height: 1fr; background: $felt; }
    Home .rail { height: 1; background: $rail; }
    Home Horizontal { height: 10; padding: 1 1; align-horizontal: center; }
    Home.-tall Horizontal { height: 17; }
    Home .menu { width: 48; }
    Home.-wide .menu { width: 60; }
    Home .standing { width: 30; padding-left: 3; }
    Home.-wide .standing { width: 52; padding-left: 10; }
    """
    _standing: Standing

    def compose(self) -> ComposeResult:
        app, visit = self.trainer, self.visit
        self.items = [
            Item(
                "p", "Practice", lambda: app.begin(visit.launch.plan), "What you need most, mixed"
            ),
            self._page("d", "Drills", Drills, "One drill, or a timed sprint"),
            self._page("e", "Exam", self._exam, "Against the pass mark"),
            self._page("s", "Scores", self._scores, "Your skills, trend and misses"),
            self._page("c", "Class", self._classroom, "Who is ready, what to teach"),
            self._page("a", "Audit", self._audit, "Check a log of real hands"),
            self._page("h", "House", Houses, self.visit.house.rules.name),
            Item("t", "Trainee", app.pick_trainee, self.visit.trainee.name),
        ]
        self._take_stock()
        yield TopBar(self.visit.launch.plan.standard.name or "Home", self.visit.who)
        yield Sketch(partial(banner, self.visit.house.rules), "banner")
        yield Static(classes="rail")
        with Horizontal():
            yield Sketch(self.draw_menu, "menu")
            yield Sketch(lambda *size: standing_picture(self._standing, *size), "standing")
        yield KeyBar(("enter", "choose"), ("up", "move"), ("question_mark", "help"), ("q", "quit"))

    def on_screen_resume(self) -> None:
        self._take_stock()
        self.redraw()

    def pressed(self, key: str, event: events.Key) -> None:
        if key == "q":
            self.app.exit()
        elif key in ("question_mark", "f1"):
            self.app.push_screen(home_help())
        else:
            super().pressed(key, event)

    def _take_stock(self) -> None:
        self._standing = standing_of(self.visit.store, self.visit.trainee, self.visit.house.rules)

    def _page(self, key: str, title: str, make: Callable[[], Screen[None]], note: str) -> Item:
        def show() -> None:
            with self.trainer.explaining():
                self.app.push_screen(make())

        return Item(key, title, show, note)

    def _exam(self) -> Screen[None]:
        app, plan = self.trainer, self.visit.exam_plan
        return exam_notice(plan.standard, self.visit.house.rules, partial(app.begin, plan))

    def _scores(self) -> Screen[None]:
        from trainer.tui.screens.trainee_page import TraineePage

        return TraineePage(self.visit.store, self.visit.trainee, self.visit.house.rules)

    def _classroom(self) -> Screen[None]:
        from trainer.tui.screens.class_page import ClassPage

        return ClassPage(self.visit.store)

    def _audit(self) -> Screen[None]:
        from trainer.tui.screens.audit_setup import AuditSetup

        app = self.trainer

        def drill_floor(findings: Sequence["Finding"]) -> None:
            app.begin(replace(self.visit.launch.plan, mode="floor", findings=tuple(findings)))

        return AuditSetup(self.visit.house.rules, self.visit.house.source, drill_floor)
