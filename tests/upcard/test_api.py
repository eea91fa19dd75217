"""The `upcard` package, as a program uses it."""

import pytest

import upcard
from tests.audit.logs import ROOT


def test_the_public_names():
    assert set(upcard.__all__) >= {
        "total", "dealer_move", "settle", "audit_file", "load_house", "money",
        "House", "Ledger", "Money", "Unknown", "UpcardError", "SettingsError",
    }  # fmt: skip


def test_a_total_and_a_move():
    count = upcard.total("AS 6H")
    assert (count.points, count.soft, count.bust) == (17, True, False)
    assert [upcard.dealer_move("AS 6H", house) for house in ("classic", "h17")] == ["stand", "hit"]


def test_a_ledger():
    ledger = upcard.settle("AS KH", dealer="AD 7C", bet="25", insurance="12.50")
    assert [(one.wager, str(one.stake), str(one.net), one.outcome) for one in ledger.lines] == [
        ("hand", "25.00", "37.50", "blackjack"),
        ("insurance", "12.50", "-12.50", "lose"),
    ]
    assert ledger.net == upcard.money(25)


@pytest.mark.parametrize(
    "how", [{"bet": -1}, {"actions": "X"}, {"side_bets": {"x": 1}}, {"up": "Z"}, {"actions": "I"}]
)
def test_nonsense_is_refused(how):
    with pytest.raises(ValueError):
        upcard.settle("K 9", **{"dealer": "K 8", "bet": 10} | how)


def test_an_audit(tmp_path):
    assert upcard.audit_file(ROOT / "data/clean.csv").findings == ()
    with pytest.raises(upcard.UpcardError, match="No such file"):
        upcard.audit_file(tmp_path / "none.csv")
