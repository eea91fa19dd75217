"""The built-in games, against amounts worked out from their rules."""

from random import Random

import pytest

import upcard
from blackjack.actions import Action
from blackjack.cards import cards_text
from blackjack.house_file import GAMES, load_house
from blackjack.mistakes.settling import diagnose
from blackjack.money import money
from blackjack.players import CasualPlayer
from blackjack.shoe import OutOfCards, Shoe
from blackjack.side_bets import playable_side_bets
from blackjack.table import Bet, play_round
from blackjack.working import working
from tests.blackjack.games import random_game
from tests.blackjack.speak import deal, ledger, refused

SPLIT_EIGHTS = ["8S KH", "8H 4D 2C"]


def settled(game, hands, dealer, actions="", **more):
    return upcard.settle(hands, dealer=dealer, actions=actions, bet=10, house=game, **more)


@pytest.mark.parametrize(
    ("game", "hands", "dealer", "actions", "nets", "paid", "cause"),
    [
        ("spanish-21", "AS KH", "AD QC", "", "15", "0", "tie-pushed"),
        ("spanish-21", "8H 6H 7H", "KD 9C", "H", "20", "15", "bonus-wrong-odds"),
        ("spanish-21", "6S 7H 8D", "KD 9C", "H", "15", "10", "bonus-unpaid"),
        ("spanish-21", "KS 4H 7D", "5D 6C QS", "H", "10", "0", "bonus-unpaid"),
        ("spanish-21", "2S 3H 4D 5C 7S", "KD 8C", "HHD", "20", "30", "bonus-after-double"),
        ("spanish-21", ["7S 7H 7D", "7C KD"], "KD 8C", ["PH", "P"], "15 -10", "0", "bonus-unpaid"),
        ("spanish-21", "6S 5H 2D", "KD 8C", "DR", "-10", "-20", "rescue-mischarged"),
        ("free-bet", "KS 9H", "KD 6C 6S", "", "0", "10", "22-paid"),
        ("free-bet", "AS KH", "KD 6C 6S", "", "15", "0", "winner-unpaid"),
        ("free-bet", "6S 5H 9D", "KD 8C", "D", "20", "10", "lammer-unpaid"),
        ("free-bet", "6S 5H 2D", "KD 8C", "D", "-10", "-20", "lammer-charged"),
        ("free-bet", "AS 6H 10D", "KD 8C", "D", "-20", "-10", "double-ignored"),
        ("free-bet", SPLIT_EIGHTS, "KD 8C", ["P", "PD"], "0 -10", "-20", "lammer-charged"),
        ("free-bet", ["KS 7H", "KH 7D"], "KD 8C", "P", "-10 -10", "-10", "loser-left"),
        ("switch", ["AS KH", "9D 8C"], "KD 6C 6S", "", "10 0", "20", "22-paid"),
        ("switch", ["AS KH", "9D 8C"], "KD 6C 6S", "W", "0 0", "10", "22-paid"),
        ("switch", ["KS 9H", "9D 8C"], "KD AC", "", "-10 -10", "-10", "loser-left"),
        ("switch", [SPLIT_EIGHTS, "AS KH"], "KD 8C", ["P", "PD", ""], "0 -20 10", "-5", "natural-wrong-odds"),
        ("switch", ["AS KH", *SPLIT_EIGHTS], "KD 8C", ["", "P", "PD"], "10 0 -20", "10", "loser-left"),
        ("double-exposure", "6S 4H 8D", "KD 8C", "D", "-20", "0", "tie-pushed"),
        ("pontoon", "KS 4H 7D", "AD QC", "H", "10", "-10", "bonus-unpaid"),
        ("pontoon", "AS 7H 3D", "KD 8C", "D", "-20", "20", "loser-paid"),
        ("pontoon", "5S 5H AD", "KD 8C", "D", "20", "-20", "winner-taken"),
        ("pontoon", "6S 5H 2D", "KD AC", "DR", "-10", "-20", "rescue-mischarged"),
        ("pontoon", ["8S 3H KD", "8H 9D"], "KD AC", ["PH", "P"], "10 -10", "-20", "bonus-unpaid"),
        ("super-fun-21", "AD KD", "AH QC", "", "20", "10", "bonus-unpaid"),
        ("super-fun-21", "2S 2H 3D 3C 4S AH", "KD 9C", "HHHH", "10", "-10", "bonus-unpaid"),
        ("super-fun-21", "2S 2H 3D 3C 4S AH", "KD 9C", "HHHD", "-20", "20", "loser-paid"),
        ("super-fun-21", "KS 2H 4D", "KD 9C", "HR", "-5", "-10", "surrender-mischarged"),
    ],
)  # fmt: skip
def test_what_is_due_and_why_another_amount_was_paid(
    game, hands, dealer, actions, nets, paid, cause
):
    lines = settled(game, hands, dealer, actions).lines
    assert [line.net.short for line in lines] == nets.split()
    assert diagnose(lines, money(paid), load_house(game))[0].name == cause


@pytest.mark.parametrize(
    ("up", "bet", "right"),
    [("7D", 25, {"50", "5050"}), ("7D", 10, {"20", "1020"}), ("7D", 4, {"8"}), ("KD", 10, {"20"}), ("?", 10, {"20", "1020"})],
)  # fmt: skip
def test_the_super_bonus_is_right_with_its_prize_or_without(up, bet, right):
    (line,) = upcard.settle("7H 7H 7H", dealer="7D KD", up=up, bet=bet, house="spanish-21").lines
    assert {net.short for net in line.right_nets} == right


def test_a_bonus_that_turns_on_suits_is_unknown_without_them():
    assert settled("spanish-21", "6 7 8", "K 9").code == "bonus-unknown"
    assert settled("spanish-21", "6S 7H 8", "K 9").net == money(15)


def test_a_player_may_pay_for_what_is_free():
    assert settled("free-bet", "6S 5H 2D", "KD 8C", "D", free=0).net == money(-20)


@pytest.mark.parametrize(("rescue", "due"), [("original", "-40"), ("half", "-40")])
def test_a_rescue_after_redoubles(rescue, due):
    rules = {"rescue": rescue, "max_doubles": 3}
    assert ledger("2 2 2 3 4", dealer="K 8", actions="DDDR", rules=rules).net.short == due


def test_the_two_rescues_differ_on_a_double_for_less():
    how = {"dealer": "K 8", "actions": "DR", "double": 4}
    nets = [ledger("6 5 2", rules={"rescue": one}, **how).net.short for one in ("original", "half")]
    assert nets == ["-10", "-7"]


def test_nothing_follows_a_rescue_or_the_last_redouble():
    rules = {"rescue": "original", "max_doubles": 2}
    for letters in ("DR", "DD"):
        assert refused("D", "2 2 2", done=tuple(map(Action, letters)), **rules).code == "hand-over"
    assert refused("H", "2 2 2", done=(Action.DOUBLE,), **rules).code == "hand-over"


def test_a_switch_swaps_the_second_cards():
    dealt = deal("KS 5H 9C 6D KH 9D", "W S S", base="switch", side_bets=["super_match"])
    (box,) = dealt.boxes
    assert [cards_text(hand.cards) for hand in box.hands] == ["KS KH", "5H 6D"]
    assert [line.net.short for line in dealt.ledger(box).lines] == ["10", "-10", "5"]


def test_the_dealer_draws_out_for_a_side_bet_alone():
    top = "KS 6S 6H 6D 9C KD"
    assert len(deal(top, "H", base="free-bet").dealer_cards) == 2
    dealt = deal(top, "H", base="free-bet", side_bets=["push_22"])
    assert [line.net.short for line in dealt.ledger(dealt.boxes[0]).lines] == ["-10", "40"]


def test_lammers_are_counted_for_the_pot_of_gold():
    dealt = deal("8S KS 8H 9D 3C 2H KC", "P D S", base="free-bet", side_bets=["pot_of_gold"])
    assert [step.free for step in dealt.steps if step.stake] == [True, True]
    assert [line.net.short for line in dealt.ledger(dealt.boxes[0]).lines] == ["-10", "0", "50"]


def test_a_blackjack_under_an_unchecked_ten_is_played_against():
    dealt = deal("5S AS 6H KD 9C", "D", checks_under="ace", dealer_natural_takes="all")
    assert dealt.ledger(dealt.boxes[0]).net == money(-20)


def test_every_game_is_dealt_legally_and_settled():
    rng = Random(12)
    for rules in [*map(load_house, GAMES), *(random_game(rng) for _ in range(30))]:
        shoe, player = Shoe.of(rules, rng), CasualPlayer(rng, whim=0.4)
        stakes = tuple((name, money(5)) for name in playable_side_bets(rules))
        for _ in range(25):
            shoe.shuffle()
            try:
                dealt = play_round(
                    shoe, rules, [Bet(1, money(10), stakes), Bet(2, money(15))], player
                )
            except OutOfCards:
                continue
            assert not rules.surplus(
                [step.card for step in dealt.steps if step.card and step.event != "reveal"]
            )
            for box in dealt.boxes:
                for at, hand in enumerate(box.hands):
                    play = hand.play(rules, split=box.is_split(at))
                    assert not play.refused and not play.misfit
                for line in dealt.ledger(box).lines:
                    assert -line.stake <= line.net and line.code and working(line, rules)
