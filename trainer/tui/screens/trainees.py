"""The first screen: pick a trainee, or type a new name."""

from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Static

from trainer.session.visit import NameOffered, names_offered
from trainer.store.records import MAX_NAME
from trainer.tui.drawing.banner import banner
from trainer.tui.drawing.menus import Item
from trainer.tui.screens.menu import MenuScreen
from trainer.tui.widgets.bars import KeyBar, TopBar
from trainer.tui.widgets.drawn import Sketch
from trainer.tui.widgets.line import Line


class Trainees(MenuScreen):
    DEFAULT_CSS = """
    Trainees .banner { height: 1fr; background: $felt; }
    Trainees .rail { background: $rail; color: $primary; text-style: bold; text-align: center; }
    Trainees Vertical { height: 10; padding: 1 0; align-horizontal: center; }
    Trainees.-tall Vertical { height: 16; }
    Trainees Line { width: 64; margin-bottom: 1; }
    Trainees .names { width: 64; height: 1fr; }
    """
    _typed: str | None = None

    def compose(self) -> ComposeResult:
        yield TopBar("Welcome")
        yield Sketch(partial(banner, None), "banner")
        yield Static("Who is dealing?", classes="rail")
        with Vertical():
            yield Line("Type your name", MAX_NAME)
            yield Sketch(self.draw_menu, "names")
        instructor = ("f2", "instructor: open the class")
        yield KeyBar(("enter", "choose"), ("up", "move"), instructor, ("ctrl+q", "quit"))

    def on_mount(self) -> None:
        self._known = self.visit.store.trainees()
        self._offer()

    def on_input_changed(self) -> None:
        self._offer()

    def pressed(self, key: str, event: events.Key) -> None:
        self._offer()  # a quick Enter overtakes the news of the letters before it
        if key == "escape" and self.visit.signed_in:
            self.trainer.go_home()
        elif key == "f2":
            self.trainer.open_class()
        else:
            super().pressed(key, event)

    def _offer(self) -> None:
        typed = self.query_one(Line).value
        if typed == self._typed:
            return
        self._typed = typed
        self.items = [
            Item("", one.name, partial(self.trainer.sign_in, one.name), _note(one))
            for one in names_offered(self._known, typed)
        ]
        self.move_to(0)


def _note(offered: NameOffered) -> str:
    if offered.new:
        return "a new trainee"
    return offered.house.name if offered.house else ""
