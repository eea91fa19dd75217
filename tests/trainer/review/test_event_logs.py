"""Replaying and drilling the findings of a log that is not a row for each hand."""

import json
from dataclasses import replace

import pytest

from audit.codes import CODES
from audit.reading.preview import preview
from blackjack.house import CLASSIC
from support.errors import UpcardError
from tests.audit.logs import audited, command
from tests.audit.reading.shapes.test_events import DEAL, PLAYED, RETURNED, log
from trainer.drills.from_log.questions import can_drill, dealer_errors, dealt_again
from trainer.review.replay import frames_of

LATE_BET = "b1 10,1 KS,b2 50,2 9H,d 10D,1 9C,2 7C,d 8S,1 stand,2 stand,p1 20"
LOSER_LEFT = f"{DEAL},1 stand,2 stand,p2 10,p1 20"


def found(*rounds):
    return list(audited(log(*rounds), layout=RETURNED).findings)


def test_no_kind_of_finding_breaks_the_drill():
    (finding,) = found(LOSER_LEFT)
    drilled = {code for code in CODES if can_drill(replace(finding, code=code))}
    assert "overpaid" in drilled and not drilled & {"late-bet", "unshuffled-cards"}


def test_a_late_bet_is_passed_over_and_the_other_errors_are_drilled(tmp_path):
    (path := tmp_path / "events.jsonl").write_bytes(log(LATE_BET, LOSER_LEFT, *[PLAYED] * 5))
    assert [one.expected for one in dealt_again(dealer_errors(path, CLASSIC, None), 1)] == ["take"]
    path.write_bytes(log(LATE_BET, *[PLAYED] * 5))
    with pytest.raises(UpcardError, match="nothing to drill: the 1 error by a dealer cannot be"):
        dealer_errors(path, CLASSIC, None)


def test_of_hands_on_one_line_the_wrong_one_is_drilled():
    seats = [
        {"seat": 1, "cards": ["9S", "KD"], "bet": 25, "net": 25},
        {"seat": 2, "cards": ["7S", "KH"], "bet": 10, "net": 0},
    ]
    text = json.dumps({"roundId": 7, "dealer": {"cards": ["8H", "10C"]}, "seats": seats})
    (finding,) = audited(text).findings
    (question,) = dealt_again([finding], 1)
    assert finding.own_hand is finding.replay.hands[1]
    assert (question.expected, question.scene.seats[0].number) == ("take", 2)


def test_a_replay_does_not_say_that_a_late_bet_was_down_in_time():
    first = frames_of(found(LATE_BET)[0], lambda hand: False)[0]
    assert "changed after the first card" in first.said and first.scene.turn == 2


def test_one_payout_for_a_whole_split_is_not_shown_as_one_hands():
    (finding,) = found("b1 10,1 AS,d 10D,1 AC,d 8H,1 split,1 KD,1 5D,p1 25")
    hand = frames_of(finding, lambda hand: True)[-1].scene.seats[0].hands[0]
    assert hand.caption == "whole split, due: 0.00, net +5.00"


def test_the_columns_of_events_are_not_offered_as_those_of_hands(tmp_path):
    for form in ("csv", "events"):
        command("simulate", "--rounds", 9, "--seed", 1, "--format", form, "--out", tmp_path / form)
    assert preview(str(tmp_path / "csv")) and not preview(str(tmp_path / "events"))
