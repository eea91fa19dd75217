"""Nothing is clipped at 80x24. These draw the pictures directly, so they can try many."""

from pathlib import Path
from random import Random

import pytest

from blackjack.cards import cards
from blackjack.house import CLASSIC
from blackjack.house_file import BUILT_IN, GAMES, load_house
from blackjack.money import money
from tests.sweep import amount
from tests.trainer.drills.test_every_drill import round_of
from tests.trainer.tui.looking import assert_says, assert_shows_scene
from tests.trainer.tui.trainee import keys_for
from trainer.drills.from_log.questions import dealer_errors, dealt_again
from trainer.drills.registry import make_question, skills_for
from trainer.drills.scene import Scene, SceneHand, Seat, Wager
from trainer.session.results import Result
from trainer.tui.drawing import desk
from trainer.tui.drawing.cards import TINY, fanned
from trainer.tui.drawing.picture import above, runs, segments
from trainer.tui.drawing.rule_card import rule_card
from trainer.tui.drawing.table import table_picture

BETWEEN_BARS = 21  # the lines left by the top bar, the rail and the keys


def lines_of(picture, width, height):
    assert picture.fits(width, height)
    assert all(x >= 0 and y >= 0 for x, y, _ in runs(picture))
    return ["".join(part.text for part in line) for line in segments(picture, "black")]


def check(scene, house, height, width=80):
    assert_shows_scene(
        lines_of(table_picture(scene, house, width, height), width, height), scene, house
    )


def check_question(question):
    asking = above(desk.asking(question, "", (), 78))
    assert_says(lines_of(asking, 80, 10), question.prompt)
    for scene in (*question.frames, question.scene):
        check(scene, question.house, BETWEEN_BARS - asking.height)

    wrong = "0.50" if question.rack else keys_for(question, right=False)
    grade = question.grade(wrong) or question.grade(question.rack[0].short)
    missed = above(desk.missed(Result(question, grade, 1, 1), 78))
    assert_says(
        lines_of(missed, 80, 10), question.right_answer, question.working, grade.explanation
    )
    check(question.solution or question.scene, question.house, BETWEEN_BARS - missed.height)


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_skill_fits_asked_and_missed(name):
    house, rng = load_house(name), Random(name)
    for skill in skills_for(house):
        for level in amount((1, 3) if name == "h17" else (3,), (1, 3, 3)):
            check_question(make_question(skill, level, house, rng))


def test_hands_from_a_log_fit():
    errors = dealer_errors(Path("data/errors.csv"), CLASSIC, None)
    questions = dealt_again(errors, 2)
    assert len(questions) > 10
    for question in questions:
        check_question(question)


def hand(text, bet="127.50", **more):
    return SceneHand(cards(text), money(bet), **more)


@pytest.mark.parametrize(("width", "height"), [(80, 19), (80, 15), (100, 25), (140, 32), (300, 80)])
def test_a_hand_of_13_cards_fits_beside_a_long_dealers_hand(width, height):
    long = hand("AS AH AD AC AS AH 2S 2H 2D 2C 2S 2H 3D")
    dealer = cards("2C 2D 2H AS AH AD 4C AC 3C")
    check(Scene(dealer, (Seat(1, (long,)),)), CLASSIC, height, width)
    others = (Seat(number, (hand("10S 10H"),)) for number in range(2, 8))
    check(Scene(dealer, (Seat(1, (long,)), *others)), CLASSIC, height, width)


def test_seven_seats_that_have_all_split_and_insured_fit():
    split = hand("8S 3H 10D", double=money("127.50"), net=money(255)), hand("8H 10C", net=money(0))
    insured = (Wager("insurance", money(60), money(-60)),)
    seats = tuple(Seat(number, split, insured) for number in range(1, 8))
    check(Scene(cards("7S AH"), seats, turn=4), CLASSIC, 16)


def test_a_table_that_cannot_fit_keeps_the_seat_in_turn_and_says_so():
    four = (hand("2S 2H 3D 4C 5S 2D AC", net=money("127.50")),) * 4
    scene = Scene(cards("7S AH"), tuple(Seat(number, four) for number in range(1, 8)), turn=4)
    lines = lines_of(table_picture(scene, CLASSIC, 80, 12), 80, 12)
    assert_says(lines, "The other seats need a larger window.", "Seat 4")


@pytest.mark.parametrize("name", [*BUILT_IN, "data/houses/example.toml"])
def test_a_houses_rules_fit_beside_the_list(name):
    house = load_house(name)
    assert_says(lines_of(rule_card(house, 56, 22), 56, 22), "Limits", house.chips[-1].short)


def test_a_2_and_a_10_never_read_as_210():
    line = lines_of(fanned(cards("3S 4S 5H 2S 10H"), TINY, 80), 80, 2)[0]
    assert line.split() == ["3", "4", "5", "2", "10"]


@pytest.mark.parametrize("name", GAMES)
def test_the_end_of_a_round_of_seven_seats_fits_in_each_game(name):
    house, rng = load_house(name), Random(name)
    for level in (2, 3):
        for question in round_of(house, level, rng, seats=7)[-2:]:
            check_question(question)
