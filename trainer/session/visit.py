"""One person's time at the trainer: who they are, their house, and the sitting in hand."""

import time
from typing import NamedTuple

from blackjack.house import CLASSIC, House
from trainer.session.flow import Flow
from trainer.session.launch import ChosenHouse, Launch, remembered_house
from trainer.session.sittings import Clock, Plan, start
from trainer.store import Store, Trainee
from trainer.store.records import name_key


class Visit:
    """The terminal has one. A server has one for each trainee, and they can share a store."""

    trainee: Trainee

    def __init__(
        self, store: Store, launch: Launch | None = None, clock: Clock = time.monotonic
    ) -> None:
        """It signs in at once if `launch` has a name. See `sign_in` for what that raises."""
        self.store, self.launch, self.clock = store, launch or Launch(Plan()), clock
        self.house = self.launch.house or ChosenHouse(CLASSIC, CLASSIC.name)
        self.flow: Flow | None = None
        if self.launch.name is not None:
            self.sign_in(self.launch.name)

    @property
    def signed_in(self) -> bool:
        return hasattr(self, "trainee")

    @property
    def who(self) -> str:
        return f"{self.trainee.name} · {self.house.rules.name}"

    @property
    def exam_plan(self) -> Plan:
        """A level or a length from the command line must not make an easier exam."""
        given = self.launch.plan
        return Plan(mode="exam", seed=given.seed, standard=given.standard)

    def sign_in(self, name: str) -> None:
        """A new name is added. Raises `UpcardError` if the launch's sitting cannot start."""
        launch, trainee = self.launch, self.store.get_or_add_trainee(name)
        self.trainee, self.house = trainee, launch.house or remembered_house(trainee)
        # The command line's sitting is for the first trainee, and for one try.
        self.launch, self.flow = launch.afterwards(), None
        if launch.at_once:
            self.begin(launch.first_plan(self.house.rules))
        rules, source, _ = self.house
        known = trainee.house or launch.house or launch.at_once
        if known and (trainee.house, trainee.house_source) != (rules, source):
            self.trainee = self.store.remember_house(trainee, rules, source)

    def choose_house(self, house: ChosenHouse) -> None:
        self.trainee = self.store.remember_house(self.trainee, house.rules, house.source)
        self.house = house

    def begin(self, plan: Plan) -> Flow:
        """Raises `UpcardError`, with nothing stored, if the plan cannot be met in this house."""
        run = start(self.store, self.trainee, self.house.rules, plan, self.clock)
        self.flow, self._asked = Flow(run, self.clock), plan
        return self.flow

    def again(self) -> Flow:
        """From the plan as asked for: with its defaults filled in, a mock exam looks a full one."""
        return self.begin(self._asked)

    def leave(self) -> None:
        if self.flow:
            self.flow.finish()


class NameOffered(NamedTuple):
    name: str
    house: House | None = None
    new: bool = False


def names_offered(known: list[Trainee], typed: str) -> list[NameOffered]:
    """The name as typed comes first, so that Ann's answers never go to Anna."""
    wanted = name_key(typed)
    found = [one for one in known if wanted in name_key(one.name)]
    found.sort(key=lambda one: name_key(one.name) != wanted)
    offered = [NameOffered(one.name, one.house) for one in found]
    if wanted and not (found and name_key(found[0].name) == wanted):
        offered.insert(0, NameOffered(typed.strip(), new=True))
    return offered
