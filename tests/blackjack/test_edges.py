"""Exact figures for six decks and a dealer who hits soft 17, each worked out apart from the engine."""

from collections import Counter
from fractions import Fraction

import pytest

import upcard
from blackjack.chances import dealer_hands
from blackjack.hand import NATURAL, Standing, standing
from blackjack.house_file import GAMES, STANDARD, house_from_toml, load_house
from blackjack.house_warnings import house_warnings, percent
from blackjack.side_bets import built_in_side_bets
from blackjack.side_bets.edges import line_chances

EDGES = {
    "perfect_pairs": "6.1093%",
    "21_plus_3": "4.6210%",
    "lucky_ladies": "24.7089%",
    "bet_the_set": "10.6109%",
    "buster": "6.2143%",
    "hot_3": "5.4894%",
    "kings_bounty": "23.1637%",
    "lucky_lucky": "2.6556%",
    "match_the_dealer": "4.0618%",
    "over_13": "6.5545%",
    "push_22": "5.8539%",
    "royal_match": "6.6658%",
    "super_match": "2.5485%",
    "super_sevens": "11.4000%",
    "top_3": "11.0729%",
    "under_13": "10.0668%",
}


@pytest.mark.parametrize("name", [name for name in built_in_side_bets() if name != "pot_of_gold"])
def test_a_built_in_bets_edge(name):
    assert percent(upcard.side_bet_edge(name, "h17"), 4) == EDGES[name]
    assert sum(line_chances(name, load_house("h17")).values()) == 1


def test_the_games_own_bets():
    assert percent(upcard.side_bet_edge("match_the_dealer", "spanish-21"), 4) == "3.0555%"
    chances = line_chances("pot_of_gold", load_house("free-bet"))
    assert (percent(chances[None], 4), sum(chances.values())) == ("83.8228%", 1)


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        ("h17", ".133459 .141205 .135682 .181531 .074874 .047489 .073536 .285760"),
        ("spanish-21", ".140733 .151134 .143844 .162319 .084580 .041812 .074944 .275578"),
    ],
)
def test_the_dealers_final_hand(name, figures):
    chances = Counter()
    for hand, chance in dealer_hands(load_house(name)):
        chances[standing(hand)] += chance
    each = [chances[one] for one in (*map(Standing, range(17, 22)), NATURAL, Standing(22))]
    bust = sum(chance for one, chance in chances.items() if one.bust)
    assert [round(one, 6) for one in (*each, bust)] == list(map(Fraction, figures.split()))


def test_lammers_are_counted_for_the_most_hands_that_a_house_allows():
    chances = line_chances("pot_of_gold", house_from_toml('base = "free-bet"\nmax_hands = 8'))
    assert (percent(chances[None], 4), sum(chances.values())) == ("83.8228%", 1)


def test_an_own_bet_on_the_up_card_and_the_dealers_hand():
    own = house_from_toml(
        '[side_bets.x]\ncards = "dealer"\nlines = [{name = "a", up = "A", total = 21, count = 2, pays = 1}]\n'
        '[side_bets.y]\nlines = [{name = "a", up = "A", dealer_natural = true, pays = 1}]\n'
        '[side_bets.z]\ncards = "dealer"\nlines = [{name = "a", natural = true, total = 22, pays = 1}]'
    )
    assert (
        line_chances("x", own)["a"] == line_chances("y", own)["a"] == Fraction(24 * 96, 312 * 311)
    )
    assert upcard.side_bet_edge("z", own).code == "too-many-deals"


BONUS = '[[bonus]]\nname = "x"\npays = 2\n'


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("[side_bets.royal_match]\nroyal = 10\nsuited = 3", "the house loses 1.11% of each stake"),
        ("decks = 1\n[side_bets.perfect_pairs]", "line 'perfect' can never pay"),
        ("[side_bets.super_match]", "side_bets.super_match can never pay"),
        ('[side_bets.x]\ncards = "first"\nlines = [{name = "a", suits = "red", pays = 1}, {name = "b", suits = "hearts", pays = 2}]', "line 'b' can never pay"),
        (f'deck = "spanish"\n{BONUS}ranks = "10 10"', "bonus 'x' can never pay"),
        (f'decks = 1\n{BONUS}ranks = "7 7 7"\nsuits = "same"', "bonus 'x' can never pay"),
        (f'{BONUS}count = 4\n[[bonus]]\nname = "y"\npays = 3\ncount = 5', "bonus 'y' can never pay"),
        ("bonus_beats_natural = true", "changes nothing"),
    ],
)  # fmt: skip
def test_a_warning(text, warning):
    (found,) = house_warnings(house_from_toml(text))
    assert warning in found


def test_the_built_in_houses_get_no_warning():
    assert [
        one for name in (*STANDARD[:2], *GAMES) for one in house_warnings(load_house(name))
    ] == []
