from itertools import combinations_with_replacement, product

import pytest

from audit.reading.word_cells import read_total
from blackjack.cards import card, cards, may_be_same, surplus
from blackjack.hand import call_fits, is_natural, may_be_natural, running_totals, standing, total


@pytest.mark.parametrize(
    ("hand", "count"),
    [
        ("10 7", "17"),
        ("A 6", "soft 17"),
        ("A A", "soft 12"),
        ("A 6 10", "17"),
        ("5 A A 5", "12"),
        ("A A A 8", "soft 21"),
        ("A A K 9", "21"),
        ("K Q J", "30"),
        ("K Q J 10", "40"),
    ],
)
def test_totals(hand, count):
    assert str(total(cards(hand))) == count


def test_a_total_is_the_best_of_every_way_to_count_the_aces():
    for size in range(1, 6):
        for hand in combinations_with_replacement(cards("A 2 3 4 5 6 7 8 9 K"), size):
            sums = set(map(sum, product(*[(1, 11) if c.is_ace else (c.value,) for c in hand])))
            best = max((s for s in sums if s <= 21), default=min(sums))
            count = total(hand)
            assert (count.points, count.soft, count.low) == (best, best != min(sums), min(sums))
            assert count.bust == (min(sums) > 21)


def test_an_unseen_card_has_no_total():
    with pytest.raises(ValueError, match="unseen"):
        total(cards("K ?"))
    assert list(map(str, running_totals(cards("A 5 K ? 2")))) == ["soft 11", "soft 16", "16"]


def test_a_natural_is_the_first_two_cards_of_an_unsplit_hand():
    assert is_natural(cards("A K")) and is_natural(cards("10 A"))
    assert not is_natural(cards("A K"), split=True)
    assert not any(is_natural(cards(hand)) for hand in ("A 5 5", "A A", "K Q", "A K 10"))
    assert [str(standing(cards(h))) for h in ("A K", "7 7 7", "K Q 2")] == [
        "blackjack",
        "21",
        "a bust",
    ]


@pytest.mark.parametrize(
    ("hand", "may"),
    [("A ?", True), ("? K", True), ("? ?", True), ("K", True), ("9 ?", False), ("A ? 5", False)],
)
def test_what_may_be_a_natural(hand, may):
    assert may_be_natural(cards(hand)) is may


@pytest.mark.parametrize(
    ("call", "hand", "fits"),
    [
        ("17", "A 6", True),
        ("soft 17", "A 6", True),
        ("hard 17", "A 6", False),
        ("soft 17", "K 7", False),
        ("7", "A 6", False),
        ("BJ", "A K", True),
        ("21", "A K", True),
        ("BJ", "7 7 7", False),
        ("bust", "K Q 2", True),
        ("bust", "K Q A", False),
    ],
)
def test_called_totals(call, hand, fits):
    assert call_fits(read_total(call), cards(hand)) is fits


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("KS", "K", True),
        ("KS", "KH", False),
        ("KS", "10", True),
        ("K", "Q", False),
        ("9", "10", False),
        ("?", "2C", True),
    ],
)
def test_two_records_of_one_card(one, other, same):
    assert may_be_same(card(one), card(other)) is may_be_same(card(other), card(one)) is same


def test_only_suited_cards_can_be_too_many():
    assert surplus(cards("KS KS 2H"), 1) == (card("KS"), 2)
    assert surplus(cards("KS KS 2H 2H"), 2) is None
    assert surplus(cards("K K K K K ? ?"), 1) is None


def test_the_red_suits():
    assert [card.is_red for card in cards("AS AH AD AC")] == [False, True, True, False]
