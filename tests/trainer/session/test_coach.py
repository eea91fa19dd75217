from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from random import Random

import pytest

from blackjack.house_file import load_house
from tests.trainer.session.learners import MODELS, coached, questions_needed, uniform
from trainer.drills.registry import skills_for
from trainer.session.coach import Coach, Mark, chance_of_weakness
from trainer.store import Answer

EVERYTHING = skills_for(load_house("h17"))
RIGHT, MISSED, SLOW = (True, 0.7), (False, 0.7), (True, 2.0)


def practise(skills, marking, turns, seed=1):
    rng = Random(seed)
    coach, asked = Coach(skills, {}, rng), []
    for _ in range(turns):
        asked.append(skill := coach.next_skill())
        coach.note(skill, Mark(coach.level(skill), *marking(skill, rng)))
    return asked


def weak_at(weak):
    return lambda skill, rng: (rng.random() < (0.5 if skill == weak else 0.95), 0.7)


def longest_wait(asked, skill):
    turns = [-1, *(turn for turn, one in enumerate(asked) if one == skill), len(asked)]
    return max(later - earlier for earlier, later in pairwise(turns))


@pytest.mark.parametrize("weak", ["soft-total", "natural-odd-bet", "21-plus-3", "deal-order"])
def test_a_weak_skill_comes_three_times_as_often_and_none_starves(weak):
    asked = practise(EVERYTHING, weak_at(weak), 1000, seed=weak)
    assert asked.count(weak) >= 3 * len(asked) / len(EVERYTHING)
    assert max(longest_wait(asked, skill) for skill in EVERYTHING) <= 5 * len(EVERYTHING)


@pytest.mark.parametrize("drill", ["totals", "dealer", "payouts"])
def test_the_same_holds_within_a_drill_of_six_skills_or_more(drill):
    skills = skills_for(load_house("h17"), drill)
    asked = practise(skills, weak_at(skills[1]), 1000)
    assert asked.count(skills[1]) >= 3 * len(asked) / len(skills)
    assert max(longest_wait(asked, skill) for skill in skills) <= 5 * len(skills)


def test_no_skill_starves_even_when_every_answer_is_wrong():
    asked = practise(EVERYTHING, lambda skill, rng: MISSED, 2000)
    assert max(longest_wait(asked, skill) for skill in EVERYTHING) <= 6 * len(EVERYTHING)


def test_a_slow_skill_comes_more_often_than_any_other():
    asked = practise(EVERYTHING, lambda skill, rng: SLOW if skill == "long-hand" else RIGHT, 1000)
    (first, times), (_, next_times) = Counter(asked).most_common(2)
    assert first == "long-hand" and times > 2 * next_times


@pytest.mark.parametrize("seed", range(10))
def test_a_missed_skill_comes_back_within_four_questions(seed):
    marks = iter([MISSED])
    missed, *later = practise(EVERYTHING, lambda skill, rng: next(marks, RIGHT), 5, seed)
    assert missed in later


def test_a_weak_skill_is_not_asked_over_and_over():
    skills = skills_for(load_house("h17"), "dealer")
    asked = practise(skills, weak_at(skills[0]), 500)
    assert asked.count(skills[0]) < 0.75 * len(asked)
    asked = practise(EVERYTHING, lambda skill, rng: SLOW if skill == "soft-17" else RIGHT, 500)
    assert all(one != following for one, following in pairwise(asked))


def test_one_skill_alone_is_asked_every_time():
    assert practise(["soft-17"], weak_at("soft-17"), 60) == ["soft-17"] * 60


def test_a_slip_is_no_weakness_but_a_few_right_answers_do_not_clear_one():
    right, shaky = (True,), (False, True, False, False, True, False)
    assert chance_of_weakness(right * 20 + (False,)) < 0.1
    assert chance_of_weakness(shaky + right * 5) > 0.9
    assert chance_of_weakness(shaky + right * 30) < 0.1
    assert chance_of_weakness((True, False) * 20) > 0.9


@pytest.mark.parametrize("name", ["steady", "forgetful"])
def test_simulated_learners_need_far_fewer_questions_than_with_uniform_drilling(name):
    ours, theirs = (
        sum(questions_needed(MODELS[name], EVERYTHING, 0.1, teacher, seed) for seed in range(5))
        for teacher in (coached, uniform)
    )
    assert ours < 0.5 * theirs


def level_after(*runs):
    """Each run is (how many, level, right or not, pace), as the store would give them back."""
    marks = [run[1:] for run in runs for _ in range(run[0])][-30:]
    start = datetime(2026, 1, 1, tzinfo=UTC)
    history = [
        Answer("soft-17", level, right, round(1000 * pace), 1000, None, start + timedelta(number))
        for number, (level, right, pace) in enumerate(marks)
    ]
    return Coach(["soft-17"], {"soft-17": history}, Random(1)).level("soft-17")


def test_five_right_and_on_pace_raise_the_level_and_three_misses_lower_it():
    assert level_after() == level_after((4, 1, *RIGHT)) == level_after((9, 1, *SLOW)) == 1
    assert level_after((5, 1, *RIGHT)) == 2
    assert level_after((5, 1, *RIGHT), (5, 2, *RIGHT)) == level_after((40, 3, *RIGHT)) == 3
    assert level_after((5, 1, *RIGHT), (2, 2, *MISSED)) == 2
    assert level_after((5, 1, *RIGHT), (3, 2, *MISSED)) == level_after((9, 1, *MISSED)) == 1


def test_an_easy_sprint_or_a_hard_exam_does_not_move_the_level():
    assert level_after((5, 1, *RIGHT), (5, 2, *RIGHT), (10, 1, *RIGHT)) == 3
    assert level_after((30, 3, *RIGHT), (10, 1, *RIGHT)) == 3
    assert level_after((1, 3, *RIGHT)) == 1
    assert level_after((5, 1, *RIGHT), (3, 3, *MISSED)) == 2
