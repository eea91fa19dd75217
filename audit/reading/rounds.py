"""Gathering rows into rounds."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from itertools import groupby, pairwise

from audit.reading.cells import read_text
from audit.reading.rows import DEALER_FIELDS, Notation
from audit.reading.sheet import Cells, Sheet
from audit.reading.time_cells import NO_DATE, DateOrder, read_time

_KEY_FIELDS = ("table", "shoe", "round")
_DETAILS = (*_KEY_FIELDS, "time", "dealer", *DEALER_FIELDS)
_LONGEST_GAP = timedelta(hours=1)


class Rounds:
    def __init__(self, sheet: Sheet, notation: Notation) -> None:
        self._notation = notation
        self._numbered = sheet.has("round")
        self._round, self._time = sheet.index["round"], sheet.index["time"]
        self._shoe, self._table = sheet.index["shoe"], sheet.index["table"]
        self._raw_key = sheet.picker(_KEY_FIELDS)
        self._key_and_time = sheet.picker((*_KEY_FIELDS, "time"))
        self._time_of = sheet.picker(["time"])
        self._dealer = [sheet.index[field] for field in DEALER_FIELDS if sheet.has(field)]
        self._details = [sheet.index[field] for field in _DETAILS if sheet.has(field)]

    def key(self, cells: Cells) -> str | None:
        """Equal for the rows of one numbered round; None for a row with no number."""
        if (number := read_text(cells[self._round])) is None:
            return None
        return f"{cells[self._table].strip()}\x1f{cells[self._shoe].strip()}\x1f{number}"

    def runs(self, rows: Iterable[Cells]) -> Iterator[list[Cells]]:
        """Adjacent rows that share a round, or that leave its details blank."""
        if self._numbered:
            return self.joined(list(alike) for _, alike in groupby(rows, self._raw_key))
        alone = ([cells] for cells in rows)
        return self.joined(alone) if self._notation.fills_down else alone

    def joined(self, runs: Iterable[list[Cells]]) -> Iterator[list[Cells]]:
        """The runs, with each that only goes on from the one before added to it."""
        at = self._round
        held: list[Cells] = []
        for run in runs:
            number = run[0][at].strip()
            # Nearly always a new number, which inherits nothing.
            if held and number != held[0][at].strip() and number[-1:].isdigit():
                yield held
                held = run
                continue
            for part in [run] if read_text(number) else [[cells] for cells in run]:
                if held and self._goes_on(part[0], held[0]):
                    held += part
                    continue
                if held:
                    yield held
                held = part
        if held:
            yield held

    def may_go_on(self, cells: Cells, first: Cells) -> bool:
        """Whether a row may be of one round with `first`, which may itself lack the details."""
        numbers = (None, read_text(first[self._round]))
        joins = self._numbered or self._notation.fills_down
        blank = not any(read_text(cells[at]) for at in self._dealer)
        return joins and read_text(cells[self._round]) in numbers and (blank or self._numbered)

    def _goes_on(self, cells: Cells, first: Cells) -> bool:
        for at in (self._table, self._shoe, self._round):
            if read_text(cells[at]) not in (None, read_text(first[at])):
                return False
        own = [read_text(cells[at]) for at in self._dealer]
        if self.key(first) is None:
            return self._notation.fills_down and not any(own)
        return self.key(cells) == self.key(first) or all(
            text in (None, read_text(first[at])) for text, at in zip(own, self._dealer, strict=True)
        )

    def fill_down(self, run: list[Cells]) -> int:
        """Give each row the round's details that it leaves blank, and count the rows that did."""
        filled = set()
        for at in self._details:
            given = ""
            for number, cells in enumerate(run):
                if read_text(cells[at]) is not None:
                    given = cells[at]
                    continue
                given = given or next((c[at] for c in run if read_text(c[at]) is not None), "")
                if not given:
                    break
                cells[at] = given
                filled.add(number)
        return len(filled)

    def is_plain(self, rows: list[Cells]) -> bool:
        """Whether the rows are certainly one numbered round, with nothing to fill down."""
        if len(set(map(self._key_and_time, rows))) == 1:
            return self._numbered
        return (
            len(set(map(self._raw_key, rows))) == 1
            and all(read_text(cells[self._time]) for cells in rows)
            and len(self.by_time(rows)) == 1
        )

    def by_time(self, rows: list[Cells]) -> list[list[Cells]]:
        """Rows with one number, parted wherever over an hour passes between them."""
        texts = set(map(self._time_of, rows))
        if len(texts) == 1:
            return [rows]
        order = self._notation.date_order
        # With the order of day and month unknown, rows are parted only if they are under both.
        orders: tuple[DateOrder, ...] = (order,) if order else ("day-first", "month-first")
        sittings: dict[str, int] = {}
        for each in orders:
            parted = _sittings({text: read_time(text, each) for text in texts})
            if len(set(parted.values())) < 2:
                return [rows]
            sittings = sittings or parted
        parts: dict[int, list[Cells]] = {}
        sitting = min(sittings.values())
        for cells in rows:
            sitting = sittings.get(cells[self._time], sitting)
            parts.setdefault(sitting, []).append(cells)
        return list(parts.values())


def _sittings(times: dict[str, datetime | None]) -> dict[str, int]:
    """A number for each readable time, the same for times within an hour of one another."""
    timed = sorted(
        (when.replace(tzinfo=None) - NO_DATE - (when.utcoffset() or timedelta()), text)
        for text, when in times.items()
        if when
    )
    if not timed:
        return {}
    numbers = {timed[0][1]: 0}
    for (before, earlier), (after, later) in pairwise(timed):
        numbers[later] = numbers[earlier] + (after - before > _LONGEST_GAP)
    day, first, last = timedelta(days=1), timed[0][0], timed[-1][0]
    if timedelta() <= first <= last < day and first + day - last <= _LONGEST_GAP:
        # Times with no date, on both sides of midnight.
        top = numbers[timed[-1][1]]
        return {text: 0 if number == top else number for text, number in numbers.items()}
    return numbers
