"""The checks across rounds, on both paths and in any order of the rows."""

import random
from random import Random

import polars as pl
import pytest

from audit.checks.shoes import Held, ShoeRound, may_be_in_order
from audit.pipeline import passes
from audit.pipeline.fast.dealt import suspect_cards
from audit.pipeline.fast.numbers import numbered
from audit.simulation.floor import Floor
from blackjack.cards import cards, cards_text
from blackjack.house_file import load_house
from blackjack.money import money
from blackjack.players import CasualPlayer
from blackjack.shoe import Shoe
from blackjack.table import Bet, play_round
from tests.audit.logs import audited, said

NEW = ("unshuffled-cards", "impossible-shoe")


def dealt(house, shoe_number, seats, top=(), suits=True):
    """The rows of the first rounds of a shoe."""
    rng, rows = Random(shoe_number), []
    shoe = Shoe.of(house, rng, top)
    for number in range(12 // seats):
        round_ = play_round(
            shoe, house, [Bet(seat + 1, money(10)) for seat in range(seats)], CasualPlayer(rng)
        )
        text = cards_text if suits else lambda cards: " ".join(card.rank for card in cards)
        rows += [
            {"shoe": shoe_number, "round": 100 * shoe_number + number, "seat": box.seat, "hand": at + 1, "player_cards": text(hand.cards), "dealer_cards": text(round_.dealer_cards), "actions": " ".join(hand.actions)}
            for box in round_.boxes for at, hand in enumerate(box.hands)
        ]  # fmt: skip
    return rows


def on_both_paths(rows, house, monkeypatch):
    answers = []
    for fewest, shuffled in ((10**9, False), (0, True)):
        monkeypatch.setattr(passes, "FEWEST_LINES_FOR_FAST_PATH", fewest)
        own = random.Random(1).sample(rows, len(rows)) if shuffled else rows
        audit = audited(own, house)
        found = sorted(
            (f.code, f.round, f.seat, f.message) for f in audit.findings if f.code in NEW
        )
        answers.append((found, [notice for notice in audit.notices if "shoe" in notice]))
    assert answers[0] == answers[1]
    return answers[0]


def american(deck):
    """Two suits from the ace up, then two from the king down."""
    half = len(deck) // 2
    return deck[:half] + deck[: half - 1 : -1]


@pytest.mark.parametrize(
    ("name", "seats", "order", "suits"),
    [("classic", 1, tuple, True), ("classic", 6, american, True), ("classic", 2, reversed, False), ("european", 3, american, True), ("spanish-21", 2, tuple, True), ("switch", 2, tuple, True)],
)  # fmt: skip
def test_an_unshuffled_deck_is_found_once(name, seats, order, suits, monkeypatch):
    house = load_house(name)
    tops = [(), tuple(order(house.cards)) * 2, ()]
    rows = [row for at, top in enumerate(tops, 1) for row in dealt(house, at, seats, top, suits)]
    for own in (rows, [{k: v for k, v in row.items() if k != "shoe"} for row in rows]):
        found, _ = on_both_paths(own, house, monkeypatch)
        assert [(code, number[0]) for code, number, *_ in found] == [("unshuffled-cards", "2")]


def test_six_cards_in_order_may_be_chance():
    assert said(audited("player_cards,dealer_cards,result\n4S 6S 8S,5S 7S 9S,lose\n")) == []


@pytest.mark.parametrize("name", ["classic", "european"])
def test_both_paths_search_the_same_rounds_for_a_run(name):
    rng, house, rows, kept = Random(3), load_house(name), [], []
    near = cards("AS 2S 3S 4S 5S 6S 7S AH 2H 3 " * 3 + "?")
    for _ in range(3000):
        dealer, *hands = (tuple(rng.choices(near, k=2)) for _ in range(rng.randint(2, 5)))
        held = tuple(Held(seat, str(seat), (hand,)) for seat, hand in enumerate(hands))
        kept += [may_be_in_order(ShoeRound(held, dealer, None, None), house)] * len(hands)
        rows += [(len(rows), cards_text(hand), cards_text(dealer)) for hand in hands]
    rounds, players, dealers = (pl.Series(column) for column in zip(*rows, strict=True))
    each = pl.int_range(len(rows), dtype=pl.UInt32, eager=True)
    suspects = suspect_cards(
        rounds.cast(pl.UInt32), numbered(players), numbered(dealers), each, each, house
    )
    assert suspects["_in_order"].to_list() == kept and sum(kept) > 100


def floor(house, decks_dealt=None):
    played = Floor(decks_dealt or house, 260, 0, 2).rounds()
    return [{"insurance": ""} | row | {"shoe": one.shoe} for one in played for row in one.rows]


def test_a_card_too_many_is_found_on_its_row(monkeypatch):
    house = load_house("classic")
    rows = floor(house)
    assert on_both_paths(rows, house, monkeypatch) == ([], [])
    own = [row for row in rows if (row["table"], row["shoe"], row["hand"]) == ("BJ1", 2, "1")]
    for row in {row["round"]: row for row in own[:40]}.values():
        row["player_cards"] = "QH " + row["player_cards"].partition(" ")[2]
    found, _ = on_both_paths(rows, house, monkeypatch)
    assert [message for *_, message in found] == [
        "shoe 2 shows QH 7 times, and a shoe of 6 decks holds 6"
    ]


@pytest.mark.parametrize("shoe", [lambda row: row["round"] // 12, lambda row: 1])
def test_where_most_shoes_are_impossible_there_is_one_notice(shoe, monkeypatch):
    rows = [row | {"shoe": shoe(row)} for row in floor(load_house("classic"))[:400]]
    found, notices = on_both_paths(rows, "decks = 2", monkeypatch)
    assert (found, len(notices)) == ([], 1)


def test_a_hand_with_several_bets_on_it_is_counted_once():
    log = "shoe,round,seat,player,player_cards,dealer_cards,bet,net\n1,1,1,A,AS 9H,KD 8C,10,10\n1,1,1,B,AS 9H,KD 8C,5,5\n"
    assert said(audited(log, "decks = 1")) == []


def test_shoe_numbers_that_start_again_each_day_get_a_notice_with_the_remedy(monkeypatch):
    rows = [row | {"shoe": row["round"] % 2} for row in floor(load_house("classic"))[:400]]
    found, notices = on_both_paths(rows, "decks = 1", monkeypatch)
    assert found == [] and "start again each day, audit a file for each day" in notices[0]
