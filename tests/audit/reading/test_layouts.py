"""What a money column means, and what a layout can say."""

import pytest

from blackjack.toml_file import SettingsError
from tests.audit.logs import ROOT, audited, refusal, said

# A win, a loss, a push, a natural and a double, each at 10; then a loser that was paid.
HANDS = ["K 9,K 8,S,win", "K 7,K 8,S,lose", "K 8,K 8,S,push", "A K,K 8,,win", "5 6 9,K 8,D,win"]
MEANINGS = {
    "net": ([10, -10, 0, 15, 20], 10),
    "house": ([-10, 10, 0, -15, -20], -10),
    "returned": ([20, 0, 10, 25, 40], 20),
    "paid": ([10, 0, 0, 15, 20], 10),
    "unsigned": ([10, 10, 0, 15, 20], 10),
}


def log_of(kind, heading):
    right, wrong = MEANINGS[kind]
    rows = [f"10,{hand},{amount}" for hand, amount in zip(HANDS, right, strict=True)] * 4
    header = f"bet,player_cards,dealer_cards,actions,result,{heading}"
    return "\n".join([header, f"10,K 6,K 8,S,win,{wrong}", *rows])


@pytest.mark.parametrize("kind", MEANINGS)
def test_each_meaning_is_detected_and_said(kind):
    audit = audited(log_of(kind, "Payout"))
    assert said(audit) == ["2 overpaid loser-paid -10"]
    assert any(notice.endswith(f"({kind})") for notice in audit.notices)


@pytest.mark.parametrize("kind", [kind for kind in MEANINGS if kind != "net"])
def test_a_column_named_net_is_never_quietly_read_otherwise(kind):
    assert f"give --amounts {kind}" in refusal(log_of(kind, "net"))
    audit = audited(log_of(kind, "net"), layout=f'amounts = "{kind}"')
    assert said(audit) == ["2 overpaid loser-paid -10"]


def test_a_bet_that_includes_the_double():
    log = "player_cards,dealer_cards,actions,bet,net\n5 6 9,K 8,D,20,10\n"
    audit = audited(log + "5 6 9,K 8,D,20,20\n5 6 2,K 8,D,50,-50\n" * 3)
    assert said(audit) == ["2 underpaid double-ignored 20"]
    assert audit.notices == ("'bet' is read as already including the double",)


def test_a_layout_with_everything():
    layout = """
        up_card = "first"
        cards = "1-13"
        [columns]
        player_cards = ["c1", "c2", "c3"]
        dealer_cards = "house"
        result = { win = "won", lose = "lost", push = "drawn" }
        actions = "did"
        net = "change"
        [constants]
        bet = 2.5
        [words.actions]
        "ins." = "insure"
    """
    log = """
        c1,c2,c3,house,did,won,lost,drawn,change
        11,9,0,13 8,,1,0,0,2.5
        12,9,,10 9,,0,1,0,0
        13,9,0,7 1,ins.,1,0,0,1.25
        13,9,0,1 7,ins.,1,0,0,1.25
    """
    assert said(audited(log, layout=layout)) == ["3 wrong-result", "4 illegal-action"]


def test_the_example_for_900000_hands():
    log = """
        ,PlayerNo,card1,card2,card3,card4,card5,sumofcards,dealcard1,dealcard2,dealcard3,dealcard4,dealcard5,sumofdeal,blkjck,winloss,plybustbeat,dlbustbeat,plwinamt,dlwinamt,ply2cardsum
        0,Player1,9,10,0,0,0,19,10,8,0,0,0,18,nowin,Win,Plwin,Beat,20,0,19
        1,Player2,1,5,0,10,4,20,10,8,0,0,0,18,nowin,Win,Plwin,Beat,20,0,6
        2,Player3,11,7,0,0,0,18,10,8,0,0,0,18,nowin,Push,Push,Push,10,0,18
        3,Player4,10,7,0,0,0,17,10,8,0,0,0,18,nowin,Win,Plwin,Beat,20,0,17
    """
    layout = (ROOT / "data/layouts/900000-hands.toml").read_text()
    assert said(audited(log, layout=layout)) == ["5 wrong-result"]


@pytest.mark.parametrize(
    ("layout", "message"),
    [
        ('amount = "net"', "amount: unknown key (nearest: amounts)"),
        ('amounts = "gross"', "expected one of net, house, returned, paid, unsigned"),
        ('[columns]\nplayer_card = "a"', "unknown field (nearest: player_cards)"),
        ('[columns]\nbet = ["a", "b"]', "can take several columns"),
        ("[columns]\nbet = 3", "expected a column's header"),
        ('[columns]\nbet = "a"\n[constants]\nbet = 1', "under both"),
        ('[words.result]\nx = "maybe"', "expected one of win"),
        ('[words.actions]\nx = "maybe"', "expected one of hit"),
        ("columns = 3", "expected a section"),
    ],
)
def test_a_bad_layout(layout, message):
    with pytest.raises(SettingsError) as refused:
        audited("player_cards,dealer_cards\nK 9,K 8\n", layout=layout)
    assert "layout.toml" in str(refused.value)
    assert message in str(refused.value)


def test_a_layout_that_names_no_column_of_the_file():
    message = refusal(
        "player_cards,dealer_cards,Stakes\nK 9,K 8,5\n", "", '[columns]\nbet = "Stake"'
    )
    assert "no column is headed 'Stake', which is given for bet (nearest: Stakes)" in message
