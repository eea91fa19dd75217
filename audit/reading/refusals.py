"""Saying why a file's columns cannot be read, and what to try."""

import re
import shlex
from collections.abc import Collection, Sequence

from audit.reading.cells import quoted
from audit.reading.column_contents import Column, Sample
from audit.reading.header import Header
from blackjack.cards import UNSEEN
from blackjack.dealer import STANDS_ON
from blackjack.hand import running_totals
from support.errors import UpcardError

_SIDES = (("player_cards", "player_total"), ("dealer_cards", "dealer_total"))
_ENOUGH_TO_JUDGE = 5
_SUITS_WELL = 0.8


def headers_found(header: Header) -> str:
    names = [quoted(name) for name in header.names if name]
    listed = ", ".join(names[:40]) or "none"
    more = f" and {len(names) - 40} more" if len(names) > 40 else ""
    return f"Headers found on line {header.line}: {listed}{more}"


def check_widths(file: str, header: Header, sample: Sample) -> None:
    """Rows that are wider than the header have their cells under the wrong names."""
    width = len(header.names)
    longer = [(line, cells) for line, cells in sample if any(map(str.strip, cells[width:]))]
    cut = [
        (line, cell)
        for line, cells in longer
        for cell in cells
        if re.fullmatch(r"\s*[\[({][^\])}]*", cell)
    ]
    if cut and len(longer) * 2 > len(sample):
        raise UpcardError(
            f"{file}:{cut[0][0]}: the header does not match the data: a list that starts"
            f" {quoted(cut[0][1])} lacks quotes, so each '{header.separator}' in it starts a new"
            " cell; export the file with quotes round such cells, or with another separator"
        )
    if len(longer) > max(4, 0.8 * len(sample)):
        raise UpcardError(
            f"{file}:{longer[0][0]}: the header does not match the data: it has {width} columns"
            " and the rows have more; head every column, and quote cells that hold a separator"
        )


def check_contents(file: str, field: str, column: Column) -> None:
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


def check_both_sides(
    file: str, header: Header, fields: Collection[str], free: Sequence[Column], given: Sequence[str]
) -> None:
    """`given` holds the `FIELD=HEADER` pairs already in force, which the command must keep."""
    missing = [side for side in _SIDES if not set(fields).intersection(side)]
    if (
        "dealer_up" in fields
        and _SIDES[1] in missing
        and not likeliest(fields, free).keys() & _SIDES[1]
    ):
        missing.remove(_SIDES[1])  # busts and blackjacks can be judged by the up card alone
    if not missing:
        return
    guesses = likeliest(fields, free)
    pairs = [f"{field}={column.name}" for field, columns in guesses.items() for column in columns]
    lines = [
        f"{file}: no column for {', and none for '.join(' or '.join(side) for side in missing)}",
        headers_found(header),
    ]
    for field, columns in guesses.items():
        names = " + ".join(f"'{column.name}'" for column in columns)
        lines.append(f"By its contents, {names} may be {field}")
    unguessed = [side[0] for side in missing if not guesses.keys() & side]
    pairs += [f"{field}=HEADER" for field in unguessed]
    lines.append(f"Try: {command(file, [*given, *pairs])}")
    if unguessed:
        lines.append(
            "Where each card has a column of its own, repeat --column for each, or write a"
            " --layout."
        )
    raise UpcardError("\n".join(lines))


def command(file: str, pairs: Sequence[str]) -> str:
    flags = (word for pair in pairs for word in ("--column", pair))
    return shlex.join(["upcard", "audit", file, *flags])


def likeliest(fields: Collection[str], free: Sequence[Column]) -> dict[str, list[Column]]:
    """For each main field that is missing, the unused columns whose contents suit it best."""
    left = [column for column in free if column.name and column.values]
    guesses: dict[str, list[Column]] = {}

    def suiting(field: str) -> list[Column]:
        return [column for column in left if (column.fit(field) or 0) >= _SUITS_WELL]

    def guess(field: str, columns: Sequence[Column]) -> None:
        if columns and field not in fields:
            guesses[field] = list(columns)
            left[:] = [column for column in left if column not in columns]

    player, dealer = (not set(fields).intersection(side) for side in _SIDES)
    # A dealer's hand stops at the first total of 17 or more, and a player's often does not.
    hands = sorted(suiting("player_cards"), key=_share_drawn_as_a_dealer)
    if (
        dealer
        and hands
        and (len(hands) > 1 or not player or _share_drawn_as_a_dealer(hands[0]) > 0.9)
    ):
        guess("dealer_cards", [hands.pop()])
    if player:
        guess("player_cards", hands[:1] or _card_by_card(suiting("dealer_up")))
    totals = [c for c in suiting("player_total") if c.share(_is_high_total) > 0.4]
    totals.sort(key=lambda column: column.share(_is_high_total))
    if dealer and "dealer_cards" not in guesses and totals:
        guess("dealer_total", [totals.pop()])
    if player and "player_cards" not in guesses:
        guess("player_total", totals[:1])
    money = [column for column in left if column.looks_like_money]
    stakes = [c for c in money if not c.share(lambda cell: re.search(r"[-(]|^\W*0\W*0*$", cell))]
    guess("bet", stakes[:1])
    guess("net", [column for column in money if column in left][-1:])
    guess("result", suiting("result")[:1])
    guess("actions", suiting("actions")[:1])
    order = [field for side in _SIDES for field in side] + ["actions", "bet", "net", "result"]
    return {field: guesses[field] for field in order if field in guesses}


def _share_drawn_as_a_dealer(column: Column) -> float:
    counts = [running_totals(hand) for hand in column.hands if UNSEEN not in hand]
    right = [len(c) > 1 and c[-1].points >= STANDS_ON > c[-2].low for c in counts]
    return sum(right) / (len(right) or 1)


def _is_high_total(cell: str) -> bool:
    return bool(re.fullmatch(r"\s*(1[7-9]|2[0-6])\s*", cell))


def _card_by_card(columns: Sequence[Column]) -> list[Column]:
    """The longest run of neighbouring columns with one card each, from the first with a ten."""
    runs: list[list[Column]] = []
    for column in columns:
        if runs and runs[-1][-1].index + 1 == column.index:
            runs[-1].append(column)
        elif any(hand[0].value == 10 for hand in column.hands):
            runs.append([column])
    longest = max(runs, key=len, default=[])
    return longest if len(longest) > 1 else []
