"""The course at the keyboard: lessons, Today, settings, and the instructor's way in."""

import pytest

from tests.trainer.course.student import HOUSES, SWEEP, learn, visit_of
from tests.trainer.store.records import run
from tests.trainer.tui.looking import assert_says
from tests.trainer.tui.test_fitting import BETWEEN_BARS, check, lines_of
from tests.trainer.tui.trainee import at_the_table, played
from trainer.course.lessons import Page
from trainer.session.flow import Phase
from trainer.session.standard import Standard
from trainer.store import Store
from trainer.store.classes import classes
from trainer.tui.drawing import desk
from trainer.tui.drawing.picture import above

EXAMPLE = "data/classes/example.toml"


@pytest.mark.parametrize("name", HOUSES if SWEEP else ["classic", "spanish-21", "switch"])
def test_every_page_and_every_question_with_its_reminder_fits_at_80_by_24(name):
    with Store.open() as store:
        store.connection._db.execute("PRAGMA synchronous = OFF")
        visit = visit_of(store, HOUSES[name])
        met = learn(visit, *(step.unit.name for step in visit.course().steps))
    for one in met:
        if isinstance(one, Page):
            scene, bands, said = one.scene, desk.reading(one, 78), one.paragraphs
        elif one[1]:
            question, reminder = one
            scene, said = question.scene, (*reminder, question.prompt)
            bands = desk.asking(question, "", (), 78, reminder)
        else:
            continue
        panel = above(bands)
        assert_says(lines_of(panel, 80, 11), *said)
        check(scene, HOUSES[name], BETWEEN_BARS - panel.height)


@played
async def test_a_beginner_who_presses_enter_is_taught_before_being_asked():
    async with at_the_table(None, None) as trainee:
        await trainee.type("Ada")
        assert "► 2 h17" in trainee.text and "Choose it if you are new" in trainee.text
        await trainee.press("enter")
        assert "► L Learn Start here" in trainee.text
        await trainee.press("enter", "enter")
        assert "You are the dealer" in trainee.text
        await trainee.press("1", "space", "space", "left", "enter", "space")
        assert "is worth its number" in trainee.text and "What is the total?" in trainee.text
        await trainee.press("?")
        assert "What cards are worth Page 1 of 2" in trainee.text
        while trainee.at == "Play":
            reading = trainee.screen.phase is Phase.READING
            await (trainee.press("space") if reading else trainee.answer())
        assert "Unit learnt" in trainee.text and len(trainee.stored) == 6
        await trainee.press("enter")
        assert "An ace (A) is worth 11" in trainee.text
        await trainee.press("escape", "e", "escape", "escape")
        assert "Next: Aces and soft hands" in trainee.text and "Streak: 1 day" in trainee.text
        await trainee.press("e")
        assert "that you have not learnt" in trainee.text
        await trainee.press("escape", "d", "down")
        assert "Not taught yet" in trainee.text
        await trainee.press("escape", "y")
        assert {question.skill for question in await trainee.play()} == {"hard-total"}
        await trainee.press("escape")
        assert "Done for today" in trainee.text


@played
async def test_settings_are_remembered():
    async with at_the_table(house=None) as trainee:
        await trainee.press("enter", "m", "c")
        await trainee.type("nowhere.toml")
        assert trainee.at == "Prompt" and "nowhere.toml:" in trainee.text
        await trainee.press("ctrl+u")
        await trainee.type(EXAMPLE)
        await trainee.press("n", "a")
        await trainee.type("12")
    async with at_the_table(house=None) as trainee:
        assert "Evening class Ada · h17" in trainee.text and "Audition in 12 days" in trainee.text
        await trainee.press("e")
        assert "40 questions" in trainee.text and "it is a mock" in trainee.text
    for name, hidden in (("Ada", False), ("Bo", True)):
        async with at_the_table(name, drill="payouts", level=3) as trainee:
            assert trainee.question.scene.chips_only == hidden


@played
async def test_an_instructor_opens_the_class_and_names_its_file_without_joining_it():
    async with at_the_table(None, None) as instructor:
        await instructor.press("f2", "f")
        await instructor.type(EXAMPLE)
        assert instructor.at == "ClassPage"
        await instructor.press("5")
        assert "Evening class: 40 questions" in instructor.text
        await instructor.press("escape")
        store = instructor.app.visit.store
        assert instructor.at == "Trainees" and not store.trainees() and len(classes(store)) == 1


@pytest.mark.parametrize(
    ("flags", "why"),
    [
        ("--unit nope", "choose from cards"),
        ("--unit cards --mode exam", "--unit is for"),
        ("--mode learn --drill totals", "chooses the questions"),
        ("--mode today --questions 3", "chooses the questions"),
        ("--instructor --trainee Ada", "deals no questions"),
    ],
)
def test_flags_that_do_not_go_together_are_refused(tmp_path, flags, why):
    result = run(tmp_path / "scores.db", "train", *flags.split())
    assert result.exit_code == 2 and why in result.stderr


@played
async def test_an_exam_from_the_command_line_waits_for_one_who_is_part_way_through(tmp_path):
    with Store.open(db := tmp_path / "scores.db") as store:
        learn(visit_of(store), "cards")
    for key, screen, exams in (("escape", "Home", 0), ("enter", "Play", 1)):
        async with at_the_table(house="h17", db=db, mode="exam") as trainee:
            assert "that you have not learnt" in trainee.text
            await trainee.press(key)
            visit = trainee.app.visit
            assert (trainee.at, len(visit.store.sittings(visit.trainee, "exam"))) == (screen, exams)


@played
async def test_a_pass_that_does_not_count_is_not_crowned_and_home_says_why():
    easy = Standard(questions=2, mix={"dealer": 1})
    async with at_the_table(mode="exam", standard=easy, seed=None) as trainee:
        await trainee.play()
        assert "THIS PASS DOES NOT COUNT" in trainee.text and "Upcard's own." in trainee.text
        await trainee.press("escape")
        assert "1 pass does not count" in trainee.text and "► L Learn Start here" in trainee.text
