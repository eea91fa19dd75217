"""A casebook of format 1 opens whole, and still knows its hands. It is never made again."""

import gzip

import pytest

from tests.audit.logs import ROOT

FOLDER = ROOT / "tests" / "fixtures" / "casebook-format-1"


@pytest.fixture
def old(book):
    book.path.write_bytes(gzip.decompress((FOLDER / "floor.db.gz").read_bytes()))
    return book


def test_its_findings_decisions_and_counts_are_read(old):
    statuses, report = old.statuses(), old.report()
    assert (len(statuses), statuses["nvdtzbbd62"], statuses["mc2k85j6v3"]) == (
        21,
        "not-an-error",
        "confirmed",
    )
    summary = report["summary"]
    assert (summary["rows"], summary["findings"], summary["errors"]) == (267, 20, 12)
    assert (summary["overpaid"], summary["underpaid"]) == ("415.00", "419.50")
    assert [shift["shift"] for shift in report["shifts"]] == ["day", "swing"] and report["pace"]
    assert '8 of 8 blackjacks went as if blackjack_pays = "6:5"' in report["notices"][0]
    assert old.report("--player", "P012")["summary"]["errors"] == 2
    assert "Not an error, by Иван" in (shown := old.cases("show", "nvdtzbbd62"))
    assert "Needs video, by Ann" in shown and ": =taken on camera 4" in shown
    assert all("The dealer has" in old.cases("show", one) for one in statuses)


def test_another_export_of_its_hands_adds_nothing(old):
    before = old.statuses(), old.report()["dealers"]
    head, *rows = (FOLDER / "hands.csv").read_text().splitlines(keepends=True)
    said = old.audit(head + "".join(reversed(rows)), "--house", FOLDER / "house.toml").stderr
    assert "Stored 0 new hands and 0 new findings" in said and "Withdrew" not in said
    assert (old.statuses(), old.report()["dealers"]) == before
