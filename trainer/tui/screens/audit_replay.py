"""A finding's round on the felt, a card at a time, with what was due beside what was recorded."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from audit.findings import Finding
from audit.reports import wording
from blackjack.house import CLASSIC
from blackjack.money import Money
from blackjack.settlement import HAND
from support.text import sentence
from trainer.review.replay import Frame
from trainer.review.view import AuditView, amount_text
from trainer.tui.drawing import colours
from trainer.tui.drawing.charts import PLAIN, QUIET, TITLE, stacked, text
from trainer.tui.drawing.picture import (
    NOTHING,
    Ink,
    Picture,
    beside,
    flow,
    padded,
    shortened,
    words,
)
from trainer.tui.screens.audit_actions import DECIDE_HELP, DECISION_BAR, REPORT_HELP, Actions
from trainer.tui.screens.tabbed import WAYS_OUT, SizedScreen
from trainer.tui.widgets.bars import KeyBar, TopBar
from trainer.tui.widgets.drawn import Sketch
from trainer.tui.widgets.felt import Felt
from trainer.tui.widgets.rows import Rows

MOST_DRILLED = 200
DRILL_HELP = (
    f"D drills the dealer's errors, up to {MOST_DRILLED}: the very hands, this one first, then new"
    " hands of the same kind. The answers go to the trainee who is signed in."
)


class AuditReplay(SizedScreen):
    AUTO_FOCUS = ""
    DEFAULT_CSS = """
    AuditReplay .step { height: 1; padding: 0 1; background: $felt-shade; }
    AuditReplay .account { height: 6; background: $surface; }
    AuditReplay.-tall .account { height: 10; }
    AuditReplay .account Sketch { width: 1fr; height: 1fr; padding: 0 1; }
    AuditReplay.-tall .account Sketch { padding: 1 2; }
    AuditReplay .decide { dock: none; background: $felt-shade; }
    AuditReplay Rows { width: 58; background: $background; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,space,enter", "step(1)"),
        Binding("left,backspace", "step(-1)"),
        Binding("home", "jump(0)"),
        Binding("end", "jump(-1)"),
        Binding("down", "move(1)"),
        Binding("up", "move(-1)"),
    ]
    HELP_TEXT = (
        "The round opens as it was settled. → deals it again from the bets, a card at a time, and"
        " ← goes back. Home and End go to either end. ↑ and ↓ open the next finding in the list.",
        "The cards are the log's, right or wrong. Where it does not say which of the dealer's cards"
        " was up, both are shown. A log does not say in what order a box was resplit.",
        wording.AMOUNTS_NOTE,
        DECIDE_HELP,
        f"{DRILL_HELP} {REPORT_HELP}",
    )

    def __init__(
        self,
        view: AuditView,
        findings: Sequence[Finding],
        place: int,
        moved: Callable[[int], None],
        drill: Callable[[Finding], None],
        actions: Actions,
    ) -> None:
        super().__init__()
        self._view, self._findings, self._moved, self._drill = view, findings, moved, drill
        self._actions = actions
        self._open(place)
        self._ledger = Rows(self._view.ledger_table(self.finding)).add_class("wide")
        self._ledger.can_focus = False

    @property
    def finding(self) -> Finding:
        return self._view.whole(self._findings[self.place])

    def compose(self) -> ComposeResult:
        yield TopBar()
        yield Felt()
        yield Sketch(self._step_line, "step")
        yield Horizontal(Sketch(self._account), self._ledger, classes="account")
        if self._view.period.casebook:
            yield KeyBar(*DECISION_BAR).add_class("decide")
        yield KeyBar().add_class("moves")

    def on_mount(self) -> None:
        self.action_move(0)

    def on_resize(self) -> None:
        self.call_after_refresh(self._ledger.go_to, self._ledger.cursor)

    def pressed(self, key: str, event: events.Key) -> None:
        super().pressed(key, event)
        if key == "d":
            self._drill(self.finding)
        self._actions.pressed(self.app, key, self.finding, self.redraw)

    def _account(self, width: int, height: int) -> Picture:
        return finding_picture(self.finding, width, height, self._view.last_decision(self.finding))

    def action_move(self, by: int) -> None:
        self._open(max(min(self.place + by, len(self._findings) - 1), 0))
        finding = self.finding
        title = f"Finding {self.place + 1:,} of {len(self._findings):,}"
        self.query_one(TopBar).show(title, f"line {finding.line} of {finding.file}")
        self._ledger.show(self._view.ledger_table(finding))
        own = finding.own_hand
        self._ledger.go_to(finding.replay.hands.index(own) if finding.replay and own else 0)
        self._moved(self.place)
        self.action_jump(-1)

    def action_step(self, by: int) -> None:
        self.action_jump(max(self.step + by, 0))

    def action_jump(self, step: int) -> None:
        self.step = step % len(self.frames)
        show_frame(self.query_one(Felt), self.finding, self.frames, self.step)
        onward = ("right", "replay" if self.step == len(self.frames) - 1 else "next")
        keys = ("left", "step back"), onward, ("up", "finding"), ("d", "drill")
        self.query_one(".moves", KeyBar).show(*keys, *WAYS_OUT)
        self.redraw()

    def _open(self, place: int) -> None:
        self.place = place
        self.frames = self._view.frames(self.finding)
        self.step = len(self.frames) - 1

    def _step_line(self, width: int, height: int) -> Picture:
        count = words(f"step {self.step + 1} of {len(self.frames)}", Ink(colours.FELT_WORDS))
        room = width - count.width
        said = words(
            shortened(self.frames[self.step].said, room - 1), Ink(colours.IVORY, bold=True)
        )
        return beside([padded(said, room, across="start"), count])


def show_frame(felt: Felt, finding: Finding, frames: Sequence[Frame], step: int = -1) -> None:
    house = finding.replay.house if finding.replay else CLASSIC
    felt.show(frames[step].scene, house, sized_for=frames[-1].scene)


def finding_picture(finding: Finding, width: int, height: int, decision: str = "") -> Picture:
    """What is wrong, the amounts, why, and where to look on the video."""
    details = [finding.cause, None if finding.wager == HAND else finding.wager]
    name = finding.code.capitalize().replace("-", " ")
    name += f" by {abs(finding.difference).shown()}" if finding.difference else ""
    heads = [words(name, TITLE), words(", ".join(filter(None, details)), QUIET)]
    if finding.difference is not None:
        due = _amount("Due", finding.expected, colours.RIGHT)
        heads.insert(1, beside([due, _amount("Recorded", finding.recorded, colours.WRONG)], 2))
    head = flow(heads, width, gap=3, align="start")
    differ = text(wording.RULES_DIFFER, width, TITLE) if finding.rules_differ else NOTHING
    if decision:
        differ = text(decision, width, Ink(colours.RIGHT, bold=True), lines=1 + (height > 6))
    places = (words(shortened(one, width), QUIET) for one in wording.place_parts(finding))
    place = flow(places, width, gap=2, align="start")
    if place.height > 2:
        place = text(wording.place(finding), width, QUIET, lines=2)
    room = height - head.height - differ.height - place.height
    why = text(sentence(finding.reason or finding.message), width, lines=room)
    return stacked(head, why, differ, place, gap=int(room - why.height >= 3))


def _amount(label: str, amount: Money | None, colour: str) -> Picture:
    return beside([words(label, PLAIN), words(amount_text(amount), Ink(colour, bold=True))], 1)
