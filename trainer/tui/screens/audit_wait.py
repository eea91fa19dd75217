"""An audit at work: its progress, then its findings or why it could not be done."""

import time

from textual.app import ComposeResult
from textual.message import Message

from support.errors import UpcardError
from trainer.review.job import AuditJob
from trainer.review.view import AuditView
from trainer.tui.drawing import charts, colours
from trainer.tui.drawing.picture import Ink, Picture, above, padded, paragraph, shortened, words
from trainer.tui.screens.audit_page import AuditPage, DrillFloor
from trainer.tui.screens.overlays import Dialog
from trainer.tui.screens.tabbed import SizedScreen
from trainer.tui.widgets.bars import KeyBar, TopBar
from trainer.tui.widgets.drawn import Sketch

_TICK_SECONDS = 0.1
_WIDTH = 64
_FLAGS = "Flags belong to the command upcard audit. Here, a layout file says how to read a log."


class AuditWait(SizedScreen):
    DEFAULT_CSS = "AuditWait Sketch { height: 1fr; background: $felt; }"

    class Ended(Message):
        pass

    def __init__(self, job: AuditJob, drill_floor: DrillFloor) -> None:
        super().__init__()
        self.job, self._drill_floor, self._started = job, drill_floor, time.monotonic()
        self._outcome: AuditView | UpcardError | None = None

    def compose(self) -> ComposeResult:
        yield TopBar("Audit", f"house {self.job.house.name}")
        yield Sketch(self._progress)
        yield KeyBar(("escape", "cancel"))

    def on_mount(self) -> None:
        self.set_interval(_TICK_SECONDS, self.redraw)
        self.run_worker(self._work, thread=True)

    def on_unmount(self) -> None:
        self.job.cancel()

    def _work(self) -> None:
        try:
            audit = self.job.run()
            self._outcome = AuditView(audit) if audit else None
        except UpcardError as error:
            self._outcome = error
        self.post_message(self.Ended())

    def on_screen_resume(self) -> None:
        self.on_audit_wait_ended()

    def on_audit_wait_ended(self) -> None:
        """While another screen covers this one, the outcome waits."""
        outcome = self._outcome
        if outcome is None or self.app.screen is not self:
            return
        if isinstance(outcome, AuditView):
            self.app.switch_screen(AuditPage(outcome, self._drill_floor))
        else:
            said = [str(outcome), _FLAGS]
            self.app.switch_screen(Dialog("This log cannot be audited", said, ("escape", "back")))

    def _progress(self, width: int, height: int) -> Picture:
        share, quiet = self.job.share, Ink(colours.FELT_WORDS)
        seconds = int(time.monotonic() - self._started)
        stage = "Reading" if not share else f"{int(100 * share)}%" if share < 1 else "Summing up"
        parts = [
            words(shortened(self.job.log, _WIDTH), Ink(colours.IVORY, bold=True)),
            above([charts.meter(share, _WIDTH), words(f"{stage} · {seconds} s", charts.TITLE)]),
            paragraph(f"{self.job.house.summary()}.", quiet, _WIDTH),
        ]
        return padded(above(parts, gap=1), width, height, down="middle")
