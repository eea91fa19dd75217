"""Answer keys, workings and named mistakes that were worked by hand."""

from dataclasses import replace
from random import Random

import pytest

from blackjack.actions import Action
from blackjack.cards import cards
from blackjack.house_file import load_house
from blackjack.money import money
from blackjack.table import DEALER
from tests.blackjack.speak import deal
from tests.houses import house
from trainer.drills.asking import line_in_turn
from trainer.drills.dealer import ask_move
from trainer.drills.outcomes import ask_outcome
from trainer.drills.payouts import ask_payout
from trainer.drills.registry import make_question
from trainer.drills.requests import ask_request, request_in
from trainer.drills.scene import Scene, SceneHand, Seat, Wager
from trainer.drills.side_bets import ask_side_bet
from trainer.drills.table_steps import round_steps
from trainer.drills.totals import ask_total


def felt(held, dealer="9D 8C", bet="10", moves="", wager=None, stake="5"):
    """`held` is the box's hands, with `|` between them. The dealer's second card is up."""
    actions = tuple(map(Action, moves))
    double = money(bet if "D" in moves else 0)
    hands = tuple(SceneHand(cards(one), money(bet), double, actions) for one in held.split("|"))
    seat = Seat(1, hands, (Wager(wager, money(stake)),) if wager else ())
    return Scene(cards(dealer), (seat,), cards(dealer)[:2][-1], 1, turn_wager=wager)


def settled(ask, name, scene):
    rules = load_house(name)
    return ask(scene, line_in_turn(scene, rules), rules)


def verdict(ask, text):
    grade = ask.grade(text)
    return "right" if grade.correct else grade.mistake or grade.note


@pytest.mark.parametrize(
    ("hand", "key", "working", "wrong", "why"),
    [
        ("AS 6H", "17", "A + 6 is 7/17", "7", "ace-counted-low"),
        ("AS 6H", "17", "A + 6 is 7/17", "hard 17", "An ace counts 11: it is soft."),
        ("AS 6H KD", "17", "A + 6 is 7/17, K makes 17 (the ace is 1, as 11 would bust)", "27", "ace-kept-high"),
        ("AS 6H KD", "17", "A + 6 is 7/17, K makes 17 (the ace is 1, as 11 would bust)", "7/17", "No ace counts 11: it is hard."),
        ("AS AH AD 8C", "21", "A + A is 2/12, A makes 3/13, 8 makes 11/21 (only one ace can be 11)", "bust", "ace-kept-high"),
        ("2S 3H 4D 5C 6S", "20", "2 + 3 is 5, 4 makes 9, 5 makes 14, 6 makes 20", "17", "card-missed"),
        ("KS 5H AD 6C", "22", "K + 5 is 15, A makes 16, 6 makes 22 (bust even with the ace as 1)", "bj", ""),
        ("7S 7H 7D", "21", "7 + 7 is 14, 7 makes 21", "bj", "Only an ace and a ten-value as the first two cards, unsplit, is a blackjack."),
        ("QS AH", "21", "An ace and a ten-value as the first two cards: blackjack", "11", "ace-counted-low"),
    ],
)  # fmt: skip
def test_totals(hand, key, working, wrong, why):
    ask = ask_total(felt(hand), load_house("classic"), "What is the total?")
    assert (ask.expected, ask.working, verdict(ask, wrong)) == (key, working, why)


@pytest.mark.parametrize(
    ("name", "dealer", "player", "key", "mistake"),
    [
        ("classic", "AS 6H", "10S 8H", "stand", "hit-soft-17"),
        ("h17", "AS 6H", "10S 8H", "hit", "stood-on-soft-17"),
        ("h17", "2S 2H 2D AC", "10S 8H", "hit", "stood-on-soft-17"),
        ("h17", "AS 5H 10D AC", "10S 8H", "stand", "hard-17-taken-for-soft"),
        ("h17", "AS 7H", "10S 9H", "stand", "hit-soft-hand"),
        ("classic", "10S 6H", "10D 3H", "hit", "stood-when-ahead"),
        ("classic", "10S 7H", "10D KH", "stand", "drew-past-17"),
        ("classic", "10S 2H", "10D 6H KC", "stand", "drew-for-no-one"),
    ],
)
def test_the_dealers_hand(name, dealer, player, key, mistake):
    scene = replace(felt(player, dealer), turn=DEALER)
    ask = ask_move(scene, load_house(name), live=mistake != "drew-for-no-one")
    assert (ask.expected, verdict(ask, "s" if key == "hit" else "h")) == (key, mistake)


@pytest.mark.parametrize(
    ("name", "scene", "key", "wrong", "why"),
    [
        ("classic", felt("AS KH", bet="35"), "52.50", "35", "natural-paid-even"),
        ("classic", felt("AS KH", bet="35"), "52.50", "42", "natural-wrong-odds"),
        ("classic", felt("AS KH", bet="35"), "52.50", "87.50", "That includes the stake, which stays where it is."),
        ("classic", felt("AS KH", bet="12.50"), "18.50", "18.75", "wrong-rounding"),
        ("six-five", felt("AS KH", bet="38"), "45.00", "57", "natural-wrong-odds"),
        ("six-five", felt("AS KH", bet="38"), "45.00", "46", "wrong-rounding"),
        ("classic", felt("7S 7H 7D", moves="H"), "10.00", "15", "drawn-21-paid-as-natural"),
        ("classic", felt("AS KH|AD 9C", moves="P"), "10.00", "15", "split-21-paid-as-natural"),
        ("classic", felt("6S 5H 9D", bet="35", moves="D"), "70.00", "35", "double-ignored"),
        ("classic", felt("AS KH", "? AD", moves="E"), "10.00", "15", "even-money-paid-as-natural"),
        ("classic", felt("10S 6H", bet="25", moves="R"), "12.50", "25", "surrender-mischarged"),
        ("classic", felt("10S 6H", bet="25", moves="R"), "12.50", "-12.5", "right"),
        ("classic", felt("10S 6H", bet="7.50", moves="R"), "4.00", "3.50", "wrong-rounding"),
        ("classic", felt("10S 9H", "KD AS", "25", wager="insurance", stake="12.50"), "25.00", "12.50", "insurance-wrong-odds"),
    ],
)  # fmt: skip
def test_payouts(name, scene, key, wrong, why):
    ask = settled(ask_payout, name, scene)
    assert (ask.expected, verdict(ask, wrong)) == (key, why)


@pytest.mark.parametrize(
    ("scene", "key", "working"),
    [
        (felt("AS KH", "7S 7H 7D"), "pay", "Player blackjack; dealer 21. A blackjack beats a drawn 21"),
        (felt("7S 7H 7D", "AS KH", moves="H"), "take", "Player 21; dealer blackjack. 21 loses to blackjack"),
        (felt("AS KH", "AD QC"), "push", "Player blackjack; dealer blackjack. Blackjack pushes blackjack"),
        (felt("AS KH|AD 9C", "7S 7H 7D", moves="P"), "push", "Player soft 21; dealer 21. 21 after a split pushes 21"),
        (felt("10S 6H 6D", "10D 6C KS", moves="H"), "take", "Player 22, bust; dealer 26, bust. A bust loses whatever the dealer holds"),
        (felt("10S 9H", "AS 5H 5D", wager="insurance"), "take", "Insurance loses, as the dealer has no blackjack: a drawn 21 is not one"),
    ],
)  # fmt: skip
def test_outcomes(scene, key, working):
    ask = settled(ask_outcome, "european", scene)
    assert (ask.expected, ask.working) == (key, working)


@pytest.mark.parametrize(
    ("name", "scene", "move", "stake", "key"),
    [
        ("classic", felt("KS QH"), "P", 0, "refuse"),
        ("h17", felt("KS QH"), "P", 0, "allow"),
        ("h17", felt("AS AH|AD", moves="P"), "P", 0, "refuse"),
        ("h17", felt("AS 5H|AD", moves="P"), "H", 0, "refuse"),
        ("classic", felt("AS 8H"), "D", 0, "allow"),
        ("european", felt("AS 8H"), "D", 0, "refuse"),
        ("classic", felt("6S 5H"), "D", 5, "refuse"),
        ("h17", felt("6S 5H"), "D", 5, "allow"),
        ("h17", felt("6S 5H"), "D", 15, "refuse"),
        ("classic", felt("6S 5H 2D", moves="D"), "H", 0, "refuse"),
        ("classic", felt("10S 2H 4D", moves="H"), "R", 0, "refuse"),
        ("six-five", felt("10S 6H"), "R", 0, "refuse"),
        ("classic", felt("10S 6H", "? KD"), "I", 0, "refuse"),
        ("classic", felt("10S 6H", "? AD"), "I", 5, "allow"),
        ("classic", felt("10S 6H", "? AD"), "I", 4, "refuse"),
        ("six-five", felt("AS KH", "? AD"), "E", 0, "refuse"),
    ],
)
def test_requests(name, scene, move, stake, key):
    request = request_in(scene, Action(move), money(stake))
    assert ask_request(scene, request, load_house(name)).expected == key


@pytest.mark.parametrize(
    ("wager", "held", "dealer", "key", "working"),
    [
        ("perfect_pairs", "8H 8D", "10S 9C", "60.00", "8♥ 8♦: a coloured pair pays 12:1, so 5 x 12 = 60"),
        ("perfect_pairs", "KH 10H", "10S 9C", "0.00", "K♥ 10♥ loses. The cards count the same but their ranks differ, so there is no pair."),
        ("perfect_pairs", "2S 3S", "10S 9C", "0.00", "2♠ 3♠ loses. The ranks differ, so there is no pair."),
        ("21_plus_3", "5H 5S", "9S KC", "0.00", "5♥ 5♠ with K♣ up loses. The cards do not show three of a kind, a straight or a flush. A pair counts for nothing."),
        ("21_plus_3", "5H 8S", "9S KC", "0.00", "5♥ 8♠ with K♣ up loses. The cards do not show three of a kind, a straight or a flush."),
        ("21_plus_3", "QH AS", "9S KC", "50.00", "Q♥ A♠ with K♣ up: a straight pays 10:1, so 5 x 10 = 50"),
        ("21_plus_3", "2H AS", "9S KC", "0.00", "2♥ A♠ with K♣ up loses. The cards do not show three of a kind, a straight or a flush. K-A-2 is not a straight."),
        ("21_plus_3", "7C 7C", "9S KC", "25.00", "7♣ 7♣ with K♣ up: a flush pays 5:1, so 5 x 5 = 25"),
        ("lucky_ladies", "AH 9H", "9S KC", "45.00", "A♥ 9♥: a suited 20 pays 9:1, so 5 x 9 = 45"),
        ("lucky_ladies", "QH QH", "AS KC", "5000.00", "Q♥ Q♥: two queens of hearts with a dealer blackjack pays 1000:1, so 5 x 1000 = 5000"),
        ("lucky_ladies", "QH 9H", "9S KC", "0.00", "Q♥ 9♥ is 19, and loses. It needs a total of 20."),
    ],
)  # fmt: skip
def test_side_bets(wager, held, dealer, key, working):
    scene, rules = felt(held, dealer, wager=wager), load_house("h17")
    ask = ask_side_bet(scene, line_in_turn(scene, rules), cards(held), rules)
    assert (ask.expected, ask.working) == (key, working)


def test_an_answer_that_two_mistakes_would_give_gets_one_diagnosis():
    scene = felt("JD 9S", "10C AS", "130", wager="insurance", stake="65")
    grade = settled(ask_payout, "classic", scene).grade("195")
    assert grade.explanation == "That includes the stake, which stays where it is."


def test_any_chips_of_the_right_value_pass_and_the_tidy_ones_are_shown():
    rules = house(min_bet=25, max_bet=25)
    ask = make_question("build-payout", 2, rules, Random(1))
    assert ask.working == "25 at 3:2: 25 + 12.50 = 37.50. In chips, that is 25 + 2x5 + 2.50"
    assert ask.grade("2.50 5 25 5") == (True, "37.50", None, "")
    assert ask.grade("15x2.50") == (True, "37.50", None, "Tidier: 25 + 2x5 + 2.50.")
    assert verdict(ask, "25") == "natural-paid-even"


def script(*args, **how):
    return [step.ask for step in round_steps(deal(*args, **how), Random(0), tries_it_on=0)]


def keys(asks):
    return ", ".join(ask.expected for ask in asks)


def test_a_face_down_round_with_insurance_a_split_a_double_and_a_bust():
    asks = script("8S 10D 6H 8H 5C AD 3S 9C KH 10C", "I N P D S H", seats=(1, 2))
    assert keys(asks) == (
        "seat 1, seat 2, dealer down, seat 1, seat 2, dealer up, "
        "offer insurance, allow, check down card, play the hands, take, "
        "16, allow, 11, allow, 20, 18, "  # seat 1: eights split, the first doubled
        "25, take, "  # seat 2 is counted only when it busts
        "17, stand, "
        "pay, 10.00, pay, 20.00"
    )
    assert asks[6].scene.all_cards == cards("? AD ? ? ? ?")


def test_a_face_up_round_with_a_side_bet_a_blackjack_and_a_surrender():
    top = "AS 10D 9S AD KH 6C 9D 6H 2C"
    asks = script(top, "R S", seats=(1, 2, 3), side_bets=["perfect_pairs"], base="h17")
    assert keys(asks[8:]) == (
        "play the hands, 30.00, 0.00, 0.00, "
        "pay, 15.00, "  # this house pays a blackjack at once
        "16, allow, 5.00, 18, "
        "17, hit, 19, stand, "
        "take"
    )


def test_a_round_that_the_check_ends():
    asks = script("AS 10D KD QH 9C AD", "E I", seats=(1, 2), deal="face-up")
    assert keys(asks[6:]) == (
        "offer insurance, allow, 10.00, allow, check down card, end the round, 21, take, pay, 10.00"
    )


def test_with_no_down_card_a_blackjack_takes_the_split_and_nothing_gives_it_away():
    asks = script("10S 8S KD 6H 8H 9D 10C 9C AH", "H P S S", seats=(1, 2), base="european")
    assert keys(asks) == (
        "seat 1, seat 2, dealer up, seat 1, seat 2, play the hands, "
        "16, 25, take, 16, allow, 18, 17, hit, 21, 20.00"
    )
    assert not any("blackjack" in ask.working for ask in asks[:-2])


def test_where_a_blackjack_takes_one_bet_a_bust_split_hand_has_already_lost_it():
    asks = script("8S KD 8H 6C 10D 9C AH", "P H S", hole_card=False, deal="face-up")
    assert keys(asks[4:]) == "16, allow, 14, 24, take, 17, hit, 21, push"
    assert asks[-1].working.endswith("another hand of the split has lost that already")
    assert verdict(asks[-1], "t") == "extra-stake-taken"
