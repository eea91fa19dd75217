"""Findings over time, in periods of a size that suits the span of the log."""

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import date, datetime
from typing import NamedTuple

from audit.findings import Finding

MOST_PERIODS = 62


class Timeline(NamedTuple):
    unit: str
    periods: list[tuple[str, int]]  # each one's start and its findings; quiet ones are kept
    untimed: int


class _Unit(NamedTuple):
    name: str
    number: Callable[[datetime], int]
    label: Callable[[int], str]


def _day(number: int) -> str:
    return date.fromordinal(number).isoformat()


_YEAR = _Unit("year", lambda when: when.year, str)
_UNITS = (
    _Unit(
        "hour",
        lambda when: when.toordinal() * 24 + when.hour,
        lambda number: f"{_day(number // 24)} {number % 24:02}:00",
    ),
    _Unit("day", datetime.toordinal, _day),
    _Unit("week", lambda when: (when.toordinal() - 1) // 7, lambda number: _day(number * 7 + 1)),
    _Unit(
        "month",
        lambda when: when.year * 12 + when.month - 1,
        lambda number: f"{number // 12}-{number % 12 + 1:02}",
    ),
    _YEAR,
)


def timeline(findings: Sequence[Finding]) -> Timeline:
    """By the clock of the log: a time zone is not converted."""
    times = [finding.when.replace(tzinfo=None) for finding in findings if finding.when]
    untimed = len(findings) - len(times)
    if not times:
        return Timeline("time", [], untimed)
    first, last = min(times), max(times)
    fitting = (unit for unit in _UNITS if unit.number(last) - unit.number(first) < MOST_PERIODS)
    unit = next(fitting, _YEAR)
    counts = Counter(map(unit.number, times))
    numbers = range(unit.number(first), unit.number(last) + 1)
    return Timeline(unit.name, [(unit.label(n), counts[n]) for n in numbers], untimed)
