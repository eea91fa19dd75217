"""Logs whose answers were worked out apart from the engine."""

import csv
import os
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

import upcard
from tests.audit.logs import ROOT

CASES = ROOT / "tests" / "cases"


def test_the_right_log_has_no_finding():
    audit = upcard.audit_file(CASES / "right.csv", CASES / "houses.toml")
    assert (audit.findings, audit.checked, audit.rows) == ((), 57, 57)


def test_the_wrong_log_has_exactly_the_listed_findings():
    audit = upcard.audit_file(CASES / "wrong.csv", CASES / "houses.toml")
    rows = csv.DictReader((CASES / "wrong.csv").read_text().splitlines())
    for line, row in enumerate(rows, start=2):
        found = [finding for finding in audit.findings if finding.line == line]
        assert sorted(f.code for f in found) == sorted(row["expect_codes"].split()), line
        for amount in (finding for finding in found if finding.expected is not None):
            assert str(amount.expected) == row["expect_due"], line
            assert row["expect_cause"] in ("", amount.cause), line


@pytest.fixture
def public():
    """Logs that other people's programs wrote. They carry no licence, so none is kept here."""
    if not (folder := os.environ.get("UPCARD_PUBLIC_LOGS")):
        pytest.skip("UPCARD_PUBLIC_LOGS is not set")

    def audit(name, house="classic", layout=None, **options):
        layout = layout and ROOT / "data" / "layouts" / f"{layout}.toml"
        return upcard.audit_file(Path(folder, f"{name}.csv"), house, layout=layout, **options)

    return audit


def test_cardsharp(public):
    audit = public("cardsharp", "h17")
    assert (audit.findings, audit.checked, audit.rows) == ((), 63_350, 63_350)
    strict = public("cardsharp", "h17", strict=True)
    assert Counter(finding.code for finding in strict.findings) == {"needless-draw": 748}


def test_blackjack_simulator(public):
    audit = public("blackjack-simulator", "h17")
    assert Counter(finding.code for finding in audit.findings) == {"overpaid": 224}
    assert (str(audit.overpaid), str(audit.underpaid)) == ("7829.00", "0.00")


def test_ho(public):
    audit = public("ho", replace(upcard.load_house("h17"), decks=8), "50-million-hands")
    assert (audit.findings, audit.checked) == ((), 20_000)
    assert "hits_soft_17 = true" in public("ho", "classic", "50-million-hands").notices[0]


def test_haberzettl(public):
    audit = public("haberzettl")
    lines = {}
    for finding in (finding for finding in audit.findings if finding.difference):
        lines.setdefault(finding.cause, []).append(finding.line)
    assert {cause: (len(own), own[0]) for cause, own in lines.items()} == {
        "loser-left": (27, 1370),
        "winner-unpaid": (7, 71),
        "split-21-paid-as-natural": (2, 2021),
    }
    bare_21, unfinished = audit.unchecked_reasons
    assert ("bare 21" in bare_21.reason, unfinished.first_lines) == (True, (2728,))


def test_haberzettl_shifted(public):
    with pytest.raises(upcard.UpcardError, match="the header does not match the data"):
        public("haberzettl-shifted")


def test_gentlsnek(public):
    audit = public("gentlsnek", layout="true-or-false")
    assert {(f.line, f.code) for f in audit.findings} == {
        (13, "dealer-overdrew"),
        (13, "wrong-result"),
    }


def test_latimer(public):
    audit = public("latimer")
    (why,) = audit.unchecked_reasons
    assert (audit.findings, why.first_lines) == ((), (26,))
    assert "may or may not be a blackjack" in why.reason
