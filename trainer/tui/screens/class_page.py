"""The class's page: who is ready, a grid of trainees by skill, and what to teach next."""

from textual import events, on
from textual.containers import Horizontal, Vertical

from support.errors import UpcardError
from support.text import count_of
from trainer.scores import tables, words
from trainer.scores.classroom import ClassScores, class_scores
from trainer.scores.tables import Cell
from trainer.session.launch import choose_class
from trainer.session.terms import read_terms
from trainer.store import Store
from trainer.store.classes import classes
from trainer.tui.drawing import charts
from trainer.tui.drawing.charts import PLAIN, QUIET, TITLE, TONES, Tile, stacked, text
from trainer.tui.drawing.picture import NOTHING, Ink, Picture, beside, padded, shortened
from trainer.tui.drawing.picture import words as line
from trainer.tui.screens.prompt import Prompt
from trainer.tui.screens.tabbed import TABS_HELP, Tab, TabbedPage
from trainer.tui.screens.trainee_page import TraineePage, mistakes_tab
from trainer.tui.widgets.bars import TopBar
from trainer.tui.widgets.drawn import Sketch
from trainer.tui.widgets.grid import Grid
from trainer.tui.widgets.rows import Rows

_NO_ANSWERS = "No one has answered a question yet."


class ClassPage(TabbedPage):
    DEFAULT_CSS = """
    ClassPage .aside { width: 36; }
    ClassPage .terms { height: 1fr; padding: 1 1 0 1; }
    ClassPage .behind { height: 4; }
    """
    HELP_TEXT = (
        words.MASTERY_RULE,
        words.PACE_RULE,
        words.READY_RULE,
        "To add trainees from other machines: upcard trainees import FILE...\n"
        "To print this page: upcard scores --report class.html",
        TABS_HELP,
    )

    def __init__(self, store: Store) -> None:
        self._store = store
        scores = self.scores = class_scores(store)
        self._named = list(filter(None, (read_terms(one.terms) for one in classes(store))))
        self._weakest = scores.to_teach
        self._roster = Rows(
            tables.roster(scores.trainees),
            spare=["Median", "Last seen", "Weakest skill"],
            empty="There are no trainees yet.",
            id="roster",
        )
        self._grid = Grid(scores, _NO_ANSWERS, id="grid")
        self._weak_rows = Rows(
            tables.weakest(scores),
            empty="No skill stands out as weak." if scores.skills else _NO_ANSWERS,
        )
        opens = ("enter", "trainee's page")
        tabs = [
            Tab(
                "Trainees",
                Horizontal(
                    Vertical(self._roster, Sketch(self._standing, "note deep")),
                    Sketch(self._summary, "aside wide"),
                ),
                [("up", "trainee"), opens],
            ),
            Tab(
                "Skill grid",
                Vertical(self._grid, Sketch(self._cell_note, "note")),
                [("up", "skill"), ("right", "trainee"), opens],
            ),
            Tab(
                "Teach next",
                Vertical(self._weak_rows, Sketch(self._behind, "note behind")),
                [("up", "skill")],
            ),
            mistakes_tab(scores.mistakes),
            Tab("Terms", Sketch(self._terms, "terms"), [("f", "name the class file")]),
        ]
        super().__init__(
            TopBar("Class", count_of(len(scores.trainees), "trainee")), _tiles(scores), tabs
        )

    @on(Rows.Chosen, "#roster, #grid")
    def _open_trainee(self, event: Rows.Chosen) -> None:
        place = self._grid.column if event.rows is self._grid else event.rows.cursor
        try:
            self.app.push_screen(TraineePage(self._store, self.scores.trainees[place].trainee))
        except UpcardError as error:
            self.notify(str(error), severity="error", markup=False)

    def pressed(self, key: str, event: events.Key) -> None:
        if key != "f":
            super().pressed(key, event)
            return

        def accept(path: str) -> None:
            self.visit.open_class(choose_class(path))
            page = ClassPage(self._store)
            self.app.pop_screen()
            self.app.switch_screen(page)

        note = "For the instructor. Only exams on this file's terms will count towards being ready."
        question = "Where is your class file?"
        self.app.push_screen(Prompt("The class's terms", question, "class.toml", note, accept))

    def _terms(self, width: int, height: int) -> Picture:
        held = [(by.text, terms.text) for terms, by, _ in tables.held_to(self.scores).rows]
        bands = [
            stacked(line(f"Terms set by {by}", TITLE), text(terms, width, lines=3))
            for by, terms in held or [("the instructor", one.exam_terms) for one in self._named]
        ]
        if not self._named:
            bands.insert(0, text(words.NO_CLASS_SET, width, QUIET))
        bands += (
            stacked(
                text(f"Not counted: {who.text}", width, TITLE, lines=1),
                text(terms.text, width, lines=3),
            )
            for terms, who in tables.off_terms(self.scores).rows
        )
        drawn = NOTHING
        for band in bands:
            if drawn.height + band.height + 2 > height:
                return stacked(drawn, line("`upcard scores` lists them all.", QUIET))
            drawn = stacked(drawn, band, gap=1)
        return drawn

    def _standing(self, width: int, height: int) -> Picture:
        """An exam's terms are shown, since a trainee can sit a shorter or easier one."""
        if self._roster.place is None:
            return NOTHING
        one = self.scores.trainees[self._roster.place]
        weakest = "; ".join(one.work_on[:3])
        last = one.exams[0].standard if one.exams else None
        note = f"Work on: {weakest}." if weakest else ""
        if one.off_terms and not one.readiness.ready:
            note = f"Passed {count_of(len(one.off_terms), 'exam')} not on the class's terms."
        return stacked(
            line(shortened(note, width), TITLE),
            text(f"Last exam: {last}" if last else "", width, QUIET, lines=2),
        )

    def _summary(self, width: int, height: int) -> Picture:
        ready = ", ".join(self.scores.ready) or "No one yet."
        drawn = stacked(line("Ready", TITLE), text(ready, width, lines=5))
        drawn = stacked(drawn, line("Teach next" if self._weakest else "", TITLE), gap=1)
        for skill in self._weakest[: max(height - drawn.height, 0) // 4]:
            figures = skill.lately
            colour = TONES["bad" if not figures.accurate else "good" if figures.on_pace else "warn"]
            share = padded(line(words.accuracy(figures), Ink(colour)), 5, across="end")
            drawn = stacked(
                drawn,
                text(skill.title, width, lines=1),
                beside([charts.meter(figures.accuracy / 100, width - 5, colour), share]),
                line(f"{len(skill.behind)} behind, pace {words.pace(figures)}", QUIET),
                Picture(1, 1),
            )
        return drawn

    def _cell_note(self, width: int, height: int) -> Picture:
        if self._grid.place is None:
            return NOTHING
        trainee = self.scores.trainees[self._grid.column]
        skill = trainee.skills.get(self.scores.skills[self._grid.place].name)
        said = "not practised"
        if skill and skill.answers:
            lately = skill.lately
            said = (
                f"{lately.correct} of {lately.answers} right, {words.median_time(lately)} against"
                f" {words.target_time(lately)}; {words.mastery(skill)}"
            )
        name = line(shortened(trainee.name, width - len(said) - 2), TITLE)
        return stacked(beside([name, line(said, PLAIN)], 2), text(words.GRID_KEY, width, QUIET))

    def _behind(self, width: int, height: int) -> Picture:
        if self._weak_rows.place is None:
            return NOTHING
        skill = self._weakest[self._weak_rows.place]
        names = text(", ".join(skill.behind), width, lines=height - 1)
        return stacked(text(skill.title, width, TITLE, lines=1), names)


def _tiles(scores: ClassScores) -> list[Tile]:
    mastered = sum(one.mastered for one in scores.trainees)
    to_master = sum(one.to_master for one in scores.trainees)
    ready = Cell(str(len(scores.ready)), "good" if scores.ready else "")
    return [
        Tile("Ready", ready, f"of {count_of(len(scores.trainees), 'trainee')}"),
        Tile("Mastered", Cell(f"{100 * mastered // (to_master or 1)}%"), "of their skills"),
        *charts.figure_tiles(scores.figures),
    ]
