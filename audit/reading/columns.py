"""Deciding which column is which field, from its header and its contents together."""

import re
import shlex
from bisect import insort
from collections.abc import Iterator
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from audit.reading import refusals
from audit.reading.cells import LETTERED, are_lettered, is_blank
from audit.reading.column_contents import Column, Sample
from audit.reading.fields import (
    BALANCES,
    CARDS,
    DATE,
    FIELDS,
    KINDS,
    LOOSE,
    MARKS,
    NETS,
    OWN_NETS,
    PLACE,
    TOTALS,
    WORDED,
    fields_named,
    header_key,
)
from audit.reading.header import Header
from audit.reading.header_words import fields_worded
from audit.reading.layout import Layout, headers_of
from audit.reading.money_cells import is_doubled
from audit.reading.word_cells import Result, moves_named
from blackjack.toml_file import nearest
from support.errors import UpcardError

_AGREES = 0.6
_ADVICE = re.compile(r"(?i)basic|book|strat|corr|optim|best|should|recom|advi|expect|\bbs\b|dealer")
_NO_NET = re.compile(r"(?i)run|cum|theo|exp|due|corr|should|avg|aver|tip|toke|jackp|prog|sess|shoe")
_PARTS = ("first_cards", "hole_card", "drawn_cards")


class Join(Enum):
    """How several columns make one field."""

    TEXT = auto()
    DATE_AND_TIME = auto()
    GAMING_DAY = auto()  # a date that runs on past midnight, then a time
    WON_AND_LOST = auto()  # then any note, which may call a push
    RAISED = auto()  # the first bet, then the whole stake
    BALANCES = auto()  # before, then after


class Found(NamedTuple):
    """The column or columns of one field."""

    indexes: tuple[int, ...]
    results: tuple[Result, ...] = ()  # for 0/1 columns, the result that each marks
    join: Join = Join.TEXT


def find_columns(
    file: str, header: Header, sample: Sample, layout: Layout, notices: list[str] | None = None
) -> dict[str, Found]:
    refusals.check_widths(file, header, sample)
    finder = _Finder(file, header, sample, layout)
    finder.find()
    if notices is not None:
        notices += finder.notices
    return finder.found


class _Finder:
    def __init__(self, file: str, header: Header, sample: Sample, layout: Layout) -> None:
        self.file, self.header, self.layout = file, header, layout
        self.columns = [Column(at, name, sample, layout) for at, name in enumerate(header.names)]
        self.found = _from_layout(file, header, layout)
        self.settled = {*layout.columns, *layout.constants}
        self.notices: list[str] = []

    @property
    def free(self) -> list[Column]:
        taken = {index for one in self.found.values() for index in one.indexes}
        return [column for column in self.columns if column.index not in taken]

    def find(self) -> None:
        for side in ("player", "dealer"):
            self._join_cards(side)
        self._totals_by_neighbour()
        # Fields with contents to confirm choose first: `Dealer` is a name only if it is no hand.
        self._wagers_by_their_money()
        self._wager_type_by_contents()
        for field in (*self.layout.of_house.names, *FIELDS, DATE):
            if self._is_open(field) and (column := self._best(field)):
                self.found[field] = Found((column.index,))
        self._cards_by_contents()
        self._bet_beside_a_net()
        self._net_by_its_word()
        self._actions_by_contents()
        self._moves_among_notes()
        self._double_by_the_total_bet()
        self._hands_of_lettered_rounds()
        self._up_cards_misnamed()
        for field, one in self.found.items():
            if (
                len(one.indexes) == 1
                and not one.results
                and field not in (*PLACE, *KINDS, *MARKS, DATE)
            ):
                refusals.check_contents(self.file, field, self.columns[one.indexes[0]])
        self._join_time()
        self._join_net()
        given = [
            f"{field}={name}"
            for field, named in self.layout.columns.items()
            if not isinstance(named, dict)
            for name in headers_of(named) or [""]
        ]
        fields = {*self.found, *self.layout.constants}
        unsure = [*self.free, *filter(None, map(self._column, ("player", "dealer", "hand")))]
        refusals.check_both_sides(self.file, self.header, fields, unsure, given)

    def _is_open(self, field: str) -> bool:
        return field not in self.settled and field not in self.found

    def _column(self, field: str) -> Column | None:
        return self.columns[self.found[field].indexes[0]] if field in self.found else None

    def _best(self, field: str) -> Column | None:
        named = {c: meanings[field] for c in self.free if field in (meanings := self._meanings(c))}
        ranked: list[tuple[tuple[bool, int], int, Column]] = []
        for column in sorted(named, key=named.__getitem__):
            # Trying a column's cells is slow, and its contents cannot make up for its header.
            if ranked and ranked[0][0] < (False, named[column]):
                break
            if (rank := self._rank(field, column)) is not None:
                insort(ranked, (rank, column.index, column))
        if len(ranked) > 1 and ranked[0][0] == ranked[1][0]:
            one, other = ranked[0][2], ranked[1][2]
            # Which of two names or times is shown changes no verdict.
            harmless = field == "note" or (
                field in (*PLACE, *KINDS, DATE) and ranked[0][0][1] >= WORDED
            )
            if one.values and one.cells != other.cells and not harmless:
                raise self._both(field, one, other)
        return ranked[0][2] if ranked else None

    def _both(self, field: str, one: Column, other: Column) -> UpcardError:
        advice = f"choose with --column {shlex.quote(f'{field}={one.name}')}"
        return UpcardError(
            f"{self.file}: '{one.name}' (column {one.index + 1}) and '{other.name}' (column"
            f" {other.index + 1}) could both be {field};"
            f" {'rename one' if one.name == other.name or field == DATE else advice}"
        )

    def _meanings(self, column: Column) -> dict[str, int]:
        return self.layout.of_house.named(column.name) or fields_named(column.name)

    def _rank(self, field: str, column: Column) -> tuple[bool, int] | None:
        """How good a claim the column has to the field, lower being better; None for no claim."""
        meanings = self._meanings(column)
        rank, fit = meanings[field], column.fit(field)
        if (field == "round" and "hand" in column.words | meanings.keys()) or header_key(
            column.name
        ) == "no":
            return (False, rank) if field == "round" and self._numbers_rounds(column) else None
        if rank >= WORDED or field in (*KINDS, *MARKS, "side_bet"):
            # Ids can look like totals or single cards, so those readings are a last resort.
            may_be_id = any(meaning in PLACE for meaning in meanings)
            if may_be_id and field in TOTALS and field.replace("total", "cards") in self.found:
                return None
            if may_be_id and field == "dealer_cards" and (column.fit("player_cards") or 0) < 0.5:
                return None
            if field in TOTALS and rank == LOOSE and not column.may_be_totals:
                return None
            if fit is None:
                return None if rank == LOOSE or may_be_id else (True, rank)
            return (False, rank) if fit >= _AGREES or self._mixes_cards(field, column) else None
        if fit is not None and fit < 0.5 and not self._mixes_cards(field, column):
            others = (other for other in meanings if other != field and other not in PLACE)
            if field == "hand" or any((column.fit(other) or 0) >= _AGREES for other in others):
                return None
        return fit is None, rank

    def _mixes_cards(self, field: str, column: Column) -> bool:
        """Whether hands are given by their cards in some rows and by a total in the rest."""
        cards = column.fit("player_cards") or 0
        return (
            field.endswith("_cards") and cards >= 0.2 and cards + (column.fit(TOTALS[0]) or 0) > 0.9
        )

    def _numbers_rounds(self, column: Column) -> bool:
        """Whether `Hand #` counts rounds, and not a split's hands or the file's rows."""
        if not column.values or column.counts_split_hands:
            return False
        dealer = self._column("dealer_cards") or self._column("dealer_total")
        clocks = [c for c in self.columns if "time" in fields_named(c.name) and c.fit("time")]
        numbers = [LETTERED.sub(r"\1", cell) for cell in column.cells]
        rows = zip(numbers, *(c.cells for c in (dealer, *clocks[:1]) if c), strict=True)
        # Neighbours that share the dealer's hand, and the time, are one round whatever their ids.
        together = [(a[0], b[0]) for a, b in pairwise(rows) if a[1:] == b[1:] and all(a) and all(b)]
        apart = sum(one != other for one, other in together)
        return (
            max(column.values.values()) > 2
            or apart * 5 <= len(column.cells)
            or apart * 2 < len(together)
        )

    def _sides(self) -> Iterator[tuple[Column, str]]:
        """Each free column with whose it is, by its header or else by its neighbour."""
        side, free = "player", self.free
        of_cards = {*_PARTS, *CARDS}
        cards = [c for c in self.columns if fields_named(c.name).keys() & of_cards and c.hands]
        dealers = [
            c for c in cards if c.words & {"dealer", "house", "hole"} and "up" not in c.words
        ]
        for column in self.columns:
            # The up card often stands among the player's columns, as it is seen before the hits.
            early = any(other.index > column.index for other in dealers)
            if column in cards and "player" in column.words:
                side = "player"
            elif column in dealers or (column in cards and "up" in column.words and not early):
                side = "dealer"
            if column in free:
                named = {"player", "dealer"} & column.words or {
                    "dealer" if "up" in column.words else side
                }
                yield column, min(named) if len(named) == 1 else side

    def _join_cards(self, side: str) -> None:
        """Make a hand from columns such as `Up`, `Hole` and `Draws`, or `Card 1` to `Card 5`."""
        field = f"{side}_cards"
        in_parts = any(fields_named(column.name).keys() & _PARTS for column in self.free)
        if not (in_parts and self._is_open(field)):
            return
        own = [column for column, whose in self._sides() if whose == side]
        parts = [
            column
            for column in own
            if fields_named(column.name).keys() & _PARTS and _may_hold_cards(column)
        ]
        whole = [
            column
            for column in own
            if column not in parts
            and fields_named(column.name).keys() & {field, "player_cards"}
            and (column.fit("player_cards") or 0) >= _AGREES
        ]
        drawn = [c for c in parts if "drawn_cards" in fields_named(c.name) and c.values]
        if whole:
            if not drawn or any(column.most_cards > 2 for column in whole):
                return
            parts = [whole[0], *drawn]
        elif side == "dealer" and self._is_open("dealer_up"):
            up = next((c for c in own if "dealer_up" in fields_named(c.name) and c.hands), None)
            if up and parts and not any("first_cards" in fields_named(c.name) for c in parts[:1]):
                parts.insert(0, up)
                self.found["dealer_up"] = Found((up.index,))
        # The first two cards alone are not the hand, whose total may be beside them.
        if len(parts) > 2 or (len(parts) == 2 and (drawn or parts[-1].most_cards > 1)):
            self.found[field] = Found(tuple(column.index for column in parts))

    def _totals_by_neighbour(self) -> None:
        """A bare `Total` is that of the cards to its left."""
        bare = [
            column
            for column in self.free
            if column.words
            and column.words <= {"total", "score", "final", "N"}
            and (column.fit("player_total") or 0) >= _AGREES
            and column.share(lambda cell: re.search(r"\b(1[2-9]|2\d)\b", cell)) > 0.5
        ]
        named = {f for c in self.free for f, rank in fields_named(c.name).items() if rank < LOOSE}
        sides = dict(self._sides()) if bare else {}
        for column in bare:
            if self._is_open(field := f"{sides[column]}_total") and field not in named:
                self.found[field] = Found((column.index,))

    def _cards_by_contents(self) -> None:
        """`Cards Dealt To Player` is the player's hand if it holds hands and nothing else is."""
        for side in ("player", "dealer"):
            field = f"{side}_cards"
            if not self._is_open(field):
                continue
            own = [
                column
                for column, whose in self._sides()
                if whose == side
                and column.words & {side, "cards", "hand"}
                and "first" not in column.words
                and (column.fit(field if "dealer_up" in self.found else "player_cards") or 0)
                >= _AGREES
                and column.most_cards > (2 if f"{side}_total" in self.found else 1)
            ]
            if len(own) == 1:
                self.found[field] = Found((own[0].index,))

    def _wagers_by_their_money(self) -> None:
        """No stake has a sign, so an `Ins` column with signs holds what insurance won and lost."""
        bets = [
            column for column in self.columns if fields_named(column.name).get("bet", LOOSE) < LOOSE
        ]
        for column in self.free:
            for field in fields_named(column.name).keys() & OWN_NETS.values():
                net = f"{field}_net"
                named = any(net in fields_named(other.name) for other in self.free)
                signed = column.is_signed and not any(bet.is_signed for bet in bets)
                if signed and self._is_open(field) and self._is_open(net) and not named:
                    self.found[net] = Found((column.index,))

    def _bet_beside_a_net(self) -> None:
        """Where another column is the net, a bare `Amount` is the stake."""
        bare = [c for c in self.free if c.words == {"amount"} and c.fit("bet") and not c.is_signed]
        if self._is_open("bet") and "net" in self.found and len(bare) == 1:
            self.found["bet"] = Found((bare[0].index,))

    def _actions_by_contents(self) -> None:
        """A column of moves under any header, if it is not advice and it agrees with the cards."""
        cards = self._column("player_cards")
        if cards is None:
            return
        cards = self._joined("player_cards")
        own = [c for c in self.free if not _ADVICE.search(c.name) and c.records_moves_of(cards)]
        if self._is_open("actions") and len(own) == 1:
            self.found["actions"] = Found((own[0].index,))

    def _joined(self, field: str) -> Column:
        """The field's columns as one."""
        parts = (self.columns[index].cells for index in self.found[field].indexes)
        texts = (
            " ".join(cell for cell in row if not is_blank(cell)) for row in zip(*parts, strict=True)
        )
        return Column(0, field, [(0, [text]) for text in texts], self.layout)

    def _net_by_its_word(self) -> None:
        """Beside a bet, money under a word such as "paid" will do. The amounts are tried later."""
        own = [
            column
            for column in self.free
            if column.words & {"net", "paid", "win"}
            and not _NO_NET.search(column.name)
            and not column.words & {"insurance", "side", "balance", "N"}
            and not fields_named(column.name)
            and column.looks_like_money
        ]
        balances = all(field in self.found for field in BALANCES)
        if self._is_open("net") and "bet" in self.found and len(own) == 1 and not balances:
            self.found["net"] = Found((own[0].index,))

    def _double_by_the_total_bet(self) -> None:
        """With no other record of doubles, a `Final Bet` of twice the first is one."""
        bet = self._column("bet")
        if (
            not (bet and self._is_open("double") and "player_cards" in self.found)
            or "actions" in self.found
        ):
            return
        cards = self._joined("player_cards")
        for column in (
            c for c in self.free if "bet" in fields_named(c.name) and c.words & {"total", "final"}
        ):
            rows = zip(bet.cells, column.cells, cards.cells, strict=True)
            doubled = [hand for first, whole, hand in rows if is_doubled(first, whole)]
            three = Column(0, "", [(0, [hand]) for hand in doubled], self.layout).hands
            if three and all(len(hand) == 3 for hand in three):
                self.found["double"] = Found((bet.index, column.index), join=Join.RAISED)

    def _hands_of_lettered_rounds(self) -> None:
        """In rounds numbered 12a and 12b, the letter is the number of a split's hand."""
        rounds = self._column("round")
        if rounds and self._is_open("hand") and are_lettered(rounds.cells):
            self.found["hand"] = Found((rounds.index,))

    def _wager_type_by_contents(self) -> None:
        """Without it, each row of insurance would be taken for a hand that was paid 2:1."""
        own = [column for column in self.free if column.names_wagers]
        if self._is_open("wager_type") and len(own) == 1:
            self.found["wager_type"] = Found((own[0].index,))

    def _moves_among_notes(self) -> None:
        """A remark that is just "Surrender" records one, where no column of actions ever does."""
        note, actions = self._column("note"), self._column("actions")
        if note is None:
            return
        moves = {move for cell in note.values for move in moves_named(cell)}
        for field, move in MARKS.items():
            if move in moves and self._is_open(field) and not (actions and actions.has_move(move)):
                self.found[field] = Found((note.index,))

    def _up_cards_misnamed(self) -> None:
        """No dealer finishes on 11 or less, so a column that never passes 11 holds up cards."""
        for field in ("dealer_total", "dealer_cards"):
            column = self._column(field)
            if column is None or len(self.found[field].indexes) > 1 or len(column.values) < 3:
                continue
            high = column.share(lambda cell: re.search(r"1[2-9]|[2-9]\d", cell))
            single = (column.fit("dealer_up") or 0) > 0.9 and column.most_cards == 1 and not high
            if single and "dealer_up" not in self.found:
                self.found["dealer_up"] = self.found.pop(field)
                self.notices.append(
                    f"'{column.name}' never holds more than one card's value, so it is read as the"
                    " dealer's up card"
                )

    def _join_time(self) -> None:
        date = self._column(DATE)
        self.found.pop(DATE, None)
        if date is None or "time" in self.settled:
            return
        times = self.found.get("time", Found(())).indexes
        if any(len(cell.strip()) > 12 for index in times for cell in self.columns[index].values):
            return
        if not any(self.columns[index].values for index in times):
            self.found["time"] = Found((date.index,))
        else:
            join = Join.GAMING_DAY if "gaming" in date.words else Join.DATE_AND_TIME
            self.found["time"] = Found((date.index, *times), join=join)

    def _join_net(self) -> None:
        for field in NETS:
            won = self._column(field)
            if won is None or field in self.settled or won.words & {"loss", "net"}:
                continue
            whose = won.words & {"insurance", "side"}
            lost = [
                column
                for column in self.free
                if "lost" in fields_worded(column.name)
                and column.words & {"insurance", "side"} == whose
                and column.fit("lost")
            ]
            if lost and won.words & {"win", "paid"} and (whose or field == "net"):
                notes = (
                    self.found["note"].indexes[:1]
                    if field == "net" and "note" in self.found
                    else ()
                )
                indexes = won.index, lost[0].index, *notes
                self.found[field] = Found(indexes, join=Join.WON_AND_LOST)
        if self._is_open("net") and all(field in self.found for field in BALANCES):
            balances = tuple(self.found[field].indexes[0] for field in BALANCES)
            self.found["net"] = Found(balances, join=Join.BALANCES)


def _may_hold_cards(column: Column) -> bool:
    """A late card's column may be empty, or hold 0 for no card."""
    return (
        column.share(lambda c: c.strip() != "0" and column.misfit("drawn_cards", c)) < 1 - _AGREES
    )


def _from_layout(file: str, header: Header, layout: Layout) -> dict[str, Found]:
    def index_of(field: str, name: str) -> int:
        for same in (str.strip, str.casefold, header_key):
            matches = [i for i, own in enumerate(header.names) if own and same(own) == same(name)]
            if len(matches) == 1:
                return matches[0]
            if matches:
                raise UpcardError(
                    f"{file}:{header.line}: {len(matches)} columns are headed '{name}'; rename one"
                )
        raise UpcardError(
            f"{file}:{header.line}: no column is headed '{name}', which is given for {field}"
            f" (nearest: {nearest(name, header.names or [''])})\n{refusals.headers_found(header)}"
        )

    return {
        field: Found(
            tuple(index_of(field, name) for name in headers_of(columns)),
            tuple(columns) if isinstance(columns, dict) else (),
        )
        for field, columns in layout.columns.items()
        if columns
    }
