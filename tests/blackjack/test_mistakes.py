import pytest

from blackjack.cards import cards
from blackjack.dealer import Move
from blackjack.mistakes.counting import diagnose_count
from blackjack.mistakes.drawing import diagnose_move
from blackjack.mistakes.settling import diagnose
from blackjack.money import money
from tests.blackjack.speak import ledger
from tests.houses import house

PAIRS = {"side_bets": {"perfect_pairs": 5}}


@pytest.mark.parametrize(
    ("hand", "dealer", "how", "paid", "name"),
    [
        ("K 5", "K 7 8", {}, "10", "overdraw"),
        ("K 9", "A K", {"insurance": 5}, "-15", "insurance-unpaid"),
        ("K 9", "A K", {"insurance": 5}, "-10", "insurance-unpaid"),
        ("K 9", "A K", {"insurance": 5}, "-5", "insurance-wrong-odds"),
        ("K 9", "A K", {"insurance": 5}, "-2.50", "insurance-wrong-odds"),
        ("K 9", "A K", {"insurance": 5}, "5", "insurance-wrong-odds"),
        ("K 9", "A 7", {"insurance": 5}, "10", "insurance-left"),
        ("A K", "9 8", {"bet": 15}, "22", "wrong-rounding"),
        ("A K", "9 8", {"bet": "7.50"}, "11.50", "wrong-rounding"),
        ("A K", "9 8", {}, "10", "natural-paid-even"),
        ("A K", "9 8", {}, "12", "natural-wrong-odds"),
        ("A K", "9 8", {}, "14", "natural-wrong-odds"),
        ("A K", "9 8", {}, "20", "natural-wrong-odds"),
        ("A K", "9 8", {"bet": 12}, "14.40", "natural-wrong-odds"),
        ("A K", "9 8", {"actions": "P"}, "15", "split-21-paid-as-natural"),
        ("7 7 7", "9 8", {}, "15", "drawn-21-paid-as-natural"),
        ("7 7 6", "9 8", {}, "15", None),
        ("A K", "A 8", {"actions": "E"}, "15", "even-money-paid-as-natural"),
        ("5 6 9", "9 8", {"actions": "D"}, "10", "double-ignored"),
        ("5 6 2", "9 8", {"actions": "D"}, "-10", "double-ignored"),
        ("5 6 6", "9 8", {"actions": "D"}, "-10", None),
        ("K 6", "9 8", {"actions": "R"}, "-10", "surrender-mischarged"),
        ("K 6", "9 8", {"actions": "R"}, "0", "surrender-mischarged"),
        ("K 6", "A K", {"actions": "R"}, "-5", "surrender-mischarged"),
        ("5 6 9", "A K", {"actions": "D"}, "-20", "extra-stake-taken"),
        ("K 6 K", "9 8", {}, "10", "bust-paid"),
        ("K 6 K", "9 8", {}, "0", "loser-left"),
        ("K 7", "9 8", {}, "10", "push-paid"),
        ("K 7", "9 8", {}, "15", None),
        ("A K", "A K", {}, "15", "push-paid"),
        ("K 7", "9 8", {}, "-10", "push-taken"),
        ("K 6", "9 8", {}, "10", "loser-paid"),
        ("K 6", "9 8", {}, "0", "loser-left"),
        ("K 8", "9 8", {}, "-10", "winner-taken"),
        ("A K", "9 8", {}, "0", "winner-unpaid"),
        ("KS KH", "9 8", PAIRS, "5", "side-bet-unpaid"),
        ("KS KH", "9 8", PAIRS, "10", "side-bet-unpaid"),
        ("KS KH", "9 8", PAIRS, "70", "side-bet-wrong-odds"),
        ("KS QH", "9 8", PAIRS, "10", "side-bet-left"),
        ("KS QH", "9 8", PAIRS, "40", "side-bet-loser-paid"),
        ("K 8", "9 8", {}, "10", None),
        ("K 6", "9 8", {}, "-20", None),
        ("5 6 K", "A K", {"actions": "H"}, "15", None),
        ("5 6 7", "K 8", {"actions": "D"}, "-10", None),
        ("K 9", "K 8", {"actions": "S"}, "-10", "winner-taken"),
        ("K 9", "K 8", {"bet": "0.01"}, "0", "winner-unpaid"),
        ("5 6 K", "K 8", {"actions": "H"}, "15", "drawn-21-paid-as-natural"),
        ("A K", "A K", {}, "-10", "push-taken"),
        ("K 6", "K 8", {"actions": "R"}, "-10", "surrender-mischarged"),
    ],
)
def test_a_wrong_amount_is_named(hand, dealer, how, paid, name):
    found = diagnose(ledger(hand, dealer=dealer, **how).lines, money(paid), house())
    assert (found and found[0].name) == name


@pytest.mark.parametrize(
    ("hand", "called", "name"),
    [
        ("A 6", 7, "ace-counted-low"),
        ("A 6 9", 26, "ace-kept-high"),
        ("A A 5", 27, "ace-kept-high"),
        ("2 3 4 9", 15, "card-missed"),
        ("2 3 9", 11, None),
        ("K 7", 17, None),
        ("K 7", 27, None),
    ],
)
def test_a_wrong_count_is_named(hand, called, name):
    found = diagnose_count(cards(hand), called)
    assert (found and found.name) == name


@pytest.mark.parametrize(
    ("hand", "move", "base", "how", "name"),
    [
        ("K 2", "hit", "classic", {"live": False}, "drew-for-no-one"),
        ("A 6", "hit", "classic", {}, "hit-soft-17"),
        ("A 6", "stand", "h17", {}, "stood-on-soft-17"),
        ("A 6 K", "hit", "h17", {}, "hard-17-taken-for-soft"),
        ("A 7", "hit", "h17", {}, "hit-soft-hand"),
        ("K 6", "stand", "classic", {"best_player": 15}, "stood-when-ahead"),
        ("K 6", "stand", "classic", {"best_player": 16}, "stood-short"),
        ("K 7", "hit", "classic", {}, "drew-past-17"),
        ("K 7", "stand", "classic", {}, None),
    ],
)
def test_a_wrong_move_is_named(hand, move, base, how, name):
    found = diagnose_move(cards(hand), Move(move), house(base=base), **how)
    assert (found and found.name) == name
