"""A report takes the place of nothing but a report that is just as Upcard left it."""

import gzip
import re
import shutil
import subprocess
import sys
import zipfile

import pytest

from support.errors import UpcardError
from support.report_file import report_file
from tests.audit.logs import ROOT, command
from tests.audit.reading.test_refusals import book

LOG = "player_cards,dealer_cards,bet,net\nK 7,K 8,10,10\n"
RELEASED = ROOT / "tests" / "fixtures" / "reports-1.0.0"
FINDINGS = "xl/worksheets/sheet2.xml"


def audit(report):
    return command("audit", "-", "--report", report, input=LOG)


def assert_kept(report, write=audit):
    before = report.read_bytes()
    result = write(report)
    assert (result.exit_code, "choose another name" in result.stderr) == (2, True)
    assert report.read_bytes() == before


def scores(report):
    return command("scores", "--report", report)


@pytest.fixture(params=["sealed", "released"])
def workbook(request, tmp_path):
    if request.param == "sealed":
        audit(tmp_path / "audit.xlsx")
    else:
        shutil.copyfile(RELEASED / "audit.xlsx", tmp_path / "audit.xlsx")
    return tmp_path / "audit.xlsx"


def edit(path, part, pattern, replacement):
    with zipfile.ZipFile(path) as archive:
        parts = {info: archive.read(info) for info in archive.infolist()}
        comment = archive.comment
    with zipfile.ZipFile(path, "w") as archive:
        archive.comment = comment
        for info, xml in parts.items():
            if info.filename == part:
                xml, count = re.subn(pattern, replacement, xml, count=1)
                assert count
            archive.writestr(info, xml)


def cell(place, text):
    return b'<c r="%b" t="inlineStr"><is><t>%b</t></is></c>' % (place, text)


def test_an_untouched_workbook_is_replaced(workbook):
    assert audit(workbook).stderr == f"Wrote {workbook}\n"


@pytest.mark.parametrize(
    ("part", "pattern", "replacement"),
    [
        pytest.param(FINDINGS, rb'<c r="S2"', cell(b"P2", b"Confirmed") + b'<c r="S2"', id="a decision"),
        pytest.param(FINDINGS, rb"</row></sheetData>", cell(b"AZ2", b"ask Ann") + b"</row></sheetData>", id="a new column"),
        pytest.param(FINDINGS, rb'<row r="1".*?</row>', b'<row r="1">' + cell(b"A1", b"March") + b"</row>", id="a title"),
        pytest.param("xl/workbook.xml", rb'name="Findings"', b'name="March"', id="a renamed sheet"),
        pytest.param("docProps/core.xml", rb"(<dcterms:modified [^>]*>)\d{4}", rb"\g<1>2999", id="saved again"),
    ],
)  # fmt: skip
def test_a_workbook_that_was_worked_in_is_kept(workbook, part, pattern, replacement):
    edit(workbook, part, pattern, replacement)
    assert_kept(workbook)


@pytest.mark.parametrize(
    "content",
    [b"\xd0\xcf\x11\xe0" + bytes(600), book(Hands={}), book(Findings={})[:900], LOG.encode()],
    ids=["password", "a hand log", "damaged", "text"],
)
def test_any_other_workbook_is_kept(tmp_path, content):
    (tmp_path / "out.xlsx").write_bytes(content)
    assert_kept(tmp_path / "out.xlsx")


@pytest.mark.parametrize(("write", "released"), [(audit, "audit.html"), (scores, "class.html")])
def test_only_an_untouched_page_is_replaced(tmp_path, write, released):
    page = tmp_path / "out.html"
    for before in (b"", gzip.decompress((RELEASED / f"{released}.gz").read_bytes()), None):
        if before is not None:
            page.write_bytes(before)
        assert f"Wrote {page}" in write(page).stderr
    page.write_bytes(page.read_bytes().replace(b"<main>", b"<main>Seen by Ann."))
    assert_kept(page, write)
    page.write_text("<!DOCTYPE html><html><body>Made by Upcard, we think</body></html>")
    assert_kept(page, write)


def test_a_report_that_is_also_stdin_is_kept(tmp_path):
    audit(report := tmp_path / "in.xlsx")
    with report.open("rb") as stdin:
        words = [sys.executable, "-m", "upcard", "audit", "-", "--report", report]
        ended = subprocess.run(words, stdin=stdin, capture_output=True, text=True)
    assert (ended.returncode, "is an input" in ended.stderr) == (2, True)


def test_a_review_saved_while_the_new_report_is_made_is_kept(tmp_path):
    page = tmp_path / "out.html"
    with pytest.raises(UpcardError, match="already exists"), report_file(page) as draft:
        draft.write_text("new")
        page.write_text("reviewed")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["reviewed"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions")
def test_a_reports_permissions_are_respected(tmp_path):
    audit(page := tmp_path / "out.html")
    page.chmod(0o600)
    assert audit(page).exit_code == 1 and page.stat().st_mode & 0o777 == 0o600
    page.chmod(0o400)
    assert_kept(page)
