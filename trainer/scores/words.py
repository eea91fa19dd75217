"""Scores in words, the same in the terminal, on the screens and in the report."""

import re
from collections.abc import Sequence
from datetime import datetime

from blackjack.cards import RANKS, SUIT_SYMBOLS, SUITS
from blackjack.settlement import INSURANCE
from support.text import count_of
from trainer.drills.scene import wager_title
from trainer.drills.skills import DRILLS, TOP_LEVEL
from trainer.scores.figures import GOOD_ACCURACY, Figures, Trend
from trainer.scores.history import Asked
from trainer.scores.mastery import WINDOW, Mastery, Readiness
from trainer.scores.trainee import SkillScore
from trainer.session.terms import Objection
from trainer.store import Sitting

NOTHING = "–"
_CARD = re.compile(rf"\b({'|'.join(RANKS)})({'|'.join(SUITS)})\b")
MASTERY_RULE = (
    f"Mastered means {GOOD_ACCURACY}% right and on pace over the last {WINDOW} answers at level"
    f" {TOP_LEVEL}, under the present house."
)
READY_RULE = "Ready means that the last two exams on the class's terms were passed, mocks aside."
NO_CLASS_SET = (
    "No instructor has named the class file, so an exam counts only if it is no easier than"
    " Upcard's own."
)
OBJECTIONS = {
    Objection.MOCK: "mock",
    Objection.EXCUSED: "excused",
    Objection.TARGETS_NOT_KEPT: "targets not kept",
    Objection.OTHER_HOUSE: "other house",
    Objection.OTHER_TERMS: "other terms",
    Objection.NOT_NAMED: "terms not confirmed",
}
PACE_RULE = "Pace is the median time as a share of the target: 100% or less is on pace."
SINCE_RULE = "Mastery and readiness are from the whole record."
GRID_KEY = f"Percent right of the last {WINDOW} answers. ✓ mastered, ! inaccurate, ~ slow."


def accuracy(figures: Figures) -> str:
    return f"{figures.accuracy}%" if figures.answers else NOTHING


def pace(figures: Figures) -> str:
    return f"{figures.pace}%" if figures.timed else NOTHING


def seconds(milliseconds: int) -> str:
    return f"{milliseconds / 1000:.1f} s"


def median_time(figures: Figures) -> str:
    return seconds(figures.milliseconds) if figures.timed else NOTHING


def target_time(figures: Figures) -> str:
    return seconds(figures.target_milliseconds) if figures.timed else NOTHING


def day(moment: datetime | None) -> str:
    return f"{moment.astimezone():%Y-%m-%d}" if moment else NOTHING


def minute(moment: datetime) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M}"


def period(since: datetime | None) -> str:
    return f"since {minute(since).removesuffix(' 00:00')}" if since else ""


def drill_title(drill: str | None) -> str:
    if drill is None:
        return "All drills"
    return DRILLS[drill].title if drill in DRILLS else drill


def group_title(drill: str | None) -> str:
    """Over a drill's skills. A skill from a later release has no drill here."""
    return drill_title(drill or "Other")


def trend_ends(trend: Trend) -> tuple[str, str]:
    when = day if trend.unit == "day" else minute
    return when(trend.periods[0].start), when(trend.periods[-1].start)


def mastery(skill: SkillScore) -> str:
    if skill.mastery is Mastery.TOO_FEW:
        return f"too few: {skill.top.answers}/{WINDOW}"
    return skill.mastery.value


def mastery_reason(skill: SkillScore) -> str:
    top = skill.top
    if skill.mastery is Mastery.TOO_FEW:
        return (
            f"Too few to judge: {top.answers} of the {WINDOW} answers needed at level {TOP_LEVEL}."
        )
    return (
        f"{skill.mastery.capitalize()}: {top.correct} of the last {WINDOW} right at level"
        f" {TOP_LEVEL}, in {top.pace}% of the target time."
    )


def grid_mark(skill: SkillScore) -> str:
    """What a grid's colours say, for those who cannot see them."""
    if skill.mastery is Mastery.MASTERED:
        return "✓"
    if skill.weak:
        return "~" if skill.lately.accurate else "!"
    return ""


def exams_passed(standing: Readiness) -> str:
    return f"{standing.passed} of {standing.sittings}" if standing.sittings else NOTHING


def readiness(standing: Readiness) -> str:
    if not standing.sittings:
        return "Not ready: no exam that counts has been sat"
    sat = f"{standing.passed} of {count_of(standing.sittings, 'exam')} passed"
    return f"Ready: {sat}" if standing.ready else f"Not ready: {sat}"


def exam_result(exam: Sitting) -> str:
    if exam.excused and exam.passed is None:
        return "cut off"
    return {True: "passed", False: "failed", None: "abandoned"}[exam.passed]


def exam_standing(exam: Sitting, objection: Objection | None) -> str:
    """Whether it counts towards being ready."""
    if objection:
        return f"no: {OBJECTIONS[objection]}"
    return "yes, supervised" if exam.supervised else "yes"


def uncounted_passes(objections: Sequence[Objection]) -> str:
    """With the reason for the last of them."""
    passes = "1 pass does" if len(objections) == 1 else f"{len(objections):,} passes do"
    return f"{passes} not count: {OBJECTIONS[objections[-1]]}"


def countdown(days: int) -> str:
    if days > 1:
        return f"Audition in {days:,} days"
    return "Audition tomorrow" if days else "Audition today"


def exam_pace(exam: Sitting) -> str:
    return NOTHING if exam.pace_percent is None else f"{exam.pace_percent}%"


def with_suits(notation: str) -> str:
    """`AS 10H` as `A♠ 10♥`."""
    return _CARD.sub(lambda card: card[1] + SUIT_SYMBOLS[card[2]], notation)


def question(asked: Asked) -> str:
    """What lay on the table, in a line."""
    fields = asked.question
    chips, wager = fields.get("chips"), str(fields.get("wager"))
    staked = wager if wager in fields else "bet"
    name = (
        staked
        if staked in ("bet", INSURANCE)
        else fields.get(f"{staked}_title") or wager_title(staked)
    )
    parts = [
        fields.get("player_cards"),
        f"dealer {fields['dealer_cards']}" if fields.get("dealer_cards") else None,
        f"{name} {fields[staked]}".removesuffix(".00") if fields.get(staked) else None,
        f"chips {' '.join(map(str, chips))}" if isinstance(chips, list) else None,
    ]
    return ", ".join(str(part) for part in parts if part) or str(fields.get("prompt", ""))
