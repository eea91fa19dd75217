"""What the engine makes of hands whose cards or actions are not all known."""

import pytest

from audit.reading.word_cells import read_total
from blackjack.actions import Action
from blackjack.cards import card, cards, cards_text
from blackjack.dealer import read_dealer, up_cards
from blackjack.history import read_play
from blackjack.unknown import Unknown
from tests.blackjack.speak import ledger
from tests.houses import house


def play(hand, actions, call="", **how):
    made = None if actions is None else tuple(map(Action, actions))
    return read_play(cards(hand), made, read_total(call), house(), **how)


@pytest.mark.parametrize(
    ("record", "standings", "live"),
    [
        (("", "", "21"), "21|blackjack", None),
        (("", "H", "21"), "21", True),
        (("", "P", "21"), "21", True),
        (("A ? ?", None, "21"), "21", True),
        (("?", "HH", "19"), "19", True),
        (("9 ?", "E"), "an unknown total", None),
        (("9 ?", "R"), "an unknown total", False),
        (("K 9", "H"), "19", None),
        (("A", "", "21"), "21|blackjack", None),
    ],
)
def test_how_a_hand_may_stand(record, standings, live):
    read = play(*record)
    assert ("|".join(map(str, read.standings)), read.live) == (standings, live)


@pytest.mark.parametrize(
    ("record", "how", "choices"),
    [
        (("K 6", None), {}, "R"),
        (("K 6", ""), {}, ""),
        (("K 6", None), {"split": True}, ""),
        (("5 6 9", None), {}, "D"),
        (("5 6 9", None), {"doubled": True}, ""),
        (("A K", None), {}, "E"),
        (("", None, "16"), {}, "DR"),
        (("?", None, "16"), {}, "DR"),
        (("", None, "21"), {}, "DE"),
        (("", None, "BJ"), {}, "E"),
        (("", None, "bust"), {}, "D"),
    ],
)
def test_the_choices_that_a_log_without_actions_leaves_open(record, how, choices):
    assert "".join(play(*record, **how).may_have) == choices


@pytest.mark.parametrize(
    ("record", "refused"),
    [
        (("5 6 9", "DS"), []),
        (("", "DS", "20"), []),
        (("?", "D", "20"), []),
        (("", "HD", "20"), ["a double is only on two cards"]),
        (("K 5 6", "HS"), []),
        (("A K 2", "H"), ["a hand of 21 takes no card and must stand"]),
        (("5 6 2 2", "DSH"), ["the hand was over after the double"]),
        (("8 8", "PR"), ["surrender is only the first decision on an unsplit hand"]),
        (("A 5 2", "PH"), ["split aces get one card each"]),
    ],
)
def test_the_first_refused_move(record, refused):
    read = play(*record)
    assert not read.misfit and [why.reason for _, why in read.refused] == refused


@pytest.mark.parametrize(
    ("hand", "up", "possible"),
    [("", "?", "?"), ("9S 8H 9D", "9", "9S"), ("9 8", "9", "9"), ("K 8", "10", "10"), ("9S 8H", "9D", "9D")],
)  # fmt: skip
def test_which_card_was_up(hand, up, possible):
    assert cards_text(up_cards(cards(hand), card(up))) == possible


@pytest.mark.parametrize(
    ("hand", "call", "rules", "facts"),
    [
        ("", "soft 17", {"hits_soft_17": True}, {"stood_early": True, "hit_soft_17": False}),
        ("", "16", {}, {"stood_early": True, "hit_soft_17": None}),
        ("", "", {"hole_card": False}, {"stood_early": False}),
        ("9", "", {"hole_card": False}, {"stood_early": True}),
        ("A 6", "17", {"hits_soft_17": True}, {"stood_early": True, "stopped_on_call": False}),
    ],
)
def test_a_dealer_known_by_a_total(hand, call, rules, facts):
    read = read_dealer(cards(hand), card("?"), read_total(call), house(**rules))
    assert {name: getattr(read, name) for name in facts} == facts


def test_one_unseen_card_leaves_a_split_unsettled():
    assert ledger(["A ?", "A 9"], dealer="K 9", actions="") == Unknown(
        "a player's card was not seen"
    )
    assert ledger("A ?", dealer="A K") == Unknown("a player's card was not seen")
