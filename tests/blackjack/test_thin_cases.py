"""The rules where a card, a stake or a house is unusual enough that no ordinary round shows it."""

from random import Random

import pytest

import upcard
from blackjack.actions import Action, is_free, up_card_refusal
from blackjack.box import Box, Hand, settle
from blackjack.cards import BARE_TEN, UNSEEN, card, cards
from blackjack.chips import tidy_chips
from blackjack.dealer import read_dealer
from blackjack.dealing import showing
from blackjack.floor.calls import Thresholds
from blackjack.floor.colours import colour_rules
from blackjack.hand import UNDECIDED, Call, standing, standing_at
from blackjack.history import read_play
from blackjack.house_file import house_from_toml
from blackjack.money import ZERO, money
from blackjack.patterns import Pattern
from blackjack.procedure import offers_early_surrender, settles_at_once
from blackjack.settlement import Stake, settle_hand
from blackjack.shoe import Shoe
from blackjack.side_bet_lines import Dealt
from blackjack.side_bet_losses import why_side_bet_loses
from blackjack.side_bets import built_in_side_bets, paying_line, side_bet
from blackjack.unknown import Unknown
from tests.blackjack.speak import refused, with_bonus
from tests.houses import house

CLASSIC, SPANISH, FREE_BET = house(), house(base="spanish-21"), house(base="free-bet")
TEN = money(10)


def own_bet(line, cards="first-two"):
    return house_from_toml(
        f'[side_bets.own]\ncards = "{cards}"\nlines = [{{ name = "made", pays = 2, {line} }}]'
    )


def test_a_rule_of_surrender_bars_no_other_move():
    assert up_card_refusal(Action.DOUBLE, True, house(surrender="early-except-ace")) is None


def test_an_up_card_that_only_a_bonus_names_bars_no_surrender():
    dealer = read_dealer(cards("K 8"), card("K"), None, SPANISH)
    assert up_card_refusal(Action.SURRENDER, False, SPANISH, dealer.ups) is None


def test_early_surrender_is_offered_only_against_the_houses_cards():
    rules = house(surrender="early", surrender_against=("A",))
    assert [offers_early_surrender(card(up), rules) for up in "AK"] == [True, False]


def test_a_bare_ten_up_may_be_any_ten_value():
    rules = house(surrender_against=("K",))
    assert read_dealer(cards("KS 8H"), BARE_TEN, None, rules).ups == ("", "K")


def test_a_double_needs_two_cards_and_is_free_only_where_doubles_are():
    assert refused("D", "8", hands=2)
    assert is_free(Action.DOUBLE, cards("? ?"), house(free_split=("8",))) is False


def test_the_down_card_shows_only_in_an_exposed_game():
    up, down = cards("K 7")
    assert set(showing(up, CLASSIC, down)) == {up, UNSEEN}
    assert set(showing(up, house(base="double-exposure"), down)) == {up, down}


def test_any_total_has_a_standing():
    assert standing_at(32).bust
    assert standing(cards("A K"), house=house(base="pontoon")).natural
    assert read_play((), None, Call(3), SPANISH).standings == (standing_at(3),)


def test_doubles_are_supposed_only_as_far_as_the_record_needs_them():
    assert not read_play(cards("2 3 4 K"), (), None, house(max_doubles=2)).doubled
    assert not read_play(
        cards("2 3 4 K"), None, None, house(double_cards="any"), doubled=True
    ).refused
    five_cards = with_bonus("count = 5", double_cards="any")
    assert len(read_play((), None, Call(20), five_cards, doubled=True).standings) == 2


def test_a_split_21_cannot_have_been_surrendered():
    any_time = house(surrender_any_time=True)
    assert read_play(cards("A K"), None, None, any_time, split=True).may_have == ()


def test_with_no_bonus_an_unseen_hand_loses_to_a_blackjack():
    dealer = read_dealer(cards("A K"), UNSEEN, None, CLASSIC).standings[0]
    assert settle_hand(Stake(UNDECIDED, TEN), dealer, house(bonus_beats_natural=True)).net == -TEN


def test_a_split_hand_that_was_not_seen_may_be_on_a_lammer_or_not():
    hands = tuple(Hand(cards(held), TEN, (Action.SPLIT,)) for held in ("? K", "? K"))
    assert isinstance(settle(Box(hands), cards("A K"), FREE_BET), Unknown)


def test_no_bet_has_no_lammers():
    assert Stake(UNDECIDED, ZERO, TEN, free=TEN).lammers == 0


def test_what_is_settled_on_the_spot():
    doubled_bust = Box((Hand(cards("K 2 K"), TEN, (Action.DOUBLE,)),))
    exposed = house(base="double-exposure", double_on="any", dealer_natural_takes="original")
    assert settles_at_once(doubled_bust, 0, card("K"), exposed, checked=False)
    split = Box(tuple(Hand(cards(held), TEN, (Action.SPLIT,)) for held in ("8 6 K", "8 ?")))
    obbo = house(hole_card=False, dealer_natural_takes="obbo")
    assert not settles_at_once(split, 0, card("K"), obbo, checked=False)


def test_a_range_of_cards_leaves_the_total_open():
    assert Pattern(ranks=("7", "7"), count=(2, 3)).may_count(20)
    assert not Pattern(ranks=("7", "7"), count=(2, 2)).may_count(20)


def test_a_line_on_three_cards_is_not_made_by_two():
    rules = own_bet("total = 20", "first-three")
    assert paying_line("own", cards("K Q"), card("7"), False, rules) is None


def test_a_bet_on_a_blackjack_looks_at_two_cards():
    assert side_bet("own", own_bet("natural = true")).plain


def test_a_side_bet_is_not_settled_on_a_card_that_was_not_seen():
    assert isinstance(
        paying_line("own", cards("KS ?"), UNSEEN, False, own_bet('suits = "red"')), Unknown
    )


def test_an_up_card_that_a_bet_ignores_does_not_make_two_tens_a_pair():
    pair = own_bet('shape = "pair"')
    assert isinstance(paying_line("own", cards("10 10"), card("K"), False, pair), Unknown)


def test_every_built_in_side_bet_has_lines():
    assert all(bet.lines for bet in built_in_side_bets().values())


@pytest.mark.parametrize("held", ["K", "K ?"])
def test_nothing_is_said_of_a_loss_on_cards_that_were_not_seen(held):
    assert why_side_bet_loses("perfect_pairs", Dealt(cards(held)), CLASSIC) == ""


def test_no_chips_make_no_amount():
    assert tidy_chips(TEN, ()) is None


def test_chips_are_read_by_colour_only_if_each_has_one():
    assert colour_rules(house(chips=(money(3),))) == []
    assert "red 5" in colour_rules(CLASSIC)[0]


@pytest.mark.parametrize(
    ("call", "approve", "rule"),
    [
        (None, 500, "Cash needs no call under 500, and approval from there up."),
        (500, 500, "Cash needs no call under 500, and approval from there up."),
        (0, None, "Cash is always called out."),
        (0, 500, "Cash is always called out. From 500 up it needs approval."),
    ],
)
def test_the_rule_for_calling_money(call, approve, rule):
    amounts = (None if amount is None else upcard.money(amount) for amount in (call, approve))
    assert Thresholds("Cash", "Changing", *amounts).rule == rule


def test_a_shoe_is_dealt_three_quarters_down():
    shoe, dealt = Shoe(6, Random(1)), 0
    while not shoe.cut_card_out:
        shoe.draw()
        dealt += 1
    assert dealt == 6 * 52 * 3 // 4 + 1


def test_the_discards_are_shuffled_when_a_shoe_runs_out():
    shoe = Shoe(1, Random(1))
    first = [shoe.draw() for _ in range(52)]
    shoe.clear_table()
    again = [shoe.draw() for _ in range(52)]
    assert set(again) == set(first)
    assert again not in (first, first[::-1])
