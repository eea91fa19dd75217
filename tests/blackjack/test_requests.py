import pytest

from blackjack.actions import Action
from blackjack.cards import card, cards
from blackjack.money import money
from blackjack.requests import Request
from tests.houses import house


def answer(letter, hand, up="9", bet=10, stake=0, hands=1, done="", **rules):
    did = tuple(map(Action, done))
    asked = Request(Action(letter), cards(hand), card(up), money(bet), money(stake), hands, did)
    refused = asked.refusal(house(**rules))
    return f"no: {refused.reason}" if refused else f"yes: {asked.why_allowed(house(**rules))}"


@pytest.mark.parametrize(
    ("asked", "how", "said"),
    [
        (("H", "5 4 3"), {"done": "H"}, "yes: any hand under 21 may take a card, wisely or not"),
        (("H", "A 4"), {}, "yes: any hand under 21 may take a card, wisely or not"),
        (("H", "8 A"), {"hands": 2}, "yes: any hand under 21 may take a card, wisely or not"),
        (("H", "A 4"), {"hands": 2, "hit_split_aces": True}, "yes: this house lets split aces draw"),
        (("H", "5 4 3"), {"done": "D"}, "no: the hand was over after the double"),
        (("S", "5 4 3"), {"done": "D"}, "yes: a player may stand on any total"),
        (("D", "5 4"), {}, "yes: this house doubles on any two cards"),
        (("D", "5 4"), {"hands": 2, "double_on": "9-11"}, "yes: this house doubles on hard 9-11, after a split too"),
        (("D", "5 4"), {"stake": 5}, "no: this house does not double for less"),
        (("D", "5 4"), {"stake": 5, "bet": 0}, "yes: this house doubles on any two cards"),
        (("D", "5 4 2"), {"stake": 10}, "no: a double is only on two cards"),
        (("P", "A A"), {}, "yes: two cards of one rank split, up to 4 hands"),
        (("P", "8 8"), {"hands": 2}, "yes: two cards of one rank split, up to 4 hands"),
        (("P", "A A"), {"hands": 2, "resplit_aces": True}, "yes: two cards of one rank split, up to 4 hands, aces too"),
        (("P", "? ?"), {"hands": 2}, "yes: two cards of one rank split, up to 4 hands"),
        (("P", "A ?"), {"hands": 2}, "no: aces are not resplit"),
        (("P", "8 8"), {"stake": 5}, "no: split hands carry equal bets"),
        (("I", "8 8", "A"), {"stake": 5}, "yes: against an ace any hand may be insured, for half the bet"),
        (("I", "8 8", "?"), {"insurance_for_less": True}, "yes: against an ace any hand may be insured, for up to half the bet"),
        (("I", "8 8", "A"), {"bet": "7.50", "stake": "3.60"}, "no: insurance here is exactly half the bet"),
        (("I", "8 8", "K"), {}, "no: insurance is offered only against an ace"),
        (("I", "8 8", "A"), {"surrender": "early-except-ace", "done": "R"}, "yes: against an ace any hand may be insured, for half the bet"),
        (("R", "K 6"), {}, "yes: this house takes a surrender as the first decision on two cards"),
        (("R", "K 3 3"), {"surrender": "none"}, "no: this house has no surrender"),
        (("E", "K A", "A"), {}, "yes: a blackjack may take even money against an ace"),
    ],
)  # fmt: skip
def test_a_request_is_answered_with_its_rule(asked, how, said):
    assert answer(*asked, **how) == said
