"""Which other readings of a round are tried at all. One too many can excuse a real error."""

from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from audit.checks.faults import Fault
from audit.checks.other_readings import fairest, rereadings
from audit.checks.rounds import RoundChecks
from audit.codes import UNEXPLAINED
from blackjack.actions import Action
from blackjack.money import money
from tests.audit.checks.short_logs import SEATED, audit_of

ROW = "p d actions bet net"
WRONG = Fault("overpaid", "", cause=UNEXPLAINED)


def as_read(header, rows):
    """The log's one round, and the checks that it was given to."""
    with patch.object(RoundChecks, "check", autospec=True, side_effect=RoundChecks.check) as check:
        audit_of(header, rows)
    checks, round_ = check.call_args.args
    return round_, checks


def offered(header, rows, **notation):
    """The other readings of a round whose first row is wrong."""
    round_, checks = as_read(header, rows)
    faults = [(round_.rows[0], WRONG)]
    return list(rereadings(round_, faults, replace(checks.notation, **notation)))


def rows_offered(header, rows, **notation):
    return [row for other in offered(header, rows, **notation) for row in other.round_.rows]


def test_only_the_row_at_fault_is_read_again_where_there_are_no_seats():
    others = offered(f"round {ROW} note", "1;K 6;K 8;S;10;-5;surr|1;K 5;K 8;S;10;-10;surr")
    assert [list(other.doubts) for other in others] == [[2]]


def test_the_dealers_cards_are_spelt_one_way_for_the_whole_round():
    others = offered(SEATED, "1;1;K 9;\u0422 8;S;10;10|1;2;K Q;\u0422 8;S;10;10")
    assert {len({row.dealer for row in other.round_.rows}) for other in others} == {1}


def test_a_hand_of_two_cards_does_not_repeat_the_pair():
    assert not offered(SEATED, "1;1;8 8 K;K 7;P H;10;10|1;1;8 8;K 7;P S;10;-10")


def test_a_boxs_double_is_put_only_on_a_hand_of_three_cards():
    (other,) = offered(SEATED, "1;1;8 3 9;K 7;P D;10;20|1;1;8 K;K 7;P D;10;10")
    assert [Action.DOUBLE in row.moves.actions[0] for row in other.round_.rows] == [True, False]


def test_a_second_wager_that_stays_on_the_first_hand_has_no_double_to_move():
    hand = "1;1;8 3 9 / 8 2 7;K 7;split dbl;10;10"
    rows = rows_offered(f"{SEATED} wager_type", f"{hand};behind|{hand};main")
    assert {row.moves.unplaced_doubles for row in rows if len(row.hands) == 1} == {False}


@pytest.mark.parametrize(
    ("bet", "may_include"), [("10 + 10", {Action.SPLIT}), ("10", {Action.DOUBLE})]
)
def test_a_splits_bet_is_halved_only_if_it_may_be_that_of_both_hands(bet, may_include):
    assert not offered(ROW, f"8 K / 8 A;K 7;P;{bet};10", bet_may_include=frozenset(may_include))


def test_a_noted_amount_above_the_bet_is_no_stake():
    rows = rows_offered(f"{ROW} note", "K 9;A 7;S;10;0;ins 3, cash 500")
    assert {row.wagers.insurance for row in rows} == {None, money(3)}


def test_a_note_of_a_surrender_puts_no_double_on_a_split():
    assert not offered(f"{ROW} note", "8 3 9 / 8 K;K 7;P H S / P S;10;30;surrendered")


def test_a_note_of_a_double_leaves_a_redouble_as_it_is():
    rows = rows_offered(f"{ROW} note", "2 3 4 K;K 7;D D;10;0;dbl 5")
    assert {row.moves.actions for row in rows} == {((Action.DOUBLE,) * 2,)}


def test_a_result_that_cannot_be_read_is_no_rescue_of_a_hand_that_stood():
    rows = rows_offered(f"{ROW} result", "K 6;K 8;S;10;-3;zzz")
    offers = {row.moves.actions[0] for row in rows}
    assert (Action.SURRENDER,) in offers and (Action.STAND, Action.SURRENDER) not in offers


def test_lettered_seats_are_split_once():
    rows = rows_offered(SEATED, "1;3a;8 K;K 7;P;10;10|1;3b;8 9;K 7;S;10;0")
    assert {row.moves.actions[0].count(Action.SPLIT) for row in rows} == {1}


def test_insurance_that_was_lost_was_not_paid_with_its_stake():
    rows = rows_offered(f"{ROW} insurance", "K 9;A 7;S;10;10;5 lost")
    assert {dict(row.wagers.own_nets)["insurance"] for row in rows} == {money(-5)}


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("round seat p d bet net", "1;1;K 7;K 8;10;10|1;2;K 9;K ?;10;10"),
        ("round seat p dealer_up dt bet net", "1;1;K 7;K;18;10;10"),
    ],
)
def test_a_record_that_only_says_less_gives_the_dealer_no_other_hand(header, rows):
    assert not offered(header, rows)


def test_where_no_move_is_supposed_a_named_fault_is_likelier_than_an_unexplained_one():
    round_, checks = as_read(ROW, "\u0422 9;K 8;S;10;3")

    def judge(reading):
        fault = WRONG if reading == round_ else Fault("illegal-action", "")
        return SimpleNamespace(faults=lambda: iter([(reading.rows[0], fault)]))

    judged, _, _ = fairest(round_, judge(round_), judge, checks.notation)
    assert [fault.code for _, fault in judged.faults()] == ["illegal-action"]


@pytest.mark.parametrize(("dealer", "together"), [("A K", True), ("K 9", False)])
def test_a_split_is_settled_as_a_whole_only_against_a_blackjack(dealer, together):
    round_, checks = as_read(SEATED, f"1;1;8 K;{dealer};P;10;-10|1;1;8 9;{dealer};P;10;-10")
    assert checks.as_written(round_).boxes[0].as_a_whole == together


def test_two_bets_on_the_same_cards_are_two_bettors_at_the_first_reading():
    round_, checks = as_read(f"{SEATED} hand", "1;1;K 9;K 8;S;10;10;1|1;1;K 9;K 8;S;20;20;2")
    assert [box.box.split for box in checks.as_written(round_).boxes] == [False, False]
