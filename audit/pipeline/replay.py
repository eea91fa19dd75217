"""The plain replay: each round is read, checked in full and counted."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from typing import Any

from audit.checks.clues import Clues
from audit.checks.faults import Fault
from audit.checks.recorded import recorded_round
from audit.checks.round_checks import dealer_text, player_text
from audit.checks.rounds import CheckedRound, RoundChecks
from audit.codes import Kind
from audit.findings import RecordedRound
from audit.pipeline import events, hands
from audit.pipeline.found import Found
from audit.pipeline.plan import Plan
from audit.pipeline.tally import Tally
from audit.reading import limits
from audit.reading.kind_cells import ON_A_HAND
from audit.reading.log import with_origins
from audit.reading.origins import Line, source_line
from audit.reading.rounds import by_time, fill_down, round_key
from audit.reading.rows import DEALER_FIELDS, Gap, Place, Round, Row, Unreadable
from audit.reading.sheet import Cells
from blackjack.house import House
from support.errors import UpcardError

_ROWS_IN_BATCH = 50_000
_NO_PLACE = Place(*[None] * len(Place._fields))
# Rows that agree on these and on their round's number cannot be told apart as several rounds.
SAME_ROUND = ("time", *DEALER_FIELDS)


class Replay:
    """For one file. Call `flush` after its last round."""

    def __init__(self, plan: Plan, run: Tally) -> None:
        self.plan, self.run, self.tally = plan, run, run.files[plan.number]
        self._pairs: Counter[tuple[str, str]] = Counter()
        self._witnesses: Counter[tuple[str | None, str | None, str | None, int]] = Counter()
        self._hands: list[tuple[Any, ...]] = []
        self._clue_sets: dict[Clues, int] = {}

    def replay(self, rows: list[Cells]) -> None:
        """Replay rows that share a round's key, which may prove to be several rounds."""
        plan, reader = self.plan, self.plan.reader
        for together in self._occasions(rows):
            self.tally.filled += fill_down(together)
            key = round_key(together[0])
            for one in self._by_dealer(together) if plan.numbers_restart else [together]:
                self.tally.shared_rounds += len(one) > 1
                sure = not plan.numbers_restart
                if key is None and self._is_one_round(one):
                    # With no number, two rounds in one minute can look like one.
                    self.add_round(
                        reader.round(
                            one, whole=True, sure=not one[0]["time"] or plan.notation.fills_down
                        )
                    )
                elif key is None:
                    for cells in one:
                        self.add_round(reader.round([cells], whole=len(one) == 1, sure=sure))
                elif len(one) <= limits.ROWS_IN_ROUND:
                    self.add_round(reader.round(one, whole=True, sure=sure), key)
                else:
                    self._note_oversize(one, key)
        if max(len(self._pairs), len(self._witnesses), len(self._hands)) > _ROWS_IN_BATCH:
            self.flush()

    def rounds_among(self, rows: list[Cells]) -> Iterator[list[Cells]]:
        """The rounds that `replay` finds in the rows, for a check that counts nothing."""
        for together in self._occasions(rows):
            fill_down(together)
            yield from self._by_dealer(together) if self.plan.numbers_restart else [together]

    def _occasions(self, rows: list[Cells]) -> list[list[Cells]]:
        rows = with_origins(self.plan.text, rows)
        if not (isinstance(rows[0].line, Line) and rows[0].line.origin.trail):
            return by_time(rows, self.plan.notation.date_order)
        folded: dict[int | None, list[Cells]] = {}
        for cells in rows:
            trail = cells.line.origin.trail if isinstance(cells.line, Line) else None
            folded.setdefault(trail.number if trail else None, []).append(cells)
        return list(folded.values())

    def add_broken(self, line: int, problem: str) -> None:
        """A line of the source that gave no row at all."""
        gap = Gap(events.at_line(0, line), _NO_PLACE, problem)
        self.count(gap, "the row is unreadable")
        self.report(gap.line, gap.place, [Fault("unreadable-row", problem)])

    def _is_one_round(self, rows: list[Cells]) -> bool:
        """For rows with no round number that were joined: whether their seats can be trusted."""
        return 1 < len(rows) <= limits.ROWS_IN_ROUND and self.plan.sheet.has("seat")

    def add_round(self, round_: Round, key: str | None = None) -> None:
        if self.plan.text.origins:
            round_ = events.with_origins(round_, self.plan.notation)
        for gap in round_.void:
            self.count(gap, void=True)
        judged: list[Row | Gap] = [*round_.rows, *round_.unreadable, *round_.set_aside]
        if not judged:
            return
        checks = self.plan.checks_at(judged[0].place.table, round_.game)
        if checks is None:
            self.tally.other_games.add(round_.game or "")
            for row in judged:
                self.count(row, f"the house does not describe the game '{round_.game}'")
            return
        for gap in round_.unreadable:
            if gap.contradictory:
                self.count(gap, "the row contradicts itself")
                self.report(gap.line, gap.place, [Fault("inconsistent-round", gap.problem)])
            else:
                self.count(gap, "the row is unreadable")
                self.report(gap.line, gap.place, [Fault("unreadable-row", gap.problem)])
        self._check(round_, checks, key)

    def _check(self, round_: Round, checks: RoundChecks, key: str | None) -> None:
        rewritten, house = self.plan.text.origins is not None, checks.house
        checked = events.checked_fairly(round_, checks) if rewritten else checks.check(round_)
        for gap in checked.set_aside:
            self.count(gap, gap.problem)
        for row, unchecked in checked.wager_rows:
            self.count(row, unchecked)
            side_bets = self.plan.sheet.of_house.side_bets
            self.note_side_bets({row.wagers.kind}.intersection(side_bets), checks.house)
        in_boxes = [row for box in checked.boxes for row in box.box.rows]
        faults, recorded = list(checked.faults()), None
        of_order = list(events.faults_of_order(round_, house, self.plan.habit)) if rewritten else []
        if in_boxes or checked.wager_rows:
            first = min(in_boxes or round_.rows, key=lambda row: row.line)
            self._count_round(checked, first, house)
            if (faults or of_order) and self.plan.options.rounds:
                recorded = recorded_round(checked.boxes, first.dealer, house)
                recorded = events.with_order(recorded, events.trail_of(round_.rows))
        for row, fault in faults:
            if key and fault.kind is Kind.TWO_ROUNDS:
                self.tally.add_clash(key)
            shown = recorded if row.wagers.kind in ON_A_HAND else None
            line = (
                events.at_line(row.line, events.event_line(row, fault, house))
                if rewritten
                else row.line
            )
            self.report(line, row.place, [fault], *cards_of(row), shown)
        for one, fault, event in of_order:
            self.report(
                events.at_line(one.line, event), one.place, [fault], *cards_of(one), recorded
            )

    def report(
        self,
        line: int,
        place: Place,
        faults: Iterable[Fault],
        player_cards: str | None = None,
        dealer_cards: str | None = None,
        recorded: RecordedRound | None = None,
    ) -> None:
        plan = self.plan
        if not self._wants(place):
            return
        row = 0
        if plan.text.origins:
            row, line = int(line), plan.text.line_of(line)
            recorded = recorded and events.on_source_lines(recorded, line, plan.text.line_of)
            line = source_line(line)
        details = place, plan.reader.when(place.time), player_cards, dealer_cards, recorded
        for fault in faults:
            if fault.code not in plan.options.ignore:
                self.run.found.add(Found(plan.number, line, fault, *details, row))

    def source_line(self, line: int) -> int:
        return source_line(self.plan.text.line_of(line))

    def note_side_bets(self, names: Iterable[str], house: House) -> None:
        self.tally.usual_odds.update(name for name in names if not house.pay_table(name))

    def flush(self) -> None:
        if self._pairs:
            self.run.pairs.append([*zip(*self._pairs, strict=True), list(self._pairs.values())])
        if self._witnesses:
            witnesses = [*zip(*self._witnesses, strict=True), list(self._witnesses.values())]
            self.run.witnesses.append((list(self._clue_sets), witnesses))
        if self._hands and self.run.hands is not None:
            columns = dict(
                zip(hands.COLUMNS, map(list, zip(*self._hands, strict=True)), strict=True)
            )
            self.run.hands.append(hands.Hands(self.plan.sheet.file, columns, list(self._clue_sets)))
        self._pairs, self._witnesses, self._hands, self._clue_sets = Counter(), Counter(), [], {}

    def _number(self, clues: Clues) -> int:
        return self._clue_sets.setdefault(clues, len(self._clue_sets))

    def _wants(self, place: Place) -> bool:
        filters = self.plan.options.filters
        if filters.dated:
            when = self.plan.reader.when(place.time)
            if not filters.holds_day(when.date() if when else None):
                return False
        return filters.holds_names(place.table, place.dealer, place.player)

    def _by_dealer(self, rows: list[Cells]) -> list[list[Cells]]:
        parts: dict[Hashable, list[Cells]] = {}
        for cells in rows:
            try:
                parts.setdefault(self.plan.reader.dealer(cells), []).append(cells)
            except Unreadable:
                parts.setdefault(self.plan.sheet.picker(DEALER_FIELDS)(cells), []).append(cells)
        return list(parts.values())

    def _note_oversize(self, rows: list[Cells], key: str) -> None:
        # Not yet a refusal: round numbers that restart would explain it.
        self.tally.oversize = min(filter(None, (self.tally.oversize, (rows[0].line, len(rows)))))
        if len(self._by_dealer(rows)) > 1:
            self.tally.add_clash(key)

    def _count_round(self, checked: CheckedRound, first: Row, house: House) -> None:
        for copy in checked.copies:
            self.count(copy, "the row is a duplicate")
        for box in checked.boxes:
            for row, verdict in zip(box.box.rows, box.verdicts, strict=True):
                clues = box.clues.get(row.line, ()) + (
                    box.split_clues if row is box.box.first else ()
                )
                self.count(row, verdict.unchecked, clues + (checked.clues if row is first else ()))
                self.note_side_bets(dict(row.wagers.side_bets), house)

    def count(
        self, row: Row | Gap, unchecked: str | None = None, clues: Clues = (), *, void: bool = False
    ) -> None:
        tally, place = self.tally, row.place
        tally.table_rows[place.table] += 1
        tally.post_rows[place.table, place.dealer] += 1
        if clues:
            tally.clues[place.table, clues] += 1
            self._witnesses[place.table, place.dealer, place.player, self._number(clues)] += 1
        if not self._wants(place):
            return
        if self.run.hands is not None:
            status = hands.VOID if void else hands.UNCHECKED if unchecked else hands.CHECKED
            self._keep_hand(row, status, clues)
        if void:
            tally.void += 1
            return
        tally.dealer_rows[place.dealer] += 1
        if unchecked:
            tally.leave_unchecked(unchecked, [self.source_line(row.line)])
            return
        tally.checked += 1
        if place.dealer and place.player:
            self._pairs[place.dealer, place.player] += 1

    def _keep_hand(self, row: Row | Gap, status: str, clues: Clues) -> None:
        place = [getattr(row.place, column) for column in hands.PLACE_COLUMNS]
        when = self.plan.reader.when(row.place.time)
        line = self.source_line(row.line)
        self._hands.append((line, *place, when, *cards_of(row), status, self._number(clues)))


def cards_of(row: Row | Gap) -> tuple[str | None, str | None]:
    if isinstance(row, Gap):
        return None, None
    return player_text(row.hands, row.moves.totals), dealer_text(row.dealer)


def oversize_round(plan: Plan, line: int, rows: int) -> UpcardError:
    line = plan.text.line_of(line)
    return UpcardError(
        f"{plan.sheet.file}:{line}: a round of {rows:,} rows or more is past the limit of"
        f" {limits.ROWS_IN_ROUND}; if '{plan.sheet.heading('round')}' does not number the rounds,"
        " give --column round=HEADER, or --column round= for none"
    )
