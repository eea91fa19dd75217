"""An audit for a person to read in the terminal."""

import shutil
import sys
import textwrap
import unicodedata
from collections.abc import Iterator, Sequence

import click

from audit.findings import Audit, Finding, Tallied
from support.text import count_of, printable

MOST_SHOWN = 50
_MOST_DEALERS = 25
_COLOURS = {"settlement": "red", "dealing": "yellow", "record": "cyan"}


def text_report(audit: Audit) -> Iterator[str]:
    """The report's lines, with colour codes that `click.echo` drops when it is not a terminal."""
    for notice in audit.rule_notices:
        yield click.style(_wrapped(f"Notice: {notice}."), fg="yellow", bold=True)
    yield _wrapped(f"House {audit.house.name}: {audit.house.summary()}.")
    for table, rules in audit.house.tables:
        yield _wrapped(f"Table {table}: {rules.summary()}.")
    for notice in audit.file_notices:
        yield _wrapped(f"Notice: {notice}.")
    for finding in audit.largest(MOST_SHOWN):
        yield from _finding(finding)
    if len(audit.findings) > MOST_SHOWN:
        yield ""
        yield _wrapped(
            f"These are the {MOST_SHOWN} largest of {len(audit.findings):,} findings. For all of"
            " them use --format csv, --format json or --report OUT.xlsx."
        )
    yield from _summary(audit)


def _wrapped(text: str, indent: str = "") -> str:
    # Only a terminal needs wrapping; in a file or a pipe, whole lines are easier to search.
    width = min(shutil.get_terminal_size((0, 0)).columns, 110) if sys.stdout.isatty() else 0
    if width < 40:
        return indent + printable(text)
    return textwrap.fill(
        printable(text),
        width,
        initial_indent=indent,
        subsequent_indent=indent + "  ",
        break_on_hyphens=False,
    )


def _finding(finding: Finding) -> Iterator[str]:
    title = click.style(finding.code, fg=_COLOURS[finding.group], bold=True)
    if finding.difference is not None:
        title += f" by {abs(finding.difference)}"
    details = [finding.cause, None if finding.wager == "hand" else finding.wager]
    details.append("the table's rules may differ" if finding.rules_differ else None)
    if any(details):
        title += f" ({', '.join(filter(None, details))})"
    yield ""
    yield f"{click.style(f'{printable(finding.file)}:{finding.line}', bold=True)}: {title}"
    if finding.player_cards:
        yield _wrapped(f"player {finding.player_cards} against dealer {finding.dealer_cards}", "  ")
    yield _wrapped(finding.message, "  ")
    if finding.corrected:
        yield "  An adjustment has put it right."
    place = [
        (name, getattr(finding, name)) for name in ("table", "round", "seat", "dealer", "player")
    ]
    where = [f"{name} {value}" for name, value in place if value] + [finding.time or ""]
    if any(where):
        yield click.style(_wrapped(", ".join(filter(None, where)), "  "), dim=True)


def _summary(audit: Audit) -> Iterator[str]:
    yield from _heading("Summary" + (f" for {audit.scope}" if audit.scope else ""))
    yield (
        f"  {count_of(audit.rows, 'row')}: {audit.checked:,} checked,"
        f" {audit.unchecked:,} unchecked, {audit.void:,} void"
    )
    yield (
        f"  {count_of(len(audit.findings), 'finding')}:"
        f" {audit.overpaid.shown()} overpaid, {audit.underpaid.shown()} underpaid"
        if audit.findings
        else "  No findings" + " in the rows checked" * (audit.unchecked > 0)
    )
    overpaid, underpaid = audit.still_open
    if (overpaid, underpaid) != (audit.overpaid, audit.underpaid):
        yield f"  Still open: {overpaid.shown()} overpaid, {underpaid.shown()} underpaid"
    if audit.headline_warning:
        yield click.style(_wrapped(audit.headline_warning, "  "), bold=True)
    if audit.unchecked_reasons:
        yield from _heading("Unchecked")
    for reason, rows, lines, file in audit.unchecked_reasons:
        where = f"{file}, " * (len(audit.files) > 1) + "line" + "s" * (rows > 1)
        listed = ", ".join(map(str, lines)) + ", ..." * (rows > len(lines))
        yield _wrapped(f"{count_of(rows, 'row')}: {reason} ({where} {listed})", "  ")
    if audit.not_possible:
        yield from _heading("Checks that the columns did not allow")
        yield from (_wrapped(check, "  ") for check in audit.not_possible)
    if audit.findings:
        yield from _tables(audit)
    if audit.leads:
        yield from _heading("Leads")
        yield from (_wrapped(lead.message, "  ") for lead in audit.leads)


def _tables(audit: Audit) -> Iterator[str]:
    def amounts(own: Tallied) -> tuple[str, str]:
        return own.overpaid.shown(), own.underpaid.shown()

    causes = [(own.name, f"{own.findings:,}", *amounts(own)) for own in audit.by_cause()]
    yield from _table(("By cause", "findings", "overpaid", "underpaid"), causes)
    dealers = [
        (
            own.name,
            f"{own.findings:,} of {own.rows:,}",
            f"{own.findings / own.rows:.2%}",
            *amounts(own),
        )
        for own in audit.by_dealer()
    ]
    if dealers:
        heads = ("By dealer", "errors of hands", "rate", "overpaid", "underpaid")
        yield from _table(heads, dealers[:_MOST_DEALERS])
    if len(dealers) > _MOST_DEALERS:
        yield f"  and {len(dealers) - _MOST_DEALERS:,} with lower rates, all in --format json"


def _heading(title: str) -> Iterator[str]:
    yield ""
    yield click.style(printable(title), bold=True)


def _table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> Iterator[str]:
    cells = [heads, *(("  " + printable(name)[:40], *rest) for name, *rest in rows)]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    yield ""
    for row in cells:
        name = row[0] + " " * (widths[0] - _width(row[0]))
        line = "   ".join([name, *map(str.rjust, row[1:], widths[1:])])
        yield click.style(line, bold=True) if row is heads else line


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)
