"""The commands for analysts. Each imports what it needs when it runs."""

import contextlib
import math
import os
import sys
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Any, TextIO

import click

from audit.codes import CODES
from audit.commands.choices import (
    casebook_option,
    compare_option,
    filter_options,
    filters_of,
    report_option,
)
from audit.findings import Audit
from audit.options import Options
from audit.reading.layout import CHOICES, Layout, load_layout
from blackjack.house import House
from blackjack.house_file import BUILT_IN, house_toml, load_house
from support.collector import collector_paused
from support.errors import UpcardError

CLEAN, FINDINGS, TOO_LITTLE_CHECKED = 0, 1, 3

_house = click.option(
    "--house",
    default="classic",
    show_default=True,
    metavar="NAME|FILE",
    help="A built-in house (see `upcard houses`) or a house file.",
)
_out = click.option(
    "--out", type=Path, metavar="FILE", help="Write a new file, as UTF-8, instead of printing."
)


@contextlib.contextmanager
def _output(out: Path | None) -> Iterator[TextIO]:
    """PowerShell's `>` decodes and encodes what it is given, which can garble a currency sign."""
    if out is None:
        yield sys.stdout
        return
    from support.whole_file import new_file

    with new_file(out) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        yield file
    click.echo(f"Wrote {click.format_filename(out)}", err=True)


def _a_number(ctx: click.Context, param: click.Parameter, value: float) -> float:
    if math.isnan(value):
        raise click.BadParameter("that is not a number")
    return value


@click.command(short_help="Check recorded hands for settlement and dealing errors.")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@_house
@click.option(
    "--format", "form", type=click.Choice(["text", "json", "jsonl", "csv"]), default="text"
)
@report_option
@casebook_option("Keep the findings and counts in this casebook.")
@click.option("--layout", type=Path, metavar="FILE", help="A layout file for this export.")
@click.option(
    "--column", "columns", multiple=True, metavar="FIELD=HEADER", help="Name a field's column."
)
@click.option(
    "--amounts", type=click.Choice(list(CHOICES["amounts"])), help="What the money column holds."
)
@click.option("--decimal", type=click.Choice(list(CHOICES["decimal"])), help="The decimal mark.")
@click.option(
    "--bet-includes-double",
    type=click.BOOL,
    metavar="yes|no",
    help="Whether a doubled hand's bet is the whole stake.",
)
@click.option("--sheet", metavar="NAME|NUMBER", help="The sheet of a workbook.")
@click.option("--encoding", metavar="NAME", help="The text's encoding, such as cp1251.")
@click.option(
    "--date-order", type=click.Choice(list(CHOICES["date_order"])), help="How to read 03/04/2026."
)
@filter_options
@compare_option
@click.option(
    "--ignore",
    multiple=True,
    type=click.Choice(list(CODES)),
    metavar="CODE",
    help="Leave out findings with this code.",
)
@click.option(
    "--follow", is_flag=True, help="Go on reporting each round as it is added to the log."
)
@click.option(
    "--quiet-time",
    type=click.FloatRange(1),
    default=60,
    show_default=True,
    callback=_a_number,
    metavar="SECONDS",
    help="With --follow, the silence after which a round has ended.",
)
@click.option("--strict", is_flag=True, help="Also report a draw with no live hand.")
@click.option(
    "--min-checked",
    type=click.FloatRange(0, 100),
    default=90,
    show_default=True,
    callback=_a_number,
    metavar="PERCENT",
    help="Exit 3 if fewer rows could be checked.",
)
@click.option(
    "--jobs",
    type=click.IntRange(1, 61),
    metavar="N",
    help="Threads for a large file.  [default: one for each core]",
)
def audit(files: tuple[str, ...], form: str, reports: tuple[Path, ...], **flags: Any) -> None:
    """Replay the hands in each FILE and report what went wrong.

    A FILE is CSV, JSON, xlsx, gzip, a folder of them, or - for stdin.

    Exits 0 when clean, 1 with findings, 2 when it could not audit, and 3 with no findings but too
    few rows checked.
    """
    with collector_paused():
        from audit.commands.auditing import Output, audit_and_print
        from audit.reading.folders import logs_in

    house = load_house(flags["house"])
    options = _options(flags, house, digest=bool(reports))
    # Polars reads this when it loads. One core is left for the checks, which run in Python,
    # unless Polars also has every hand to count.
    counts_hands = reports or flags["casebook"] or flags["compare"]
    threads = options.jobs if counts_hands else max(options.jobs - 1, 1)
    os.environ.setdefault("POLARS_MAX_THREADS", str(threads))
    # Its allocator is to use the same memory for each batch, whichever thread freed it.
    os.environ.setdefault("_RJEM_MALLOC_CONF", "narenas:1,dirty_decay_ms:2000,muzzy_decay_ms:0")
    if flags["follow"]:
        sys.exit(_follow(files, house, options, form, reports, flags))
    inputs = [Path(name) for name in (*logs_in(files), flags["house"], flags["layout"]) if name]
    done = audit_and_print(
        files, house, options, Output(form, reports, inputs, flags["casebook"], flags["compare"])
    )
    sys.stdout.flush()
    sys.exit(_status(done, Fraction(str(flags["min_checked"]))))


def _follow(
    files: tuple[str, ...],
    house: House,
    options: Options,
    form: str,
    reports: tuple[Path, ...],
    flags: dict[str, Any],
) -> int:
    from audit.commands.following import follow_and_print

    if form == "json":
        raise click.UsageError("--follow prints findings as they come; give --format jsonl")
    if reports or flags["compare"]:
        raise click.UsageError(
            "--follow writes no report; give it --casebook, and use upcard cases report"
        )
    done = follow_and_print(files, house, options, form, flags["casebook"], flags["quiet_time"])
    return _status(done, Fraction(str(flags["min_checked"]))) if done else TOO_LITTLE_CHECKED


def _options(flags: dict[str, Any], house: House, *, digest: bool) -> Options:
    layout = load_layout(flags["layout"], house) if flags["layout"] else Layout().for_house(house)
    given: dict[str, Any] = {
        key: CHOICES[key][str(flags[key]).lower()]
        for key in ("amounts", "decimal", "date_order", "bet_includes_double")
        if flags[key] is not None
    }
    if sys.platform == "linux":
        cores = len(os.sched_getaffinity(0))
    else:
        cores = os.cpu_count() or 1
    return Options(
        layout=replace(layout, **given).with_columns(flags["columns"]),
        ignore=frozenset(flags["ignore"]),
        jobs=flags["jobs"] or cores,
        digest=digest,
        rounds=False,
        **{key: flags[key] for key in ("sheet", "encoding", "strict")},
        **vars(filters_of(flags)),
    )


def _status(done: Audit, min_checked: Fraction) -> int:
    if done.findings:
        return FINDINGS
    if done.headline_warning and min_checked:
        click.echo(f"upcard: {done.headline_warning}", err=True)
        return TOO_LITTLE_CHECKED
    judged = done.rows - done.void
    if done.checked * 100 >= min_checked * judged and (judged or not min_checked):
        return CLEAN
    click.echo(
        f"upcard: only {done.checked:,} of {judged or done.rows:,} rows could be checked, which is"
        f" under --min-checked {float(min_checked):g}",
        err=True,
    )
    return TOO_LITTLE_CHECKED


@click.command()
@click.argument("code", required=False)
def explain(code: str | None) -> None:
    """Say what a finding or a cause means, with an example."""
    from audit.commands.explain import explanation, index

    click.echo("\n".join(explanation(code) if code else index()))


@click.command()
@click.argument("name", required=False)
@click.option("--edges", is_flag=True, help="Print each side bet's exact house edge instead.")
@click.option("--table", metavar="ID", help="Only this table's rules, as a house of their own.")
@_out
def houses(name: str | None, edges: bool, table: str | None, out: Path | None) -> None:
    """List the built-in houses, or print one as a file to edit."""
    from audit.commands import houses as about
    from support.text import printable

    if not name:
        if out or edges or table:
            flag = "--edges" if edges else "--table ID" if table else "--out FILE"
            raise click.UsageError(
                f"{flag.split()[0]} needs a house, as in: upcard houses h17 {flag}"
            )
        click.echo("\n".join(about.listing()))
        click.echo("\nTo start a house of your own: upcard houses classic --out my-house.toml")
        return
    house = load_house(name) if table is None else about.of_table(load_house(name), table, name)
    with _output(out) as file:
        if edges:
            file.write("\n".join(map(printable, about.edges(house))))
        else:
            file.write(house_toml(house, every_key=True))
    # The built-in houses have nothing to warn of, and counting every deal takes a second.
    for warning in () if name.strip().lower() in BUILT_IN else about.warnings(house, name):
        click.echo(f"upcard: {printable(warning)}", err=True)


@click.command()
@click.argument("out", type=Path)
@_house
def template(out: Path, house: str) -> None:
    """Write a blank .xlsx or .csv log to type into."""
    from audit.reports.template import columns_for, write_csv_template, write_workbook_template

    writers = {".csv": write_csv_template, ".xlsx": write_workbook_template}
    if out.suffix.lower() not in writers:
        raise UpcardError(f"{out}: a template's name must end in .xlsx or .csv")
    columns = columns_for(load_house(house))
    from support.whole_file import new_file

    with new_file(out) as draft:
        writers[out.suffix.lower()](draft, columns)
    click.echo(f"Wrote {click.format_filename(out)}", err=True)


@click.command()
@click.option(
    "--rounds", type=click.IntRange(0), required=True, metavar="N", help="Rounds to deal."
)
@_house
@click.option(
    "--error-rate",
    type=click.FloatRange(0, 1),
    default=0.0,
    callback=_a_number,
    metavar="P",
    help="The chance that a row has an error, from 0 to 1.",
)
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same log.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["csv", "jsonl", "events"]),
    default="csv",
    help="A row or a JSON object for each hand, or a row for each event.",
)
@_out
def simulate(
    rounds: int, house: str, error_rate: float, seed: int | None, form: str, out: Path | None
) -> None:
    """Print a made-up hand log, with errors planted if you ask."""
    from audit.simulation.floor import Floor
    from audit.simulation.formats import write_events, write_json_lines

    write = {"csv": Floor.write, "jsonl": write_json_lines, "events": write_events}[form]
    floor = Floor(load_house(house), rounds, error_rate, seed)
    with _output(out) as file:
        write(floor, file)
