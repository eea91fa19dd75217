"""Corners of the rules that ordinary rounds seldom reach."""

from fractions import Fraction
from random import Random

import pytest

import upcard
from blackjack.actions import Action
from blackjack.cards import card, cards
from blackjack.dealer import Move
from blackjack.floor.cash import conversions
from blackjack.hand import NATURAL, hand_total, standing_at
from blackjack.house_file import house_from_toml
from blackjack.mistakes.counting import diagnose_count
from blackjack.mistakes.drawing import diagnose_move
from blackjack.mistakes.settling import SETTLING_MISTAKES, diagnose
from blackjack.money import ZERO, money
from blackjack.settlement import Stake, settle_hands
from blackjack.shoe import Shoe
from blackjack.showdown import showdown
from blackjack.side_bets import side_bet_names
from blackjack.side_bets.edges import line_chances
from blackjack.table import Bet, play_round
from blackjack.totals import completes_natural
from tests.blackjack.speak import Scripted, deal, with_bonus
from tests.blackjack.test_variant_records import dealer, play
from tests.houses import house

CLASSIC, SPANISH = house(), house(base="spanish-21")
PONTOON, FREE_BET = house(base="pontoon"), house(base="free-bet")
TEN = money(10)


def test_an_ace_needs_a_ten_and_a_ten_an_ace():
    assert [completes_natural(card(name)) for name in "AK"] == [10, 1]


def test_in_pontoon_only_a_double_makes_the_ace_count_one():
    hand = cards("A 7 3")
    assert [hand_total(hand, PONTOON, doubled=it).points for it in (False, True)] == [21, 11]
    assert diagnose_count(hand, 21, PONTOON, doubled=True).name == "doubled-ace-counted-high"


def test_a_side_bet_alone_is_reason_to_draw():
    def mistake(move):
        return diagnose_move(cards("K 4"), move, CLASSIC, live=False, for_side_bet=True)

    assert (mistake(Move.HIT), mistake(Move.STAND).name) == (None, "side-bet-not-drawn-for")


def test_two_cards_that_were_seen_are_judged_as_they_are():
    assert [move for move, _ in play("K 9", "E").refused] == [Action.EVEN_MONEY]
    assert play("K 6", "D", rules=FREE_BET).free_double is False


def test_a_hand_that_is_over_cannot_have_been_given_up():
    assert play("", None, "bust", SPANISH, doubled=True).may_have == ()


def test_only_a_split_hands_bet_is_a_lammer():
    hand = play("K 9", "S", rules=FREE_BET)
    assert not hand.stake(hand.standings[0], TEN, None, TEN).free_bet


def test_a_bust_double_cannot_be_rescued_from_a_natural():
    bust = Stake(standing_at(26), TEN, TEN, surrendered=True, played_first=True)
    rules = house(hole_card=False, dealer_natural_takes="all", rescue="original")
    (line,) = settle_hands([bust], NATURAL, rules, ace_up=False)
    assert (line.net, line.outcome) == (money(-20), "bust")


def test_a_hand_not_seen_is_never_grouped_with_one_that_was():
    against = dealer("K 8")
    unseen, seen = (showdown(play(hand, "R"), against, CLASSIC) for hand in ("9 ?", "9 7"))
    assert unseen != seen


def test_a_game_keeps_its_own_side_bet_at_a_table_with_other_limits():
    rules = house_from_toml("""
        [tables.A]
        min_bet = 25
        [games.party.side_bets.red]
        cards = "first-two"
        lines = [{ name = "red", suits = "red", pays = 2 }]
    """).for_game("A", "party")
    assert (rules.min_bet, "red" in side_bet_names(rules)) == (money(25), True)


@pytest.mark.parametrize(
    ("due", "chips", "ways"),
    [
        pytest.param("40", (1, 20, 25), [], id="no change is no conversion"),
        pytest.param("0.04", ("0.01", "0.05"), [("0.05", "0.01")], id="a cent in change"),
    ],
)
def test_a_conversion_gives_change(due, chips, ways):
    found = conversions(money(due), money("0.04" if ways else 25), house(chips=chips))
    assert [(str(one.handed), str(one.change)) for one in found] == ways


PAIR = 'cards = "first-two", shape = "pair"'


@pytest.mark.parametrize(
    ("first", "second", "chance"),
    [
        ('cards = "first-two", up = "7"', PAIR, Fraction(4, 52)),
        ('cards = "first-two", match_up = [0, 1]', PAIR, 2 * Fraction(3, 51) * Fraction(48, 50)),
        (PAIR, 'cards = "first-three", total = 20', Fraction(3, 51)),
        ('cards = "first", ranks = "7"', PAIR, Fraction(4, 52)),
    ],
)
def test_the_chance_of_a_line_that_tells_the_cards_places_apart(first, second, chance):
    lines = f'{{ name = "a", {first}, pays = 2 }}, {{ name = "b", {second}, pays = 1 }}'
    rules = house_from_toml(f"decks = 1\n[side_bets.own]\nlines = [{lines}]")
    assert line_chances("own", rules)["a"] == chance


def test_the_discards_refill_a_shoe_that_runs_out():
    rules = house(decks=1, hole_card=False, even_money=False)
    shoe, player = Shoe.of(rules, Random(0)), Scripted("")
    player.choose = lambda hand, up, choices: (
        Action.STAND if Action.STAND in choices else Action.DECLINE
    )
    rounds = [play_round(shoe, rules, [Bet(1, TEN)], player) for _ in range(20)]
    assert sum(len(one.dealer_cards) + 2 for one in rounds) > 52


def test_a_switch_is_marked_once_on_each_hand():
    (box,) = deal("KS 9S KH 8D QD 8C", "W S S", base="switch").boxes
    assert ["".join(hand.actions) for hand in box.hands] == ["WS", "WS"]


@pytest.mark.parametrize(("choices", "last"), [("D S", ZERO), ("D D S", money(20))])
def test_only_a_redouble_has_a_last_double(choices, last):
    (box,) = deal("2S KH 3S 8C 4D 5D", choices, base="spanish-21", max_doubles=2).boxes
    assert box.hands[0].last_double == last


@pytest.mark.parametrize(
    ("name", "rules", "hand", "actions", "amounts"),
    [
        ("winner-taken", CLASSIC, "K 9", "", "-7"),
        ("winner-taken", CLASSIC, "K 8", "", ""),
        ("wrong-rounding", CLASSIC, "A K", "", "10 11"),
        ("natural-wrong-odds", CLASSIC, "A K", "", "8 8.40 9 9.50 9.80 14"),
        ("surrender-mischarged", SPANISH, "6S 5H 2D", "DR", ""),
    ],
)
def test_the_amounts_that_a_mistake_gives_on_a_bet_of_7(name, rules, hand, actions, amounts):
    (line,) = upcard.settle(hand, dealer="K 8", actions=actions, bet=7, house=rules).lines
    mistake = next(one for one in SETTLING_MISTAKES if one.name == name)
    assert sorted(mistake.amounts(line, rules)) == list(map(money, amounts.split()))


@pytest.mark.parametrize(
    ("bonus", "against"),
    [
        pytest.param("total = 21, after_double = false", "K 5 6", id="a push"),
        pytest.param("total = 21, count = 5", "K 8", id="a bonus that a double keeps"),
    ],
)
def test_a_bonus_after_a_double_is_not_the_cause(bonus, against):
    rules = with_bonus(bonus)
    lines = upcard.settle("6 5 K", dealer=against, actions="D", bet=10, house=rules).lines
    assert diagnose(lines, money(100), rules) is None


def test_a_side_bet_may_be_paid_at_any_of_the_houses_own_odds():
    rules = house_from_toml("[side_bets.perfect_pairs]\nperfect = 30\ncoloured = 10\nmixed = 5")
    ledger = upcard.settle(
        "9S 9H", dealer="K 8", bet=10, side_bets={"perfect_pairs": 1}, house=rules
    )
    assert diagnose(ledger.lines, money(10), rules)[0].name == "side-bet-wrong-odds"
