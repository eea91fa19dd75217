"""Telling which rows are one round."""

from collections.abc import Collection, Iterator
from datetime import datetime, timedelta
from itertools import pairwise

from audit.reading.cells import read_text
from audit.reading.rows import DEALER_FIELDS, Notation
from audit.reading.sheet import Cells, Sheet
from audit.reading.source import Block
from audit.reading.time_cells import NO_DATE, DateOrder, read_time

KEY_FIELDS = ("table", "shoe", "round")
DETAILS = (*KEY_FIELDS, "time", "dealer", *DEALER_FIELDS)  # what a round's rows have in common
KEY_SEPARATOR = "\x1f"
UNNUMBERED = "\x1e"  # with its first line, the key of a round that has no number
_LONGEST_GAP = timedelta(hours=1)


def round_key(cells: Cells) -> str | None:
    """Equal for the rows of one numbered round; None for a row with no number."""
    if read_text(cells["round"]) is None:
        return None
    return KEY_SEPARATOR.join([read_text(cells[field]) or "" for field in KEY_FIELDS])


class KeyedRows:
    """A file's rows in order, each with the key of its round. Blanks may mean "as above"."""

    def __init__(self, sheet: Sheet, notation: Notation, skipped: list[int]) -> None:
        self._sheet, self._notation, self._skipped = sheet, notation, skipped
        self._dealer_fields = list(filter(sheet.has, DEALER_FIELDS))
        self.above: Cells | None = None  # the latest row that gave its round's details
        self._key = ""
        # Whether rows take cells from the rows above even where they give their round's number.
        self.carries_down = False

    def rows(self, block: Block) -> Iterator[tuple[str, Cells]]:
        for cells in self._sheet.rows(block, self._skipped):
            yield self.key(cells), cells

    def key(self, cells: Cells) -> str:
        """Call it on the rows in the file's order."""
        own = round_key(cells)
        if own and own == self._key:
            if any(read_text(cells[field]) for field in self._dealer_fields):
                self.above = cells
        elif self.above is None or not self._goes_on(cells, self.above):
            self.above, self._key = cells, own or f"{UNNUMBERED}{cells.line}"
        return self._key

    def go_on_from(self, key: str, cells: Cells) -> None:
        """For when the rows as far as this one were read by other means."""
        self.above, self._key = cells, key

    def _goes_on(self, cells: Cells, above: Cells) -> bool:
        def repeats(field: str) -> bool:
            return read_text(cells[field]) in (None, read_text(above[field]))

        if not all(map(repeats, reversed(KEY_FIELDS))):
            return False
        if round_key(above) is None:
            blank = not any(read_text(cells[field]) for field in self._dealer_fields)
            return self._notation.fills_down and blank
        return all(map(repeats, self._dealer_fields))


def fill_down(rows: list[Cells]) -> int:
    """Give each row the round's details that it leaves blank, and count the rows that did."""
    filled = set()
    for field in DETAILS:
        if len({cells[field] for cells in rows}) == 1:
            continue
        given = next((cells[field] for cells in rows if read_text(cells[field])), None)
        for number, cells in enumerate(rows if given else ()):
            if read_text(cells[field]):
                given = cells[field]
            else:
                cells[field] = given or ""
                filled.add(number)
    return len(filled)


def by_time(rows: list[Cells], order: DateOrder | None) -> list[list[Cells]]:
    """Rows with one number, parted wherever over an hour passes between them."""
    numbers = occasions({cells["time"] for cells in rows}, order)
    if not numbers:
        return [rows]
    parts: dict[int, list[Cells]] = {}
    number = min(numbers.values())
    for cells in rows:
        number = numbers.get(cells["time"], number)
        parts.setdefault(number, []).append(cells)
    return list(parts.values())


def occasions(times: Collection[str], order: DateOrder | None) -> dict[str, int]:
    """Which time a round's number came up, for each readable time; empty if it came up once."""
    numbers: dict[str, int] = {}
    # With the order of day and month unknown, rows are parted only if they are under both.
    orders: tuple[DateOrder, ...] = (order,) if order else ("day-first", "month-first")
    for each in orders if len(times) > 1 else ():
        parted = _numbered({text: read_time(text, each) for text in times})
        if len(set(parted.values())) < 2:
            return {}
        numbers = numbers or parted
    return numbers


def _numbered(times: dict[str, datetime | None]) -> dict[str, int]:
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
