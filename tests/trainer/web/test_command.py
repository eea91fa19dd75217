"""`upcard serve` as a process: what it prints, what it refuses, and how it ends."""

import shutil
from contextlib import closing
from types import SimpleNamespace

import pytest

from tests.processes import ctrl_c
from tests.trainer.store.records import run
from tests.trainer.store.test_format_2 import FIXTURES
from tests.trainer.web.serving import PASSPHRASE, Client, Room, serve_command, serving
from trainer.scores.trainee import trainee_scores
from trainer.scores.words import exam_result
from trainer.store import Store
from trainer.web import address
from trainer.web.address import Address, checked_public_url, listen


def guess(client):
    client.reach_question()
    client.act("answer", answer=client.stage.find('<button data-(?:answer|chip)="(.*?)"') or "20")


def test_kill_loses_no_answer_and_signs_nobody_out(tmp_path):
    db = tmp_path / "scores.db"
    (tmp_path / "class.toml").write_text('name = "From a file"\nhouse = "european"')
    with serve_command(db) as server, closing(Room(server.port, server.key)) as room:
        assert "Only this machine can reach it" in server.printed
        trainee = room.join("Sample")
        trainee.start("exam")
        for _ in range(3):
            guess(trainee)
        assert "of 3 answers" in room.instructor.get(room.url).words
        server.process.kill()
        # This returns only once the process that read the class has ended too.
        server.process.communicate(timeout=60)

    same_port = "--port", str(server.port)
    with serve_command(db, *same_port, "--class", tmp_path / "class.toml") as again, closing(room):
        assert again.key is None
        assert trainee.act("answer", answer="20").goes_to == "/?told=closed"
        assert "Hello, Sample" in trainee.get("/").words
        assert "From a file european" in room.instructor.get("/instructor/classes").words
        trainee.start("exam")
        guess(trainee)
        ctrl_c(again.process)
        said = again.process.communicate(timeout=60)[0]
        assert said.strip().endswith("The server has stopped. Every graded answer is saved.")
        assert "Traceback" not in said and again.process.returncode == 130
    with Store.open(db) as store:
        scores = trainee_scores(store, store.trainee_named("Sample"))
    assert [(exam_result(e), e.answers) for e in scores.exams] == [("cut off", 1), ("cut off", 3)]
    assert scores.readiness.sittings == 0

    with serve_command(db, *same_port, "--reset-passphrase") as reset, closing(room):
        assert reset.key not in (None, server.key)
        assert room.instructor.get("/instructor").goes_to == "/instructor/sign-in"
        assert room.instructor.post("/instructor/sign-in", passphrase=PASSPHRASE).status == 403
        assert trainee.get("/").status == 200


def test_accounts_stored_in_format_2_still_open(tmp_path):
    shutil.copyfile(FIXTURES / "scores.db", tmp_path / "old.db")
    with serving(tmp_path / "old.db") as school, closing(Client(school.address.port)) as client:
        assert client.post("/instructor/sign-in", passphrase="sample passphrase").status == 303
        assert client.get("/join/km7-px4").status == 200
        assert client.post("/sign-in", name="Образец", pin="246810").goes_to == "/"
        assert "Образец" in client.get("/").words


def test_what_cannot_be_served_is_refused_with_nothing_made(tmp_path):
    db = tmp_path / "scores.db"
    with listen("127.0.0.1", 0) as taken:
        cases = {
            "is in use": ["--port", taken.getsockname()[1]],
            "no path": ["--public-url", "https://school.example/upcard"],
            "none.toml": ["--class", tmp_path / "none.toml"],
            "give an address": ["--host", ""],
        }
        for told, flags in cases.items():
            result = run(db, "serve", *flags)
            assert result.exit_code == 2 and told in result.stderr and not db.exists()


def test_a_port_that_windows_has_reserved_is_refused_in_its_words(tmp_path, monkeypatch):
    def refuse(*address, **how):
        raise OSError(10013, "Access is forbidden (while attempting to bind on address ...)")

    monkeypatch.setattr("socket.create_server", refuse)
    assert run(tmp_path / "scores.db", "serve").stderr.endswith("8021: Access is forbidden\n")


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        ("HTTPS://School.Example:443/", "https://school.example"),
        ("http://school.example:8080", "http://school.example:8080"),
    ],
)
def test_a_public_url_is_written_as_an_origin(given, origin):
    assert checked_public_url(given) == origin


def test_the_code_leads_to_an_address_that_phones_can_reach(monkeypatch):
    own = ["127.0.0.1", "172.17.0.1", ("fe80::1", 0, 1), "169.254.1.1", "192.168.1.20"]
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=one) for one in own])
    monkeypatch.setattr(address.ifaddr, "get_adapters", lambda: [adapter])
    room = Address("0.0.0.0", 8021)
    assert room.room_urls() == ["http://192.168.1.20:8021", "http://172.17.0.1:8021"]
    assert room.room_url("localhost:8021") == "http://192.168.1.20:8021"
    assert room.room_url("172.17.0.1:8021") == "http://172.17.0.1:8021"
    proxied = Address("127.0.0.1", 8021, "https://school.example")
    assert proxied.room_url("127.0.0.1:8021") == "https://school.example"
