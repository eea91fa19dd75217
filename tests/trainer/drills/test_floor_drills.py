"""What the floor drills must do beyond what `test_every_drill.py` asks of every drill."""

from collections import Counter
from random import Random

import pytest

from blackjack.house_file import load_house
from blackjack.money import money
from tests.blackjack.floor.houses import with_floor
from tests.houses import house
from tests.trainer import pupils
from trainer.drills.answers import read_call, read_count
from trainer.drills.registry import make_question, skills_for

H17 = load_house("h17")
FLOOR_SKILLS = [
    *(skill for drill in ("cash", "calls", "irregularities") for skill in skills_for(H17, drill)),
    "toke-payout",
]


def asked(skill, level=3, count=1, rules=H17):
    rng = Random(skill)
    return [make_question(skill, level, rules, rng) for _ in range(count)]


@pytest.mark.parametrize("level", [1, 3])
@pytest.mark.parametrize("skill", FLOOR_SKILLS)
def test_each_skill_is_varied_and_has_no_answer_that_is_usually_right(skill, level):
    questions = asked(skill, level, 150)
    assert max(Counter(one.expected for one in questions).values()) <= 0.6 * len(questions)
    assert len({(one.prompt, one.scene) for one in questions}) >= 15


def test_a_colour_up_in_small_chips_is_wrong_and_says_why():
    (question,) = asked("colour-up")
    grade = question.grade(" ".join(chip.short for pile in question.scene.stacks for chip in pile))
    assert not grade.correct and "larger chips fit" in grade.note
    assert question.grade(pupils.perfect(question)).correct


def test_a_toke_without_its_stake_is_told_so():
    for question in asked("toke-payout", 1, 30):
        if question.code == "toke-box" and question.expected != "0.00":
            winnings = money(question.expected) - question.scene.seats[0].wagers[0].stake
            assert "The stake goes in too" in question.grade(str(winnings)).note
            return
    pytest.fail("no winning toke was asked")


def test_a_house_without_tokes_or_thresholds_is_not_asked_about_them():
    quiet = dict.fromkeys(("call_bet_from", "hit_hard_17", "double_hard_12", "split_tens"), "none")
    lacks = set(skills_for(H17)) - set(skills_for(with_floor(H17, tokes="none", **quiet)))
    assert lacks == {"toke-payout", "table-tokes", "call-bet", "call-play"}


def test_an_empty_spot_does_not_give_a_late_bet_away():
    questions = asked("bet-watch", 2, 60)
    empty = [one for one in questions if len(one.frames[0].stakes()) < len(one.scene.seats)]
    assert len({one.expected for one in empty}) == 4


def test_only_the_top_level_hides_the_amounts_and_a_miss_shows_them():
    assert not any(one.scene.chips_only for n in (1, 2) for one in asked("plain-win", n, 10))
    for question in asked("bet-watch", 3, 10):
        assert all(scene.chips_only for scene in (*question.frames, question.scene))
        assert not question.solution.chips_only


def test_numbers_can_be_kept_and_then_no_time_is_allowed_for_reading_chips():
    (question,) = asked("natural-odd-bet")
    numbered = question.with_numbers()
    assert question.scene.chips_only and not numbered.scene.chips_only
    assert numbered.effort == 100 < question.effort
    assert numbered.with_numbers() == numbered and numbered.expected == question.expected


@pytest.mark.parametrize("chips", [(1, 5, 25, 50), (1,)])
def test_chips_with_no_colour_or_too_many_to_draw_keep_their_numbers(chips):
    rules = house(chips=chips, min_bet=20)
    assert not any(one.scene.chips_only for one in asked("plain-win", 3, 10, rules))


@pytest.mark.parametrize("text", ["too many", "Too Many", "break", "toomany"])
def test_other_words_for_a_bust(text):
    assert read_call(text) == read_call("bust")
    assert read_call(f"24, {text}") == read_call(f"{text} 24") == read_call("24")
    assert read_call(f"20 {text}") is None


@pytest.mark.parametrize("text", ["", "4.5", "-4", "four", "9" * 7])
def test_a_count_is_a_whole_number(text):
    assert read_count(text) is None
