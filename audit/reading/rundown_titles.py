"""The title of a log whose rows have no dates, such as `Rundown - BJ 12 - 12/14/2026 swing`."""

import re
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime, timedelta
from itertools import pairwise

from audit.reading.cells import clean
from audit.reading.column_choice import Found, Join
from audit.reading.fields import CARDS
from audit.reading.header import Header
from audit.reading.layout import Layout
from audit.reading.records import split_line
from audit.reading.survey import Survey
from audit.reading.time_cells import has_date, read_time
from audit.reading.titles import LABELS, ONE_NAME, RELIEF

_BETWEEN = r"\s[-–—|/]\s|\s\s|\t|[,;]\s(?!\d{4}\b)"
_DATE = (
    r"(?<![\d./-])(?:\d\d?[./-]\d\d?[./-](?:20)?\d\d|20\d\d[./-]\d\d?[./-]\d\d?"
    r"|\d\d? [^\W\d]{3,9} 20\d\d|[^\W\d]{3,9} \d\d?, 20\d\d)(?![\d/])"
)
_DATE_OF_PLAY = (
    r"(?:(?:rundown|date|date of play|play date|дата):? ?)?(?:(?:mon|tue|wed|thu|fri|sat|sun)\w* )?"
    rf"{_DATE}(?: 00:00:00)?(?: \(?(?:day|swing|grave|graveyard|night)(?: shift)?\)?)?"
)
_OTHER_DATE = (
    r"print|generat|export|creat|review|typed|prepar|report|\brun\b|\bas of|week|since|from"
)
_TABLE = r"\bbj[ -]?#?(?!21\b)\d{1,3}\b"
_TABLE_CHANGE = r"(?:mov|went|chang|switch)\w* (?:to|table)|(?:new|next|other) table|table change"
_OUT_OF_ORDER = timedelta(hours=1)  # how much earlier than the row above a row may be
_LONGEST_PAUSE = timedelta(hours=6)
_DAY = timedelta(days=1)


class RundownTitle:
    """For a file that was read whole. `rows` are its lines and cells."""

    def __init__(
        self,
        seen: Survey,
        header: Header,
        rows: Sequence[tuple[int, list[str]]],
        columns: Mapping[str, Found],
        layout: Layout,
    ) -> None:
        *above, self._below = seen.first.text.split("\n", header.line - 1)
        self._lines = [_phrases(line, header.separator) for line in above]
        self._layout, self._time = layout, columns.get("time")
        self._rows = rows
        self._of_cards = {at for field in CARDS for at in columns.get(field, Found(())).indexes}
        self._given = {*columns, *layout.columns, *layout.constants}
        cells = (own[at] for at in (self._time or Found(())).indexes for _, own in rows)
        times = [read_time(cell.strip(), "day-first") for cell in cells if cell.strip()]
        self._clocks = [when.replace(tzinfo=None) for when in times if when]
        if "time" in layout.constants or any(map(has_date, self._clocks)):
            self._lines = []

    def names(self, known: Collection[str], notices: list[str]) -> dict[str, str]:
        """The table and the dealer, where one phrase gives each and nothing speaks of another."""
        phrases, names = [phrase for line in self._lines for phrase in line], {}
        for field in sorted(LABELS.keys() - self._given - {*known}):
            label = rf"\b(?:{LABELS[field]})(?: ?(?:id|no\.?|#|name))? ?:"
            own = rf"{label} ?(.*)|({_TABLE})" if field == "table" else rf"{label} ?(.*)"
            said = [found for phrase in phrases if (found := re.fullmatch(own, phrase, re.I))]
            if len(said) != 1 or not ONE_NAME.fullmatch(name := said[0][said[0].lastindex or 0]):
                continue
            at = phrases.index(said[0].string)
            # In `Dealer: Ann, Bo` the name may be the first of several.
            line = next(line for line in self._lines if phrases[at] in line)
            after = line[line.index(phrases[at]) + 1 :][:1]
            if any(
                not re.search(rf":|{_DATE}|{_TABLE}|^(?:day|swing|grave)", p, re.I) for p in after
            ):
                continue
            rest = "\n".join([*phrases[:at], *phrases[at + 1 :], self._below])
            another = rf"{label}|{_TABLE}|{_TABLE_CHANGE}" if field == "table" else label
            if re.search(another, rest, re.I) or (field == "dealer" and RELIEF.search(rest)):
                continue
            names[field] = name
            notices.append(f"the title names the {field} as {name}, which is taken for every row")
        return names

    def _has_date_below(self) -> bool:
        """Among cards, `4-9-10` is no date."""
        return any(
            at not in self._of_cards or re.search(r"20\d\d", found[0])
            for _, cells in self._rows
            for at, cell in enumerate(cells)
            for found in re.finditer(_DATE, cell)
        )

    def dated_time(self, notices: list[str]) -> dict[str, Found]:
        """The field `time` with the title's date, if that is plainly the day of play."""
        dates = [
            (found[0], line[:at], phrase)
            for line in self._lines
            for at, phrase in enumerate(line)
            for found in re.finditer(_DATE, phrase)
        ]
        if not dates:
            return {}
        text, before, phrase = dates[0]
        day = read_time(re.sub(r"^(\D+) (\d+),", r"\2 \1", text), self._layout.date_order)
        if len(dates) > 1 or self._has_date_below():
            why = "the file has other dates too"
        elif not re.fullmatch(_DATE_OF_PLAY, phrase, re.I) or (
            not re.match(r"(?i)date|play|дата", phrase)
            and re.search(_OTHER_DATE, " ".join(before), re.I)
        ):
            why = "it may not be the day of play"
        elif not (self._time and len(self._time.indexes) == 1 and self._clocks):
            why = "the rows have no times"
        elif not _one_sitting(self._clocks):
            why = "the times are not those of one sitting, in order"
        elif day is None or not 2000 <= day.year < 2100:
            why = "its day and month are unclear without --date-order"
        else:
            notices.append(
                f"the title's date, {day.date()}, is taken for the first row, and the next date"
                " for any row past midnight"
            )
            # A layout's gaming day moves the small hours on by itself.
            starts = datetime.combine(day, self._clocks[0].time()) - _OUT_OF_ORDER
            starts = day if self._layout.gaming_day_starts else starts
            return {"time": self._time._replace(join=Join.TITLE_DATE, starts=starts)}
        notices.append(f"the date {text} in the title is not used, as {why}; add a column of dates")
        return {}


def _phrases(line: str, separator: str) -> list[str]:
    """A label stays with its value, even where that is in the next cell."""
    cells = [cell.strip() for cell in split_line(line.rstrip("\r"), separator) if cell.strip()]
    text = re.sub(r":\s+", ": ", "\t".join(cells))
    return [clean(phrase) for phrase in re.split(_BETWEEN, text) if phrase.strip()]


def _one_sitting(clocks: Sequence[datetime]) -> bool:
    """Whether the times run on from the first, with no long pause and for less than a day."""
    since = [(clock - clocks[0] + _OUT_OF_ORDER) % _DAY for clock in clocks]
    return all(-_OUT_OF_ORDER <= b - a <= _LONGEST_PAUSE for a, b in pairwise(since))
