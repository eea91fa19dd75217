"""Deciding which column is which field, from its header and its contents together."""

import shlex
import zlib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from audit.reading import amount_cells, card_cells, word_cells
from audit.reading.cells import CellError, FileRefused, is_blank, quoted
from audit.reading.fields import (
    DATE,
    FIELDS,
    LOOSE,
    NETS,
    PLACE,
    STAKES,
    TOTALS,
    fields_named,
    header_key,
)
from audit.reading.header import Header
from audit.reading.layout import Layout, headers_of
from audit.reading.word_cells import Result
from blackjack.toml_file import nearest
from support.errors import UpcardError

Sample = Sequence[tuple[int, list[str]]]

_VALUES_TRIED = 120
_ENOUGH_TO_JUDGE = 5
_SIDES = (("player_cards", "player_total"), ("dealer_cards", "dealer_total"))


class Found(NamedTuple):
    """The column or columns of one field."""

    indexes: tuple[int, ...]
    results: tuple[Result, ...] = ()  # for 0/1 columns, the result that each marks


@dataclass
class _Column:
    index: int
    name: str
    sample: Sample
    layout: Layout

    @cached_property
    def values(self) -> dict[str, int]:
        """Some of the filled cells with their counts, chosen without regard to row order."""
        counts = Counter(cells[self.index] for _, cells in self.sample)
        spread = sorted(counts, key=lambda cell: zlib.crc32(cell.encode(errors="replace")))
        return {cell: counts[cell] for cell in spread[:_VALUES_TRIED] if not is_blank(cell)}

    @cached_property
    def card_style(self) -> card_cells.CardStyle:
        style = card_cells.style_of(self.values, decimal_comma=False)
        return style._replace(one_to_13=True)

    def misfit(self, field: str, cell: str) -> str | None:
        try:
            return _MISFITS.get(field, lambda column, cell: None)(self, cell)
        except CellError as error:
            return str(error)
        except FileRefused:
            return None  # of the right kind; the replay refuses it with its line

    def fit(self, field: str) -> float | None:
        """The share of the cells that suit the field; None when there are none."""
        if not self.values:
            return None
        if field == "hand" or (field == "round" and fields_named(self.name)[field] == LOOSE):
            small = all(not c.strip().isdecimal() or len(c.strip()) < 2 for c in self.values)
            if not (small if field == "hand" else self._numbers_rounds(small=small)):
                return 0
        good = sum(count for cell, count in self.values.items() if not self.misfit(field, cell))
        return good / sum(self.values.values())

    def _numbers_rounds(self, *, small: bool) -> bool:
        """Rows share a round's number. Among a box's hands, the first is much the commonest."""
        counts = [self.values[cell] for cell in sorted(self.values)]
        return max(counts) > 1 and not (small and counts[0] * 5 >= sum(counts) * 2)


def _hand_of(fewest: int) -> Callable[[_Column, str], str | None]:
    def misfit(column: _Column, cell: str) -> str | None:
        hands = card_cells.read_hands(cell, column.card_style)
        return None if len(hands[0]) >= fewest else "expected a whole hand, such as AS 10H 4D"

    return misfit


def _read_by(read: Callable[[_Column, str], object]) -> Callable[[_Column, str], str | None]:
    def misfit(column: _Column, cell: str) -> None:
        read(column, cell)

    return misfit


def _stake_or_flag(column: _Column, cell: str) -> object:
    return amount_cells.read_flag(cell) is not None or amount_cells.read_stake(cell, None)


_MISFITS = {
    "player_cards": _hand_of(2),
    "dealer_cards": _hand_of(1),
    "dealer_up": _read_by(lambda column, cell: card_cells.read_card(cell, column.card_style)),
    "actions": _read_by(lambda c, cell: word_cells.read_actions(cell, c.layout.action_words)),
    "result": _read_by(lambda c, cell: word_cells.read_results(cell, c.layout.result_words)),
    **dict.fromkeys(TOTALS, _read_by(lambda column, cell: word_cells.read_totals(cell))),
    **dict.fromkeys(STAKES, _read_by(_stake_or_flag)),
    **dict.fromkeys(NETS, _read_by(lambda column, cell: amount_cells.read_net(cell, None))),
}


def find_columns(file: str, header: Header, sample: Sample, layout: Layout) -> dict[str, Found]:
    columns = [_Column(index, name, sample, layout) for index, name in enumerate(header.names)]
    found = _from_layout(file, header, layout)
    settled = {*layout.columns, *layout.constants}
    taken = {index for one in found.values() for index in one.indexes}
    free = [column for column in columns if column.index not in taken and fields_named(column.name)]
    # Fields with contents to confirm choose first: `Dealer` is a name only if it is no hand.
    for field in (*FIELDS, DATE):
        if field not in settled and (column := _best(file, field, free, found)):
            found[field] = Found((column.index,))
            free.remove(column)
    for field, one in found.items():
        if len(one.indexes) == 1 and not one.results and field not in PLACE:
            _check_contents(file, field, columns[one.indexes[0]])
    if (date := found.pop(DATE, None)) and "time" not in settled:
        times = found.get("time", Found(())).indexes
        dated = any(len(cell.strip()) > 12 for index in times for cell in columns[index].values)
        found["time"] = Found(times if dated else date.indexes + times)
    _check_both_sides(file, header, {*found, *layout.constants})
    return found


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
            f" (nearest: {nearest(name, header.names or [''])})\n{_headers_found(header)}"
        )

    return {
        field: Found(
            tuple(index_of(field, name) for name in headers_of(columns)),
            tuple(columns) if isinstance(columns, dict) else (),
        )
        for field, columns in layout.columns.items()
        if columns
    }


def _best(file: str, field: str, free: list[_Column], found: dict[str, Found]) -> _Column | None:
    ranked = sorted(
        (rank, column.index, column)
        for column in free
        if (rank := _rank(field, column, found)) is not None
    )
    if len(ranked) > 1 and ranked[0][0] == ranked[1][0] and ranked[0][2].values and field != "note":
        one, other = ranked[0][2], ranked[1][2]
        advice = f"choose with --column {shlex.quote(f'{field}={one.name}')}"
        raise UpcardError(
            f"{file}: '{one.name}' (column {one.index + 1}) and '{other.name}' (column"
            f" {other.index + 1}) could both be {field};"
            f" {'rename one' if one.name == other.name or field == DATE else advice}"
        )
    return ranked[0][2] if ranked else None


def _rank(field: str, column: _Column, found: dict[str, Found]) -> tuple[bool, int] | None:
    """How good a claim the column has to the field, lower being better; None for no claim."""
    meanings = fields_named(column.name)
    if field not in meanings:
        return None
    fit = column.fit(field)
    if meanings[field] == LOOSE:
        # Ids can look like totals or single cards, so those readings are a last resort.
        may_be_id = any(meaning in PLACE for meaning in meanings)
        if may_be_id and field in TOTALS and field.replace("total", "cards") in found:
            return None
        if may_be_id and field == "dealer_cards" and (column.fit("player_cards") or 0) < 0.5:
            return None
        return (False, LOOSE) if fit is not None and fit >= 0.6 else None
    if fit is not None and fit < 0.5:
        fits_another = any((column.fit(other) or 0) >= 0.6 for other in meanings if other != field)
        if fits_another or field == "hand":
            return None
    return fit is None, meanings[field]


def _check_contents(file: str, field: str, column: _Column) -> None:
    """A few bad cells are findings, but a column of them is not the field that its header says."""
    if sum(column.values.values()) < _ENOUGH_TO_JUDGE or (column.fit(field) or 0) >= 0.2:
        return
    for line, cells in column.sample:
        cell = cells[column.index]
        if cell in column.values and (problem := column.misfit(field, cell)):
            raise UpcardError(
                f"{file}:{line}: the header does not match the data: column '{column.name}' should"
                f" hold {field}, but has {quoted(cell)} and more like it: {problem}\n"
                f"Correct the header, name the right column with --column {field}=HEADER, or leave"
                f" the field out with --column {field}="
            )


def _check_both_sides(file: str, header: Header, fields: set[str]) -> None:
    missing = [side for side in _SIDES if not fields.intersection(side)]
    if not missing:
        return
    flags = " ".join(f"--column {cards}=HEADER" for cards, _ in missing)
    raise UpcardError(
        f"{file}: no column for {', and none for '.join(' or '.join(side) for side in missing)}\n"
        f"{_headers_found(header)}\n"
        f"Try: upcard audit {shlex.quote(file)} {flags}\n"
        "Where each card has a column of its own, repeat --column for each, or write a --layout."
    )


def _headers_found(header: Header) -> str:
    names = [quoted(name) for name in header.names if name]
    more = f" and {len(names) - 40} more" if len(names) > 40 else ""
    return f"Headers found on line {header.line}: {', '.join(names[:40]) or 'none'}{more}"
