import pytest

from tests.audit.logs import audited, simulated
from tests.sweep import amount


def hints(audit):
    return list(audit.rule_notices)


@pytest.mark.parametrize(
    ("played", "given", "setting"),
    [
        ("hits_soft_17 = true", "", "hits_soft_17 = true"),
        ("", "hits_soft_17 = true", "hits_soft_17 = false"),
        ('blackjack_pays = "6:5"', "", 'blackjack_pays = "6:5"'),
        ("round_to = 1", "", "round_to = 1"),
        ('rounding = "up"', "", 'rounding = "up"'),
        ('split_by = "value"', "", 'split_by = "value"'),
        ("hole_card = false", "", "hole_card = false"),
        ("", 'surrender = "none"', 'surrender = "late"'),
        ("", 'double_on = "10-11"', 'double_on = "any"'),
    ],
)
def test_a_notice_comes_first_and_names_the_key(played, given, setting):
    rows = [
        row | {"table": "BJ1", "round": row["table"] + row["round"]}
        for row in simulated(amount(1500 if "split_by" in setting else 500, 1500), played)
    ]
    audit = audited(rows, given)
    assert f"as if {setting}." in audit.notices[0]
    assert '[tables."BJ1"]' in audit.notices[0]
    assert audit.findings
    assert not any(dealer.findings for dealer in audit.by_dealer())


def test_only_the_table_that_differs_is_named():
    rows = simulated(600, '[tables.A]\n[tables.B]\nblackjack_pays = "6:5"')
    assert [hint[:8] for hint in hints(audited(rows))] == ["table B:"]


def test_a_careless_floor_gets_no_notice():
    assert hints(audited(simulated(amount(400, 1000), error_rate=0.2))) == []


def naturals(*paid):
    """Each is a dealer, a player and what a blackjack at 10 was paid."""
    rows = (f"BJ1,{dealer},{player},A K,K 8,10,{net}\n" for dealer, player, net in paid)
    return "table,dealer,player,player_cards,dealer_cards,bet,net\n" + "".join(rows)


SHORT = [("D1", player, 12) for player in "abcdefgh"]


@pytest.mark.parametrize(
    ("paid", "house", "excused"),
    [
        (SHORT, "", True),
        ([*SHORT, ("D1", "i", 15)], "", True),
        ([*SHORT, ("D2", "i", 15)], "", False),
        ([*SHORT, ("D2", "i", 12), ("D3", "j", 15)], "", True),
        (SHORT, '[tables.bj1]\nblackjack_pays = "3:2"', False),
        ([("D1", "a", 20)] * 4, "", True),
        ([("D1", "a", 20)] * 4 + [("D1", "b", 15)], "", False),
    ],
)
def test_an_excuse_needs_evidence_too(paid, house, excused):
    audit = audited(naturals(*paid), house)
    assert {finding.rules_differ for finding in audit.findings} == {excused}
