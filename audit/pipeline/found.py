"""Keeping an audit's findings in order, and on disk when there are many."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from itertools import chain, islice
from typing import NamedTuple, overload

from audit.checks.faults import Fault
from audit.findings import Finding, RecordedRound
from audit.pipeline.repeats import numbered, repeats_among, with_repeat, with_repeats
from audit.reading.rows import Place
from support.spool import Spool

MOST_IN_MEMORY = 100_000
_PAGE = 500


class Found(NamedTuple):
    """A finding that waits for the end of the audit, which tells whether the rules differ."""

    file: int
    line: int
    fault: Fault
    place: Place
    when: datetime | None
    player_cards: str | None = None
    dealer_cards: str | None = None
    replay: RecordedRound | None = None
    row: int = 0  # its line in the rewritten log, where there is one


def _place_in_run(found: Found) -> tuple[int, int]:
    return found.file, found.line


def _pages(found: Iterator[Found]) -> Iterator[list[Found]]:
    return iter(lambda: list(islice(found, _PAGE)), [])


class FoundSorter:
    """Takes findings in any order. Those of one line keep the order in which they came."""

    def __init__(self) -> None:
        self._latest: list[Found] = []
        self._most = MOST_IN_MEMORY
        self._spool: Spool[list[Found]] = Spool()
        self._sorted_runs: list[list[int]] = []  # each is its pages in the spool

    def look_ahead(self, share_done: float) -> None:
        """Findings that will plainly end on disk go there sooner, which saves memory."""
        if len(self._latest) > 2 * MOST_IN_MEMORY * share_done:
            self._most = MOST_IN_MEMORY // 5

    def add(self, found: Found) -> None:
        self._latest.append(found)
        if len(self._latest) > self._most:
            self._latest.sort(key=_place_in_run)
            self._sorted_runs.append(list(map(self._spool.append, _pages(iter(self._latest)))))
            self._latest = []

    def __iter__(self) -> Iterator[Found]:
        self._latest.sort(key=_place_in_run)
        runs = [chain.from_iterable(map(self._spool.__getitem__, run)) for run in self._sorted_runs]
        return heapq.merge(*runs, self._latest, key=_place_in_run) if runs else iter(self._latest)

    def in_order(self, finish: Callable[[Found], Finding]) -> Sequence[Finding]:
        """The findings, with those that are alike numbered."""
        found, self._latest = iter(self), []
        if self._sorted_runs:
            return _SpooledFindings(found, finish)
        return with_repeats(tuple(map(finish, found)))


class _SpooledFindings(Sequence[Finding]):
    def __init__(self, in_order: Iterator[Found], finish: Callable[[Found], Finding]) -> None:
        self._spool: Spool[list[Found]] = Spool()
        self._finish, self._count = finish, 0
        for page in _pages(in_order):
            self._spool.append(page)
            self._count += len(page)
        self._open_page: tuple[int, list[Found]] = (-1, [])
        self._repeats: Sequence[int] = ()
        self._repeats = repeats_among(self)

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Finding]:
        return numbered(map(self._finish, chain.from_iterable(self._spool)), self._repeats)

    @overload
    def __getitem__(self, index: int) -> Finding: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Finding]: ...
    def __getitem__(self, index: int | slice) -> Finding | Sequence[Finding]:
        if isinstance(index, slice):
            return tuple(self[each] for each in range(self._count)[index])
        page, within = divmod(range(self._count)[index], _PAGE)
        if self._open_page[0] != page:
            self._open_page = page, self._spool[page]
        finding = self._finish(self._open_page[1][within])
        return with_repeat(finding, self._repeats[index]) if self._repeats else finding

    def __reduce__(self) -> tuple[type, tuple[list[Finding]]]:
        return tuple, (list(self),)
