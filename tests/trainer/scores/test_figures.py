"""Mastery, readiness, weakness and trends, worked by hand."""

from dataclasses import replace

import pytest

from blackjack.house import CLASSIC
from blackjack.house_file import load_house
from tests.trainer.store.records import attempt, moment, practise, sit_exam, sprint
from trainer.scores import words
from trainer.scores.classroom import class_scores
from trainer.scores.standing import standing_of
from trainer.scores.trainee import trainee_scores
from trainer.store import Store


@pytest.fixture
def store():
    with Store.open() as opened:
        yield opened


def scores(store, name="Ada", **how):
    return trainee_scores(store, store.trainee_named(name), **how)


def mastery(store, **how):
    return scores(store, **how).skills["soft-total"].mastery


@pytest.mark.parametrize(
    ("right", "wrong", "changes", "verdict"),
    [
        (27, 3, {}, "mastered"),
        (26, 4, {}, "inaccurate"),
        (29, 0, {}, "too-few"),
        (27, 50, {}, "mastered"),  # only the last thirty count
        (30, 0, {"milliseconds": 3000}, "mastered"),
        (30, 0, {"milliseconds": 3001}, "slow"),
        (26, 4, {"milliseconds": 9000}, "inaccurate"),
        (99, 0, {"level": 2}, "too-few"),
    ],
)
def test_mastery(store, right, wrong, changes, verdict):
    practise(store, "Ada", right, wrong, **changes)
    assert mastery(store) == verdict


def test_mastery_is_lost_by_later_misses_but_not_by_easier_practice(store):
    practise(store, "Ada", 30)
    practise(store, "Ada", 0, 10, level=1)
    assert mastery(store) == "mastered"
    practise(store, "Ada", 0, 4)
    assert mastery(store) == "inaccurate"


def test_mastery_belongs_to_the_present_rules_whatever_their_name(store):
    ada = practise(store, "Ada", 30)
    store.remember_house(ada, load_house("h17"), "h17")
    assert mastery(store) == "too-few"
    assert mastery(store, house=replace(CLASSIC, name="Riverside")) == "mastered"


def test_since_narrows_the_figures_but_not_mastery_or_readiness(store):
    practise(store, "Ada", 30)
    sit_exam(store, "Ada", True)
    sit_exam(store, "Ada", True)
    practise(store, "Ada", 1, 1, day=5)
    found = scores(store, since=moment(4))
    assert (found.figures.answers, found.figures.accuracy, found.exams) == (2, 50, [])
    assert (found.mastered, found.readiness.ready) == (1, True)


@pytest.mark.parametrize(
    ("exams", "readiness"),
    [
        ([], (0, 0, 2)),
        ([True], (1, 1, 1)),
        ([True, True], (2, 2, 0)),
        ([False, None, True, True], (4, 2, 0)),
        ([True, True, False], (3, 2, 2)),
        ([True, False, True], (3, 2, 1)),
        ([True, True, None], (3, 2, 2)),
    ],
)
def test_ready_means_that_the_last_two_exams_passed(store, exams, readiness):
    practise(store, "Ada")
    for passed in exams:
        sit_exam(store, "Ada", passed)
    assert scores(store).readiness == readiness


def test_a_mock_exam_does_not_make_anyone_ready(store):
    ada = practise(store, "Ada")
    for _ in range(2):
        exam = store.start_sitting(ada, CLASSIC, "exam", mock=True)
        store.finish_sitting(exam, pace_percent=50, passed=True)
    assert (scores(store).readiness, len(scores(store).exams)) == ((0, 0, 2), 2)


def test_time_is_a_median_and_accuracy_is_never_rounded_up(store):
    for time in (1000, 2000, 600_000):
        practise(store, "Ada", 1, milliseconds=time)
    assert scores(store).figures == (3, 3, 2000, 3000, 67, 3)
    practise(store, "Bo", 179, 21)
    assert scores(store, "Bo").figures.accuracy == 89


def test_a_trend_is_by_day_once_there_are_three(store):
    practise(store, "Ada", 20, 5)
    unit, periods = scores(store).trend
    assert (unit, [own[:2] for _, own in periods]) == ("10 answers", [(5, 0), (10, 10), (10, 10)])
    practise(store, "Ada", 1, 1, day=1)
    practise(store, "Ada", 3, 1, day=4)
    unit, periods = scores(store).trend
    assert (unit, [own.accuracy for _, own in periods]) == ("day", [80, 50, 75])


def test_a_few_answers_left_over_are_no_period_of_their_own(store):
    practise(store, "Ada", 20, 1)
    assert [own[:2] for _, own in scores(store).trend.periods] == [(11, 10), (10, 10)]


def test_a_best_is_kept_for_each_drill_and_level(store):
    for score, level in ((12, 1), (17, 1), (None, 1), (9, 1), (4, 2)):
        sprint(store, "Ada", score, level=level)
    assert [(best.level, best.score) for best in scores(store).bests] == [(1, 17), (2, 4)]


def test_the_classs_weakest_skills_name_who_is_behind(store):
    practise(store, "Ada", 500, skill="soft-17")
    practise(store, "Bo", 0, 10, skill="soft-17")
    practise(store, "Cy", 10, 10, skill="soft-17")
    practise(store, "Ada", 10, skill="even-money", milliseconds=9000)
    practise(store, "Bo", 10, skill="hard-total")
    practise(store, "Cy", 0, 4, skill="split-21")  # too few to tell
    weakest = [(one.name, one.lately.accuracy, one.behind) for one in class_scores(store).weakest]
    # Ada's 500 count as 30: 40 of 60.
    assert weakest == [("soft-17", 66, ["Bo", "Cy"]), ("even-money", 100, ["Ada"])]


@pytest.mark.parametrize("mode", ["learn", "placement"])
def test_time_spent_with_no_clock_shown_is_left_out_of_pace(store, mode):
    ada = store.get_or_add_trainee("Ada")
    lesson = store.start_sitting(ada, CLASSIC, mode, at=moment())
    store.record(*(attempt(lesson, level=1, milliseconds=40_000) for _ in range(6)))
    figures = class_scores(store).figures
    assert (figures.answers, words.pace(figures)) == (6, words.NOTHING)
    assert not scores(store).work_on and not scores(store).trend.timed.periods
    practise(store, "Ada", milliseconds=4500)
    for figures in (class_scores(store).figures, standing_of(store, ada, CLASSIC).lately):
        assert (figures.answers, figures.pace, figures.weak) == (7, 150, False)
