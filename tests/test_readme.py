"""Every command in the README is run as a real process, in the order shown."""

import os
import re
import runpy
import shlex
import shutil
import site
import subprocess
import sys
import sysconfig
import venv
from http.client import HTTPConnection
from itertools import pairwise
from pathlib import Path
from unittest import mock

import pytest

from tests.trainer.tui.terminal import Terminal

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text("utf-8")
BLOCKS = re.compile(r"^```\w*\n(.*?)^```", re.M | re.S)
SHOWN = [
    words
    for block in BLOCKS.findall(README)
    for line in block.splitlines()
    if (words := shlex.split(line, comments=True))
]
UPCARD = [sys.executable, "-m", "upcard"]
FIRST_SCREEN = "Who is dealing"


def opens_the_trainer(arguments):
    return arguments[:1] in ([], ["train"])


def train(arguments, **how):
    """Wait for the first question, or with no arguments for the first screen, and quit."""
    with Terminal(*arguments, **how) as terminal:
        terminal.expect("Question 1" if arguments else FIRST_SCREEN)
        terminal.send("\x11")
        assert terminal.exit_status() == 0


def serve(arguments):
    # A test must not open a port to the network, or need the usual one to be free.
    command = [*UPCARD, *arguments, "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            links = (re.search(r"http://(127\.0\.0\.1:\d+)(/\S+)", line) for line in server.stdout)
            address, path = next(filter(None, links)).groups()
            browser = HTTPConnection(address, timeout=60)
            browser.request("GET", path)
            reply = browser.getresponse()
            assert reply.status == 200 and b"passphrase" in reply.read()
            browser.close()
        finally:
            server.kill()


def run(arguments):
    done = subprocess.run([*UPCARD, *arguments], capture_output=True, encoding="utf-8")
    finds_errors = "data/errors.csv" in arguments
    assert done.returncode == finds_errors, (arguments, done.stderr)
    assert done.stdout + done.stderr, arguments
    for flag, value in pairwise(arguments):
        if flag in ("--report", "--casebook", "--out"):
            assert Path(value).stat().st_size, arguments


def test_the_upcard_commands(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "data", tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    steps = [words[1:] for words in SHOWN if words[0] == "upcard"]
    assert steps
    for arguments in steps:
        if arguments[:1] == ["serve"]:
            serve(arguments)
        elif opens_the_trainer(arguments):
            train(arguments)
        else:
            run(arguments)


@pytest.fixture
def clone(tmp_path, monkeypatch):
    """Its `.venv` borrows the packages that are installed here, so that nothing is downloaded."""
    for name in ("run.py", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    venv.create(own := tmp_path / ".venv", symlinks=os.name != "nt")
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": own}))
    lines = [f"import site; site.addsitedir({one!a})" for one in site.getsitepackages()]
    (packages / "borrowed.pth").write_text("\n".join(lines))
    with mock.patch.object(subprocess, "call", return_value=0):
        for extras in ("", "[test]"):
            runpy.run_path(str(tmp_path / "run.py"))["set_up"](extras)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_run_py_opens_the_trainer(clone):
    train([], program=["run.py"])


def test_run_py_runs_the_tests(clone, monkeypatch):
    monkeypatch.setenv("PYTEST_XDIST_AUTO_NUM_WORKERS", "1")
    (clone / "tests").mkdir()
    (clone / "tests" / "test_two.py").write_text(
        "import upcard\ndef test_passes(): assert upcard.audit_file\ndef test_fails(): assert 0\n"
    )
    done = subprocess.run([sys.executable, "run.py", "test"], capture_output=True, text=True)
    assert done.returncode == 1 and "1 failed, 1 passed" in done.stdout, done


def test_no_command_is_left_out():
    others = [" ".join(words) for words in SHOWN if words[0] != "upcard"]
    assert others == ["python3 run.py", "python3 run.py test"]
    # These download packages, so the script for continuous integration runs them.
    installs = re.findall(r"`(\w[^`]* install [^`]*)`", BLOCKS.sub("", README))
    script = (ROOT / ".ci" / "run").read_text("utf-8")
    assert installs and [line for line in installs if line not in script] == []
