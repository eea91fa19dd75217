"""Each other reading clears the row that it explains, and no row that it does not."""

import pytest

from tests.audit.checks.short_logs import SEATED, case, check

ROW = "p d actions bet net"
NOTED = f"{ROW} note"
NAMED = "round seat player p d actions bet net"
KINDS = "round seat wager_type p d actions bet net"
LESS = 'base = "h17"'
# Enough rows to show that the file writes every hit and stand.
WRITTEN = "K 9;K 8;S;10;10|K 7;K 8;S;10;-10|K 5 4;K 8;H S;10;10|K 4 3;K 8;H S;10;-10|" * 2


@pytest.mark.parametrize(
    "log",
    [
        case("a Cyrillic T as the dealer's ten", SEATED, "1;1;K 9;Т 8;S;10;10|1;2;Q 9;Т 8;S;10;10", ""),
        case("a Cyrillic T as the dealer's ace", SEATED, "1;1;K 9;Т 8;S;10;0|1;2;Q 9;Т 8;S;10;0", ""),
        case("seats 3a and 3b", SEATED, "1;3a;A K;K 9;;10;10|1;3b;A 9;K 9;;10;10|1;4;A Q;K 9;;10;15", ""),
        case("seats 3a and 3b with no actions", "round seat p d bet net", "1;3a;A K;K 9;10;10|1;3b;A 9;K 9;10;10", ""),
        case("seats 3 and 4", SEATED, "1;3;A K;K 9;;10;10|1;4;A 9;K 9;;10;10", "2 underpaid natural-paid-even 15"),
        case("each row repeats the pair", SEATED, "1;1;K 7;K 9;S;10;10|1;2;8 8 3 9;K 9;P D;10;20|1;2;8 8 K;K 9;P;10;-10", "2 overpaid loser-paid -10"),
        case("each row repeats the pair, with no actions", "round seat p d split bet net", "1;1;9 9 K;K 9;yes;10;0|1;1;9 9 A;K 9;yes;10;10", ""),
        case("one row starts with the pair", SEATED, "1;1;8 8 K;K 7;P H;10;10|1;1;8 2 K;K 7;P H;10;10", "2 overpaid bust-paid -10"),
        case("each row repeats the actions", SEATED, "1;1;8 3 9;A 8;I P D S;10;15|1;1;8 K;A 8;I P D S;10;-10", ""),
        case("the pair has a row", SEATED, "1;1;8 8;K 9;P;10;|1;1;8 K;K 9;;10;-10|1;1;8 A;K 9;;10;0", "2 unchecked"),
        case("a pair that was paid is a hand", SEATED, "1;1;8 8;K 9;P;10;10|1;1;8 K;K 9;P;10;-10|1;1;8 A;K 9;P;10;0", "2 overpaid loser-paid -10"),
        case("the dealer's bust in cards", "p d result", "K 8;K 6 K;bust", ""),
        case("the dealer's BJ as a total", "p dt result", "K 8;BJ;BJ", ""),
        case("BJ that nobody had", "p dt result", "K 8;19;BJ", "2 wrong-result"),
    ],
)  # fmt: skip
def test_a_round_that_is_written_another_way(log):
    check(log)


@pytest.mark.parametrize(
    "log",
    [
        case("a double not followed", NAMED, "1;1;Al;5 6 9;K 8;D;10;20|1;1;Bo;5 6 9;K 8;D;10;10", ""),
        case("a double not followed, in a column", "round seat wager_type p d bet double net", "1;1;main;5 6 9;K 8;10;10;20|1;1;behind;5 6 9;K 8;5;5;5", ""),
        case("a split not followed", KINDS, "1;1;main;8 K / 8 9;K 6 K;P;10;20|1;1;behind;8 K / 8 9;K 6 K;P;5;5", ""),
        case("one player's two bets on a split", SEATED, "1;1;8 K / 8 9;K 6 K;P;10;20|1;1;8 K / 8 9;K 6 K;P;5;5", ""),
        case("insurance not followed", KINDS, "1;1;main;K 9;A 7;I S;10;5|1;1;behind;K 9;A 7;I S;20;20", ""),
        case("a second wager paid for nothing", KINDS, "1;1;main;K 9;K 8;S;10;10|1;1;behind;K 9;K 8;S;20;40", "3 overpaid unexplained 20"),
        case("the same cards at another seat", SEATED, "1;1;5 6 9;K 8;D;20;40|1;2;5 6 9;K 8;D;10;10", "3 underpaid double-ignored 20"),
        case("the minimum does not bind it", KINDS, "1;1;main;K 9;K 8;S;10;10|1;1;behind;K 9;K 8;S;5;5", "", "min_bet = 10"),
        case("the maximum binds it", KINDS, "1;1;main;K 9;K 8;S;10;10|1;1;behind;K 9;K 8;S;50;50", "3 bet-outside-limits", "min_bet = 10\nmax_bet = 20"),
        case("the move is the main bettor's", KINDS, "1;1;main;K 6;K 8;R;10;-5|1;1;behind;K 6;K 8;R;20;-10", "2 illegal-action", 'surrender = "none"'),
    ],
)  # fmt: skip
def test_a_second_wager(log):
    check(log)


@pytest.mark.parametrize(
    "log",
    [
        case("insurance for less", NOTED, "K 9;A 7;S;10;7;insurance 3", "2 unchecked", LESS),
        case("insurance", NOTED, "K 9;A 7;S;10;5;took insurance", "2 unchecked"),
        case("insurance that has its stake", f"{NOTED} insurance", "K 9;A 7;S;10;7;insurance 3;5", "2 overpaid unexplained 5", LESS),
        case("a surrender that leaves nobody to draw for", f"{SEATED} note", "1;1;K 6 K;K 6;H;10;-10;|1;2;K 6;K 6;S;10;-5;wanted to surrender", "3 unchecked"),
        case("a double that has its stake", f"{NOTED} double", "5 6 9;K 8;D;10;14;doubled for 4;10", "2 underpaid unexplained 20", LESS),
        case("a surrender is no double in a cell", NOTED, "8 4 7 / 8 4 5;K 8;P H / P H;10;10;wanted to surrender", "2 overpaid loser-left 0"),
        case("insurance on a natural is even money", NOTED, "A K;A 7;;7.50;7.50;insured", "2 unchecked"),
        case("a double", NOTED, "5 6 9;K 8;H;10;20;doubled", "2 unchecked"),
        case("a double for less", NOTED, "5 6 9;K 8;D;10;14;doubled for 4", "2 unchecked", LESS),
        case("a double for more", NOTED, "5 6 9;K 8;D;10;50;doubled for 40", "2 overpaid unexplained 20", LESS),
        case("a double beside insurance", NOTED, "5 6 9;A 7;I H;10;15;doubled", "2 unchecked"),
        case("a double in a split's cell", NOTED, "8 2 9 / 8 4 5;K 8;P H / P H;10;10;one was doubled", "2 unchecked"),
        case("a double on the cell's later hand", NOTED, "8 4 7 / 8 4 5;K 8;P H S / P H S;10;-10;one was doubled", "2 unchecked"),
        case("a surrender", NOTED, "K 6;K 8;S;10;-5;wanted to surrender", "2 unchecked"),
        case("a surrender that the house forbids", NOTED, "K 6;K 8;S;10;-5;wanted to surrender", "2 overpaid unexplained -10", 'surrender = "none"'),
        case("a switch", f"{SEATED} note", "1;1;A K;K 6 6;;10;0;cards were switched|1;1;K 9;K 6 6;;10;0;|2;1;K 9;K 8;W;10;10;|2;1;K 7;K 8;W;10;-10;", "2 unchecked", 'base = "switch"'),
        case("a void with the stake returned", f"{SEATED} note", "1;1;K 9;K 8;S;10;10;called a misdeal by the pit|1;2;K 7;K 8;S;10;20;", "2 unchecked, 3 overpaid loser-paid -10", "", 'amounts = "returned"'),
    ],
)  # fmt: skip
def test_a_note(log):
    check(log)


@pytest.mark.parametrize(
    "log",
    [
        case("a blank may be a double", ROW, f"{WRITTEN}5 6 9;K 8;;10;20", "10 unchecked"),
        case("a blank may be a surrender", ROW, f"{WRITTEN}K 6;K 8;;10;-5", "10 unchecked"),
        case("a hit that is written is no double", ROW, f"{WRITTEN}5 6 9;K 8;H S;10;20", "10 overpaid unexplained 10"),
        case("a blank on four cards is no double", ROW, f"{WRITTEN}2 3 5 9;K 8;;10;20", "10 overpaid unexplained 10", 'double_cards = "any"'),
        case("a blank on three cards is no surrender", ROW, f"{WRITTEN}K 2 4;K 8;;10;-5", "10 overpaid unexplained -10", "surrender_any_time = true"),
        case("a natural is not given up", ROW, f"{WRITTEN}A K;K 8;;10;-5", "10 underpaid unexplained 15"),
        case("a blank beside totals", f"{ROW} pt", f"{WRITTEN};K 8;;10;-5;16|;K 8;;10;20;19", "10 unchecked, 11 unchecked"),
        case("a blank where blanks are usual", ROW, "5 6 9;K 8;;10;20|K 5 4;K 8;;10;10", "2 overpaid unexplained 10"),
        case("the bet may include the double", ROW, "K 9;K 8;S;10;10|5 6 9;K 8;D;20;20|K 9;K 8;S;20;20", "3 unchecked"),
        case("the bet may be the whole split's", ROW, "K 9;K 8;S;10;10|8 K / 8 9;K 9;P;20;-20|K 9;K 8;S;20;20", "3 unchecked"),
        case("a side bet of no known kind", f"{ROW} side_bet", "K 9;K 8;S;10;5;5", "2 unchecked"),
        case("a paid double on a free split", f"round seat hand {ROW}", "1;1;1;8 K;K 9;FP;10;-10|1;1;2;8 3 2;K 9;P paid double;10;-10", "3 unchecked", 'base = "free-bet"'),
    ],
)  # fmt: skip
def test_what_the_row_leaves_out(log):
    check(log)


@pytest.mark.parametrize(
    "log",
    [
        case("another row's hand", SEATED, "1;1;K 8;K 9;S;10;-10|1;2;Q 8;K 7;S;10;-10", "2 inconsistent-round, 3 unchecked"),
        case("wrong under both hands", SEATED, "1;1;K 8;K 9;S;10;-10|1;2;Q 6;K 7;S;10;10", "2 inconsistent-round, 3 overpaid loser-paid -10"),
        case("the up card for the first card", f"{ROW} dealer_up", "K 8;K 7;S;10;0;A|K 9;K 8;S;10;10;K|K 9;K 8;S;10;10;8", "2 inconsistent-round, 2 unchecked"),
        case("the up card before the cards", f"{ROW} dealer_up", "K 9;5 6;S;10;-10;9|K 9;K 8;S;10;10;K|K 9;K 8;S;10;10;8", "2 inconsistent-round, 2 unchecked"),
        case("an up card that fits", f"{ROW} dealer_up", "K 7;K 7;S;10;10;7", "2 overpaid push-paid 0"),
    ],
)  # fmt: skip
def test_two_hands_for_the_dealer(log):
    check(log)
