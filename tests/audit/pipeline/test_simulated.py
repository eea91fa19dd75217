"""Seeded properties of the audit, on floors dealt under random houses."""

from dataclasses import replace
from random import Random

import pytest

from audit.pipeline import passes
from audit.pipeline.screen import Screen
from audit.reading import source
from audit.simulation.floor import PLANTED
from tests.audit.logs import as_json, audited, simulated
from tests.houses import random_house

H17 = 'base = "h17"'


@pytest.mark.parametrize("seed", range(30))
def test_a_clean_floor_has_no_finding(seed):
    house = random_house(Random(seed))
    audit = audited(simulated(200, house, seed=seed), house, strict=True)
    assert (audit.findings, audit.unchecked, audit.notices) == ((), 0, ())


@pytest.mark.parametrize("seed", range(100, 130))
def test_every_planted_error_is_found_and_nothing_else(seed):
    house = random_house(Random(seed))
    rows = simulated(150, house, 0.1, seed)
    planted = {line for line, row in enumerate(rows, 2) if row["note"].startswith(PLANTED)}
    found = {f.line for f in audited(rows, house).findings if f.cause != "overdraw"}
    assert planted
    assert found == planted


def outcome(audit):
    """All that the audit prints, but for the name of its file."""
    printed = as_json(audit)
    for entry in (*printed["findings"], *printed["unchecked"]):
        del entry["file"]
    return printed


def roughened(rows, rng):
    """The rows after careless typing: cells lost or taken from other rows, rows lost or repeated."""
    rows = [dict(row) for row in rows for _ in range(rng.choices((0, 1, 2), (1, 50, 1))[0])]
    for row in rng.sample(rows, len(rows) // 6):
        field = rng.choice(list(row))
        row[field] = rng.choice(["", "?", rng.choice(rows)[field], rng.choice(rows)[field]])
    dropped = rng.sample(["seat", "player", "hand", "actions", "dealer_up", "round", "time"], 2)
    return [{field: row[field] for field in row if field not in dropped} for row in rows]


@pytest.mark.parametrize("seed", range(25))
def test_the_screen_passes_only_what_the_full_replay_would(seed, monkeypatch):
    rng = Random(seed)
    house, strict = random_house(rng), rng.random() < 0.5
    rows = roughened(simulated(150, random_house(rng) if seed % 3 else house, 0.05, seed), rng)
    layout = 'amounts = "net"\nbet_includes_double = false'
    screened = outcome(audited(rows, house, layout, strict=strict, rounds=seed % 5 == 0))
    monkeypatch.setattr(Screen, "_passes", lambda *_: None)
    assert outcome(audited(rows, house, layout, strict=strict)) == screened


@pytest.mark.parametrize("form", ["ordered", "shuffled", "filled down", "restarting"])
def test_blocks_buckets_and_processes_change_nothing(form, monkeypatch):
    rows = simulated(600, H17, 0.05)
    if form == "shuffled":
        Random(1).shuffle(rows)
    if form == "restarting":
        rows = [row | {"round": int(row["round"]) % 50, "time": ""} for row in rows]
    if form == "filled down":
        details = ("time", "table", "round", "dealer", "dealer_cards", "dealer_up")
        rows = [
            row | dict.fromkeys(details, "")
            if all(row[d] == above.get(d) for d in details)
            else row
            for row, above in zip(rows, [{}, *rows], strict=False)
        ]
    whole = outcome(audited(rows, H17))
    assert whole["summary"]["findings"] > 50
    monkeypatch.setattr(source, "BLOCK_CHARS", 9000)
    monkeypatch.setattr(passes, "_LINES_FOR_EACH_JOB", 100)
    monkeypatch.setattr(passes, "_ROWS_IN_BUCKET", 200)
    assert outcome(audited(rows, H17, jobs=1)) == whole
    assert outcome(audited(rows, H17, jobs=3)) == whole


@pytest.mark.parametrize("seed", range(10))
def test_the_order_of_the_rows_changes_no_finding(seed):
    house = random_house(rng := Random(seed))
    rows = simulated(150, house, 0.1, seed)

    def findings():
        audit = audited(rows, house)
        kept = [
            (f.table, f.round, f.code, f.cause or "", f.difference or 0) for f in audit.findings
        ]
        return sorted(kept), audit.checked, audit.by_dealer()

    before = findings()
    rng.shuffle(rows)
    assert findings() == before


@pytest.mark.parametrize(
    "gone", ["actions double", "dealer_up", "seat", "hand player", "round", "hand seat player"]
)
@pytest.mark.parametrize("seed", range(3))
def test_a_column_less_accuses_no_one(gone, seed):
    house = replace(random_house(Random(seed)), decks=6)
    rows = simulated(300, house, seed=seed)
    audit = audited(
        [{k: v for k, v in row.items() if k not in gone.split()} for row in rows], house
    )
    assert audit.findings == ()
    assert audit.checked > audit.rows * 0.7
