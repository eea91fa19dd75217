"""Every command in the README and in the three guides is run, in the order shown."""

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

from tests.audit.logs import command
from tests.trainer.tui.terminal import Terminal

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text("utf-8")
GUIDES = [(ROOT / "docs" / f"{name}.md").read_text("utf-8") for name in ("trainee", "instructor", "analyst")]  # fmt: skip
BLOCKS = re.compile(r"^```(\w*)\n(.*?)^```", re.M | re.S)
UPCARD = [sys.executable, "-m", "upcard"]
FIRST_SCREEN = "Who is dealing"


def commands_in(page):
    """A block marked `text` is output, and one marked `toml` is a file."""
    blocks = [block for kind, block in BLOCKS.findall(page) if not kind]
    lines = "".join(blocks).splitlines()
    return [words for line in lines if (words := shlex.split(line, comments=True))]


SHOWN = commands_in(README)


def opens_the_trainer(arguments):
    return arguments[:1] in ([], ["train"])


def train(arguments, **how):
    """Wait for the first question, or with no arguments for the first screen, and quit."""
    with Terminal(*arguments, **how) as terminal:
        if "--instructor" in arguments:
            terminal.expect("Skill grid")
        else:
            terminal.expect("Question 1" if arguments else FIRST_SCREEN)
        terminal.send("\x11")
        assert terminal.exit_status() == 0


def serve(arguments):
    # A test must not open a port to the network, or need the usual one to be free.
    words = [*UPCARD, *arguments, "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, encoding="utf-8") as server:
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


def as_a_process(arguments):
    done = subprocess.run([*UPCARD, *arguments], capture_output=True, encoding="utf-8")
    return done.returncode, done.stdout + done.stderr


def in_this_process(arguments):
    done = command(*arguments)
    return done.exit_code, done.output


def follow(steps, run):
    """Gives all that was printed outside the trainer and the server."""
    printed = ""
    for program, *arguments in steps:
        assert program == "upcard"
        if arguments[:1] == ["serve"]:
            serve(arguments)
        elif not opens_the_trainer(arguments):
            status, output = run(arguments)
            finds_errors = arguments[0] == "audit"
            assert status == finds_errors and (output or "--out" in arguments), (arguments, output)
            printed += output
        else:
            train(arguments)
        for flag, value in pairwise(arguments):
            if flag in ("--report", "--casebook", "--out", "--certificate"):
                assert Path(value).stat().st_size, arguments
    return printed


@pytest.fixture
def examples(tmp_path, monkeypatch):
    """An installed Upcard has no `data` folder, so there is only the file that a guide shows."""
    [shown] = [block for kind, block in BLOCKS.findall("".join(GUIDES)) if kind == "toml"]
    (tmp_path / "class.toml").write_text(shown, "utf-8")
    monkeypatch.chdir(tmp_path)


def test_the_upcard_commands(examples):
    assert follow([words for words in SHOWN if words[0] == "upcard"], as_a_process)


def test_the_guides_go_as_told(examples):
    """One after another, since the instructor imports what the trainee exported."""
    steps = [words for guide in GUIDES for words in commands_in(guide)]
    # The README's tests start the server and open the first screen, which is slow to do twice.
    tried = [["upcard"], *(words for words in SHOWN if words[:2] == ["upcard", "serve"])]
    printed = follow([words for words in steps if words not in tried], in_this_process)
    outputs = [block for kind, block in BLOCKS.findall("".join(GUIDES)) if kind == "text"]
    assert outputs and [block for block in outputs if block not in printed] == []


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
    in_sentences = {code for code in BLOCKS.sub("", README).split("`")[1::2] if " " in code}
    installs = [line for line in in_sentences if " install " in line]
    # These download packages, so the script for continuous integration runs them.
    script = (ROOT / ".ci" / "run").read_text("utf-8")
    assert installs and [line for line in installs if line not in script] == []
    # Any other command in a sentence must be the start of one that is run.
    run = [" ".join(words) + " " for words in SHOWN] + ["import upcard "]
    named = in_sentences.difference(installs)
    assert [line for line in named if not any(one.startswith(f"{line} ") for one in run)] == []
