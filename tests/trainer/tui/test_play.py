"""Every drill and mode, played by keyboard at 80x24."""

import pytest
from textual import events

from blackjack.house_file import load_house
from blackjack.mistakes import EXPLANATIONS
from tests.trainer.store.records import practise
from tests.trainer.tui.looking import assert_says, assert_shows_scene
from tests.trainer.tui.trainee import at_the_table, keys_for, played
from trainer.drills.registry import method
from trainer.drills.skills import DRILLS
from trainer.session.flow import Phase
from trainer.session.sittings import Plan, start
from trainer.session.standard import Standard
from trainer.store import Store

RUSSIAN = str.maketrans("hs", "ры")


def look(trainee):
    question = trainee.question
    assert_shows_scene(trainee.lines, trainee.screen.felt.scene)
    assert_says(trainee.lines, question.prompt, "Esc")
    if trainee.screen.phase is Phase.MISSED:
        assert_says(trainee.lines, f"Right answer: {question.right_answer}", question.working)


@pytest.mark.parametrize("drill", [drill for drill in DRILLS if drill != "table"])
@played
async def test_a_drill_is_played_to_its_summary(drill):
    async with at_the_table(house="h17", drill=drill, level=3, questions=6) as trainee:
        asked = await trainee.play(miss_every=3, look=lambda: look(trainee))
        assert "4 of 6 right" in trainee.text
        stored = [(one.drill, one.expected, one.correct) for one in trainee.stored]
        assert stored == [(drill, one.expected, n % 3 != 0) for n, one in enumerate(asked, 1)]


def seed_with_a_split(house):
    with Store.open() as store:
        scout = store.get_or_add_trainee("Scout")
        for seed in range(100):
            run = start(
                store,
                scout,
                load_house(house),
                Plan(drill="table", level=3, seats=7, seed=seed, questions=1),
            )
            while question := run.next_question():
                if any(len(seat.hands) > 1 for seat in question.scene.seats):
                    return seed
    raise AssertionError("no split in 100 rounds")


@pytest.mark.parametrize("house", ["classic", "h17"])
@played
async def test_a_round_of_seven_seats_with_a_split(house):
    plan = {"drill": "table", "level": 3, "seats": 7, "questions": 1}
    async with at_the_table(house=house, seed=seed_with_a_split(house), **plan) as trainee:
        asked = await trainee.play(miss_every=9, look=lambda: look(trainee))
        hands = [len(seat.hands) for seat in asked[-1].scene.seats]
        assert len(hands) == 7
        assert max(hands) > 1
        assert len(trainee.stored) == len(asked)
        # Each answer took one second.
        assert f"at {round(sum(hands) * 3600 / len(asked))} hands an hour" in trainee.text


@played
async def test_mixed_practice_moves_between_drills():
    with Store.open() as store:
        practise(store, "Ada")
    async with at_the_table(mode="practice", questions=12) as trainee:
        asked = await trainee.play(look=lambda: look(trainee))
        assert len({question.drill for question in asked}) > 3
        assert "12 of 12 right" in trainee.text


@played
async def test_a_sprint_ends_on_the_clock_and_its_best_is_kept():
    async with at_the_table(drill="dealer", mode="sprint") as trainee:
        for _ in range(3):
            await trainee.answer(after=5)
        assert "45 s left" in trainee.text
        await trainee.press("question_mark")
        assert trainee.at == "Play"
        trainee.now += 60
        await trainee.until(lambda: trainee.at == "SummaryScreen")
        await trainee.press("h", "enter", "space")  # an answer that came too late
        assert "Score 3: a personal best" in trainee.text
        await trainee.press("g")
        assert "score 0, best 3" in trainee.text


@pytest.mark.parametrize(
    ("miss_every", "verdict"), [(0, "Passed: 9 of 9"), (2, "Not passed: 5 of 9")]
)
@played
async def test_an_exam_gives_nothing_away_until_the_end(miss_every, verdict):
    def no_marks():
        assert not {"✓", "✗"} & set(trainee.text)

    async with at_the_table(standard=Standard(questions=9), level=1, questions=2) as trainee:
        await trainee.press("e")
        assert "9 questions at level 3" in trainee.text
        await trainee.press("enter", "question_mark")
        await trainee.play(miss_every, no_marks)
        assert verdict in trainee.text
        await trainee.press("escape")
        assert trainee.at == "Home"


@played
async def test_an_exam_cannot_be_paused_and_leaving_abandons_it():
    async with at_the_table(mode="exam", drill="dealer") as trainee:
        question = trainee.question
        await trainee.press("escape", "enter", after=10)
        assert trainee.question is question
        await trainee.answer()
        assert trainee.stored[0].milliseconds == 21_000
        await trainee.press("escape", "e")
        assert "Abandoned after 1 of 50" in trainee.text


@played
async def test_a_miss_names_the_mistake_and_outlasts_habit():
    async with at_the_table(drill="payouts", level=2) as trainee:
        while trainee.question.skill != "natural-odd-bet":
            await trainee.answer()
        question = trainee.question
        await trainee.type(question.scene.seats[0].hands[0].bet.short)
        await trainee.press("space", after=0.1)
        await trainee.press("enter", "enter", "5")
        assert trainee.question is question
        assert f"Question {len(trainee.stored)} " in trainee.text
        assert_says(trainee.lines, question.working, EXPLANATIONS["natural-paid-even"])
        await trainee.press("space")
        assert trainee.question is not question
        await trainee.press("escape", "e", "m")
        assert_says(trainee.lines, "Miss 1 of 1", question.working)


@pytest.mark.parametrize("key", ["escape", "question_mark"])
@played
async def test_a_pause_or_help_hides_the_cards_and_deals_anew(key):
    async with at_the_table(drill="outcomes") as trainee:
        question = trainee.question
        await trainee.press(key)
        assert question.prompt not in trainee.text
        await trainee.press("enter", after=600)
        assert trainee.question.scene != question.scene
        await trainee.answer(after=1.5)
        assert [one.milliseconds for one in trainee.stored] == [1500]


@pytest.mark.parametrize("house", ["classic", "h17"])
@played
async def test_the_method_of_each_drill_can_be_read_in_full(house):
    async with at_the_table(house=house) as trainee:
        await trainee.press("d")
        for drill in DRILLS:
            await trainee.press("question_mark")
            assert_says(trainee.lines, *method(drill, trainee.app.visit.house.rules))
            await trainee.press("escape", "down")


@played
async def test_time_runs_from_the_last_card(monkeypatch):
    async with at_the_table(drill="totals") as trainee:
        show = trainee.screen.felt.show

        def slowly(*args, **kwargs):
            trainee.now += 7 * (trainee.screen.phase is Phase.DEALING)
            show(*args, **kwargs)

        monkeypatch.setattr(trainee.screen.felt, "show", slowly)
        while not trainee.question.frames or not trainee.stored:
            await trainee.answer()
        await trainee.answer(after=2)
        assert trainee.stored[-1].milliseconds == 2000


@pytest.mark.parametrize("drill", ["totals", "payouts", "dealer", "spot"])
@played
async def test_nonsense_is_not_graded(drill):
    async with at_the_table(drill=drill) as trainee:
        question = trainee.question
        for text in ("", "[/]", "zzz", "%" * 60, "名前", "-", "\\"):
            await trainee.type(text)
        await trainee.press("f5", "tab", "up", "ctrl+z", "backspace")
        assert trainee.question is question
        assert not trainee.stored
        await trainee.answer()
        assert [one.correct for one in trainee.stored] == [True]


@played
async def test_a_paste_is_typed_but_never_answers():
    async with at_the_table(drill="payouts") as trainee:
        trainee.app.post_message(events.Paste("[/]\x1b[2J 12\n" * 100_000))
        await trainee.settle()
        assert "[/]" in trainee.text
        assert "\x1b" not in trainee.text
        await trainee.press("ctrl+u")
        trainee.app.post_message(events.Paste(f"${trainee.question.expected}\n"))
        await trainee.settle()
        assert not trainee.stored
        await trainee.press("enter")
        assert [one.correct for one in trainee.stored] == [True]


@played
async def test_a_held_key_answers_one_question(monkeypatch):
    # The wait for a second repeat is on the real clock, which a busy machine would let run out.
    monkeypatch.setattr("trainer.tui.screens.play.REPEAT_SECONDS", 60)
    async with at_the_table(drill="dealer", mode="exam") as trainee:
        await trainee.press("h")
        await trainee.press("h", after=0.5)
        await trainee.press(*"h" * 30, after=0.03)
        assert len(trainee.stored) == 1
        assert not trainee.screen._unsure
        await trainee.press("h")
        assert len(trainee.stored) == 2


@played
async def test_the_same_key_twice_in_quick_succession_answers_twice():
    async with at_the_table(drill="dealer", mode="exam") as trainee:
        await trainee.press("h", "h", after=0.4)
        await trainee.until(lambda: len(trainee.stored) == 2)
        assert trainee.stored[1].milliseconds == 400


@played
async def test_a_russian_layout_and_caps_lock_answer():
    async with at_the_table(drill="dealer") as trainee:
        for spell in (
            str.upper,
            lambda key: key.translate(RUSSIAN),
            lambda key: key.translate(RUSSIAN).upper(),
        ):
            await trainee.press(spell(keys_for(trainee.question)))
        await trainee.press("escape", "у")
        assert "3 of 3 right" in trainee.text


@played
async def test_resizing_keeps_the_question_and_what_was_typed():
    async with at_the_table(drill="payouts") as trainee:
        question = trainee.question
        await trainee.type(question.expected, enter=False)
        for size in ((140, 40), (81, 25), (250, 70), (80, 24)):
            await trainee.resize(*size)
            assert trainee.question is question
            look(trainee)
        await trainee.press("enter")
        assert [one.correct for one in trainee.stored] == [True]


@played
async def test_too_small_a_window_says_so_and_takes_no_answers():
    async with at_the_table(drill="dealer") as trainee:
        await trainee.resize(60, 20)
        assert "too small: 60×20" in trainee.text
        await trainee.resize(3, 1)
        await trainee.press("h")
        await trainee.resize(80, 24)
        look(trainee)
        await trainee.answer()
        assert len(trainee.stored) == 1


@pytest.mark.parametrize("key", ["ctrl+q", "ctrl+c"])
@played
async def test_quitting_mid_question_keeps_every_answer(key):
    async with at_the_table(drill="totals") as trainee:
        await trainee.answer()
        await trainee.answer()
        await trainee.type("1", enter=False)
        await trainee.press(key)
        assert trainee.app.return_code == 0
        assert len(trainee.stored) == 2


@played
async def test_an_answer_that_cannot_be_saved_can_be_tried_again():
    async with at_the_table(drill="dealer") as trainee:
        with trainee.app.visit.store.connection.reading() as db:
            pass
        db.execute("PRAGMA query_only = 1")
        await trainee.answer(after=1.25)
        assert "This answer is not saved yet" in trainee.text
        db.execute("PRAGMA query_only = 0")
        await trainee.press("r")
        assert [(one.correct, one.milliseconds) for one in trainee.stored] == [(True, 1250)]
        assert "Question 2" in trainee.text


@played
async def test_the_mouse_answers_by_button_seat_and_chip():
    async with at_the_table(drill="dealer") as trainee:
        await trainee.click(f"  {trainee.question.expected} ")
    async with at_the_table(drill="table", seats=3) as trainee:
        await trainee.click("Seat 1")
    async with at_the_table(drill="chips") as trainee:
        while not trainee.question.rack:
            await trainee.answer()
        await trainee.click("key 8")
        await trainee.click("put one back")
        for key in keys_for(trainee.question):
            await trainee.click(f"key {key}")
        await trainee.click("done")
        assert {one.drill for one in trainee.stored} == {"dealer", "table", "chips"}
        assert all(one.correct for one in trainee.stored)
        assert trainee.stored[-1].skill.startswith("build")


@played
async def test_a_mock_exam_is_still_a_mock_when_sat_again():
    async with at_the_table(mode="exam", questions=1) as trainee:
        await trainee.play()
        await trainee.press("g")
        await trainee.play()
        await trainee.press("escape")
        exams = trainee.app.visit.store.sittings(trainee.app.visit.trainee, "exam")
        assert [(exam.passed, exam.mock) for exam in exams] == [(True, True)] * 2
        assert "ready" not in trainee.text.replace("Who is ready", "")
