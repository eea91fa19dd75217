"""Gathering events or snapshots into rounds, and telling when each has ended."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count

from audit.reading import limits
from audit.reading.kind_cells import Wager
from audit.reading.layout import EventKind
from audit.reading.shapes.events import DEALERS_SEAT, Event
from blackjack.actions import Action
from blackjack.cards import Card
from blackjack.dealer import STANDS_ON
from blackjack.hand import is_natural, total
from support.errors import UpcardError

_MOST_ENDED_KEPT = 20  # in case an event comes after its round's end
_WITH_A_STAKE = (Action.DOUBLE, Action.SPLIT, Action.INSURE)
_OPENS = (EventKind.START, EventKind.BET, EventKind.CARD, EventKind.STATE)


@dataclass(eq=False)
class OpenRound:
    table: "_Table"
    name: str
    shoe: str
    dealer: str
    serial: int  # its place among all of the log's rounds
    place: int  # and among its table's
    events: list[Event] = field(default_factory=list)
    touched: float = 0  # by a follower's clock
    next_line: int | None = None  # where its table began another round
    ended: bool = False
    timed_out: bool = False  # a follower has waited for it long enough
    is_paid: bool = False  # for any wager
    is_dealt: bool = False

    @property
    def is_over(self) -> bool:
        """Whether no payout is still to come, so that a hand with none got nothing."""
        is_closed = self.ended and not self.table.pays_after_end
        return is_closed or self.timed_out or self.is_followed

    @property
    def is_followed(self) -> bool:
        """Whether its table has gone on to another round, and so is done with this one."""
        return self.next_line is not None and not self.table.runs_several


@dataclass(eq=False)
class _Table:
    name: str
    latest: OpenRound | None = None
    rounds: int = 0
    dealer: str = ""
    shoe: str = ""  # as the log has it
    shuffles: int = 0  # since the log's own name for the shoe changed
    has_dealt: bool = False  # since the last shuffle
    marks_rounds: bool = False
    pays_late: bool = False  # bets for the next round have come before a payout
    pays_after_end: bool = False
    runs_several: bool = False  # its rounds overlap, as they do where software deals


class OpenRounds:
    """`starts_another` says whether an event with no round number is the first of a new round."""

    def __init__(
        self, file: str, starts_another: Callable[[OpenRound, Event], bool], *, has_shuffles: bool
    ) -> None:
        self._file, self._starts_another, self._has_shuffles = file, starts_another, has_shuffles
        self._tables: dict[str, _Table] = {}
        self.open: dict[tuple[str, str], OpenRound] = {}  # the oldest first
        self._by_name: dict[str, OpenRound] = {}
        self._ended: dict[OpenRound, None] = {}
        self._begun, self._serials = 0, count()
        self.now = 0.0

    def add(self, event: Event) -> Iterator[OpenRound]:
        """Yields the rounds that are closed to make room."""
        kind = event.kind
        round_ = self.open.get((event.table, event.round)) if event.round else None
        if round_ is None and event.round and not event.table:
            round_ = self._by_name.get(event.round)  # only a round's first event names the table
        table = round_.table if round_ else self._table(event)
        self._note(table, event)
        if kind is EventKind.SHUFFLE or kind is EventKind.IGNORE:
            return
        if not event.round:
            round_ = table.latest
            if round_ and (round_.table.name, round_.name) not in self.open:
                round_ = None
        if round_ and kind in _OPENS and self._is_new(round_, event):
            if event.round:
                yield self.close(round_)
            round_ = None
        if round_ is None:
            if kind is None or kind is EventKind.END:
                return
            round_ = self._begin(table, event)
            yield from self._make_room(event)
        self._join(round_, event)

    def close(self, round_: OpenRound) -> OpenRound:
        del self.open[round_.table.name, round_.name]
        self._ended.pop(round_, None)
        if self._by_name.get(round_.name) is round_:
            del self._by_name[round_.name]
        return round_

    def close_all(self) -> Iterator[OpenRound]:
        return map(self.close, list(self.open.values()))

    def tables_named(self, text: str) -> set[str]:
        """The tables whose names stand in the text. A bare number could be anything."""
        words = set(re.findall(r'[^",;|\t]+(?=[",;|\t])', text))
        return {word for word in words if word in self._tables and not word.isdecimal()}

    def _table(self, event: Event) -> _Table:
        if event.table not in self._tables:
            if len(self._tables) > 2 * limits.OPEN_ROUNDS:
                in_play = {round_.table.name for round_ in self.open.values()}
                self._tables = {name: self._tables[name] for name in in_play}
            self._tables[event.table] = _Table(event.table)
        return self._tables[event.table]

    def _note(self, table: _Table, event: Event) -> None:
        table.dealer = event.dealer or table.dealer
        if event.shoe and event.shoe != table.shoe:
            table.shoe, table.shuffles, table.has_dealt = event.shoe, 0, False
        if event.kind is EventKind.SHUFFLE:
            self._has_shuffles = True
            table.shuffles, table.has_dealt = table.shuffles + table.has_dealt, False

    def _shoe(self, table: _Table) -> str:
        if table.shoe:
            return f"{table.shoe}.{table.shuffles + 1}" if table.shuffles else table.shoe
        return str(table.shuffles + 1) if self._has_shuffles else ""

    def _is_new(self, round_: OpenRound, event: Event) -> bool:
        table = round_.table
        if event.round:
            # Round numbers may start again with each shoe or each day.
            done = round_.ended or round_.is_paid or round_.shoe != self._shoe(table)
            return (
                table.latest is not round_ and round_.is_dealt and done and not table.runs_several
            )
        if event.kind is EventKind.START:
            table.marks_rounds = True
            return round_.is_dealt or round_.ended
        return round_.ended or (not table.marks_rounds and self._starts_another(round_, event))

    def _begin(self, table: _Table, event: Event) -> OpenRound:
        if table.latest and table.latest.next_line is None:
            table.latest.next_line = event.line
        table.rounds += 1
        table.marks_rounds = table.marks_rounds or event.kind is EventKind.START
        name = event.round or str(table.rounds)
        round_ = table.latest = OpenRound(
            table, name, self._shoe(table), table.dealer, next(self._serials), table.rounds
        )
        self.open[table.name, name] = self._by_name[name] = round_
        return round_

    def _join(self, round_: OpenRound, event: Event) -> None:
        table, kind = round_.table, event.kind
        round_.events.append(event)
        round_.touched = self.now
        if table.latest is not round_ and table.latest is not None:
            table.pays_late = True
            if kind in (EventKind.CARD, EventKind.STATE) and table.latest.is_dealt:
                table.runs_several = True
        if kind is EventKind.CARD or kind is EventKind.STATE:
            # After a shuffle in mid-round, the cards on the table are the new shoe's first.
            round_.is_dealt, round_.shoe, table.has_dealt = True, self._shoe(table), True
            round_.dealer = event.dealer or round_.dealer or table.dealer
        elif kind is EventKind.PAYOUT:
            round_.is_paid = True
            table.pays_after_end = table.pays_after_end or round_.ended
        elif kind is EventKind.END:
            round_.ended = True
            self._ended[round_] = None
        if len(round_.events) > limits.EVENTS_IN_ROUND:
            raise UpcardError(
                f"{self._file}:{event.line}: the round is past the limit of"
                f" {limits.EVENTS_IN_ROUND:,} events or snapshots of a hand; if a column tells"
                " rounds apart, give --column round=HEADER"
            )

    def _make_room(self, event: Event) -> Iterator[OpenRound]:
        if len(self._ended) > _MOST_ENDED_KEPT:
            oldest = next(iter(self._ended))
            if oldest.next_line is None:
                del self._ended[oldest]
            else:
                yield self.close(oldest)
        if len(self.open) <= limits.OPEN_ROUNDS:
            return
        self._begun += 1
        if self._begun % limits.OPEN_ROUNDS == 1:
            over = sum(r.is_paid or r.ended or _is_played(r) for r in self.open.values())
            if 10 * over < limits.OPEN_ROUNDS:
                raise UpcardError(
                    f"{self._file}:{event.line}: the rounds that are open at once are past the"
                    f" limit of {limits.OPEN_ROUNDS:,}"
                )
        yield self.close(next(iter(self.open.values())))


def _is_played(round_: OpenRound) -> bool:
    return round_.is_dealt and round_.is_followed and len(round_.events) > 1


def starts_another_round(round_: OpenRound, event: Event) -> bool:
    """For events with no round number, in a log that does not mark where its rounds start."""
    if not round_.is_dealt:
        return False
    dealer: list[Card] = [
        card
        for one in round_.events
        if one.seat in (DEALERS_SEAT, "") and not isinstance(one.cards, str)
        for card in one.cards
        if card.value
    ]
    if event.kind is EventKind.CARD:
        stands = len(dealer) > 1 and total(tuple(dealer)).points >= STANDS_ON
        return (
            stands
            and round_.events[-1].kind is EventKind.PAYOUT
            and (
                {one.seat for one in round_.events if one.kind is EventKind.CARD} - {DEALERS_SEAT}
                <= {one.seat for one in round_.events if one.kind is EventKind.PAYOUT}
            )
        )
    if event.wager in (Wager.DOUBLE, Wager.SPLIT, Wager.INSURANCE):
        return False
    if round_.events[-1].action in _WITH_A_STAKE and round_.events[-1].seat == event.seat:
        return False
    played = any(one.kind is EventKind.DECISION for one in round_.events)
    return round_.is_paid or played or len(dealer) > 2 or is_natural(dealer)
