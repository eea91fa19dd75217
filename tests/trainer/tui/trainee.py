"""A trainee at the keyboard, for tests and pictures. Time passes only when they take it."""

import asyncio
import contextlib
import functools
from unittest import mock

from textual import events
from textual.geometry import Size
from textual.keys import _character_to_key

from blackjack.chips import tidy_chips
from blackjack.money import money
from trainer.scores import history
from trainer.session.flow import Phase
from trainer.session.launch import Launch, choose_house
from trainer.session.sittings import Plan
from trainer.store import Store
from trainer.tui.app import TrainerApp
from trainer.tui.screens import play
from trainer.tui.screens.overlays import TooSmall
from trainer.tui.screens.play import Play


class Trainee:
    def __init__(self):
        self.now = 0.0

    @property
    def screen(self):
        return self.app.screen

    @property
    def at(self):
        return type(self.screen).__name__

    @property
    def question(self):
        return self.screen.question

    @property
    def lines(self):
        return [strip.text for strip in self.screen._compositor.render_strips()]

    @property
    def text(self):
        """The screen's words, whatever lines they are on."""
        return " ".join(" ".join(self.lines).split())

    @property
    def stored(self):
        return list(history.attempts(self.app.visit.store, None, None))

    async def press(self, *keys, after=1.0):
        """Each key comes `after` seconds after the last."""
        for key in keys:
            self.now += after
            self.send(key)
            await self.settle()

    def send(self, key):
        letter = " " if key == "space" else key if len(key) == 1 else None
        self.app.post_message(events.Key(_character_to_key(letter) if letter else key, letter))

    async def type(self, text, *, enter=True, after=1.0):
        """In one burst, as a terminal delivers fast typing."""
        self.now += after
        for key in [*text, *["enter"] * enter]:
            self.send(key)
        await self.settle()

    async def click(self, text):
        """On the last place where the screen shows this."""
        y = max(y for y, line in enumerate(self.lines) if text in line)
        self.now += 1
        await self.pilot.click(offset=(self.lines[y].rindex(text), y))
        await self.settle()

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        # Textual tells the screen by a timer. Only `outer_size` waits for it: `size` is the app's.
        size = Size(width, height)
        small = TooSmall.needed(size)
        await self.until(
            lambda: self.screen.outer_size == size and (self.at == "TooSmall") == small
        )
        await self.settle()

    async def settle(self):
        for _ in range(3):
            if self.app._exit:
                return
            await self.pilot.pause(0)
        await self.until(lambda: getattr(self.screen, "phase", None) is not Phase.DEALING)

    async def until(self, condition):
        async with asyncio.timeout(60):
            while not condition():
                await self.pilot.pause(0.005)
        await self.pilot.pause(0)  # lets the screen catch up with what has just come true

    async def answer(self, *, right=True, after=1.0):
        keys = keys_for(self.question, right=right)
        await self.type(keys, enter=not self.question.choices, after=after)

    async def play(self, miss_every=0, look=lambda: None):
        """To the end of the sitting. Gives the questions that were asked."""
        asked = []
        while isinstance(self.screen, Play):
            look()
            if self.screen.phase is Phase.MISSED:
                await self.press("space")
            else:
                asked.append(self.question)
                await self.answer(right=not miss_every or len(asked) % miss_every != 0)
        return asked


def played(test):
    """Lets pytest run a test that is a coroutine."""

    @functools.wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run


def keys_for(question, *, right=True):
    if question.choices:
        return next(
            one.key for one in question.choices if (one.label == question.expected) == right
        )
    if question.rack:
        chips = tidy_chips(money(question.expected), question.rack)
        return "".join(str(question.rack.index(chip) + 1) for chip in chips) + "1" * (not right)
    if right:
        return question.expected
    return "19" if question.grade("18").correct else "18"


@contextlib.asynccontextmanager
async def at_the_table(name="Ada", house="classic", size=(80, 24), db=None, **plan):
    """`plan` is as the flags of `upcard train`; with a drill or a mode it is dealt at once."""
    trainee = Trainee()
    at_once = bool({"drill", "mode"} & plan.keys())
    launch = Launch(Plan(**{"seed": 1} | plan), at_once, name, house and choose_house(str(house)))
    with Store.open(db) as store, mock.patch.object(play, "FRAME_SECONDS", 0.001):
        trainee.app = TrainerApp(store, launch, lambda: trainee.now)
        async with trainee.app.run_test(size=size) as trainee.pilot:
            await trainee.settle()
            yield trainee
