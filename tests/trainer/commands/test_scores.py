"""`upcard scores` in each of its forms."""

import csv
import json
import os
import re
import subprocess
import sys

import pytest

from tests.audit.logs import ROOT
from tests.audit.reports.pages import Page
from tests.trainer.store.records import ODD_NAMES, contents, practise, run, sit_exam, sprint
from trainer.store import Store, clean_name

FORMATS = ["text", "csv", "json"]
LATER = "2026-03-05"  # between the two days of practice, in every time zone


@pytest.fixture
def db(tmp_path):
    """Ada has 30 of 33 right, then 5 of 6 in a week's time, and is ready. Cy has not begun."""
    with Store.open(tmp_path / "scores.db") as store:
        practise(store, "Ada", 30, 3)
        later = {"skill": "natural-odd-bet", "drill": "payouts", "milliseconds": 4500, "day": 7}
        question = {"player_cards": "AS KH", "dealer_cards": "9D 9C", "bet": "25.00"}
        later |= {"question": question, "expected": "37.50"}
        practise(store, "Ada", 1, given="37.50", **later)
        practise(store, "Ada", 0, 1, given="25.00", mistake="natural-paid-even", **later)
        sprint(store, "Ada", 14, day=7)
        sit_exam(store, "Ada", True, day=7)
        sit_exam(store, "Ada", True, day=7)
        practise(store, "Bo", 2, 6)
        store.get_or_add_trainee("Cy")
    return tmp_path / "scores.db"


def shown(db, *words):
    result = run(db, "scores", *words)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def as_json(db, *words):
    return json.loads(shown(db, *words, "--format", "json"))


def as_rows(db, *words):
    return list(csv.DictReader(shown(db, *words, "--format", "csv").splitlines()))


def as_lines(db, *words):
    return [" ".join(line.split()) for line in shown(db, *words).splitlines()]


def test_the_class_as_text(db):
    lines = as_lines(db)
    assert lines[0] == "Class of 3 trainees: 47 answers, 78% right, median 2.0 s"
    assert any(re.match(r"Ada 39 89% 2.0 s 67% 1/\d+ 2 of 2 ready ", line) for line in lines)
    assert "Soft totals 100✓ 25! ·" in lines
    assert "Soft totals 84% 67% 1 of 2 Bo" in lines
    assert "Ready: Ada." in lines


def test_a_trainee_as_text(db):
    text = "\n".join(as_lines(db, " ada "))
    for part in (
        "Ready: 2 of 2 exams passed.",
        "Soft totals 37 91% 2.0 s 3.0 s 100% mastered",
        "Blackjack, odd bet 2 50% 4.5 s 3.0 s 50% too few: 2/30",
        "natural-paid-even 1 A blackjack was paid even money.",
        "A♠ K♥, dealer 9♦ 9♣, bet 25 25.00 37.50",
        "Totals 1 14 classic",
        "passed 2 of 2 67% All drills classic",
    ):
        assert part in text


def test_the_class_as_csv_has_a_row_for_each_trainee_and_skill(db):
    assert shown(db, "--format", "csv").splitlines() == [
        "trainee,drill,skill,answers,correct,accuracy,median_seconds,target_seconds,pace,mastery,mastery_answers,ready,exam_sittings",
        "Ada,totals,soft-total,37,34,0.9189,2.0,3.0,0.67,mastered,30,true,2",
        "Ada,payouts,natural-odd-bet,2,1,0.5,4.5,3.0,1.5,too-few,2,true,2",
        "Bo,totals,soft-total,8,2,0.25,2.0,3.0,0.67,too-few,8,false,0",
        "Cy,,,0,0,,,,,,,false,0",
    ]
    assert as_rows(db, "Bo") == as_rows(db)[2:3]


def test_the_class_and_a_trainee_as_json(db):
    whole, ada = as_json(db), as_json(db, "Ada")
    assert (whole["format"], whole["since"], whole["ready"]) == (1, None, ["Ada"])
    assert [(one["skill"], one["behind"]) for one in whole["weakest_skills"]] == [
        ("soft-total", ["Bo"])
    ]
    assert whole["mistakes"] == ada["mistakes"] == [{"mistake": "natural-paid-even", "times": 1}]
    assert whole["trainees"][0].items() <= ada.items()
    assert (ada["answers"], ada["correct"], ada["mastered"], ada["exams_passed"]) == (39, 35, 1, 2)
    assert [miss["given"] for miss in ada["misses"]] == ["25.00", "7", "7", "7"]
    assert [(exam["passed"], exam["pace"]) for exam in ada["exams"]] == [(True, 0.67)] * 2
    assert ada["bests"][0]["score"] == 14
    assert whole["trainees"][2]["accuracy"] is None


def test_attempts_in_each_format(db):
    document = as_json(db, "Ada", "--attempts")
    assert (list(document), len(document["attempts"])) == (["format", "attempts"], 39)
    miss = document["attempts"][34]
    assert re.fullmatch("[0-9a-f]{32}", miss.pop("id"))
    assert re.fullmatch(r"2026-03-09T12:\d\d:\d\d\.\d{6}Z", miss.pop("at"))
    assert miss == {
        "trainee": "Ada", "house": "classic", "mode": "practice", "drill": "payouts",
        "skill": "natural-odd-bet", "level": 3,
        "question": {"player_cards": "AS KH", "dealer_cards": "9D 9C", "bet": "25.00"},
        "expected": "37.50", "given": "25.00", "correct": False, "seconds": 4.5,
        "target_seconds": 3.0, "mistake": "natural-paid-even",
    }  # fmt: skip
    row = as_rows(db, "Ada", "--attempts")[34]
    assert (json.loads(row["question"]), row["correct"]) == (miss["question"], "false")
    line = as_lines(db, "Ada", "--attempts")[35]
    assert line.endswith("natural-odd-bet AS KH, dealer 9D 9C, bet 25 37.50 25.00 wrong 4.5 s")
    assert len(as_rows(db, "--attempts")) == 47


def test_since_narrows_every_format(db):
    since = "--since", LATER
    assert as_lines(db, *since)[0].endswith(f"6 answers, 83% right, median 2.0 s, since {LATER}")
    assert [row["answers"] for row in as_rows(db, *since)] == ["4", "2", "0", "0"]
    assert [one["answers"] for one in as_json(db, *since)["trainees"]] == [6, 0, 0]
    assert len(as_json(db, "Ada", *since)["misses"]) == 1
    assert len(as_json(db, "--attempts", *since)["attempts"]) == 6
    assert (
        len(as_rows(db, "--attempts", *since)) == len(as_lines(db, "--attempts", *since)) - 1 == 6
    )
    assert shown(db, "Bo", "--attempts", *since) == "No answers.\n"


@pytest.mark.parametrize(("zone", "answers"), [("UTC0", 0), ("NZD-13", 8)])
def test_since_is_midnight_on_this_machines_clock(db, zone, answers):
    """Bo practised at noon UTC on 2 March, when it was 3 March in New Zealand."""
    words = ["scores", "Bo", "--since", "2026-03-03", "--format", "json", "--db", db]
    out = subprocess.check_output(
        [sys.executable, "-m", "upcard", *words], env=os.environ | {"TZ": zone}
    )
    assert json.loads(out)["answers"] == answers


@pytest.mark.parametrize(
    ("words", "why"),
    [
        (["Adda"], 'no trainee is named "Adda" (nearest: Ada)'),
        (["--since", "03/02/2026"], "is not a date such as"),
        (["--since", "0001-01-01"], "is not a date such as"),
        (["--report", "class.pdf"], "must end in .html"),
        (["--report", "no/such/class.html"], "there is no folder"),
    ],
)
def test_a_bad_request_is_refused(db, words, why):
    result = run(db, "scores", *words)
    assert (result.exit_code, result.stdout, why in result.stderr) == (2, "", True)


def test_a_database_with_no_one_in_it(tmp_path):
    db = tmp_path / "scores.db"
    assert "No one has practised yet" in shown(db, "--report", tmp_path / "class.html")
    assert (as_rows(db), as_rows(db, "--attempts"), as_json(db)["trainees"]) == ([], [], [])
    assert as_json(db, "--attempts") == {"format": 1, "attempts": []}


def report(db, *words):
    shown(db, *words, "--report", db.with_name("report.html"))
    return Page(db.with_name("report.html"))


def test_the_printed_report(db):
    whole = report(db)
    assert whole.loads_nothing
    assert re.search(r"Ada 39 89% 67% 1/\d+ 2 of 2 ready", whole.text)
    assert "Soft totals 84% 67% 1 of 2 Bo" in whole.text
    assert "Soft totals 37 91% 2.0 s 3.0 s 100% mastered" in report(db, "Ada").text
    assert report(db, "Ada").tags.count("polyline") == 2
    later = report(db, "Ada", "--since", LATER, "--attempts").text
    assert f"since {LATER}" in later and "Soft totals 4 100%" in later
    assert "Cy" in report(db, "Cy").text


def test_a_report_is_never_written_over_the_database(db):
    # Windows lets only an administrator make a symbolic link.
    (os.link if sys.platform == "win32" else os.symlink)(db, db.with_name("link.html"))
    before = contents(db.parent)
    result = run(db, "scores", "--report", db.with_name("link.html"))
    assert (result.exit_code, "never written over" in result.stderr) == (2, True)
    assert contents(db.parent) == before


def test_a_report_that_fails_half_way_leaves_the_old_one(db, monkeypatch):
    def fill_the_disk(scores, path):
        path.write_text("<html>")
        raise OSError(28, "No space left on device")

    report(db)
    before = contents(db.parent)
    monkeypatch.setattr("trainer.scores.page.write_scores_page", fill_the_disk)
    result = run(db, "scores", "--report", db.with_name("report.html"))
    assert (result.exit_code, "No space left" in result.stderr) == (2, True)
    assert contents(db.parent) == before


@pytest.mark.parametrize("odd", ODD_NAMES)
def test_names_and_answers_stay_text(tmp_path, odd):
    db, name = tmp_path / "scores.db", clean_name(odd)
    with Store.open(db) as store:
        practise(store, odd, 0, 6, given=odd, mistake=odd, skill=odd, question={"prompt": odd})
    for words in ([], [odd], ["--attempts"]):
        for form in FORMATS:
            assert "\x1b" not in shown(db, *words, "--format", form)
        assert name in shown(db, *words)
        row = as_rows(db, *words)[0]
        assert row["trainee"] == row["skill"] == ("'=1+1" if odd == "=1+1" else name)
        page = report(db, *words)
        assert name in page.text and "\x1b" not in page.source and "<b>x" not in page.source
    assert as_json(db, odd)["name"] == name


def keys_in(value):
    if isinstance(value, list):
        return {key for item in value for key in keys_in(item)}
    if isinstance(value, dict):
        return {*value, *keys_in([own for key, own in value.items() if key != "question"])}
    return set()


def test_every_key_is_documented(db):
    keys = keys_in([as_json(db), as_json(db, "Ada"), as_json(db, "--attempts"), as_rows(db)])
    manual = (ROOT / "docs" / "reference" / "scores.md").read_text("utf-8")
    assert {key for key in keys if f"`{key}`" not in manual} == set()


def test_the_class_is_told_what_exams_made_a_trainee_ready(db, tmp_path):
    assert "2 questions (classic) Ada" in as_lines(db, "--report", tmp_path / "class.html")
    assert "2 questions (classic)" in (tmp_path / "class.html").read_text("utf-8")


def test_a_missed_side_bet_shows_its_own_stake(db):
    question = {"player_cards": "7H QH", "bet": "485.00", "21_plus_3": "7.50", "wager": "21_plus_3"}
    with Store.open(db) as store:
        practise(store, "Cy", 0, 1, question=question)
    assert "21+3 7.50" in shown(db, "Cy") and "485" not in shown(db, "Cy")


def test_a_mistyped_database_is_named(tmp_path):
    assert "no scores at" in run(tmp_path / "typo.db", "scores").stderr
