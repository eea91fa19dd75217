"""What sets a house apart, as the questions that an exam or a placement check must ask."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from blackjack.actions import Action, refusal
from blackjack.cards import Cards
from blackjack.dealer import SOFT_17
from blackjack.hand import is_natural, total
from blackjack.house import CLASSIC, House
from trainer.course.units import variant_skills
from trainer.drills.question import Question
from trainer.drills.registry import make_question, skills_for
from trainer.drills.requests import ALLOW

_TRIES = 300


class Point(NamedTuple):
    """A skill, and which of its questions turn on the house's own rule."""

    skill: str
    fits: Callable[[Question], bool] = lambda question: True


def house_points(house: House) -> list[Point]:
    """The most telling first. Those that real tables differ on most are asked in every house."""
    skills = skills_for(house)
    naturals = ("natural-odd-bet", "natural-even-bet", "natural-rounding")
    points = [
        Point("soft-17", _is_soft_17),
        Point(next((skill for skill in naturals if skill in skills), naturals[0])),
        *map(Point, variant_skills(house)),
        Point("surrender-request", _first_surrender),
        Point("split-request", _unlike_tens),
    ]
    for key, point in _WHERE_THEY_DIFFER.items():
        if getattr(house, key) != getattr(CLASSIC, key):
            points.append(point)
    return [point for point in points if point.skill in skills]


def ask_point(point: Point, level: int, house: House, rng: Random) -> Question:
    """Another question of the skill, where the level or the house's other rules leave none."""
    for _ in range(_TRIES):
        question = make_question(point.skill, level, house, rng)
        if point.fits(question):
            break
    return question


def _hands(question: Question) -> list[Cards]:
    return [hand.cards for hand in question.scene.seats[0].hands]


def _is_soft_17(question: Question) -> bool:
    return total(question.scene.dealer) == SOFT_17


def _first_two(question: Question) -> Cards:
    """Empty once the hand has been played or split."""
    held, *others = _hands(question)
    return held if len(held) == 2 and not others else ()


def _judged_on_the_cards(question: Question, action: Action) -> bool:
    """Not refused for its stake, and not swapped for a move that the house does allow."""
    hands, up = _hands(question), question.scene.up
    refused = refusal(action, hands[0], question.house, hands=len(hands), ace_up=up.is_ace, up=up)
    return (question.expected == ALLOW.label) == (refused is None)


def _first_surrender(question: Question) -> bool:
    return bool(_first_two(question)) and _judged_on_the_cards(question, Action.SURRENDER)


def _unlike_tens(question: Question) -> bool:
    held = _first_two(question)
    unlike = {card.value for card in held} == {10} and held[0].rank != held[1].rank
    return question.house.max_hands == 1 or (
        unlike and _judged_on_the_cards(question, Action.SPLIT)
    )


def _restricted_double(question: Question) -> bool:
    held = _first_two(question)
    return bool(held) and refusal(Action.DOUBLE, held, question.house) is not None


def _long_double(question: Question) -> bool:
    hand = question.scene.seats[0].hands[0]
    return len(hand.cards) > 2 and _judged_on_the_cards(question, Action.DOUBLE)


def _after_a_split(question: Question) -> bool:
    return len(_hands(question)) > 1


def _split_aces(question: Question) -> bool:
    return _after_a_split(question) and _hands(question)[0][0].is_ace


def _natural_against_an_ace(question: Question) -> bool:
    refused = question.expected != ALLOW.label
    return refused and question.scene.up.is_ace and is_natural(_first_two(question))


def _ten_up(question: Question) -> bool:
    return question.scene.up.value == 10


# By the key of the house that makes each worth asking.
_WHERE_THEY_DIFFER = {
    "hole_card": Point("offer-and-check", _ten_up),
    "double_on": Point("double-request", _restricted_double),
    "double_after_split": Point("double-request", _after_a_split),
    "hit_split_aces": Point("hit-request", _split_aces),
    "resplit_aces": Point("split-request", _split_aces),
    "even_money": Point("insurance-request", _natural_against_an_ace),
    "round_to": Point("natural-rounding"),
    "rounding": Point("natural-rounding"),
}
