"""The first screen: pick a trainee, or type a new name."""

from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Static

from trainer.store.records import MAX_NAME, name_key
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
        yield KeyBar(("enter", "choose"), ("up", "move"), ("ctrl+q", "quit"))

    def on_mount(self) -> None:
        self._known = self.trainer.store.trainees()
        self._offer()

    def on_input_changed(self) -> None:
        self._offer()

    def pressed(self, key: str, event: events.Key) -> None:
        self._offer()  # a quick Enter overtakes the news of the letters before it
        if key == "escape" and self.trainer.signed_in:
            self.trainer.go_home()
        else:
            super().pressed(key, event)

    def _offer(self) -> None:
        """The name as typed comes first, so that Ann's answers never go to Anna."""
        typed = self.query_one(Line).value
        if typed == self._typed:
            return
        self._typed = typed
        sign_in, wanted = self.trainer.sign_in, name_key(typed)
        found = [one for one in self._known if wanted in name_key(one.name)]
        found.sort(key=lambda one: name_key(one.name) != wanted)
        items = [
            Item("", one.name, partial(sign_in, one.name), one.house.name if one.house else "")
            for one in found
        ]
        if wanted and not (found and name_key(found[0].name) == wanted):
            items.insert(0, Item("", typed.strip(), partial(sign_in, typed), "a new trainee"))
        self.items = items
        self.move_to(0)
