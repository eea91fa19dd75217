"""Seeded properties of the audit, on floors dealt under random houses."""

from dataclasses import replace
from random import Random

import pytest

from audit.simulation.floor import PLANTED
from tests.audit.logs import audited, simulated
from tests.houses import random_house
from tests.sweep import amount

H17 = 'base = "h17"'


@pytest.mark.parametrize("seed", range(amount(8, 30)))
def test_a_clean_floor_has_no_finding(seed):
    house = random_house(Random(seed))
    audit = audited(simulated(amount(100, 200), house, seed=seed), house, strict=True)
    assert (audit.findings, audit.unchecked, audit.notices) == ((), 0, ())


@pytest.mark.parametrize("seed", range(100, 100 + amount(8, 30)))
def test_every_planted_error_is_found_and_nothing_else(seed):
    house = random_house(Random(seed))
    rows = simulated(amount(75, 150), house, 0.1, seed)
    planted = {line for line, row in enumerate(rows, 2) if row["note"].startswith(PLANTED)}
    found = {f.line for f in audited(rows, house).findings if f.cause != "overdraw"}
    assert planted
    assert found == planted


@pytest.mark.parametrize("seed", range(amount(2, 10)))
def test_the_order_of_the_rows_changes_no_finding(seed):
    house = random_house(rng := Random(seed))
    rows = simulated(amount(75, 150), house, 0.1, seed)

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
@pytest.mark.parametrize("seed", range(amount(1, 3)))
def test_a_column_less_accuses_no_one(gone, seed):
    house = replace(random_house(Random(seed)), decks=6)
    rows = simulated(amount(150, 300), house, seed=seed)
    audit = audited(
        [{k: v for k, v in row.items() if k not in gone.split()} for row in rows], house
    )
    assert audit.findings == ()
    assert audit.checked > audit.rows * 0.7
