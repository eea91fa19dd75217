"""Choosing the house: a built-in one, or a file."""

from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal

from blackjack.house_file import BUILT_IN
from trainer.session.launch import ChosenHouse, choose_house
from trainer.session.notices import HOUSE_FOR_BEGINNERS, house_advice
from trainer.tui.drawing.charts import PLAIN, text
from trainer.tui.drawing.menus import Item
from trainer.tui.drawing.picture import Picture
from trainer.tui.drawing.rule_card import rule_card
from trainer.tui.screens.menu import MenuScreen
from trainer.tui.screens.prompt import Prompt
from trainer.tui.widgets.bars import KeyBar, TopBar
from trainer.tui.widgets.drawn import Sketch

_KEYS = "1234567890abcde"


class Houses(MenuScreen):
    DEFAULT_CSS = """
    Houses .menu { width: 24; padding: 1 1; }
    Houses.-tall .menu { width: 30; padding: 2 2; }
    Houses Horizontal { height: 1fr; }
    Houses .advice { height: 2; padding: 0 1; background: $rail; }
    Houses .rules { width: 1fr; background: $felt; }
    """
    previews = True

    def compose(self) -> ComposeResult:
        app = self.trainer
        self._houses = list(map(choose_house, BUILT_IN))
        sources = [house.source for house in self._houses]
        if self.visit.house.source not in sources:
            self._houses.append(self.visit.house)
        first = self.visit.house.source if self.visit.trainee.house else HOUSE_FOR_BEGINNERS
        self.cursor = (*sources, first).index(first)
        self.items = [
            *(
                Item(key, house.rules.name, partial(app.choose_house, house))
                for key, house in zip(_KEYS, self._houses, strict=False)
            ),
            Item("f", "From a file…", lambda: self.app.push_screen(HouseFile())),
        ]
        yield TopBar("Whose rules do you deal?", self.visit.trainee.name)
        with Horizontal():
            yield Sketch(self.draw_menu, "menu")
            yield Sketch(self._rules, "rules")
        yield Sketch(self._advice, "advice")
        yield KeyBar(("enter", "choose"), ("up", "move"), ("escape", "back"))

    def pressed(self, key: str, event: events.Key) -> None:
        if key == "escape":
            self.trainer.back()
        else:
            super().pressed(key, event)

    def _advice(self, width: int, height: int) -> Picture:
        source = (*(house.source for house in self._houses), "")[self.cursor]
        return text(house_advice(source), width, PLAIN, height)

    def _rules(self, width: int, height: int) -> Picture:
        house: ChosenHouse | None = (*self._houses, None)[self.cursor]
        return rule_card(house and house.rules, width, height)


class HouseFile(Prompt):
    def __init__(self) -> None:
        super().__init__(
            "House file",
            "Where is the house file?",
            "my-casino.toml",
            "To start one, run: upcard houses classic > my-casino.toml",
            lambda path: self.trainer.choose_house(choose_house(path)),
        )
