"""A value that another program put in the scores database is named, and is never a traceback."""

import contextlib
import sqlite3

import pytest

from tests.trainer.store.records import practise, run, sit_exam, sprint
from trainer.store import Store


@pytest.fixture
def db(tmp_path):
    with Store.open(path := tmp_path / "scores.db") as store:
        practise(store, "Ada", right=2, wrong=1)
        sit_exam(store, "Ada", passed=True)
        sprint(store, "Ada", 12)
    return path


def spoil(db, table, column, value):
    with contextlib.closing(sqlite3.connect(db, isolation_level=None)) as opened:
        opened.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = 2", [value])


@pytest.mark.parametrize(
    ("table", "column", "value"),
    [
        ("attempts", "at", "junk"),
        ("attempts", "at", "2026-02-31T12:00:00Z"),
        ("attempts", "at", "9999-12-31T23:59:59-12:00"),
        ("attempts", "at", b"\xff"),
        ("attempts", "skill", b"\xff"),
        ("sittings", "started_at", "yesterday"),
        ("sittings", "finished_at", 7),
    ],
)
def test_scores_and_exports_name_the_value(db, table, column, value):
    spoil(db, table, column, value)
    shown = run(db, "scores", "Ada")
    assert shown.exit_code == 2
    assert f"(row 2 of the table {table} has " in shown.stderr and f"for {column})" in shown.stderr
    exported = run(db, "trainees", "export", "Ada", db.with_name("ada.json"))
    assert (exported.exit_code, f"no valid {column}" in exported.stderr) == (2, True)
    assert not db.with_name("ada.json").exists()


def test_an_error_of_upcards_own_is_not_blamed_on_a_sound_file(db):
    with pytest.raises(ZeroDivisionError), Store.open(db):
        raise ZeroDivisionError
