"""The end of a sitting: the outcome, each skill, and the misses to look at again."""

from textual import events
from textual.app import ComposeResult

from trainer.scores import history
from trainer.session.results import Summary
from trainer.session.sittings import Run
from trainer.tui.drawing import outcome
from trainer.tui.held_keys import Stroke
from trainer.tui.screens.base import TrainerScreen
from trainer.tui.screens.miss_page import MissPage
from trainer.tui.widgets.bars import KeyBar, TopBar
from trainer.tui.widgets.drawn import Sketch


class SummaryScreen(TrainerScreen):
    """After a timed sitting, none of its keys is an answer, so a late one cannot dismiss it."""

    DEFAULT_CSS = """
    SummaryScreen .verdict { height: 8; background: $felt; }
    SummaryScreen.-tall .verdict { height: 15; }
    SummaryScreen .rail { height: 1; background: $rail; }
    SummaryScreen .skills { height: 1fr; padding: 1 2 0 2; }
    SummaryScreen.-tall .skills { padding: 1 2; }
    """

    def __init__(self, run: Run, summary: Summary) -> None:
        super().__init__()
        self.run, self.summary = run, summary

    def compose(self) -> ComposeResult:
        summary, missed = self.summary, len(self.summary.misses)
        yield TopBar(self.run.title, self.visit.who)
        yield Sketch(lambda *size: outcome.verdict(summary, *size), "verdict")
        yield Sketch(lambda *size: outcome.figures(summary, *size), "rail")
        yield Sketch(lambda *size: outcome.lessons(summary, *size), "skills")
        review = (
            [("m", f"look at {missed} misses" if missed > 1 else "look at 1 miss")]
            if missed
            else []
        )
        onward = [("enter", "next lesson")] if summary.next_unit else []
        yield KeyBar(*onward, ("g", "go again"), *review, ("escape", "back"), ("q", "quit"))

    def pressed(self, key: str, event: events.Key) -> None:
        app, missed = self.trainer, len(self.summary.misses)
        if key == "escape":
            app.back()
        elif key == "q":
            self.app.exit()
        elif key == "enter" and self.summary.next_unit and self.stroke is Stroke.NEW:
            app.again(self.visit.plan_for("learn", self.summary.next_unit))
        elif key == "g":
            app.again()
        elif key == "m" and missed:
            with app.explaining():
                if misses := history.misses(self.visit.store, self.run.trainee, None, missed):
                    self.app.push_screen(MissPage(misses, 0))
