"""A casino's own side bets: each condition on full and thin records, and edges counted by hand."""

from fractions import Fraction

import pytest

from blackjack.cards import card, cards, cards_text
from blackjack.house_file import house_from_toml
from blackjack.patterns import Facts, Held, Pattern, held, known_by_total
from blackjack.side_bets import openings, paying_line, side_bet
from blackjack.side_bets.edges import line_chances
from blackjack.unknown import Unknown
from tests.houses import house, house_text

OTHER_LINE = 'cards = "first-two", total = 4'


def with_bet(*conditions, **keys):
    """A house whose bet `own` has the lines `a`, `b` and so on."""
    lines = (
        f'{{ name = "{n}", pays = 2, {own} }}' for n, own in zip("ab", conditions, strict=False)
    )
    return house_from_toml(f"{house_text(**keys)}[side_bets.own]\nlines = [{', '.join(lines)}]")


def line(rules, opening, up="?", name="own", **more):
    found = paying_line(name, cards(opening), card(up), False, rules, **more)
    return found.code if isinstance(found, Unknown) else found


def totalling(hand, points):
    return Held(cards(hand), points, None)


@pytest.mark.parametrize(
    ("pattern", "hand", "fits"),
    [
        (Pattern(total=(20, 20)), held(cards("K ?")), None),
        (Pattern(hard_total=(17, 17)), known_by_total(None), None),
        (Pattern(hard_total=(17, 17)), known_by_total(17), None),
        (Pattern(hard_total=(7, 17)), known_by_total(17), True),
        (Pattern(hard_total=(8, 16)), known_by_total(17), False),
        (Pattern(hard_total=(11, 11)), known_by_total(11), True),
        (Pattern(hard_total=(12, 12)), known_by_total(12), None),
        (Pattern(ranks=("6", "7", "8")), totalling("6 7 ?", 21), None),
        (Pattern(ranks=("6", "7", "8")), totalling("6 7 ?", 20), False),
        (Pattern(ranks=("6", "7", "8")), totalling("6 7 ?", None), None),
        (Pattern(ranks=("6", "7")), totalling("6 ? ?", 20), None),
        (Pattern(ranks=("A", "7")), totalling("7 ?", 18), None),
        (Pattern(ranks=("2", "5")), totalling("5 ?", 17), False),
        (Pattern(shape="straight"), held(cards("5 6 ?")), None),
        (Pattern(shape="straight"), held(cards("5 9 ?")), False),
        (Pattern(shape="straight"), held(cards("5 ? ?")), None),
        (Pattern(shape="straight"), held(cards("5 6")), True),
        (Pattern(shape="straight"), held(cards("5")), False),
        (Pattern(shape="trips"), held(cards("7 7 ?")), None),
        (Pattern(shape="trips"), held(cards("7 ?")), False),
        (Pattern(shape="two-pair"), held(cards("7 7 8 ?")), None),
        (Pattern(suits="same"), held(cards("7")), True),
    ],
)
def test_a_condition_holds_or_fails_only_where_the_record_decides_it(pattern, hand, fits):
    assert pattern.fits_cards(hand) is fits


@pytest.mark.parametrize(
    ("hand", "up", "wanted", "fits"),
    [
        ("7S 9H", "?", (1, 0), None),
        ("7S ?", "7S", (1, 0), None),
        ("7 9H", "7S", (1, 0), None),
        ("7S 9H", "7", (1, 0), None),
        ("7S 7", "7S", (0, 2), False),
    ],
)
def test_a_match_of_the_up_card_needs_both_suits(hand, up, wanted, fits):
    assert Pattern(match_up=wanted).fits_cards(held(cards(hand)), card(up)) is fits


@pytest.mark.parametrize("key", ["natural", "dealer_natural"])
def test_a_condition_on_a_natural(key):
    answers = [Pattern(**{key: True}).fits_round(Facts(**{key: k})) for k in (True, False, None)]
    assert answers == [True, False, None]


@pytest.mark.parametrize(
    ("conditions", "opening", "up", "paid_on"),
    [
        (["natural = true"], "A K", "?", "a"),
        (["natural = true"], "A 9", "?", None),
        (['cards = "first", ranks = "7"', "natural = true"], "A K", "?", "b"),
        (['cards = "first-three", total = 4', "natural = true"], "A K 5", "?", "b"),
        (['cards = "first-three", count = 3'], "K 9", "?", None),
        (['cards = "first", ranks = "7"'], "7", "?", "a"),
        (['cards = "first", ranks = "7"'], "?", "?", "cards-unknown"),
        ([OTHER_LINE, 'up = "7"'], "K 9", "7", "b"),
        ([OTHER_LINE, 'up = "7"'], "K 9", "?", "up-card-unknown"),
        ([OTHER_LINE, 'up = "K"'], "5 9", "10", "ranks-unknown"),
        (['cards = "first-two", match_up = [0, 0]'], "10 9", "10", "suits-unknown"),
        (['cards = "first-two", shape = "pair"'], "10 J", "?", None),
        (['cards = "first-two", total = 4', 'cards = "first-two", shape = "pair"'], "10 10", "?", "ranks-unknown"),
        (['cards = "first-two", ranks = "10"'], "10 9", "?", "ranks-unknown"),
        (['cards = "both-hands", shape = "pair"'], "8 8 2 3", "?", "other-game"),
        ([OTHER_LINE, "lammers = 1"], "K 9", "?", "lammers-unknown"),
        (['cards = "dealer", total = 22'], "K 9", "?", "dealer-hand-unknown"),
    ],
)  # fmt: skip
def test_the_line_that_pays(conditions, opening, up, paid_on):
    assert line(with_bet(*conditions), opening, up) == paid_on


@pytest.mark.parametrize(
    ("conditions", "opening", "paid_on"),
    [('shape = "pair"', "10 K", "ranks-unknown"), ('ranks = "10"', "10 9", None), ('ranks = "J"', "10 9", "ranks-unknown")],
)  # fmt: skip
def test_a_bare_ten_of_a_spanish_deck_is_any_picture(conditions, opening, paid_on):
    rules = with_bet(f'cards = "first-two", {conditions}', deck="spanish")
    assert line(rules, opening) == paid_on


@pytest.mark.parametrize(
    ("ranks", "paid_on"), [("K", "ranks-unknown"), ("5", "a"), ("6 5", "a"), ("9", None)]
)
def test_a_bare_ten_among_the_dealers_cards(ranks, paid_on):
    rules = with_bet(f'cards = "dealer", ranks = "{ranks}"')
    assert line(rules, "", dealer=held(cards("6 5 10"))) == paid_on


def test_a_plain_bet_is_decided_by_the_deal():
    names = ["perfect_pairs", "21_plus_3", "super_sevens", "buster", "pot_of_gold"]
    plain = [side_bet(name, house_from_toml("")).plain for name in names]
    assert plain == [True, True, False, False, False]


@pytest.mark.parametrize(
    ("hands", "other", "switched", "dealt"),
    [
        (["2 3"], ["4 5"], False, {"2 3 4 5"}),
        (["2 3"], ["4 5"], True, {"2 5 4 3"}),
        (["2 3"], ["4 5", "", "4 6"], False, {""}),
        (["2 3"], [], True, {"2"}),
        (["8 3", "", "8 4"], [], False, {"8"}),
        (["2 3 4 5"], [], False, {"2 3 4"}),
        (["8S 3S", "8H 4S", "8D 5S"], [], False, {"8S 8H 3S", "8S 8H 8D", "8S 8D 3S", "8S 8D 8H"}),
    ],
)
def test_the_cards_as_they_may_have_been_dealt(hands, other, switched, dealt):
    found = openings([*map(cards, hands)], [*map(cards, other)], switched=switched)
    assert set(map(cards_text, found)) == dealt


NATURAL = Fraction(2 * 4 * 16, 52 * 51)
THREE = 'cards = "first-two+up", count = 3'


@pytest.mark.parametrize(
    ("conditions", "chance"),
    [
        ([f'{THREE}, up = "7"'], Fraction(1, 13)),
        ([f"{THREE}, natural = true"], NATURAL),
        ([f"{THREE}, dealer_natural = true"], NATURAL),
        (['cards = "first", match_up = [0, 1]'], Fraction(3, 51)),
        (['cards = "first", ranks = "7"', OTHER_LINE], Fraction(1, 13)),
        (['cards = "first-two", total = 21', THREE], NATURAL),
    ],
)
def test_the_chance_of_a_line_that_looks_at_a_cards_place_in_one_deck(conditions, chance):
    assert line_chances("own", with_bet(*conditions, decks=1))["a"] == chance


@pytest.mark.parametrize(
    ("conditions", "keys"),
    [
        (['cards = "first", ranks = "7", lammers = 1'], {}),
        (['cards = "dealer", total = 22, lammers = 1'], {}),
        (['up = "7", lammers = 1'], {}),
        (["lammers = 1"], {"switch": True}),
        (['cards = "both-hands", shape = "pair", up = "7"'], {"switch": True}),
    ],
)
def test_a_bet_with_too_many_deals_to_count_has_no_edge(conditions, keys):
    assert (
        line_chances("own", with_bet(*conditions, base="free-bet", **keys)).code == "too-many-deals"
    )


def test_a_hard_total_alone_looks_at_the_cards():
    assert Pattern(hard_total=(2, 12)).looks_at_cards


def test_a_withdrawn_side_bet_is_not_offered():
    rules = house(base="h17", **{"side_bets.lucky_ladies": False})
    assert [name for name, _ in rules.side_bets] == ["perfect_pairs", "21_plus_3"]
