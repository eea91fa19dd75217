"""The class's grid: a row for each skill, a column for each trainee, and a cursor on one cell."""

from collections.abc import Sequence
from typing import ClassVar

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.binding import Binding, BindingType

from trainer.scores import tables
from trainer.scores.classroom import ClassScores
from trainer.scores.tables import Cell
from trainer.tui.drawing import colours
from trainer.tui.drawing.charts import TONES
from trainer.tui.widgets.rows import CURSOR, Rows, aligned

_TITLES, _NARROWEST, _WIDEST = 26, 4, 12
_WASHES = {"good": colours.FELT, "warn": "#3d3516", "bad": "#4d1f1b", "": colours.SURFACE}
_IN_LINE = Style(color=colours.GOLD, bold=True)


class Grid(Rows):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "across(-1)"),
        Binding("right", "across(1)"),
    ]

    def __init__(self, scores: ClassScores, empty: str, id: str) -> None:
        grid = tables.grid(scores, [one.name for one in scores.trainees])
        super().__init__(
            tables.grouped(grid, (skill.drill for skill in scores.skills)), empty=empty, id=id
        )
        self._scores, self.column, self._first = scores, 0, 0

    def action_across(self, by: int) -> None:
        self.column = max(min(self.column + by, len(self._scores.trainees) - 1), 0)
        self.go_to(self.cursor)

    def on_click(self, event: events.Click) -> None:
        self.column = event.style.meta.get("column", self.column)

    def line(self, row: Sequence[Cell], width: int, at: int | None) -> list[Segment]:
        count, room = len(self._scores.trainees), width - _TITLES - 2
        each = min(max(room // count - 1, _NARROWEST), _WIDEST)
        across = min(max(room // (each + 1), 1), count)
        self._first = max(min(self._first, self.column, count - across), self.column + 1 - across)
        shown = range(self._first, self._first + across)
        title = aligned(f" {row[0].text}", _TITLES, right=False)
        if at is None:
            names = tables.short_names(self._scores, each)
            row = [row[0], *map(Cell, names)]
        parts = [Segment(title, _IN_LINE if at == self.cursor else None)]
        parts.append(Segment("◂" if at is None and shown[0] else " ", _IN_LINE))
        for column in shown:
            cell = row[column + 1]
            margin = (each - _NARROWEST) // 2 * (at is not None)
            text = aligned(cell.text + " " * margin, each, right=True)
            if at is None and cell.text.isascii():
                text = cell.text.center(each)
            style = self._style(cell, column, at) + Style(meta={"column": column})
            parts += [Segment(text, style), Segment(" ")]
        return [*parts, Segment("▸" * (at is None and shown[-1] < count - 1), _IN_LINE)]

    def _style(self, cell: Cell, column: int, at: int | None) -> Style:
        if at is None:
            return _IN_LINE if column == self.column else Style()
        if (at, column) == (self.cursor, self.column):
            return CURSOR + Style(underline=True)
        colour = colours.IVORY if cell.tone == "good" else TONES[cell.tone]
        return Style(color=colour, bgcolor=_WASHES.get(cell.tone))
