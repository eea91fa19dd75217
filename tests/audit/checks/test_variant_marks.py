"""How logs mark the variants' moves, and what is held back where they do not."""

import pytest

from blackjack.house_file import load_house
from tests.audit.checks.test_games import SEATED, under
from tests.audit.logs import said
from tests.audit.pipeline.test_fast_path import outcome

ONE_HAND = "player_cards,dealer_cards,actions,bet,net"
UNPAID = ["2 underpaid winner-unpaid 10"]


def against_22(first, second, net=0):
    """An ace and ten pushes the dealer's 22 if it was switched, and wins if it was dealt."""
    return f"1,1,1,AS QD,6H KS 6D,,10,{net},{first}; 1,1,2,9S 9D,6H KS 6D,S,10,0,{second}"


@pytest.mark.parametrize("header", ["Switched", "switch", "Swapped?", "Cards Switched"])
def test_a_column_marks_the_switch(header):
    assert said(under("switch", f"{SEATED}net,{header}", against_22("Y", "Y"))) == []


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (against_22("", "yes"), []),
        (against_22("N", "N"), UNPAID),
        (against_22("N", "N", 10), []),
        (against_22("Y", "Y", 10), ["2 overpaid 22-paid 0"]),
        (against_22("", ""), ["2 unchecked"]),
    ],
)
@pytest.mark.parametrize("actions", [True, False])
def test_what_the_column_says_decides_the_verdict(rows, expected, actions):
    header = f"{SEATED}net,switched"
    if not actions:
        header, rows = header.replace("actions", "x"), rows.replace(",S,", ",,")
    assert said(under("switch", header, rows)) == expected


def test_only_a_log_with_no_switch_at_all_is_in_doubt():
    header, rows = f"{SEATED}net,x", against_22("", "")
    assert said(under("switch", header, rows)) == ["2 unchecked"]
    assert said(under("switch", header, against_22("", "", 15)))[0].startswith("2 overpaid")
    one_switch = "; 2,1,1,KS QD,9H 9S,W S,10,10,; 2,1,2,KH 9D,9H 9S,W S,10,10,"
    assert said(under("switch", header, rows + one_switch)) == UNPAID


def test_at_another_game_the_column_accuses_no_one():
    assert said(under("classic", f"{ONE_HAND},switch", "AS QD,9H 9S,,10,15,Y")) == []


@pytest.mark.parametrize("marks", [("Y", "N", ""), ("N", ""), ("", "N")])
def test_the_paths_agree_on_marked_switches(marks):
    rows = [
        f"{number},1,1,AS QD,6H KS 6D,,10,{number % 5 // 3 * 10},{marks[number % len(marks)]}\n"
        for number in range(30)
    ]
    log, house = f"{SEATED}net,switched\n" + "".join(rows), load_house("switch")
    plain = outcome(log, house, fast=False)
    assert plain["findings"] and outcome(log, house, fast=True) == plain


@pytest.mark.parametrize(
    ("game", "rows", "expected"),
    [
        ("free-bet", "6S 4D KH,9H 9S,FD,10,20", []),
        ("free-bet", "6S 4D 2H,9H 9S,free dbl,10,-20", ["2 underpaid lammer-charged -10"]),
        ("free-bet", "8S KD | 8H 9C,KH 9S,FP S S,10,-10", []),
        ("free-bet", "8S KD | 8H QC,KH 7S,FS,10,20", []),
        ("free-bet", "6S 4D 2H,9H 9S,paid double,10,-20", ["2 unchecked"]),
        ("free-bet", "6S 4D 2H,9H 9S,D,10,-20", ["2 underpaid lammer-charged -10"]),
        ("free-bet", "6S 4D 2H,9H 9S,D,10,-20; 6S 4D 2H,9H 8S,FD,10,-10", ["2 unchecked"]),
        ("spanish-21", "6S 4D 3H,KH 8S,D forfeit,10,-10", []),
        ("spanish-21", "2S 3D 4H 5C 7D,KH 9S,H H H charlie,10,15", []),
        ('base = "spanish-21"\nmax_doubles = 2', "2S 3D 4H KC,KH 8S,D RD,10,40", []),
    ],
)
def test_the_usual_marks_of_the_variants(game, rows, expected):
    assert said(under(game, ONE_HAND, rows)) == expected


def test_the_paths_agree_on_free_and_plain_doubles():
    rows = [
        f"{n},1,1,6S 4D 2H,9H 9S,{('FD', 'D', 'paid double')[n % 3]},10,-20\n" for n in range(9)
    ]
    log, house = f"{SEATED}net\n" + "".join(rows), load_house("free-bet")
    plain = outcome(log, house, fast=False)
    assert len(plain["findings"]) == 3 and outcome(log, house, fast=True) == plain


@pytest.mark.parametrize(
    ("game", "row"),
    [
        ("free-bet", "6S 4D 2H,9H 9S,zzz,10,-20"),
        ("spanish-21", "6S 4D 8H,KH 7S,zzz,10,-10"),
        ('base = "spanish-21"\nmax_doubles = 2', "2S 3D 4H KC,KH 8S,zzz,10,40"),
    ],
)
def test_an_amount_that_an_unread_cell_could_explain_is_unchecked(game, row):
    audit = under(game, ONE_HAND, row)
    assert (said(audit), audit.checked) == (["2 unchecked", "2 unreadable-row"], 0)


def test_an_amount_that_no_move_explains_is_a_finding_beside_the_unread_cell():
    audit = under("free-bet", ONE_HAND, "KS 7D,KH 8S,zzz,10,10")
    assert (said(audit), audit.checked) == (["2 overpaid loser-paid -10", "2 unreadable-row"], 1)
    assert "judged by its other cells" in audit.findings[1].message


def test_an_unread_result_may_be_a_rescue():
    rows = "6S 4D 3H,KH 8S,D,10,-10,zzz; K 9,K 8,S,10,10,win; K 9,K 7,S,10,10,win"
    audit = under("spanish-21", f"{ONE_HAND},result", rows)
    assert said(audit) == ["2 unchecked", "2 unreadable-row"]


def test_an_unread_cell_is_never_taken_for_a_forbidden_move():
    audit = under("classic", ONE_HAND, "2S 3D 4H KC,KH 8S,zzz,10,40")
    assert [finding.code for finding in audit.findings] == ["overpaid", "unreadable-row"]
