"""Chances off the top of one deck, each worked out here by plain counting."""

from fractions import Fraction

from blackjack.cards import card, cards
from blackjack.chances import lammer_chances, natural_chance, ranks_in_shoe
from blackjack.house_file import house_from_toml
from blackjack.side_bets.edges import line_chances
from tests.houses import house

EIGHTS = Fraction(4 * 3, 52 * 51)
# That the dealer has a natural, once the player holds two cards that are no ace or ten.
NATURAL = Fraction(2 * 4 * 16, 50 * 49)


def chances(**keys):
    return lammer_chances(house(decks=1, **keys))


def whatever_the_dealer_holds(lammers, **keys):
    own = chances(hole_card=False, **keys)
    return own[lammers, False] + own[lammers, True]


def test_a_natural_that_is_checked_for_leaves_no_lammer():
    checked = chances(free_split=("8",), max_hands=2)
    assert checked[1, False] == EIGHTS * (1 - NATURAL)
    assert checked[0, True] == Fraction(2 * 4 * 16, 52 * 51)
    assert chances(free_split=("8",), max_hands=2, hole_card=False)[1, True] == EIGHTS * NATURAL


def test_a_resplit_earns_a_second_lammer():
    no_third_eight = Fraction(48 * 47, 50 * 49)
    assert whatever_the_dealer_holds(2, free_split=("8",), max_hands=3) == EIGHTS * (
        1 - no_third_eight
    )


def test_a_free_double_earns_one():
    hard_11 = Fraction(8 * 4 * 4, 52 * 51)
    assert chances(free_double=(11,), double_after_split=False)[1, False] == hard_11 * (1 - NATURAL)


def test_an_ace_in_the_players_hand_is_not_under_the_dealers_ten():
    shoe = ranks_in_shoe(house(decks=1))
    assert natural_chance(shoe, cards("A 5 K"), card("K")) == Fraction(3, 49)


def own_bet(*lines):
    written = ", ".join(f'{{ name = "{n}", pays = 2, {line} }}' for n, line in enumerate(lines))
    return line_chances("own", house_from_toml(f"decks = 1\n[side_bets.own]\nlines = [{written}]"))


def test_a_line_on_the_first_card_does_not_look_at_the_second():
    made = own_bet('cards = "first", ranks = "A"', 'cards = "first-two", total = 20')
    assert made["0"] == Fraction(1, 13)


def test_a_bet_on_the_dealers_hand_knows_which_card_was_up():
    assert own_bet('cards = "dealer", up = "K", total = [17, 99]')["0"] == Fraction(1, 13)
