"""Bringing each shoe's rounds together in order, for the checks that go across rounds."""

import marshal
import pickle
import re
import sqlite3
import weakref
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from audit.checks.recorded import recorded_round
from audit.checks.rounds import RoundChecks
from audit.checks.shoes import (
    SHOES_TRIED,
    Held,
    ShoeFault,
    ShoeRound,
    ShoeWatch,
    is_the_logs_habit,
    may_be_in_order,
)
from audit.pipeline import events
from audit.pipeline.replay import Replay, cards_of
from audit.reading.cells import read_text
from audit.reading.log import with_origins
from audit.reading.origins import Did, Line, source_line
from audit.reading.rows import DEALER_FIELDS, Unreadable
from audit.reading.sheet import Cells
from blackjack.cards import Cards, cards, cards_text

Shoe = tuple[str, str]  # its table and its name; either may be blank

_NUMBERED = re.compile(r"(.{0,20}?)([0-9]{1,15})")
_NOT_SHOES = (
    "most shoes show more of a card than the house's decks hold, so shoes were not counted; the"
    " column '{}' may not tell shoes apart, the table may have a continuous shuffler, or the house"
    " may have more decks"
)
_NUMBERS_AGAIN = "if shoe numbers start again each day, audit a file for each day"
_OVERLONG = (
    "most shoes have more rows than a shoe has cards, so shoes were not counted; the column '{}'"
    f" may not tell shoes apart, or the table may have a continuous shuffler; {_NUMBERS_AGAIN}"
)


class Seen(NamedTuple):
    """One round, as the checks across rounds see it."""

    shoe: Shoe
    cards: ShoeRound
    checks: RoundChecks


def seen(replay: Replay, rows: Sequence[Cells]) -> Seen | None:
    """None where no card of the round can be read, or its game is not the house's."""
    plan, reader, first = replay.plan, replay.plan.reader, rows[0]
    table, shoe = read_text(first["table"]), read_text(first["shoe"])
    checks = plan.checks_at(table, read_text(first["game_type"]))
    held: list[Held] = []
    dealers_cells = plan.sheet.picker(DEALER_FIELDS)
    dealers: dict[object, Cards] = {None: ()}  # by the cells, which most rows repeat
    for cells in sorted(rows, key=_seat_order) if checks else ():
        with suppress(Unreadable):
            if not (cells.fault or reader.is_void(cells) or reader.set_aside(cells)):
                hands, moves = reader.played(cells)
                if (written := dealers_cells(cells)) not in dealers:
                    dealers[written] = reader.dealer(cells).cards
                switched = moves.shows_switch and bool(checks and checks.house.switch)
                seat = read_text(cells["seat"]) or ""
                held += [Held(cells.line, seat, hands, switched)] if all(hands) else []
    if not (checks and held):
        return None
    trail = first.line.origin.trail if isinstance(first.line, Line) else None
    steps = trail.steps if trail and trail.in_order else ()
    numbered = _NUMBERED.fullmatch(first["round"].strip())
    dealer = max(dealers.values(), key=lambda own: (len(own), cards_text(own)))
    shown = ShoeRound(
        tuple(held),
        dealer,
        int(numbered[2]) if numbered else None,
        reader.when(min(read_text(cells["time"]) or "" for cells in rows)),
        tuple((step.card, step.line) for step in steps if step.did is Did.CARD),
    )
    return Seen((table or "", shoe or ""), shown, checks)


def _seat_order(cells: Cells) -> tuple[object, ...]:
    seat, hand = cells["seat"].strip(), cells["hand"].strip()
    number = re.search("[0-9]{1,9}", seat)
    return int(number[0]) if number else 0, seat, hand, cells.line


def report(replay: Replay, rows: Sequence[Cells], found: ShoeFault) -> None:
    round_ = replay.plan.reader.round(rows, whole=True, sure=True)
    checks = replay.plan.checks_at(read_text(rows[0]["table"]), round_.game)
    row = next((row for row in round_.rows if row.line == found.row), None)
    cells = next(cells for cells in rows if cells.line == found.row)
    recorded = None
    if row and checks and replay.plan.options.rounds and (boxes := checks.check(round_).boxes):
        recorded = recorded_round(boxes, row.dealer, checks.house)
        recorded = events.with_order(recorded, events.trail_of([row]))
    line = events.at_line(cells.line, found.event) if found.event else cells.line
    held = cards_of(row) if row else (None, None)
    replay.report(line, replay.plan.reader.place(cells), [found.fault], *held, recorded)


def not_shoes_notice(replay: Replay) -> str:
    return _NOT_SHOES.format(replay.plan.sheet.heading("shoe"))


class Shoes:
    """One file's rounds, which may be added in any order. Those of a shoe wait on disk."""

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        # The garbage collector may close it from the thread that reads ahead.
        self._store = sqlite3.connect("", check_same_thread=False)
        self._store.execute("create table rounds (at, shoe, rows, sort, cards, cells)")
        weakref.finalize(self, self._store.close)

    def add(self, rows: list[Cells]) -> None:
        """Rows that share a round's key."""
        for own in self.replay.rounds_among(rows):
            shoe, one = shoe_of(own[0]), seen(self.replay, own)
            if shoe[1] or (one and may_be_in_order(one.cards, one.checks.house)):
                packed = marshal.dumps([(int(c.line), dict(c), c.fault) for c in own])
                game = read_text(own[0]["game_type"])
                dealt = one and pickle.dumps((game, _packed(one.cards)))
                names = (name.encode(errors="replace") for name in shoe)
                self._store.execute(
                    "insert into rounds values (?, ?, ?, ?, ?, ?)",
                    (*names, len(own), self._order(own), dealt, packed),
                )

    def rows_by_shoe(self) -> dict[Shoe, int]:
        query = "select at, shoe, sum(rows) from rounds where length(shoe) group by at, shoe"
        return {(at.decode(), shoe.decode()): n for at, shoe, n in self._store.execute(query)}

    def is_overlong(self, shoe: Shoe, rows: int) -> bool:
        """Whether it has more rows than a shoe has cards, and so is plainly not one shoe."""
        house = self.replay.plan.house.at_table(shoe[0])
        return rows > house.decks * len(house.cards)

    def are_not_shoes(self, rows: dict[Shoe, int]) -> bool:
        """It goes by the first shoes by name. Any of those that is suspect must have been added."""
        tried = set(sorted(rows)[:SHOES_TRIED])
        overlong = {shoe for shoe in tried if self.is_overlong(shoe, rows[shoe])}
        too_many = overfull = len(overlong)
        for watch, _ in self._watched(tried - overlong, tried - overlong):
            too_many += watch.too_many
            overfull += watch.too_many and watch.cards > watch.size
        return is_the_logs_habit(len(tried), too_many, overfull)

    def finish(self, rows: dict[Shoe, int] | None = None) -> None:
        """`rows` is for when only some of each shoe's rounds were added."""
        rows = self.rows_by_shoe() if rows is None else rows
        counted = {shoe for shoe, count in rows.items() if not self.is_overlong(shoe, count)}
        if rows and self.are_not_shoes(rows):
            if 2 * len(counted) < len(rows):
                notice = _OVERLONG.format(self.replay.plan.sheet.heading("shoe"))
            else:
                notice = not_shoes_notice(self.replay)
            counted = set()
            self.replay.tally.notices.append(notice)
        elif len(counted) < len(rows):
            names = ", ".join(sorted(shoe[1] for shoe in rows.keys() - counted)[:10])
            self.replay.tally.notices.append(
                f"shoe {names} has more rows than a shoe has cards, so its cards were not counted;"
                f" {_NUMBERS_AGAIN}"
            )
        for _, faults in self._watched(None, counted):
            for number, found in faults:
                query = "select cells from rounds where rowid = ?"
                (packed,) = self._store.execute(query, [number]).fetchone()
                own = [Cells.of(*cells) for cells in marshal.loads(packed)]
                report(self.replay, with_origins(self.replay.plan.text, own), found)

    def _watched(
        self, only: Collection[Shoe] | None, counted: Collection[Shoe]
    ) -> Iterator[tuple[ShoeWatch, list[tuple[int, ShoeFault]]]]:
        """Each shoe once it has seen its rounds, with its faults and where their rows are kept."""
        plan = self.replay.plan
        stored = self._store.execute(
            "select at, shoe, rowid, cards from rounds where cards not null order by at, shoe, sort"
        )
        for (at, name), own in groupby(stored, itemgetter(0, 1)):
            shoe, watch, faults = (at.decode(), name.decode()), None, []
            if only is not None and shoe > max(only, default=("", "")):
                return
            for _, _, number, packed in own if only is None or shoe in only else ():
                game, dealt = pickle.loads(packed)
                if watch is None and (checks := plan.checks_at(shoe[0] or None, game)):
                    # Where the column does not tell shoes apart, the rounds are just the table's.
                    name = shoe[1] if shoe in counted else None
                    watch = ShoeWatch(checks.house, name, plan.sheet.has("round"))
                faults += (
                    [(number, found) for found in watch.add(_unpacked(dealt))] if watch else []
                )
            if watch:
                yield watch, faults

    def _order(self, rows: Sequence[Cells]) -> str:
        when = self.replay.plan.reader.when(min(read_text(cells["time"]) or "" for cells in rows))
        numbered = _NUMBERED.fullmatch(rows[0]["round"].strip())
        number = int(numbered[2]) if numbered and len(numbered[0]) < 24 else 0
        line = min(source_line(cells.line) for cells in rows)
        return f"{when.isoformat(timespec='microseconds') if when else ''} {number:015} {line:012}"


def shoe_of(cells: Cells) -> Shoe:
    return read_text(cells["table"]) or "", read_text(cells["shoe"]) or ""


def _packed(round_: ShoeRound) -> tuple[Any, ...]:
    """In plain values, which are stored several times as quickly as cards are."""
    rows = [(int(r.line), r.seat, list(map(cards_text, r.hands)), r.switched) for r in round_.rows]
    events = cards_text(card for card, _ in round_.events), [line for _, line in round_.events]
    return rows, cards_text(round_.dealer), round_.number, round_.when, events


def _unpacked(packed: tuple[Any, ...]) -> ShoeRound:
    rows, dealer, number, when, (dealt, lines) = packed
    held = (Held(line, seat, tuple(map(cards, hands)), sw) for line, seat, hands, sw in rows)
    events = tuple(zip(cards(dealt), lines, strict=True))
    return ShoeRound(tuple(held), cards(dealer), number, when, events)
