"""Records with a cell, a column or a row missing, or with more than one way to read them."""

import pytest

from audit.checks.claims import read_plays
from audit.checks.clues import allowed_split_clues
from audit.checks.deck_order import order_of
from audit.checks.round_checks import player_text
from audit.reading.rows import Moves
from blackjack.actions import Action
from blackjack.cards import DECK, card, cards
from blackjack.money import money
from tests.audit.checks.short_logs import SEATED, audit_of, case, check
from tests.audit.checks.test_fair_findings import (
    APART,
    FOR_LESS,
    FREE_BET,
    FREE_SWITCH,
    INCLUDES,
    KINDS,
    NO_HOLE,
    NUMBERED,
    RETURNED,
    ROW,
    SHORT_NATURALS,
    SPANISH,
    SWITCH,
    thrice,
)
from tests.audit.logs import said
from tests.houses import house

BARE = "p d bet net"
UNSIGNED = 'amounts = "unsigned"'
RED = '[tables.B.side_bets.red]\ncards = "first-two"\nlines = [{ name = "red", suits = "red", pays = 2 }]'


@pytest.mark.parametrize(
    "example",
    [
        case("no sign where nothing was due", f"{ROW} insurance result", "K 9;A K;S;10;7;5;lose", "2 overpaid unexplained 0", layout=UNSIGNED),
        case("a double for less that was returned", BARE, "5 6 9;K 8;10;30", "2 unchecked", FOR_LESS, RETURNED),
        case("a double for less that pushed", BARE, "5 6 7;K 8;10;15", "2 unchecked", FOR_LESS, RETURNED),
        case("no double for less at this house", BARE, "5 6 9;K 8;10;30", "2 overpaid unexplained 10", "", RETURNED),
        case("a double and no bet", "p d actions double result", "5 6 9;K 8;D;10;win", ""),
        case("a lammer and no bet", "p d actions free result", "5 6 9;K 8;D;10;win", "", FREE_BET),
        case("a lammer at another table's game", f"{ROW} free", "6 5 9;K 8;D;10;20;10", "", f"[tables.B]\n{FREE_BET}"),
        case("a blank bet on one Switch hand", NUMBERED, "1;1;1;K 9;K 8;S;;10|1;1;2;Q 9;K 8;S;10;10", "2 unchecked", SWITCH),
        case("a bet with no double in it", BARE, "8 K / 8 A;K 7;10;20", "", layout=INCLUDES),
        case("a stake on the actions' side", f"{ROW} double", "5 6 9;K 8;H;10;10;20", "2 inconsistent-round, 2 unchecked", layout=APART),
        case("a stake beside a stand", f"{ROW} double", "K 9;A 7;S;10;10;5", "2 inconsistent-round, 2 unchecked", layout=APART),
        case("a lammer's column at another table's game", f"{ROW} free", "6 5 2;K 8;H;10;-10;10", "", f"[tables.B]\n{FREE_BET}"),
        case("a bare 21 against 21, paid exactly", "pt dt bet net", "21;21;3;4.50", "2 unchecked", "round_to = 5"),
        case("a card not seen, against a draw past a blackjack", ROW, "? 9;A K 6;S;10;-20", "2 underpaid unexplained -10"),
        case("a prize beside a row with no amount to compare", SEATED, "1;1;7H 7H 7H;7D KD;H;10;20|1;2;K 5 K;7D KD;H H;10;-10", "3 inconsistent-round, 3 unchecked", SPANISH),
        case("a blank side bet beside an unseen dealer", f"{BARE} perfect_pairs perfect_pairs_net", "K 9;? 7;10;10;5;", "2 unchecked"),
        case("insurance alone against a card not seen", "wager_type p d bet net", "insurance;;K ?;5;-5", "2 unchecked"),
        case("insurance alone that loses either way", "wager_type p d dealer_up bet net", "insurance;;A 5 ?;A;5;-5", ""),
        case("a total that stops short beside a card not seen", "p d dt result", "K 9;K ?;16;win", "2 dealer-stood-early, 2 unchecked"),
        case("a blackjack called on an 8", "p d dt result", "K 9;? 8;BJ;lose", "2 wrong-total"),
        case("another table's bet beside an unknown up card", f"{BARE} red 21_plus_3", "K 9;K 7;10;0;5;5", "2 unchecked", RED),
        case("a side bet on the player's cards draws no card", f"{ROW} perfect_pairs", "K 6 K;K 6;H;10;-15;5", ""),
        case("Pot of Gold with no bet", "p d actions pot_of_gold pot_of_gold_net", "6 5 9;K 8;D;5;-5", "2 unchecked, 2 underpaid side-bet-unpaid 15", FREE_BET),
        case("Pot of Gold beside a void row", f"{SEATED} pot_of_gold", "1;1;K 9;K 8;S;10;25;5|1;1;K 8;K 8;S;10;void;", "2 overpaid side-bet-loser-paid 5", FREE_BET),
        case("Pot of Gold with no lammers, on half a split", f"{ROW} pot_of_gold", "8 K;K 7;P;10;25;5", "2 overpaid side-bet-loser-paid 5"),
        case("the other Switch hand was split, by its labels", f"{NUMBERED} pot_of_gold", "1;1;1;K 9;K 7;S;10;25;5|1;1;2a;8 K;K 7;S;10;10;|1;1;2b;8 Q;K 7;S;10;10;", "", FREE_SWITCH),
    ],
)  # fmt: skip
def test_a_missing_cell_or_column(example):
    check(example)


@pytest.mark.parametrize(
    "example",
    [
        case("one live hand of a cell", SEATED, "1;1;8 6 K / 8 K;K 6;P;10;0", "2 dealer-stood-early, 2 unchecked"),
        case("one live hand of two", "round p d result", "1;8 K / 8 6 K;K 6;|1;K 5 K;K 6;lose", "2 dealer-stood-early, 2 unchecked"),
        case("two bettors are paid wrongly", "round seat hand p d bet net", "1;1;1;K 9;K 8;10;30|1;1;2;K 9;K 8;20;50", "2 overpaid unexplained 10, 3 overpaid unexplained 20"),
        case("unequal bets where one row says split", SEATED, "1;1;8 3 9;K 9;H S;10;10|1;1;8 3 9;K 9;P D;20;40|1;2;K 7;K 9;S;10;-10", "2 illegal-action", layout=APART),
        case("four hands for the dealer are four rounds", "round p d result", "1;K 6 K;K 6;lose|1;K Q;K 7;win|1;K 5;K 8;win|1;Q J;K 9;win", "2 inconsistent-round, 4 wrong-result"),
        case("rows that share a dealer and have no seats", "player p d bet net", "Al;K 6 K;K 4 5;10;-10|Bo;K 9;;10;0", "", strict=True),
        case("no pair in one cell", ROW, "8 3 K / 9 6 3;K 7;;10;20", "2 inconsistent-round"),
        case("no pair in a cell that says it was split", ROW, "8 3 K / 9 6 3;K 7;P;10;20", "2 illegal-action"),
        case("no pair, and a side bet", f"{KINDS}", "1;1;main;KS 9D;KD 8C;;10;10|1;1;main;9S 9H;KD 8C;;10;0|1;1;perfect pairs;;;;5;30", "2 inconsistent-round, 4 unchecked"),
        case("no pair, on the first line", NUMBERED, "1;1;2;K 9;K 8;;10;10|1;1;1;9 A;K 8;;10;10", "2 inconsistent-round"),
        case("a hand beside a wager of no known kind", KINDS, "1;1;main;K 9;A K;;10;-10|1;1;side bet;K 9;A K;;30;-10", "3 unchecked"),
        case("half of a split against a blackjack", ROW, "8 9;A K;P;10;0", "2 unchecked", NO_HOLE),
        case("one amount and no bet", "round seat p d actions net result", "1;1;8 K;K 7;P;20;win|1;1;8 Q;K 7;P;;win", ""),
        case("returned against a blackjack", SEATED, "1;1;8 K;A K;P;10;0|1;1;8 9;A K;P;10;10", "", NO_HOLE, RETURNED),
        case("insurance staked on one row", f"{SEATED} insurance", "1;1;8 K;A 7;I P;10;-5;5|1;1;8 9;A 7;I P;10;-20;", "3 underpaid unexplained -10"),
        case("two doubles and one stake", f"{ROW} double", "8 3 9 / 8 2 9;K 7;P D / P D;10;40;20", "", layout=APART),
        case("one result for a split is no rescue", f"{ROW} result", "8 2 9 / 8 4 5;K 8;P D / P H;10;10;surrender", "", SPANISH),
        case("a Switch hand on the line of its pair's value", SEATED, "1;1;K 9;K 7;S;10;10|1;1;2 K;K 7;P;10;-10|1;1;2 9 8;K 7;P H;10;10", "", SWITCH),
        case("two bettors with numbered hands", NUMBERED, "1;1;1;K 9;K 8;S;10;10|1;1;2;K 9;K 8;S;20;20", ""),
        case("a split's unequal bets are no second wager", SEATED, "1;1;8 K;K 7;P;10;10|1;1;8 K;K 7;P;20;20|1;2;K 9;K 7;S;10;10", "2 illegal-action"),
        case("with no seats there is no second wager", "round p d actions bet net", "1;5 6 9;K 8;D;10;20|1;5 6 9;K 8;D;20;20", "3 underpaid double-ignored 40", layout=APART),
        case("a lone row does not repeat its pair", SEATED, "1;1;8 8 K;K 7;P H;10;10", "2 inconsistent-round, 2 overpaid bust-paid -10"),
        case("two cards do not repeat the pair", SEATED, "1;1;8 8 K;K 7;P H;10;10|1;1;8 8;K 7;P;10;-10", "2 overpaid bust-paid -10"),
        case("a hand of a split has only its total", f"{SEATED} pt", "1;1;8 8 2;K 7;P H;10;0;18|1;1;;K 7;P;10;10;18", "2 underpaid winner-unpaid 10"),
    ],
)  # fmt: skip
def test_the_rows_of_a_box(example):
    check(example)


@pytest.mark.parametrize(
    "example",
    [
        case("insurance and then no insurance", f"{ROW} result", "K 6;A 8;I N;10;-10;surrender", ""),
        case("a switch noted at a standard table", f"{BARE} note", "A K;K 8;10;10;switched", "2 underpaid natural-paid-even 15"),
        case("and beside a side bet", f"{ROW} perfect_pairs note", "8S KH;KD 7C;S;10;40;5;switched", "2 overpaid side-bet-loser-paid 5"),
        case("insurance on both Switch hands in a note", f"{NUMBERED} note", "1;1;1;K 9;A 7;S;10;0;ins 10|1;1;2;Q 9;A 7;S;10;10;", "2 unchecked", SWITCH),
        case("a noted amount above the bet", f"{ROW} note", "5 6 9;K 8;D;10;40;dbl 30", "2 overpaid unexplained 20", f"{FOR_LESS}\nmax_doubles = 2", APART),
        case("a rescue that nothing speaks of", ROW, "6 5 2;K 8;D;10;-10", "2 overpaid double-ignored -20", SPANISH, APART),
        case("a result that cannot be read, and no actions", f"{BARE} result", "K 9;K 8;10;-10;zzz", "2 underpaid winner-taken 10, 2 unreadable-row"),
        case("a redouble that cannot be read, with only totals", "pt dt actions bet net", "20;18;zzz;10;40", "2 unchecked, 2 unreadable-row", "max_doubles = 2"),
        case("a redouble after a hit that cannot be read", ROW, "2 3 2 4 9;K 8;zzz;10;40", "2 unchecked, 2 unreadable-row", 'max_doubles = 2\ndouble_cards = "any"'),
        case("the player's Ts of the other alphabet", BARE, "\u0422 \u0422;K 7 K;10;10", "2 dealer-overdrew"),
        case("the dealer's T of the other alphabet", BARE, "Q 9;\u0422 8;10;10", ""),
        case("a void excuses no fault of the record", f"{ROW} note", "K 9;K 8;H;10;0;misdeal next door", "2 inconsistent-round, 2 unchecked"),
        case("the stake of a double says what the bet holds", f"{ROW} double", "5 6 9;K 8;D;20 dbl;15;5", "2 illegal-action, 2 underpaid unexplained 25"),
        case("a split's stakes are written out", "p d actions Wager net", "8 K / 8 A;K 7;P;10 + 10;10", "2 underpaid winner-unpaid 20"),
        case("an insurance stake is no move that was left out", KINDS, "1;1;main;K 9;A 7;S;10;10|1;1;insurance;;;;5;-2.50", "3 overpaid unexplained -5"),
        case("a row whose cells have moved puts no hand in doubt", SEATED, "1;1;A K;K 9;;10;10|1;2;9 9;K 9;S;10;-10;x;y", "2 underpaid natural-paid-even 15, 3 unchecked, 3 unreadable-row"),
    ],
)  # fmt: skip
def test_other_readings(example):
    check(example)


@pytest.mark.parametrize(
    "example",
    [
        case("a double with no hand and no cards", "round player wager_type p d bet net", "1;Bo;main;K 9;K 8;10;10|1;Al;double;;;10;10", "3 unchecked"),
        case("a side bet with no dealer", "wager_type p d bet net", "main;K 9;K 8;10;10|perfect pairs;KS 8S;;5;30", "3 unchecked"),
        case("insurance alone against no ace", "wager_type p d bet net", "insurance;KS 7H;K 4 5;5;-5", "2 illegal-action"),
        case("insurance on half a split", KINDS, "1;1;main;8 9;A 7;P;10;-10|1;1;insurance;8 9;A 7;;5;-2.5", "2 inconsistent-round, 3 overpaid unexplained -5"),
        case("a double with no cards is no hand", "round player wager_type p d bet net", "1;Bo;main;K 9;A K;10;-10|1;Al;double;;;10;-10", "3 unchecked"),
        case("a side bet with no cards", "wager_type p d bet net", "buster;;K 8;10;15", "2 unchecked"),
        case("a side bet's row claims no insurance", KINDS, "1;1;main;KS 9H;9D 8C;S;10;10|1;1;perfect pairs;;;;5;-5", ""),
        case("wrong under either up card", KINDS, "1;1;main;2S 3S;4S KD 5C;S;10;-10|1;1;21+3;;;;5;-10", "3 underpaid unexplained -5"),
        case("the double is of one of two like hands", "round wager_type p d bet net", "1;main;5 6 9;K 8;10;10|1;main;5 6 9;K 8;10;10|1;double;5 6 9;K 8;10;0", "2 underpaid double-ignored 20"),
        case("Pot of Gold alone, on a split", KINDS, "1;1;pot of gold;8 K / 8 9;K 7;P;5;50", "2 overpaid side-bet-wrong-odds 15", FREE_BET),
    ],
)  # fmt: skip
def test_a_row_for_each_wager(example):
    check(example)


@pytest.mark.parametrize(
    ("header", "rows", "rules", "why"),
    [
        (BARE, "K 9;A ?;10;-10", "", "dealer's card"),
        (ROW, "K ?;A ?;R;10;-5", "", "dealer's card"),
        (BARE, "K 9;K 6;10;10", "", "dealer stopped short"),
        (BARE, "K 9;8 ?;10;10", "", "dealer's card"),
        ("pt dt bet net", "21;16;10;15", "", "21"),
        (BARE, "A ?;K 6;10;15", "", "player's card"),
        (BARE, "A ?;A K;10;0", "", "player's card"),
        ("pt dt bet net", "21;18;10;15", "", "21"),
        ("pt dt bet net", "20;bust;10;10", FREE_BET, "may or may not be 22"),
        (BARE, "6 7 8;K 8;10;15", SPANISH, "whether the hand made a bonus"),
        (ROW, "8 K;K 9;P;10;0", FREE_BET, "which stakes were free"),
        (f"{ROW} 21_plus_3", "KS 9S;QS 8H;S;10;5;5", FREE_BET, "up card that decides 21+3 is"),
        (f"{ROW} perfect_pairs 21_plus_3", "KS 9S;QS 8H;S;10;0;5;5", "", "up card that decides 21+3 is"),
        (SEATED, "1;1;8 K;A K;P;10;0|1;1;8 9;A K;P;10;", NO_HOLE, "partly blank"),
        ("pt dt actions bet net", f"{' / '.join(['21'] * 6)};18;P;10;60", f"{SPANISH}\nmax_hands = 6", "too little is recorded"),
    ],
)  # fmt: skip
def test_an_unchecked_row_says_what_is_not_known(header, rows, rules, why):
    (unchecked,) = audit_of(header, rows, rules).unchecked_reasons
    assert why in unchecked.reason


def test_an_amount_with_no_sign_needs_a_result():
    audit = audit_of(f"{ROW} result", "K 9;K 8;S;10;10;|K 9;K 8;S;10;10;win", layout=UNSIGNED)
    assert "no sign" in audit.unchecked_reasons[0].reason


@pytest.mark.parametrize(
    ("header", "row", "player", "dealer"),
    [
        ("p d pt dt", "K 9;K 8;19;18", "K 9", "K 8"),
        ("p d", "K 9;K 8", "K 9", "K 8"),
        ("pt dt", "19;18", "total 19", "total 18"),
        ("p d dt", "K 9;K;18", "K 9", "K up, total 18"),
        ("p dealer_up", "K 9;K", "K 9", "K up"),
        ("p d", "K 9;K", "K 9", "K"),
    ],
)
def test_a_findings_cards_stay_as_they_are_written_in_its_id(header, row, player, dealer):
    (finding,) = audit_of(f"{header} bet result", f"{row};5;win", "min_bet = 10").findings
    assert (finding.player_cards, finding.dealer_cards) == (player, dealer)


@pytest.mark.parametrize(
    ("header", "rows", "at_risk"),
    [
        (SEATED, "1;1;8 6 K / 8 K;K 6;P H / P;10;0", "10.00"),
        (SEATED, "1;1;K 9;K 6;S;10;0|1;2;K 8;K 6;S;25;0|1;2;K Z;K 6;S;25;0", "10.00"),
    ],
)
def test_only_stakes_that_were_surely_live_are_at_risk(header, rows, at_risk):
    (early,) = (f for f in audit_of(header, rows).findings if f.code == "dealer-stood-early")
    assert early.message.endswith(f"Stakes at risk: {at_risk}")


def test_a_supposed_move_is_no_accusation_even_where_it_would_clear_two():
    audit = audit_of(f"{BARE} result", "K 9;K 8 5;10;-10;zzz")
    assert [finding.code for finding in audit.findings if finding.is_dealer_error] == ["underpaid"]


@pytest.mark.parametrize(
    ("rows", "named"),
    [("1;1;8 K;K 7;10;10|1;1;9 K;K 7;10;10", "lines 2 and 3"), ("1;1;8 3 K / 9 6 3;K 7;10;20", "the row's hands")],
)  # fmt: skip
def test_hands_that_are_no_split_are_named(rows, named):
    (finding,) = audit_of(f"round seat {BARE}", rows).findings
    assert finding.message.startswith(named)


def test_a_hand_with_no_cards_and_no_total_is_not_named():
    assert player_text([(), cards("8 K")], [None, None]) == "8 K"


def test_a_card_that_the_deck_lacks_is_not_one_too_many():
    (finding,) = audit_of(BARE, "10S 9H;KD 8C;10;10", SPANISH).findings
    assert "no such card" in finding.message


def test_both_answers_to_insurance_come_before_a_surrender():
    moves = Moves(((Action.INSURE, Action.DECLINE),), (None,), False, True)
    assert read_plays([cards("K 6")], moves, house(), split=False)[0].surrendered


def test_a_suspected_rule_names_only_the_keys_that_differ():
    finding = audit_of(SEATED, SHORT_NATURALS).findings[0]
    assert 'blackjack_pays = "6:5"' in finding.settings


def test_an_amount_that_is_wrong_under_several_readings_suggests_no_rule():
    audit = audit_of(SEATED, thrice("A K;K 9;;10;15"), 'base = "super-fun-21"')
    assert [finding.settings for finding in audit.findings] == [()] * 3


def test_only_a_split_of_tens_by_rank_tells_against_splitting_by_value():
    assert allowed_split_clues(cards("K ?"), house())
    assert not allowed_split_clues(cards("K K"), house(split_by="value"))


def test_a_replay_shows_the_most_lammers_that_a_hand_may_have_had():
    (finding,) = audit_of(SEATED, "1;1;8 K;K 7;P;10;10", FREE_BET).findings
    assert finding.replay.hands[0].free == money(10)


def test_of_two_runs_that_meet_the_longer_is_kept():
    order = order_of(DECK)
    runs = order.extended({}, cards("JS QS KS")) | order.extended({}, cards("QH KH"))
    met = order.extended(runs, [card("AD")])
    assert cards("JS QS KS AD") in [run.cards for run in met.values()]


@pytest.mark.parametrize(
    ("game", "rules", "expected"),
    [
        ("Free Bet Blackjack", "", ["2 unchecked"]),
        ("Free Bet Blackjack", FREE_BET, []),
        ("Table game 7", "", ["2 overpaid double-ignored -20"]),
    ],
)
def test_a_log_that_names_one_variant_is_not_judged_by_standard_rules(game, rules, expected):
    audit = audit_of(f"game_type {ROW}", f"{game};6 5 2;K 8;D;10;-10", rules, APART)
    assert said(audit) == expected
    assert any("give --house free-bet" in one for one in audit.notices) == (
        "2 unchecked" in expected
    )


@pytest.mark.parametrize(
    ("heading", "bet", "rules", "told"),
    [("Bet(€)", "10", "", True), ("bet", "€10", "", True), ("bet", "€10", 'currency = "€"', False), ("bet", "$10", "", False)],
)  # fmt: skip
def test_a_notice_says_when_the_logs_currency_is_not_the_houses(heading, bet, rules, told):
    notices = audit_of(f"p d {heading} net", f"K 9;K 8;{bet};10", rules).notices
    assert any('set currency = "€"' in notice for notice in notices) == told
