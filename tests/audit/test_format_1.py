"""A house file and a layout written for the first release keep their meaning."""

from datetime import datetime
from fractions import Fraction

import upcard
from blackjack.money import money
from tests.audit.logs import ROOT, said

FOLDER = ROOT / "tests" / "fixtures" / "format-1"


def test_the_house():
    house = upcard.load_house(FOLDER / "house.toml")
    wanted = {
        "name": "Format 1", "decks": 8, "deal": "face-down", "hits_soft_17": False,
        "blackjack_pays": Fraction(7, 5), "round_to": money("0.25"), "rounding": "up",
        "hole_card": False, "dealer_natural_takes": "bb+1", "surrender": "early-except-ace",
        "double_on": "10-11", "double_after_split": False, "double_for_less": False,
        "split_by": "rank", "max_hands": 3, "resplit_aces": True, "hit_split_aces": True,
        "insurance_for_less": False, "even_money": False, "min_bet": money(5), "max_bet": money(500),
        "chips": tuple(map(money, ("0.25", 1, 5, 25, 100))), "currency": "£",
    }  # fmt: skip
    assert {key: getattr(house, key) for key in wanted} == wanted
    assert [name for name, _ in house.side_bets] == ["perfect_pairs", "21_plus_3"]
    assert house.pay_table("perfect_pairs") == (("perfect", 30), ("mixed", Fraction(11, 2)))
    vip = house.at_table("vip")
    assert (vip.blackjack_pays, vip.max_bet, vip.decks) == (Fraction(3, 2), None, 8)


def test_the_layout():
    audit = upcard.audit_file(
        FOLDER / "hands.csv", FOLDER / "house.toml", layout=FOLDER / "layout.toml"
    )
    assert said(audit) == ["4 underpaid push-taken 0"] and audit.checked == 3
    (finding,) = audit.findings
    assert (finding.recorded, finding.table, finding.note) == (money("-12.50"), "VIP", None)
    assert (finding.when, str(finding.replay.up)) == (datetime(2026, 3, 2, 21, 2), "8")
