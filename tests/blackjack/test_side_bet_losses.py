import pytest

from blackjack.cards import cards
from blackjack.house_file import house_from_toml
from blackjack.patterns import held
from blackjack.side_bet_lines import Dealt
from blackjack.side_bet_losses import why_side_bet_loses
from blackjack.totals import is_natural


@pytest.mark.parametrize(
    ("name", "opening", "dealer", "why"),
    [
        ("bet_the_set", "2S 3S", "9C 8D", "The ranks differ, so there is no pair."),
        ("buster", "2S 3S", "9C 8D", "It needs a total of 22 to 26."),
        ("push_22", "2S 3S", "9C 6D 8D", "It needs a total of 22."),
        ("lucky_lucky", "2S 3S", "9C 8D", "It needs a total of 19, 20 or 21."),
        ("over_13", "AS 9S", "9C 8D", "An ace counts 1 here, and it needs a total of 14 to 20."),
        ("under_13", "4S 9S", "9C 8D", "It needs a total of 2 to 12."),
        ("match_the_dealer", "2S 3S", "9C 8D", "Neither card is of the up card's rank."),
        ("royal_match", "KS QH", "9C 8D", "The cards do not show two cards of one suit."),
        ("super_sevens", "2S 7S", "9C 8D", "The cards do not show a seven as the first card."),
        ("top_3", "7S 8H", "9C 8D", "The cards do not show a straight flush or three of a kind."),
        ("pot_of_gold", "2S 3S", "9C 8D", "It needs one lammer."),
        ("pot_of_gold", "2S 3S", "AC KD", "The dealer's blackjack loses it."),
    ],
)
def test_a_loss_is_explained_by_the_cards_that_were_dealt(name, opening, dealer, why):
    base = "free-bet" if name in ("pot_of_gold", "push_22") else "classic"
    house = house_from_toml(f'base = "{base}"\n[side_bets.{name}]')
    own = cards(dealer)
    dealt = Dealt(cards(opening), own[0], is_natural(own), held(own))
    assert why_side_bet_loses(name, dealt, house) == why
