"""What the trainer's screens have in common."""

from typing import TYPE_CHECKING, cast

from textual import events
from textual.screen import Screen

from trainer.drills.answers import latin
from trainer.tui.held_keys import Stroke

if TYPE_CHECKING:
    from trainer.tui.app import TrainerApp


class TrainerScreen(Screen[None]):
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (34, "-tall")]  # noqa: RUF012
    stroke = Stroke.NEW  # of the key being pressed

    @property
    def trainer(self) -> "TrainerApp":
        return cast("TrainerApp", self.app)

    def on_key(self, event: events.Key) -> None:
        # Keys that were typed ahead must not work a screen that has since been left.
        if self.app.screen is self:
            key = key_of(event)
            self.stroke = self.trainer.strokes.note(key)
            if key != "escape" or self.stroke is not Stroke.REPEAT:
                self.pressed(key, event)
        if self.app.screen is not self:
            event.stop()  # or it would work the bindings of the next screen too

    def pressed(self, key: str, event: events.Key) -> None:
        """`key` is as `key_of` gives it."""


def key_of(event: events.Key) -> str:
    """Textual's name for the key, but a letter in lower case and as on a US layout."""
    letter = event.character or ""
    return latin(letter) if letter.isalpha() else event.key
