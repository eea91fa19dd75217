"""Rundowns that have no row for each hand: spots side by side, or the dealer on a row apart."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from audit.reading.cells import is_blank
from audit.reading.column_contents import Column, Sample
from audit.reading.fields import LOOSE, fields_named
from audit.reading.layout import Layout

Record = tuple[int, list[str]]
Hand = tuple[int, dict[str, str]]  # its line, and its cells by header

_SPOT = re.compile(
    r"(?:(spot|seat|box|pos(?:ition)?|player|hand|бокс|[spbh])\W{0,2})?(?<!\d)(\d)(?![\d+])\W*",
    re.I,
)
_SPOT_IN_NOTE = re.compile(r"\b(?:spot|seat|box|pos|бокс)\W{0,2}(\d)\b", re.I)
_DEALER = re.compile(r"\s*(dealer|dlr|d|bank|banker|house|croupier|дилер|крупье)\W*", re.I)
_OF_A_HAND = frozenset({"player_cards", "first_cards", "drawn_cards"})
_DEALERS = ("dealer_cards", "dealer_total")
_MOST_ROWS_HELD = 200


class Rundown(NamedTuple):
    hands: Callable[[Iterable[Record]], Iterator[Hand]]
    notice: str


def rundown_of(names: Sequence[str], sample: Sample, layout: Layout) -> Rundown | None:
    """How to make a row for each hand, if the file has one of these shapes."""
    columns = [Column(at, name, sample, layout) for at, name in enumerate(names)]
    numbered = any("round" in fields_named(c.name) and not _holds_hands(c) for c in columns)
    if spots := _spots(columns):
        notice = "the spots stand side by side, so each line is read as a hand for each of them"
        return Rundown(partial(_by_spot, names, spots, numbered), notice)
    # Where the dealer's hand has a column, a `D` in another is a double and not the dealer.
    if any(fields_named(name).get(field, LOOSE) < LOOSE for name in names for field in _DEALERS):
        return None
    for who in (column for column in columns if "actions" not in fields_named(column.name)):
        if 0.1 <= who.share(_DEALER.fullmatch) <= 0.55 and (
            moved := _dealers_columns(columns, who)
        ):
            notice = (
                f"the rows that '{who.name}' gives to the dealer are read as the dealer's hands"
            )
            rounds = [
                c.index for c in columns if "round" in fields_named(c.name) and c.index not in moved
            ]
            first = bool(_DEALER.fullmatch(next(filter(None, who.cells))))
            apart = _DealerApart(names, who.index, moved, rounds[:1], first)
            return Rundown(apart.hands, notice)
    return None


def _holds_hands(column: Column) -> bool:
    return (column.fit("player_cards") or 0) > 0.5


def _spots(columns: Sequence[Column]) -> dict[int, tuple[str, str]]:
    """For each column that every spot has one of: its seat, and its header without the seat."""
    plain = [_SPOT.sub(" ", column.name.replace("_", " "), 1).strip() for column in columns]
    repeated = {name for name, times in Counter(plain).items() if name and times > 1}
    meanings = {field for name in repeated for field in fields_named(name)}
    if not (
        meanings & {"bet", "net", "result"}
        and meanings & {"player_cards", "player_total", "first_cards"}
    ):
        return {}
    spots, seen = {}, Counter[str]()
    for column, name in zip(columns, plain, strict=True):
        if name in repeated:
            seen[name] += 1
            label = _SPOT.search(column.name.replace("_", " "))
            seat = label[2] if label else str(seen[name])
            # `Hand 1` and `Hand 2` may be two spots or a split, as seats 1a and 1b may.
            lettered = label and (label[1] or "").lower() in ("hand", "h")
            spots[column.index] = "1" + chr(ord("a") + seen[name] - 1) if lettered else seat, name
    return spots


def _by_spot(
    names: Sequence[str],
    spots: dict[int, tuple[str, str]],
    numbered: bool,
    records: Iterable[Record],
) -> Iterator[Hand]:
    for line, cells in records:
        shared = {name: cells[at] for at, name in enumerate(names) if name and at not in spots}
        seats: dict[str, dict[str, str]] = {}
        for at, (seat, name) in spots.items():
            seats.setdefault(seat, {})[name] = cells[at]
        for seat, own in seats.items():
            if not all(map(is_blank, own.values())):
                told = {
                    name: cell if _is_about(cell, seat) else "" for name, cell in shared.items()
                }
                yield line, ({} if numbered else {"round": str(line)}) | told | {"seat": seat} | own


def _is_about(note: str, seat: str) -> bool:
    """A note that names its spots says nothing of the others."""
    named = _SPOT_IN_NOTE.findall(note)
    return not named or seat in named or not seat.isdecimal()


def _dealers_columns(columns: Sequence[Column], who: Column) -> list[int]:
    """The columns of cards and totals that the dealer's rows fill too."""
    rows = [(line, cells) for line, cells in who.sample if _DEALER.fullmatch(cells[who.index])]
    own = [Column(column.index, column.name, rows, column.layout) for column in columns]
    cards = [
        c.index
        for c in own
        if fields_named(c.name).keys() & _OF_A_HAND
        and c is not who
        and (c.fit("drawn_cards") or 0) > 0.6
        and ("round" not in fields_named(c.name) or _holds_hands(c))
    ]
    totals = [c.index for c in own if c.words & {"total", "score"} and c.values and c.may_be_totals]
    return sorted({*cards, *totals})


class _DealerApart(NamedTuple):
    names: Sequence[str]
    who: int
    moved: list[int]
    round_at: list[int]  # the column of round numbers, if there is one
    dealer_first: bool

    def hands(self, records: Iterable[Record]) -> Iterator[Hand]:
        for rows in self._rounds(records):
            dealers = [cells for _, cells in rows if self._is_dealers(cells)]
            # The dealer may have a row for the up card, and a later one for the whole hand.
            theirs = {
                f"Dealer {self.names[at]}": dealers[-1][at] if dealers else "" for at in self.moved
            }
            for line, cells in rows:
                if not self._is_dealers(cells):
                    yield line, self._with_details(cells, rows) | theirs

    def _with_details(self, cells: list[str], rows: list[Record]) -> dict[str, str]:
        own = {"seat" if at == self.who else name: cells[at] for at, name in enumerate(self.names)}
        for at, name in enumerate(self.names):
            of_round = fields_named(name).keys() & {"round", "time", "date", "table", "shoe"}
            if of_round and at not in (self.who, *self.moved) and not cells[at].strip():
                own[name] = rows[0][1][at]
        return own if self.round_at else {"round": str(rows[0][0])} | own

    def _is_dealers(self, cells: list[str]) -> bool:
        return bool(_DEALER.fullmatch(cells[self.who]))

    def _rounds(self, records: Iterable[Record]) -> Iterator[list[Record]]:
        rows: list[Record] = []
        for line, cells in records:
            if not any(map(str.strip, cells)):
                continue
            if rows and (self._starts_a_round(cells, rows) or len(rows) > _MOST_ROWS_HELD):
                yield rows
                rows = []
            rows.append((line, cells))
        if rows:
            yield rows

    def _starts_a_round(self, cells: list[str], rows: list[Record]) -> bool:
        for at in self.round_at:
            return cells[at].strip() not in ("", rows[0][1][at].strip())
        return self._is_dealers(cells if self.dealer_first else rows[-1][1])
