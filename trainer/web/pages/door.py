"""Joining a class, signing in and out, and the instructor's passphrase."""

from starlette.responses import Response

from support.errors import UpcardError
from support.text import count_of
from trainer.session import accounts
from trainer.store.accounts import INSTRUCTOR, secret_of, set_secret
from trainer.web.exchange import (
    INSTRUCTOR_COOKIE,
    TRAINEE_COOKIE,
    Exchange,
    problem_of,
    route,
    same_secret,
)

_NO_SUCH_CODE = "No class has that code. It may have been changed: ask your instructor."


async def sign_in_page(exchange: Exchange) -> Response:
    if exchange.account(TRAINEE_COOKIE):
        return exchange.redirect("/")
    return exchange.page("sign_in.html", set_up=bool(secret_of(exchange.store, INSTRUCTOR)))


async def sign_in(exchange: Exchange) -> Response:
    trainee = accounts.trainee_signing_in(exchange.store, exchange.field("name"))
    try:
        if await _knows_secret(exchange, trainee and trainee.id, exchange.field("pin")) and trainee:
            exchange.sign_in(trainee.id)
            return exchange.redirect("/")
        problem = "That name and PIN do not match. Your instructor can give you a new PIN."
    except UpcardError as error:
        problem = problem_of(error)
    return exchange.page("sign_in.html", 403, set_up=True, problem=problem)


async def sign_out(exchange: Exchange) -> Response:
    exchange.school.release(exchange.trainee.id)
    exchange.sign_out(TRAINEE_COOKIE)
    return exchange.redirect("/sign-in")


async def change_pin(exchange: Exchange) -> Response:
    pin, account = accounts.checked_pin(exchange.field("pin")), exchange.trainee.id
    if not await _knows_secret(exchange, account, exchange.field("old")):
        raise UpcardError("That is not your present PIN.")
    set_secret(exchange.store, account, await exchange.school.hashed(accounts.hash_secret, pin))
    exchange.sign_in(account)
    return exchange.redirect("/me?told=saved")


async def join_page(exchange: Exchange) -> Response:
    code = exchange.request.path_params.get("code") or exchange.request.query_params.get("code")
    school_class = accounts.class_with_code(exchange.store, code or "")
    if school_class is None:
        return exchange.page("sign_in.html", 404, set_up=True, problem=_NO_SUCH_CODE)
    # The poster on the wall is how many will come back.
    account = exchange.account(TRAINEE_COOKIE)
    if account and exchange.store.trainee_with_id(account).class_id == school_class.id:
        return exchange.redirect("/")
    code = accounts.join_code(exchange.store, school_class.id)
    return exchange.page("join.html", school_class=school_class, code=code)


async def join(exchange: Exchange) -> Response:
    store, code, name = exchange.store, exchange.in_path("code"), exchange.field("name")
    school_class = accounts.class_with_code(store, code)
    if school_class is None:
        return exchange.page("sign_in.html", 404, set_up=True, problem=_NO_SUCH_CODE)
    try:
        pin = accounts.checked_pin(exchange.field("pin"))
        known = accounts.trainee_signing_in(store, name)
        # Their own name and PIN, as on a second phone or after a reply that was lost.
        if known and await _knows_secret(exchange, known.id, pin):
            trainee = known
        else:
            accounts.check_can_join(store, school_class.id, name)
            hashed = await exchange.school.hashed(accounts.hash_secret, pin)
            trainee = accounts.join(store, school_class.id, name, hashed)
    except UpcardError as error:
        problem = problem_of(error)
        code = accounts.join_code(store, school_class.id)
        return exchange.page(
            "join.html", 400, school_class=school_class, code=code, problem=problem
        )
    exchange.sign_in(trainee.id)
    return exchange.redirect("/")


async def setup_page(exchange: Exchange) -> Response:
    key = exchange.request.query_params.get("key", "")
    return _setup_refused(exchange, key) or exchange.page("setup.html", key=key)


async def set_up(exchange: Exchange) -> Response:
    key = exchange.field("key")
    if refusal := _setup_refused(exchange, key):
        return refusal
    try:
        secret = accounts.checked_passphrase(exchange.field("passphrase"), exchange.field("again"))
    except UpcardError as error:
        return exchange.page("setup.html", 400, key=key, problem=problem_of(error))
    hashed = await exchange.school.hashed(accounts.hash_secret, secret)
    if refusal := _setup_refused(exchange, key):
        return refusal
    set_secret(exchange.store, INSTRUCTOR, hashed)
    exchange.sign_in(INSTRUCTOR)
    return exchange.redirect("/instructor")


def _setup_refused(exchange: Exchange, key: str) -> Response | None:
    if secret_of(exchange.store, INSTRUCTOR):
        return exchange.redirect("/instructor")
    if not same_secret(key, exchange.school.setup_key):
        return exchange.page("instructor_sign_in.html", 403, set_up=False)
    return None


async def instructor_page(exchange: Exchange) -> Response:
    is_set_up = bool(secret_of(exchange.store, INSTRUCTOR))
    return exchange.page("instructor_sign_in.html", set_up=is_set_up)


async def instructor_sign_in(exchange: Exchange) -> Response:
    try:
        if await _knows_secret(exchange, INSTRUCTOR, exchange.field("passphrase")):
            exchange.sign_in(INSTRUCTOR)
            return exchange.redirect("/instructor")
        problem = "That is not the passphrase."
    except UpcardError as error:
        problem = problem_of(error)
    return exchange.page("instructor_sign_in.html", 403, set_up=True, problem=problem)


async def instructor_sign_out(exchange: Exchange) -> Response:
    exchange.sign_out(INSTRUCTOR_COOKIE)
    return exchange.redirect("/instructor/sign-in")


async def _knows_secret(exchange: Exchange, account: str | None, secret: str) -> bool:
    """Raises `UpcardError` if the account has had too many guesses for now."""
    school = exchange.school
    hashed = None if account is None else secret_of(school.store, account)
    if account is not None and hashed and (seconds := school.guesses.make(account)):
        wait = count_of(seconds, "second") if seconds < 90 else f"{-(-seconds // 60)} minutes"
        raise UpcardError(f"Too many wrong tries. Try again in {wait}.")
    matches = await school.hashed(accounts.secret_matches, secret, hashed)
    # The instructor may have reset it while it was being checked.
    return matches and account is not None and secret_of(school.store, account) == hashed


ROUTES = [
    route("GET", "/sign-in", "anyone", sign_in_page),
    route("POST", "/sign-in", "anyone", sign_in),
    route("POST", "/sign-out", "trainee", sign_out),
    route("POST", "/me/pin", "trainee", change_pin),
    route("GET", "/join", "anyone", join_page),
    route("GET", "/join/{code}", "anyone", join_page),
    route("POST", "/join/{code}", "anyone", join),
    route("GET", "/instructor/setup", "anyone", setup_page),
    route("POST", "/instructor/setup", "anyone", set_up),
    route("GET", "/instructor/sign-in", "anyone", instructor_page),
    route("POST", "/instructor/sign-in", "anyone", instructor_sign_in),
    route("POST", "/instructor/sign-out", "instructor", instructor_sign_out),
]
