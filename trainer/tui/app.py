"""The terminal application: it decides which screen comes next."""

import contextlib
import time
from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType

from blackjack.toml_file import SettingsError
from support.errors import UpcardError
from trainer.session.launch import ChosenHouse, Launch
from trainer.session.sittings import Clock, Plan
from trainer.session.visit import Visit, Waiting
from trainer.store import Store
from trainer.tui.hang_up import end_with_the_terminal
from trainer.tui.held_keys import Strokes
from trainer.tui.screens.overlays import Dialog, TooSmall
from trainer.tui.screens.play import Play
from trainer.tui.theme import THEME
from trainer.tui.timers import SureTimers


class TrainerApp(SureTimers, App[None]):
    """Screens other than the table are imported when opened, to bring the first question sooner."""

    TITLE = "Upcard"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+q,ctrl+c", "quit", priority=True)]

    def __init__(self, store: Store, launch: Launch, clock: Clock = time.monotonic) -> None:
        """Raises `UpcardError` if the sitting that `launch` asks for cannot start."""
        super().__init__()
        self.register_theme(THEME)
        self.theme = THEME.name
        self.visit = Visit(store, launch, clock)
        self.strokes = Strokes(clock)  # a key may be held from one screen into the next
        self.failure: UpcardError | None = None

    def on_mount(self) -> None:
        if not self.is_headless:
            end_with_the_terminal()
        if self.visit.signed_in:
            self._enter()
        else:
            self.pick_trainee()
            if self.visit.launch.opens == "class":
                self.open_class()
        self._cover_if_small()

    def on_resize(self, event: events.Resize) -> None:
        if len(self.screen_stack) > 1:
            self.call_later(self._cover_if_small)

    def on_key(self, event: events.Key) -> None:
        # A key from the screen before must not work the bindings of one that is still being built.
        if not self.screen.is_mounted:
            event.prevent_default()

    def pick_trainee(self) -> None:
        from trainer.tui.screens.trainees import Trainees

        self._clear()
        self.push_screen(Trainees())

    def open_class(self) -> None:
        """For an instructor, who is nobody in it."""
        from trainer.tui.screens.class_page import ClassPage

        with self.explaining():
            self.visit.open_class(self.visit.launch.school_class)
            self.push_screen(ClassPage(self.visit.store))

    def sign_in(self, name: str) -> None:
        # The audit of a log draws its progress on the terminal, and holds up the screen anyway.
        audits = self.visit.launch.log and self._driver and self._driver.can_suspend
        with self.suspend() if audits else contextlib.nullcontext(), self.explaining():
            self.visit.sign_in(name)
            self._enter()

    def choose_house(self, house: ChosenHouse) -> None:
        with self.explaining():
            self.visit.choose_house(house)
            self.go_home()

    def go_home(self) -> None:
        from trainer.tui.screens.home import Home

        self._clear()
        self.push_screen(Home())
        if self.visit.launch.opens == "learn":
            from trainer.tui.screens.learn import Learn

            self.visit.launch = replace(self.visit.launch, opens="home")
            self.push_screen(Learn())

    def back(self) -> None:
        """A sitting that the command line started has no screen behind it."""
        if len(self.screen_stack) > 2:
            self.pop_screen()
        else:
            self.go_home()

    def begin(self, plan: Plan) -> None:
        with self.explaining():
            self.push_screen(Play(self.visit.begin(plan)))

    def again(self, plan: Plan | None = None) -> None:
        """In place of a summary: another sitting like the last, or this one."""
        with self.explaining():
            self.switch_screen(Play(self.visit.begin(plan) if plan else self.visit.again()))

    @contextlib.contextmanager
    def explaining(self) -> Iterator[None]:
        """A failure in the user's terms is shown, and they stay where they were."""
        try:
            yield
        except (UpcardError, SettingsError) as error:
            self.push_screen(Dialog("That cannot be done", [str(error)], ("escape", "back")))

    async def action_quit(self) -> None:
        self.visit.leave()
        self.exit()

    def _handle_exception(self, error: Exception) -> None:
        """Textual has no public hook for this. The command prints the failure, and exits 2."""
        error = self.visit.store.connection.cause_of(error)
        if isinstance(error, UpcardError):
            self.failure = error
            self.exit(return_code=2)
        else:
            super()._handle_exception(error)

    def _enter(self) -> None:
        visit = self.visit
        if visit.flow:
            self._clear()
            self.push_screen(Play(visit.flow))
        elif visit.trainee.house:
            self.go_home()
        else:
            from trainer.tui.screens.houses import Houses

            self._clear()
            self.push_screen(Houses())
        if visit.waiting:
            self._warn(visit.waiting)
        if visit.house.warning:
            self.push_screen(Dialog("Your house file", [visit.house.warning], ("escape", "go on")))
        if visit.school_class and (warning := visit.school_class.warning):
            self.push_screen(Dialog("Your class file", [warning], ("escape", "go on")))

    def _warn(self, waiting: Waiting) -> None:
        def decided(key: str) -> None:
            if key == "enter":
                self.begin(waiting.plan)

        keys = ("enter", "begin anyway"), ("escape", "not now")
        self.push_screen(Dialog("Not taught yet", [waiting.warning], *keys, then=decided))

    def _clear(self) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()

    def _cover_if_small(self) -> None:
        if TooSmall.needed(self.size) and not isinstance(self.screen, TooSmall):
            self.push_screen(TooSmall())
