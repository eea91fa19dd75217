"""The base of the widgets that paint themselves."""

import functools
from collections.abc import Callable

from textual import events
from textual.geometry import Size
from textual.strip import Strip
from textual.widget import Widget

from trainer.tui.drawing.picture import Picture, padded, segments

# A strip remembers its escape codes, so one that is used again costs little to print.
_strip = functools.lru_cache(maxsize=512)(Strip)


class Drawn(Widget):
    """Shows what `draw` gives for the room that there is. A click on a key presses it."""

    ALLOW_SELECT = False
    _lines: list[Strip] | None = None
    _drawn_for = Size(0, 0)

    def draw(self, width: int, height: int) -> Picture:
        raise NotImplementedError

    def redraw(self) -> None:
        self._lines = None
        self.refresh()

    def render_line(self, y: int) -> Strip:
        if self._lines is None or self._drawn_for != self.size:
            self._drawn_for = self.size
            picture = padded(self.draw(*self.size), *self.size, down="middle")
            background = self.background_colors[1].hex6
            self._lines = [_strip(line, picture.width) for line in segments(picture, background)]
        return self._lines[y].crop(0, self.size.width)

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("key"):
            event.stop()
            self.app.simulate_key(key)


class Sketch(Drawn):
    """Shows whatever its function draws, from the top left."""

    def __init__(self, drawing: Callable[[int, int], Picture], classes: str = "") -> None:
        super().__init__(classes=classes)
        self._drawing = drawing

    def draw(self, width: int, height: int) -> Picture:
        return padded(self._drawing(width, height), width, height, across="start")
