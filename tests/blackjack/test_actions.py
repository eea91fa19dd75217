import pytest

from blackjack.actions import (
    double_stake_refusal,
    full_insurance,
    insurance_stake_refusal,
    legal_plays,
    split_stake_refusal,
)
from blackjack.cards import cards
from blackjack.money import money
from tests.blackjack.speak import refused
from tests.houses import house


@pytest.mark.parametrize(
    ("hand", "hands", "plays"),
    [
        ("8 8", 1, "HSDPR"),
        ("K Q", 1, "HSDR"),
        ("8 8", 3, "HSDP"),
        ("8 8", 4, "HSD"),
        ("2 2 2", 1, "HS"),
        ("A K", 1, "S"),
        ("A 5 5", 1, "S"),
        ("K 6 9", 1, "S"),
        ("A A", 1, "HSDPR"),
        ("A A", 2, "S"),
        ("A 5", 2, "S"),
        ("5 A", 2, "HSD"),
        ("? 5", 1, "HSDPR"),
    ],
)
def test_the_plays_that_classic_allows(hand, hands, plays):
    assert "".join(legal_plays(cards(hand), house(), hands=hands)) == plays


@pytest.mark.parametrize(
    ("letter", "hand", "how", "reason"),
    [
        ("H", "K 5 6", {}, "21 takes no card"),
        ("H", "K 5 7", {}, "already bust"),
        ("P", "8 9", {}, "only a pair"),
        ("P", "8 8 2", {}, "only the first two"),
        ("P", "8 8", {"max_hands": 1}, "at most 1 hand"),
        ("D", "2 3 5", {}, "only on two cards"),
        ("D", "A 9", {"double_on": "9-11"}, "hard 9-11"),
        ("D", "5 3", {"double_on": "9-11"}, "hard 9-11"),
        ("D", "5 7", {"double_on": "9-11"}, "hard 9-11"),
        ("D", "5 4", {"double_on": "10-11"}, "hard 10-11"),
        ("R", "10 2 4", {}, "first decision"),
        ("R", "10 6", {"hands": 2}, "first decision"),
        ("R", "10 6", {"surrender": "early-except-ace", "ace_up": True}, "against an ace"),
        ("I", "10 6", {"ace_up": False}, "insurance is offered only against an ace"),
        ("I", "10 2 4", {"ace_up": True}, "offer closes"),
        ("I", "8 3", {"ace_up": True, "hands": 2}, "offer closes"),
        ("E", "A K", {"ace_up": False}, "even money is offered only against an ace"),
        ("E", "K Q", {"ace_up": True}, "only for a blackjack"),
    ],
)
def test_refusals(letter, hand, how, reason):
    assert reason in refused(letter, hand, **how).reason


@pytest.mark.parametrize(
    ("letter", "hand", "how"),
    [
        *(("D", hand, {"double_on": "9-11"}) for hand in ("5 4", "5 5", "5 6", "5 ?")),
        *(("D", hand, {"double_on": "10-11"}) for hand in ("5 5", "5 6")),
        ("I", "A K", {"ace_up": True}),
        ("I", "10 6", {}),
        ("E", "A K", {"ace_up": True}),
        ("R", "10 6", {"surrender": "early-except-ace", "ace_up": False}),
    ],
)
def test_allowed(letter, hand, how):
    assert refused(letter, hand, **how) is None


def test_half_an_odd_bet_may_be_exact_or_rounded_either_way():
    assert [s.short for s in full_insurance(money("7.50"), house())] == ["3.75", "3.50", "4"]
    assert [s.short for s in full_insurance(money(1), house(round_to=5))] == ["0.50", "5"]
    assert insurance_stake_refusal(money("7.50"), money(4), house()) is None
    too_much = insurance_stake_refusal(money("7.50"), money("4.50"), house(insurance_for_less=True))
    assert "more than half" in too_much.reason


def test_stakes():
    assert double_stake_refusal(money(10), money(10), house()) is None
    too_large = double_stake_refusal(money(10), money(11), house(double_for_less=True))
    assert too_large.code == "double-too-large"
    assert split_stake_refusal([money(10), money(10)]) is None
    assert "equal bets" in split_stake_refusal([money(10), money(5)]).reason
