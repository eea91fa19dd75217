"""A simulated student, who goes through the course as a front end would take them."""

import os
from random import Random

from blackjack.house_file import BUILT_IN, load_house
from tests.blackjack.games import random_game
from tests.houses import random_house
from tests.trainer.pupils import perfect
from trainer.session.flow import Phase
from trainer.session.launch import ChosenHouse, Launch, choose_house
from trainer.session.sittings import Plan
from trainer.session.visit import Visit

SWEEP = "UPCARD_HOUSES" in os.environ
RANDOM_HOUSES = int(os.environ.get("UPCARD_HOUSES", "2"))
HOUSES = {name: load_house(name) for name in BUILT_IN} | {
    f"random-{seed}": (random_game if seed % 2 else random_house)(Random(seed))
    for seed in range(RANDOM_HOUSES)
}


def visit_of(store, house="h17", name="Ada", seed=1):
    chosen = choose_house(house) if isinstance(house, str) else ChosenHouse(house, "")
    return Visit(store, Launch(Plan(seed=seed), name=name, house=chosen))


def go_through(flow, pupil=perfect, most=None):
    """Each page and each question, in the order met. A question comes with its reminder."""
    met, answered = [], 0
    flow.go_on()
    while flow.phase is not Phase.OVER and answered != most:
        if flow.phase is Phase.READING:
            met.append(flow.page)
            flow.turn_page()
        elif flow.phase is Phase.MISSED:
            flow.go_on()
        else:
            flow.start_clock()
            met.append((flow.question, flow.run.reminder))
            assert flow.answer(pupil(flow.question), flow.run.target(flow.question) // 2)
            answered += 1
    return met


def questions(met):
    return [one[0] for one in met if type(one) is tuple]


def sit(visit, plan, pupil=perfect, most=None):
    flow = visit.begin(plan)
    return go_through(flow, pupil, most), flow.finish()


def learn(visit, *units):
    return [one for unit in units for one in sit(visit, visit.plan_for("learn", unit))[0]]
