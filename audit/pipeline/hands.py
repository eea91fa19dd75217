"""Every counted row of an audit, in batches, for what needs more than the findings."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from audit.checks.clues import Clues

CHECKED, UNCHECKED, VOID = "checked", "unchecked", "void"
PLACE_COLUMNS = ("table", "shoe", "round", "time", "seat", "hand", "player", "dealer")
COLUMNS = ("line", *PLACE_COLUMNS, "when", "player_cards", "dealer_cards", "status", "clues")


class Hands(NamedTuple):
    """Whole rounds of one file, in no order.

    Each of `COLUMNS` is a list or a Polars series. The place, `when` and the cards are as a
    finding has them, and the cards are None on a row that is void or unreadable.
    """

    file: str
    columns: Mapping[str, Any]
    clue_sets: Sequence[Clues]  # the column `clues` holds indexes into this
