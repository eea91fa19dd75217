"""What only Windows can show. `.ci/elsewhere windows` runs these under Wine."""

import os
import subprocess
import sys
import time
from pathlib import Path
from unittest.mock import ANY

import pytest

from tests.audit.logs import ROOT, command
from tests.processes import CTRL_BREAK, INTERRUPTIBLE, close_window, console_event, ctrl_c
from tests.trainer.tui.terminal import Terminal

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="is about Windows")
TRAINEE = ROOT / "tests/fixtures/format-1/trainee.json"


@pytest.fixture(scope="module")
def long_log(tmp_path_factory):
    """Every row is wrong, so that it takes several seconds on any machine."""
    path = tmp_path_factory.mktemp("long") / "long.csv"
    path.write_text("player_cards,dealer_cards,bet,net\n" + "K 9,K 8,25,35\n" * 400_000)
    return path


def assert_keeps_scores(db):
    assert command("trainees", "import", TRAINEE, "--db", db).exit_code == 0
    assert (
        len(command("scores", "--attempts", "--format", "csv", "--db", db).stdout.split("\n")) > 2
    )


def test_a_folder_that_is_marked_read_only_as_documents_is_takes_a_database(tmp_path):
    tmp_path.chmod(0o555)
    assert_keeps_scores(tmp_path / "scores.db")


@pytest.mark.parametrize("prefix", ["", "\\\\?\\"])
def test_a_database_with_an_awkward_name(tmp_path, prefix):
    assert_keeps_scores(f"{prefix}{tmp_path / 'Школа #1 100%' / 'scores.db'}")


def test_a_database_on_a_share_has_no_write_ahead_log(tmp_path):
    if "WINECONFIGDIR" not in os.environ:
        pytest.skip("only Wine can make a share with no server")
    # Wine looks for \\pit\scores in this folder of its own.
    shared = Path(os.environ["WINECONFIGDIR"].removeprefix("\\??\\"), "dosdevices/unc/pit/scores")
    shared.mkdir(parents=True, exist_ok=True)
    (db := shared / f"{os.getpid()}.db").unlink(missing_ok=True)
    assert_keeps_scores(f"\\\\pit\\scores\\{db.name}")
    assert db.read_bytes()[18:20] == b"\1\1"  # SQLite's header has 2 here for a write-ahead log
    db.unlink()


def test_a_piped_log_leaves_no_copy_even_if_it_is_refused(tmp_path):
    ended = subprocess.run(
        [sys.executable, "-m", "upcard", "audit", "-"],
        input="Карты,Ставка\r\n\x1a,2\r\n".encode(),
        env=os.environ | {"TMPDIR": str(tmp_path)},
        capture_output=True,
    )
    assert ended.returncode == 2 and "Карты".encode() in ended.stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("end", "status", "said"),
    [
        (ctrl_c, 130, b"upcard: interrupted"),
        (lambda process: console_event(process, CTRL_BREAK), 149, b""),
        (close_window, ANY, b""),
    ],
    ids=["Ctrl-C", "Ctrl-Break", "the window is closed"],
)
def test_an_audit_that_is_ended_leaves_no_copy_of_its_log(tmp_path, long_log, end, status, said):
    (temp := tmp_path / "temp").mkdir()
    with (
        long_log.open() as piped,
        subprocess.Popen(
            [sys.executable, "-m", "upcard", "audit", "-", "--report", temp / "out.html"],
            env=os.environ | {"TMPDIR": str(temp)},
            stdin=piped,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            **INTERRUPTIBLE,
        ) as process,
    ):
        while process.poll() is None and not any(path.is_file() for path in temp.rglob("*")):
            time.sleep(0.05)
        end(process)
        assert (process.communicate(timeout=120)[1].strip(), process.returncode) == (said, status)
    assert list(temp.iterdir()) == []


def test_a_long_audit_shows_progress_in_a_console_until_ctrl_c_is_pressed(long_log):
    with Terminal("audit", long_log) as terminal:
        terminal.expect("Auditing.*%")
        ctrl_c(terminal.process)
        assert terminal.exit_status() == 130 and "upcard: interrupted" in terminal.text
