"""Which moves and stakes are allowed where one key of a house meets another, and how they are dealt."""

import pytest

import upcard
from blackjack.actions import (
    DOUBLE,
    HIT,
    SPLIT,
    SURRENDER,
    insurance_stake_refusal,
    is_free,
    refusal,
    unrecorded_doubles_refusal,
    up_card_refusal,
)
from blackjack.cards import UNSEEN, card, cards, cards_text
from blackjack.dealer import checks_down_card
from blackjack.hand import hand_total
from blackjack.house_file import house_from_toml
from blackjack.money import money
from blackjack.requests import Request
from blackjack.table import Event
from tests.blackjack.speak import deal, refused, with_bonus
from tests.houses import house

PONTOON = {"base": "pontoon"}


@pytest.mark.parametrize(
    ("letter", "hand", "how", "code"),
    [
        pytest.param("R", "6 5 2", PONTOON | {"done": (DOUBLE,), "up": card("9")}, None, id="a rescue against any card"),
        pytest.param("R", "K 6", PONTOON | {"up": card("9")}, "surrender-against", id="no surrender against that card"),
        pytest.param("D", "A 7 3", PONTOON | {"done": (DOUBLE,), "max_doubles": 2}, None, id="a doubled ace leaves 11"),
        pytest.param("H", "A 7 3", PONTOON, "stands-on-21", id="an ace that was not doubled makes 21"),
        pytest.param("D", "6 5 K", {"done": (DOUBLE,), "max_doubles": 2}, "stands-on-21", id="no redouble on 21"),
        pytest.param("D", "6 5", {"double_after_split": False}, None, id="an unsplit hand doubles"),
        pytest.param("D", "A 8", {"double_on": "9-11", "doubled_ace_is_one": True}, None, id="ace and 8 double as 9"),
        pytest.param("P", "10 K", {}, "ranks-differ", id="a ten and a king"),
        pytest.param("P", "10 K", {"deck": "spanish"}, None, id="a Spanish 10 may be a king"),
        pytest.param("P", "Q K", {"deck": "spanish"}, "ranks-differ", id="a Spanish queen is no king"),
    ],
)  # fmt: skip
def test_a_move(letter, hand, how, code):
    assert getattr(refused(letter, hand, **how), "code", None) == code


@pytest.mark.parametrize(
    ("bonus", "hand", "hands", "stops"),
    [
        ("count = 3, after_split = false", "2 3 4", 1, True),
        ("count = 3, after_split = false", "2 3 4", 2, False),
        ('count = 3, suits = "same"', "2S 3S 4S", 1, True),
        ('count = 3, suits = "same"', "2 3 4", 1, False),
        ('count = 3, up = "7"', "2 3 4", 1, False),
        ("count = 3, dealer_natural = false", "2 3 4", 1, False),
    ],
)
def test_only_a_bonus_that_is_sure_stops_a_hand(bonus, hand, hands, stops):
    assert bool(refusal(HIT, cards(hand), with_bonus(bonus), hands=hands)) == stops


@pytest.mark.parametrize(
    ("letter", "hand", "how", "setting"),
    [
        ("D", "2 3 2", {"done": (DOUBLE,)}, "max_doubles = 2"),
        ("D", "2 3 2 2", {"done": (DOUBLE,) * 2, "max_doubles": 2}, "max_doubles = 3"),
        ("D", "2 3 2 2 2", {"done": (DOUBLE,) * 3, "max_doubles": 3}, None),
        ("R", "K 6", {"surrender": "none"}, 'surrender = "late"'),
        ("R", "K 4 2", {"surrender": "none"}, None),
    ],
)
def test_a_refusal_names_a_key_only_if_that_key_would_allow_the_move(letter, hand, how, setting):
    assert refused(letter, hand, **how).setting == setting


@pytest.mark.parametrize(
    ("against", "ace_up", "allowed"), [("K", True, False), ("A", True, True), ("K", None, True)]
)
def test_a_surrender_where_the_record_says_only_whether_an_ace_was_up(against, ace_up, allowed):
    rules = house(surrender_against=(against,))
    assert (up_card_refusal(SURRENDER, ace_up, rules) is None) == allowed


@pytest.mark.parametrize(
    ("action", "hand", "free"),
    [(DOUBLE, "9 4", True), (DOUBLE, "A 2", False), (DOUBLE, "6 5 2", False), (HIT, "9 4", False), (SPLIT, "", None)],
)  # fmt: skip
def test_a_double_is_free_on_two_cards_of_a_hard_total(action, hand, free):
    assert is_free(action, cards(hand), house(free_double=(13,), free_split=("8",))) is free


@pytest.mark.parametrize(("added", "allowed"), [(10, True), (20, False), (30, True), (40, False)])
def test_the_stakes_that_one_double_or_two_may_add_to_ten(added, allowed):
    why = unrecorded_doubles_refusal(money(10), money(added), house(max_doubles=2))
    assert (why is None) == allowed


@pytest.mark.parametrize(
    ("stake", "allowed"),
    [("3.75", True), ("7", True), ("7.50", True), ("8", True), ("5", False), ("12", False)],
)
def test_one_stake_may_insure_both_of_a_switch_players_hands(stake, allowed):
    rules = house(base="switch", insurance_for_less=False)
    assert (insurance_stake_refusal(money("7.50"), money(stake), rules) is None) == allowed


def test_a_house_with_only_free_splits_has_lammers():
    assert house(free_split=("8",)).has_lammers


def test_a_house_that_checks_only_under_an_ace():
    ups = [card("A"), card("K"), UNSEEN]
    assert [checks_down_card(up, house(checks_under="ace")) for up in ups] == [True, False, True]


def test_an_ace_counts_one_only_in_a_doubled_hand():
    assert upcard.total("A 7", "pontoon").points == 18
    assert hand_total(cards("A 7"), house(**PONTOON)).points == 18


def nets(dealt):
    return [line.net.short for box in dealt.boxes for line in dealt.ledger(box).lines]


def test_the_dealer_draws_for_one_live_hand_of_a_split():
    dealt = deal("8S KS 8H 6S 6D KD QS 5C", "P H S")
    assert (cards_text(dealt.dealer_cards), nets(dealt)) == ("KS 6S 5C", ["-10", "-10"])


def test_each_hand_that_may_surrender_early_is_asked():
    dealt = deal("AS KS KH 9S KD 6S 5S KC", "R N S", seats=(1, 2, 3), surrender="early")
    assert nets(dealt) == ["15", "-5", "-10"]


def test_a_switch_players_second_hand_may_surrender_early_beside_a_natural():
    dealt = deal("AS KH 9D KS 6S KD", "R", base="switch", surrender="early")
    assert nets(dealt) == ["10", "-5"]


def test_a_switch_makes_a_plain_21_on_either_hand():
    dealt = deal("9S AS KS KH 8S 6S 6D", "W S", base="switch")
    assert [cards_text(hand.cards) for hand in dealt.boxes[0].hands] == ["9S 8S", "AS KH"]
    assert nets(dealt) == ["0", "0"]


def test_a_switch_player_may_keep_the_cards_and_surrender_one_hand():
    dealt = deal("KS KH KD 6S QS 8S", "N R S", base="switch", surrender="late")
    assert nets(dealt) == ["-5", "10"]


@pytest.mark.parametrize(("choices", "due"), [("R N S", ["-5", "-10"]), ("N R S", ["-10", "-5"])])
def test_no_switch_is_offered_once_a_hand_has_surrendered(choices, due):
    assert nets(deal("KS KH 9D 6S 5S KD", choices, base="switch", surrender="early")) == due


@pytest.mark.parametrize(
    ("choices", "stakes", "due"), [("D R", [10], "-10"), ("D D R", [10, 20], "-20")]
)
def test_a_redouble_matches_all_that_is_out_and_a_rescue_returns_it(choices, stakes, due):
    dealt = deal("2S KS 3S 8S 2H 4H", choices, max_doubles=2, rescue="original")
    assert [step.stake for step in dealt.steps if step.stake] == list(map(money, stakes))
    assert nets(dealt) == [due]


def test_an_exposed_dealer_has_no_card_to_turn():
    dealt = deal("KS KH 9S 8S", "S", base="double-exposure")
    assert Event.REVEAL not in [step.event for step in dealt.steps]


def test_with_no_hole_card_one_natural_among_busts_needs_the_dealers_second_card():
    dealt = deal("AS KS KH KD 6S QS AH", "H", seats=(1, 2), hole_card=False)
    assert (cards_text(dealt.dealer_cards), nets(dealt)) == ("KH AH", ["0", "-10"])


@pytest.mark.parametrize(
    ("added", "stake", "code"),
    [(0, 20, None), (0, 25, "double-too-large"), (5, 15, None), (5, 20, "double-too-large")],
)
def test_the_most_that_a_redouble_may_add_to_a_bet_of_ten(added, stake, code):
    asked = Request(DOUBLE, cards("2 3 2"), card("6"), money(10), money(stake), 1, (DOUBLE,), money(added))  # fmt: skip
    assert getattr(asked.refusal(house(max_doubles=2, double_for_less=True)), "code", None) == code


def test_every_total_that_may_double_may_be_free():
    assert house(double_on="10-11", free_double=(10, 11)).free_double == (10, 11)


AT_TABLES = """
[games.free]
base = "free-bet"
min_bet = 15

[tables.high]
min_bet = 100

[tables.plain]
decks = 2

[tables.exposed]
base = "double-exposure"
decks = 2

[tables.red.side_bets.red]
lines = [{ name = "red", cards = "first-two", suits = "red", pays = 2 }]
"""


@pytest.mark.parametrize(
    ("table", "least", "decks"), [("high", 100, 6), ("plain", 15, 2), ("exposed", 15, 6)]
)
def test_what_a_table_keeps_when_it_deals_another_game(table, least, decks):
    rules = house_from_toml(AT_TABLES).for_game(table, "free")
    assert (rules.min_bet, rules.decks, rules.dealer_22) == (money(least), decks, "push")


def test_a_table_keeps_its_own_side_bet_in_another_game():
    rules = house_from_toml(AT_TABLES).for_game("red", "free")
    settled = upcard.settle("KH 8D", dealer="K 8", bet=10, side_bets={"red": 5}, house=rules)
    assert settled.net == money(10)
