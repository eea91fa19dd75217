"""Each sum here was worked by hand."""

import pytest

from blackjack.money import money, parse_odds
from blackjack.working import natural_working, side_bet_sum, working
from tests.blackjack.speak import ledger
from tests.houses import house

SIX_FIVE, SPANISH = {"base": "six-five"}, {"base": "spanish-21"}


def worked(hand, dealer="9D 8C", rules=None, place=0, **how):
    line = ledger(hand, dealer=dealer, rules=rules, **how).lines[place]
    return working(line, house(**rules or {}))


@pytest.mark.parametrize(
    ("bet", "rules", "said"),
    [
        ("35", {}, "35 at 3:2: 35 + 17.50 = 52.50"),
        ("7.50", {}, "7.50 at 3:2: 7.50 + 3.75 = 11.25, rounded down to 11"),
        ("7.50", {"rounding": "up"}, "7.50 at 3:2: 7.50 + 3.75 = 11.25, rounded up to 11.50"),
        ("0.05", {"round_to": "0.01"}, "0.05 at 3:2: 0.05 + just over 0.02 = just over 0.07, rounded down to 0.07"),
        ("35", SIX_FIVE, "35 at 6:5: 6 for each 5, so 7 x 6 = 42"),
        ("38", SIX_FIVE, "38 at 6:5: 6 for each 5 and even money on the rest, so 7 x 6 + 3 = 45"),
        ("12.50", SIX_FIVE, "12.50 at 6:5: 6 for each 5, so 2 x 6 = 12, and 3 on the odd 2.50 makes 15"),
        ("8", {"blackjack_pays": "6:5"}, "8 at 6:5: 6 for each 5, so 1 x 6 = 6, and 3.60 on the odd 3 makes 9.60, rounded down to 9.50"),
        ("3", SIX_FIVE, "3 at 6:5: 3 x 6/5 = 3.60, rounded down to 3"),
        ("15", {"blackjack_pays": "2:1"}, "15 at 2:1: 15 x 2 = 30"),
    ],
)  # fmt: skip
def test_a_blackjack(bet, rules, said):
    assert worked("AS KH", bet=bet, rules=rules) == said


def test_a_surrender_is_rounded_in_the_houses_favour_or_the_players():
    assert worked("10S 6H", actions="R", bet="25") == "Half of 25 is 12.50"
    assert worked("10S 6H", actions="R", bet="7.50") == "Half of 7.50 is 3.75, rounded up to 4"
    assert worked("10S 6H", actions="R", bet="7.50", rules={"rounding": "up"}) == (
        "Half of 7.50 is 3.75, rounded down to 3.50"
    )


def test_the_other_wagers():
    assert worked("10S 9H") == "19 beats 17: pay 10"
    assert worked("10S 7H") == "17 pushes 17, so the bet stays"
    assert worked("10S 6H") == "16 loses to 17: take 10"
    assert worked("6S 5H 9D", actions="D", bet="35") == "20, doubled, beats 17: 35 + 35 = 70"
    assert worked("6S 5H 9D", "AS KD", {"hole_card": False}, actions="D") == (
        "The dealer's blackjack takes only the original bet: take 10 of the 20"
    )
    assert worked("10S 9H", "KD AS", bet="25", insurance="12.50", place=1) == (
        "Insurance pays 2:1, as the dealer has blackjack: 12.50 x 2 = 25"
    )


def test_a_variants_own_odds():
    assert worked("6S 7H 8D", rules=SPANISH, actions="H").endswith("pays 3:2: 10 + 5 = 15")
    assert worked("6S 7H 8D", rules=SPANISH, actions="H", bet="7.50").endswith("down to 11")
    assert worked("AD KD", rules={"base": "super-fun-21"}).endswith(". 10 at 2:1: 10 x 2 = 20")
    assert worked("6S 5H 2D", rules=SPANISH, actions="DR").endswith(": take 10 of the 20")
    assert worked("8S 8H", side_bets={"perfect_pairs": 5}, place=1).endswith(": 5 x 6 = 30")
    assert natural_working(money(10), house(**SIX_FIVE)).endswith("2 x 6 = 12")
    assert natural_working(money(7), house(blackjack_pays="4:3", round_to=1)) == (
        "7 at 4:3: 4 for each 3 and even money on the rest, so 2 x 4 + 1 = 9"
    )
    assert natural_working(money(5), house(round_to=1)) == (
        "5 at 3:2: 5 + 2.50 = 7.50, rounded down to 7"
    )


@pytest.mark.parametrize(
    ("hands", "actions", "place", "said"),
    [
        ("6 5 9", "D", 0, "10 + 10 in lammers = 20"),
        ("6 5 2", "D", 0, "take 10 of the player's own money, and pick up the lammers"),
        ("6 5 6", "D", 0, "pay nothing, and pick up the lammers"),
        (["8 K", "8 K"], "P", 1, "a lammer is paid like money, so pay 10"),
        (["8 K", "8 9"], "P", 1, "pay nothing, and pick up the lammers"),
        (["8 K", "8 7"], "P", 1, "only lammers are lost, so take no money"),
    ],
)
def test_lammers(hands, actions, place, said):
    sum_ = worked(hands, rules={"base": "free-bet"}, actions=actions, place=place)
    assert sum_.endswith(f": {said}")


@pytest.mark.parametrize(
    ("stake", "odds", "said"),
    [(10, "3:2", "3:2, so 10 + 5 = 15"), (1, "5:2", "5:2, so 1 x 5/2 = 2.50")],
)
def test_a_side_bet_that_is_not_counted_in_units(stake, odds, said):
    assert side_bet_sum(money(stake), parse_odds(odds)) == said
