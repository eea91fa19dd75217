"""The casebook as a file: what it refuses, and what it survives."""

import contextlib
import os
import shutil
import sqlite3
import subprocess
import sys
from itertools import chain

import pytest

from audit.casebook.book import Casebook
from support.database import DatabaseFile
from tests.audit.casebook.floor import LOG, month, write
from tests.audit.logs import ROOT, command
from tests.processes import KILLED, WINDOWS
from trainer.store import Store

SWEEP = int(os.environ.get("UPCARD_SWEEP", 1))

# Stores the log in a copy of the casebook for each step, and is killed at that step.
KILLER = """
import os, sqlite3, sys
from upcard.cli import upcard
connect, left = sqlite3.connect, int(sys.argv[1])
def step():
    global left
    left -= 1
    if not left:
        os.kill(os.getpid(), 9)
def watched(*arguments, **options):
    db = connect(*arguments, **options)
    db.execute("PRAGMA cache_size = 2")  # so that the file itself is written before the commit
    db.set_trace_callback(lambda statement: db.in_transaction and db.total_changes and step())
    return db
sqlite3.connect = watched
upcard(sys.argv[2:])
"""


def sql(path, script):
    with contextlib.closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def state(book):
    return book.statuses(), book.report()["summary"]


@pytest.fixture
def decided(book):
    book.audit(LOG)
    book.decide(next(iter(book.statuses())), "confirmed")
    return book


def overwrite(path, start, data):
    content = path.read_bytes()
    path.write_bytes(content[:start] + data + content[start + len(data) :])


def scores(path):
    path.unlink()
    Store.open(path).close()


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda path: sql(path, "PRAGMA user_version = 99"), "is from a newer Upcard"),
        (lambda path: sql(path, "PRAGMA application_id = 0"), "not an Upcard casebook"),
        (scores, "not an Upcard casebook"),
        (lambda path: path.write_text(LOG * 9), "not an Upcard casebook"),
        (lambda path: path.write_bytes(path.read_bytes()[:30_000]), "is damaged"),
        (lambda path: overwrite(path, 8192, b"\xff" * 8192), "is damaged"),
    ],
    ids=["newer", "foreign", "scores", "text", "cut short", "overwritten"],
)
def test_a_wrong_file_is_refused_untouched(decided, spoil, said):
    first = next(iter(decided.statuses()))
    spoil(decided.path)
    before = contents(decided.path.parent)
    for words in (
        ["audit", decided.path.with_name("log.csv")],
        ["cases", "list"],
        ["cases", "report"],
        ["cases", "decide", first, "--as", "open", "--by", "Ann"],
        ["cases", "forget", "--before", "2030-01-01", "--yes"],
    ):
        refused = decided.run(*words)
        assert refused.exit_code == 2 and said in refused.stderr
    assert contents(decided.path.parent) == before


@pytest.mark.parametrize(
    ("mark", "words"),
    [
        (b"PAR1", ["report", "--player", "P1"]),
        (b'{"file"', ["list"]),
        (b'{"file"', ["list", "--format", "json"]),
    ],
)
def test_damage_inside_a_value_is_named(decided, mark, words):
    decided.path.write_bytes(decided.path.read_bytes().replace(mark, b"#" * len(mark)))
    refused = decided.run("cases", *words)
    assert refused.exit_code == 2 and "the casebook is damaged" in refused.stderr


def test_the_scores_are_never_kept_in_a_casebook(decided):
    refused = command("scores", "--db", decided.path)
    assert refused.exit_code == 2 and "not an Upcard scores database" in refused.stderr


def test_a_casebook_that_is_not_there_is_not_made_by_reading(book):
    assert "no such casebook" in book.run("cases", "list").stderr and not book.path.exists()
    assert "UPCARD_CASEBOOK" in command("cases", "list").stderr


def test_it_is_for_its_owner_only_and_can_be_read_when_read_only(decided):
    if not WINDOWS:  # where a file takes its permissions from its folder
        assert decided.path.stat().st_mode & 0o777 == 0o600
    decided.path.chmod(0o400)
    assert len(decided.findings()) == 2
    assert "is read-only" in decided.run("audit", decided.path.with_name("log.csv")).stderr


def test_a_full_disk_stores_no_part_of_a_run(decided, monkeypatch):
    before, log = (
        state(decided),
        write(decided.path.with_name("more.csv"), list(chain(*month()[:8]))),
    )
    opened, failures = DatabaseFile._open, 0
    for spare in (0, 5, 15, 25, 1000):
        pages = decided.path.stat().st_size // 4096 + spare

        def limited(self, how, pages=pages):
            (db := opened(self, how)).execute(f"PRAGMA max_page_count = {pages}")
            return db

        monkeypatch.setattr(DatabaseFile, "_open", limited)
        result = decided.run("audit", log)
        if result.exit_code == 1:
            break
        failures += 1
        assert "the disk is full" in result.stderr and state(decided) == before
    assert failures >= 2 and state(decided) != before


@pytest.mark.parametrize("step", [150, *range(1, 700, 700 // SWEEP)][: max(SWEEP, 1)])
def test_a_run_that_is_killed_is_stored_whole_or_not_at_all(decided, step):
    before, log = (
        state(decided),
        write(decided.path.with_name("more.csv"), list(chain(*month()[:8]))),
    )
    words = [sys.executable, "-c", KILLER, str(step), "audit", log, "--casebook", decided.path]
    assert subprocess.run(words, capture_output=True, cwd=ROOT).returncode == KILLED
    assert state(decided) == before
    assert decided.run("audit", log).exit_code == 1 and state(decided) != before


def test_writers_wait_for_one_another(decided):
    logs = [
        write(decided.path.with_name(f"{n}.csv"), list(chain(*month()[n : n + 4]))) for n in (0, 2)
    ]
    (alone := type(decided)(decided.path.with_name("alone.db")))
    shutil.copy(decided.path, alone.path)
    second = list(decided.statuses())[1]
    every = [
        *(["audit", log] for log in logs),
        ["cases", "decide", second, "--as", "log-wrong", "--by", "Bo"],
    ]
    start = [sys.executable, "-m", "upcard"]
    with Casebook(decided.path, write=True) as holder, holder.writing():
        running = [
            subprocess.Popen(
                [*start, *words, "--casebook", decided.path], stdout=subprocess.DEVNULL, cwd=ROOT
            )
            for words in every
        ]
        for words in every:
            alone.run(*words)
    assert [process.wait() for process in running] == [1, 1, 0]
    assert state(decided) == state(alone)


def test_without_polars_a_report_has_its_totals_and_a_casebook_says_why_it_cannot(
    book, monkeypatch
):
    monkeypatch.setitem(sys.modules, "polars", None)
    log, page = write(book.path.with_name("log.csv"), LOG), book.path.with_name("out.html")
    assert command("audit", log, "--report", page).exit_code == 1
    assert "2 dealer errors in 5 hands" in page.read_text("utf-8")
    assert "needs Polars" in book.run("audit", log).stderr and not book.path.exists()


def test_findings_that_were_stored_with_other_keys_are_listed_with_todays(decided):
    before = decided.findings()
    sql(
        decided.path,
        """UPDATE sources SET notes = json_set(notes, '$.keys', json('["file"]')); UPDATE findings SET listed = '{"file": ""}'""",
    )
    assert decided.findings() == before
