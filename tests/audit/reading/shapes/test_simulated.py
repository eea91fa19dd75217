"""One made-up floor must give the same findings in every shape."""

import io
import json
import os
import random

import pytest

from audit.simulation.floor import Floor
from audit.simulation.formats import write_events, write_json_lines
from blackjack.house_file import BUILT_IN, house_from_toml, load_house
from tests.audit.logs import audited
from tests.sweep import amount

ROUNDS = amount(20, 40) * int(os.environ.get("UPCARD_SEEDS", 1))
SIDE_BETS = "decks = 1\n[side_bets.perfect_pairs]\n[side_bets.21_plus_3]\n[side_bets.lucky_ladies]"


def written(write, house, rounds=ROUNDS, error_rate=0.2, seed=5):
    write(Floor(house, rounds, error_rate, seed), out := io.StringIO())
    return out.getvalue()


def found(audit):
    findings = sorted(
        (f.table, int(f.round), f.seat, f.hand, f.code, f.cause or "", f.wager or "", str(f.expected), str(f.recorded), f.id)
        for f in audit.findings
    )  # fmt: skip
    return findings, audit.checked, audit.unchecked


@pytest.mark.parametrize("name", [*BUILT_IN, "side bets"])
def test_rows_json_lines_and_events_give_the_same_findings(name):
    house = house_from_toml(SIDE_BETS) if name == "side bets" else load_house(name)
    rows, lines, events = (
        found(audited(written(write, house).encode(), house))
        for write in (Floor.write, write_json_lines, write_events)
    )
    assert len(rows[0]) > ROUNDS / 10
    assert lines == rows
    assert events == rows


def test_a_wrong_amount_stands_on_the_line_of_its_payout():
    log = written(write_events, load_house("classic"))
    lines = log.splitlines()
    wrong = [f for f in audited(log.encode()).findings if f.difference and f.cause != "overdraw"]
    assert wrong
    assert all(",payout," in lines[f.line - 1] and "planted" in lines[f.line - 1] for f in wrong)


@pytest.mark.parametrize("how", ["shuffled", "newest first", "as JSON", "sent twice"])
def test_events_are_put_in_order_by_their_numbers(how):
    log = written(write_events, load_house("classic"), 20)
    header, *lines = log.splitlines()
    if how == "shuffled":
        random.Random(1).shuffle(lines)
    elif how == "sent twice":
        lines = [line for at, line in enumerate(lines) for _ in range(1 + (at % 7 == 0))]
    elif how == "newest first":
        lines.reverse()
    changed = "\n".join([header, *lines])
    if how == "as JSON":
        objects = [
            {k: v for k, v in zip(header.split(","), line.split(","), strict=True) if v}
            for line in lines
        ]
        changed = json.dumps({"export": 1, "events": objects}, indent=1)
    assert found(audited(changed.encode())) == found(audited(log.encode()))
