"""Reading the score and audit screens, and checking that nothing on them is clipped."""

import asyncio
import functools

from trainer.tui.widgets.drawn import Drawn
from trainer.tui.widgets.rows import Rows

SMALL, LARGE = (80, 24), (140, 40)


async def read(user, *keys):
    """The screen's words after these keys."""
    await user.press(*keys)
    await user.settle()
    for widget in user.screen._compositor.visible_widgets:
        if isinstance(widget, Drawn | Rows):
            assert user.screen.region.contains_region(widget.region)
        if isinstance(widget, Drawn):
            assert widget.draw(*widget.size).fits(*widget.size), (widget, user.lines)
        elif isinstance(widget, Rows):
            _check_figures(widget)
    assert "\x1b" not in user.text
    return user.text


def _check_figures(rows):
    """Prose may be shortened with a mark, but no column runs off the edge and no figure is cut."""
    width = rows.scrollable_content_region.width
    for at, row in enumerate(rows.table.rows[:50]):
        if len(row) == len(rows.table.heads):
            *cells, last, _ = rows.line(row, width, at)
            assert sum(cell.cell_length for cell in cells) + len(last.text.rstrip()) <= width
            for text in (cell.text.strip() for cell in (*cells, last)):
                assert not (
                    text.endswith("…")
                    and text.strip("…+-").replace(",", "").replace(".", "").isdigit()
                )


def in_loop(test):
    """Lets pytest call a test that is a coroutine."""

    @functools.wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run
