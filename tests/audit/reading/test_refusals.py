"""Files that are ambiguous, broken or past a limit get a message that says what to do."""

import gzip
import io
import zipfile

import pytest
import xlsxwriter

from audit.pipeline import passes
from audit.pipeline.replay import Replay
from audit.reading import limits
from tests.audit.logs import audited, refusal, said

HEADER = "player_cards,dealer_cards,bet,net\n"
ROW = "K 9,K 8,10,10\n"


def book(**sheets):
    with xlsxwriter.Workbook(out := io.BytesIO(), {"in_memory": True}) as workbook:
        for name, cells in sheets.items():
            sheet = workbook.add_worksheet(name)
            sheet.write_row(0, 0, HEADER.strip().split(","))
            sheet.write_row(1, 0, ["K 9", "K 8", 10, 10])
            for place, value in cells.items():
                if str(value).startswith("#"):
                    sheet.write_formula(place, "=1/0", None, value)
                else:
                    sheet.write(place, value)
    return out.getvalue()


def zipped(name, content):
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        archive.writestr(name, content)
    return out.getvalue()


@pytest.mark.parametrize(
    ("log", "message"),
    [
        pytest.param(b"", "the file is empty", id="empty"),
        pytest.param(b"\xef\xbb\xbf\r\n", "the file is empty", id="only a bom"),
        pytest.param(HEADER, "no rows under the header on line 1", id="only a header"),
        pytest.param(bytes(range(256)) * 9, "a binary file", id="binary"),
        pytest.param(b"%PDF-1.7\n", "a PDF", id="pdf"),
        pytest.param(b"\xd0\xcf\x11\xe0" + bytes(99), "an old .xls", id="xls"),
        pytest.param(gzip.compress((HEADER + ROW).encode())[:-9], "cut short", id="cut gzip"),
        pytest.param(zipped("a.txt", "a"), "a zip archive but no .xlsx", id="zip"),
        pytest.param(book(One={})[:900], "the workbook is damaged", id="cut xlsx"),
        pytest.param(book(One={}, Two={}), "('One', 'Two'); choose with --sheet", id="two sheets"),
        pytest.param("mine,theirs\nK 9,K 8\n", "Headers found on line 1: 'mine', 'theirs'\nBy its contents, 'mine' may be player_cards", id="unknown headers"),
        pytest.param("player_cards,bet\nK 9,10\n", "no column for dealer_cards or dealer_total", id="one side"),
        pytest.param("player_cards,dealer_cards,Wager,Stake\nK 9,K 8,10,20\n", "'Wager' (column 3) and 'Stake' (column 4) could both be bet; choose with --column bet=Wager", id="two bets"),
        pytest.param(HEADER + "10,K 9,K 8,10\n" * 9, "the header does not match the data", id="shifted"),
        pytest.param(HEADER + "K 9,K 8,10,37,50\n" * 9, "the rows have more", id="unquoted commas"),
        pytest.param(HEADER + 'K 9,K 8,"1,250","1,250"\n', ":2: column 'bet': '1,250' may be 1250.0 or 1.250", id="which mark"),
        pytest.param(HEADER + 'K 9,K 8,7.50,7.50\nK 9,K 8,"7,50","7,50"\n', "two decimal marks: line 2 has '7.50' and line 3 has '7,50'", id="both marks"),
        pytest.param(HEADER + "11 9,13 8,10,10\n12 9,10 8,10,10\n", 'cards = "1-13"', id="1 to 13"),
        pytest.param(HEADER + "K 9,K 8,10,20\nK 7,K 8,10,0\n" * 5, "give --amounts returned", id="net is not net"),
        pytest.param(HEADER.replace("net", "payout") + "K 9,K 8,10,7\nK 7,K 8,10,3\n" * 5, "say what it holds with --amounts", id="no meaning fits"),
        pytest.param("actions," + HEADER + "D,5 6 9,K 8,10,20\nD,5 6 8,K 8,20,20\n" * 5, "give --bet-includes-double yes or no", id="double or not"),
        pytest.param(HEADER + "K" * 70_000 + "\n", ":2: the line is past the limit of 64 KiB", id="long line"),
        pytest.param(HEADER.strip() + ",x" * 997 + "\n" + ROW, "past the limit of 1,000 columns", id="wide"),
        pytest.param(book(One={"ALM2": 1}), "past the limit of 1,000 columns", id="wide sheet"),
        pytest.param(book(One={"ZZ1000000": 1}), "30,000,000 cells", id="far cell"),
        pytest.param(HEADER + "A " * 41 + ",K 8,10,10\n", ":2: column 'player_cards': a hand of 41 cards", id="long hand"),
        pytest.param(HEADER + "K 9,K 8,1000000000001,10\n", "past the limit of 10^12", id="large amount"),
        pytest.param(HEADER + "K 9,K 8,10,1e999\n", "past the limit of 10^12", id="large power"),
    ],
)  # fmt: skip
def test_the_message(log, message):
    refused = refusal(log)
    assert "log.csv" in refused
    assert message in refused


def test_a_workbook_that_unpacks_past_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "WORKBOOK_BYTES", 1000)
    assert "unpacks to over the limit" in refusal(book(One={}))


@pytest.mark.parametrize(
    ("cell", "cause"),
    [("10-Jul", "a date"), ("2026-07-10", "a date"), ("46213", "a date"), ("10.1", "a fraction")],
)
def test_cards_that_a_spreadsheet_spoilt(cell, cause):
    (finding,) = audited(HEADER + ROW + f"{cell},K 8,10,10\n").findings
    assert (finding.line, finding.code) == (3, "unreadable-row")
    assert f"turned these cards into {cause}" in finding.message


def test_a_formulas_error_is_no_blank():
    assert said(audited(book(One={"D2": "#DIV/0!"}))) == ["2 unchecked", "2 unreadable-row"]


def test_an_open_quote_swallows_no_other_row():
    audit = audited(HEADER + '"K 9,K 8,10,10\n' + ROW + "K 7,K 8,10,10\n")
    assert said(audit) == ["2 unchecked", "2 unreadable-row", "4 overpaid loser-paid -10"]


def test_choosing_a_sheet():
    two = book(One={}, Two={"D2": 0})
    assert [len(audited(two, sheet=name).findings) for name in ("one", "Two", "2")] == [0, 1, 1]
    assert "the sheets are 'One', 'Two'" in refusal(two, sheet="Three")


def test_choosing_an_encoding():
    log = ("dealer," + HEADER + "Çelik,K 7,K 8,10,10\n").encode("cp857")
    assert audited(log, encoding="cp857").findings[0].dealer == "Çelik"
    assert ":2: not utf-8 text" in refusal(log, encoding="utf-8")
    assert "--encoding klingon: unknown" in refusal(log, encoding="klingon")


@pytest.mark.parametrize("fast_from", [0, 100_000])
def test_an_oversize_round_is_refused_before_its_rows_are_gathered(fast_from, monkeypatch):
    monkeypatch.setattr(passes, "FEWEST_LINES_FOR_FAST_PATH", fast_from)
    monkeypatch.delattr(Replay, "replay")
    log = "round," + HEADER + "".join(f"{n % 2},{ROW}" for n in range(12_000))
    assert "rows or more is past the limit of 200" in refusal(log)


def test_a_box_of_more_hands_than_any_house_allows_is_not_settled_as_one():
    rows = "".join(f"1,1,P,8 K,A K,{n**3}.{n},-7\n" for n in range(1, 100))
    audit = audited("round,seat,actions," + HEADER + rows)
    assert {finding.code for finding in audit.findings} == {"illegal-action"}
    assert audit.unchecked_reasons[0][:2] == ("the box has more hands than any house allows", 99)
