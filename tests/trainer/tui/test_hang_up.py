"""A terminal can vanish with no SIGHUP, as when the trainer was started by `setsid` or `nohup`."""

import os
from pathlib import Path

import pytest

from tests.processes import WINDOWS
from tests.trainer.tui.terminal import Terminal

pytestmark = pytest.mark.skipif(WINDOWS, reason="Windows says when a window closes")


def test_the_trainer_ends_when_its_terminal_vanishes():
    # This is not the process's controlling terminal, so closing it sends no signal.
    with Terminal("train", "--trainee", "Ada", "--drill", "totals") as terminal:
        terminal.expect("Question 1")
        with Path(os.devnull).open() as nothing:
            os.dup2(nothing.fileno(), terminal._terminal._fd)
        assert terminal.process.wait(30) == 129
