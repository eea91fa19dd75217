"""Damaged logs of every shape get an audit or a refusal, and never a traceback.

`UPCARD_SEEDS=100` runs a hundred times as many.
"""

import contextlib
import json
import os
import random

import pytest

from audit.simulation.formats import write_events, write_json_lines
from blackjack.house_file import load_house
from support.errors import UpcardError
from tests.audit.follow.test_follower import Following, append
from tests.audit.logs import ROOT, audited
from tests.audit.reading.shapes import test_events, test_json
from tests.audit.reading.shapes.test_simulated import written

SEEDS = range(int(os.environ.get("UPCARD_SEEDS", 1)))
ODD_VALUES = [None, True, -1, 0, 1e308, 10**40, "", " ", "?", "dealer", "split", "²", "\ud800", "a\nb", "AS " * 50, [], {}, [[]], [None], [{}], {"cards": []}, {"1": None}, [["AS"], "KD"]]  # fmt: skip
ODD_TEXT = ["", '"', "{", "}", "[", "]", ",", "\n", "\0", "\\", ":", "9" * 30, "٣", "1e999", "void", "split", "shuffle", "dealer", "reveal", "switch"]  # fmt: skip


def example(log, layout):
    return [(ROOT / "data" / name).read_text("utf-8") for name in (log, f"layouts/{layout}.toml")]


def logs():
    yield from ((text, "", "classic") for text in test_json.LOGS.values())
    for name in ("classic", "switch", "european"):
        house = load_house(name)
        yield written(write_events, house, 4), "", name
        yield written(write_json_lines, house, 4), "", name
    for style in test_events.STYLES.values():
        split = "b1 10,1 8S,d 10D,1 8C,d ?,1 split,1 3D,1 KD,1 double,1 9D,rd 8H,p1 40,p1 10"
        yield test_events.log(split, change=style).decode(), test_events.RETURNED, "classic"
    yield *example("table-snapshots.jsonl", "table-snapshots"), "classic"
    yield *example("session-steps.txt", "session-steps"), "classic"
    yield (ROOT / "tests" / "cases" / "events" / "snapshots.csv").read_text(), "", "classic"


def with_odd_values(value, rng):
    if rng.random() < 0.03:
        return rng.choice(ODD_VALUES)
    if isinstance(value, dict):
        return {key: with_odd_values(own, rng) for key, own in value.items() if rng.random() > 0.02}
    return [with_odd_values(own, rng) for own in value] if isinstance(value, list) else value


def damaged(text, rng):
    lines = text.split("\n")
    for _ in range(rng.choice([1, 3, 10])):
        at, other, how = rng.randrange(len(lines)), rng.choice(lines), rng.randrange(5)
        cut = rng.randrange(len(lines[at]) + 1)
        if how == 0:
            lines[at] = lines[at][:cut] + rng.choice(ODD_TEXT) + lines[at][cut + rng.randrange(4) :]
        elif how == 1:
            lines[at] = other
        elif how == 2:
            lines.insert(at, other[: rng.choice([cut, None])])
        elif lines[at].startswith(("{", "[")):
            with contextlib.suppress(ValueError):
                lines[at] = json.dumps(with_odd_values(json.loads(lines[at]), rng))
        else:
            cells = lines[at].split(",")
            cells[rng.randrange(len(cells))] = rng.choice([*ODD_TEXT, *other.split(",")])
            lines[at] = ",".join(cells)
    return "\n".join(lines).encode(errors="surrogatepass")


@pytest.mark.parametrize("seed", SEEDS)
def test_a_damaged_log_is_audited_or_refused(seed):
    rng, audits = random.Random(seed), 0
    for text, layout, house in logs():
        try:
            audit = audited(damaged(text, rng), load_house(house), layout)
        except UpcardError as error:
            assert "log.csv" in str(error)
        else:
            audits += 1
            assert all(type(finding.line) is int and finding.line > 0 for finding in audit.findings)
    assert audits > 20


@pytest.mark.parametrize("seed", SEEDS)
def test_a_damaged_log_is_followed_or_refused(seed, tmp_path):
    rng, rows = random.Random(seed), 0
    for number, (text, _, _) in enumerate(rng.sample(list(logs()), 6)):
        (path := tmp_path / f"{number}.log").touch()
        data, following = damaged(text, rng), Following(path, tmp_path / str(number))
        with contextlib.suppress(UpcardError):
            for at in range(0, len(data), size := len(data) // 3):
                append(path, data[at : at + size])
                following.look(rng.choice([0.1, 100]))
            summary = following.finish()
            rows += summary.rows if summary else 0
        following.tails.close()
    assert rows
