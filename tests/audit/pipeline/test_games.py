"""Floors of each variant, on the fast and the plain path."""

import os
from random import Random

import pytest

from audit.simulation.floor import PLANTED
from blackjack.house_file import GAMES, load_house
from tests.audit.logs import as_csv, audited, simulated
from tests.audit.pipeline.rough_logs import as_text, rare_rounds, with_totals, with_twins
from tests.audit.pipeline.test_fast_path import outcome
from tests.blackjack.games import random_game

SEEDS = range(int(os.environ.get("UPCARD_SEEDS", "1")))


def house_of(game):
    return load_house(game) if game in GAMES else random_game(Random(game))


@pytest.mark.parametrize("game", [*GAMES, *SEEDS])
def test_a_clean_floor_has_no_finding(game):
    house = house_of(game)
    log = as_csv(simulated(50, house))
    plain = outcome(log, house, fast=False, strict=True)
    assert (plain["findings"], plain["unchecked"], plain["notices"]) == ([], [], ())
    assert outcome(log, house, fast=True, strict=True) == plain


@pytest.mark.parametrize("game", [*GAMES, *SEEDS])
def test_every_planted_error_is_found_and_nothing_else(game):
    house = house_of(game)
    rows = simulated(50, house, 0.25, 2)
    planted = {line for line, row in enumerate(rows, 2) if row["note"].startswith(PLANTED)}
    plain = outcome(as_csv(rows), house, fast=False)
    assert planted == {f.line for f in plain["findings"] if f.cause != "overdraw"} != set()
    assert outcome(as_csv(rows), house, fast=True) == plain


@pytest.mark.parametrize(("seed", "game"), list(enumerate([*GAMES, *SEEDS])))
def test_the_paths_agree_on_rough_logs(seed, game):
    house, rng = house_of(game), Random(seed)
    rows = with_twins(rare_rounds(house, 12, seed), rng)
    rows = with_totals(rows, rng) if seed % 3 == 2 else rows
    log = as_text(rows, [(), ("free",), ("actions",), ("hand", "free")][seed % 4])
    assert outcome(log, house, fast=True) == outcome(log, house, fast=False)


@pytest.mark.parametrize(
    "gone", ["actions double free", "dealer_up free", "hand free", "seat", "round"]
)
@pytest.mark.parametrize("game", GAMES)
def test_a_column_less_accuses_no_one(game, gone):
    house = load_house(game)
    rows = [{k: v for k, v in row.items() if k not in gone.split()} for row in simulated(30, house)]
    audit = audited(rows, house)
    assert audit.findings == () and audit.checked > audit.rows * 0.7


@pytest.mark.parametrize("game", GAMES)
def test_a_table_that_deals_a_variant_is_named_and_its_dealers_are_not_blamed(game):
    audit = audited(simulated(120, f'base = "{game}"\n[tables.T1]'), 'base = "h17"')
    (notice,) = audit.rule_notices
    assert f'base = "{game}"' in notice and '[tables."T1"]' in notice
    assert audit.findings and all(finding.rules_differ for finding in audit.findings)


@pytest.mark.parametrize("given", ["h17", "classic"])
def test_a_careless_table_is_not_taken_for_a_variant(given):
    audit = audited(simulated(100, 'base = "h17"', 0.1), f'base = "{given}"')
    assert not [notice for notice in audit.rule_notices if "base =" in notice]
