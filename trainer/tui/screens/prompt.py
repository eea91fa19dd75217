"""A screen that asks for one line: a file's path, or a date."""

from collections.abc import Callable

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from blackjack.toml_file import SettingsError
from support.errors import UpcardError
from support.text import printable
from trainer.tui.screens.base import TrainerScreen
from trainer.tui.widgets.bars import KeyBar, TopBar
from trainer.tui.widgets.line import Line

_LONGEST = 4096


class Prompt(TrainerScreen):
    """`accept` moves on from here, or raises an error, which is shown under the line."""

    DEFAULT_CSS = """
    Prompt { background: $felt; align: center middle; }
    Prompt Vertical { width: 76; height: auto; padding: 1 3; background: $surface; }
    Prompt .title { color: $primary; text-style: bold; }
    Prompt Line { margin: 1 0; }
    Prompt .problem { color: $error; }
    """

    def __init__(
        self, heading: str, question: str, example: str, note: str, accept: Callable[[str], None]
    ) -> None:
        super().__init__()
        self.heading, self._question, self._example = heading, question, example
        self._note, self._accept = note, accept

    def compose(self) -> ComposeResult:
        yield TopBar(self.heading)
        with Vertical():
            yield Static(self._question, classes="title")
            yield Line(self._example, _LONGEST)
            yield Static(self._note, markup=False, id="note")
        yield KeyBar(("enter", "done"), ("escape", "back"))

    def pressed(self, key: str, event: events.Key) -> None:
        # A file dragged into a terminal arrives in quotes.
        text = self.query_one(Line).value.strip().strip("'\"")
        if key == "escape":
            self.app.pop_screen()
        elif key == "enter" and text:
            try:
                self._accept(text)
            except (SettingsError, UpcardError) as error:
                note = self.query_one("#note", Static).add_class("problem")
                note.update(Content(printable(str(error))[-600:]))
