"""A real process whose streams are closed, or which is told to end, says so by its status."""

import os
import signal
import subprocess
import sys
import time

import pytest

from tests.audit.logs import ROOT

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs sh, POSIX signals or /dev/full")
UPCARD = [sys.executable, "-B", "-m", "upcard"]
CLOSED = "upcard: cannot write: standard output is closed\n"


@linux
@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("audit $CLEAN --report out.html 2>&-", 0, ""),
        ("audit $CLEAN --report out.html 2>/dev/full", 0, ""),
        ("audit missing.csv 2>/dev/full", 2, ""),
        ("audit $CLEAN >&-", 2, CLOSED),
        ("audit $CLEAN <&- >&- 2>&-", 2, ""),
        ("simulate --rounds 1 >&-", 2, CLOSED),
        ("template blank.csv >&-", 0, "Wrote blank.csv\n"),
        ("--version >/dev/full", 2, "upcard: cannot write: No space left on device\n"),
    ],
)
def test_a_stream_that_is_closed_or_full(tmp_path, line, status, said):
    ended = subprocess.run(
        ["sh", "-c", f'"$@" {line}'.replace("$CLEAN", '"$CLEAN"'), "sh", *UPCARD],
        cwd=tmp_path,
        env=os.environ | {"CLEAN": str(ROOT / "data" / "clean.csv")},
        capture_output=True,
        text=True,
    )
    assert (ended.returncode, ended.stderr) == (status, said)


def test_scores_to_a_closed_pipe():
    assert subprocess.call([*UPCARD, "trainees", "import", ROOT / "tests/fixtures/format-1/trainee.json"]) == 0  # fmt: skip
    reader, writer = os.pipe()
    os.close(reader)
    ended = subprocess.run([*UPCARD, "scores"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (ended.returncode, ended.stderr) == (141, b"")


def piping(tmp_path, hang_up=signal.SIG_DFL):
    """An audit that has begun to copy its log, and waits for the rest."""

    def prepare():
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # a background job ignores it
        signal.signal(signal.SIGHUP, hang_up)

    process = subprocess.Popen(
        [*UPCARD, "audit", "-"],
        env=os.environ | {"TMPDIR": str(tmp_path)},
        preexec_fn=prepare,
        **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE),
    )
    process.stdin.write(b"player_cards,dealer_cards,note\n" + b"K 9,K 8,%b\n" % (b"x" * 999) * 500)
    process.stdin.flush()
    assert any(path.is_file() for path in tmp_path.rglob("*"))
    return process


@linux
@pytest.mark.parametrize(("name", "times"), [("SIGHUP", 1), ("SIGTERM", 30), ("SIGINT", 30)])
def test_no_signal_leaves_a_copy_of_the_log(tmp_path, name, times):
    with piping(tmp_path) as process:
        for _ in range(times):
            process.send_signal(getattr(signal, name))
            time.sleep(0.001)
        assert process.wait(60) == 128 + getattr(signal, name)
        assert process.stderr.read() in (b"", b"upcard: interrupted\n")
    assert list(tmp_path.iterdir()) == []


@linux
def test_under_nohup_a_hang_up_is_ignored(tmp_path):
    with piping(tmp_path, hang_up=signal.SIG_IGN) as process:
        process.send_signal(signal.SIGHUP)
        assert b"500" in process.communicate(timeout=60)[0] and process.returncode == 3


def test_a_crash_does_not_read_as_findings():
    program = "import audit.run, upcard.cli; del audit.run.run_audit; upcard.cli.main()"
    ended = subprocess.run([sys.executable, "-c", program, "audit", "-"], capture_output=True)
    assert ended.returncode == 2 and ended.stderr.startswith(
        b"upcard: stopped by a fault in Upcard"
    )
