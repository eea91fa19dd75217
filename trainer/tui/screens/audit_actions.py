"""What can be done from an audit's list and its replay alike: deciding, and writing a report."""

from collections.abc import Callable, Mapping
from functools import partial

from textual.app import App, ComposeResult
from textual.message import Message
from textual.widgets import Static

from audit.codes import DISMISSED
from audit.findings import Finding
from support.errors import UpcardError
from support.text import printable
from trainer.review.replay import signed
from trainer.review.report import ReportOrder, report_fields
from trainer.review.view import AuditView
from trainer.tui.screens.base import TrainerScreen
from trainer.tui.screens.form import Field, Form
from trainer.tui.screens.overlays import Dialog
from trainer.tui.widgets.bars import KeyBar, TopBar

DECISION_KEYS = {
    "c": "confirmed",
    "n": "not-an-error",
    "l": "log-wrong",
    "v": "needs-video",
    "o": "open",
}
DECISION_BAR = (
    ("c", "confirm"),
    ("n", "no error"),
    ("l", "log wrong"),
    ("v", "needs video"),
    ("o", "reopen"),
    ("m", "comment"),
)
_NOTICE_SECONDS = 8
DECIDE_HELP = (
    "With a casebook, one key decides a finding: C confirmed, N not an error, L the log is wrong,"
    " V needs video, O open again. M adds a comment. After N or L it counts nowhere."
)
REPORT_HELP = "W writes a report: a page to print, or a workbook."
_BACK = ("escape", "back")
_NO_CASEBOOK = (
    "Decisions are kept in a casebook, and this audit has none. Go back, name one in the field"
    " Casebook, and audit again. A name that is new starts a casebook."
)


def _still_counted(findings: list[Finding]) -> str:
    """Short enough to leave the list in view, and in the words of its columns."""
    named = [
        one.code if one.difference is None else f"{one.code} {signed(one.difference)}"
        for one in findings
    ]
    return f"Still open in this round, and still counted: {', '.join(named)}."


class Actions:
    def __init__(self, view: AuditView, reviewer: str) -> None:
        """`reviewer` is only offered: the first decision asks who is deciding."""
        self._view, self._reviewer, self._asked = view, reviewer, False

    def pressed(
        self, app: App[None], key: str, finding: Finding | None, decided: Callable[[], None]
    ) -> None:
        if key == "w":
            self._ask_for_report(app)
        elif finding and (key in DECISION_KEYS or key == "m"):
            self._decide(app, finding, DECISION_KEYS.get(key), decided)

    def _decide(
        self, app: App[None], finding: Finding, status: str | None, decided: Callable[[], None]
    ) -> None:
        def record(values: Mapping[str, str]) -> Callable[[], None]:
            if not (status or values["Comment"]):
                raise UpcardError("Type a comment, or leave with Esc.")
            self._view.decide(finding, status, values["Your name"], values.get("Comment", ""))
            self._reviewer, self._asked = values["Your name"], True
            if status in DISMISSED and (left := self._view.left_undecided(finding)):
                app.notify(_still_counted(left), timeout=_NOTICE_SECONDS, markup=False)
            return decided

        name = Field("Your name", value=self._reviewer)
        if not self._view.period.casebook:
            app.push_screen(Dialog("There is no casebook", [_NO_CASEBOOK], _BACK))
        elif status is None:
            about = f"It is kept with finding {finding.id}, whose status stays as it is."
            app.push_screen(Form("Comment", about, [Field("Comment"), name], record))
        elif not self._asked:
            about = "Each decision is kept with this name. From now on, one key is enough."
            app.push_screen(Form("Who is deciding?", about, [name], record))
        else:
            try:
                record({"Your name": self._reviewer})()
            except UpcardError as error:
                app.push_screen(Dialog("The decision was not kept", [str(error)], _BACK))

    def _ask_for_report(self, app: App[None]) -> None:
        def check(values: Mapping[str, str]) -> Callable[[], object]:
            return partial(app.push_screen, Writing(ReportOrder.of(self._view.period, values)))

        about = "A name that ends in .html gives a page to print, and .xlsx a workbook."
        fields = [Field(*field) for field in report_fields(self._view.period)]
        app.push_screen(Form("Write a report", about, fields, check))


class Writing(TrainerScreen):
    DEFAULT_CSS = """
    Writing { background: $felt; align: center middle; }
    Writing Static { text-align: center; }
    """

    class Ended(Message):
        pass

    def __init__(self, order: ReportOrder) -> None:
        super().__init__()
        self._order = order
        self._said: tuple[str, str] | None = None

    def compose(self) -> ComposeResult:
        yield TopBar("Write a report")
        yield Static(printable(f"Writing {self._order.path} …"), markup=False)
        yield KeyBar()

    def on_mount(self) -> None:
        self.run_worker(self._work, thread=True)

    def _work(self) -> None:
        try:
            self._order.write()
            self._said = "The report is written", str(self._order.path.absolute())
        except UpcardError as error:
            self._said = "The report was not written", str(error)
        self.post_message(self.Ended())

    def on_screen_resume(self) -> None:
        self.on_writing_ended()

    def on_writing_ended(self) -> None:
        if self._said and self.app.screen is self:
            self.app.switch_screen(Dialog(self._said[0], [self._said[1]], _BACK))
