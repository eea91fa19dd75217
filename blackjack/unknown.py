"""The engine's answer when the facts given do not decide the question."""

from typing import NamedTuple


class Unknown(NamedTuple):
    reason: str
