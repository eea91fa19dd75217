import pytest

from audit.reading.word_cells import read_total
from blackjack.cards import card, cards
from blackjack.dealer import dealer_move, explain_move, read_dealer
from tests.houses import house


@pytest.mark.parametrize(
    ("hand", "stands_on_soft_17", "hits_soft_17"),
    [
        ("10 6", "hit", "hit"),
        ("10 7", "stand", "stand"),
        ("A 5", "hit", "hit"),
        ("A 6", "stand", "hit"),
        ("2 A A 3", "stand", "hit"),
        ("A 6 10", "stand", "stand"),
        ("A 7", "stand", "stand"),
        ("10 6 9", "stand", "stand"),
    ],
)
def test_the_move(hand, stands_on_soft_17, hits_soft_17):
    assert dealer_move(cards(hand), house()) == stands_on_soft_17
    assert dealer_move(cards(hand), house(hits_soft_17=True)) == hits_soft_17
    assert dealer_move(cards(hand), house(hits_soft_17=True), live=False) == "stand"


@pytest.mark.parametrize(
    ("hand", "live", "words"),
    [
        ("10 6", True, "16 is under 17"),
        ("10 6", False, "no live hand"),
        ("A 6", True, "stands on soft 17"),
        ("10 8", True, "stands on 18"),
        ("10 6 9", True, "25 is bust"),
    ],
)
def test_the_reason(hand, live, words):
    assert words in explain_move(cards(hand), house(), live=live)


def read(hand="", up="?", call="", **rules):
    return read_dealer(cards(hand), card(up), read_total(call), house(**rules))


@pytest.mark.parametrize(
    ("record", "standings", "marks"),
    [
        ({"hand": "10 7"}, "17", ""),
        ({"hand": "A K"}, "blackjack", ""),
        ({"hand": "10 6 5"}, "21", "drew"),
        ({"hand": "10 6"}, "an unknown total", "stood_early"),
        ({"hand": "10 7 4"}, "17", "drew overdrew"),
        ({"hand": "A K 5"}, "blackjack", "drew overdrew"),
        ({"hand": "A 6 2"}, "17", "drew overdrew hit_soft_17"),
        ({"hand": "A 6 2", "hits_soft_17": True}, "19", "drew hit_soft_17"),
        ({"hand": "A 6", "hits_soft_17": True}, "an unknown total", "stood_early"),
        ({"hand": "10 7 4", "call": "21"}, "17", "drew overdrew"),
        ({"hand": "10 7 4", "call": "17"}, "17", "drew overdrew"),
        ({"hand": "10 8", "call": "19"}, "18", "miscalled"),
        ({"hand": "10 6", "call": "17"}, "an unknown total", "stood_early miscalled stopped_on_call"),
        ({"hand": "10 6", "call": "bust"}, "an unknown total", "stood_early miscalled stopped_on_call"),
        ({"hand": "10 6", "call": "15"}, "an unknown total", "stood_early miscalled"),
        ({"hand": "K ?"}, "an unknown total, blackjack", ""),
        ({"hand": "9 ?"}, "an unknown total", ""),
        ({"hand": "9 ? 3"}, "an unknown total", "drew"),
        ({"hand": "9"}, "an unknown total", ""),
        ({"hand": "9", "hole_card": False}, "an unknown total", "stood_early"),
        ({"hand": "K", "hole_card": False}, "an unknown total, blackjack", "stood_early"),
        ({"hand": "9", "call": "19", "hole_card": False}, "19", ""),
        ({"call": "21"}, "21, blackjack", ""),
        ({"call": "hard 21"}, "21", ""),
        ({"call": "21", "up": "9"}, "21", ""),
        ({"call": "BJ"}, "blackjack", ""),
        ({"call": "BJ", "up": "9"}, "21, blackjack", "miscalled"),
        ({"call": "bust"}, "a bust", "drew"),
        ({"call": "16"}, "an unknown total", "stood_early"),
        ({"call": "17", "hits_soft_17": True}, "17", ""),
        ({"call": "soft 17", "hits_soft_17": True}, "an unknown total", "stood_early"),
    ],
)  # fmt: skip
def test_what_a_record_establishes(record, standings, marks):
    dealer = read(**record)
    assert ", ".join(map(str, dealer.standings)) == standings
    every = ("drew", "stood_early", "overdrew", "hit_soft_17", "miscalled", "stopped_on_call")
    assert " ".join(mark for mark in every if getattr(dealer, mark)) == marks


def test_whether_an_ace_was_up():
    assert [read("A 9").ace_up, read("A A 5").ace_up, read("K 9").ace_up] == [None, True, False]
    assert [read("A 9", up="A").ace_up, read("A 9", up="9").ace_up] == [True, False]
    assert read(call="20").ace_up is None
    assert read("5 6 9", up="6").up_fits and not read("5 6 9", up="9").up_fits
