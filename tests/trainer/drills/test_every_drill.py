"""What must hold of every question. Set UPCARD_QUESTIONS=2000 for the long run."""

import json
import os
from collections import Counter
from functools import partial
from itertools import islice
from random import Random

import pytest

from blackjack.house_file import STANDARD, load_house
from blackjack.mistakes import EXPLANATIONS
from tests.blackjack.floor.houses import with_floor, with_random_floor
from tests.houses import house, random_house
from tests.sweep import amount
from tests.test_docs import missing, page
from tests.trainer import pupils
from tests.trainer.drills import referee
from tests.trainer.drills.must_bring_up import cases_in, cases_wanted
from trainer.drills.maker import made
from trainer.drills.question import Question
from trainer.drills.registry import drills_for, make_question, method, skills_for
from trainer.drills.scene import scene_fields, scene_from_fields
from trainer.drills.skills import DRILLS, LEVELS, SKILLS
from trainer.drills.table import whole_round
from trainer.session.exam import in_rotation

COUNT = int(os.environ.get("UPCARD_QUESTIONS", 0))
USUAL_COUNTS = {"spot": 60, "table": 40, "side-bets": 450}
RUSSIAN = str.maketrans("qwertyuiopasdfghjklzxcvbnm/", "йцукенгшщзфывапролдячсмить.")
ODD_HOUSES = {
    "one deck": house(base="h17", decks=1, max_hands=8, resplit_aces=True),
    "no small chips": house(base="h17", chips=(25, 100, 500)),
    "narrow limits": house(base="six-five", min_bet=15, max_bet=20),
    "one bet only": house(min_bet=7, max_bet=7),
    "high limit": house(base="h17", min_bet=5000, chips=(500, 1000, 5000, 25000), round_to=500),
    "pennies": house(chips=("0.05", "0.25", 1), round_to="0.05", max_bet=5),
    "no split": house(base="european", max_hands=1, double_on="10-11"),
    "one chip": house(chips=(5,), round_to=5, rounding="up"),
    "large notes": with_floor(notes=(200, 500), approve_cash_from=50_000),
    "no tokes": with_floor(tokes="none"),
}


def questions(rules, drill, level, count):
    rng = Random(f"{rules.name} {drill} {level}")
    for skill in islice(in_rotation(skills_for(rules, drill), rng), count):
        yield make_question(skill, level, rules, rng)


def round_of(rules, level, rng, seats=None):
    steps = made(partial(whole_round, seats=seats), rules, level, rng)
    return [Question.of(ask, skill, level, rules) for skill, ask in steps]


def spellings(question):
    right = question.expected
    if question.choices:
        key = pupils.perfect(question)
        return [key, key.upper(), key.translate(RUSSIAN), right]
    if question.rack:
        chips = pupils.perfect(question).split()
        return [" ".join(chips), " + ".join(reversed(chips))]
    if "." in right:
        short = right.rstrip("0").rstrip(".")
        return [
            right,
            short,
            right.replace(".", ","),
            question.house.currency + right,
            f" {short} ",
        ]
    if question.code != "total":
        return [right, f" {right} "]
    points, soft, natural = referee.marked_count(question)
    pushes = points == 22 and not question.scene.turn and question.house.dealer_22 == "push"
    words = [f"{points - 10}/{points}", f"soft {points}"] * soft
    words += ["bust", "too many", "break"] * (points > 21 and not pushes) + ["bj", "BJ"] * natural
    return [right, *words, *(word.translate(RUSSIAN) for word in words)]


def check(question):
    assert question.expected == referee.answer(question)
    referee.check_legal(question)
    for text in spellings(question):
        assert question.grade(text).correct, text
    missed = question.grade(pupils.wrong(question))
    assert not missed.correct and missed.mistake in (None, *EXPLANATIONS)
    assert question.grade("") is None and question.grade("what?") is None
    assert question.working[0] == question.working[0].upper()
    if "." in question.expected:
        assert referee.can_pay(referee.hundredths(question.expected), question.house.chips)
    for seat in question.scene.seats:
        for bet in (*seat.hands, *seat.wagers):
            assert referee.can_pay(bet.net or 0, question.house.chips)


def check_all(asked):
    for question in asked:
        try:
            check(question)
        except Exception as error:
            error.add_note(f"{question.skill} in {question.house}: {question.fields}")
            raise


def houses_for(drill):
    """Two unlike houses, and all four for the drill that asks what a blackjack pays."""
    return STANDARD if COUNT or drill == "payouts" else amount(("h17", "european"), STANDARD)


@pytest.mark.parametrize(("drill", "name"), [(d, name) for d in DRILLS for name in houses_for(d)])
def test_questions_are_right_legal_balanced_and_bring_up_every_case(drill, name):
    rules = load_house(name)
    if drill == "side-bets" and name in ("classic", "european"):
        assert drill not in drills_for(rules)
        return
    for level in LEVELS:
        asked = list(questions(rules, drill, level, COUNT or USUAL_COUNTS.get(drill, 300)))
        assert max(Counter(one.expected for one in asked).values()) <= 0.6 * len(asked)
        if drill == "table":
            rng = Random(level)
            steps = [one for _ in range(COUNT // 20 or 15) for one in round_of(rules, level, rng)]
            assert max(Counter(one.expected for one in steps).values()) <= 0.6 * len(steps)
            asked += steps
        check_all(asked)
        assert set(cases_wanted(drill, rules)) - cases_in(asked) == set(), level


@pytest.mark.parametrize("name", [*ODD_HOUSES, *range(COUNT // 10 or amount(3, 12))])
def test_every_skill_that_a_house_offers_can_be_asked_there(name):
    rng = Random(str(name))
    rules = ODD_HOUSES.get(name) or with_random_floor(random_house(rng), rng)
    for level in LEVELS:
        check_all(make_question(skill, level, rules, rng) for skill in skills_for(rules))
        check_all(round_of(rules, level, rng))


def test_a_house_whose_chips_make_no_bet_still_has_the_drills_without_money():
    rules = house(min_bet=7, max_bet=8, chips=(5,))
    assert drills_for(rules) == ("totals", "dealer", "requests", "chips", "cash", "calls")
    check_all(make_question(skill, 2, rules, Random(1)) for skill in skills_for(rules))


def test_a_house_is_asked_only_what_can_arise_there():
    had = {name: set(skills_for(load_house(name))) for name in STANDARD}
    lacks = {name: set.union(*had.values()) - skills for name, skills in had.items()}
    side_bets = {"perfect-pairs", "21-plus-3", "lucky-ladies", "table-side-bets"}
    assert lacks == {
        "classic": side_bets,
        "h17": set(),
        "six-five": {"even-money", "surrender-half"},
        "european": {"surrender-half", *side_bets},
    }
    assert "bet-request" not in set.union(*had.values())


@pytest.mark.parametrize("name", ["classic", "six-five"])
def test_no_skill_keeps_to_a_few_amounts(name):
    rules, rng = load_house(name), Random(name)
    for skill in (*skills_for(rules, "payouts"), *skills_for(rules, "chips"), "hard-total"):
        for level in LEVELS:
            answers = {make_question(skill, level, rules, rng).expected for _ in range(25)}
            assert len(answers) >= 5, (skill, level, answers)


def test_a_surrender_is_taken_with_the_down_card_still_down():
    rules, rng = load_house("h17"), Random(1)
    for _ in range(20):
        scene = make_question("surrender-half", 2, rules, rng).scene
        assert [str(card) for card in scene.dealer] == ["?", str(scene.up)]
        assert bool(scene.dealer_caption) == (referee.pips(scene.up) in (1, 10))


@pytest.mark.parametrize("drill", ["totals", "dealer", "outcomes", "chips", "spot"])
def test_higher_levels_are_longer_and_have_longer_targets(drill):
    efforts = [
        sum(one.effort for one in questions(load_house("h17"), drill, level, 42))
        for level in LEVELS
    ]
    assert efforts[0] < efforts[1] < efforts[2]


def test_bets_go_from_round_to_odd():
    def share_of_fives(level):
        asked = questions(load_house("classic"), "outcomes", level, 200)
        return sum(one.scene.seats[0].hands[0].bet % 500 == 0 for one in asked) / 200

    assert share_of_fives(1) == 1 > share_of_fives(2) > 0.5 > share_of_fives(3)


def test_a_stored_question_gives_its_felt_back():
    for drill in DRILLS:
        for question in questions(load_house("h17"), drill, 3, 20):
            stored = json.loads(json.dumps(question.fields))
            shown = scene_from_fields(stored)
            assert (shown.dealer, shown.seats, shown.stacks) == (
                question.scene.dealer,
                question.scene.seats,
                question.scene.stacks,
            )
            assert scene_fields(shown) == scene_fields(question.scene)


@pytest.mark.parametrize("fields", [{"player_cards": "14H"}, {"rows": 3}, {"bet": [], "seat": "x"}])
def test_a_stored_question_that_cannot_be_read_says_so(fields):
    assert scene_from_fields(fields).caption == "This question cannot be shown."


@pytest.mark.parametrize(
    ("drill", "name", "words"),
    [
        ("totals", "classic", "Count every ace as 1"),
        ("dealer", "classic", "stands on soft 17"),
        ("dealer", "h17", "draws to soft 17"),
        ("payouts", "classic", "each green 25 pays 37.50"),
        ("payouts", "six-five", "each green 25 pays 30"),
        ("outcomes", "classic", "a player's bust loses even when the dealer busts too"),
        ("requests", "european", "Double on hard 9-11 only"),
        ("requests", "six-five", "There is no surrender"),
        ("requests", "classic", "A double may not be for less"),
        ("chips", "classic", "0.50, 1, 2.50, 5, 25, 100, 500, 1000"),
        ("side-bets", "h17", "a coloured pair (12:1)"),
        ("cash", "classic", "piles of four: 0.50, 2.50, 25, 500"),
        ("calls", "classic", "To hit, a player scrapes the cards"),
        ("calls", "h17", "To hit, a player taps the felt"),
        ("irregularities", "classic", "face up in the shoe, burn it"),
        ("spot", "classic", "At most one is wrong"),
        ("table", "classic", "With an ace or a ten-value up, check the down card"),
        ("table", "european", "yours face up, then their second cards"),
    ],
)
def test_the_method_is_the_houses_own(drill, name, words):
    assert words in " ".join(method(drill, load_house(name)))


def test_the_docs_list_every_drill_and_skill():
    assert missing(DRILLS, page("drills")) + missing(SKILLS, page("skills")) == []
