"""The analyst's commands: what they print, and how they exit."""

import csv
import json

import pytest

from audit.codes import CODES
from audit.commands.explain import CAUSES, example_findings
from audit.simulation.floor import PLANTED
from blackjack.house_file import BUILT_IN, load_house
from tests.audit.logs import ROOT, command

HEADER = "table,dealer,player_cards,dealer_cards,bet,net\n"
RIGHT, WRONG, UNSEEN = "A,D1,K 9,K 8,10,10\n", "B,D2,AS KH,9D 8C,25,25\n", "A,D1,K 9,9 ?,10,10\n"


def audit(rows, *flags):
    return command("audit", "-", *flags, input=HEADER + rows)


@pytest.mark.parametrize(
    ("rows", "flags", "status"),
    [
        (RIGHT, "", 0),
        (RIGHT + WRONG, "", 1),
        (RIGHT + WRONG, "--ignore underpaid", 0),
        (RIGHT + WRONG, "--dealer d1", 0),
        (RIGHT + WRONG, "--table B", 1),
        (RIGHT + WRONG, "--table A --dealer D2", 2),
        (RIGHT * 9 + UNSEEN, "", 0),
        (RIGHT * 8 + UNSEEN, "", 3),
        (RIGHT + UNSEEN, "--min-checked 50", 0),
        (RIGHT, "--column bet=", 3),
        (RIGHT, "--amounts house", 1),
        (RIGHT, "--house nowhere", 2),
        (RIGHT, "--report out.pdf", 2),
        ("", "", 2),
    ],
)
def test_exit_codes(rows, flags, status):
    assert audit(rows, *flags.split()).exit_code == status


def test_a_filter_that_matches_nothing_lists_what_there_is():
    assert (
        "no row is for dealer D9; the dealers are D1, D2"
        in audit(RIGHT + WRONG, "--dealer", "D9").stderr
    )


def test_json():
    printed = json.loads(audit(RIGHT + WRONG + UNSEEN, "--format", "json").stdout)
    assert (printed["format"], printed["house"], printed["leads"]) == (1, "classic", [])
    assert printed["summary"] == {
        "rows": 3, "checked": 2, "unchecked": 1, "void": 0, "repeated": 0, "findings": 1,
        "overpaid": "0.00", "underpaid": "12.50",
        "overpaid_open": "0.00", "underpaid_open": "12.50", "warning": None,
    }  # fmt: skip
    assert printed["unchecked"] == [
        {"reason": "a dealer's card was not seen", "rows": 1, "first_lines": [4], "file": "-"}
    ]
    (finding,) = printed["findings"]
    assert finding.items() >= {
        "file": "-", "line": 3, "code": "underpaid", "group": "settlement", "wager": "hand",
        "cause": "natural-paid-even", "expected": "37.50", "recorded": "25.00",
        "difference": "-12.50", "round": None, "table": "B", "seat": None, "dealer": "D2",
        "player": None, "time": None,
    }.items()  # fmt: skip


def test_csv_holds_every_finding_and_text_the_largest():
    rows = "".join(f"A,D1,K 7,K 8,{bet},0\n" for bet in range(1, 61)) + RIGHT * 60
    flags = ("--amounts", "net")
    listed = list(csv.DictReader(audit(rows, *flags, "--format", "csv").stdout.splitlines()))
    assert [row["difference"] for row in listed] == [f"{bet}.00" for bet in range(1, 61)]
    text = audit(rows, *flags).stdout
    assert ("-:11:" in text, "-:12:" in text, "50 largest of 60" in text) == (False, True, True)


def test_text_ends_with_a_summary_that_nets_nothing():
    text = " ".join(
        audit(RIGHT + WRONG + "B,D2,K 7,K 8,5,0\n" * 2, "--amounts", "net").stdout.split()
    )
    assert "-:3: underpaid by 12.50 (natural-paid-even) player AS KH against dealer 9D 8C" in text
    assert "3 findings: 10.00 overpaid, 12.50 underpaid" in text
    assert text.endswith("D2 3 of 3 100.00% 10.00 12.50 D1 0 of 1 0.00% 0.00 0.00")


def test_a_dealers_rate_counts_an_overdraw_once_and_no_fault_of_the_record():
    printed = audit("A,D1,K 8,K 7 4,10,-10\nA,D1,K X9,K 8,10,10\n", "--format", "json").stdout
    assert len(json.loads(printed)["findings"]) == 3
    assert json.loads(printed)["dealers"][0]["errors"] == 1


@pytest.mark.parametrize("form", ["text", "csv", "json"])
def test_a_logs_text_stays_text(form):
    printed = audit("=1+1,\x1b[31m[/]<b>,K 7,K 8,10,10\n", "--format", form).stdout
    assert "\x1b" not in printed
    assert "[/]<b>" in printed
    assert ("'=1+1" in printed) is (form == "csv")


def test_several_files_are_audited_together_and_left_unchanged(tmp_path):
    for name in "ab":
        (tmp_path / name).write_text(HEADER + WRONG)
    printed = json.loads(
        command("audit", tmp_path / "a", tmp_path / "b", "--format", "json").stdout
    )
    assert [finding["file"][-1] for finding in printed["findings"]] == ["a", "b"]
    assert [path.read_text() for path in tmp_path.iterdir()] == [HEADER + WRONG] * 2


@pytest.mark.parametrize("name", [*CODES, *CAUSES])
def test_each_code_and_cause_has_an_example_that_shows_it(name):
    assert any(name in (finding.code, finding.cause) for finding in example_findings(name))
    assert "Example" in command("explain", name).stdout
    assert name in command("explain").stdout


def test_explain_names_the_nearest():
    result = command("explain", "overpayed")
    assert (result.exit_code, "nearest: overpaid" in result.stderr) == (2, True)


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_printed_house_can_be_edited_and_used(name, tmp_path):
    (path := tmp_path / "own.toml").write_text(command("houses", name).stdout, "utf-8")
    assert load_house(path) == load_house(name)
    assert name in command("houses").stdout


@pytest.mark.parametrize("name", ["blank.csv", "blank.xlsx"])
def test_a_template_is_a_log_with_no_rows_and_is_never_written_over(name, tmp_path):
    assert command("template", tmp_path / name).exit_code == 0
    assert "no rows under the header" in command("audit", tmp_path / name).stderr
    assert "already exists" in command("template", tmp_path / name).stderr


@pytest.mark.parametrize(
    ("name", "flags"), [("clean.csv", "--seed 1"), ("errors.csv", "--error-rate 0.03 --seed 2")]
)
def test_the_sample_logs_are_the_simulators(name, flags):
    sample = (ROOT / "data" / name).read_text()
    assert command("simulate", "--rounds", 150, *flags.split()).stdout == sample
    assert command("audit", ROOT / "data" / name).exit_code == (PLANTED in sample)


def test_negative_amounts_stay_numbers_in_csv():
    (row,) = csv.DictReader(audit("A,-D1,K 7,K 8,10,-20\n", "--format", "csv").stdout.splitlines())
    kept = [row[key] for key in ("expected", "recorded", "difference", "dealer")]
    assert kept == ["-10.00", "-20.00", "-10.00", "'-D1"]


def test_a_second_filter_is_not_dropped():
    assert "one at a time" in audit(RIGHT + WRONG, "--dealer", "D1", "--dealer", "D2").stderr


def test_what_would_skew_the_totals_is_pointed_out():
    errors, clean = ROOT / "data" / "errors.csv", ROOT / "data" / "clean.csv"
    assert "494 rows repeated" in command("audit", errors, errors).stdout
    assert "rows repeated" not in command("audit", errors, clean).stdout
    assert (
        "'D1', 'd1' are taken to be one person" in audit(RIGHT + RIGHT.replace("D1", "d1")).stdout
    )


def test_the_field_that_was_meant_is_named():
    assert "unknown field (nearest: bet)" in audit(RIGHT, "--column", "stake=bet").stderr


def test_garbled_headers_point_to_the_encoding():
    log = "Карты игрока,Карты дилера\nK 9,K 8\n".encode("cp866")
    assert "--encoding" in command("audit", "-", input=log).stderr
