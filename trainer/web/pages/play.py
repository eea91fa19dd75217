"""The table: starting a sitting, showing it, and passing on what the trainee did."""

from dataclasses import replace

from starlette.responses import Response

from blackjack.mistakes import EXPLANATIONS
from blackjack.table import MAX_SEATS
from support.errors import UpcardError
from trainer.drills.skills import DRILLS, LEVELS
from trainer.session import homework
from trainer.session.flow import FRAME_SECONDS
from trainer.session.remote import RemoteSitting
from trainer.session.sittings import Plan
from trainer.session.visit import Visit
from trainer.web.exchange import Exchange, route
from trainer.web.pages.trainee import exam_waits, homework_of, visit_of

_MOST_QUESTIONS = 1000
_LONGEST_ANSWER = 400  # characters: a hand full of chips


async def start(exchange: Exchange) -> Response:
    school, mode = exchange.school, exchange.field("mode")
    # Exams and homework are in the class's game, whichever the trainee is practising.
    set_by_class = mode in ("exam", "supervised", "homework")
    visit = school.visit(exchange.trainee) if set_by_class else visit_of(exchange)
    if mode == "supervised":
        if not exam_waits(exchange):
            raise UpcardError("No supervised exam is open for you.")
        sitting = school.begin(visit, replace(visit.exam_plan, supervised=True))
        school.exams[visit.trainee.class_id or ""].sittings[visit.trainee.id] = sitting
    elif mode == "homework":
        wanted = exchange.field("homework")
        effort = next((one for one in homework_of(visit) if one.task.homework.id == wanted), None)
        if effort is None:
            raise UpcardError("That homework is no longer set.")
        school.begin(visit, homework.plan_for(visit, effort))
    else:
        seed = exchange.number("seed", "A seed", 0, 10**9)
        school.begin(visit, replace(_plan(exchange, visit), seed=seed))
    return exchange.redirect("/play")


def _plan(exchange: Exchange, visit: Visit) -> Plan:
    mode, drill = exchange.field("mode"), exchange.field("drill") or None
    if mode == "learn":
        return visit.plan_for("learn", exchange.field("unit") or None)
    for own_length in ("today", "placement", "exam"):
        if mode == own_length:
            return visit.plan_for(own_length)
    if mode not in ("practice", "sprint") or (drill and drill not in DRILLS):
        raise UpcardError("There is no such drill or mode.")
    return replace(
        visit.plan,
        mode="sprint" if mode == "sprint" else "practice",
        drill=drill,
        unit=exchange.field("unit") or None if mode == "practice" else None,
        level=exchange.number("level", "The level", LEVELS[0], LEVELS[-1]),
        questions=exchange.number("questions", "The length", 1, _MOST_QUESTIONS),
        seats=exchange.number("seats", "The number of seats", 1, MAX_SEATS),
    )


async def again(exchange: Exchange) -> Response:
    last = exchange.school.sittings.get(exchange.trainee.id)
    if last is None or last.is_exam:
        return exchange.redirect("/")
    visit = exchange.school.visit(exchange.trainee)
    visit.house = last.visit.house
    exchange.school.begin(visit, replace(last.plan, unit=last.plan.unit or _unit_learnt(last)))
    return exchange.redirect("/play")


def _unit_learnt(sitting: RemoteSitting) -> str | None:
    """A lesson that was asked for as "the next one" would otherwise move on."""
    return sitting.flow.run.plan.unit if sitting.plan.mode == "learn" else None


async def show(exchange: Exchange) -> Response:
    sitting = exchange.school.sittings.get(exchange.trainee.id)
    if sitting is None:
        return exchange.redirect("/?told=closed")
    sitting.used_at = exchange.school.clock()
    sitting.check_over()
    if sitting.summary is None:
        template = "stage.html" if exchange.from_script else "play.html"
        return exchange.page(template, sitting=sitting, frame_seconds=FRAME_SECONDS)
    if exchange.from_script:
        return exchange.redirect("/play")
    efforts = homework_of(exchange.school.visit(exchange.trainee))
    skills = {result.question.skill for result in sitting.summary.results}
    return exchange.page(
        "summary.html",
        sitting=sitting,
        summary=sitting.summary,
        explanations=EXPLANATIONS,
        homework=[one for one in efforts if skills.intersection(one.task.skills)],
    )


async def act(exchange: Exchange) -> Response:
    if sitting := exchange.school.sittings.get(exchange.trainee.id):
        claimed = exchange.field("milliseconds")
        is_time = claimed.isascii() and claimed.isdecimal() and len(claimed) < 10
        text = exchange.field("answer")
        sitting.act(
            exchange.field("step"),
            exchange.field("action"),
            text if len(text) <= _LONGEST_ANSWER else "",
            int(claimed) if is_time else None,
        )
    return await show(exchange) if exchange.from_script else exchange.redirect("/play")


ROUTES = [
    route("POST", "/start", "trainee", start),
    route("POST", "/again", "trainee", again),
    route("GET", "/play", "player", show),
    route("POST", "/play", "player", act),
]
