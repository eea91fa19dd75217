"""However a log is written, it gives the same findings; and a damaged cell accuses nobody."""

import os
from collections import Counter
from itertools import islice
from random import Random

import pytest

from audit.codes import RECORD
from tests.audit.logs import audited, simulated
from tests.audit.reading.notations import in_a_random_mix, rounds_of
from tests.sweep import amount

SEEDS = int(os.environ.get("UPCARD_SEEDS", amount(2, 5)))
# These columns are blank on most rows, so a blank in them is a value: no such wager was made.
BLANK_IS_A_VALUE = ("double", "insurance")
GARBLED = ("#REF!", "zz", "9Q?z", "??")


def by_box(audit):
    """The money wrong at each box, and the other findings: a split may be one row or several."""
    money, others = Counter(), set()
    for finding in audit.findings:
        box = finding.table, finding.round, finding.seat, finding.dealer
        if finding.difference is None:
            others.add((*box, finding.code))
        money[box] += finding.hundredths_over
    return {box: over for box, over in money.items() if over}, others


@pytest.mark.parametrize("seed", range(SEEDS))
def test_a_mix_of_notations_gives_the_plain_logs_findings(seed):
    rows = [row | {"note": ""} for row in simulated(60, error_rate=0.1, seed=seed)]
    plain, mixed = audited(rows), audited(in_a_random_mix(rows, Random(seed)))
    assert plain.findings
    assert by_box(mixed) == by_box(plain)
    assert mixed.unchecked <= plain.unchecked


def accusations(audit):
    return {(finding.line, finding.code) for finding in audit.findings if finding.group != RECORD}


def is_a_valid_value(row, field):
    """Whether a blank says something that a right log also says."""
    even_money = field == "actions" and "E" in row["actions"]
    return even_money or field in BLANK_IS_A_VALUE


def damages(rounds, rng):
    """A round with a split, a double, a surrender or insurance, and one cell of it spoilt."""
    made = "".join(row["actions"] for rows in rounds for row in rows)
    while True:
        move = rng.choice([move for move in "PDRI" if move in made])
        rows = rng.choice([own for own in rounds if any(move in row["actions"] for row in own)])
        row = rng.choice([row for row in rows if move in row["actions"]] * 2 + rows)
        field = rng.choice([field for field in row if row[field]])
        text = rng.choice(GARBLED if is_a_valid_value(row, field) else ("", "", "", *GARBLED))
        yield rows, [one | {field: text} if one is row else one for one in rows]


@pytest.mark.parametrize("seed", range(max(1, SEEDS // 5)))
def test_no_blank_or_garbled_cell_adds_an_accusation(seed):
    rounds = rounds_of(simulated(200, seed=seed))
    for rows, damaged in islice(damages(rounds, Random(seed)), 30):
        others = [row for own in rounds[:5] if own is not rows for row in own]
        assert accusations(audited([*others, *damaged])) == set(), damaged
