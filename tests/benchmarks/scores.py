"""Time the score pages on a large class, and how the audit screen responds on a large log.

    python -m tests.benchmarks.scores [LOG]

Screens are drawn at 140x40 with no terminal. The class is made once and kept in build/benchmarks.
"""

import asyncio
import subprocess
import sys
import time

from tests.benchmarks.audit import LOGS, UPCARD, log_of
from tests.trainer.scores.made_up import fill_class
from tests.trainer.tui.trainee import at_the_table
from trainer.store import Store

CLASS = LOGS / "class.db"
TICK = 0.005


def say(what, seconds):
    print(f"{what:48}{seconds:7.2f} s", flush=True)


async def timed(what, work):
    began = time.perf_counter()
    await work
    say(what, time.perf_counter() - began)


async def longest_stall(until):
    longest = 0.0
    while not until():
        began = time.perf_counter()
        await asyncio.sleep(TICK)
        longest = max(longest, time.perf_counter() - began - TICK)
    return longest


async def screens(log):
    async with at_the_table(db=CLASS, size=(140, 40)) as user:
        await timed("Open a trainee's page", user.press("s"))
        await user.press("escape")
        await timed("Open the class page", user.press("c"))
        await user.press("escape", "a")
        await user.type(str(log))
        await user.press("enter")
        job = user.screen.job
        await user.until(lambda: job.share > 0.2)
        user.send("escape")
        await timed("Cancel an audit", user.until(lambda: job.process.returncode is not None))
        began = time.perf_counter()
        await user.press("enter")
        job = user.screen.job
        say("Longest stall while auditing", await longest_stall(lambda: job.share >= 1))
        say("Longest stall while summing up", await longest_stall(lambda: user.at == "AuditPage"))
        await user.settle()
        audit = user.screen.view.audit
        say(
            f"Audit {audit.rows:,} rows: {len(audit.findings):,} findings",
            time.perf_counter() - began,
        )
        await timed("Move to the last finding", user.press("end"))
        await user.press("f")
        await timed("Type a letter of a filter", user.press("d"))
        await user.press("enter")
        await timed("Open a replay", user.press("enter"))
        await timed("Start a drill", user.press("d"))


def main():
    if not CLASS.exists():
        LOGS.mkdir(parents=True, exist_ok=True)
        with Store.open(CLASS.with_suffix(".part")) as store:
            fill_class(store, days=21, a_day=225)
        CLASS.with_suffix(".part").rename(CLASS)
    began = time.perf_counter()
    printed = subprocess.check_output([*UPCARD, "scores", "--db", CLASS], text=True)
    print(printed.partition("\n")[0])
    say("upcard scores", time.perf_counter() - began)
    asyncio.run(screens(sys.argv[1] if len(sys.argv) > 1 else log_of(1_000_000)))


if __name__ == "__main__":
    main()
