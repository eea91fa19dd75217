"""The trainee's page and the class page."""

from random import Random

import pytest

from blackjack.house_file import load_house
from tests.sweep import amount
from tests.trainer.scores.made_up import NAMES, fill_class
from tests.trainer.scores.screens import LARGE, SMALL, in_loop, read
from tests.trainer.store.records import ODD_NAMES, practise, sit_exam, sprint
from tests.trainer.tui.trainee import at_the_table
from trainer.drills.registry import make_question, skills_for
from trainer.scores.history import attempts
from trainer.store import Store, clean_name
from trainer.tui.screens.miss_page import MissPage

SIZES = pytest.mark.parametrize("size", [SMALL, LARGE])


@pytest.fixture
def store():
    with Store.open() as opened:
        yield opened


@SIZES
@in_loop
async def test_a_trainees_page_has_mastery_trend_mistakes_misses_and_exams(store, size):
    practise(store, "Ada", 30)
    missed = {"skill": "natural-odd-bet", "mistake": "natural-paid-even", "working": "25 + 12.50"}
    missed |= {"question": {"player_cards": "AS KH", "bet": "25.00"}, "expected": "37.50"}
    practise(store, "Ada", 0, 5, day=1, given="25.00", **missed)
    sprint(store, "Ada", 14)
    for passed in (None, True, True):
        sit_exam(store, "Ada", passed, day=2)
    async with at_the_table(size=size) as user:
        text = await read(user, "s", "down")
        assert "2 of 3 exams passed" in text and "yes" in text
        assert "96% 2.0 s 3.0 s mastered" in text
        assert "Mastered: 29 of the last 30 right" in text
        assert "Work on: Blackjack, odd bet." in text
        assert "by day; the goal is 90%" in await read(user, "tab")
        assert "5 ■■■■■■■■■■■■ A blackjack was paid even money." in await read(user, "tab")
        assert "A♠ K♥, bet 25 25.00 37.50" in await read(user, "tab")
        text = await read(user, "down", "enter")
        assert "Miss 2 of 6" in text and "✗ Gave 25.00 ✓ Answer 37.50" in text
        assert "25 + 12.50" in text
        assert "Miss 3 of 6" in await read(user, "right")
        text = await read(user, "escape", "5")
        assert "abandoned" in text and "Totals 1 14 classic" in text
        assert "Mastered means 90% right" in await read(user, "?")
        assert "abandoned" in await read(user, "escape")
        await read(user, "escape")
        assert user.at == "Home"


@SIZES
@in_loop
async def test_a_new_trainees_pages_say_that_there_is_nothing_yet(size):
    async with at_the_table(size=size) as user:
        assert "too few: 0/30" in await read(user, "s")
        for said in ("needs more answers", "No miss has matched", "No misses.", "No exam has been"):
            assert said in await read(user, "tab", "down", "enter", "right")
        await read(user, "escape", "c")
        for said in ("No one has answered", "No one has answered", "No miss has matched"):
            assert said in await read(user, "tab", "down", "enter", "right")


@in_loop
async def test_a_class_of_twenty_fits_and_leads_to_each_trainee(store):
    fill_class(store, days=3, a_day=30)
    async with at_the_table() as user:
        assert "of 20 trainees" in await read(user, "c")
        assert NAMES[-1] in await read(user, "end")
        assert f"{NAMES[-1]} · classic" in await read(user, "enter")
        text = await read(user, "escape", "2")
        assert "Plain totals" in text and "Quin" not in text
        assert "Quin" in await read(user, *["right"] * 16, "pagedown")
        assert "Quinn · classic" in await read(user, "enter")
        await read(user, "escape")
        for size in (LARGE, (120, 24), SMALL):
            await user.resize(*size)
            for tab, head in zip(
                "1234", ("Mastered", "Skill", "Who needs it", "What happened"), strict=True
            ):
                assert head in await read(user, tab)


@in_loop
async def test_the_class_page_says_who_is_ready_and_what_to_teach(store):
    practise(store, "Ada", 30)
    practise(store, "Bo", 3, 7)
    sit_exam(store, "Ada", True)
    sit_exam(store, "Ada", True)
    async with at_the_table() as user:
        text = await read(user, "c")
        assert "READY 1" in text and "2 of 2 ready" in text and "Last exam: 2 questions" in text
        assert "Soft totals 100✓ 30!" in await read(user, "2")
        assert "Soft totals 82% 67% 1 of 2 Bo" in await read(user, "3")


@pytest.mark.parametrize("size", amount([SMALL], [SMALL, LARGE]))
@in_loop
async def test_names_stay_text(store, size):
    for odd in [*ODD_NAMES, "W" * 60, "王" * 60]:
        practise(store, odd, 0, 6, given=odd, mistake=odd, working=odd, question={"prompt": odd})
    async with at_the_table(name="[/]", size=size) as user:
        text = await read(user, "c")
        assert all(clean_name(odd) in text for odd in ODD_NAMES)
        for trainee in store.trainees():
            assert trainee.name[:9] in await read(user, "enter", "4")
            await read(user, "escape", "down")
        assert "[/]" in await read(user, "2", *["right"] * 8, "home", *["left"] * 8)
        assert "<b>x</b>, =1+1" in await read(user, "3")
        assert "<b>x</b>" in await read(user, "4")
        assert "✗ Gave [/]" in await read(user, "escape", "s", "4", "enter")


@in_loop
async def test_a_miss_of_every_skill_can_be_looked_at_again(store):
    house = load_house("h17")
    for skill in skills_for(house):
        asked = make_question(skill, 3, house, Random(skill))
        stored = {"question": asked.fields, "expected": asked.expected, "working": asked.working}
        ada = practise(
            store, "Ada", 0, 1, house=house, skill=skill, mistake="ace-kept-high", **stored
        )
    misses = list(attempts(store, ada, None))
    async with at_the_table() as user:
        await user.app.push_screen(MissPage(misses, len(misses) - 1))
        for miss in misses:
            text = await read(user, "right")
            assert " ".join(miss.working.split()) in text
            assert "cannot be shown" not in text and "larger window" not in text
