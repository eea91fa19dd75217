"""Hand-worked settlements. The bet is 10 unless it is given."""

import pytest

from blackjack.hand import NATURAL, UNDECIDED, Standing
from blackjack.money import money
from blackjack.settlement import Stake, right_results, settle_hands
from blackjack.unknown import Unknown
from tests.blackjack.speak import ledger, net, nets
from tests.houses import house


@pytest.mark.parametrize(
    ("hand", "actions", "dealer", "due", "reason", "calls"),
    [
        ("K 9", "", "K 8", "10", "19 beats 18", "win"),
        ("K 8", "", "K 9", "-10", "18 loses to 19", "lose"),
        ("K 8", "", "9 9", "0", "18 pushes 18", "push"),
        ("K 2", "", "K 6 K", "10", "12 wins, as the dealer busts", "win"),
        ("K 6 K", "H", "K 6 K", "-10", "a bust loses whatever the dealer holds", "bust lose"),
        ("A K", "", "7 7 7", "15", "blackjack pays 3:2", "blackjack win"),
        ("A K", "", "K A", "0", "blackjack pushes blackjack", "blackjack push"),
        ("7 7 7", "H", "K A", "-10", "21 loses to blackjack", "lose"),
        ("7 7 7", "H", "K 6 5", "0", "21 pushes 21", "push"),
        ("A K", "P", "K 9", "10", "21 after a split beats 19", "win"),
        ("5 6 9", "D", "K 9", "20", "20, doubled, beats 19", "win"),
        ("5 6 2", "D", "K 9", "-20", "13, doubled, loses to 19", "lose"),
        ("K 6", "R", "K 6 K", "-5", "a surrender loses half the bet", "lose surrender"),
        ("K 6", "R", "K A", "-10", "a late surrender loses the whole bet to a blackjack", "lose surrender"),
        ("A K", "E", "A K", "10", "even money pays 1:1 whatever the dealer holds", "blackjack win"),
        ("A K", "E", "A 9", "10", "even money pays 1:1 whatever the dealer holds", "blackjack win"),
        ("K 8", "", "K 7 4", "10", "18 beats 17", "win"),
    ],
)  # fmt: skip
def test_one_hand(hand, actions, dealer, due, reason, calls):
    (line,) = ledger(hand, dealer=dealer, actions=actions).lines
    assert (line.net.short, line.reason) == (due, reason)
    assert " ".join(sorted(right_results(line))) == calls


@pytest.mark.parametrize(
    ("bet", "rules", "due"),
    [
        ("25", {}, "37.50"),
        ("7.50", {}, "11"),
        ("7.50", {"rounding": "up"}, "11.50"),
        ("7.50", {"round_to": "0.25"}, "11.25"),
        ("25", {"base": "six-five"}, "30"),
        ("9", {"base": "six-five"}, "10"),
        ("14", {"base": "six-five"}, "16"),
    ],
)
def test_a_naturals_pay(bet, rules, due):
    assert net("A K", dealer="9 8", bet=bet, rules=rules) == due


def test_the_unrounded_amount_is_right_too():
    (line,) = ledger("A K", dealer="9 8", bet="7.50").lines
    assert sorted(amount.short for amount in line.right_nets) == ["11", "11.25"]
    assert line.reason == "blackjack pays 3:2, rounded to 0.50"


def test_a_surrenders_half_is_rounded_but_never_past_the_bet():
    surrender = {"dealer": "K 9", "actions": "R"}
    assert net("K 6", bet="7.50", **surrender) == "-4"
    assert net("K 6", bet="7.50", rules={"rounding": "up"}, **surrender) == "-3.50"
    assert net("K 6", bet="3", rules={"round_to": 5}, **surrender) == "-3"
    assert net("K 6", rules={"surrender": "none"}, **surrender) == "-5"


@pytest.mark.parametrize(
    ("rule", "up", "due"),
    [
        ("early", "A", "-5"),
        ("early-except-ace", "K", "-5"),
        ("early-except-ace", "A", "-10"),
        ("late", "K", "-10"),
        ("none", "K", "-10"),
    ],
)
def test_a_surrender_against_a_natural(rule, up, due):
    assert net("K 6", dealer="A K", up=up, actions="R", rules={"surrender": rule}) == due


def test_a_surrender_after_a_hit_is_not_early():
    assert net("K 2 4", dealer="A K", actions="H R", rules={"surrender": "early"}) == "-10"


def test_insurance_settles_on_its_own():
    assert nets("K 9", dealer="A K", insurance=5) == ["-10", "10"]
    assert nets("K 9", dealer="A 7", insurance=5) == ["10", "-5"]
    assert nets("K 6", dealer="A 7", insurance=5, actions="R") == ["-5", "-5"]
    assert nets("A K", dealer="A K", insurance=5) == ["0", "10"]


@pytest.mark.parametrize(
    ("rule", "lost"),
    [
        ("original", ["-10", "0", "0"]),
        ("bb+1", ["-10", "-10", "0"]),
        ("obbo", ["-10", "-10", "-10"]),
        ("all", ["-10", "-20", "-10"]),
    ],
)
def test_what_a_natural_takes_from_a_box_split_three_ways(rule, lost):
    rules = {"hole_card": False, "dealer_natural_takes": rule}
    hands, actions = ["8 6 K", "8 3 9", "8 K"], ["P H", "P D", "P S"]
    assert nets(hands, dealer="A K", actions=actions, rules=rules) == lost


@pytest.mark.parametrize(
    ("rule", "standing", "bust"),
    [("original", "-10", "-10"), ("bb+1", "-10", "-20"), ("obbo", "-10", "-20"), ("all", "-20", "-20")],
)  # fmt: skip
def test_what_a_natural_takes_from_a_double(rule, standing, bust):
    how = {"dealer": "A K", "actions": "D", "rules": {"dealer_natural_takes": rule}}
    assert (net("5 6 9", **how), net("7 6 9", **how)) == (standing, bust)


def test_a_double_for_less():
    assert net("5 6 9", dealer="K 9", actions="D", double=4) == "14"


@pytest.mark.parametrize(
    ("hand", "how", "reason"),
    [
        ("K 9", {"dealer": "K 6"}, "the dealer has not finished drawing"),
        ("K 9", {"dealer": "9 ?"}, "the dealer's final total is not known"),
        ("A K", {"dealer": "K ?"}, "the dealer's second card is not known"),
        ("9 ?", {"dealer": "K 9"}, "a player's card was not seen"),
        ("K ?", {"dealer": "K A"}, "a player's card was not seen"),
        ("5 7 ?", {"dealer": "K A", "actions": "D", "rules": {"dealer_natural_takes": "obbo"}}, "a player's card was not seen"),
        ("K 6", {"dealer": "A K", "actions": "R", "rules": {"surrender": "early-except-ace"}}, "the up card is not known"),
    ],
)  # fmt: skip
def test_the_engine_says_what_it_cannot_know(hand, how, reason):
    assert ledger(hand, **how) == Unknown(reason)


def test_an_unseen_card_that_decides_nothing():
    assert net("K 6 K", dealer="K ?", actions="H") == "-10"
    assert net("A K", dealer="9 ?") == "15"
    assert net("9 ?", dealer="A K") == "-10"


@pytest.mark.parametrize(
    ("hand", "actions", "due"), [("K 6", "", "-10"), ("K 6", "E", "-10"), ("K 6", "R", "-5")]
)
def test_early_surrender_saves_only_the_hand_that_takes_it(hand, actions, due):
    assert net(hand, dealer="A K", actions=actions, rules={"surrender": "early"}) == due


def test_a_split_hand_alone_against_a_natural_is_no_natural_and_no_surrender():
    (line,) = ledger("8 K", dealer="A K", actions="P R", rules={"surrender": "early"}).lines
    assert (line.net.short, line.reason) == (
        "-10",
        "the dealer's blackjack takes only the original bet",
    )


def test_a_bust_hand_is_called_bust_against_a_natural_too():
    settled = ledger(["8 6 K", "8 K"], dealer="A K", actions=["P H", "P"])
    assert [line.outcome for line in settled.lines] == ["bust", "lose"]


@pytest.mark.parametrize(
    ("rule", "split", "known"), [("obbo", True, False), ("obbo", False, True), ("all", True, True)]
)
def test_an_unseen_card_matters_against_a_natural_only_where_busts_cost_more(rule, split, known):
    bet = money(10)
    hands = [Stake(UNDECIDED, bet), *[Stake(Standing(18), bet)] * split]
    lines = settle_hands(hands, NATURAL, house(dealer_natural_takes=rule), ace_up=True)
    assert [isinstance(line, Unknown) for line in lines] == [not known] * len(hands)
