"""A table that fits its columns to the room there is, and draws only the rows in view.

Textual's DataTable measures and stores every row as it is added, which is too slow for an audit's
findings, and it scrolls sideways where this drops the columns that matter least.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from trainer.scores.tables import Cell, Table
from trainer.tui.drawing import colours
from trainer.tui.drawing.charts import TONES
from trainer.tui.drawing.picture import shortened

_PROSE = 22  # a longer column is shortened before another is dropped
_NARROWEST = 8
_WIDEST_GAP = 4
HEAD = Style(color=colours.MUTED, bgcolor=colours.SURFACE, bold=True)
CURSOR = Style(color=colours.ROOM, bgcolor=colours.GOLD, bold=True)
GROUP = Style(color=colours.GOLD, bold=True)


@dataclass
class _FromRows(Message):
    rows: "Rows"

    @property
    def control(self) -> "Rows":
        return self.rows


class Rows(ScrollView, can_focus=True):
    """A row of a single cell, in a table of several columns, heads a group and is skipped."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "Rows { height: 1fr; overflow-x: hidden; scrollbar-size-vertical: 1; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)"),
        Binding("down", "move(1)"),
        Binding("pageup", "turn(-1)"),
        Binding("pagedown", "turn(1)"),
        Binding("home", "jump(0)"),
        Binding("end", "jump(1)"),
        Binding("enter", "choose"),
    ]

    class Moved(_FromRows):
        pass

    class Chosen(_FromRows):
        pass

    def __init__(
        self,
        table: Table,
        *,
        spare: Sequence[str] = (),
        empty: str = "",
        widest: Sequence[Sequence[Cell]] = (),
        id: str | None = None,
    ) -> None:
        """`spare` are the heads of the columns to drop, in order, where room is short.

        `widest` are the rows to size the columns by, where there are too many to measure.
        """
        super().__init__(id=id)
        self._spare, self.empty, self._widest = spare, empty, widest
        self.show(table)

    def show(self, table: Table) -> None:
        self.table, self.cursor = table, 0
        rows = table.rows
        sample = [row for row in self._widest or rows if not self._heads(row)]
        self._natural = [
            max(cell_len(head), *(cell_len(row[at].text) for row in sample), 1)
            for at, head in enumerate(table.heads)
        ]
        self.cursor = self._nearest(0, 1)
        self.virtual_size = Size(0, len(rows) + 1)
        if self.is_mounted:
            self.go_to(0)
            self.refresh(layout=True)

    @property
    def place(self) -> int | None:
        """The cursor's row, not counting those that head groups."""
        rows = self.table.rows
        if not rows:
            return None
        if not self._heads(rows[0]):
            return self.cursor
        return sum(not self._heads(row) for row in rows[: self.cursor])

    def go_to(self, row: int, direction: int = 1) -> None:
        self.cursor = self._nearest(row, direction)
        # One row above the cursor stays in view, so that a group keeps its heading.
        top = min(self.scroll_offset.y, max(self.cursor - 1, 0))
        top = max(top, self.cursor + 2 - max(self.size.height, 3))
        self.scroll_to(y=top, animate=False, immediate=True, force=True)
        self.refresh()
        self.post_message(self.Moved(self))

    def action_move(self, by: int) -> None:
        self.go_to(self.cursor + by, 1 if by > 0 else -1)

    def action_turn(self, pages: int) -> None:
        self.action_move(pages * max(self.size.height - 2, 1))

    def action_jump(self, to_end: int) -> None:
        self.go_to(len(self.table.rows) * to_end)

    def action_choose(self) -> None:
        if self.table.rows:
            self.post_message(self.Chosen(self))

    def on_click(self, event: events.Click) -> None:
        at = event.get_content_offset(self)
        if at and at.y and (row := at.y - 1 + self.scroll_offset.y) < len(self.table.rows):
            self.go_to(row)
            if event.chain > 1:
                self.action_choose()

    def on_focus(self) -> None:
        self.refresh()

    def on_blur(self) -> None:
        self.refresh()

    def render_line(self, y: int) -> Strip:
        width, rows = self.scrollable_content_region.width, self.table.rows
        at, ground = y - 1 + self.scroll_offset.y, self.rich_style
        if not rows:
            note = self.empty.center(width) if y == self.size.height // 3 else ""
            parts = [Segment(note, Style(color=colours.MUTED))]
        elif y == 0:
            parts, ground = self.line(list(map(Cell, self.table.heads)), width, None), HEAD
        elif at >= len(rows):
            parts = []
        elif self._heads(rows[at]):
            parts = [Segment(f" {rows[at][0].text}", GROUP)]
        else:
            parts = self.line(rows[at], width, at)
        return Strip(parts).adjust_cell_length(width, Style()).apply_style(ground)

    def line(self, row: Sequence[Cell], width: int, at: int | None) -> list[Segment]:
        """`at` is None for the heads."""
        widths, marked = self._widths(width), at == self.cursor and self.marks_cursor
        gap = min(
            max((width - 2 - sum(widths.values())) // max(len(widths) - 1, 1), 1), _WIDEST_GAP
        )
        parts = [Segment("▸" if marked else " ", CURSOR if marked else None)]
        for column, room in widths.items():
            text = aligned(row[column].text, room, right=self.table.numbers[column]) + " " * gap
            tone = None if at is None else Style(color=TONES[row[column].tone])
            parts.append(Segment(text, CURSOR if marked else tone))
        return [*parts, Segment(" " * width, CURSOR if marked else None)]

    @property
    def marks_cursor(self) -> bool:
        """A list that is steered from elsewhere cannot take the focus, and always shows it."""
        return self.has_focus or not self.can_focus

    def _widths(self, width: int) -> dict[int, int]:
        widths = dict(enumerate(self._natural))
        for head in self._spare:
            if sum(min(room, _PROSE) + 2 for room in widths.values()) <= width:
                break
            del widths[self.table.heads.index(head)]
        for gap, least in ((2, _PROSE), (1, _NARROWEST)):
            while (over := sum(widths.values()) + gap * (len(widths) - 1) + 2 - width) > 0:
                widest = max(widths, key=widths.__getitem__)
                if widths[widest] <= least:
                    break
                widths[widest] = max(widths[widest] - max(over // len(widths), 1), least)
        return widths

    def _heads(self, row: Sequence[Cell]) -> bool:
        return len(row) < len(self.table.heads)

    def _nearest(self, row: int, direction: int) -> int:
        rows = self.table.rows
        row = max(min(row, len(rows) - 1), 0)
        if rows and self._heads(rows[row]):
            return row + (direction if row else 1)
        return row


def aligned(text: str, width: int, *, right: bool) -> str:
    text = shortened(text, width)
    blank = " " * (width - cell_len(text))
    return blank + text if right else text + blank
