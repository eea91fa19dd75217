"""Logs that write a round again after each step."""

import json

import pytest

from tests.audit.logs import ROOT, audited, said

HEADER = "round,seat,dealer_cards,player_cards,bet,net\n"
FIRST = "1,1,6H ?,9S 4C,10,\n1,1,6H ?,9S 4C 7D,10,\n1,1,6H 9D 3S,9S 4C 7D,10,10\n"


@pytest.mark.parametrize(
    ("rows", "found", "hands"),
    [
        ("2,1,KH ?,KS 8C,10,\n2,1,KH 9D,KS 8C,10,10", ["6 overpaid loser-paid -10"], 2),
        ("2,1,KH 9D,KS 8C,10,10\n2,1,KH ?,KS 8C,10,", ["5 overpaid loser-paid -10"], 2),
        ("2,1,KH ?,KS 8C,10,\n2,1,KH 4D,KS 8C,10,", ["6 unchecked"], 2),
        ("2,1,KH ?,KS 8C,10,0\n2,1,KH 4D,KS 8C,10,0", ["6 unchecked"], 2),
        ("2,1,KH ?,KS 8C,10,\n2,1,KH 9D,KS 8C,,-10", [], 2),
        ("2,1,KH ?,KS 6C,10,\n2,2,KH ?,QS 9C,10,\n2,1,KH ?,KS 6C 9H,10,-10\n2,2,KH 8D,QS 9C,10,10", [], 3),
        ("2,1,KH ?,8S 8C,10,\n2,1,KH ?,8S KC,10,\n2,1,KH ?,8C AC,10,\n2,1,KH 8D,8S KC,10,0\n2,1,KH 8D,8C AC,10,0", ["9 underpaid winner-unpaid 10"], 3),
    ],
)  # fmt: skip
def test_the_last_for_each_hand_is_judged(rows, found, hands):
    audit = audited(HEADER + FIRST + rows)
    assert (said(audit), audit.rows) == (found, hands)


def test_a_column_of_steps_gives_the_moves():
    log = """
        round,action,dealer_cards,player_cards,bet,net
        1,deal,6H ?,6S 5C,10,
        1,double,6H ?,6S 5C 9D,10,
        1,settle,6H 9D 3S,6S 5C 9D,10,20
        2,deal,6H ?,2S 5C,10,
        2,hit,6H ?,2S 5C 4D,10,
        2,hit,6H ?,2S 5C 4D 9C,10,
        2,settle,6H 9D 3S,2S 5C 4D 9C,10,20
    """
    assert said(audited(log)) == ["8 overpaid unexplained 10"]


def test_a_row_written_twice_is_no_snapshot():
    row = "1,1,6H 9D 3S,9S 4C 7D,10,10\n"
    assert said(audited(HEADER + row * 2)) == ["3 duplicate-row", "3 unchecked"]


def test_a_whole_table_on_each_line_needs_no_layout_under_the_usual_names():
    text = (ROOT / "data" / "table-snapshots.jsonl").read_text()
    usual = {"gid": "gameId", "host": "dealer", "hand": "cards", "shown": "score", "spots": "seats", "choices": "decisions", "verdict": "result", "code": "value", "kind": "type"}  # fmt: skip
    for name, other in usual.items():
        text = text.replace(json.dumps(name), json.dumps(other))
    assert said(audited(text.encode())) == ["5 wrong-result", "9 unchecked", "9 unchecked"]
