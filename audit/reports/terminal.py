"""An audit for a person to read in the terminal."""

from collections.abc import Iterator

import click

from audit.codes import OPEN
from audit.findings import Audit, Finding, Tallied
from audit.reports import wording
from audit.reports.lines import heading, table, wrapped
from support.text import count_of, printable

MOST_SHOWN = 50
_MOST_DEALERS = 25
_COLOURS = {"settlement": "red", "dealing": "yellow", "record": "cyan"}


def text_report(audit: Audit) -> Iterator[str]:
    """The report's lines, with colour codes that `click.echo` drops when it is not a terminal."""
    for notice in audit.rule_notices:
        yield click.style(wrapped(f"Notice: {notice}."), fg="yellow", bold=True)
    yield wrapped(f"House {audit.house.name}: {audit.house.summary()}.")
    for name, rules in audit.house.tables:
        yield wrapped(f"Table {name}: {rules.summary()}.")
    for notice in audit.file_notices:
        yield wrapped(f"Notice: {notice}.")
    for finding in audit.largest(MOST_SHOWN):
        yield from finding_lines(finding)
    if len(audit.findings) > MOST_SHOWN:
        yield ""
        yield wrapped(
            f"These are the {MOST_SHOWN} largest of {len(audit.findings):,} findings. For all of"
            " them use --format csv, --format json or --report OUT.xlsx."
        )
    yield from _summary(audit)


def summary_report(audit: Audit) -> Iterator[str]:
    """For when the findings have been shown one by one."""
    for notice in audit.notices:
        yield from ("", wrapped(f"Notice: {notice}."))
    yield from _summary(audit)


def finding_lines(finding: Finding) -> Iterator[str]:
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
        yield wrapped(f"player {finding.player_cards} against dealer {finding.dealer_cards}", "  ")
    yield wrapped(finding.message, "  ")
    if finding.corrected:
        yield "  An adjustment has put it right."
    place = [
        (name, getattr(finding, name)) for name in ("table", "round", "seat", "dealer", "player")
    ]
    where = [f"{name} {value}" for name, value in place if value] + [finding.time or ""]
    where += [f"id {finding.id}", "" if finding.status == OPEN else finding.status]
    yield click.style(wrapped(", ".join(filter(None, where)), "  "), dim=True)


def _summary(audit: Audit) -> Iterator[str]:
    yield from heading("Summary" + (f" for {audit.scope}" if audit.scope else ""))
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
        yield click.style(wrapped(audit.headline_warning, "  "), bold=True)
    if audit.unchecked_reasons:
        yield from heading("Unchecked")
    for reason, rows, lines, file in audit.unchecked_reasons:
        where = f"{file}, " * (len(audit.files) > 1) + "line" + "s" * (rows > 1)
        listed = ", ".join(map(str, lines)) + ", ..." * (rows > len(lines))
        yield wrapped(f"{count_of(rows, 'row')}: {reason} ({where} {listed})", "  ")
    if audit.not_possible:
        yield from heading("Checks that the columns did not allow")
        yield from (wrapped(check, "  ") for check in audit.not_possible)
    if audit.findings:
        yield from _tables(audit)
    yield from lead_lines(audit)


def lead_lines(audit: Audit) -> Iterator[str]:
    if not audit.leads:
        return
    from audit.reports.summary import with_hands

    yield from heading("Leads")
    for lead, hands in with_hands(audit.leads[:MOST_SHOWN], audit.findings).items():
        yield wrapped(lead.message, "  ")
        for one in hands[:MOST_SHOWN]:
            place = wording.place(one, with_file=len(audit.files) > 1)
            yield wrapped(f"{one.id}  line {one.line}, {one.difference} over: {place}", "    ")
        if len(hands) > MOST_SHOWN:
            yield f"    and {len(hands) - MOST_SHOWN:,} more, all in --format json"
    if len(audit.leads) > MOST_SHOWN:
        yield f"  and {len(audit.leads) - MOST_SHOWN:,} smaller leads, all in --format json"


def _tables(audit: Audit) -> Iterator[str]:
    def amounts(own: Tallied) -> tuple[str, str]:
        return own.overpaid.shown(), own.underpaid.shown()

    causes = [(own.name, f"{own.findings:,}", *amounts(own)) for own in audit.by_cause()]
    yield from table(("By cause", "findings", "overpaid", "underpaid"), causes)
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
        yield from table(heads, dealers[:_MOST_DEALERS])
    if len(dealers) > _MOST_DEALERS:
        yield f"  and {len(dealers) - _MOST_DEALERS:,} with lower rates, all in --format json"
