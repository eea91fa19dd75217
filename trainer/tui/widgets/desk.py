"""The panel under the felt. It is as tall as what it holds, and the felt has the rest."""

from collections.abc import Callable

from textual.geometry import Size

from trainer.tui.drawing.picture import NOTHING, Picture, above, padded
from trainer.tui.widgets.drawn import Drawn

_WIDEST_TEXT = 110
_ROOMY = 34  # a window this tall can spare blank lines


class Desk(Drawn):
    DEFAULT_CSS = "Desk { height: auto; background: $background; }"

    def __init__(self) -> None:
        super().__init__()
        self._rail: Callable[[int], Picture] = lambda width: NOTHING
        self._bands: Callable[[int], list[Picture]] = lambda width: []

    def show(self, rail: Callable[[int], Picture], bands: Callable[[int], list[Picture]]) -> None:
        """Each is given the width that it may use."""
        self._rail, self._bands = rail, bands
        self.redraw()
        if self.draw(*self.size).height != self.size.height:
            self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self.draw(width, 0).height

    def draw(self, width: int, height: int) -> Picture:
        width = max(width, 20)
        bands = self._bands(min(width - 2, _WIDEST_TEXT))
        roomy = int(self.app.size.height >= _ROOMY)
        body = above(bands, gap=roomy)
        body = padded(body, width, body.height + 2 * roomy, down="middle")
        return above([self._rail(width), body])
