"""A database that cannot be used is named and left as it is; one that can loses nothing."""

import contextlib
import sqlite3
import subprocess
import sys

import pytest

from blackjack.house import CLASSIC
from support import database
from support.errors import UpcardError
from tests.trainer.store.records import attempt, contents, practise, run
from trainer.store import Store, roster, schema

WRITER = """
import sys
from pathlib import Path
from blackjack.house import CLASSIC
from trainer.store import Attempt, Store

print("ready", flush=True)
sys.stdin.read()
with Store.open(Path(sys.argv[1])) as store:
    for name in ("Shared", sys.argv[2]):
        sitting = store.start_sitting(store.get_or_add_trainee(name), CLASSIC, "practice")
        for number in range(20):
            store.record(Attempt(
                sitting=sitting, house=CLASSIC, drill="totals", skill="soft-total", level=1,
                question={}, expected="17", given=f"{name} {sys.argv[2]} {number}", correct=False,
                milliseconds=1, target_milliseconds=1,
            ))
"""
HOLDER = """
import sqlite3, sys

held = sqlite3.connect(sys.argv[1], isolation_level=None)
held.execute("BEGIN IMMEDIATE")
print("locked", flush=True)
sys.stdin.read()
"""
WRITES = ["trainees", "rename", "Ada", "Eve"]
READS = ["scores"]


@pytest.fixture
def db(tmp_path):
    path = tmp_path / "scores.db"
    with Store.open(path) as store:
        practise(store, "Ada", right=200)
    return path


def sql(path, statement):
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as opened:
        return opened.execute(statement).fetchall()


def assert_refused(db, command, why):
    before = contents(db.parent)
    whole = [sys.executable, "-m", "upcard", *command, "--db", db]
    result = subprocess.run(whole, capture_output=True, encoding="utf-8", timeout=120)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert result.stderr.startswith(f"upcard: {db}: ")
    assert why in result.stderr
    assert contents(db.parent) == before


def test_eight_processes_writing_at_once_from_the_first_open_lose_nothing(tmp_path):
    path = tmp_path / "new" / "scores.db"
    with contextlib.ExitStack() as running:
        writers = [
            running.enter_context(
                subprocess.Popen(
                    [sys.executable, "-c", WRITER, path, f"Writer {number}"],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                )
            )
            for number in range(8)
        ]
        assert [writer.stdout.readline().strip() for writer in writers] == [b"ready"] * 8
        for writer in writers:
            writer.stdin.close()
        assert [writer.wait(timeout=120) for writer in writers] == [0] * 8
    with Store.open(path, check=True) as store:
        counts = {one.name: roster.count_answers(store, one) for one in store.trainees()}
    assert counts == {"Shared": 160} | {f"Writer {number}": 20 for number in range(8)}
    assert sql(path, "SELECT count(DISTINCT given) FROM attempts") == [(320,)]


def cut_short(db):
    db.write_bytes(db.read_bytes()[: db.stat().st_size // 2])


def overwritten(db):
    with db.open("r+b") as file:
        file.seek(-3 * 4096, 2)
        file.write(b"\xa5" * 4096)


def another_programs(db):
    db.unlink()
    sql(db, "CREATE TABLE recipes (name)")


@pytest.mark.parametrize("command", [READS, WRITES])
@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (cut_short, "is damaged; restore a copy"),
        (overwritten, "is damaged; restore a copy"),
        (lambda db: db.write_text("name,score\n" * 500), "not an Upcard scores database"),
        (lambda db: db.write_text("x"), "not an Upcard scores database"),
        (another_programs, "not an Upcard scores database"),
        (lambda db: sql(db, "PRAGMA user_version = 99"), "from a newer Upcard"),
    ],
    ids=["cut short", "overwritten", "text", "one byte", "foreign", "newer"],
)
def test_a_file_that_cannot_be_used_is_left_untouched(db, spoil, why, command):
    spoil(db)
    assert_refused(db, command, why)


@pytest.mark.parametrize("what", ["file", "folder"])
def test_a_read_only_database_can_be_read_but_not_written(db, what):
    if what == "folder" and sys.platform == "win32":
        pytest.skip("on Windows, files can be written in a folder that is marked read-only")
    path = db if what == "file" else db.parent
    mode = path.stat().st_mode
    path.chmod(mode & ~0o222)
    try:
        before = contents(db.parent)
        assert_refused(db, WRITES, "is read-only")
        assert "Ada" in run(db, *READS).stdout
        assert contents(db.parent) == before
    finally:
        path.chmod(mode)


def test_a_locked_database_is_named_and_the_answer_can_be_recorded_later(db, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.05)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with Store.open(db) as store:
        answer = attempt(store.start_sitting(store.trainee_named("Ada"), CLASSIC, "practice"))
        with subprocess.Popen([sys.executable, "-c", HOLDER, db], **pipes) as holder:
            assert holder.stdout.readline().strip() == b"locked"
            before = sizes_and_times(db)
            with pytest.raises(UpcardError, match="locked by another program"):
                store.record(answer)
            refused = run(db, *WRITES)
            assert (refused.exit_code, "locked by another program" in refused.stderr) == (2, True)
            assert "Ada" in run(db, *READS).stdout
            assert sizes_and_times(db) == before
        store.record(answer)
        assert roster.count_answers(store, store.trainee_named("Ada")) == 201


def sizes_and_times(db):
    """Not their bytes: closing a file would drop this process's SQLite locks on it."""
    stats = (file.stat() for file in (db, db.with_name(f"{db.name}-wal")))
    return [(stat.st_size, stat.st_mtime_ns) for stat in stats]


def test_a_full_disk_is_named_and_earlier_answers_stay(db):
    with Store.open(db) as store:
        with store.connection.reading() as opened:
            opened.execute("PRAGMA max_page_count = 1")  # SQLite takes it as the present size
        with pytest.raises(UpcardError, match="the disk is full"):
            practise(store, "Ada", right=500)
    with Store.open(db, check=True) as store:
        assert roster.count_answers(store, store.trainee_named("Ada")) == 200


def test_a_folder_is_not_a_database(tmp_path):
    (tmp_path / "scores.db").mkdir()
    assert_refused(tmp_path / "scores.db", READS, "must be an ordinary file")


def test_reading_makes_no_file(tmp_path):
    assert run(tmp_path / "none" / "scores.db", *READS).exit_code == 0
    assert list(tmp_path.iterdir()) == []


def test_a_later_format_is_applied_by_a_writer_and_only_in_memory_by_a_reader(db, monkeypatch):
    def format_2(opened):
        opened.execute("ALTER TABLE trainees ADD COLUMN badge TEXT")

    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, format_2))
    before = contents(db.parent)
    assert "Ada" in run(db, *READS).stdout
    assert contents(db.parent) == before
    assert run(db, *WRITES).exit_code == 0
    assert sql(db, "SELECT name, badge FROM trainees") == [("Eve", None)]
    assert sql(db, "PRAGMA user_version") == [(len(schema.MIGRATIONS),)]
