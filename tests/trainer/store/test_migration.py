"""A format 1 database becomes format 2 whole, or not at all."""

import contextlib
import shutil
import sqlite3
import subprocess
import sys
from pathlib import Path

from tests.audit.logs import ROOT
from trainer.store import Store, schema

OLD = Path(__file__).parents[2] / "fixtures" / "format-1"


def read(path, like=None):
    """The file's format and every row. With `like`, only that file's tables and columns."""
    with contextlib.closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert not db.execute("PRAGMA foreign_key_check").fetchall()
        names = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        tables = {}
        for name in like or [name for (name,) in names]:
            rows = db.execute(f"SELECT {', '.join(like[name][0]) if like else '*'} FROM {name}")
            tables[name] = [column[0] for column in rows.description], sorted(rows, key=repr)
        return db.execute("PRAGMA user_version").fetchone()[0], tables


def killed(tmp_path, source, stride, *words):
    folder = tmp_path / "killed"
    folder.mkdir()
    command = [
        sys.executable,
        "-m",
        "tests.trainer.store.killer",
        source,
        folder,
        str(stride),
        *words,
    ]
    subprocess.run(command, check=True, cwd=ROOT)
    return sorted(folder.glob("*.db"))


def test_kill_9_at_any_statement_of_the_migration_loses_nothing(tmp_path):
    source = shutil.copyfile(OLD / "scores.db", tmp_path / "old.db")
    _, before = read(source)
    files = killed(tmp_path, source, 1, "trainees", "rename", "Образец", "Образец")
    _, after = read(files[-1])
    left = [read(file) for file in files]
    assert all(one in ((1, before), (2, after)) for one in left)
    assert [version for version, _ in left].count(1) > 15
    for file in files:
        Store.open(file).close()
        assert read(file, like=before) == (len(schema.MIGRATIONS), before)


def test_kill_9_while_a_format_1_export_is_imported_leaves_all_of_it_or_none(tmp_path):
    Store.open(tmp_path / "empty.db").close()
    files = killed(tmp_path, tmp_path / "empty.db", 17, "trainees", "import", OLD / "trainee.json")
    counts = [{name: len(rows) for name, (_, rows) in read(file)[1].items()} for file in files]
    assert len(files) > 6 and counts[-1]["attempts"] == 101
    assert all(one == counts[-1] or not any(one.values()) for one in counts)
