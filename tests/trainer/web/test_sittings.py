"""Every mode and game through the server, and the same sitting in the terminal."""

import asyncio
import shutil
import time

import pytest

from blackjack.house_file import BUILT_IN
from tests.trainer.pupils import perfect, wrong
from tests.trainer.tui.trainee import at_the_table
from tests.trainer.web.serving import sitting_of
from trainer.scores import history
from trainer.scores.classroom import class_scores
from trainer.scores.words import exam_result
from trainer.store import Store
from trainer.web import app
from trainer.web.school import IDLE_MINUTES


def play(school, client, most=None, pupil=perfect, clock=None):
    asked = 0
    while asked != most and client.reach_question():
        asked += 1
        if clock:
            clock.now += 1
        client.act("answer", answer=pupil(sitting_of(school, "Sample").flow.question))
    assert client.stage.status in (200, 204)


def marks(store):
    kept = history.attempts(store, store.trainee_named("Sample"), None)
    return [(one.skill, one.level, one.question, one.expected, one.correct) for one in kept]


def test_a_seed_and_a_history_give_the_same_sitting_in_the_terminal(school, room, store, clock):
    client = room.join("Sample")
    client.start(drill="payouts", questions=6)
    play(school, client, pupil=wrong)
    copy = store.path.with_name("copy.db")
    for source, suffix in zip(store.connection.files, ("", "-wal"), strict=False):
        shutil.copyfile(source, f"{copy}{suffix}")

    async def in_the_terminal(db, **plan):
        async with at_the_table("Sample", None, db=db, mode="practice", **plan) as trainee:
            await trainee.play(miss_every=3)

    asyncio.run(in_the_terminal(copy, seed=7, questions=9))
    client.start(seed=7, questions=9)
    for pupil in (perfect, perfect, wrong) * 3:
        play(school, client, 1, pupil, clock)
    with Store.open(copy) as terminal:
        assert len(marks(store)) == 15 and marks(store) == marks(terminal)

    asyncio.run(in_the_terminal(store.path, questions=2))
    assert "of 17 answers" in client.get("/scores").words
    assert "of 17 answers" in room.instructor.get(room.url).words
    assert class_scores(store).figures.answers == 17


@pytest.mark.parametrize("game", BUILT_IN)
def test_a_game_can_be_learnt_and_dealt(school, room, store, clock, game):
    client = room.join("Sample")
    client.post("/rules", game=game)
    assert all(client.get(path).status == 200 for path in ("/", "/learn", "/drills", "/rules"))
    client.start("learn")
    play(school, client, 2, clock=clock)
    client.start(drill="table", level=3, seats=2, questions=1, seed=2)
    play(school, client, pupil=wrong, clock=clock)
    assert "Look again" in client.get("/play").words
    assert {one.house.name for one in history.attempts(store, None, None)} == {game}
    client.start("exam")
    assert sitting_of(school, "Sample").flow.run.house.name == "h17"


def test_the_placement_check_todays_session_and_a_sprint(school, room, clock):
    client = room.join("Sample")
    assert "nothing to go over yet" in client.post("/start", mode="today").words
    client.start("placement")
    play(school, client, 3)
    client.act("end")
    assert "placed out of 1 of" in client.get("/play").words
    client.start("today")
    play(school, client)
    assert "Done for today" in client.get("/play").words
    assert "Streak: 1 day" in client.get("/").words
    client.start("sprint", drill="dealer")
    play(school, client, 3)
    assert client.act("look").status == 200
    clock.now += 60
    assert client.act("look").goes_to == "/play"
    assert "Score 3: a personal best" in client.get("/play").words
    assert client.post("/again").goes_to == "/play"
    assert "score 0, best 3" in client.get("/play").words


@pytest.mark.parametrize(
    "fields",
    [
        {"mode": "floor"},
        {"mode": "practice", "drill": "../cash"},
        {"mode": "practice", "level": "4"},
        {"mode": "practice", "questions": "²"},
        {"mode": "learn", "unit": "none"},
        {"mode": "homework", "homework": "none"},
        {"mode": "supervised"},
    ],
    ids=str,
)
def test_a_sitting_that_cannot_be_had_is_refused(school, room, fields):
    reply = room.join("Sample").post("/start", **fields)
    assert reply.status == 400 and "That did not work" in reply.words and not school.sittings


def test_text_that_is_no_answer_is_not_counted(room, store):
    client = room.join("Sample")
    client.start(drill="payouts")
    assert "Not an answer, so not counted: 1..2" in client.act("answer", answer="1..2").words
    assert client.phase == "asking" and not marks(store)


def test_an_answer_that_cannot_be_saved_can_be_sent_again(school, room, store):
    client = room.join("Sample")
    client.start(drill="payouts")
    step = client.step
    with store.connection.writing() as db:
        db.execute("CREATE TRIGGER fails BEFORE INSERT ON attempts BEGIN SELECT raise(FAIL, 'x'); END")  # fmt: skip
    refused = client.act("answer", answer="5")
    assert refused.status == 503 and str(store.path) not in refused.text
    with store.connection.writing() as db:
        db.execute("DROP TRIGGER fails")
    assert client.act("answer", answer="5", step=step).status == 200 and len(marks(store)) == 1


@pytest.fixture
def frequent_sweeps(monkeypatch):
    monkeypatch.setattr(app, "_SWEEP_SECONDS", 0.01)


def test_an_idle_sitting_is_released(frequent_sweeps, school, room, store, clock):
    idle, busy = room.join("Sample"), room.join("Other")
    idle.start("exam")
    clock.now += 60 * IDLE_MINUTES
    busy.start()
    assert len(school.sittings) == 2
    clock.now += 1
    deadline = time.monotonic() + 30
    while len(school.sittings) > 1 and time.monotonic() < deadline:
        time.sleep(0.01)
    assert [one.visit.trainee.name for one in school.sittings.values()] == ["Other"]
    assert idle.act("answer", answer="5").goes_to == "/?told=closed"
    exams = store.sittings(store.trainee_named("Sample"), "exam")
    assert list(map(exam_result, exams)) == ["abandoned"]
