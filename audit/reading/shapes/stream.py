"""From a log's records to rows of hands, a round at a time."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter

from audit.reading.amount_cells import mark_shown
from audit.reading.layout import EventKind
from audit.reading.origins import Origin
from audit.reading.shapes.event_rows import EventRows
from audit.reading.shapes.event_words import event_field
from audit.reading.shapes.events import Event, EventColumns, EventReader
from audit.reading.shapes.folding import Fold
from audit.reading.shapes.open_rounds import OpenRound, OpenRounds, starts_another_round
from audit.reading.shapes.ordering import Ordering
from audit.reading.shapes.records import Broken, Made, Read, Record
from audit.reading.shapes.shape import Shape
from blackjack.house import House
from support.text import count_of

_MOST_BROKEN_KEPT, _MOST_NAMED = 10_000, 10


class Stream:
    """`on_broken` is given each record that cannot be read."""

    def __init__(self, shape: Shape, house: House, on_broken: Callable[[Broken], None]) -> None:
        self.shape, self._house, self._on_broken = shape, house, on_broken
        self._junk: list[int] = []
        self._junk_count = 0
        self._unknown: Counter[str] = Counter()
        self._broken: list[Broken] = []  # those that may have been an event of some round
        self._sequence, self._since_event = "", 0
        events, snapshots, layout = shape.events, shape.snapshots, shape.layout
        self._read = snapshots.read if snapshots else events and EventReader(events, layout).read
        sample = list(map(self._read, shape.sample)) if self._read else []
        numbered = bool(snapshots.is_numbered if snapshots else events and events.is_numbered)
        self.ordering = Ordering(sample, layout.date_order, numbered=numbered)
        self._has_bets = any(event.kind is EventKind.BET for event in sample)
        marks = Counter(filter(None, map(mark_shown, {event.amount for event in sample})))
        self._mark = layout.decimal or max(marks, key=marks.__getitem__, default=None)
        self.rounds = OpenRounds(
            shape.file,
            snapshots.starts_another if snapshots else starts_another_round,
            has_shuffles=bool(events and events.has_shuffles),
        )

    @property
    def has_rounds(self) -> bool:
        """False where each record is already a row."""
        return self._read is not None

    def records(self, read: Iterable[Read]) -> Iterator[Record]:
        for one in read:
            if isinstance(one, Record):
                yield one
            elif isinstance(one, Broken):
                self._on_broken(one)
                if self.shape.header or re.search(r'[{}]|":', one.text):
                    self._broken.append(one)
                    self._since_event += 1
                    del self._broken[:-_MOST_BROKEN_KEPT]
            else:
                self._skip(one.line)

    def as_rows(self, read: Iterable[Read]) -> Iterator[Made]:
        return (Made(record.cells, Origin(record.line)) for record in self.records(read))

    def events(self, read: Iterable[Read]) -> Iterator[Event]:
        assert self._read
        snapshots = self.shape.snapshots if self.shape.layout.header else None
        for event in map(self._read, self.records(read)):
            if self._since_event:
                before, after = self._sequence[-15:], event.sequence[-15:]
                if before.isdecimal() and after.isdecimal() and int(after) == int(before) + 1:
                    del self._broken[-self._since_event :]  # no number is missing
                self._since_event = 0
            self._sequence = event.sequence
            if snapshots and snapshots.is_junk(event):
                self._skip(event.line)
                continue
            if event.kind is None and (event.word in self._unknown or len(self._unknown) < 100):
                self._unknown[event.word] += 1
            yield event

    def made(self, round_: OpenRound) -> Iterator[Made]:
        events, is_sure = self.ordering.of_round(round_.events)
        doubt = self._lost_line(round_)
        if not is_sure:
            doubt = "the round's events share a time, and the file is in no order"
        if self.shape.snapshots:
            return self.shape.snapshots.rows(round_, events, doubt)
        assert self.shape.events
        fold = self._fold(round_, events)
        if self._has_bets and not any(e.kind in (EventKind.BET, EventKind.START) for e in events):
            doubt = "the log lacks the start of the round"
        fold.in_order = fold.in_order and is_sure
        return EventRows(fold).rows(self.shape.events, doubt)

    def is_settled(self, round_: OpenRound) -> bool:
        """Whether the round's own records show that every wager is settled."""
        events = self.ordering.of_round(round_.events)[0]
        if self.shape.snapshots:
            return self.shape.snapshots.has_ended(events)
        return round_.is_paid and self._fold(round_, events).is_settled

    def forget_lines(self) -> None:
        """For when the log goes on in another file, whose lines are counted afresh."""
        self._broken.clear()

    def notices(self) -> Iterator[str]:
        if self.shape.events:
            yield f"the records are read as events; {self._columns_used(self.shape.events)}"
        elif self.shape.snapshots:
            yield "a round is written again after each step, so the last for each hand is judged"
        if self._junk_count:
            lines = ", ".join(map(str, self._junk))
            yield f"skipped {count_of(self._junk_count, 'line')} with no record (line {lines})"
        if self._unknown:
            words = ", ".join(
                f"'{word[:40]}'" for word, _ in self._unknown.most_common(_MOST_NAMED)
            )
            yield (
                f"passed over events of a kind that is not known ({words}); a layout's"
                " [words.events] can say what they are"
            )

    def _columns_used(self, columns: EventColumns) -> str:
        names = dict.fromkeys(name for record in self.shape.sample for name in record.cells)
        fields = {name: columns.fields.get(name, event_field(name)) for name in filter(None, names)}
        used = (n if n == field else f"'{n}' as {field}" for n, field in fields.items() if field)
        ignored = ", ".join([f"'{name}'" for name, field in fields.items() if not field][:30])
        return f"columns used: {', '.join(used)}" + (f"; ignored: {ignored}" if ignored else "")

    def _fold(self, round_: OpenRound, events: list[Event]) -> Fold:
        return Fold(round_, events, self._house.at_table(round_.table.name), self._mark)

    def _skip(self, line: int) -> None:
        self._junk_count += 1
        if len(self._junk) < _MOST_NAMED:
            self._junk.append(line)

    def _lost_line(self, round_: OpenRound) -> str | None:
        """Whether a line that cannot be read may have been one of the round's."""
        if not self._broken:
            return None
        lines = [event.line for event in round_.events]
        last = (
            max(lines) if round_.ended else max(*lines, round_.next_line or self._broken[-1].line)
        )
        start = bisect_left(self._broken, min(lines), key=attrgetter("line"))
        for broken in self._broken[start : start + 50]:
            named = self.rounds.tables_named(broken.text)
            if broken.line <= last and (not named or round_.table.name in named):
                return "a line that cannot be read may belong to the round"
        return None
