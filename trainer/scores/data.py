"""Scores for programs and spreadsheets to read: JSON and CSV."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

from trainer.scores.classroom import ClassScores
from trainer.scores.figures import Figures
from trainer.scores.history import Asked
from trainer.scores.trainee import SkillScore, TraineeScores
from trainer.store import Sitting
from trainer.store.records import time_text

FORMAT = 1
Row = dict[str, Any]
_KINDS = ("drill", "unit")

ATTEMPT_KEYS = (
    "id", "trainee", "house", "mode", "drill", "skill", "level", "question", "expected", "given",
    "correct", "seconds", "at", "target_seconds", "mistake",
)  # fmt: skip
SKILL_KEYS = (
    "trainee", "drill", "skill", "answers", "correct", "accuracy", "median_seconds",
    "target_seconds", "pace", "mastery", "mastery_answers", "ready", "exam_sittings",
)  # fmt: skip


def attempt_row(asked: Asked) -> Row:
    values = asked._asdict() | {
        "house": asked.house.name,
        "seconds": asked.milliseconds / 1000,
        "target_seconds": asked.target_milliseconds / 1000,
        "at": _time(asked.at),
    }
    return {key: values[key] for key in ATTEMPT_KEYS}


def skill_rows(trainees: Iterable[TraineeScores]) -> Iterator[Row]:
    """A row for each trainee and skill practised; one with no skill for a trainee with none."""
    for one in trainees:
        own = {"trainee": one.name, **_readiness(one)}
        for skill in [_skill(skill) for skill in one.practised] or [_figures(Figures())]:
            yield dict.fromkeys(SKILL_KEYS) | own | skill


def class_document(scores: ClassScores) -> Row:
    return {
        "format": FORMAT,
        "since": _time(scores.since),
        "ready": scores.ready,
        "weakest_skills": [
            {"skill": skill.name, **_figures(skill.lately), "behind": skill.behind}
            for skill in scores.weakest
        ],
        **{
            f"weakest_{kind}s": [
                {kind: area.name, **_figures(area.lately), "behind": area.behind}
                for area in scores.weakest_areas
                if area.kind == kind
            ]
            for kind in _KINDS
        },
        "mistakes": _mistakes(scores.mistakes),
        "trainees": [_trainee(one) for one in scores.trainees],
    }


def trainee_document(scores: TraineeScores) -> Row:
    return {
        "format": FORMAT,
        "since": _time(scores.since),
        **_trainee(scores),
        "trend_unit": scores.trend.unit,
        "trend": [{"start": _time(start), **_figures(own)} for start, own in scores.trend.periods],
        "mistakes": _mistakes(scores.mistakes),
        "misses": [attempt_row(miss) for miss in scores.misses],
        "bests": [best._asdict() | {"at": _time(best.at)} for best in scores.bests],
        "exams": [_exam(exam, exam.id in scores.counted) for exam in scores.exams],
    }


def _trainee(scores: TraineeScores) -> Row:
    return {
        "name": scores.name,
        "house": scores.house.name,
        **_figures(scores.figures),
        "last_answer": _time(scores.last_answer),
        "mastered": scores.mastered,
        "skills_in_house": scores.to_master,
        **_readiness(scores),
        "exams_passed": scores.readiness.passed,
        "skills": [_skill(skill) for skill in scores.practised],
        **{
            f"{kind}s": [
                {kind: area.name, **_figures(area.lately), "weak": area.lately.weak}
                for area in scores.areas
                if area.kind == kind
            ]
            for kind in _KINDS
        },
        "class_terms": scores.held.standard and scores.held.standard.exam_terms,
    }


def _readiness(scores: TraineeScores) -> Row:
    return {"ready": scores.readiness.ready, "exam_sittings": scores.readiness.sittings}


def _skill(skill: SkillScore) -> Row:
    return {
        "drill": skill.drill,
        "skill": skill.name,
        **_figures(skill.figures),
        "mastery": skill.mastery.value,
        "mastery_answers": skill.top.answers,
    }


def _figures(figures: Figures) -> Row:
    accuracy = round(figures.correct / figures.answers, 4) if figures.answers else None
    times = {
        "median_seconds": figures.milliseconds / 1000,
        "target_seconds": figures.target_milliseconds / 1000,
        "pace": figures.pace / 100,
    }
    counts = {"answers": figures.answers, "correct": figures.correct, "accuracy": accuracy}
    return {**counts, **(times if figures.timed else dict.fromkeys(times))}


def _exam(exam: Sitting, counts: bool) -> Row:
    return {
        "at": _time(exam.started),
        "house": exam.house.name,
        "drill": exam.drill,
        "terms": exam.standard,
        "mock": exam.mock,
        "answers": exam.answers,
        "correct": exam.correct,
        "pace": None if exam.pace_percent is None else exam.pace_percent / 100,
        "passed": bool(exam.passed),
        "abandoned": exam.passed is None,
        "supervised": exam.supervised,
        "excused": exam.excused,
        "counts": counts,
    }


def _mistakes(counted: Iterable[tuple[str, int]]) -> list[Row]:
    return [{"mistake": name, "times": times} for name, times in counted]


def _time(moment: datetime | None) -> str | None:
    return time_text(moment) if moment else None
