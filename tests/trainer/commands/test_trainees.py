import json
import shlex

import pytest

from blackjack.house_file import load_house
from tests.trainer.store.fixtures import view
from tests.trainer.store.records import ODD_NAMES, contents, practise, run, sit_exam, sprint
from trainer.store import Store, clean_name
from trainer.store.export_file import export_bytes


@pytest.fixture
def db(tmp_path):
    (tmp_path / "school").mkdir()
    return tmp_path / "school" / "scores.db"


@pytest.fixture
def export(tmp_path):
    """Practises on a laptop of that name, and gives the file exported from it."""

    def practise_and_export(laptop, name, right=3, wrong=1):
        own, file = tmp_path / f"{laptop}.db", tmp_path / f"{laptop}.json"
        with Store.open(own) as store:
            practise(store, name, right, wrong)
        assert run(own, "trainees", "export", name, file).exit_code == 0
        return file

    return practise_and_export


def answers(db):
    return {one["name"]: one["answers"] for one in view(db)["trainees"]}


def test_twenty_exports_make_one_class_and_importing_again_changes_nothing(db, export):
    names = [*ODD_NAMES, *(f"Trainee {number}" for number in range(20 - len(ODD_NAMES)))]
    files = [export(number, name, right=number + 1) for number, name in enumerate(names)]
    assert run(db, "trainees", "import", *files).stdout.count("(a new trainee)") == 20
    assert answers(db) == {clean_name(name): number + 2 for number, name in enumerate(names)}
    before = contents(db.parent)
    assert run(db, "trainees", "import", *files).stdout.count("nothing new") == 20
    assert contents(db.parent) == before


def test_an_import_carries_everything(db, tmp_path):
    laptop, file = tmp_path / "laptop.db", tmp_path / "ada.json"
    with Store.open(laptop) as store:
        practise(store, "Ada", 30, 2, house=load_house("h17"), mistake="ace-counted-low")
        sprint(store, "Ada", 14)
        for passed in (None, True, True):
            sit_exam(store, "Ada", passed)
    run(laptop, "trainees", "export", "ada", file)
    run(db, "trainees", "import", file)
    assert view(db, "Ada") == view(laptop, "Ada")
    assert view(db, "--attempts") == view(laptop, "--attempts")


def test_a_later_export_adds_only_what_is_new_and_follows_a_rename(db, export):
    run(db, "trainees", "import", export("laptop", "Ada"))
    run(db, "trainees", "rename", "ada", "Ada Lovelace")
    result = run(db, "trainees", "import", export("laptop", "Ada", right=2, wrong=0))
    assert "2 new answers for Ada Lovelace" in result.stdout
    assert answers(db) == {"Ada Lovelace": 6}


def test_namesakes_are_joined_with_a_word_unless_one_is_given_another_name(db, export):
    run(db, "trainees", "import", export("one", "Sam"))
    assert "joined to the trainee" in run(db, "trainees", "import", export("two", "sam")).stdout
    run(db, "trainees", "import", export("three", "Sam"), "--as", "Sam B")
    run(db, "trainees", "import", export("three", "Sam"))
    assert answers(db) == {"Sam": 8, "Sam B": 8}


def test_after_a_merge_both_laptops_feed_one_trainee(db, export):
    run(db, "trainees", "import", export("one", "Bob"), export("two", "Robert"))
    assert "Moved 4 answers" in run(db, "trainees", "merge", "Bob", "Robert").stdout
    run(db, "trainees", "import", export("one", "Bob"))
    assert answers(db) == {"Robert": 12}


def resealed(change):
    def spoil(raw):
        scores = json.loads(raw)["scores"]
        change(scores)
        return export_bytes(scores)

    return spoil


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda raw: raw[:-200], "cut short"),
        (lambda raw: raw.replace(b'"correct":false', b'"correct":true'), "checksum"),
        (lambda raw: raw.replace(b'"Bo"', b'"\xff"'), "not the JSON text"),
        (lambda raw: raw.replace(b'"format":2', b'"format":99', 1), "newer Upcard"),
        (lambda raw: b"", "not a file made by"),
        (resealed(lambda scores: scores["attempts"][2].update(level="x")), "attempt 3 has no"),
        (resealed(lambda scores: scores["sittings"].clear()), "a sitting is missing"),
        (resealed(lambda scores: scores["houses"][0].update(rules="decks = 99")), "decks"),
    ],
)
def test_one_damaged_file_stops_the_whole_import(db, export, spoil, why):
    run(db, "trainees", "import", export("first", "Ada"))
    good, bad = export("good", "Cy"), export("bad", "Bo")
    bad.write_bytes(spoil(bad.read_bytes()))
    before = contents(db.parent)
    result = run(db, "trainees", "import", good, bad)
    assert result.exit_code == 2
    assert str(bad) in result.stderr and why in result.stderr
    assert contents(db.parent) == before


def test_an_export_is_never_written_over_the_database(db, export):
    run(db, "trainees", "import", export("laptop", "Ada"))
    result = run(db, "trainees", "export", "Ada", db)
    assert (result.exit_code, "never written over" in result.stderr) == (2, True)
    assert answers(db) == {"Ada": 4}


def test_a_rename_does_not_take_another_trainees_name(db, export):
    run(db, "trainees", "import", export("one", "Ada"), export("two", "Bo"))
    assert "use upcard trainees merge" in run(db, "trainees", "rename", "Bo", "ADA").stderr
    assert "nothing to merge" in run(db, "trainees", "merge", "Bo", "bo").stderr
    assert answers(db) == {"Ada": 4, "Bo": 4}


@pytest.mark.parametrize(("typed", "left"), [("n\n", 2), ("\n", 2), ("", 2), ("y\n", 1)])
def test_remove_asks_first(db, export, typed, left):
    run(db, "trainees", "import", export("one", "Ada"), export("two", "Bo"))
    result = run(db, "trainees", "remove", "Bo", typed=typed)
    assert "Remove Bo and 4 answers?" in result.stderr
    assert list(answers(db)) == ["Ada", "Bo"][:left]
    assert len(view(db, "--attempts")["attempts"]) == 4 * left


def test_an_export_replaces_only_an_export(export, tmp_path):
    earlier, notes = export("laptop", "Ada"), tmp_path / "notes.txt"
    notes.write_text("mine")
    tries = [
        run(tmp_path / "laptop.db", "trainees", "export", "Ada", to) for to in (earlier, notes)
    ]
    assert [tried.exit_code for tried in tries] == [0, 2] and notes.read_text() == "mine"


@pytest.mark.parametrize("other", ["Bo", "Ada"])
def test_an_export_does_not_replace_another_trainees_or_a_namesakes(export, tmp_path, other):
    export("laptop", "Ada")
    before = (theirs := export("other", other)).read_bytes()
    tried = run(tmp_path / "laptop.db", "trainees", "export", "Ada", theirs)
    assert tried.exit_code == 2 and f"another trainee, {other}" in tried.stderr
    assert theirs.read_bytes() == before


def test_an_export_replaces_its_trainees_only_if_no_answer_is_lost(db, export):
    run(db, "trainees", "import", export("laptop", "Ada"), export("other", "Bo"))
    run(db, "trainees", "merge", "Ada", "Bo")
    later = export("laptop", "Ada", right=2, wrong=0)
    assert "holds 2 answers" in run(db, "trainees", "export", "Bo", later).stderr
    run(db, "trainees", "import", later)
    assert "Exported 10 answers" in run(db, "trainees", "export", "Bo", later).stdout


@pytest.mark.parametrize(("change", "status"), [(b'"format":2,,', 0), (b'"format":3,', 2)])
def test_an_export_replaces_a_damaged_one_but_not_a_newer(export, tmp_path, change, status):
    file = export("laptop", "Ada")
    file.write_bytes(file.read_bytes().replace(b'"format":2,', change, 1))
    assert run(tmp_path / "laptop.db", "trainees", "export", "Ada", file).exit_code == status


def test_the_style_of_an_apostrophe_or_a_hyphen_makes_no_new_trainee(db, export):
    with Store.open(db) as store:
        first = practise(store, "Ann-Marie O'Connor", 1, 0)
        assert store.get_or_add_trainee("Ann\u2010Marie O\u2019Connor").id == first.id
    result = run(db, "trainees", "import", export("one", "Ann-Marie O\u2019Connor"))
    assert "joined to the trainee" in result.stdout
    assert answers(db) == {"Ann-Marie O'Connor": 5}


def test_look_alikes_that_are_already_stored_stay_two_until_they_are_merged(db):
    straight, curly = "O'Connor", "O\u2019Connor"
    with Store.open(db) as store:
        practise(store, straight, 1, 0)
        with store.connection.writing() as raw:
            raw.table("trainees").insert({"id": "0" * 32, "name": curly, "name_key": curly.lower()})
        practise(store, curly, 2, 0)
        assert store.find_trainee("O`Connor") is None
    assert answers(db) == {straight: 1, curly: 2}
    run(db, "trainees", "merge", curly, straight)
    assert answers(db) == {straight: 3}


def test_an_import_that_differs_in_accents_names_the_likely_match(db, export):
    assert not run(db, "trainees", "import", export("one", "José Álvarez")).stderr
    assert "nearest: José Álvarez" in run(db, "scores", "Jose Alvarez").stderr
    result = run(db, "trainees", "import", export("two", "Jose Alvarez"))
    assert result.exit_code == 0 and answers(db) == {"José Álvarez": 4, "Jose Alvarez": 4}
    run(db, *shlex.split(result.stderr.partition("run: upcard")[2]))
    assert answers(db) == {"José Álvarez": 8}


@pytest.mark.parametrize(
    "words", ["trainees export Ann Lee a.json", "scores Ann Lee", "train --trainee Ann Lee"]
)
def test_a_name_with_a_space_is_told_to_go_in_quotes(db, words):
    result = run(db, *words.split())
    assert result.exit_code == 2 and "in quotes" in result.stderr
