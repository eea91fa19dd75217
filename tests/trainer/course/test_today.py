"""Today's session, the streak and the countdown."""

from datetime import date, datetime, time, timedelta

import pytest

from support.errors import UpcardError
from tests.trainer.course.student import learn, questions, sit, visit_of
from tests.trainer.store.records import practise
from trainer.course.today import due_skills, streak
from trainer.scores.standing import countdown_of, standing_of
from trainer.session.visit import audition_date
from trainer.store import Answer, Store
from trainer.store.course import Work

DAY = date(2026, 3, 20)


@pytest.fixture
def store():
    with Store.open() as opened:
        yield opened


def ago(days):
    return datetime.combine(DAY - timedelta(days=days), time(12)).astimezone()


def answers(*days, last_right=True):
    marks = [True] * (len(days) - 1) + [last_right]
    return [Answer("", 1, ok, 1, 1, None, ago(day)) for day, ok in zip(days, marks, strict=True)]


def test_a_skill_rests_longer_after_each_good_day():
    history = {
        "today": answers(0),
        "yesterday": answers(1),
        "two good days": answers(2, 1),
        "three good days, rested": answers(12, 10, 8),
        "five good days": answers(30, 25, 20, 15, 13),
        "missed": answers(5, 0, last_right=False),
    }
    due = due_skills([*history, "new"], history, DAY)
    assert due == ("missed", "new", "three good days, rested", "yesterday")


@pytest.mark.parametrize(
    ("work", "days"),
    [
        ([], 0),
        ([(0, 20), (1, 20), (2, 20)], 3),
        ([(1, 20), (2, 20)], 2),
        ([(0, 3), (1, 12), (1, 8), (2, 19), (3, 50)], 1),
        ([(0, 20), (2, 20)], 1),
        ([(2, 20), (3, 20)], 0),
        ([(-4, 20), (0, 20)], 1),
    ],
)
def test_a_streak_is_the_days_in_a_row_with_enough_work(work, days):
    assert streak([Work(ago(day), "practice", count, False) for day, count in work], DAY) == days


def test_todays_session_has_a_finish_line_and_goes_on_from_where_it_stopped(store):
    visit = visit_of(store)
    with pytest.raises(UpcardError, match="first lesson"):
        visit.begin(visit.plan_for("today"))
    learn(visit, "cards", "soft-hands")
    length = visit.today().questions
    assert "left" in sit(visit, visit.plan_for("today"), most=10)[1].headline
    assert (visit.today().questions, visit.today().done) == (length - 10, False)
    met, summary = sit(visit, visit.plan_for("today"))
    assert len(met) == length - 10 and summary.headline.endswith("Your streak is 1 day.")
    assert visit.today().done


def test_it_takes_about_ten_minutes_and_begins_with_what_is_due(store):
    visit = visit_of(store)
    practise(store, "Ada", right=0, wrong=1, skill="soft-17", house=visit.house.rules)
    assert visit.today().minutes == 10
    assert questions(sit(visit, visit.plan_for("today"), most=1)[0])[0].skill == "soft-17"


def test_the_countdown_says_what_is_left(store):
    visit = visit_of(store)
    visit.set_audition(audition_date("9", DAY))
    standing, course = standing_of(store, visit.trainee, visit.house.rules), visit.course()
    units = len(course.steps)
    to_do = [f"Learn {units} units, {-(-units // 6)} a day", "Pass 2 exams"]
    assert countdown_of(visit.trainee, course, standing, DAY) == (9, to_do)
    assert countdown_of(visit.trainee, course, standing, DAY + timedelta(days=10)) is None


@pytest.mark.parametrize("text", ["soon", "2026-03-19", "2026-02-30", "-3", "99999999999", "²"])
def test_an_audition_needs_a_date_that_is_not_past(text):
    with pytest.raises(UpcardError):
        audition_date(text, DAY)


@pytest.mark.parametrize("answers", [0, 2])
def test_leaving_a_second_session_does_not_undo_the_first(answers):
    with Store.open() as store:
        visit = visit_of(store)
        learn(visit, "cards")
        sit(visit, visit.plan_for("today"))
        _, summary = sit(visit, visit.plan_for("today"), most=answers)
        assert summary.headline.startswith("Done for today") and visit.today().done
