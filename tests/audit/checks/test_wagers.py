"""Which stakes a row's money is for, and what was due on them."""

import pytest

from tests.audit.checks.short_logs import SEATED, audit_of, case, check

ROW = "p d actions bet net"
BARE = "p d bet net"
HANDS = "round seat hand p d actions bet net"
KINDS = "round seat wager_type p d actions bet net"
FREE_BET, SWITCH, SPANISH = (f'base = "{name}"' for name in ("free-bet", "switch", "spanish-21"))
NO_HOLE = "hole_card = false"
SUPER_BONUS = "1;1;7H 7H 7H;7D KD;H;10"


def amounts(kind):
    return {"layout": f'amounts = "{kind}"'}


@pytest.mark.parametrize(
    "log",
    [
        case("the house's profit", ROW, "K 9;K 8;S;10;-10|K 9;K 8;S;10;10", "3 underpaid winner-taken 10", **amounts("house")),
        case("a lammer is not returned", ROW, "6 5 9;K 8;D;10;30", "", FREE_BET, **amounts("returned")),
        case("a loss among winnings", f"{ROW} insurance", "K 9;A 7;S;10;-5;5", "2 underpaid winner-unpaid 5", **amounts("paid")),
        case("a push paid beside lost insurance", f"{ROW} insurance", "K 8;A 7;S;10;5;5", "2 overpaid push-paid -5", **amounts("paid")),
        case("no sign on a hand and its insurance", f"{ROW} insurance result", "K 8;A 7;S;10;5;5;push", "", **amounts("unsigned")),
        case("no sign and no result", f"{ROW} result", "K 9;K 8;S;10;10;|K 9;K 8;S;10;10;win", "2 unchecked", **amounts("unsigned")),
        case("words give the net", ROW, "K 9;K 8;S;10;20|K 7;K 8;S;10;lost 10", "", **amounts("returned")),
        case("a wrong amount stands for its result", f"{ROW} result", "K 7;K 8;S;10;10;win", "2 overpaid loser-paid -10"),
    ],
)  # fmt: skip
def test_what_the_money_column_holds(log):
    check(log)


@pytest.mark.parametrize(
    "log",
    [
        case("a rescue", BARE, "6 5 2;K 8;10;-10|6 5 9;K 8;10;-10", "3 unchecked", SPANISH),
        case("a rescue against any card", "p d dealer_up bet double net", "6 5 9;9 9;9;10;10;-10", "2 unchecked", 'base = "pontoon"'),
        case("a double for too much", "p d bet double net", "6 5 9;K 8;10;20;30", "2 illegal-action"),
        case("a redouble", "p d bet double net", "2 3 2 K;K 6 K;10;30;40", "", "max_doubles = 2"),
        case("a surrender where doubles have a column", "pt dt bet double net", "16;18;10;;-5|20;18;10;10;20", "2 unchecked"),
        case("a result of surrender after hits", "p d bet net result", "K 2 4;K 8;10;-5;surrender", "", 'base = "super-fun-21"'),
        case("a result of surrender after a double", f"{ROW} result", "6 5 2;K 8;D;10;-10;surrender", "", SPANISH),
        case("a result of surrender after a stand", f"{ROW} result", "K 2 4;K 8;H S;10;-10;surrender", "2 wrong-result", 'base = "super-fun-21"'),
        case("a result of surrender with no rescue", f"{ROW} result", "6 5 2;K 8;D;10;-20;surrender", "2 wrong-result"),
        case("a split told in a column", "p d split bet net", "A K;K 8;yes;10;10", ""),
        case("a switch told in a column", f"{HANDS} switch", "1;1;1;A K;K 6 6;;10;0;yes|1;1;2;K 9;K 6 6;S;10;0;", "", SWITCH),
        case("a switch column at another game", f"{ROW} switch", "A K;K 8;;10;15;yes", ""),
    ],
)  # fmt: skip
def test_a_move_that_is_not_among_the_actions(log):
    check(log)


@pytest.mark.parametrize(
    "log",
    [
        case("a cell of hands with no number", ROW, "8 K / 8 9;K 8;P;10;30", "2 unchecked", SWITCH),
        case("a cell of hands with its number", HANDS, "1;1;1;8 K / 8 9;K 8;P;10;-10|1;1;2;K 9;K 8;S;10;10", "", SWITCH),
        case("1a and 1b", HANDS, "1;1;1a;8 K;K 9;;10;-10|1;1;1b;8 9;K 9;;10;-10|1;1;2;A K;K 9;;10;10", "", SWITCH),
        case("1a, 1b, 2a and 2b", HANDS, "1;1;1a;8 K;K 9;;10;-10|1;1;1b;8 9;K 9;;10;-10|1;1;2a;9 K;K 9;;10;0|1;1;2b;9 9;K 9;;10;-10", "", SWITCH),
        case("a numbered hand twice", HANDS, "1;1;1;K 9;K 8;S;10;10|1;1;1;K 9;K 8;S;10;10", "3 duplicate-row, 3 unchecked", SWITCH),
        case("a pair bet where a switch may be hidden", "round seat hand p d bet net perfect_pairs perfect_pairs_net", "1;1;1;8S KH;KD 8C;10;0;5;30|1;1;2;QS 8H;KD 8C;10;0;;", "", SWITCH),
        case("both hands split from one rank", SEATED, "1;1;8 K;K 9;P;10;-10|1;1;8 9;K 9;P;10;-10|1;1;8 A;K 9;P;10;0|1;1;8 Q;K 9;P;10;-10", "", f"{SWITCH}\nmax_hands = 2"),
        case("a player with no seat", "round player p d actions bet net", "1;Al;K 9;K 8;S;10;10|1;Al;K 7;K 8;S;20;-20", "3 illegal-action", SWITCH),
        case("no seats and no players", "round p d actions bet net", "1;K 9;K 8;S;10;0|1;8 K;K 8;P;10;0|1;8 9;K 8;P;10;0", "2 underpaid winner-unpaid 10, 4 overpaid loser-left -10", SWITCH),
        case("Super Match on both rows counts once", f"{HANDS} super_match", "1;1;1;K 9;K 8;S;10;15;5|1;1;2;9 8;K 8;S;10;-10;5", "", SWITCH),
        case("Super Match on the second row", f"{HANDS} super_match", "1;1;1;K 9;K 8;S;10;10;|1;1;2;9 8;K 8;S;10;-5;5", "", SWITCH),
        case("Super Match paid on the second row", f"{HANDS} super_match super_match_net", "1;1;1;K 9;K 8;S;10;10;5;|1;1;2;9 8;K 8;S;10;-10;5;-5", "3 underpaid side-bet-unpaid 5", SWITCH),
        case("a pair bet on each hand", f"{HANDS} perfect_pairs", "1;1;1;KS 9H;KD 8C;S;10;5;5|1;1;2;9S 8H;KD 8C;S;10;-15;5", "", SWITCH),
        case("the other hand's split is incomplete", f"{HANDS} super_match", "1;1;1;K 9;K 8;S;10;15;5|1;1;2;8 Q;K 8;P;10;0;", "2 unchecked, 3 inconsistent-round", SWITCH),
    ],
)  # fmt: skip
def test_a_switch_players_two_hands(log):
    check(log)


@pytest.mark.parametrize(
    "log",
    [
        case("the real bet is on the first hand", HANDS, "1;1;1;8 9;K 8;P;10;0|1;1;2;8 K;K 8;P;10;0", "2 overpaid loser-left -10", FREE_BET),
        case("the hands in another order", HANDS, "1;1;2;8 9;K 8;P;10;0|1;1;1;8 7;K 8;P;10;-10", "", FREE_BET),
        case("lammers for a split and its double", f"{HANDS} free", "1;1;1;8 K;K 8;P;10;0;0|1;1;2;8 3 7;K 8;P D;10;0;20", "", FREE_BET),
        case("a split that may have been free", "round seat hand pt dt actions bet net free", "1;1;1;18;18;P;10;0;0|1;1;2;17;18;P;10;0;10", "", FREE_BET),
        case("a later hand by itself", "p d actions bet net", "8 9;K 8;P;10;0|8 9;K 7;P;10;10", "2 unchecked, 3 overpaid push-paid 0", FREE_BET),
        case("a resplit that lacks a hand", HANDS, "1;1;2;8 9;K 8;P P;10;0|1;1;3;8 7;K 8;P P;10;0", "2 inconsistent-round, 2 unchecked, 3 unchecked", FREE_BET),
        case("the first hand by itself", "hand p d actions bet net", "1;8 9;K 8;P;10;0", "2 overpaid loser-left -10", FREE_BET),
        case("one amount of lammers for a cell", f"{ROW} free", "8 9 / 8 7;K 8;P;10;-10;10", "", FREE_BET),
        case("a stake said to be paid", f"{ROW} free", "6 5 2;K 8;D;10;-20;0|6 5 2;K 8;D;10;-10;0", "3 overpaid double-ignored -20", FREE_BET),
        case("more lammers than the house gives", f"{ROW} free", "K 2 7;K 8;D;10;20;10", "2 illegal-action", FREE_BET),
        case("a lammer with no actions", f"{BARE} free", "6 5 9;K 8;10;20;10", "2 unchecked", FREE_BET),
        case("Pot of Gold on a split", f"{HANDS} pot_of_gold", "1;1;1;8 K;K 8;P;10;0;5|1;1;2;8 3 7;K 8;P D;10;0;", "2 underpaid side-bet-unpaid 50", FREE_BET),
        case("Pot of Gold where a double may be hidden", f"{BARE} pot_of_gold pot_of_gold_net", "6 5 7;K 8;10;0;5;15", "2 unchecked", FREE_BET),
        case("Pot of Gold where no double is free", f"{BARE} pot_of_gold pot_of_gold_net", "K 2 6;K 8;10;0;5;15", "2 overpaid side-bet-loser-paid -5", FREE_BET),
        case("Pot of Gold on part of a split", f"{ROW} pot_of_gold pot_of_gold_net", "8 K;K 8;P;10;0;5;15", "2 unchecked", FREE_BET),
        case("Pot of Gold on cards not seen", "pt dt actions bet net pot_of_gold pot_of_gold_net", "18;18;D;10;0;5;15", "2 unchecked", FREE_BET),
    ],
)  # fmt: skip
def test_lammers(log):
    check(log)


@pytest.mark.parametrize(
    "log",
    [
        case("another player's prize", SEATED, f"{SUPER_BONUS};20|1;2;KS 9S;7D KD;S;10;60", "", SPANISH),
        case("that prize in the house's profit", SEATED, f"{SUPER_BONUS};-20|1;2;KS 9S;7D KD;S;10;-60", "", SPANISH, **amounts("house")),
        case("nor twice for the winner", SEATED, f"{SUPER_BONUS};120", "2 overpaid unexplained 20", SPANISH),
        case("not for the winner", SEATED, f"{SUPER_BONUS};70|1;2;KS 9S;7D KD;S;10;30", "2 overpaid unexplained 20, 3 overpaid unexplained 10", SPANISH),
    ],
)  # fmt: skip
def test_the_envy_prize(log):
    check(log)


@pytest.mark.parametrize(
    "log",
    [
        case("a side bet on each row counts once", f"{SEATED} perfect_pairs", "1;1;8S KH;KD 8C;P;10;30;5|1;1;8H 9H;KD 8C;P;10;-10;5", ""),
        case("own nets add up", f"{SEATED} insurance insurance_net", "1;1;8 K;A 7;P;10;0;5;-2|1;1;8 9;A 7;P;10;-10;5;-3", ""),
        case("insurance on the later row", f"{SEATED} insurance", "1;1;8 K;A K;P;10;0;|1;1;8 9;A K;P;10;0;5", "", NO_HOLE),
        case("results alone against a natural", "round seat p d actions bet net result", "1;1;8 K;A K;P;10;;lose|1;1;8 9;A K;P;10;;lose|2;1;K 9;K 8;S;10;10;win", "", NO_HOLE),
        case("the first hand's card is in the pair", f"{HANDS} perfect_pairs perfect_pairs_net", "1;1;1;8S KH;KD 8C;P P;10;0;;|1;1;2;8H QH;KD 8C;P P;10;0;5;60|1;1;3;8D JH;KD 8C;P P;10;0;;|2;1;1;KS 8H;KD 8C;S;10;0;;", "3 overpaid side-bet-wrong-odds 30"),
        case("the row with the stake is the first hand", f"{SEATED} perfect_pairs perfect_pairs_net", "1;1;8S KH;KD 8C;P P;10;0;;|1;1;8H QH;KD 8C;P P;10;0;5;60|1;1;8D JH;KD 8C;P P;10;0;;", ""),
        case("a side bet on a resplit that lacks a hand", f"{SEATED} perfect_pairs perfect_pairs_net", "1;1;8S KH;KD 8C;P;10;0;5;60|1;1;8H QH;KD 8C;P;10;0;;|1;1;8C 77x;KD 8C;P;10;0;;", "2 unchecked, 4 unchecked, 4 unreadable-row"),
        case("insurance staked on one row and told on both", f"{SEATED} insurance", "1;1;8 K;A 7;I P;10;-5;5|1;1;8 9;A 7;I P;10;-15;", "3 underpaid unexplained -10"),
        case("one hand split after a hit", SEATED, "1;1;8 2 K;K 9;H P;10;10|1;1;8 K;K 9;P;10;-10", "2 illegal-action"),
        case("a row and its copy may be a split", "round seat p d bet net", "1;1;A K;K 9;10;10|1;1;A K;K 9;10;10", "2 unchecked, 3 duplicate-row, 3 unchecked"),
        case("a copy with suits is no split", "round seat p d bet net", "1;1;AS KS;KD 9D;10;10|1;1;AS KS;KD 9D;10;10", "2 underpaid natural-paid-even 15, 3 duplicate-row, 3 unchecked"),
        case("two bettors on a box", SEATED, "1;1;A K;K 9;;10;15|1;1;A K;K 9;;20;20", "3 underpaid natural-paid-even 30"),
        case("a player's unreadable row", "round player p d actions bet net", "1;Al;A K;K 9;;10;10|1;Al;A 77x;K 9;;10;10|1;Bo;A Q;K 9;;10;10", "2 unchecked, 3 unchecked, 3 unreadable-row, 4 underpaid natural-paid-even 15"),
        case("a side bet on part of a split", f"{ROW} perfect_pairs", "8S KH;KD 8C;P;10;30;5", "2 unchecked"),
        case("unequal bets", SEATED, "1;1;8 K;K 9;P;10;-10|1;1;8 9;K 9;P;20;-20", "2 illegal-action"),
        case("no pair", SEATED, "1;1;8 K;K 9;S;10;-10|1;1;9 K;K 9;S;10;0", "2 inconsistent-round"),
        case("a hit on 21", SEATED, "1;1;8 3 K 2;K 9;P H H;10;-10|1;1;8 K;K 9;P;10;-10", "2 illegal-action"),
        case("a hand of a cell that does not fit", ROW, "[[8, K], [8, 9]];K 9;[[P, H], [P, S]];10;0", "2 inconsistent-round, 2 unchecked"),
        case("a split in one cell", ROW, "A K / A 9;K 9;;10;25", "2 overpaid split-21-paid-as-natural 20"),
        case("two hands just alike", SEATED, "1;1;8 K;K 9;P;10;-10|1;1;8 K;K 9;P;10;-10", ""),
        case("a later hand with no seat", SEATED, "1;1;A K;K 9;P;10;10|1;;A 9;K 9;;10;10|1;2;K 8;K 9;S;10;-10", ""),
        case("another hand with no seat", SEATED, "1;1;K 8;K 9;S;10;-10|1;;A K;K 9;;10;15|1;2;K 7;K 9;S;10;-10", ""),
    ],
)  # fmt: skip
def test_a_split(log):
    check(log)


@pytest.mark.parametrize(
    "log",
    [
        case("a double's row", KINDS, "1;1;main;5 6 9;K 8;;10;10|1;1;double;;;;10;0", "2 underpaid double-ignored 20"),
        case("a double's row with no amount", KINDS, "1;1;main;5 6 9;K 8;;10;20|1;1;double;;;;10;", ""),
        case("a double's row alone", KINDS, "1;1;double;5 6 9;K 8;;20;10|1;2;main;K 9;K 8;S;10;10", "2 underpaid double-ignored 20"),
        case("the double of a split's second hand", KINDS, "1;1;main;8 K;K 9;P;10;-10|1;1;split;8 3 9;K 9;P;10;10|1;1;double;;;;10;10", ""),
        case("insurance at its seat", KINDS, "1;1;main;K 9;A K;I;10;-10|1;2;main;K 8;A K;;20;-20|1;1;insurance;;;;5;5", "4 underpaid insurance-wrong-odds 10"),
        case("insurance is on the main wager", KINDS, "1;1;behind;K 9;A K;;50;-50|1;1;main;K 9;A K;;10;-10|1;1;insurance;;;;5;10", ""),
        case("insurance is on its player's wager", f"{KINDS} player", "1;1;main;K 9;A K;;50;-50;Al|1;1;main;K 9;A K;;10;-10;Bo|1;1;insurance;;;;5;10;Bo", ""),
        case("another seat's insurance is in its net", KINDS, "1;1;main;K 9;A K;I;10;-10|1;2;main;K 8;A K;I;20;0|1;1;insurance;;;;5;10", ""),
        case("a double by its hand's number", f"{KINDS} hand", "1;1;main;8 2 7;K 9;P;10;-10;1|1;1;split;8 3 9;K 9;P;10;10;2|1;1;double;;;;10;10;2", ""),
        case("a double by its cards", KINDS, "1;1;main;8 2 7;K 9;P;10;-10|1;1;split;8 3 9;K 9;P;10;10|1;1;double;8 3 9;K 9;;10;10", ""),
        case("a double for each hand", KINDS, "1;1;main;8 2 7;K 9;P;10;-10|1;1;split;8 3 9;K 9;P;10;10|1;1;double;;;;10;-10|1;1;double;;;;10;10", ""),
        case("a side bet on a split", KINDS, "1;1;main;8S KH;KD 8C;P;10;0|1;1;split;8H QH;KD 8C;P;10;0|1;1;perfect pairs;;;;5;-5", "4 underpaid side-bet-unpaid 30"),
        case("a side bet with no stake", KINDS, "1;1;main;KS 9H;KD 8C;S;10;10|1;1;perfect pairs;;;;;30", "3 unchecked"),
        case("a side bet on an up card not given", KINDS, "1;1;main;2S 3S;4S KD 5C;S;10;-10|1;1;21+3;;;;5;200", "3 unchecked"),
        case("a side bet on cards that no hand has", "round wager_type p d bet net", "1;main;KS 7H;KD 8C;10;-10|1;main;KS 9D;KD 8C;10;10|1;perfect pairs;9S 9H;KD 8C;5;30", ""),
        case("insurance with no stake", KINDS, "1;1;main;K 9;A K;;10;-10|1;1;insurance;;;;;5", "3 underpaid insurance-wrong-odds 10"),
        case("insurance with no amount", KINDS, "1;1;main;K 9;A K;;10;-10|1;1;insurance;;;;5;", "3 unchecked"),
        case("insurance for too much", KINDS, "1;1;main;K 9;A K;;10;-10|1;1;insurance;;;;10;20", "3 illegal-action"),
        case("insurance beside an illegal move", KINDS, "1;1;main;K 6;A 7;R;10;-5|1;1;insurance;;;;5;-5", "2 illegal-action", 'surrender = "none"'),
        case("insurance with no hand", KINDS, "1;1;main;K 9;A K;;10;-10|1;2;insurance;;A K;;5;5", "3 underpaid insurance-wrong-odds 10"),
        case("a side bet with its own cards", KINDS, "1;1;main;KS 9H;KD 8C;S;10;10|1;2;perfect pairs;8S 8H;KD 8C;;5;-5", "3 underpaid side-bet-unpaid 30"),
        case("a side bet with no hand", KINDS, "1;1;main;KS 9H;KD 8C;S;10;10|1;2;perfect pairs;;KD 8C;;5;30", "3 unchecked"),
        case("a side bet by its player", "round player wager_type p d bet net", "1;Al;main;9S 9H;KD 8C;10;0|1;Bo;main;KS 9D;KD 8C;10;10|1;Al;perfect pairs;;;5;-5|1;Cy;perfect pairs;;;5;30", "4 underpaid side-bet-unpaid 30, 5 unchecked"),
        case("a side bet under its hand", "round wager_type p d bet net", "1;main;KS 9D;KD 8C;10;10|1;main;9S 9H;KD 8C;10;0|1;perfect pairs;;;5;-5|1;main;KS 7D;KD 8C;10;-10", "4 underpaid side-bet-unpaid 30"),
        case("a side bet by its cards", "round wager_type p d bet net", "1;main;9S 9H;KD 8C;10;0|1;main;KS 9D;KD 8C;10;10|1;perfect pairs;9S 9H;KD 8C;5;-5", "4 underpaid side-bet-unpaid 30"),
    ],
)  # fmt: skip
def test_a_row_for_each_wager(log):
    check(log)


@pytest.mark.parametrize(
    "log",
    [
        case("one live hand among busts", SEATED, "1;1;K 6 K;K 6;H;10;-10|1;2;K 9;K 6;S;10;10", "2 dealer-stood-early, 3 unchecked"),
        case("the finding stands on the lowest seat", SEATED, "1;10;K 9;K 6;S;10;10|1;2;K 6 K;K 6;H;10;-10|1;3;K 5 K;K 6;H;10;-10", "2 unchecked, 3 dealer-stood-early"),
        case("on its main wager", KINDS, "1;1;behind;K 9;K 8 2;S;5;5|1;1;main;K 9;K 8 2;S;10;10", "3 dealer-overdrew"),
        case("on its first hand", HANDS, "1;1;2;9 K;K 8 2;P;10;10|1;1;1;9 Q;K 8 2;P;10;10", "3 dealer-overdrew"),
        case("either card may have been up", f"{ROW} 21_plus_3", "2S 3S;KD 4S 5C;S;10;190;5|2S 3S;4S KD 5C;S;10;190;5|2S 3S;KD 4S 5C;S;10;40;5", "2 unchecked, 3 unchecked, 4 overpaid side-bet-loser-paid -15"),
        case("one live hand in a cell", ROW, "8 6 K / 8 K;K 6;P H / P S;10;0", "2 dealer-stood-early, 2 unchecked"),
        case("an overdraw for a side bet alone", f"{ROW} buster", "K 6 K;K 7 K;H;10;-15;5", "2 dealer-overdrew"),
        case("a stop on only one row", SEATED, "1;1;K 6 K;K 6;H;10;-10|1;2;K 9;K 8;S;10;10", "2 inconsistent-round"),
        case("an overdraw on only one row", SEATED, "1;1;K 6 K;K 8 2;H;10;-10|1;2;K 9;K 8;S;10;10", "2 inconsistent-round"),
        case("one row gives only the total", "round seat p d dt bet net", "1;1;K 9;K 8;;10;10|1;2;K 7;;18;10;-10|1;3;K 7;K 8;18;10;-10", ""),
        case("a draw for a bust", SEATED, "1;1;K 6 K;K 4 5;H;10;-10", ""),
        case("a draw for what may be a surrender", "round seat p d bet net", "1;1;K 6;K 4 5;10;-5", "2 unchecked", strict=True),
        case("a card too many for the round", SEATED, "1;1;KS 9H;KS 8C;S;10;10", "2 impossible-cards", "decks = 1"),
    ],
)  # fmt: skip
def test_the_dealers_hand(log):
    check(log)


@pytest.mark.parametrize(
    ("rows", "corrected"),
    [
        ("1;1;adjustment;;;;;20;", True),
        ("1;1;adjustment;;;;;;20", True),
        ("1;1;adjustment;;;;;10;", False),
        ("1;1;adjustment;;;;;15;|1;1;adjustment;;;;;5;", True),
        ("1;2;adjustment;;;;;20;", False),
        ("1;1;adjustment;;;;;15;|1;1;double;;;;10;0;15", True),
    ],
)
def test_adjustments_at_its_seat_correct_a_winner_that_was_taken(rows, corrected):
    audit = audit_of(f"{KINDS} adjustment", f"1;1;main;5 6 9;K 8;;10;-10;|{rows}")
    assert [finding.corrected for finding in audit.findings] == [corrected]
