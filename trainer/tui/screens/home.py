"""Home: what to do next, and where the trainee stands."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.screen import Screen

from trainer.course.today import today_of
from trainer.scores.standing import Standing, countdown_of, standing_of
from trainer.session import notices
from trainer.tui.drawing.banner import banner
from trainer.tui.drawing.menus import Item
from trainer.tui.drawing.picture import Picture
from trainer.tui.drawing.standing import days_picture, standing_picture
from trainer.tui.screens.drills import Drills
from trainer.tui.screens.help import exam_notice, home_help
from trainer.tui.screens.houses import Houses
from trainer.tui.screens.learn import Learn
from trainer.tui.screens.menu import MenuScreen
from trainer.tui.screens.settings import Settings
from trainer.tui.widgets.bars import KeyBar, TopBar
from trainer.tui.widgets.drawn import Sketch

if TYPE_CHECKING:
    from audit.findings import Finding


class Home(MenuScreen):
    DEFAULT_CSS = """
    Home .banner { height: 1fr; background: $felt; }
    Home .rail { height: 1; background: $rail; }
    Home Horizontal { height: 11; padding: 0 1; align-horizontal: center; }
    Home.-tall Horizontal { height: 15; padding: 2 1; }
    Home .menu { width: 48; }
    Home.-wide .menu { width: 60; }
    Home .standing { width: 30; padding-left: 3; }
    Home.-wide .standing { width: 52; padding-left: 10; }
    """
    _standing: Standing
    _suggested = ""  # the key of what is best done next

    def compose(self) -> ComposeResult:
        self._take_stock()
        yield TopBar(self.visit.standard.name or "Home", self.visit.who)
        yield Sketch(partial(banner, self.visit.house.rules), "banner")
        yield Sketch(self._rail, "rail")
        with Horizontal():
            yield Sketch(self.draw_menu, "menu")
            yield Sketch(self._draw_standing, "standing")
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
        app, visit, day = self.trainer, self.visit, date.today()
        store, trainee, house = visit.store, visit.trainee, visit.house.rules
        course = visit.course()
        self._today = today = today_of(store, trainee, house, course, day)
        self._standing = standing_of(store, trainee, house)
        self._beginner = not (course.begun or course.experienced)
        self._countdown = countdown_of(trainee, course, self._standing, day)
        self.items = [
            self._page("l", "Learn", Learn, notices.course_note(course)),
            Item("y", "Today", self._begin_today, notices.today_note(today)),
            Item("p", "Practice", partial(app.begin, visit.plan), "What you need most, mixed"),
            self._page("d", "Drills", Drills, "One drill, or a timed sprint"),
            self._page("e", "Exam", self._exam, "Against the pass mark"),
            self._page("s", "Scores", self._scores, "Your skills, trend and misses"),
            self._page("c", "Class", self._classroom, "Who is ready, what to teach"),
            self._page("a", "Audit", self._audit, "Check a log of real hands"),
            self._page("h", "House", Houses, house.name),
            self._page("m", "Settings", Settings, "My class, my audition date"),
            Item("t", "Trainee", app.pick_trainee, trainee.name),
        ]
        suggested = "l" if course.next and not course.experienced else "p" if today.done else "y"
        if suggested != self._suggested:
            self._suggested = suggested
            self.cursor = [item.key for item in self.items].index(suggested)

    def _begin_today(self) -> None:
        if self._today.questions:
            self.trainer.begin(self.visit.plan_for("today"))
        else:
            self.app.push_screen(Learn())

    def _rail(self, width: int, height: int) -> Picture:
        return days_picture(self._today, self._countdown, width)

    def _draw_standing(self, width: int, height: int) -> Picture:
        return standing_picture(self._standing, self._countdown, width, height, new=self._beginner)

    def _page(self, key: str, title: str, make: Callable[[], Screen[None]], note: str) -> Item:
        def show() -> None:
            with self.trainer.explaining():
                self.app.push_screen(make())

        return Item(key, title, show, note)

    def _exam(self) -> Screen[None]:
        visit, plan = self.visit, self.visit.exam_plan
        notice = notices.exam_notice(
            plan, visit.house.rules, visit.course(), visit.exam_objection()
        )
        return exam_notice(notice, partial(self.trainer.begin, plan))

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
            app.begin(replace(self.visit.plan, mode="floor", findings=tuple(findings)))

        return AuditSetup(self.visit.house.rules, self.visit.house.source, drill_floor)
