"""The application: its routes, the headers on every reply, and running it until it is stopped."""

import asyncio
import gc
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from trainer.web.address import Address
from trainer.web.pages import classes, door, exams, homework, play, roster, trainee
from trainer.web.rendering import render, static_files
from trainer.web.school import School

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self';"
    " img-src 'self'; connect-src 'self'; manifest-src 'self'; form-action 'self';"
    " base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_SWEEP_SECONDS = 60
_PROBLEMS = {404: "There is no such page.", 405: "This address cannot be opened in that way."}


def make_app(school: School) -> Starlette:
    modules = door, trainee, play, classes, roster, homework, exams
    app = Starlette(
        routes=[
            Route("/healthz", _health),
            Route("/static/{name}", _static),
            *(route for module in modules for route in module.ROUTES),
        ],
        middleware=[Middleware(_Guard, school.address)],
        exception_handlers={HTTPException: _problem, Exception: _problem},
        lifespan=_lifespan,
    )
    app.state.school = school
    return app


def make_server(school: School) -> uvicorn.Server:
    config = uvicorn.Config(
        make_app(school),
        log_level="warning",
        access_log=False,  # it would hold the join codes
        server_header=False,
        ws="none",
        lifespan="on",
        timeout_keep_alive=75,  # longer than a slow answer, which would pay for a new connection
        timeout_graceful_shutdown=3,
    )
    return uvicorn.Server(config)


def run(school: School, listener: socket.socket) -> None:
    # An answer gives up Python's lock at each call to SQLite. While a reader's thread is busy,
    # it would wait the usual 5 ms to get it back, each time.
    sys.setswitchinterval(0.0005)
    gc.freeze()
    make_server(school).run([listener])


@asynccontextmanager
async def _lifespan(app: Starlette) -> AsyncIterator[None]:
    async def sweep() -> None:
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            app.state.school.release_idle()

    sweeper = asyncio.create_task(sweep())
    try:
        yield
    finally:
        sweeper.cancel()
        app.state.school.close()


class _Guard:
    """Refuses a Host that is not this server's, and adds `HEADERS` where a reply lacks them."""

    def __init__(self, app: ASGIApp, address: Address) -> None:
        self._app, self._address = app, address

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        app = self._app
        if scope["type"] == "http":
            host = Headers(scope=scope).get("host", "")
            if not self._address.answers_to(host):
                told = "Upcard does not answer to this name. Start it with --public-url."
                app = PlainTextResponse(told, 400)
        await app(scope, receive, send_guarded)


async def _health(request: Request) -> Response:
    return PlainTextResponse("ok")


async def _static(request: Request) -> Response:
    file = static_files().get(request.path_params["name"])
    if file is None:
        raise HTTPException(404)
    current = request.query_params.get("v") == file.version
    caching = "max-age=31536000, immutable" if current else "max-age=3600"
    return Response(file.content, media_type=file.kind, headers={"Cache-Control": caching})


async def _problem(request: Request, error: Exception) -> Response:
    if not isinstance(error, HTTPException):
        error = HTTPException(500, "The server failed. Every answer that was graded is saved.")
    problem = _PROBLEMS.get(error.status_code, error.detail)
    headers = {**HEADERS, **(error.headers or {})}
    if "upcard-part" in request.headers:
        return PlainTextResponse(problem, error.status_code, headers)
    page = render("problem.html", {"problem": problem, "told": ""})
    return HTMLResponse(page, error.status_code, headers)
