"""From first start to a passed exam, nothing is asked before it is taught, and all of it is true."""

import re
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from blackjack.actions import Action, refusal
from blackjack.cards import cards
from blackjack.dealer import must_draw
from blackjack.hand import Total, standing, total
from blackjack.money import money
from blackjack.settlement import natural_pay
from tests.houses import random_house
from tests.sweep import amount
from tests.trainer.course.student import HOUSES, SWEEP, go_through, learn, questions, sit, visit_of
from tests.trainer.drills import referee
from tests.trainer.pupils import perfect, wrong
from trainer.course import lessons
from trainer.course.lessons import Page
from trainer.course.units import units_for
from trainer.drills.registry import skills_for
from trainer.drills.skills import skill_title
from trainer.session.flow import Phase
from trainer.store import Store

# Each word of the trade as a question may use it, and what a page says when it explains it.
# The list is kept apart from the course, so that it does not simply agree with it.
WORDS = {
    r"\btotal": "added up are its total",
    r"\bbust": "it is bust",
    r"\bbj\b": "bj for short",
    r"7/17": "also written 7/17",
    r"\bace\b": r"the ace \(A\)",
    r"ten-value": "are called ten-values",
    r"\bsoft\b": "counts 11 is soft",
    r"\bhard\b": "other hand is hard",
    r"blackjack": "is a blackjack",
    r"\bseat\b": "Each player has a seat",
    r"\bshoe\b": "the shoe, a box",
    r"up card|dealer up": "(is the|called an) up card",
    r"down card|dealer down|hole card": "down card, or hole card",
    r"\bhits?\b": "To hit is",
    r"\bstands?\b": "To stand is",
    r"\bdoubl": "To double is",
    r"\bsplit": "To split is",
    r"\bsurrender": "To surrender is",
    r"\brescue": "A rescue is",
    r"\bswitch": "may swap",
    r"\blammer": "A lammer is",
    r"\bbonus": "called bonus hands",
    r"\blive\b": "A live hand is",
    r"\bstake\b": "is its stake",
    r"\bpush": "it is a push",
    r"\bsettl": "To settle a bet is",
    r"\brack\b": "The rack is",
    r"\blimits\b": "limits are the bets",
    r"\d:\d": "The odds say",
    r"\binsur": "Insurance is a separate bet",
    r"even money": "1:1, or even money",
    r"takes? even money": "Taking even money is",
    r"discards": "Used cards are the discards",
    r"\bcheck\b": "To check is|check, or look at|check, which is",
    r"side bet": "A side bet is",
    r"\bflush\b": "or a flush",
    r"\bstraight\b": "A straight is",
    r"\btoke": "A toke is",
    r"buys? in|buy-in": "A buy-in is",
    r"colours? up|colour-up": "colours up, which is",
    r"\bconversion": "A conversion",
    r"the floor\b": "The floor is",
    r"\bcapped|pinched": "is capped if",
    r"\bburn": "burn it: ",
    r"checks play": "Checks is a dealer's word for chips",
    r"\bcut\b": "cut them: set them out",
    r"\bsuited\b": "Suited cards",
}


@pytest.fixture
def store():
    with Store.open() as opened:
        # These tests give thousands of answers, and none of them is about a crash.
        opened.connection._db.execute("PRAGMA synchronous = OFF")
        yield opened


def words_in(question):
    scene = question.scene
    shown = [hand.label for seat in scene.seats for hand in seat.hands]
    labels = [choice.label for choice in question.choices]
    parts = [question.prompt, question.right_answer, question.working, question.hint, scene.caption]
    return " ".join([*parts, *labels, *shown]).lower()


class Notebook:
    """What a student has been told so far."""

    def __init__(self):
        self.explained, self.examples = set(), set()

    def follow(self, met):
        for one in met:
            if isinstance(one, Page):
                text = " ".join(one.paragraphs)
                self.explained |= {word for word, told in WORDS.items() if re.search(told, text)}
                self.examples |= {one.title} if one.answer else set()
            else:
                self.check(one[0])

    def unknown_in(self, text):
        return [word for word in WORDS.keys() - self.explained if re.search(word, text.lower())]

    def check(self, question):
        assert f"Example: {skill_title(question.skill)}" in self.examples, question.skill
        text = f"{skill_title(question.skill)} {words_in(question)}"
        assert not self.unknown_in(text), text
        if any(card.is_ace for card in question.scene.all_cards):
            assert r"\bsoft\b" in self.explained, question.scene
        assert question.expected == referee.answer(question)


SOME_HOUSES = ["h17", "european", "spanish-21", "switch", "pontoon", "random-1"]


@pytest.mark.parametrize("name", HOUSES if SWEEP else amount(SOME_HOUSES, HOUSES))
def test_nothing_is_asked_before_it_is_taught_from_first_start_to_a_passed_exam(store, name):
    visit, notebook = visit_of(store, HOUSES[name]), Notebook()
    while step := visit.course().next:
        notebook.follow(learn(visit, step.unit.name))
        assert visit.course().step(step.unit.name).done
        # At the top level too, which is where a skill borrows most from the others.
        notebook.follow(sit(visit, replace(visit.plan, level=3, questions=4))[0])
        notebook.follow(sit(visit, visit.plan_for("today"), most=2)[0])
    met, summary = sit(visit, replace(visit.exam_plan, seed=None))
    notebook.follow(met)
    assert summary.passed and visit.course().skills == skills_for(HOUSES[name])


def test_the_notebook_objects_to_a_unit_taken_out_of_turn(store):
    with pytest.raises(AssertionError):
        Notebook().follow(learn(visit_of(store), "results"))


@pytest.mark.parametrize("name", HOUSES)
def test_each_skill_is_taught_once_with_an_example_that_the_referee_agrees_with(name):
    house = HOUSES[name]
    parts = [part for unit in units_for(house) for part in unit.parts]
    assert sorted(skill for part in parts for skill in part.skills) == sorted(skills_for(house))
    assert all(part.rules for part in parts)
    for skill in skills_for(house):
        worked = lessons.example(skill, house, Random(2))
        assert worked.expected == referee.answer(worked)
        assert lessons.example_pages(worked)[-1].answer == worked.right_answer


@pytest.mark.parametrize("seed", range(25))
def test_what_the_lessons_say_is_what_the_engine_does(seed):
    house = [*HOUSES.values(), *(random_house(Random(100 + n)) for n in range(seed + 1))][seed]
    said = " ".join(rule for unit in units_for(house) for part in unit.parts for rule in part.rules)
    assert ("this one hits it" in said) == must_draw(Total(17, soft=True), house)
    assert ("this one stands on it" in said) != must_draw(Total(17, soft=True), house)
    low, high = map(int, re.search(r"Hit on (\d+) or less, and stand on hard (\d+)", said).groups())
    assert must_draw(Total(low), house) and not must_draw(Total(high), house)
    assert re.search(r"A and 6 is (soft \d+)", said)[1] == str(total(cards("A 6")))
    assert ("K and Q is a pair" in said) == (not refusal(Action.SPLIT, cards("K Q"), house))
    assert ("A card from 2 to 10" in said) == any(card.rank == "10" for card in house.cards)
    to, one = map(int, re.search(r"A blackjack pays (\d+):(\d+)", said).groups())
    assert Fraction(to, one) == house.blackjack_pays
    for bet, paid in re.findall(r"A bet of ([\d.]+) is paid ([\d.]+)\.", said):
        assert natural_pay(money(bet), house) == money(paid)
    assert ("you take half the bet" in said) == ("surrender-half" in skills_for(house))
    assert ("To check is" in said) == (house.hole_card and not house.dealer_exposed)


def test_help_fades_and_a_miss_brings_it_back(store):
    visit = visit_of(store)
    helps = [len(" ".join(one[1])) for one in learn(visit, "cards") if type(one) is tuple]
    assert helps[0] > helps[1] > 0 and helps[2:] == [0, 0, 0, 0]

    marks = iter([perfect, perfect, wrong])
    met, summary = sit(visit, visit.plan_for("learn", "cards"), lambda q: next(marks, perfect)(q))
    helped = [bool(one[1]) for one in met if type(one) is tuple]
    assert helped == [True, True, False, True, False, False, False, False]
    assert summary.next_unit == "soft-hands"


def test_a_unit_is_not_learnt_by_leaving_it_or_by_missing_everything(store):
    visit = visit_of(store)
    sit(visit, visit.plan_for("learn"), most=5)
    met, summary = sit(visit, visit.plan_for("learn"), wrong, most=40)
    assert len(questions(met)) == 40 and summary.next_unit is None
    assert visit.course().next.unit.name == "cards" and not visit.course().skills


def test_pages_turn_both_ways_and_can_be_read_again_from_a_question(store):
    visit = visit_of(store)
    flow = visit.begin(visit.plan_for("learn"))
    flow.go_on()
    first = flow.page
    for by in (1, -1, -1):
        flow.turn_page(by)
    assert flow.page == first and flow.answer("17") is None
    go_through(flow, most=2)
    while flow.phase is Phase.READING:
        flow.turn_page()
    assert flow.read_again() and flow.page.title == "What cards are worth"
    assert len(questions(go_through(flow))) == 4 and flow.finish().next_unit


def parts_of(name, unit):
    return next(one.parts for one in units_for(HOUSES[name]) if one.name == unit)


def said_in(name, unit):
    return " ".join(rule for part in parts_of(name, unit) for rule in part.rules)


# The page that opens `choices` names what the pages after it explain.
NAMED_AHEAD = {r"\bdoubl", r"\bsplit", r"\bsurrender", r"\bswitch"}


@pytest.mark.parametrize("name", HOUSES)
def test_no_rule_uses_a_word_that_only_a_later_part_explains(name):
    notebook, early = Notebook(), []
    for part in (part for unit in units_for(HOUSES[name]) for part in unit.parts):
        notebook.follow([Page(part.title, None, part.rules)])
        unknown = set(notebook.unknown_in(" ".join(part.rules)))
        if unknown := unknown - (NAMED_AHEAD if part.title == "The players' turn" else set()):
            early.append((part.title, unknown))
    assert not early


@pytest.mark.parametrize("name", HOUSES)
def test_the_pages_fit_the_game(name):
    house, opening = HOUSES[name], parts_of(name, "choices")[0]
    for unit in ("cards", "deal"):
        assert ("The 10s are taken out" in said_in(name, unit)) == (house.deck == "spanish")
    assert ("surrender" in " ".join(opening.rules)) == (house.surrender != "none")
    assert {len(seat.hands) for seat in opening.scene.seats} == {1 + house.switch}
    for part in parts_of(name, "choices"):
        if part.title == "Hands that win at once":
            hands = [seat.hands[0] for seat in part.scene.seats]
            won = [standing(hand.cards, house=house).won for hand in hands]
            assert any(won) and won == ["has won" in hand.caption for hand in hands]
    for seed in range(5) if house.double_cards == 2 else ():
        scene = lessons.example("double-request", house, Random(seed)).scene
        assert len(scene.seats[0].hands[scene.turn_hand].cards) == 2


def test_spanish_21_keeps_its_bonus_names_until_it_explains_them():
    assert "Super Bonus" not in said_in("spanish-21", "choices")
    assert (
        '"Super Bonus" pays 2:1. It needs just the cards 7-7-7, all the cards to be of one suit and'
        " an up card of 7." in said_in("spanish-21", "paying")
    )


@pytest.mark.parametrize("unit", ["soft-hands", "irregularities"])
def test_after_misses_the_rule_is_beside_the_question_or_its_pages_come_back(store, unit):
    visit, rule = visit_of(store), parts_of("h17", unit)[0].rules[0]
    met, _ = sit(visit, visit.plan_for("learn", unit), wrong, most=3)
    assert sum(rule in one.paragraphs for one in met if isinstance(one, Page)) > 1
    assert unit != "soft-hands" or all(rule in one[1] for one in met if type(one) is tuple)


def test_a_unit_left_halfway_goes_on_from_there_and_still_asks_every_skill_unaided(store):
    visit = visit_of(store)
    sit(visit, visit.plan_for("learn", "choices"), most=4)
    elsewhere, _ = sit(
        other := visit_of(store, "european"), other.plan_for("learn", "choices"), most=1
    )
    assert elsewhere[0].title == "The players' turn"
    met = learn(visit, "choices")
    titles = [one.title for one in met if isinstance(one, Page)]
    assert titles[:2] == ["Where you left off", "Hitting and standing"]
    unaided = {one[0].skill for one in met if type(one) is tuple and not one[1]}
    assert unaided == set(visit.course().step("choices").unit.skills)
    assert learn(visit, "choices")[0].title == "The players' turn"


def test_the_first_lesson_keeps_the_suits_together_and_its_hint_is_only_an_example():
    with Store.open() as store:
        visit = visit_of(store)
        met = learn(visit, units_for(HOUSES["h17"])[0].name)
    assert any("♠\xa0♥\xa0♦\xa0♣" in " ".join(one.paragraphs) for one in met if type(one) is Page)
    hints = [sentence for one in met if type(one) is tuple for sentence in one[1]]
    assert any(hint.startswith("For example: ") for hint in hints)
