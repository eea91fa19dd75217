"""A file's habits: readings of a whole column, each tested against the rows before it is used."""

import contextlib
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from audit.reading.cells import CellError, FileRefused, are_lettered, is_ditto, read_text
from audit.reading.hand_cells import read_hands
from audit.reading.layout import Layout
from audit.reading.money_cells import read_paid, read_staked
from audit.reading.rounds import STINT_FIELDS, spot_of
from audit.reading.row_reader import RowReader
from audit.reading.rows import DEALER_FIELDS, DealerRecord, Notation, Row, Unreadable
from audit.reading.sheet import Cells, Sheet
from audit.reading.word_cells import Actions
from blackjack.actions import DRAWS, Action
from blackjack.cards import UNSEEN, Cards, may_be_same
from blackjack.dealer import STANDS_ON
from blackjack.hand import TWENTY_ONE, Call, call_fits, total
from blackjack.money import Money
from support.errors import UpcardError

_ROWS_TRIED = 300
_FEWEST = 3

Counted = tuple[Cards, Call | None]


def with_habits(
    sheet: Sheet, sample: Sequence[Cells], notation: Notation, layout: Layout, notices: list[str]
) -> Notation:
    notation = _of_blanks(sheet, sample, notation, notices)
    rows = list(_readable(RowReader(sheet, notation, layout), sample))
    dealers = list(dict.fromkeys(row.dealer for row in rows))
    if _up_card_stands_apart(dealers):
        notation = replace(notation, up_card_apart=True)
        dealers = [dealer._replace(cards=(dealer.up, *dealer.cards)) for dealer in dealers]
        notices.append(
            f"'{sheet.heading('dealer_up')}' is seldom among '{sheet.heading('dealer_cards')}', so"
            " the dealer's hand is read as the up card and then those cards"
        )
    sides = {
        "player": [each for row in rows for each in zip(row.hands, row.moves.totals, strict=True)],
        "dealer": [(dealer.cards, dealer.total) for dealer in dealers],
    }
    for side, hands in sides.items():
        notation = _of_totals(sheet, side, hands, notation, notices)
    return _of_actions(rows, notation)


def _readable(reader: RowReader, sample: Sequence[Cells]) -> Iterator[Row]:
    """Some of the rows, chosen without regard to their order. A blank dealer's hand is no bar."""
    spread = sorted(sample, key=lambda cells: zlib.crc32(ascii(cells["player_cards"]).encode()))
    for cells in spread[:_ROWS_TRIED]:
        # A cell that refuses the file does so in the replay, where the first of them is met first.
        with contextlib.suppress(Unreadable, UpcardError):
            hands, moves = reader.played(cells)
            wagers, dealer = reader.entries(cells)[1], reader.dealer(cells)
            if not reader.is_void(cells):
                yield Row(cells.line, reader.place(cells), hands, moves, wagers, dealer)


def _of_blanks(
    sheet: Sheet, sample: Sequence[Cells], notation: Notation, notices: list[str]
) -> Notation:
    """How the file says "as above", and what ties its rows into rounds."""
    numbered = sheet.has("round")
    rounds = [
        cells
        for above, cells in pairwise([Cells.of(0, {}), *sample])
        if (cells["round"] != above["round"] and read_text(cells["round"]))
        or (not numbered and any(read_text(cells[field]) for field in DEALER_FIELDS))
    ]
    stints = set()
    for field in filter(sheet.has, STINT_FIELDS):
        blank = sum(not read_text(cells[field]) for cells in rounds)
        names = [read_text(cells[field]) for cells in rounds]
        # One who gives a name only when it changes starts with one, and does not repeat it.
        repeated = sum(one == other for one, other in pairwise(names) if one)
        if names and names[0] and blank >= max(2, 0.3 * len(rounds), 5 * repeated):
            stints.add(field)
            notices.append(
                f"'{sheet.heading(field)}' is often blank, so each name in it is taken to hold"
                " until the next"
            )
    if _bet_holds_until_changed(sample, notation):
        stints.add("bet")
        notices.append(
            f"'{sheet.heading('bet')}' is often blank, and the amounts fit its being the same as"
            " the seat's last bet, so it is read that way"
        )
    texts = {text for cells in sample for text in cells.values()}
    shared = sheet.picker(("table", "time", *DEALER_FIELDS))
    timed = [shared(cells) for cells in sample if not numbered and ":" in cells["time"]]
    timed_rounds = sheet.has("seat") and len(set(timed)) < len(timed)
    return replace(
        notation,
        dittos=any(map(is_ditto, texts)),
        stints=frozenset(stints),
        timed_rounds=timed_rounds,
        hides_rounds=not (numbered or timed_rounds) and _neighbours_share_a_draw(sample, notation),
        lettered_rounds=are_lettered(cells["round"] for cells in sample),
    )


def _neighbours_share_a_draw(sample: Sequence[Cells], notation: Notation) -> bool:
    """Whether a dealer's hand of three cards or more comes twice running too often for chance."""
    repeated = []
    for above, cells in pairwise(sample[:_ROWS_TRIED]):
        with contextlib.suppress(CellError, FileRefused):
            if len(read_hands(cells["dealer_cards"], notation.cards)[0].cards) > 2:
                repeated.append(cells["dealer_cards"] == above["dealer_cards"])
    return sum(repeated) >= max(1, 0.1 * len(repeated))


def _bet_holds_until_changed(sample: Sequence[Cells], notation: Notation) -> bool:
    """Whether rows with a blank bet won and lost what the seat's last bet would have."""
    if sum(not cells["bet"].strip() for cells in sample) < max(_FEWEST, 0.15 * len(sample)):
        return False
    last: dict[str, Money] = {}
    fits = []
    for cells in sample:
        with contextlib.suppress(CellError, FileRefused):
            bet = last.get(spot_of(cells))
            if stakes := read_staked(cells["bet"], notation.decimal).amounts:
                last |= (
                    {spot_of(cells): stakes[0]}
                    if read_text(cells["player_cards"] + cells["player_total"])
                    else {}
                )
            elif bet and (net := read_paid(cells["net"], notation.decimal).amount):
                fits.append(2 * net % bet == 0 and abs(net) <= 4 * bet)
    return sum(fits) >= max(_FEWEST, 0.8 * len(fits))


def _up_card_stands_apart(dealers: Sequence[DealerRecord]) -> bool:
    both = [dealer for dealer in dealers if dealer.cards and dealer.up is not UNSEEN]
    apart = sum(not any(may_be_same(card, d.up) for card in d.cards[:2]) for d in both)
    # By chance, an up card matches one of two other cards in up to half of the rounds.
    return apart >= 2 and apart >= 0.4 * len(both)


def _of_totals(
    sheet: Sheet, side: str, hands: Sequence[Counted], notation: Notation, notices: list[str]
) -> Notation:
    """Cards and totals that keep disagreeing were taken at different moments of the hand."""
    cards, totals = f"{side}_cards", f"{side}_total"
    seen = [(hand, call) for hand, call in hands if call and len(hand) > 1 and UNSEEN not in hand]
    differing = [(hand, call) for hand, call in seen if not call_fits(call, hand, low_count=True)]
    drawn = [(hand, call) for hand, call in seen if len(hand) > 2]
    if len(differing) >= max(_FEWEST, 0.15 * len(seen)) and not drawn:
        notices.append(
            f"'{sheet.heading(cards)}' never holds more than two cards, so it is read as the first"
            f" two, and '{sheet.heading(totals)}' as where the hand ended"
        )
        return replace(notation, first_two_only=notation.first_two_only | {cards})
    opening = sum(call_fits(call, hand[:2], low_count=True) for hand, call in drawn)
    alone = [call.points or TWENTY_ONE + 1 for hand, call in hands if call and len(hand) < 2]
    short = sum(points < STANDS_ON for points in alone)
    never_drawn = (
        side == "dealer"
        and max(alone, default=TWENTY_ONE + 1) <= TWENTY_ONE
        and short >= max(5, 0.35 * len(alone))
    )
    if never_drawn or opening >= max(2, 0.8 * len(drawn)):
        notices.append(
            f"'{sheet.heading(totals)}' counts only the first two cards, so it is left out"
        )
        return replace(notation, opening_totals=notation.opening_totals | {totals})
    return notation


def _of_actions(rows: Sequence[Row], notation: Notation) -> Notation:
    hands: list[tuple[Cards, Actions]] = [
        each
        for row in rows
        if row.moves.actions
        for each in zip(row.hands, row.moves.actions, strict=True)
    ]
    drew = [actions for hand, actions in hands if len(hand) > 2 and Action.DOUBLE not in actions]
    stood = [
        actions
        for hand, actions in hands
        if len(hand) == 2 and UNSEEN not in hand and 12 <= total(hand).points < TWENTY_ONE
    ]
    written = {Action.HIT: drew, Action.STAND: stood}
    spelt_out = any(
        set(actions) & set(DRAWS) and actions[-1] is Action.STAND for _, actions in hands if actions
    )
    stands_after_draws = sum(actions[-1:] == (Action.STAND,) for actions in drew)
    draws_of_two = sum(
        len(hand) == 2 and bool(set(actions) & set(DRAWS)) for hand, actions in hands
    )
    first_two = not any(len(hand) > 2 for hand, _ in hands) and draws_of_two >= _FEWEST
    return replace(
        notation,
        marks_free=any(row.moves.free for row in rows),
        last_action_only=not spelt_out and stands_after_draws >= 2,
        always_written=frozenset(
            move for move, own in written.items() if sum(map(bool, own)) >= max(2, 0.7 * len(own))
        ),
        first_two_only=notation.first_two_only | ({"player_cards"} if first_two else set()),
    )
