"""`Play` and `DealerHand` are all that the audit remembers of a hand, so they must miss no rule."""

import pickle
from random import Random

import pytest

from blackjack.actions import Action
from blackjack.cards import BY_NAME, UNSEEN, card, cards
from blackjack.dealer import read_dealer, up_card_fits
from blackjack.hand import Call, as_counted, total
from blackjack.history import read_play, standing_doubt
from blackjack.house import CLASSIC
from blackjack.house_file import GAMES, STANDARD, house_toml, load_house
from tests.blackjack.games import random_game
from tests.blackjack.speak import deal, ledger, net, refused
from tests.houses import house

CHARLIE = house(charlie=5)
# Bonuses turn on these, so they are dealt often.
EVENTFUL = [*cards("6S 7S 8S 7H 7H 7 AD KD 10D 10 2S 3S 2H AS 4C") * 8, *BY_NAME.values()]


def stand_ins(hand, rules):
    return tuple(as_counted(one, rules) for one in hand)


def test_stand_ins_are_read_like_the_real_cards():
    rng = Random(10)
    named = map(load_house, [*STANDARD, *GAMES, *GAMES])
    for rules in [*named, *(random_game(rng) for _ in range(20))]:
        for _ in range(250):
            hand = tuple(rng.choices(EVENTFUL, k=rng.choice([0, 1, 2, 2, 3, 3, 3, 4, 5, 6])))
            hits = "H" * (len(hand) - 3)
            letters = rng.choice([None, "", "P", f"{hits}H", f"{hits}D", f"P{hits}D", "DR", "W"])
            actions = None if letters is None else tuple(map(Action, letters))
            call = rng.choice([None, None, Call(21), Call(17), Call(None)])
            counted = stand_ins(hand, rules)
            real = read_play(hand, actions, call, rules)
            assert read_play(counted, actions, call, rules) == real, (hand, letters)
            up = rng.choice([UNSEEN, *hand[:2], rng.choice(EVENTFUL)])
            dealer = read_dealer(counted, as_counted(up, rules), call, rules)
            dealer = dealer._replace(up_fits=up_card_fits(hand, up))
            assert dealer == read_dealer(hand, up, call, rules), (hand, up)


def test_standard_blackjack_counts_only_values():
    assert len({as_counted(one, CLASSIC) for one in CLASSIC.cards}) == 10


def test_a_bust_keeps_its_total():
    dealers = [read_dealer(cards(hand), UNSEEN, None, CLASSIC) for hand in ("K 6 6", "K 6 K")]
    assert [dealer.standings[0].points for dealer in dealers] == [22, 26]


@pytest.mark.parametrize(
    ("hand", "how", "due"),
    [
        ("2 3 4 2 3", {"dealer": "K Q"}, "10"),
        ("2 3 4 2 3", {"dealer": "K"}, None),  # the dealer may yet have a blackjack
        ("2 3 4 2 3", {"dealer": "6 ?"}, "10"),
        ("2 3 4 2 3", {"dealer": "K A"}, "-10"),
        ("2 3 4 5 K", {"dealer": "K 8"}, "-10"),
        ("2 3 4 5", {"dealer": "K 8"}, "-10"),
        (["2 3 4 2 3", "2 K"], {"dealer": "K 8", "actions": ["P H H H", "P"]}, "0"),
    ],
)
def test_a_charlie(hand, how, due):
    settled = ledger(hand, rules={"charlie": 5}, **how)
    assert (settled.net.short if hasattr(settled, "net") else None) == due


def test_a_charlie_stops_and_the_dealer_does_not_draw_for_it():
    assert refused("H", "2 3 4 2 3", charlie=5).code == "already-won"
    assert refused("H", "2 3 4 2 3", charlie=6) is None
    dealt = deal("2S KS 3S 6S 4S 2H 3H", "H H H", charlie=5)
    assert total(dealt.dealer_cards).points == 16
    assert dealt.ledger(dealt.boxes[0]).net.short == net("K 9", dealer="K 8")


@pytest.mark.parametrize(
    ("points", "letters", "won"),
    [(14, None, [False, True]), (9, None, [False]), (14, "HHH", [True]), (14, "HS", [False]), (23, None, [False])],
)  # fmt: skip
def test_a_total_alone_may_not_say_whether_it_was_a_charlie(points, letters, won):
    play = read_play((), letters and tuple(map(Action, letters)), Call(points), CHARLIE)
    assert [standing.won for standing in play.standings] == won
    if len(won) > 1:
        assert (play.live, standing_doubt(play).code) == (None, "bonus-unknown")


def test_how_many_copies_the_shoe_holds():
    assert [CLASSIC.copies(card(name)) for name in ("KS", "K", "10", "?")] == [6, 24, 96, 312]


def test_a_later_key_at_its_default_leaves_the_stored_house_alone():
    assert "charlie" not in house_toml(CLASSIC) and "charlie = 5" in house_toml(CHARLIE)
    assert house().identity() == CLASSIC.identity() != CHARLIE.identity()


def test_a_house_is_pickled_without_its_hash():
    hash(CHARLIE)
    copy = pickle.loads(pickle.dumps(CHARLIE))
    assert "_hash" not in vars(copy) and copy == CHARLIE
