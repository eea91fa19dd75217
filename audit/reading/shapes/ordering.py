"""Putting events or snapshots in the order that they happened, by time or by number."""

import contextlib
import pickle
import re
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from functools import lru_cache
from itertools import pairwise

from audit.reading.cells import clean
from audit.reading.shapes.events import Event
from audit.reading.time_cells import NO_DATE, DateOrder, date_order, has_date, read_time

_DAY, _LONGEST_ROUND = 86_400, 1_800  # seconds
_FRACTION = re.compile(r":\d\d[.,](\d{1,9})")


class OutOfOrder(Exception):
    """A table's events go back in time, so the log has to be sorted first."""


class Ordering:
    def __init__(self, sample: Sequence[Event], order: DateOrder | None, *, numbered: bool) -> None:
        """`numbered` is false where the numbers are only ids, which time then overrules."""
        self._date_order = order or date_order({event.time for event in sample})
        self._seconds = lru_cache(maxsize=4096)(self._read_seconds)
        counted = [event for event in sample if event.sequence.isdecimal()]
        self._timed = 2 * sum(self._seconds(e.time) is not None for e in sample) > len(sample)
        self._counted = 2 * len(counted) > len(sample)
        self._by_number = self._counted and (numbered or not self._timed)
        # Numbers that start again in each round say nothing of the rounds' own order.
        distinct = len({(event.table, event.sequence) for event in counted})
        self._rises = self._by_number and 10 * distinct > 9 * len(counted)
        self._latest: dict[str, float] = {}
        self._day, self._clock = 0, 0.0
        times = [self._seconds(event.time) or 0 for event in sample]
        back, on = (sum(way * (b - a) > 0 for a, b in pairwise(times)) for way in (-1, 1))
        self._newest_first = back > 4 * on
        self.is_shuffled = not self._newest_first and 4 * back > on

    def checked(self, events: Iterable[Event]) -> Iterator[Event]:
        """The events as they stand. Raises `OutOfOrder` if they need sorting."""
        latest = self._latest
        for event in events:
            if (key := self._key(event)) is not None:
                if key < latest.get(event.table, key):
                    raise OutOfOrder
                if len(latest) > 100_000:
                    latest.clear()
                latest[event.table] = key
            yield event

    def sorted(self, events: Iterable[Event]) -> Iterator[Event]:
        self._day, self._clock, key = 0, 0.0, 0.0
        way = -1 if self._newest_first else 1

        def rows() -> Iterator[tuple[float, float, int, bytes]]:
            nonlocal key
            for place, event in enumerate(events):
                own = self._key(event)
                key = key if own is None else own
                yield key, self._number(event), way * place, pickle.dumps(tuple(event))

        # A database with no name is a temporary one, which goes to disk when it outgrows its cache.
        with contextlib.closing(sqlite3.connect("")) as store:
            store.execute("create table events (key, number, place, event)")
            store.executemany("insert into events values (?, ?, ?, ?)", rows())
            for (event,) in store.execute("select event from events order by key, number, place"):
                yield Event(*pickle.loads(event))

    def of_round(self, events: list[Event]) -> tuple[list[Event], bool]:
        """A round's events in order and once each, and whether that order is sure."""
        if self._counted:
            events = _once_each(events)
        if self._by_number and all(event.sequence.isdecimal() for event in events):
            return sorted(events, key=self._number), True
        times = [self._seconds(event.time) for event in events]
        known = [time for time in times if time is not None]
        if len(known) < len(events):
            return events, True
        if max(known) - min(known) > _LONGEST_ROUND and not self.is_shuffled:
            # The clock passed midnight or was put back, and the file's order is the better guide.
            return sorted(events, key=lambda e: -e.line if self._newest_first else e.line), True
        ordered = [events[at] for at in sorted(range(len(events)), key=known.__getitem__)]
        return ordered, self._counted or not self.is_shuffled or len(set(known)) == len(known)

    def _number(self, event: Event) -> float:
        return int(event.sequence[-15:]) if self._counted and event.sequence.isdecimal() else 0

    def _key(self, event: Event) -> float | None:
        if not self._timed or (self._rises and event.sequence.isdecimal()):
            return self._number(event) if self._rises and event.sequence.isdecimal() else None
        seconds = None if self._rises else self._seconds(event.time)
        if seconds is None or seconds >= _DAY or self.is_shuffled:
            return seconds
        # With no dates, a clock that falls by half a day has passed midnight.
        self._day += round((self._clock - seconds) / _DAY)
        self._clock = seconds
        return seconds + self._day * _DAY

    def _read_seconds(self, time: str) -> float | None:
        time = clean(time)
        when = read_time(time, self._date_order or "day-first") if time else None
        if re.fullmatch(r"\d{1,19}(\.\d+)?", time):
            # A count of seconds, or of a smaller unit. Only its order matters.
            count = float(time)
            while count > 1e11:
                count /= 1000
            return count + _DAY
        if when is None:
            return None
        since = when.replace(tzinfo=None) - NO_DATE - (when.utcoffset() or timedelta())
        fraction = None if when.microsecond else _FRACTION.search(time)
        seconds = since.total_seconds() + float(f"0.{fraction[1]}" if fraction else 0)
        return seconds if has_date(when) else seconds % _DAY


def _once_each(events: list[Event]) -> list[Event]:
    """A feed that is not sure an event arrived sends it again, under the same number."""
    if len({event.sequence for event in events}) == len(events):
        return events
    seen: dict[str, list[Event]] = {}
    once = []
    for event in events:
        own = seen.setdefault(event.sequence, [])
        if not event.sequence or event._replace(line=0) not in own[-20:]:
            own.append(event._replace(line=0))
            once.append(event)
    return once
