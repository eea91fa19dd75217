from collections import Counter
from itertools import cycle
from random import Random

import pytest

from blackjack.house_file import BUILT_IN, load_house
from support.errors import UpcardError
from tests.trainer.pupils import Clock, guessing, perfect, sit, wrong
from trainer.drills.registry import skills_for
from trainer.drills.skills import DRILLS
from trainer.scores.mastery import readiness_of
from trainer.session.exam import exam_mix
from trainer.session.sittings import Plan, start
from trainer.session.standard import Standard
from trainer.session.terms import set_class
from trainer.store import Store


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def begin(store, clock):
    def begin(name="classic", trainee="Ada", **plan):
        who = store.get_or_add_trainee(trainee)
        return start(store, who, load_house(name), Plan(**{"seed": 1, **plan}), clock)

    return begin


def stored(store):
    with Store.open(store.path, write=False) as other:
        answers = other.recent_answers(other.trainee_named("Ada"), per_skill=1000)
    return [answer for own in answers.values() for answer in own]


def asked(results):
    return [result.question.fields for result in results]


def test_each_answer_is_committed_before_the_next_question(store, begin):
    run = begin(drill="payouts")
    for count, pupil in enumerate([perfect, wrong, perfect], start=1):
        run.answer(pupil(run.next_question()), 1500)
        assert len(stored(store)) == count
    assert sorted(answer.correct for answer in stored(store)) == [False, True, True]
    assert run.finish().headline.startswith("2 of 3 right")


def test_a_typo_is_not_graded_and_an_answer_counts_once(store, begin):
    run = begin(drill="totals")
    question = run.next_question()
    assert run.answer("1w", 900) is None and stored(store) == []
    assert run.answer(perfect(question), 900).correct
    assert run.answer(perfect(question), 900) is None and len(stored(store)) == 1


def test_after_a_pause_the_same_skill_is_dealt_with_new_cards(begin):
    run = begin()
    first, second = run.next_question(), run.next_question()
    assert first.skill == second.skill and first.fields != second.fields


def test_the_same_seed_and_history_give_the_same_questions(begin):
    first, second = (asked(sit(begin(trainee=name, questions=30), perfect)) for name in "AB")
    assert first == second
    assert asked(sit(begin(trainee="C", questions=30, seed=2), perfect)) != first


def test_practice_mixes_every_drill_that_the_house_has(begin):
    results = sit(begin("h17", questions=150), perfect)
    assert {result.question.drill for result in results} == set(DRILLS)


def test_practice_climbs_the_levels_and_remembers_them_for_that_house(begin):
    levels = [result.question.level for result in sit(begin(drill="chips", questions=60), perfect)]
    assert levels[:5] == [1] * 5 and levels[-5:] == [3] * 5
    assert begin(drill="chips").next_question().level == 3
    assert begin("h17", drill="chips").next_question().level == 1
    assert begin(drill="chips", level=2).next_question().level == 2


def test_a_trainee_weak_at_one_skill_gets_it_three_times_as_often_across_sittings(begin):
    rng, skills, turns = Random(1), skills_for(load_house("classic")), cycle((wrong, perfect))

    def pupil(question):
        if question.skill == "natural-odd-bet":
            return next(turns)(question)
        return (wrong if rng.random() < 0.05 else perfect)(question)

    results = [one for seed in range(4) for one in sit(begin(seed=seed, questions=100), pupil)]
    counts = Counter(result.question.skill for result in results)
    assert counts["natural-odd-bet"] >= 3 * len(results) / len(skills)
    assert set(counts) == set(skills)


def test_a_drill_that_the_house_lacks_is_refused_with_nothing_stored(store, begin):
    with pytest.raises(UpcardError, match="the house classic offers no side bets"):
        begin(drill="side-bets")
    assert store.sittings(store.trainee_named("Ada"), "practice") == []


def test_a_wrong_step_at_the_table_is_corrected_and_the_round_goes_on(begin):
    good, bad = (
        sit(begin(trainee=pupil.__name__, drill="table", seats=7, questions=1), pupil)
        for pupil in (perfect, wrong)
    )
    assert len(good[-1].question.scene.seats) == 7
    assert [one.question.scene for one in good[:16]] == [one.question.scene for one in bad[:16]]
    assert asked(good) == asked(bad) and not any(one.correct for one in bad)


def test_the_tables_pace_is_in_hands_an_hour(begin):
    run = begin(drill="table", seats=2, questions=1)
    steps = []
    while question := run.next_question():
        assert run.progress.pace is None
        steps.append(run.answer(perfect(question), 2000))
    hands = sum(len(seat.hands) for seat in steps[-1].question.scene.seats)
    assert run.progress.pace.hands_an_hour == round(hands * 3600 / (2 * len(steps)))
    assert "hands an hour" in run.finish().headline


def test_a_round_with_a_pause_in_it_does_not_count_towards_the_pace(begin):
    run = begin(drill="table", seats=2, questions=1)
    run.next_question()
    sit(run, perfect)
    assert run.progress.done == 1 and run.progress.pace is None


def sprint(run, clock, *pupils):
    for pupil in pupils:
        sit(run, pupil, most=1)
    clock.now += 60
    assert run.next_question() is None
    return run.finish()


def test_a_sprint_is_against_the_best_for_its_drill_level_and_house(begin, clock):
    def totals(name="classic", drill="totals", **plan):
        return begin(name, mode="sprint", drill=drill, **plan)

    first = sprint(totals(), clock, perfect, perfect, perfect, wrong)
    assert (first.headline, first.new_best) == ("Score 2: a personal best.", True)
    assert sprint(totals(), clock, perfect).headline == "Score 1. Your best is 2."
    assert sprint(totals(), clock, *[perfect] * 3).headline.endswith("best (it was 2).")
    others = totals("h17"), totals(level=2), totals(drill="dealer")
    assert [run.progress.best for run in (totals(), *others)] == [3, None, None, None]


def test_a_sprint_scores_nothing_after_the_minute_or_when_stopped_early(store, begin, clock):
    run = begin(mode="sprint", drill="dealer")
    question = run.next_question()
    clock.now += 61
    assert run.answer(perfect(question), 61_000).correct and run.progress.score == 0
    stopped = begin(mode="sprint", drill="dealer")
    sit(stopped, perfect, most=5)
    assert "no score" in stopped.finish().headline
    assert not begin(mode="sprint", drill="dealer").progress.best
    assert len(stored(store)) == 6


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_perfect_trainee_passes_the_exam_and_a_guessing_one_fails(store, begin, name):
    for pupil in (perfect, guessing(Random(1))):
        run = begin(name, mode="exam")
        drills = Counter(result.question.drill for result in sit(run, pupil))
        assert run.finish().passed is (pupil is perfect)
        assert drills.total() == 50 and ("side-bets" in drills) == bool(load_house(name).side_bets)
    exams = store.sittings(store.trainee_named("Ada"), "exam")
    assert [exam.passed for exam in exams] == [True, False]
    assert exams[1].correct < 25


@pytest.mark.parametrize(
    ("misses", "pace", "headline"),
    [
        (2, 1, "Passed: 18 of 20 right, in 100% of the target time. Pass one more exam to be ready."),
        (3, 1, "Not passed: 17 of 20 right, in 100% of the target time; 18 right are needed."),
        (0, 1.001, "Not passed: 20 of 20 right, in 101% of the target time; the time allowed is 100%."),
    ],
)  # fmt: skip
def test_the_pass_mark_is_for_accuracy_and_pace(store, begin, misses, pace, headline):
    set_class(store, Standard(questions=20), "class.toml")
    run = begin(mode="exam", standard=Standard(questions=20), seed=None)
    sit(run, wrong, most=misses, pace=pace)
    sit(run, perfect, pace=pace)
    assert run.finish().headline == headline


def test_a_pass_says_how_far_the_trainee_is_from_ready(store, begin):
    set_class(store, Standard(questions=4), "class.toml")
    said = []
    for pupil in (perfect, wrong, perfect, perfect):
        run = begin(mode="exam", standard=Standard(questions=4), seed=None)
        sit(run, pupil)
        said.append(run.finish().headline.partition(". ")[2])
    one_more = "Pass one more exam to be ready."
    assert said == [one_more, "", one_more, "You have passed two in a row, so you are ready."]


def test_the_exams_mix_is_fixed_and_its_cards_are_fresh(begin):
    first, second = (sit(begin(mode="exam"), pupil) for pupil in (perfect, wrong))
    assert [one.question.drill for one in first] == [one.question.drill for one in second]
    assert {one.question.level for one in first + second} == {3}
    assert not any(fields in asked(second) for fields in asked(first))


def test_a_drill_that_the_house_lacks_gives_its_share_of_the_exam_to_the_others():
    standard = Standard(questions=10, mix={"totals": 2, "payouts": 1, "side-bets": 2})
    assert exam_mix(standard, load_house("h17")) == {"totals": 4, "payouts": 2, "side-bets": 4}
    assert exam_mix(standard, load_house("classic")) == {"totals": 7, "payouts": 3}


def test_an_exam_has_no_way_round_a_question(begin):
    run = begin(mode="exam")
    assert run.next_question() is run.next_question()
    assert not run.coaches and not run.can_pause


@pytest.mark.parametrize("finished", [True, False])
def test_an_abandoned_exam_is_recorded_with_its_answers(store, begin, finished):
    run = begin(mode="exam")
    sit(run, perfect, most=49)
    if finished:
        assert run.finish().headline == "Abandoned after 49 of 50 questions."
    [exam] = store.sittings(store.trainee_named("Ada"), "exam")
    assert (exam.finished, exam.passed, exam.answers) == (None, None, 49)


def test_an_exam_is_marked_with_its_last_answer(store, begin):
    sit(begin(mode="exam", questions=3, drill="totals"), perfect)
    [exam] = store.sittings(store.trainee_named("Ada"), "exam")
    assert exam.passed
    assert exam.standard == (
        "Mock exam: 3 questions at level 3, 90% right, within 100% of the target time, totals only"
    )


@pytest.mark.parametrize(
    ("flags", "mock"),
    [({}, False), ({"questions": 9}, False), ({"level": 3}, False), ({"questions": 5}, True), ({"level": 1}, True), ({"drill": "totals"}, True), ({"seed": 0}, True)],
)  # fmt: skip
def test_an_exam_eased_by_flags_makes_no_one_ready(store, begin, flags, mock):
    for _ in range(2):
        run = begin(mode="exam", standard=Standard(questions=6, level=2), **{"seed": None} | flags)
        sit(run, perfect)
        assert run.finish().passed and ("A mock exam" in run.finish().headline) == mock
    assert readiness_of(store.sittings(store.trainee_named("Ada"), "exam")).ready != mock
