"""Whose each event is, in a log that leaves some seats to be understood."""

from collections.abc import Sequence

from audit.reading.layout import EventKind
from audit.reading.shapes.events import DEALERS_SEAT, Event

ONLY_SEAT = "player"  # where the log names no seats and no players
_NUMBERS_FOR_THE_DEALER = ("0", "-1", "8", "9", "99")
_OF_THE_ROUND = (EventKind.START, EventKind.END, EventKind.VOID, None)


def with_seats(events: Sequence[Event]) -> Sequence[Event]:
    """The events, with the seat filled in where a log leaves it to be understood."""
    cards = [event for event in events if event.cards]
    if any(event.seat == DEALERS_SEAT for event in cards):
        dealers = None
    else:
        betting = {event.seat for event in events if event.kind is not EventKind.CARD}
        named = {event.seat for event in cards if event.seat or not event.player}
        numbers = (seat for seat in _NUMBERS_FOR_THE_DEALER if seat in named - betting)
        dealers = "" if "" in named else next(numbers, None)
    if dealers is None and all(event.seat or event.kind in _OF_THE_ROUND for event in events):
        return events
    seats = {event.player: event.seat for event in events if event.player and event.seat}
    taken = {event.seat for event in events} - {"", DEALERS_SEAT, dealers}

    def seat_of(event: Event) -> str:
        if event.cards and event.seat == dealers and (dealers or not event.player):
            return DEALERS_SEAT
        if event.seat or event.kind in _OF_THE_ROUND:
            return event.seat
        if event.kind is EventKind.REVEAL:
            return DEALERS_SEAT
        only = min(taken) if len(taken) == 1 else "" if taken else event.player or ONLY_SEAT
        return seats.get(event.player) or only

    return [event._replace(seat=seat_of(event)) for event in events]
