"""The line at the top of every screen, and the line of keys at the bottom.

Textual's Footer lists only bindings, and mounts a widget for each whenever they change. Here the
keys change with every question, on the trainee's time, and they work on any keyboard layout.
"""

from rich.cells import cell_len

from trainer.tui.drawing import colours
from trainer.tui.drawing.picture import Ink, Picture, beside, clickable, padded, shortened, words
from trainer.tui.widgets.drawn import Drawn

Key = tuple[str, str]  # Textual's name for the key, and what it does

_KEY_NAMES = {
    "escape": "Esc",
    "enter": "Enter",
    "space": "Space",
    "tab": "Tab",
    "backspace": "Bksp",
    "question_mark": "?",
    "up": "↑↓",
    "left": "←",
    "right": "→",
    "ctrl+n": "Ctrl+N",
    "ctrl+q": "Ctrl+Q",
}


def key_name(key: str) -> str:
    return _KEY_NAMES.get(key, key.upper())


class TopBar(Drawn):
    """Where the user is, and on the right who they are. Both are plain text."""

    DEFAULT_CSS = "TopBar { dock: top; height: 1; background: $panel; }"

    def __init__(self, title: str = "", aside: str = "") -> None:
        super().__init__()
        self.title, self.aside = title, aside

    def show(self, title: str, aside: str) -> None:
        self.title, self.aside = title, aside
        self.redraw()

    def draw(self, width: int, height: int) -> Picture:
        brand = words(" ♠ UPCARD ", Ink(colours.ROOM, colours.GOLD, bold=True))
        title = shortened(self.title, width - brand.width - min(cell_len(self.aside), 20) - 4)
        left = beside([brand, words(title, Ink(colours.IVORY, bold=True))], gap=1)
        aside = words(shortened(self.aside, width - left.width - 3) + " ", Ink(colours.MUTED))
        return beside([left, padded(aside, width - left.width, across="end")])


class KeyBar(Drawn):
    DEFAULT_CSS = "KeyBar { dock: bottom; height: 1; background: $panel; }"

    def __init__(self, *keys: Key) -> None:
        super().__init__()
        self.keys = keys

    def show(self, *keys: Key) -> None:
        if keys != self.keys:
            self.keys = keys
            self.redraw()

    def draw(self, width: int, height: int) -> Picture:
        entries = [_entry(*key) for key in self.keys]
        gap = 3 if beside(entries, 3).width < width else 1
        return padded(beside([Picture(1, 1), beside(entries, gap)]), width, across="start")


def _entry(key: str, meaning: str) -> Picture:
    name = words(key_name(key), Ink(colours.GOLD, bold=True))
    return clickable(beside([name, words(meaning, Ink(colours.IVORY))], gap=1), key)
