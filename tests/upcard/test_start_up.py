"""Each command loads only what it needs, since importing is most of a small job's time."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import upcard
from audit.options import Options
from tests.trainer.web.serving import serve_command
from trainer.review.job import AuditJob

ROOT = Path(__file__).parents[2]
CLEAN = ROOT / "data" / "clean.csv"
LIBRARIES = (
    "jinja2",
    "pandas",
    "polars",
    "python_calamine",
    "rich",
    "sqlite_utils",
    "textual",
    "xlsxwriter",
)
NOT_FOR_A_PLAIN_AUDIT = (
    *LIBRARIES, "difflib", "hashlib", "shutil", "tempfile", "tomllib", "importlib.resources", "trainer", "upcard.api", "blackjack.table",
    "audit.analysis.figures", "audit.analysis.period", "audit.casebook", "audit.pipeline.fast",
    "audit.reading.shapes.events", "audit.reading.shapes.json_text", "audit.reading.shapes.snapshots",
    "audit.pipeline.overlaps", "audit.analysis.games", "audit.analysis.leads", "blackjack.mistakes",
    "audit.reading.workbook", "audit.reports.data",
)  # fmt: skip
LISTING = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))"


def loaded(code, *args):
    command = [sys.executable, "-c", f"{LISTING}; {code}", *map(str, args)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return set(done.stderr.split())


def test_a_plain_audit_loads_nothing_for_other_logs_or_reports(tmp_path):
    log = tmp_path / "hands.csv"
    log.write_text(
        "Round ID,Box,player_cards,dealer_cards,bet,net\n"
        "1,1,KS QH,9D 9C,25,25\n1,2,AS KH,9D 9C,10,15\n2,1,9S 8H,KD QC,25,-25\n"
    )
    modules = loaded("from upcard.cli import main; main()", "audit", log)
    assert "audit.run" in modules
    assert modules.intersection(NOT_FOR_A_PLAIN_AUDIT) == set()


def test_the_package_loads_a_module_when_its_name_is_used():
    modules = loaded("import upcard; upcard.money")
    assert "blackjack.money" in modules
    assert modules.intersection(["audit", "blackjack.house", "click"]) == set()


def test_every_public_name_is_found():
    assert all(getattr(upcard, name).__name__ == name for name in upcard.__all__)
    assert set(upcard.__all__) <= set(dir(upcard))
    with pytest.raises(AttributeError, match="nothing"):
        upcard.nothing  # noqa: B018


@pytest.fixture
def pandas_was_loaded(tmp_path, monkeypatch):
    """sqlite-utils would load pandas if it could. This stand-in leaves a file when it is loaded."""
    stand_in = tmp_path / "pandas.py"
    stand_in.write_text("open(__file__ + '.loaded', 'w').close()\nraise ImportError\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    return Path(f"{stand_in}.loaded").exists


def test_a_script_keeps_sqlite_utils_whole(pandas_was_loaded):
    loaded("import trainer.store")
    assert pandas_was_loaded()


@pytest.mark.parametrize("command", ["scores", "trainees import {export}", "audit {log} --casebook {book}"])  # fmt: skip
def test_no_command_waits_for_pandas(command, pandas_was_loaded, tmp_path):
    (export,) = (ROOT / "tests/fixtures/format-1").glob("*.json")
    files = {"export": export, "log": CLEAN, "book": tmp_path / "cases.db"}
    words = [word.format(**files) for word in command.split()]
    assert "sqlite_utils" in loaded("from upcard.cli import main; main()", *words)
    assert not pandas_was_loaded()


def test_the_server_and_the_audit_screen_do_without_pandas(pandas_was_loaded, tmp_path):
    with serve_command(tmp_path / "scores.db"):
        assert not pandas_was_loaded()
    assert AuditJob([str(CLEAN)], upcard.load_house("h17"), Options()).run()
    assert not pandas_was_loaded()
