"""A trainee's own settings: their class, their audition, and numbers on the chips."""

from datetime import date

from textual import events
from textual.app import ComposeResult

from trainer.session.launch import choose_class
from trainer.session.visit import audition_date
from trainer.tui.drawing.charts import PLAIN, text
from trainer.tui.drawing.menus import Item
from trainer.tui.drawing.picture import Picture
from trainer.tui.screens.menu import MenuScreen
from trainer.tui.screens.prompt import Prompt
from trainer.tui.widgets.bars import KeyBar, TopBar
from trainer.tui.widgets.drawn import Sketch

_NONE = "none"


class Settings(MenuScreen):
    DEFAULT_CSS = """
    Settings .menu { height: 7; padding: 1 1; }
    Settings .about { height: 1fr; padding: 1 3; background: $felt; }
    """

    def compose(self) -> ComposeResult:
        self._offer()
        yield TopBar("My settings", self.visit.who)
        yield Sketch(self.draw_menu, "menu")
        yield Sketch(self._about, "about")
        yield KeyBar(("enter", "change"), ("up", "move"), ("escape", "back"))

    def on_screen_resume(self) -> None:
        self._offer()
        self.redraw()

    def pressed(self, key: str, event: events.Key) -> None:
        if key == "escape":
            self.trainer.go_home()
        else:
            super().pressed(key, event)

    def _offer(self) -> None:
        trainee, chosen = self.visit.trainee, self.visit.school_class
        school_class = (chosen.standard.name or "unnamed") if chosen else _NONE
        numbers = "always shown" if trainee.chip_numbers else "hidden at level 3"
        self.items = [
            Item("c", "My class", self._ask_class, school_class),
            Item("a", "Audition date", self._ask_date, str(trainee.audition or _NONE)),
            Item("n", "Numbers on bets", self._turn_numbers, numbers),
        ]

    def _about(self, width: int, height: int) -> Picture:
        about = [
            "Your instructor's class file sets your house, your time targets and your exam, and it"
            f" is remembered. Your exam now: {self.visit.standard.exam_terms}.",
            "An audition is a casino's test of a new dealer. With its date, Home counts down the"
            " days and says what is left to do.",
            "At level 3 a bet shows only its chips, to be read by colour as at a real table. Keep"
            " the numbers on if you cannot tell the colours apart.",
        ]
        return text(about[self.cursor], min(width, 90), PLAIN, height)

    def _ask_class(self) -> None:
        def accept(path: str) -> None:
            self.visit.choose_class(None if path.lower() == _NONE else choose_class(path))
            self.app.pop_screen()

        note = "Your instructor has it. To leave your class, type none."
        question = "Where is the class file?"
        self.app.push_screen(Prompt("My class", question, "class.toml", note, accept))

    def _ask_date(self) -> None:
        def accept(typed: str) -> None:
            day = None if typed.lower() == _NONE else audition_date(typed, date.today())
            self.visit.set_audition(day)
            self.app.pop_screen()

        note = "Give the date, or the number of days from now. To clear it, type none."
        question = "When is your audition?"
        self.app.push_screen(Prompt("Audition date", question, "year-month-day", note, accept))

    def _turn_numbers(self) -> None:
        with self.trainer.explaining():
            self.visit.set_chip_numbers(not self.visit.trainee.chip_numbers)
        self.on_screen_resume()
