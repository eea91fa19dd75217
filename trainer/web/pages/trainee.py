"""A trainee's own pages. None takes a trainee's id: the sign-in alone says whose they are."""

from collections import Counter
from datetime import date, timedelta
from itertools import takewhile
from random import Random

from starlette.exceptions import HTTPException
from starlette.responses import Response

from blackjack.house_file import BUILT_IN
from blackjack.table import MAX_SEATS
from trainer.course.today import today_of
from trainer.drills.registry import drills_for, make_question, skills_for
from trainer.drills.skills import DRILLS, LEVELS
from trainer.scores.standing import countdown_of, standing_of
from trainer.scores.trainee import trainee_scores
from trainer.session import notices
from trainer.session.homework import Effort, efforts_of, task_of
from trainer.session.launch import choose_house
from trainer.session.sittings import SPRINT_SECONDS
from trainer.session.visit import Visit, audition_date
from trainer.store.course import work_done
from trainer.store.homework import homework_for
from trainer.web import documents
from trainer.web.exchange import Exchange, route

_GAME_COOKIE = "upcard_game"
_DAYS_OVERDUE_SHOWN = 14


def visit_of(exchange: Exchange) -> Visit:
    """In the game that was chosen on this device, or else the class's."""
    visit = exchange.school.visit(exchange.trainee)
    if game := _own_game(exchange):
        visit.house = choose_house(game)
    return visit


def _own_game(exchange: Exchange) -> str:
    """The cookie names its trainee, since a phone can be passed to another."""
    owner, _, game = exchange.request.cookies.get(_GAME_COOKIE, "").partition(".")
    return game if owner == exchange.trainee.id and game in BUILT_IN else ""


def homework_of(visit: Visit) -> list[Effort]:
    """What is not yet due, and what was left undone lately."""
    day, house = date.today(), visit.standard.house or visit.house.rules
    oldest = day - timedelta(_DAYS_OVERDUE_SHOWN)
    set_for = homework_for(visit.store, visit.trainee.class_id or "")
    tasks = [task for one in set_for if one.due >= oldest and (task := task_of(one, house))]
    efforts = efforts_of(visit.store, visit.trainee, tasks, day)
    return [one for one in efforts if not one.done or one.task.homework.due >= day]


def exam_waits(exchange: Exchange) -> bool:
    exam = exchange.school.exams.get(exchange.trainee.class_id or "")
    return exam is not None and exam.waits_for(exchange.trainee.id)


def _page(exchange: Exchange, template: str, visit: Visit, **values: object) -> Response:
    shared = {"visit": visit, "house": visit.house.rules, "own_game": _own_game(exchange)}
    return exchange.page(template, 200, **shared, exam_waits=exam_waits(exchange), **values)


async def home(exchange: Exchange) -> Response:
    visit, day = visit_of(exchange), date.today()
    store, trainee, house, course = visit.store, visit.trainee, visit.house.rules, visit.course()
    standing = standing_of(store, trainee, house)
    sitting = exchange.school.sittings.get(trainee.id)
    return _page(
        exchange,
        "home.html",
        visit,
        course=course,
        today=today_of(store, trainee, house, course, day),
        standing=standing,
        countdown=countdown_of(trainee, course, standing, day),
        homework=homework_of(visit),
        week=_week(visit, day),
        unfinished=sitting if sitting and sitting.summary is None else None,
    )


def _week(visit: Visit, day: date) -> list[tuple[date, int]]:
    """The answers on each of the last seven days."""
    days = [day - timedelta(back) for back in range(6, -1, -1)]
    work = (
        (one.started.astimezone().date(), one.answers)
        for one in work_done(visit.store, visit.trainee)
    )
    answers: Counter[date] = Counter()
    for when, count in takewhile(lambda one: one[0] >= days[0], work):
        answers[when] += count
    return [(when, answers[when]) for when in days]


async def exam_call(exchange: Exchange) -> Response:
    return exchange.page("exam_call.html", exam_waits=exam_waits(exchange))


async def learn(exchange: Exchange) -> Response:
    visit = visit_of(exchange)
    return _page(exchange, "learn.html", visit, course=visit.course())


async def drills(exchange: Exchange) -> Response:
    visit = visit_of(exchange)
    course, house = visit.course(), visit.house.rules
    needed = {drill: course.units_needed(skills_for(house, drill)) for drill in drills_for(house)}
    return _page(exchange, "drills.html", visit, needed=needed)


async def drill(exchange: Exchange) -> Response:
    visit, name = visit_of(exchange), exchange.in_path("name")
    house, chosen = visit.house.rules, None if name == "mixed" else name
    if chosen and chosen not in drills_for(house):
        raise HTTPException(404)
    skills = skills_for(house, chosen)
    sample = make_question(skills[len(skills) // 2], LEVELS[0], house, Random(1))
    return _page(
        exchange,
        "drill.html",
        visit,
        drill=chosen and DRILLS[chosen],
        scene=sample.scene,
        needed=visit.course().units_needed(skills) if chosen else [],
        bests={one: visit.store.personal_best(visit.trainee, house, chosen, one) for one in LEVELS},
        sprint_seconds=SPRINT_SECONDS,
        most_seats=MAX_SEATS,
    )


async def exam(exchange: Exchange) -> Response:
    visit = exchange.school.visit(exchange.trainee)
    house, objection = visit.house.rules, visit.exam_objection()
    notice = notices.exam_notice(visit.exam_plan, house, visit.course(), objection)
    return _page(exchange, "exam.html", visit, notice=notice, supervised=exam_waits(exchange))


async def scores(exchange: Exchange) -> Response:
    visit, trainee = visit_of(exchange), exchange.trainee
    own = await exchange.school.read_trainee(trainee_scores, trainee, house=visit.house.rules)
    return _unless_exam_began(exchange) or _page(exchange, "scores.html", visit, scores=own)


async def certificate(exchange: Exchange) -> Response:
    page = await exchange.school.read_trainee(documents.certificate, exchange.trainee)
    return _unless_exam_began(exchange) or page


def _unless_exam_began(exchange: Exchange) -> Response | None:
    """A read can wait its turn for long enough to take in an exam's first answers."""
    sitting = exchange.school.sittings.get(exchange.trainee.id)
    return exchange.redirect("/play") if sitting and sitting.in_exam else None


async def rules(exchange: Exchange) -> Response:
    return _page(exchange, "rules.html", visit_of(exchange), games=BUILT_IN)


async def choose_game(exchange: Exchange) -> Response:
    game = exchange.field("game")
    chosen = f"{exchange.trainee.id}.{game}" if game in BUILT_IN else ""
    exchange.set_cookie(_GAME_COOKIE, chosen, days=400 if chosen else 0)
    return exchange.redirect("/rules")


async def settings(exchange: Exchange) -> Response:
    return _page(exchange, "me.html", visit_of(exchange), day=date.today())


async def save_settings(exchange: Exchange) -> Response:
    visit, audition = visit_of(exchange), exchange.field("audition").strip()
    visit.set_audition(audition_date(audition, date.today()) if audition else None)
    visit.set_chip_numbers("chip_numbers" in exchange.form)
    return exchange.redirect("/me?told=saved")


ROUTES = [
    route("GET", "/", "trainee", home),
    route("GET", "/exam/call", "player", exam_call),
    route("GET", "/learn", "trainee", learn),
    route("GET", "/drills", "trainee", drills),
    route("GET", "/drills/{name}", "trainee", drill),
    route("GET", "/exam", "trainee", exam),
    route("GET", "/scores", "trainee", scores),
    route("GET", "/certificate", "trainee", certificate),
    route("GET", "/rules", "trainee", rules),
    route("POST", "/rules", "trainee", choose_game),
    route("GET", "/me", "trainee", settings),
    route("POST", "/me", "trainee", save_settings),
]
