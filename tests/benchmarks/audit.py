"""Time `upcard audit` as a whole process, beside a pandas script and a bare read of the file.

    python -m tests.benchmarks.audit [--rows N ...] [--runs N] [--all-wrong] [--pandas PYTHON]

The logs are simulated once and kept in build/benchmarks. The audit is one process.
"""

import argparse
import compileall
import csv
import os
import statistics
import subprocess
import sys
import time
from decimal import Decimal
from itertools import islice
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
LOGS = ROOT / "build" / "benchmarks"
MOST_SIMULATED = 1_000_000  # a longer log is this one again at other tables
UPCARD = [sys.executable, "-m", "upcard"]
BARE_READ = "import csv, sys; print(sum(1 for row in csv.reader(open(sys.argv[1], newline=''))))"
SHUFFLE = (
    "import random, sys; header, *rows = open(sys.argv[1]); random.Random(1).shuffle(rows);"
    " open(sys.argv[2], 'w').writelines([header, *rows])"
)


def log_of(rows):
    path = LOGS / f"{rows}.csv"
    if not path.exists() and rows > MOST_SIMULATED:
        _rewritten(log_of(MOST_SIMULATED), path, rows // MOST_SIMULATED, _at_other_tables)
    if not path.exists():
        LOGS.mkdir(parents=True, exist_ok=True)
        flags = ["--rounds", str(rows // 2), "--error-rate", "0.002", "--seed", "1"]
        with subprocess.Popen([*UPCARD, "simulate", *flags], stdout=subprocess.PIPE) as floor:
            with path.with_suffix(".part").open("wb") as draft:
                draft.writelines(islice(floor.stdout, rows + 1))
            floor.stdout.close()
        path.with_suffix(".part").rename(path)
    return path


def all_wrong(path):
    wrong = path.with_suffix(".wrong.csv")
    if not wrong.exists():
        _rewritten(path, wrong, 1, _paid_one_more)
    return wrong


def _at_other_tables(row, copy):
    row["table"] += f"-{copy}"


def _paid_one_more(row, copy):
    row["net"] = Decimal(row["net"]) + 1


def _rewritten(source, target, copies, change):
    with target.with_suffix(".part").open("w", newline="") as draft:
        for copy in range(copies):
            with source.open(newline="") as file:
                rows = csv.DictReader(file)
                writer = csv.DictWriter(draft, rows.fieldnames, lineterminator="\n")
                if not copy:
                    writer.writeheader()
                for row in rows:
                    change(row, copy)
                    writer.writerow(row)
    target.with_suffix(".part").rename(target)


def shuffled(path):
    mixed = path.with_suffix(".shuffled.csv")
    if not mixed.exists():
        # In a process of its own, since a child's peak memory starts from its parent's.
        subprocess.run([sys.executable, "-c", SHUFFLE, path, mixed], check=True)
    return mixed


def measure(command):
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        sys.exit(f"{command} exited with {process.returncode}")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="+", default=[200, 1_000_000, 4_000_000])
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--all-wrong", action="store_true", help="also that, which takes minutes")
    parser.add_argument("--pandas", default=sys.executable, help="a Python that has pandas")
    options = parser.parse_args()
    subprocess.run([options.pandas, "-c", "import pandas"], check=True)
    for package in ("upcard", "audit", "support", "blackjack"):
        compileall.compile_dir(ROOT / package, quiet=1)  # as installing does
    print(f"{'rows':>10}  {'':24}{'seconds':>8}{'CPU':>8}{'MB':>6}   (median of {options.runs})")
    for rows in options.rows:
        log = log_of(rows)
        commands = {
            "upcard audit": [*UPCARD, "audit", log],
            "upcard audit --jobs 1": [*UPCARD, "audit", log, "--jobs", "1"],
            "upcard audit, shuffled": [*UPCARD, "audit", shuffled(log)],
            "pandas script": [options.pandas, "-P", HERE / "pandas_script.py", log],
            "bare csv read": [sys.executable, "-c", BARE_READ, log],
        }
        if rows <= MOST_SIMULATED:
            commands["under the wrong house"] = [*UPCARD, "audit", log, "--house", "six-five"]
        if rows <= MOST_SIMULATED and options.all_wrong:
            commands["with every row wrong"] = [*UPCARD, "audit", all_wrong(log)]
        # Taking turns spreads any change in the machine's load over all of them.
        runs = [[measure(command) for command in commands.values()] for _ in range(options.runs)]
        for name, own in zip(commands, zip(*runs, strict=True), strict=True):
            seconds, cpu, megabytes = map(statistics.median, zip(*own, strict=True))
            print(f"{rows:>10,}  {name:24}{seconds:8.2f}{cpu:8.2f}{megabytes:6.0f}", flush=True)


if __name__ == "__main__":
    main()
