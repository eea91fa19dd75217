"""What practice may ask, the placement check, and a change of house."""

from dataclasses import replace
from random import Random

import pytest

from tests.houses import house
from tests.trainer.course.student import learn, questions, sit, visit_of
from tests.trainer.pupils import guessing, perfect, wrong
from tests.trainer.store.records import practise
from trainer.course.progress import State
from trainer.drills.registry import skills_for
from trainer.session.launch import Launch
from trainer.session.sittings import Plan
from trainer.session.visit import Visit
from trainer.store import Store


@pytest.fixture
def store():
    with Store.open() as opened:
        yield opened


def practice(visit, length=25, **changes):
    met, _ = sit(visit, replace(visit.plan, questions=length, **changes))
    return met


def skills(met):
    return {question.skill for question in questions(met)}


def place(visit, pupil=perfect):
    return sit(visit, visit.plan_for("placement"), pupil)


def test_before_any_lesson_practice_asks_plain_totals_beside_their_rule(store):
    visit = visit_of(store)
    for _ in range(2):
        met = practice(visit, 5)
        assert skills(met) == {"hard-total"}
        assert all("worth its number" in reminder[0] for _, reminder in met)


def test_practice_grows_with_the_units_and_waits_for_those_that_one_builds_on(store):
    visit = visit_of(store)
    learn(visit, "cards", "dealer")
    assert skills(practice(visit)) == {"hard-total"}
    learn(visit, "soft-hands", "deal", "choices")
    assert {"soft-17", "deal-order"} <= set(visit.course().skills)
    assert "plain-win" not in visit.course().skills


def test_a_trainee_who_has_answers_is_asked_everything_and_keeps_those_skills_in_the_course(store):
    practise(store, "Ada", skill="plain-win", drill="payouts")
    visit = visit_of(store)
    assert visit.course().skills == skills_for(visit.house.rules)
    learn(visit, "cards")
    assert visit.course().skills == ("hard-total", "plain-win")


def test_a_named_drill_is_asked_whole_and_opens_nothing_else(store):
    visit = visit_of(store)
    learn(visit, "cards")
    asked = skills(practice(visit, 6, drill="dealer"))
    assert len(asked) > 2 and set(visit.course().skills) == {"hard-total", *asked}


def test_an_experienced_dealer_places_out_of_everything_in_a_short_check(store):
    visit = visit_of(store)
    met, summary = place(visit)
    assert len(met) <= 3 * len(visit.course().steps) and summary.next_unit is None
    assert {step.state for step in visit.course().steps} == {State.PLACED}


@pytest.mark.parametrize("pupil", [wrong, guessing(Random(1))], ids=["wrong", "guessing"])
def test_a_beginner_is_stopped_early_and_placed_out_of_nothing(store, pupil):
    visit = visit_of(store)
    met, summary = place(visit, pupil)
    assert len(met) <= 8 and summary.next_unit == "cards" and not visit.course().skills


def test_one_slip_is_forgiven_but_a_rule_that_is_not_known_is_left_to_learn(store):
    visit, first = visit_of(store), iter([wrong])
    place(visit, lambda q: (wrong if q.skill == "soft-17" else next(first, perfect))(q))
    assert [step.unit.name for step in visit.course().left] == ["dealer"]
    assert "table-drawing" not in visit.course().skills


def test_a_new_house_teaches_only_what_it_changes(store):
    place(visit_of(store, house(base="h17")))
    visit = visit_of(store, house(base="h17", name="Ours", hits_soft_17=False))
    [step] = visit.course().left
    assert (step.unit.name, step.state) == ("dealer", State.CHANGED)
    asked = skills(learn(visit, "dealer"))
    assert "soft-17" in asked and "hard-draw" not in asked
    assert not visit.course().left and not visit_of(store, "h17").course().left


@pytest.mark.parametrize(
    "changes", [{"mode": "exam"}, {"drill": "payouts", "questions": 5}], ids=["exam", "drill"]
)
def test_a_beginner_who_tries_an_exam_or_a_drill_is_still_a_beginner(store, changes):
    visit = visit_of(store)
    sit(visit, replace(visit.plan, **changes), guessing(Random(1)))
    assert not visit.course().experienced and not visit.today().due
    assert skills(practice(visit, 3)) == {"hard-total"}


def test_a_passed_exam_shows_experience(store):
    visit = visit_of(store)
    sit(visit, visit.exam_plan)
    assert visit.course().experienced


@pytest.mark.parametrize(
    ("plan", "warned"),
    [
        (Plan(mode="exam"), True),
        (Plan(mode="sprint"), True),
        (Plan(drill="payouts"), True),
        (Plan(unit="paying"), True),
        (Plan(mode="learn", unit="paying"), True),
        (Plan(mode="learn", unit="soft-hands"), False),
        (Plan(unit="cards"), False),
        (Plan(mode="today"), False),
        (Plan(), False),
    ],
)
def test_the_command_line_warns_one_who_is_part_way_through_before_it_deals(store, plan, warned):
    learn(visit_of(store), "cards")
    visit = Visit(store, Launch(plan, at_once=True, name="Ada"))
    assert (bool(visit.waiting), bool(visit.flow)) == (warned, not warned)
    assert not store.sittings(visit.trainee, "exam")


def test_the_command_line_deals_at_once_to_one_who_has_only_practised(store):
    practice(visit_of(store), 2)
    assert Visit(store, Launch(Plan(drill="payouts"), at_once=True, name="Ada")).flow
