"""A sitting as the trainee meets it: cards fall, a question waits, a miss stays on the felt.

A front end shows `scene` and `question`, and calls the method for what the trainee did. A `Flow`
has no timer and shares nothing with another, so one process can hold many.
"""

from enum import Enum, auto

from trainer.course.lessons import Page
from trainer.drills.question import Question
from trainer.drills.scene import Scene
from trainer.drills.skills import DRILLS
from trainer.session.results import Progress, Result, Summary
from trainer.session.sittings import Clock, Run

FRAME_SECONDS = 0.55  # how long a front end shows each of a question's frames


class Phase(Enum):
    READING = auto()  # a lesson's page; `turn_page` moves on
    DEALING = auto()  # the question's frames are being shown, off the clock
    ASKING = auto()
    MISSED = auto()  # a wrong answer and its working stay until `go_on`
    PAUSED = auto()  # `go_on` deals a question that the trainee has not seen
    OVER = auto()


class Flow:
    """It starts paused: `go_on` deals the first question, or opens a lesson's first page."""

    question: Question

    def __init__(self, run: Run, clock: Clock) -> None:
        self.run, self._clock = run, clock
        self.phase = Phase.PAUSED
        self.number = 0  # rises with each question dealt, so that a late answer can be told
        self.last: Result | None = None
        self._frame = 0
        self._since = 0.0
        self._done = 0
        self.pages: list[Page] = []  # those being read
        self.page_number = 0  # from 0

    @property
    def page(self) -> Page:
        return self.pages[self.page_number]

    @property
    def scene(self) -> Scene:
        """What lies on the felt now. Only a miss shows the solution."""
        if self.phase is Phase.READING:
            return self.page.scene
        if self.phase is Phase.DEALING:
            return self.question.frames[self._frame]
        if self.phase is Phase.MISSED:
            return self.question.solution or self.question.scene
        return self.question.scene

    @property
    def heading(self) -> str:
        parts = [self.run.title]
        if self.run.plan.mode == "learn":
            return self.run.title
        if self.run.plan.mode == "floor":
            parts.append("from the log" if self.question.from_log else "a new hand like it")
        elif not self.run.plan.drill:
            parts.append(DRILLS[self.question.drill].title)
        return " · ".join([*parts, f"level {self.question.level}"])

    @property
    def progress(self) -> Progress:
        """A miss keeps its question's number for as long as it is shown."""
        return self.run.progress._replace(done=self._done)

    @property
    def elapsed(self) -> int:
        """Milliseconds since the question's last card, or the miss, was shown."""
        return round((self._clock() - self._since) * 1000)

    def go_on(self) -> None:
        """Deal the next question after a miss or a pause. At any other time it does nothing."""
        if self.phase in (Phase.MISSED, Phase.PAUSED):
            self._deal()

    def turn_page(self, by: int = 1) -> None:
        """Past the last page comes a question. Nothing comes before the first."""
        if self.phase is not Phase.READING:
            return
        if self.page_number + by < len(self.pages):
            self.page_number = max(self.page_number + by, 0)
        else:
            self._deal()

    def read_again(self) -> bool:
        """Go back to the pages behind a lesson's question. False if there are none."""
        pages = self.run.help_pages() if self.phase is not Phase.OVER else []
        if pages and self.phase is not Phase.READING:
            self._read(pages)
        return bool(pages)

    def next_frame(self) -> None:
        """Show the next card. After the last one, the clock starts."""
        if self.phase is Phase.DEALING:
            self._frame += 1
            if self._frame == len(self.question.frames):
                self.start_clock()

    def start_clock(self) -> None:
        """Ask the question now. This is for a front end that shows the frames by itself."""
        if self.phase is Phase.DEALING:
            self._enter(Phase.ASKING)

    def answer(
        self, text: str, milliseconds: int | None = None, *, number: int | None = None
    ) -> Result | None:
        """Grade and store an answer, and move on unless it is a miss to explain.

        The time taken is read from the clock unless it is given. The result is None, and nothing
        changes, if the text is no answer, if no question is waiting, or if `number` is not the
        waiting question's. If the store fails, its `UpcardError` comes through and the question
        still waits.
        """
        if self.phase is not Phase.ASKING or number not in (None, self.number):
            return None
        result = self.run.answer(text, self.elapsed if milliseconds is None else milliseconds)
        if result is None:
            return None
        self.last = result
        if result.correct or not self.run.coaches:
            self._deal()
        else:
            self._enter(Phase.MISSED)
        return result

    def pause(self) -> None:
        """Withdraw the question. In a sprint or an exam it stays, and its clock runs on."""
        if self.run.can_pause and self.phase in (Phase.DEALING, Phase.ASKING):
            self.phase = Phase.PAUSED

    def check_time(self) -> None:
        """End a sprint whose minute is up."""
        if self.run.progress.seconds_left == 0:
            self.phase = Phase.OVER

    def finish(self) -> Summary:
        """End the sitting, early or not. Calling it again gives the same summary."""
        self.phase = Phase.OVER
        return self.run.finish()

    def _read(self, pages: list[Page]) -> None:
        self.pages, self.page_number, self._done = pages, 0, self.run.progress.done
        self._enter(Phase.READING)

    def _deal(self) -> None:
        if pages := self.run.take_pages():
            self._read(pages)
            return
        question = self.run.next_question()
        if question is None:
            self.phase = Phase.OVER
            return
        self.question, self._frame, self._done = question, 0, self.run.progress.done
        self.number += 1
        self._enter(Phase.DEALING if question.frames else Phase.ASKING)

    def _enter(self, phase: Phase) -> None:
        self.phase, self._since = phase, self._clock()
