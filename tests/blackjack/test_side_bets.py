"""Each side bet is 5, beside a bet of 10."""

import pytest

import upcard
from blackjack.house_file import house_from_toml
from blackjack.unknown import Unknown
from tests.blackjack.speak import deal, ledger, nets


@pytest.mark.parametrize(
    ("name", "hand", "dealer", "due"),
    [
        ("perfect_pairs", "8H 8H", "9S 9C", "125"),
        ("perfect_pairs", "8H 8D", "9S 9C", "60"),
        ("perfect_pairs", "8H 8S", "9S 9C", "30"),
        ("perfect_pairs", "KH 10H", "9S 9C", "-5"),
        ("perfect_pairs", "K 10", "9S 9C", "-5"),
        ("21_plus_3", "9C 9C", "9S 9C", "500"),
        ("21_plus_3", "10C JC", "9S 9C", "200"),
        ("21_plus_3", "9H 9C", "9S 9C", "150"),
        ("21_plus_3", "AH 2C", "9S 3C 5H", "50"),
        ("21_plus_3", "QH KC", "9S AC", "50"),
        ("21_plus_3", "KH 2C", "9S AC", "-5"),
        ("21_plus_3", "2C 2C", "9S 9C", "25"),
        ("lucky_ladies", "QH QH", "KS AC", "5000"),
        ("lucky_ladies", "QH QH", "9S 9C", "625"),
        ("lucky_ladies", "QD QD", "KS AC", "95"),
        ("lucky_ladies", "AD 9D", "9S 9C", "45"),
        ("lucky_ladies", "QH QD", "9S 9C", "20"),
        ("lucky_ladies", "AH KH", "9S 9C", "-5"),
    ],
)
def test_each_line_and_near_miss(name, hand, dealer, due):
    assert nets(hand, dealer=dealer, up=dealer.split()[1], side_bets={name: 5})[-1] == due


@pytest.mark.parametrize(
    ("hands", "actions", "dealer", "lines"),
    [
        (["8H KS", "8D 9S"], "P", "KC 7C", ["10", "0", "60"]),
        ("8H 8D", "R", "KC 9C", ["-5", "60"]),
        ("8H 8D KS", "H", "KC 9C", ["-10", "60"]),
        ("8H 8D", "", "KC AC", ["-10", "60"]),
    ],
    ids=["split", "surrendered", "bust", "dealer natural"],
)
def test_it_stands_whatever_happens_to_the_hand(hands, actions, dealer, lines):
    assert nets(hands, actions=actions, dealer=dealer, side_bets={"perfect_pairs": 5}) == lines


def test_after_a_resplit_the_table_remembers_the_first_two_cards():
    dealt = deal("8H KC 8H 7C 8S KS KD KH", "P P S S S", side_bets=["perfect_pairs"])
    (box,) = dealt.boxes
    assert [str(hand.cards[0]) for hand in box.hands] == ["8H", "8S", "8H"]
    assert dealt.ledger(box).lines[-1].reason == "Perfect Pairs pays 25:1 on perfect"


@pytest.mark.parametrize(
    ("hands", "name", "reason"),
    [
        (["8H K", "8S K", "8H K"], "perfect_pairs", "after a resplit"),
        ("8 8", "perfect_pairs", "the suits that decide Perfect Pairs"),
        ("2H 5H", "21_plus_3", "the up card is not known"),
    ],
)
def test_what_decides_it_may_be_missing(hands, name, reason):
    unknown = ledger(hands, dealer="KH 9C", side_bets={name: 5})
    assert isinstance(unknown, Unknown)
    assert reason in unknown.reason


def test_a_houses_own_pay_table():
    own = house_from_toml('[side_bets.perfect_pairs]\nperfect = false\nmixed = "11:2"')

    def paid(hand):
        settled = upcard.settle(
            hand, dealer="K 9", bet=10, side_bets={"perfect_pairs": 5}, house=own
        )
        return settled.lines[-1].net.short

    assert [paid("8H 8H"), paid("8H 8D"), paid("8H 8S")] == ["60", "60", "27.50"]


@pytest.mark.parametrize(
    ("name", "hands", "how", "due"),
    [
        ("buster", "K 6 9", {"dealer": "2 4 3 5 K"}, "20"),
        ("buster", "K 6 9", {"dealer": "K 7 8"}, "-5"),  # the dealer had stopped at 17
        ("buster", "K 6 9", {"dealer": "2 4"}, None),
        ("push_22", "K 9", {"dealer": "KH 6D 6H"}, "100"),
        ("push_22", "K 9", {"dealer": "K 6 6"}, None),
        ("push_22", "K 9", {"dealer": "K 6 7"}, "-5"),
        ("match_the_dealer", "8S 8H", {"dealer": "8S KD", "up": "8S"}, "75"),
        ("match_the_dealer", "QS 9H", {"dealer": "KS 9D", "up": "KS"}, "-5"),
        ("super_sevens", "7S 7S", {"dealer": "K 9"}, "500"),
        ("super_sevens", "7S 7H 7D", {"dealer": "K 9"}, "2500"),
        ("super_sevens", "2S 7H 7D", {"dealer": "K 9"}, "-5"),
        ("super_sevens", ["7S 7D", "7H KD"], {"dealer": "K 9", "actions": "P"}, "2500"),
        ("super_match", ["10 10", "9 8"], {"dealer": "K 9", "rules": {"base": "switch"}}, None),
        ("super_match", ["10 K", "9 8"], {"dealer": "K 9", "rules": {"base": "switch"}}, "-5"),
        ("perfect_pairs", ["8S 2H", "9D 8H"], {"dealer": "K 9", "actions": "W", "rules": {"base": "switch"}}, "30"),
    ],
)  # fmt: skip
def test_bets_that_look_past_the_first_two_cards(name, hands, how, due):
    settled = ledger(hands, side_bets={name: 5}, **how)
    assert (None if isinstance(settled, Unknown) else settled.lines[-1].net.short) == due
