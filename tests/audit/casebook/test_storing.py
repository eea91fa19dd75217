import json
import os
from dataclasses import replace
from itertools import chain
from random import Random

import pytest

from audit.analysis import register
from audit.casebook.book import Casebook
from tests.audit.casebook.floor import HEAD, HOUSE, LOG, Book, month, write
from tests.audit.logs import ROOT, as_json, audited, command, simulated

SEEDS = int(os.environ.get("UPCARD_SWEEP", 1))


def placeless(findings):
    """Without what tells only where in which file."""
    kept = (
        {k: v for k, v in one.items() if k not in ("file", "line", "status")} for one in findings
    )
    return sorted(kept, key=lambda one: one["id"])


def ids_sorted(leads):
    return [lead | {"findings": sorted(lead["findings"])} for lead in leads]


@pytest.mark.parametrize("seed", range(SEEDS))
def test_thirty_days_in_any_order_are_the_month_audited_once(book, tmp_path, seed, monkeypatch):
    rng, days, house = Random(seed), month(), write(tmp_path / "house.toml", HOUSE)
    files = []
    for number, rows in enumerate(days):
        # Each export starts with the end of the day before, cut anywhere, even within a round.
        earlier = days[number - 1][-rng.randrange(1, 30) :] if number else []
        files.append(earlier + rows)
    files += rng.sample(files, 3) + [rng.sample(rows, len(rows)) for rows in rng.sample(files, 3)]
    rng.shuffle(files)
    for rows in files:
        book.audit(rows, "--house", house, name="today.csv")
    whole = list(chain(*days))
    plain = as_json(audited(whole, HOUSE))
    once = Book(tmp_path / "once.db")
    monkeypatch.setattr(register, "_ROWS_AT_ONCE", 300)
    once.audit(whole, "--house", house)

    assert placeless(book.findings()) == placeless(once.findings()) == placeless(plain["findings"])
    report, of_once = book.report(), once.report()
    for key in ("summary", "dealers", "tables", "shifts", "causes", "timeline", "pace"):
        assert report[key] == of_once[key] and report[key]
    assert report["summary"].items() >= plain["summary"].items()
    for stored, direct in zip(report["dealers"], plain["dealers"], strict=True):
        assert stored.items() >= direct.items()
    assert ids_sorted(report["leads"]) == ids_sorted(plain["leads"])
    assert [(lead["player"], len(lead["findings"])) for lead in report["leads"]] == [("FRIEND", 30)]
    assert [notice for notice in report["notices"] if "6:5" in notice] == [plain["notices"][0]]
    assert not audited(days[0]).leads and not all(audited(rows).rule_notices for rows in days)


def test_a_file_audited_again_adds_nothing(book):
    assert "Stored 5 new hands and 2 new findings" in book.audit(LOG).stderr
    before = book.report()
    assert "Stored 0 new hands and 0 new findings" in book.audit(LOG, name="copy.csv").stderr
    assert book.report() == before


def test_another_export_of_the_hands_gives_the_same_cases(book):
    book.audit(LOG)
    before = book.statuses()
    other = (
        "Wager;Profit;Croupier;Game;Table No;Box;Timestamp;Player Hand;Dealer Hand\n"
        "100;100;d2;3;bj2;4;3 March 2026 21:15;T 7;T T\n"
        "25;25;d1;1;bj1;2;2 March 2026 18:05;A T;9 9\n"
    )
    assert "Stored 0 new hands and 0 new findings" in book.audit(other, "--amounts", "net").stderr
    assert book.statuses() == before
    assert [(one["dealer"], one["errors"]) for one in book.report()["dealers"]] == [
        ("D2", 1),
        ("D1", 1),
    ]


def test_a_corrected_log_replaces_the_hand(book):
    book.audit(LOG)
    assert (
        "Withdrew 1 finding" in book.audit(LOG.replace("10S 7H,10D KC", "10S 7H 4C,10D KC")).stderr
    )
    summary = book.report()["summary"]
    assert (summary["rows"], summary["findings"]) == (5, 1)


def test_tables_that_are_not_named_are_not_taken_for_one_another(book):
    head = "time,round,seat,player_cards,dealer_cards,bet,net\n"
    book.audit(head + "2026-03-02 18:00,1,1,10S 7H,10D KC,10,10\n")
    book.audit(head + "2026-03-02 18:00,1,1,10S 8H,10D 9C,10,10\n")
    assert (book.report()["summary"]["rows"], len(book.findings())) == (2, 2)


def test_hands_with_no_place_are_known_again_only_as_a_whole_file(book):
    head, wrong, right = (
        "player_cards,dealer_cards,bet,net\n",
        "10 7,10 K,10,10\n",
        "10 9,10 8,5,5\n",
    )
    said = book.audit(head + wrong * 2 + right, "--amounts", "net").stdout
    assert "count twice" in said and len(book.findings()) == 2
    before = book.statuses()
    book.audit(head + right + wrong * 2, "--amounts", "net")
    assert (book.report()["summary"]["rows"], book.statuses()) == (3, before)
    book.audit(head + wrong + right * 3, "--amounts", "net")
    assert (book.report()["summary"]["rows"], len(book.findings())) == (7, 3)


def test_a_fault_of_a_round_that_two_files_share_is_one_case(book):
    rows = [f"2026-03-02 18:05:00,BJ1,1,{seat},D1,P{seat},10S 9H,9D 7C,10,10\n" for seat in (1, 2)]
    for row in rows:
        book.audit(HEAD + row)
    assert [finding["code"] for finding in book.findings()] == ["dealer-stood-early"]


def test_dates_that_can_be_read_two_ways_are_refused_until_the_order_is_given(book):
    log = write(
        book.path.with_name("us.csv"),
        LOG.replace("2026-03-02", "03/02/2026").replace("2026-03-03", "03/04/2026"),
    )
    refused = book.run("audit", log)
    assert (refused.exit_code, book.path.exists()) == (2, False)
    assert "us.csv:2: '03/02/2026 18:05:00' may have the day first" in refused.stderr
    book.run("audit", log, "--date-order", "month-first")
    assert book.report()["period"] == {"first": "2026-03-02", "last": "2026-03-04"}
    assert {finding.id for finding in audited(log.read_bytes()).findings} == set(book.statuses())


def test_a_filter_or_an_ignored_code_withdraws_nothing(book):
    book.audit(LOG)
    before = book.report()
    for flags in (
        ("--dealer", "D1"),
        ("--player", "P3"),
        ("--since", "2026-03-03"),
        ("--ignore", "overpaid"),
    ):
        book.audit(LOG, *flags)
        assert book.report() == before


def test_a_plain_audit_stores_nothing_and_the_variable_names_a_casebook(
    book, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    log = write(tmp_path / "log.csv", LOG)
    plain = json.loads(command("audit", log, "--format", "json").stdout)["findings"]
    assert list(tmp_path.iterdir()) == [log] and "status" not in plain[0]
    monkeypatch.setenv("UPCARD_CASEBOOK", str(book.path))
    command("audit", log)
    assert all(finding["id"] in command("cases", "list").stdout for finding in plain)
    assert set(tmp_path.iterdir()) == {log, book.path}


def test_a_finding_comes_back_whole_with_its_round(book):
    house = '[side_bets.perfect_pairs]\nperfect = "25:1"\ncoloured = "12:1"\nmixed = "6:1"\n[tables.BJ1]\nhits_soft_17 = true\n[tables.BJ2]\n'
    rows = simulated(150, house, error_rate=0.2)
    book.audit(rows, "--house", write(book.path.with_name("house.toml"), 'name = "mine"\n' + house))
    with Casebook(book.path) as opened:
        stored = {
            one.id: replace(one, stored_id=None, file="") for one in opened.findings(rounds=True)
        }
    direct = audited(rows, 'name = "mine"\n' + house).findings
    assert stored == {one.id: replace(one, file="") for one in direct} and len(stored) > 50


def test_forgetting_asks_first_and_removes_earlier_days_for_good(book):
    book.audit(LOG)
    first, second = book.statuses()
    book.decide(first, "confirmed", "a private remark")
    for answer in ("n\n", ""):
        refused = book.run("cases", "forget", "--before", "2026-03-03", input=answer)
        assert refused.exit_code == 2 and "1 finding and 1 decision?" in refused.stderr
    assert len(book.findings()) == 2
    assert (
        "Forgot 3 hands"
        in book.run("cases", "forget", "--before", "2026-03-03", input="y\n").stdout
    )
    assert (list(book.statuses()), book.report()["summary"]["rows"]) == ([second], 2)
    assert (
        b"a private remark" not in book.path.read_bytes() and b'"P1"' not in book.path.read_bytes()
    )


def test_ids_do_not_change_from_release_to_release():
    assert [finding.id for finding in audited(LOG).findings] == ["pwmz3fd86d", "dw4jp8knh5"]


def test_a_table_that_deals_another_game_excuses_its_quiet_days_too(book):
    rows = simulated(300, 'base = "free-bet"\n[tables.BJ1]')
    for row in rows:
        row.pop("free", None)
    book.audit(rows)
    book.audit(
        HEAD + "2026-01-09 18:05:00,BJ1,1,2,D1,P1,10S 9H,9D 7C 6S,25,0\n", "--amounts", "net"
    )
    report = book.report("--since", "2026-01-09")
    assert (report["summary"]["findings"], report["summary"]["errors"]) == (1, 0)
    assert "probably deals free-bet" in report["notices"][0]


def test_a_rule_that_the_tables_own_section_states_excuses_nobody(book):
    rows = "".join(
        f"2026-03-02 18:{n:02}:00,BJ1,{n},1,D1,P{n},AS KH,9D 9C,10,12\n" for n in range(9)
    )
    for section, errors in (("decks = 6", 0), ('blackjack_pays = "3:2"', 9)):
        book.audit(
            HEAD + rows, "--house", write(book.path.with_name("h.toml"), f"[tables.BJ1]\n{section}")
        )
        assert book.report()["summary"]["errors"] == errors


@pytest.mark.parametrize(("other", "errors"), [("P1", 0), ("P2", 8)])
def test_a_rule_that_only_one_player_gets_excuses_nobody(book, other, errors):
    rows = [f"2026-03-{n + 1:02} 18:00:00,BJ1,{n},1,D1,P1,AS KH,9D 9C,10,20\n" for n in range(8)]
    rows.append(f"2026-03-20 18:00:00,BJ1,1,1,D1,{other},AS KH,9D 9C,10,15\n")
    for some in (rows[:2], rows[2:-1], rows[-1:]):
        book.audit(HEAD + "".join(some), "--amounts", "net")
    plain = audited(HEAD + "".join(rows), layout='amounts = "net"')
    assert book.report()["summary"]["errors"] == plain.by_dealer()[0].findings == errors


def test_untimed_rundowns_that_agree_by_chance_are_other_hands(book):
    def rundown(*totals, start=1):
        rows = (
            f"{n},{total},20,10,{0 if total == 17 else -10}\n"
            for n, total in enumerate(totals, start)
        )
        book.audit("round,player_total,dealer_total,bet,net\n" + "".join(rows), "--amounts", "net")
        return book.report()["summary"]["rows"], len(book.findings())

    assert rundown(17, 18, 19, 16) == (4, 1)
    assert rundown(17, 15, 14, 13) == (8, 2)
    assert rundown(14, 13, 12, start=3) == (9, 2)
    assert rundown(17, 15, 14) == (9, 2)


def test_two_floors_whose_tables_and_clocks_are_alike_keep_all_their_hands(book):
    for name in ("clean", "errors", "clean"):
        book.run("audit", ROOT / "data" / f"{name}.csv")
    summary = book.report()["summary"]
    assert (summary["rows"], summary["findings"]) == (562 + 494, 16)


def rundown(title="", hands=6, first=0):
    """Its first hand is a loser that was paid."""
    rows = (
        f"{n + 1},21:{n:02},10 {2 + n % 8},K Q,10,{-10 if n else 10}\n" for n in range(first, hands)
    )
    return f"{title}round,time,player_cards,dealer_cards,bet,net\n{''.join(rows)}"


TITLE = "Rundown - BJ 12 - 12/14/2026\nDealer: Ann  Patron: Al\n"


@pytest.mark.parametrize("title", [TITLE, "Dealer: Ann  Patron: Al\n"])
def test_an_undated_log_that_comes_again_with_a_title_counts_once_and_keeps_decisions(book, title):
    book.audit(rundown())
    book.decide(*book.statuses(), "confirmed")
    for flags, left_out in (((), True), (("--table", "BJ1"), False)):
        said = book.run("cases", "report", "--since", "2026-12-14", *flags).stdout
        assert ("leaves out 6 hands with no date" in said) == left_out
    book.audit(rundown(title, hands=8))
    assert book.report()["summary"]["hands"] == 8
    assert [(one["dealer"], one["status"]) for one in book.findings()] == [("Ann", "confirmed")]


def test_a_dated_excerpt_does_not_take_the_place_of_an_undated_log(book):
    book.audit(rundown())
    book.audit(rundown(TITLE, first=1))
    assert len(book.findings()) == 1
