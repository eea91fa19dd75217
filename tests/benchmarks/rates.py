"""How often a dealer is singled out or called better: python -m tests.benchmarks.rates"""

from random import Random

from audit.analysis.rates import change
from tests.audit.analysis.test_rates import FLOOR, HANDS, dealt, floor, retrained

SEEDS = range(5000)


def say(what, happened):
    print(f"{what}: {sum(map(happened, SEEDS)) / len(SEEDS):.2%}", flush=True)


def worst_of_the_floor(seed):
    rng = Random(seed)
    before = max(dealt(rng, HANDS, FLOOR) for _ in range(40))
    return change(before, dealt(rng, HANDS, FLOOR)) == "better"


for how in ({"dealers": 5}, {}, {"dealers": 200}, {"uneven": True}, {"spread": 5}):
    say(f"equal dealers, one singled out {how}", lambda seed, how=how: bool(floor(seed, **how)))
    say(f"  at four times, found {how}", lambda seed, how=how: "0" in floor(seed, worst=4, **how))
for how in ({}, {"before": FLOOR, "after": FLOOR}, {"hands": 30_000}, {"spread": 5}, {"after": FLOOR}, {"after": 2 * FLOOR}):  # fmt: skip
    say(f"called better {how}", lambda seed, how=how: retrained(seed, **how) == "better")
say("called better, unchanged but chosen as the worst of 40", worst_of_the_floor)
