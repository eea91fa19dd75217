"""Times, in ISO and the usual local forms. A finding keeps the text; these only order rows."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import Literal

from audit.reading.cells import clean
from support.regex import lazy_regex

DateOrder = Literal["day-first", "month-first"]

NO_DATE = datetime(1900, 1, 1)  # the day of a time that has no date
_MONTHS = (
    "jan|янв feb|фев mar|мар apr|апр may|ма[йя] jun|июн jul|июл aug|авг sep|сен oct|окт nov|ноя"
    " dec|дек"
)
_CLOCK = lazy_regex(r"(?<![\d+])(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?\s*(?:([ap])\.?m\b)?")
_LOCAL_DATE = lazy_regex(r"(?<!\d)(\d\d?)([./-])(\d\d?)\2(\d{4}|\d\d)(?!\d)")
_ISO_DATE = lazy_regex(r"(?<!\d)(\d{4})[./-](\d\d?)[./-](\d\d?)(?!\d)")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)


def date_order(cells: Iterable[str]) -> DateOrder | None:
    """The order that the dates prove, if they prove one."""
    shown: set[DateOrder] = set()
    for cell in cells:
        if date := _LOCAL_DATE.search(cell):
            if int(date[1]) > 12:
                shown.add("day-first")
            if int(date[3]) > 12:
                shown.add("month-first")
    return shown.pop() if len(shown) == 1 else None


def read_time(cell: str, order: DateOrder | None) -> datetime | None:
    """The time, or None where it cannot be read without a guess."""
    try:
        return datetime.fromisoformat(cell)
    except ValueError:
        pass
    try:
        return _time(clean(cell), order)
    except (ValueError, OverflowError):
        return None


def on_calendar(cell: str, order: DateOrder | None, day_starts: int) -> str:
    """A gaming day and a time, with the date moved on where the time is after midnight."""
    when = read_time(cell, order)
    clock = _CLOCK.search(cell.lower())
    if not (when and clock) or when.hour >= day_starts or when.date() == NO_DATE.date():
        return cell
    return f"{when.date() + timedelta(days=when.year < 9999)} {cell[clock.start() :]}"


def with_date(cell: str, starts: datetime) -> str:
    """A time alone, with the date on which the clock first shows it from `starts` on."""
    clock = read_time(cell, None)
    if clock is None or has_date(clock):
        return cell
    when = datetime.combine(starts, clock.time())
    when += timedelta(days=when < starts)
    dated = f"{when.date()} {cell}"
    return dated if read_time(dated, None) == when else str(when)


def has_date(when: datetime) -> bool:
    return when.date() != NO_DATE.date()


def _time(text: str, order: DateOrder | None) -> datetime | None:
    if re.fullmatch(r"1\d{9}(\.\d+|\d{3})?", text):
        return datetime.fromtimestamp(int(text[:10]), UTC)
    if re.fullmatch(r"[345]\d{4}([.,]\d+)?", text):
        return _SPREADSHEET_EPOCH + timedelta(days=float(text.replace(",", ".")))
    # Cameras and clerks also write 23.48, 23h48, 2348 and 234805.
    text = re.sub(r"(?<!\S)([01]?\d|2[0-3])[.h]([0-5]\d)$", r"\1:\2", text)
    text = re.sub(r"(?<!\S)([01]\d|2[0-3])([0-5]\d)$", _as_clock, text)
    text = re.sub(r"(?<!\S)([01]\d|2[0-3])([0-5]\d)([0-5]\d)$", r"\1:\2:\3", text)
    clock = _CLOCK.search(text.lower())
    if clock is None:
        return _date(text.lower(), order)
    hour = int(clock[1]) % 12 + 12 * (clock[4] == "p") if clock[4] else int(clock[1])
    rest = text.lower().replace(clock[0], " ", 1)
    date = _date(rest, order) if re.search(r"\d", rest) else NO_DATE
    return date and date.replace(hour=hour, minute=int(clock[2]), second=int(clock[3] or 0))


def _as_clock(digits: re.Match[str]) -> str:
    """Four digits are a time of day when they stand alone or after a whole date, not a year."""
    before = digits.string[: digits.start()]
    whole = not before or _ISO_DATE.search(before) or _LOCAL_DATE.search(before)
    return f"{digits[1]}:{digits[2]}" if whole else digits[0]


def _date(text: str, order: DateOrder | None) -> datetime | None:
    if date := _ISO_DATE.search(text):
        return datetime(int(date[1]), int(date[2]), int(date[3]))
    if date := re.fullmatch(r"\s*(20\d\d)(\d\d)(\d\d)\s*", text):
        return datetime(int(date[1]), int(date[2]), int(date[3]))
    if date := _LOCAL_DATE.search(text):
        first, second = int(date[1]), int(date[3])
        if order is None and first != second and max(first, second) <= 12:
            return None
        month_first = order == "month-first" or (order is None and second > 12)
        day, month = (second, first) if month_first else (first, second)
        return datetime(_year(date[4]), month, day)
    numbers = re.findall(r"\d+", text)
    for month, names in enumerate(_MONTHS.split(), start=1):
        if len(numbers) > 1 and re.search(rf"\b(?:{names})", text):
            return datetime(_year(numbers[1]), month, int(numbers[0]))
    return None


def _year(digits: str) -> int:
    return int(digits) + 2000 * (len(digits) == 2)
