"""Event logs and `--follow`: how time and memory grow, and how soon a finding is printed.

python -m tests.benchmarks.events [growth] [memory] [delay]
"""

import argparse
import csv
import io
import json
import os
import random
import signal
import statistics
import subprocess
import time
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from audit.simulation.floor import Floor
from audit.simulation.formats import write_events, write_json_lines
from blackjack.house import CLASSIC
from tests.benchmarks.audit import UPCARD, measure

WRITERS = {"rows": Floor.write, "JSON Lines": write_json_lines, "events": write_events}
ROUNDS_IN_DAY = 1_000


def simulated(write, rounds, error_rate):
    write(Floor(CLASSIC, rounds, error_rate, 1), out := io.StringIO())
    return out.getvalue()


def days_of(write):
    """The header, then lines without end: one simulated day again and again, on later dates."""
    header, *rows = csv.reader(simulated(write, ROUNDS_IN_DAY, 0.005).splitlines())
    yield ",".join(header) + "\n"
    for day in range(10**6):
        for row in rows:
            own = dict(zip(header, row, strict=True))
            own["time"] = str(datetime.fromisoformat(own["time"]) + timedelta(days=day))
            for name, step in (("round", ROUNDS_IN_DAY), ("sequence", len(rows))):
                if own.get(name):
                    own[name] = str(int(own[name]) + day * step)
            yield ",".join(own.values()) + "\n"


def write_log(path, write, lines):
    with path.open("w") as file:
        file.writelines(line for _, line in zip(range(lines + 1), days_of(write), strict=False))


def growth(folder):
    for events in (100_000, 1_000_000):
        write_log(folder / "events.csv", write_events, events)
        seconds, cpu, megabytes = measure(
            [*UPCARD, "audit", folder / "events.csv", "--format", "csv"]
        )
        print(
            f"{events:>9,} events: {seconds:.1f} s, {cpu:.1f} s of CPU, {megabytes:.0f} MB",
            flush=True,
        )


def following(log, *more):
    command = [*UPCARD, "audit", "--follow", log, "--format", "jsonl", *more]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)


def memory(folder):
    """Linux only. Each finding's line tells how far the follower has come."""
    write_log(log := folder / "rows.csv", Floor.write, 1_002_000)
    marks = [100_000, 250_000, 500_000, 750_000, 1_000_000]
    with following(log) as process:
        while marks:
            if json.loads(process.stdout.readline())["line"] >= marks[0]:
                status = Path(f"/proc/{process.pid}/status").read_text()
                peak = int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
                ticks = Path(f"/proc/{process.pid}/stat").read_text().split()[13:15]
                cpu = sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")
                print(
                    f"{marks.pop(0):>9,} rows followed: {peak:.0f} MB at most, {cpu:.0f} s of CPU",
                    flush=True,
                )
        process.terminate()
        process.stdout.read()


def last_line_of_each_round(text):
    """Lines, and for each round the place of its last, which nothing is written after at first."""
    lines = text.splitlines(keepends=True)
    records = map(json.loads, lines) if text.startswith("{") else [None, *csv.DictReader(lines)]
    return lines, {(r["table"], str(r["round"])): at for at, r in enumerate(records) if r}


def delay(folder, rounds_timed=8):
    for name, write in WRITERS.items():
        text = simulated(write, 150, 0.1)
        (log := folder / "whole").write_text(text)
        plain = subprocess.run([*UPCARD, "audit", log, "--format", "jsonl"], capture_output=True)
        wrong = {(f["table"], f["round"]) for f in map(json.loads, plain.stdout.splitlines())}
        lines, ends = last_line_of_each_round(text)
        stops = sorted((ends[key], key) for key in wrong)[-rounds_timed - 1 :]
        for casebook in ([], ["--casebook", folder / f"{name}.db"]):
            log.write_text("")
            waits, done = [], 0
            with following(log, *casebook) as process, log.open("a") as file:
                for end, key in stops:
                    time.sleep(random.random() / 4)
                    file.writelines(lines[done : end + 1])
                    file.flush()
                    start, done, found = time.perf_counter(), end + 1, {}
                    while (found.get("table"), found.get("round")) != key:
                        found = json.loads(process.stdout.readline())
                    waits.append(time.perf_counter() - start)
                process.send_signal(signal.SIGINT)
                process.stdout.read()
            waits = waits[1:]  # the first includes starting up, and all the rounds before it
            told = f"{name}, {'with a' if casebook else 'no'} casebook"
            print(
                f"{told}: median {statistics.median(waits):.2f} s, longest {max(waits):.2f} s",
                flush=True,
            )


def main():
    parts = {part.__name__: part for part in (growth, memory, delay)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="|".join(parts), default=list(parts))
    with TemporaryDirectory() as folder:
        for name in parser.parse_args().parts:
            parts[name](Path(folder))


if __name__ == "__main__":
    main()
