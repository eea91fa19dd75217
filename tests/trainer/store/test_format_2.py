"""Files in format 2, which every later release must open. They are never made again.

In the database, the instructor's passphrase is `sample passphrase` and Образец's PIN is 246810.
"""

import json
import shutil
from datetime import date
from pathlib import Path

from tests.trainer.store.fixtures import stored_as, view
from tests.trainer.store.records import contents, run
from trainer.drills.scene import scene_fields, scene_from_fields
from trainer.drills.skills import SKILLS
from trainer.session.class_file import load_class
from trainer.session.terms import meets, read_terms, set_class
from trainer.store import Store
from trainer.store.classes import classes
from trainer.store.course import units_learnt

FIXTURES = Path(__file__).parents[2] / "fixtures" / "format-2"
NAME = "Sample O'Brien"
WRITTEN = json.loads((FIXTURES / "trainee.json").read_bytes())["scores"]

db = stored_as(FIXTURES)


def test_every_answer_is_there_and_can_be_laid_on_the_felt_again(db):
    attempts = view(db, NAME, "--attempts")["attempts"]
    keys = ("id", "drill", "skill", "level", "question", "expected", "given", "correct", "at")
    assert [[one[key] for key in keys] for one in attempts] == [
        [one[key] for key in keys] for one in WRITTEN["attempts"]
    ]
    assert {one["mode"] for one in attempts} == {"learn", "today", "placement", "practice", "exam"}
    for attempt in attempts:
        laid = scene_fields(scene_from_fields(attempt["question"]))
        assert laid == {key: attempt["question"][key] for key in laid}
        assert attempt["skill"] in SKILLS


def test_the_units_the_settings_and_the_class_are_there(db):
    with Store.open(db, write=False) as store:
        trainee = store.trainee_named(NAME)
        learnt = [(one.unit, one.placed, one.house.name) for one in units_learnt(store, trainee)]
    assert learnt[:2] == [("cards", False, "free-bet"), ("soft-hands", True, "free-bet")]
    assert (trainee.audition, trainee.chip_numbers) == (date(2027, 3, 1), True)
    assert meets(read_terms(trainee.class_terms), load_class(FIXTURES / "class.toml"))


def test_the_exams_still_count_on_the_class_files_terms(db):
    with Store.open(db) as store:
        set_class(store, load_class(FIXTURES / "class.toml"), "class.toml")
    scores = view(db, NAME)
    marks = [(one["supervised"], one["excused"], one["counts"]) for one in scores["exams"]]
    assert scores["ready"] and marks == [
        (True, True, False),
        (True, False, True),
        (False, False, True),
        (False, False, False),
    ]


def test_it_knows_its_export_and_a_merge_keeps_the_course(db):
    assert "nothing new" in run(db, "trainees", "import", FIXTURES / "trainee.json").stdout
    with Store.open(db) as store:
        store.get_or_add_trainee("Other")
    assert run(db, "trainees", "merge", NAME, "Other").exit_code == 0
    with Store.open(db) as store:
        other = store.trainee_named("Other")
        assert other.chip_numbers and len(units_learnt(store, other)) == len(WRITTEN["units"])


def test_the_database_keeps_its_classes_and_reading_does_not_change_it(tmp_path):
    shutil.copyfile(FIXTURES / "scores.db", tmp_path / "scores.db")
    before = contents(tmp_path)
    with Store.open(tmp_path / "scores.db", write=False) as store:
        filed, served = classes(store)
        assert (filed.name, read_terms(served.terms).house.name) == ("Sample class", "switch")
        assert store.trainee_named("Образец").class_id == served.id
        with store.connection.reading() as db:
            served_tables = ("instructor", "pins", "sign_ins", "class_codes", "homework")
            assert [db.table(name).count for name in served_tables] == [1] * 5
    assert contents(tmp_path) == before
