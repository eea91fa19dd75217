"""A run that ends between storing a finding and printing it."""

import signal
from unittest import mock

import pytest

from audit.commands import following
from tests.audit.logs import command

LOG = """\
round,seat,player_cards,dealer_cards,bet,net
1,1,AS KH,9D 9C,20,20
2,1,10S 9H,9D 9C,10,10
3,1,10S 8H,9D 9C,10,0
"""


class Killed(BaseException):
    pass


def test_the_next_run_says_where_the_unprinted_finding_is(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("UPCARD_CASEBOOK", "floor.db")
    (tmp_path / "live.csv").write_text(LOG)
    follow = ("audit", "--follow", "live.csv", "--amounts", "net", "--format", "jsonl")
    with mock.patch.object(following, "_stop_on_a_signal", return_value=[signal.SIGINT]):
        with (
            mock.patch.object(following._Printer, "findings", side_effect=Killed),
            pytest.raises(Killed),
        ):
            command(*follow)
        again = command(*follow)
    assert again.stdout == "" and again.stderr.count("`upcard cases list --status open`") == 1
    assert "natural-paid-even" in command("cases", "list", "--status", "open").stdout
