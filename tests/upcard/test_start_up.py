"""Each command loads only what it needs, since importing is most of a small job's time."""

import subprocess
import sys
from pathlib import Path

import pytest

import upcard

ROOT = Path(__file__).parents[2]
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
