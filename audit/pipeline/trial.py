"""Trying a reading of a file's money on some of its rows, before the replay."""

import contextlib
import zlib
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from audit.checks.boxes import BoxRows, splits_marked
from audit.checks.claims import box_claims
from audit.checks.comparing import Compared, Judge, Verdict
from audit.pipeline.plan import house_for
from audit.reading.cells import read_text
from audit.reading.kind_cells import SECOND_WAGERS, Wager
from audit.reading.layout import Layout
from audit.reading.log import Log
from audit.reading.row_reader import RowReader
from audit.reading.rows import DEALER_FIELDS, Moves, Notation, Row, Unreadable, Wagers
from audit.reading.sheet import Cells
from blackjack.actions import Action
from blackjack.dealer import read_dealer
from blackjack.house import House
from blackjack.settlement import HAND, INSURANCE

ROWS_TRIED = 150
MOST, NEARLY_ALL = 0.6, 0.85

Fits = dict[int, bool]  # by a row's line: whether its amount is right, where that can be told


class Trial:
    """Settles some of a file's rows under each reading, to see which one they fit."""

    def __init__(self, log: Log, layout: Layout, house: House) -> None:
        self.log, self.house = log, house
        self._rules: dict[int, House | None] = {}  # by line
        self.layout, self.reader = layout, RowReader(log.sheet, log.notation, layout)
        pick = log.sheet.picker(("player_cards", *DEALER_FIELDS, *self.reader.entry_fields))
        # Ordered by their contents, so that sorting the file changes nothing.
        self.cells = sorted(log.sample, key=lambda cells: zlib.crc32(ascii(pick(cells)).encode()))

    def rows(
        self,
        cells: Sequence[Cells],
        wanted: Callable[[Moves, Wagers], object],
        fewest_hands: int = 1,
    ) -> list[Row]:
        """The first wagers on hands, among those that are wanted, that can be judged alone."""

        def readable() -> Iterator[Row]:
            for one in cells:
                with contextlib.suppress(Unreadable):
                    moves, wagers = self.reader.entries(one)
                    # A second wager need not double, so it tells only when the hand did not.
                    second = wagers.kind in SECOND_WAGERS and undoubled(moves, wagers)
                    on_hand = second or wagers.kind == Wager.MAIN
                    if on_hand and wanted(moves, wagers) and self._judged(one):
                        row = self.reader.row(one)
                        if len(row.hands) >= fewest_hands and _judged_alone(row):
                            yield row

        return list(islice(readable(), ROWS_TRIED))

    def _judged(self, cells: Cells) -> bool:
        game = read_text(cells["game_type"])
        described = house_for(self.house, cells["table"], game, self.log.notation)
        self._rules[cells.line] = described
        return bool(described) and not (self.reader.is_void(cells) or self.reader.set_aside(cells))

    def fits(self, rows: Sequence[Row], notation: Notation, field: str) -> Fits:
        fits = {}
        for row in rows:
            verdict = self.verdict(row, notation)
            amounts: list[Compared | None] = [verdict.net, *verdict.own_nets]
            for amount in filter(None, amounts):
                if amount.lines[0].wager == self.log.sheet.own_nets.get(field, HAND):
                    fits[row.line] = amount.right
        return fits

    def verdict(self, row: Row, notation: Notation) -> Verdict:
        house = self._rules.get(row.line) or self.house
        box = BoxRows((row,), split=len(row.hands) > 1 or splits_marked(row.moves) > 0)
        (claim,) = box_claims(box, house, bet_includes_double=notation.bet_includes_double)
        return Judge(house, notation).verdict(claim, read_dealer(*row.dealer, house))

    def again(self, rows: Sequence[Row], notation: Notation) -> list[Row]:
        """The rows as they are read under another notation."""
        reader, lines = RowReader(self.log.sheet, notation, self.layout), {row.line for row in rows}
        return [reader.row(cells) for cells in self.cells if cells.line in lines]


def _judged_alone(row: Row) -> bool:
    """One hand of a split may carry the money of them all, unless it was doubled by itself."""
    return (
        len(row.hands) > 1 or not splits_marked(row.moves) or not undoubled(row.moves, row.wagers)
    )


def undoubled(moves: Moves, wagers: Wagers) -> bool:
    return not (moves.doubled or any(Action.DOUBLE in own for own in moves.actions or ()))


def has_stake(wager: str, moves: Moves, wagers: Wagers) -> bool:
    if wager != INSURANCE:
        return wager in dict(wagers.side_bets)
    return wagers.insured or any(Action.INSURE in own for own in moves.actions or ())


def share_right(fits: Fits) -> float:
    return sum(fits.values()) / len(fits) if fits else 0


def only_under(one: Fits, other: Fits) -> int:
    """How many rows fit the one reading and not the other."""
    return sum(right and not other.get(line) for line, right in one.items())


def beats(one: Fits, other: Fits, fewest: int) -> bool:
    return only_under(one, other) >= max(fewest, 4 * only_under(other, one))
