from random import Random

import pytest

from blackjack.actions import Action, double_stake_refusal, insurance_stake_refusal
from blackjack.cards import card, cards, surplus
from blackjack.house import CLASSIC
from blackjack.house_file import GAMES, KEYS, STANDARD, house_from_toml, house_toml, load_house
from blackjack.money import money
from blackjack.procedure import Duty, opening_duties, settles_at_once
from blackjack.toml_file import SettingsError
from tests.blackjack.speak import deal, net, refused
from tests.houses import house, random_house


def settles(hand, dealer, **how):
    return lambda **rules: net(hand, dealer=dealer, rules=rules, **how)


def allows(letter, hand, **how):
    return lambda **rules: refused(letter, hand, **how, **rules) is None


def stakes(check, stake):
    return lambda **rules: check(money(10), money(stake), house(**rules)) is None


def takes(bet):
    return lambda **rules: house(**rules).takes_bet(money(bet))


def pays_natural_at_once(**rules):
    dealt = deal("AS 9S KH 9D", **rules)
    return settles_at_once(dealt.boxes[0], 0, dealt.up, dealt.house, checked=False)


# For each key: another value, a question, its answer under classic, and its answer with that value.
EFFECTS = {
    "name": ("Ours", lambda **r: house_from_toml(house_toml(house(**r))).name, "house", "Ours"),
    "decks": (1, lambda **r: surplus(cards("KS KS"), house(**r).decks) is None, True, False),
    "deal": ("face-up", lambda **r: deal("KS 9S 9H 9D", "S", **r).steps[0].face_up, False, True),
    "hits_soft_17": (True, settles("K 8", "A 6 2"), "10", "-10"),
    "blackjack_pays": ("6:5", settles("A K", "9 8"), "15", "12"),
    "round_to": (1, settles("A K", "9 8", bet=15), "22.50", "22"),
    "rounding": ("up", settles("A K", "9 8", bet="7.50"), "11", "11.50"),
    "hole_card": (False, lambda **r: str(deal("KS 9S 9H 9D 8C", "S", **r).up), "9D", "9S"),
    "dealer_natural_takes": ("all", settles("5 6 9", "A K", actions="D"), "-10", "-20"),
    "surrender": ("none", allows("R", "K 6"), True, False),
    "double_on": ("10-11", allows("D", "5 4"), True, False),
    "double_after_split": (False, allows("D", "8 3", hands=2), True, False),
    "double_for_less": (True, stakes(double_stake_refusal, 5), False, True),
    "split_by": ("value", allows("P", "K Q"), False, True),
    "max_hands": (2, allows("P", "8 8", hands=2), True, False),
    "resplit_aces": (True, allows("P", "A A", hands=2), False, True),
    "hit_split_aces": (True, allows("H", "A 2", hands=2), False, True),
    "insurance_for_less": (True, stakes(insurance_stake_refusal, 2), False, True),
    "even_money": (False, allows("E", "A K", ace_up=True), True, False),
    "min_bet": (10, takes("9.50"), True, False),
    "max_bet": (10, takes("10.50"), True, False),
    "chips": ((5, 1), lambda **r: house(**r).chips[0].short, "0.50", "1"),
    "currency": ("€", lambda **r: money(5).shown(house(**r).currency), "$5.00", "€5.00"),
    "charlie": (5, settles("2 3 4 2 3", "K Q"), "-10", "10"),
    "deck": ("spanish", lambda **r: house(**r).surplus(cards("10S 10")) is None, True, False),
    "dealer_22": ("push", settles("K 9", "K 6 6"), "10", "0"),
    "ties": ("lose", settles("5 6 8", "K 9", actions="D"), "0", "-20"),
    "natural_tie": ("win", settles("A K", "A Q"), "0", "15"),
    "bonus_beats_natural": (
        True,
        lambda **r: net("2 3 4 2 3", dealer="A K", rules={"charlie": 5, **r}),
        "-10",
        "10",
    ),
    "double_cards": (3, allows("D", "2 3 6"), False, True),
    "max_doubles": (2, settles("2 3 5 K", "K 8", actions="D D"), "20", "40"),
    "doubled_ace_is_one": (True, settles("A 7 3", "K 8", actions="D"), "20", "-20"),
    "rescue": ("original", allows("R", "5 6 2", done=(Action.DOUBLE,)), False, True),
    "surrender_any_time": (True, allows("R", "K 2 4"), False, True),
    "surrender_against": (("A", "K"), allows("R", "K 6", up=card("9")), True, False),
    "free_double": ((11,), settles("5 6 2", "K 8", actions="D"), "-20", "-10"),
    "free_split": (("8",), settles(["8 9", "8 9"], "K 8", actions="P"), "-20", "-10"),
    "switch": (True, allows("W", "K 6"), False, True),
    "switched_natural": (
        True,
        lambda **r: net("A K", dealer="K 8", actions="W", rules={"switch": True, **r}),
        "10",
        "15",
    ),
    "dealer_exposed": (True, allows("I", "K 6", ace_up=True), True, False),
    "up_card_dealt": ("first", lambda **r: str(deal("KS 9S 9H 9D", "S", **r).up), "9D", "9S"),
    "naturals_paid": ("at-once", pays_natural_at_once, False, True),
    "checks_under": (
        "ace",
        lambda **r: Duty.CHECK in opening_duties(card("K"), house(**r), dealer_natural=False),
        True,
        False,
    ),
}


@pytest.mark.parametrize("key", KEYS)
def test_every_key_changes_an_outcome(key):
    value, ask, before, after = EFFECTS[key]
    assert (ask(), ask(**{key: value})) == (before, after)


def test_the_limits_themselves_are_taken():
    assert takes(10)(min_bet=10, max_bet=10)


def test_the_built_in_houses():
    assert load_house("classic") == CLASSIC
    assert [load_house(name).summary() for name in STANDARD[1:]] == [
        "6 decks, dealer hits soft 17, blackjack pays 3:2 rounded down to 0.50, late surrender,"
        " double on any two, split by value",
        "6 decks, dealer hits soft 17, blackjack pays 6:5 rounded down to 1, no surrender,"
        " double on any two, split by value",
        "6 decks, dealer stands on soft 17, blackjack pays 3:2 rounded down to 0.50, no hole card"
        " (a natural takes all), no surrender, double on 9-11, split by value",
    ]
    assert [len(load_house(name).side_bets) for name in STANDARD] == [0, 3, 3, 0]
    assert [load_house(name).even_money for name in STANDARD] == [True, True, False, True]


def test_a_table_inherits_from_its_house_or_its_own_base():
    floor = house_from_toml('decks = 2\n[tables.A]\nmin_bet = 5\n[tables.B]\nbase = "european"')
    assert (floor.at_table(" a ").decks, floor.at_table("a").min_bet) == (2, money(5))
    assert (floor.at_table("B").decks, floor.at_table("B").hole_card) == (6, False)
    assert floor.at_table("C") is floor.at_table(None) is floor


OWN = """
[side_bets.red_flush]
cards = "first-two+up"
lines = [{ name = "all hearts", suits = "hearts", pays = 20 }, { name = "red", suits = "red", pays = "5:2" }]
[tables.A]
min_bet = 25
decks = 2
[tables.A.side_bets.red_flush]
"all hearts" = 25
[tables.B]
base = "pontoon"
[shifts]
day = "06:00"
[games."Free Bet"]
base = "free-bet"
"""


def test_a_game_is_dealt_with_its_tables_limits():
    own = house_from_toml(OWN)
    at_a, at_b = (own.for_game(table, " free bet") for table in "AB")
    assert (at_a.dealer_22, at_a.min_bet, at_a.decks) == ("push", money(25), 2)
    assert at_b == own.for_game(None, "FREE BET") and at_b.deck == "standard"
    assert own.for_game("A", "baccarat") is None


def test_a_rule_that_refines_a_withdrawn_one_goes_with_it():
    assert house(base="pontoon", surrender="none").surrender_against == CLASSIC.surrender_against


def test_procedure_is_no_part_of_a_houses_identity():
    assert house(naturals_paid="at-once", up_card_dealt="first").identity() == CLASSIC.identity()


def test_a_printed_house_loads_as_the_same_house():
    rng = Random(1)
    named = map(load_house, ["data/houses/example.toml", *GAMES])
    for own in [*named, house_from_toml(OWN), *(random_house(rng, True) for _ in range(50))]:
        assert house_from_toml(house_toml(own)) == own
        assert house_from_toml(house_toml(own, every_key=True)) == own


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("hit_soft_17 = true", "hit_soft_17: unknown key (nearest: hits_soft_17)"),
        ("surrender = false", "(nearest: none)"),
        ("hits_soft_17 = True", "write true or false, in lower case"),
        ("blackjack_pays = 6:5", "odds need straight quotes"),
        ("round_to = 0,50", "a decimal point"),
        ('surrender = "lat"', "(nearest: late)"),
        ("decks = 9", "decks: expected a whole number from 1 to 8, found '9'"),
        ("decks = true", "decks: expected a whole number"),
        ('hole_card = "no"', "expected true or false"),
        ("blackjack_pays = 1.5", 'such as "3:2"'),
        ("round_to = 0", "an amount above 0"),
        ("round_to = nan", "an amount above 0"),
        ("chips = 5", "a list of amounts"),
        ("name = 5", "text in quotes"),
        ("decks = true", "found 'true'"),
        ('[tables." "]', "an id of its own"),
        ("chips = []", "a list of amounts"),
        ("min_bet = 50\nmax_bet = 5", "min_bet: 50.00 is above max_bet"),
        ('base = "h71"', "(nearest: h17)"),
        ('base = "own.toml"', "name each other"),
        ("[tables.A]\ndeks = 1", "tables.A.deks: unknown key"),
        ("[tables.A]\n[tables.a]", "an id of its own"),
        ("[tables.A.tables.B]", "cannot hold tables"),
        ("tables = 3", "expected a section"),
        ("[side_bets.perfect_pair]", "(nearest: perfect_pairs)"),
        ("[side_bets.perfect_pairs]\ncolored = 10", "(nearest: coloured)"),
        ("[side_bets.perfect_pairs]\nmixed = -1", "expected odds"),
        ("decks = 2\nsurrender = late", ":2: not valid TOML"),
        ('name = "\\u001b[31m"', "on one line"),
        ('[shifts]\nday = "6:10"', "shifts.day: expected a quarter of an hour"),
        ("charlie = 4", "charlie: expected a number of cards from 5 to 8"),
        ("free_double = [21]", "free_double: expected a list of hard totals"),
        ('free_split = ["X"]', "free_split: expected ranks"),
        ("surrender_against = []", "at least one rank"),
        ("dealer_exposed = true\nhole_card = false", "dealer_exposed: both dealer cards"),
        ('dealer_exposed = true\nsurrender = "early"', "dealer_exposed: an exposed dealer"),
        ('checks_under = "ace"\nhole_card = false', "checks_under: there is no down card"),
        ("switched_natural = true", "switched_natural: no cards are switched"),
        ('surrender = "none"\nsurrender_any_time = true', "surrender_any_time: no hand"),
        ('surrender = "none"\nsurrender_against = ["K"]', "surrender_against: no hand"),
        ('surrender = "early-except-ace"\nsurrender_against = ["A"]', "it lists the ace"),
        ('base = "free-bet"\ndouble_on = "10-11"', "free_double: it lists a total"),
        ('max_hands = 1\nfree_split = ["8"]', "free_split: no hand is split"),
        ("[games.A.games.B]", "a game cannot hold games"),
        ("[bonus]\ntotal = 21", "bonus: expected lines, each as [[bonus]]"),
        ('[[bonus]]\nname = "x"\ntotal = 21', "bonus[1].pays: each line needs"),
        ('[[bonus]]\nname = "x"\npays = 2', "bonus[1]: it has no condition"),
        (
            '[[bonus]]\nname = "x"\npays = 2\ntotl = 2',
            "bonus[1].totl: unknown key (nearest: total)",
        ),
        ('[[bonus]]\nname = "x"\npays = 2\ntotal = [21, 20]', "bonus[1].total: expected"),
        ('[[bonus]]\nname = "x"\npays = 2\nlammers = 1', "only a side bet has this key"),
        (
            '[side_bets.x]\nlines = [{name = "a", pays = 1, total = 20}]',
            "side_bets.x.lines[1]: say which cards",
        ),
        ('[side_bets.x]\ncards = "first"\nlines = [{name = "a", pays = 1}]', "would always pay"),
        ('[side_bets.x]\ncards = "frist"\nlines = []', "side_bets.x.cards: expected one of"),
        (
            '[side_bets.x]\nlines = [{name = "a", pays = 1.5, natural = true}]',
            "lines[1].pays: expected odds",
        ),
        (
            '[side_bets.x]\nlines = [{name = "a", pays = 1, up = "A"}, {name = "a", pays = 1, up = "K"}]',
            "another line is named",
        ),
        ("[side_bets.x]\nlines = []", "no line pays"),
        ("[side_bets.insurance]\nlines = []", "another wager has this name"),
        ('[side_bets.buster]\ntitle = "Bust It"', "needs lines = [...] too"),
    ],
)
def test_a_bad_house_file_is_refused_with_its_name_and_the_cause(tmp_path, text, message):
    (path := tmp_path / "own.toml").write_text(text)
    with pytest.raises(SettingsError) as refusal:
        load_house(path)
    assert str(path) in str(refusal.value)
    assert message in str(refusal.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_house_file_as_windows_saves_it(tmp_path, encoding):
    (path := tmp_path / "own.toml").write_bytes('currency = "€"\r\ndecks = 2\r\n'.encode(encoding))
    assert (load_house(path).currency, load_house(path).decks) == ("€", 2)


def test_a_table_keeps_the_houses_odds_unless_its_section_is_empty():
    own = house_from_toml(
        "[side_bets.perfect_pairs]\nperfect = 30\n"
        "[tables.A.side_bets.perfect_pairs]\nmixed = 5\n[tables.B.side_bets.perfect_pairs]"
    )
    odds = [[odds for _, odds in own.at_table(t).pay_table("perfect_pairs")] for t in "AB"]
    assert odds == [[30, 12, 5], [25, 12, 6]]


def test_a_line_that_does_not_pay_is_printed_so():
    own = house_from_toml("[side_bets.perfect_pairs]\nmixed = false")
    assert "mixed = false" in house_toml(own) and house_from_toml(house_toml(own)) == own
