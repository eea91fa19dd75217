"""The registry of finding codes. It feeds `upcard explain`, the reports and the docs' test."""

from enum import StrEnum
from typing import NamedTuple

SETTLEMENT, DEALING, RECORD = "settlement", "dealing", "record"
UNEXPLAINED = "unexplained"

OPEN, NEEDS_VIDEO = "open", "needs-video"
# What a reviewer can decide about a finding, each with its words in a report.
STATUSES = {
    OPEN: "Open",
    "confirmed": "Confirmed",
    NEEDS_VIDEO: "Needs video",
    "not-an-error": "Not an error",
    "log-wrong": "Log is wrong",
}
DISMISSED = frozenset({"not-an-error", "log-wrong"})  # these count nowhere
# The codes that are about the cards that the dealer drew, and so about no one seat.
MISDRAWS = ("dealer-stood-early", "dealer-overdrew", "needless-draw")


class Kind(StrEnum):
    """Tells apart the findings that share a code but are about different things."""

    PLAYER_TOTAL = "player-total"
    DEALER_TOTAL = "dealer-total"
    PAST_NATURAL = "past-natural"  # play went on after the check should have found a blackjack
    TWO_ROUNDS = "two-rounds"  # rows that share a number differ by more than a slip would


class Code(NamedTuple):
    group: str
    meaning: str


CODES = {
    "overpaid": Code(SETTLEMENT, "The player got more than was due."),
    "underpaid": Code(SETTLEMENT, "The player got less than was due."),
    "wrong-result": Code(
        SETTLEMENT, "The result called is wrong, and no wrong amount on the row already shows it."
    ),
    "dealer-stood-early": Code(
        DEALING,
        "The dealer stopped short with a live hand on the table, or a side bet on the dealer's"
        " hand. Nobody can know how the live"
        " hands would have ended, so they are unchecked.",
    ),
    "dealer-overdrew": Code(
        DEALING,
        "The dealer drew past the stopping point with a live hand on the table. Hands are settled"
        " against the cards up to that point.",
    ),
    "needless-draw": Code(
        DEALING, "The dealer drew with no live hand left. Reported only with --strict."
    ),
    "wrong-total": Code(DEALING, "A total was called that the cards do not make."),
    "illegal-action": Code(
        DEALING,
        "The dealer allowed a move or a stake that the house forbids, or dealt on past a"
        " blackjack that the check of the down card should have found.",
    ),
    "bet-outside-limits": Code(
        DEALING, "The bet is under the table's minimum or over its maximum. It is settled in full."
    ),
    "late-bet": Code(
        DEALING,
        "A main or side bet was placed, raised or lowered after the round's first card.",
    ),
    "wrong-deal-order": Code(
        DEALING,
        "The first cards skipped a seat or went out of turn, or the dealer drew before the"
        " players had finished.",
    ),
    "unshuffled-cards": Code(
        DEALING,
        "Cards came out in a new deck's order. The run is too long to be chance, and is"
        " reported once a shoe.",
    ),
    "unreadable-row": Code(
        RECORD,
        "A cell cannot be read. The row is unchecked, unless the rest is enough to judge it by.",
    ),
    "duplicate-row": Code(
        RECORD, "The row repeats another in the same round and seat. The copy is unchecked."
    ),
    "inconsistent-round": Code(
        RECORD,
        "The record contradicts itself: rows disagree on the dealer's cards, the actions do not"
        " fit the cards, or a split lacks a hand.",
    ),
    "impossible-cards": Code(
        RECORD,
        "A round has more copies of one suited card than the house has decks, or a card that"
        " its decks lack.",
    ),
    "impossible-shoe": Code(
        RECORD,
        "A shoe shows more of one card than its decks hold. It is reported once, where the card"
        " too many came.",
    ),
}
