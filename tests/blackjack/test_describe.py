from random import Random

from blackjack.dealing import DEALER, deal_order
from blackjack.describe import Topic, rules
from blackjack.house import CLASSIC
from blackjack.placard import felt, rule_card
from tests.blackjack.games import random_game
from tests.houses import house


def test_a_charlie_is_told_everywhere():
    charlie = house(charlie=5)
    assert "The number of cards never matters." in rules(CLASSIC, Topic.OUTCOMES)
    assert "The number of cards never matters." not in rules(charlie, *Topic)
    assert "5 cards" in " ".join(rules(charlie, Topic.OUTCOMES))
    assert rule_card(charlie)["Bonus"] == "five-card Charlie 1:1"
    assert "5 cards win" in felt(charlie).small_print
    assert "Bonus" not in rule_card(CLASSIC) and not rules(CLASSIC, Topic.BONUSES)


def test_every_rule_is_a_whole_sentence():
    rng = Random(3)
    for _ in range(40):
        for sentence in rules(random_game(rng), *Topic):
            assert not sentence[0].islower() and sentence.endswith(".") and "  " not in sentence


def test_the_order_of_the_deal():
    def order(rules):
        return [(place.seat, place.face_up) for place in deal_order(rules, [3, 1])]

    players = [(1, False), (3, False)]
    assert order(CLASSIC) == [*players, (DEALER, False), *players, (DEALER, True)]
    assert order(house(hole_card=False)) == [*players, (DEALER, True), *players]
