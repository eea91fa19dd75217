"""Accuracy and pace over some answers, and how they move over time."""

import math
from collections.abc import Sequence
from datetime import datetime
from itertools import groupby
from statistics import median
from typing import NamedTuple

from trainer.store import Answer

GOOD_ACCURACY = 90
_ENOUGH_TO_TELL = 5  # answers, before a skill is called weak
_DAYS_FOR_A_TREND = 3
_SHORTEST_RUN, _MOST_RUNS = 10, 12


class Figures(NamedTuple):
    answers: int = 0
    correct: int = 0
    milliseconds: int = 0  # the median
    target_milliseconds: int = 0  # the median: a target grows with the question
    pace: int = 0  # the median answer's time as a percentage of its own target, rounded up
    timed: int = 0  # the answers that the times and the pace are from

    @property
    def accuracy(self) -> int:
        """A percentage, rounded down so that 89.9 never reads as 90."""
        return 100 * self.correct // self.answers if self.answers else 0

    @property
    def accurate(self) -> bool:
        return self.accuracy >= GOOD_ACCURACY

    @property
    def on_pace(self) -> bool:
        return self.pace <= 100

    @property
    def good(self) -> bool:
        return self.accurate and self.on_pace

    @property
    def weak(self) -> bool:
        inaccurate = self.answers >= _ENOUGH_TO_TELL and not self.accurate
        return inaccurate or (self.timed >= _ENOUGH_TO_TELL and not self.on_pace)


def figures_of(answers: Sequence[Answer]) -> Figures:
    correct, timed = sum(one.correct for one in answers), [one for one in answers if one.timed]
    if not timed:
        return Figures(len(answers), correct)
    return Figures(
        len(answers),
        correct,
        round(median(one.milliseconds for one in timed)),
        round(median(one.target_milliseconds for one in timed)),
        math.ceil(median(100 * one.milliseconds / one.target_milliseconds for one in timed)),
        len(timed),
    )


class Period(NamedTuple):
    start: datetime
    figures: Figures


class Trend(NamedTuple):
    unit: str  # "day", or a run such as "20 answers"
    periods: list[Period]

    @property
    def timed(self) -> "Trend":
        """Without the periods that have no pace."""
        return self._replace(periods=[one for one in self.periods if one.figures.timed])


def trend_of(answers: Sequence[Answer]) -> Trend:
    """By day of practice on this machine's clock; in runs of answers until there are days enough.

    `answers` are oldest first.
    """
    days = [list(own) for _, own in groupby(answers, lambda one: one.at.astimezone().date())]
    if len(days) >= _DAYS_FOR_A_TREND:
        return Trend("day", [Period(day[0].at, figures_of(day)) for day in days])
    size = _SHORTEST_RUN * max(math.ceil(len(answers) / (_SHORTEST_RUN * _MOST_RUNS)), 1)
    # Counted back from the latest, and a handful left over joins the oldest run.
    runs = [answers[max(end - size, 0) : end] for end in range(len(answers), 0, -size)]
    if len(runs) > 1 and 2 * len(runs[-1]) < size:
        runs[-2:] = [[*runs[-1], *runs[-2]]]
    return Trend(f"{size} answers", [Period(run[0].at, figures_of(run)) for run in runs[::-1]])
