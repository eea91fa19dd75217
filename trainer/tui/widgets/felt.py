"""The green table, with a scene on it."""

from collections.abc import Mapping
from dataclasses import replace

from blackjack.house import CLASSIC, House
from trainer.drills.scene import Scene
from trainer.tui.drawing.picture import Picture
from trainer.tui.drawing.table import table_picture
from trainer.tui.widgets.drawn import Drawn


class Felt(Drawn):
    """Draws the largest cards that fit. Give it ten lines or more for seven seats."""

    DEFAULT_CSS = "Felt { width: 1fr; height: 1fr; background: $felt; }"

    def __init__(self, scene: Scene | None = None, house: House = CLASSIC) -> None:
        super().__init__()
        self.scene, self.house = scene or Scene(), house
        self._sized_for: Scene | None = None
        self._keys: Mapping[int, str] | None = None

    def show(
        self,
        scene: Scene,
        house: House | None = None,
        *,
        sized_for: Scene | None = None,
        keys: Mapping[int, str] | None = None,
    ) -> None:
        """`sized_for` is the scene that this one will grow into, so that cards keep their size.

        A click on a seat presses its key in `keys`.
        """
        self.scene, self.house = scene, house or self.house
        self._sized_for, self._keys = sized_for, keys
        self.redraw()

    def draw(self, width: int, height: int) -> Picture:
        # Without colour, chips cannot be read.
        scene = replace(self.scene, chips_only=False) if self.app.no_color else self.scene
        return table_picture(
            scene, self.house, width, height, sized_for=self._sized_for, keys=self._keys
        )
