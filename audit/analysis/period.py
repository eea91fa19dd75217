"""All that a report is made from, whether it comes from one audit or from a casebook."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import NamedTuple

from audit.filters import Filters
from audit.findings import Audit, Finding


class Count(NamedTuple):
    """The hands that one dealer dealt at one table in a quarter of an hour."""

    day: date | None
    minute: int | None  # after midnight; None where the log has no time of day
    table: str  # empty where the log names none
    dealer: str
    checked: int
    unchecked: int
    void: int
    named: int  # the checked hands that name their player


class Pace(NamedTuple):
    """How long a dealer's rounds with this many players took, in all."""

    day: date | None
    table: str
    dealer: str
    players: int
    rounds: int
    seconds: int


class Decision(NamedTuple):
    status: str
    by: str
    comment: str
    at: datetime


@dataclass(frozen=True)
class Period:
    audit: Audit  # without the findings that were dismissed
    counts: Sequence[Count] = ()  # empty if only the audit's own totals are known
    pace: Sequence[Pace] = ()
    filters: Filters = field(default_factory=Filters)
    # Only a casebook has the rest.
    casebook: str | None = None
    # The same hands by table and dealer alone, where `counts` has them by time alone.
    posts: Sequence[Count] = ()
    of_casebook: bool = False  # it was read from the casebook, and is not one audit's hands
    floor: "Period | None" = None  # beside one dealer or player: everyone, in the same period
    before: "Period | None" = None  # as many days again, just before
    undated: int = 0  # hands that are left out of a period because they have no date
    dismissed: Sequence[Finding] = ()
    decisions: Mapping[str, Sequence[Decision]] = field(default_factory=dict)  # by finding's id
