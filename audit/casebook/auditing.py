"""An audit that also counts its hands, for a report or for a casebook."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from audit.analysis.period import Decision, Period
from audit.codes import OPEN
from audit.findings import Audit
from audit.options import Options
from audit.run import run_audit
from blackjack.house import House
from support.errors import UpcardError
from support.imports import polars_loads
from support.scratch import scratch_folder

if TYPE_CHECKING:
    from audit.analysis.register import Register
    from audit.casebook.book import Casebook

Progress = Callable[[float], None]

_UNPLACED = (
    "hands with no time and no round number are known again only when the whole of their file is;"
    " in a file that only overlaps it they would count twice"
)


class Stored(NamedTuple):
    period: Period  # this audit's own hands, less the findings that were dismissed
    new_hands: int
    new_findings: frozenset[str]  # the ids that the casebook did not have
    withdrawn: int  # findings that it had on these hands, and this audit did not find

    @property
    def audit(self) -> Audit:
        return self.period.audit


def counted_audit(
    paths: Sequence[str], house: House, options: Options, progress: Progress | None = None
) -> Period:
    """It stores nothing. Where Polars will not load, only the audit's own totals are known."""
    if not polars_loads():
        return Period(run_audit(paths, house, options, progress), filters=options.filters)
    with _registered(paths, house, options, progress) as (audit, register):
        return _period(audit, register, options)


def stored_audit(
    casebook: "Path | Casebook",
    paths: Sequence[str],
    house: House,
    options: Options,
    progress: Progress | None = None,
    *,
    counted: bool = False,
) -> Stored:
    """Audit the files and store the run. `counted` also gives the period its counts and pace."""
    from audit.casebook.book import Casebook
    from audit.casebook.stored import need_polars

    need_polars()
    from audit.casebook.storing import store_run

    if isinstance(casebook, Path):
        Casebook(casebook, create=True).close()  # to refuse a wrong file before the work
    # What is ignored is only left out of what is shown, or it would withdraw the stored findings.
    whole = replace(options, ignore=frozenset(), digest=True, rounds=True)
    with contextlib.ExitStack() as stack:
        audit, register = stack.enter_context(_registered(paths, house, whole, progress))
        check_dates(register)
        if isinstance(casebook, Path):
            casebook = stack.enter_context(Casebook(casebook, write=True, create=True))
        with casebook.writing() as db:
            added = store_run(db, audit, register, whole)
            decisions = casebook.decisions(added.ids)
        findings = [
            replace(finding, stored_id=found, status=_status(decisions.get(found, ())))
            for found, finding in zip(added.ids, audit.findings, strict=True)
            if finding.code not in options.ignore
        ]
        period = replace(
            _period(audit, register, options)
            if counted
            else Period(audit, filters=options.filters),
            dismissed=[finding for finding in findings if finding.dismissed],
            decisions=decisions,
            casebook=str(casebook.path),
        )
        shown = replace(audit, findings=tuple(one for one in findings if not one.dismissed))
        if len(shown.findings) < len(audit.findings):
            shown = _with_leads(shown, register)
        if register.has_unplaced:
            shown = replace(shown, file_notices=(*shown.file_notices, _UNPLACED))
    return Stored(replace(period, audit=shown), added.hands, frozenset(added.new), added.withdrawn)


def _status(decisions: Sequence[Decision]) -> str:
    return decisions[-1].status if decisions else OPEN


@contextlib.contextmanager
def _registered(
    paths: Sequence[str], house: House, options: Options, progress: Progress | None
) -> Iterator[tuple[Audit, "Register"]]:
    from audit.analysis.register import Register

    with scratch_folder() as scratch:
        register = Register(scratch)
        audit = run_audit(paths, house, options, progress, register.add)
        register.finish()
        yield audit, register


def check_dates(register: "Register") -> None:
    if register.ambiguous:
        file, line, time = register.ambiguous
        raise UpcardError(
            f"{file}:{line}: '{time}' may have the day first or the month first, and a casebook"
            " must know which; give --date-order day-first or month-first, or date_order in a"
            " layout. Nothing was stored"
        )


def _period(audit: Audit, register: "Register", options: Options) -> Period:
    from audit.analysis.register import counts, in_rounds, pace

    dealt, paces = [], []
    for _, hands in register.parts():
        dealt += counts(hands)
        if options.player is None:
            paces += pace(in_rounds(hands))
    return Period(audit, dealt, paces, options.filters)


def _with_leads(audit: Audit, register: "Register") -> Audit:
    from audit.analysis.register import counts, pair_hands
    from audit.casebook.periods import leads_among

    dealt = [count for _, hands in register.parts() for count in counts(hands)]
    parts = (hands for _, hands in register.parts())
    return replace(
        audit, leads=leads_among(audit.findings, dealt, lambda pairs: pair_hands(parts, pairs))
    )
