"""Sorting rows into kinds by the engine's classes, and checking one example of each kind."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import NamedTuple

import polars as pl

from audit.checks.box_checks import CheckedBox, InPlay
from audit.checks.boxes import BoxRows, splits_marked
from audit.checks.claims import bet_on_dealer, paid_on, read_plays
from audit.checks.clues import Clues
from audit.checks.faults import Fault
from audit.checks.other_readings import has_other_readings
from audit.checks.rounds import RoundChecks
from audit.pipeline.fast.frames import cells_of, on_each_row
from audit.pipeline.fast.lookup import Lookup, hashes, nulls
from audit.pipeline.plan import Plan
from audit.reading.kind_cells import Wager
from audit.reading.row_reader import RowReader
from audit.reading.rows import DEALER_FIELDS, DealerRecord, Moves, Notation, Wagers
from audit.reading.sheet import Cells
from blackjack.dealer import DealerHand, read_dealer
from blackjack.history import Play
from blackjack.money import Money
from blackjack.showdown import showdown
from blackjack.side_bets import openings, side_bet, side_bet_names

# The findings that say the same of every row of a kind.
_CODES_THAT_GIVE_TOTALS = ("overpaid", "underpaid", "wrong-result")
_CODES_OF_ONE_ROW = (*_CODES_THAT_GIVE_TOTALS, "illegal-action", "bet-outside-limits")

_MOST_EXAMPLES = 30_000

# What must be equal for two rows to share a result. A test takes out each part in turn.
KEYS = {
    "play": ("_player_cards_counted", "_moves"),
    "dealer": ("_dealer_cards_counted", "_dealer_up_counted", "dealer_total"),
    "side bet": ("_first_two", "_up"),
    "showdown": ("_play", "_dealer"),
    "row": ("_showdown", "_wagers", "_side_bets"),
    # A wrong amount's message and cause give the totals, which a showdown leaves out.
    "faulty row": ("_play", "_dealer", "_wagers", "_side_bets"),
}


class ForRound(NamedTuple):
    """All that the checks on a round look at in a row that has passed the guards."""

    live: bool | None
    bet_on_dealer: str | None


class ForSplit(NamedTuple):
    """All that the checks on a split look at in one of its rows, but for the card that it kept."""

    splits: int
    bet: Money | None
    insured: bool


class RowKind(NamedTuple):
    """How a row comes out of the checks, apart from the rest of its round."""

    faults: tuple[Fault, ...]
    unchecked: str | None
    clues: Clues
    side_bets: tuple[str, ...]
    in_play: InPlay
    has_other_readings: bool  # asked only where the row or the dealer's draw may be at fault
    for_round: ForRound
    for_split: ForSplit | None


class _Example(NamedTuple):
    kind: RowKind
    checked: CheckedBox
    dealer: DealerHand
    notation: Notation


# A row for which any of these holds cannot be judged apart from its round.
GUARDS: dict[str, Callable[[_Example], object]] = {
    "a fault that names the cards": lambda row: any(
        fault.code not in _CODES_OF_ONE_ROW for fault in row.kind.faults
    ),
    "a fault that the dealer's hand explains": lambda row: any(
        fault.follows_from_the_dealers_hand for fault in row.kind.faults
    ),
    "a fault that another reading may clear": lambda row: (
        row.kind.faults and row.kind.has_other_readings
    ),
    "a split with a side bet": lambda row: row.kind.for_split and row.kind.side_bets,
    "a split outside the limits": lambda row: (
        row.kind.for_split and any(fault.code == "bet-outside-limits" for fault in row.kind.faults)
    ),
    "a split against a blackjack": lambda row: (
        row.kind.for_split and any(standing.natural for standing in row.dealer.standings)
    ),
    "a split that may be free": lambda row: (
        row.kind.for_split and row.checked.claims[0].hands[0].play.free_split is not False
    ),
    "a split with a blank amount": lambda row: (
        row.kind.for_split and row.checked.claims[0].net is None and "net" in row.notation.amounts
    ),
    "a cell that lacks a hand of its split": lambda row: (
        not (row.kind.for_split or row.checked.box.whole)
    ),
    "a prize for the other players": lambda row: row.checked.envy_won(row.dealer),
}


# A row for which any of these holds is given no kind at all.
GUARDS_OF_ENTRIES: dict[str, Callable[[RowReader, Cells], object]] = {
    "a void row": lambda reader, cells: reader.is_void(cells.changed(player_cards="")),
    "a row that is set aside": lambda reader, cells: reader.set_aside(cells),
    "a wager that is not the main one": lambda reader, cells: (
        reader.entries(cells)[1].kind != Wager.MAIN
    ),
}
GUARDS_OF_PLAYS: dict[str, Callable[[RowReader, Cells, Moves], object]] = {
    "a split after a hit": lambda reader, cells, moves: moves.late_split,
    "cards that may be spelt two ways": lambda reader, cells, moves: reader.spellings(
        cells, "player_cards"
    ),
}
GUARDS_OF_DEALERS: dict[str, Callable[[RowReader, Cells, DealerRecord], object]] = {
    "a blank for the dealer": lambda reader, cells, record: record.is_blank,
    "dealer's cards that may be spelt two ways": lambda reader, cells, record: (
        reader.spellings(cells, "dealer_cards") or reader.spellings(cells, "dealer_up")
    ),
}


class Played(NamedTuple):
    plays: tuple[Play, ...]
    splits: int  # how many the row marks
    box: Hashable  # the cards, where one cell holds a whole split
    cards_beside_blank: int | None  # blank actions may have other readings, by the number of cards
    marks: tuple[bool | None, bool | None]  # of a switch and a free stake, which rule readings out


class Kinds:
    """What has been learnt of one file under one table's rules."""

    def __init__(self, plan: Plan, checks: RoundChecks) -> None:
        self.plan, self.checks, self.house = plan, checks, checks.house
        self.rows: Lookup[RowKind] = Lookup()
        # For showing a finding's round: an example for each hash of the key "row".
        self.examples: dict[int, CheckedBox] = {}
        self._faulty_rows: Lookup[RowKind] = Lookup()
        self._just_checked: dict[int, RowKind] = {}  # a faulty example is asked about twice
        self._entries: Lookup[tuple[Moves, Wagers]] = Lookup()
        self._moves: Lookup[Moves] = Lookup()
        self._wagers: Lookup[Wagers] = Lookup()
        self._plays: Lookup[Played] = Lookup()
        self._dealers: Lookup[DealerHand] = Lookup()
        self._showdowns: Lookup[Hashable] = Lookup()
        self._paid_on = {
            name: Lookup[Hashable]() for name in side_bet_names(self.house) if plan.sheet.has(name)
        }

    def classified(self, frame: pl.DataFrame) -> pl.DataFrame:
        """Adds `_kind`, a number in `rows`, which is null for a row that must be replayed."""
        each = partial(on_each_row, plan=self.plan)
        entry_fields = [field for field in self.plan.reader.entry_fields if field in frame.columns]
        entries = self._entries.numbers(frame, ["_entry"], each(self._entry))
        part = partial(self._entries.column, entries, dtype=pl.UInt32)
        frame = frame.hstack(
            [
                part("_moves", lambda entry: self._moves.number(entry[0])),
                part("_wagers", lambda entry: self._wagers.number(entry[1])),
            ]
        )
        of_play = ("player_cards", "wager_type", *entry_fields)
        frame = frame.with_columns(
            _play=self._plays.numbers(frame, KEYS["play"], each(self._play, fields=of_play)),
            _dealer=self._dealers.numbers(
                frame, KEYS["dealer"], each(self._dealer, fields=DEALER_FIELDS)
            ),
            _side_bets=self._side_bets(frame),
        )
        showdowns = self._showdowns.numbers(frame, KEYS["showdown"], self._showdown)
        frame = frame.with_columns(_showdown=showdowns)
        kinds = self.rows.numbers(frame, KEYS["row"], self._rows)
        is_faulty = self.rows.column(kinds, "_faulty", lambda kind: bool(kind.faults), pl.Boolean)
        by_totals = self.rows.column(kinds, "_by_totals", _gives_totals, pl.Boolean)
        if len(faulty := by_totals.arg_true()):
            own = self._faulty_rows.numbers(frame[faulty], KEYS["faulty row"], self._rows)
            kinds.scatter(
                faulty, self._faulty_rows.column(own, "_kind", self.rows.number, pl.UInt32)
            )
        self._just_checked.clear()
        return frame.with_columns(is_faulty, _kind=kinds)

    def _entry(self, cells: Cells) -> tuple[Moves, Wagers] | None:
        """None unless the row is a main wager that is to be judged."""
        reader = self.plan.reader
        if any(guard(reader, cells) for guard in GUARDS_OF_ENTRIES.values()):
            return None
        return reader.entries(cells)

    def _play(self, cells: Cells) -> Played | None:
        reader = self.plan.reader
        hands, moves = reader.played(cells)
        if any(guard(reader, cells, moves) for guard in GUARDS_OF_PLAYS.values()):
            return None
        splits = splits_marked(moves)
        plays = read_plays(hands, moves, self.house, split=splits > 0)
        blank = len(hands[0]) if moves.actions == ((),) else None
        box = (hands, moves.unplaced_doubles) if len(hands) > 1 else None
        return Played(tuple(plays), splits, box, blank, (moves.switched, moves.free))

    def _dealer(self, cells: Cells) -> DealerHand | None:
        reader = self.plan.reader
        record = reader.dealer(cells)
        if any(guard(reader, cells, record) for guard in GUARDS_OF_DEALERS.values()):
            return None
        return read_dealer(*record, self.house)

    def _showdown(self, examples: pl.DataFrame) -> Iterator[Hashable]:
        for play, dealer in examples.select("_play", "_dealer").iter_rows():
            if play is None or dealer is None:
                yield None
                continue
            played, against = self._plays.values[play], self._dealers.values[dealer]
            showdowns = [showdown(each, against, self.house) for each in played.plays]
            yield *showdowns, played.splits, played.box, played.marks

    def _side_bets(self, frame: pl.DataFrame) -> pl.Series:
        """Equal for rows whose side bets the engine puts on the same lines."""
        lines = [nulls(len(frame)).alias("")]
        if self.plan.sheet.has("side_bet"):
            # That column may stake any side bet, so a row that uses it is known by all its cards.
            cards = hashes(frame, "player_cards", "dealer_cards", "dealer_up")
            lines.append(cards.set(~frame["side_bet"].str.contains("[1-9]"), 0).alias("side_bet"))
        for name, lookup in self._paid_on.items():
            staked = (frame[name] != "").arg_true()
            up = pl.concat_str("dealer_up", _first_two("dealer"), separator="\n")
            suited_up = pl.col("_dealer_plain") & pl.col("dealer_up").str.contains("[SHDC]$")
            up = pl.when(suited_up).then("dealer_up").otherwise(up)
            bet = side_bet(name, self.house)
            if bet.on_dealer:
                up = pl.concat_str(*DEALER_FIELDS, separator="\n")
            rows = frame[staked].with_columns(
                _first_two="player_cards" if bet.opening_cards > 2 else _first_two("player"),
                _up=up if bet.uses_up_card or bet.on_dealer else pl.lit(""),
            )
            numbers = lookup.numbers(
                rows, KEYS["side bet"], on_each_row(self._lines_of(name), self.plan)
            )
            lines.append(nulls(len(frame)).scatter(staked, numbers).alias(name))
        return pl.DataFrame(lines).hash_rows()

    def _lines_of(self, name: str) -> Callable[[Cells], Hashable]:
        reader, bet = self.plan.reader, side_bet(name, self.house)
        # A row's kind fixes its lammers, and a hand that is not split has two at the most.
        counts = (None, 0, 1, 2) if bet.uses_lammers else (None,)

        def lines(cells: Cells) -> Hashable:
            dealt, dealer = openings([reader.first_cards(cells)]), reader.dealer(cells)
            return tuple([paid_on(name, dealt, dealer, self.house, count) for count in counts])

        return lines

    def _rows(self, examples: pl.DataFrame) -> Iterator[RowKind | None]:
        known = examples["_showdown"].is_not_null() & examples["_wagers"].is_not_null()
        rows = examples.filter(known)
        keys = zip(hashes(rows, *KEYS["faulty row"]), hashes(rows, *KEYS["row"]), strict=True)
        each = zip(keys, cells_of(rows, self.plan.sheet), rows["_dealer"], strict=True)
        for is_known in known:
            kind = None
            if is_known:
                (key, row_key), cells, dealer = next(each)
                kind = self._just_checked.pop(key, None) or self._row(cells, dealer, row_key)
                if kind and _gives_totals(kind):
                    self._just_checked[key] = kind
            yield kind

    def _row(self, cells: Cells, dealer_number: int, key: int) -> RowKind | None:
        # A fault in one row's shape says nothing of its kind, and nor does its note.
        cells.fault = cells["note"] = ""
        row, dealer = self.plan.reader.row(cells), self._dealers.values[dealer_number]
        splits = splits_marked(row.moves) if len(row.hands) == 1 else 0
        box = BoxRows((row,), split=splits > 0 or len(row.hands) > 1, whole=not splits)
        checked = self.checks.boxes.check(box, [dealer])
        if self.plan.options.rounds and len(self.examples) < _MOST_EXAMPLES:
            self.examples[key] = checked
        claim, verdict = checked.claims[0], checked.verdicts[0]
        side_bets = tuple([one.name for one in claim.side_bets])
        in_play, bet = checked.in_play(0), claim.hands[0].bet
        misdrawn = dealer.stood_early or dealer.overdrew or self.checks.strict
        may_be_questioned = bool(checked.faults) or misdrawn
        kind = RowKind(
            tuple([fault for _, fault in checked.faults]),
            verdict.unchecked,
            checked.clues.get(row.line, ()) + checked.split_clues,
            side_bets,
            in_play,
            may_be_questioned and has_other_readings(row, self.plan.notation),
            for_round=ForRound(in_play.live, bet_on_dealer(side_bets, self.house)),
            for_split=ForSplit(splits, bet, bool(claim.insurance)) if splits else None,
        )
        example = _Example(kind, checked, dealer, self.plan.notation)
        return None if any(guard(example) for guard in GUARDS.values()) else kind


def _gives_totals(kind: RowKind) -> bool:
    return any(fault.code in _CODES_THAT_GIVE_TOTALS for fault in kind.faults)


def _first_two(side: str) -> pl.Expr:
    cell = pl.col(f"{side}_cards")
    return pl.when(f"_{side}_plain").then(cell.str.extract(r"^(\S+ \S+)")).otherwise(cell)
