"""Replaying one round in full: every check, with a finding for each fault."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest
from typing import Any

from audit.analysis.rule_notices import round_chances
from audit.checks.box_checks import BoxChecks, CheckedBox, Fault
from audit.checks.boxes import BoxRows, gather
from audit.checks.round_checks import (
    card_faults,
    dealer_faults,
    dealer_text,
    disagreement,
    plainly_two_rounds,
)
from audit.codes import Kind
from audit.findings import Finding, RecordedHand, RecordedRound
from audit.options import Options
from audit.pipeline.tally import Tally
from audit.reading import limits
from audit.reading.rounds import Rounds
from audit.reading.rows import (
    DEALER_FIELDS,
    DealerRecord,
    Notation,
    Place,
    Row,
    RowReader,
    Unreadable,
)
from audit.reading.sheet import FAULT, LINE, Cells, Sheet
from blackjack.actions import Action
from blackjack.cards import cards_text
from blackjack.dealer import DealerHand, read_dealer
from blackjack.house import House
from blackjack.money import ZERO


@dataclass(frozen=True)
class Plan:
    """All that was decided before the replay. Each worker process gets a copy."""

    sheet: Sheet
    notation: Notation
    house: House
    options: Options
    numbers_restart: bool = False


class Replay:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.tally = plan, Tally()
        self.reader = RowReader(plan.sheet, plan.notation, plan.options.layout)
        self.rounds = Rounds(plan.sheet, plan.notation)
        self._checks: dict[str, BoxChecks] = {}
        self.checks_at = lru_cache(maxsize=4096)(self._checks_at)

    def _checks_at(self, table: str | None) -> BoxChecks:
        house = self.plan.house.at_table(table)
        key = "" if house is self.plan.house else (table or "").casefold()
        return self._checks.setdefault(key, BoxChecks(house, self.plan.notation))

    def replay(self, rows: list[Cells]) -> None:
        """Replay rows that share a round's number, which may prove to be several rounds."""
        for sitting in self.rounds.by_time(rows):
            self.tally.filled += self.rounds.fill_down(sitting)
            key = self.rounds.key(sitting[0])
            for one in self._by_dealer(sitting) if self.plan.numbers_restart else [sitting]:
                self.tally.shared_rounds += len(one) > 1
                if key is None:
                    for cells in one:
                        self._replay_round([cells], None, whole=len(one) == 1)
                elif len(one) <= limits.ROWS_IN_ROUND:
                    self._replay_round(one, key, whole=True)
                else:
                    self._oversize(one, key)

    def _by_dealer(self, rows: list[Cells]) -> list[list[Cells]]:
        pick = self.plan.sheet.picker(DEALER_FIELDS)
        parts: dict[object, list[Cells]] = {}
        for cells in rows:
            try:
                parts.setdefault(self.reader.dealer(cells), []).append(cells)
            except Unreadable:
                parts.setdefault(pick(cells), []).append(cells)
        return list(parts.values())

    def _oversize(self, rows: list[Cells], key: str) -> None:
        # Not yet a refusal: round numbers that restart would explain it.
        self.tally.oversize = min(filter(None, (self.tally.oversize, (rows[0][LINE], len(rows)))))
        if len(self._by_dealer(rows)) > 1:
            self.tally.clashes.add(key)

    def _replay_round(self, all_cells: list[Cells], key: str | None, *, whole: bool) -> None:
        rows, lost, void = self._read(all_cells)
        if not rows:
            return
        checks = self.checks_at(rows[0].place.table)
        house, first = checks.house, rows[0]
        dealers = {row.dealer: read_dealer(*row.dealer, house) for row in rows}
        sure = not self.plan.numbers_restart or bool(
            first.dealer.cards and first.dealer.cards[0].suit
        )
        boxes, copies = gather(rows, sure=sure)
        checked = [
            checks.check(_beside_gaps(box, lost, void), [dealers[row.dealer] for row in box.rows])
            for box in boxes
        ]
        faults = [fault for box in checked for fault in box.faults]
        for copy, original in copies:
            faults.append(Fault(copy, "duplicate-row", f"the row repeats line {original.line}"))
            self._count(copy.place, copy.line, "the row is a duplicate")
        faults += self._record_faults(rows, dealers, key)
        live = [box.live(index) for box in checked for index in range(len(box.claims))]
        no_one = self.plan.options.strict and whole and not (lost or void) and set(live) == {False}
        faults += dealer_faults(first, dealers, checked, house, no_live_hand=no_one)
        if sure:
            faults += card_faults(first, checked, house)
        played = any(box.played for box in checked)
        chances = round_chances(dealers[first.dealer], house, live=any(live), played=played)
        for some in filter(None, (chances, *(some for box in checked for some in box.chances))):
            self.tally.chances[first.place.table, some] += 1
        for box in checked:
            for row, verdict in zip(box.box.rows, box.verdicts, strict=True):
                self._count(row.place, row.line, verdict.unchecked)
                self.note_odds(dict(row.wagers.side_bets), house)
        if faults:
            hands = tuple(_recorded_hands(checked)) if self.plan.options.rounds else ()
            recorded = RecordedRound(house, *first.dealer, hands) if hands else None
            settings = tuple(setting for setting, hit in chances if hit)
            self._report(faults, recorded, settings)

    def _read(self, all_cells: list[Cells]) -> tuple[list[Row], list[Place | None], list[Place]]:
        """The readable rows, and the places of those unreadable (None if unsure) and void."""
        rows: list[Row] = []
        lost: list[Place | None] = []
        void = []
        for cells in all_cells:
            if self.reader.is_void(cells):
                void.append(self.reader.place(cells))
                self._count(void[-1], cells[LINE], None, void=True)
                continue
            try:
                rows.append(self.reader.row(cells))
            except Unreadable as error:
                place = self.reader.place(cells)
                lost.append(None if cells[FAULT] else place)
                self._count(place, cells[LINE], "the row is unreadable")
                self._add(place, line=cells[LINE], code="unreadable-row", message=str(error))
        return rows, lost, void

    def _record_faults(
        self, rows: Sequence[Row], dealers: dict[DealerRecord, DealerHand], key: str | None
    ) -> Iterator[Fault]:
        if len(dealers) > 1 and (pair := disagreement(rows)):
            if key and plainly_two_rounds(rows):
                self.tally.clashes.add(key)
            said = " but ".join(f"line {row.line} has {_dealer_said(row.dealer)}" for row in pair)
            yield Fault(rows[0], "inconsistent-round", f"for the dealer, {said}")
        elif misfit := next((each for each, hand in dealers.items() if not hand.up_fits), None):
            message = f"the up card {misfit.up} is not one of the dealer's first two cards"
            yield Fault(rows[0], "inconsistent-round", message)

    def note_odds(self, side_bets: Iterable[str], house: House) -> None:
        self.tally.usual_odds.update(name for name in side_bets if not house.pay_table(name))

    def _count(self, place: Place, line: int, unchecked: str | None, *, void: bool = False) -> None:
        tally = self.tally
        tally.table_rows[place.table] += 1
        tally.dealers.add(place.dealer)
        if not self.plan.options.wants(place.table, place.dealer):
            return
        if void:
            tally.void += 1
            return
        tally.dealer_rows[place.dealer] += 1
        if unchecked:
            tally.leave_unchecked(unchecked, [line])
        else:
            tally.count_checked(place.dealer, [place.player or ""])

    def _report(
        self, faults: list[Fault], recorded: RecordedRound | None, settings: tuple[str, ...]
    ) -> None:
        """`settings` are those that the dealer's own hand followed."""
        for row, code, message, wager, cause, expected, amount, own, kind, reason in faults:
            follows = code.startswith("dealer-") or cause == "overdraw" or kind is Kind.PAST_NATURAL
            self._add(
                row.place,
                line=row.line,
                code=code,
                message=message,
                wager=wager,
                cause=cause,
                expected=expected,
                recorded=amount,
                player_cards=_player_text(row),
                dealer_cards=dealer_text(row.dealer),
                settings=own + settings * follows,
                replay=recorded,
                kind=kind,
                reason=reason,
            )

    def _add(self, place: Place, **details: Any) -> None:
        options = self.plan.options
        if options.wants(place.table, place.dealer) and details["code"] not in options.ignore:
            when = self.reader.when(place.time)
            finding = Finding(self.plan.sheet.file, when=when, **place._asdict(), **details)
            self.tally.findings.append(finding)


def _beside_gaps(box: BoxRows, lost: Sequence[Place | None], void: Sequence[Place]) -> BoxRows:
    """The box, allowing that an unreadable or void row may be one of its hands."""
    if not (lost or void):
        return box
    own = box.first.place

    def shares(place: Place | None) -> bool:
        return place is None or (place.seat == own.seat if own.seat else place.player == own.player)

    if not box.split and (own.seat or own.player) and any(p and shares(p) for p in lost):
        return box._replace(in_doubt="another row of the box is unreadable")
    return box._replace(whole=False) if any(map(shares, (*lost, *void))) else box


def _dealer_said(dealer: DealerRecord) -> str:
    both = len(dealer.cards) > 1 and dealer.up.value
    return dealer_text(dealer) + (f" ({dealer.up} up)" if both else "")


def _player_text(row: Row) -> str:
    hands = zip_longest(row.hands, row.moves.totals)
    return " | ".join(cards_text(cards) or f"total {total}" for cards, total in hands)


def _recorded_hands(boxes: Sequence[CheckedBox]) -> Iterator[RecordedHand]:
    for number, checked in enumerate(boxes, start=1):
        for row, claim, verdict in zip(
            checked.box.rows, checked.claims, checked.verdicts, strict=True
        ):
            parts = zip_longest(claim.hands, row.hands, row.moves.totals, row.moves.actions or ())
            for index, (hand, cards, total, written) in enumerate(parts):
                play, net = hand.play, None if index else verdict.net
                actions = list(written or ())
                if play.split and Action.SPLIT not in actions:
                    actions.insert(
                        sum(a in (Action.INSURE, Action.DECLINE) for a in actions), Action.SPLIT
                    )
                for action, made in (
                    (Action.DOUBLE, play.doubled),
                    (Action.SURRENDER, play.surrendered),
                ):
                    actions += [action] * (made and action not in actions)
                yield RecordedHand(
                    row.line,
                    number,
                    row.place.seat,
                    cards,
                    total,
                    tuple(actions),
                    hand.bet,
                    play.stake(play.standings[0], hand.bet or ZERO, hand.double).double,
                    claim.insurance[0] if claim.insurance and not index else ZERO,
                    () if index else row.wagers.side_bets,
                    net.due if net else None,
                    net.recorded if net else None,
                    hand.result,
                )
