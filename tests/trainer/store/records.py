"""Filling a scores database, and running the commands that read one."""

from datetime import UTC, datetime, timedelta
from itertools import count

from click.testing import CliRunner

from blackjack.house import CLASSIC
from trainer.store import Attempt
from upcard.cli import upcard

NOON = datetime(2026, 3, 2, 12, tzinfo=UTC)
ODD_NAMES = ["=1+1", "<b>x</b>", "[/]", "O'Brien", "Ада", "\x1b[31mRed\x1b[0m", "{{ 7 * 7 }}"]
_ticks = count()


def moment(day=0):
    """On that day, and later than every moment made for it before."""
    return NOON + timedelta(days=day, milliseconds=next(_ticks))


def attempt(sitting, **changes):
    values = {
        "sitting": sitting,
        "house": sitting.house,
        "drill": "totals",
        "skill": "soft-total",
        "level": 3,
        "question": {"player_cards": "AS 6H", "prompt": "What is the total?"},
        "expected": "17",
        "given": "17" if changes.get("correct", True) else "7",
        "correct": True,
        "milliseconds": 2000,
        "target_milliseconds": 3000,
        "at": moment(),
    }
    return Attempt(**values | changes)


def practise(store, name, right=1, wrong=0, *, house=CLASSIC, day=0, **changes):
    """A sitting of wrong answers and then right ones. Gives the trainee."""
    trainee = store.remember_house(store.get_or_add_trainee(name), house, house.name)
    sitting = store.start_sitting(trainee, house, "practice", at=moment(day))
    marks = [False] * wrong + [True] * right
    store.record(*(attempt(sitting, correct=mark, at=moment(day), **changes) for mark in marks))
    return trainee


def sit_exam(store, name, passed, *, house=CLASSIC, day=0):
    """`passed` is None for an exam that is abandoned."""
    trainee = store.get_or_add_trainee(name)
    exam = store.start_sitting(trainee, house, "exam", standard="2 questions", at=moment(day))
    marks = (True, bool(passed))
    store.record(*(attempt(exam, correct=mark, at=moment(day)) for mark in marks))
    if passed is not None:
        store.finish_sitting(exam, pace_percent=67, passed=passed, at=moment(day))
    return exam


def sprint(store, name, score, *, house=CLASSIC, drill="totals", level=1, day=0):
    trainee = store.get_or_add_trainee(name)
    sitting = store.start_sitting(
        trainee, house, "sprint", drill=drill, level=level, at=moment(day)
    )
    if score is not None:
        store.finish_sitting(sitting, score=score, at=moment(day))


def run(db, *words, typed=None):
    arguments = [*map(str, words), "--db", str(db)]
    return CliRunner().invoke(upcard, arguments, input=typed, catch_exceptions=False)


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.is_file()}
