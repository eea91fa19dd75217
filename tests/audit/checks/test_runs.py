"""Runs in a new deck's order where seats, round numbers or times are awkward."""

import pytest

from audit.checks.order import Habit, order_faults
from audit.checks.shoes import ShoeWatch, orders_dealt
from blackjack.cards import cards_text
from tests.audit.checks.test_order import (
    CLASSIC,
    FIRST_FOUR,
    NEXT_FOUR,
    RUN,
    SWITCH,
    as_events,
    dealt,
    found,
    trail,
)
from tests.houses import house

SWITCHED = "{0}:2S 8S,{0}:3S 7S,2:4S 9S,2:5S 10S"


@pytest.mark.parametrize(
    ("round_", "rules"),
    [
        pytest.param(dealt("left:2S 5S 8S,left:3S 6S", "4S 7S"), SWITCH, id="a named seat"),
        pytest.param(dealt(SWITCHED.format("left"), "6S JS", switched="left"), SWITCH, id="switched there"),
        pytest.param(dealt(SWITCHED.format("1a"), "6S JS", switched="1a"), SWITCH, id="switched at 1a"),
    ],
)  # fmt: skip
def test_a_run_is_found_however_its_seats_are_written(round_, rules):
    assert found([round_], rules) == ["10 unshuffled-cards"]


def test_a_splits_pair_was_dealt_before_its_draws():
    round_ = dealt("1:10S KH,2a:JS 9H,2b:QH 8H,3:QS JH", "KS 10H")
    (one,) = ShoeWatch(CLASSIC, "1", numbered=True).add(round_)
    assert "10S JS QS KS KH QH JH 10H" in one.fault.message


@pytest.mark.parametrize(
    ("hands", "rules", "orders"),
    [
        ("1a:8S 2S,1b:8H 3S,1c:8D 4S", CLASSIC, ["8S KS 8D 7S 2S 3S 4S", "8S 7S 8D KS 2S 3S 4S"]),
        ("1:8S 2S", house(hole_card=False), ["8S KS 2S 7S"]),
        ("1:8S 2S,1:8H 3S,1:9D 4S", SWITCH, ["? ? KS ? ? 7S 2S 3S 4S", "? ? 7S ? ? KS 2S 3S 4S"]),
    ],
)
def test_the_orders_in_which_a_round_may_have_been_dealt(hands, rules, orders):
    assert list(map(cards_text, orders_dealt(dealt(hands, "KS 7S"), rules))) == orders


def test_a_run_is_found_though_other_cards_follow_it():
    assert found([as_events("2S 3S 4S 5S 6S 7S 8S 2D KH")]) == ["106 unshuffled-cards"]


def test_a_card_that_the_deck_lacks_starts_no_run():
    assert found([as_events("AS 2S 3S 10D ?")], house(base="spanish-21"), name=None) == []


def at(line, hands, number=None, minutes=None):
    round_ = dealt(*hands, minutes=minutes)
    return round_._replace(rows=(round_.rows[0]._replace(line=line),), number=number)


@pytest.mark.parametrize(
    ("first", "second", "is_run"),
    [
        pytest.param((900,), (901,), True, id="the next line"),
        pytest.param((900, 1), (901,), True, id="only the first has a number"),
        pytest.param((900,), (901, 2), True, id="only the second has a number"),
        pytest.param((900, None, 0), (901,), True, id="only the first has a time"),
        pytest.param((900,), (901, None, 0), True, id="only the second has a time"),
        pytest.param((900,), (750,), False, id="far up the file"),
        pytest.param((750, 9), (900, 2), False, id="the numbers start again"),
        pytest.param((750, 9), (900, 9), False, id="the same number"),
        pytest.param((750, None, 9), (900, None, 2), False, id="an earlier time"),
        pytest.param((750, None, 9), (900, None, 9), False, id="the same time"),
    ],
)
def test_lines_tell_how_far_apart_rounds_are_if_numbers_and_times_do_not(first, second, is_run):
    rounds = [at(first[0], FIRST_FOUR, *first[1:]), at(second[0], NEXT_FOUR, *second[1:])]
    assert bool(found(rounds)) == is_run


def test_no_run_goes_on_after_200_rounds():
    six = dealt("1:AS 3S 5S 6S", "2S 4S")
    assert found([six, dealt("1:7S 9S", "8S 10S", 200)]) == ["2000 unshuffled-cards"]
    assert found([six, dealt("1:7S 9S", "8S 10S", 201)]) == []


def test_a_finding_silences_its_table_for_as_long_as_a_shoe_could_last():
    # Six decks make 78 rounds of four cards, and a round takes at least 15 seconds.
    rounds = [dealt(*RUN, 1, 0), dealt(*RUN, 500, 77 / 4)]
    assert found(rounds, name=None) == ["10 unshuffled-cards"]


def test_a_shoes_cards_are_counted_once_each():
    watch = ShoeWatch(CLASSIC, "1", numbered=True)
    watch.add(dealt("1:KS 9H,1 behind:KS 9H", "5D 8C 7C"))
    watch.add(dealt("1:2D 7H", "JD 9C", 2))
    assert watch.cards == 9


def test_an_event_of_the_dealers_that_is_no_card_is_no_draw():
    assert order_faults(trail("b1 c1 c c1 c n s1"), CLASSIC, Habit.USUAL) == []
