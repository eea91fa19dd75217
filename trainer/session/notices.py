"""The help, and what is said before an exam or on leaving a sitting, as plain text."""

from typing import NamedTuple

from blackjack.house import House
from trainer.drills.registry import method
from trainer.drills.skills import DRILLS
from trainer.session.exam import exam_mix
from trainer.session.sittings import SPRINT_SECONDS, Run
from trainer.session.standard import Standard

LEVEL_NOTES = {
    None: "rises as you improve",
    1: "round bets, short hands",
    2: "harder bets, longer hands",
    3: "odd bets, long hands",
}


class Notice(NamedTuple):
    heading: str
    paragraphs: list[str]


class ExamNotice(NamedTuple):
    terms: str
    paper: list[tuple[str, int]]  # each drill's title, and its number of questions
    conditions: list[str]


def drill_help(drill: str, house: House) -> Notice:
    rules = f"This house: {house.summary()}."
    return Notice(f"{DRILLS[drill].title}: the method", [*method(drill, house), rules])


def general_help() -> Notice:
    """A front end adds how its own keys or buttons work."""
    paragraphs = [
        "You are the dealer. Every question follows the rules of your house, and every answer is"
        " timed and saved.",
        "Practice mixes the drills. It returns to what you miss or do slowly, and raises the level"
        f" as you improve. Drills gives one at a time, as practice or as a {SPRINT_SECONDS}-second"
        " sprint. The full table puts them together in a whole round.",
    ]
    return Notice("How Upcard works", paragraphs)


def exam_notice(standard: Standard, house: House) -> ExamNotice:
    paper = [(DRILLS[drill].title, count) for drill, count in exam_mix(standard, house).items()]
    conditions = [
        "There is no help and no pause, and you see your misses only at the end. An exam that you"
        " leave is recorded as abandoned.",
        "You are ready when your last two exams are passed.",
    ]
    return ExamNotice(f"{standard.exam_terms}.", paper, conditions)


def stop_notice(run: Run) -> Notice:
    """What stopping now would mean."""
    if run.can_pause:
        told = "The clock has stopped. You go on with a question that you have not seen."
        return Notice("Paused", [told])
    if run.coaches:
        told = "The clock is still running. A sprint that ends early has no score."
        return Notice("Stop the sprint?", [told])
    told = "The clock is still running. An exam that ends early is recorded as abandoned."
    return Notice("Abandon the exam?", [told])
