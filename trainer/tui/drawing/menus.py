"""Lists to choose from, and rows of options."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from rich.cells import cell_len

from trainer.tui.drawing import colours
from trainer.tui.drawing.picture import (
    Ink,
    Picture,
    above,
    beside,
    block,
    clickable,
    padded,
    shortened,
    words,
)

ROW = "row-"  # with its number, the key that a click on an item presses
_QUIET = Ink(colours.MUTED)
_CHOSEN = Ink(colours.ROOM, colours.GOLD, bold=True)


class Item(NamedTuple):
    key: str  # blank where letters are for typing
    title: str
    act: Callable[[], object]
    note: str = ""
    dim: bool = False


def menu(items: Sequence[Item], cursor: int, width: int, height: int) -> Picture:
    """Spaced out where there is room, and scrolled to the cursor where there is too little."""
    titles = max((cell_len(item.title) for item in items), default=0)
    scrolls = len(items) > height
    room = max(height - scrolls, 1)
    first = max(min(cursor - room // 2, len(items) - room), 0)
    rows = [
        clickable(_row(item, at == cursor, titles, width), f"{ROW}{at}")
        for at, item in enumerate(items[first : first + room], first)
    ]
    if scrolls:
        rows.append(words(f"   {cursor + 1} of {len(items)}", _QUIET))
    return above(rows, gap=int(2 * len(items) - 1 <= height), align="start")


def _row(item: Item, chosen: bool, titles: int, width: int) -> Picture:
    lead = f"{'►' if chosen else ' '} {item.key.upper()}{'  ' * bool(item.key)}"
    title = shortened(item.title, width - len(lead) - 1)
    note_at = len(lead) + titles + 3
    note = shortened(item.note, width - note_at - 1) if note_at + 8 < width else ""
    inks = (
        Ink(colours.GOLD, bold=True),
        _QUIET if item.dim else Ink(colours.IVORY, bold=True),
        _QUIET,
    )
    row = Picture(width, 1)
    if chosen:
        row, inks = block(width, 1, colours.GOLD), (_CHOSEN, _CHOSEN, _CHOSEN._replace(bold=False))
    places = zip((0, len(lead), note_at), (lead, title, note), inks, strict=True)
    return row.with_(*((x, 0, words(text, ink)) for x, text, ink in places))


def options(name: str, values: Mapping[str, str], chosen: str) -> Picture:
    """`values` maps each label to the key that a click on it presses."""
    plain = Ink(colours.IVORY, colours.PANEL)
    buttons = (
        clickable(
            words(f"✓{label} ", _CHOSEN) if label == chosen else words(f" {label} ", plain), key
        )
        for label, key in values.items()
    )
    return beside([padded(words(name, _QUIET), 6, across="start"), *buttons], gap=1)
