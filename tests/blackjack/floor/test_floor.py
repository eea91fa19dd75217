from random import Random

import pytest

from blackjack.actions import Action
from blackjack.box import Box, Hand, settle
from blackjack.cards import cards
from blackjack.floor.calls import call_rules, for_bets, for_cash, for_colour, play_call
from blackjack.floor.cash import conversions, cut, cutting_rules, proof
from blackjack.floor.colours import colour_rules
from blackjack.floor.irregularities import bet_change, remedy_rule
from blackjack.floor.settings import Irregularity
from blackjack.floor.signals import Signal, decision, signals
from blackjack.floor.tokes import settle_toke, toke_rules
from blackjack.house import CLASSIC
from blackjack.house_file import BUILT_IN, house_from_toml, house_toml, load_house
from blackjack.money import money
from blackjack.toml_file import SettingsError
from tests.blackjack.floor.houses import with_floor, with_random_floor
from tests.houses import house

H17 = load_house("h17")


def test_25s_are_cut_in_fours_and_5s_in_fives():
    chips = [money(5)] * 7 + [money(25)] * 9
    assert [len(pile) for pile in cut(chips, CLASSIC)] == [4, 4, 1, 5, 2]
    assert proof(chips, CLASSIC) == "25s: 2 x 100 + 25 = 225. 5s: 1 x 25 + 10 = 35. In all, 260"
    in_fives = with_floor(cut_in_fours=())
    assert [len(pile) for pile in cut(chips, in_fives)] == [5, 4, 5, 2]
    assert "Every chip is cut in piles of five." in cutting_rules(in_fives)


@pytest.mark.parametrize(
    ("due", "bet", "ways"),
    [
        (95, 95, [(100, 5)]),
        (20, 20, [(25, 5)]),
        (45, 30, [(50, 5)]),
        (85, 85, []),
        (113, 113, []),
        (25, 25, []),
    ],
)
def test_a_conversion_takes_only_change_that_the_bet_holds(due, bet, ways):
    found = conversions(money(due), money(bet), CLASSIC)
    assert {(way.handed, way.change) for way in found} == {tuple(map(money, way)) for way in ways}


def test_only_a_signal_that_no_word_contradicts_is_a_decision():
    assert decision(Signal.TAP, None, H17) is decision(Signal.TAP, Action.HIT, H17) is Action.HIT
    assert decision(Signal.TUCK, None, CLASSIC) is Action.STAND
    assert decision(None, Action.HIT, H17) is decision(Signal.TAP, Action.STAND, H17) is None
    assert Action.SURRENDER not in signals(load_house("european"))


@pytest.mark.parametrize(
    ("kind", "amount", "response"),
    [
        (for_cash, 95, "none"), (for_cash, 100, "call"), (for_cash, 495, "call"), (for_cash, 500, "approval"),
        (for_bets, 99, "none"), (for_bets, 100, "call"), (for_bets, 9000, "call"),
        (for_colour, 10, "call"), (for_colour, 100, "approval"),
    ],
)  # fmt: skip
def test_a_threshold_counts_from_its_own_amount(kind, amount, response):
    assert kind(CLASSIC).response(money(amount)) == response


@pytest.mark.parametrize(
    ("call", "approve", "rule"),
    [
        ("none", "none", "Cash needs no call."),
        (50, "none", "Cash is called out from 50 up."),
        (50, 200, "Cash is called out from 50 up. From 200 up it needs approval."),
        (500, 200, "Cash needs no call under 200, and approval from there up."),
    ],
)
def test_thresholds_are_said_as_they_apply(call, approve, rule):
    assert rule in call_rules(with_floor(call_cash_from=call, approve_cash_from=approve))


@pytest.mark.parametrize(
    ("play", "hand", "response"),
    [
        ("H", "10 7", "call"), ("H", "A 6 K", "call"), ("H", "A 6", "none"), ("H", "10 6", "none"),
        ("D", "10 2", "call"), ("D", "A A", "none"), ("D", "9 2", "none"),
        ("P", "K 10", "approval"), ("P", "9 9", "none"),
    ],
)  # fmt: skip
def test_unusual_plays_are_called(play, hand, response):
    rules = with_floor(H17, split_tens="approval")
    assert play_call(Action(play), cards(hand), rules).response == response


def test_a_hit_is_not_called_where_the_dealer_cannot_see_the_cards():
    assert play_call(Action.HIT, cards("10 7"), CLASSIC).response == "none"


def test_the_remedy_is_the_houses_own():
    assert "offer it" in remedy_rule(Irregularity.SEEN_CARD, CLASSIC)
    assert "burn it" in remedy_rule(Irregularity.SEEN_CARD, with_floor(seen_card="burn"))


def test_a_changed_bet_is_named():
    changes = [bet_change(money(was), money(10)) for was in (5, 15, 0, 10)]
    assert changes == ["capped", "pinched", "late", None]


def toke_of_5(hand, moves, rules):
    played = Hand(cards(hand), money(20), tuple(map(Action, moves)))
    return settle_toke(money(5), settle(Box((played,)), cards("10 8"), rules).lines[0], rules)


@pytest.mark.parametrize(
    ("hand", "moves", "rules", "net", "dropped"),
    [
        ("10 9", "", CLASSIC, 5, 10),
        ("6 5 9", "D", CLASSIC, 5, 10),
        ("10 8", "", CLASSIC, 0, 0),
        ("10 7", "", CLASSIC, -5, 0),
        ("A K", "", CLASSIC, "7.50", "12.50"),
        ("A K", "", load_house("six-five"), 6, 11),
        ("A K", "", house(round_to=1), 7, 12),
        ("A K", "", with_floor(tokes="even-money"), 5, 10),
    ],
)
def test_a_toke_rides_on_the_hand(hand, moves, rules, net, dropped):
    toke = toke_of_5(hand, moves, rules)
    assert (toke.net, toke.dropped) == (money(net), money(dropped))


def test_a_toke_on_a_surrender_is_not_judged():
    assert toke_of_5("10 6", "R", CLASSIC) is None


def test_what_a_house_lacks_is_not_taught():
    assert toke_rules(with_floor(tokes="none")) == colour_rules(house(chips=(5, 50))) == []


def test_floor_keys_leave_a_stored_house_as_it_was():
    assert not any("[floor]" in house_toml(load_house(name)) for name in BUILT_IN)
    assert house_toml(with_floor(call_bet_from=100)) == house_toml(CLASSIC)
    assert with_floor(call_bet_from=25, tokes="none").identity() == CLASSIC.identity()


@pytest.mark.parametrize("seed", range(10))
def test_floor_keys_are_written_out_and_read_back(seed):
    rules = with_random_floor(H17, Random(seed))
    assert house_from_toml(house_toml(rules)) == rules


def test_a_table_inherits_the_floor_and_may_change_it():
    rules = house_from_toml('[floor]\ntokes = "none"\n[tables.HL.floor]\ncall_bet_from = 1000\n')
    high = rules.at_table("HL").floor
    assert (high.tokes, high.call_bet_from) == ("none", money(1000))
    assert house_from_toml(house_toml(rules)) == rules


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[floor]\ntoke = 1", r"floor.toke: unknown key \(nearest: tokes\)"),
        ('[floor]\nno_cards = "burn"', "floor.no_cards: expected one of deal-last"),
        ("[floor]\ncall_bet_from = -5", "floor.call_bet_from: expected an amount above 0"),
        ("[floor]\nnotes = []", "floor.notes: expected a list of amounts"),
        ('tokes = "none"', r"tokes: this key belongs under \[floor\]"),
        ("floor = 1", "floor: expected a section"),
    ],
)
def test_a_bad_floor_key_is_refused_by_name(text, words):
    with pytest.raises(SettingsError, match=words):
        house_from_toml(text)
