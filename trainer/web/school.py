"""What a running server holds: the store, each trainee's sitting, and the supervised exams."""

import asyncio
import secrets
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeVar

from support.errors import UpcardError
from trainer.session.accounts import Guesses
from trainer.session.remote import RemoteSitting
from trainer.session.sittings import Clock, Plan
from trainer.session.visit import Visit
from trainer.store import Store, Trainee
from trainer.web.address import Address
from trainer.web.limits import Rates
from trainer.web.readers import ProcessReader, Reader

IDLE_MINUTES = 30
T = TypeVar("T")


@dataclass
class SupervisedExam:
    admitted: set[str] = field(default_factory=set)  # trainees' ids
    sittings: dict[str, RemoteSitting] = field(default_factory=dict)
    is_open: bool = True

    def waits_for(self, trainee_id: str) -> bool:
        """Each trainee sits it once, unless they were excused."""
        sitting = self.sittings.get(trainee_id)
        return self.is_open and trainee_id in self.admitted and (not sitting or sitting.excused)


class School:
    """It is used only from the event loop's thread, so nothing here needs a lock."""

    def __init__(self, store: Store, address: Address, clock: Clock = time.monotonic) -> None:
        self.store, self.address, self.clock = store, address, clock
        self.setup_key = secrets.token_urlsafe(16)  # good only while there is no passphrase
        self.sittings: dict[str, RemoteSitting] = {}  # by trainee, whatever device they are on
        self.exams: dict[str, SupervisedExam] = {}  # by class
        self.guesses, self.rates = Guesses(clock), Rates(clock)
        self.read_class, self.read_trainee = ProcessReader(store.path), Reader(store.path)
        # Each hash takes 16 MB, so a crowd at the door is hashed two at a time.
        self._hashing = ThreadPoolExecutor(2)

    async def hashed(self, work: Callable[..., T], *arguments: str | None) -> T:
        return await asyncio.wrap_future(self._hashing.submit(work, *arguments))

    def visit(self, trainee: Trainee) -> Visit:
        """A new one each time, so that it follows the instructor's changes to the class."""
        visit = Visit(self.store, clock=self.clock)
        visit.sign_in(trainee.name)
        return visit

    def begin(self, visit: Visit, plan: Plan) -> RemoteSitting:
        sitting = RemoteSitting(visit, plan)
        self.release(visit.trainee.id)
        self.sittings[visit.trainee.id] = sitting
        return sitting

    def release(self, trainee_id: str, *, excused: bool = False) -> None:
        if sitting := self.sittings.pop(trainee_id, None):
            # Its answers are stored already, and the trainee may have been removed.
            with suppress(UpcardError):
                sitting.finish(excused=excused)

    def release_idle(self) -> None:
        oldest = self.clock() - 60 * IDLE_MINUTES
        for trainee_id in [id_ for id_, one in self.sittings.items() if one.used_at < oldest]:
            self.release(trainee_id)
        self.rates.forget_idle()

    def close(self) -> None:
        for trainee_id in list(self.sittings):
            self.release(trainee_id, excused=True)
        self._hashing.shutdown(cancel_futures=True)
        self.read_class.close()
        self.read_trainee.close()
