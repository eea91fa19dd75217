"""What a check reports."""

from typing import NamedTuple

from audit.codes import CODES, RECORD, Kind
from audit.reading.rows import Row
from blackjack.money import Money

_SUPPOSED = " The record leaves the amount due in doubt, and this is its likeliest reading."


class Fault(NamedTuple):
    """A finding, before it is given its row's place."""

    code: str
    message: str
    wager: str | None = None
    cause: str | None = None
    expected: Money | None = None
    recorded: Money | None = None
    settings: tuple[str, ...] = ()  # of a house under which this would be no fault
    kind: Kind | None = None
    reason: str | None = None
    adjustment: Money | None = None  # what the pit later put right, for the player

    @property
    def accuses(self) -> bool:
        """Whether it is the dealer's fault, and not the record's."""
        return CODES[self.code].group != RECORD

    @property
    def follows_from_the_dealers_hand(self) -> bool:
        """If so, a rule that would excuse the dealer's hand excuses this fault too."""
        drawing = self.code in ("dealer-stood-early", "dealer-overdrew") or self.cause == "overdraw"
        return drawing or self.kind is Kind.PAST_NATURAL

    def on_a_supposition(self) -> "Fault":
        """Saying, of a wrong amount, that the sum due rests on more than the record shows."""
        if self.reason is None:
            return self
        return self._replace(message=self.message + _SUPPOSED, reason=self.reason + _SUPPOSED)

    def excused_with(self, of_the_dealers_hand: tuple[str, ...]) -> "Fault":
        """With the settings that the dealer's hand followed, if the fault follows from it."""
        if not self.follows_from_the_dealers_hand:
            return self
        return self._replace(settings=self.settings + of_the_dealers_hand)


RowFault = tuple[Row, Fault]
