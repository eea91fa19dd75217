"""Deciding which column is which field, from its header and its contents together."""

import shlex
from bisect import insort
from itertools import pairwise

from audit.reading import card_columns, column_guesses, refusals
from audit.reading.cells import LETTERED
from audit.reading.column_choice import AGREES, Choice, Found
from audit.reading.column_contents import Column, Sample
from audit.reading.fields import (
    DATE,
    FIELDS,
    KINDS,
    LOOSE,
    MARKS,
    PLACE,
    TOTALS,
    WORDED,
    fields_named,
    header_key,
)
from audit.reading.header import Header
from audit.reading.layout import Layout, headers_of
from support.errors import UpcardError
from support.regex import lazy_regex

_HAND_LABEL = lazy_regex(r"\s*[1-8](\W?[a-hA-H]|\W\d)?\s*")


def find_columns(
    file: str, header: Header, sample: Sample, layout: Layout, notices: list[str] | None = None
) -> dict[str, Found]:
    refusals.check_widths(file, header, sample)
    choice = Choice(file, header, sample, layout)
    _find(choice)
    if notices is not None:
        notices += choice.notices
    return choice.found


def _find(choice: Choice) -> None:
    for side in ("player", "dealer"):
        card_columns.join_cards(choice, side)
    card_columns.cards_the_house_held(choice)
    card_columns.totals_by_neighbour(choice)
    # Fields with contents to confirm choose first: `Dealer` is a name only if it is no hand.
    column_guesses.wagers_by_their_money(choice)
    column_guesses.wager_type_by_contents(choice)
    for field in (*choice.layout.of_house.names, *FIELDS, DATE):
        if choice.is_open(field) and (column := _best(choice, field)):
            choice.found[field] = Found((column.index,))
    card_columns.cards_by_contents(choice)
    column_guesses.bet_beside_a_net(choice)
    column_guesses.net_by_its_word(choice)
    column_guesses.actions_by_contents(choice)
    column_guesses.notes_by_contents(choice)
    column_guesses.moves_among_notes(choice)
    column_guesses.double_by_the_total_bet(choice)
    column_guesses.hands_of_lettered_rounds(choice)
    card_columns.up_cards_misnamed(choice)
    for field, one in choice.found.items():
        if (
            len(one.indexes) == 1
            and not one.results
            and field not in (*PLACE, *KINDS, *MARKS, DATE)
        ):
            refusals.check_contents(choice.file, field, choice.columns[one.indexes[0]])
    column_guesses.join_time(choice)
    column_guesses.join_net(choice)
    column_guesses.money_by_its_proportions(choice)
    column_guesses.insurance_among_notes(choice)
    given = [
        f"{field}={name}"
        for field, named in choice.layout.columns.items()
        if not isinstance(named, dict)
        for name in headers_of(named) or [""]
    ]
    fields = {*choice.found, *choice.layout.constants}
    unsure = [*choice.free, *filter(None, map(choice.column, ("player", "dealer", "hand")))]
    refusals.check_both_sides(choice.file, choice.header, fields, unsure, given)


def _best(choice: Choice, field: str) -> Column | None:
    named = {c: meanings[field] for c in choice.free if field in (meanings := _meanings(choice, c))}
    ranked: list[tuple[tuple[bool, int], int, Column]] = []
    for column in sorted(named, key=named.__getitem__):
        # Trying a column's cells is slow, and its contents cannot make up for its header.
        if ranked and ranked[0][0] < (False, named[column]):
            break
        if (rank := _rank(choice, field, column)) is not None:
            insort(ranked, (rank, column.index, column))
    if len(ranked) > 1 and ranked[0][0] == ranked[1][0]:
        one, other = ranked[0][2], ranked[1][2]
        # Which of two names or times is shown changes no verdict.
        harmless = field == "note" or (
            field in (*PLACE, *KINDS, DATE) and ranked[0][0][1] >= WORDED
        )
        if one.values and one.cells != other.cells and not harmless:
            raise _both(choice, field, one, other)
    return ranked[0][2] if ranked else None


def _both(choice: Choice, field: str, one: Column, other: Column) -> UpcardError:
    advice = f"choose with --column {shlex.quote(f'{field}={one.name}')}"
    return UpcardError(
        f"{choice.file}: '{one.name}' (column {one.index + 1}) and '{other.name}' (column"
        f" {other.index + 1}) could both be {field};"
        f" {'rename one' if one.name == other.name or field == DATE else advice}"
    )


def _meanings(choice: Choice, column: Column) -> dict[str, int]:
    return choice.layout.of_house.named(column.name) or fields_named(column.name)


def _rank(choice: Choice, field: str, column: Column) -> tuple[bool, int] | None:
    """How good a claim the column has to the field, lower being better; None for no claim."""
    meanings = _meanings(choice, column)
    rank, fit = meanings[field], column.fit(field)
    if field == "hand" and fit == 0 and _starts_afresh_at_each_seat(choice, column):
        fit = 1
    if (field == "round" and "hand" in column.words | meanings.keys()) or header_key(
        column.name
    ) == "no":
        return (False, rank) if field == "round" and _numbers_rounds(choice, column) else None
    if rank >= WORDED or field in (*KINDS, *MARKS, "side_bet"):
        # Ids can look like totals or single cards, so those readings are a last resort.
        may_be_id = any(meaning in PLACE for meaning in meanings)
        if may_be_id and field in TOTALS and field.replace("total", "cards") in choice.found:
            return None
        if may_be_id and field == "dealer_cards" and (column.fit("player_cards") or 0) < 0.5:
            return None
        if field in TOTALS and rank == LOOSE and not column.may_be_totals:
            return None
        if fit is None:
            return None if rank == LOOSE or may_be_id else (True, rank)
        return (False, rank) if fit >= AGREES or _mixes_cards(choice, field, column) else None
    if fit is not None and fit < 0.5 and not _mixes_cards(choice, field, column):
        others = (other for other in meanings if other != field and other not in PLACE)
        if field == "hand" or any((column.fit(other) or 0) >= AGREES for other in others):
            return None
    return fit is None, rank


def _mixes_cards(choice: Choice, field: str, column: Column) -> bool:
    """Whether hands are given by their cards in some rows and by a total in the rest."""
    cards = column.fit("player_cards") or 0
    return field.endswith("_cards") and cards >= 0.2 and cards + (column.fit(TOTALS[0]) or 0) > 0.9


def _starts_afresh_at_each_seat(choice: Choice, column: Column) -> bool:
    """Whether it numbers the hands of a box, even in a log that is mostly of splits."""
    rounds, seats = choice.column("round"), choice.column("seat") or choice.column("player")
    if not (rounds and seats) or column.share(_HAND_LABEL.fullmatch) < 1:
        return False
    boxes: dict[tuple[str, str], list[str]] = {}
    for number, seat, label in zip(rounds.cells, seats.cells, column.cells, strict=True):
        if number and seat and label:
            boxes.setdefault((number, seat), []).append(label)
    firsts = [min(labels).startswith("1") for labels in boxes.values()]
    return sum(firsts) >= max(1, AGREES * len(firsts))


def _numbers_rounds(choice: Choice, column: Column) -> bool:
    """Whether `Hand #` counts rounds, and not a split's hands or the file's rows."""
    if not column.values or column.counts_split_hands:
        return False
    dealer = choice.column("dealer_cards") or choice.column("dealer_total")
    clocks = [c for c in choice.columns if "time" in fields_named(c.name) and c.fit("time")]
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
