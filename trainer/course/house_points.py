"""What sets a house apart, as the questions that an exam or a placement check must ask."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from blackjack.actions import Action, refusal
from blackjack.cards import Cards
from blackjack.dealer import SOFT_17, Move
from blackjack.hand import is_natural, standing, total
from blackjack.house import CLASSIC, House
from blackjack.settlement import Outcome
from trainer.course.units import variant_skills
from trainer.drills.asking import line_in_turn
from trainer.drills.question import Question
from trainer.drills.registry import make_question, skills_for
from trainer.drills.requests import ALLOW, FREE
from trainer.drills.scene import SceneHand

_TRIES = 300


def _any(question: Question) -> bool:
    return True


class Point(NamedTuple):
    """A skill, and which of its questions turn on the house's own rule."""

    skill: str
    fits: Callable[[Question], bool] = _any


def house_points(house: House) -> list[Point]:
    """The most telling first. Those that real tables differ on most are asked in every house."""
    skills = skills_for(house)
    naturals = ("natural-odd-bet", "natural-even-bet", "natural-rounding")
    points = [
        Point("soft-17", _is_soft_17),
        Point(next((skill for skill in naturals if skill in skills), naturals[0])),
        *(Point(skill, _VARIANT_CASES.get(skill, _any)) for skill in variant_skills(house)),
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
    """The hand in turn, and then those that were split from the same bet."""
    seat, turn = question.scene.seats[0], question.scene.turn_hand
    return [seat.hands[at].cards for at in sorted(seat.split_with(turn), key=lambda at: at != turn)]


def _is_soft_17(question: Question) -> bool:
    return total(question.scene.dealer) == SOFT_17


def _first_two(question: Question) -> Cards:
    """Empty once the hand has been played or split."""
    held, *others = _hands(question)
    return held if len(held) == 2 and not others else ()


def _judged_on_the_cards(question: Question, action: Action) -> bool:
    """It asks for this move, and names no stake that could decide the answer."""
    return question.values.get("action") is action and not question.values.get("stake")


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
    return len(_hands(question)[0]) > 2 and _judged_on_the_cards(question, Action.DOUBLE)


def _after_a_split(question: Question) -> bool:
    return len(_hands(question)) > 1


def _split_aces(question: Question) -> bool:
    return _after_a_split(question) and _hands(question)[0][0].is_ace


def _natural_against_an_ace(question: Question) -> bool:
    asked = _judged_on_the_cards(question, Action.EVEN_MONEY)
    return asked and question.scene.up.is_ace and is_natural(_first_two(question))


def _ten_up(question: Question) -> bool:
    return question.scene.up.value == 10


def _marked(question: Question) -> SceneHand:
    scene = question.scene
    return scene.seat(scene.turn or 1).hands[scene.turn_hand]


def _outcome(question: Question) -> Outcome:
    return line_in_turn(question.scene, question.house).outcome


def _is_a_bonus(question: Question) -> bool:
    hand = _marked(question)
    split, doubled = Action.SPLIT in hand.actions, Action.DOUBLE in hand.actions
    return standing(hand.cards, house=question.house, split=split, doubled=doubled).won


def _pushed_by_22(question: Question) -> bool:
    return total(question.scene.dealer).bust and _outcome(question) is Outcome.PUSH


def _decided_tie(question: Question) -> bool:
    held, dealer = _marked(question).cards, question.scene.dealer
    tied = total(held).points == total(dealer).points and is_natural(held) == is_natural(dealer)
    return tied and _outcome(question) is not Outcome.PUSH


def _switched_to_21(question: Question) -> bool:
    hand = _marked(question)
    return Action.SWITCH in hand.actions and is_natural(hand.cards)


# A variant's skill mixes in hands that only look like its rule, so that the cards must be read.
_VARIANT_CASES: dict[str, Callable[[Question], bool]] = {
    "doubled-ace": lambda question: any(card.is_ace for card in _marked(question).cards[:-1]),
    "side-bet-draw": lambda question: question.expected == Move.HIT,
    "bonus-outcome": _is_a_bonus,
    "bonus-payout": _is_a_bonus,
    "dealer-22": _pushed_by_22,
    "tie-outcome": _decided_tie,
    "switch-outcome": _switched_to_21,
    "rescue-request": lambda question: question.expected == ALLOW.label,
    "free-request": lambda question: question.expected == FREE.label,
}
# By the key of the house that makes each worth asking.
_WHERE_THEY_DIFFER = {
    "hole_card": Point("offer-and-check", _ten_up),
    "double_on": Point("double-request", _restricted_double),
    "double_cards": Point("double-request", _long_double),
    "double_after_split": Point("double-request", _after_a_split),
    "hit_split_aces": Point("hit-request", _split_aces),
    "resplit_aces": Point("split-request", _split_aces),
    "even_money": Point("insurance-request", _natural_against_an_ace),
    "round_to": Point("natural-rounding"),
    "rounding": Point("natural-rounding"),
}
