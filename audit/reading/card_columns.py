"""Finding the hands where they take several columns, or stand under unclear headers."""

import re
from collections.abc import Iterator

from audit.reading.column_choice import AGREES, Choice, Found
from audit.reading.column_contents import Column
from audit.reading.fields import (
    CARDS,
    LOOSE,
    fields_named,
)

_PARTS = ("first_cards", "hole_card", "drawn_cards")
_HELD = {"had", "is", "got", "held", "holds", "holding", "dealt"}  # `is` stands for "has"


def join_cards(choice: Choice, side: str) -> None:
    """Make a hand from columns such as `Up`, `Hole` and `Draws`, or `Card 1` to `Card 5`."""
    field = f"{side}_cards"
    in_parts = any(fields_named(column.name).keys() & _PARTS for column in choice.free)
    if not (in_parts and choice.is_open(field)):
        return
    own = [column for column, whose in _sides(choice) if whose == side]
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
        and (column.fit("player_cards") or 0) >= AGREES
    ]
    drawn = [c for c in parts if "drawn_cards" in fields_named(c.name) and c.values]
    if whole:
        if not drawn or any(column.most_cards > 2 for column in whole):
            return
        parts = [whole[0], *drawn]
    elif side == "dealer" and choice.is_open("dealer_up"):
        up = next((c for c in own if "dealer_up" in fields_named(c.name) and c.hands), None)
        if up and parts and not any("first_cards" in fields_named(c.name) for c in parts[:1]):
            parts.insert(0, up)
            choice.found["dealer_up"] = Found((up.index,))
    # The first two cards alone are not the hand, whose total may be beside them.
    if len(parts) > 2 or (len(parts) == 2 and (drawn or parts[-1].most_cards > 1)):
        choice.found[field] = Found(tuple(column.index for column in parts))


def totals_by_neighbour(choice: Choice) -> None:
    """A bare `Total` is that of the cards to its left."""
    bare = [
        column
        for column in choice.free
        if column.words
        and column.words <= {"total", "score", "final", "N"}
        and (column.fit("player_total") or 0) >= AGREES
        and column.share(lambda cell: re.search(r"\b(1[2-9]|2\d)\b", cell)) > 0.5
    ]
    named = {f for c in choice.free for f, rank in fields_named(c.name).items() if rank < LOOSE}
    sides = dict(_sides(choice)) if bare else {}
    for column in bare:
        if choice.is_open(field := f"{sides[column]}_total") and field not in named:
            choice.found[field] = Found((column.index,))


def cards_the_house_held(choice: Choice) -> None:
    """As in `House had`. Other words beside "house" may head odds, such as 6-5, and no cards."""
    own = [
        column
        for column in choice.free
        if "house" in column.words
        and column.words & _HELD
        and column.words <= _HELD | {"house", "the"}
        and (column.fit("player_cards") or 0) >= AGREES
        and (column.fit("dealer_total") or 0) < AGREES
        and column.most_cards > 1
    ]
    named = any(fields_named(c.name).get("dealer_cards", LOOSE) < LOOSE for c in choice.free)
    if len(own) == 1 and choice.is_open("dealer_cards") and not named:
        choice.found["dealer_cards"] = Found((own[0].index,))


def cards_by_contents(choice: Choice) -> None:
    """`Cards Dealt To Player` is the player's hand if it holds hands and nothing else is."""
    for side in ("player", "dealer"):
        field = f"{side}_cards"
        if not choice.is_open(field):
            continue
        own = [
            column
            for column, whose in _sides(choice)
            if whose == side
            and column.words & {side, "cards", "hand"}
            and "first" not in column.words
            and (column.fit(field if "dealer_up" in choice.found else "player_cards") or 0)
            >= AGREES
            and column.most_cards > (2 if f"{side}_total" in choice.found else 1)
        ]
        if len(own) == 1:
            choice.found[field] = Found((own[0].index,))


def up_cards_misnamed(choice: Choice) -> None:
    """No dealer finishes on 11 or less, so a column that never passes 11 holds up cards."""
    for field in ("dealer_total", "dealer_cards"):
        column = choice.column(field)
        if column is None or len(choice.found[field].indexes) > 1 or len(column.values) < 3:
            continue
        high = column.share(lambda cell: re.search(r"1[2-9]|[2-9]\d", cell))
        single = (column.fit("dealer_up") or 0) > 0.9 and column.most_cards == 1 and not high
        if single and "dealer_up" not in choice.found:
            choice.found["dealer_up"] = choice.found.pop(field)
            choice.notices.append(
                f"'{column.name}' never holds more than one card's value, so it is read as the"
                " dealer's up card"
            )


def _sides(choice: Choice) -> Iterator[tuple[Column, str]]:
    """Each free column with whose it is, by its header or else by its neighbour."""
    side, free = "player", choice.free
    of_cards = {*_PARTS, *CARDS}
    cards = [c for c in choice.columns if fields_named(c.name).keys() & of_cards and c.hands]
    dealers = [c for c in cards if c.words & {"dealer", "house", "hole"} and "up" not in c.words]
    for column in choice.columns:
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


def _may_hold_cards(column: Column) -> bool:
    """A late card's column may be empty, or hold 0 for no card."""
    return column.share(lambda c: c.strip() != "0" and column.misfit("drawn_cards", c)) < 1 - AGREES
