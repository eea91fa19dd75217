"""Scores for a person to read in the terminal."""

from collections.abc import Iterable
from itertools import islice

from rich.cells import cell_len
from rich.console import Console
from rich.table import Table as Drawn
from rich.text import Text

from support.text import count_of, printable
from trainer.scores import tables, words
from trainer.scores.classroom import ClassScores
from trainer.scores.figures import Figures
from trainer.scores.history import Asked
from trainer.scores.tables import Table
from trainer.scores.trainee import TraineeScores

_NAME_THE_CLASS = f"{words.NO_CLASS_SET} To name it: upcard train --instructor --class FILE"
_STYLES = {"": "", "good": "green", "warn": "yellow", "bad": "red", "dim": "dim"}
_PROSE = {
    "Question",
    "Who needs it",
    "Who passed",
    "What happened",
    "Terms",
    "Trainee",
    "Weakest skill",
}
_MOST_ROWS, _MOST_PERIODS, _ATTEMPTS_A_PAGE = 8, 14, 500
_PIPE_WIDTH, _WIDE = 400, 120
_SKILL_WIDTH, _NARROWEST_NAME, _WIDEST_NAME = 25, 4, 12


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # rich would exit 1, where every other command exits 141


def _console() -> Console:
    console = _Console(markup=False, highlight=False, emoji=False)
    if not console.is_terminal:
        # In a file or a pipe, whole lines are easier to search.
        console.width = _PIPE_WIDTH
    return console


def print_class(scores: ClassScores) -> None:
    console = _console()
    who = count_of(len(scores.trainees), "trainee")
    _heading(console, f"Class of {who}", _totals(scores.figures), words.period(scores.since))
    if not scores.trainees:
        console.print("No one has practised yet. Run upcard, or upcard trainees import FILE.")
        return
    roster = tables.roster(scores.trainees)
    if console.width < _WIDE:
        roster = roster.without("Last seen", "Weakest skill")
    _show(console, "Trainees", roster)
    _show_grid(console, scores)
    _show(console, "Weakest skills", tables.weakest(scores), _MOST_ROWS)
    _show(console, "Most frequent mistakes", tables.mistakes(scores.mistakes), _MOST_ROWS)
    _show(console, "The class's terms", tables.held_to(scores))
    _show(console, "Passes that do not count", tables.off_terms(scores))
    _show(console, "Exams behind those who are ready", tables.ready_on(scores))
    console.print(f"\nReady: {printable(', '.join(scores.ready)) or 'no one yet'}.", style="bold")
    if scores.unchecked:
        console.print(_NAME_THE_CLASS)
    _notes(console, since=bool(scores.since))


def _show_grid(console: Console, scores: ClassScores) -> None:
    room = min(console.width, 160) - _SKILL_WIDTH
    width = min(max(room // len(scores.trainees) - 1, _NARROWEST_NAME), _WIDEST_NAME)
    names, across = tables.short_names(scores, width), max(room // (width + 1), 1)
    for start in range(0, len(names), across):
        grid = tables.grid(scores, names[start : start + across], start)
        _show(console, "Skills, continued" if start else "Skills", grid, gap=1)
    if scores.skills:
        console.print(words.GRID_KEY, style="dim")


def print_trainee(scores: TraineeScores) -> None:
    console = _console()
    house = f"house {scores.house.name}"
    _heading(console, scores.name, house, _totals(scores.figures), words.period(scores.since))
    mastered = f"{scores.mastered} of {count_of(scores.to_master, 'skill')} mastered"
    console.print(f"{words.readiness(scores.readiness)}. {mastered}.")
    if scores.off_terms and not scores.readiness.ready:
        objections = [scores.objections[exam.id] for exam in reversed(scores.off_terms)]
        console.print(f"{words.uncounted_passes(objections)}.")
        if not scores.held.by_instructor:
            console.print(_NAME_THE_CLASS)
    if work_on := scores.work_on[:4]:
        console.print(f"Work on: {printable('; '.join(work_on))}.")
    _show(console, "Drills and units, lately", tables.areas(scores))
    _show(console, "Skills", tables.skills(scores.practised), gap=1)
    trend = tables.trend(scores)
    _show(console, "Trend", trend._replace(rows=trend.rows[-_MOST_PERIODS:]))
    _show(console, "Most frequent mistakes", tables.mistakes(scores.mistakes), _MOST_ROWS)
    _show(console, "Recent misses", tables.misses(scores.misses[:_MOST_ROWS]))
    _show(console, "Sprint bests", tables.bests(scores))
    exams = tables.exams(scores)
    _show(
        console,
        "Exams",
        exams.without("Drill", "Terms") if console.width < _WIDE else exams,
        _MOST_ROWS,
    )
    _notes(console, since=bool(scores.since))


def print_attempts(attempts: Iterable[Asked], *, named: bool) -> None:
    """A page at a time, so that a long record starts at once and takes little memory."""
    console, rest, pages = _console(), iter(attempts), 0
    while page := list(islice(rest, _ATTEMPTS_A_PAGE)):
        table = tables.attempts(page)
        _draw(console, table if named else table.without("Trainee"), gap=1)
        pages += 1
    if not pages:
        console.print("No answers.")


def _totals(figures: Figures) -> str:
    if not figures.answers:
        return "no answers"
    answers = count_of(figures.answers, "answer")
    right = f"{answers}, {words.accuracy(figures)} right"
    return f"{right}, median {words.median_time(figures)}" if figures.timed else right


def _heading(console: Console, title: str, *details: str) -> None:
    rest = ", ".join(filter(None, details))
    console.print(Text.assemble((printable(title), "bold"), f": {printable(rest)}"))


def _notes(console: Console, *, since: bool) -> None:
    notes = [words.PACE_RULE, words.MASTERY_RULE, words.READY_RULE, *[words.SINCE_RULE] * since]
    console.print("\n".join(["", *notes]), style="dim")


def _show(
    console: Console, title: str, table: Table, most: int | None = None, gap: int = 2
) -> None:
    if not table.rows:
        return
    shown = table._replace(rows=table.rows[:most])
    part = f" ({most} of {len(table.rows):,})" if shown != table else ""
    console.print(Text.assemble("\n", (title, "bold"), part))
    _draw(console, shown, gap)


def _draw(console: Console, table: Table, gap: int) -> None:
    drawn = Drawn(box=None, padding=(0, gap, 0, 0), pad_edge=False, header_style="underline")
    for head, number in zip(table.heads, table.numbers, strict=True):
        longest = max(cell_len(row[len(drawn.columns)].text) for row in table.rows)
        drawn.add_column(
            Text(printable(head)),
            justify="right" if number else "left",
            no_wrap=head not in _PROSE and longest <= _SKILL_WIDTH,
            overflow="fold",
        )
    for row in table.rows:
        drawn.add_row(*(Text(cell.text, _STYLES[cell.tone]) for cell in row))
    with console.capture() as captured:
        console.print(drawn)
    console.file.writelines(f"{line.rstrip()}\n" for line in captured.get().splitlines())
