"""Where another reading stops: what it must still clear, and what it must not excuse."""

import pytest

from audit.checks.other_readings import may_explain
from tests.audit.checks.short_logs import SEATED, case, check

ROW = "p d actions bet net"
NOTED = f"{ROW} note"
KINDS = "round seat wager_type p d actions bet net"
MARKED = "round seat p d split bet net"
SPANISH, SWITCH = 'base = "spanish-21"', 'base = "switch"'
# Rows that show how the rest of the file is written.
RESULTS = "|K 9;K 8;S;10;10;win|K 9;K 7;S;10;10;win"
UP_CARDS = "|K 9;K 8;S;10;10;K|K 9;K 8;S;10;10;8"
A_SWITCH = "|2;1;KS 9D;KD 8C;W;10;10;;;|2;1;KH 7D;KD 8C;W;10;-10;;;"


@pytest.mark.parametrize(
    "log",
    [
        case("the dealer's T is a ten in both cells", f"{ROW} dealer_up", "K 9;Т 8;S;10;10;Т", ""),
        case("the dealer's T is an ace in both cells", f"{ROW} dealer_up", "K 9;Т 8;S;10;0;Т", ""),
        case("both sides' T is a ten", ROW, "Т 5 6;Т 5 5;H;10;10|K 9;K 8;S;10;10", ""),
        case("both sides' T is an ace", ROW, "Т 5 K;Т 5 K 9;H;10;10|K 9;K 8;S;10;10", ""),
        case("all three are tens", ROW, "Т Т;Т 9;S;10;10|K 9;K 8;S;10;10", ""),
        case("only the dealer's T is a ten", ROW, "Т 9;Т 9;S;10;10|K 9;K 8;S;10;10", ""),
        case("a loser whatever T is", ROW, "Т 6;Т 9;S;10;10|K 9;K 8;S;10;10", "2 overpaid loser-paid -10"),
        case("the dealer's bust beside an up card", "p d dt result", "K 8;6;bust;bust", ""),
        case("a bust that the dealer's cards deny", "p d dt result", "K 9;K 8;bust;bust|K 9;K 6 K;bust;win", "2 wrong-result, 2 wrong-total"),
        case("the dealer's bust does not supply a bet", "p d bet net result", "K 8;K 6 K;;10;bust", "2 unchecked"),
        case("one of three rows has the other hand", SEATED, "1;1;K 8;K 9;S;10;-10|1;2;Q 8;K 7;S;10;10|1;3;J 8;K 7;S;10;-10", "2 inconsistent-round, 4 unchecked"),
        case("three hands for the dealer", SEATED, "1;1;K 8;K 9;S;10;-10|1;2;Q 8;K 8;S;10;0|1;3;J 8;K 7;S;10;-10", "2 inconsistent-round, 4 unchecked"),
        case("an up card that is also a draw", f"{ROW} dealer_up", f"K 8;5 6 4;S;10;-10;4{UP_CARDS}", "2 inconsistent-round, 2 unchecked"),
        case("a loser whatever the up card", f"{ROW} dealer_up", f"K 6;K 7;S;10;10;A{UP_CARDS}", "2 inconsistent-round, 2 overpaid loser-paid -10"),
    ],
)  # fmt: skip
def test_the_dealers_cards_read_another_way(log):
    check(log)


@pytest.mark.parametrize(
    "log",
    [
        case("a muddle does not become an accusation", SEATED, "1;1;8 3 9;K 9;P H S;10;10|1;1;8 K;K 9;P H S;10;10", "3 inconsistent-round, 3 unchecked"),
        case("two bettors' bust is no split", SEATED, "1;1;8 8 K;K 7;H;10;10|1;1;8 8 K;K 7;H;20;20", "2 overpaid bust-paid -10, 3 overpaid bust-paid -20"),
        case("a hand of one card", SEATED, "1;1;8;K 9;P;10;-10|1;1;8 K;K 9;P;10;10", "2 inconsistent-round, 2 unchecked, 3 overpaid loser-paid -10"),
        case("a row that starts with no pair", SEATED, "1;1;8 8 K;K 7;P H;10;10|1;1;9 8 K;K 7;P H;10;10", "2 illegal-action, 2 overpaid bust-paid -10, 3 overpaid bust-paid -10"),
        case("a draw that no row's actions have", SEATED, "1;1;8 3 9;K 9;P S;10;10|1;1;8 K;K 9;P S;10;-10", "2 inconsistent-round, 2 unchecked"),
        case("each hand has its own actions", SEATED, "1;1;8 2 4 6;K 9;P H H;10;10|1;1;8 3 9;K 9;P D;10;10", "3 underpaid double-ignored 20"),
        case("both hands were doubled", SEATED, "1;1;8 3 9;K 9;P D;10;20|1;1;8 2 K;K 9;P D;10;10", "3 underpaid double-ignored 20"),
        case("a paid loser with no actions", MARKED, "1;1;8 K;K 9;yes;10;10|1;1;8 9;K 9;yes;10;-10", "2 overpaid loser-paid -10"),
        case("a repeated pair may hide a double", MARKED, "1;1;9 9 2 K;K 9;yes;10;20|1;1;9 9 K;K 9;yes;10;0", "2 unchecked"),
        case("one of two hands drew the pair again", SEATED, "1;1;8 8;K 9;P;10;0|1;1;8 K;K 9;P;10;-10", "2 overpaid loser-left -10"),
        case("a pair that stood is a hand", SEATED, "1;1;8 8;K 9;S;10;0|1;1;8 K;K 9;P;10;-10|1;1;8 A;K 9;P;10;0", "2 overpaid loser-left -10"),
        case("the hands under the pair's row are judged", SEATED, "1;1;8 8;K 9;P;10;0|1;1;8 K;K 9;P;10;10|1;1;8 A;K 9;P;10;0", "2 unchecked, 3 overpaid loser-paid -10"),
        case("seat 3b keeps its double", SEATED, "1;3a;K A;K 9;;10;10|1;3b;K 2 8;K 9;D;10;20", ""),
        case("seat 3b may have doubled", "round seat p d bet net", "1;3a;K A;K 9;10;10|1;3b;K 2 8;K 9;10;20", "3 unchecked"),
        case("an 11 in a cell may have been doubled", ROW, "8 3 9 / 8 K;K 9;P;10;10", "2 unchecked"),
    ],
)  # fmt: skip
def test_a_split_read_another_way(log):
    check(log)


@pytest.mark.parametrize(
    "log",
    [
        case("no row for the main wager", KINDS, "1;1;behind;5 6 9;K 8;D;10;10|1;2;main;K 9;K 8;S;10;10", ""),
        case("the split but not its double", KINDS, "1;1;main;8 K / 8 3 9;K 7;P S / P D;10;30|1;1;behind;8 K / 8 3 9;K 7;P S / P D;5;10", ""),
        case("the insurance but not the double", KINDS, "1;1;main;5 6 9;A 7;I D;10;15|1;1;behind;5 6 9;A 7;I D;20;10", ""),
        case("the double but not the split", KINDS, "1;1;main;8 3 9 / 8 K;K 9;P D / P S;10;10|1;1;behind;8 3 9 / 8 K;K 9;P D / P S;5;10", ""),
        case("the split but not the insurance", KINDS, "1;1;main;8 K / 8 Q;A 6;I P;10;15|1;1;behind;8 K / 8 Q;A 6;I P;20;40", ""),
        case("the first hand's 21 is no blackjack", "round seat wager_type p d bet net", "1;1;main;A K / A 9;K 7;10;20|1;1;behind;A K / A 9;K 7;20;20", ""),
        case("a sure reading comes before a doubtful one", KINDS, "1;1;main;8 3 9 / 8 K;K 9;P;20;0|1;1;behind;8 3 9 / 8 K;K 9;P;10;10", ""),
        case("a third row on the first hand alone", SEATED, "1;1;8 K;K 9;P;10;-10|1;1;8 9;K 9;P;10;-10|1;1;8 K;K 9;P;20;-20", ""),
        case("insurance with its own stake", f"{KINDS} insurance", "1;1;main;K 9;A 7;I S;10;5;5|1;1;behind;K 9;A 7;I S;20;20;10", "3 overpaid insurance-left 10"),
        case("insurance in its own column", f"{KINDS} insurance", "1;1;main;K 9;A 7;S;10;10;no|1;1;behind;K 9;A 7;S;20;20;yes", "3 overpaid insurance-left 10"),
        case("the same cards with no seats", "round player p d actions bet net", "1;Al;5 6 9;K 8;D;10;20|1;Bo;5 6 9;K 8;D;10;10", "3 underpaid double-ignored 20"),
        case("other totals at one seat", "round seat player pt dt actions bet net", "1;1;Al;20;18;D;10;20|1;1;Bo;19;18;D;10;10", "3 underpaid double-ignored 20"),
        case("a split's two hands are alike", SEATED, "1;1;8 3 9;K 9;P D;10;20|1;1;8 3 9;K 9;P D;20;20|1;2;K 7;K 9;S;10;-10", "2 illegal-action, 3 underpaid double-ignored 40"),
    ],
)  # fmt: skip
def test_what_a_second_wager_followed(log):
    check(log)


@pytest.mark.parametrize(
    "log",
    [
        case("a hand that was not doubled", ROW, "K 9;K 8;S;10;10|5 6 9;K 8;D;20;20|K 9;K 8;S;20;10", "3 unchecked, 4 underpaid unexplained 20"),
        case("a double in a column", "p d bet double net", "K 9;K 8;10;no;10|5 6 9;K 8;20;yes;20|K 9;K 8;20;no;20", "3 unchecked"),
        case("a double with no bet", f"{ROW} result", "K 9;K 8;S;10;10;win|5 6 9;K 8;D;20;20;win|5 6 9;K 8;D;;;lose|K 9;K 8;S;20;20;win", "3 unchecked, 4 wrong-result"),
        case("the layout has said so", ROW, "5 6 9;K 8;D;20 dbl;10", "2 underpaid double-ignored 20", "", 'amounts = "net"\nbet_includes_double = true'),
        case("other splits show the bet to be each hand's", ROW, "8 K / 8 9;K 9;P;10;-20|" * 3 + "8 K / 8 9;K 9;P;10;-10", "5 overpaid loser-left -20"),
    ],
)  # fmt: skip
def test_a_bet_that_may_include_more(log):
    check(log)


@pytest.mark.parametrize(
    "log",
    [
        case("a rescue that nothing tells of", ROW, "6 5 9;K 8;D;10;20|6 5 2;K 8;D;10;-10", "3 overpaid double-ignored -20", SPANISH),
        case("a rescue after a hit and a double", f"{ROW} result", f"2 3 4 K;K 8;H D;10;-10;zzz{RESULTS}", "2 unchecked, 2 unreadable-row", SPANISH),
        case("no redouble where two hits are written", f"{ROW} result", f"2 3 2 K;K 8;H H S;10;-40;zzz{RESULTS}", "2 underpaid unexplained -10, 2 unreadable-row", f"{SPANISH}\nmax_doubles = 2"),
        case("two losers in a cell", f"{ROW} result", f"8 K / 8 9;K 9;P;10;20;zzz{RESULTS}", "2 overpaid loser-paid -20, 2 unreadable-row"),
        case("a lammer that the row shows", f"{ROW} free", "6 5 2;K 8;paid double;10;-20;10", "2 underpaid lammer-charged -10", 'base = "free-bet"'),
    ],
)  # fmt: skip
def test_a_cell_that_may_hide_a_move(log):
    check(log)


@pytest.mark.parametrize(
    "log",
    [
        case("a surrender beside another row's fault", f"{SEATED} note", "1;1;K 6 K;K 6;H;10;0;|1;2;K 6;K 6;S;10;-5;wanted to surrender", "2 overpaid loser-left -10, 3 unchecked"),
        case("insurance on a split's later row", f"{SEATED} note", "1;1;8 K;A K;P;10;-10;|1;1;8 9;A K;P;10;10;took insurance", "3 unchecked", "hole_card = false"),
        case("even money at 6 to 5", NOTED, "A K;A 7;;10;10;insured", "2 unchecked", 'blackjack_pays = "6:5"\neven_money = true'),
        case("a double after a hit", NOTED, "2 3 4 K;K 8;H H;10;20;doubled", "2 unchecked", SPANISH),
        case("that double where the house forbids it", NOTED, "2 3 4 K;K 8;H H;10;20;doubled", "2 overpaid unexplained 10"),
        case("a surrender after a hit", NOTED, "K 2 4;K 8;H;10;-5;wanted to surrender", "2 unchecked", 'base = "super-fun-21"'),
        case("a surrender after a hit not written", NOTED, "K 2 4;K 8;;10;-5;wanted to surrender", "2 unchecked", 'base = "super-fun-21"'),
        case("a surrender after a bust", NOTED, "K 6 K;K 8;H;10;-5;wanted to surrender", "2 overpaid unexplained -10", 'base = "super-fun-21"'),
        case("a surrender after a double", NOTED, "6 5 2;K 8;D;10;-10;wanted to surrender", "2 unchecked", SPANISH),
        case("a surrender written as a stand", NOTED, "6 5 2;K 8;D S;10;-10;wanted to surrender", "2 unchecked", SPANISH),
        case("that rescue where the house forbids it", NOTED, "6 5 2;K 8;D;10;-10;wanted to surrender", "2 overpaid double-ignored -20"),
        case("that surrender where the house forbids it", NOTED, "K 2 4;K 8;H;10;-5;wanted to surrender", "2 overpaid unexplained -10"),
        case("a double for less after a hit", NOTED, "2 3 4 K;K 8;H D;10;14;doubled for 4", "2 unchecked", f"{SPANISH}\ndouble_for_less = true"),
        case("a double is no split", "p d bet net note", "A K;K 8;10;10;doubled", "2 underpaid natural-paid-even 15"),
        case("a surrender is no double", NOTED, "8 3 9 / 8 K;K 9;P H / P S;10;10;wanted to surrender", "2 overpaid loser-left 0"),
        case("the double that the cell has already", NOTED, "8 3 9 / 8 2 K;K 9;P D / P H;10;40;one was doubled", "2 overpaid unexplained 30"),
        case("a double where no hand drew", "p d bet net note", "8 K / 8 9;K 9;10;20;one was doubled", "2 overpaid loser-paid -20"),
        case("a double in an insured cell", NOTED, "8 2 9 / 8 4 5;A 7;I P H / P H;10;5;one was doubled", "2 unchecked"),
        case("a switch that its column denies", f"{SEATED} switch note", "1;1;A K;K 6 6;;10;0;no;cards were switched|1;1;K 9;K 6 6;;10;0;no;", "2 underpaid winner-unpaid 10", SWITCH),
        case("a switch that broke up a pair", f"{SEATED} perfect_pairs perfect_pairs_net note", f"1;1;8S KH;KD 8C;S;10;0;5;30;cards were switched|1;1;QS 8H;KD 8C;S;10;0;;;{A_SWITCH}", "2 unchecked", SWITCH),
    ],
)  # fmt: skip
def test_what_a_note_explains(log):
    check(log)


@pytest.mark.parametrize(
    "log",
    [
        case("counted in the net as well", f"{ROW} insurance", "K 9;A K;;10;0;5 won 10", ""),
        case("paid short, with no net", f"{ROW} insurance result", "K 9;A K;;10;;5 won 5;lose", "2 underpaid insurance-wrong-odds 10"),
        case("lost, so nothing was paid", f"{ROW} insurance", "K 9;A 7;S;10;10;5 paid 0", ""),
        case("paid more than its stake explains", f"{ROW} insurance", "K 9;A K;;10;-10;5 paid 20", "2 overpaid insurance-wrong-odds 10"),
        case("paid with its stake, and in the net", f"{ROW} insurance", "K 9;A K;;10;0;5 paid 15", ""),
        case("on a row and its copy", f"{SEATED} insurance", "1;1;K 9;A 7;S;10;10;5 lost|1;1;K 9;A 7;S;10;10;5 lost", "3 duplicate-row, 3 unchecked"),
        case("won, and nothing was paid", f"{ROW} insurance", "K 9;A K;;10;-10;5 paid 0", "2 underpaid insurance-unpaid 10"),
        case("beside a double that only a note has", f"{NOTED} insurance", "5 6 9;A 7;H;10;15;doubled;5 lost 5", "2 unchecked"),
        case("paid short, where other nets have it", f"{ROW} insurance result", "K 9;A K;;10;0;5 won 10;lose|" * 4 + "K 9;A K;;10;;5 won 5;lose", "6 underpaid insurance-wrong-odds 10"),
        case("with its stake, where the net always has it", f"{ROW} insurance", "K 9;A K;;10;0;5 won 10|" * 4 + "K 9;A K;;10;0;5 paid 15", ""),
    ],
)  # fmt: skip
def test_insurance_told_in_words(log):
    check(log)


@pytest.mark.parametrize(
    ("note", "explains"),
    [("doubled", True), ("misdeal", True), ("declined insurance", False), ("new cards", False)],
)
def test_only_a_note_of_a_move_or_a_void_may_explain_a_row(note, explains):
    assert may_explain(note) == explains
