"""The audit screen, from choosing a file to drilling a finding."""

import gzip
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from audit.options import Options
from blackjack.house import CLASSIC
from support.errors import UpcardError
from tests.audit.logs import as_csv, audited, simulated
from tests.processes import KILLED, WINDOWS
from tests.sweep import amount
from tests.trainer.scores.screens import LARGE, SMALL, in_loop, read
from tests.trainer.store.records import ODD_NAMES
from tests.trainer.tui.trainee import at_the_table
from trainer.review.job import AuditJob
from trainer.store import clean_name

LOG = """\
round,table,dealer,seat,player_cards,dealer_cards,dealer_up,actions,bet,net
1,BJ1,Ivy,1,AS KH,9D 9C,9C,,25,25
2,BJ1,Ivy,1,10S 9H,9D 9C,9C,S,10,10
3,BJ2,Max,4,10S 7H,10D 9C,9C,S,100,0
4,BJ1,Ivy,2,AD QH,8D 10C,10C,,15,15
5,BJ1,Ivy,2,1O 9H,9D 9C,9C,S,10,10
"""
LINUX = sys.platform == "linux"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """The working folder, whose `temp` is where temporary files go."""
    (tmp_path / "temp").mkdir()
    (tmp_path / "hands.csv").write_text(LOG)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temp"))
    return tmp_path


@pytest.fixture(scope="module")
def long_log(tmp_path_factory):
    """Far longer to audit than a test takes to cancel it, however slow the machine."""
    wrong = [row | {"round": "", "time": "", "net": "1"} for row in simulated(300)]
    head, rows = as_csv(wrong).encode().split(b"\n", 1)
    path = tmp_path_factory.mktemp("long") / "long.csv.gz"
    path.write_bytes(gzip.compress(head + b"\n") + gzip.compress(rows * 10) * 100)
    return path


async def audit_of(user, *keys):
    await user.press("a")
    await user.type([*keys, "enter"])
    return await outcome(user)


async def outcome(user):
    await user.until(lambda: user.at != "AuditWait")
    return await read(user)


def processes_using(folder):
    """Only Linux can say. On Windows, a file that a process still uses cannot be removed."""
    found = []
    for process in Path("/proc").glob("[0-9]*") if LINUX else ():
        try:
            if os.fsencode(folder) in (process / "cmdline").read_bytes():
                found.append(int(process.name))
        except OSError:
            continue
    return found


@pytest.mark.parametrize("size", [SMALL, LARGE])
@in_loop
async def test_findings_are_listed_filtered_and_replayed(size):
    async with at_the_table(size=size) as user:
        text = await audit_of(user)
        assert "$100.00" in text and "$20.00" in text and "3 dealer errors" in text
        assert "2 underpaid natural-paid-even -12.50 Ivy" in text
        assert "Due +37.50 Recorded +25.00" in text
        assert "Overpaid by 100.00" in await read(user, "s")
        text = await read(user, "s", "f", *"IVY even", "enter")
        assert "2 of 4" in text and "loser-left" not in text
        text = await read(user, "down", "enter")
        assert "Finding 2 of 2" in text and "due: pay 22.50" in text and "paid 15" in text
        assert "The bets are down." in await read(user, "right")
        assert "Seat 2 is dealt A♦." in await read(user, "right")
        assert "The dealer turns over 8♦: 18." in await read(user, "end", "left")
        assert "line 2 of hands.csv" in await read(user, "up")
        assert "Underpaid by 12.50" in await read(user, "escape")
        assert "loser-left" in await read(user, "escape")
        assert "No finding fits" in await read(user, "/", *"zz", "enter", "enter", "d")
        assert "natural-paid-even 2" in await read(user, "2")
        assert "natural-paid-even: 2 of 4" in await read(user, "enter")
        assert "Ivy 2 4 50.00%" in await read(user, "3")
        assert "dealer Ivy: 3 of 4" in await read(user, "down", "enter")
        assert "no round to show" in await read(user, "end", "enter", "right")
        assert "cannot be drilled" in await read(user, "d")
        assert "1 row: the row is unreadable (line 6)." in await read(user, "escape", "escape", "4")
        await read(user, "escape")
        assert user.at == "AuditSetup"


@in_loop
async def test_a_finding_leads_to_a_drill_of_that_dealers_errors():
    async with at_the_table() as user:
        await audit_of(user)
        assert "From the floor" in await read(user, "down", "down", "enter", "d")
        for answer in ("22.50", "37.50"):
            await user.type(answer)
        stored = user.stored
        assert [(one.mode, one.question["player_cards"], one.correct) for one in stored] == [
            ("floor", "AD QH", True),
            ("floor", "AS KH", True),
        ]
        assert "Ivy" not in repr(stored)


@in_loop
async def test_a_file_a_house_and_a_layout_are_picked_from_lists(folder):
    (folder / "logs").mkdir()
    (folder / "logs" / "odd.csv").write_text("alpha,beta,bet,net\nAS KH,9D 9C,25,37.50\n")
    (folder / "odd.toml").write_text('[columns]\nplayer_cards = "alpha"\ndealer_cards = "beta"\n')
    async with at_the_table() as user:
        assert "there is no such file" in await read(user, "a", *"zz", "enter")
        assert "odd.csv 1 kB" in await read(user, "ctrl+u", *"lo", "enter")
        assert "odd.toml: columns: unknown key" in await read(user, "enter", *"odd", "enter")
        await read(user, "ctrl+u", *"six", "enter")
        text = await outcome(user)
        assert "cannot be audited" in text and "alpha" in text and "layout file" in text
        await read(user, "escape", "tab", *"od", "enter")
        text = await outcome(user)
        assert "house six-five" in text and "Due +30.00 Recorded +37.50" in text


@in_loop
async def test_a_table_whose_rules_seem_to_differ_is_said_before_its_findings(folder):
    rows = "".join(f"{n},Ivy,AS KH,9D 9C,10,12\n" for n in range(30))
    (folder / "hands.csv").write_text(f"round,dealer,player_cards,dealer_cards,bet,net\n{rows}")
    async with at_the_table() as user:
        text = await audit_of(user)
        assert "rules probably differ" in text and "0 dealer errors" in text
        assert "not counted against the dealer" in await read(user, "1")


@pytest.mark.parametrize("size", amount([SMALL], [SMALL, LARGE]))
@in_loop
async def test_text_from_the_log_stays_text(folder, size):
    hand = {"player_cards": "10S 7H", "dealer_cards": "10D 9C", "bet": "999999999", "net": "0"}
    names = ("dealer", "player", "table", "seat", "note")
    rows = [hand | dict.fromkeys(names, odd) for odd in [*ODD_NAMES, "W" * 300]]
    rows += [rows[0] | {"bet": "10", "net": "-10"}] * 50
    (folder / ("[b].csv" if WINDOWS else "[b]\x1b.csv")).write_text("")
    (folder / "[red]x.csv").write_text(as_csv(rows), "utf-8")
    async with at_the_table(size=size) as user:
        await audit_of(user, *"[r")
        for odd in ODD_NAMES:
            assert f"dealer {clean_name(odd)}" in (await read(user, "enter"))
            await read(user, "escape", "down")
        assert "[red]x.csv" in await read(user, "enter")
        text = await read(user, "escape", "3")
        assert all(clean_name(odd) in text for odd in ODD_NAMES)
        assert "1 of 8" in await read(user, "1", "f", *"[/]")


@pytest.mark.parametrize("key", ["escape", "ctrl+q"])
@in_loop
async def test_leaving_a_long_audit_ends_it_and_leaves_nothing(folder, long_log, key):
    os.link(long_log, folder / "a.csv.gz")
    async with at_the_table() as user:
        await read(user, "a", "enter", "enter")
        job = user.app.screen.job
        await user.until(lambda: job.share)
        assert processes_using(folder) or not LINUX
        await user.until(lambda: "% ·" in user.text)
        await user.press(key)
        assert key == "ctrl+q" or user.at == "AuditSetup"
    wait_for(lambda: not any((folder / "temp").iterdir()))
    assert (job.process.returncode, processes_using(folder)) == (1 if WINDOWS else -9, [])


def wait_for(happened):
    deadline = time.monotonic() + 120
    while not happened():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_an_audit_whose_process_is_ended_says_so(folder, long_log):
    job = AuditJob([str(long_log)], CLASSIC, Options(jobs=2))
    with ThreadPoolExecutor() as thread:
        running = thread.submit(job.run)
        wait_for(lambda: job.share)
        job.process.kill()
        with pytest.raises(UpcardError, match="did not finish: its process was ended"):
            running.result()
    assert (processes_using(folder), list((folder / "temp").iterdir())) == ([], [])


def test_an_audit_whose_screen_has_died_ends_and_leaves_nothing(folder, long_log):
    script = f"""
import os, threading, time
from trainer.review.job import AuditJob, House, Options
job = AuditJob([{str(long_log)!r}], House(), Options(jobs=2))
threading.Thread(target=job.run).start()
while not job.share:
    time.sleep(0.01)
os.kill(os.getpid(), 9)
"""
    environment = os.environ | {"TMPDIR": str(folder / "temp")}
    assert subprocess.call([sys.executable, "-c", script], env=environment, timeout=120) == KILLED
    wait_for(lambda: not processes_using(folder) and not any((folder / "temp").iterdir()))


def test_the_screens_audit_is_the_commands_even_beside_a_folder_named_audit(folder):
    (folder / "audit").mkdir()
    (folder / "audit" / "__init__.py").write_text("raise SystemExit")
    (folder / "log.csv").write_text(as_csv(rows := simulated(400, error_rate=0.5)))
    audit = AuditJob(["log.csv"], CLASSIC, Options()).run().audit
    own = audited(rows, CLASSIC)
    assert len(audit.findings) > 500
    assert [(f.line, f.message, f.replay) for f in audit.findings] == [
        (f.line, f.message, f.replay) for f in own.findings
    ]


def test_an_audit_cancelled_before_it_starts_gives_nothing(long_log):
    job = AuditJob([str(long_log)], CLASSIC, Options())
    job.cancel()
    assert job.run() is None
