"""The dealer's side of the rail: the question, the means to answer it, and a miss explained."""

from collections.abc import Sequence

from blackjack.money import Money
from trainer.drills.question import Choice, Question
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


def seconds_text(milliseconds: int) -> str:
    return f"{milliseconds / 1000:.1f} s"


def asking(question: Question, typed: str, taken: Sequence[Money], width: int) -> list[Picture]:
    """The prompt, and the means to answer it."""
    if question.choices:
        means = _buttons(question.choices, width)
    elif question.rack:
        means = above([_rack(question.rack, width), padded(_taken(taken, width), height=1)])
    else:
        hint = NOTHING if typed else words(question.hint, _QUIET)
        entry = beside([words(typed, _PROMPT), words("▏", _GOLD), hint])
        box = block(max(_BOX_WIDTH, entry.width + 2), 1, colours.TRACK).with_((1, 0, entry))
        means = beside([words("›", _GOLD), box, Picture(1, 1)], gap=1)
    return [paragraph(question.prompt, _PROMPT, width), means]


def dealing() -> list[Picture]:
    return [words("Watch the cards…", _PROMPT), Picture(1, 1)]


def missed(result: Result, width: int) -> list[Picture]:
    question, grade = result.question, result.grade
    verdict = [
        paragraph(f"✗ Not {grade.given.removesuffix('.00')}.", _WRONG, width),
        paragraph(f"Right answer: {question.right_answer}", _RIGHT, width),
    ]
    name = f"{grade.mistake.replace('-', ' ').capitalize()}: " if grade.mistake else ""
    return [
        above([paragraph(question.prompt, _QUIET, width), flow(verdict, width, gap=3)]),
        above(
            [
                paragraph(question.working, _PLAIN, width),
                paragraph(name + grade.explanation, Ink(colours.GOLD), width),
            ]
        ),
    ]


def rail(
    progress: Progress, last: Result | None, coaching: bool, remark: str, width: int
) -> Picture:
    """How the sitting stands, and on the right a remark, or how the last answer went."""
    facts = [words(_place(progress), Ink(colours.GOLD, bold=True))]
    if coaching:
        wrong = progress.answered - progress.correct
        facts.append(words(f"✓ {progress.correct}  ✗ {wrong}", _PLAIN))
    if progress.score is not None:
        best = "" if progress.best is None else f", best {progress.best}"
        facts.append(words(f"score {progress.score}{best}", _PLAIN))
    elif coaching and progress.pace:
        facts.append(words(f"{progress.pace.hands_an_hour} hands an hour", _PLAIN))
    elif coaching and progress.streak > 2:
        facts.append(words(f"{progress.streak} in a row", _PLAIN))
    left = beside(facts, gap=3)
    right = _last_answer(last) if last and coaching else NOTHING
    if remark:
        right = words(shortened(remark, width - left.width - 4), _GOLD)
    line = block(width, 1, colours.RAIL).with_((1, 0, left))
    fits = left.width + right.width + 3 <= width
    return line.with_((width - right.width - 1, 0, right)) if fits else line


def _place(progress: Progress) -> str:
    if progress.seconds_left is not None:
        return f"{-int(-progress.seconds_left // 1):>2} s left"
    number = min(progress.done + 1, progress.length or progress.done + 1)
    return f"{progress.unit.capitalize()} {number}" + f" of {progress.length}" * bool(
        progress.length
    )


def _last_answer(result: Result) -> Picture:
    if not result.correct:
        return NOTHING
    pace = "target" if result.on_pace else "slow: target"
    time = f"{seconds_text(result.milliseconds)}, {pace} {seconds_text(result.target_milliseconds)}"
    return beside([words("✓ Right", _RIGHT), words(result.grade.note or time, _PLAIN)], gap=1)


def _buttons(choices: Sequence[Choice], width: int) -> Picture:
    roomy = beside((_button(choice, " ") for choice in choices), gap=2)
    if roomy.width <= width:
        return roomy
    return flow((_button(choice, "") for choice in choices), width, gap=1)


def _button(choice: Choice, margin: str) -> Picture:
    cap = words(f" {choice.key.upper()} ", Ink(colours.ROOM, colours.GOLD, bold=True))
    if choice.label == f"seat {choice.key}":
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
    label = words("In your hand" + ": nothing yet" * (not chips), _QUIET)
    row = beside(tag(chip.short, chip) for chip in chips)
    room = width - label.width - 1
    counted = row if row.width <= room else counted_chips(sorted(chips, reverse=True), room)
    return beside([label, counted], gap=1)
