"""Neither a replayed seed nor an edited class file makes a trainee ready for the class."""

import json
from dataclasses import replace
from random import Random

import pytest

from blackjack.hand import Total, total
from blackjack.house_file import load_house
from tests.trainer.course.student import HOUSES, questions, sit
from tests.trainer.pupils import wrong
from tests.trainer.scores.test_areas_and_certificate import page_text
from tests.trainer.store.records import run, sit_exam
from trainer.course.house_points import ask_point, house_points
from trainer.course.units import variant_skills
from trainer.scores.standing import standing_of
from trainer.session.class_file import load_class
from trainer.session.exam import exam_paper
from trainer.session.launch import Launch, choose_class, choose_house
from trainer.session.sittings import Plan
from trainer.session.standard import Standard
from trainer.session.terms import NOT_COUNTED, ClassTerms, Objection, meets, read_terms, terms_text
from trainer.session.visit import Visit
from trainer.store import Store
from trainer.store.classes import enrol, save_class

CLASS = 'name = "Evening"\nhouse = "h17"\n[targets]\ntotals = 3\n[exam]\nquestions = 6\n'
EDITS = {
    "targets": ("totals = 3", "totals = 9"),
    "mix": ("questions = 6", "questions = 6\n[exam.mix]\ntotals = 1\ndealer = 1"),
    "pace": ("questions = 6", "questions = 6\npass_pace = 300"),
    "length": ("questions = 6", "questions = 2"),
    "house": ("h17", "classic"),
}


@pytest.fixture
def db(tmp_path):
    (tmp_path / "class.toml").write_text(CLASS)
    return tmp_path / "school.db"


def pass_twice(db, name, text=CLASS, seed=None):
    """On the trainee's own laptop. They then hand in an export."""
    file, laptop, export = (db.with_name(name + end) for end in (".toml", ".db", ".json"))
    file.write_text(text)
    with Store.open(laptop) as store:
        visit = Visit(store, Launch(Plan(seed=seed), name=name).with_files(None, file))
        assert all(sit(visit, visit.exam_plan)[1].passed for _ in range(2))
    run(laptop, "trainees", "export", name, export)
    assert run(db, "trainees", "import", export).exit_code == 0


def view(db, *words):
    return json.loads(run(db, "scores", *words, "--format", "json").stdout)


def open_class(db):
    with Store.open(db) as store:
        Visit(store).open_class(choose_class(db.with_name("class.toml")))


def test_a_seeded_exam_is_a_mock(db):
    open_class(db)
    pass_twice(db, "Ada")
    pass_twice(db, "Bo", seed=7)
    assert view(db)["ready"] == ["Ada"]
    assert [exam["mock"] for exam in view(db, "Bo")["exams"]] == [True, True]


@pytest.mark.parametrize("edit", EDITS)
def test_an_edited_class_file_makes_no_one_ready(db, edit):
    pass_twice(db, "Bo", CLASS.replace(*EDITS[edit]).replace("Evening", "Evening."))
    assert "No instructor has named the class file" in run(db, "scores").stdout
    own = "--class", db.with_name("Bo.toml")
    assert view(db)["ready"] == view(db, *own)["ready"] == []
    open_class(db)
    run(db, "scores", "Bo", *own, "--certificate", db.with_name("bo.html"))
    assert "Standing Not ready" in page_text(db.with_name("bo.html"))
    pass_twice(db, "Ada")
    assert view(db)["ready"] == ["Ada"] and not view(db, "Bo")["ready"]
    assert "Passes that do not count" in run(db, "scores").stdout


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("", True),
        ("exam.floor = true", True),
        ("exam.questions = 80\nexam.pass_accuracy = 95\ntargets.totals = 2", True),
        ("exam.questions = 49", False),
        ("exam.level = 2", False),
        ("exam.pass_accuracy = 89", False),
        ("exam.pass_pace = 101", False),
        ("targets.dealer = 600", False),
        ("exam.mix.dealer = 1", False),
    ],
)
def test_terms_that_no_instructor_named_count_only_if_no_easier_than_upcards_own(db, text, counts):
    file = db.with_name("class.toml")
    file.write_text(f'name = "Evening"\nhouse = "h17"\n{text}')
    with Store.open(db) as store:
        visit = Visit(store, Launch(Plan(), name="Fay").with_files(None, file))
        given = ClassTerms(store, load_class(file)).objection_to(visit.trainee, visit.standard)
        assert visit.exam_objection() == given == (None if counts else Objection.NOT_NAMED)
        open_class(db)
        assert visit.exam_objection() is None


def test_with_no_file_named_a_copy_must_also_be_as_hard_as_most_of_the_others(db):
    with Store.open(db) as store:
        for name, mark in (("Ada", 100), ("Bo", 90)):
            db.with_name(name).write_text(f'name = "Evening"\nexam.pass_accuracy = {mark}')
            visit = Visit(store, Launch(Plan(), name=name).with_files("h17", db.with_name(name)))
        assert visit.exam_objection() is Objection.OTHER_TERMS


def test_a_pass_that_does_not_count_says_why_and_counts_once_its_file_is_named(db):
    with Store.open(db) as store:
        launch = Launch(Plan(), name="Fay").with_files(None, db.with_name("class.toml"))
        visit = Visit(store, launch)
        _, summary = sit(visit, visit.exam_plan)
        assert summary.passed and not summary.counts
        assert summary.headline.endswith(NOT_COUNTED[Objection.NOT_NAMED])
        assert "1 pass does not count: terms not confirmed" in run(db, "scores", "Fay").stdout
        open_class(db)
        assert sit(visit, visit.exam_plan)[1].counts
        standing = standing_of(store, visit.trainee, visit.house.rules)
        assert standing.readiness.ready and not standing.uncounted


def test_harder_terms_count_and_exams_whose_targets_were_not_kept_do_not(db):
    pass_twice(db, "Ada", CLASS.replace("totals = 3", "totals = 2") + "pass_accuracy = 100")
    with Store.open(db) as store:
        for _ in range(2):
            sit_exam(store, "Old", True, house=load_house("h17"))
    assert view(db)["ready"] == ["Old"]
    open_class(db)
    assert view(db)["ready"] == ["Ada"]
    assert "targets not kept" in run(db, "scores", "Old").stdout


def test_an_enrolled_trainee_sits_the_classs_exam_and_one_cut_off_is_excused(db):
    standard = Standard("Day", load_house("european"), questions=3)
    with Store.open(db) as store:
        saved = save_class(store, "Day", terms_text(standard))
        enrol(store, store.get_or_add_trainee("Ada"), saved.id)
        visit = Visit(store, Launch(Plan(), name="Ada"))
        for _ in range(2):
            sit(visit, replace(visit.exam_plan, supervised=True))
        store.excuse_sitting(visit.begin(visit.exam_plan).run.sitting_id)
        exam = view(db, "Ada")["exams"][1]
        assert (exam["house"], exam["answers"], exam["supervised"]) == ("european", 3, True)
        assert view(db)["ready"] == ["Ada"]
        sit(visit, visit.exam_plan, wrong, most=1)
    assert view(db)["ready"] == []


def test_the_class_is_remembered_and_read_again(db):
    file = db.with_name("class.toml")
    with Store.open(db) as store:
        Visit(store, Launch(Plan(), name="Ada").with_files(None, file))
        file.write_text(CLASS.replace("= 6", "= 7").replace("h17", "european"))
        visit = Visit(store, Launch(Plan(), name="Ada"))
        assert (visit.exam_plan.standard.questions, visit.house.rules.name) == (7, "european")
        visit.choose_house(choose_house("classic"))
        file.unlink()
        visit.sign_in("Ada")
        assert (visit.standard.questions, visit.house.rules.name) == (7, "classic")
        assert "cannot be read" in visit.school_class.warning
        visit.sign_in("Bo")
        assert visit.standard == Standard()
        visit.sign_in("Ada")
        visit.choose_class(None)
        assert Visit(store, Launch(Plan(), name="Ada")).standard == Standard()


@pytest.mark.parametrize(
    "spoil",
    ["", "[]", "null", '{"name": 1}', {"targets": {"totals": 0}}, {"mix": []}, {"level": 9}, {"house": "decks = 99"}, {"house": 4}],
)  # fmt: skip
def test_terms_that_cannot_be_read_are_no_terms(spoil):
    good = terms_text(Standard(house=load_house("h17")))
    assert meets(read_terms(good), Standard())
    text = spoil if isinstance(spoil, str) else json.dumps(json.loads(good) | spoil)
    assert read_terms(text) is None


@pytest.mark.parametrize("name", HOUSES)
def test_every_paper_asks_what_sets_the_house_apart(name):
    house = HOUSES[name]
    for seed in range(20):
        paper = exam_paper(Standard(), house, Random(seed))
        assert len(paper) == 50 and set(variant_skills(house)) <= {one.skill for one in paper}
        assert house_points(house)[0] in paper
    for point in house_points(house) if "random" not in name else ():
        assert point.fits(ask_point(point, 3, house, Random(1))), point


def test_even_a_short_paper_has_a_true_soft_17(db):
    with Store.open(db) as store:
        visit = Visit(store, Launch(Plan(standard=Standard(questions=10)), name="Ada"))
        for _ in range(6):
            asked = questions(sit(visit, visit.exam_plan)[0])
            assert Total(17, True) in [total(q.scene.dealer) for q in asked if q.drill == "dealer"]
