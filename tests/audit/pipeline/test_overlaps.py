"""Nothing counts twice when the files of a run overlap, and a round cut in two is one round."""

from random import Random

import pytest

from audit.options import Options
from audit.pipeline import passes
from audit.run import run_audit
from blackjack.house import CLASSIC
from tests.audit.logs import as_csv, as_json, simulated
from tests.sweep import amount

HEADER = "time,round,seat,hand,player_cards,dealer_cards,actions,bet,net\n"


@pytest.fixture(params=["plain", "fast"])
def together(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if request.param == "fast":
        monkeypatch.setattr(passes, "FEWEST_LINES_FOR_FAST_PATH", 0)

    def audit(*logs):
        names = [f"{letter}.csv" for letter, _ in zip("abcdef", logs, strict=False)]
        for name, log in zip(names, logs, strict=True):
            (tmp_path / name).write_text(log if isinstance(log, str) else as_csv(log))
        return run_audit(names, CLASSIC, Options())

    return audit


def outcome(audit):
    found = sorted((f.time, f.table, f.seat, f.code, f.difference or 0) for f in audit.findings)
    return found, audit.checked, audit.unchecked, audit.by_dealer(), audit.leads


def without(rows, *fields):
    return [{field: row[field] for field in row if field not in fields} for row in rows]


@pytest.mark.parametrize("gone", [(), ("time",), ("round",)])
def test_overlapping_files_give_what_the_whole_log_gives(together, gone):
    rows = without(simulated(rounds := amount(50, 150), error_rate=0.1), *gone)
    first, second = (
        next(at for at in range(start, 600) if rows[at]["dealer_cards"] != rows[at - 1]["dealer_cards"])
        for start in (rounds, 2 * rounds)
    )  # fmt: skip
    files = [rows[:second], rows[first:], rows[first:second]]
    if "round" not in gone:
        Random(1).shuffle(files[1])
    audit = together(*files)
    assert outcome(audit) == outcome(together(rows))
    assert as_json(audit)["summary"]["repeated"] == audit.repeated == 2 * (second - first)
    assert f"b.csv, c.csv: left out {second - first} rows repeated from a.csv" in audit.notices


def test_a_log_cut_anywhere_gives_what_the_whole_log_gives(together):
    rows = simulated(60, error_rate=0.1, seed=3)
    whole = outcome(together(rows))
    splits = [at for at, row in enumerate(rows) if row["hand"] == "2"]
    assert splits
    for cut in (*splits[: amount(1, 2)], *amount([31], [31, 32])):
        assert outcome(together(rows[:cut], rows[cut:])) == whole
        assert outcome(together(rows[cut - 2 :], rows[:cut])) == whole


def test_each_row_of_a_cut_round_is_reported_in_its_own_file(together):
    audit = together(
        HEADER + "18:00,7,1,1,8 K,K 9,P S,10,-10\n", HEADER + "18:00,7,1,2,8 A,K 9,P S,10,10\n"
    )
    assert [(f.file, f.line, f.cause) for f in audit.findings] == [("b.csv", 2, "push-paid")]
    assert [file.rows for file in audit.files] == [1, 1]
    assert [hand.box for hand in audit.findings[0].replay.hands] == [1, 1]


def test_one_hand_with_two_amounts_accuses_nobody(together):
    row = "18:00,7,1,1,K 9,K 9,S,10,{}\n"
    audit = together(HEADER + row.format(10), HEADER + row.format(0))
    assert [(f.file, f.code) for f in audit.findings] == [("b.csv", "inconsistent-round")]
    assert (audit.checked, audit.unchecked, audit.repeated) == (0, 1, 1)


def test_the_same_hands_in_another_notation_are_repeats(together):
    audit = together(
        HEADER + "2026-01-05 18:00,7,1,1,10 9,10 9,S,10,10\n",
        "Round,Box,Wager,Player Hand,Dealer Hand,Net,Time\n7,1,10.00,T-9,T-9,+10,2026-01-05T18:00:00\n",
    )
    assert ([f.code for f in audit.findings], audit.rows, audit.repeated) == (["overpaid"], 1, 1)


@pytest.mark.parametrize("gone", [(), ("time",)])
def test_another_days_rounds_are_no_repeats_though_a_few_are_alike(together, gone):
    monday, tuesday = simulated(60, seed=1), simulated(60, seed=2)
    tuesday = monday[:3] + [row for row in tuesday if row["round"] != "1"]
    tuesday = [row | {"time": row["time"].replace("01-05", "01-06")} for row in tuesday]
    audit = together(without(monday, *gone), without(tuesday, *gone))
    assert (audit.repeated, audit.rows) == (0, len(monday) + len(tuesday))
    assert {finding.group for finding in audit.findings} <= {"record"}


def test_with_no_number_and_no_time_a_repeat_cannot_be_told(together):
    log = "player_cards,dealer_cards,bet,net\nK 9,K 8,10,10\n"
    audit = together(log, log)
    assert (audit.rows, audit.repeated) == (2, 0)
    assert any("count twice" in notice for notice in audit.notices)
