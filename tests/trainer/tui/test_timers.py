"""A busy computer may set the trainer aside at any moment, even as a timer starts."""

import asyncio
from itertools import count

import pytest
from textual import _time

from tests.trainer.tui.trainee import at_the_table, played
from trainer.session.flow import Phase


@pytest.fixture(autouse=True)
def stalls(monkeypatch):
    """For a timer that ticks once, a second passes between any two looks at the clock."""
    clock, seconds = _time.get_time, count()

    def stalled():
        once = asyncio.current_task().get_name().startswith("set_timer")
        return clock() + (next(seconds) if once else 0)

    monkeypatch.setattr(_time, "get_time", stalled)
    return seconds


@played
async def test_a_resize_is_not_lost():
    async with at_the_table() as trainee:
        await trainee.resize(140, 40)
        assert len(trainee.lines) == 40


@played
async def test_a_deal_does_not_stop(stalls):
    async with at_the_table(drill="totals", level=3) as trainee:
        while not trainee.question.frames:
            await trainee.answer()
        assert trainee.screen.phase is Phase.ASKING and next(stalls)
