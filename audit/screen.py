"""Passing clean rounds quickly.

Most rows differ from one already seen only in ways that the rules ignore: the suits, the cards
that make up a total, the names. So the real checks are run once on each kind of row, and a round
made only of kinds that passed is counted without more ado. Any other round is replayed in full.
No rule is written here.
"""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from operator import itemgetter
from typing import NamedTuple

from audit.box_checks import BoxChecks
from audit.boxes import BoxRows, splits_marked
from audit.claims import paid_on, read_plays
from audit.reading import limits
from audit.reading.cells import read_text
from audit.reading.rows import DEALER_FIELDS, ENTRY_FIELDS, Moves, Unreadable
from audit.reading.sheet import FAULT, Cells
from audit.reading.word_cells import Result
from audit.replay import Replay
from audit.rule_hints import Chances, allowed_split_chances, round_chances
from blackjack.cards import UNSEEN, Card, Cards, surplus
from blackjack.dealer import DealerHand, read_dealer
from blackjack.money import Money
from blackjack.side_bets import SIDE_BETS

_MOST_REMEMBERED = 150_000


class _Passed(NamedTuple):
    """What the round's own checks need to know of a row that passed."""

    live: bool | None
    played: bool
    splits: int  # how many the row marks, if it is one hand of several
    bet: Money | None
    chances: tuple[Chances, ...]
    insured: bool
    has_net: bool


class _Entry(NamedTuple):
    """A row's cells other than its cards and its place."""

    moves: Moves
    plays: dict[Hashable, int]  # for these moves: the cards' values -> the kind of play
    wagers: int
    side_bets: tuple[str, ...]


@dataclass(slots=True)
class _Dealer:
    hand: DealerHand
    needs_a_look: bool
    rows: dict[Hashable, _Passed | None] = field(default_factory=dict)


@dataclass(slots=True)
class _Rules:
    """What has been learnt under one table's rules."""

    checks: BoxChecks
    entries: dict[Hashable, _Entry] = field(default_factory=dict)
    plays: dict[Moves, dict[Hashable, int]] = field(default_factory=dict)
    by_values: dict[Hashable, _Dealer] = field(default_factory=dict)
    dealers: dict[DealerHand, _Dealer] = field(default_factory=dict)
    side_bets: dict[Hashable, int] = field(default_factory=dict)


@dataclass(slots=True)
class _Post:
    """One dealer at one table."""

    table: str | None
    dealer: str | None
    rules: _Rules
    wanted: bool
    rows: int = 0


class Screen:
    def __init__(self, replay: Replay) -> None:
        sheet = replay.plan.sheet
        self._replay, self._reader = replay, replay.reader
        self._strict = replay.plan.options.strict
        self._shared = sheet.picker(("table", "dealer", *DEALER_FIELDS))
        self._post_of = sheet.picker(("table", "dealer"))
        self._entry_of = sheet.picker(ENTRY_FIELDS)
        self._pair_of = itemgetter(sheet.index["dealer"], sheet.index["player"])
        self._at = sheet.index
        self._spot = sheet.index["seat" if sheet.has("seat") else "player"]
        self._nameless = not any(map(sheet.has, ("seat", "player", "hand")))
        self._forget()

    def _forget(self) -> None:
        self._hands: dict[str, tuple[Cards, Hashable]] = {}
        self._ups: dict[str, Card] = {}
        self._spots: dict[str, str | None] = {}
        self._posts: dict[Hashable, _Post] = {}
        self._rules: dict[BoxChecks, _Rules] = {}
        self._kinds: dict[Hashable, int] = {}
        self._learnt = 0

    def replay(self, rounds: Iterable[list[Cells]]) -> None:
        """Count or replay each round. Call it with a block's worth at a time."""
        tally = self._replay.tally
        counted: list[Cells] = []
        for rows in rounds:
            try:
                post = self._passes(rows)
            except Unreadable:
                post = None
            if post is None:
                self._replay.replay(rows)
                continue
            post.rows += len(rows)
            tally.shared_rounds += len(rows) > 1
            if post.wanted:
                counted += rows
        tally.checked += len(counted)
        tally.pairs.update(map(self._pair_of, counted))
        for post in self._posts.values():
            if post.rows:
                tally.table_rows[post.table] += post.rows
                tally.dealers.add(post.dealer)
                tally.dealer_rows.update({post.dealer: post.rows} if post.wanted else {})
                post.rows = 0
        if len(self._hands) > _MOST_REMEMBERED:
            self._hands.clear()
        if self._learnt + len(self._posts) + len(self._spots) > 2 * _MOST_REMEMBERED:
            self._forget()

    def _passes(self, rows: list[Cells]) -> _Post | None:
        first, shared_of, entry_of, hands = rows[0], self._shared, self._entry_of, self._hands
        at_cards = self._at["player_cards"]
        post = self._posts.get(self._post_of(first)) or self._new_post(first)
        rules, shared = post.rules, shared_of(first)
        dealer, dealer_cards, up = self._dealer(first, rules)
        dealt = list(dealer_cards or (up,))
        passed = []
        for cells in rows:
            if shared_of(cells) != shared or cells[FAULT]:
                return None
            cards, values = hands.get(cells[at_cards]) or self._new_hand(cells, "player_cards")
            entry = rules.entries.get(entry_of(cells)) or self._new_entry(cells, rules)
            play = entry.plays.get(values) or self._new_play(cells, values, entry, rules)
            kind: Hashable = play, entry.wagers
            if entry.side_bets:
                kind = kind, self._side_bets(cells, entry, (dealer_cards[:2], up), rules)
            row = dealer.rows.get(kind) or self._new_row(cells, kind, dealer, rules)
            if row is None:
                return None
            passed.append(row)
            dealt += cards
        if surplus(dealt, rules.checks.house.decks):
            return None
        return post if self._round_passes(rows, passed, dealer, post) else None

    def _round_passes(
        self, rows: list[Cells], passed: list[_Passed], dealer: _Dealer, post: _Post
    ) -> bool:
        chances = [some for row in passed for some in row.chances]
        if dealer.needs_a_look:
            live = any(row.live for row in passed)
            hand = dealer.hand
            if (hand.stood_early or hand.overdrew) if live else (self._strict and hand.drew):
                return False
            played = any(row.played for row in passed)
            chances.append(round_chances(hand, post.rules.checks.house, live=live, played=played))
        if len(rows) == 1:
            if passed[0].splits:
                return False
        elif not self._boxes_pass(rows, passed, post.rules.checks, chances):
            return False
        for some in chances:
            if some:
                self._replay.tally.chances[post.table, some] += 1
        return True

    def _boxes_pass(
        self, rows: list[Cells], passed: list[_Passed], checks: BoxChecks, chances: list[Chances]
    ) -> bool:
        """Whether the rows are one round, and each is a box of its own or part of a plain split."""
        if len(rows) > limits.ROWS_IN_ROUND or not self._replay.rounds.is_plain(rows):
            return False
        known, at = self._spots, self._spot
        spots = [known.get(cells[at]) or self._new_spot(cells[at]) for cells in rows]
        splits = [index for index, row in enumerate(passed) if row.splits]
        if not splits:
            return self._nameless or (None not in spots and len(set(spots)) == len(spots))
        boxes: dict[str | None, list[int]] = {}
        for index in splits:
            boxes.setdefault(spots[index], []).append(index)
        if None in spots or len(set(spots)) != len(spots) - len(splits) + len(boxes):
            return False
        for box in boxes.values():
            own = [rows[index] for index in box]
            kept = [self._hands[cells[self._at["player_cards"]]][0][:1] for cells in own]
            if not all(kept) or len(box) <= max(passed[index].splits for index in box):
                return False
            firsts = [cards[0] for cards in kept]
            if checks.split_refusal(firsts, [passed[index].bet for index in box]):
                return False
            if not self._is_one_box(own, [passed[index] for index in box]):
                return False
            chances.append(allowed_split_chances(firsts, checks.house))
        return True

    def _is_one_box(self, rows: list[Cells], passed: list[_Passed]) -> bool:
        """One player's hands, none a copy of another, whose money can be judged row by row."""
        numbers = {read_text(cells[self._at["hand"]]) for cells in rows}
        return (
            len({cells[self._at["player"]] for cells in rows}) == 1
            and len(numbers) in (1, len(rows))
            and sum(row.insured for row in passed) < 2
            and len({row.has_net for row in passed}) == 1
        )

    def _kind(self, thing: Hashable) -> int:
        """A small number for each distinct thing, quicker to look up than the thing itself."""
        self._learnt += 1
        return self._kinds.setdefault(thing, len(self._kinds) + 1)

    def _new_post(self, cells: Cells) -> _Post:
        place = self._reader.place(cells)
        checks = self._replay.checks_at(place.table)
        rules = self._rules.setdefault(checks, _Rules(checks))
        wanted = self._replay.plan.options.wants(place.table, place.dealer)
        post = self._posts[self._post_of(cells)] = _Post(place.table, place.dealer, rules, wanted)
        return post

    def _new_spot(self, cell: str) -> str | None:
        spot = self._spots[cell] = read_text(cell)
        return spot

    def _new_hand(self, cells: Cells, side: str) -> tuple[Cards, Hashable]:
        """All the cards in a cell, and a key that is equal for cells with the same values."""
        hands = self._reader.hands(cells, side)
        if len(hands) == 1:
            found: tuple[Cards, Hashable] = hands[0], bytes([card.value for card in hands[0]])
        else:
            found = tuple(card for hand in hands for card in hand), hands
        self._hands[cells[self._at[side]]] = found
        return found

    def _dealer(self, cells: Cells, rules: _Rules) -> tuple[_Dealer, Cards, Card]:
        at = self._at
        cards, values = self._hands.get(cells[at["dealer_cards"]]) or self._new_hand(
            cells, "dealer_cards"
        )
        up = self._ups.get(cells[at["dealer_up"]])
        if up is None:
            up = self._ups[cells[at["dealer_up"]]] = self._reader.up(cells)
        # Whether the up card is among the dealer's cards is the one thing that values do not show.
        plain = up is UNSEEN or up in cards[:2]
        key = (values, up.value) if plain else (cards, up), cells[at["dealer_total"]]
        return rules.by_values.get(key) or self._new_dealer(cells, key, rules), cards, up

    def _new_dealer(self, cells: Cells, key: Hashable, rules: _Rules) -> _Dealer:
        house = rules.checks.house
        record = self._reader.dealer(cells)
        hand = read_dealer(*record, house)
        if hand.miscalled or not hand.up_fits or record.is_blank:
            raise Unreadable
        if hand not in rules.dealers:
            watched = round_chances(hand, house, live=True, played=False)
            odd = hand.stood_early or hand.overdrew or (self._strict and hand.drew)
            rules.dealers[hand] = _Dealer(hand, needs_a_look=bool(watched) or odd)
        self._learnt += 1
        dealer = rules.by_values[key] = rules.dealers[hand]
        return dealer

    def _new_entry(self, cells: Cells, rules: _Rules) -> _Entry:
        moves, wagers = self._reader.entries(cells)
        if Result.VOID in wagers.results:
            raise Unreadable
        side_bets = tuple(name for name, _ in wagers.side_bets)
        entry = _Entry(moves, rules.plays.setdefault(moves, {}), self._kind(wagers), side_bets)
        rules.entries[self._entry_of(cells)] = entry
        return entry

    def _new_play(self, cells: Cells, values: Hashable, entry: _Entry, rules: _Rules) -> int:
        hands = self._reader.lined_up(self._reader.hands(cells), entry.moves)
        splits = splits_marked(entry.moves)
        plays = read_plays(hands, entry.moves, rules.checks.house, split=splits > 0)
        whole_box = hands if len(hands) > 1 else None
        play = entry.plays[values] = self._kind((*plays, splits, whole_box))
        return play

    def _side_bets(
        self, cells: Cells, entry: _Entry, dealer: tuple[Cards, Card], rules: _Rules
    ) -> tuple[int, ...]:
        pair = self._hands[cells[self._at["player_cards"]]][0][:2]
        ups = dealer if dealer[1] is UNSEEN or not dealer[1].suit else dealer[1]
        kinds = []
        for name in entry.side_bets:
            key = name, pair, ups if SIDE_BETS[name].uses_up_card else None
            if key not in rules.side_bets:
                lines = paid_on(name, [pair], self._reader.dealer(cells), rules.checks.house)
                rules.side_bets[key] = self._kind(lines)
            kinds.append(rules.side_bets[key])
        return tuple(kinds)

    def _new_row(
        self, cells: Cells, kind: Hashable, dealer: _Dealer, rules: _Rules
    ) -> _Passed | None:
        if kind in dealer.rows:
            return None
        self._learnt += 1
        row = self._reader.row(cells)
        splits = splits_marked(row.moves) if len(row.hands) == 1 else 0
        box = BoxRows((row,), split=splits > 0 or len(row.hands) > 1, whole=not splits)
        checked = rules.checks.check(box, [dealer.hand])
        dealer.rows[kind] = None
        if checked.faults or checked.verdicts[0].unchecked or checked.box != box:
            return None
        self._replay.note_odds(row, rules.checks.house)
        claim = checked.claims[0]
        chances = tuple(filter(None, checked.chances))
        passed = _Passed(
            checked.live(0),
            checked.played,
            splits,
            claim.hands[0].bet,
            chances,
            claim.insurance != (),
            claim.net is not None,
        )
        dealer.rows[kind] = passed
        return passed
