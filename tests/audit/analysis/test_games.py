"""Naming the game that a table seems to deal, with an excuse only where it is the table's."""

import pytest

from tests.audit.logs import audited, simulated

HEAD = "round,table,dealer,player,player_cards,dealer_cards,actions,bet,net\n"
PAID_22, PUSHED_22, PLAIN = "K 9,6 K 6,S,10,10", "K 9,6 K 6,S,10,0", "K 9,K 8,S,10,10"
FREE_BET = 'base = "free-bet"'


def table(house, *stints):
    """Each stint is a dealer, a hand and how many times it was dealt."""
    hands = [(dealer, hand) for dealer, hand, times in stints for _ in range(times)]
    rows = (f"{n},T1,{dealer},P{n % 4},{hand}\n" for n, (dealer, hand) in enumerate(hands))
    return audited(HEAD + "".join(rows), house, 'amounts = "net"')


def suggested(audit):
    return [notice for notice in audit.file_notices if "may deal" in notice]


def excused(audit):
    return {finding.rules_differ for finding in audit.findings}


@pytest.mark.parametrize("given", ["free-bet", "spanish-21", "double-exposure"])
def test_a_standard_table_under_a_variant_is_named(given):
    rows = simulated(120, 'base = "h17"')
    for row in rows:  # several tables become one, so round numbers recur
        row |= {"table": "T1", "dealer": f"D{int(row['round']) % 3}"}
    audit = audited(rows, f'base = "{given}"')
    (notice,) = audit.rule_notices
    assert "probably deals standard blackjack (h17)" in notice and excused(audit) == {True}


def test_dealers_who_all_settle_as_standard_are_excused():
    audit = table(FREE_BET, ("Ann", PAID_22, 3), ("Bo", PAID_22, 3), ("Bo", PLAIN, 30))
    assert "standard blackjack" in audit.rule_notices[0] and excused(audit) == {True}


@pytest.mark.parametrize(
    ("house", "stints"),
    [
        pytest.param(FREE_BET, [("Ann", PAID_22, 6)], id="one dealer"),
        pytest.param(
            FREE_BET,
            [("Ann", PAID_22, 9), ("Bo", PAID_22, 9), ("Cy", PUSHED_22, 1), ("Di", PUSHED_22, 1)],
            id="as many keep the rule",
        ),
        pytest.param(
            f"[tables.T1]\n{FREE_BET}", [("Ann", PAID_22, 3), ("Bo", PAID_22, 3)], id="stated"
        ),
    ],
)
def test_without_evidence_standard_blackjack_is_only_suggested(house, stints):
    audit = table(house, *stints, ("Ann", PLAIN, 30))
    assert (audit.rule_notices, audit.other_games, excused(audit)) == ((), (), {False})
    assert "standard blackjack (classic)" in suggested(audit)[0]


def test_a_table_that_mostly_keeps_the_variant_gets_no_notice():
    stints = [(name, hand, n) for name in "AB" for hand, n in ((PAID_22, 2), (PUSHED_22, 6))]
    audit = table(FREE_BET, *stints, ("A", PLAIN, 30))
    assert (audit.rule_notices, suggested(audit), excused(audit)) == ((), [], {False})


def test_a_few_bonuses_suggest_their_game_and_excuse_no_one():
    five_cards, spades = "2S 3D 4H 5C 7D,KH 9S,H H H,10,15", "6S 7S 8S,KH 8D,H,10,30"
    loser_paid = "KS 7D,KH 9S,S,10,10"
    audit = table("", ("Ann", five_cards, 1), ("Ann", spades, 1), ("Ann", loser_paid, 1))
    assert "may deal spanish-21" in suggested(audit)[0]
    assert (audit.rule_notices, excused(audit)) == ((), {False})


@pytest.mark.parametrize("game", ["h17", "free-bet", "spanish-21"])
def test_a_careless_table_is_taken_for_no_other_game(game):
    audit = audited(simulated(100, f'base = "{game}"', 0.1), f'base = "{game}"')
    assert audit.findings and (audit.other_games, suggested(audit)) == ((), [])
