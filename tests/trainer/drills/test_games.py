"""The drills under each variant game. UPCARD_QUESTIONS scales these up too."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from blackjack.actions import Action
from blackjack.cards import cards
from blackjack.house_file import GAMES, house_from_toml, load_house
from blackjack.money import money
from blackjack.side_bets import built_in_side_bets, fits_the_game
from tests.blackjack.games import random_game
from tests.blackjack.speak import deal
from tests.houses import house
from tests.trainer.drills import referee
from tests.trainer.drills.test_every_drill import COUNT, check_all, round_of
from trainer.drills.asking import line_in_turn
from trainer.drills.outcomes import ask_outcome
from trainer.drills.payouts import ask_payout
from trainer.drills.registry import make_question, method, skills_for
from trainer.drills.scene import Scene, SceneHand, Seat, box_of, scene_from_fields, seat_of
from trainer.drills.skills import LEVELS, SKILLS, side_bet_skill
from trainer.drills.table_steps import round_steps
from trainer.drills.totals import ask_total

HOUSES = {name: load_house(name) for name in GAMES} | {"charlie": house(charlie=5)}
OWN_BETS = house_from_toml("""
base = "h17"
[side_bets.red_flush]
title = "Red Flush"
cards = "first-two+up"
lines = [{ name = "hearts", suits = "hearts", pays = 20 }, { name = "red", suits = "red", pays = "5:2" }]
[side_bets.stiff]
title = "Six Up"
lines = [{ name = "bust", cards = "dealer", total = [22, 26], up = "6", pays = 9 }]
""")
OWN_SKILLS = {
    "spanish-21": "bonus-payout rescue-cost bonus-outcome tie-outcome rescue-request match-the-dealer spot-game-rule",
    "free-bet": "side-bet-draw lammer-payout dealer-22 free-request pot-of-gold push-22 spot-game-rule",
    "switch": "switch-total dealer-22 switch-outcome switch-request super-match spot-game-rule",
    "double-exposure": "tie-outcome spot-game-rule",
    "pontoon": "doubled-ace bonus-payout rescue-cost bonus-outcome tie-outcome rescue-request spot-game-rule",
    "super-fun-21": "bonus-payout rescue-cost bonus-outcome tie-outcome rescue-request spot-game-rule",
    "charlie": "bonus-outcome spot-game-rule",
}  # fmt: skip


def asked(skill, rules, count):
    rng = Random(f"{skill} {rules.name}")
    return [make_question(skill, LEVELS[n % 3], rules, rng) for n in range(count)]


@pytest.mark.parametrize("name", HOUSES)
def test_the_referee_agrees_with_every_skill_and_whole_rounds(name):
    rules, rng = HOUSES[name], Random(name)
    for skill in skills_for(rules):
        check_all(asked(skill, rules, COUNT // 10 or 3))
    for number in range(COUNT // 5 or 9):
        check_all(round_of(rules, LEVELS[number % 3], rng))


@pytest.mark.parametrize("name", HOUSES)
def test_a_game_has_skills_for_what_it_changes_and_no_fixed_answer_passes_them(name):
    rules = HOUSES[name]
    own = [skill for skill in skills_for(rules) if skill not in skills_for(load_house("h17"))]
    assert set(own) == set(OWN_SKILLS[name].split())
    for skill in own:
        questions = asked(skill, rules, 15 if skill == "spot-game-rule" else 40)
        check_all(questions)
        assert max(Counter(one.expected for one in questions).values()) <= 0.75 * len(questions)
        for one in questions:
            assert scene_from_fields(one.fields).seats == one.scene.seats


@pytest.mark.parametrize("seed", range(COUNT // 10 or 4))
def test_games_with_their_rules_mixed_at_random(seed):
    rng = Random(seed)
    rules = random_game(rng)
    check_all(make_question(skill, rng.choice(LEVELS), rules, rng) for skill in skills_for(rules))
    for level in LEVELS:
        check_all(round_of(rules, level, rng))


def turned_over(scene):
    """A down card that is still down has been checked, so any small card will do for it."""
    return replace(scene, dealer=tuple(one if one.suit else cards("2C")[0] for one in scene.dealer))


@pytest.mark.parametrize("name", ["spanish-21", "super-fun-21"])
def test_every_bonus_is_asked(name):
    rules = HOUSES[name]
    scenes = [one.scene for one in asked("bonus-payout", rules, 120)]
    lines = [line_in_turn(turned_over(one), rules) for one in scenes]
    assert {line.paid_on for line in lines} >= {line.name for line in rules.bonuses}
    assert any(line.hand.double for line in lines)


@pytest.mark.parametrize("name", built_in_side_bets())
def test_every_line_of_every_built_in_side_bet_is_asked(name):
    bet = built_in_side_bets()[name]
    base = "free-bet" if bet.uses_lammers else "h17" if fits_the_game(bet, house()) else "switch"
    rules = house_from_toml(f'base = "{base}"\n[side_bets.{name}]')
    assert SKILLS[side_bet_skill(name)].title == bet.title
    questions = asked(side_bet_skill(name), rules, 12 * len(bet.lines))
    check_all([*questions, *round_of(rules, 3, Random(name))])
    paid = {
        referee.paying_line(name, one.values["opening"], one.scene, rules, one.scene.seats[0])
        for one in questions
    }
    assert paid == {None, *(line.name for line in bet.lines)}


def test_a_casinos_own_side_bets_are_drilled_and_stored_by_their_titles():
    questions = asked("own-side-bet", OWN_BETS, 40)
    check_all([*questions, *asked("side-bet-draw", OWN_BETS, 6), *round_of(OWN_BETS, 3, Random(1))])
    stored = [scene_from_fields(one.fields).seats[0].wagers[0].title for one in questions]
    won = {title for title, one in zip(stored, questions, strict=True) if one.expected != "0.00"}
    assert won == {"Red Flush", "Six Up"}


def felt(name, held, dealer, moves="", index=0):
    """A bet of 10. `held` is the hands of a split, with `|` between them; `moves` likewise."""
    hands = []
    for one, done in zip(held.split("|"), moves.split("|"), strict=True):
        double = money(10 * ("D" in done))
        hands.append(SceneHand(cards(one), money(10), double, tuple(map(Action, done))))
    seat = seat_of(box_of(Seat(1, tuple(hands)), lammers_shown=False), HOUSES[name])
    return Scene(cards(dealer), (seat,), cards(dealer)[:2][-1], 1, index)


@pytest.mark.parametrize(
    ("name", "held", "dealer", "moves", "index", "result", "amount"),
    [
        ("spanish-21", "6S 7S 8S", "KD 5C 6H", "H", 0, "pay", "30.00"),
        ("spanish-21", "2S 3H 4D 5C 7H", "KD 9C", "HHH", 0, "pay", "15.00"),
        ("spanish-21", "2S 3H 4D 5C 7H", "KD 9C", "HHD", 0, "pay", "20.00"),
        ("spanish-21", "AS KH", "KD AC", "", 0, "pay", "15.00"),
        ("spanish-21", "6S 5H 2D", "KD 9C", "DR", 0, "take", "10.00"),
        ("super-fun-21", "AD KD", "KS 9C", "", 0, "pay", "20.00"),
        ("super-fun-21", "2S 2H 2D 3C 3H 4S", "KS QC", "HHHH", 0, "pay", "10.00"),
        ("free-bet", "6S 5H 9D", "KD 9C", "D", 0, "pay", "20.00"),
        ("free-bet", "6S 5H 2D", "KD 9C", "D", 0, "take", "10.00"),
        ("free-bet", "8S KH|8H 9D", "KD 9C", "P|P", 1, "take", "0.00"),
        ("free-bet", "8S KH|8H 3D 9C", "KD 9C", "P|PD", 1, "pay", "20.00"),
        ("free-bet", "8S KH|8H 4D 2C", "KD 9C", "P|PD", 1, "take", "10.00"),
        ("free-bet", "KS KH", "KD 6C 6H", "", 0, "push", None),
        ("switch", "AS KH", "KD 6C 6H", "W", 0, "push", None),
        ("switch", "AS KH", "KD 6C 6H", "", 0, "pay", "10.00"),
        ("double-exposure", "KS 9H", "KD 9C", "", 0, "take", "10.00"),
        ("pontoon", "AS 7H 2D", "KD 9C", "D", 0, "take", "20.00"),
        ("charlie", "2S 3H 4D 2C 5H", "KD QC", "HHH", 0, "pay", "10.00"),
    ],
)
def test_keys_worked_by_hand(name, held, dealer, moves, index, result, amount):
    rules, scene = HOUSES[name], felt(name, held, dealer, moves, index)
    line = line_in_turn(scene, rules)
    assert ask_outcome(scene, line, rules).expected == result
    assert amount is None or ask_payout(scene, line, rules).expected == amount


def test_a_dealers_22_is_called_by_its_number_where_it_pushes():
    scene = replace(felt("free-bet", "KS KH", "KD 6C 6H"), turn=0)
    ask = ask_total(scene, HOUSES["free-bet"], "Call your total.")
    assert (ask.grade("22").correct, ask.grade("bust").correct) == (True, False)
    assert ask_total(scene, load_house("h17"), "Call your total.").grade("bust").correct


@pytest.mark.parametrize(
    ("top", "choices", "rules", "keys"),
    [
        ("KS 9D 9H 8C", "S", {"up_card_dealt": "first", "deal": "face-up"},
         "seat 1, dealer up, seat 1, dealer down, play the hands, 19, 17, stand, pay, 10.00"),
        ("KS KD 9H AC", "", {"base": "double-exposure"},
         "seat 1, dealer up, seat 1, dealer up, end the round, 21, take"),
        ("6S KD 5H 6C 9D 6H", "D", {"base": "free-bet"},
         "seat 1, dealer down, seat 1, dealer up, play the hands, 11, allow, free, 20, 16, hit, 22, push"),
        ("KS 5S 9D 6H QH 8C", "W S S", {"base": "switch"},
         "seat 1, seat 1, dealer down, seat 1, seat 1, dealer up, play the hands, allow, 20, 11, 17, stand, take, pay, 10.00"),
        ("6S KD 5H 9C 2D", "D R", {"base": "spanish-21"},
         "seat 1, dealer down, seat 1, dealer up, play the hands, 11, allow, 13, allow, 10.00, 19, stand"),
        # Losing insurance is taken at the second card, before the dealer draws on.
        ("KS AD 9H 5C 2D", "I S", {"base": "european"},
         "seat 1, dealer up, seat 1, offer insurance, allow, play the hands, 19, hit, 16, take, hit, 18, stand, pay, 10.00"),
    ],
)  # fmt: skip
def test_rounds_worked_by_hand(top, choices, rules, keys):
    steps = round_steps(deal(top, choices, **rules), Random(0), tries_it_on=0)
    assert ", ".join(step.ask.expected for step in steps) == keys


def test_the_help_does_not_teach_what_the_game_has_changed():
    never = "The number of cards never matters."
    assert never in " ".join(method("outcomes", house()))
    assert never not in " ".join(method("outcomes", HOUSES["charlie"]))
