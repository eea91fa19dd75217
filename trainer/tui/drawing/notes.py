"""Banknotes, spread on the felt."""

from collections.abc import Sequence

from blackjack.money import Money
from trainer.tui.drawing.picture import Ink, Picture, above, flow, words

_PAPER, _PRINT = "#dde6cf", "#24452c"


def spread_notes(notes: Sequence[Money], currency: str, width: int) -> Picture:
    return flow((_note(f"{currency}{note.short}") for note in notes), width, gap=1)


def _note(value: str) -> Picture:
    inside, ink = max(len(value), 6), Ink(_PRINT, _PAPER, bold=True)
    lines = (f"╔{'═' * inside}╗", f"║{value.center(inside)}║", f"╚{'═' * inside}╝")
    return above(words(line, ink) for line in lines)
