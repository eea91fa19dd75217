"""The help, and what is said before an exam or on leaving a sitting, as plain text."""

from collections.abc import Iterable
from typing import NamedTuple

from blackjack.house import House
from blackjack.house_file import BUILT_IN
from support.text import count_of
from trainer.course.progress import Course, State, Step
from trainer.course.today import Today
from trainer.drills.registry import method, skills_for
from trainer.drills.skills import DRILLS
from trainer.session.exam import exam_mix, examined_skills
from trainer.session.sittings import SPRINT_SECONDS, Plan, Run
from trainer.session.terms import NOT_COUNTED, Objection
from trainer.store.houses import rules_of

LEVEL_NOTES = {
    None: "rises as you improve",
    1: "round bets, short hands",
    2: "harder bets, longer hands",
    3: "odd bets, long hands",
}
UNIT_STATES = {
    State.NEW: "",
    State.CHANGED: "differs",
    State.LEARNT: "✓ learnt",
    State.PLACED: "✓ placed",
}
HOUSE_FOR_BEGINNERS = "h17"
_HOUSE_ADVICE = {
    "classic": "The face-down game, where players hold their cards. New to dealing? Most shoe games"
    " are h17, so start there.",
    "h17": "Most American shoe games. Choose it if you are new to dealing, or do not know your"
    " casino's rules yet.",
    "six-five": "Low-limit American tables, where a blackjack pays less. Learn h17 first.",
    "european": "Most casinos in Europe, where the dealer takes no second card until the players"
    " have finished.",
}


class Notice(NamedTuple):
    heading: str
    paragraphs: list[str]


class ExamNotice(NamedTuple):
    terms: str
    paper: list[tuple[str, int]]  # each drill's title, and its number of questions
    conditions: list[str]
    warnings: list[str]  # why this trainee may not want to sit it now


def drill_help(drill: str, house: House) -> Notice:
    rules = f"This house: {house.summary()}."
    return Notice(f"{DRILLS[drill].title}: the method", [*method(drill, house), rules])


def general_help() -> Notice:
    """A front end adds how its own keys or buttons work."""
    paragraphs = [
        "You are the dealer. Every question follows the rules of your house, and every answer is"
        " timed and saved.",
        "Learn teaches the game from the start, a unit at a time. Today is about ten minutes of"
        " what is due.",
        "Practice mixes what you have learnt. It returns to what you miss or do slowly, and raises"
        " the level as you improve. Drills gives one at a time, as practice or as a"
        f" {SPRINT_SECONDS}-second sprint.",
    ]
    return Notice("How Upcard works", paragraphs)


def house_advice(source: str) -> str:
    """Who a house is for. `source` is a built-in name or a file."""
    if source not in BUILT_IN:
        return "Your own casino's or school's rules, from a file."
    variant = "A variant game. If you know an ordinary one, Learn teaches only what this changes."
    return _HOUSE_ADVICE.get(source, variant)


def course_note(course: Course) -> str:
    if course.next is None:
        return "All done; read a unit again"
    if course.begun:
        return f"Next: {course.next.unit.title}"
    return "The game, a unit at a time" if course.experienced else "Start here"


def today_note(today: Today) -> str:
    if not today.questions:
        return "After your first lesson"
    if today.done:
        return "✓ Done for today"
    return f"{count_of(today.questions, 'question')}, {count_of(today.minutes, 'minute')}"


def unit_notice(step: Step) -> Notice:
    if step.done:
        told = "You have done this unit. You can go through it again."
    elif step.waits_for:
        told = f"This builds on a unit that you have not done: {step.waits_for[0].title}."
    elif step.state is State.CHANGED:
        told = "You learnt this under another house. The lesson has only what differs here."
    else:
        told = (
            "A few pages with worked examples, then questions. Nothing here is against the clock."
        )
    return Notice(step.unit.title, [told])


def placement_notice() -> Notice:
    told = [
        "Have you dealt before? This asks a few questions on each unit that is left, and you skip"
        " those that you know.",
        "It teaches nothing first. If you are new to the game, start with the first unit.",
    ]
    return Notice("Placement check", told)


def untaught_warning(plan: Plan, house: House, course: Course) -> str:
    """Empty if the sitting keeps to what this trainee has learnt."""
    step = course.step(plan.unit or "")
    if plan.mode == "learn":
        waits = step and step.waits_for and not (step.done or course.experienced)
        return unit_notice(step).paragraphs[0] if step and waits else ""
    asked: Iterable[str] = ()
    if plan.mode == "exam":
        drills = [plan.drill] if plan.drill else exam_mix(plan.standard, house)
        asked = (one for drill in drills for one in examined_skills(plan.standard, house, drill))
    elif step:
        asked = step.unit.skills
    elif plan.drill or plan.mode == "sprint":
        asked = skills_for(house, plan.drill)
    if not (untaught := course.units_needed(asked)):
        return ""
    return (
        f"It asks about {count_of(len(untaught), 'unit')} that you have not learnt."
        f" The first is: {untaught[0].title}."
    )


def exam_notice(
    plan: Plan, house: House, course: Course, objection: Objection | None = None
) -> ExamNotice:
    """`objection` is from `Visit.exam_objection`."""
    standard = plan.standard
    paper = [(DRILLS[drill].title, count) for drill, count in exam_mix(standard, house).items()]
    warnings = list(filter(None, [untaught_warning(plan, house, course)]))
    if plan.seed is not None:
        warnings.append("With a seed it is a mock, and does not count towards being ready.")
    elif standard.house and rules_of(standard.house) != rules_of(house):
        warnings.append(f"It will not count, because your class deals {standard.house.name}.")
    elif objection:
        warnings.append(NOT_COUNTED[objection])
    conditions = [
        "There is no help and no pause, and you see your misses only at the end. An exam that you"
        " leave is recorded as abandoned.",
        "You are ready when your last two exams are passed.",
    ]
    return ExamNotice(f"{standard.exam_terms}.", paper, conditions, warnings)


def stop_notice(run: Run) -> Notice:
    """What stopping now would mean."""
    if run.plan.mode == "learn":
        return Notice("Paused", ["A unit that you leave goes on from the part that you reached."])
    if run.plan.mode == "placement":
        return Notice("Stop the check?", ["The units that you have placed out of are kept."])
    if run.can_pause:
        told = "The clock has stopped. You go on with a question that you have not seen."
        return Notice("Paused", [told])
    if run.coaches:
        told = "The clock is still running. A sprint that ends early has no score."
        return Notice("Stop the sprint?", [told])
    told = "The clock is still running. An exam that ends early is recorded as abandoned."
    return Notice("Abandon the exam?", [told])
