import json
import re
from datetime import datetime, timedelta
from itertools import chain

import pytest

from tests.audit.casebook.floor import HEAD, HOUSE, LOG, Book, month, write
from tests.audit.logs import command
from tests.audit.reports.pages import Page


def dealt(dealer, table, start, hands, errors, seconds=60, seats=1):
    """Losing hands, of which the first `errors` were left standing."""
    rows = []
    for number in range(hands):
        when = datetime.fromisoformat(start) + timedelta(seconds=seconds * (number // seats))
        place = f"{when},{table},{when:%H%M%S},{number % seats + 1},{dealer},P{number % 50}"
        rows.append(f"{place},10S 7H,10D KC,10,{0 if number < errors else -10}\n")
    return "".join(rows)


@pytest.fixture(scope="module")
def floor(tmp_path_factory):
    """Ann errs often in the first week and seldom in the second."""
    book = Book(tmp_path_factory.mktemp("floor") / "floor.db")
    log = (
        HEAD
        + dealt("Ann", "T1", "2026-03-02 07:00", 300, 30)
        + dealt("ANN", "T1", "2026-03-09 07:00", 200, 2)
    )
    log += dealt("Bo", "T2", "2026-03-03 19:00", 300, 3, 45, 3) + dealt(
        "Bo", "T2", "2026-03-10 01:00", 300, 4, 45, 3
    )
    book.audit(log, "--house", write(book.path.with_name("house.toml"), HOUSE))
    return book


def counted(groups, name):
    return {group[name]: (group["errors"], group["rows"]) for group in groups}


def test_rates_by_dealer_table_shift_and_day(floor):
    report = floor.report()
    assert counted(report["dealers"], "dealer") == {"Ann": (32, 500), "Bo": (7, 600)}
    assert [dealer["singled_out"] for dealer in report["dealers"]] == [True, False]
    assert counted(report["tables"], "table") == {"T1": (32, 500), "T2": (7, 600)}
    assert counted(report["shifts"], "shift") == {"day": (32, 500), "swing": (7, 600)}
    days = counted(report["timeline"], "day")
    assert (len(days), days["2026-03-02"], days["2026-03-04"]) == (9, (30, 300), (0, 0))
    assert report["summary"]["overpaid_open"] == "390.00"


def test_pace_is_by_players_and_leaves_out_breaks(floor, book):
    paces = {
        (one["dealer"], one["players"]): one["rounds_an_hour"] for one in floor.report()["pace"]
    }
    assert paces == {(None, 1): 60, (None, 3): 80, ("Ann", 1): 60, ("Bo", 3): 80}
    book.audit(
        HEAD
        + dealt("Cy", "T1", "2026-03-02 07:00", 11, 0, 30)
        + dealt("Cy", "T1", "2026-03-02 07:25", 11, 0, 30)
    )
    assert [(one["rounds"], one["rounds_an_hour"]) for one in book.report()["pace"]] == [
        (20, 120)
    ] * 2


def test_a_period_is_set_beside_the_one_before(floor):
    report = floor.report("--since", "2026-03-09", "--until", "2026-03-15")
    previous = report["previous"]
    assert (previous["before"]["errors"], previous["after"]["errors"], previous["verdict"]) == (
        33,
        6,
        "better",
    )
    assert len(floor.findings("--until", "2026-03-02")) == 30
    assert "no hands in this period" in floor.cases("report", "--since", "2027-01-01")


def test_before_and_after(floor):
    ann, bo = (
        floor.report("--dealer", name, "--compare", "2026-03-09")["compare"]
        for name in ("ann", "bo")
    )
    assert (ann["before"]["rate"], ann["after"]["rate"], ann["verdict"]) == (0.1, 0.01, "better")
    assert [(one["cause"], one["verdict"]) for one in ann["causes"]] == [("loser-left", "better")]
    assert ann["others"]["after"] == bo["after"] and bo["verdict"] == "chance"
    assert "no hands before 1 January 2026" in floor.cases("report", "--compare", "2026-01-01")


def test_the_first_page_tells_a_director_what_needs_action(floor, tmp_path):
    floor.cases(
        "report",
        "--since",
        "2026-03-02",
        "--until",
        "2026-03-15",
        "--report",
        tmp_path / "out.html",
    )
    page = Page(tmp_path / "out.html")
    first = page.text.partition("By table")[0]
    for expected in (
        "2 March 2026 to 15 March 2026",
        "Hands 1,100",
        "Error rate 3.55%",
        "Overpaid $390.00",
        "Look into dealer Ann's errors",
        "Decide 39 open findings",
    ):
        assert expected in first
    assert "20 largest of 39" in page.text and page.loads_nothing


def test_a_case_file_has_the_floor_beside_it_and_each_hand(floor, tmp_path):
    floor.cases("report", "--dealer", "Bo", "--report", tmp_path / "bo.html")
    text = Page(tmp_path / "bo.html").text
    assert "Case file: dealer Bo" in text and "The floor's rate 3.55%" in text and "Ann" not in text
    assert all(finding["id"] in text for finding in floor.findings("--dealer", "bo"))
    player = floor.report("--player", "p1")
    assert (player["summary"]["hands"], player["summary"]["errors"], player["floor"]["rows"]) == (
        22,
        4,
        1100,
    )
    refused = floor.run("cases", "report", "--dealer", "Cy")
    assert refused.exit_code == 2 and "no hand is for dealer Cy; the dealers are" in refused.stderr


def test_a_title_spells_names_as_the_log_does(floor, tmp_path):
    typed = ("--dealer", " aNN", "--player", "p1", "--table", "t1")
    floor.cases("report", *typed, "--report", tmp_path / "ann.html")
    assert "Case file: dealer Ann, player P1, table T1" in Page(tmp_path / "ann.html").text


def test_before_and_after_gives_each_rate_and_interval_a_column(floor, tmp_path):
    floor.cases("report", "--compare", "2026-03-09", "--report", tmp_path / "out.html")
    table = Page(tmp_path / "out.html").source.partition('<table class="changes">')[2]
    head, first = (re.findall(r"<t[hd][ >].*?</t[hd]>", row) for row in table.split("</tr>")[:2])
    cells = [re.sub("<.*?>", "", cell) for cell in first]
    assert len(head) == len(cells) == 8
    assert cells[1:3] + cells[4:6] == ["33", "5.50%", "6", "1.20%"]


def test_a_lead_lists_its_hands_in_the_case_file_of_its_player(book, tmp_path):
    book.audit(list(chain(*month()[:12])))
    said = book.cases("report", "--player", "FRIEND", "--report", tmp_path / "out.html")
    leads = (
        Page(tmp_path / "out.html")
        .text.partition("Leads for video review")[2]
        .partition(" Findings ")[0]
    )
    ids = [finding["id"] for finding in book.findings("--player", "FRIEND")]
    assert len(ids) == 12 and all(one in leads and one in said for one in ids)


def test_a_notice_that_every_file_has_is_given_once_and_last(tmp_path):
    logs = [write(tmp_path / f"{n}.csv", rows) for n, rows in enumerate(month()[:3])]
    without = ("--column", "actions=", "--column", "double=")
    command("audit", *logs, *without, "--report", tmp_path / "out.html")
    text = Page(tmp_path / "out.html").text
    assert text.count("there is no actions column") == 1
    assert text.index("there is no actions column") > text.index("What was audited")


@pytest.mark.parametrize(
    ("flags", "rows", "lines"),
    [
        (["--since", "2026-03-03"], 2, [5]),
        (["--until", "2026-03-02"], 3, [2]),
        (["--player", "p1"], 2, [2]),
        (["--player", "P3", "--since", "2026-03-02", "--until", "2026-03-02"], 1, []),
    ],
)
def test_a_plain_audit_takes_the_filters(tmp_path, flags, rows, lines):
    done = json.loads(
        command("audit", write(tmp_path / "log.csv", LOG), "--format", "json", *flags).stdout
    )
    assert (done["summary"]["rows"], [one["line"] for one in done["findings"]]) == (rows, lines)


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--since", "3/3/26"], "is not a date such as"),
        (["--since", "2026-03-03", "--until", "2026-03-02"], "is after --until"),
        (["--since", "2027-01-01"], "no row is for"),
        (["--player", "P9"], "no row is for player P9"),
    ],
)
def test_a_filter_that_can_hold_nothing_is_refused(tmp_path, flags, said):
    refused = command("audit", write(tmp_path / "log.csv", LOG), *flags)
    assert refused.exit_code == 2 and said in refused.stderr


def test_a_plain_audit_compares_too(floor):
    done = command(
        "audit", floor.path.with_name("log.csv"), "--dealer", "Ann", "--compare", "2026-03-09"
    )
    assert "an improvement by more than chance" in done.stdout


def test_a_case_file_says_which_days_the_floors_rate_is_for(book):
    log = HEAD + dealt("Ann", "T1", "2026-03-02 07:00", 10, 5)
    log += dealt("Ann", "T1", "2026-03-03 07:00", 10, 0) + dealt(
        "Kim", "T2", "2026-03-03 07:00", 10, 1
    )
    book.audit(log)
    said = " ".join(
        command("cases", "report", "--casebook", book.path, "--dealer", "Kim").stdout.split()
    )
    assert "The floor's rate for all of 2 March 2026 to 3 March 2026 is 20.00%" in said
    assert "These figures include 1 undecided finding" in said
