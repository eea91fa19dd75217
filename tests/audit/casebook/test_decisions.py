import csv
import json
from itertools import chain

import pytest
import xlsxwriter
from python_calamine import CalamineWorkbook

from tests.audit.casebook.floor import LOG, OVERDRAW, month, write
from tests.audit.reports.pages import Page

ODD = [
    "=1+1",
    "<script>x</script>",
    "[/]",
    "'); DROP TABLE findings; --",
    "{{ 7*7 }}",
    "{noun}",
    "Иван",
]


def sheets(path):
    book = CalamineWorkbook.from_path(path)
    return {name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names}


def review(path, *entries, sheet="Findings"):
    """Save the workbook again with Decision, Reviewed by and Comment filled in, row by row."""
    every = sheets(path)
    at = every[sheet][0].index("Decision")
    for row, entry in zip(every[sheet][1:], entries, strict=False):
        row[at : at + 3] = entry
    with xlsxwriter.Workbook(path, {"strings_to_formulas": False}) as book:
        for name, rows in every.items():
            own = book.add_worksheet(name)
            for number, row in enumerate(rows):
                own.write_row(number, 0, row)
    return path


@pytest.fixture
def workbook(book):
    book.audit(LOG, "--report", book.path.with_name("out.xlsx"))
    return book.path.with_name("out.xlsx")


def test_decisions_are_added_and_the_last_is_the_status(book):
    book.audit(LOG)
    first, second = book.statuses()
    book.decide(first, "needs-video", "camera 4")
    book.decide(first.upper(), "confirmed", by="Bo")
    assert book.statuses() == {first: "confirmed", second: "open"}
    assert [finding["id"] for finding in book.findings("--status", "open")] == [second]
    shown = book.cases("show", first)
    assert (
        shown.index("Needs video, by Ann on 20")
        < shown.index("camera 4")
        < shown.index("Confirmed, by Bo")
    )
    assert "The dealer has 9D 9C" in shown and "10S 9H" in shown and "SHA-256" in shown


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["nosuchid", "--by", "Ann"], "has no finding with the id 'nosuchid'"),
        (["--by", " "], "needs the name"),
        (["--by", "Ann", "--comment", "x" * 10_001], "at most 10,000 characters"),
    ],
)
def test_a_decision_that_is_wrong_in_part_records_nothing(book, words, said):
    book.audit(LOG)
    refused = book.run("cases", "decide", *book.statuses(), "--as", "confirmed", *words)
    assert refused.exit_code == 2 and said in refused.stderr
    assert set(book.statuses().values()) == {"open"}


def test_a_decision_survives_other_houses(book):
    book.audit(LOG)
    first, second = book.statuses()
    book.decide(first, "confirmed")
    for pays, expected in (("6:5", ["30.00"]), ("1:1", []), ("3:2", ["37.50"])):
        book.audit(
            LOG, "--house", write(book.path.with_name("h.toml"), f'blackjack_pays = "{pays}"')
        )
        assert [one["expected"] for one in book.findings("--status", "confirmed")] == expected
        assert ("counts nowhere" in book.cases("show", first)) == (not expected)
    assert book.statuses() == {first: "confirmed", second: "open"}


def test_a_decision_survives_a_layout_that_changes_what_the_hand_is_known_by(book):
    log = LOG.replace("time,table,round", "zeit,tisch,nr")
    book.audit(log)
    book.decide(book.findings()[0]["id"], "not-an-error", "seen")
    book.audit(log, "--column", "time=zeit", "--column", "table=tisch", "--column", "round=nr")
    assert [(one["table"], one["status"]) for one in book.findings()] == [
        ("BJ1", "not-an-error"),
        ("BJ2", "open"),
    ]
    assert book.report()["summary"]["rows"] == 5


def test_a_dismissed_finding_counts_nowhere(book):
    rows = list(chain(*month()[:12]))
    book.audit(rows)
    before = book.report()
    (lead,) = before["leads"]
    half = len(lead["findings"]) // 2
    book.cases("decide", *lead["findings"][:half], "--as", "not-an-error", "--by", "Ann")
    book.cases("decide", *lead["findings"][half:], "--as", "log-wrong", "--by", "Ann")
    after = book.report()
    again = json.loads(book.audit(rows, "--format", "json").stdout)
    for row in rows:
        if row["player"] == "FRIEND":
            rows[rows.index(row)] = row | {"net": f"-{row['bet']}"}
    honest = type(book)(book.path.with_name("honest.db"))
    honest.audit(rows)
    expected = honest.report()
    for report in (after, expected):
        del report["summary"]["statuses"]
    assert after == expected != before
    assert after["summary"].items() >= again["summary"].items() and again["leads"] == []
    assert not {finding["id"] for finding in again["findings"]} & set(lead["findings"])


def test_an_audit_whose_findings_were_all_dismissed_is_clean(book):
    book.audit(LOG)
    book.cases("decide", *book.statuses(), "--as", "log-wrong", "--by", "Ann")
    again = book.audit(LOG, "--min-checked", "50")
    assert again.exit_code == 0 and "Left out 2 findings" in again.stderr


def test_decisions_go_through_the_workbook_and_back(book, workbook):
    first, second = book.statuses()
    review(workbook, ["Not an error", 1042, "on video"], ["needs-video", "Bo", ""])
    assert "Recorded 2 decisions" in book.cases("import", workbook)
    assert "Not an error, by 1042" in book.cases("show", first)
    book.decide(second, "confirmed")
    assert "Recorded 0 decisions" in book.cases("import", workbook)
    assert book.statuses() == {first: "not-an-error", second: "confirmed"}

    book.cases("report", "--report", later := workbook.with_name("later.xlsx"))
    assert "Recorded 0 decisions" in book.cases("import", later)
    assert "on video" in str(sheets(later)["Dismissed"]) and first not in str(
        sheets(later)["Findings"]
    )
    review(later, ["", "", "asked the pit"])
    book.cases("import", review(later, ["Confirmed", "", ""], sheet="Dismissed"), "--by", "Cy")
    assert set(book.statuses().values()) == {"confirmed"}
    assert "asked the pit" in book.cases("show", second)


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        (["maybe", "Bo", ""], "'maybe' is no decision"),
        (["Confirmed", "", ""], "Reviewed by is blank"),
    ],
)
def test_a_workbook_with_a_bad_row_imports_nothing(book, workbook, entry, said):
    refused = book.run("cases", "import", review(workbook, ["Confirmed", "Ann", ""], entry))
    assert refused.exit_code == 2 and f"out.xlsx: sheet Findings, row 3: {said}" in refused.stderr
    assert set(book.statuses().values()) == {"open"}


@pytest.mark.parametrize(
    ("name", "said"), [("log.csv", "not a workbook"), ("none.xlsx", "cannot read")]
)
def test_what_is_no_workbook_is_refused(book, name, said):
    book.audit(LOG)
    refused = book.run("cases", "import", book.path.with_name(name))
    assert refused.exit_code == 2 and said in refused.stderr


def test_users_text_stays_text(book):
    book.audit(LOG.replace("D1", "=D1<b>").replace("P1", "\x1b[31mP1"))
    first = next(iter(book.statuses()))
    for text in [*ODD, "\x1b[2J\x00\udcff"]:
        book.decide(first, "confirmed", text, by=text)
    page, workbook = (book.path.with_name(f"out.{suffix}") for suffix in ("html", "xlsx"))
    said = book.cases("report", "--dealer", "=d1<B>", "--report", page, "--report", workbook)
    shown = Page(page)
    for text in (said, book.cases("show", first), shown.text, sheets(workbook)["Findings"][1][14]):
        assert all(f"by {odd} on" in text and f": {odd}" in text for odd in ODD)
        assert "\x1b" not in text and "\x00" not in text
    assert shown.loads_nothing and "\x1b" not in book.cases("list")
    assert (
        next(csv.DictReader(book.cases("list", "--format", "csv").splitlines()))["dealer"]
        == "'=D1<b>"
    )


def test_a_dismissal_names_the_rounds_undecided_findings_and_decides_none(book):
    book.audit(OVERDRAW)
    by_cause = [(one["cause"] or one["code"], one["id"]) for one in book.findings()]
    (drew,) = (found for cause, found in by_cause if cause == "dealer-overdrew")
    paid = {found for cause, found in by_cause if cause == "overdraw"}

    def named(status):
        said = book.run("cases", "decide", drew, "--as", status, "--by", "Ann").stderr
        return {found for _, found in by_cause if found in said}

    assert named("confirmed") == set()
    assert "are 2 dealer errors and 2 wrong amounts that followed" in book.cases("report")
    assert named("not-an-error") == paid and len(paid) == 2
    assert {book.statuses()[found] for found in paid} == {"open"}
    book.decide(paid.pop(), "log-wrong")
    assert named("log-wrong") == paid
