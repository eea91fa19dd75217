"""A round of events that the end of one file cuts in two, and the next file finishes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from audit.reading.layout import EventKind
from audit.reading.shapes.events import Event
from audit.reading.shapes.open_rounds import OpenRound

_BEGINS = (EventKind.START, EventKind.BET)


@dataclass
class Seam:
    """Between two files of a run. The earlier hands its unfinished rounds to the later."""

    first: dict[str, Event] = field(default_factory=dict)  # of each table in the later file
    handed_over: dict[str, list[Event]] = field(default_factory=dict)  # by table

    def note_start(self, events: Sequence[Event]) -> None:
        for event in events:
            if event.kind not in (None, EventKind.IGNORE, EventKind.SHUFFLE):
                self.first.setdefault(event.table, event)

    def takes(self, round_: OpenRound) -> bool:
        """Whether the later file goes on with the round. If so, it is that file's to judge."""
        table, events = round_.table.name, round_.events
        first = self.first.get(table)
        if first is None or round_.next_line is not None or first.round != events[-1].round:
            return False
        if round_.is_over or (round_.is_dealt and first.kind in _BEGINS):
            return False
        own = [event._replace(line=first.line) for event in events]
        # Where the files overlap, the later one has the rest. Only a time or a number shows that.
        overlaps = (first.time or first.sequence) and first in own
        self.handed_over[table] = own[: own.index(first)] if overlaps else own
        return True

    def events(self) -> Iterator[Event]:
        return (event for own in self.handed_over.values() for event in own)
