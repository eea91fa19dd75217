"""A row's entries: its stakes, amounts, actions and results, without its cards or its place."""

import re
from collections.abc import Callable, Hashable
from functools import lru_cache, partial
from typing import NamedTuple, TypeVar

from audit.reading import amount_cells, kind_cells, money_cells, word_cells
from audit.reading.amount_cells import Mark
from audit.reading.cells import CellError, Contradiction, FileRefused, is_blank, quoted
from audit.reading.fields import MARKS
from audit.reading.kind_cells import ON_A_HAND, Wager
from audit.reading.layout import Layout
from audit.reading.money_cells import Paid, Staked
from audit.reading.rows import (
    ENTRY_FIELDS,
    Contradictory,
    Moves,
    Notation,
    Unreadable,
    Wagers,
)
from audit.reading.sheet import Cells, Sheet
from audit.reading.word_cells import Result
from blackjack.actions import Action
from blackjack.money import ZERO, Money
from support.errors import UpcardError

_Value = TypeVar("_Value")
_MOST_ENTRIES_KEPT = 20_000
_FOR_THE_PLAYER: dict[Result | None, Result] = {Result.WIN: Result.LOSE, Result.LOSE: Result.WIN}


class _Notation(NamedTuple):
    """The part of a file's `Notation` that bears on entries."""

    blank_is_push: bool
    decimal: Mark | None
    flags: frozenset[str]
    has_actions: bool
    has_free: bool
    in_cents: frozenset[str]
    inside_bet: frozenset[str]
    inside_net: frozenset[str]
    results_for_house: bool


class EntryReader:
    def __init__(self, sheet: Sheet, notation: Notation, layout: Layout) -> None:
        self.sheet, self.layout = sheet, layout
        self.notation = _Notation(*(getattr(notation, name) for name in _Notation._fields))
        # A log uses the same few stakes and words over and over.
        cached = lru_cache(maxsize=4096)
        self._staked = cached(partial(money_cells.read_staked, mark=notation.decimal))
        self._paid = cached(partial(money_cells.read_paid, mark=notation.decimal))
        self._settled = cached(partial(money_cells.read_settled, mark=notation.decimal))
        self._actions = cached(partial(word_cells.read_actions, own_words=layout.action_words))
        self._totals = cached(word_cells.read_totals)
        self._results = cached(partial(word_cells.read_results, own_words=layout.result_words))
        self._wager = cached(partial(kind_cells.read_wager, side_bets=sheet.of_house.side_bets))
        self._has_lammers = sheet.of_house.has_lammers
        self._side_bets = [name for name in sheet.of_house.side_bets if sheet.has(name)]
        self._own_nets = [
            (name, wager) for name, wager in sheet.own_nets.items() if sheet.has(name)
        ]
        self.fields = tuple(filter(sheet.has, (*ENTRY_FIELDS, *sheet.of_house.names)))
        self._entry_cells = sheet.picker(self.fields or ENTRY_FIELDS)
        # Opening a log reads its sample under several notations, which mostly agree on entries.
        self._entries: dict[Hashable, tuple[Moves, Wagers]] = sheet.entries_read[self.notation]

    def entries(self, cells: Cells) -> tuple[Moves, Wagers]:
        """All that a row records but its cards and its place."""
        if (key := (self._entry_cells(cells), cells["wager_type"])) not in self._entries:
            if len(self._entries) > _MOST_ENTRIES_KEPT:
                self._entries.clear()
            self._entries[key] = self._read_entries(cells)
        return self._entries[key]

    def _read_entries(self, cells: Cells) -> tuple[Moves, Wagers]:
        kind = self._wager(cells["wager_type"]) or Wager.MAIN
        staked, paid = self._stake("bet", cells), self._net("net", cells)
        adjustment = self._net("adjustment", cells).amount or None
        bet = min(staked.amounts, default=None)
        if kind not in ON_A_HAND:
            # Such a row's result and actions are in the words of its own wager.
            wagers = Wagers(bet, None, False, None, (), paid.amount, (), (None,), kind, paid.is_net)
            return Moves(None, (None,), False, False), wagers._replace(adjustment=adjustment)
        results = read_cell(self.sheet, "result", cells, self._results)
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
        actions = (
            read_cell(self.sheet, "actions", cells, self._actions)
            if self.notation.has_actions
            else None
        )
        called = Action.EVEN_MONEY in word_cells.moves_named(cells["result"])
        if (called or self._marks(cells, "even_money")) and actions in (None, ((),)):
            actions = ((Action.EVEN_MONEY,),)
        moves = Moves(
            actions,
            read_cell(self.sheet, "player_total", cells, self._totals),
            doubled,
            surrendered=(Result.SURRENDER,) in (results, (paid.result,))
            or self._marks(cells, "surrender"),
            split=kind is Wager.SPLIT or self._marks(cells, "split"),
            by_hand=word_cells.actions_by_hand(cells["actions"], self.layout.action_words),
            stakes=staked.amounts if len(staked.amounts) > 1 else (),
            switched=self._switched(cells),
            free=word_cells.says_free(cells["actions"]) if self._has_lammers else None,
        )
        # One hand of a split may be blank because another carries the money of both.
        split = moves.split or any(Action.SPLIT in own for own in actions or ())
        if self.notation.blank_is_push and not (cells["net"] or split):
            net = ZERO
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
            told is not None,
        )

    def _insurance(self, cells: Cells) -> tuple[bool, Money | None, Money | None]:
        """Whether it was taken, its stake, and its net where the same cell tells that too."""
        said = money_cells.insurance_told(cells["actions"])
        for name, text in (("insurance", cells["insurance"]), ("actions", said)):
            if text and (
                told := read_cell(self.sheet, name, cells.changed(**{name: text}), self._settled)
            ):
                return True, *told
        return *self._stake_or_flag("insurance", cells), None

    def _marks(self, cells: Cells, name: str) -> bool:
        if not (cell := cells[name]):
            return False
        among_notes = self.sheet.indexes(name) == self.sheet.indexes("note")
        return MARKS[name] in word_cells.moves_named(cell) or (not among_notes and is_yes(cell))

    def _switched(self, cells: Cells) -> bool | None:
        if not (cell := cells["switch"].strip()):
            return None
        if self._marks(cells, "switch") or cell.casefold() in ("w", "sw"):
            return True
        among_notes = self.sheet.indexes("switch") == self.sheet.indexes("note")
        says_no = cell == "0" or amount_cells.read_flag(cell) is False
        return False if says_no and not among_notes else None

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
        staked = read_cell(self.sheet, name, cells, self._staked)
        if name in self.notation.in_cents:
            return staked._replace(amounts=tuple(Money(one // 100) for one in staked.amounts))
        return staked

    def _net(self, name: str, cells: Cells) -> Paid:
        paid = read_cell(self.sheet, name, cells, self._paid)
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


def read_cell(sheet: Sheet, name: str, cells: Cells, read: Callable[[str], _Value]) -> _Value:
    """What `read` makes of the field's cell. A failure names the column."""
    cell = cells[name]
    try:
        return read(cell)
    except CellError as error:
        failure = Contradictory if isinstance(error, Contradiction) else Unreadable
        raise failure(f"column '{sheet.heading(name)}' has {quoted(cell)}: {error}", name) from None
    except FileRefused as error:
        where = f"{sheet.file}:{cells.line}: column '{sheet.heading(name)}'"
        raise UpcardError(f"{where}: {error}") from None


def is_yes(cell: str) -> bool:
    return bool(cell) and (cell.strip() == "1" or bool(amount_cells.read_flag(cell)))


def _in_words(result: str) -> str:
    """A result such as `DOUBLE_WIN` or `even money`, which also speaks of a move."""
    return result if kind_cells.moves_spoken_of(result) - {Action.SURRENDER} else ""
