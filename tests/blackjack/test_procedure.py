import pytest

from blackjack.actions import Action
from blackjack.box import Box, Hand
from blackjack.cards import card, cards
from blackjack.money import money
from blackjack.procedure import explain_duty, opening_duties, settles_at_once
from tests.houses import house

EARLY, NO_HOLE = {"surrender": "early"}, {"hole_card": False}


@pytest.mark.parametrize(
    ("up", "rules", "natural", "duties"),
    [
        ("9", {}, False, [("play", "only an ace or a ten-value is checked")]),
        ("9", EARLY, False, [("play", "only an ace")]),
        ("K", {}, False, [("check", "a ten-value is up"), ("play", "the dealer has no blackjack")]),
        ("K", EARLY, True, [("offer", "surrender is early"), ("check", "a ten-value"), ("end", "no hand is played")]),
        ("A", {}, True, [("offer", "insurance is offered"), ("check", "insurance is closed"), ("end", "has blackjack")]),
        ("A", NO_HOLE, True, [("offer", "insurance is offered"), ("play", "no down card")]),
    ],
)  # fmt: skip
def test_from_the_deal_to_the_first_hand(up, rules, natural, duties):
    own = house(**rules)
    found = opening_duties(card(up), own, dealer_natural=natural)
    for duty, (word, reason) in zip(found, duties, strict=True):
        assert duty.startswith(word) and reason in explain_duty(duty, card(up), own)


@pytest.mark.parametrize(
    ("hands", "up", "checked", "at_once"),
    [
        (["K 6 9:H"], "K", False, True),
        (["K 9:S"], "9", True, False),
        (["A K:"], "9", True, False),
        (["A K:E"], "A", False, True),
        (["K 6:R"], "K", False, False),
        (["K 6:R"], "K", True, True),
        (["K 6:R"], "9", False, True),
        (["8 K:P", "8 6 K:P H"], "K", False, False),
        (["8 K:P", "8 6 K:P H"], "K", True, True),
    ],
)
def test_the_last_hand_waits_only_if_a_blackjack_could_change_it(hands, up, checked, at_once):
    parts = [hand.split(":") for hand in hands]
    box = Box(tuple(Hand(cards(c), money(10), tuple(map(Action, a.split()))) for c, a in parts))
    assert settles_at_once(box, len(hands) - 1, card(up), house(), checked=checked) == at_once
