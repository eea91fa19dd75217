"""Following a log must find what an audit of the finished file finds, once each."""

import io
import json
import os
import random
import subprocess
import sys

import pytest

from audit.follow.follower import Follower
from audit.follow.tails import Tails
from audit.options import Options
from audit.simulation.floor import Floor
from audit.simulation.formats import write_events, write_json_lines
from blackjack.house import CLASSIC
from support.errors import UpcardError
from tests.audit.logs import ROOT, audited, command
from tests.processes import INTERRUPTIBLE, ctrl_c

WRITERS = {"rows": Floor.write, "lines": write_json_lines, "events": write_events}
HEADER = "table,round,seat,player_cards,dealer_cards,actions,bet,net\n"


def written(shape, rounds=40, seed=3):
    WRITERS[shape](Floor(CLASSIC, rounds, 0.2, seed), out := io.StringIO())
    return out.getvalue().encode()


def gist(findings):
    return sorted((f.table, f.round, f.seat, f.code, str(f.recorded), f.id) for f in findings)


class Following:
    """A follower with a clock of the test's own."""

    def __init__(self, path, scratch):
        scratch.mkdir()
        self.found, self.said, self.now = [], [], 0.0
        self.tails = Tails([str(path)])
        how = {"quiet": 60, "keeps_hands": False, "only_file": path.is_file()}
        self.follower = Follower(self.tails, CLASSIC, Options(), scratch, self.said.append, **how)

    def look(self, seconds=0.1):
        self.now += seconds
        new = [f for batch in self.follower.look(self.now) for f in batch.audit.findings]
        self.found += new
        return [f"{f.line} {f.code}" for f in new]

    def finish(self):
        for _ in range(3):
            self.look()
        self.found += [f for batch in self.follower.finish() for f in batch.audit.findings]
        self.tails.close()
        return self.follower.summary()


@pytest.fixture
def log(tmp_path):
    (tmp_path / "logs").mkdir()
    (path := tmp_path / "logs" / "floor.log").touch()
    return path


def append(path, data):
    with path.open("ab") as file:
        file.write(data if isinstance(data, bytes) else data.encode())


@pytest.mark.parametrize("shape", WRITERS)
@pytest.mark.parametrize("seed", range(int(os.environ.get("UPCARD_SEEDS", 1))))
def test_torn_lines_and_pauses_change_nothing(shape, seed, log, tmp_path):
    data, rng, following = (
        written(shape, seed=seed),
        random.Random(seed),
        Following(log, tmp_path / "s"),
    )
    at = 0
    while at < len(data):
        size = rng.choice([1, 30, 500, len(data) // 8])
        append(log, data[at : at + size])
        following.look(rng.choice([0.1, 0.1, 2]))
        following.look(rng.choice([0.1, 2]))
        at += size
    summary, plain = following.finish(), audited(data)
    assert gist(following.found) == gist(plain.findings) != []
    assert sorted(f.line for f in following.found) == [f.line for f in plain.findings]
    assert (summary.rows, summary.overpaid, summary.underpaid) == (
        plain.rows,
        plain.overpaid,
        plain.underpaid,
    )


@pytest.mark.parametrize("shape", WRITERS)
@pytest.mark.parametrize(
    "how", ["renamed", "renamed in the folder", "cut short", "copied and cut short"]
)
def test_rotation_in_the_middle_of_a_round_changes_nothing(shape, how, log, tmp_path):
    data = written(shape, 25)
    lines = data.splitlines(keepends=True)
    header, third = b"" if shape == "lines" else lines[0], len(lines) // 3
    following = Following(log.parent if "folder" in how or "copied" in how else log, tmp_path / "s")
    append(log, b"".join(lines[:third]))
    following.look()
    old = log.with_name("floor.1.log")
    if "renamed" in how:
        log.rename(old)
        following.look()
        append(old, b"".join(lines[third : 2 * third]))  # the writer has not noticed yet
        append(log, header)
    else:
        append(log, b"".join(lines[third : 2 * third]))
        following.look()
        if "copied" in how:
            old.write_bytes(log.read_bytes())
        log.write_bytes(b"")
    append(log, b"".join(lines[2 * third :]))
    summary, plain = following.finish(), audited(data)
    assert gist(following.found) == gist(plain.findings)
    assert summary.rows == plain.rows


def test_a_folder_takes_new_files_and_outlives_a_bad_one(log, tmp_path):
    following = Following(log.parent, tmp_path / "s")
    assert following.look() == []
    log.with_name("a.csv").write_bytes(b"\x1f\x8b not text at all")
    log.with_name("b.csv").write_text(HEADER + "T,1,1,KS 9H,KD 8C,S,10,20\n")
    assert following.look() + following.look() + following.look(1) == ["2 overpaid"]
    assert "a.csv" in following.said[0]
    assert following.finish().rows == 1


def test_a_round_ends_when_its_table_starts_another_or_its_rows_stop(log, tmp_path):
    following = Following(log, tmp_path / "s")
    append(
        log,
        HEADER + "A,1,1,KS 9H,KD 8C,S,10,20\nB,1,1,KS 7H,KD 8C,S,10,0\nA,2,1,KS 9H,KD 8C,S,10,1",
    )
    assert following.look() == []
    append(log, "0\n")
    assert following.look() == ["2 overpaid"]
    assert following.look(1) == ["3 overpaid"]
    append(log, "A,3,1,8S KH,KD 7C,P S,10,20\n")
    assert following.look() + following.look(5) == []  # the split's other hand is still to come
    append(log, "A,3,1,8D 9H,KD 7C,P S,10,0\n")
    assert following.look() + following.look(1) == ["5 overpaid"]


def test_a_winner_with_no_payout_is_reported_after_the_quiet_time(log, tmp_path):
    following = Following(log, tmp_path / "s")
    rounds = "".join(
        f"{n},bet,1,,10\n{n},bet,2,,10\n{n},card,1,KS,\n{n},card,2,QS,\n{n},card,dealer,KD,\n"
        f"{n},card,1,9H,\n{n},card,2,9D,\n{n},card,dealer,8C,\n{n},payout,2,,20\n" + f"{n},payout,1,,20\n" * (n < 3)
        for n in (1, 2, 3)
    )  # fmt: skip
    append(log, "round,event,seat,card,amount\n" + rounds)
    assert following.look() + following.look(59) == []
    assert following.look(2) == ["27 underpaid"]


def test_a_log_that_never_becomes_readable_is_refused_at_the_end(log, tmp_path):
    following = Following(log, tmp_path / "s")
    append(log, "name,age\nAnn,30\n")
    following.look()
    following.look(1)
    assert "waiting" in following.said[0]
    with pytest.raises(UpcardError, match="player"):
        following.finish()


@pytest.mark.parametrize(
    ("more", "said"), [(["--format", "json"], "jsonl"), (["--report", "r.html"], "casebook"), (["gone.csv"], "not found")]
)  # fmt: skip
def test_what_cannot_be_followed(more, said, log):
    done = command("audit", "--follow", log, *more)
    assert (done.exit_code, said in done.stderr) == (2, True)


def test_after_kill_9_a_casebook_reports_nothing_twice_and_misses_nothing(log, tmp_path):
    def started():
        arguments = [
            "audit",
            "--follow",
            log,
            "--format",
            "jsonl",
            "--casebook",
            tmp_path / "cases.db",
        ]
        code = "from upcard.cli import main; main()"
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **INTERRUPTIBLE}
        return subprocess.Popen([sys.executable, "-c", code, *arguments], cwd=ROOT, **pipes)

    data = written("lines").replace(b"}\n", b'}\n{"round": \n', 1)
    plain = audited(data)
    append(log, data[: len(data) // 2])
    with started() as first:
        lines = [first.stdout.readline()]
        first.kill()
        lines += first.stdout.readlines()
    append(log, data[len(data) // 2 :])
    with started() as second:
        lines += [second.stdout.readline()]
        ctrl_c(second)
        lines += second.stdout.readlines()
        summary = second.stderr.read().decode()
    assert sorted(json.loads(line)["id"] for line in lines) == sorted(f.id for f in plain.findings)
    assert f"{plain.rows} rows" in summary
    assert second.returncode == 1
