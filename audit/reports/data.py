"""An audit for programs to read: JSON and CSV."""

import csv
import json
from typing import Any, TextIO

from audit.findings import Audit, Finding
from audit.text import csv_text
from blackjack.money import Money

FORMAT = 1
FINDING_KEYS = (
    "file", "line", "code", "group", "wager", "cause", "expected", "recorded", "difference",
    "round", "table", "seat", "dealer", "player", "time", "message",
    "shoe", "hand", "player_cards", "dealer_cards", "note", "rules_differ",
)  # fmt: skip


def _finding(finding: Finding) -> dict[str, Any]:
    values = {key: getattr(finding, key) for key in FINDING_KEYS}
    return {key: str(value) if isinstance(value, Money) else value for key, value in values.items()}


def as_json(audit: Audit) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "house": audit.house.name,
        "rules": audit.house.summary(),
        "summary": {
            "rows": audit.rows,
            "checked": audit.checked,
            "unchecked": audit.unchecked,
            "void": audit.void,
            "findings": len(audit.findings),
            "overpaid": str(audit.overpaid),
            "underpaid": str(audit.underpaid),
        },
        "notices": list(audit.notices),
        "not_possible": list(audit.not_possible),
        "unchecked": [
            {**entry._asdict(), "first_lines": list(entry.first_lines)}
            for entry in audit.unchecked_reasons
        ],
        "leads": [{**lead._asdict(), "amount": str(lead.amount)} for lead in audit.leads],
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
        "findings": [_finding(finding) for finding in audit.findings],
    }


def write_json(audit: Audit, out: TextIO) -> None:
    """A line for each key and each item of a list. Only ASCII, so no escape code gets through."""
    for number, (key, value) in enumerate(as_json(audit).items()):
        out.write(f'{"," if number else "{"}\n "{key}": ')
        if isinstance(value, list) and value:
            for index, item in enumerate(value):
                out.write(f"{',' if index else '['}\n  {json.dumps(item)}")
            out.write("\n ]")
        else:
            out.write(json.dumps(value))
    out.write("\n}\n")


def write_csv(audit: Audit, out: TextIO) -> None:
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(FINDING_KEYS)
    for finding in audit.findings:
        writer.writerow(_cell(getattr(finding, key)) for key in FINDING_KEYS)


def _cell(value: object) -> str:
    if isinstance(value, str):
        return csv_text(value)
    return "" if value is None else str(value).lower()
