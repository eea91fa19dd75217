"""A supervised exam: the instructor lets in those who are in the room, and watches."""

from starlette.responses import Response

from support.errors import UpcardError
from trainer.web.exchange import Exchange, route
from trainer.web.pages.classes import CLASS, class_of
from trainer.web.school import SupervisedExam


async def show(exchange: Exchange) -> Response:
    school_class = class_of(exchange)
    exam, members = exchange.school.exams.get(school_class.id), school_class.members(exchange.store)
    admitted = exam.admitted if exam else set()
    inside = [one for one in members if one.id in admitted]
    return exchange.page(
        "exam_watch.html" if exchange.from_script else "class_exam.html",
        school_class=school_class,
        exam=exam,
        inside=inside,
        outside=[one for one in members if not (exam and exam.is_open and one.id in admitted)],
    )


async def admit(exchange: Exchange) -> Response:
    school_class, exams = class_of(exchange), exchange.school.exams
    members = {one.id for one in school_class.members(exchange.store)}
    ticked = members.intersection(map(str, exchange.form.getlist("trainee")))
    if not ticked:
        raise UpcardError("Tick those who are in the room.")
    if school_class.id not in exams or not exams[school_class.id].is_open:
        exams[school_class.id] = SupervisedExam()
    exams[school_class.id].admitted |= ticked
    return exchange.redirect(f"{school_class.url}/exam")


async def excuse(exchange: Exchange) -> Response:
    school_class = class_of(exchange)
    exam = exchange.school.exams.get(school_class.id)
    if exam and (sitting := exam.sittings.get(exchange.field("trainee"))):
        sitting.excuse()
    return exchange.redirect(f"{school_class.url}/exam")


async def close(exchange: Exchange) -> Response:
    """A paper must not go on as supervised once nobody watches."""
    school_class = class_of(exchange)
    if exam := exchange.school.exams.get(school_class.id):
        exam.is_open = False
        for sitting in exam.sittings.values():
            sitting.finish()
    return exchange.redirect(f"{school_class.url}/exam")


ROUTES = [
    route("GET", f"{CLASS}/exam", "instructor", show),
    route("POST", f"{CLASS}/exam", "instructor", admit),
    route("POST", f"{CLASS}/exam/excuse", "instructor", excuse),
    route("POST", f"{CLASS}/exam/close", "instructor", close),
]
