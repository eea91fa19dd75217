import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack.chips import can_make, chips_text, tidy_chips
from blackjack.house import CLASSIC
from blackjack.money import Money, money


def cut(amount, chips=None):
    rack = tuple(map(money, chips.split())) if chips else CLASSIC.chips
    stack = tidy_chips(money(amount), rack)
    return None if stack is None else chips_text(stack)


@pytest.mark.parametrize(
    ("amount", "chips", "tidy"),
    [
        ("37.50", None, "25 + 2x5 + 2.50"),
        ("4", None, "4x1"),
        ("3.50", None, "2.50 + 1"),
        ("19.50", None, "3x5 + 2.50 + 2x1"),
        ("1.50", None, "1 + 0.50"),
        ("1637.50", None, "1000 + 500 + 100 + 25 + 2x5 + 2.50"),
        ("0", None, ""),
        ("11.25", None, None),
        ("-5", None, None),
        ("40", "20 25", "2x20"),
        ("30", "20 25", None),
        ("5.50", "1 2.50 5", "2.50 + 3x1"),
        ("1.50", "1 2.50 5", None),
    ],
)
def test_an_amount_is_cut_as_a_dealer_would(amount, chips, tidy):
    assert cut(amount, chips) == tidy


@given(st.sets(st.sampled_from([25, 50, 100, 200, 250, 300, 500, 700, 2000, 2500]), min_size=1))
def test_every_amount_that_can_be_made_is_and_no_other(values):
    chips, sums = tuple(map(Money, sorted(values))), {0}
    for amount in range(25, 6000, 25):
        if any(amount - value in sums for value in values):
            sums.add(amount)
            assert sum(tidy_chips(Money(amount), chips)) == amount
        assert can_make(Money(amount), chips) == (amount in sums)
