"""A line to type in, whose Enter is left to the screen."""

from textual.actions import SkipAction
from textual.widgets import Input

from support.text import printable


class Line(Input):
    DEFAULT_CSS = """
    Line, Line:focus { height: 1; border: none; padding: 0 2; background: $panel; }
    Line > .input--placeholder { color: $muted; }
    """

    def __init__(self, placeholder: str, longest: int) -> None:
        super().__init__(placeholder=placeholder, select_on_focus=False)
        self._longest = longest

    def validate_value(self, value: str) -> str:
        return printable(value[: self._longest])

    async def action_submit(self) -> None:
        raise SkipAction
