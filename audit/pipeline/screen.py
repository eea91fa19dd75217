"""Passing clean rounds quickly.

A round made only of kinds of row that have passed the checks is counted without more ado. Where
single rows have faults, those are replayed. Any other round is replayed in full.
"""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from operator import attrgetter

from audit.analysis.rule_notices import Chances, allowed_split_chances, round_chances
from audit.checks.box_checks import BoxChecks
from audit.pipeline.kinds import FAULTY, Dealer, Hands, Kinds, Known, Passed
from audit.pipeline.replay import Replay
from audit.reading import limits
from audit.reading.cells import read_text
from audit.reading.rows import DEALER_FIELDS, Unreadable
from audit.reading.sheet import LINE, Cells
from blackjack.cards import surplus

_MOST_REMEMBERED = 300_000
_is_plain = attrgetter("plain")


@dataclass(slots=True)
class _Post:
    """One dealer at one table, and what passed there since the tally was last told."""

    table: str | None
    dealer: str | None
    kinds: Kinds
    wanted: bool
    players: list[str] = field(default_factory=list)  # the cell of each checked row
    unchecked: dict[str, list[int]] = field(default_factory=dict)  # the lines, by reason
    chances: list[Chances] = field(default_factory=list)


class _Names(dict[str, str | None]):
    def __missing__(self, cell: str) -> str | None:
        name = self[cell] = read_text(cell)
        return name


class Screen:
    def __init__(self, replay: Replay) -> None:
        sheet = replay.plan.sheet
        self._replay, self._at = replay, sheet.index
        self._strict, self._whole_rounds = replay.plan.options.strict, replay.plan.options.rounds
        shared = ("table", "dealer", *DEALER_FIELDS)
        self._shared = sheet.picker(shared)
        self._details = sheet.picker((*shared, "shoe", "round", "time"))
        self._post_of = sheet.picker(("table", "dealer"))
        self._spot_of = sheet.picker(["seat" if sheet.has("seat") else "player"])
        self._player_of = sheet.picker(["player"])
        self._nameless = not any(map(sheet.has, ("seat", "player", "hand")))
        self._numbered = sheet.has("round")
        self._forget()

    def _forget(self) -> None:
        self._hands, self._names = Hands(self._replay.reader), _Names()
        self._posts: dict[Hashable, _Post] = {}
        self._kinds: dict[BoxChecks, Kinds] = {}

    def replay(self, rounds: Iterable[list[Cells]]) -> None:
        """Count or replay each round. Call it with a block's worth at a time."""
        tally = self._replay.tally
        for rows in rounds:
            try:
                passes = self._passes(rows)
            except Unreadable:
                passes = False
            if not passes:
                self._replay.replay(rows)
            elif len(rows) > 1:
                tally.shared_rounds += 1
        for post in self._posts.values():
            if post.players or post.unchecked:
                self._count(post)
        learnt = sum(kinds.learnt for kinds in self._kinds.values())
        if learnt + len(self._posts) + len(self._names) > _MOST_REMEMBERED:
            self._forget()

    def _count(self, post: _Post) -> None:
        tally = self._replay.tally
        rows = len(post.players) + sum(map(len, post.unchecked.values()))
        tally.table_rows[post.table] += rows
        tally.dealers.add(post.dealer)
        for some in filter(None, post.chances):
            tally.chances[post.table, some] += 1
        self._replay.note_odds(post.kinds.side_bets_met, post.kinds.checks.house)
        if post.wanted:
            tally.dealer_rows[post.dealer] += rows
            for reason, lines in post.unchecked.items():
                tally.leave_unchecked(reason, lines, len(lines))
            tally.count_checked(post.dealer, post.players)
        post.players, post.unchecked, post.chances = [], {}, []

    def _passes(self, rows: list[Cells]) -> bool:
        """Whether the round needs no replay. If so, it is added to its post's account."""
        several = len(rows) > 1
        if several and not self._is_one_round(rows):
            return False
        post = self._posts.get(self._post_of(rows[0])) or self._new_post(rows[0])
        if not (known := post.kinds.round(rows)):
            return False
        dealer, passed, dealt = known
        if surplus(dealt, post.kinds.checks.house.decks):
            return False
        spots = set(map(self._names.__getitem__, map(self._spot_of, rows))) if several else {""}
        boxes = len(rows) if self._nameless else 0 if None in spots else len(spots)
        if boxes == len(rows) and not dealer.needs_a_look and all(map(_is_plain, passed)):
            post.players += map(self._player_of, rows)
            for row in passed:
                post.chances += row.chances
            return True
        return self._passes_closely(rows, known, boxes, post)

    def _passes_closely(self, rows: list[Cells], known: Known, boxes: int, post: _Post) -> bool:
        (dealer, passed, _), checks = known, post.kinds.checks
        # With nothing else to see in the round, a row with a fault can be replayed alone.
        if any(row is FAULTY for row in passed) and (dealer.needs_a_look or self._whole_rounds):
            return False
        chances = self._round_chances(dealer, passed, checks)
        splits = self._split_chances(rows, passed, boxes, checks)
        if chances is None or splits is None:
            return False
        post.chances += (chances, *splits)
        for cells, row in zip(rows, passed, strict=True):
            post.chances += row.chances
            if row is FAULTY:
                self._replay.replay([cells])
            elif row.unchecked:
                post.unchecked.setdefault(row.unchecked, []).append(cells[LINE])
            else:
                post.players.append(self._player_of(cells))
        return True

    def _is_one_round(self, rows: list[Cells]) -> bool:
        if len(rows) > limits.ROWS_IN_ROUND or not self._numbered:
            return False
        details = list(map(self._details, rows))
        return details.count(details[0]) == len(rows) or (
            len(set(map(self._shared, rows))) == 1 and self._replay.rounds.is_plain(rows)
        )

    def _round_chances(
        self, dealer: Dealer, passed: list[Passed], checks: BoxChecks
    ) -> Chances | None:
        """What the dealer's hand shows of the table's rules; None if it may be a finding."""
        if not dealer.needs_a_look:
            return ()
        hand, live = dealer.hand, any(row.live for row in passed)
        if (hand.stood_early or hand.overdrew) if live else (self._strict and hand.drew):
            return None
        return round_chances(hand, checks.house, live=live, played=any(r.played for r in passed))

    def _split_chances(
        self, rows: list[Cells], passed: list[Passed], boxes: int, checks: BoxChecks
    ) -> list[Chances] | None:
        """What the splits show; None unless each row is a box of its own or in a plain split."""
        splits: dict[str | None, list[tuple[Cells, Passed]]] = {}
        for cells, row in zip(rows, passed, strict=True):
            if row.splits:
                splits.setdefault(self._names[self._spot_of(cells)], []).append((cells, row))
        if None in splits or boxes != len(rows) - sum(len(box) - 1 for box in splits.values()):
            return None
        chances = []
        for box in splits.values():
            kept = [c for cells, _ in box for c in self._replay.reader.hands(cells)[0][:1]]
            if len(kept) < len(box) or len(box) <= max(row.splits for _, row in box):
                return None
            if checks.split_refusal(kept, [row.bet for _, row in box]) or not self._is_one(box):
                return None
            chances.append(allowed_split_chances(kept, checks.house))
        return chances

    def _is_one(self, box: list[tuple[Cells, Passed]]) -> bool:
        """One player's hands, none a copy of another, whose money can be judged row by row."""
        numbers = {self._names[cells[self._at["hand"]]] for cells, _ in box}
        return (
            len({cells[self._at["player"]] for cells, _ in box}) == 1
            and len(numbers) in (1, len(box))
            and sum(row.insured for _, row in box) < 2
            and len({row.has_net for _, row in box}) == 1
        )

    def _new_post(self, cells: Cells) -> _Post:
        replay = self._replay
        place = replay.reader.place(cells)
        checks = replay.checks_at(place.table)
        if checks not in self._kinds:
            self._kinds[checks] = Kinds(replay.reader, self._hands, checks, self._strict)
        wanted = replay.plan.options.wants(place.table, place.dealer)
        post = _Post(place.table, place.dealer, self._kinds[checks], wanted)
        self._posts[self._post_of(cells)] = post
        return post
