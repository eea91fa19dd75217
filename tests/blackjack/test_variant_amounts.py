"""What is due on a bet of 10 where one key of a house meets another. None is an unknown amount."""

import pytest

import upcard
from blackjack.actions import DOUBLE, SURRENDER
from blackjack.box import Box, Hand, settle
from blackjack.cards import cards
from blackjack.hand import standing
from blackjack.house_file import load_house
from blackjack.money import money
from blackjack.settlement import Outcome, right_results
from tests.blackjack.speak import with_bonus
from tests.houses import house

FREE_REDOUBLE = house(base="free-bet", max_doubles=2)
FREE_OBBO = house(base="free-bet", max_doubles=2, hole_card=False, dealer_natural_takes="obbo")
RESCUE = house(max_doubles=2, rescue="original", double_for_less=True)
DIAMONDS = 'natural = true, suits = "diamonds"'


def due(hands, dealer, actions="", rules="classic", **more):
    settled = upcard.settle(hands, dealer=dealer, actions=actions, bet=10, house=rules, **more)
    if isinstance(settled, upcard.Unknown):
        return None
    return " ".join(line.net.short for line in settled.lines)


@pytest.mark.parametrize(
    ("hands", "dealer", "actions", "rules", "more", "nets"),
    [
        pytest.param("5 6 9", "K 8", "", "classic", {"double": 10}, "20", id="a stake alone shows a double"),
        pytest.param("5 6 9", "K 8", "", "h17", {"double": "0.01"}, "10.01", id="the least double"),
        pytest.param(["A K", "A 9"], "K 8", "", "classic", {}, "10 10", id="two hands alone show a split"),
        pytest.param("A K", "K 8", "R", "classic", {}, "-5", id="a natural given up"),
        pytest.param("A K", "K A", "R", "classic", {}, "-10", id="a natural given up to a natural"),
        pytest.param("5 6 2", "K 8", "DR", "classic", {}, "-10", id="a double given up"),
        pytest.param("5 6 2", "K A", "DR", house(hole_card=False, double_for_less=True), {"double": 4}, "-10", id="a double given up to a natural"),
        pytest.param("5 6 2", "K 8", "DR", "h17", {"double": 4}, "-7", id="a double for less given up"),
        pytest.param("K 6 K", "K A", "HR", house(surrender="early"), {}, "-10", id="a bust cannot be given up"),
        pytest.param("2 3 2 4 3", "K Q", "HHD", house(charlie=5, double_cards="any"), {}, "20", id="a doubled Charlie"),
        pytest.param("2 3 2 4 ?", "K Q", "HHH", house(charlie=5), {}, None, id="a fifth card that may bust"),
        pytest.param("2 3 4 5 7", "K A", "HHHR", house(base="pontoon"), {}, "-10", id="a bonus given up"),
        pytest.param("9 ?", "K 6 6", "", "free-bet", {}, None, id="22 against a card not seen"),
        pytest.param(["8 9", "8 9"], "K 8", "P", house(free_split=("8",)), {}, "-10 0", id="free splits with no free doubles"),
        pytest.param("K 6", "K 7", "", with_bonus("total = 16, dealer_natural = false"), {}, "50", id="a bonus that waits for the dealer's hand"),
        pytest.param("K 6", "6 5", "", with_bonus("total = 16, dealer_natural = true"), {}, None, id="a hand that stays live without its bonus"),
        pytest.param("6 4 2 2", "K 8", "DD", FREE_REDOUBLE, {}, "-30", id="only the first double is free"),
        pytest.param("2 3 5 4", "K 8", "HD", house(base="free-bet", double_cards=3), {}, "-20", id="no free double on three cards"),
        pytest.param("4 5 2 4", "K 8", "HD", house(base="free-bet", double_cards=3), {}, "-20", id="no free double after a hit on 9"),
        pytest.param(["8 K", "8 4 2"], "A K", ["P", "PD"], FREE_OBBO, {}, "-10 0", id="a natural takes no lammer"),
        pytest.param(["8 K", "8 2 2 2"], "A K", ["P", "PDD"], FREE_OBBO, {}, "-10 0", id="nor one under a redouble"),
        pytest.param("2 3 2 4", "K 8", "DDR", RESCUE, {"double": 25}, None, id="a last double of unknown size"),
        pytest.param([["8 K", "8 9"], "K 9"], "A K", ["P", "P", ""], "switch", {}, "-10 0 -10", id="a natural takes each Switch bet once"),
        pytest.param(["8S KH", "9D 8H"], "K 7", ["W", ""], "switch", {"side_bets": {"perfect_pairs": 1}}, "10 0 6", id="a side bet on the cards before the switch"),
    ],
)  # fmt: skip
def test_what_is_due(hands, dealer, actions, rules, more, nets):
    assert due(hands, dealer, actions, rules, **more) == nets


def test_a_rescue_returns_a_last_double_that_was_for_less():
    moves = DOUBLE, DOUBLE, SURRENDER
    hand = Hand(cards("2 3 2 4"), money(10), moves, money(25), last_double=money(15))
    assert settle(Box((hand,)), cards("K 8"), RESCUE).net == money(-20)


@pytest.mark.parametrize(
    ("bonus", "keys", "hand", "dealer", "up", "net"),
    [
        (DIAMONDS, {}, "AD KD", "K 8", "?", "50"),
        (DIAMONDS, {}, "AD KD", "K A", "?", "0"),
        (DIAMONDS, {"bonus_beats_natural": True}, "AD KD", "K A", "?", "50"),
        (DIAMONDS, {"natural_tie": "win"}, "AD KD", "K A", "?", "50"),
        ('total = 16, up = "7"', {}, "K 6", "K 7", "7", "50"),
        ('total = 16, up = "7"', {}, "K 6", "K 7", "K", "-10"),
        ('total = 16, up = "7"', {}, "K 6", "K 7", "?", None),
        ('total = 16, up = "7"', {"dealer_22": "push"}, "K 6", "K 7", "K", "-10"),
        ('suits = "same", up = "7"', {}, "K 6", "K 7", "7", None),
        ('ranks = "K 5"', {}, "10 5", "K 7", "?", None),
        ('ranks = "K 5"', {}, "10 6", "K 7", "?", "-10"),
        ('ranks = "K K"', {}, "10 6", "K 7", "?", "-10"),
    ],
)
def test_a_bonus_at_five_to_one(bonus, keys, hand, dealer, up, net):
    assert due(hand, dealer, rules=with_bonus(bonus, **keys), up=up) == net


def test_an_unknown_up_card_that_decides_between_two_odds():
    rules = with_bonus('total = 16, up = "7"', "total = 16, pays = 2")
    nets = [due("K 6", "K 7", rules=rules, up=up) for up in ("7", "K", "?")]
    assert nets == ["50", "20", None]


def test_a_hand_makes_only_the_first_bonus_that_it_fits():
    made = standing(cards("6S 7S 8S"), house=load_house("spanish-21")).bonuses
    assert [line.pays for line in made] == [3]


@pytest.mark.parametrize(
    ("hands", "up", "prizes"),
    [("7H 7H 7H", "7D", (1000, 50)), ("7H 7H 7H", "?", (1000, 50)), (["7H 7H 7H", "7C KD"], "7D", (0, 0))],
)  # fmt: skip
def test_the_super_bonus_is_not_for_a_split(hands, up, prizes):
    line = upcard.settle(hands, dealer="7D KD", up=up, bet=10, house="spanish-21").lines[0]
    assert (line.net, line.prize, line.envy) == tuple(map(money, (20, *prizes)))


def test_a_side_bet_on_lammers_counts_none_for_a_plain_hand():
    assert due("K 9", "K 8", rules="free-bet", side_bets={"pot_of_gold": 1}) == "10 -1"


def test_the_smallest_win_is_called_a_win():
    (line,) = upcard.settle("K 9", dealer="K 8", bet="0.01").lines
    assert right_results(line) == {Outcome.WIN}
