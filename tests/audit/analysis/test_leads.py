"""The floors here are only who dealt to whom; one test takes a real log the whole way."""

from collections import Counter
from random import Random

import pytest

from audit.analysis.leads import find_leads
from audit.findings import Finding
from blackjack.money import money
from tests.audit.logs import audited

HANDS, DEALERS, PLAYERS, TRIALS = 10_000, 12, 150, 100
SLIPS = 0.005


def floor(seed, *, sloppy=False, regular=False, colluding=False):
    """The leads on a floor where players sit with a dealer for a stint of 5 to 40 hands."""
    rng, hands, overpaid = Random(seed), Counter(), []
    while hands.total() < HANDS:
        player = 0 if regular and rng.random() < 0.25 else rng.randrange(PLAYERS)
        dealer, stint = rng.randrange(DEALERS), rng.randint(5, 40)
        rate = SLIPS * (10 if sloppy and dealer == 0 else 1)
        hands[f"D{dealer}", f"P{player}"] += stint
        overpaid += [(f"D{dealer}", f"P{player}")] * sum(rng.random() < rate for _ in range(stint))
    if colluding:
        hands["D3", "friend"] = 42  # which makes about twenty losing bets
        overpaid += [("D3", "friend")] * 9
    amounts = {"expected": money(-25), "recorded": money(0)}
    findings = [
        Finding("log", line, "overpaid", "", dealer=dealer, player=player, **amounts)
        for line, (dealer, player) in enumerate(overpaid)
    ]
    dealt = [(dealer, player, count) for (dealer, player), count in hands.items()]
    return [(lead.dealer, lead.player) for lead in find_leads(findings, dealt)]


def test_nine_losing_bets_left_are_found():
    assert sum(("D3", "friend") in floor(seed, colluding=True) for seed in range(TRIALS)) >= 95


@pytest.mark.parametrize("sloppy", [False, True])
@pytest.mark.parametrize("regular", [False, True])
def test_honest_floors_seldom_get_a_lead(sloppy, regular):
    assert sum(bool(floor(seed, sloppy=sloppy, regular=regular)) for seed in range(TRIALS)) <= 5


def test_a_lead_from_a_log_is_a_reason_to_look():
    header = "round,dealer,player,player_cards,dealer_cards,bet,net\n"
    others = "".join(f"{n},D1,P{n % 30},K 8,K 9,25,-25\n" for n in range(600))
    friend = "".join(f"{n},D1,Q,K 7,K 9,25,{-25 * (n >= 9)}\n" for n in range(20))
    (lead,) = audited(header + others + friend).leads
    assert lead[:4] == ("D1", "Q", 9, money(225))
    assert "review the video, and no proof" in lead.message


def test_one_slip_on_a_players_several_hands_counts_once():
    header = "round,dealer,seat,player,player_cards,dealer_cards,bet,net\n"
    others = "".join(f"{n},D1,1,P{n % 30},K 8,K 9,25,-25\n" for n in range(1, 600))
    one_round = "".join(f"0,D1,{seat},Q,K 7,K 9,25,25\n" for seat in range(1, 6))
    assert audited(header + others + one_round).leads == ()
