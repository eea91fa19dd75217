"""The week's work goes as the manual tells it, and the manual names every key."""

import re
import shlex
import shutil

import upcard
from tests.audit.casebook.floor import HOUSE, LOG, write
from tests.audit.logs import ROOT, command
from tests.test_docs import missing, page


def test_the_weeks_work_goes_as_told(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "data", tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    steps = re.findall(r"^upcard (?!train)(.*)", page("casebook"), re.M)
    ran = [command(*shlex.split(step)) for step in steps]
    assert [result.exit_code for result in ran] == [0, 1, 0, 0, 0, 0, 0, 0]
    assert "from that day on" in ran[-1].stdout and (tmp_path / "d03.html").exists()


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
