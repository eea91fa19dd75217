"""Saying that ignored columns hold a wager."""

import pytest

from tests.audit.logs import audited, said

HAND = "8S 8D,KH 9S,S,10,-10"


def with_columns(headers, cells, house=""):
    rows = "".join(f"{HAND},{own}\n" for own in cells.split())
    return audited(f"player_cards,dealer_cards,actions,bet,net,{headers}\n{rows}", house)


def unchecked_wagers(audit):
    return [line for line in audit.not_possible if line.startswith("the wager")]


@pytest.mark.parametrize(
    ("headers", "cells", "name"),
    [
        ("Sweet 16,Sweet 16 Win", "5,125 5,-5", "sweet_16"),
        ("Blazing 7s Bet,Blazing 7s Payout", "1,0 , 1,25", "blazing_7s"),
        ("fortune_wager", "5 10", "fortune"),
    ],
)
def test_an_unknown_wager_is_named_with_the_way_to_define_it(headers, cells, name):
    audit = with_columns(headers, cells)
    (line,) = unchecked_wagers(audit)
    assert all(f"'{header}'" in line for header in headers.split(","))
    assert any(f"[side_bets.{name}]" in notice for notice in audit.file_notices)


def test_defined_as_the_notice_says_it_is_checked():
    house = """
        [side_bets.sweet_16]
        title = "Sweet 16"
        cards = "first-two"
        lines = [{ name = "sixteen", total = 16, pays = 10 }]
    """
    audit = with_columns("Sweet 16,Sweet 16 Win", "5,50 5,-5", house)
    assert (unchecked_wagers(audit), said(audit)) == ([], ["3 underpaid side-bet-unpaid 50"])


@pytest.mark.parametrize(
    ("headers", "cells"),
    [
        ("Avg Bet,Theo Win", "25,5 30,10"),
        ("Table Min Bet,Running Win", "10,-10 10,-20"),
        ("Sweet 16,Sweet 16 Win", "0,0 0,0"),
        ("Camera,Bet ID", "15,1000 20,1005"),
    ],
)
def test_other_figures_are_no_wager(headers, cells):
    assert unchecked_wagers(with_columns(headers, cells)) == []
