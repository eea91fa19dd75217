"""Auditing files, from their names to the finished `Audit`."""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from audit.analysis import coverage
from audit.analysis.leads import find_leads
from audit.analysis.rule_notices import Hint, find_hints
from audit.findings import Audit, FileRead, Finding, Unchecked
from audit.options import Options
from audit.pipeline.money_columns import decide_meaning
from audit.pipeline.passes import pair_counts, replay_file
from audit.pipeline.replay import Plan
from audit.pipeline.tally import Tally
from audit.reading.log import open_log
from audit.reading.source import locate
from blackjack.house import House
from support.errors import UpcardError
from support.text import printable


class _Audited(NamedTuple):
    file: FileRead
    tally: Tally
    notices: list[str]
    not_possible: list[str]


def run_audit(
    paths: Sequence[str],
    house: House,
    options: Options | None = None,
    progress: Callable[[float], None] | None = None,
) -> Audit:
    """`progress` is told the share done, from 0 to 1. An exception from it cancels the audit."""
    options, tell = options or Options(), progress or (lambda share: None)
    try:
        with tempfile.TemporaryDirectory(prefix="upcard-") as scratch:
            folders = [Path(scratch, str(number)) for number in range(len(paths))]
            files = [
                _audit_file(path, house, options, folders[number], _part(tell, number, len(paths)))
                for number, path in enumerate(paths)
            ]
            return _together(files, house, options, folders)
    except OSError as error:
        where = tempfile.gettempdir()
        raise UpcardError(f"cannot write temporary files in {where}: {error.strerror}") from None


def _part(tell: Callable[[float], None], number: int, parts: int) -> Callable[[float], None]:
    return lambda share: tell((number + min(share, 1)) / parts)


def _audit_file(
    path: str, house: House, options: Options, scratch: Path, progress: Callable[[float], None]
) -> _Audited:
    scratch.mkdir()
    source = locate(path, scratch)
    log = open_log(source, options, scratch, lambda: progress(0))
    plan = Plan(log.sheet, decide_meaning(log, options.layout, house), house, options)
    tally, restarts = replay_file(log, plan, scratch, progress)
    if not tally.table_rows:
        raise UpcardError(
            f"{path}: there are no rows under the header on line {log.sheet.header.line}"
        )
    progress(1)
    tally.findings.sort(key=lambda finding: finding.line)
    rows = tally.checked + tally.void + tally.unchecked.total()
    return _Audited(
        FileRead(path, rows, source.sha256() if options.digest else None),
        tally,
        [*log.notices, *coverage.notices(plan, tally, restarts=restarts)],
        list(coverage.not_possible(plan)),
    )


def _together(files: list[_Audited], house: House, options: Options, folders: list[Path]) -> Audit:
    tally = Tally()
    for audited in files:
        tally.add(audited.tally)
    scope = ", ".join(
        f"{what} {name}"
        for what, name in (("dealer", options.dealer), ("table", options.table))
        if name
    )
    if not any(audited.file.rows for audited in files):
        raise _no_rows(scope, tally, options)
    hints = find_hints(tally.chances, tally.table_rows)
    findings = tuple(_marked(tally.findings, hints))
    several = len(files) > 1
    of_rules = [hint.notice for hint in hints if options.wants(hint.table, options.dealer)]
    of_files = [f"{a.file.name}: " * several + notice for a in files for notice in a.notices]
    of_files += [*coverage.repeated_files([a.file for a in files]), *coverage.near_names(tally)]
    return Audit(
        house,
        tuple(audited.file for audited in files),
        findings,
        tally.checked,
        tally.void,
        tuple(
            Unchecked(reason, rows, tuple(own.first_lines[reason]), file.name)
            for file, own, _, _ in files
            for reason, rows in sorted(own.unchecked.items(), key=lambda item: (-item[1], item[0]))
        ),
        tuple(map(printable, of_rules)),
        tuple(map(printable, of_files)),
        tuple(f"{a.file.name}: " * several + check for a in files for check in a.not_possible),
        tuple(find_leads(findings, chain.from_iterable(map(pair_counts, folders)))),
        tuple(sorted((dealer, rows) for dealer, rows in tally.dealer_rows.items() if dealer)),
        scope,
    )


def _marked(findings: list[Finding], hints: list[Hint]) -> Iterator[Finding]:
    suspected = {(hint.table, hint.setting) for hint in hints}
    for finding in findings:
        differ = any((finding.table, setting) in suspected for setting in finding.settings)
        yield replace(finding, rules_differ=True) if differ else finding


def _no_rows(scope: str, tally: Tally, options: Options) -> UpcardError:
    known = []
    for what, asked, found in (
        ("dealers", options.dealer, tally.dealers),
        ("tables", options.table, set(tally.table_rows)),
    ):
        if asked is not None:
            names = sorted(filter(None, found))
            listed = ", ".join(names[:20]) + " and more" * (len(names) > 20)
            known.append(f"the {what} are {listed}" if names else f"the log names no {what}")
    return UpcardError(f"no row is for {scope}; {'; '.join(known)}")
