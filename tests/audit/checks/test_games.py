"""The variants in the audit, against amounts worked out from their rules."""

import csv
import os
from pathlib import Path

import pytest

import upcard
from tests.audit.logs import ROOT, audited, command, refusal, said

CASES = ROOT / "tests" / "cases" / "games"
SEATED = "round,seat,hand,player_cards,dealer_cards,actions,bet,"
RED_FLUSH = (CASES / "side-bets.toml").read_text()


def under(game, header, rows, **options):
    log = header + "\n" + rows.replace("; ", "\n") + "\n"
    house = game if "=" in game else f'base = "{game}"'
    return audited(log, house, 'amounts = "net"\nbet_includes_double = false', **options)


def test_the_right_log_has_no_finding():
    audit = upcard.audit_file(CASES / "right.csv", CASES / "houses.toml")
    assert (audit.findings, audit.checked, audit.rows) == ((), 47, 47)


def test_the_wrong_log_has_a_finding_for_each_changed_amount():
    right, wrong = (
        list(csv.DictReader((CASES / f"{name}.csv").read_text().splitlines()))
        for name in ("right", "wrong")
    )
    changed = {
        at: a["net"] for at, (a, b) in enumerate(zip(right, wrong, strict=True), 2) if a != b
    }
    audit = upcard.audit_file(CASES / "wrong.csv", CASES / "houses.toml")
    assert {finding.line: finding.expected.short for finding in audit.findings} == changed
    assert "unexplained" not in {finding.cause for finding in audit.findings}


def test_a_bet_of_the_houses_own_and_one_that_the_dealer_must_draw_for():
    audit = upcard.audit_file(CASES / "side-bets.csv", CASES / "side-bets.toml")
    assert said(audit) == [
        "4 underpaid side-bet-wrong-odds 200",
        "5 dealer-stood-early",
        "5 unchecked",
    ]
    assert "with a Buster bet on the table" in audit.findings[1].message


def test_a_free_bet_log_that_another_engine_settled():
    if not (folder := os.environ.get("UPCARD_PUBLIC_LOGS")):
        pytest.skip("UPCARD_PUBLIC_LOGS is not set")
    audit = upcard.audit_file(Path(folder, "free-bet.csv"), "free-bet")
    assert (audit.findings, audit.checked, audit.rows) == ((), 15_869, 15_869)


@pytest.mark.parametrize(
    ("game", "rows", "expected"),
    [
        ("spanish-21", "1,1,1,10S 9H,KD 8C,S,10,10", ["2 impossible-cards"]),
        ("spanish-21", "1,1,1,T 9,T 8,S,10,10", []),
        ("spanish-21", "1,1,1,6 7 8,K 9,H,10,20", ["2 unchecked"]),
        ("spanish-21", "1,1,1,6 7 8,K 9,H,10,10", ["2 underpaid bonus-unpaid 15"]),
        ("spanish-21", "1,1,1,6S 5H 2D,KD 8C,double rescue,10,-10", []),
        ("spanish-21", "1,1,1,6S 5H 2D 4C,KD 8C,D D,10,-20", ["2 illegal-action"]),
        ("spanish-21", "1,1,1,KS 4H 7D,5D 6C,H,10,10", []),
        ("spanish-21", "1,1,1,7H 7H 7H,7D KC,H,10,1020; 1,2,1,KS 9H,7D KC,S,10,60; 1,3,1,KH 9H,7D KC,S,10,10", []),
        ("spanish-21", "1,1,1,7H 7H 7H,8D KC,H,10,1020; 1,2,1,KS 9H,8D KC,S,10,60", ["2 overpaid unexplained 20", "3 overpaid unexplained 10"]),
        ("pontoon", "1,1,1,KS 6H,9D,R,10,-5", ["2 illegal-action"]),
        ("pontoon", "1,1,1,6S 5H 2D,9D,D R,10,-10", []),
        ("pontoon", "1,1,1,AS KH,AD,,10,15", []),
        ("super-fun-21", "1,1,1,2S 2H 3D 3C 4S AH 2D,KD 9C,H H H H H,10,10", ["2 illegal-action"]),
        ("double-exposure", "1,1,1,KS 9H,AD 7C,I S,10,5", ["2 illegal-action"]),
        ("free-bet", "1,1,2,8H 7D,KD 8C,P S,10,0; 1,1,1,8S 9H,KD 8C,P S,10,-10", []),
        ("free-bet", "1,1,1,8S 9H,KD 8C,P S,10,0; 1,1,2,8H 7D,KD 8C,P S,10,-10", ["2 overpaid loser-left -10", "3 underpaid lammer-charged 0"]),
        ("free-bet", "1,1,,8S 9H,KD 8C,P S,10,0; 1,1,,8H 7D,KD 8C,P S,10,-10", []),
        ("free-bet", "1,1,,8S 9H,KD 8C,P S,10,-10; 1,1,,8H 7D,KD 8C,P S,10,-10", ["2 underpaid lammer-charged 0"]),
        ("switch", "1,1,1a,8S KH,KD 8C,W P S,10,0; 1,1,1b,8H 9D,KD 8C,W P S,10,-10; 1,1,2,AS KS,KD 8C,W,10,10", []),
        ("switch", "1,1,1,KS 9H,KD AC,,10,-10; 1,1,2,KH 8D,KD AC,,10,-10", []),
        ("switch", "1,1,,K 9,K 8,S,10,10; 1,1,,K 9,K 8,S,10,10", []),
        ("switch", "1,1,1,KS 9H,KD 8C,S,10,10; 1,1,2,KH 9D,KD 8C,S,15,15", ["3 illegal-action"]),
        ("switch", "1,1,1,AS KH,KD 6C 6S,,10,0; 1,1,2,9D 8C,KD 6C 6S,W S,10,0", []),
        ("switch", "1,1,1,KS 9H,KD AC,W,10,-10; 1,1,2,KH 8D,KD AC,W,10,-10", ["2 illegal-action", "3 illegal-action"]),
        ("h17", "1,1,1,KS 9H,KD 8C,W S,10,10", ["2 illegal-action"]),
        ("max_doubles = 2", "1,1,1,2S 3H 5D KC,KD 8C,D D,10,40", []),
        ('checks_under = "ace"', "1,1,1,5S 6H 9D,KD AC,D,10,-10", []),
    ],
)  # fmt: skip
def test_a_round(game, rows, expected):
    assert said(under(game, SEATED + "net", rows)) == expected


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("6 5 2,K 8,D,10,10,-10", []),
        ("6 5 2,K 8,D,10,0,-20", []),
        ("6 5 2,K 8,D,10,0,-10", ["2 overpaid double-ignored -20"]),
        ("6 5 2,K 8,D,10,,-20", ["2 unchecked"]),
        ("6 6 2,K 8,D,10,10,-10", ["2 illegal-action"]),
    ],
)
def test_the_free_column(row, expected):
    assert (
        said(under("free-bet", "player_cards,dealer_cards,actions,bet,free,net", row)) == expected
    )


@pytest.mark.parametrize(
    ("game", "row", "expected"),
    [
        ("charlie = 5", "14,20,10,10", ["2 unchecked"]),
        ("charlie = 5", "14,20,10,0", ["2 overpaid loser-left -10"]),
        ("charlie = 5", "20,19,10,10", []),
        ("charlie = 5", "9,20,10,10", ["2 overpaid loser-paid -10"]),
        ("free-bet", "19,22,10,10", ["2 overpaid 22-paid 0"]),
        ("free-bet", "19,bust,10,0", ["2 unchecked"]),
        ("free-bet", "19,23,10,0", ["2 underpaid winner-unpaid 10"]),
        ("spanish-21", "21,20,10,30", ["2 unchecked"]),
    ],
)
def test_totals_alone(game, row, expected):
    assert said(under(game, "player_total,dealer_total,bet,net", row)) == expected


def test_a_rescue_that_no_action_records():
    header = "player_cards,dealer_cards,bet,double,net,result"
    rows = "6 5 7,K 7,10,10,-10,; 6 5 2,K 7,10,10,-10,surrender"
    assert said(under("spanish-21", header, rows)) == ["2 unchecked"]


def test_a_super_match_counts_once_and_needs_both_hands():
    header = SEATED + "net,super_match,super_match_net"
    rows = (
        "1,1,1,KS 9H,KD 8C,S,10,10,5,5; 1,1,2,9D QC,KD 8C,S,10,10,5,; 2,1,1,KS 9H,KD 8C,S,10,10,5,5"
    )
    assert said(under("switch", header, rows)) == ["4 unchecked"]


def test_drawing_out_for_a_side_bet_is_not_needless():
    rows = "1,1,1,KS 6H 9D,KD 6C 6S,H,10,30,5"
    assert said(under("free-bet", SEATED + "net,push_22", rows, strict=True)) == []


@pytest.mark.parametrize(
    ("stake", "net"), [("Red Flush Bet", "Red Flush payout"), ("RF", "RF won")]
)
def test_an_own_bets_columns_by_their_headers_or_a_flag(stake, net, tmp_path):
    log = tmp_path / "log.csv"
    log.write_text(
        f"player_cards,dealer_cards,dealer_up,bet,net,{stake},{net}\nKH 9H,8H 10C,8H,10,10,10,25\n"
    )
    flags = (
        ["--column", "red_flush=RF", "--column", "red_flush_net=RF won"] if stake == "RF" else []
    )
    result = command("audit", log, "--house", CASES / "side-bets.toml", *flags)
    assert result.exit_code == 1 and "200.00 was due" in " ".join(result.stdout.split())


def test_an_own_bet_at_a_table_that_does_not_define_it():
    house = RED_FLUSH + '\n[tables.B]\nbase = "h17"'
    audit = under(
        house, "table,player_cards,dealer_cards,bet,net,red_flush", "B,KH 9H,8H 10C,10,0,10"
    )
    assert said(audit) == ["2 unchecked"]


def test_an_own_bet_may_not_take_a_columns_name():
    house = RED_FLUSH.replace("red_flush", "result")
    assert "name of another column" in refusal("player_cards,dealer_cards\nK 9,K 8\n", house)


@pytest.mark.parametrize(
    ("house", "header", "rows"),
    [
        ("max_doubles = 2", "bet,net", "1,1,1,2S 3H 5D KC,KD 8C,10,40"),
        ("max_doubles = 2", "bet,double,net", "1,1,1,2S 3H 5D KC,KD 8C,10,30,40"),
        ("spanish-21", "bet,match_the_dealer,net", "1,1,1,3D 8D 7C,QC KC,5,10,-17.50"),
        ("switch", "bet,perfect_pairs,net", "1,1,1,8S KH,KD 8C,10,5,30; 1,1,2,KC 8H,KD 8C,10,,0"),
    ],
)
def test_a_move_that_only_the_amount_shows_accuses_no_one(house, header, rows):
    assert not under(house, "round,seat,hand,player_cards,dealer_cards," + header, rows).findings


def test_lammers_are_counted_on_both_of_a_switch_players_hands():
    house = 'base = "switch"\nfree_double = [11]'
    rows = "1,1,1,6S 5H 9D,KD 8C,D,10,20,5,15; 1,1,2,7S 4H 9C,KD 8C,D,10,20,,"
    audit = under(house, SEATED + "net,pot_of_gold,pot_of_gold_net", rows)
    assert said(audit) == ["2 underpaid side-bet-wrong-odds 50"]


def test_odds_that_favour_the_player_get_a_notice():
    house = "[side_bets.royal_match]\nroyal = 10\nsuited = 3"
    audit = under(house, "player_cards,dealer_cards,bet,royal_match,net", "KS 9H,KD 8C,10,5,5")
    assert any("favours the player" in notice for notice in audit.notices)
