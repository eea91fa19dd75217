"""Scores as one HTML page that prints well and loads nothing."""

from pathlib import Path

from support.html import write_html
from trainer.scores import tables, words
from trainer.scores.classroom import ClassScores
from trainer.scores.figures import GOOD_ACCURACY
from trainer.scores.trainee import TraineeScores

_GRID_COLUMNS = 20  # as many as fit across a printed page


def write_scores_page(scores: ClassScores | TraineeScores, path: Path) -> None:
    write_html(
        path,
        "trainer.scores",
        "class.html" if isinstance(scores, ClassScores) else "trainee.html",
        scores=scores,
        tables=tables,
        words=words,
        grid_columns=_GRID_COLUMNS,
        good_accuracy=GOOD_ACCURACY,
    )
