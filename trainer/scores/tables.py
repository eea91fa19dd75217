"""Scores laid out as tables, which the terminal, the screens and the report each draw."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from rich.cells import cell_len, set_cell_size

from blackjack.mistakes import EXPLANATIONS
from support.text import printable
from trainer.drills.skills import skill_title
from trainer.scores import words
from trainer.scores.classroom import ClassScores
from trainer.scores.figures import Figures
from trainer.scores.history import Asked
from trainer.scores.mastery import WINDOW, Mastery
from trainer.scores.trainee import SkillScore, TraineeScores
from trainer.session.exam import EXAMS_TO_PASS
from trainer.store import Sitting

Tone = Literal["", "good", "warn", "bad", "dim"]
_MASTERY_TONES: dict[Mastery, Tone] = {
    Mastery.MASTERED: "good",
    Mastery.SLOW: "warn",
    Mastery.INACCURATE: "bad",
    Mastery.TOO_FEW: "dim",
}
_EXAM_TONES: dict[bool | None, Tone] = {True: "good", False: "bad", None: "warn"}
_NUMBERS = {
    *("Answers", "Right", "Median", "Target", "Pace", f"Last {WINDOW}", "Mastered", "Exams"),
    *("Times", "Level", "Score", "Trainees", "Time", "Line", "Amount", "Findings", "Errors"),
    *("Hands", "Rate", "Overpaid", "Underpaid", "Due", "Recorded", "Overall"),
}


class Cell(NamedTuple):
    text: str
    tone: Tone = ""


class Table(NamedTuple):
    heads: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    numbers: Sequence[bool]  # for each column, whether it lines up on the right

    def without(self, *heads: str) -> "Table":
        kept = [index for index, head in enumerate(self.heads) if head not in heads]
        rows = [[row[index] for index in kept] for row in self.rows]
        return Table([self.heads[i] for i in kept], rows, [self.numbers[i] for i in kept])


def grouped(skills_table: Table, drills: Iterable[str | None]) -> Table:
    """With each drill's title over its skills, as a row of one cell."""
    rows: list[Sequence[Cell]] = []
    for drill, own in groupby(zip(drills, skills_table.rows, strict=True), lambda pair: pair[0]):
        rows += [[Cell(words.group_title(drill))], *(row for _, row in own)]
    return skills_table._replace(rows=rows)


def table(heads: Sequence[str], rows: Iterable[Iterable[Cell | str | int]]) -> Table:
    cells = [list(map(_cell, row)) for row in rows]
    return Table(heads, cells, [head in _NUMBERS for head in heads])


def _cell(value: Cell | str | int) -> Cell:
    if isinstance(value, Cell):
        return Cell(printable(value.text), value.tone)
    return Cell(printable(value) if isinstance(value, str) else f"{value:,}")


def accuracy(figures: Figures) -> Cell:
    short: Tone = "" if figures.accurate else "bad"
    return Cell(words.accuracy(figures), short if figures.answers else "dim")


def _timed(text: str, figures: Figures) -> Cell:
    slow: Tone = "" if figures.on_pace else "warn"
    return Cell(text, slow if figures.timed else "dim")


def pace(figures: Figures) -> Cell:
    return _timed(words.pace(figures), figures)


def median_time(figures: Figures) -> Cell:
    return _timed(words.median_time(figures), figures)


def mastery(skill: SkillScore) -> Cell:
    return Cell(words.mastery(skill), _MASTERY_TONES[skill.mastery])


def skills(own: Iterable[SkillScore]) -> Table:
    heads = ["Skill", "Answers", "Right", "Median", "Target", f"Last {WINDOW}", "Mastery"]
    rows = (
        (
            skill.title,
            skill.figures.answers,
            accuracy(skill.figures),
            median_time(skill.figures),
            Cell(words.target_time(skill.figures), "dim"),
            accuracy(skill.lately),
            mastery(skill),
        )
        for skill in own
    )
    return table(heads, rows)


def skills_lately(own: Iterable[SkillScore]) -> Table:
    """Times are of the last answers, since those are what mastery is judged on."""
    heads = ["Skill", "Answers", "Overall", f"Last {WINDOW}", "Median", "Target", "Mastery"]
    rows = (
        (
            skill.title,
            skill.figures.answers,
            Cell(words.accuracy(skill.figures), "dim"),
            accuracy(skill.lately),
            median_time(skill.lately),
            Cell(words.target_time(skill.lately), "dim"),
            mastery(skill),
        )
        for skill in own
    )
    return table(heads, rows)


def trend(scores: TraineeScores) -> Table:
    unit, periods = scores.trend
    head, when = ("Day", words.day) if unit == "day" else ("From", words.minute)
    rows = ((when(start), own.answers, accuracy(own), pace(own)) for start, own in periods)
    return table([head, "Answers", "Right", "Pace"], rows)


def mistakes(counted: Iterable[tuple[str, int]]) -> Table:
    rows = ((name, times, EXPLANATIONS.get(name, name)) for name, times in counted)
    return table(["Mistake", "Times", "What happened"], rows)


def misses(missed: Iterable[Asked]) -> Table:
    rows = (
        (
            Cell(words.day(miss.at), "dim"),
            skill_title(miss.skill),
            words.with_suits(words.question(miss)),
            Cell(miss.given, "bad"),
            Cell(miss.expected, "good"),
        )
        for miss in missed
    )
    return table(["Day", "Skill", "Question", "Gave", "Answer"], rows)


def attempts(asked: Iterable[Asked]) -> Table:
    rows = (
        (
            Cell(words.minute(one.at), "dim"),
            one.trainee,
            one.skill,
            words.question(one),
            one.expected,
            Cell(one.given, "good" if one.correct else "bad"),
            "right" if one.correct else Cell("wrong", "bad"),
            words.seconds(one.milliseconds),
        )
        for one in asked
    )
    return table(["When", "Trainee", "Skill", "Question", "Answer", "Gave", "Mark", "Time"], rows)


def exam_result(exam: Sitting) -> Cell:
    return Cell(words.exam_result(exam), _EXAM_TONES[exam.passed])


def areas(scores: TraineeScores) -> Table:
    rows = (
        (area.title, area.kind, area.lately.answers, accuracy(area.lately), pace(area.lately))
        for area in scores.areas
    )
    return table(["Drill or unit", "Kind", "Answers", "Right", "Pace"], rows)


def exams(scores: TraineeScores) -> Table:
    rows = (
        (
            words.minute(exam.started),
            exam_result(exam),
            f"{exam.correct} of {exam.answers}",
            words.exam_pace(exam),
            words.drill_title(exam.drill),
            exam.house.name,
            words.exam_standing(exam, scores.objections.get(exam.id)),
            Cell(exam.standard or "", "dim"),
        )
        for exam in scores.exams
    )
    return table(["When", "Result", "Right", "Pace", "Drill", "House", "Counts", "Terms"], rows)


def bests(scores: TraineeScores) -> Table:
    rows = (
        (words.drill_title(drill), level or words.NOTHING, score, house, Cell(words.day(at), "dim"))
        for drill, level, house, score, at in scores.bests
    )
    return table(["Drill", "Level", "Score", "House", "Day"], rows)


def roster(trainees: Iterable[TraineeScores]) -> Table:
    heads = ["Trainee", "Answers", "Right", "Median", "Pace", "Mastered", "Exams", "Ready"]
    rows = (
        (
            one.name,
            one.figures.answers,
            accuracy(one.figures),
            median_time(one.figures),
            pace(one.figures),
            f"{one.mastered}/{one.to_master}",
            words.exams_passed(one.readiness),
            Cell("ready", "good") if one.readiness.ready else Cell("not yet", "dim"),
            Cell(words.day(one.last_answer), "dim"),
            next(iter(one.work_on), ""),
        )
        for one in trainees
    )
    return table([*heads, "Last seen", "Weakest skill"], rows)


def ready_on(scores: ClassScores) -> Table:
    """The terms of the exams that made trainees ready, since a class file can make them easy."""
    names: dict[str, dict[str, None]] = {}
    for one in scores.trainees:
        counted = [exam for exam in one.exams if exam.id in one.counted][:EXAMS_TO_PASS]
        for exam in counted if one.readiness.ready else ():
            names.setdefault(f"{exam.standard} ({exam.house.name})", {})[one.name] = None
    return table(["Terms", "Who passed"], ((terms, ", ".join(own)) for terms, own in names.items()))


def held_to(scores: ClassScores) -> Table:
    """The terms that the class's exams must meet, and on whose word."""
    names: dict[tuple[str, str], list[str]] = {}
    for one in scores.trainees:
        if standard := one.held.standard:
            house = f" ({standard.house.name})" if standard.house else ""
            source = "the instructor" if one.held.by_instructor else "an unconfirmed file"
            names.setdefault((standard.exam_terms + house, source), []).append(one.name)
    rows = ((terms, source, len(own)) for (terms, source), own in names.items())
    return table(["Terms", "Set by", "Trainees"], rows)


def off_terms(scores: ClassScores) -> Table:
    names: dict[str, dict[str, None]] = {}
    for one in scores.trainees:
        for exam in one.off_terms:
            why = words.OBJECTIONS[one.objections[exam.id]]
            names.setdefault(f"{exam.standard} ({exam.house.name}); {why}", {})[one.name] = None
    return table(["Terms", "Who passed"], ((terms, ", ".join(own)) for terms, own in names.items()))


def weakest(scores: ClassScores) -> Table:
    rows = (
        (
            skill.title,
            accuracy(skill.lately),
            pace(skill.lately),
            f"{len(skill.behind)} of {skill.trainees}",
            ", ".join(skill.behind),
        )
        for skill in scores.to_teach
    )
    return table(["Skill", "Right", "Pace", "Trainees", "Who needs it"], rows)


def grid_cell(skill: SkillScore | None) -> Cell:
    if skill is None or not skill.answers:
        return Cell("· ", "dim")
    mark = words.grid_mark(skill)
    tones: dict[str, Tone] = {"✓": "good", "~": "warn", "!": "bad"}
    return Cell(f"{skill.lately.accuracy}{mark or ' '}", tones.get(mark, ""))


def grid(scores: ClassScores, names: Sequence[str], start: int = 0) -> Table:
    """A row for each skill, and a column under each of `names` for the trainees from `start`."""
    trainees = scores.trainees[start : start + len(names)]
    rows = (
        [Cell(skill.title), *(grid_cell(one.skills.get(skill.name)) for one in trainees)]
        for skill in scores.skills
    )
    return table(["Skill", *names], rows)._replace(numbers=[False, *[True] * len(names)])


def short_names(scores: ClassScores, width: int) -> list[str]:
    """Headings for a grid: the first name, with the last one's initial where two are alike."""

    def cut(text: str, room: int) -> str:
        return set_cell_size(text, room).rstrip()

    names = [one.name for one in scores.trainees]
    firsts = [name if cell_len(name) <= width else cut(name.split()[0], width) for name in names]
    uses = Counter(firsts)
    marked = [
        cut(first, width - 1) + name.split()[-1][0].upper() if uses[first] > 1 else first
        for first, name in zip(firsts, names, strict=True)
    ]
    uses = Counter(marked)
    return [
        f"{cut(short, width - len(str(number)) - 1)}#{number}" if uses[short] > 1 else short
        for number, short in enumerate(marked, start=1)
    ]
