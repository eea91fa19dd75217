"""Time the trainer as a whole process in a pseudo-terminal, with 100,000 answers stored.

    python -m tests.benchmarks.trainer [--answers N] [--launches N] [--questions N]

Each time runs from the launch, or from the key, to the last byte of the screen that follows. All
the stored answers are the one trainee's.
"""

import argparse
import compileall
import os
import shutil
import statistics
import tempfile
import time
from pathlib import Path

from blackjack.house_file import load_house
from tests.trainer.scores.made_up import fill_class
from tests.trainer.tui.terminal import Terminal
from tests.trainer.tui.trainee import keys_for
from trainer.session.sittings import Plan, start
from trainer.store import Store
from trainer.tui.held_keys import FIRST_REPEAT_SECONDS
from trainer.tui.screens.play import FRAME_SECONDS

ROOT = Path(__file__).parents[2]
NAME, HOUSE, DAYS = "Sample trainee", "h17", 100
SITTINGS = {
    "totals, 80x24": (Plan(drill="totals", seed=1), (80, 24)),
    "mixed practice, 80x24": (Plan(seed=1), (80, 24)),
    "seven seats, 80x24": (Plan(drill="table", level=3, seats=7, seed=1), (80, 24)),
    "seven seats, 140x40": (Plan(drill="table", level=3, seats=7, seed=1), (140, 40)),
}


def database(path, answers):
    with Store.open(path) as store:
        fill_class(store, [NAME], DAYS, answers // DAYS, load_house(HOUSE))
    return path


def launched(plan, size, db):
    flags = {name: getattr(plan, name) for name in ("mode", "drill", "level", "seats", "seed")}
    flags |= {"trainee": NAME, "db": db}
    return Terminal("train", *(f"--{k}={v}" for k, v in flags.items() if v), size=size)


def first_question(plan, size, db):
    began = time.perf_counter()
    with launched(plan, size, db) as terminal:
        terminal.expect("✓ 0")
        return terminal.painted() - began


def next_questions(plan, size, db, count):
    """A twin sitting, with the same seed and history, knows the right answers."""
    twin_db, times, last_key = shutil.copy(db, db.with_name("twin.db")), [], ""
    os.sync()  # or the first answers would wait for the copies to be written
    with Store.open(twin_db) as twin, Store.open(db) as real, launched(plan, size, db) as terminal:
        run = start(twin, twin.trainee_named(NAME), load_house(HOUSE), plan)
        terminal.expect("✓ 0")
        for number in range(1, count + 1):
            question = run.next_question()
            time.sleep(len(question.frames) * (FRAME_SECONDS + 0.1))
            keys = keys_for(question) + "\r" * (not question.choices)
            if keys == last_key:  # any sooner, and the trainer waits to see if the key is held
                time.sleep(FIRST_REPEAT_SECONDS)
            terminal.send(keys[:-1])
            terminal.painted()
            began, last_key = time.perf_counter(), keys[-1]
            terminal.send(last_key)
            terminal.expect(f"✓ {number} ✗ 0")
            times.append(terminal.painted() - began)
            with real.connection.reading() as rows:
                last = "SELECT milliseconds FROM attempts ORDER BY number DESC LIMIT 1"
                [(milliseconds,)] = rows.execute(last).fetchall()
            run.answer(answer_to(question), milliseconds)
    return times


def answer_to(question):
    keys = keys_for(question)
    return " ".join(question.rack[int(key) - 1].short for key in keys) if question.rack else keys


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--answers", type=int, default=100_000)
    parser.add_argument("--launches", type=int, default=5)
    parser.add_argument("--questions", type=int, default=80)
    options = parser.parse_args()
    for package in ("upcard", "trainer", "audit", "blackjack"):
        compileall.compile_dir(ROOT / package, quiet=1)  # as installing does
    print(f"{'':24}{'first question, s':>20}{'next question, ms':>28}")
    print(f"{'':24}{'median':>12}{'worst':>8}{'median':>12}{'95%':>8}{'worst':>8}")
    # Not in /tmp, which may be memory: each answer has to reach a disk.
    (ROOT / "build").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=ROOT / "build") as folder:
        stored = database(Path(folder, "stored.db"), options.answers)
        for name, (plan, size) in SITTINGS.items():
            db = shutil.copy(stored, Path(tempfile.mkdtemp(dir=folder), "scores.db"))
            nexts = sorted(1000 * one for one in next_questions(plan, size, db, options.questions))
            firsts = [first_question(plan, size, db) for _ in range(options.launches)]
            seconds = f"{statistics.median(firsts):12.2f}{max(firsts):8.2f}"
            tail = f"{nexts[len(nexts) * 95 // 100]:8.0f}{nexts[-1]:8.0f}"
            print(f"{name:24}{seconds}{statistics.median(nexts):12.0f}{tail}", flush=True)


if __name__ == "__main__":
    main()
