"""The instructor's view of a class, and of each trainee in it."""

from datetime import date, timedelta

from starlette.exceptions import HTTPException
from starlette.responses import HTMLResponse, Response

from support.errors import UpcardError
from trainer.scores.classroom import class_scores
from trainer.scores.trainee import trainee_scores
from trainer.session import accounts
from trainer.store import Store, Trainee, roster
from trainer.store.accounts import set_secret
from trainer.store.classes import enrol
from trainer.web import documents
from trainer.web.exchange import Exchange, route
from trainer.web.pages.classes import CLASS, Class, all_classes, class_of
from trainer.web.pages.homework import marked_homework
from trainer.web.rendering import render

_TRAINEE = f"{CLASS}/trainees/{{trainee_id}}"
_QUIET_DAYS = 2  # with no answer, before a trainee is listed as not practising


async def overview(exchange: Exchange) -> Response:
    read = exchange.school.read_class
    return HTMLResponse(await read(_overview, class_of(exchange), exchange.page_values))


def _overview(store: Store, school_class: Class, page_values: dict[str, object]) -> str:
    scores, day = class_scores(store, class_id=school_class.id), date.today()
    last_days = {
        one.name: one.last_answer and one.last_answer.astimezone().date() for one in scores.trainees
    }
    quiet_since = day - timedelta(_QUIET_DAYS)
    values = {
        "school_class": school_class,
        "scores": scores,
        "last_days": last_days,
        "practised_today": list(last_days.values()).count(day),
        "quiet": [o for o in scores.trainees if (last_days[o.name] or date.min) <= quiet_since],
        "links": [f"{school_class.url}/trainees/{one.trainee.id}" for one in scores.trainees],
        "homework": marked_homework(store, school_class, since=day - timedelta(7)),
        "outsiders": [one for one in store.trainees() if one.class_id is None],
    }
    return render("overview.html", page_values | values)


async def report(exchange: Exchange) -> Response:
    return await exchange.school.read_class(documents.class_report, class_of(exchange).id)


def _trainee_of(exchange: Exchange) -> Trainee:
    for one in class_of(exchange).members(exchange.store):
        if one.id == exchange.in_path("trainee_id"):
            return one
    raise HTTPException(404)


async def trainee_page(exchange: Exchange) -> Response:
    school_class, trainee = class_of(exchange), _trainee_of(exchange)

    def read(store: Store) -> Response:
        return exchange.page(
            "trainee.html",
            school_class=school_class,
            scores=trainee_scores(store, trainee, house=school_class.standard.house),
            other_classes=[one for one in all_classes(store) if one.id != school_class.id],
        )

    return await exchange.school.read_trainee(read)


async def certificate(exchange: Exchange) -> Response:
    return await exchange.school.read_trainee(documents.certificate, _trainee_of(exchange))


async def reset_pin(exchange: Exchange) -> Response:
    return await _with_new_pin(exchange, _trainee_of(exchange))


async def add_trainee(exchange: Exchange) -> Response:
    """One who has scores here from the terminal, or who was taken out of a class."""
    outsiders = (one for one in exchange.store.trainees() if one.class_id is None)
    trainee = next((one for one in outsiders if one.id == exchange.field("trainee")), None)
    if trainee is None:
        raise UpcardError("That trainee is in a class already. Their page can give a new PIN.")
    exchange.school.visit(enrol(exchange.store, trainee, class_of(exchange).id))
    return await _with_new_pin(exchange, trainee)


async def _with_new_pin(exchange: Exchange, trainee: Trainee) -> Response:
    school, pin = exchange.school, accounts.random_pin()
    set_secret(school.store, trainee.id, await school.hashed(accounts.hash_secret, pin))
    school.guesses.forget(trainee.id)
    return exchange.page("new_pin.html", school_class=class_of(exchange), trainee=trainee, pin=pin)


async def rename(exchange: Exchange) -> Response:
    trainee = roster.rename(exchange.store, _trainee_of(exchange), exchange.field("name"))
    return exchange.redirect(f"{class_of(exchange).url}/trainees/{trainee.id}?told=saved")


async def move(exchange: Exchange) -> Response:
    trainee, wanted = _trainee_of(exchange), exchange.field("class")
    target = next((one for one in all_classes(exchange.store) if one.id == wanted), None)
    if target is None:
        raise UpcardError("Choose one of the classes listed.")
    exchange.school.release(trainee.id, excused=True)
    exchange.school.visit(enrol(exchange.store, trainee, target.id))
    return exchange.redirect(f"{target.url}/trainees/{trainee.id}?told=saved")


async def remove(exchange: Exchange) -> Response:
    store, trainee = exchange.store, _trainee_of(exchange)
    exchange.school.release(trainee.id, excused=True)
    with store.connection.writing():
        if "scores_too" in exchange.form:
            roster.remove(store, trainee)
        else:
            set_secret(store, trainee.id, None)
            enrol(store, trainee, None)
    return exchange.redirect(f"{class_of(exchange).url}?told=removed")


ROUTES = [
    route("GET", CLASS, "instructor", overview),
    route("GET", f"{CLASS}/report", "instructor", report),
    route("POST", f"{CLASS}/trainees", "instructor", add_trainee),
    route("GET", _TRAINEE, "instructor", trainee_page),
    route("GET", f"{_TRAINEE}/certificate", "instructor", certificate),
    route("POST", f"{_TRAINEE}/pin", "instructor", reset_pin),
    route("POST", f"{_TRAINEE}/name", "instructor", rename),
    route("POST", f"{_TRAINEE}/class", "instructor", move),
    route("POST", f"{_TRAINEE}/remove", "instructor", remove),
]
