"""A finding as JSON has it."""

from collections.abc import Sequence
from typing import Any

from audit.findings import Finding
from blackjack.money import Money

FINDING_KEYS = (
    "file", "line", "code", "group", "wager", "cause", "expected", "recorded", "difference",
    "round", "table", "seat", "dealer", "player", "time", "message",
    "shoe", "hand", "player_cards", "dealer_cards", "note", "rules_differ", "corrected", "id",
)  # fmt: skip


def finding_values(finding: Finding, keys: Sequence[str]) -> dict[str, Any]:
    values = {key: getattr(finding, key) for key in keys}
    return {key: str(value) if isinstance(value, Money) else value for key, value in values.items()}
