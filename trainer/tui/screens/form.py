"""A few lines to fill in."""

from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar, NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Label, Static

from blackjack.toml_file import SettingsError
from support.errors import UpcardError
from support.text import printable
from trainer.tui.screens.base import TrainerScreen
from trainer.tui.widgets.bars import KeyBar, TopBar
from trainer.tui.widgets.line import Line

_LONGEST = 2000


class Field(NamedTuple):
    name: str
    hint: str = ""
    value: str = ""


class Form(TrainerScreen):
    DEFAULT_CSS = """
    Form { background: $felt; align: center middle; }
    Form Vertical { width: 78; height: auto; padding: 1 2; background: $surface; }
    Form .title { color: $primary; text-style: bold; }
    Form .about { margin-bottom: 1; }
    Form Horizontal { height: 1; }
    Form.-tall Horizontal { margin-bottom: 1; }
    Form Label { width: 11; }
    Form Line { width: 1fr; }
    Form Line:focus { background: $background; }
    Form .problem { margin-top: 1; max-height: 5; color: $error; text-style: bold; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        # With priority, so that keys that are typed ahead go to the right line.
        Binding("down,tab", "app.focus_next", priority=True),
        Binding("up,shift+tab", "app.focus_previous", priority=True),
    ]

    def __init__(
        self,
        heading: str,
        about: str,
        fields: Sequence[Field],
        check: Callable[[Mapping[str, str]], Callable[[], object] | None],
    ) -> None:
        """`check` raises to keep the form open, and may give what to do once it has closed."""
        super().__init__()
        self._heading, self._about, self._check = heading, about, check
        self._lines = {field.name: Line(field.hint, _LONGEST) for field in fields}
        for field in fields:
            self._lines[field.name].select_on_focus = True
            self._lines[field.name].value = field.value

    def compose(self) -> ComposeResult:
        yield TopBar(self._heading)
        with Vertical():
            yield Static(self._heading, markup=False, classes="title")
            yield Static(printable(self._about), markup=False, classes="about")
            for name, line in self._lines.items():
                yield Horizontal(Label(name), line)
            yield Static(markup=False, classes="problem")
        onward = [("tab", "next field")] if len(self._lines) > 1 else []
        yield KeyBar(("enter", "done"), *onward, ("escape", "cancel"))

    def pressed(self, key: str, event: events.Key) -> None:
        if key == "escape":
            self.app.pop_screen()
        elif key == "enter":
            try:
                then = self._check({name: line.value.strip() for name, line in self._lines.items()})
            except (UpcardError, SettingsError) as error:
                self.query_one(".problem", Static).update(printable(str(error)))
                return
            self.app.pop_screen()
            if then:
                then()
