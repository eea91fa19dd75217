"""What a casebook costs in time and on disk: python -m tests.benchmarks.casebook FOLDER

It deals one day of 400,000 rows and redates it thirty times. FOLDER keeps that day and the month's
casebook, so that a second run only measures. Further words choose the lines to measure.
"""

import csv
import itertools
import os
import shutil
import statistics
import subprocess
import sys
import time
from dataclasses import replace
from datetime import date, datetime, timedelta
from pathlib import Path

import polars as pl

from audit.analysis.register import Register
from audit.casebook.book import Casebook
from audit.casebook.storing import store_run
from audit.options import Options
from audit.run import run_audit
from audit.simulation.floor import Floor
from blackjack.house import CLASSIC

ROWS, DAYS, ERROR_RATE, TIMES = 400_000, 30, 0.003, 5
FIRST_DAY = date(2026, 3, 1)


def deal_a_day(path):
    """The simulated tables take longer than a day over these rows, so their clock is quickened."""
    rows = list(itertools.islice(Floor(CLASSIC, ROWS, ERROR_RATE, 1).rows(), ROWS))
    opens, span = rows[0]["time"], rows[-1]["time"] - rows[0]["time"]
    start, pace = datetime.combine(FIRST_DAY, datetime.min.time()), timedelta(hours=23.9) / span
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, [*dict.fromkeys(key for row in rows for key in row)])
        writer.writeheader()
        for row in rows:
            writer.writerow(
                row | {"time": (start + (row["time"] - opens) * pace).replace(microsecond=0)}
            )


def day(folder, number):
    path = folder / "today.csv"
    text = (folder / "day.csv").read_text()
    path.write_text(text.replace(str(FIRST_DAY), str(FIRST_DAY + timedelta(days=number))))
    return path


def store_a_month(folder, path):
    """The day is audited once. Its hands and findings are then stored under each date."""
    batches, options = [], Options(digest=True)
    audit = run_audit([str(folder / "day.csv")], CLASSIC, options, on_hands=batches.append)
    for number in range(DAYS):
        later, register = timedelta(days=number), Register(folder)
        for hands in batches:
            when = pl.Series(hands.columns["when"]) + later
            register.add(hands._replace(columns={**hands.columns, "when": when}))
        register.finish()
        findings = [
            replace(one, when=one.when + later, time=str(one.when + later))
            for one in audit.findings
        ]
        files = tuple(file._replace(sha256=f"{number:064}") for file in audit.files)
        with Casebook(path, write=True, create=True, at_once=True) as book, book.writing() as db:
            store_run(db, replace(audit, findings=findings, files=files), register, options)


def seconds(*words):
    start = time.perf_counter()
    done = subprocess.run([sys.executable, "-m", "upcard", *map(str, words)], capture_output=True)
    assert done.returncode in (0, 1), done.stderr
    return time.perf_counter() - start


def say(*lines):
    """Each line is its name, the command's words and what to do first. They take turns."""
    lines = [line for line in lines if any(part in line[0] for part in sys.argv[2:] or [""])]
    took = {what: [] for what, *_ in lines}
    for _ in range(TIMES):
        for what, words, *before in lines:
            for step in before:
                step()
            os.sync()  # or the command would wait for the benchmark's own files to be written
            took[what].append(seconds(*words))
    for what, own in took.items():
        print(f"{what}: {statistics.median(own):.2f} s (least {min(own):.2f})", flush=True)


def main(folder):
    folder.mkdir(exist_ok=True)
    month, copy = folder / "month.db", folder / "copy.db"
    if not (folder / "day.csv").exists():
        deal_a_day(folder / "day.csv")
    if not month.exists():
        copy.unlink(missing_ok=True)
        store_a_month(folder, copy)
        copy.rename(month)
    print(f"{DAYS} days of {ROWS:,} rows: {month.stat().st_size / 1e6:.0f} MB")
    log = day(folder, DAYS)
    store = ("audit", log, "--casebook", copy)
    say(
        ("audit of a day", ("audit", log)),
        ("  stored in a new casebook", store, lambda: copy.unlink(missing_ok=True)),
        ("  stored in the month's", store, lambda: shutil.copy(month, copy)),
        ("  stored again", store),
    )
    for words in (
        "list",
        "list --dealer D07 --format json",
        "list --format json",
        "report",
        f"report --report {folder / 'month.html'}",
        "report --dealer D07 --compare 2026-03-16",
        "report --player P1234",
    ):
        say((f"cases {words}", ("cases", "--casebook", month, *words.split())))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
