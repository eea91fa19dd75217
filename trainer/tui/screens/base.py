"""What the trainer's screens have in common."""

from typing import TYPE_CHECKING, cast

from textual import events
from textual.screen import Screen

from trainer.spelling import latin

if TYPE_CHECKING:
    from trainer.tui.app import TrainerApp


class TrainerScreen(Screen[None]):
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (34, "-tall")]  # noqa: RUF012

    @property
    def trainer(self) -> "TrainerApp":
        return cast("TrainerApp", self.app)

    def on_key(self, event: events.Key) -> None:
        # Keys that were typed ahead must not work a screen that has since been left.
        if self.app.screen is self:
            self.pressed(key_of(event), event)

    def pressed(self, key: str, event: events.Key) -> None:
        """`key` is as `key_of` gives it."""


def key_of(event: events.Key) -> str:
    """Textual's name for the key, but a letter in lower case and as on a US layout."""
    letter = event.character or ""
    return latin(letter) if letter.isalpha() else event.key
