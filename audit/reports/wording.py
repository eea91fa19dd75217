"""Sentences that the page, the workbook and the audit screen have in common."""

from collections.abc import Iterable
from datetime import datetime

from audit.codes import CODES, UNEXPLAINED
from audit.findings import Finding, Unchecked

AMOUNTS_NOTE = (
    "Amounts are the player's net. Overpaid and underpaid are totalled apart, never netted."
)
RATE_NOTE = (
    "A dealer's errors leave out faults in the record and findings where the table's rules"
    " probably differ. An overdraw counts once."
)
LEADS_NOTE = (
    "These players got more of one dealer's overpayments than chance would be likely to give them."
)
RULES_DIFFER = "The table's rules probably differ, so this is not counted against the dealer."
STILL_COUNTED = (
    "A dismissal leaves the other findings of its round as they are. These are undecided and still"
    " count, though they may rest on what was dismissed:"
)


def meaning(name: str) -> str:
    """Of a cause or a finding code."""
    if name == UNEXPLAINED:
        return "No mistake in the catalogue gives this amount."
    from blackjack.mistakes import EXPLANATIONS

    return CODES[name].meaning if name in CODES else EXPLANATIONS.get(name, "")


def place(finding: Finding, *, with_file: bool = False) -> str:
    """Where to look on the video."""
    parts = place_parts(finding)
    return " · ".join([finding.file, *parts] if with_file and finding.file else parts)


def place_parts(finding: Finding) -> list[str]:
    keys = ("table", "shoe", "round", "seat", "dealer", "player", "note")
    named = [f"{key} {value}" for key in keys if (value := getattr(finding, key))]
    return [finding.time, *named] if finding.time else named


def in_time(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda one: (one.when or datetime.min, one.file, one.line))


def first_lines(entry: Unchecked) -> str:
    return ", ".join(map(str, entry.first_lines)) + ", …" * (entry.rows > len(entry.first_lines))


def share(part: int, whole: int) -> str:
    """Rounded down, so that only all of them reads as 100%."""
    tenths = part * 1000 // whole if whole else 0
    return f"{tenths // 10}.{tenths % 10}%".replace(".0%", "%")
