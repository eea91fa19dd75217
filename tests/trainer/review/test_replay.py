"""A finding's round, card by card."""

from itertools import pairwise

import pytest

from audit.analysis.period import Period
from blackjack.cards import UNSEEN
from blackjack.house_file import GAMES, load_house
from blackjack.table import DEALER
from tests.audit.logs import ROOT, audited, simulated
from trainer.drills.scene import net_words
from trainer.review.replay import frames_of
from trainer.review.view import AuditView, cause_scope
from trainer.tui.drawing.table import table_picture


def replayed(log, house=""):
    view = AuditView(Period(audited(log, house)))
    return view.frames(view.audit.findings[0])


def settled(frames):
    hands = (hand for seat in frames[-1].scene.seats for hand in seat.hands)
    return [(net_words(hand.net), hand.caption) for hand in hands]


def test_a_round_is_dealt_in_the_order_it_happened():
    frames = replayed("""
        round,seat,player_cards,dealer_cards,dealer_up,actions,bet,net
        1,5,8S 3D KH,6C 10D 9S,10D,P D,10,20
        1,5,8H 10C,6C 10D 9S,10D,P S,10,0
        1,2,10S 6H,6C 10D 9S,10D,R,25,-12.50
    """)
    assert [frame.said for frame in frames] == [
        "The bets are down.",
        "Seat 2 is dealt 10♠.",
        "Seat 5 is dealt 8♠.",
        "The dealer takes the down card.",
        "Seat 2 is dealt 6♥: 16.",
        "Seat 5 is dealt 8♥: 16.",
        "The dealer takes 10♦.",
        "Seat 2 surrenders.",
        "Seat 5 splits.",
        "Seat 5, hand 1, draws 3♦: 11.",
        "Seat 5, hand 1, doubles and draws K♥: 21.",
        "Seat 5, hand 2, draws 10♣: 18.",
        "The dealer turns over 6♣: 16.",
        "The dealer draws 9♠: 25, bust.",
        "The round as it was recorded.",
    ]
    assert frames[11].scene.dealer[0] is UNSEEN
    assert settled(frames) == [
        ("took 12.50", "surrender"),
        ("paid 20", ""),
        ("push", "due: pay 10"),
    ]
    assert (frames[-1].scene.turn, frames[-1].scene.turn_hand) == (5, 1)


def test_a_switch_is_replayed_from_the_cards_as_they_were_dealt():
    log = """
        round,seat,hand,player_cards,dealer_cards,dealer_up,actions,bet,net
        1,1,1,KS QH,6C 10D 6S,10D,W S,10,10
        1,1,2,5S 6H 9D,6C 10D 6S,10D,W D,10,0
    """
    assert [frame.said for frame in replayed(log, 'base = "switch"')][1:-1] == [
        "The player, hand 1, is dealt K♠.",
        "The player, hand 2, is dealt 5♠.",
        "The dealer takes the down card.",
        "The player, hand 1, is dealt 6♥: 16.",
        "The player, hand 2, is dealt Q♥: 15.",
        "The dealer takes 10♦.",
        "The player switches.",
        "The player, hand 2, doubles and draws 9♦: 20.",
        "The dealer turns over 6♣: 16.",
        "The dealer draws 6♠: 22.",
    ]


def test_a_side_bets_own_net_is_shown_beside_it():
    log = "player_cards,dealer_cards,bet,push_22,push_22_net,net\nKS QH,10C 6D 6S,10,5,-5,0"
    [wager] = replayed(log, 'base = "free-bet"')[-1].scene.seats[0].wagers
    assert (wager.title, net_words(wager.net)) == ("Push 22", "took 5")


def test_lammers_are_shown_and_a_lost_one_is_due_no_money():
    log = """
        round,seat,hand,player_cards,dealer_cards,actions,bet,net
        1,1,1,8S 3D 9H,10C 9D,P D,10,20
        1,1,2,8H 10C,10C 9D,P S,10,-10
    """
    frames = replayed(log, 'base = "free-bet"')
    hands = frames[-1].scene.seats[0].hands
    assert [(hand.free_bet, hand.free_double.short) for hand in hands] == [
        (False, "10"),
        (True, "0"),
    ]
    assert settled(frames) == [("paid 20", ""), ("took 10", "due: no money")]


def test_with_no_hole_card_the_dealers_second_comes_last_and_an_overdraw_is_named():
    frames = replayed(
        "player_cards,dealer_cards,bet,net\nKS 9D,10H 7C 4D,10,10", load_house("european")
    )
    assert [frame.said for frame in frames[2:-1]] == [
        "The dealer takes 10♥.",
        "The player is dealt 9♦: 19.",
        "The dealer draws 7♣: 17.",
        "The dealer draws 4♦: 21, past the point to stop.",
    ]
    assert frames[-1].scene.turn == DEALER


def test_a_net_that_covers_insurance_is_not_put_on_the_hand():
    frames = replayed(
        "player_cards,dealer_cards,dealer_up,bet,insurance,net\nKS 9D,AH KC,AH,10,5,-10"
    )
    assert "The player insures for 5." in [frame.said for frame in frames]
    assert settled(frames) == [("", "due: 0.00, net -10.00")]


def test_every_wrong_amount_in_the_round_is_marked_but_an_unrounded_one_is_not():
    frames = replayed("""
        round,seat,player_cards,dealer_cards,bet,net
        1,A,10S 7H,10D 9S,10,0
        1,B,AS KH,10D 9S,7.50,11.25
        1,C,10H KD,10D 9S,10,-10
    """)
    assert [caption for _, caption in settled(frames)] == ["due: take 10", "", "due: pay 10"]
    assert "log's order" in frames[-1].scene.caption


def test_a_log_of_totals_is_given_no_cards():
    frames = replayed("player_total,dealer_total,result\n18,19,win")
    assert not any(frame.scene.all_cards for frame in frames)
    assert settled(frames) == [("", "called 18, called win")]
    assert frames[-1].scene.dealer_caption == "called 19"


@pytest.mark.parametrize(("totals", "marked"), [("18,19", 1), ("19,20", DEALER)])
def test_a_wrong_total_marks_whose_it_is(totals, marked):
    log = f"player_cards,dealer_cards,player_total,dealer_total\nKS 9D,10H 9C,{totals}"
    assert replayed(log)[-1].scene.turn == marked


@pytest.mark.parametrize("house", ["classic", "h17", "european", *GAMES, "the worked cases"])
def test_each_finding_ends_with_the_logs_cards_and_fits_the_felt(house):
    if house == "the worked cases":
        cases = ROOT / "tests" / "cases"
        audit = audited((cases / "wrong.csv").read_bytes(), load_house(cases / "houses.toml"))
    else:
        audit = audited(
            simulated(
                40 if house in GAMES else 100, load_house(house), 0.45 if house in GAMES else 0.2
            ),
            load_house(house),
        )
    view = AuditView(Period(audit))
    assert len(audit.findings) > 30
    for finding in filter(
        lambda one: one.replay, list(audit.findings)[:: 5 if house in GAMES else 1]
    ):
        scenes = [frame.scene for frame in view.frames(finding)]
        shown = [hand.cards for seat in scenes[-1].seats for hand in seat.hands]
        assert sorted(shown, key=str) == sorted(
            (hand.cards for hand in finding.replay.hands), key=str
        )
        assert scenes[-1].dealer == finding.replay.dealer_cards or not finding.replay.dealer_cards
        for before, after in pairwise(scenes):
            # A resplit is shown in one step, with a card for each hand after the second.
            hands = sum(len(seat.hands) for seat in after.seats) - sum(len(s.hands) for s in before.seats)  # fmt: skip
            assert len(after.all_cards) - len(before.all_cards) <= max(hands - 1, 1)
        assert table_picture(scenes[-1], finding.replay.house, 80, 15).fits(80, 15)
    for cause in view.causes:
        assert len(view.places("", cause_scope(cause.name), by_size=False)) == cause.findings


def test_an_event_log_is_replayed_in_the_order_that_its_cards_came():
    steps = "bet,1,,10 bet,2,,10 card,2,9H, card,1,KS, card,dealer,4D, card,1,2C, card,2,KC, card,dealer,KD, card,dealer,4H, card,1,7H, payout,1,,10 payout,2,,10"
    (finding,) = audited("\n".join(["event,seat,card,amount", *steps.split()])).findings
    told = [" ".join(frame.said.split()[:3]) for frame in frames_of(finding, lambda hand: False)]
    assert told[1:-1] == ["Seat 2 is", "Seat 1 is", "The dealer takes", "Seat 1 is", "Seat 2 is", "The dealer takes", "The dealer draws", "Seat 1 draws"]  # fmt: skip
