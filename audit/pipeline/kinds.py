"""Remembering how each kind of row came out of the checks.

Most rows differ from one already seen only in ways that the rules ignore: the suits, the cards
that make up a total, the margin of a win, the names. So the real checks are run once on each kind.
No rule is written here.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from audit.analysis.rule_notices import Chances, round_chances
from audit.checks.box_checks import BoxChecks
from audit.checks.boxes import BoxRows, splits_marked
from audit.checks.claims import paid_on, read_plays
from audit.checks.settlements import outcomes
from audit.reading.card_cells import plain_hand
from audit.reading.rows import ENTRY_FIELDS, Moves, RowReader, Unreadable
from audit.reading.sheet import FAULT, Cells
from audit.reading.word_cells import Result
from blackjack.cards import UNSEEN, Card, Cards
from blackjack.dealer import DealerHand, read_dealer
from blackjack.history import Play
from blackjack.money import Money
from blackjack.side_bets import SIDE_BETS

_MOST_HANDS = 50_000


class Passed(NamedTuple):
    """What the round's own checks need to know of a row with no fault."""

    live: bool | None
    played: bool
    splits: int  # how many the row marks, if it is one hand of several
    bet: Money | None
    chances: tuple[Chances, ...]
    insured: bool
    has_net: bool
    unchecked: str | None
    plain: bool  # checked, and no hand of a split


# Stands for a row that has a fault, and marks no split.
FAULTY = Passed(None, False, 0, None, (), False, False, None, plain=False)


@dataclass(slots=True)
class Dealer:
    hand: DealerHand
    needs_a_look: bool
    outcomes: dict[int, int] = field(default_factory=dict)  # by the kind of play


Known = tuple[Dealer, list[Passed], list[Card]]  # of a round: its dealer, rows and cards


@dataclass(slots=True)
class _Entry:
    """A row's cells other than its cards and its place."""

    moves: Moves
    plays: dict[Hashable, int]  # for these moves: the cards' values -> the kind of play
    side_bets: tuple[str, ...]
    rows: dict[Hashable, Passed | None]  # for these wagers, by the kind of outcome


class Hands(dict[str, tuple[Cards, Hashable]]):
    """For a cell of cards: all of them, and a key that is equal for cells of the same values."""

    def __init__(self, reader: RowReader) -> None:
        self._reader = reader

    def read(self, cell: str, cells: Cells, side: str) -> tuple[Cards, Hashable]:
        found: tuple[Cards, Hashable]
        if cards := plain_hand(cell):
            found = cards, bytes([card.value for card in cards])
        elif len(hands := self._reader.hands(cells, side)) == 1:
            found = (cards := hands[0]), bytes([card.value for card in cards])
        else:
            found = (cards := tuple(card for hand in hands for card in hand)), hands
        # Longer hands with suits seldom come twice, and would only crowd out those that do.
        if not (len(cards) > 2 and cards[0].suit) and len(self) < _MOST_HANDS:
            self[cell] = found
        return found


class Kinds:
    """What has been learnt under one table's rules. Raises `Unreadable` for a row to replay."""

    def __init__(self, reader: RowReader, hands: Hands, checks: BoxChecks, strict: bool) -> None:
        self.checks, self.learnt, self.side_bets_met = checks, 0, set[str]()
        self._reader, self._hands, self._strict = reader, hands, strict
        self._at = reader.sheet.index
        self._entry_of = reader.sheet.picker(ENTRY_FIELDS)
        self._entries: dict[Hashable, _Entry] = {}
        self._by_moves: dict[Moves, dict[Hashable, int]] = {}
        self._by_wagers: dict[Hashable, dict[Hashable, Passed | None]] = {}
        self._plays: dict[int, tuple[list[Play], Hashable]] = {}
        self._ups: dict[str, Card] = {}
        self._by_values: dict[Hashable, Dealer] = {}
        self._dealers: dict[DealerHand, Dealer] = {}
        self._side_bets: dict[Hashable, int] = {}
        self._numbers: dict[Hashable, int] = {}

    def round(self, rows: list[Cells]) -> Known | None:
        """For rows that agree on the dealer's cells."""
        hands, entries, entry_of = self._hands, self._entries, self._entry_of
        dealer, dealer_cards, up = self._dealer(rows[0])
        at_cards, against = self._at["player_cards"], dealer.outcomes
        passed, dealt = [], [*dealer_cards] or [up]
        for cells in rows:
            cell = cells[at_cards]
            cards, values = hands.get(cell) or hands.read(cell, cells, "player_cards")
            entry = entries.get(entry_of(cells)) or self._new_entry(cells)
            play = entry.plays.get(values) or self._new_play(cells, values, entry)
            kind: Hashable = against.get(play) or self._new_outcome(play, dealer)
            if entry.side_bets:
                kind = kind, self._paid_on(cells, entry, cards[:2], dealer_cards[:2], up)
            row = entry.rows.get(kind) or self._new_row(cells, kind, entry, dealer)
            if row is None or cells[FAULT]:
                return None
            passed.append(row)
            dealt += cards
        return dealer, passed, dealt

    def _number(self, thing: Hashable) -> int:
        """A small number for each distinct thing, quicker to look up than the thing itself."""
        self.learnt += 1
        return self._numbers.setdefault(thing, len(self._numbers) + 1)

    def _dealer(self, cells: Cells) -> tuple[Dealer, Cards, Card]:
        at, hands = self._at, self._hands
        cell = cells[at["dealer_cards"]]
        cards, values = hands.get(cell) or hands.read(cell, cells, "dealer_cards")
        up = self._ups.get(cells[at["dealer_up"]])
        if up is None:
            up = self._ups[cells[at["dealer_up"]]] = self._reader.up(cells)
        # Whether the up card is among the dealer's cards is the one thing that values do not show.
        plain = up is UNSEEN or up in cards[:2]
        key = values if plain else cards, up.value if plain else up, cells[at["dealer_total"]]
        return self._by_values.get(key) or self._new_dealer(cells, key), cards, up

    def _new_dealer(self, cells: Cells, key: Hashable) -> Dealer:
        house, record = self.checks.house, self._reader.dealer(cells)
        hand = read_dealer(*record, house)
        if hand.miscalled or not hand.up_fits or record.is_blank:
            raise Unreadable
        if hand not in self._dealers:
            watched = round_chances(hand, house, live=True, played=False)
            odd = hand.stood_early or hand.overdrew or (self._strict and hand.drew)
            self._dealers[hand] = Dealer(hand, needs_a_look=bool(watched) or odd)
        self.learnt += 1
        dealer = self._by_values[key] = self._dealers[hand]
        return dealer

    def _new_entry(self, cells: Cells) -> _Entry:
        moves, wagers = self._reader.entries(cells)
        if Result.VOID in wagers.results:
            raise Unreadable
        self.learnt += 1
        entry = self._entries[self._entry_of(cells)] = _Entry(
            moves,
            self._by_moves.setdefault(moves, {}),
            tuple(name for name, _ in wagers.side_bets),
            self._by_wagers.setdefault(wagers, {}),
        )
        return entry

    def _new_play(self, cells: Cells, values: Hashable, entry: _Entry) -> int:
        hands = self._reader.player(self._reader.hands(cells), entry.moves)
        splits = splits_marked(entry.moves)
        plays = read_plays(hands, entry.moves, self.checks.house, split=splits > 0)
        shape = splits, hands if len(hands) > 1 else None
        number = entry.plays[values] = self._number((*plays, shape))
        self._plays[number] = plays, shape
        return number

    def _new_outcome(self, number: int, dealer: Dealer) -> int:
        plays, shape = self._plays[number]
        alike = [outcomes(play, dealer.hand, self.checks.house) for play in plays]
        kind = dealer.outcomes[number] = self._number((*alike, shape))
        return kind

    def _paid_on(
        self, cells: Cells, entry: _Entry, pair: Cards, dealer: Cards, up: Card
    ) -> tuple[int, ...]:
        kinds = []
        for name in entry.side_bets:
            key = name, pair, SIDE_BETS[name].uses_up_card and (up if up.suit else (dealer, up))
            if key not in self._side_bets:
                lines = paid_on(name, [pair], self._reader.dealer(cells), self.checks.house)
                self._side_bets[key] = self._number(lines)
            kinds.append(self._side_bets[key])
        return tuple(kinds)

    def _new_row(
        self, cells: Cells, kind: Hashable, entry: _Entry, dealer: Dealer
    ) -> Passed | None:
        if kind in entry.rows:
            return None
        self.learnt += 1
        row = self._reader.row(cells)
        splits = splits_marked(row.moves) if len(row.hands) == 1 else 0
        box = BoxRows((row,), split=splits > 0 or len(row.hands) > 1, whole=not splits)
        checked = self.checks.check(box, [dealer.hand])
        entry.rows[kind], unchecked = None, checked.verdicts[0].unchecked
        # What one hand of a split leaves open, its fellows may settle.
        if (splits and (checked.faults or unchecked)) or checked.box != box:
            return None
        if checked.faults:
            entry.rows[kind] = FAULTY
            return FAULTY
        self.side_bets_met.update(entry.side_bets)
        claim, chances = checked.claims[0], tuple(filter(None, checked.chances))
        passed = entry.rows[kind] = Passed(
            checked.live(0),
            checked.played,
            splits,
            claim.hands[0].bet,
            chances,
            claim.insurance != (),
            claim.net is not None,
            unchecked,
            plain=not (splits or unchecked),
        )
        return passed
