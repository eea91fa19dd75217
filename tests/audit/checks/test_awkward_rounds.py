"""Rounds whose record is thin, damaged or at odds with itself. Rows are parted by `|`."""

import pytest

from tests.audit.checks.short_logs import SEATED, audit_of
from tests.audit.logs import said

NO_HOLE = "hole_card = false"


@pytest.mark.parametrize(
    ("header", "rows", "expected"),
    [
        ("round p d actions bet net", "1;A K;K 9;P;10;10|1;A 9;K 9;;10;10", []),
        ("round p d actions bet net", "1;A K;K 9;P;10;10|1;A 9;K 9;P;10;10|1;A Q;K 9;;10;15", []),
        ("round p d actions bet net", "1;A K;K 9;P;10;10|1;A 9;K 9;P;10;10|1;8 K;K 9;P;10;-10|1;8 9;K 9;P;10;-10", []),
        ("round p d actions bet net", "1;8 K;K 9;P;10;-10|1;9 K;K 9;P;10;0", ["2 illegal-action"]),
        ("round p d actions bet net", "1;8 K;K 9;P;10;-10|1;8 9;K 9;P;10;-10|1;8 7;K 9;P;20;-20|1;8 6;K 9;P;20;-20", []),
        ("round p d actions bet net", "1;K 8;K 9;S;10;-10|1;K 8;K 9;S;10;-10", []),
        ("round hand p d bet net", "1;1;A K;K 9;10;10|1;2;A 9;K 9;10;10", []),
        ("round hand p d bet net", "1;1;A K;K 9;10;15|1;2;A 9;K 9;10;10|1;3;8 9;K 9;10;-10", []),
        ("round hand p d actions bet net", "1;1;A K;K 9;;10;15|1;2;A 9;K 9;S;10;10", []),
        ("round player p d actions bet net", "1;Al;A K;K 9;;10;10|1;Al;A 9;K 9;P;10;10", []),
        ("round player p d actions bet net", "1;Al;K 8;K 9;S;10;-10|1;Al;K 8;K 9;S;10;-10", ["3 duplicate-row", "3 unchecked"]),
        ("round seat player p d actions bet net", "1;1;Al;A K;K 9;;10;10|1;1;;A 9;K 9;;10;10|1;2;Bo;K 8;K 9;S;10;-10", []),
        ("round seat hand p d bet net", "1;1;1;A K;K 9;10;10|1;;2;A 9;K 9;10;10", []),
        ("round seat hand p d bet net", "1;1;1;A K;K 9;10;15|1;;1;A 9;K 9;10;10", []),
        ("round seat hand p d bet net", "1;1;1;A K;K 9;10;10|1;1;2;A K;K 9;10;10", []),
        ("round seat hand p d actions bet net", "1;1;1;8 K;K 9;P;10;-10|1;1;2;8 9;K 9;P;10;-10|1;1;2;8 9;K 9;P;10;-10", ["4 duplicate-row", "4 unchecked"]),
        (SEATED, "1;1;A K;K 9;P;10;10|1;1;A 9;K 9;;10;10", []),
        (SEATED, "1;1;8 K;K 9;P;10;-10|1;1;8 9;K 9;P;10;-10|1;1;8 K;K 9;P;20;-20|1;1;8 9;K 9;P;20;-20", []),
        (SEATED, "1;1;8 K;K 9;P;10;-10|1;1;8 K;K 9;P;20;-20", ["2 illegal-action"]),
        (SEATED, "1;1;8 K;K 9;P;10;-10|1;1;8 9;K 9;P;;-10", []),
        (SEATED, "1;1;8 K;K 9;P;10;-10|1;1;9 K;K 9;P;10;0", ["2 illegal-action"]),
        (SEATED, "1;1;8 K;K 9;P;10;-10|1;1;8 9;K 9;P P;10;-10", ["2 inconsistent-round"]),
        (SEATED, "1;1a;A K;K 9;;10;15|1;1b;A 9;K 9;;10;10", []),
        (SEATED, "1;1;8 K;K 9;P;10;-20|1;1;8 9;K 9;P;10;-10|1;1;8 7;K 9;P;10;", ["2 underpaid unexplained -10", "4 unchecked"]),
        (SEATED, "1;1;8 K;K 9;P;10;-10|1;1;8 9;K 9;P;10;", ["3 unchecked"]),
        ("round seat pt dt actions bet net", "1;1;18;19;P;10;-10|1;1;21;19;P;10;10", []),
        ("round seat p d actions bet result", "1;1;8 K;K 9;P;10;lose|1;1;8 9;K 9;P;10;win", ["3 wrong-result"]),
        ("p d actions bet net", "[[8, K], [8, 9]];K 9;;10;-20", []),
        ("p d actions bet double net", "[[8, 3, 9], [8, 2, K]];K 9;[[P, D], [P, D]];10;20;40", []),
    ],
)  # fmt: skip
def test_finding_the_boxes(header, rows, expected):
    assert said(audit_of(header, rows)) == expected


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("1;1;8 K;A K;P;10;0|1;1;8 9;A K;P;10;-10", []),
        ("1;1;8 K;A K;P;10;-10|1;1;8 9;A K;P;10;", []),
        ("1;1;8 K;A K;P;10;-20|1;1;8 9;A K;P;10;", ["2 unchecked", "3 unchecked"]),
        ("1;1;8 K;A K;P;10;0|1;1;8 Z;A K;P;10;-10", ["2 unchecked", "3 unchecked", "3 unreadable-row"]),
        ("1;1;8 K;A K;S;10;0|1;1;8 Z;A K;S;10;-10", ["2 unchecked", "3 unchecked", "3 unreadable-row"]),
        ("1;1;8 K;A K;S;10;0|1;2;8 Z;A K;S;10;-10", ["2 overpaid loser-left -10", "3 unchecked", "3 unreadable-row"]),
        ("1;1;8 K;K 9;P;10;-10|1;2;8 Z;K 9;S;10;-10", ["2 inconsistent-round", "3 unchecked", "3 unreadable-row"]),
        ("1;1;8 K;K 9;P;10;-10|1;2;8 9;K 9;S;10;-10;extra", ["3 unchecked", "3 unreadable-row"]),
        ("1;1;[[8, K], [8, 9]];A K;[[P], [P]];10;-10", []),
        ("1;1;8 K;A K;S;10;0|1;1;9 K;A K;S;10;-10", ["2 inconsistent-round", "2 unchecked", "3 unchecked"]),
    ],
)  # fmt: skip
def test_a_box_with_a_part_missing_accuses_no_one(rows, expected):
    assert said(audit_of(SEATED, rows, NO_HOLE)) == expected


def test_a_void_hand_may_be_the_rest_of_a_split():
    audit = audit_of(f"{SEATED} result", "1;1;8 K;K 9;P;10;-10;|1;1;;;;;;void")
    assert (said(audit), audit.checked, audit.void) == ([], 1, 1)


@pytest.mark.parametrize(
    ("other", "found"),
    [
        ("1;2;K 6;K 4 5;R;10;-5;", True),
        ("1;2;K 9;K 4 5;S;10;0;", False),
        ("1;2;K ?;K 4 5;S;10;0;", False),
        ("1;2;K Z;K 4 5;S;10;0;", False),
        ("1;2;;;;;;void", False),
    ],
)
def test_a_draw_is_needless_only_if_every_hand_is_known_to_be_dead(other, found):
    audit = audit_of(f"{SEATED} result", f"1;1;K 6 K;K 4 5;H;10;-10;|{other}", strict=True)
    assert ("2 needless-draw" in said(audit)) == found


@pytest.mark.parametrize(
    ("header", "rows", "messages"),
    [
        ("round seat pt dt bet net", "1;1;20;18;10;10|1;2;20;19;10;10", ["for the dealer, line 2 has total 18 but line 3 has total 19"]),
        ("round seat pt dt bet net", "1;1;20;18;10;10|1;2;20;soft 18;10;10", []),
        ("round seat p d dealer_up bet net", "1;1;K Q;K 9;K;10;10|1;2;K J;K 9;9;10;10", ["for the dealer, line 2 has K 9 (K up) but line 3 has K 9 (9 up)"]),
        (SEATED, "1;1;K Q;K 6;S;10;10|1;2;K J;K 6 2;S;10;10", ["for the dealer, line 2 has K 6 but line 3 has K 6 2"]),
        (SEATED, "1;1;K Q;K 7 2;S;10;10|1;2;K J;K 7;S;10;10", ["for the dealer, line 2 has K 7 2 but line 3 has K 7"]),
        (SEATED, "1;1;K Q;K 5 2;S;10;10|1;2;K J;5 K 2;S;10;10", []),
        (SEATED, "1;1;K Q;KS 5 2;S;10;10|1;2;K J;K 5 2;S;10;10", []),
        (SEATED, "1;1;K Q;K 6;S;25;25|1;2;K 6 K;K 6;H;10;-10|1;3;5 6 9;K 6;D;10;20", ["the dealer stopped at K 6 with a live hand on the table: 16 is under 17, so the dealer draws whatever the players hold. Stakes at risk: 45.00"]),
        ("pt d dt result", "20;9;16;win", ["the dealer stopped at 9 up, total 16 with a live hand on the table"]),
        ("pt dealer_up dt result", "20;9;BJ;lose", ["the dealer's total is called BJ, but the up card rules it out"]),
        ("p d dt result", "K Q;K 6;17;win", ["the dealer's total is called 17, but K 6 is 16, so the dealer stopped short and the live hands have no result"]),
        ("p d dt result", "K Q;K 8;17;win", ["the dealer's total is called 17, but K 8 is 18"]),
        ("p d dt result", "K Q 5;K 6;17;lose", ["the dealer's total is called 17, but K 6 is 16"]),
        ("p pt d result", "K 9;20;K 8;win", ["the player's total is called 20, but K 9 is 19"]),
        ("p d actions bet net", "[[8, K], [8, 3, 9]];A K;[[P], [P, H]];10;-10", ["the hand was played on, though the dealer should have found the blackjack"]),
    ],
)  # fmt: skip
def test_what_is_said_of_the_dealers_hand(header, rows, messages):
    assert [finding.message for finding in audit_of(header, rows).findings] == messages


@pytest.mark.parametrize(
    ("header", "row", "reason"),
    [
        ("p d bet net", "K 9;K 8;10;", "the row has no amount and no result"),
        ("p d bet net", "K 9;K 8;;10", "the row has no bet to work the amount from"),
        ("p d actions bet net", "A ?;K 8;;10;15", "a player's card was not seen"),
        ("p d actions bet net", "A K;K ?;;10;15", "a dealer's card was not seen"),
        ("pt dt result", "21;21;push", "a bare 21 may or may not be a blackjack"),
        ("pt dt result", "20;21;lose", None),
        ("p d actions insurance net", "K 9;A 7;I S;5;5", "the row has no bet to work the amount from"),
    ],
)  # fmt: skip
def test_why_a_row_is_unchecked(header, row, reason):
    audit = audit_of(header, row)
    reasons = [why.reason for why in audit.unchecked_reasons]
    assert (audit.findings, reasons) == ((), [reason] if reason else [])


@pytest.mark.parametrize(
    ("header", "row", "expected"),
    [
        ("p d bet double net", "5 6 9;K 8;10;;20|5 6 9;K 8;10;10;20", ["2 overpaid unexplained 10"]),
        ("p d bet double net", "K 6;K 8;10;;-5|5 6 9;K 8;10;10;20", ["2 unchecked"]),
        ("p d bet insurance net", "K 9;A 7;10;;5", ["2 underpaid unexplained 10"]),
        ("p d bet insurance net", "K 9;A 7;10;yes;5", []),
        ("p d actions bet net result", "K 6;A 8;I;10;-10;surrender", []),
        ("p d actions bet net result", "K 6;K 8;S;10;-10;surrender", ["2 wrong-result"]),
        ("p d bet net result", "K 3 3;K 8;10;-10;surrender", ["2 wrong-result"]),
        ("p d result", "K 8;K 8;not win|K 7;K 8;not win|K 9;K 8;not win", ["4 wrong-result"]),
        ("p d result", "K 8;K 7 4;push", ["2 dealer-overdrew", "2 wrong-result"]),
        ("pt dt result", "21;21;bust", ["2 wrong-result"]),
    ],
)  # fmt: skip
def test_each_column_rules_something_in_or_out(header, row, expected):
    assert said(audit_of(header, row)) == expected


@pytest.mark.parametrize(
    ("layout", "row", "difference"),
    [
        ('amounts = "paid"', "K 9;A 7;I S;10;;10;", None),
        ('amounts = "paid"', "K 9;A 7;I S;10;;20;", "10"),
        ('amounts = "paid"', "K 7;K 8;S;10;;10;", "20"),
        ('amounts = "unsigned"', "K 7;K 8;S;10;;10;lose", None),
        ('amounts = "unsigned"', "K 8;K 8;S;10;;10;push", None),
        ('amounts = "unsigned"', "K 8;K 8;S;10;;5;push", "5"),
        ('amounts = "unsigned"', "K 6;A 7;I S;10;;15;lose", None),
        ('amounts = "unsigned"', "K 9;A 7;I S;10;;5;win", None),
        ("bet_includes_double = true", "5 6 9;K 8;D;14;4;14;", None),
        ("bet_includes_double = true", "5 6 9;K 8;D;20;20;20;", None),
        ("bet_includes_double = true", "5 6 9;K 8;D;20;;10;", "-10"),
    ],
)
def test_amounts_under_each_meaning(layout, row, difference):
    header = "p d actions bet double net result"
    audit = audit_of(header, row, "double_for_less = true", layout)
    assert audit.checked == 1
    assert [f.difference.short for f in audit.findings] == ([difference] if difference else [])


def test_a_side_bet_that_waits_on_the_dealers_blackjack():
    rows = "QH QH;A K;10;1;990|QH QH;K 9;10;1;135|QH QH;A K;10;1;115"
    found = said(audit_of("p d bet lucky_ladies net", rows))
    assert found == ["4 underpaid side-bet-wrong-odds 990"]


def test_a_finding_keeps_its_whole_round_unless_told_not_to():
    header = "round seat hand p d actions bet double insurance perfect_pairs net"
    rows = "1;1;1;8S 3H 9D;A 8;I;10;10;5;5;45|1;1;2;8H KD;A 8;S;10;;;;-10|1;2;1;K 9;A 8;S;25;;;;25"
    (finding,) = audit_of(header, rows).findings
    hands = [
        (h.line, h.box, "".join(h.actions), h.double.short, h.insurance.short, len(h.side_bets), h.due.short, h.recorded.short)
        for h in finding.replay.hands
    ]  # fmt: skip
    assert hands == [
        (2, 1, "IPD", "10", "5", 1, "45", "45"),
        (3, 1, "PS", "0", "0", 0, "-10", "-10"),
        (4, 2, "S", "0", "0", 0, "0", "25"),
    ]
    assert audit_of(header, rows, rounds=False).findings[0].replay is None


def test_a_box_in_one_cell_has_its_money_on_the_first_hand():
    row = "[[8S, KD], [8H, 3H, 9D]];A 8;[[P, S], [P, D]];10;5;5;0"
    (finding,) = audit_of("p d actions bet insurance perfect_pairs net", row).findings
    first, second = finding.replay.hands
    assert (first.due.short, first.insurance.short, "".join(second.actions)) == ("35", "5", "PD")
    assert (second.due, second.insurance, second.side_bets) == (None, 0, ())


@pytest.mark.parametrize(
    ("rows", "setting"),
    [
        ("K 8;A 6 2;S;10;-10|" * 3, "hits_soft_17 = true"),
        ("5 6 9;A K;H;10;-10|" * 3, NO_HOLE),
        ("8 K;A K;P;10;-10|" * 3, NO_HOLE),
        ("A K;K 8;;10;12|" * 3, 'blackjack_pays = "6:5"'),
    ],
)
def test_a_suspected_rule_excuses_its_own_findings_and_no_other(rows, setting):
    audit = audit_of("p d actions bet net", rows + "K 9;K 8;S;10;0")
    *excused, own = audit.findings
    assert f"as if {setting}" in audit.rule_notices[0]
    assert excused and all(one.rules_differ for one in excused) and not own.rules_differ


@pytest.mark.parametrize(
    ("first", "second", "one_round"),
    [
        ("18:00", "19:00", True),
        ("18:00", "19:01", False),
        ("23:40", "00:20", True),
        ("22:40", "00:20", False),
        ("18:00", "", True),
        ("2026-01-05T18:00+03:00", "2026-01-05T15:10+00:00", True),
        ("01/02/2026 23:50", "02/02/2026 00:10", True),
        ("02/01/2026 23:50", "02/02/2026 00:10", True),
        ("01/02/2026 18:00", "01/03/2026 18:00", False),
    ],
)
def test_rows_within_an_hour_are_one_round(first, second, one_round):
    rows = f"{first};1;1;K 9;K 8;S;10;10|{second};1;2;K 9;K 7;S;10;10"
    assert said(audit_of(f"time {SEATED}", rows)) == ["2 inconsistent-round"] * one_round


def test_a_fault_in_one_row_is_the_same_found_alone_or_with_its_round():
    rows = "1;1;K 9;K 8;S;10;10|1;2;K 7;K 8;S;10;0|1;3;8 K;K 8;P;10;0|1;3;8 9;K 8;P;10;-10"
    alone, whole = (audit_of(SEATED, rows, rounds=kept) for kept in (False, True))
    assert said(alone) == said(whole) == ["3 overpaid loser-left -10"]
    assert alone.checked == whole.checked == 4


@pytest.mark.parametrize(("dealer", "needless"), [("K 4", 0), ("K 4 5", 1), ("K 7 4", 1)])
@pytest.mark.parametrize("strict", [False, True])
def test_with_no_live_hand_the_dealer_neither_stops_short_nor_overdraws(dealer, needless, strict):
    audit = audit_of(SEATED, f"1;1;K 6 K;{dealer};H;10;0", strict=strict)
    assert [f.code for f in audit.findings] == ["overpaid"] + ["needless-draw"] * needless * strict


@pytest.mark.parametrize(
    ("header", "rows", "house", "expected"),
    [
        ("p d result", "K 9;K 8;win", "min_bet = 10", []),
        ("round seat p d dt result", "1;1;K 9;K 8;;win|1;2;K 9;K 8;18;win", "", []),
        ("round seat p d actions bet result", "1;1;8 K;K 9;P;10;win|1;1;8 9;K 9;P;10;lose", "", ["2 wrong-result"]),
        ("round seat p d actions bet net result", "1;1;8 K;A K;P;10;-10;win|1;1;8 9;A K;P;10;0;lose", NO_HOLE, ["2 wrong-result"]),
        ("round seat p d actions bet net", "1;1;8 K;K 9;P;10;-10|1;1;8 9;K 8;P;10;", "", ["2 inconsistent-round", "3 unchecked"]),
        ("p dealer_up dt result", "KS 9H;KS;18;win", "decks = 1", ["2 impossible-cards"]),
        ("p d actions bet net", "[[8, 6, K], [8, K]];K 6;[[P, H], [P, S]];10;0", "", ["2 dealer-stood-early", "2 unchecked"]),
    ],
)  # fmt: skip
def test_thin_records_under_other_rules(header, rows, house, expected):
    assert said(audit_of(header, rows, house)) == expected
