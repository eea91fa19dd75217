"""The dealer's side of the rail: the question, the means to answer it, and a miss explained."""

from collections.abc import Sequence

from blackjack.money import Money
from trainer.course.lessons import Page
from trainer.drills.question import Choice, Question
from trainer.session.feedback import form_text, miss_text, place_text, right_text
from trainer.session.results import Progress, Result
from trainer.tui.drawing import colours
from trainer.tui.drawing.chips import chip_face, counted_chips, tag
from trainer.tui.drawing.picture import (
    NOTHING,
    Ink,
    Picture,
    above,
    beside,
    block,
    clickable,
    flow,
    padded,
    paragraph,
    shortened,
    words,
)

_PROMPT = Ink(colours.IVORY, bold=True)
_PLAIN = Ink(colours.IVORY)
_QUIET = Ink(colours.MUTED)
_GOLD = Ink(colours.GOLD, bold=True)
_WRONG = Ink(colours.WRONG, bold=True)
_RIGHT = Ink(colours.RIGHT, bold=True)
_BOX_WIDTH = 42
_WIDEST_PAGE = 90


def asking(
    question: Question, typed: str, taken: Sequence[Money], width: int, reminder: Sequence[str] = ()
) -> list[Picture]:
    """A lesson's reminder, the prompt, and the means to answer it."""
    if question.choices:
        means = _buttons(question.choices, width)
    elif question.rack:
        means = above([_rack(question.rack, width), padded(_taken(taken, width), height=1)])
    else:
        hint = NOTHING if typed else words(question.hint, _QUIET)
        entry = beside([words(typed, _PROMPT), words("▏", _GOLD), hint])
        box = block(max(_BOX_WIDTH, entry.width + 2), 1, colours.TRACK).with_((1, 0, entry))
        means = beside([words("›", _GOLD), box, Picture(1, 1)], gap=1)
    helping = paragraph(" ".join(reminder), Ink(colours.GOLD), width)
    return [helping, paragraph(question.prompt, _PROMPT, width), means]


def reading(page: Page, width: int) -> list[Picture]:
    if page.answer:
        question, working = page.paragraphs
        answer = paragraph(f"Answer: {page.answer}", _RIGHT, width)
        asked = paragraph(question, _PROMPT, width)
        return [above([asked, answer]), paragraph(working, _PLAIN, width)]
    width = min(width, _WIDEST_PAGE)
    points = [
        beside([words("• ", _GOLD), paragraph(sentence, _PLAIN, width - 2, "start")])
        for sentence in page.paragraphs
    ]
    return [padded(point, width, across="start") for point in points]


def page_rail(page: Page, number: int, pages: int, width: int) -> Picture:
    place = words(f"Page {number + 1} of {pages}", _PLAIN)
    title = words(shortened(page.title, width - place.width - 4), _GOLD)
    return block(width, 1, colours.RAIL).with_((1, 0, title), (width - place.width - 1, 0, place))


def dealing() -> list[Picture]:
    return [words("Watch the table…", _PROMPT), Picture(1, 1)]


def missed(result: Result, width: int) -> list[Picture]:
    miss = miss_text(result)
    verdict = [
        paragraph(f"✗ {miss.verdict}", _WRONG, width),
        paragraph(miss.right_answer, _RIGHT, width),
    ]
    why = [
        paragraph(miss.working, _PLAIN, width),
        paragraph(miss.diagnosis, Ink(colours.GOLD), width),
    ]
    return [
        above([paragraph(result.question.prompt, _QUIET, width), flow(verdict, width, gap=3)]),
        above(why),
    ]


def rail(
    progress: Progress,
    last: Result | None,
    coaching: bool,
    remark: str,
    width: int,
    *,
    timed: bool = True,
) -> Picture:
    """How the sitting stands, and on the right a remark, or how the last answer went."""
    facts = [words(place_text(progress), Ink(colours.GOLD, bold=True))]
    if coaching:
        wrong = progress.answered - progress.correct
        facts.append(words(f"✓ {progress.correct}  ✗ {wrong}", _PLAIN))
        facts.append(words(form_text(progress), _PLAIN))
    left = beside(facts, gap=3)
    right = _last_answer(last, timed) if last and coaching else NOTHING
    if remark:
        right = words(shortened(remark, width - left.width - 4), _GOLD)
    line = block(width, 1, colours.RAIL).with_((1, 0, left))
    fits = left.width + right.width + 3 <= width
    return line.with_((width - right.width - 1, 0, right)) if fits else line


def _last_answer(result: Result, timed: bool) -> Picture:
    if not result.correct:
        return NOTHING
    said = right_text(result, timed=timed)
    return beside([words("✓ Right", _RIGHT), words(said, _PLAIN)], gap=1)


def _buttons(choices: Sequence[Choice], width: int) -> Picture:
    roomy = beside((_button(choice, " ") for choice in choices), gap=2)
    if roomy.width <= width:
        return roomy
    return flow((_button(choice, "") for choice in choices), width, gap=1)


def _button(choice: Choice, margin: str) -> Picture:
    cap = words(f" {choice.key.upper()} ", Ink(colours.ROOM, colours.GOLD, bold=True))
    if choice.seat is not None:
        return clickable(cap, choice.key)
    label = words(f" {choice.label}{margin}", Ink(colours.IVORY, colours.TRACK, bold=True))
    return clickable(beside([cap, label]), choice.key)


def _rack(chips: Sequence[Money], width: int) -> Picture:
    keyed = [
        clickable(above([chip_face(chip), words(f"key {number}", _GOLD)]), str(number))
        for number, chip in enumerate(chips, 1)
    ]
    return flow(keyed, width, gap=2 if beside(keyed, 2).width <= width else 1)


def _taken(chips: Sequence[Money], width: int) -> Picture:
    """Never their sum: adding them up is the drill."""
    label = words("In your hand" if chips else "In your hand: nothing yet", _QUIET)
    row = beside(tag(chip.short, chip) for chip in chips)
    room = width - label.width - 1
    counted = row if row.width <= room else counted_chips(sorted(chips, reverse=True), room)
    return beside([label, counted], gap=1)
