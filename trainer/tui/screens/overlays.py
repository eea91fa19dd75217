"""Screens that cover another for a while: a pause, help, a failure, too small a window."""

from collections.abc import Callable, Sequence

from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.geometry import Size
from textual.widgets import Static

from support.text import printable
from trainer.tui.screens.base import TrainerScreen
from trainer.tui.widgets.bars import Key, KeyBar, TopBar

SMALLEST = Size(80, 24)


class Dialog(TrainerScreen):
    """It hides the table, so a pause is no time to think. `then` gets the key that closed it."""

    DEFAULT_CSS = """
    Dialog { background: $felt; align: center middle; }
    Dialog VerticalScroll {
        width: 78; height: auto; max-height: 100%; padding: 1 2;
        background: $surface; scrollbar-size-vertical: 1;
    }
    Dialog.-tall VerticalScroll { width: 86; padding: 1 4; border: thick $rail; }
    Dialog .title { color: $primary; text-style: bold; }
    Dialog .paragraph { margin-top: 1; }
    """

    def __init__(
        self,
        heading: str,
        paragraphs: Sequence[str],
        *keys: Key,
        then: Callable[[str], None] = lambda key: None,
    ) -> None:
        super().__init__()
        self.heading, self.paragraphs, self.keys, self.then = heading, paragraphs, keys, then

    def compose(self) -> ComposeResult:
        yield TopBar(self.heading)
        with VerticalScroll():
            yield Static(self.heading, markup=False, classes="title")
            for paragraph in self.paragraphs:
                text = "\n".join(map(printable, paragraph.split("\n")))
                yield Static(text, markup=False, classes="paragraph")
        yield KeyBar(*self.keys)

    def pressed(self, key: str, event: events.Key) -> None:
        if key != "up" and key in dict(self.keys):
            self.app.pop_screen()
            self.then(key)


class TooSmall(TrainerScreen):
    DEFAULT_CSS = """
    TooSmall { background: $felt; align: center middle; }
    TooSmall Static { text-align: center; }
    """

    @staticmethod
    def needed(size: Size) -> bool:
        return size.width < SMALLEST.width or size.height < SMALLEST.height

    def compose(self) -> ComposeResult:
        yield Static()

    def on_screen_resume(self) -> None:
        self.on_resize()

    def on_resize(self) -> None:
        size = self.app.size
        self.query_one(Static).update(
            f"This window is too small: {size.width}×{size.height}.\n"
            f"Upcard needs {SMALLEST.width}×{SMALLEST.height}. Enlarge it, or quit with Ctrl+Q."
        )
        if not self.needed(size) and self.app.screen is self:
            self.app.pop_screen()
