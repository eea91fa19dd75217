"""Records on which a small slip in a check would accuse a dealer falsely, or hide a wrong payment."""

import pytest

from audit.checks.claims import read_plays
from audit.checks.round_checks import agree
from audit.reading.rows import DealerRecord, Moves
from blackjack.cards import UNSEEN, cards
from blackjack.hand import Call
from tests.audit.checks.short_logs import SEATED, audit_of, case, check
from tests.houses import house

ROW = "p d actions bet net"
NUMBERED = "round seat hand p d actions bet net"
KINDS = "round seat wager_type p d actions bet net"
TIMED = "time seat p d bet net"
NO_HOLE = "hole_card = false"
ANY_TIME = "surrender_any_time = true"
FOR_LESS = "double_for_less = true"
SPANISH, FREE_BET, SWITCH = (f'base = "{game}"' for game in ("spanish-21", "free-bet", "switch"))
REDOUBLE = f"{SPANISH}\nmax_doubles = 2"
FREE_SWITCH = f'{SWITCH}\nfree_double = [9, 10, 11]\nfree_split = ["8"]'
INCLUDES = 'amounts = "net"\nbet_includes_double = true'
APART = 'amounts = "net"\nbet_includes_double = false'
RETURNED = 'amounts = "returned"'
LOST = "3 unchecked, 3 unreadable-row"
RED_ELSEWHERE = f"""{SWITCH}
[tables.B.side_bets.red]
cards = "first-two"
lines = [{{ name = "red", suits = "red", pays = 2 }}]"""


@pytest.mark.parametrize(
    "example",
    [
        case("one live hand of a split", SEATED, "1;1;8 6 K / 8 K;K 6;P;10;0", "2 dealer-stood-early, 2 unchecked"),
        case("a cell that may be two Switch naturals", SEATED, "1;1;A K / A Q;K 6;;10;20", "2 unchecked", SWITCH),
        case("a natural and its copy may be split aces", "round seat p d bet net", "1;1;A K;K 4 5;10;15|1;1;A K;K 4 5;10;15", "2 unchecked, 3 duplicate-row, 3 unchecked", strict=True),
        case("a surrender that is only supposed", "round seat p d bet net", "1;1;K ?;K 4 5;10;-5", "2 unchecked", strict=True),
        case("a hand that may be void was live", f"{SEATED} note", "1;1;K 6 K;K 4 5;H;10;-10;|1;2;K Q;K 4 5;S;10;0;void", "3 unchecked", strict=True),
        case("one of four versions stops short", "round seat p d result", "1;1;K 6 K;K 6;lose|1;2;K Q;K 7;win|1;3;K J;K 8;win|1;4;Q J;K 9;win", "2 inconsistent-round"),
        case("one of four versions overdraws", "round seat p d result", "1;1;K Q;K 7 2;win|1;2;K Q;K 7;win|1;3;K J;K 8;win|1;4;Q J;K 9;win", "2 inconsistent-round"),
    ],
)  # fmt: skip
def test_whether_the_dealer_had_to_draw(example):
    check(example)


@pytest.mark.parametrize(
    "example",
    [
        case("no split where none is allowed", SEATED, "1;1;K 9;K 8;S;10;0", "2 underpaid winner-unpaid 10", "max_hands = 1"),
        case("a blank bet is not an unequal one", SEATED, "1;1;8 K;K 9;P;;-10|1;1;8 9;K 9;P;10;0", "2 unchecked, 3 overpaid loser-left -10"),
        case("an ace and a king are no pair", SEATED, "1;1;A K;K 8;;10;15|1;1;K 9;K 8;S;10;10", "2 inconsistent-round, 2 unchecked, 3 unchecked"),
        case("a third hand may hold the loss", SEATED, "1;1;8 K;A K;P P;10;0|1;1;8 9;A K;P P;10;0", "2 inconsistent-round, 2 unchecked, 3 unchecked", NO_HOLE),
        case("paid against any 21", "round seat p dt actions bet net", "1;1;8 K;21;P;10;10|1;1;8 9;21;P;10;10", "2 overpaid loser-paid -10", NO_HOLE),
        case("only one row gives a natural", SEATED, "1;1;8 K;A K;P;10;-10|1;1;8 9;K 7;P;10;0", "2 inconsistent-round, 2 unchecked", NO_HOLE),
        case("reported on the first line", SEATED, "1;1;8 K;A K;P;10;-10|1;1;8 9;A K;P;10;-10", "2 underpaid extra-stake-taken -10", NO_HOLE),
        case("the second result on its own row", f"{SEATED} result", "1;1;8 K;A K;P;10;-10;lose|1;1;8 9;A K;P;10;0;win", "3 wrong-result", NO_HOLE),
        case("the second result in one cell", "p d actions bet result", "8 K / 8 9;K 9;P;10;lose / win", "2 wrong-result"),
        case("a loss in words beside a stake returned", SEATED, "1;1;8 K;A K;P;10;lost 10|1;1;8 9;A K;P;10;10", "2 unchecked, 3 unchecked", NO_HOLE, RETURNED),
        case("a loss in words beside a blank", SEATED, "1;1;8 K;A K;P;10;lost 10|1;1;8 9;A K;P;10;", "", NO_HOLE, RETURNED),
        case("a loss in words beside a net", SEATED, "1;1;8 K;A K;P;10;lost 10|1;1;8 9;A K;P;10;0", "", NO_HOLE),
        case("the double is one hand's", f"{ROW} double", "8 3 9 / 8 K;K 7;P D / P;10;0;10", "2 underpaid winner-unpaid 30", layout=APART),
        case("a bet that includes one hand's double", f"{ROW} double", "8 3 9 / 8 K;K 7;P D / P;30;0;10", "2 underpaid winner-unpaid 30", layout=INCLUDES),
        case("insurance on the first hand only", ROW, "[[8, K], [8, A]];A 7;[[I, P], [P]];10;10", "2 overpaid insurance-left 5"),
        case("a lost row beside a cell", SEATED, "1;1;8 K / 8 9;A K;P;10;0|1;1;8 Z;A K;P;10;-10", f"2 unchecked, {LOST}", NO_HOLE),
        case("as many hands as any house allows", ROW, f"{' / '.join(['8 K'] * 8)};K 7;P;10;70", "2 underpaid winner-unpaid 80", "max_hands = 8"),
        case("a hand that may be void", f"{SEATED} note", "1;1;8 K;K 9;P;10;-10;|1;1;8 9;K 9;P;10;0;void", "3 unchecked"),
        case("one of two lost rows is the other hand", SEATED, "1;1;8 K;K 9;P;10;-10|1;1;8 Z;K 9;P;10;-10|1;2;9 Z;K 9;S;10;-10", f"{LOST}, 4 unchecked, 4 unreadable-row"),
        case("one of two lost rows may be a split ace", SEATED, "1;1;A K;K 9;;10;10|1;1;A Z;K 9;P;10;-10|1;2;9 Z;K 9;S;10;-10", f"2 unchecked, {LOST}, 4 unchecked, 4 unreadable-row"),
        case("a lost row at no seat", "round p d actions bet net", "1;A K;K 9;;10;10|1;9 Z;K 9;S;10;-10", f"2 underpaid natural-paid-even 15, {LOST}"),
    ],
)  # fmt: skip
def test_splits(example):
    check(example)


@pytest.mark.parametrize(
    "example",
    [
        case("one double of three bets", f"{ROW} double", "2 3 K;K 8;D;10;-40;30", "2 illegal-action", REDOUBLE, APART),
        case("a stake that shows a redouble", "p d bet net double", "2 3 4 K;K 8;10;0;30", "2 underpaid winner-unpaid 40", REDOUBLE, APART),
        case("two doubles for less", f"{ROW} double", "2 3 4 K;K 8;D D;10;0;10", "2 underpaid winner-unpaid 20", f"{REDOUBLE}\n{FOR_LESS}", APART),
        case("a stake with no double is the record's fault", f"{ROW} double", "5 6 9;K 8;H;10;15;5", "2 inconsistent-round, 2 unchecked", layout=APART),
        case("both stakes written out", ROW, "5 6 9;K 8;D;10 + 10;0", "2 underpaid winner-unpaid 20", layout=INCLUDES),
        case("a double with a blank bet", f"{ROW} result", "5 6 9;K 8;D;;20;lose", "2 unchecked, 2 wrong-result", layout=INCLUDES),
        case("a blank bet and no actions", "p d bet net result", "5 6 9;K 8;;20;lose", "2 unchecked, 2 wrong-result"),
        case("no double is less than nothing", "p d bet net", "5 6 9;K 8;10;5", "2 underpaid unexplained 10", FOR_LESS),
        case("the least double", "p d bet net", "5 6 9;K 8;10;10.01", "2 unchecked", FOR_LESS),
        case("wrong with the noted double too", f"{ROW} note", "5 6 9;K 8;H;10;-20;doubled", "2 underpaid winner-taken 20"),
        case("a Switch bet that includes its double", NUMBERED, "1;1;1;5 6 9;K 8;D;20;20|1;1;2;K 9;K 8;S;10;0", "3 underpaid winner-unpaid 10", SWITCH, INCLUDES),
    ],
)  # fmt: skip
def test_doubles(example):
    check(example)


@pytest.mark.parametrize(
    "example",
    [
        case("after a hit", f"{ROW} result", "K 3 3;K 8;H;10;-5;surrender", "", ANY_TIME),
        case("after a hit, with only totals", "pt dt actions bet net result", "16;18;H;10;-5;surrender", "", ANY_TIME),
        case("after a split", f"{SEATED} result", "1;1;8 7;K 8;P;10;-5;surrender|1;1;8 K;K 8;P;10;0;push", "", ANY_TIME),
        case("after a split and a hit", f"{SEATED} result", "1;1;8 4 3;K 8;P;10;-5;surrender|1;1;8 K;K 8;P;10;0;push", "", ANY_TIME),
        case("a rescue, with only totals", "pt dt actions bet net result", "16;18;D;10;-10;surrender", "", SPANISH, APART),
        case("early against a ten", f"{ROW} dealer_up", "K 6;K A;R;10;-10;K", "2 underpaid surrender-mischarged -5", 'surrender = "early-except-ace"'),
    ],
)  # fmt: skip
def test_surrenders(example):
    check(example)


@pytest.mark.parametrize(
    "example",
    [
        case("no bet", "p d actions result", "6 5 9;K 8;D;lose", "2 wrong-result", FREE_BET),
        case("a split in one cell that was paid for", f"{ROW} free", "8 K / 8 9;K 9;P;10;-20;0", "", FREE_BET),
        case("a lost row may have the real bet", SEATED, "1;1;8 K;K 9;P;10;0|1;1;8 Z;K 9;P;10;-10|1;1;8 9;K 9;P;10;0", f"2 unchecked, {LOST}, 4 unchecked", FREE_BET),
        case("a lost row beside a cell may have it", SEATED, "1;1;8 K / 8 9;K 9;P;10;0|1;1;8 Z;K 9;P;10;-10", f"2 unchecked, {LOST}", FREE_BET),
        case("one row tells of a third hand", SEATED, "1;1;8 K;K 9;P P;10;0|1;1;8 9;K 9;P;10;0", "2 inconsistent-round, 2 unchecked, 3 unchecked", FREE_BET),
        case("two first hands have one real bet", NUMBERED, "1;1;1;8 9;K 9;P P;10;-10|1;1;1;8 K;K 9;P P;10;0", "2 inconsistent-round, 3 unchecked", FREE_BET),
        case("Pot of Gold with no lammers in the game", f"{ROW} pot_of_gold", "K 9;K 8;S;10;25;5", "2 overpaid side-bet-loser-paid 5"),
        case("or in Switch", f"{ROW} pot_of_gold", "K 9;K 8;S;10;25;5", "2 overpaid side-bet-loser-paid 5", SWITCH),
        case("Pot of Gold on one hand of a split", f"hand {ROW} pot_of_gold", "1;8 K;K 7;P;10;25;5", "2 unchecked", FREE_BET),
        case("Pot of Gold with no stake free", "p d bet net pot_of_gold free", "6 5 9;K 8;10;25;5;0", "2 overpaid side-bet-loser-paid 5", FREE_BET),
        case("this Switch hand lacks a part", f"{NUMBERED} pot_of_gold", "1;1;1a;8 K;K 7;P;10;25;5|1;1;2;K 9;K 7;S;10;10;", "2 inconsistent-round, 2 unchecked", FREE_SWITCH),
        case("the other Switch hand lacks a part", f"{NUMBERED} pot_of_gold", "1;1;1;K 9;K 7;S;10;25;5|1;1;2a;8 K;K 7;P;10;10;", "2 unchecked, 3 inconsistent-round", FREE_SWITCH),
        case("its bet includes a free double", f"{NUMBERED} pot_of_gold free", "1;1;1;K 9;K 7;S;10;60;5;0|1;1;2a;8 K;K 7;P;10;10;;0|1;1;2b;8 3 9;K 7;P D;20;20;;20", "", FREE_SWITCH, INCLUDES),
    ],
)  # fmt: skip
def test_lammers(example):
    check(example)


@pytest.mark.parametrize(
    "example",
    [
        case("a bonus that may have won the others a prize", SEATED, "1;1;7 7 7;7 K;H;10;15|1;2;K 9;7 K;S;10;60", "2 unchecked", SPANISH),
        case("a prize hides no missing hand", SEATED, "1;1;7H 7H 7H;7S KS;H;10;20|1;2;8 K;7S KS;P;10;10", "3 inconsistent-round", SPANISH),
        case("a card not seen may beat a natural", ROW, "5 6 ?;A K;H;10;10", "2 unchecked", 'base = "pontoon"'),
        case("the third card went to the first hand", f"{NUMBERED} super_sevens", "1;1;1;7S KD;K 7;P;10;0;|1;1;2;7H 7C;K 7;P;10;-11;1", "3 underpaid side-bet-unpaid 40"),
        case("either card may have been up", f"{ROW} perfect_pairs 21_plus_3", "KS 9S;QH 8S;S;10;30;5;5", "2 unchecked"),
        case("actions that show no switch", f"{NUMBERED} perfect_pairs", "1;1;1;8S KD;K 7;S;10;40;5|1;1;2;KH 8H;K 7;S;10;10;|2;1;1;K 9;K 7;W;10;10;|2;1;2;Q 9;K 7;W;10;10;", "2 overpaid side-bet-loser-paid 5", SWITCH),
        case("a column that denies a switch", "round seat hand p d bet net perfect_pairs switch", "1;1;1;8S KD;K 7;10;40;5;N|1;1;2;KH 8H;K 7;10;10;;N", "2 overpaid side-bet-loser-paid 5", SWITCH),
        case("a column of switches at a standard table", f"{ROW} perfect_pairs switch", "9S 9H;K 7;S;10;5;5;Y", "2 underpaid side-bet-unpaid 40", f"[tables.B]\n{SWITCH}"),
        case("another table's bet on both Switch hands", f"{NUMBERED} red", "1;1;1;K 9;K 7;S;10;5;5|1;1;2;Q 9;K 7;S;10;5;5", "2 unchecked, 3 unchecked", RED_ELSEWHERE),
        case("Super Match settled on one hand of a split", f"{NUMBERED} super_match super_match_net", "1;1;1;K 9;K 7;S;10;10;5;|1;1;2a;8 K;K 7;P;10;10;5;5|1;1;2b;8 Q;K 7;P;10;10;5;", "", SWITCH),
        case("blank insurance may be in the net", "p dt actions bet net insurance_net", "K Q;21;I S;10;-15;", "2 unchecked"),
        case("a blank side bet may be in the net", f"{ROW} perfect_pairs perfect_pairs_net", "9 9;K 7;S;10;40;5;", "2 unchecked"),
        case("wrong with blank insurance or without", "p dt actions bet net insurance_net", "K Q;21;I S;10;10;", "2 overpaid loser-paid -10, 2 unchecked"),
        case("insurance of half an odd cent", ROW, "K 9;A 7;I S;10.01;5|K 9;A 7;I S;10.01;5.01", ""),
        case("a bare 21 paid exactly", "pt dt bet net", "21;18;3;4.50", "2 unchecked", "round_to = 5"),
    ],
)  # fmt: skip
def test_other_wagers(example):
    check(example)


@pytest.mark.parametrize(
    "example",
    [
        case("with suits", TIMED, "18:00;1;9S 9H;KD 7C;10;10|18:00;2;9S KH;KD 7C;10;10", "2 impossible-cards", "decks = 1"),
        case("with none", TIMED, "18:00;1;9S 9H;K 7;10;10|18:00;2;9S KH;K 7;10;10", "", "decks = 1"),
        case("with only a total", "time seat p dt bet net", "18:00;1;9S 9H;17;10;10|18:00;2;9S KH;17;10;0", "3 underpaid winner-unpaid 10", "decks = 1"),
        case("with one card", f"{TIMED} dt", "18:00;1;9S 9H;KD;10;10;17|18:00;2;9S KH;KD;10;0;17|18:01;1;K 9;KD 7C;10;10;17", "2 impossible-cards, 3 underpaid winner-unpaid 10", "decks = 1"),
    ],
)  # fmt: skip
def test_a_time_and_the_dealers_hand_make_a_sure_round_only_with_suits(example):
    check(example)


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        (("", None), ("", 18), True),
        (("", 18), ("", 19), False),
        (("K 8", None), ("", 18), True),
        (("K 8", 18), ("K 8", 19), True),  # a miscall, which is a finding of its own
    ],
)
def test_two_rows_agree_where_one_only_says_less(one, other, alike):
    one, other = (DealerRecord(cards(hand), UNSEEN, n and Call(n)) for hand, n in (one, other))
    assert (agree(one, other), agree(other, one)) == (alike, alike)


@pytest.mark.parametrize(
    ("rows", "restart"),
    [
        pytest.param("1;;K 8|1;;K 7", True, id="a seat twice"),
        pytest.param("1;;K 8|2;;9 9", True, id="every card differs"),
        pytest.param("1;;K 8|2;;K 7", False, id="one card differs"),
        pytest.param(";1;K 8|;1;K 7", False, id="at no seat"),
        pytest.param("1;;K 8|1;;K 8|2;;K 7", False, id="beside a split"),
    ],
)
def test_a_slip_in_the_dealers_cards_is_no_restart_of_round_numbers(rows, restart):
    hands = list(zip(rows.split("|"), ("K 9", "K Q", "Q J"), strict=False))
    log = "|".join(f"{number};{row};{hand};win" for number in (1, 2) for row, hand in hands)
    audit = audit_of("round seat hand d p result", log)
    assert any("round numbers restart" in notice for notice in audit.notices) == restart


@pytest.mark.parametrize(
    ("hands", "marks", "standing"),
    [
        (["A K"], {}, "blackjack"),
        (["A K"], {"switched": True}, "21"),
        (["A K"], {"split": True}, "21"),
        (["A K", "A 9"], {}, "21"),
    ],
)
def test_a_rows_own_marks_make_an_ace_and_ten_a_plain_21(hands, marks, standing):
    moves = Moves(((),) * len(hands), (None,) * len(hands), False, False, **marks)
    first, *_ = read_plays(list(map(cards, hands)), moves, house(base="switch"), split=False)
    assert list(map(str, first.standings)) == [standing]


def thrice(*rows):
    """Three like rounds, with a seat for each row."""
    return "|".join(f"{n};{seat};{row}" for n in (1, 2, 3) for seat, row in enumerate(rows, 1))


SHORT_NATURALS = thrice("A K;K 8;;10;12")
ROUNDED_UP = thrice("K 6;K 8;R;7.50;-3.50")


@pytest.mark.parametrize(
    ("header", "rows", "rules", "setting"),
    [
        pytest.param(SEATED, thrice("A K;K 8;;7;8.40"), "", 'blackjack_pays = "6:5"', id="paid to the cent"),
        pytest.param(SEATED, f"{ROUNDED_UP}|4;1;K 6;K 8;R;10;-5", "", 'rounding = "up"', id="nothing to round"),
        pytest.param(SEATED, f"{ROUNDED_UP}|4;1;8 7 / 8 K;K 7;[[P, R], [P]];7.50;4", ANY_TIME, 'rounding = "up"', id="rounding in a split's sum"),
        pytest.param(SEATED, f"{thrice('A K;K 7;;5;8')}|4;1;8 K / 8 2 3 4 4;K 7;P;5;13", f"{SPANISH}\nround_to = 1", 'rounding = "up"', id="a bonus in a split's sum"),
        pytest.param("round seat pt dt bet net", f"{thrice('BJ;18;10;12')}|4;1;21;18;10;15", "", 'blackjack_pays = "6:5"', id="a bare 21"),
        pytest.param(f"{SEATED} dealer_up", thrice("K 6;K A;R;10;-10;K"), 'surrender = "early-except-ace"', 'surrender = "late"', id="surrender against a ten"),
        pytest.param(SEATED, thrice("K 5 4;A K;H;10;-10", "K Q;A K;S;10;-10"), "", NO_HOLE, id="one player stood pat"),
        pytest.param(SEATED, thrice("K 9;A 6 2;S;10;0", "K 6 K;A 6 2;H;10;-10"), "", "hits_soft_17 = true", id="one player bust"),
        pytest.param(f"{SEATED} buster", thrice("K 6 K;A 6 2;H;10;-15;5"), "", "hits_soft_17 = true", id="a draw for a side bet"),
        pytest.param(ROW, "K 9 / Q 9;K 8;P;10;20|" * 3 + "|".join(["K 9;K 8;P;10;10"] * 4), "", 'split_by = "value"', id="half of a split"),
    ],
)  # fmt: skip
def test_a_rule_is_suspected_from_the_hands_that_plainly_show_it(header, rows, rules, setting):
    (notice,) = audit_of(header, rows, rules).rule_notices
    assert setting in notice


@pytest.mark.parametrize(
    ("header", "rows", "counted"),
    [
        pytest.param(SEATED, f"{SHORT_NATURALS}|4;1;A K;K 8;;10;12|5;1;A K;K 8;;10;13", ["underpaid"], id="a natural at no known odds"),
        pytest.param(f"{SEATED} insurance_net", f"{thrice('A K;K 8;;10;12;')}|4;1;A K;A 8;I;10;12;0", ["overpaid"], id="insurance beside a natural"),
        pytest.param(SEATED, f"{thrice('K 9;A 6 2;S;10;0')}|3;2;K 6 K;A 6 2;H;10;10", ["overpaid"], id="a bust paid beside a soft 17"),
    ],
)  # fmt: skip
def test_a_suspected_rule_excuses_no_other_fault(header, rows, counted):
    findings = audit_of(header, rows).findings
    assert [finding.code for finding in findings if not finding.rules_differ] == counted


def lone_double(heading, *others):
    """A doubled 20 that won 20, in the middle of the seat's other bets."""
    rows = [f"K 9;K 8;S;{bet};{bet}" for bet in others]
    rows.insert(len(rows) // 2, "5 6 9;K 8;D;20;20")
    return audit_of(f"p d actions {heading} net", "|".join(rows))


@pytest.mark.parametrize(
    ("heading", "others", "findings", "unchecked"),
    [
        ("Wager", (), 0, 1),
        ("Wager", (5, 25), 0, 1),
        ("Wager", (10, 10), 0, 0),
        ("Wager", (20, 20), 1, 0),
        ("bet", (5, 25), 1, 0),
        ("bet", (10, 20), 0, 1),
        ("bet", (5, 25, 50), 0, 1),
    ],
)
def test_the_seats_other_bets_decide_a_lone_double(heading, others, findings, unchecked):
    audit = lone_double(heading, *others)
    assert (len(audit.findings), audit.rows - audit.checked) == (findings, unchecked)


@pytest.mark.parametrize(
    "example",
    [
        case("only insurance", KINDS, "1;1;insurance;K 9;A 7;S;5;-5", ""),
        case("only a side bet", KINDS, "1;1;perfect pairs;KS 9H;A 7;S;5;-5|2;1;perfect pairs;KS KH;A 7;S;5;-5", "3 underpaid side-bet-unpaid 30"),
        case("only side bets of no known kind", KINDS, "1;1;side bet;K 9;A 7;S;5;-5", "2 unchecked"),
        case("words that name no wager", KINDS, "1;1;cash;K 9;A 7;S;5;-5", "2 underpaid winner-taken 5"),
    ],
)  # fmt: skip
def test_an_export_with_no_main_bet_is_not_taken_for_hands(example):
    check(example)


@pytest.mark.parametrize(
    ("seats", "labels", "used"),
    [("111", ["1", "2a", "2b"], True), ("111", "123", True), ("123", "123", False)],
)
def test_hand_numbers_that_start_afresh_at_each_seat_are_a_boxs_own(seats, labels, used):
    rows = (f"1;{seat};{label};8 K;K 7;P;10;10" for seat, label in zip(seats, labels, strict=True))
    audit = audit_of(NUMBERED, "|".join(rows), SWITCH)
    assert any("ignored: 'hand'" in notice for notice in audit.notices) != used


def test_a_draw_is_not_needless_where_the_next_row_may_be_of_its_round():
    audit = audit_of(ROW, "K 6 K;K 4 5;H;10;-10|K 9;K 4 5;S;10;0", strict=True)
    assert not audit.findings
    assert any(check.startswith("needless draws") for check in audit.not_possible)


def test_a_finding_says_when_the_amount_due_rests_on_a_supposed_move():
    rows = "6 5 9;K 9;D;20;-40|6 5 9;K 9;??;20;-40|6 5 9;K 9;??;20;-20"
    shown, supposed, plain = (one for one in audit_of(ROW, rows).findings if one.wager)
    assert (shown.expected, supposed.expected, plain.expected) == (4000, 4000, 2000)
    assert [("in doubt" in one.message, "in doubt" in one.reason) for one in (shown, supposed, plain)] == [
        (False, False), (True, True), (False, False),
    ]  # fmt: skip


def test_a_wrong_total_is_still_found_where_a_supposed_move_explains_the_amount():
    audit = audit_of("p pt d actions bet net", "K 6;15;K 9;??;20;-10|K 9;19;K 8;S;20;20")
    assert sorted(one.code for one in audit.findings) == ["unreadable-row", "wrong-total"]
    assert audit.unchecked == 1
