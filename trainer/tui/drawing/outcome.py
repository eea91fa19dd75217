"""A sitting summed up."""

from blackjack.mistakes import EXPLANATIONS
from trainer.drills.skills import skill_title
from trainer.scores.figures import GOOD_ACCURACY
from trainer.session.feedback import seconds_text
from trainer.session.results import SkillResult, Summary
from trainer.tui.drawing import colours
from trainer.tui.drawing.charts import PLAIN, QUIET, TITLE, meter, stacked
from trainer.tui.drawing.picture import (
    NOTHING,
    Ink,
    Picture,
    above,
    beside,
    padded,
    paragraph,
    shortened,
    words,
)
from trainer.tui.drawing.printing import lettering

_WIDEST = 100
_SKILL, _RIGHT, _TIMES = 28, 9, 23


def verdict(summary: Summary, width: int, height: int) -> Picture:
    progress = summary.progress
    figure = f"{100 * progress.correct // progress.answered}%" if progress.answered else ""
    if progress.score is not None:
        figure = "" if progress.seconds_left else str(progress.score)
    elif summary.mode == "exam" and summary.passed is None:
        figure = ""
    honour = "PASSED" if summary.passed else "PERSONAL BEST" if summary.new_best else ""
    crown = words(f"♠  {' '.join(honour)}  ♠" if honour else "", Ink(colours.GOLD, bold=True))
    if summary.passed and not summary.counts:
        crown = words("THIS PASS DOES NOT COUNT", Ink(colours.IVORY, bold=True))
    bands = [
        crown,
        lettering(figure, 1 + (height >= 14)),
        paragraph(summary.headline, Ink(colours.IVORY, bold=True), min(width - 4, _WIDEST)),
    ]
    # The large figure gives way before the reason does.
    layouts = above(bands, gap=1), above(bands), above(bands[::2], gap=1)
    fitting = next((one for one in layouts if one.height <= height), layouts[-1])
    return padded(fitting, width, height, down="middle")


def figures(summary: Summary, width: int, height: int) -> Picture:
    progress, median = summary.progress, summary.median_milliseconds
    if median is None:
        return NOTHING
    on_pace = sum(result.correct and result.on_pace for result in summary.results)
    facts = (
        f"✓ {progress.correct} right",
        f"✗ {progress.answered - progress.correct} wrong",
        f"{on_pace} right and on pace",
        f"median {seconds_text(median)}",
    )
    shown = facts if summary.timed else facts[:2]
    return padded(beside((words(fact, PLAIN) for fact in shown), gap=4), width)


def lessons(summary: Summary, width: int, height: int) -> Picture:
    """The weakest skills and the most frequent mistakes, as many as there is room for."""
    if not summary.results:
        return NOTHING
    inner, skills = min(width, _WIDEST), summary.skills
    mistakes = [
        words(shortened(f"{count} × {EXPLANATIONS[name]}", inner), PLAIN)
        for name, count in summary.mistakes[: height // 4]
    ]
    room = height - 1 - (len(mistakes) + 2) * bool(mistakes)
    shown = skills if len(skills) <= room else skills[: room - 1]
    heads = f"{'Skill, weakest first':<{_SKILL}}{'Right':>{_RIGHT}}"
    rows = [
        words(heads + f"{'Median':>8}{'Target':>8}{'':7}".rjust(inner - len(heads)), TITLE),
        *(_skill(row, inner, summary.timed) for row in shown),
        words(f"and {len(skills) - len(shown)} more" if shown != skills else "", QUIET),
    ]
    named = stacked(words("Mistakes", TITLE), *mistakes) if mistakes else NOTHING
    return padded(stacked(stacked(*rows, gap=int(2 * len(shown) <= room)), named, gap=1), width)


def _skill(row: SkillResult, width: int, timed: bool) -> Picture:
    accurate = 100 * row.correct >= GOOD_ACCURACY * row.answered
    slow = timed and row.median_milliseconds > row.target_milliseconds
    bar = width - _SKILL - _RIGHT - _TIMES - 2
    return beside(
        [
            words(f"{skill_title(row.skill):<{_SKILL}}", PLAIN),
            words(f"{row.correct} of {row.answered}".rjust(_RIGHT) + "  ", PLAIN),
            meter(row.correct / row.answered, bar, colours.RIGHT if accurate else colours.WRONG),
            words(seconds_text(row.median_milliseconds).rjust(8), PLAIN),
            words(seconds_text(row.target_milliseconds).rjust(8), QUIET),
            words("  slow" if slow else "", Ink(colours.GOLD)),
        ]
    )
