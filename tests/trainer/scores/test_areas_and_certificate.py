"""Weakness by drill and unit, and the page for a hiring manager."""

import json
import re
from dataclasses import replace

import pytest

from blackjack.house import CLASSIC
from tests.trainer.course.student import sit, visit_of
from tests.trainer.pupils import perfect, wrong
from tests.trainer.store.records import ODD_NAMES, practise, run
from trainer.drills.registry import skills_for
from trainer.scores.classroom import class_scores
from trainer.scores.standing import standing_of
from trainer.session.standard import Standard
from trainer.session.terms import set_class
from trainer.store import Store


@pytest.fixture
def db(tmp_path):
    return tmp_path / "scores.db"


def page_text(path):
    body = path.read_text("utf-8").partition("<body>")[2]
    return " ".join(re.sub(r"<[^>]*>", " ", body).split())


def test_six_misses_in_ten_payouts_show_as_a_weak_drill_and_unit(db):
    with Store.open(db) as store:
        for number, skill in enumerate(skills_for(CLASSIC, "payouts")[:10]):
            ada = practise(store, "Ada", number >= 6, number < 6, drill="payouts", skill=skill)
        assert standing_of(store, ada, CLASSIC).weakest == ["Payouts"]
    found = json.loads(run(db, "scores", "--format", "json").stdout)
    [drill], [unit] = found["weakest_drills"], found["weakest_units"]
    assert (drill["drill"], drill["accuracy"], drill["behind"]) == ("payouts", 0.4, ["Ada"])
    assert unit["unit"] == "paying" and not found["weakest_skills"]
    assert "Work on: Payouts." in run(db, "scores", "Ada").stdout
    assert "Payouts (drill)" in run(db, "scores").stdout


@pytest.mark.parametrize(
    ("misses", "to_teach"),
    [
        ({"Ada": [0, 1, 2, 3, 4, 5]}, [("payouts", ["Ada"])]),
        ({"Ada": [0, 1, 2], "Bo": [3, 4, 5]}, [("payouts", ["Ada", "Bo"])]),
        ({"Ada": [0] * 6}, [(0, ["Ada"])]),
        ({"Ada": [0] * 6, "Bo": [1, 2, 3, 4, 5]}, [(0, ["Ada"]), ("payouts", ["Bo"])]),
    ],
)
def test_what_to_teach_tells_each_miss_once_and_names_who_made_it(db, misses, to_teach):
    """A number stands for one of the payout skills."""
    skills = skills_for(CLASSIC, "payouts")
    with Store.open(db) as store:
        practise(store, "Cy", 1, 0, drill="payouts", skill=skills[0])
        for name, numbers in misses.items():
            for number in numbers:
                practise(store, name, 0, 1, drill="payouts", skill=skills[number])
        found = {one.name: one.behind for one in class_scores(store).to_teach}
    assert found == {skills[what] if what == 0 else what: who for what, who in to_teach}


def test_the_certificate_gives_the_games_exams_drills_and_hours(db, tmp_path):
    with Store.open(db) as store:
        practise(store, "Ada", 90, milliseconds=3_600_000)
        visit = visit_of(store, "h17")
        plan = replace(visit.exam_plan, standard=Standard(questions=9, targets={"totals": 9000}))
        set_class(store, plan.standard, "class.toml")
        for changes in ({}, {"seed": None}, {"seed": None, "supervised": True}):
            sit(visit, replace(plan, **changes))
    assert run(db, "scores", "Ada", "--certificate", tmp_path / "ada.html").exit_code == 0
    text = page_text(tmp_path / "ada.html")
    assert "Standing Ready" in text and "Hours practised 1.5" in text
    assert re.search(r"classic \(90 answers\).*stands on soft 17.*h17 \(27 answers\)", text)
    assert re.findall(r"passed 9 of 9 \d+% h17 (\w+)", text) == ["yes", "no"]
    assert "targets: totals 9 s" in text and "Signature" in text


def test_the_certificate_says_what_is_still_missing(db, tmp_path):
    def after_exam(pupil):
        with Store.open(db) as store:
            practise(
                store, "Ada", level=1, drill="payouts", skill=skills_for(CLASSIC, "payouts")[0]
            )
            visit, standard = visit_of(store), Standard(questions=3, mix={"totals": 1})
            set_class(store, standard, "class.toml")
            sit(visit, replace(visit.exam_plan, standard=standard, seed=None), pupil)
        run(db, "scores", "Ada", "--certificate", tmp_path / "ada.html")
        return page_text(tmp_path / "ada.html")

    text = after_exam(perfect)
    assert "Not ready needs to pass one more exam" in text and "1 of 1 exam passed." in text
    assert text.count("no level 3 answers") == 1
    text = after_exam(wrong)
    assert "needs two exams passed in a row" in text and "1 of 2 exams passed." in text


def test_a_trainee_with_no_record_is_not_called_ready_and_names_stay_text(db, tmp_path):
    with Store.open(db) as store:
        store.get_or_add_trainee(ODD_NAMES[1])
    run(db, "scores", ODD_NAMES[1], "--certificate", tmp_path / "page.html")
    text = page_text(tmp_path / "page.html")
    assert "&lt;b&gt;x&lt;/b&gt;" in text and "Not ready" in text and "No full exam" in text


@pytest.mark.parametrize(
    "words", [["--certificate", "a.html"], ["Ada", "--certificate", "a.pdf"], ["Ada", "--certificate", "a.html", "--since", "2026-01-01"], ["Ada", "--certificate", "a.html", "--report", "a.html"]],
)  # fmt: skip
def test_a_certificate_is_for_one_trainees_whole_record(db, tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    with Store.open(db) as store:
        practise(store, "Ada")
    assert run(db, "scores", *words).exit_code == 2 and not list(tmp_path.glob("a.*"))
