from dataclasses import replace

import pytest

from blackjack.house import CLASSIC
from blackjack.house_file import load_house
from support.errors import UpcardError
from tests.trainer.store.records import attempt, moment, practise, sit_exam, sprint
from trainer.store import Store, roster

H17 = load_house("h17")


@pytest.fixture
def store(tmp_path):
    with Store.open(tmp_path / "scores.db") as opened:
        yield opened


@pytest.mark.parametrize("spelling", ["ada  LOVELACE", " AdaLovelace ", "Ada\u00a0Love\u200blace"])
def test_names_match_whatever_their_case_or_spacing(store, spelling):
    ada = store.get_or_add_trainee("Ada Lovelace")
    assert store.get_or_add_trainee(spelling) == ada
    assert store.trainees() == [ada]


@pytest.mark.parametrize(("name", "why"), [(" \t", "blank"), ("\u200b", "blank"), ("x" * 61, "60")])
def test_a_name_that_cannot_be_kept_is_refused(store, name, why):
    with pytest.raises(UpcardError, match=why):
        store.get_or_add_trainee(name)


def test_a_name_is_kept_as_text_without_escape_codes(store):
    assert store.get_or_add_trainee("x'); DROP TABLE trainees;--").name.endswith("trainees;--")
    assert store.get_or_add_trainee("\x1b[2JBo\nb").name == "\ufffd[2JBo b"
    assert len(store.trainees()) == 2


def test_an_unknown_name_is_answered_with_the_nearest(store):
    store.get_or_add_trainee("Marta")
    with pytest.raises(UpcardError, match=r'no trainee is named "Martha" \(nearest: Marta\)'):
        store.trainee_named("Martha")


def test_an_answer_is_on_disk_when_record_returns(store):
    ada = practise(store, "Ada", right=2, wrong=1)
    with Store.open(store.path, write=False) as other:
        answers = other.recent_answers(ada)["soft-total"]
    assert [answer.correct for answer in answers] == [False, True, True]


def test_recording_an_attempt_twice_keeps_one(store):
    ada = store.get_or_add_trainee("Ada")
    once = attempt(store.start_sitting(ada, CLASSIC, "practice"))
    store.record(once)
    store.record(once)
    assert roster.count_answers(store, ada) == 1


def test_a_batch_with_a_bad_attempt_stores_none(store):
    ada = store.get_or_add_trainee("Ada")
    sitting = store.start_sitting(ada, CLASSIC, "practice")
    with pytest.raises(TypeError, match="no float"):
        store.record(attempt(sitting), attempt(sitting, question={"bet": 37.5}))
    assert roster.count_answers(store, ada) == 0


def test_recent_answers_are_the_last_under_the_same_rules(store):
    practise(store, "Ada", right=0, wrong=5)
    practise(store, "Ada", right=2, house=replace(CLASSIC, name="renamed"))
    ada = practise(store, "Ada", right=9, house=H17)
    answers = store.recent_answers(ada, CLASSIC, per_skill=3)["soft-total"]
    assert [answer.correct for answer in answers] == [False, True, True]
    assert store.recent_answers(ada, level=1) == {}
    assert store.recent_answers(ada, since=moment(day=1)) == {}


def test_the_house_is_remembered_with_its_rules(store):
    store.remember_house(store.get_or_add_trainee("Ada"), H17, "houses/own.toml")
    ada = store.trainee_named("Ada")
    assert (ada.house, ada.house_source) == (H17, "houses/own.toml")


def test_an_exam_reads_as_abandoned_until_it_is_finished(store):
    sit_exam(store, "Ada", None)
    sit_exam(store, "Ada", True)
    left, passed = store.sittings(store.trainee_named("Ada"), "exam")
    assert (left.finished, left.passed, left.answers, left.correct) == (None, None, 2, 1)
    assert (passed.passed, passed.pace_percent, passed.correct) == (True, 67, 2)


def test_a_personal_best_belongs_to_a_drill_level_and_house(store):
    for score, where in [(9, {}), (12, {}), (None, {}), (20, {"level": 2}), (30, {"house": H17})]:
        sprint(store, "Ada", score, **where)
    ada = store.trainee_named("Ada")
    assert store.personal_best(ada, CLASSIC, "totals", 1) == 12
    assert store.personal_best(ada, CLASSIC, "payouts", 1) is None


def test_a_sitting_goes_on_after_its_trainee_is_merged(store):
    ada, other = store.get_or_add_trainee("Ada"), store.get_or_add_trainee("Ada L")
    sitting = store.start_sitting(ada, CLASSIC, "practice")
    roster.merge(store, ada, other)
    store.record(attempt(sitting), attempt(store.start_sitting(ada, CLASSIC, "practice")))
    assert roster.count_answers(store, other) == 2


def test_a_sitting_whose_trainee_was_removed_says_so(store):
    ada = store.get_or_add_trainee("Ada")
    sitting = store.start_sitting(ada, CLASSIC, "practice")
    roster.remove(store, ada)
    with pytest.raises(UpcardError, match="has been removed"):
        store.record(attempt(sitting))
