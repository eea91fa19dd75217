"""A real process that is interrupted, or has nowhere to write, ends cleanly."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.audit.logs import ROOT
from tests.processes import WINDOWS

linux = pytest.mark.skipif(
    sys.platform != "linux",
    reason="needs POSIX signals, /proc, /dev/full or a limit on a file's size",
)
ERRORS = ROOT / "data" / "errors.csv"


@pytest.fixture(scope="module")
def long_log(tmp_path_factory):
    """Every row is wrong, so that it takes several seconds on any machine."""
    path = tmp_path_factory.mktemp("long") / "long.csv"
    rows = (f"{n},K 9,K 8,25,35,{'x' * 60}\n" for n in range(400_000))
    path.write_text("round,player_cards,dealer_cards,bet,net,note\n" + "".join(rows))
    return path


@pytest.fixture
def start(tmp_path):
    """Starts `upcard` in an empty folder that is also its temporary one, and must stay empty."""
    started = []

    def start(*arguments, most_bytes=None, **streams):
        def prepare():
            import resource

            for number in (signal.SIGINT, signal.SIGHUP):
                signal.signal(number, signal.SIG_DFL)  # a background job may ignore them
            if most_bytes:
                resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes))

        started.append(
            subprocess.Popen(
                [sys.executable, "-B", "-m", "upcard", *map(str, arguments)],
                cwd=tmp_path,
                env=os.environ | {"TMPDIR": str(tmp_path), "TERM": "xterm"},
                start_new_session=True,
                preexec_fn=None if WINDOWS else prepare,
                **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams,
            )
        )
        return started[-1]

    yield start
    for process in started:
        if members(process):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def members(process):
    """The living processes of its group."""
    found = []
    for path in Path("/proc").glob("[0-9]*/stat") if not WINDOWS else ():
        try:
            state, _, group, *_ = path.read_text().rpartition(")")[2].split()
        except (OSError, ValueError):
            continue
        if int(group) == process.pid and state != "Z":
            found.append(int(path.parent.name))
    return found


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def ending(process):
    _, said = process.communicate(timeout=120)
    wait_for(lambda: not members(process))
    return process.returncode, said.decode()


def at_work(start, log):
    process = start("audit", log, "--jobs", 2, "--report", "out.html")
    wait_for(lambda: "polars" in Path(f"/proc/{process.pid}/maps").read_text())
    return process


@linux
@pytest.mark.parametrize(
    ("sent", "ends"),
    [("SIGINT", (130, "upcard: interrupted\n")), ("SIGTERM", (143, "")), ("SIGHUP", (129, ""))],
)
def test_a_signal_to_the_whole_job(start, long_log, tmp_path, sent, ends):
    process = at_work(start, long_log)
    for _ in range(2):
        os.killpg(process.pid, getattr(signal, sent))
        time.sleep(0.1)
    assert ending(process) == ends
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "arguments", [("simulate", "--rounds", 1000), ("audit", ERRORS), ("audit", ERRORS, "--format", "csv")]
)  # fmt: skip
def test_a_closed_pipe_or_a_full_stdout(start, tmp_path, arguments):
    reader, writer = os.pipe()
    os.close(reader)
    assert ending(start(*arguments, stdout=writer)) == (141, "")
    os.close(writer)
    if sys.platform == "linux":
        with Path("/dev/full").open("w") as full:
            ended = ending(start(*arguments, stdout=full))
        assert ended == (2, "upcard: cannot write: No space left on device\n")
    assert list(tmp_path.iterdir()) == []


@linux
@pytest.mark.parametrize("name", ["out.html", "out.xlsx"])
def test_a_report_that_does_not_fit_leaves_the_old_one(start, tmp_path, name):
    assert ending(start("audit", ERRORS, "--report", name, "--dealer", "D01"))[0] == 1
    before = (tmp_path / name).read_bytes()
    status, said = ending(start("audit", ERRORS, "--report", name, most_bytes=4000))
    assert (status, said) == (2, f"upcard: {name}: cannot write: File too large\n")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]


@linux
def test_no_room_for_temporary_files(start, tmp_path):
    with ERRORS.open() as log:
        status, said = ending(start("audit", "-", stdin=log, most_bytes=4000))
    assert status == 2 and "cannot write temporary files" in said
    assert list(tmp_path.iterdir()) == []


@linux
def test_a_long_audit_shows_progress_on_a_terminal(start, long_log):
    ours, theirs = os.openpty()
    process = start("audit", long_log, "--jobs", 1, stderr=theirs)
    os.close(theirs)
    shown = b""
    while b"%" not in shown:
        shown += os.read(ours, 4096)
    process.send_signal(signal.SIGINT)
    while b"interrupted" not in shown:
        shown += os.read(ours, 4096)
    os.close(ours)
    assert b"Auditing" in shown and process.stdout.read() == b""
    assert shown.rfind(b"\x1b[?25h") > shown.rfind(b"\x1b[?25l")  # the cursor is back
