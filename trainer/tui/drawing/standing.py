"""Where a trainee stands, in a few lines on Home."""

from trainer.scores import words as wording
from trainer.scores.standing import Standing
from trainer.tui.drawing import colours
from trainer.tui.drawing.charts import PLAIN, QUIET, TITLE, meter, stacked, text
from trainer.tui.drawing.picture import Picture, beside, padded, shortened, words


def standing_picture(standing: Standing, width: int, height: int) -> Picture:
    lately, mastered, skills, readiness, weakest = standing
    roomy = int(height > 10)
    if not lately.answers:
        advice = "Practice begins with easy hands, finds what you are weak at, and brings it back."
        return stacked(words("Start here", TITLE), text(advice, width, QUIET), gap=1)

    def fact(name: str, value: str) -> Picture:
        return beside(
            [words(name, QUIET), padded(words(value, PLAIN), width - len(name), 1, "end")]
        )

    right = meter(lately.correct / lately.answers, width, colours.RIGHT)
    work = [words(shortened(title, width), PLAIN) for title in weakest[: 2 + 2 * roomy]]
    return stacked(
        stacked(fact("Right lately", wording.accuracy(lately)), right),
        stacked(
            fact("Skills mastered", f"{mastered} of {skills}"), meter(mastered / skills, width)
        ),
        fact("Exams passed", wording.exams_passed(readiness) + ": ready" * readiness.ready),
        stacked(words("Work on" * bool(work), TITLE), *work),
        gap=roomy,
    )
