"""The casebook's API gives what its commands give, and the manual names every key."""

import upcard
from tests.audit.casebook.floor import HOUSE, LOG, write
from tests.test_docs import missing, page


def test_a_script_gets_what_the_commands_give_and_every_key_is_documented(book, tmp_path):
    script = upcard.Casebook(book.path)
    first, _ = script.audit(
        [write(tmp_path / "log.csv", LOG)], write(tmp_path / "h.toml", HOUSE)
    ).findings
    script.decide(first.id, "confirmed", by="Ann", comment="seen")
    assert [one.id for one in script.findings("confirmed", dealer="d1", until="2026-03-02")] == [
        first.id
    ]
    assert [one[:3] for one in script.decisions(first.id)] == [("confirmed", "Ann", "seen")]
    report = script.report(since="2026-03-03", compare="2026-03-04")
    assert report == book.report("--since", "2026-03-03", "--compare", "2026-03-04")
    script.write_report(tmp_path / "out.xlsx")
    assert "Recorded 0 decisions" in book.cases("import", tmp_path / "out.xlsx")
    keys = [*report, *report["summary"], *report["dealers"][0], *report["compare"]]
    assert missing(keys, page("casebook") + page("audit")) == []
