"""The audit screen with several logs, a casebook, reports, and a log that needs a layout."""

from pathlib import Path

import pytest
from textual.app import App

from audit.casebook.book import Casebook
from blackjack.house import CLASSIC
from support import database
from support.errors import UpcardError
from tests.audit.casebook.floor import HEAD, LOG, OVERDRAW, Book
from tests.audit.logs import command
from tests.audit.reports.pages import Page
from tests.trainer.scores.screens import in_loop, read
from tests.trainer.tui.test_audit_screen import outcome
from tests.trainer.tui.trainee import at_the_table
from trainer.drills.from_log.questions import dealer_errors


@pytest.fixture(autouse=True)
def book(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "logs").mkdir()
    rows = LOG.splitlines(keepends=True)[1:]
    for name, own in (("a", rows[:3]), ("b", rows[3:]), ("c", [rows[0].replace("03-02", "03-04")])):
        (tmp_path / "logs" / f"{name}.csv").write_text(HEAD + "".join(own))
    return Book(tmp_path / "floor.db")


async def written(user, *keys):
    await user.type(keys)
    await user.until(lambda: user.at != "Writing")
    return await read(user)


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ([*"logs/."], "Audit of 3 logs"),
        ([*"logs/[ab]*"], "Audit of 2 logs"),
        ([*"logs/a", "ctrl+n", "c"], "Audit of 2 logs"),
    ],
)
@in_loop
async def test_a_folder_a_pattern_or_several_logs_are_audited(keys, said):
    async with at_the_table() as user:
        await read(user, "a", *keys, "enter", "enter")
        assert said in await outcome(user)
        assert "There is no casebook" in await read(user, "c")
        await read(user, "escape", "w")
        assert "The report is written" in await written(user, *"out.html")
    assert "What needs action" in Page(Path("out.html")).text


@in_loop
async def test_one_key_decides_and_a_dismissed_finding_leaves_the_totals(book):
    async with at_the_table() as user:
        await read(user, "a", *"logs/.", "enter", "tab", "tab", *"floor.db", "enter")
        text = await outcome(user)
        assert "$200.00" in text and "3 dealer errors" in text
        assert "Who is deciding?" in await read(user, "enter", "c")
        assert "Confirmed, by Zoe" in await read(user, *"Zoe", "enter")
        assert "Not an error, by Zoe" in await read(user, "down", "n")
        assert ": [/] seen" in await read(user, "m", *"[/] seen", "enter")
        text = await read(user, "escape")
        assert "$200.00" not in text and "2 dealer errors" in text and "not-an-error" in text
        assert "1 of 3" in await read(user, "f", *"open", "enter")
        assert "needs-video" in await read(user, "v")
        assert "loser-paid" not in await read(user, "2")
    assert list(book.statuses().values()) == ["confirmed", "not-an-error", "needs-video"]


@in_loop
async def test_a_casebook_is_opened_replayed_reported_and_drilled(book, monkeypatch):
    book.audit(LOG + LOG.splitlines()[1].replace("03-02", "03-04").replace("25,25", "15,15") + "\n")
    book.decide(book.findings()[2]["id"], "log-wrong")
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.05)
    async with at_the_table() as user:
        await read(user, "a", *"floor", "enter")
        assert "Casebook floor.db" in await outcome(user)
        assert "Seat 2 is dealt A♠." in await read(user, "enter", "right", "right")
        with Casebook(book.path, write=True) as other, other.writing():
            assert "locked by another program" in await read(user, "c", "enter")
        await read(user, "escape", "w")
        assert "Since must be a date" in await written(user, *"d1.html", "tab", *"May")
        await read(user, "ctrl+u")
        assert "is written" in await written(user, "tab", "tab", *"d1")
        assert "Case file: dealer D1" in Page(book.path.with_name("d1.html")).text
        assert "From the floor" in await read(user, "escape", "d")
        await user.type("37.50")
        assert [one.correct for one in user.stored] == [True]
        assert len(user.app.screen.flow.run.plan.findings) == 1


def test_training_from_a_casebook_leaves_out_what_was_dismissed(book):
    book.audit(LOG)
    (error,) = dealer_errors(book.path, CLASSIC, "d1")
    assert error.replay.hands[0].seat == "2"
    book.decide(error.id, "not-an-error")
    with pytest.raises(UpcardError, match="nothing to drill: no error by dealer d1"):
        dealer_errors(book.path, CLASSIC, "d1")


@in_loop
async def test_the_columns_of_a_log_that_cannot_be_read_are_saved_as_a_layout(book):
    book.path.with_name("odd.csv").write_text(
        'alpha;be"ta;bet;net;seat\nAS KH;9D 9C;25;25;[b]\n10 9;9D 9C;5;5;x\n'
    )
    async with at_the_table() as user:
        await read(user, "a", *"odd", "enter", "enter")
        assert "say what the columns are" in await outcome(user)
        text = await read(user, "k")
        assert "alpha left out AS KH 10 9" in text and "seat seat [b] x" in text
        await read(user, "enter", "down", "enter", "enter", "d", "enter")
        await read(user, "down", "down", "enter", "home", "enter", "s", "enter")
        text = await outcome(user)
        assert "natural-paid-even" in text and "seat [b]" not in text
    assert "natural-paid-even" in command("audit", "odd.csv", "--layout", "odd-layout.toml").stdout


@in_loop
async def test_a_log_whose_money_was_not_read_can_have_its_columns_named(book):
    rows = "".join(f"{n},K 9,10 8,{n}5.00,{n * 2 + 1}0.00\n" for n in range(1, 13))
    Path("zz.csv").write_text(f"round,player_cards,dealer_cards,Put,Back\n{rows}")
    async with at_the_table() as user:
        await read(user, "a", "z", "enter", "enter")
        assert "money not checked" in await outcome(user)
        assert "Put left out 15.00" in await read(user, "k")
        choices = user.app.screen._choices
        for header, field in (("Put", "bet"), ("Back", "net")):
            choices.choose(choices.preview.headers.index(header), field)
        choices.settings["amounts"] = "returned"
        await read(user, "s", "enter")
        assert "money not checked" not in await outcome(user) and user.app.screen.view.audit.checked
        await read(user, "escape")
        assert user.at == "AuditSetup"


@in_loop
async def test_a_dismissal_names_the_undecided_findings_of_its_round(book, monkeypatch):
    book.audit(OVERDRAW)
    told = []
    monkeypatch.setattr(App, "notify", lambda _, message, **how: told.append(message))
    async with at_the_table() as user:
        await read(user, "a", *"floor.db", "enter", "enter")
        await outcome(user)
        await read(user, "n", *"Zoe", "enter")
    of_round = [one for one in book.findings() if one["round"] == "1"]
    assert sorted(one["status"] for one in of_round) == ["not-an-error", "open", "open"]
    assert told == [
        "Still open in this round, and still counted: overpaid +50.00, dealer-overdrew."
    ]
