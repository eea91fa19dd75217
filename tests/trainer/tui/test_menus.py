"""From the first screen to the table and back."""

import pytest
from textual import events

from tests.sweep import amount
from tests.trainer.tui.looking import assert_says
from tests.trainer.tui.trainee import at_the_table, played
from trainer.drills.skills import DRILLS


@pytest.mark.parametrize("name", ["[/]", "O'Brien", "Ада", "[b]x", "李 小龍"])
@played
async def test_a_new_trainee_of_any_name_goes_through_every_screen(name):
    async with at_the_table(None, None, questions=2) as trainee:
        await trainee.type(name)
        steps = [
            ([], "Houses"),
            (["2"], "Home"),
            (["d"], "Drills"),
            (["2"], "Play"),
        ]
        for keys, screen in steps:
            await trainee.press(*keys)
            assert (trainee.at, name in trainee.text) == (screen, True)
        await trainee.play(miss_every=2)
        steps = [
            ([], "SummaryScreen"),
            (["escape", "escape", "s"], "TraineePage"),
            (["escape", "c"], "ClassPage"),
            (["escape", "t"], "Trainees"),
        ]
        for keys, screen in steps:
            await trainee.press(*keys)
            assert (trainee.at, name in trainee.text) == (screen, True)
        assert [(one.trainee, one.house.name) for one in trainee.stored] == [(name, "h17")] * 2


@played
async def test_a_name_finds_its_trainee_and_house_but_part_of_one_does_not():
    async with at_the_table("Anna Lee", "european"):
        pass
    async with at_the_table(None, None) as trainee:
        await trainee.type("  ")
        assert trainee.app.visit.who == "Anna Lee · european"
        await trainee.press("t")
        await trainee.type("ANNALEE")
        assert (trainee.at, trainee.app.visit.who) == ("Home", "Anna Lee · european")
        await trainee.press("t")
        await trainee.type("Ann")
        assert (trainee.at, trainee.app.visit.trainee.name) == ("Houses", "Ann")


@played
async def test_a_name_without_its_accents_offers_the_likely_match_and_then_a_new_trainee():
    async with at_the_table(None, None) as trainee:
        await trainee.type("José O'Neil")
        await trainee.press("4", "t")
        await trainee.type("josé o\u2019neil", enter=False)
        assert "► José O'Neil" in trainee.text and "a new trainee" not in trainee.text
        await trainee.press("ctrl+u")
        await trainee.type("Jose O'Neil", enter=False)
        assert "► José O'Neil european Jose O'Neil a new trainee" in trainee.text
        await trainee.press("down", "enter")
        assert trainee.at == "Houses"
        await trainee.press("enter")
        assert trainee.app.visit.who == "Jose O'Neil · h17"


@played
async def test_a_long_list_of_trainees_scrolls():
    async with at_the_table() as trainee:
        for number in range(30):
            trainee.app.visit.store.get_or_add_trainee(f"Pupil {number:02}")
        await trainee.press("t", "up")
        assert "► Pupil 29" in trainee.text
        await trainee.click("Pupil 27")
        assert trainee.app.visit.trainee.name == "Pupil 27"


@played
async def test_a_blank_name_is_not_added_and_a_pasted_one_is_tidied():
    async with at_the_table(None) as trainee:
        await trainee.type(" ")
        await trainee.press("escape")
        assert trainee.at == "Trainees"
        trainee.app.post_message(events.Paste("\x1b[31m" + "x" * 5000 + "\nsecond line"))
        await trainee.settle()
        assert "\x1b" not in trainee.text
        await trainee.press("enter")
        assert_says(trainee.lines, "Practice", "Trainee", "xxx…")
        assert "\x1b" not in trainee.app.visit.trainee.name


@played
async def test_the_drills_screen_sets_level_seats_and_mode():
    async with at_the_table() as trainee:
        ups = len(DRILLS) + 1 - list(DRILLS).index("table")  # round the top of the menu
        await trainee.press("d", *["up"] * ups, "right", "l", "s", "s", "enter")
        plan = trainee.screen.run.plan
        assert (plan.drill, plan.mode, plan.level, plan.seats) == ("table", "practice", 2, 2)
        await trainee.press("escape", "e", "escape")
        await trainee.click("sprint")
        await trainee.click("Outcomes")
        assert trainee.at == "Drills"
        await trainee.click("start")
        plan = trainee.screen.run.plan
        assert (plan.drill, plan.mode, plan.level) == ("outcomes", "sprint", 2)


@played
async def test_a_drill_that_the_house_lacks_says_why():
    async with at_the_table() as trainee:
        await trainee.press("в", "7")
        assert "the house classic offers no side bets" in trainee.text
        await trainee.press("escape")
        assert trainee.at == "Drills"


@played
async def test_a_house_file_is_checked_remembered_and_read_again(tmp_path):
    path = tmp_path / "[mine].toml"
    path.write_text('name = "[/]"\ndecks = "many"\n')
    async with at_the_table() as trainee:
        await trainee.press("h", "f")
        trainee.app.post_message(events.Paste(f"'{path}'"))
        await trainee.press("enter")
        assert_says(trainee.lines, "decks: expected a whole number")
        path.write_text('name = "[/]"\ndecks = 2\n')
        await trainee.press("enter")
        assert (trainee.at, trainee.app.visit.who) == ("Home", "Ada · [/]")
    path.write_text('name = "[/]"\nblackjack_pays = "6:5"\n')
    async with at_the_table(house=None) as trainee:
        assert "BLACKJACK PAYS 6 TO 5" in trainee.text
    path.unlink()
    async with at_the_table(house=None) as trainee:
        assert "cannot be read" in trainee.text
        await trainee.press("escape")
        assert "BLACKJACK PAYS 6 TO 5" in trainee.text


@played
async def test_a_finding_on_the_audit_screen_becomes_a_drill():
    async with at_the_table() as trainee:
        await trainee.press("a")
        await trainee.type("data/errors.csv")
        await trainee.press("enter")
        await trainee.until(lambda: trainee.at == "AuditPage")
        await trainee.settle()
        await trainee.press("d")
        assert "From the floor · from the log" in trainee.text
        asked = await trainee.play(miss_every=2)
        assert {question.from_log for question in asked} == {True, False}
        assert [one.mode for one in trainee.stored] == ["floor"] * len(asked)
        await trainee.press("escape")
        assert trainee.at == "AuditPage"


@played
async def test_home_shows_where_the_trainee_stands_after_a_sitting():
    async with at_the_table(questions=4) as trainee:
        assert "Start here" in trainee.text
        await trainee.press("question_mark")
        assert_says(trainee.lines, "You are the dealer.", "quits from anywhere.")
        await trainee.press("enter")
        assert trainee.at == "Home"
        await trainee.click("What you need most")
        await trainee.play(miss_every=4)
        await trainee.press("escape")
        assert "Right lately 75%" in trainee.text


@pytest.mark.parametrize(
    "keys", ["", "t", "d", "h", "h f", "e", "p", "p escape e", "p question_mark"]
)
@played
async def test_any_screen_survives_any_size(keys):
    async with at_the_table() as trainee:
        await trainee.press(*keys.split())
        screen = trainee.at
        for size in ((140, 40), (1, 1), *amount([], [(30, 40), (130, 6)]), (80, 24)):
            await trainee.resize(*size)
        assert trainee.at == screen
        assert "UPCARD" in trainee.lines[0]


@played
async def test_keys_typed_ahead_do_not_reach_a_screen_that_is_not_there_yet():
    async with at_the_table() as trainee:
        await trainee.type(["tab", "tab", "tab", "s", "tab"], enter=False)
        assert trainee.at == "TraineePage"
