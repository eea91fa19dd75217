"""A sitting whose trainee is across a network, where a request can be late, repeated or forged."""

from typing import Literal

from trainer.session.flow import FRAME_SECONDS, Phase
from trainer.session.results import Summary
from trainer.session.sittings import Plan
from trainer.session.visit import Visit

# Outside an exam, how far below the server's time a browser's own may be.
TRAVEL_MILLISECONDS = 2000


class RemoteSitting:
    """Each change gives a new `step`, and a request is heeded only if it names the present one."""

    def __init__(self, visit: Visit, plan: Plan) -> None:
        """Raises `UpcardError`, with nothing stored, if the plan cannot be met in this house."""
        self.visit, self.plan = visit, plan
        with visit.store.connection.writing():
            self.flow = visit.begin(plan)
            # Excused until it ends, so that a server that dies leaves no abandoned exam.
            if self.is_exam:
                visit.store.excuse_sitting(self.flow.run.sitting_id)
        self.summary: Summary | None = None
        self.excused = False
        self.notice: Literal["help", "stop"] | None = None  # shown in place of the question
        self.refused = ""  # the text just sent, if it was no answer
        self.just_right = False
        self.used_at = visit.clock()
        self._changes = 0
        self._overrun = 0  # milliseconds that an exam's frames were kept past their time

    @property
    def is_exam(self) -> bool:
        return self.plan.mode == "exam"

    @property
    def in_exam(self) -> bool:
        return self.is_exam and self.summary is None

    @property
    def step(self) -> str:
        return f"{self.flow.run.sitting_id}-{self._changes}"

    def act(self, step: str, action: str, text: str = "", milliseconds: int | None = None) -> None:
        """If the store fails, its `UpcardError` comes through, and the request can be repeated."""
        self.used_at = self.visit.clock()
        if self.summary is None and step == self.step:
            self.refused, self.just_right = "", False
            if action == "answer":
                self._answer(text, milliseconds)
            else:
                self._move(action)
            self._changes += 1
        self.check_over()

    def check_over(self) -> None:
        self.flow.check_time()
        if self.flow.phase is Phase.OVER:
            self.finish()

    def finish(self, *, excused: bool = False) -> None:
        """An unfinished exam is abandoned, unless it is `excused`."""
        if self.summary is None:
            summary = self.flow.finish()
            self._set_excused(excused and summary.passed is None)
            self.summary = summary

    def excuse(self) -> None:
        """End an exam, or take one that was abandoned, as no fault of the trainee's."""
        self.finish(excused=True)
        self._set_excused(self.summary is not None and self.summary.passed is None)

    def _set_excused(self, excused: bool) -> None:
        if self.is_exam:
            self.visit.store.excuse_sitting(self.flow.run.sitting_id, excused=excused)
            self.excused = excused

    def _answer(self, text: str, claimed: int | None) -> None:
        if self.flow.phase is not Phase.ASKING:
            return
        taken = self.flow.elapsed
        if self.is_exam:
            taken += self._overrun
        elif claimed is not None:
            taken = min(max(claimed, taken - TRAVEL_MILLISECONDS), taken)
        result = self.flow.answer(text, taken)
        self.notice = None
        if result is None:
            self.refused = text
        else:
            self._overrun, self.just_right = 0, result.correct and self.flow.run.coaches

    def _move(self, action: str) -> None:
        flow, self.notice = self.flow, None
        match action:
            case "dealt" if flow.phase is Phase.DEALING:
                allowed = round(len(flow.question.frames) * FRAME_SECONDS * 1000)
                self._overrun = max(flow.elapsed - allowed, 0)
                flow.start_clock()
            case "next":
                if flow.phase is Phase.READING:
                    flow.turn_page()
                else:
                    flow.go_on()
            case "back":
                flow.turn_page(-1)
            case "resume" if flow.phase is Phase.PAUSED:
                flow.go_on()
            case "help" if flow.run.can_pause and flow.number and not flow.read_again():
                flow.pause()
                self.notice = "help"
            case "stop":
                flow.pause()
                self.notice = "stop"
            case "end":
                self.finish()
