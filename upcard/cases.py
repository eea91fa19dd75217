"""A casebook, for scripts."""

from __future__ import annotations

import os
from collections.abc import Iterable
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from upcard.api import AnyHouse, audit_options, house_of

if TYPE_CHECKING:
    from audit.analysis.figures import Figures
    from audit.analysis.period import Decision
    from audit.casebook.book import Casebook as Book
    from audit.filters import Filters
    from audit.findings import Audit, Finding

AnyPath = str | os.PathLike[str]


class _Filters(TypedDict, total=False):
    since: date | str | None
    until: date | str | None
    dealer: str | None
    player: str | None
    table: str | None


class Casebook:
    """The casebook at `path`, which the first audit makes. It is open only during each call."""

    def __init__(self, path: AnyPath) -> None:
        self.path = Path(path)

    def audit(
        self,
        logs: AnyPath | Iterable[AnyPath],
        house: AnyHouse = "classic",
        *,
        layout: AnyPath | None = None,
        strict: bool = False,
    ) -> Audit:
        """Audit the logs and store them. Findings that were dismissed are left out."""
        from audit.casebook.auditing import stored_audit

        every = [logs] if isinstance(logs, str | os.PathLike) else logs
        paths = [os.fspath(log) for log in every]
        rules = house_of(house)
        return stored_audit(self.path, paths, rules, audit_options(rules, layout, strict)).audit

    def findings(self, status: str | None = None, **filters: Unpack[_Filters]) -> list[Finding]:
        """Oldest first."""
        from audit.codes import STATUSES

        if status not in (None, *STATUSES):
            raise ValueError(f"{status!r} is no status; there are {', '.join(STATUSES)}")
        with self._open() as book:
            return book.findings(_filters(filters), [status] if status else [])

    def decide(self, ids: str | Iterable[str], status: str, *, by: str, comment: str = "") -> None:
        from audit.casebook.book import NewDecision

        every = [ids] if isinstance(ids, str) else list(ids)
        with self._open(write=True) as book:
            book.decide(NewDecision(one, status, by, comment) for one in every)

    def decisions(self, finding_id: str) -> list[Decision]:
        """Oldest first, each with `status`, `by`, `comment` and `at`."""
        with self._open() as book:
            return book.case(finding_id).decisions

    def report(
        self, *, compare: date | str | None = None, **filters: Unpack[_Filters]
    ) -> dict[str, Any]:
        """What `upcard cases report --format json` prints."""
        from audit.reports.period_data import period_document

        return period_document(self._figures(compare, filters))

    def write_report(
        self, path: AnyPath, *, compare: date | str | None = None, **filters: Unpack[_Filters]
    ) -> None:
        """A page or a workbook, by the end of its name."""
        from audit.reports.files import write_report

        write_report(self._figures(compare, filters), Path(path), [self.path])

    def _open(self, *, write: bool = False) -> Book:
        from audit.casebook.book import Casebook as Book

        return Book(self.path, write=write)

    def _figures(self, compare: date | str | None, filters: _Filters) -> Figures:
        from audit.analysis.figures import Figures
        from audit.casebook.periods import read_period

        with self._open() as book:
            return Figures(read_period(book, _filters(filters)), _day(compare))


def _filters(given: _Filters) -> Filters:
    from audit.filters import Filters

    days = {"since": _day(given.get("since")), "until": _day(given.get("until"))}
    values: dict[str, Any] = {**given, **days}
    return Filters(**values)


def _day(day: date | str | None) -> date | None:
    if isinstance(day, datetime):
        return day.date()
    return date.fromisoformat(day) if isinstance(day, str) else day
