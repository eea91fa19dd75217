"""`upcard train` as a real process: its flags, its refusals, and being killed."""

import contextlib
import os
import re
import signal
import sqlite3
import time
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

from tests.processes import CTRL_BREAK, KILLED, WINDOWS, WINE, console_event, ctrl_c
from tests.trainer.tui.terminal import Terminal
from trainer.store import Store
from upcard.cli import upcard

ADA = "train", "--trainee", "Ada"
SCREEN_TAKEN, SCREEN_GIVEN_BACK = "\x1b[?1049h", "\x1b[?1049l"


def query(sql):
    with contextlib.closing(sqlite3.connect(os.environ["UPCARD_DB"])) as db:
        return db.execute(sql).fetchall()


def test_kill_9_loses_no_graded_answer():
    rng, stored = Random(1), 0
    exam = "--mode", "exam", "--drill", "dealer", "--questions", 10_000
    for _ in range(4):
        with Terminal(*ADA, *exam) as terminal:
            terminal.expect("Question 1 of")
            shown = rng.randint(2, 8)
            for number in range(shown):
                terminal.send("hs"[number % 2])
                terminal.expect(f"Question {number + 2} of")
            # More are on their way when it dies, so that it is likely to die in a write.
            terminal.send(("hs" * 200)[shown % 2 :])
            time.sleep(rng.random() / 20)
            terminal.process.kill()
            assert terminal.exit_status() == KILLED
            seen = max([shown + 1, *map(int, re.findall(r"Question (\d+) of", terminal.text))])
        before, [(stored,)] = stored, query("SELECT count(*) FROM attempts")
        assert stored - before >= seen - 1
        assert query("PRAGMA integrity_check") == [("ok",)]
        assert query("PRAGMA foreign_key_check") == []
    assert query("SELECT finished_at FROM sittings") == [(None,)] * 4


def test_kill_9_as_the_mark_appears_keeps_that_answer():
    with Terminal(*ADA, "--drill", "payouts") as terminal:
        terminal.expect("Question 1")
        terminal.send("0.01\r")
        terminal.expect("Right answer")
        terminal.process.kill()
    assert query("SELECT given, correct FROM attempts") == [("0.01", 0)]


def test_with_no_command_it_asks_who_is_dealing():
    with Terminal() as terminal:
        terminal.expect("Who is dealing")
        terminal.send("Ада\r")
        terminal.expect("Whose rules")
        terminal.send("4")
        terminal.expect("Ада · european")
        terminal.send("й")
        assert terminal.exit_status() == 0
        assert SCREEN_GIVEN_BACK in terminal.raw


@pytest.mark.parametrize("sent", ["SIGBREAK" if WINDOWS else "SIGTERM", "SIGINT"])
def test_a_request_to_end_gives_the_terminal_back(sent):
    with Terminal(*ADA, "--drill", "dealer") as terminal:
        terminal.expect("Question 1")
        if sent == "SIGINT":
            ctrl_c(terminal.process)
        elif sent == "SIGBREAK":
            console_event(terminal.process, CTRL_BREAK)
        else:
            terminal.process.terminate()
        assert terminal.exit_status() == 128 + getattr(signal, sent)
        assert SCREEN_GIVEN_BACK in terminal.raw
        assert "Traceback" not in terminal.text


@pytest.mark.parametrize(
    ("flags", "shown"),
    [
        (
            "--drill table --seats 7 --level 2 --questions 3 --house h17",
            "level 2 Ada · h17.*Seat 7.*Round 1 of 3",
        ),
        ("--drill TOTALS --mode sprint --seed 4", "Sprint: Totals.* s left"),
        ("--class data/classes/example.toml --mode exam", "Exam.*Question 1 of"),
        ("--from data/errors.csv --dealer D01", "From the floor · from the log.*Question 1 of"),
    ],
)
def test_flags_deal_at_once(flags, shown):
    with Terminal(*ADA, *flags.split()) as terminal:
        terminal.expect(shown)
        # Wine's pseudo-console hangs up on any program when Ctrl-C is typed, so there it is Ctrl-Q.
        terminal.send("\x11" if WINE else "\x03")
        assert terminal.exit_status() == 0
        assert SCREEN_GIVEN_BACK in terminal.raw


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--drill side-bets", "the house classic offers no side bets"),
        ("--from data/clean.csv", "nothing to drill"),
        ("--from data/errors.csv --layout nowhere.toml", "nowhere.toml"),
        ("--db pyproject.toml", "pyproject.toml"),
    ],
)
def test_a_sitting_that_cannot_start_is_refused_before_the_screen_is_taken(flags, said):
    with Terminal(*ADA, *flags.split()) as terminal:
        assert terminal.exit_status() == 2
        assert said in terminal.text
        # On a busy computer an audit shows its progress, so other escape codes may come.
        assert SCREEN_TAKEN not in terminal.raw
        assert terminal.text.count("upcard:") == 1 and "Traceback" not in terminal.text


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ([], "the trainer needs a terminal"),
        (["--house", "clasic"], "nearest: classic"),
        (["--house", "pyproject.toml"], "pyproject.toml: build-system: unknown key"),
        (["--class", "nowhere.toml"], "nowhere.toml"),
        (["--class", "pyproject.toml"], "unknown key"),
        (["--trainee", " "], "cannot be blank"),
        (["--from", "nowhere.csv"], "nowhere.csv"),
        (["--dealer", "D1"], "need --from"),
        (["--from", "data/errors.csv", "--drill", "totals"], "leave out --drill"),
        (["--mode", "sprint", "--questions", "5"], "leave out --questions"),
        (["--drill", "totals", "--seats", "3"], "--seats is for"),
        (["--level", "4"], "--level"),
    ],
)
def test_bad_flags_get_a_message_and_make_no_database(flags, said):
    result = CliRunner().invoke(upcard, ["train", *flags])
    assert (result.exit_code, result.stdout) == (2, "")
    assert said in result.stderr
    assert not Path(os.environ["UPCARD_DB"]).exists()


def test_a_new_name_that_differs_only_in_accents_is_told_its_likely_match():
    with Store.open() as store:
        store.get_or_add_trainee("Zoë")
    with Terminal("train", "--trainee", "Zoe") as terminal:
        terminal.expect("Zoë is here too")
        terminal.expect("Whose rules")
        terminal.send("\x11")
        assert terminal.exit_status() == 0
