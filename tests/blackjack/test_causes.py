"""The cause that is named for a wrong amount. None is an amount that no listed mistake gives."""

import pytest

import upcard
from blackjack.mistakes.settling import diagnose
from blackjack.money import money
from tests.blackjack.speak import with_bonus
from tests.houses import house

CLASSIC, SPANISH, FREE_BET = house(), house(base="spanish-21"), house(base="free-bet")
FIVE_CARDS = "2S 3H 4D 5C 7S"
FREE_SPLIT_AND_DOUBLE = ["8 K", "8 3 9"], ["P", "PD"]


@pytest.mark.parametrize(
    ("rules", "hands", "actions", "dealer", "bet", "paid", "cause"),
    [
        (house(rounding="up", round_to=5), "A K", "", "K 8", 7, "15.01", None),
        (house(rounding="up", round_to=5), "A K", "", "K 8", 9, "20", "natural-wrong-odds"),
        (CLASSIC, "A K", "", "K 8", 8, "9", "natural-wrong-odds"),
        (CLASSIC, "K 5 6", "H", "K 8", 10, "15", "drawn-21-paid-as-natural"),
        (CLASSIC, "K 5 5", "H", "K 8", 10, "15", None),
        (CLASSIC, "K 5 6", "H", "K A", 10, "15", None),
        (CLASSIC, ["A K", "A 7"], "P", "K 8", 10, "15", "split-21-paid-as-natural"),
        (CLASSIC, "K 7", "", "K 8", 10, "-20", None),
        (CLASSIC, "K 9", "", "K 8", "0.01", "0", "winner-unpaid"),
        (CLASSIC, "K 8", "", "K 8", 10, "-10", "push-taken"),
        (FREE_BET, "6 5 7", "D", "K 8", 10, "-10", "push-taken"),
        (FREE_BET, "6 5 7", "D", "K 8", 10, "20", "push-paid"),
        (FREE_BET, "6 5 2", "D", "K 8", 10, "20", "loser-paid"),
        (FREE_BET, *FREE_SPLIT_AND_DOUBLE, "K 8", 10, "10", "lammer-unpaid"),
        (FREE_BET, *FREE_SPLIT_AND_DOUBLE, "K 8", 10, "0", "lammer-unpaid"),
        (SPANISH, FIVE_CARDS, "HHD", "KD 8C", 10, "25", "bonus-after-double"),
        (SPANISH, "6S 7H 8D", "D", "KD 8C", 10, "30", "bonus-after-double"),
        (SPANISH, "5S 6H 8D", "D", "KD 8C", 10, "30", None),
        (with_bonus("total = 21"), "6 5 K", "D", "K 8", 10, "60", None),
        (with_bonus("total = 17, after_double = false"), "6 5 6", "D", "K 8", 10, "100", None),
        (with_bonus("total = 18, after_double = false"), "6 5 7", "D", "K 8", 10, "100", None),
        (with_bonus("count = 5, after_double = false"), "6 5 9", "H", "K 8", 10, "50", None),
        (with_bonus("total = 21, after_double = false"), "6 5 K", "D", "K 8", 10, "100", "bonus-after-double"),
        (with_bonus("total = 21, after_double = false"), "6 5 9", "D", "K 8", 10, "100", None),
        (SPANISH, "KS 4H 7D", "H", "KD 8C", 10, "15", "drawn-21-paid-as-natural"),
        (SPANISH, "KS 4H 7D", "H", "KD 8C", 10, "20", "bonus-wrong-odds"),
        (SPANISH, FIVE_CARDS, "HHH", "5D 6C KS", 10, "10", "bonus-unpaid"),
        (SPANISH, "6S 5H 2D", "DR", "KD 8C", 10, "-5", "rescue-mischarged"),
        (house(rescue="half", double_for_less=True, max_doubles=2), "2 3 2 4", "DDR", "K 8", 10, "-10", "rescue-mischarged"),
    ],
)  # fmt: skip
def test_the_cause_of_a_hands_amount(rules, hands, actions, dealer, bet, paid, cause):
    lines = upcard.settle(hands, dealer=dealer, actions=actions, bet=bet, house=rules).lines
    found = diagnose(lines, money(paid), rules)
    assert (found and found[0].name) == cause
