"""Periods of a size that suits the span of a log."""

from collections.abc import Callable, Collection
from datetime import date
from typing import NamedTuple

MOST_PERIODS = 62


class Unit(NamedTuple):
    name: str
    number: Callable[[date, int | None], int]  # of the period with this day and minute of the day
    label: Callable[[int], str]


def _day(number: int) -> str:
    return date.fromordinal(number).isoformat()


_HOUR = Unit(
    "hour",
    lambda day, minute: day.toordinal() * 24 + (minute or 0) // 60,
    lambda number: f"{_day(number // 24)} {number % 24:02}:00",
)
_LONGER = (
    Unit("day", lambda day, minute: day.toordinal(), _day),
    Unit("week", lambda day, minute: (day.toordinal() - 1) // 7, lambda week: _day(week * 7 + 1)),
    Unit(
        "month",
        lambda day, minute: day.year * 12 + day.month - 1,
        lambda number: f"{number // 12}-{number % 12 + 1:02}",
    ),
    Unit("year", lambda day, minute: day.year, str),
)


def unit_for(times: Collection[tuple[date, int | None]]) -> Unit | None:
    """The shortest that covers the times in few enough periods."""
    if not times:
        return None
    timed = all(minute is not None for _, minute in times)
    for unit in (_HOUR, *_LONGER) if timed else _LONGER:
        numbers = [unit.number(*time) for time in times]
        if max(numbers) - min(numbers) < MOST_PERIODS:
            break
    return unit
