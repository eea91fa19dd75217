"""What `?` shows, and the notice before an exam."""

from collections.abc import Callable

from blackjack.house import House
from trainer.drills.registry import method
from trainer.drills.skills import DRILLS
from trainer.session.exam import exam_mix
from trainer.session.sittings import SPRINT_SECONDS
from trainer.session.standard import Standard
from trainer.tui.screens.overlays import Dialog

_BACK = ("enter", "go on"), ("escape", "go on")


def drill_help(drill: str, house: House) -> Dialog:
    rules = f"This house: {house.summary()}."
    return Dialog(f"{DRILLS[drill].title}: the method", [*method(drill, house), rules], *_BACK)


def home_help() -> Dialog:
    paragraphs = [
        "You are the dealer. Every question follows the rules of your house, and every answer is"
        " timed and saved.",
        "Practice mixes the drills. It returns to what you miss or do slowly, and raises the level"
        f" as you improve. Drills gives one at a time, as practice or as a {SPRINT_SECONDS}-second"
        " sprint. The full table puts them together in a whole round.",
        "A right answer moves on at once. A wrong one stays, with the working, until you press"
        " Space. In a drill, ? gives the method and Esc pauses.",
        "The line at the bottom always lists the keys, and a click on one presses it. Ctrl+Q quits"
        " from anywhere.",
    ]
    return Dialog("How Upcard works", paragraphs, *_BACK)


def exam_notice(standard: Standard, house: House, begin: Callable[[], None]) -> Dialog:
    mix = [
        f"{count:>3} {DRILLS[drill].title:<18}"
        for drill, count in exam_mix(standard, house).items()
    ]
    paragraphs = [
        f"{standard.exam_terms}.",
        "\n".join("".join(mix[at : at + 3]) for at in range(0, len(mix), 3)),
        "There is no help and no pause, and you see your misses only at the end. An exam that you"
        " leave is recorded as abandoned.",
        "You are ready when your last two exams are passed.",
    ]

    def decided(key: str) -> None:
        if key == "enter":
            begin()

    return Dialog("Exam", paragraphs, ("enter", "begin"), ("escape", "not now"), then=decided)
