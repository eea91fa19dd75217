"""One printed page about a trainee, for a hiring manager."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from blackjack.house import House
from support.html import write_html
from support.text import count_of
from trainer.course.progress import State, course_of
from trainer.drills.skills import DRILLS, TOP_LEVEL
from trainer.scores import tables, words
from trainer.scores.figures import figures_of
from trainer.scores.history import houses_dealt
from trainer.scores.mastery import WINDOW, Readiness
from trainer.scores.tables import Cell, Table
from trainer.scores.trainee import TraineeScores, drill_of
from trainer.session.exam import EXAMS_TO_PASS
from trainer.store import Answer, Sitting, Store

# So that it stays on one page.
_MOST_EXAMS, _MOST_GAMES, _MOST_TERMS_LETTERS = 5, 3, 800
_LONGEST_ANSWER = 60_000  # milliseconds; past that, the trainee had walked away
_STANDINGS = {  # by the exams still to pass
    0: "passed the last two exams that count",
    1: "needs to pass one more exam",
    2: "needs two exams passed in a row",
}


class Certificate(NamedTuple):
    name: str
    ready: bool
    standing: str
    hours: str
    days: int
    answers: int
    course: str
    games: list[tuple[House, int]]  # each with its answers, the most dealt first
    more_games: int
    exams: Table
    exams_note: str
    terms: list[str]  # of the exams shown, each once; the table refers to them by number
    drills: Table


def certificate_of(store: Store, scores: TraineeScores) -> Certificate:
    """`scores` should be of the whole record."""
    games = houses_dealt(store, scores.trainee)
    steps = course_of(store, scores.trainee, scores.house).steps
    placed = sum(step.state is State.PLACED for step in steps)
    course = f"{sum(step.done for step in steps)} of {len(steps)} units"
    full = [exam for exam in scores.exams if not exam.mock]
    # Those that decide readiness are never crowded out by later ones that do not count.
    shown = sorted(full, key=lambda exam: exam.id not in scores.counted)[:_MOST_EXAMS]
    while len(shown) > EXAMS_TO_PASS and _letters(shown) > _MOST_TERMS_LETTERS:
        shown.pop()
    shown.sort(key=lambda exam: exam.started, reverse=True)
    terms = list(dict.fromkeys(exam.standard or "" for exam in shown))
    note = _exams_note(scores.readiness, len(full), len(shown))
    if scores.readiness.ready and scores.held.standard and not scores.held.by_instructor:
        note += " No instructor has confirmed the class's terms."
    time = sum(min(answer.milliseconds, _LONGEST_ANSWER) for answer in scores.answers)
    return Certificate(
        scores.name,
        scores.readiness.ready,
        _STANDINGS[scores.readiness.to_pass],
        f"{time // 360_000 / 10:.1f}",
        len({answer.at.astimezone().date() for answer in scores.answers}),
        len(scores.answers),
        f"{course}, {placed} by placement" if placed else course,
        games[:_MOST_GAMES],
        len(games[_MOST_GAMES:]),
        _exams(shown, terms, scores),
        note,
        terms,
        _drills(scores.answers),
    )


def write_certificate(certificate: Certificate, path: Path) -> None:
    write_html(
        path,
        "trainer.scores",
        "certificate.html",
        certificate=certificate,
        window=WINDOW,
        top_level=TOP_LEVEL,
    )


def _exams_note(readiness: Readiness, sat: int, shown: int) -> str:
    passed = f"{readiness.passed} of {count_of(readiness.sittings, 'exam')} passed"
    if not readiness.sittings:
        said = ["No exam that counts has been sat."]
    elif readiness.sittings < sat:
        said = [f"{passed}, leaving out any that do not count."]
    else:
        said = [f"{passed}."]
    if shown < sat:
        said.append(f"The table shows {shown} of the {sat:,} that were sat.")
    return " ".join([*said, "Mock exams are left out."])


def _letters(exams: Sequence[Sitting]) -> int:
    return sum(map(len, {exam.standard or "" for exam in exams}))


def _exams(shown: Sequence[Sitting], terms: list[str], scores: TraineeScores) -> Table:
    rows = (
        (
            words.day(exam.started),
            tables.exam_result(exam),
            f"{exam.correct} of {exam.answers}",
            words.exam_pace(exam),
            exam.house.name,
            "yes" if exam.supervised else "no",
            f"no: {words.OBJECTIONS[why]}" if (why := scores.objections.get(exam.id)) else "yes",
            f"note {terms.index(exam.standard or '') + 1}",
        )
        for exam in shown
    )
    heads = ["Day", "Result", "Right", "Pace", "Game", "Supervised", "Counts", "Terms"]
    return tables.table(heads, rows)


def _drills(answers: Sequence[Answer]) -> Table:
    by_drill = defaultdict(list)
    for answer in answers:
        by_drill[drill_of(answer.skill)].append(answer)
    rows = []
    for name, drill in DRILLS.items():
        if own := by_drill.get(name):
            top = figures_of([one for one in own if one.level == TOP_LEVEL][-WINDOW:])
            right, pace = Cell(f"no level {TOP_LEVEL} answers", "dim"), Cell("")
            if top.answers:
                right, pace = Cell(f"{top.correct} of {top.answers}"), Cell(words.pace(top))
            rows.append((drill.title, drill.summary, len(own), right, pace))
    return tables.table(["Drill", "What it asks", "Answers", "Right", "Pace"], rows)
