"""Choosing the house: a built-in one, or a file."""

from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from blackjack.house_file import BUILT_IN
from blackjack.toml_file import SettingsError
from support.text import printable
from trainer.session.launch import ChosenHouse, choose_house
from trainer.tui.drawing.menus import Item
from trainer.tui.drawing.picture import Picture
from trainer.tui.drawing.rule_card import rule_card
from trainer.tui.screens.base import TrainerScreen
from trainer.tui.screens.menu import MenuScreen
from trainer.tui.widgets.bars import KeyBar, TopBar
from trainer.tui.widgets.drawn import Sketch
from trainer.tui.widgets.line import Line

_LONGEST_PATH = 4096


class Houses(MenuScreen):
    DEFAULT_CSS = """
    Houses .menu { width: 24; padding: 1 1; }
    Houses.-tall .menu { width: 30; padding: 2 2; }
    Houses .rules { width: 1fr; background: $felt; }
    """
    previews = True

    def compose(self) -> ComposeResult:
        app = self.trainer
        self._houses = list(map(choose_house, BUILT_IN))
        sources = [house.source for house in self._houses]
        if self.visit.house.source not in sources:
            self._houses.append(self.visit.house)
        self.cursor = (*sources, self.visit.house.source).index(self.visit.house.source)
        self.items = [
            *(
                Item(str(number), house.rules.name, partial(app.choose_house, house))
                for number, house in enumerate(self._houses, 1)
            ),
            Item("f", "From a file…", lambda: self.app.push_screen(HouseFile())),
        ]
        yield TopBar("Whose rules do you deal?", self.visit.trainee.name)
        with Horizontal():
            yield Sketch(self.draw_menu, "menu")
            yield Sketch(self._rules, "rules")
        yield KeyBar(("enter", "choose"), ("up", "move"), ("escape", "back"))

    def pressed(self, key: str, event: events.Key) -> None:
        if key == "escape":
            self.trainer.back()
        else:
            super().pressed(key, event)

    def _rules(self, width: int, height: int) -> Picture:
        house: ChosenHouse | None = (*self._houses, None)[self.cursor]
        return rule_card(house and house.rules, width, height)


class HouseFile(TrainerScreen):
    DEFAULT_CSS = """
    HouseFile { background: $felt; align: center middle; }
    HouseFile Vertical { width: 76; height: auto; padding: 1 3; background: $surface; }
    HouseFile .title { color: $primary; text-style: bold; }
    HouseFile Line { margin: 1 0; }
    HouseFile .problem { color: $error; }
    """

    def compose(self) -> ComposeResult:
        yield TopBar("House file", self.visit.trainee.name)
        with Vertical():
            yield Static("Where is the house file?", classes="title")
            yield Line("my-casino.toml", _LONGEST_PATH)
            yield Static("To start one, run: upcard houses classic > my-casino.toml", id="note")
        yield KeyBar(("enter", "open"), ("escape", "back"))

    def pressed(self, key: str, event: events.Key) -> None:
        # A file dragged into a terminal arrives in quotes.
        path = self.query_one(Line).value.strip().strip("'\"")
        if key == "escape":
            self.app.pop_screen()
        elif key == "enter" and path:
            try:
                self.trainer.choose_house(choose_house(path))
            except SettingsError as error:
                note = self.query_one("#note", Static).add_class("problem")
                note.update(Content(printable(str(error))[-600:]))
