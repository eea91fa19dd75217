"""Where a trainee stands, in a few lines on Home."""

from support.text import count_of
from trainer.course.today import Today
from trainer.scores import words as wording
from trainer.scores.standing import Countdown, Standing
from trainer.tui.drawing import colours
from trainer.tui.drawing.charts import PLAIN, QUIET, TITLE, meter, stacked, text
from trainer.tui.drawing.picture import NOTHING, Picture, beside, padded, shortened, words

_MOST_WEAK = 4


def days_picture(today: Today, countdown: Countdown | None, width: int) -> Picture:
    facts = []
    if today.streak:
        facts.append(words(f"Streak: {count_of(today.streak, 'day')}", TITLE))
    if today.due:
        facts.append(words(f"{count_of(len(today.due), 'skill')} due", PLAIN))
    if countdown:
        facts.append(words(wording.countdown(countdown.days), TITLE))
    return padded(beside(facts, gap=5), width)


def standing_picture(
    standing: Standing, countdown: Countdown | None, width: int, height: int, *, new: bool = False
) -> Picture:
    """`new` is for one who has yet to begin the course, until they pass an exam that counts."""
    lately, mastered, skills, readiness, weakest, uncounted = standing
    not_counted = text(wording.uncounted_passes(uncounted), width, TITLE) if uncounted else NOTHING
    to_do = NOTHING
    if countdown:
        left = (words(shortened(one, width), PLAIN) for one in countdown.to_do)
        to_do = stacked(words("Left to do", TITLE), *left)
    if not lately.answers or (new and not readiness.passed):
        advice = "Learn teaches the game from the first card. If you have dealt, it can place you."
        start = stacked(words("Start here", TITLE), text(advice, width, QUIET), gap=1)
        return stacked(start, stacked(not_counted, to_do), gap=1)

    def fact(name: str, value: str) -> Picture:
        return beside(
            [words(name, QUIET), padded(words(value, PLAIN), width - len(name), 1, "end")]
        )

    passed = wording.exams_passed(readiness)
    right = meter(lately.correct / lately.answers, width, colours.RIGHT)
    figures = stacked(
        stacked(fact("Right lately", wording.accuracy(lately)), right),
        stacked(
            fact("Skills mastered", f"{mastered} of {skills}"), meter(mastered / skills, width)
        ),
        fact("Ready; exams passed" if readiness.ready else "Exams passed", passed),
        not_counted,
        to_do,
    )
    room = min(height - figures.height - 1, _MOST_WEAK)
    work = [words(shortened(title, width), PLAIN) for title in weakest[: max(room, 0)]]
    return stacked(figures, words("Work on", TITLE), *work) if work else figures
