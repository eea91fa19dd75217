"""The floors here are only counts of hands and errors. The benchmark runs many more of them."""

import math
from random import Random

import pytest

from audit.analysis.rates import Rate, at_least, change, singled_out

FLOOR, HANDS, TRIALS = 0.003, 3000, 300


def dealt(rng, hands, rate, spread=1):
    """A slip mispays from one to `spread` hands of its round, and `rate` counts those hands."""
    chance, slips, hand = rate / ((1 + spread) / 2), 0, 0
    while (hand := hand + 1 + int(math.log(1 - rng.random()) / math.log(1 - chance))) <= hands:
        slips += 1
    return Rate(sum(rng.randint(1, spread) for _ in range(slips)), hands, hands, slips)


def floor(seed, dealers=40, *, uneven=False, spread=1, worst=1):
    """Who is singled out. Dealer 0 errs `worst` times as often as the others."""
    rng = Random(seed)
    rates = {
        str(dealer): dealt(rng, rng.randint(30, 30_000) if uneven and dealer else HANDS, FLOOR * (1 if dealer else worst), spread)
        for dealer in range(dealers)
    }  # fmt: skip
    return singled_out(rates)


def retrained(seed, hands=HANDS, before=4 * FLOOR, after=4 * FLOOR, spread=1):
    rng = Random(seed)
    return change(dealt(rng, hands, before, spread), dealt(rng, hands, after, spread))


@pytest.mark.parametrize(
    "how", [{}, {"dealers": 4}, {"uneven": True, "dealers": 12}, {"spread": 5}]
)
def test_equal_dealers_are_seldom_singled_out(how):
    assert sum(bool(floor(seed, **how)) for seed in range(TRIALS)) <= TRIALS / 50


def test_a_dealer_at_four_times_the_rate_nearly_always_is():
    assert sum(floor(seed, worst=4) >= {"0"} for seed in range(TRIALS)) >= 0.96 * TRIALS


def test_an_unchanged_dealer_is_seldom_called_better_and_a_changed_one_usually_is():
    assert sum(retrained(seed, spread=3) == "better" for seed in range(TRIALS)) <= 0.04 * TRIALS
    assert sum(retrained(seed, after=FLOOR) == "better" for seed in range(TRIALS)) >= 0.95 * TRIALS
    assert retrained(1, before=FLOOR, after=10 * FLOOR) == "worse"


def test_one_bad_round_singles_nobody_out():
    assert not singled_out({"A": Rate(7, 100, 100, 1), "B": Rate(0, 90_000, 90_000, 0)})


def test_hands_that_could_not_be_checked_make_nobody_else_look_bad():
    assert not singled_out({"A": Rate(30, 10_000, 10_000, 30), "B": Rate(3, 90_000, 1000, 3)})


def test_the_chance_is_that_of_counting_every_way():
    ways = sum(math.comb(30, own) * math.comb(170, 12 - own) for own in range(5, 13))
    assert at_least(5, 30, 12, 200) == pytest.approx(ways / math.comb(200, 12))
    assert at_least(0, 500_000, 3000, 1_000_000) == pytest.approx(1)


def test_the_interval_holds_the_true_rate_about_19_times_in_20():
    intervals = [dealt(Random(seed), HANDS, FLOOR).interval for seed in range(1000)]
    assert 930 <= sum(low <= FLOOR <= high for low, high in intervals) <= 980
    assert Rate(0, 100, 100, 0).interval == pytest.approx((0, 0.037), abs=0.0005)
    assert Rate().interval is None
