"""Every check on one typed round. This is the only way in which a round is judged."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from audit.checks.box_checks import BoxChecks, CheckedBox
from audit.checks.boxes import BoxRows, gather, seat_order
from audit.checks.claims import bet_on_dealer
from audit.checks.clues import Clues, followed, round_clues
from audit.checks.faults import Fault, RowFault
from audit.checks.round_checks import card_faults, dealer_faults, record_faults
from audit.checks.wager_rows import check_wager_row, with_wagers_apart
from audit.reading.kind_cells import Wager
from audit.reading.rows import DealerRecord, Gap, Notation, Place, Round, Row
from blackjack.dealer import DealerHand, read_dealer
from blackjack.house import House
from blackjack.money import ZERO


class CheckedRound(NamedTuple):
    boxes: list[CheckedBox]
    copies: list[Row]  # rows that repeat another, and are in no box
    own_faults: list[RowFault]  # those that are not a box's
    clues: Clues  # from the dealer's hand
    wager_rows: Sequence[tuple[Row, str | None]] = ()  # in no box, each with why it is unchecked
    set_aside: Sequence[Gap] = ()

    def faults(self) -> Iterator[RowFault]:
        for row, fault in (*(each for box in self.boxes for each in box.faults), *self.own_faults):
            yield row, fault.excused_with(followed(self.clues))


class RoundChecks:
    """The checks under one table's rules. `strict` also reports a draw with no live hand."""

    def __init__(self, house: House, notation: Notation, *, strict: bool) -> None:
        self.house, self.notation = house, notation
        # Where the rows of a round cannot be found, the draw may have been for another row's hand.
        self.strict = strict and not notation.hides_rounds
        self.boxes = BoxChecks(house, notation)

    def check(self, round_: Round) -> CheckedRound:
        """The round under the reading of it that has the fewest faults."""
        checked = self.as_written(round_)
        if next(checked.faults(), None) is None:
            return checked
        from audit.checks.other_readings import fairest

        checked, doubts, contradictions = fairest(round_, checked, self.as_written, self.notation)
        accused = {row.line for row, fault in checked.faults() if fault.wager}
        for box in checked.boxes:
            box.faults = [
                (row, fault.on_a_supposition() if row.line in doubts else fault)
                for row, fault in box.faults
            ]
            for at, row in enumerate(box.box.rows):
                if row.line in doubts.keys() - accused:
                    box.verdicts[at] = box.verdicts[at]._replace(unchecked=doubts[row.line])
        return checked._replace(own_faults=contradictions + checked.own_faults)

    def as_written(self, round_: Round) -> CheckedRound:
        """The round under the first reading of its cells, with no other tried."""
        rows, wagers = with_wagers_apart(round_.rows)
        checked = self._hands(round_, rows) if rows else CheckedRound([], [], [], ())
        checked.own_faults.extend(
            (row, Fault("unreadable-row", f"{row.unread}. The row is judged by its other cells"))
            for row in round_.rows
            if row.unread
        )
        counted = []
        for row in wagers:
            faults, unchecked = check_wager_row(row, checked.boxes, self.boxes)
            checked.own_faults.extend((row, fault) for fault in faults)
            counted.append((row, unchecked))
        return checked._replace(wager_rows=counted, set_aside=round_.set_aside)

    def _hands(self, round_: Round, rows: Sequence[Row]) -> CheckedRound:
        house, first = self.house, rows[0]
        records = dict.fromkeys(row.dealer for row in rows)
        dealers = {record: read_dealer(*record, house) for record in records}
        # Rows that agree on a dealer's hand with its suits are surely of one round.
        sure = round_.sure or bool(first.dealer.cards and first.dealer.cards[0].suit)
        gathered, copies = gather(rows, sure=sure, switch=house.switch)
        gathered = [_beside_gaps(box, round_) for box in gathered]
        boxes = [self.boxes.check(b, [dealers[row.dealer] for row in b.rows]) for b in gathered]
        if house.bonus:
            boxes = self._with_envy(gathered, boxes, dealers)
        wagers = [w for row in round_.rows for w in (row.wagers.kind, *dict(row.wagers.side_bets))]
        side_bet = bet_on_dealer({*wagers} - {Wager.MAIN}, house)
        faults = [
            (copy, Fault("duplicate-row", f"the row repeats line {original.line}"))
            for copy, original in copies
        ]
        in_play = [box.in_play(index) for box in boxes for index in range(len(box.claims))]
        complete = round_.whole and not (round_.unreadable or round_.void or round_.set_aside)
        strict = self.strict and complete
        of_round = [
            *record_faults(rows, dealers),
            *dealer_faults(dealers, in_play, house, strict=strict, side_bet=side_bet),
            *(card_faults(first, boxes, house) if sure else ()),
        ]
        played = any(box.played for box in boxes)
        live = bool(side_bet) or any(row.live for row in in_play)
        return CheckedRound(
            boxes,
            [copy for copy, _ in copies],
            faults + [(min(rows, key=seat_order), fault) for fault in of_round],
            round_clues(dealers[first.dealer], house, live=live, played=played),
        )

    def _with_envy(
        self,
        gathered: list[BoxRows],
        boxes: list[CheckedBox],
        dealers: dict[DealerRecord, DealerHand],
    ) -> list[CheckedBox]:
        """The boxes, allowing for a prize that one player's bonus wins for the others."""
        won = [checked.envy_won(dealers[checked.box.first.dealer]) for checked in boxes]
        return [
            self.boxes.check(box, [dealers[row.dealer] for row in box.rows], envy)
            if checked.faults and (envy := sum(won, ZERO) - own)
            else checked
            for box, checked, own in zip(gathered, boxes, won, strict=True)
        ]


def _beside_gaps(box: BoxRows, round_: Round) -> BoxRows:
    """The box, allowing that an unreadable or void row may be one of its hands."""
    if not (round_.unreadable or round_.void or round_.set_aside):
        return box
    own = box.first.place
    lost: Sequence[Place | None] = [None if gap.shifted else gap.place for gap in round_.unreadable]

    def shares(place: Place | None) -> bool:
        return place is None or (place.seat == own.seat if own.seat else place.player == own.player)

    if not box.split and (own.seat or own.player) and any(p and shares(p) for p in lost):
        return box._replace(in_doubt="another row of the box is unreadable")
    gaps = (*lost, *(gap.place for gap in (*round_.void, *round_.set_aside)))
    return box._replace(whole=False) if any(map(shares, gaps)) else box
