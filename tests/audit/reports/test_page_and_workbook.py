import csv
import errno
import hashlib
import zipfile
from datetime import date, datetime, timedelta
from importlib import metadata
from pathlib import Path

import pytest
from click.testing import CliRunner
from python_calamine import CalamineWorkbook

from audit.analysis.timeline import unit_for
from audit.reports import page, workbook
from audit.reports.wording import share
from blackjack.house import CLASSIC
from blackjack.house_file import house_toml
from support.html import axis_ticks
from tests.audit.reports.pages import Page
from upcard.cli import upcard

LOG = """\
time,table,round,seat,dealer,player,player_cards,dealer_cards,actions,bet,net
2026-03-02 18:05:00,BJ1,1,2,007,P1,AS KH,9D 9C,,25,25
2026-03-02 19:10:00,BJ1,2,2,007,P1,10S 9H,9D 9C,,10,10
2026-03-02 21:15:00,BJ2,3,4,D2,P2,10S 7H,10D KC,,100,100
2026-03-02 21:16:00,BJ2,4,4,D2,P2,10S 7H,10D ?,,10,-10
"""
ODD = [
    "=1+1",
    "<script>x</script>",
    "<b>x</b>",
    "[/]",
    "{=A1}",
    "<r>&</r>",
    "{{ 7*7 }}",
    "http://x",
]


@pytest.fixture
def log(tmp_path):
    (tmp_path / "hands.csv").write_text(LOG)
    return tmp_path / "hands.csv"


def audit(*words):
    return CliRunner().invoke(upcard, ["audit", *map(str, words)], catch_exceptions=False)


def report(log, suffix, *flags):
    out = log.with_name(f"report.{suffix}")
    assert audit(log, "--report", out, *flags).exit_code in (0, 1, 3)
    if suffix == "html":
        return Page(out)
    book = CalamineWorkbook.from_path(out)
    return {name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names}


def records(sheet):
    return [dict(zip(sheet[0], row, strict=True)) for row in sheet[1:]]


def workbook_xml(log):
    with zipfile.ZipFile(log.with_name("report.xlsx")) as book:
        return "".join(book.read(name).decode() for name in book.namelist())


def test_the_page_has_the_summary_the_charts_and_each_finding(log):
    shown = report(log, "html")
    for expected in (
        "Hands 4 75% checked",
        "Overpaid $200.00",
        "Underpaid $12.50",
        "3 checked , 1 unchecked",
        "natural-paid-even A blackjack was paid even money. 1 – 12.50",
        "By dealer",
        "By hour",
        "2 underpaid natural-paid-even A♠ K♥ 9♦ 9♣ 37.50 25.00 -12.50",
        "2026-03-02 18:05:00 · table BJ1 · round 1 · seat 2 · dealer 007 · player P1",
    ):
        assert expected in shown.text
    assert shown.loads_nothing


@pytest.mark.parametrize("suffix", ["html", "xlsx"])
def test_a_report_is_stamped_with_the_digest_the_rules_and_the_version(log, suffix):
    made = report(log, suffix)
    text = made.text if suffix == "html" else str(made)
    assert hashlib.sha256(log.read_bytes()).hexdigest() in text
    assert f"Upcard {metadata.version('upcard')}" in text
    assert all(line in text for line in house_toml(CLASSIC).splitlines())


def test_past_its_limit_the_page_shows_the_largest_and_says_so(log, monkeypatch):
    monkeypatch.setattr(page, "MOST_FINDINGS", 1)
    text = report(log, "html").text
    assert "shows the 1 largest of 2 findings" in text
    assert "+200.00" in text and "-12.50" not in text


def test_a_filter_is_named_and_leaves_out_other_dealers(log):
    text = report(log, "html", "--dealer", "007").text
    assert "Blackjack audit: dealer 007" in text and "D2" not in text


def test_a_clean_log_with_no_times_or_dealers_has_reports_too(log):
    log.write_text("player_cards,dealer_cards,bet,net\n10S 9H,9D 9C,10,10\n")
    assert "There are no findings." in report(log, "html").text
    assert len(report(log, "xlsx")["Findings"]) == 1


def test_the_workbook_has_real_numbers_filters_charts_and_room_for_a_decision(log):
    book = report(log, "xlsx")
    first, second = records(book["Findings"])
    assert (first["Due"], first["Recorded"], first["Difference"]) == (37.5, 25, -12.5)
    assert (first["Dealer"], first["Time"]) == ("007", datetime(2026, 3, 2, 18, 5))
    assert (second["Line"], second["Cause"], second["Table"]) == (4, "loser-paid", "BJ2")
    assert first["Decision"] == first["Reviewed by"] == first["Comment"] == ""
    assert [row[1] for row in book["By time"][1:]] == [1, 0, 0, 1]
    assert ["Overpaid", 200] in [row[:2] for row in book["Summary"]]
    xml = workbook_xml(log)
    assert (xml.count("<c:barChart>"), "<autoFilter" in xml) == (3, True)


def test_findings_that_overflow_a_sheet_go_on_in_the_next(log, monkeypatch):
    monkeypatch.setattr(workbook, "ROWS_PER_SHEET", 1)
    book = report(log, "xlsx")
    assert [book[name][1][0] for name in ("Findings", "Findings 2")] == [2, 4]


def test_text_from_the_log_stays_text(log):
    with log.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["dealer", "table", "note", "player_cards", "dealer_cards", "bet", "net"])
        for name in [*ODD, "\x1b[31mred"]:
            writer.writerow([name, name, name, "10S 7H", "10D KC", 10, 0])
    flags = ("--column", "dealer=dealer", "--amounts", "net")
    shown = report(log, "html", *flags)
    assert all(f"dealer {name}" in shown.text for name in ODD)
    assert shown.loads_nothing and "\x1b" not in shown.source
    rows = records(report(log, "xlsx", *flags)["Findings"])
    assert [row["Dealer"].strip() for row in rows] == [*ODD, "\ufffd[31mred"]
    assert not any(tag in workbook_xml(log) for tag in ("<f>", "<f ", "<hyperlink"))


@pytest.mark.parametrize("note", ["x" * 40_000, "x" * 30_000 + "🂡" * 2000], ids=["long", "wide"])
def test_a_note_too_long_for_a_cell_says_that_it_was_cut(log, note):
    log.write_text(f"player_cards,dealer_cards,bet,net,note\nK 7,K 8,10,10,{note}\n", "utf-8")
    (row,) = records(report(log, "xlsx")["Findings"])
    assert row["Note"].startswith(f"[Cut to fit a cell: the whole text has {len(note):,} ")
    assert 32_760 < len(row["Note"].encode("utf-16-le")) // 2 <= 32_767
    assert note in report(log, "html").text


@pytest.mark.parametrize("suffix", ["html", "xlsx"])
def test_a_report_is_never_written_over_an_input(log, suffix):
    twin = log.with_suffix(f".{suffix}")
    twin.hardlink_to(log)
    result = audit(log, "--report", twin)
    assert (result.exit_code, "never written over" in result.stderr) == (2, True)
    assert twin.read_text() == LOG


@pytest.mark.parametrize(
    ("suffix", "owner", "writes"),
    [("html", Path, "write_text"), ("xlsx", zipfile.ZipFile, "write")],
)
def test_a_report_that_fails_half_way_leaves_the_old_one(log, monkeypatch, suffix, owner, writes):
    out = log.with_name(f"report.{suffix}")
    audit(log, "--report", out, "--dealer", "007")
    before = out.read_bytes()
    write = getattr(owner, writes)

    def fill_the_disk(*arguments, **options):
        write(*arguments, **options)
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(owner, writes, fill_the_disk)
    result = audit(log, "--report", out)
    assert result.exit_code == 2
    assert result.stderr == f"upcard: {out}: cannot write: No space left on device\n"
    assert out.read_bytes() == before
    assert set(log.parent.iterdir()) == {log, out}


@pytest.mark.parametrize(
    ("days", "unit", "periods"),
    [(0, "hour", 1), (2, "hour", 49), (3, "day", 4), (70, "week", 11), (730, "month", 25)],
)
def test_the_timeline_takes_a_unit_that_suits_the_span(days, unit, periods):
    first, last = (date(2026, 3, 2), 0), (date(2026, 3, 2) + timedelta(days=days), 0)
    chosen = unit_for([first, last])
    assert (chosen.name, chosen.number(*last) - chosen.number(*first) + 1) == (unit, periods)


def test_only_the_whole_reads_as_a_hundred_percent():
    assert [share(99_999, 100_000), share(7, 7), share(0, 0)] == ["99.9%", "100%", "0%"]


@pytest.mark.parametrize(("highest", "last"), [(0, 1), (5, 5), (6, 6), (26, 30), (1001, 1500)])
def test_an_axis_ends_on_a_round_number(highest, last):
    assert axis_ticks(highest)[-1] == last
