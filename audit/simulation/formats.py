"""A made-up floor as JSON Lines, or as the events that a smart table would write."""

import csv
import heapq
import json
from collections.abc import Iterator
from datetime import timedelta
from itertools import count
from typing import Any, TextIO

from audit.simulation.floor import Floor, Played
from blackjack.actions import Action
from blackjack.dealing import DEALER
from blackjack.table import Event, Step

EVENT_COLUMNS = (
    "sequence", "time", "table", "round", "dealer", "event", "seat", "hand", "player", "card",
    "action", "wager_type", "amount", "note",
)  # fmt: skip

_LISTS = ("player_cards", "dealer_cards", "actions")
_SECONDS_IN_ROUND = 25  # less than the shortest time between two rounds

_Event = dict[str, Any]


def write_json_lines(floor: Floor, out: TextIO) -> None:
    """An object for each hand, with its shoe."""
    amounts = {"bet", "double", "insurance", "free", "net", *floor.side_bets}

    def value(name: str, cell: object) -> str:
        if name in _LISTS:
            return json.dumps(str(cell).split())
        if name in amounts or isinstance(cell, int):
            return str(cell) or "null"  # written as it is, so that it is never a float
        return json.dumps(str(cell) or None)

    for played in floor.rounds():
        for row in played.rows:
            row |= {"table": played.table, "shoe": played.shoe}
            pairs = (
                f'"{name}": {value(name, row.get(name, ""))}' for name in ("shoe", *floor.columns)
            )
            out.write("{" + ", ".join(pairs) + "}\n")


def write_events(floor: Floor, out: TextIO) -> None:
    """CSV, with the tables' events mixed in the order of their times."""
    writer = csv.DictWriter(out, EVENT_COLUMNS, lineterminator="\n")
    writer.writeheader()
    for sequence, event in enumerate(_in_time_order(floor), start=1):
        writer.writerow(event | {"sequence": sequence})


def _in_time_order(floor: Floor) -> Iterator[_Event]:
    waiting: list[tuple[Any, int, _Event]] = []
    shoes: dict[str, int] = {}
    places = count()
    for played in floor.rounds():
        first = played.rows[0]
        events = list(_events(played))
        if shoes.get(played.table) != played.shoe:
            shoes[played.table] = played.shoe
            events.insert(0, {"event": "shuffle", "round": ""})
        shared = {name: first[name] for name in ("table", "round", "dealer")}
        for at, event in enumerate(events):
            time = played.time + timedelta(seconds=at * _SECONDS_IN_ROUND // len(events))
            heapq.heappush(waiting, (time, next(places), shared | event | {"time": time}))
        while waiting and waiting[0][0] <= floor.earliest:
            yield heapq.heappop(waiting)[2]
    yield from (event for _, _, event in sorted(waiting, key=lambda each: each[:2]))


def _events(played: Played) -> Iterator[_Event]:
    dealt = played.dealt
    rows = {
        box.seat: [row for row in played.rows if row["seat"] == box.seat] for box in dealt.boxes
    }
    for box in dealt.boxes:
        bet = {"event": "bet", "seat": box.seat, "player": rows[box.seat][0]["player"]}
        yield bet | {"amount": box.hands[0].bet.short}
        yield from (bet | {"wager_type": name, "amount": s.short} for name, s in box.side_bets)
    steps = _as_shown(played)
    for step, hand in zip(steps, _final_hands(steps, dealt.house.switch), strict=True):
        if step.seat != DEALER:
            yield _of_player(step) | {"seat": step.seat, "hand": rows[step.seat][hand]["hand"]}
        elif step.event is Event.REVEAL:
            yield {"event": "reveal", "seat": "dealer", "card": step.card}
        elif step.card:
            yield {"event": "card", "seat": "dealer", "card": step.card if step.face_up else "?"}
    for box in dealt.settling_order:
        for row in rows[box.seat]:
            own = {name: row[name] for name in ("seat", "hand", "player", "note")}
            yield own | {"event": "payout", "amount": row["net"]}
    yield {"event": "end"}


def _of_player(step: Step) -> _Event:
    if step.action is None:
        return {"event": "card", "card": step.card}
    word = "no insurance" if step.action is Action.DECLINE else step.action.word
    return {"event": "decision", "action": word, "amount": step.stake.short if step.stake else ""}


def _as_shown(played: Played) -> list[Step]:
    """The round's steps, with a planted error in the dealer's draws."""
    steps, more = list(played.dealt.steps), len(played.shown) - len(played.dealt.dealer_cards)
    if more > 0:
        return [*steps, Step(Event.DRAW, card=played.shown[-1])]
    return steps[: len(steps) + more]


def _final_hands(steps: list[Step], switch: bool) -> list[int]:
    """Each step's hand by where it stands at the end, as a split moves the later hands along."""
    boxes: dict[int, list[object]] = {}
    hands = []
    for step in steps:
        box = boxes.setdefault(step.seat, [object(), object()] if switch else [object()])
        hands.append(box[step.hand])
        if step.action is Action.SPLIT:
            box.insert(step.hand + 1, object())
    return [boxes[step.seat].index(hand) for step, hand in zip(steps, hands, strict=True)]
