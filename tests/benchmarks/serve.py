"""Time `upcard serve` under a class that answers steadily, on loopback.

    python -m tests.benchmarks.serve [--trainees N] [--seconds N] [--history N]

Each trainee answers every three seconds, on a connection of their own. A third each are in mixed
practice, at a seven-seat table and in an exam. Meanwhile the instructor watches that exam, and
reloads the class's page without a break. The answers are guesses, so many are misses, and a time
runs from the request to the last byte of its reply.
"""

import argparse
import asyncio
import re
import sqlite3
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random
from urllib.parse import urlencode

from blackjack.house_file import load_house
from tests.trainer.scores.made_up import fill_class
from tests.trainer.web.serving import PIN, Room, serve_command
from trainer.session.accounts import hash_secret
from trainer.store import Store
from trainer.store.accounts import set_secret
from trainer.store.classes import classes, enrol

EVERY, DAYS = 3, 10
SITTINGS = (
    {"mode": "practice"},
    {"mode": "practice", "drill": "table", "level": 3, "seats": 7},
    {"mode": "supervised"},
)


class Browser:
    """Far lighter than a real client, which would take the cores from the server."""

    def __init__(self, client):
        self.client, self.streams = client, None

    async def send(self, path, fields=None, *, part=True):
        client = self.client
        self.streams = self.streams or await asyncio.open_connection("127.0.0.1", client.port)
        reader, writer = self.streams
        body = urlencode({"csrf": client.csrf, **fields}) if fields else ""
        lines = [
            f"{'POST' if fields else 'GET'} {path} HTTP/1.1",
            "Host: 127.0.0.1",
            "Cookie: " + "; ".join(map("=".join, client.cookies.items())),
            f"Content-Length: {len(body)}",
            *(["Upcard-Part: 1"] if part else []),
        ]
        started = time.perf_counter()
        writer.write("\r\n".join([*lines, "", body]).encode())
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        assert head.startswith("HTTP/1.1 200"), head
        text = await reader.readexactly(int(re.search(r"content-length: (\d+)", head)[1]))
        return text.decode(), 1000 * (time.perf_counter() - started)


async def answer(client, rng, turns, answers, others):
    browser, stage = Browser(client), client.stage.text
    first = time.monotonic() + rng.uniform(0, EVERY)

    async def act(times, **fields):
        nonlocal stage
        step = re.search('data-step="(.*?)"', stage)[1]
        stage, milliseconds = await browser.send("/play", {"step": step, **fields})
        times.append(milliseconds)

    for turn in range(turns):
        await asyncio.sleep(first + turn * EVERY - time.monotonic())
        guess = rng.choice(re.findall('<button data-(?:answer|chip)="(.*?)"', stage) or ["20"])
        await act(answers, action="answer", answer=guess)
        for phase, action in (("missed", "next"), ("dealing", "dealt")):
            if f'data-phase="{phase}"' in stage:
                await act(others, action=action)


async def watch(client, path, seconds, pause, times, *, part):
    browser, end = Browser(client), time.monotonic() + seconds
    while time.monotonic() < end:
        times.append((await browser.send(path, part=part))[1])
        await asyncio.sleep(pause)


async def load(room, clients, seconds):
    times = {"answer": [], "go on": [], "exam's watch": [], "class page": []}
    turns, own = seconds // EVERY, (times["answer"], times["go on"])
    await asyncio.gather(
        *(answer(one, Random(number), turns, *own) for number, one in enumerate(clients)),
        watch(room.instructor, f"{room.url}/exam", seconds, 2, times["exam's watch"], part=True),
        watch(room.instructor, room.url, seconds, 0.2, times["class page"], part=False),
    )
    return times


def enrolled(path, names, history):
    with Store.open(path) as store, store.connection.writing():
        fill_class(store, names, DAYS, history // DAYS, load_house("h17"))
        pin = hash_secret(PIN)
        for trainee in store.trainees():
            set_secret(store, enrol(store, trainee, classes(store)[0].id).id, pin)
        return [one.id for one in store.trainees()]


def stored(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("SELECT count(*) FROM attempts").fetchone()[0]


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--trainees", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=45)
    parser.add_argument("--history", type=int, default=500, help="practice answers of each")
    options = parser.parse_args()
    names = [f"Trainee {number:03}" for number in range(options.trainees)]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "scores.db"
        with serve_command(path) as server, closing(Room(server.port, server.key)) as room:
            room.set_exam(1000)
            room.instructor.post(f"{room.url}/exam", trainee=enrolled(path, names, options.history))
            clients = [room.join(name) for name in names]
            for number, client in enumerate(clients):
                client.close()
                client.start(**SITTINGS[number % len(SITTINGS)])
                client.reach_question()
            room.instructor.close()
            room.instructor.get(room.url)
            before = stored(path)
            times = asyncio.run(load(room, clients, options.seconds))
            status = Path(f"/proc/{server.process.pid}/status")
            peak = re.search(r"VmHWM:\s*(\d+)", status.read_text()) if status.exists() else None
            lost = len(times["answer"]) - (stored(path) - before)
    print(f"{options.trainees} trainees, {before:,} answers stored before, {lost} lost")
    print(f"The server's peak memory: {int(peak[1]) // 1024 if peak else '?'} MB")
    for name, own in times.items():
        high = sorted(own)[len(own) * 95 // 100]
        figures = f"median {statistics.median(own):.0f} ms, 95% {high:.0f}, worst {max(own):.0f}"
        print(f"{name}: {len(own):,} requests, {figures}")


if __name__ == "__main__":
    main()
