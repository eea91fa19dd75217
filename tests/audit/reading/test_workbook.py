"""What else a workbook holds does not stop its log from being audited."""

import io
import sys
import zipfile

import pytest
import xlsxwriter

from tests.audit.logs import audited, refusal, said

LOG = [["player_cards", "dealer_cards", "bet", "net", "when filed"], ["K 7", "K 8", 10, 10]]
FOUND = ["2 overpaid loser-paid -10"]
LONG = "x" * 32_000


def book(*fills):
    """Each of `fills` is given the workbook, whose first sheet is a log."""
    with xlsxwriter.Workbook(out := io.BytesIO(), {"in_memory": True}) as workbook:
        log(workbook, "Hands")
        for fill in fills:
            fill(workbook)
    return out.getvalue()


def log(workbook, name):
    sheet = workbook.add_worksheet(name)
    for number, row in enumerate(LOG):
        sheet.write_row(number, 0, row)
    return sheet


def dated(place, value, style="yyyy-mm-dd"):
    return lambda workbook: workbook.worksheets()[0].write(
        place, value, workbook.add_format({"num_format": style})
    )


@pytest.mark.parametrize("style", ["yyyy-mm-dd hh:mm", "[h]:mm:ss"])
@pytest.mark.parametrize("value", [-1e20, -123456789012345, -5, 2958465.9999999, 1e9, 1e300])
def test_a_date_that_no_calendar_has(value, style, capfd):
    assert said(audited(book(dated("E2", value, style)))) == FOUND
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    "cell", [b's="1"><v>-inf', b't="n"><v>abc', b't="b"><v>maybe', b't="what"><v>1', b't="d"><v>9999-12-31T23:59:59.9']
)  # fmt: skip
def test_a_cell_that_is_not_of_its_type(cell):
    with (
        zipfile.ZipFile(io.BytesIO(book(dated("E2", 77)))) as plain,
        zipfile.ZipFile(out := io.BytesIO(), "w") as odd,
    ):
        assert b's="1"><v>77' in plain.read("xl/worksheets/sheet1.xml")
        for name in plain.namelist():
            odd.writestr(name, plain.read(name).replace(b's="1"><v>77', cell))
    assert said(audited(out.getvalue())) == FOUND


def test_an_odd_date_among_the_cards_spoils_only_its_row():
    assert said(audited(book(dated("A3", -1e20)))) == [*FOUND, "3 unchecked", "3 unreadable-row"]


@pytest.mark.parametrize(
    "cells", [{"A1": "Notes", "XFD3": "far"}, {"ZZ1000000": "far"}, {"A1": LONG, "B1": LONG, "C1": LONG}], ids=["wide", "large", "long"]
)  # fmt: skip
def test_a_sheet_past_a_limit_matters_only_if_it_is_a_log(cells):
    def notes(workbook, sheet=None):
        sheet, below = sheet or workbook.add_worksheet("Notes"), "0" if sheet else ""
        for place, text in cells.items():
            sheet.write(place + below if len(place) < 5 else place, text)

    audit = audited(book(notes))
    assert said(audit) == FOUND
    assert any("'Notes' was passed over: it is past the limit" in one for one in audit.notices)
    assert "sheet 'Notes': past the limit" in refusal(book(notes), sheet="Notes")
    two_logs = book(lambda workbook: notes(workbook, log(workbook, "Night")))
    assert "several sheets hold logs ('Hands', 'Night')" in refusal(two_logs)


def test_a_hidden_sheet_is_named():
    content = book(lambda workbook: log(workbook, "Night").hide())
    assert any("'Night' is hidden" in notice for notice in audited(content).notices)
    chosen = audited(content, sheet="Night")
    assert said(chosen) == FOUND and not any("hidden" in notice for notice in chosen.notices)


def test_where_calamine_will_not_load_a_workbook_is_refused_with_a_way_out(monkeypatch):
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    told = refusal(book())
    assert "log.csv: reading a workbook needs python-calamine" in told and "as CSV" in told
