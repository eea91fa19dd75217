"""Floor answers at the edges of a house's rules."""

import pytest

import upcard
from blackjack.actions import DOUBLE, HIT, SPLIT, STAND, SURRENDER
from blackjack.chips import tidy_chips
from blackjack.floor.calls import unusual_plays
from blackjack.floor.cash import conversions
from blackjack.floor.signals import signals
from blackjack.floor.tokes import settle_toke
from blackjack.money import money
from tests.houses import house


@pytest.mark.parametrize(
    ("keys", "plays"),
    [
        ({"deal": "face-up", "max_hands": 2}, {HIT, DOUBLE, SPLIT}),
        ({"deal": "face-down"}, {DOUBLE, SPLIT}),
        ({"deal": "face-up", "double_on": "9-11"}, {HIT, SPLIT}),
        ({"deal": "face-up", "max_hands": 1}, {HIT, DOUBLE}),
    ],
)
def test_a_play_is_called_only_if_it_is_allowed_and_its_cards_show(keys, plays):
    assert set(unusual_plays(house(**keys))) == plays


@pytest.mark.parametrize(
    ("keys", "plays"),
    [({"max_hands": 2}, {SPLIT, SURRENDER}), ({"max_hands": 1}, {SURRENDER}), ({"surrender": "none"}, {SPLIT})],
)  # fmt: skip
def test_there_is_a_signal_for_each_play_that_the_house_has(keys, plays):
    assert set(signals(house(**keys))) == {HIT, STAND, DOUBLE, *plays}


def test_a_toke_gets_the_full_odds_though_the_players_pay_was_rounded():
    (line,) = upcard.settle("A K", dealer="K 8", bet="7.50").lines
    assert (line.net, settle_toke(money(10), line, house()).net) == (money(11), money(15))


@pytest.mark.parametrize(
    ("due", "bet", "chips", "ways"),
    [
        pytest.param(20, 20, (1, 5, 25), [(25, 5)], id="two chips in place of four"),
        pytest.param(4, 7, (1, 5, 25), [(5, 1)], id="change in the smallest chips"),
        pytest.param(15, 15, (1, 5, 25), [], id="three chips either way"),
        pytest.param(5, 10, (1, 5, 10), [], id="nothing to save"),
        pytest.param(10, 15, (1, 5, 100), [], id="the bet cannot make the change"),
    ],
)
def test_a_conversion_must_save_chips(due, bet, chips, ways):
    found = conversions(money(due), money(bet), house(chips=chips))
    assert [(one.handed, one.change) for one in found] == [tuple(map(money, way)) for way in ways]


@pytest.mark.parametrize(
    ("amount", "chips", "stack"),
    [
        ("5", ("2", "2.50"), ("2.50", "2.50")),
        ("4", ("1", "1.50", "2.50"), ("1",) * 4),
        ("0.01", ("0.01", "1"), ("0.01",)),
        ("28", ("1.50", "7", "25"), ("25", "1.50", "1.50")),
        ("20", ("5", "6"), ("5",) * 4),
        ("-5", ("5",), None),
    ],
)
def test_an_amount_in_unusual_chips(amount, chips, stack):
    assert tidy_chips(money(amount), tuple(map(money, chips))) == (
        stack and tuple(map(money, stack))
    )
