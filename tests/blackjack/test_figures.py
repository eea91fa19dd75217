"""The engine, enumerated, against published figures.

The dealer's probabilities and the side bets' edges are the Wizard of Odds'.
"""

from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import comb, prod

import pytest

from blackjack.cards import DECK, UNSEEN, cards
from blackjack.dealer import Move, dealer_move
from blackjack.hand import NATURAL, UNDECIDED, is_natural, total
from blackjack.house_file import house_from_toml
from blackjack.money import money
from blackjack.settlement import settle_side_bet
from blackjack.side_bets import paying_line
from tests.houses import house

VALUES = cards("A 2 3 4 5 6 7 8 9 10")
DECKS = 6
SHOE = 52 * DECKS


def dealer_hands(rules, hand=(), chance=1.0):
    if len(hand) > 1 and dealer_move(hand, rules) is Move.STAND:
        yield hand, chance
        return
    for card in VALUES:
        left = (16 if card.value == 10 else 4) * DECKS - hand.count(card)
        yield from dealer_hands(rules, (*hand, card), chance * left / (SHOE - len(hand)))


@pytest.mark.parametrize(
    ("hits", "count", "longest", "chances"),
    [
        (False, 54_433, 12, [0.152487, 0.146201, 0.140350, 0.188478, 0.076507, 0.295977]),
        (True, 70_561, 13, [0.140113, 0.148245, 0.142446, 0.190581, 0.078607, 0.300007]),
    ],
)
def test_every_dealer_hand(hits, count, longest, chances):
    hands = dict(dealer_hands(house(hits_soft_17=hits)))
    assert len(hands) == count
    assert max(map(len, hands)) == longest
    ends = Counter()
    for hand, chance in hands.items():
        if not is_natural(hand):
            ends[min(total(hand).points, 22)] += chance
    found = [ends[points] / ends.total() for points in range(17, 23)]
    assert found == pytest.approx(chances, abs=1.5e-6)


def ways(hand):
    return prod(comb(DECKS, copies) for copies in Counter(hand).values())


def won(name, hand, rules, natural=False):
    line = paying_line(name, hand[:2], (*hand, UNSEEN)[2], natural, rules)
    return int(settle_side_bet(name, money(1), line, NATURAL if natural else UNDECIDED, rules).net)


def edge(total_won, combinations):
    return f"{float(Fraction(-total_won, combinations)):.4f}%"


def test_perfect_pairs_edge():
    rules, pairs = house(), combinations_with_replacement(DECK, 2)
    returned = sum(ways(pair) * won("perfect_pairs", pair, rules) for pair in pairs)
    assert edge(returned, comb(SHOE, 2)) == "6.1093%"


def test_21_plus_3_counts_and_edges():
    usual = house()
    lines = ("suited_trips", "straight_flush", "trips", "straight", "flush")
    flat = house_from_toml("[side_bets.21_plus_3]\n" + "".join(f"{n} = 9\n" for n in lines))
    winners, returned, returned_flat = Counter(), 0, 0
    for hand in combinations_with_replacement(DECK, 3):
        winners[paying_line("21_plus_3", hand[:2], hand[2], False, usual)] += ways(hand)
        returned += ways(hand) * won("21_plus_3", hand, usual)
        returned_flat += ways(hand) * won("21_plus_3", hand, flat)
    assert [winners[line] for line in lines] == [1_040, 10_368, 25_272, 155_520, 292_896]
    assert winners.total() == 5_013_320
    assert edge(returned, winners.total()) == "4.6210%"
    assert edge(returned_flat, winners.total()) == "3.2386%"


def test_lucky_ladies_edge():
    rules, returned, dealers = house(), 0, comb(SHOE - 2, 2)
    for pair, natural in product(combinations_with_replacement(DECK, 2), (True, False)):
        values = [card.value for card in pair]
        naturals = (4 * DECKS - values.count(1)) * (16 * DECKS - values.count(10))
        weight = ways(pair) * (naturals if natural else dealers - naturals)
        returned += weight * won("lucky_ladies", pair, rules, natural)
    assert edge(returned, comb(SHOE, 2) * dealers) == "24.7089%"
