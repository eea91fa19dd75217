"""An audit for programs to read: JSON and CSV."""

import json
from collections.abc import Iterable, Sequence
from typing import Any, TextIO

from audit.analysis.keys import FINDING_KEYS as FINDING_KEYS
from audit.analysis.keys import finding_values
from audit.findings import Audit, Finding
from audit.reports.summary import with_hands
from support.streams import dump_csv, dump_json

FORMAT = 1
CASE_KEYS = (*FINDING_KEYS, "status")


def document(audit: Audit, keys: Sequence[str] = FINDING_KEYS) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "house": audit.house.name,
        "rules": audit.house.summary(),
        "summary": {
            "rows": audit.rows,
            "checked": audit.checked,
            "unchecked": audit.unchecked,
            "void": audit.void,
            "repeated": audit.repeated,
            "findings": len(audit.findings),
            "overpaid": str(audit.overpaid),
            "underpaid": str(audit.underpaid),
            "overpaid_open": str(audit.still_open[0]),
            "underpaid_open": str(audit.still_open[1]),
            "warning": audit.headline_warning,
        },
        "notices": list(audit.notices),
        "not_possible": list(audit.not_possible),
        "unchecked": [
            {**entry._asdict(), "first_lines": list(entry.first_lines)}
            for entry in audit.unchecked_reasons
        ],
        "leads": [
            {
                **lead._asdict(),
                "amount": str(lead.amount),
                "findings": [finding.id for finding in hands],
            }
            for lead, hands in with_hands(audit.leads, audit.findings).items()
        ],
        "dealers": [
            {
                "dealer": own.name,
                "rows": own.rows,
                "errors": own.findings,
                "overpaid": str(own.overpaid),
                "underpaid": str(own.underpaid),
            }
            for own in audit.by_dealer()
        ],
        "findings": (finding_values(finding, keys) for finding in audit.findings),
    }


def write_json(
    audit: Audit, out: TextIO, keys: Sequence[str] = FINDING_KEYS, **more: object
) -> None:
    dump_json(document(audit, keys) | more, out)


def write_csv(audit: Audit, out: TextIO, keys: Sequence[str] = FINDING_KEYS) -> None:
    write_findings_csv(audit.findings, out, keys)


def write_findings_json(listed: Sequence[str], out: TextIO) -> None:
    """`listed` are findings that are JSON already."""
    findings = "[\n  " + ",\n  ".join(listed) + "\n ]" if listed else "[]"
    out.write(f'{{\n "format": {FORMAT},\n "findings": {findings}\n}}\n')


def write_json_lines(findings: Iterable[Finding], out: TextIO, keys: Sequence[str]) -> None:
    """Only ASCII, so no escape code gets through."""
    out.writelines(json.dumps(finding_values(finding, keys)) + "\n" for finding in findings)


def write_findings_csv(
    findings: Iterable[Finding], out: TextIO, keys: Sequence[str] = CASE_KEYS
) -> None:
    dump_csv(keys, ([getattr(finding, key) for key in keys] for finding in findings), out)
