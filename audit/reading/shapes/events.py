"""Reading a record as an event."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

from audit.reading.amount_cells import read_flag
from audit.reading.card_cells import CardStyle, plain_hand, read_cards
from audit.reading.cells import CellError, FileRefused, is_blank, read_text
from audit.reading.fields import DATE, header_key
from audit.reading.header_words import words_of
from audit.reading.kind_cells import Wager, is_blackjack, read_wager, says_void
from audit.reading.layout import Amounts, EventKind, Layout, headers_of
from audit.reading.shapes.event_words import (
    EVENT_HEADERS,
    Meaning,
    action_in,
    event_field,
    is_dealer,
    meaning_of,
)
from audit.reading.shapes.records import Record
from audit.reading.word_cells import read_results
from blackjack.actions import Action
from blackjack.cards import UNSEEN, Cards

DEALERS_SEAT = "\0dealer"
OTHER_SIDE_BET = "side_bet"

_SEAT = re.compile(
    r"(?:seat|box|spot|pos|position|player|[sbp])?[ _#:-]?0*(\d+)(?:[-./]?([a-h])|[-./](\d))?"
)
_NUMBER = re.compile(r"\W{0,3}\d[\d.,٫ ]*\W{0,3}")
_REFUSED = re.compile(r"reject|denied|declin|refus|fail", re.I)
_WAGER_OF = {Action.DOUBLE: Wager.DOUBLE, Action.SPLIT: Wager.SPLIT, Action.INSURE: Wager.INSURANCE}


class Event(NamedTuple):
    """Or a snapshot, which has only its place and its `cells`. What a log leaves out is blank."""

    line: int
    kind: EventKind | None
    table: str
    shoe: str
    round: str
    time: str
    sequence: str
    dealer: str = ""
    seat: str = ""
    hand: str = ""
    player: str = ""
    cards: Cards | str = ()  # text, where it cannot be read as cards
    face_down: bool = False
    amount: str = ""
    action: Action | None = None
    wager: str = ""
    result: str = ""
    restates: bool = False
    word: str = ""
    cells: Mapping[str, str] = {}


@dataclass(frozen=True)
class EventColumns:
    """What the first records show of an event log as a whole."""

    fields: Mapping[str, str | None]  # by header, where that is not what the header alone says
    is_numbered: bool  # by a column named for that, and not just by ids that may rise
    has_shuffles: bool
    has_decisions: bool
    has_payouts: bool
    is_signed: bool  # a loss is written as a negative amount, so silence says nothing
    in_cents: bool


def find_event_columns(sample: Sequence[Record], layout: Layout) -> EventColumns | None:
    """None unless the records are events."""
    names = list(dict.fromkeys(name for record in sample for name in record.cells))
    given = _from_layout(names, layout)
    event = next((name for name, field in given.items() if field == "event"), None)
    event = event or _event_column(sample, names, layout)
    if event is None:
        return None
    fields = _by_contents(sample, names) | given | {event: "event"}
    fields |= _unnamed(sample, names, fields, layout)
    reader = EventReader(EventColumns(fields, False, False, False, False, False, False), layout)
    events = list(map(reader.read, sample))
    paid = [one.amount for one in events if one.kind is EventKind.PAYOUT and one.amount]
    signed = any(re.search(r"[-−(].*[1-9]", amount) for amount in paid)
    money = [name for name in names if reader.field(name) == "amount"]
    return EventColumns(
        fields,
        is_numbered=any(reader.field(name) == "sequence" for name in names),
        has_shuffles=any(one.kind is EventKind.SHUFFLE for one in events),
        has_decisions=any(one.action and one.kind is EventKind.DECISION for one in events),
        has_payouts=bool(paid) or layout.amounts is not None,
        is_signed=layout.amounts in (Amounts.NET, Amounts.HOUSE) if layout.amounts else signed,
        in_cents=any("cents" in words_of(name) for name in money),
    )


def _unnamed(
    sample: Sequence[Record], names: Sequence[str], fields: Mapping[str, str | None], layout: Layout
) -> dict[str, str | None]:
    """Columns with unknown headers, by what they hold on the events that need a move or a card."""
    event = next(name for name, field in fields.items() if field == "event")
    words = Counter(record.cells.get(event, "") for record in sample).most_common(100)
    kinds = {
        word: meaning_of(word, layout.event_words, layout.action_words).kind for word, _ in words
    }
    found: dict[str, str | None] = {}
    for name in (name for name in names if fields.get(name, event_field(name)) is None):
        own = [
            (kinds.get(r.cells.get(event, "")), r.cells[name]) for r in sample if r.cells.get(name)
        ]
        for field, kind, fits in (
            ("action", EventKind.DECISION, partial(action_in, own_words=layout.action_words)),
            (
                "card",
                EventKind.CARD,
                lambda cell: len(plain_hand(cell.upper().replace("T", "10"))) == 1,
            ),
        ):
            fitting = sum(other is kind and bool(fits(cell)) for other, cell in own[:100])
            if 3 * fitting > 2 * len(own[:100]) and field not in layout.event_columns:
                found[name] = field
    return found


def _from_layout(names: Sequence[str], layout: Layout) -> dict[str, str | None]:
    named = {
        header_key(header): "action" if field == "actions" else field
        for field, columns in {**layout.columns, **layout.event_columns}.items()
        for header in headers_of(columns)
    }
    taken = {*named.values(), *layout.columns, *layout.event_columns}
    fields = {name: named.get(header_key(name)) for name in names}
    return {name: own for name, own in fields.items() if own or event_field(name) in taken}


def _event_column(sample: Sequence[Record], names: Sequence[str], layout: Layout) -> str | None:
    """The column that is mostly words for events, with bets or cards among them."""
    best, most = None, 0
    for name in names:
        if header_key(name.rpartition(".")[2]) not in EVENT_HEADERS:
            continue
        words = Counter(record.cells.get(name, "") for record in sample)
        kinds: Counter[EventKind | None] = Counter()
        for word, times in words.most_common(100):
            kinds[meaning_of(word, layout.event_words, layout.action_words).kind] += times
        known = kinds.total() - kinds[None]
        if kinds.keys() & {EventKind.CARD, EventKind.BET, EventKind.START} and known > most:
            best, most = name, known
    return best if 3 * most >= len(sample) else None


def _by_contents(sample: Sequence[Record], names: Sequence[str]) -> dict[str, str | None]:
    """The columns whose headers can mean two things."""
    fields: dict[str, str | None] = {}
    found = set(map(event_field, names))
    for name in names:
        field = event_field(name)
        values = {text for record in sample if (text := record.cells.get(name))}
        if field == "hand" and "round" not in found and not values <= {*"01234abcdAB"}:
            fields[name] = "round"
        elif field == "round" and values and all(map(is_blackjack, values)) and "21" not in values:
            fields[name] = "game_type"
        elif field == "session" and "table" not in found:
            fields[name] = "table"
        elif field == "id" and "sequence" not in found:
            fields[name] = "sequence_id"
        elif field is None and header_key(name) in EVENT_HEADERS:
            fields[name] = "detail"
    return fields


class EventReader:
    def __init__(self, columns: EventColumns, layout: Layout) -> None:
        self._columns, self._layout = columns, layout
        cached = lru_cache(maxsize=4096)
        self.field = cached(self._field)
        self._meaning = cached(
            partial(meaning_of, own_words=layout.event_words, own=layout.action_words)
        )
        self._action = cached(partial(action_in, own_words=layout.action_words))
        self._cards, self._seat = cached(self._read_cards), cached(_read_seat)
        self._wager, self._result = cached(self._read_wager), cached(self._read_result)
        self._text = cached(lambda cell: "" if is_blank(cell) else read_text(cell) or "")

    def _field(self, name: str) -> str | None:
        return self._columns.fields.get(name, event_field(name))

    def read(self, record: Record) -> Event:
        field = self.field
        own = {field(name): cell for name, cell in reversed(record.cells.items()) if cell}
        get, text = own.get, self._text
        word, detail = get("event", ""), text(get("detail", ""))
        meaning = self._meaning(word)
        seat, hand = self._seat(get("seat", ""), get("target", ""), get("player", ""))
        if meaning.of_dealer and meaning.kind is not EventKind.PAYOUT:
            seat = DEALERS_SEAT
        card = text(get("card", "")) or text(get("rank", ""))
        amount, action = text(get("amount", "")), meaning.action
        kind, wager, result = meaning.kind, "", ""
        if kind is EventKind.CARD or kind is EventKind.REVEAL:
            card = card or detail or "?"
            action = self._action(get("action", "")) or action
        elif kind is EventKind.DECISION:
            action = action or self._decision(own, detail)
        if kind in (EventKind.BET, EventKind.PAYOUT, EventKind.WITHDRAWAL, EventKind.ADJUSTMENT):
            if not amount and _NUMBER.fullmatch(detail):
                amount, detail = detail, ""
            said = get("wager_type", ""), meaning.rest, detail, get("action", "")
            wager = self._wager(*said, kind is EventKind.PAYOUT)
            if kind is EventKind.PAYOUT:
                result = self._result(get("result", ""), *said[1:])
        if status := get("status"):
            kind = EventKind.IGNORE if _REFUSED.search(status) else kind
            kind = EventKind.VOID if says_void(status) else kind
        if kind is EventKind.BET and not (amount or seat):
            kind = EventKind.IGNORE  # such as the close of betting
        if kind is EventKind.END and seat:
            kind = EventKind.PAYOUT if amount else EventKind.IGNORE
        return Event(
            record.line,
            kind,
            text(get("table", "")),
            text(get("shoe", "")),
            text(get("round", "")),
            f"{own[DATE]} {get('time', '')}" if DATE in own else get("time", ""),
            get("sequence") or get("sequence_id", ""),
            text(get("dealer", "")),
            seat,
            text(get("hand", "")) or hand,
            text(get("player", "")),
            self._cards(card, get("suit", "")) if card else (),
            meaning.face_down or _is_down(own, meaning),
            amount,
            action,
            wager,
            result,
            meaning.restates,
            word,
            {name: own[name] for name in ("note", "game_type") if name in own},
        )

    def _decision(self, own: Mapping[str | None, str], detail: str) -> Action | None:
        said = (own.get("action", ""), detail, own.get("result", ""))
        return next(filter(None, map(self._action, said)), None)

    def _read_cards(self, card: str, suit: str) -> Cards | str:
        text = f"{card} {suit}".strip()
        try:
            return read_cards(text, CardStyle(one_to_13=self._layout.cards == "1-13")) or (UNSEEN,)
        except CellError:
            return text
        except FileRefused:
            return text  # the row reader refuses it, and can say where

    def _read_wager(self, column: str, rest: str, detail: str, action: str, paid: bool) -> str:
        side_bets = self._layout.of_house.side_bets
        if not is_blank(column):
            return read_wager(column, side_bets) or OTHER_SIDE_BET
        for said in filter(None, (rest, detail, action)):
            named = re.sub(r"\b(win|won|lose|loss|lost|push)\b", "", said) if paid else said
            wager = read_wager(named, side_bets) or _WAGER_OF.get(self._action(named) or Action.HIT)
            if wager and wager is not Wager.MAIN:
                return wager
        on_the_side = any(re.search(r"(?i)side", said) for said in (rest, detail, action))
        return OTHER_SIDE_BET if on_the_side else Wager.MAIN

    def _read_result(self, *texts: str) -> str:
        for text in filter(None, texts):
            try:
                if result := read_results(text, self._layout.result_words)[0]:
                    return result
            except CellError:
                continue
        return ""


def _is_down(own: Mapping[str | None, str], meaning: Meaning) -> bool:
    if meaning.kind is not EventKind.CARD:
        return False
    up, down = own.get("face_up"), own.get("face_down")
    if up and (up in ("0", "down") or read_flag(up) is False):
        return True
    return bool(down and (down == "1" or read_flag(down))) or own.get("detail", "").lower() in (
        "hole",
        "down",
        "face down",
    )


def _read_seat(seat: str, target: str, player: str) -> tuple[str, str]:
    """The seat, and the hand where the two are written as one, as in `3b`."""
    if any(map(is_dealer, (seat, target))) or (len(player) > 1 and is_dealer(player)):
        return DEALERS_SEAT, ""
    text = next((read_text(one) or "" for one in (seat, target) if not is_blank(one)), "")
    if numbered := _SEAT.fullmatch(text.casefold().removesuffix(".0")):
        return numbered[1], numbered[2] or numbered[3] or ""
    return text, ""
