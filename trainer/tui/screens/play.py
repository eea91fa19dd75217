"""The table, for every drill and mode. It shows a `Flow`, and passes it the keys."""

import gc
from dataclasses import replace
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.timer import Timer

from blackjack.money import Money
from support.errors import UpcardError
from support.text import printable
from trainer.drills.answers import read_choice
from trainer.drills.question import Question
from trainer.session.flow import FRAME_SECONDS, Flow, Phase
from trainer.tui.drawing import desk
from trainer.tui.held_keys import REPEAT_SECONDS, Stroke
from trainer.tui.screens.base import TrainerScreen
from trainer.tui.screens.overlays import Dialog
from trainer.tui.widgets.bars import Key, KeyBar, TopBar
from trainer.tui.widgets.desk import Desk
from trainer.tui.widgets.felt import Felt

LOOK_SECONDS = 0.5  # a key that comes sooner after a miss was on its way before the miss showed
_TICK_SECONDS = 0.2
_MOST_LETTERS = 24
_MOST_CHIPS = 60
_TURNS = {"space": 1, "enter": 1, "right": 1, "left": -1, "backspace": -1}
_USUAL_COLLECTING, _SELDOM = gc.get_threshold(), 1000


class Play(TrainerScreen):
    def __init__(self, flow: Flow) -> None:
        super().__init__()
        self.flow, self.run = flow, flow.run
        self.felt, self._desk, self._top, self._keys = Felt(), Desk(), TopBar(), KeyBar()
        self._typed, self._remark = "", ""
        self._taken: list[Money] = []
        self._saving = False  # an answer waits for the store, so a dialog is no pause
        self._next_frame: Timer | None = None
        self._unsure: Timer | None = None

    @property
    def phase(self) -> Phase:
        return self.flow.phase

    @property
    def question(self) -> Question:
        return self.flow.question

    def compose(self) -> ComposeResult:
        yield from (self._top, self.felt, self._desk, self._keys)

    def on_mount(self) -> None:
        # A full collection stalls the screen for tens of milliseconds, on the trainee's time.
        gc.set_threshold(*_USUAL_COLLECTING[:2], _SELDOM)
        self._go_on()
        if self.run.progress.seconds_left is not None:
            self.set_interval(_TICK_SECONDS, self._tick)

    def on_unmount(self) -> None:
        gc.set_threshold(*_USUAL_COLLECTING)

    def on_screen_suspend(self) -> None:
        if not self._saving:
            self.flow.pause()
        if self.phase is Phase.PAUSED:
            self._stop_timers()

    def on_screen_resume(self) -> None:
        if self.phase in (Phase.PAUSED, Phase.OVER) and self.app.screen is self:
            self._go_on()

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
        elif self.phase is Phase.READING:
            if key in _TURNS and stroke is not Stroke.REPEAT:
                self.flow.turn_page(_TURNS[key])
                self._show()
        elif self.phase is Phase.MISSED:
            looked = self.flow.elapsed >= LOOK_SECONDS * 1000
            if key == "space" and looked and stroke is not Stroke.REPEAT:
                self._go_on()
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
                self._submit(text, self.flow.elapsed)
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
        if self.question.rack and not (scene.seats or scene.stacks):
            stack = tuple(sorted(self._taken, reverse=True))
            self.felt.show(replace(scene, stacks=(stack,) if stack else ()))
        self._show_desk()

    def _choose(self, letter: str, stroke: Stroke) -> None:
        """A held key answers one question, not every one that follows."""
        submit = partial(self._submit, letter, self.flow.elapsed)
        if stroke is Stroke.NEW:
            submit()
        elif stroke is Stroke.UNSURE:
            self._stop_timers()
            self._unsure = self.set_timer(REPEAT_SECONDS, submit)

    def _submit(self, text: str, milliseconds: int) -> None:
        self._stop_timers()
        self._saving = False
        try:
            result = self.flow.answer(text, milliseconds)
        except UpcardError as error:
            self._not_saved(error, text, milliseconds)
            return
        if result is None:
            self._typed = ""
            self._refuse(f"Not an answer, so not counted: {text}")
        else:
            self._show()

    def _refuse(self, remark: str) -> None:
        self._remark = remark
        self._show_desk()

    def _not_saved(self, error: UpcardError, text: str, milliseconds: int) -> None:
        def decided(key: str) -> None:
            if key == "q":
                raise error
            self._submit(text, milliseconds)

        self._saving = True
        told = [str(error), "Every answer before this one is safe."]
        keys = ("r", "try again"), ("q", "quit")
        self.app.push_screen(Dialog("This answer is not saved yet", told, *keys, then=decided))

    def _go_on(self) -> None:
        self.flow.go_on()
        self._show()

    def _show_next_frame(self) -> None:
        self.flow.next_frame()
        self._show()

    def _show(self) -> None:
        """Draw the phase that the sitting has just entered."""
        self._stop_timers()
        if self.phase is Phase.OVER:
            self._finish()
            return
        if self.phase is Phase.READING:
            self._show_page()
            return
        flow, question = self.flow, self.question
        self._typed, self._taken, self._remark = "", [], ""
        self._top.show(flow.heading, f"{self.run.trainee.name} · {question.house.name}")
        if self.phase is Phase.DEALING:
            self.felt.show(flow.scene, question.house, sized_for=question.scene)
            self._next_frame = self.set_timer(FRAME_SECONDS, self._show_next_frame)
        else:
            keys = question.seat_keys if self.phase is Phase.ASKING else None
            self.felt.show(flow.scene, question.house, keys=keys)
        self._show_desk()

    def _show_page(self) -> None:
        flow, page = self.flow, self.flow.page
        self._top.show(flow.heading, self.visit.who)
        self.felt.show(page.scene, self.run.house)
        rail = partial(desk.page_rail, page, flow.page_number, len(flow.pages))
        self._desk.show(rail, partial(desk.reading, page))
        back = [("left", "back")] if flow.page_number else []
        self._keys.show(("space", "go on"), *back, ("escape", "pause"))

    def _show_desk(self) -> None:
        run, last = self.run, self.flow.last
        rail = partial(
            desk.rail, self.flow.progress, last, run.coaches, self._remark, timed=run.timed
        )
        if self.phase is Phase.MISSED and last:
            self._desk.show(rail, partial(desk.missed, last))
        elif self.phase is Phase.DEALING:
            self._desk.show(rail, lambda width: desk.dealing())
        else:
            entry = self._typed, tuple(self._taken)
            self._desk.show(
                rail, partial(desk.asking, self.question, *entry, reminder=run.reminder)
            )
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
        keys = [(choice.key, choice.label) for choice in question.choices]
        return [*(keys or [("enter", "answer")]), *always]

    def _tick(self) -> None:
        if self.app.screen is not self:
            return
        self.flow.check_time()
        if self.phase is Phase.OVER:
            self._finish()
        else:
            self._show_desk()

    def _help(self) -> None:
        if self.phase is Phase.READING or self.flow.read_again():
            self._show()
        elif self.run.can_pause:
            from trainer.tui.screens.help import drill_help

            self.app.push_screen(drill_help(self.question.drill, self.question.house))

    def _interrupt(self) -> None:
        from trainer.session.notices import stop_notice

        notice = stop_notice(self.run)
        ending = "end, and see the summary" if self.run.can_pause else "end it"

        def decided(key: str) -> None:
            if key == "e":
                self._finish()

        keys = ("enter", "go on"), ("e", ending), ("escape", "go on")
        self.app.push_screen(Dialog(notice.heading, notice.paragraphs, *keys, then=decided))

    def _finish(self) -> None:
        from trainer.tui.screens.summary import SummaryScreen

        self._stop_timers()
        summary = self.flow.finish()
        # Under another screen, the summary waits until this one is resumed.
        if self.app.screen is self:
            self.app.switch_screen(SummaryScreen(self.run, summary))

    def _stop_timers(self) -> None:
        for timer in (self._next_frame, self._unsure):
            if timer:
                timer.stop()
        self._next_frame = self._unsure = None
