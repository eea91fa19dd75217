"""The fast path gives just what the plain replay gives, and each of its guards is needed for that."""

import csv
import functools
import os
import sys
import tempfile
from collections import Counter
from dataclasses import replace
from datetime import date
from pathlib import Path
from random import Random
from unittest import mock

import polars as pl
import pytest

from audit.options import Options
from audit.pipeline import found, passes
from audit.pipeline.fast import cards, kinds, parts, rounds
from audit.pipeline.replay import Replay
from audit.reading import source
from audit.reading.layout import Amounts, Layout
from audit.reading.rows import Unreadable
from audit.run import run_audit
from blackjack.house_file import house_from_toml
from support.errors import UpcardError
from tests.audit.logs import as_csv, simulated
from tests.audit.pipeline.dense_logs import DENSE_LOGS, row, split
from tests.audit.pipeline.dense_logs import written as rounds_written
from tests.audit.pipeline.rough_logs import as_text, rare_rounds, with_totals, with_twins
from tests.houses import house as house_with
from tests.houses import random_house
from tests.sweep import amount

SEEDS = range(int(os.environ.get("UPCARD_SEEDS", "12")))
H17 = house_from_toml('base = "h17"')
NET = Layout(amounts=Amounts.NET, bet_includes_double=False)
LEFT_OUT = [
    (), (), ("seat",), ("hand",), ("seat", "player"), ("seat", "player", "hand"), ("round",),
    ("actions",), ("actions", "double", "insurance"), ("dealer_up",), ("time", "table"), ("net",),
]  # fmt: skip


def outcome(log, house, *, fast, **options):
    """All that an audit gives, or its refusal."""
    batches = []
    threshold = mock.patch.object(passes, "FEWEST_LINES_FOR_FAST_PATH", 0 if fast else sys.maxsize)
    with tempfile.TemporaryDirectory() as folder, threshold:
        Path(folder, "log.csv").write_text(log, encoding="utf-8")
        try:
            options = Options(**{"layout": NET, "rounds": False, **options})
            audit = run_audit([f"{folder}/log.csv"], house, options, on_hands=batches.append)
        except UpcardError as error:
            return str(error).replace(folder, "")
    hands = {
        row["line"]: row | {"clues": Counter(batch.clue_sets[row["clues"]])}
        for batch in batches
        for row in pl.DataFrame(dict(batch.columns), strict=False).iter_rows(named=True)
    }
    return {
        "findings": [replace(finding, file="") for finding in audit.findings],
        "unchecked": [entry._replace(file="") for entry in audit.unchecked_reasons],
        "counts": (audit.checked, audit.void, audit.dealer_rows, audit.leads),
        "notices": audit.notices,
        "hands": hands,
    }


@functools.cache
def case(seed):
    """A log, its house, the options and the plain replay's outcome."""
    rng = Random(seed)
    house = random_house(rng, variants=seed % 2 == 1)
    dealt_under = random_house(rng) if seed % 3 == 2 else house
    rows = with_twins(rare_rounds(dealt_under, amount(12, 40), seed), rng)
    if seed % 4 == 3:
        rows = with_totals(rows, rng)
    if seed % 5 < 2:
        rng.shuffle(rows)
    options = {"strict": rng.random() < 0.5, "rounds": seed % 7 != 0}
    if seed % 6 == 5:
        options |= {"dealer": "D02", "ignore": frozenset(["underpaid"])}
    if seed % 12 == 0:
        options |= {"since": date(2000, 1, 1), "until": date(2099, 1, 1)}
    if seed % 12 == 8:
        options |= {"player": rows[len(rows) // 2]["player"].lower()}
    log = as_text(rows, LEFT_OUT[seed % len(LEFT_OUT)])
    return log, house, options, outcome(log, house, fast=False, **options)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_fast_path_agrees_with_the_plain_replay(seed):
    log, house, options, plain = case(seed)
    assert isinstance(plain, dict) and (plain["findings"] or "player" in options)
    assert outcome(log, house, fast=True, **options) == plain


@functools.cache
def dense_case(name):
    log, house = DENSE_LOGS[name]()
    return log, house, outcome(log, house, fast=False, strict=True)


def agrees_on(name):
    log, house, plain = dense_case(name)
    return outcome(log, house, fast=True, strict=True) == plain


@pytest.mark.parametrize("name", DENSE_LOGS)
def test_the_paths_agree_on_the_dense_logs(name):
    assert not isinstance(dense_case(name)[2], str) or name == "crowd"
    assert agrees_on(name)


@pytest.mark.parametrize("cards", ["KS 9H", "KS", "", "K9", "? ?"])
@pytest.mark.parametrize("dealers", ["KD 8C", "KD"])
def test_the_paths_agree_on_a_batch_of_one_row(cards, dealers):
    log = rounds_written([row(cards, "S", -10, dealer_cards=dealers, player_total="19")])
    assert outcome(log, H17, fast=True) == outcome(log, H17, fast=False)


def test_the_paths_agree_on_a_split_whose_bets_only_look_equal():
    doubled = row("8S 3H 7D", "P D", 0, hand="1", bet="20")
    log = rounds_written([split(), [doubled, split(bet="20")[1]]])
    layout = replace(NET, bet_includes_double=True)
    plain = outcome(log, H17, fast=False, layout=layout)
    assert [finding.code for finding in plain["findings"]] == ["illegal-action"]
    assert outcome(log, H17, fast=True, layout=layout) == plain


def without_part(record, part, *values):
    return record(*values)._replace(**{part: 0})


def weakenings():
    """Each way to take one guard, or one part of one key, out of the fast path."""
    tables = [(one, name) for one in (kinds, rounds) for name in vars(one) if "GUARDS" in name]
    for module, table in tables:
        guards = getattr(module, table)
        for name in guards:
            others = {other: guard for other, guard in guards.items() if other != name}
            yield pytest.param(module, table, others, id=name)
    for module in (kinds, rounds):
        for name, key in module.KEYS.items():
            for part in key:
                shorter = module.KEYS | {name: tuple(other for other in key if other != part)}
                yield pytest.param(module, "KEYS", shorter, id=f"{name} without {part}")
    for record in (kinds.Played, kinds.ForRound, kinds.ForSplit):
        for part in record._fields[record is kinds.Played :]:
            blind = functools.partial(without_part, record, part)
            yield pytest.param(
                kinds, record.__name__, blind, id=f"{record.__name__} without {part}"
            )
    engine = kinds.showdown

    def blind_to_bonuses(play, dealer, house):
        standings = tuple(one._replace(bonuses=()) for one in play.standings)
        return engine(play._replace(standings=standings), dealer, house)

    def blind_to_rulings(play, dealer, house):
        return engine(play, dealer, house)[:2]

    yield pytest.param(kinds, "showdown", blind_to_bonuses, id="showdown without bonuses")
    yield pytest.param(kinds, "showdown", blind_to_rulings, id="showdown without rulings")
    yield pytest.param(cards, "as_counted", lambda card, house: "10", id="cards without values")
    yield pytest.param(
        cards, "as_counted", lambda card, house: card.value, id="cards without suits"
    )


@pytest.mark.parametrize(("module", "name", "weaker"), list(weakenings()))
def test_the_comparison_fails_when_the_fast_path_is_weakened(module, name, weaker, monkeypatch):
    for log in DENSE_LOGS:
        dense_case(log)
    monkeypatch.setattr(module, name, weaker)
    try:
        agreed = all(map(agrees_on, DENSE_LOGS))
    except (TypeError, IndexError, Unreadable, pl.exceptions.PolarsError):
        agreed = False  # without the guard, a row of no kind is taken for one that has a kind
    assert not agreed


def written(form, rows):
    details = ("time", "table", "round", "dealer", "dealer_cards", "dealer_up")
    if form == "shuffled":
        Random(1).shuffle(rows)
    if form == "restarting":
        rows = [row | {"round": int(row["round"]) % 50, "time": ""} for row in rows]
    if form == "restarting daily":
        rows = [
            row | {"round": int(row["round"]) % 50, "time": f"2026-01-{int(row['round']) // 50 + 1:02} 18:00"}
            for row in rows
        ]  # fmt: skip
    if form == "filled down":
        rows = [
            row | dict.fromkeys(details, "") if all(row[d] == above.get(d) for d in details) else row
            for row, above in zip(rows, [{}, *rows], strict=False)
        ]  # fmt: skip
    if form == "date and time apart":
        rows = [{"date": row["time"][:10], **row, "time": row["time"][11:]} for row in rows]
    if form == "padded":
        rows = [
            row | {"round": f" {row['round']}", "dealer": f"{row['dealer']}\xa0"} for row in rows
        ]
    if form == "notes":
        notes = ['6" tall', "two\nlines", 'said "hit", twice', "", "", "", "", "", ""]
        rows = [row | {"note": notes[int(row["round"]) // 20 % 9]} for row in rows]
    text = as_csv(rows, quoting=csv.QUOTE_ALL if form == "quoted" else csv.QUOTE_MINIMAL)
    if form == "interrupted":
        lines = text.splitlines(keepends=True)
        for at, line in ((100, "\n"), (200, lines[0]), (300, lines[300][:40] + "\n")):
            lines.insert(at, line)
        return "".join(lines) + "total" + "," * 17 + "100,\n"
    return text


@pytest.mark.parametrize(
    "form",
    ["ordered", "shuffled", "filled down", "restarting", "restarting daily", "date and time apart",
     "padded", "quoted", "notes", "interrupted"],
)  # fmt: skip
def test_blocks_parts_and_spilled_findings_change_nothing(form, monkeypatch):
    log = written(form, simulated(150, H17, 0.1))
    whole = outcome(log, H17, fast=False)
    assert len(whole["findings"]) > 30
    monkeypatch.setattr(source, "BLOCK_CHARS", 6000)
    monkeypatch.setattr(parts, "ROWS_IN_PART", 400)
    monkeypatch.setattr(parts, "ROWS_HELD_BACK", 20)
    monkeypatch.setattr(found, "MOST_IN_MEMORY", 10)
    assert outcome(log, H17, fast=True, jobs=2) == whole


@pytest.mark.parametrize("form", ["ordered", "shuffled", "restarting daily", "quoted", "padded"])
def test_few_rounds_of_an_ordinary_log_are_replayed(form):
    rows = simulated(200, error_rate=0.02)
    with mock.patch.object(Replay, "replay", autospec=True, side_effect=Replay.replay) as replay:
        outcome(written(form, rows), house_with(), fast=True)
    assert replay.call_count < 12


def test_a_machine_where_polars_will_not_load_gets_the_same_result(monkeypatch):
    log = as_csv(simulated(100, H17, 0.1))
    expected = outcome(log, H17, fast=True)
    for module in ("polars", "audit.pipeline.fast.replay"):
        monkeypatch.setitem(sys.modules, module, None)
    assert outcome(log, H17, fast=True) == expected
