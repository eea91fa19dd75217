"""A lesson's pages: plain data, which any front end can lay out."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from blackjack.dealer import Move
from blackjack.hand import is_natural, total
from blackjack.house import House
from blackjack.money import ZERO
from trainer.course.house_points import Point, ask_point, house_points
from trainer.course.units import Part
from trainer.drills.question import Question
from trainer.drills.requests import REFUSE
from trainer.drills.scene import Scene
from trainer.drills.skills import LEVELS, skill_title

LESSON_LEVEL = LEVELS[0]
# What fits under the felt on the smallest screen, where each paragraph starts a new line.
_LINE, _PAGE_LINES, _REMINDER_LINES = 70, 8, 4
# Answers as they are stored, which never change.
_NOTHING_HAPPENS = (str(ZERO), "none", "no call", "no change", "carry on")


class Page(NamedTuple):
    title: str
    scene: Scene
    paragraphs: tuple[str, ...]  # on a worked example: the question, then the working
    answer: str = ""  # a worked example's


def rule_pages(part: Part, worked: Question | None) -> list[Page]:
    """The felt shows the example that follows, unless the part has a scene of its own."""
    scene = part.scene or (worked.scene if worked else Scene())
    return [Page(part.title, scene, own) for own in _paged(part.rules)]


def resuming_page(covered: Sequence[Part], scene: Scene) -> Page:
    told = (
        f"You left this unit after: {covered[-1].title}. It goes on from there.",
        "The last questions are on the whole unit. A miss brings the help back.",
    )
    return Page("Where you left off", scene, told)


def main_point(skill: str, house: House) -> Point:
    """Where the skill has a case that sets the house apart, that case."""
    return next((one for one in house_points(house) if one.skill == skill), Point(skill))


def example(skill: str, house: House, rng: Random) -> Question:
    """A case in which the skill's rule does something, and not one that only looks like it."""
    point, telling = main_point(skill, house), _TELLING.get(skill, _something_happens)

    def fits(question: Question) -> bool:
        return point.fits(question) and telling(question)

    found = ask_point(Point(skill, fits), LESSON_LEVEL, house, rng)
    return found if telling(found) else ask_point(Point(skill, telling), LESSON_LEVEL, house, rng)


def _something_happens(question: Question) -> bool:
    return question.expected not in _NOTHING_HAPPENS


def _is_a_natural(question: Question) -> bool:
    return is_natural(question.scene.seats[0].hands[0].cards)


def _marked_hand_busts(question: Question) -> bool:
    return total(question.scene.seat(question.scene.turn or 1).hands[0].cards).bust


def _on_two_cards(question: Question) -> bool:
    """A hand that the rule beside it describes, and not one that is refused for its length."""
    return len(question.scene.seats[0].hands[question.scene.turn_hand].cards) == 2


def _can_be_a_double(question: Question) -> bool:
    return question.house.double_cards != 2 or _on_two_cards(question)


def _double_changes_the_ace(question: Question) -> bool:
    return question.expected != str(total(question.scene.seats[0].hands[0].cards).points)


_TELLING: dict[str, Callable[[Question], bool]] = {
    "21-or-bust": _is_a_natural,
    "natural-outcome": _is_a_natural,
    "bust-outcome": _marked_hand_busts,
    "no-live-hand": lambda question: question.expected == Move.STAND,
    "double-request": _can_be_a_double,
    "split-request": _on_two_cards,
    "surrender-request": _on_two_cards,
    "doubled-ace": _double_changes_the_ace,
    "hit-request": lambda question: question.expected == REFUSE.label,
}


def example_pages(question: Question) -> list[Page]:
    title = f"Example: {skill_title(question.skill)}"
    worked = Page(
        title,
        question.solution or question.scene,
        (question.prompt, _stopped(question.working)),
        question.right_answer,
    )
    if not question.frames:
        return [worked]
    watch = "This question begins with the table like this. Watch what changes."
    return [Page(title, question.frames[0], (watch,)), worked]


def reminder(part: Part, worked: Question, *, full: bool) -> tuple[str, ...]:
    """The help beside a question: the rule, and at first the worked example too."""
    rule = rule_reminder(part)
    both = (*rule, f"For example: {_stopped(worked.working)}")
    return both if (full or not rule) and _is_short(both) else rule


def rule_reminder(part: Part) -> tuple[str, ...]:
    """Empty where the rule is too long to stand beside a question."""
    rule = part.reminder or part.rules
    return rule if _is_short(rule) else ()


def _is_short(sentences: Sequence[str]) -> bool:
    return _lines([" ".join(sentences)]) <= _REMINDER_LINES


def _stopped(working: str) -> str:
    return working if working.endswith((".", '"')) else f"{working}."


def _lines(paragraphs: Sequence[str]) -> int:
    return sum(-(-len(paragraph) // _LINE) for paragraph in paragraphs)


def _paged(sentences: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """Evenly, so that the last page is not left with one sentence."""
    pages = -(-_lines(sentences) // _PAGE_LINES)
    page: list[str] = []
    for sentence in sentences:
        full = _lines(page) * pages >= _lines(sentences)
        if page and (full or _lines([*page, sentence]) > _PAGE_LINES):
            yield tuple(page)
            page = []
        page.append(sentence)
    if page:
        yield tuple(page)
