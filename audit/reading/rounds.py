"""Telling which rows are one round."""

import re
from collections.abc import Collection, Iterator
from datetime import datetime, timedelta
from itertools import groupby, pairwise
from operator import itemgetter

from audit.reading.cells import LETTERED, CellError, FileRefused, is_ditto, read_text
from audit.reading.hand_cells import read_hands
from audit.reading.rows import DEALER_FIELDS, Notation
from audit.reading.sheet import Cells, Sheet
from audit.reading.source import Block
from audit.reading.time_cells import NO_DATE, DateOrder, has_date, on_calendar, read_time
from audit.reading.word_cells import read_actions
from blackjack.actions import Action

KEY_FIELDS = ("table", "shoe", "round")
DETAILS = (
    *KEY_FIELDS,
    "time",
    "dealer",
    "game_type",
    *DEALER_FIELDS,
)  # what a round's rows have in common
KEY_SEPARATOR = "\x1f"
UNNUMBERED = "\x1e"  # with its first line, the key of a round that has no number
STINT_FIELDS = ("table", "shoe", "dealer", "game_type")
LONGEST_GAP = timedelta(hours=1)
_LONGEST_ROUND = timedelta(minutes=2)
_DAY = timedelta(days=1)


def round_key(cells: Cells) -> str | None:
    """Equal for the rows of one numbered round; None for a row with no number."""
    if read_text(cells["round"]) is None:
        return None
    return KEY_SEPARATOR.join([read_text(cells[field]) or "" for field in KEY_FIELDS])


class KeyedRows:
    """A file's rows in order, each with the key of its round. Blanks may mean "as above"."""

    def __init__(self, sheet: Sheet, notation: Notation, skipped: list[int]) -> None:
        self.skipped = skipped
        self.above: Cells | None = None  # the latest row that gave its round's details
        self._key = ""
        self._spots: dict[str, Cells] = {}  # the round's latest row for each seat
        self._latest: dict[str, str] = {}  # each field's last text, for a ditto mark
        self._stints: dict[tuple[str, str | None], str] = {}  # by field and table
        self.read_on_with(sheet, notation)

    def read_on_with(self, sheet: Sheet, notation: Notation) -> None:
        """What is decided of a log that is still growing may change."""
        self._sheet, self._notation = sheet, notation
        self._dealer_fields = list(filter(sheet.has, DEALER_FIELDS))
        # Whether rows take cells from the rows above even where they give their round's number.
        self.carries_down = bool(
            notation.dittos
            or notation.stints
            or notation.timed_rounds
            or notation.lettered_rounds
            or notation.gaming_day_starts
        )

    def rows(self, block: Block) -> Iterator[tuple[str, Cells]]:
        for cells in self._sheet.rows(block, self.skipped):
            yield self.key(cells), cells

    def key(self, cells: Cells) -> str:
        """Call it on the rows in the file's order."""
        if self.carries_down:
            self._complete(cells)
        own = round_key(cells) or self._timed_key(cells)
        if own and own == self._key:
            if any(read_text(cells[field]) for field in self._dealer_fields):
                self.above = cells
        elif self.above is None or not self._goes_on(cells, self.above):
            self.above, self._key = cells, own or f"{UNNUMBERED}{cells.line}"
            self._spots = {}
        self._spots[spot_of(cells)] = cells
        return self._key

    def go_on_from(self, key: str, cells: Cells) -> None:
        """For when the rows as far as this one were read by other means."""
        self.above, self._key, self._spots = cells, key, {spot_of(cells): cells}

    def _complete(self, cells: Cells) -> None:
        notation = self._notation
        for field in self._sheet.fields if notation.dittos else ():
            if is_ditto(cells[field]):
                cells[field] = self._latest.get(field, "")
            elif cells[field].strip() or field not in DETAILS:
                self._latest[field] = _first_stake(cells[field]) if field == "bet" else cells[field]
        for field in filter(notation.stints.__contains__, STINT_FIELDS):
            at = field, None if field == "table" else read_text(cells["table"])
            if read_text(cells[field]):
                self._stints[at] = cells[field]
            else:
                cells[field] = self._stints.get(at, "")
        if "bet" in notation.stints and read_text(cells["player_cards"] + cells["player_total"]):
            self._carry_bet(cells)
        if notation.lettered_rounds:
            lettered = LETTERED.match(cells["round"].strip())
            if cells["hand"] == cells["round"]:
                cells["hand"] = _hand_number(lettered[2]) if lettered else ""
            cells["round"] = lettered[1] if lettered else cells["round"]
        if notation.gaming_day_starts:
            cells["time"] = on_calendar(
                cells["time"], notation.date_order, notation.gaming_day_starts
            )

    def _carry_bet(self, cells: Cells) -> None:
        if self._sheet.wager_named(cells["player_cards"]):
            return
        at = "bet", spot_of(cells)
        if cells["bet"].strip():
            self._stints[at] = _first_stake(cells["bet"])
        else:
            cells["bet"] = self._stints.get(at, "")

    def _timed_key(self, cells: Cells) -> str | None:
        details = [read_text(cells[field]) for field in ("time", *self._dealer_fields)]
        if not (self._notation.timed_rounds and details[0] and any(details[1:])):
            return None
        return UNNUMBERED + KEY_SEPARATOR.join(
            t or "" for t in (read_text(cells["table"]), *details)
        )

    def _goes_on(self, cells: Cells, above: Cells) -> bool:
        def repeats(field: str) -> bool:
            return read_text(cells[field]) in (None, read_text(above[field]))

        if not all(map(repeats, reversed(KEY_FIELDS))):
            return False
        numbered = round_key(above) is not None
        if numbered:
            # The dealer's hand may be given on the round's last row, as it is played last.
            given = [field for field in self._dealer_fields if read_text(above[field])]
            if not all(map(repeats, given)):
                return False
        elif not self._notation.fills_down or any(read_text(cells[f]) for f in self._dealer_fields):
            return False
        return bool(read_text(cells["round"])) or self._plainly_with(
            cells, above, numbered=numbered
        )

    def _plainly_with(self, cells: Cells, above: Cells, *, numbered: bool) -> bool:
        """Whether the row's time and seat let it be of the round above."""
        apart = _time_between(above["time"], cells["time"], self._notation.date_order)
        before = self._spots.get(spot := spot_of(cells))
        if not spot:
            return not apart or (numbered and apart <= _LONGEST_ROUND)
        if before is None or cells["wager_type"] != before["wager_type"]:
            return apart <= (LONGEST_GAP if numbered else _LONGEST_ROUND)
        # A seat comes twice in a round only for a split or a second wager.
        alike = self._first_value(cells) == self._first_value(before)
        if numbered:
            return not apart or (alike and apart <= _LONGEST_ROUND)
        marked = cells["hand"] != before["hand"] or any(map(_marks_split, (cells, before)))
        return (
            alike
            and apart <= _LONGEST_ROUND
            and (marked or (self._sheet.has("time") and not apart))
        )

    def _first_value(self, cells: Cells) -> int:
        try:
            first = read_hands(cells["player_cards"], self._notation.cards)[0].cards
        except (CellError, FileRefused):
            return 0
        return first[0].value if first else 0


def _hand_number(letter: str) -> str:
    return letter[-1].lower().translate(str.maketrans("abcd", "1234"))


def _first_stake(bet: str) -> str:
    """The same bet again, after `25 + 25` or `25 x2`, is 25."""
    return re.sub(
        r"(?i)^[2-4] ?[x×] ?(?=\W?\d\d)|(?<=\d) ?([+/(]|[x×] ?[2-4]\b|d[bd]).*", "", bet.strip()
    )


def _marks_split(cells: Cells) -> bool:
    try:
        return Action.SPLIT in read_actions(cells["actions"], {})[0]
    except CellError:
        return False


def spot_of(cells: Cells) -> str:
    return read_text(cells["seat"]) or read_text(cells["player"]) or ""


def _time_between(one: str, other: str, order: DateOrder | None) -> timedelta:
    """By the clock alone. Nothing, where either time is blank or cannot be read."""
    first, second = (read_time(text.strip(), order or "day-first") for text in (one, other))
    if not (first and second):
        return timedelta()
    apart = (second.replace(tzinfo=None) - first.replace(tzinfo=None)) % _DAY
    return min(apart, _DAY - apart)


def fill_down(rows: list[Cells]) -> int:
    """Give each row the round's details that it leaves blank, and count the rows that did."""
    if len(rows) == 1:
        return 0
    filled = set()
    for field in DETAILS:
        if len({cells.get(field, "") for cells in rows}) == 1:
            continue
        given = next((cells[field] for cells in rows if read_text(cells[field])), None)
        for number, cells in enumerate(rows if given else ()):
            if read_text(cells[field]):
                given = cells[field]
            else:
                cells[field] = given or ""
                filled.add(number)
    return len(filled)


def filled_down(sheet: Sheet, notation: Notation, block: Block) -> Iterator[Cells]:
    """A block's rows, each with what it takes from its neighbours, for trying a reading on."""
    for _, keyed in groupby(KeyedRows(sheet, notation, []).rows(block), itemgetter(0)):
        fill_down(rows := [cells for _, cells in keyed])
        yield from rows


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
    if not all(has_date(when) for when in times.values() if when):
        # A date that only the round's first row gives must not set that row apart.
        times = {t: when and datetime.combine(NO_DATE, when.timetz()) for t, when in times.items()}
    timed = sorted(
        (when.replace(tzinfo=None) - NO_DATE - (when.utcoffset() or timedelta()), text)
        for text, when in times.items()
        if when
    )
    if not timed:
        return {}
    numbers = {timed[0][1]: 0}
    for (before, earlier), (after, later) in pairwise(timed):
        numbers[later] = numbers[earlier] + (after - before > LONGEST_GAP)
    day, first, last = timedelta(days=1), timed[0][0], timed[-1][0]
    if timedelta() <= first <= last < day and first + day - last <= LONGEST_GAP:
        # Times with no date, on both sides of midnight.
        top = numbers[timed[-1][1]]
        return {text: 0 if number == top else number for text, number in numbers.items()}
    return numbers
