import re
from pathlib import Path

import pytest

from blackjack.toml_file import SettingsError
from tests.trainer.pupils import perfect, sit
from trainer.drills.skills import DRILLS
from trainer.session.class_file import EXAM_RANGES, KEYS, load_class
from trainer.session.sittings import Plan, start
from trainer.session.standard import CARD_MIX, Standard
from trainer.store import Store

ROOT = Path(__file__).parents[3]
EXAMPLE = ROOT / "data" / "classes" / "example.toml"


@pytest.fixture
def load(tmp_path):
    def load(text):
        (path := tmp_path / "class.toml").write_bytes(text.encode() if type(text) is str else text)
        return load_class(path)

    return load


def test_the_example_sets_the_house_the_targets_and_the_exam():
    standard = load_class(EXAMPLE)
    with Store.open() as store:
        ada = store.get_or_add_trainee("Ada")
        run = start(store, ada, standard.house, Plan(mode="exam", standard=standard))
        results = sit(run, perfect, pace=1.09)
        [exam] = store.sittings(ada, "exam")
    drills = [result.question.drill for result in results]
    assert (len(drills), drills.count("payouts"), drills.count("table")) == (40, 12, 0)
    assert exam.passed and exam.house.name == "h17"
    assert exam.standard == (
        "Evening class: 40 questions at level 3, 95% right, within 110% of the target time; mix: "
        + ", ".join(f"{drill} {standard.mix[drill]}" for drill in DRILLS if drill in standard.mix)
        + "; targets: totals 2.5 s, payouts 5 s"
    )
    assert [standard.drill_target(drill) for drill in ("totals", "dealer")] == [2500, 2000]


def test_every_key_is_optional(load):
    assert load("") == load('name = ""') == Standard(floor=False, mix=CARD_MIX)
    assert load("[exam]\nlevel = 2") == Standard(level=2, floor=False, mix=CARD_MIX)
    assert load("[exam]\nfloor = true") == Standard()


def test_a_house_file_is_found_beside_the_class_file(load, tmp_path):
    (tmp_path / "ours.toml").write_text("hits_soft_17 = true")
    standard = load('house = "ours.toml"')
    assert standard.house.hits_soft_17 and standard.house_source == str(tmp_path / "ours.toml")
    assert load('house = " Six-Five "').house_source == "six-five"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_notepad_reads_the_same(load, encoding):
    text = EXAMPLE.read_text(encoding="utf-8").replace("\n", "\r\n")
    assert load(text.encode(encoding)) == load_class(EXAMPLE)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('huose = "h17"', ": huose: unknown key (nearest: house)"),
        ("questions = 20", ": questions: unknown key (it belongs under [exam])"),
        ('[exam]\nhouse = "h17"', ": exam.house: unknown key (it belongs above the first section)"),
        ("[exam]\ntotals = 3", ": exam.totals: unknown key (it belongs under [targets] or under [exam.mix])"),
        ("[mix]\ntotals = 3", ": mix: unknown key (it belongs under [exam])"),
        ("[targets]\nside_bets = 3", ": targets.side_bets: unknown key (nearest: side-bets)"),
        ("[targets]\ntotals = 0", ": targets.totals: expected seconds from 0.1 to 600, such as 2.5, found '0'"),
        ("[targets]\ntotals = nan", "targets.totals: expected seconds"),
        ("[targets]\ntotals = true", "targets.totals: expected seconds"),
        ("[exam]\npass_accuracy = 0.9", ": exam.pass_accuracy: expected a whole number from 10 to 100, found '0.9'"),
        ("[exam]\nlevel = 4", ": exam.level: expected a whole number from 1 to 3, found '4'"),
        ("[exam]\nquestions = 1e999999", ":2: the number 1e999999 is out of range"),
        ("exam = 50", ": exam: expected a section, headed [exam]"),
        ("[exam.mix]\ntotals = 0", ": exam.mix: give at least one drill a share"),
        ("[exam.mix]\ntotals = -1", ": exam.mix.totals: expected a whole number from 0 to 1000"),
        ('name = "a\\u001b[2Jb"', ": name: expected text in quotes, on one line"),
        ('house = ""', ": house: expected a built-in house or a file, found nothing"),
        ('house = "h71"', "no such house or file; the built-in houses are classic, h17"),
        ('house = "classic"\n[exam.mix]\nside-bets = 1', ": house: none of the exam's drills can arise in the house classic"),
        ("name = Evening\n", ":1: not valid TOML"),
    ],
)  # fmt: skip
def test_a_bad_file_is_refused_with_the_file_the_key_and_the_cause(load, tmp_path, text, said):
    with pytest.raises(SettingsError) as refused:
        load(text)
    assert str(refused.value).startswith(str(tmp_path / "class.toml"))
    assert said in str(refused.value)


def test_the_docs_list_every_key():
    page = (ROOT / "docs" / "reference" / "classes.md").read_text(encoding="utf-8")
    listed = {key for cell in re.findall(r"^\| `(.+?)` \|", page, re.M) for key in re.findall(r"\w+", cell)}  # fmt: skip
    assert {*KEYS, *EXAM_RANGES, "mix"} <= listed
