"""A screen with a list to choose from, by its letters, the arrows or the mouse.

Textual's OptionList has no letter keys, chooses on the first click where these menus first show a
preview, and needs the focus, which the name being typed must keep.
"""

from collections.abc import Sequence

from textual import events

from trainer.tui.drawing.menus import ROW, Item, menu
from trainer.tui.drawing.picture import Picture
from trainer.tui.screens.base import TrainerScreen
from trainer.tui.widgets.drawn import Sketch

_MOVES = {"up": -1, "down": 1, "shift+tab": -1, "tab": 1}


class MenuScreen(TrainerScreen, inherit_bindings=False):
    items: Sequence[Item] = ()
    cursor = 0
    previews = False  # where an item has a picture, a first click only shows it

    def draw_menu(self, width: int, height: int) -> Picture:
        return menu(self.items, self.cursor, width, height)

    def pressed(self, key: str, event: events.Key) -> None:
        if not self.items:
            return
        keys = [item.key for item in self.items]
        if key in _MOVES:
            self.move_to((self.cursor + _MOVES[key]) % len(keys))
        elif key in ("home", "pageup", "end", "pagedown"):
            self.move_to(0 if key in ("home", "pageup") else len(keys) - 1)
        elif key == "enter":
            self.items[self.cursor].act()
        elif key in keys:
            self.move_to(keys.index(key))
            self.items[self.cursor].act()
        elif key.startswith(ROW) and (row := int(key.removeprefix(ROW))) < len(keys):
            only_looking = self.previews and row != self.cursor
            self.move_to(row)
            if not only_looking:
                self.items[row].act()

    def on_mouse_scroll_up(self) -> None:
        self.move_to(max(self.cursor - 1, 0))

    def on_mouse_scroll_down(self) -> None:
        self.move_to(min(self.cursor + 1, max(len(self.items) - 1, 0)))

    def move_to(self, row: int) -> None:
        self.cursor = row
        self.redraw()

    def redraw(self) -> None:
        for sketch in self.query(Sketch):
            sketch.redraw()
