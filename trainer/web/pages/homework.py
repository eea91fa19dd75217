"""Setting homework, and seeing who did it."""

from datetime import date, timedelta
from typing import NamedTuple

from starlette.responses import HTMLResponse, Response

from support.errors import UpcardError
from trainer.course.units import units_for
from trainer.drills.registry import drills_for
from trainer.session.homework import MOST_AMOUNT, Effort, Task, efforts_of, task_of
from trainer.store import Store, Trainee
from trainer.store.homework import add_homework, homework_for, remove_homework
from trainer.web.exchange import Exchange, problem_of, route
from trainer.web.pages.classes import CLASS, Class, class_of
from trainer.web.rendering import render


class Marked(NamedTuple):
    task: Task
    done: list[tuple[Trainee, Effort]]
    not_done: list[tuple[Trainee, Effort]]


def marked_homework(store: Store, school_class: Class, since: date = date.min) -> list[Marked]:
    """What is due last comes first."""
    set_for = (one for one in homework_for(store, school_class.id)[::-1] if one.due >= since)
    tasks = [task for one in set_for if (task := task_of(one, school_class.house))]
    marked = [Marked(task, [], []) for task in tasks]
    for trainee in school_class.members(store):
        efforts = efforts_of(store, trainee, tasks, date.today())
        for one, effort in zip(marked, efforts, strict=True):
            (one.done if effort.done else one.not_done).append((trainee, effort))
    return marked


async def show(exchange: Exchange, problem: str = "") -> Response:
    values = exchange.page_values | {"problem": problem}
    page = await exchange.school.read_class(_page, class_of(exchange), values)
    return HTMLResponse(page, 400 if problem else 200)


def _page(store: Store, school_class: Class, page_values: dict[str, object]) -> str:
    values = {
        "school_class": school_class,
        "homework": marked_homework(store, school_class),
        "units": units_for(school_class.house),
        "drills": drills_for(school_class.house),
        "day": date.today(),
        "tomorrow": date.today() + timedelta(1),
        "most": MOST_AMOUNT,
    }
    return render("homework.html", page_values | values)


async def add(exchange: Exchange) -> Response:
    school_class = class_of(exchange)
    kind, _, name = exchange.field("what").partition(":")
    unit, drill = (name, None) if kind == "unit" else (None, name)
    units = [one.name for one in units_for(school_class.house)]
    try:
        if unit not in units and drill not in drills_for(school_class.house):
            raise UpcardError("Choose a unit or a drill.")
        amount = exchange.number("amount", "The amount", 0, MOST_AMOUNT) or 0
        if drill and not amount:
            raise UpcardError("Say how many right answers the drill needs.")
        add_homework(exchange.store, school_class.id, unit, drill, amount, _due(exchange))
    except UpcardError as error:
        return await show(exchange, problem_of(error))
    return exchange.redirect(f"{school_class.url}/homework?told=homework")


def _due(exchange: Exchange) -> date:
    try:
        due = date.fromisoformat(exchange.field("due").strip())
    except ValueError:
        raise UpcardError(f"Write the due date as {date.today()}.") from None
    if due < date.today():
        raise UpcardError(f"{due} is in the past.")
    return due


async def remove(exchange: Exchange) -> Response:
    school_class = class_of(exchange)
    remove_homework(exchange.store, school_class.id, exchange.field("homework"))
    return exchange.redirect(f"{school_class.url}/homework")


ROUTES = [
    route("GET", f"{CLASS}/homework", "instructor", show),
    route("POST", f"{CLASS}/homework", "instructor", add),
    route("POST", f"{CLASS}/homework/remove", "instructor", remove),
]
