"""From a row's cells to what they mean."""

import contextlib
import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from datetime import datetime
from functools import lru_cache, partial
from itertools import islice, product
from typing import TypeVar

from audit.reading import amount_cells, card_cells, hand_cells, kind_cells, money_cells, word_cells
from audit.reading.cells import CellError, Contradiction, FileRefused, is_blank, quoted, read_text
from audit.reading.fields import CARDS, MARKS, PLACE
from audit.reading.kind_cells import ON_A_HAND, Wager
from audit.reading.layout import Amounts, Layout
from audit.reading.money_cells import Paid, Staked
from audit.reading.plays import Miscount, is_count_so_far, line_up, with_unseen_draws
from audit.reading.rows import (
    ENTRY_FIELDS,
    Contradictory,
    DealerRecord,
    Gap,
    Moves,
    Notation,
    Place,
    Round,
    Row,
    Unreadable,
    Wagers,
)
from audit.reading.sheet import WAGER_NAMED_IN, Cells, Sheet
from audit.reading.time_cells import has_date, read_time
from audit.reading.word_cells import Result
from blackjack.actions import Action
from blackjack.cards import UNSEEN, Cards
from blackjack.hand import is_natural, total
from blackjack.money import ZERO, Money
from support.errors import UpcardError

_Value = TypeVar("_Value")
_MOST_ENTRIES_KEPT = 20_000
_MOST_SPELLINGS = 32
_HIGHEST_CARD = 11
_WORD = re.compile(r"[^\W\d]{4}")
_NOT_NEEDED = ("player_total", "dealer_total", "result", "actions")
_INSURED = re.compile(r"\bins(?:ur\w*)?(?: for)?\W{0,3}?( ?[$€£]?\d.*)", re.I)
_FOR_THE_PLAYER: dict[Result | None, Result] = {Result.WIN: Result.LOSE, Result.LOSE: Result.WIN}
_OF_THE_HAND = ("player_cards", "player_total", "actions")


class RowReader:
    def __init__(self, sheet: Sheet, notation: Notation, layout: Layout) -> None:
        self.sheet, self.notation, self.layout = sheet, notation, layout
        # A log uses the same few stakes and words over and over.
        cached = lru_cache(maxsize=4096)
        self._text = cached(read_text)
        self._staked = cached(partial(money_cells.read_staked, mark=notation.decimal))
        self._paid = cached(partial(money_cells.read_paid, mark=notation.decimal))
        self._settled = cached(partial(money_cells.read_settled, mark=notation.decimal))
        self._actions = cached(partial(word_cells.read_actions, own_words=layout.action_words))
        self._results = cached(partial(word_cells.read_results, own_words=layout.result_words))
        self._totals = cached(word_cells.read_totals)
        self._total = cached(word_cells.read_total)
        self._card = cached(partial(card_cells.read_card, style=notation.cards))
        self._hand = cached(partial(hand_cells.read_hand, style=notation.cards))
        self._hands = cached(partial(hand_cells.read_hands, style=notation.cards))
        self._wager = cached(partial(kind_cells.read_wager, side_bets=sheet.of_house.side_bets))
        self._wager_named = cached(sheet.wager_named)
        self._says_void = cached(kind_cells.says_void)
        self._side_bets = [name for name in sheet.of_house.side_bets if sheet.has(name)]
        self._own_nets = [
            (name, wager) for name, wager in sheet.own_nets.items() if sheet.has(name)
        ]
        self._spells_two_ways = notation.cards.joined or notation.cards.doubtful_letters
        self.entry_fields = tuple(filter(sheet.has, (*ENTRY_FIELDS, *sheet.of_house.names)))
        self._entry_cells = sheet.picker(self.entry_fields or ENTRY_FIELDS)
        self._entries: dict[Hashable, tuple[Moves, Wagers]] = {}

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
        return Place(*[self._text(cells[name]) for name in PLACE])

    def when(self, time: str | None) -> datetime | None:
        when = read_time(time, self.notation.date_order) if time else None
        return when.replace(tzinfo=None) if when and has_date(when) else None

    def is_void(self, cells: Cells) -> bool:
        if status := cells["status"]:
            flagged = "void" in self.sheet.heading("status").casefold() and _is_yes(status)
            if flagged or self._says_void(status):
                return True
        with contextlib.suppress(CellError):
            if Result.VOID in self._results(cells["result"]):
                return True
        return any(
            self._says_void(cells[name])
            for name in ("actions", "net", "player_cards")
            if _WORD.search(cells[name])
        )

    def set_aside(self, cells: Cells) -> str | None:
        """Why a row that may be quite in order is not to be judged."""
        if cells["status"] and kind_cells.is_set_aside(cells["status"]):
            return f"the row's status is {quoted(cells['status'])}"
        if self._wager(cells["wager_type"]) is None:
            return f"the wager {quoted(cells['wager_type'])} is of no kind that is known"
        return None

    def first_cards(self, cells: Cells) -> Cards:
        return self._read("player_cards", cells, self._hands)[0].cards[:3]

    def played(self, cells: Cells) -> tuple[tuple[Cards, ...], Moves]:
        """The player's hands, and the moves lined up with them."""
        written = self._read("player_cards", cells, self._hands)
        try:
            hands, moves = line_up(written, self.entries(cells)[0], self.notation)
        except Miscount as error:
            raise Unreadable(
                f"column '{self.sheet.heading(error.field)}' lists {error.listed} for a box of"
                f" {error.hands}: expected one entry for each hand"
            ) from None
        given = all(hand or call for hand, call in zip(hands, moves.totals, strict=True))
        if not given and self._wager(cells["wager_type"]) in ON_A_HAND:
            raise self._missing("player")
        return hands, moves

    def dealer(self, cells: Cells) -> DealerRecord:
        cards, called, _ = self._read("dealer_cards", cells, self._hand)
        up = self._read("dealer_up", cells, self._card)
        if "dealer_total" not in self.notation.opening_totals:
            called = self._read("dealer_total", cells, self._total) or called
        if self.notation.up_card_apart and cards:
            cards = (up, *cards)
        if up is UNSEEN and self.layout.up_card is not None and cards:
            up = cards[min(self.layout.up_card, len(cards) - 1)]
        # No dealer stops on a total that one card can make.
        one_card = called and called.points and called.points <= _HIGHEST_CARD and len(cards) < 2
        if one_card or is_count_so_far(called, cards):
            return DealerRecord(cards or (up,), up, None)
        if "dealer_cards" in self.notation.first_two_only:
            cards = with_unseen_draws(cards, (), called)
        return DealerRecord(cards, up, called)

    def entries(self, cells: Cells) -> tuple[Moves, Wagers]:
        """All that a row records but its cards and its place."""
        if (key := (self._entry_cells(cells), cells["wager_type"])) not in self._entries:
            if len(self._entries) > _MOST_ENTRIES_KEPT:
                self._entries.clear()
            self._entries[key] = self._read_entries(cells)
        return self._entries[key]

    def _row(self, cells: Cells) -> Row:
        if cells.fault:
            raise Unreadable(cells.fault)
        self._read("player_cards", cells, self._hands)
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
            else bool(call and (call.natural or (call.points or 22) > 21))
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

    def _read_entries(self, cells: Cells) -> tuple[Moves, Wagers]:
        kind = self._wager(cells["wager_type"]) or Wager.MAIN
        staked, paid = self._stake("bet", cells), self._net("net", cells)
        adjustment = self._net("adjustment", cells).amount or None
        bet = min(staked.amounts, default=None)
        if kind not in ON_A_HAND:
            # Such a row's result and actions are in the words of its own wager.
            wagers = Wagers(bet, None, False, None, (), paid.amount, (), (None,), kind, paid.is_net)
            return Moves(None, (None,), False, False), wagers._replace(adjustment=adjustment)
        results = self._read("result", cells, self._results)
        if self.notation.results_for_house:
            results = tuple(_FOR_THE_PLAYER.get(result, result) for result in results)
        results = (paid.result,) if results == (None,) else results
        doubled, double = self._stake_or_flag("double", cells)
        side_bets, own_nets, unknown_side_bet = self._side_wagers(cells)
        insured, insurance, told = self._insurance(cells)
        if told is not None and "insurance" not in dict(own_nets):
            own_nets += (("insurance", told),)
        if bet and self.notation.inside_bet:
            stakes = dict(side_bets, insurance=insurance or ZERO)
            bet -= min(bet, sum(stakes.get(wager, ZERO) for wager in self.notation.inside_bet))
        # With no column for its stake, insurance that won or lost was half the bet.
        insured |= not self.sheet.has("insurance") and bool(dict(own_nets).get("insurance"))
        net, free = paid.amount, self._free(cells)
        if net is not None:
            net -= sum(own for wager, own in own_nets if wager in self.notation.inside_net)
        actions = self._read("actions", cells, self._actions) if self.notation.has_actions else None
        called = Action.EVEN_MONEY in word_cells.moves_named(cells["result"])
        if (called or self._marks(cells, "even_money")) and actions in (None, ((),)):
            actions = ((Action.EVEN_MONEY,),)
        moves = Moves(
            actions,
            self._read("player_total", cells, self._totals),
            doubled,
            surrendered=results == (Result.SURRENDER,) or self._marks(cells, "surrender"),
            split=kind is Wager.SPLIT or self._marks(cells, "split"),
            by_hand=word_cells.actions_by_hand(cells["actions"], self.layout.action_words),
            stakes=staked.amounts if len(staked.amounts) > 1 else (),
        )
        return moves, Wagers(
            bet,
            double,
            insured or bool(staked.insurance),
            insurance or staked.insurance,
            side_bets,
            net,
            own_nets,
            results,
            Wager.MAIN if kind is Wager.SPLIT else kind,
            paid.is_net,
            adjustment,
            unknown_side_bet,
            " ".join(filter(None, (staked.remark, paid.remark, _in_words(cells["result"])))),
            free,
            free is None and self.notation.has_free,
        )

    def _insurance(self, cells: Cells) -> tuple[bool, Money | None, Money | None]:
        """Whether it was taken, its stake, and its net where the same cell tells that too."""
        said = _INSURED.search(cells["actions"])
        for name, text in (("insurance", cells["insurance"]), ("actions", said[1] if said else "")):
            if text and (told := self._read(name, cells.changed(**{name: text}), self._settled)):
                return True, *told
        return *self._stake_or_flag("insurance", cells), None

    def _marks(self, cells: Cells, name: str) -> bool:
        if not (cell := cells[name]):
            return False
        among_notes = self.sheet.indexes(name) == self.sheet.indexes("note")
        return MARKS[name] in word_cells.moves_named(cell) or (not among_notes and _is_yes(cell))

    def _free(self, cells: Cells) -> Money | None:
        """A bare "yes" is as good as a blank: all that the house gives was free."""
        said, free = self._stake_or_flag("free", cells)
        return None if is_blank(cells["free"]) else free if said else ZERO

    def _side_wagers(
        self, cells: Cells
    ) -> tuple[tuple[tuple[str, Money], ...], tuple[tuple[str, Money], ...], bool]:
        """The side bets, the wagers' own nets, and whether there is a side bet of no known kind."""
        stakes = {name: sum(self._stake(name, cells).amounts, ZERO) for name in self._side_bets}
        nets = {wager: self._net(name, cells).amount for name, wager in self._own_nets}
        unknown = False
        if re.search(r"[1-9]", text := cells["side_bet"]):
            named = re.fullmatch(r"\s*(21 ?\+ ?3|\D*)\W*?([$€£]?[\d.,]+)\s*(\D*)", text)
            name = self._wager(
                cells["side_bet_type"].strip() or (named and named[1] + named[3]) or "?"
            )
            unknown = not named or name not in self.sheet.of_house.side_bets
            if named and name and not unknown:
                stakes[name] = sum(
                    self._stake("side_bet", cells.changed(side_bet=named[2])).amounts, ZERO
                )
                nets[name] = self._net("side_bet_net", cells).amount
        return (
            tuple([(name, stake) for name, stake in stakes.items() if stake]),
            tuple([(wager, net) for wager, net in nets.items() if net is not None]),
            unknown,
        )

    def _stake(self, name: str, cells: Cells) -> Staked:
        staked = self._read(name, cells, self._staked)
        if name in self.notation.in_cents:
            return staked._replace(amounts=tuple(Money(one // 100) for one in staked.amounts))
        return staked

    def _net(self, name: str, cells: Cells) -> Paid:
        paid = self._read(name, cells, self._paid)
        if name in self.notation.in_cents and paid.amount:
            return paid._replace(amount=Money(paid.amount // 100))
        return paid

    def _stake_or_flag(self, name: str, cells: Cells) -> tuple[bool, Money | None]:
        cell = cells[name]
        if not cell:
            return False, None
        if (flag := amount_cells.read_flag(cell)) is not None:
            return flag, None
        stake = next(iter(self._stake(name, cells).amounts), ZERO)
        return stake > 0, None if name in self.notation.flags else stake or None

    def _read(self, name: str, cells: Cells, read: Callable[[str], _Value]) -> _Value:
        cell = cells[name]
        try:
            return read(cell)
        except CellError as error:
            failure = Contradictory if isinstance(error, Contradiction) else Unreadable
            raise failure(
                f"column '{self.sheet.heading(name)}' has {quoted(cell)}: {error}", name
            ) from None
        except FileRefused as error:
            where = f"{self.sheet.file}:{cells.line}: column '{self.sheet.heading(name)}'"
            raise UpcardError(f"{where}: {error}") from None

    def _missing(self, side: str) -> Unreadable:
        names = [f"{side}_cards", f"{side}_total", f"{side}_up"]
        name = next(filter(self.sheet.has, names), names[0])
        return Unreadable(
            f"column '{self.sheet.heading(name)}' is blank: expected the {side}'s cards or total"
        )


def _is_yes(cell: str) -> bool:
    return bool(cell) and (cell.strip() == "1" or bool(amount_cells.read_flag(cell)))


def _in_words(result: str) -> str:
    """A result such as `DOUBLE_WIN` or `even money`, which also speaks of a move."""
    return result if kind_cells.moves_spoken_of(result) - {Action.SURRENDER} else ""
