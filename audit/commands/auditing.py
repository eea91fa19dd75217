"""What `upcard audit` does once its options are read: audit, store, write reports and print."""

import sys
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from audit.commands.progress import progress_bar
from audit.findings import Audit
from audit.options import Options
from audit.reports import terminal
from audit.run import run_audit
from blackjack.house import House
from support.collector import collector_paused
from support.errors import UpcardError
from support.imports import load_sqlite_utils
from support.text import count_of

if TYPE_CHECKING:
    from audit.analysis.figures import Comparison
    from audit.analysis.period import Period
    from audit.casebook.auditing import Stored


class Output(NamedTuple):
    form: str
    reports: Sequence[Path]
    inputs: Sequence[Path]  # which no report may replace
    casebook: Path | None
    compare: date | None


def audit_and_print(files: Sequence[str], house: House, options: Options, output: Output) -> Audit:
    if output.reports or output.casebook or output.compare:
        return _with_figures(files, house, options, output)
    # The audit makes few cycles, and the collector would take a fifth of its time.
    with collector_paused(), progress_bar() as progress:
        done = run_audit(files, house, options, progress)
    _print(done, output)
    return done


def _with_figures(files: Sequence[str], house: House, options: Options, output: Output) -> Audit:
    from audit.analysis.figures import Figures
    from audit.reports.files import check_name, write_report

    inputs = [*output.inputs, *filter(None, [output.casebook])]
    for report in output.reports:
        check_name(report, inputs)
        if output.casebook and report.resolve() == output.casebook.resolve():
            raise UpcardError(f"{report}: is the casebook; choose another name for the report")
    period, stored = _counted(files, house, options, output)
    if stored:
        click.echo("\n".join(_said_of(stored)), err=True)
    figures = Figures(period, output.compare)
    for report in output.reports:
        write_report(figures, report, inputs)
    _print(figures.audit, output, figures.comparison)
    for report in output.reports:
        click.echo(f"Wrote {click.format_filename(report)}", err=True)
    return period.audit


def _counted(
    files: Sequence[str], house: House, options: Options, output: Output
) -> tuple["Period", "Stored | None"]:
    from audit.casebook.auditing import counted_audit, stored_audit

    with collector_paused(), progress_bar() as progress:
        run = files, house, options, progress
        if not output.casebook:
            return counted_audit(*run), None
        load_sqlite_utils()
        stored = stored_audit(output.casebook, *run, counted=bool(output.reports or output.compare))
        return stored.period, stored


def _said_of(stored: "Stored") -> list[str]:
    said = [
        f"Stored {count_of(stored.new_hands, 'new hand')} and"
        f" {count_of(len(stored.new_findings), 'new finding')} in"
        f" {click.format_filename(stored.period.casebook or '')}."
    ]
    if stored.withdrawn:
        said.append(
            f"Withdrew {count_of(stored.withdrawn, 'finding')} that this audit did not find."
        )
    if dismissed := stored.period.dismissed:
        said.append(f"Left out {count_of(len(dismissed), 'finding')} that a reviewer dismissed.")
    return said


def _print(done: Audit, output: Output, comparison: "Comparison | None" = None) -> None:
    if output.form == "text":
        lines = list(terminal.text_report(done))
        if comparison:
            from audit.reports.period_text import comparison_lines

            lines += comparison_lines(comparison)
        click.echo("\n".join(lines))
        return
    from audit.reports import data

    keys = data.CASE_KEYS if output.casebook else data.FINDING_KEYS
    if output.form == "json":
        from audit.reports.period_data import comparison_document

        more = {"compare": comparison_document(comparison)} if comparison else {}
        data.write_json(done, sys.stdout, keys, **more)
    else:
        write = data.write_json_lines if output.form == "jsonl" else data.write_findings_csv
        write(done.findings, sys.stdout, keys)
        # The rows have no place for these, and they must not go unsaid.
        for notice in done.notices:
            click.echo(f"Notice: {notice}.", err=True)
        if done.unchecked:
            click.echo(f"{done.unchecked:,} of {done.rows:,} rows are unchecked.", err=True)
