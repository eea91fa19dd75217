"""A real server on loopback, in a thread, and a plain client that keeps cookies as a browser does."""

import html
import http.client
import re
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.cookies import SimpleCookie
from typing import NamedTuple
from urllib.parse import urlencode

from tests.processes import INTERRUPTIBLE
from trainer.store import Store
from trainer.web.address import Address, listen
from trainer.web.app import make_server
from trainer.web.school import School

PASSPHRASE = "shoe and discard rack"
PIN = "2468"


@contextmanager
def serving(path, public_url=None, **school_options):
    """Gives the `School`. Its store belongs to the server's thread, so tests open their own."""
    made, started = {}, threading.Event()

    def serve():
        with Store.open(path) as store:
            address = Address("127.0.0.1", listener.getsockname()[1], public_url)
            made["school"] = School(store, address, **school_options)
            made["server"] = make_server(made["school"])
            started.set()
            made["server"].run([listener])

    with listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=serve, daemon=True)
        thread.start()
        assert started.wait(60)
        try:
            yield made["school"]
        finally:
            made["server"].should_exit = True
            thread.join(30)


class Command(NamedTuple):
    process: subprocess.Popen
    printed: str
    port: int
    key: str | None


@contextmanager
def serve_command(path, *flags):
    """The command itself, in a process of its own."""
    command = [sys.executable, "-m", "upcard", "serve", "--db", path, "--port", "0", *flags]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, encoding="utf-8", **pipes, **INTERRUPTIBLE) as process:
        try:
            printed = ""
            while "--host" not in printed and (line := process.stdout.readline()):
                printed += line
            link = re.search(r"http://127.0.0.1:(\d+)/instructor(?:/setup\?key=(\S+))?", printed)
            assert link, printed
            yield Command(process, printed, int(link[1]), link[2])
        finally:
            process.kill()


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    text: str

    @property
    def goes_to(self):
        return self.headers["Location"] or self.headers["Upcard-Go"]

    @property
    def words(self):
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", self.text)).split())

    def find(self, pattern):
        found = re.search(pattern, self.text)
        return found and found[1]


class Client:
    def __init__(self, port):
        self.port, self.cookies, self.csrf = port, {}, ""
        self.stage = None  # the last view of the table
        self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)

    def close(self):
        self._connection.close()

    def send(self, method, path, body=None, headers=()):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        self._connection.request(method, path, body, {"Cookie": cookies, **dict(headers)})
        got = self._connection.getresponse()
        reply = Reply(got.status, got.headers, got.read().decode(errors="replace"))
        for line in got.headers.get_all("Set-Cookie", ()):
            self.cookies |= {name: one.value for name, one in SimpleCookie(line).items()}
        self.csrf = reply.find('csrf"?(?: value)?="([0-9a-f]+)"') or self.csrf
        return reply

    def get(self, path, headers=()):
        return self.send("GET", path, headers=headers)

    def post(self, path, headers=(), **fields):
        if not self.csrf:
            self.get("/sign-in")
        return self.send("POST", path, urlencode({"csrf": self.csrf, **fields}, True), headers)

    def start(self, mode="practice", **fields):
        assert self.post("/start", mode=mode, **fields).goes_to == "/play"
        self.stage = self.get("/play")
        return self.act("resume")

    @property
    def step(self):
        return self.stage.find('data-step="([^"]+)"')

    @property
    def phase(self):
        return self.stage.find('data-phase="([^"]+)"')

    def act(self, action, **fields):
        fields = {"step": self.step, **fields}
        self.stage = self.post("/play", {"Upcard-Part": "1"}, action=action, **fields)
        return self.stage

    def reach_question(self):
        """False if the sitting ends first."""
        while self.phase not in ("asking", None):
            self.act("dealt" if self.phase == "dealing" else "next")
        return self.phase == "asking"


class Room:
    """An instructor who has made a class."""

    def __init__(self, port, key, house="h17", name="Evening class"):
        self.port, self._clients = port, []
        self.instructor = self.client()
        self.instructor.post("/instructor/setup", key=key, passphrase=PASSPHRASE, again=PASSPHRASE)
        made = self.instructor.post("/instructor/classes", name=name, house=house)
        self.url = made.goes_to.removesuffix("/invite")
        self.link = self.instructor.get(made.goes_to).find(r'id="join-link"[^>]*?(/join/\w+)')

    def client(self):
        self._clients.append(Client(self.port))
        return self._clients[-1]

    def join(self, name, pin=PIN):
        client = self.client()
        assert client.post(self.link, name=name, pin=pin).goes_to == "/"
        return client

    def set_exam(self, questions, level=3):
        terms = {"name": "Evening class", "questions": questions, "level": level, "floor": "on"}
        assert self.instructor.post(f"{self.url}/settings", part="terms", **terms).status == 303

    def close(self):
        for client in self._clients:
            client.close()


def sitting_of(school, name):
    return next(one for one in list(school.sittings.values()) if one.visit.trainee.name == name)
