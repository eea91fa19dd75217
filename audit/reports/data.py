"""An audit for programs to read: JSON and CSV."""

from typing import Any, TextIO

from audit.findings import Audit, Finding
from blackjack.money import Money
from support.streams import dump_csv, dump_json

FORMAT = 1
FINDING_KEYS = (
    "file", "line", "code", "group", "wager", "cause", "expected", "recorded", "difference",
    "round", "table", "seat", "dealer", "player", "time", "message",
    "shoe", "hand", "player_cards", "dealer_cards", "note", "rules_differ", "corrected",
)  # fmt: skip


def _finding(finding: Finding) -> dict[str, Any]:
    values = {key: getattr(finding, key) for key in FINDING_KEYS}
    return {key: str(value) if isinstance(value, Money) else value for key, value in values.items()}


def _document(audit: Audit) -> dict[str, Any]:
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
        "findings": map(_finding, audit.findings),
    }


def write_json(audit: Audit, out: TextIO) -> None:
    dump_json(_document(audit), out)


def write_csv(audit: Audit, out: TextIO) -> None:
    rows = ([getattr(finding, key) for key in FINDING_KEYS] for finding in audit.findings)
    dump_csv(FINDING_KEYS, rows, out)
