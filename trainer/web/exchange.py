"""One request and its reply. Every page is reached through `route`, which holds all the checks."""

import asyncio
import hashlib
import hmac
import logging
import re
import secrets
import sqlite3
from collections.abc import Awaitable, Callable
from typing import Literal
from urllib.parse import parse_qsl

from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from support.errors import UpcardError
from support.text import printable, sentence
from trainer.session import accounts
from trainer.store import Trainee
from trainer.store.accounts import INSTRUCTOR
from trainer.web import limits
from trainer.web.rendering import render
from trainer.web.school import School

# "player" is a trainee at the table. Other trainees' pages are closed during an exam.
Role = Literal["anyone", "player", "trainee", "instructor"]
TRAINEE_COOKIE, INSTRUCTOR_COOKIE = "upcard_trainee", "upcard_instructor"
_BROWSER_COOKIE = "upcard_browser"
_DAY = 24 * 3600
_log = logging.getLogger("upcard")


class Exchange:
    trainee: Trainee  # on a trainee's pages

    def __init__(self, request: Request) -> None:
        self.request = request
        self.school: School = request.app.state.school
        self.store = self.school.store
        self.form = FormData()
        self._cookies: list[tuple[str, str, int]] = []
        self._browser = request.cookies.get(_BROWSER_COOKIE, "")
        if not self._browser:
            self._browser = secrets.token_urlsafe(32)
            self.set_cookie(_BROWSER_COOKIE, self._browser, days=400)

    @property
    def csrf(self) -> str:
        return hashlib.sha256(f"csrf {self._browser}".encode(errors="replace")).hexdigest()

    @property
    def from_script(self) -> bool:
        """Whether the page's script sent it, and wants only a part of the page back."""
        return "upcard-part" in self.request.headers

    def field(self, name: str) -> str:
        return str(self.form.get(name, ""))

    def number(self, name: str, label: str, low: int, high: int) -> int | None:
        """None for a field that is left empty."""
        text = self.field(name).strip()
        if text and not (re.fullmatch("[0-9]{1,12}", text) and low <= int(text) <= high):
            raise UpcardError(f"{label} must be a whole number from {low:,} to {high:,}.")
        return int(text) if text else None

    def in_path(self, name: str) -> str:
        return str(self.request.path_params[name])

    @property
    def page_values(self) -> dict[str, object]:
        """What every template is given."""
        told = self.request.query_params.get("told", "")
        return {"csrf": self.csrf, "form": self.form, "told": told, "problem": ""}

    def page(self, template: str, status: int = 200, **values: object) -> HTMLResponse:
        return HTMLResponse(render(template, self.page_values | values), status)

    def redirect(self, path: str) -> Response:
        if self.from_script:
            return Response(status_code=204, headers={"Upcard-Go": path})
        return RedirectResponse(path, 303)

    def account(self, cookie: str) -> str | None:
        return accounts.account_of(self.store, self.request.cookies.get(cookie))

    def sign_in(self, account: str) -> None:
        self.school.guesses.forget(account)
        token = accounts.sign_in(self.store, account)
        if account == INSTRUCTOR:
            self.set_cookie(INSTRUCTOR_COOKIE, token, accounts.INSTRUCTOR_DAYS)
        else:
            self.set_cookie(TRAINEE_COOKIE, token, accounts.TRAINEE_DAYS)

    def sign_out(self, cookie: str) -> None:
        accounts.sign_out(self.store, self.request.cookies.get(cookie, ""))
        self.set_cookie(cookie, "", days=0)

    def set_cookie(self, name: str, value: str, days: int) -> None:
        self._cookies.append((name, value, days))

    def with_cookies(self, response: Response) -> Response:
        public = self.school.address.public_url or ""
        secure = self.request.scope["scheme"] == "https" or public.startswith("https:")
        for name, value, days in self._cookies:
            response.set_cookie(
                name, value, max_age=days * _DAY, secure=secure, httponly=True, samesite="lax"
            )
        return response


Handler = Callable[[Exchange], Awaitable[Response]]


def route(method: Literal["GET", "POST"], path: str, role: Role, handler: Handler) -> Route:
    async def endpoint(request: Request) -> Response:
        exchange = Exchange(request)
        try:
            if method == "POST":
                # First, so that nothing is awaited between the checks and the handler.
                exchange.form = await _read_form(request)
            response = _turn_away(exchange, role) or await handler(exchange)
        except UpcardError as error:
            response = exchange.page("problem.html", 400, problem=problem_of(error))
        return exchange.with_cookies(response)

    return Route(path, endpoint, methods=[method], name=role)


def problem_of(error: Exception) -> str:
    """As a sentence. A failure of the database is no fault of the request's, and is raised."""
    if isinstance(error.__cause__, sqlite3.Error):
        _log.error("%s", printable(str(error)))
        raise HTTPException(503, "The server cannot save just now. Tell your instructor.")
    return sentence(str(error)).removesuffix(".") + "."


def _turn_away(exchange: Exchange, role: Role) -> Response | None:
    school, request = exchange.school, exchange.request
    account = exchange.account(INSTRUCTOR_COOKIE if role == "instructor" else TRAINEE_COOKIE)
    if account is None:
        address = request.client.host if request.client else ""
        allowed = school.rates.allows(f"address {address}", limits.FOR_AN_ADDRESS)
    else:
        allowed = school.rates.allows(f"account {account}", limits.FOR_AN_ACCOUNT)
    if not allowed:
        raise HTTPException(429, "Too many requests. Wait a moment.", {"Retry-After": "2"})
    if request.method == "POST":
        _check_origin(exchange)
    if role == "anyone":
        return None
    if role == "instructor":
        return None if account == INSTRUCTOR else exchange.redirect("/instructor/sign-in")
    if account is None or account == INSTRUCTOR:
        return exchange.redirect("/sign-in")
    exchange.trainee = school.store.trainee_with_id(account)
    sitting = school.sittings.get(account)
    # The scores would show which of the exam's answers were wrong, and the rules would help.
    if role == "trainee" and sitting and sitting.in_exam:
        return exchange.redirect("/play")
    return None


def _check_origin(exchange: Exchange) -> None:
    headers = exchange.request.headers
    own = (f"http://{headers['host']}", f"https://{headers['host']}")
    from_here = headers.get("origin") in (None, *own, exchange.school.address.public_url)
    if not (from_here and same_secret(exchange.field("csrf"), exchange.csrf)):
        raise HTTPException(
            403, "This form is out of date, or cookies are blocked. Go back and reload the page."
        )


def same_secret(given: str, known: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), known.encode())


async def _read_form(request: Request) -> FormData:
    body = b""
    try:
        async with asyncio.timeout(limits.BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limits.MOST_BYTES:
                    most = limits.MOST_BYTES >> 10
                    raise HTTPException(413, f"A request may have at most {most} KB.")
        text = body.decode(errors="replace")
        fields = parse_qsl(text, keep_blank_values=True, max_num_fields=limits.MOST_FIELDS)
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, "The request did not arrive whole. Try again.") from None
    except ValueError:
        most = limits.MOST_FIELDS
        raise HTTPException(413, f"A form may have at most {most:,} fields.") from None
    return FormData(list(fields))
