"""From a row's cells to what they mean."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import lru_cache, partial
from itertools import islice, product
from operator import itemgetter

from audit.reading import card_cells, hand_cells, kind_cells, word_cells
from audit.reading.cells import CellError, is_blank, quoted, read_text
from audit.reading.entry_reader import EntryReader, is_yes, read_cell
from audit.reading.fields import CARDS, PLACE
from audit.reading.kind_cells import ON_A_HAND, Wager
from audit.reading.layout import Amounts, Layout
from audit.reading.plays import Miscount, is_count_so_far, line_up, with_unseen_draws
from audit.reading.rows import (
    Contradictory,
    DealerRecord,
    Gap,
    Moves,
    Notation,
    Place,
    Round,
    Row,
    Unreadable,
)
from audit.reading.sheet import WAGER_NAMED_IN, Cells, Sheet
from audit.reading.time_cells import has_date, read_time
from audit.reading.word_cells import Result
from blackjack.actions import Action
from blackjack.cards import UNSEEN, Cards
from blackjack.hand import is_natural, total
from blackjack.money import Money
from blackjack.totals import HIGH_ACE

_MOST_SPELLINGS = 32
_WORD = re.compile(r"[^\W\d]{4}")
_NOT_NEEDED = ("player_total", "dealer_total", "result", "actions")
_place_cells = itemgetter(*PLACE)
_OF_THE_HAND = ("player_cards", "player_total", "actions")


class RowReader:
    def __init__(self, sheet: Sheet, notation: Notation, layout: Layout) -> None:
        self.sheet, self.notation, self.layout = sheet, notation, layout
        # A log uses the same few stakes and words over and over.
        cached = lru_cache(maxsize=4096)
        self._text = cached(read_text)
        self._results = cached(partial(word_cells.read_results, own_words=layout.result_words))
        self._total = cached(word_cells.read_total)
        self._card = cached(partial(card_cells.read_card, style=notation.cards))
        self._hand = cached(partial(hand_cells.read_hand, style=notation.cards))
        self._hands = cached(partial(hand_cells.read_hands, style=notation.cards))
        self._wager = cached(partial(kind_cells.read_wager, side_bets=sheet.of_house.side_bets))
        self._wager_named = cached(sheet.wager_named)
        self._says_void = cached(kind_cells.says_void)
        self._spells_two_ways = notation.cards.joined or notation.cards.doubtful_letters
        entry_reader = EntryReader(sheet, notation, layout)
        self.entries, self.entry_fields = entry_reader.entries, entry_reader.fields

    def round(self, all_cells: Sequence[Cells], *, whole: bool, sure: bool) -> Round:
        rows, void, set_aside = [], [], []
        unreadable: list[Gap] = []
        for cells in map(self._with_its_kind, all_cells):
            if self.is_void(cells):
                void.append(Gap(cells.line, self.place(cells)))
            elif reason := self.set_aside(cells):
                set_aside.append(Gap(cells.line, self.place(cells), reason))
            else:
                try:
                    rows.append(self.row(self._with_its_hand(cells, all_cells)))
                except Unreadable as error:
                    how = bool(cells.fault), isinstance(error, Contradictory)
                    gap = Gap(cells.line, self.place(cells), str(error), *how)
                    if self._says_void(cells["note"]):
                        void.append(gap)
                    elif rest := self._without(error.field, cells):
                        rows.append(rest._replace(unread=str(error)))
                    else:
                        unreadable.append(gap)
        game = min(
            filter(None, (self._text(cells["game_type"]) for cells in all_cells)), default=None
        )
        return Round(
            tuple(rows), tuple(unreadable), tuple(void), whole, sure, tuple(set_aside), game
        )

    def row(self, cells: Cells) -> Row:
        row = self._row(cells)
        if not (self._spells_two_ways and any(self.spellings(cells, name) for name in CARDS)):
            return row
        return row._replace(others=tuple(self._other_rows(cells)))

    def place(self, cells: Cells) -> Place:
        return Place._make(map(self._text, _place_cells(cells)))

    def when(self, time: str | None) -> datetime | None:
        when = read_time(time, self.notation.date_order) if time else None
        return when.replace(tzinfo=None) if when and has_date(when) else None

    def is_void(self, cells: Cells) -> bool:
        if status := cells["status"]:
            flagged = "void" in self.sheet.heading("status").casefold() and is_yes(status)
            if flagged or self._says_void(status):
                return True
        if result := cells["result"]:
            with contextlib.suppress(CellError):
                if Result.VOID in self._results(result):
                    return True
        others = cells["actions"], cells["net"], cells["player_cards"]
        return any(map(self._says_void, filter(_WORD.search, others)))

    def set_aside(self, cells: Cells) -> str | None:
        """Why a row that may be quite in order is not to be judged."""
        if cells["status"] and kind_cells.is_set_aside(cells["status"]):
            return f"the row's status is {quoted(cells['status'])}"
        if self._wager(cells["wager_type"]) is None:
            return f"the wager {quoted(cells['wager_type'])} is of no kind that is known"
        return None

    def first_cards(self, cells: Cells) -> Cards:
        return read_cell(self.sheet, "player_cards", cells, self._hands)[0].cards[:3]

    def played(self, cells: Cells) -> tuple[tuple[Cards, ...], Moves]:
        """The player's hands, and the moves lined up with them."""
        written = read_cell(self.sheet, "player_cards", cells, self._hands)
        try:
            hands, moves = line_up(written, self.entries(cells)[0], self.notation)
        except Miscount as error:
            raise Unreadable(
                f"column '{self.sheet.heading(error.field)}' lists {error.listed} for a box of"
                f" {error.hands}: expected one entry for each hand"
            ) from None
        given = all(hands) or all(map(any, zip(hands, moves.totals, strict=True)))
        if not given and self._wager(cells["wager_type"]) in ON_A_HAND:
            raise self._missing("player")
        return hands, moves

    def dealer(self, cells: Cells) -> DealerRecord:
        cards, called, _ = read_cell(self.sheet, "dealer_cards", cells, self._hand)
        up = read_cell(self.sheet, "dealer_up", cells, self._card)
        if "dealer_total" not in self.notation.opening_totals:
            called = read_cell(self.sheet, "dealer_total", cells, self._total) or called
        if self.notation.up_card_apart and cards:
            cards = (up, *cards)
        if up is UNSEEN and self.layout.up_card is not None and cards:
            up = cards[min(self.layout.up_card, len(cards) - 1)]
        # No dealer stops on a total that one card can make.
        one_card = called and called.points and called.points <= HIGH_ACE and len(cards) < 2
        if one_card or is_count_so_far(called, cards):
            return DealerRecord(cards or (up,), up, None)
        if "dealer_cards" in self.notation.first_two_only:
            cards = with_unseen_draws(cards, (), called)
        return DealerRecord(cards, up, called)

    def _row(self, cells: Cells) -> Row:
        if cells.fault:
            raise Unreadable(cells.fault)
        read_cell(self.sheet, "player_cards", cells, self._hands)
        dealer, (hands, moves), wagers = (
            self.dealer(cells),
            self.played(cells),
            self.entries(cells)[1],
        )
        if dealer.is_blank and wagers.kind in ON_A_HAND and not self._needs_no_dealer(hands, moves):
            raise self._missing("dealer")
        if len(hands) > 1 and wagers.bet and self.notation.bet_covers_split and not moves.stakes:
            doubles = self.notation.bet_includes_double and any(
                Action.DOUBLE in own for own in moves.actions or ()
            )
            wagers = wagers if doubles else wagers._replace(bet=Money(wagers.bet // len(hands)))
        elif len(hands) == 1 and len(moves.stakes) == 2 and moves.doubled:
            wagers = wagers._replace(bet=moves.stakes[0], double=moves.stakes[1])
        return Row(cells.line, self.place(cells), hands, moves, wagers, dealer)

    def _needs_no_dealer(self, hands: Sequence[Cards], moves: Moves) -> bool:
        """Whether a blank for the dealer's hand is only to be expected."""
        if self.notation.fills_down and not self.sheet.has("round"):
            return True
        gave_up = moves.surrendered or any(Action.SURRENDER in own for own in moves.actions or ())
        return gave_up or all(
            is_natural(hand) or total(hand).bust
            if len(hand) > 1 and UNSEEN not in hand
            else bool(call and (call.natural or call.bust))
            for hand, call in zip(hands, moves.totals, strict=True)
        )

    def _without(self, name: str | None, cells: Cells) -> Row | None:
        """The row without a cell that cannot be read, if the rest is enough to judge it by."""
        if name not in _NOT_NEEDED or not cells[name.replace("total", "cards")].strip():
            return None
        try:
            row = self.row(cells.changed(**{name: ""}))
        except Unreadable:
            return None
        if row.others:
            return None
        if name in ("result", "actions"):
            # The word may have called the hand void, unless money changed hands.
            kind, net = self.notation.amounts.get("net"), row.wagers.net
            if not net or (kind is Amounts.RETURNED and net == row.wagers.bet):
                return None
            return row._replace(moves=row.moves._replace(unknown=True))
        return row

    def _with_its_kind(self, cells: Cells) -> Cells:
        """A row with no cards that is labelled "Insurance" is that wager's, on the hand above."""
        cards = cells["player_cards"]
        if cells["wager_type"] or not (is_blank(cards) or self._wager_named(cards)):
            return cells
        kind = next(filter(None, (self._wager_named(cells[name]) for name in WAGER_NAMED_IN)), None)
        if kind is None or not is_blank(cells["player_total"]):
            return cells
        labels = {name: "" for name in WAGER_NAMED_IN if self._wager_named(cells[name])}
        return cells.changed(**labels | {"wager_type": kind, "note": cells["note"]})

    def _with_its_hand(self, cells: Cells, all_cells: Sequence[Cells]) -> Cells:
        """A bet behind or a toke may leave its cards to the row of the seat's main wager."""
        if not cells["wager_type"] or not is_blank(cells["player_cards"]):
            return cells
        hosts = [
            other
            for other in all_cells
            if self._wager(other["wager_type"]) is Wager.MAIN and other["seat"] == cells["seat"]
        ]
        if self._wager(cells["wager_type"]) not in kind_cells.SECOND_WAGERS or len(hosts) != 1:
            return cells
        return cells.changed(**{name: hosts[0][name] for name in _OF_THE_HAND})

    def spellings(self, cells: Cells, name: str) -> list[str]:
        """The other things that a cell of cards may have been meant to say."""
        cell, style = cells[name], self.notation.cards
        if style.joined and name != "dealer_up" and (bust := hand_cells.as_bust_total(cell)):
            return [f"({bust})"]
        return card_cells.other_spellings(cell, style) if style.doubtful_letters else []

    def _other_rows(self, cells: Cells) -> Iterator[Row]:
        ways = product(*([cells[name], *self.spellings(cells, name)] for name in CARDS))
        for texts in islice(ways, 1, _MOST_SPELLINGS):
            with contextlib.suppress(Unreadable):
                yield self._row(cells.changed(**dict(zip(CARDS, texts, strict=True))))

    def _missing(self, side: str) -> Unreadable:
        names = [f"{side}_cards", f"{side}_total", f"{side}_up"]
        name = next(filter(self.sheet.has, names), names[0])
        return Unreadable(
            f"column '{self.sheet.heading(name)}' is blank: expected the {side}'s cards or total"
        )
