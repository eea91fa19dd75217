"""Use an installed Upcard from an empty folder: audit, report, drill in a terminal, and score."""

import json
import os
import select
import subprocess
import time
from pathlib import Path

os.environ |= {"UPCARD_DB": "scores.db", "TERM": "xterm-256color", "COLUMNS": "80", "LINES": "24"}


def upcard(arguments: str, status: int = 0) -> str:
    done = subprocess.run(["upcard", *arguments.split()], capture_output=True, text=True)
    if done.returncode != status:
        raise SystemExit(f"upcard {arguments} exited {done.returncode}\n{done.stderr}")
    return done.stdout


def attempts() -> list[object]:
    return json.loads(upcard("scores --attempts --format json"))["attempts"]


def drill() -> None:
    """Press a key in a real terminal until an answer is stored."""
    ours, theirs = os.openpty()
    command = ["upcard", "train", "--trainee", "Sample", "--drill", "dealer", "--house", "h17"]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs) as trainer:
        shown, deadline = b"", time.monotonic() + 60
        try:
            while not (b"Sample" in shown and attempts()):
                if trainer.poll() is not None or time.monotonic() > deadline:
                    raise SystemExit(f"no answer was stored\n{shown.decode(errors='replace')}")
                while select.select([ours], [], [], 0.3)[0] and time.monotonic() < deadline:
                    shown += os.read(ours, 1 << 16)
                    if b"Sample" in shown:
                        break
                os.write(ours, b"s")
        finally:
            trainer.kill()


Path("house.toml").write_text(upcard("houses six-five"))
Path("clean.csv").write_text(upcard("simulate --rounds 50 --seed 1 --house house.toml"))
Path("errors.csv").write_text(upcard("simulate --rounds 50 --seed 1 --error-rate 0.1"))
upcard("audit clean.csv --house six-five")
upcard("audit errors.csv --report audit.html --report audit.xlsx", status=1)
upcard("template blank.xlsx")
drill()
upcard("scores --report class.html")
assert "Sample" in Path("class.html").read_text() and "errors.csv" in Path("audit.html").read_text()
print("The installed wheel audits, reports, drills and scores.")
