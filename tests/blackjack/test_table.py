"""Rounds from stacked shoes. With a hole card the order is player, down card, player, up card."""

from collections import Counter
from random import Random

import pytest

from blackjack.cards import DECK, cards, cards_text
from blackjack.shoe import OutOfCards, Shoe
from blackjack.table import Event, needs_second_card
from tests.blackjack.speak import deal


def hands(dealt):
    return [cards_text(hand.cards) for box in dealt.boxes for hand in box.hands]


def events(dealt):
    return [step.event.value for step in dealt.steps if step.event is not Event.DEAL]


def test_the_order_of_the_deal_and_of_settling():
    dealt = deal("2S 3S KS 4S 5S 9S", "S S", seats=(5, 2))
    assert [(s.seat, str(s.card), s.face_up) for s in dealt.steps[:6]] == [
        (2, "2S", False),
        (5, "3S", False),
        (0, "KS", False),
        (2, "4S", False),
        (5, "5S", False),
        (0, "9S", True),
    ]
    assert str(dealt.up) == "9S"
    assert [box.seat for box in dealt.settling_order] == [5, 2]


def test_insurance_comes_before_the_check_and_a_natural_ends_the_round():
    dealt = deal("9S KS 7S AS", "I")
    assert events(dealt) == ["offer insurance", "act", "check", "reveal"]
    assert [line.net.short for line in dealt.ledger(dealt.boxes[0]).lines] == ["-10", "10"]


def test_an_early_surrender_comes_before_the_check():
    dealt = deal("9S AS 7S KS", "R", surrender="early")
    assert events(dealt) == ["act", "check", "reveal"]
    assert dealt.ledger(dealt.boxes[0]).net.short == "-5"


def test_there_is_no_check_under_a_nine():
    assert events(deal("9S AS 7S 9H", "S")) == ["act", "reveal"]


def test_the_first_split_hand_is_finished_before_the_second_gets_a_card():
    dealt = deal("8S KS 8H 7S 3C KC 9C", "P D S")
    assert hands(dealt) == ["8S 3C KC", "8H 9C"]
    assert dealt.ledger(dealt.boxes[0]).net.short == "20"


def test_split_aces_get_one_card_each():
    assert hands(deal("AS KS AH 7S 3C AC", "P")) == ["AS 3C", "AH AC"]


@pytest.mark.parametrize(
    ("top", "choices", "dealer"),
    [
        ("KS 2S 6S 3S KH", "H", "2S 3S"),
        ("KS 2S 6S 3S", "R", "2S 3S"),
        ("KS 2S AS 3S", "", "2S 3S"),
        ("KS 2S 6S 3S KH 2H", "S", "2S 3S KH 2H"),
    ],
)
def test_the_dealer_draws_only_for_a_live_hand(top, choices, dealer):
    assert cards_text(deal(top, choices).dealer_cards) == dealer


@pytest.mark.parametrize(
    ("top", "choices", "more", "dealer"),
    [
        ("KS 9S 6S KH", "H", {}, "9S"),
        ("KS KD 6S KH", "H", {}, "KD"),
        ("KS AD 6S KH 2C", "I H", {}, "AD 2C"),
        ("KS KD AS 2C", "", {}, "KD 2C"),
        ("KS 9D AS", "", {}, "9D"),
        ("KS KD 6S 2C", "R", {}, "KD 2C"),
        ("KS KD 6S", "R", {"surrender": "early"}, "KD"),
        ("KS KD 6S KH 2C", "D", {}, "KD 2C"),
        ("KS KD 6S KH", "D", {"dealer_natural_takes": "all"}, "KD"),
        ("QH KD QH KH 2C", "H", {"side_bets": ["lucky_ladies"]}, "KD 2C"),
    ],
)
def test_with_no_hole_card_a_second_is_taken_when_it_decides_something(top, choices, more, dealer):
    assert cards_text(deal(top, choices, hole_card=False, **more).dealer_cards) == dealer


def test_a_shoe_holds_its_decks_and_follows_its_seed():
    drawn = draw(Shoe(2, Random(1)), 104)
    assert Counter(drawn) == Counter(DECK * 2)
    assert drawn == draw(Shoe(2, Random(1)), 104) != draw(Shoe(2, Random(2)), 104)
    with pytest.raises(ValueError, match="do not hold"):
        Shoe(1, Random(1), cards("AS AS"))


def test_an_empty_shoe_takes_the_discards_but_never_the_cards_on_the_table():
    shoe = Shoe(1, Random(1))
    discards = draw(shoe, 30)
    assert shoe.cut_card_out
    shoe.clear_table()
    draw(shoe, 22)
    assert set(draw(shoe, 30)) == set(discards)
    with pytest.raises(OutOfCards):
        shoe.draw()


def draw(shoe, count):
    return [shoe.draw() for _ in range(count)]


def steps(dealt):
    return [
        f"{s.seat}.{s.hand} {s.card or s.action or s.event}"
        + " down" * (not s.face_up)
        + f" {s.stake.short}" * bool(s.stake)
        for s in dealt.steps
    ]


def test_every_step_of_a_round_with_a_split_and_a_double():
    assert steps(deal("8S 6S 8H KS 3C KC 2C 9C 2D", "P D H S")) == [
        "1.0 8S down", "0.0 6S down", "1.0 8H down", "0.0 KS", "0.0 check",
        "1.0 P 10", "1.0 3C", "1.0 D 10", "1.0 KC", "1.1 2C", "1.1 H", "1.1 9C", "1.1 S",
        "0.0 6S", "0.0 2D",
    ]  # fmt: skip


def test_with_no_hole_card_the_players_act_before_a_natural_is_known():
    assert steps(deal("5S KS 6H 9C AD", "D", hole_card=False, deal="face-up")) == [
        "1.0 5S", "0.0 KS", "1.0 6H", "1.0 D 10", "1.0 9C", "0.0 AD",
    ]  # fmt: skip


def test_the_dealer_draws_for_one_live_hand_among_dead_ones():
    dealt = deal("KS KH 5S 6S 9H 9C KD 2D", "H S", seats=(1, 2), hole_card=False)
    assert dealt.live and cards_text(dealt.dealer_cards) == "5S KD 2D"
    assert needs_second_card(dealt.boxes, dealt.up, dealt.house)


def test_the_dealer_draws_against_split_aces_that_make_21():
    assert cards_text(deal("AS 6S AH 9S KC KD 2D", "P").dealer_cards) == "6S 9S 2D"
