"""The instructor's classes: making one, its house and exam, and the code to join it."""

from dataclasses import replace
from typing import NamedTuple

import segno
from markupsafe import Markup
from starlette.exceptions import HTTPException
from starlette.responses import Response

from blackjack.house import CLASSIC, House
from blackjack.house_file import BUILT_IN, house_toml
from blackjack.side_bets import built_in_side_bets
from blackjack.toml_file import SettingsError
from support.errors import UpcardError
from trainer.session.accounts import join_code
from trainer.session.exam import exam_mix
from trainer.session.standard import EXAM_RANGES, Standard
from trainer.session.terms import read_terms, terms_text
from trainer.store import Store, Trainee
from trainer.store.classes import classes, remove_class, save_class
from trainer.store.records import name_key
from trainer.web import class_forms
from trainer.web.exchange import Exchange, problem_of, route

CLASS = "/instructor/classes/{class_id}"


class Class(NamedTuple):
    id: str
    name: str
    standard: Standard
    source: str | None  # the class file, where it came from one

    @property
    def house(self) -> House:
        return self.standard.house or CLASSIC

    @property
    def url(self) -> str:
        return CLASS.format(class_id=self.id)

    def members(self, store: Store) -> list[Trainee]:
        return [one for one in store.trainees() if one.class_id == self.id]


def all_classes(store: Store) -> list[Class]:
    return [
        Class(one.id, one.name or "Class", read_terms(one.terms) or Standard(), one.source)
        for one in classes(store)
    ]


def class_of(exchange: Exchange) -> Class:
    for one in all_classes(exchange.store):
        if one.id == exchange.in_path("class_id"):
            return one
    raise HTTPException(404)


async def first_page(exchange: Exchange) -> Response:
    known = all_classes(exchange.store)
    return exchange.redirect(known[0].url if len(known) == 1 else "/instructor/classes")


async def list_classes(exchange: Exchange, problem: str = "") -> Response:
    known = sorted(all_classes(exchange.store), key=lambda one: name_key(one.name))
    listed = [(one, len(one.members(exchange.store))) for one in known]
    status = 400 if problem else 200
    return exchange.page("classes.html", status, classes=listed, games=BUILT_IN, problem=problem)


async def add_class(exchange: Exchange) -> Response:
    try:
        house = class_forms.built_in_house(exchange.field("house"))
        class_id = _save(exchange.store, Standard(class_forms.class_name(exchange), house), None)
    except UpcardError as error:
        return await list_classes(exchange, problem_of(error))
    return exchange.redirect(f"{CLASS.format(class_id=class_id)}/invite")


def _save(store: Store, standard: Standard, before: Class | None) -> str:
    others = (one for one in all_classes(store) if before is None or one.id != before.id)
    renamed = before is None or name_key(before.name) != name_key(standard.name)
    if renamed and any(name_key(one.name) == name_key(standard.name) for one in others):
        raise UpcardError("Another class has that name.")
    exam_mix(standard, standard.house or CLASSIC)
    source, class_id = (before.source, before.id) if before else (None, None)
    return save_class(
        store, standard.name, terms_text(standard), source=source, class_id=class_id
    ).id


async def invite(exchange: Exchange) -> Response:
    school_class, address = class_of(exchange), exchange.school.address
    code = join_code(exchange.store, school_class.id)
    site = address.room_url(exchange.request.headers["host"])
    picture = segno.make(f"{site}/join/{code}", error="m").svg_inline(
        border=3, omitsize=True, title="QR code of the link to join", light="#fff"
    )
    return exchange.page(
        "invite.html",
        school_class=school_class,
        site=site,
        code=code,
        qr_code=Markup(picture),
        this_machine_only=address.this_machine_only,
        other_sites=[one for one in address.room_urls() if one != site],
        members=school_class.members(exchange.store),
    )


async def joined(exchange: Exchange) -> Response:
    return exchange.page("joined.html", members=class_of(exchange).members(exchange.store))


async def change_code(exchange: Exchange) -> Response:
    school_class = class_of(exchange)
    join_code(exchange.store, school_class.id, new=True)
    return exchange.redirect(f"{school_class.url}/invite?told=code")


async def settings(exchange: Exchange, problem: str = "") -> Response:
    school_class = class_of(exchange)
    house = school_class.house
    titles = {bet.name: bet.title for bet in (*built_in_side_bets().values(), *house.own_side_bets)}
    return exchange.page(
        "class_settings.html",
        400 if problem else 200,
        problem=problem,
        school_class=school_class,
        house=house,
        games=BUILT_IN,
        rules=class_forms.RULES,
        values=class_forms.rule_values(house),
        side_bets=titles,
        house_text=house_toml(house),
        exam_labels=class_forms.EXAM_LABELS,
        exam_ranges=EXAM_RANGES,
        is_empty=not school_class.members(exchange.store),
    )


async def save_settings(exchange: Exchange) -> Response:
    school_class = class_of(exchange)
    try:
        with exchange.store.connection.writing():
            _save(exchange.store, _changed(exchange, school_class), school_class)
            # A visit gives each the class's house, which their scores are judged under.
            for trainee in school_class.members(exchange.store):
                exchange.school.visit(trainee)
    except (UpcardError, SettingsError) as error:
        return await settings(exchange, problem_of(error))
    return exchange.redirect(f"{school_class.url}/settings?told=saved")


def _changed(exchange: Exchange, school_class: Class) -> Standard:
    match exchange.field("part"):
        case "game":
            house = class_forms.built_in_house(exchange.field("house"))
        case "rules":
            house = class_forms.with_rules(exchange, school_class.house)
        case "text":
            house = class_forms.house_from_text(exchange.field("text"))
        case _:
            return class_forms.with_terms(exchange, school_class.standard)
    return replace(school_class.standard, house=house)


async def remove(exchange: Exchange) -> Response:
    school_class = class_of(exchange)
    if school_class.members(exchange.store):
        raise UpcardError("Move or remove its trainees first.")
    remove_class(exchange.store, school_class.id)
    exchange.school.exams.pop(school_class.id, None)
    return exchange.redirect("/instructor/classes")


ROUTES = [
    route("GET", "/instructor", "instructor", first_page),
    route("GET", "/instructor/classes", "instructor", list_classes),
    route("POST", "/instructor/classes", "instructor", add_class),
    route("GET", f"{CLASS}/invite", "instructor", invite),
    route("GET", f"{CLASS}/joined", "instructor", joined),
    route("POST", f"{CLASS}/code", "instructor", change_code),
    route("GET", f"{CLASS}/settings", "instructor", settings),
    route("POST", f"{CLASS}/settings", "instructor", save_settings),
    route("POST", f"{CLASS}/remove", "instructor", remove),
]
