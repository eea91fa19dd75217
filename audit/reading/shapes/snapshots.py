"""Logs that write a round again after each step. The last word on each hand is the one judged."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import groupby

from audit.reading.card_cells import CardStyle
from audit.reading.cells import CellError, FileRefused, is_blank, read_text
from audit.reading.column_choice import Found
from audit.reading.fields import header_key
from audit.reading.hand_cells import read_hands
from audit.reading.layout import EventKind, Layout, headers_of
from audit.reading.origins import Origin
from audit.reading.rows import DEALER_FIELDS
from audit.reading.shapes.event_rows import NEVER_FINISHED
from audit.reading.shapes.event_words import action_in, event_field
from audit.reading.shapes.events import Event
from audit.reading.shapes.open_rounds import OpenRound
from audit.reading.shapes.records import FEWEST_REPEATS, Made, Record
from audit.reading.word_cells import read_actions, read_results, word_key, words_in
from blackjack.actions import Action
from blackjack.cards import UNSEEN, Cards, may_be_same
from blackjack.dealer import STANDS_ON
from blackjack.hand import total

_STEP_HEADERS = (
    "step",
    "stage",
    "phase",
    "state",
    "status",
    "event",
    "eventtype",
    "type",
    "action",
)
_ENDS = re.compile(
    r"\b(end|ended|final|finish\w*|over|done|complete\w*|closed|settle\w*|resolved|results?"
    r"|payouts?|paid)\b"
)
_STARTS = re.compile(r"\b(start\w*|new (round|game|hand)|redeal)\b")
_PLACE = ("table", "shoe", "round", "time", "dealer", "seat", "hand", "player", "wager_type")


@dataclass(eq=False)
class _Hand:
    event: Event
    cards: Cards
    cells: dict[str, str]
    moves: list[Action]


class Snapshots:
    def __init__(
        self,
        names: Sequence[str],
        columns: Mapping[str, Found],
        sample: Sequence[Record],
        layout: Layout,
    ) -> None:
        self._layout = layout
        self._names = {
            field: [names[at] for at in found.indexes] for field, found in columns.items()
        }
        given = {field: headers_of(named) for field, named in layout.event_columns.items()}
        numbers = [name for name in names if event_field(name) == "sequence"]
        counted = (n for n in numbers if all(r.cells.get(n, "0").isdecimal() for r in sample))
        self._sequence = next(iter(given.get("sequence", ())), None) or next(counted, "")
        steps = [name for name in names if header_key(name) in _STEP_HEADERS]
        self._steps = given.get("event") or [name for name in steps if name != self._sequence]
        if self._holds_one_move(sample):
            self._steps = list(dict.fromkeys([*self._steps, *self._names.pop("actions")]))
        self._cards = lru_cache(maxsize=4096)(self._read_cards)
        self._action = lru_cache(maxsize=4096)(partial(action_in, own_words=layout.action_words))
        self._kind = lru_cache(maxsize=4096)(self._read_kind)
        words = {record.cells.get(name, "") for record in sample for name in self._steps}
        self._marks_ends = EventKind.END in map(self._kind, words)
        self._gives_moves = "actions" not in self._names and any(map(self._action, words))
        self.is_numbered = bool(self._sequence)

    @property
    def used_up(self) -> list[str]:
        """The columns of steps, which say nothing of a hand once its snapshots are one row."""
        kept = {name for field in ("result", "status") for name in self._names.get(field, ())}
        return [name for name in (*self._steps, self._sequence) if name not in kept]

    def _holds_one_move(self, sample: Sequence[Record]) -> bool:
        """Whether the column of actions gives each row's own step, and not the moves so far."""
        cells = {self._cell(record.cells, "actions") for record in sample}
        for cell in cells if "actions" in self._names else ():
            try:
                if sum(map(len, read_actions(cell, self._layout.action_words))) > 1:
                    return False
            except CellError:
                continue
        return "actions" in self._names

    def _cell(self, cells: Mapping[str, str], field: str) -> str:
        names = self._names.get(field)
        if not names:
            return ""
        text = (
            cells.get(names[0], "")
            if len(names) == 1
            else " ".join(cells.get(n, "") for n in names)
        )
        return "" if is_blank(text) else read_text(text) or ""

    def _read_cards(self, cell: str) -> Cards | None:
        try:
            hands = read_hands(cell, CardStyle(one_to_13=self._layout.cards == "1-13"))
        except (CellError, FileRefused):
            return None
        return tuple(card for hand in hands for card in hand.cards)

    def _read_kind(self, word: str) -> EventKind | None:
        text = " ".join(words_in(word[:200]))
        usual = (
            EventKind.END
            if _ENDS.search(text)
            else EventKind.START
            if _STARTS.search(text)
            else None
        )
        return self._layout.event_words.get(word_key(word)) or usual

    def read(self, record: Record) -> Event:
        cells = record.cells
        table, shoe, round_, time, dealer, seat, hand, player, wager = (
            self._cell(cells, field) for field in _PLACE
        )
        kinds = [self._kind(cells.get(name, "")) for name in self._steps]
        kind = EventKind.STATE
        if EventKind.IGNORE in kinds or (EventKind.START in kinds and not round_):
            kind = EventKind.IGNORE if EventKind.IGNORE in kinds else EventKind.START
        sequence = cells.get(self._sequence, "")
        place = record.line, kind, table, shoe, round_, time, sequence, dealer, seat, hand, player
        return Event(*place, wager=wager, cells=cells)

    def is_junk(self, event: Event) -> bool:
        """In a file with no header, a line may have the right number of cells by chance."""
        hands = (self._cell(event.cells, field) for field in ("player_cards", "dealer_cards"))
        return event.kind is EventKind.STATE and not any(map(self._cards, hands))

    def _held(self, event: Event, side: str) -> Cards:
        return self._cards(self._cell(event.cells, f"{side}_cards")) or ()

    def starts_another(self, round_: OpenRound, event: Event) -> bool:
        """With no round numbers, a round lasts while the dealer's hand only grows."""
        last = round_.events[-1]
        if not _goes_on(self._held(last, "dealer"), self._held(event, "dealer")):
            return True
        own = [one for one in round_.events if _spot(one) == _spot(event)]
        return bool(own) and self._is_settled(own[-1].cells) and not self._is_settled(event.cells)

    def are_snapshots(self, sample: Sequence[Record]) -> bool:
        """Whether rows keep carrying on from earlier rows that were not yet settled."""
        latest: dict[object, list[Event]] = {}
        grown = repeated = 0
        for event in map(self.read, sample):
            if self._read_cards(self._cell(event.cells, "player_cards")) is None:
                continue  # cards that cannot be read are not a hand that has yet to be dealt
            own = latest.setdefault((event.table, event.shoe, event.round, _spot(event)), [])
            for other in own[-7:] if event.round else own[-1:]:
                pair = sorted((other, event), key=self._progress)
                if other.line == event.line or self._is_settled(pair[0].cells):
                    continue
                sides = [[self._held(one, side) for one in pair] for side in ("player", "dealer")]
                if all(_goes_on(*side) for side in sides) and all(side[1] for side in sides):
                    repeated += 1
                    grown += self._progress(pair[0]) < self._progress(pair[1])
                    break
            own.append(event)
        return grown > 0 and 10 * grown >= repeated and repeated >= FEWEST_REPEATS * len(sample)

    def _progress(self, event: Event) -> tuple[int, bool]:
        cards = self._held(event, "player") + self._held(event, "dealer")
        return len(cards) - cards.count(UNSEEN), self._is_settled(event.cells)

    def _result(self, cells: Mapping[str, str]) -> str:
        """The result in its own column, or else as the step's word."""
        words = [word_key(cells.get(name, "")) for name in self._steps]
        said = next(filter(None, map(self._layout.result_words.get, words)), "")
        try:
            cell = self._cell(cells, "result")
            return cell if any(read_results(cell, self._layout.result_words)) else said
        except CellError:
            return said

    def _is_settled(self, cells: Mapping[str, str]) -> bool:
        return bool(self._result(cells) or re.search("[1-9]", self._cell(cells, "net")))

    def _says_end(self, event: Event) -> bool:
        return any(self._kind(event.cells.get(name, "")) is EventKind.END for name in self._steps)

    def has_ended(self, events: Sequence[Event]) -> bool:
        """Whether the log itself shows that nothing more is to come."""
        hands = self._hands(events)
        return bool(hands) and all(
            self._is_settled(hand.cells) or self._says_end(hand.event) for hand in hands
        )

    def rows(self, round_: OpenRound, events: Sequence[Event], doubt: str | None) -> Iterator[Made]:
        hands = self._hands(events)
        states = [event for event in events if event.kind is EventKind.STATE]
        if not hands:
            return
        last = max(reversed(states), key=lambda event: _seen(self._held(event, "dealer")))
        dealer = {n: last.cells.get(n, "") for f in DEALER_FIELDS for n in self._names.get(f, ())}
        finished = self._is_finished(states, hands, self._held(last, "dealer"))
        for hand in hands:
            cells = {n: cell for n, cell in hand.cells.items() if n not in self.used_up} | dealer
            if "round" not in self._names:
                cells["round"] = round_.name
            if "result" not in self._names and self._layout.result_words:
                cells["result"] = self._result(hand.cells)
            if self._gives_moves:
                cells["actions"] = " ".join(_all_moves(hand))
            for name in (n for f in ("net", "result") for n in self._names.get(f, ())):
                cells[name] = cells.get(name, "") if finished else ""
            problem = "" if finished else NEVER_FINISHED
            yield Made(cells, Origin(hand.event.line, problem=problem, doubt=doubt or ""))

    def _is_finished(self, states: Sequence[Event], hands: Sequence[_Hand], dealer: Cards) -> bool:
        if any(map(self._says_end, states)):
            return True
        stands = _seen(dealer) > 1 and UNSEEN not in dealer and total(dealer).points >= STANDS_ON
        settled = [self._is_settled(hand.cells) for hand in hands]
        if all(settled):
            return True
        if self._marks_ends or "result" in self._names or self._layout.result_words:
            return stands and any(settled)
        bust = all(UNSEEN not in h.cards and total(h.cards).bust for h in hands)
        return stands or bust

    def _hands(self, events: Sequence[Event]) -> list[_Hand]:
        kept: list[_Hand] = []
        states = (event for event in events if event.kind is EventKind.STATE)
        for _, of_record in groupby(states, lambda event: event.line):
            taken: list[_Hand] = []  # one record's rows are different hands
            for event in of_record:
                cell = self._cell(event.cells, "player_cards")
                if cell or self._cell(event.cells, "player_total"):
                    own = [hand for hand in kept if _spot(hand.event) == _spot(event)]
                    hand = self._updated([h for h in own if h not in taken], event, own)
                    taken.append(hand)
                    kept += [] if hand in kept else [hand]
        return [hand for hand in kept if not self._was_split(hand, kept)]

    def _updated(self, rivals: list[_Hand], event: Event, own: list[_Hand]) -> _Hand:
        cards, cells = self._held(event, "player"), dict(event.cells)
        pair = next((hand for hand in own if _is_pair(hand.cards)), None)
        if event.hand:
            same = [hand for hand in rivals if hand.event.hand == event.hand]
        else:
            same = [h for h in rivals if _goes_on(h.cards, cards) or _goes_on(cards, h.cards)]
            if not same and any(_spot(event)) and len(own) == 1 and not pair:
                same = rivals  # the cards were put right
        moves = [m for name in self._steps if (m := self._action(cells.get(name, "")))]
        if not same:
            stakes = {n: pair.cells.get(n, "") for n in self._names.get("bet", ()) if pair}
            split = [Action.SPLIT] if pair and Action.SPLIT in pair.moves else []
            return _Hand(event, cards, stakes | _given(cells, stakes), split + moves)
        hand = max(same, key=lambda hand: len(hand.cards))
        is_behind = self._progress(event) < self._progress(hand.event)
        if is_behind and _goes_on(cards, hand.cards) and not (event.hand and _is_pair(hand.cards)):
            return hand  # an earlier state, written later
        stale = self._names.get("player_total", ())
        before = {name: cell for name, cell in hand.cells.items() if name not in stale}
        hand.event, hand.cards, hand.cells = event, cards, before | _given(cells, before)
        hand.moves += moves
        return hand

    def _was_split(self, hand: _Hand, kept: Sequence[_Hand]) -> bool:
        """Whether this is a pair as it stood before the hands that it became."""
        if not _is_pair(hand.cards) or self._is_settled(hand.cells):
            return False
        later = [
            other
            for other in kept
            if _spot(other.event) == _spot(hand.event)
            and other.event.line > hand.event.line
            and other.cards[:1] in (hand.cards[:1], hand.cards[1:])
        ]
        return len(later) > 1


def _given(cells: dict[str, str], before: Mapping[str, str]) -> dict[str, str]:
    return {name: cell for name, cell in cells.items() if cell or name not in before}


def _spot(event: Event) -> tuple[str, str, str]:
    return event.seat, "" if event.seat else event.player, event.wager


def _seen(cards: Cards) -> int:
    return len(cards) - cards.count(UNSEEN)


def _is_pair(cards: Cards) -> bool:
    return len(cards) == 2 and cards[0].value == cards[1].value


def _goes_on(before: Cards, after: Cards) -> bool:
    return len(before) <= len(after) and all(map(may_be_same, before, after))


def _all_moves(hand: _Hand) -> list[Action]:
    """The moves that the cards cannot show, with a hit for each card that they leave over."""
    made = dict.fromkeys(hand.moves)
    first = [move for move in (Action.INSURE, Action.SWITCH, Action.SPLIT) if move in made]
    last = [move for move in (Action.DOUBLE, Action.SURRENDER, Action.EVEN_MONEY) if move in made]
    return [*first, *[Action.HIT] * (len(hand.cards) - 2 - (Action.DOUBLE in made)), *last]
