"""One trainee's page: skills, trend, mistakes, misses, exams and bests."""

from textual import on
from textual.containers import Horizontal, Vertical

from blackjack.house import House
from blackjack.mistakes import EXPLANATIONS
from support.text import count_of
from trainer.scores import tables, words
from trainer.scores.figures import trend_of
from trainer.scores.mastery import WINDOW
from trainer.scores.tables import Cell
from trainer.scores.trainee import SkillScore, TraineeScores, frequent_mistakes, trainee_scores
from trainer.store import Store, Trainee
from trainer.tui.drawing import charts
from trainer.tui.drawing.charts import PLAIN, QUIET, TITLE, TONES, Tile, stacked, text
from trainer.tui.drawing.picture import NOTHING, Ink, Picture, beside
from trainer.tui.drawing.picture import words as line
from trainer.tui.screens.miss_page import MissPage, MissView
from trainer.tui.screens.tabbed import TABS_HELP, Tab, TabbedPage
from trainer.tui.widgets.bars import TopBar
from trainer.tui.widgets.drawn import Sketch
from trainer.tui.widgets.rows import Rows

_CHART_LINES = 15


class TraineePage(TabbedPage):
    DEFAULT_CSS = """
    TraineePage.-wide #misses, TraineePage #days { margin-right: 1; }
    TraineePage .chart { width: 1fr; height: 1fr; padding: 0 1; }
    TraineePage #days { width: 44; }
    TraineePage MissView { width: 62; }
    TraineePage #bests { margin-top: 1; }
    TraineePage.-wide .records { layout: horizontal; }
    TraineePage.-wide #bests { width: 52; margin: 0 0 0 1; }
    """
    HELP_TEXT = (words.MASTERY_RULE, words.PACE_RULE, words.READY_RULE, TABS_HELP)

    def __init__(self, store: Store, trainee: Trainee, house: House | None = None) -> None:
        scores = self.scores = trainee_scores(store, trainee, house=house)
        self._skills = list(scores.skills.values())
        grouped = tables.grouped(
            tables.skills_lately(self._skills), (one.drill for one in self._skills)
        )
        self._skill_rows = Rows(grouped, spare=["Overall"], id="skills")
        self._exam_rows = Rows(
            tables.exams(scores).without("Terms"),
            spare=["Drill", "House"],
            empty="No exam has been sat yet.",
        )
        super().__init__(
            TopBar("Scores", f"{scores.name} · {scores.house.name}"),
            _tiles(scores),
            [
                self._skills_tab(),
                self._trend_tab(),
                mistakes_tab(scores.mistakes),
                self._misses_tab(),
                self._exams_tab(),
            ],
        )

    def on_mount(self) -> None:
        if self.scores.misses:
            self.query_one(MissView).show(self.scores.misses[0])
        self.query_one(MissView).visible = bool(self.scores.misses)

    @on(Rows.Moved, "#misses")
    def _preview_miss(self, event: Rows.Moved) -> None:
        if event.rows.place is not None:
            self.query_one(MissView).show(self.scores.misses[event.rows.place])

    @on(Rows.Chosen, "#misses")
    def _open_miss(self, event: Rows.Chosen) -> None:
        self.app.push_screen(MissPage(self.scores.misses, event.rows.cursor))

    def _skills_tab(self) -> Tab:
        body = Horizontal(
            Vertical(self._skill_rows, Sketch(self._skill_note, "note narrow")),
            Sketch(self._skill_aside, "aside wide"),
        )
        return Tab("Skills", body, [("up", "skill")])

    def _trend_tab(self) -> Tab:
        days = tables.trend(self.scores)
        listed = Rows(days._replace(rows=days.rows[::-1]), id="days").add_class("wide")
        chart = Sketch(lambda *size: charts.trend_charts(self.scores.trend, *size), "chart")
        return Tab("Trend", Horizontal(chart, listed))

    def _misses_tab(self) -> Tab:
        missed = tables.misses(self.scores.misses).without("Day")
        rows = Rows(missed, empty="No misses.", id="misses")
        body = Horizontal(rows, MissView(classes="wide"))
        return Tab("Misses", body, [("up", "miss"), ("enter", "look again")])

    def _exams_tab(self) -> Tab:
        bests = tables.bests(self.scores)
        bests = bests._replace(heads=["Sprint best", *bests.heads[1:]])
        best_rows = Rows(bests, empty="No sprint has been finished yet.", id="bests")
        exams = Vertical(self._exam_rows, Sketch(self._exam_note, "note deep"))
        body = Vertical(exams, best_rows, classes="records")
        return Tab("Exams and bests", body, [("up", "exam"), ("right", "exams or bests")])

    def key_right(self) -> None:
        if self._exam_rows.has_focus or self.query_one("#bests").has_focus:
            self.focus_next()

    key_left = key_right

    @property
    def _skill(self) -> SkillScore:
        return self._skills[self._skill_rows.place or 0]

    def _skill_note(self, width: int, height: int) -> Picture:
        weakest = "; ".join(self.scores.work_on[:2])
        advice = f"Work on: {weakest}." if weakest else ""
        return stacked(
            text(words.mastery_reason(self._skill), width), text(advice, width, TITLE, lines=1)
        )

    def _skill_aside(self, width: int, height: int) -> Picture:
        skill = self._skill
        ink = Ink(TONES[tables.mastery(skill).tone])
        latest = skill.answers[-min(WINDOW, width) :]
        marks = (line("●" if one.correct else "✗", _mark_ink(one.correct)) for one in latest)
        usual = frequent_mistakes(skill.answers)[:1]
        weakest = "; ".join(self.scores.work_on[:3])
        top = stacked(
            stacked(
                text(skill.title, width, TITLE, lines=1),
                text(words.mastery_reason(skill), width, ink),
            ),
            beside([line(f"Last {len(latest)}", QUIET), beside(marks)], 2) if latest else NOTHING,
            *(
                text(f"{times}× {EXPLANATIONS.get(name, name)}", width, lines=2)
                for name, times in usual
            ),
            gap=1,
        )
        advice = text(f"Work on: {weakest}." if weakest else "", width, TITLE, lines=2)
        room = min(height - top.height - advice.height - 2, _CHART_LINES)
        chart = charts.trend_charts(trend_of(skill.answers), width, room)
        return stacked(top, chart, advice, gap=1)

    def _exam_note(self, width: int, height: int) -> Picture:
        place = self._exam_rows.place
        terms = "" if place is None else self.scores.exams[place].standard or ""
        said = text(terms, width, PLAIN, lines=height)
        rule = text(words.READY_RULE, width, QUIET)
        return stacked(said, rule) if said.height + rule.height <= height else said


def mistakes_tab(counted: list[tuple[str, int]]) -> Tab:
    listed = tables.mistakes(counted)
    rows = Rows(
        charts.with_bars(listed.without("Mistake"), 1, [times for _, times in counted]),
        empty="No miss has matched a known mistake.",
    )

    def note(width: int, height: int) -> Picture:
        if rows.place is None:
            return NOTHING
        name, _, meaning = listed.rows[rows.place]
        return text(f"{name.text}: {meaning.text}", width, QUIET, height)

    return Tab("Mistakes", Vertical(rows, Sketch(note, "note")), [("up", "mistake")])


def _mark_ink(correct: bool) -> Ink:
    return Ink(TONES["good" if correct else "bad"])


def _tiles(scores: TraineeScores) -> list[Tile]:
    sittings, passed = scores.readiness.sittings, scores.readiness.passed
    exams = f"{passed} of {count_of(sittings, 'exam')}" if sittings else "no exam yet"
    return [
        Tile(
            "Ready",
            Cell("yes", "good") if scores.readiness.ready else Cell("not yet"),
            f"{exams} passed" if 0 < sittings < 10 else exams,
        ),
        Tile("Mastered", Cell(str(scores.mastered)), f"of {count_of(scores.to_master, 'skill')}"),
        *charts.figure_tiles(scores.figures),
    ]
