"""Deciding, for a file as a whole, how its cards, amounts and dates are written."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from audit.reading import amount_cells, card_cells
from audit.reading.amount_cells import Mark
from audit.reading.cells import CellError, clean, is_blank, is_ditto, quoted, read_text
from audit.reading.column_choice import Join
from audit.reading.entry_reader import is_yes
from audit.reading.habits import with_habits
from audit.reading.header_words import words_of
from audit.reading.layout import Layout
from audit.reading.money_cells import numbers_in
from audit.reading.rows import DEALER_FIELDS, Notation
from audit.reading.sheet import Cells, Sheet
from audit.reading.time_cells import date_order, read_time
from audit.reading.word_cells import moves_named, read_actions
from blackjack.actions import Action
from support.errors import UpcardError

_ENOUGH_TO_CALL_EMPTY = 20
_CARD_CELLS_TRIED = 1500
_USUAL_GAMING_DAY = 6


def decide_notation(
    sheet: Sheet,
    sample: Sequence[Cells],
    every_row: Callable[[], Iterable[Cells]],
    layout: Layout,
    notices: list[str],
) -> Notation:
    def values(*fields: str) -> set[str]:
        texts = {cells[field] for field in filter(sheet.has, fields) for cells in sample}
        return {text for text in texts if not is_ditto(text)}

    def in_use(field: str) -> bool:
        empty = len(sample) >= _ENOUGH_TO_CALL_EMPTY and all(map(is_blank, values(field)))
        if sheet.has(field) and empty:
            return not all(is_blank(cells[field]) for cells in every_row())
        return sheet.has(field)

    decimal = layout.decimal or _decimal_mark(sheet, sample)
    if decimal is None and any(
        amount_cells.needs_mark(number)
        for cell in values(*sheet.money_fields)
        for number in numbers_in(cell)
    ):
        decimal = _decimal_mark(sheet, every_row())
    times = values("time")
    order = layout.date_order or date_order(times)
    if order is None and has_doubtful_dates(sample):
        notices.append(
            "the dates could be day first or month first, so times are kept as text; set date_order"
            " in a layout to chart them"
        )
    has_actions = in_use("actions")
    numbers = {clean(cell) for cell in values("hand")}
    hidden_splits = not (has_actions or sheet.has("round")) and {"1", "2"} <= numbers
    if hidden_splits:
        notices.append(
            f"'{sheet.heading('hand')}' shows splits, but with no round or actions column their"
            " hands cannot be joined; if a column tells rounds apart, give --column round=HEADER"
        )
    games = {read_text(game) for game in values("game_type")} - {None}
    notation = Notation(
        only_game=games.pop() if len(games) == 1 else None,
        cards=_card_style(sheet, values("player_cards", "dealer_cards"), layout),
        decimal=decimal,
        date_order=order,
        flags=frozenset(
            field
            for field in ("double", "insurance")
            if {clean(cell) for cell in values(field) if not is_blank(cell)} <= {"0", "1"}
            and any(clean(cell) == "1" for cell in values(field))
        ),
        has_bets=sheet.has("bet"),
        has_actions=has_actions,
        has_doubles=has_actions or in_use("double"),
        has_insurance=has_actions or sheet.has("insurance"),
        has_free=in_use("free"),
        hides_switches=sheet.of_house.has_switch
        and not (_shows_a_switch(sample, layout) or _shows_a_switch(every_row(), layout)),
        hidden_splits=hidden_splits,
        fills_down=_fills_down(sheet, sample),
        in_cents=frozenset(f for f in sheet.money_fields if "cents" in words_of(sheet.heading(f))),
        gaming_day_starts=_gaming_day_starts(sheet, layout, notices),
    )
    return with_habits(sheet, sample, notation, layout, notices)


def _shows_a_switch(rows: Iterable[Cells], layout: Layout) -> bool:
    seen = set()
    for cells in rows:
        if (said := (cells["actions"], cells["switch"])) in seen:
            continue
        seen.add(said)
        if is_yes(cells["switch"]) or Action.SWITCH in moves_named(cells["switch"]):
            return True
        with suppress(CellError):
            hands = read_actions(cells["actions"], layout.action_words)
            if any(Action.SWITCH in own for own in hands):
                return True
    return False


def has_doubtful_dates(sample: Sequence[Cells]) -> bool:
    times = sorted({cells["time"] for cells in sample})[:50]
    return any(read_time(time, "day-first") and not read_time(time, None) for time in times)


def _gaming_day_starts(sheet: Sheet, layout: Layout, notices: list[str]) -> int | None:
    if layout.gaming_day_starts is not None:
        return layout.gaming_day_starts
    if (
        not sheet.has("time")
        or "time" in sheet.constants
        or sheet.columns["time"].join is not Join.GAMING_DAY
    ):
        return None
    notices.append(
        f"the date is a gaming day, so times before {_USUAL_GAMING_DAY:02}:00 are put on the next"
        " calendar date; gaming_day_starts in a layout sets another hour"
    )
    return _USUAL_GAMING_DAY


def _card_style(sheet: Sheet, cells: set[str], layout: Layout) -> card_cells.CardStyle:
    spread = sorted(cells)[:: 1 + len(cells) // _CARD_CELLS_TRIED]
    if layout.cards is None and card_cells.numbered_to_13(spread):
        raise UpcardError(
            f"{sheet.file}: the cards seem to be numbered 1 to 13, where 11 is a jack and not an"
            ' ace; if so, give a --layout file with the line cards = "1-13"'
        )
    style = card_cells.style_of(spread, decimal_comma=sheet.header.separator != ",")
    return style._replace(one_to_13=layout.cards == "1-13")


def _decimal_mark(sheet: Sheet, rows: Iterable[Cells]) -> Mark | None:
    """The mark that the amounts prove. A few cells with the other mark are only unreadable."""
    columns = sheet.money_fields
    counts: Counter[str] = Counter()
    first_line: dict[str, int] = {}
    for cells in rows:
        for at in columns:
            if "." in (cell := cells[at]) or "," in cell:
                counts[cell] += 1
                first_line.setdefault(cell, cells.line)
    votes: Counter[Mark] = Counter()
    example: dict[Mark, str] = {}
    for cell, count in counts.items():
        if mark := next(filter(None, map(amount_cells.mark_shown, numbers_in(cell))), None):
            votes[mark] += count
            example.setdefault(mark, f"line {first_line[cell]} has {quoted(cell)}")
    if len(votes) > 1 and min(votes.values()) * 5 > votes.total():
        raise UpcardError(
            f"{sheet.file}: the amounts use two decimal marks: {' and '.join(example.values())};"
            " make them agree, or give --decimal point or --decimal comma"
        )
    return votes.most_common(1)[0][0] if votes else None


def _fills_down(sheet: Sheet, sample: Sequence[Cells]) -> bool:
    """Whether blank dealer's cells are the sheet's habit, rather than a slip."""
    blank = sum(not any(read_text(cells[field]) for field in DEALER_FIELDS) for cells in sample)
    tells_seats = sheet.has("seat") or sheet.has("player") or sheet.has("hand")
    return blank * 5 >= len(sample) and (blank > 2 or (blank > 0 and tells_seats))
