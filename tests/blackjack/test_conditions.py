"""A casino's own side bet is explained from its conditions, whatever its lines are called."""

from fractions import Fraction

import pytest

from blackjack.conditions import needs
from blackjack.describe import side_bet_rules
from blackjack.house_file import house_from_toml
from blackjack.money import money
from blackjack.patterns import Pattern
from blackjack.side_bet_lines import Dealt
from blackjack.side_bet_losses import why_side_bet_loses
from blackjack.working import side_bet_sum

RED_FLUSH = """
[side_bets.red_flush]
title = "Red Flush"
cards = "first-two+up"
lines = [
  { name = "hearts", suits = "hearts", pays = 20 },
  { name = "red", suits = "red", pays = "5:2" },
]
"""


def test_the_lesson_and_a_loser_say_that_all_three_cards_must_match():
    house = house_from_toml(RED_FLUSH, "ours")
    red = '"red" needs all three cards to be red.'
    assert side_bet_rules("red_flush", house)[-1] == f"The line {red}"
    assert why_side_bet_loses("red_flush", Dealt(()), house) == f"No line is made: {red}"


@pytest.mark.parametrize(
    ("pattern", "words"),
    [
        (Pattern("first-two", shape="pair", suits="colour"), "a pair and both cards to be of one colour"),
        (Pattern("dealer", total=(22, 99), count=(3, 4)), "a total of 22 or more and 3 to 4 cards"),
        (Pattern("first-two", hard_total=(2, 12)), "a total of 2 to 12 with aces as 1"),
        (Pattern("first-three", ranks=("7", "7")), "7-7 among the cards"),
        (Pattern("first-two", match_up=(1, 0)), "1 suited and 0 unsuited of the up card's rank"),
        (Pattern(natural=True, up=("A", "K"), dealer_natural=False), "a blackjack, an up card of A or K and no dealer's blackjack"),
        (Pattern(lammers=(2, 99)), "2 or more lammers"),
    ],
)  # fmt: skip
def test_each_condition_has_words(pattern, words):
    assert needs(pattern) == words


@pytest.mark.parametrize(
    ("stake", "odds", "words"),
    [
        ("5", "20", "20:1, so 5 x 20 = 100"),
        ("2", "5/2", "5:2, which is 5 for each 2. The bet is 2, so pay 5"),
        ("6", "5/2", "5:2, which is 5 for each 2. The bet of 6 is 3 x 2, so pay 3 x 5 = 15"),
        ("5", "5/2", "5:2, which is 5 for each 2. The bet is 2 x 2 + 1, so pay 2 x 5 + 2.50 = 12.50"),
    ],
)  # fmt: skip
def test_the_sum_says_where_each_number_comes_from(stake, odds, words):
    assert side_bet_sum(money(stake), Fraction(odds)) == words
