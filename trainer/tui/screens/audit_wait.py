"""An audit at work: its progress, then its findings or why it could not be done."""

import time
from collections.abc import Callable

from textual.app import ComposeResult
from textual.message import Message

from support.errors import UpcardError
from trainer.review.job import AuditJob
from trainer.review.view import AuditView
from trainer.tui.drawing import charts, colours
from trainer.tui.drawing.picture import Ink, Picture, above, padded, paragraph, shortened, words
from trainer.tui.screens.audit_columns import AuditColumns
from trainer.tui.screens.audit_page import AuditPage, DrillFloor
from trainer.tui.screens.overlays import Dialog
from trainer.tui.screens.tabbed import SizedScreen
from trainer.tui.widgets.bars import KeyBar, TopBar
from trainer.tui.widgets.drawn import Sketch

_TICK_SECONDS = 0.1
_WIDTH = 64
_FLAGS = (
    "A flag named here belongs to the command upcard audit. On this screen, press K to see the"
    " first rows and say what each column is. That makes a layout file."
)


class AuditWait(SizedScreen):
    DEFAULT_CSS = "AuditWait Sketch { height: 1fr; background: $felt; }"

    class Ended(Message):
        pass

    def __init__(
        self, job: AuditJob, drill_floor: DrillFloor, with_layout: Callable[[str], None]
    ) -> None:
        """`with_layout` audits again, under a layout that has just been saved."""
        super().__init__()
        self._with_layout = with_layout
        self.job, self._drill_floor, self._started = job, drill_floor, time.monotonic()
        self._outcome: AuditView | UpcardError | None = None

    def compose(self) -> ComposeResult:
        yield TopBar("Audit", f"house {self.job.house.name}" if self.job.logs else "")
        yield Sketch(self._progress)
        yield KeyBar(("escape", "cancel"))

    def on_mount(self) -> None:
        self.set_interval(_TICK_SECONDS, self.redraw)
        self.run_worker(self._work, thread=True)

    def on_unmount(self) -> None:
        self.job.cancel()

    def _work(self) -> None:
        try:
            period = self.job.run()
            self._outcome = AuditView(period) if period else None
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
            name = self.visit.trainee.name
            self.app.switch_screen(AuditPage(outcome, self._drill_floor, name, self._with_layout))
        else:
            self.app.switch_screen(self._refusal(outcome))

    def _refusal(self, error: UpcardError) -> Dialog:
        app, preview, saved = self.app, self.job.preview, self._with_layout
        if not self.job.logs:
            return Dialog("This casebook cannot be opened", [str(error)], ("escape", "back"))
        if preview is None:
            return Dialog("This log cannot be audited", [str(error)], ("escape", "back"))

        def then(key: str) -> None:
            if key == "k":
                app.push_screen(AuditColumns(preview, saved))

        keys = ("k", "say what the columns are"), ("escape", "back")
        return Dialog("This log cannot be audited", [str(error), _FLAGS], *keys, then=then)

    def _progress(self, width: int, height: int) -> Picture:
        share, quiet = self.job.share, Ink(colours.FELT_WORDS)
        seconds = int(time.monotonic() - self._started)
        stage = "Reading" if not share else f"{int(100 * share)}%" if share < 1 else "Summing up"
        parts = [
            words(shortened(self.job.title, _WIDTH), Ink(colours.IVORY, bold=True)),
            above([charts.meter(share, _WIDTH), words(f"{stage} · {seconds} s", charts.TITLE)]),
            paragraph(f"{self.job.house.summary()}." if self.job.logs else "", quiet, _WIDTH),
        ]
        return padded(above(parts, gap=1), width, height, down="middle")
