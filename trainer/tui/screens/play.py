"""The table, for every drill and mode. The sitting grades; this shows, listens and times."""

import gc
from dataclasses import replace
from enum import Enum, auto
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.timer import Timer

from blackjack.money import Money
from blackjack.table import DEALER
from support.errors import UpcardError
from support.text import printable
from trainer.drills.answers import read_choice
from trainer.drills.question import Question
from trainer.drills.skills import DRILLS
from trainer.session.results import Result
from trainer.session.sittings import Run
from trainer.tui.drawing import desk
from trainer.tui.held_keys import REPEAT_SECONDS, Stroke
from trainer.tui.screens.base import TrainerScreen
from trainer.tui.screens.overlays import Dialog
from trainer.tui.widgets.bars import Key, KeyBar, TopBar
from trainer.tui.widgets.desk import Desk
from trainer.tui.widgets.felt import Felt

FRAME_SECONDS = 0.55
LOOK_SECONDS = 0.5  # a key that comes sooner after a miss was on its way before the miss showed
_TICK_SECONDS = 0.2
_MOST_LETTERS = 24
_MOST_CHIPS = 60
_USUAL_COLLECTING, _SELDOM = gc.get_threshold(), 1000


class Phase(Enum):
    DEALING = auto()
    ASKING = auto()
    MISSED = auto()
    COVERED = auto()  # by a pause or help: another question follows
    OVER = auto()


class Play(TrainerScreen):
    question: Question

    def __init__(self, run: Run) -> None:
        super().__init__()
        self.run, self.phase = run, Phase.COVERED
        self.felt, self._desk, self._top, self._keys = Felt(), Desk(), TopBar(), KeyBar()
        self._since = 0.0  # when the last card, or the miss, was shown
        self._done = 0  # when this question was dealt, so that a miss keeps its number
        self._typed, self._remark = "", ""
        self._taken: list[Money] = []
        self._last: Result | None = None
        self._next_frame: Timer | None = None
        self._unsure: Timer | None = None

    def compose(self) -> ComposeResult:
        yield from (self._top, self.felt, self._desk, self._keys)

    def on_mount(self) -> None:
        # A full collection stalls the screen for tens of milliseconds, on the trainee's time.
        gc.set_threshold(*_USUAL_COLLECTING[:2], _SELDOM)
        self._deal()
        if self.run.progress.seconds_left is not None:
            self.set_interval(_TICK_SECONDS, self._tick)

    def on_unmount(self) -> None:
        gc.set_threshold(*_USUAL_COLLECTING)

    def on_screen_suspend(self) -> None:
        if self.run.can_pause and self.phase in (Phase.DEALING, Phase.ASKING):
            self._stop_timers()
            self.phase = Phase.COVERED

    def on_screen_resume(self) -> None:
        if self.phase is Phase.COVERED and self.app.screen is self:
            self._deal()

    def on_paste(self, event: events.Paste) -> None:
        if self.phase is Phase.ASKING and not (self.question.choices or self.question.rack):
            self._type(" ".join(event.text[: 10 * _MOST_LETTERS].split()))

    def pressed(self, key: str, event: events.Key) -> None:
        stroke = self.stroke
        if self._unsure and stroke is Stroke.REPEAT:
            self._stop_timers()
        if key == "escape":
            self._interrupt()
        elif key in ("question_mark", "f1"):
            self._help()
        elif self.phase is Phase.MISSED:
            looked = self.trainer.clock() - self._since >= LOOK_SECONDS
            if key == "space" and looked and stroke is not Stroke.REPEAT:
                self._deal()
        elif self.phase is Phase.ASKING:
            self._answering(key, (event.character or "") if event.is_printable else "", stroke)

    def _answering(self, key: str, letter: str, stroke: Stroke) -> None:
        question = self.question
        if question.choices:
            if read_choice(letter, question.choices):
                self._choose(letter, stroke)
            elif letter.strip():
                self._refuse("Press one of the keys shown.")
        elif key == "enter":
            if text := self._typed.strip() or " ".join(chip.short for chip in self._taken):
                self._submit(text, self._elapsed())
        elif key in ("backspace", "ctrl+u", "delete"):
            keep = -1 if key == "backspace" else 0
            self._typed, self._taken = self._typed[:keep], self._taken[:keep]
            self._type("")
        elif question.rack:
            chip = {str(number): chip for number, chip in enumerate(question.rack, 1)}.get(letter)
            if chip and len(self._taken) < _MOST_CHIPS:
                self._taken.append(chip)
                self._type("")
        elif letter:
            self._type(letter)

    def _type(self, text: str) -> None:
        self._typed, self._remark = printable(self._typed + text).lstrip()[:_MOST_LETTERS], ""
        scene = self.question.scene
        if self.question.rack and not scene.seats:
            stack = tuple(sorted(self._taken, reverse=True))
            self.felt.show(replace(scene, stacks=(stack,) if stack else ()))
        self._show_desk()

    def _choose(self, letter: str, stroke: Stroke) -> None:
        """A held key answers one question, not every one that follows."""
        submit = partial(self._submit, letter, self._elapsed())
        if stroke is Stroke.NEW:
            submit()
        elif stroke is Stroke.UNSURE:
            self._stop_timers()
            self._unsure = self.set_timer(REPEAT_SECONDS, submit)

    def _elapsed(self) -> int:
        return round((self.trainer.clock() - self._since) * 1000)

    def _submit(self, text: str, milliseconds: int) -> None:
        self._stop_timers()
        try:
            result = self.run.answer(text, milliseconds)
        except UpcardError as error:
            self._not_saved(error, text, milliseconds)
            return
        if result is None:
            self._typed = ""
            self._refuse(f"Not an answer, so not counted: {text}")
            return
        self._last, self._remark = result, ""
        if result.correct or not self.run.coaches:
            self._deal()
        else:
            self.phase, self._since = Phase.MISSED, self.trainer.clock()
            self.felt.show(self.question.solution or self.question.scene)
            self._show_desk()

    def _refuse(self, remark: str) -> None:
        self._remark = remark
        self._show_desk()

    def _not_saved(self, error: UpcardError, text: str, milliseconds: int) -> None:
        def decided(key: str) -> None:
            if key == "q":
                raise error
            self._submit(text, milliseconds)

        # Not a pause: the question stays, so that its answer can still be saved.
        self.phase = Phase.OVER
        told = [str(error), "Every answer before this one is safe."]
        keys = ("r", "try again"), ("q", "quit")
        self.app.push_screen(Dialog("This answer is not saved yet", told, *keys, then=decided))

    def _deal(self) -> None:
        self._stop_timers()
        question = self.run.next_question()
        if question is None:
            self._finish()
            return
        self.question, self._typed, self._taken, self._remark = question, "", [], ""
        self._done, title = self.run.progress.done, self.run.title
        if self.run.plan.mode == "floor":
            title += " · from the log" if question.from_log else " · a new hand like it"
        elif not self.run.plan.drill:
            title += f" · {DRILLS[question.drill].title}"
        who = f"{self.run.trainee.name} · {question.house.name}"
        self._top.show(f"{title} · level {question.level}", who)
        self._show_frame(0)

    def _show_frame(self, number: int) -> None:
        question = self.question
        if number < len(question.frames):
            self.phase = Phase.DEALING
            self.felt.show(question.frames[number], question.house, sized_for=question.scene)
            self._next_frame = self.set_timer(FRAME_SECONDS, partial(self._show_frame, number + 1))
        else:
            self.phase, self._since = Phase.ASKING, self.trainer.clock()
            self.felt.show(question.scene, question.house, keys=_seat_keys(question))
        self._show_desk()

    def _show_desk(self) -> None:
        progress = self.run.progress._replace(done=self._done)
        rail = partial(desk.rail, progress, self._last, self.run.coaches, self._remark)
        if self.phase is Phase.MISSED and self._last:
            self._desk.show(rail, partial(desk.missed, self._last))
        elif self.phase is Phase.DEALING:
            self._desk.show(rail, lambda width: desk.dealing())
        else:
            entry = self._typed, tuple(self._taken)
            self._desk.show(rail, partial(desk.asking, self.question, *entry))
        self._keys.show(*self._footer())

    def _footer(self) -> list[Key]:
        question, always = self.question, [("escape", "stop")]
        if self.run.can_pause:
            always = [("question_mark", "help"), ("escape", "pause")]
        if self.phase is Phase.MISSED:
            return [("space", "go on"), *always]
        if self.phase is Phase.DEALING:
            return always
        if question.rack:
            take = f"1-{len(question.rack)}", "take a chip"
            return [take, ("backspace", "put one back"), ("enter", "done"), *always]
        if len(question.choices) > 3:
            return [(" ".join(choice.key for choice in question.choices), "answer"), *always]
        return [*(question.choices or [("enter", "answer")]), *always]

    def _tick(self) -> None:
        if self.app.screen is not self or self.phase is Phase.OVER:
            return
        if self.run.over:
            self._finish()
        else:
            self._show_desk()

    def _help(self) -> None:
        if self.run.can_pause:
            from trainer.tui.screens.help import drill_help

            self.app.push_screen(drill_help(self.question.drill, self.question.house))

    def _interrupt(self) -> None:
        if self.run.can_pause:
            heading, ending = "Paused", "end, and see the summary"
            told = "The clock has stopped. You go on with a question that you have not seen."
        elif self.run.coaches:
            heading, ending = "Stop the sprint?", "end it"
            told = "The clock is still running. A sprint that ends early has no score."
        else:
            heading, ending = "Abandon the exam?", "end it"
            told = "The clock is still running. An exam that ends early is recorded as abandoned."

        def decided(key: str) -> None:
            if key == "e":
                self._finish()

        keys = ("enter", "go on"), ("e", ending), ("escape", "go on")
        self.app.push_screen(Dialog(heading, [told], *keys, then=decided))

    def _finish(self) -> None:
        from trainer.tui.screens.summary import SummaryScreen

        self._stop_timers()
        if self.app.screen is not self:
            self.phase = Phase.COVERED
            return
        self.phase = Phase.OVER
        self.app.switch_screen(SummaryScreen(self.run, self.run.finish()))

    def _stop_timers(self) -> None:
        for timer in (self._next_frame, self._unsure):
            if timer:
                timer.stop()
        self._next_frame = self._unsure = None


def _seat_keys(question: Question) -> dict[int, str]:
    """Where the answer is a place at the table, a click on that place gives it."""
    places = {f"seat {seat.number}": seat.number for seat in question.scene.seats}
    places["dealer"] = DEALER
    return {places[label]: key for key, label in question.choices if label in places}
