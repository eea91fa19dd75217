"""A report that is asked for on the audit screen."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from audit.analysis.figures import Figures
from audit.analysis.period import Period
from audit.casebook.book import Casebook
from audit.casebook.periods import read_period
from audit.filters import Filters
from audit.reports.files import check_name, write_report
from support.errors import UpcardError

_A_DATE = "a date, such as 2026-01-31"


def report_fields(period: Period) -> list[tuple[str, str, str]]:
    """Each one's name, hint and first value. Only a casebook can be asked for other hands."""
    file = ("File", "report.html or report.xlsx", "report.html")
    compare = ("Compare", f"{_A_DATE}, for the rates before and after", "")
    if not period.casebook:
        return [file, compare]
    first, last = map(str, Figures(period).days or ("", ""))
    if period.of_casebook:
        first = last = ""
    return [
        file,
        ("Since", _A_DATE, first),
        ("Until", _A_DATE, last),
        ("Dealer", "a dealer, for their case file", ""),
        ("Player", "a player, for their case file", ""),
        ("Table", "every table", ""),
        compare,
    ]


@dataclass(frozen=True)
class ReportOrder:
    period: Period
    path: Path
    filters: Filters
    compare: date | None

    @classmethod
    def of(cls, period: Period, values: Mapping[str, str]) -> "ReportOrder":
        """Raises `UpcardError` for what can be seen to be wrong at once."""
        since, until, compare = (_day(values, name) for name in ("Since", "Until", "Compare"))
        if since and until and since > until:
            raise UpcardError(f"Since, {since}, is after Until, {until}.")
        names = (values.get(name) or None for name in ("Dealer", "Player", "Table"))
        path = Path(os.path.expanduser(values["File"]))  # noqa: PTH111 (Path's can raise)
        order = cls(period, path, Filters(since, until, *names), compare)
        check_name(path, order.inputs)
        return order

    @property
    def inputs(self) -> list[Path]:
        names = (*(file.name for file in self.period.audit.files), self.period.casebook)
        return [Path(name) for name in names if name]

    def write(self) -> None:
        period = self.period
        if period.casebook:
            # Read again, for the decisions that have been made since.
            with Casebook(Path(period.casebook)) as book:
                period = read_period(book, self.filters)
        write_report(Figures(period, self.compare), self.path, self.inputs)


def _day(values: Mapping[str, str], name: str) -> date | None:
    try:
        return date.fromisoformat(values[name]) if values.get(name) else None
    except ValueError:
        raise UpcardError(f"{name} must be {_A_DATE}.") from None
