"""What `?` shows, and the notice before an exam."""

from collections.abc import Callable

from blackjack.house import House
from trainer.session import notices
from trainer.tui.screens.overlays import Dialog

_BACK = ("enter", "go on"), ("escape", "go on")
_KEYS = [
    "A right answer moves on at once. A wrong one stays, with the working, until you press"
    " Space. In a drill, ? gives the method and Esc pauses.",
    "The line at the bottom always lists the keys, and a click on one presses it. Ctrl+Q quits"
    " from anywhere.",
]


def drill_help(drill: str, house: House) -> Dialog:
    notice = notices.drill_help(drill, house)
    return Dialog(notice.heading, notice.paragraphs, *_BACK)


def home_help() -> Dialog:
    notice = notices.general_help()
    return Dialog(notice.heading, [*notice.paragraphs, *_KEYS], *_BACK)


def exam_notice(notice: notices.ExamNotice, begin: Callable[[], None]) -> Dialog:
    cells = [f"{count:>3} {title:<18}" for title, count in notice.paper]
    paper = "\n".join("".join(cells[at : at + 3]) for at in range(0, len(cells), 3))

    def decided(key: str) -> None:
        if key == "enter":
            begin()

    paragraphs = [*notice.warnings, notice.terms, paper, *notice.conditions]
    return Dialog("Exam", paragraphs, ("enter", "begin"), ("escape", "not now"), then=decided)
