"""What the trainer's screens have in common."""

from contextlib import AbstractContextManager
from typing import Protocol, cast

from textual import events
from textual.screen import Screen

from trainer.drills.answers import latin
from trainer.session.launch import ChosenHouse
from trainer.session.sittings import Plan
from trainer.session.visit import Visit
from trainer.tui.held_keys import Stroke, Strokes
from trainer.tui.timers import SureTimers


class Navigator(Protocol):
    """What a screen may ask of the application. Importing it would make a circle."""

    visit: Visit
    strokes: Strokes

    def pick_trainee(self) -> None: ...
    def sign_in(self, name: str) -> None: ...
    def choose_house(self, house: ChosenHouse) -> None: ...
    def go_home(self) -> None: ...
    def open_class(self) -> None: ...
    def back(self) -> None: ...
    def begin(self, plan: Plan) -> None: ...
    def again(self, plan: Plan | None = None) -> None: ...
    def explaining(self) -> AbstractContextManager[None]: ...


class TrainerScreen(SureTimers, Screen[None]):
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (34, "-tall")]  # noqa: RUF012
    stroke = Stroke.NEW  # of the key being pressed

    @property
    def trainer(self) -> Navigator:
        return cast(Navigator, self.app)

    @property
    def visit(self) -> Visit:
        return self.trainer.visit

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
