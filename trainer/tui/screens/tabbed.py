"""A page of figures: tiles on a strip of felt, and tabs below. Scores and audits are such pages."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.widget import Widget

from trainer.tui.drawing import charts, colours
from trainer.tui.drawing.picture import Ink, Picture, beside, clickable, words
from trainer.tui.screens.base import TrainerScreen
from trainer.tui.screens.overlays import Dialog
from trainer.tui.widgets.bars import Key, KeyBar, TopBar
from trainer.tui.widgets.drawn import Sketch

TABS_HELP = "Tab, or a tab's number, opens it. Page Up, Page Down, Home and End move in a list."
WAYS_OUT = (("question_mark", "help"), ("escape", "back"))


class Tab(NamedTuple):
    title: str
    body: Widget
    keys: Sequence[Key] = ()


class SizedScreen(TrainerScreen):
    """What has the class `wide` shows only on a wide screen, and `narrow` only on others."""

    SCOPED_CSS = False
    DEFAULT_CSS = """
    SizedScreen.-narrow .wide, SizedScreen.-wide .narrow { display: none; }
    SizedScreen .note { height: 2; padding: 0 1; }
    SizedScreen .note.deep { height: 3; }
    SizedScreen .aside { width: 50; height: 1fr; margin-left: 1; padding: 1 2; }
    SizedScreen .aside, SizedScreen .note { background: $surface; }
    """
    HELP_TEXT: ClassVar[Sequence[str]] = ()

    def pressed(self, key: str, event: events.Key) -> None:
        if key == "escape":
            self.go_back()
        elif key in ("question_mark", "f1") and self.HELP_TEXT:
            self.app.push_screen(Dialog("Help", self.HELP_TEXT, ("escape", "back")))

    def go_back(self) -> None:
        self.app.pop_screen()

    def redraw(self) -> None:
        for sketch in self.query(Sketch):
            sketch.redraw()


class TabbedPage(SizedScreen):
    AUTO_FOCUS = ""
    DEFAULT_CSS = """
    TabbedPage .tiles { height: 2; background: $felt; }
    TabbedPage.-tall .tiles { height: 5; }
    TabbedPage .tabs { height: 1; background: $felt-shade; }
    TabbedPage.-tall .body { padding: 1 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "turn(1)"),
        Binding("shift+tab", "turn(-1)"),
    ]

    def __init__(self, bar: TopBar, tiles: Sequence[charts.Tile], tabs: Sequence[Tab]) -> None:
        super().__init__()
        self._bar, self._tiles, self._tabs = bar, tiles, tabs
        self.tab = 0

    def compose(self) -> ComposeResult:
        yield self._bar
        yield Sketch(lambda width, height: charts.tiles(self._tiles, width, height), "tiles")
        yield Sketch(self._tab_names, "tabs")
        yield Container(*(tab.body for tab in self._tabs), classes="body")
        yield KeyBar()

    @property
    def first_tab(self) -> int:
        return 0

    def on_mount(self) -> None:
        self.open_tab(self.first_tab)

    def open_tab(self, number: int) -> None:
        self.tab = number
        for other, tab in enumerate(self._tabs):
            tab.body.display = other == number
        _, body, keys = self._tabs[number]
        self.set_focus(next((w for w in (body, *body.query("*")) if w.can_focus), None))
        self.query_one(KeyBar).show(*keys, ("tab", "next"), *WAYS_OUT)
        self.redraw()

    def action_turn(self, by: int) -> None:
        self.open_tab((self.tab + by) % len(self._tabs))

    def pressed(self, key: str, event: events.Key) -> None:
        super().pressed(key, event)
        if key in map(str, range(1, len(self._tabs) + 1)):
            self.open_tab(int(key) - 1)

    def on_rows_moved(self) -> None:
        self.redraw()

    def _tab_names(self, width: int, height: int) -> Picture:
        names = []
        for number, tab in enumerate(self._tabs):
            chosen = number == self.tab
            ink = Ink(colours.GOLD, colours.ROOM, bold=True) if chosen else Ink(colours.FELT_WORDS)
            name = words(f" {'▾' if chosen else number + 1} {tab.title}  ", ink)
            names.append(clickable(name, str(number + 1)))
        return beside(names)
