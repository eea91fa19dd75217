"""Classes, houses, homework and supervised exams."""

import re
from datetime import date, timedelta

import pytest

from blackjack.house_file import BUILT_IN, load_house
from tests.trainer.pupils import perfect, wrong
from tests.trainer.web.serving import sitting_of
from trainer.scores.trainee import trainee_scores
from trainer.scores.words import exam_result
from trainer.session.homework import Status, efforts_of, task_of
from trainer.session.terms import read_terms
from trainer.store.classes import classes
from trainer.store.homework import Homework, homework_for
from trainer.store.records import now
from trainer.web.class_forms import RULES, rule_values

TODAY = date.today()


def answer(school, client, *pupils, name="Sample"):
    for pupil in pupils:
        client.reach_question()
        client.act("answer", answer=pupil(sitting_of(school, name).flow.question))


def house_of(store):
    return read_terms(classes(store)[0].terms).house


def rules_form(house):
    """As a browser sends it, with nothing changed."""
    values = rule_values(house)
    fields = {key: values[key] for key, _, _ in RULES if values[key] is not False}
    return fields | {"part": "rules", "side_bet": [name for name, _ in house.side_bets]}


def test_saving_the_rules_unchanged_keeps_every_house(room, store):
    for game in BUILT_IN:
        room.instructor.post(f"{room.url}/settings", part="game", house=game)
        for page in ("", "/settings", "/homework"):
            assert room.instructor.get(room.url + page).status == 200
        saved = room.instructor.post(f"{room.url}/settings", **rules_form(load_house(game)))
        assert saved.status == 303 and house_of(store).identity() == load_house(game).identity()


def test_a_changed_house_reaches_the_trainees(room, store):
    trainee = room.join("Sample")
    form = rules_form(load_house("h17")) | {"blackjack_pays": "6:5", "side_bet": ["buster"]}
    room.instructor.post(f"{room.url}/settings", **form)
    assert [name for name, _ in house_of(store).side_bets] == ["buster"]
    assert store.trainee_named("Sample").house == house_of(store)
    assert "BLACKJACK PAYS 6 TO 5" in trainee.start(drill="payouts").words


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        (rules_form(load_house("h17")) | {"blackjack_pays": '"\nx'}, "blackjack_pays: expected"),
        ({"part": "text", "text": "decks = 9"}, "decks: expected a whole number"),
        ({"part": "text", "text": "decks =\n"}, "not valid TOML"),
        ({"part": "text", "text": 'base = "own.toml"'}, "must be a built-in house"),
        ({"part": "text", "text": '[games.a]\nbase = "own.toml"'}, "must be a built-in house"),
        ({"part": "game", "house": "own.toml"}, "one of the houses listed"),
        ({"part": "terms", "name": " "}, "1 to 60 characters"),
        ({"part": "terms", "name": "A", "pass_accuracy": "0.9"}, "from 10 to 100"),
    ],
    ids=range(8),
)
def test_a_bad_setting_is_explained_and_changes_nothing(room, store, fields, told):
    before, reply = classes(store), room.instructor.post(f"{room.url}/settings", **fields)
    assert reply.status == 400 and told in reply.words and classes(store) == before


def test_a_trainee_moves_to_another_class_and_the_empty_one_is_removed(room, store):
    trainee, instructor = room.join("Sample"), room.instructor
    taken = instructor.post("/instructor/classes", name="evening  class", house="h17")
    assert "Another class has that name" in taken.words
    instructor.post("/instructor/classes", name="Variants", house="switch")
    assert instructor.post(f"{room.url}/remove").status == 400
    url = f"{room.url}/trainees/{store.trainee_named('Sample').id}"
    instructor.post(f"{url}/name", name="Renamed")
    instructor.post(f"{url}/class", **{"class": classes(store)[-1].id})
    assert re.search("switch .*Variants Hello, Renamed", trainee.get("/").words)
    instructor.post(f"{room.url}/remove")
    assert [one.name for one in classes(store)] == ["Variants"]


def test_homework_counts_right_answers_from_when_it_was_set(school, room, store):
    trainee, instructor, url = room.join("Sample"), room.instructor, f"{room.url}/homework"
    room.join("Absent")
    trainee.start(drill="dealer")
    answer(school, trainee, perfect)
    assert "in the past" in instructor.post(url, what="drill:dealer", amount=3, due="2001-01-01").words  # fmt: skip
    assert instructor.post(url, what="drill:none", amount=3, due=TODAY).status == 400
    instructor.post(url, what="drill:dealer", amount=3, due=TODAY)
    (homework,) = homework_for(store, classes(store)[0].id)
    trainee.post("/rules", game="european")
    trainee.start(drill="dealer")
    answer(school, trainee, perfect)
    trainee.start("homework", homework=homework.id)
    answer(school, trainee, perfect, wrong, perfect)
    assert "Not done: 2 Absent 0 of 3 right Sample 2 of 3 right" in instructor.get(url).words
    trainee.start("homework", homework=homework.id)
    answer(school, trainee, perfect)
    assert "3 of 3 right done" in trainee.get("/play").words
    assert "Done: 1 Sample" in instructor.get(url).words
    assert "today or yesterday Absent never Homework" in instructor.get(room.url).words

    yesterday = Homework("", None, "dealer", 3, now() - timedelta(2), TODAY - timedelta(1))
    tasks = [task_of(yesterday, house_of(store))]
    statuses = [efforts_of(store, one, tasks, TODAY)[0].status for one in store.trainees()]
    assert statuses == [Status.OVERDUE, Status.LATE]
    instructor.post(f"{url}/remove", homework=homework.id)
    assert "Homework" not in trainee.get("/").words


def test_a_supervised_exam_is_for_those_in_the_room_once_each(school, room, store):
    room.set_exam(2)
    sample, away, slow = room.join("Sample"), room.join("Away"), room.join("Slow")
    instructor, url = room.instructor, f"{room.url}/exam"
    ids = {one.name: one.id for one in store.trainees()}
    instructor.post(url, trainee=[ids["Sample"], ids["Slow"]])
    assert "opened an exam" in sample.get("/").words
    assert "opened an exam" not in away.get("/").words
    assert away.post("/start", mode="supervised").status == 400
    sample.start("supervised")
    answer(school, sample, wrong)
    instructor.post(f"{url}/excuse", trainee=ids["Sample"])
    assert "not held against you" in sample.get("/play").words
    sample.start("supervised")
    answer(school, sample, perfect, perfect)
    instructor.post(f"{url}/excuse", trainee=ids["Sample"])
    assert sample.post("/start", mode="supervised").status == 400
    slow.start("supervised")
    instructor.post(f"{url}/close")
    assert slow.act("answer", answer="5").goes_to == "/play"
    away.start("exam", supervised="on")
    away.act("end")

    def record(name):
        scores = trainee_scores(store, store.trainee_named(name))
        return [(exam_result(e), e.supervised, e.id in scores.counted) for e in scores.exams]

    assert record("Sample") == [("passed", True, True), ("cut off", True, False)]
    assert record("Slow") == [("abandoned", True, True)]
    assert record("Away") == [("abandoned", False, True)]
