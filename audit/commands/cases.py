"""The `cases` commands, which work on a casebook. Each imports what it needs when it runs."""

import gc
import sys
from collections.abc import Iterable
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from audit.codes import STATUSES
from audit.commands.choices import (
    DAY,
    casebook_option,
    compare_option,
    filter_options,
    filters_of,
    report_option,
)
from support.errors import UpcardError
from support.imports import load_sqlite_utils
from support.text import count_of

if TYPE_CHECKING:
    from audit.casebook.book import Casebook
    from audit.findings import Finding

MOST_LISTED = 200

_casebook = casebook_option("The casebook.")
_STATUS = click.Choice(list(STATUSES), case_sensitive=False)


@click.group(short_help="List and decide a casebook's findings, and report on a period.")
@casebook_option("The casebook. It can also follow the command.")
@click.pass_context
def cases(ctx: click.Context, casebook: Path | None) -> None:
    """Work with a casebook, which `upcard audit LOG --casebook FILE` fills."""
    ctx.meta["casebook"] = casebook
    load_sqlite_utils()


def _open(path: Path | None, *, write: bool = False) -> "Casebook":
    from audit.casebook.book import Casebook

    ctx = click.get_current_context()
    if ctx.get_parameter_source("casebook") is not click.core.ParameterSource.COMMANDLINE:
        path = ctx.meta["casebook"]
    if path is None:
        raise click.UsageError("name the casebook with --casebook FILE, or set UPCARD_CASEBOOK")
    return Casebook(path, write=write)


def _echo(lines: Iterable[str]) -> None:
    click.echo("\n".join(lines))


def _spare_the_collector() -> None:
    """Nothing that is read here dies before the command ends, so collecting is time lost."""
    gc.disable()
    for undo in (gc.enable, gc.freeze):  # they are called in the other order
        click.get_current_context().call_on_close(undo)


@cases.command("list")
@click.option("--status", "statuses", multiple=True, type=_STATUS, help="Only with this status.")
@filter_options
@click.option("--format", "form", type=click.Choice(["text", "json", "csv"]), default="text")
@click.option("--all", "every", is_flag=True, help=f"As text, not only the latest {MOST_LISTED}.")
@_casebook
def list_(statuses: tuple[str, ...], form: str, every: bool, **flags: Any) -> None:
    """List the findings, oldest first."""
    from audit.reports import data

    _spare_the_collector()
    filters = filters_of(flags)
    with _open(flags["casebook"]) as book, book.reading():
        total = book.count(filters, statuses)
        if not total:
            book.check_names(filters)
        listed = book.listed(filters, statuses) if form == "json" else []
        latest = MOST_LISTED if form == "text" and not every else None
        findings = [] if form == "json" else book.findings(filters, statuses, latest=latest)
    if form == "text":
        from audit.reports.period_text import listing

        _echo(listing(findings, total))
    elif form == "json":
        data.write_findings_json(listed, sys.stdout)
    else:
        data.write_findings_csv(findings, sys.stdout)


@cases.command()
@click.argument("finding_id", metavar="ID")
@_casebook
def show(finding_id: str, casebook: Path | None) -> None:
    """Show a finding, its round and its history."""
    from audit.reports.lines import heading, wrapped
    from audit.reports.period_text import history_lines, round_lines
    from audit.reports.terminal import finding_lines

    with _open(casebook) as book:
        case = book.case(finding_id)
    finding = case.finding
    lines = [click.style(f"Finding {finding.id}: {finding.status}", bold=True)]
    if case.withdrawn:
        lines.append("A later audit of this hand did not find this, so it counts nowhere.")
    lines += finding_lines(finding)
    if finding.replay:
        lines += round_lines(finding, finding.replay)
    rules = finding.replay.house if finding.replay else case.house.at_table(finding.table)
    lines += [
        *history_lines(case.decisions),
        *heading("Source"),
        wrapped(f"{case.source.name}, audited on {case.audited_at.astimezone():%Y-%m-%d}", "  "),
        f"  SHA-256 {case.source.sha256 or 'not worked out'}",
        wrapped(f"House {case.house.name}: {rules.summary()}.", "  "),
    ]
    _echo(lines)


@cases.command()
@click.argument("ids", nargs=-1, required=True, metavar="ID...")
@click.option("--as", "status", type=_STATUS, required=True, help="The decision.")
@click.option("--by", required=True, metavar="NAME", help="Who decided.")
@click.option("--comment", default="", metavar="TEXT", help="Why.")
@_casebook
def decide(ids: tuple[str, ...], status: str, by: str, comment: str, casebook: Path | None) -> None:
    """Record a decision. Earlier ones stay in the history."""
    from audit.casebook.book import NewDecision

    with _open(casebook, write=True) as book:
        done = book.decide(NewDecision(one, status, by, comment) for one in dict.fromkeys(ids))
        left = book.left_undecided(ids)
    click.echo(f"Recorded {count_of(done, 'finding')} as {status}.")
    _name_undecided(left, book.path)


def _name_undecided(findings: "list[Finding]", casebook: Path) -> None:
    if findings:
        from audit.reports.period_text import undecided_lines

        click.echo("\n".join(undecided_lines(findings, casebook)), err=True)


@cases.command("import")
@click.argument("workbook", type=Path, metavar="REVIEWED.xlsx")
@click.option("--by", metavar="NAME", help="Who decided, where Reviewed by is blank.")
@_casebook
def import_(workbook: Path, by: str | None, casebook: Path | None) -> None:
    """Record the decisions that were written into a report's workbook."""
    from support.imports import need_calamine

    need_calamine(workbook)
    from audit.casebook.reviews import read_review

    with _open(casebook, write=True) as book:
        review = read_review(workbook, by)
        done = book.decide(review.decisions, review.workbook)
        left = book.left_undecided(decision.id for decision in review.decisions)
    click.echo(f"Recorded {count_of(done, 'decision')}.")
    if known := len(review.decisions) - done:
        click.echo(f"Passed over {count_of(known, 'decision')} that the casebook already had.")
    if review.on_leads:
        click.echo(
            f"Left out {count_of(review.on_leads, 'decision')} on leads. A lead is decided by its"
            " hands, on the sheet Findings.",
            err=True,
        )
    _name_undecided(left, book.path)


@cases.command()
@filter_options
@compare_option
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
@report_option
@_casebook
def report(form: str, reports: tuple[Path, ...], compare: date | None, **flags: Any) -> None:
    """Report on a period. With --dealer or --player, it is their case file."""
    from audit.analysis.figures import Figures
    from audit.casebook.periods import read_period
    from audit.reports.files import check_name, write_report

    _spare_the_collector()
    filters = filters_of(flags)
    with _open(flags["casebook"]) as book:
        for path in reports:
            check_name(path, book.file.files)
        figures = Figures(read_period(book, filters), compare)
    for path in reports:
        write_report(figures, path, book.file.files)
    if form == "text":
        from audit.reports.period_text import period_report

        _echo(period_report(figures))
    else:
        from audit.reports.period_data import period_document
        from support.streams import dump_json

        dump_json(period_document(figures), sys.stdout)
    for path in reports:
        click.echo(f"Wrote {click.format_filename(path)}", err=True)


@cases.command()
@click.option("--before", type=DAY, required=True, help="The first day to keep.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@_casebook
def forget(before: date, yes: bool, casebook: Path | None) -> None:
    """Remove the hands, findings and decisions of earlier days, for good."""
    with _open(casebook, write=True) as book:
        findings, decisions = book.older_than(before)
        what = f"{count_of(findings, 'finding')} and {count_of(decisions, 'decision')}"
        if not yes and not _agreed(f"Forget all that was dealt before {before}, with {what}?"):
            raise UpcardError("nothing was forgotten; answer y, or give --yes")
        hands = book.forget(before)
    click.echo(f"Forgot {count_of(hands, 'hand')}, with {what}.")


def _agreed(question: str) -> bool:
    try:
        return click.confirm(question, err=True)
    except click.Abort:
        return False
