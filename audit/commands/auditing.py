"""What `upcard audit` does once its options are read: audit, store, write reports and print."""

import gc
import sys
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

import click

from audit.analysis.figures import Figures
from audit.analysis.period import Period
from audit.casebook.auditing import Stored, counted_audit, stored_audit
from audit.commands.progress import progress_bar
from audit.findings import Audit
from audit.options import Options
from audit.reports import data, terminal
from audit.reports.files import check_name, write_report
from audit.run import run_audit
from blackjack.house import House
from support.errors import UpcardError
from support.imports import load_sqlite_utils
from support.text import count_of


class Output(NamedTuple):
    form: str
    reports: Sequence[Path]
    inputs: Sequence[Path]  # which no report may replace
    casebook: Path | None
    compare: date | None


def audit_and_print(files: Sequence[str], house: House, options: Options, output: Output) -> Audit:
    inputs = [*output.inputs, *filter(None, [output.casebook])]
    for report in output.reports:
        check_name(report, inputs)
        if output.casebook and report.resolve() == output.casebook.resolve():
            raise UpcardError(f"{report}: is the casebook; choose another name for the report")
    period, stored = _audited(files, house, options, output)
    if stored:
        click.echo("\n".join(_said_of(stored)), err=True)
    figures = Figures(period, output.compare)
    for report in output.reports:
        write_report(figures, report, inputs)
    _print(figures, output.form)
    for report in output.reports:
        click.echo(f"Wrote {click.format_filename(report)}", err=True)
    return period.audit


def _audited(
    files: Sequence[str], house: House, options: Options, output: Output
) -> tuple[Period, Stored | None]:
    counted = bool(output.reports or output.compare)
    gc.disable()  # the audit makes few cycles, and the collector would take a fifth of its time
    try:
        with progress_bar() as progress:
            run = files, house, options, progress
            if output.casebook:
                load_sqlite_utils()
                stored = stored_audit(output.casebook, *run, counted=counted)
                return stored.period, stored
            return counted_audit(*run) if counted else Period(run_audit(*run)), None
    finally:
        gc.freeze()
        gc.enable()


def _said_of(stored: Stored) -> list[str]:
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


def _print(figures: Figures, form: str) -> None:
    done, comparison = figures.audit, figures.comparison
    keys = data.CASE_KEYS if figures.period.casebook else data.FINDING_KEYS
    if form == "text":
        from audit.reports.period_text import comparison_lines

        compared = comparison_lines(comparison) if comparison else ()
        click.echo("\n".join([*terminal.text_report(done), *compared]))
    elif form == "json":
        from audit.reports.period_data import comparison_document

        more = {"compare": comparison_document(comparison)} if comparison else {}
        data.write_json(done, sys.stdout, keys, **more)
    else:
        data.write_csv(done, sys.stdout, keys)
        # The rows have no place for these, and they must not go unsaid.
        for notice in done.notices:
            click.echo(f"Notice: {notice}.", err=True)
        if done.unchecked:
            click.echo(f"{done.unchecked:,} of {done.rows:,} rows are unchecked.", err=True)
