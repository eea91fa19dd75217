"""Which key a rule notice names when three rounds show the same deviation."""

import pytest

from tests.audit.checks.short_logs import audit_of

NO_HOLE = "hole_card = false"


@pytest.mark.parametrize(
    ("house", "rows", "setting"),
    [
        ("", "A K;K 8;;10;;12", 'blackjack_pays = "6:5"'),
        ("", "A K;A 8;;10;5;7", 'blackjack_pays = "6:5"'),
        ("", "A K;K 8;;10;;13", None),
        ("", "K 9;A 6 2;S;10;;0|K 9;A 6;S;10;;10", None),
        ("", "K 9;A 6 2;S;10;;0|K 6 K;A 6;H;10;;-10", "hits_soft_17 = true"),
        ("", "K 9;K 8;S;10;;12", None),
        ("", "K 6;K 8;R;7.50;;-3.50", 'rounding = "up"'),
        ("", "K 9;A 6 2;S;10;;0", "hits_soft_17 = true"),
        ("hits_soft_17 = true", "K 9;A 6;S;10;;10", "hits_soft_17 = false"),
        ("", "K 5 4;A K;H;10;;-10", NO_HOLE),
        ("", "K 6;A K;R;10;;-5", 'surrender = "early"'),
        (NO_HOLE, "5 6 9;A K;D;10;;-20", 'dealer_natural_takes = "all"'),
        (NO_HOLE, "8 K / 8 9;A K;P;10;;-20|8 3 9 / 8 9;A K;P D / P;10;;-20", 'dealer_natural_takes = "obbo"'),
        ('surrender = "none"', "K 6;K 8;R;10;;-5", 'surrender = "late"'),
        ("", "K 9 / Q 9;K 8;P;10;;20", 'split_by = "value"'),
        ("", "K 9 / Q 9;K 8;P;10;;20|K 9 / K 8;K 8;P;10;;10|Q 9 / Q 8;K 8;P;10;;10", None),
        ("", "K 9 / Q 9;K 8;P;10;;20|9 K / 9 9;K 8;P;10;;10|9 Q / 9 9;K 8;P;10;;10", 'split_by = "value"'),
    ],
)  # fmt: skip
def test_the_key_that_explains_the_findings(house, rows, setting):
    log = "|".join(f"{at};{row}" for at, row in enumerate(rows.split("|") * 3, start=1))
    audit = audit_of("round p d actions bet insurance net", log, house)
    assert {finding.rules_differ for finding in audit.findings} == {bool(setting)}
    assert [setting in notice for notice in audit.rule_notices] == [True] * bool(setting)
