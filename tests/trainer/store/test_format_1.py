"""Files that Upcard 1.0 wrote, which every later release must open. They are never made again."""

import json
import shutil
from collections import Counter
from pathlib import Path

from blackjack.house_file import load_house
from tests.trainer.store.fixtures import stored_as, view
from tests.trainer.store.records import contents, practise, run
from trainer.drills.scene import scene_fields, scene_from_fields
from trainer.drills.skills import SKILLS
from trainer.store import Store

FIXTURES = Path(__file__).parents[2] / "fixtures" / "format-1"
NAME = "Sample O'Brien"

db = stored_as(FIXTURES)


def test_every_answer_is_there_as_it_was_written(db):
    attempts = view(db, NAME, "--attempts")["attempts"]
    written = json.loads((FIXTURES / "trainee.json").read_bytes())["scores"]["attempts"]
    keys = ("id", "drill", "skill", "level", "question", "expected", "given", "correct", "at")
    assert [[one[key] for key in keys] for one in attempts] == [
        [one[key] for key in keys] for one in written
    ]
    assert Counter(one["mode"] for one in attempts) == {
        "practice": 72,
        "sprint": 6,
        "exam": 18,
        "floor": 5,
    }
    assert {one["drill"] for one in attempts} == {
        "totals", "dealer", "payouts", "outcomes", "requests", "chips", "side-bets", "spot", "table",
    }  # fmt: skip
    assert {one["skill"] for one in attempts} <= SKILLS.keys()


def test_every_question_can_be_laid_on_the_felt_again(db):
    for attempt in view(db, NAME, "--attempts")["attempts"]:
        question = attempt["question"]
        laid = scene_fields(scene_from_fields(question))
        assert question.keys() - laid.keys() <= {"prompt", "from_log"}
        assert laid == {key: question[key] for key in laid}


def test_the_house_exams_and_bests_are_there(db, tmp_path):
    scores = view(db, NAME)
    assert (scores["answers"], scores["correct"], scores["ready"]) == (101, 73, True)
    exams = [(exam["passed"], exam["abandoned"]) for exam in scores["exams"]]
    assert exams == [(True, False), (True, False), (False, False), (False, True)]
    with Store.open(db, write=False) as store:
        assert store.personal_best(store.trainee_named(NAME), load_house("h17"), "dealer", 1) == 3
    assert run(db, "scores", NAME, "--report", tmp_path / "page.html").exit_code == 0


def test_it_knows_its_export_and_takes_new_answers(db):
    assert "nothing new" in run(db, "trainees", "import", FIXTURES / "trainee.json").stdout
    with Store.open(db) as store:
        practise(store, NAME, 2)
    assert view(db, NAME)["answers"] == 103


def test_reading_the_database_does_not_change_it(tmp_path):
    shutil.copyfile(FIXTURES / "scores.db", tmp_path / "scores.db")
    before = contents(tmp_path)
    trainees = view(tmp_path / "scores.db")["trainees"]
    assert [(one["name"], one["house"]) for one in trainees] == [
        (NAME, "h17"),
        ("Образец", "european"),
    ]
    assert contents(tmp_path) == before
