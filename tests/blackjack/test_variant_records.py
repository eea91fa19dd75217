"""What the engine makes of a thin record under the variants' keys."""

import pytest

from audit.reading.word_cells import read_total
from blackjack.actions import DOUBLE, SPLIT, Action
from blackjack.box import Hand
from blackjack.cards import UNSEEN, card, cards, cards_text
from blackjack.dealer import final_hand, finds_natural, read_dealer, up_card_fits, up_cards
from blackjack.hand import NATURAL, as_counted, may_be_natural
from blackjack.history import played_past_natural, read_play
from blackjack.money import ZERO, money
from blackjack.showdown import showdown
from tests.blackjack.speak import with_bonus
from tests.houses import house

CLASSIC, SWITCH, FREE_BET = house(), house(base="switch"), house(base="free-bet")
ACE_IS_ONE, CHARLIE = house(doubled_ace_is_one=True), house(charlie=5)
TEN = money(10)


def play(hand, actions, call="", rules=CLASSIC, **how):
    made = None if actions is None else tuple(map(Action, actions))
    return read_play(cards(hand), made, read_total(call), rules, **how)


def dealer(hand, up="?", call="", rules=CLASSIC):
    return read_dealer(cards(hand), card(up), read_total(call), rules)


def ways(read):
    return "|".join(f"{way}{' won' * way.won}" for way in read.standings)


@pytest.mark.parametrize(
    ("record", "standings"),
    [
        (("A K", "W", "", CLASSIC), "blackjack"),
        (("A K", None, "", CLASSIC), "blackjack"),
        (("A K", None, "", SWITCH), "21|blackjack"),
        (("A K", None, "", house(base="switch", switched_natural=True)), "blackjack"),
        (("", "W", "21", SWITCH), "21"),
        (("", "", "21", SWITCH), "21|blackjack"),
        (("", "W", "21", CLASSIC), "21|blackjack"),
        (("", "W", "21", house(base="switch", switched_natural=True)), "21|blackjack"),
        (("? ? ? ? ?", None, "", CHARLIE), "an unknown total"),
        (("? ? ? ? ?", None, "18", CHARLIE), "18 won"),
        (("9 ?", None, "18", CHARLIE), "18"),
        (("9", None, "18", CHARLIE), "18|18 won"),
        (("", "HH", "18", CHARLIE), "18"),
        (("", None, "10", CHARLIE), "10|10 won"),
        (("", None, "12", house(charlie=7)), "12|12 won"),
        (("", None, "11", house(charlie=6)), "11"),
        (("", None, "18", with_bonus("count = 2")), "18 won|18"),
        (("", None, "BJ", with_bonus("natural = true, count = 2")), "blackjack won"),
        (("", "D", "18", with_bonus("total = 18, after_double = false")), "18"),
        (("", "H", "18", with_bonus("total = 18, after_double = false")), "18 won"),
    ],
)
def test_how_a_hand_may_stand(record, standings):
    assert ways(play(*record)) == standings


def test_a_double_rules_out_a_bonus_for_two_cards():
    assert ways(play("", None, "18", with_bonus("count = 2"), doubled=True)) == "18"


@pytest.mark.parametrize(
    ("record", "miscalled"),
    [
        (("A 7 3", "D", "11", ACE_IS_ONE), False),
        (("A 7 3", "D", "21", ACE_IS_ONE), True),
        (("A 7 3", "H", "21", ACE_IS_ONE), False),
        (("5 5 A", "D", "BJ", ACE_IS_ONE), True),
        (("K 6 K", "D", "bust", ACE_IS_ONE), False),
        (("5 6 9", "D", "soft 20", CLASSIC), True),
    ],
)
def test_the_call_of_a_doubled_hand(record, miscalled):
    assert play(*record).miscalled == miscalled


@pytest.mark.parametrize(
    ("hand", "actions", "fits"),
    [("K 5 4", "WH", True), ("K 5 4", "HW", False), ("K 5 4", "HI", False), ("", "HP", False)],
)
def test_a_switch_or_insurance_comes_before_any_card(hand, actions, fits):
    assert (play(hand, actions, rules=SWITCH).misfit is None) == fits


@pytest.mark.parametrize(
    ("record", "how", "codes"),
    [
        (("K 5 6 2", None), {}, ["stands-on-21"]),
        (("5 6 9", None), {"doubled": True}, []),
        (("K 9", "W", "", SWITCH), {}, []),
        (("K 9", "E"), {}, ["no-natural"]),
        (("5 ?", "DR"), {}, []),
        (("K 5 6 2", "HD", "", house(max_doubles=2)), {"doubled": True}, ["stands-on-21"]),
        (("2 3 2 2 2", None, "", house(max_doubles=2)), {"doubled": True}, ["double-too-late"]),
        (("2 3 2 2 2", None, "", house(max_doubles=2, double_cards=3)), {"doubled": True}, []),
    ],
)
def test_the_moves_that_the_cards_imply(record, how, codes):
    assert [why.code for _, why in play(*record, **how).refused] == codes


@pytest.mark.parametrize(
    ("hand", "keys", "added"),
    [("2 3 2", {}, 10), ("2 3 2 2", {}, 30), ("2 3 2 2", {"double_cards": 3}, 10), ("2 3 2 2 2", {"double_cards": 3}, 30)],
)  # fmt: skip
def test_a_doubled_hand_doubled_as_seldom_as_its_cards_allow(hand, keys, added):
    read = play(hand, None, rules=house(max_doubles=3, **keys), doubled=True)
    assert (read.added(TEN, None), read.misfit) == (money(added), None)


@pytest.mark.parametrize(
    ("record", "how", "choices"),
    [
        (("K 6 K", None, "", house(rescue="original")), {"doubled": True}, ""),
        (("5 6 2", None, "", house(rescue="original")), {"doubled": True}, "R"),
        (("", None, "21", house(rescue="original")), {"doubled": True}, "R"),
        (("K 6", None, "", house(double_cards="any")), {}, "R"),
        (("6 5", None), {}, "R"),
        (("5 6 9", None, "", house(double_after_split=False)), {"split": True}, ""),
        (("", None, "16", CHARLIE), {}, "DR"),
    ],
)
def test_the_choices_that_a_log_without_actions_leaves_open(record, how, choices):
    assert "".join(play(*record, **how).may_have) == choices


@pytest.mark.parametrize(
    ("hand", "rules", "standings", "stakes"),
    [
        ("5 6 9", CLASSIC, "20", (20, 0)),
        ("A 7 3", ACE_IS_ONE, "11", (20, 0)),
        ("2 3 2 2", house(max_doubles=2), "9", (40, 0)),
        ("5 6 9", FREE_BET, "20", (20, 10)),
        ("5 6 9", with_bonus("total = 20, after_double = false"), "20", (20, 0)),
    ],
)
def test_a_hand_after_a_double_that_was_not_recorded(hand, rules, standings, stakes):
    doubled = play(hand, None, rules=rules).having(DOUBLE)
    stake = doubled.stake(doubled.standings[0], TEN, None)
    assert (ways(doubled), stake.amount, stake.free) == (standings, *map(money, stakes))
    assert doubled.drew


def test_a_double_that_was_not_recorded_may_have_been_rescued():
    assert play("5 6 2", None, rules=house(rescue="half")).having(DOUBLE).may_have == ("R",)


def test_a_bare_21_that_was_doubled_is_no_natural():
    assert ways(play("", None, "21").having(DOUBLE)) == "21"


@pytest.mark.parametrize(
    ("record", "standings"),
    [
        (("A K", None, "", CLASSIC), "21"),
        (("A K", None, "", with_bonus("total = 21")), "21 won"),
        (("", None, "21", with_bonus("total = 21")), "21 won"),
    ],
)
def test_a_natural_after_a_split_that_was_not_recorded(record, standings):
    split = play(*record).having(SPLIT)
    assert (ways(split), split.split) == (standings, True)


@pytest.mark.parametrize(
    ("hand", "actions", "free"),
    [("", "D", [0, 10]), ("5", "D", [0, 10]), ("5 ? 9", "D", [0, 10]), ("5 6", "S", [0]), ("5 6 9", "H", [0])],
)  # fmt: skip
def test_a_double_on_cards_not_seen_may_have_been_free(hand, actions, free):
    stakes = play(hand, actions, "20", FREE_BET).free_stakes(TEN, None, first=True)
    assert stakes == list(map(money, free))


def test_a_split_hands_own_bet_is_money_unless_it_is_said_to_be_free():
    read = play("8 3 9", "PD", rules=FREE_BET)
    assert [read.stake(read.standings[0], TEN, None, free).free for free in (None, ZERO)] == [
        TEN,
        0,
    ]


def test_whether_the_dealer_draws_for_a_hand_that_is_in_doubt():
    assert play("K 6", "S", rules=with_bonus('total = 16, up = "7"')).live is None
    assert Hand(cards("A ?"), TEN).is_live(CLASSIC)


@pytest.mark.parametrize(
    ("hand", "actions", "up", "late"),
    [("K 5 4", "H", "A", True), ("K 5 4", "H", "K", False), ("K 9", "", "A", False), ("? ? ?", "S", "A", True)],
)  # fmt: skip
def test_play_past_a_natural_where_the_dealer_checks_only_under_an_ace(hand, actions, up, late):
    rules = house(checks_under="ace")
    natural = dealer("A K", up, rules=rules)
    assert finds_natural(natural, rules) == (up == "A")
    assert played_past_natural(play(hand, actions, rules=rules), natural, rules) == late


@pytest.mark.parametrize(
    ("hand", "call", "points"),
    [("", "22", 22), ("K", "22", 22), ("K ?", "22", 22), ("K 5", "22", None), ("", "15", None), ("K 7", "22", 17)],
)  # fmt: skip
def test_a_side_bet_takes_the_dealers_call_only_where_cards_are_missing(hand, call, points):
    assert final_hand(cards(hand), read_total(call), CLASSIC).total == points


@pytest.mark.parametrize(
    ("hand", "ace_up"), [("K ?", None), ("A K", None), ("A", True), ("A A 5", True), ("K 5 A", False)]
)  # fmt: skip
def test_whether_an_ace_was_up_where_no_up_card_is_given(hand, ace_up):
    assert dealer(hand).ace_up is ace_up


def test_the_up_card_is_either_of_the_first_two():
    assert cards_text(up_cards(cards("K 5 6"), UNSEEN)) == "K 5"
    assert [up_card_fits(cards("KS 5H 6D"), card(up)) for up in "K56"] == [True, True, False]


def test_three_cards_are_no_natural_whatever_they_are():
    assert not may_be_natural(cards("A ? ?"))


@pytest.mark.parametrize(("call", "bust"), [("bust", True), ("22", True), ("21", False)])
def test_a_call_of_a_bust(call, bust):
    assert read_total(call).bust == bust


@pytest.mark.parametrize(
    ("bonus", "kept"),
    [
        ("count = 5", "A 7 9 10 10 ?"),
        ('suits = "same"', "AS 7S 9S 10S KS ?"),
        ('suits = "same", ranks = "7 7"', "AS 7S 9S 10S KS ?"),
        ('suits = "same", ranks = "7 7", count = 3', "AS 7S 9S 10S KS ?"),
        ('suits = "same", ranks = "7 7", count = 2', "A 7S 9 10 10 ?"),
        ('suits = "same", natural = true', "AS 7 9 10S KS ?"),
        ('ranks = "K K"', "A 7 9 10S K ?"),
        ('shape = "pair"', "A 7 9 10S K ?"),
    ],
)
def test_a_stand_in_keeps_what_a_bonus_looks_at(bonus, kept):
    rules = with_bonus(bonus)
    assert cards_text([as_counted(one, rules) for one in cards("AS 7S 9S 10S KS ?")]) == kept


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        (("K Q", "K 8"), ("K 9", "K 7"), True),
        (("K Q", "K 8"), ("K 9", "5 5 7"), True),
        (("K Q", "K 8"), ("K 8", "K 8"), False),
        (("K 7", "K 8"), ("K 8", "K 8"), False),
        (("K 9", "K ?"), ("? ?", "K ?"), False),
    ],
)
def test_showdowns_are_alike_only_where_the_ruling_is(one, other, alike):
    first, second = (showdown(play(own, "S"), dealer(its), CLASSIC) for own, its in (one, other))
    assert (first == second) == alike


def test_a_natural_that_may_be_a_split_21_tells_the_dealers_21_from_20():
    natural = play("A K", None)
    assert natural.standings == (NATURAL,)
    first, second = (showdown(natural, dealer(hand), CLASSIC) for hand in ("K 5 6", "K 5 5"))
    assert first != second
