"""What a browser cannot learn, forge or do to another."""

import gzip
import re
from contextlib import closing
from dataclasses import replace
from datetime import date

import pytest

from tests.trainer.pupils import perfect, wrong
from tests.trainer.web.serving import PASSPHRASE, PIN, Client, Room, serving, sitting_of
from trainer.drills.scene import Scene
from trainer.drills.skills import DRILLS
from trainer.scores import history
from trainer.session.flow import FRAME_SECONDS
from trainer.store.accounts import secret_of
from trainer.store.transfer import export_trainee
from trainer.web import limits
from trainer.web.app import make_app

PART = {"Upcard-Part": "1"}


def attempts(store, name="Sample"):
    return list(history.attempts(store, store.trainee_named(name), None))


def question(school, name="Sample"):
    return sitting_of(school, name).flow.question


def routes(school, *roles):
    found = [one for one in make_app(school).routes if one.name in roles]
    return [("POST" if "POST" in one.methods else "GET", one.path) for one in found]


def visit(client, method, path):
    return client.post(path) if method == "POST" else client.get(path)


@pytest.mark.parametrize("mode", ["practice", "exam"])
def test_a_question_reads_the_same_whatever_its_answer_is(school, room, clock, mode):
    room.set_exam(20)
    trainee = room.join("Sample")
    for drill in DRILLS if mode == "practice" else [""] * 19:
        clock.now += 10
        if drill or trainee.stage is None:
            trainee.start(mode, drill=drill, level=3)
        flow = sitting_of(school, "Sample").flow
        while True:
            asked, shown = flow.question, trainee.get("/play").text
            secrets = {"expected": "x", "spoken": "x", "working": "x", "values": {}}
            flow.question = replace(asked, **secrets, solution=Scene(caption="x"))
            assert trainee.get("/play").text == shown
            flow.question = asked
            if trainee.phase == "asking":
                break
            assert asked.prompt not in trainee.stage.words
            trainee.act("dealt")
        if mode == "exam":
            trainee.act("answer", answer=wrong(asked))


def test_an_exam_tells_nothing_of_its_marks_until_the_end(school, room):
    room.set_exam(4)
    trainee = room.join("Sample")
    second_phone = room.join("Sample")
    trainee.start("exam")
    workings = []
    for pupil in (wrong, perfect, wrong):
        trainee.reach_question()
        workings.append(question(school).working)
        shown = trainee.act("answer", answer=pupil(question(school))).words
        assert not re.search("✓|✗|Right|in a row", shown) and workings[-1] not in shown
    for method, path in routes(school, "trainee"):
        assert visit(second_phone, method, path).goes_to == "/play", path
    assert "the method" not in trainee.act("help").words
    trainee.reach_question()
    assert trainee.act("answer", answer=perfect(question(school))).goes_to == "/play"
    summary = trainee.get("/play").words
    assert "2 of 4 right" in summary and " ".join(workings[0].split()) in summary


def test_a_bet_read_by_colour_has_no_amount_in_the_page(school, room):
    trainee = room.join("Sample")
    trainee.start(drill="payouts", level=3, seed=1)
    assert question(school).scene.chips_only
    stakes = re.findall(r'<span class="stake">.*?</span>', trainee.stage.text, re.DOTALL)
    labels = [re.search('aria-label="chips: (.*?)"', stake)[1] for stake in stakes]
    assert labels and all(re.fullmatch(r"\d+ [a-z]+(, \d+ [a-z]+)*", one) for one in labels)
    assert not any(re.search(r"\d", re.sub("<.*?>", "", stake)) for stake in stakes)
    trainee.post("/me", chip_numbers="on")
    assert "$" in trainee.start(drill="payouts", level=3, seed=1).words


@pytest.mark.parametrize(
    ("mode", "claimed", "stored"),
    [
        ("practice", 4700, 4700),
        ("practice", 1, 3000),
        ("practice", 99_000, 5000),
        ("practice", "-1", 5000),
        ("practice", "9" * 5000, 5000),
        ("exam", 4700, 5000),
    ],
    ids=range(6),
)
def test_the_servers_clock_bounds_the_browsers(school, room, store, clock, mode, claimed, stored):
    trainee = room.join("Sample")
    trainee.start(mode, drill="payouts")
    trainee.reach_question()
    clock.now += 5
    trainee.act("answer", answer=perfect(question(school)), milliseconds=claimed)
    assert [one.milliseconds for one in attempts(store)] == [stored]


def test_time_spent_over_an_exams_frames_is_charged(school, room, store, clock):
    room.set_exam(100)
    trainee = room.join("Sample")
    trainee.start("exam")
    while trainee.phase != "dealing":
        trainee.act("answer", answer=perfect(question(school)))
    right, before = perfect(question(school)), len(attempts(store))
    trainee.act("answer", answer=right)
    assert len(attempts(store)) == before
    clock.now += len(question(school).frames) * FRAME_SECONDS + 7
    trainee.act("dealt")
    trainee.act("stop")
    clock.now += 1
    trainee.act("resume")
    trainee.act("answer", answer=right, milliseconds=1)
    assert attempts(store)[-1].milliseconds == 8000


def test_a_repeated_or_late_request_counts_once(school, room, store):
    trainee = room.join("Sample")
    trainee.start(drill="dealer")
    first, right = trainee.step, perfect(question(school))
    following = trainee.act("answer", answer=right).text
    assert trainee.act("answer", answer=right, step=first).text == following
    trainee.start(drill="dealer")
    trainee.act("answer", answer=right, step=first)
    trainee.act("end", step=first)
    assert trainee.phase == "asking" and len(attempts(store)) == 1


def test_one_trainee_cannot_read_or_answer_for_another(school, room, store):
    one, other = room.join("Sample"), room.join("Other", pin="1111")
    one.start(drill="dealer")
    right = perfect(question(school))
    assert other.post("/play", PART, step=one.step, action="answer", answer=right).status == 204
    other.start(drill="dealer")
    other.act("answer", answer=right, step=one.step)
    assert not attempts(store) and not attempts(store, "Other")
    one.act("answer", answer=right)
    theirs = store.trainee_named("Sample").id
    for method, path in routes(school, "trainee", "player"):
        if method == "GET":
            page = other.get(f"{path.replace('{name}', 'dealer')}?trainee={theirs}")
            assert page.status == 200 and "Sample" not in page.text and theirs not in page.text


def test_only_the_instructor_reaches_the_instructors_pages(school, room, store):
    trainee, stranger, swapper = room.join("Sample"), room.client(), room.client()
    swapper.cookies["upcard_instructor"] = trainee.cookies["upcard_trainee"]
    swapper.cookies["upcard_trainee"] = room.instructor.cookies["upcard_instructor"]
    ids = {"class_id": room.url.split("/")[-1], "trainee_id": store.trainee_named("Sample").id}
    others = {path for _, path in routes(school, "anyone", "trainee", "player")}
    assert {path for path in others if "instructor" in path} == {"/instructor/setup", "/instructor/sign-in"}  # fmt: skip
    swapper.csrf = swapper.get("/instructor/sign-in") and swapper.csrf
    for method, path in routes(school, "instructor"):
        for client in (trainee, stranger, swapper):
            assert visit(client, method, path.format(**ids)).goes_to == "/instructor/sign-in"
    for method, path in routes(school, "trainee", "player"):
        for client in (stranger, swapper, room.instructor):
            assert visit(client, method, path).goes_to == "/sign-in"


def test_the_passphrase_is_set_once_and_only_with_the_printed_key(school):
    with closing(Client(school.address.port)) as client:
        new = {"passphrase": PASSPHRASE, "again": PASSPHRASE}
        assert client.post("/instructor/setup", key="", **new).status == 403
        assert client.post("/instructor/sign-in", passphrase="").status == 403
        key = school.setup_key
        assert "at least 10" in client.post("/instructor/setup", key=key, passphrase="a").words
        assert client.post("/instructor/setup", key=key, **new).goes_to == "/instructor"
        client.post("/instructor/sign-out")
        client.post("/instructor/setup", key=key, passphrase="x" * 12, again="x" * 12)
        assert client.get("/instructor").goes_to == "/instructor/sign-in"
        assert client.post("/instructor/sign-in", passphrase=PASSPHRASE).goes_to == "/instructor"


def test_guesses_are_throttled_by_account(room, clock):
    signed_in, phone = room.join("Sample"), room.client()
    room.join("Other")
    for _ in range(5):
        assert "do not match" in phone.post("/sign-in", name="Sample", pin="0000").words
    assert "again in 15 seconds" in phone.post("/sign-in", name="sample", pin=PIN).words
    assert "again in 15 seconds" in phone.post(room.link, name="Sample", pin=PIN).words
    assert signed_in.get("/").status == 200
    assert room.client().post("/sign-in", name="Other", pin=PIN).goes_to == "/"
    clock.now += 15
    phone.post("/sign-in", name="Sample", pin="0000")
    assert "again in 30 seconds" in phone.post("/sign-in", name="Sample", pin=PIN).words
    clock.now += 30
    assert phone.post("/sign-in", name="Sample", pin=PIN).goes_to == "/"
    tries = [phone.post("/instructor/sign-in", passphrase="no").words for _ in range(6)]
    assert "not the passphrase" in tries[4] and "Too many" in tries[5]


@pytest.mark.parametrize(
    ("joined", "typed"),
    [
        ("Siobhán O'Brien", "Siobhán O\u2019Brien"),
        ("D\u2019Arcy", "d\u00b4arcy"),
        ("José Núñez", "jose nunez"),
        ("Anne-Marie Lukasz", "Anne\u2011Marie Łukasz"),
    ],
)
def test_a_name_from_another_keyboard_is_the_same_account(room, store, joined, typed):
    room.join(joined)
    assert room.client().post("/sign-in", name=typed, pin=PIN).goes_to == "/"
    room.join(typed)
    phone = room.client()
    assert "That name is taken" in phone.post(room.link, name=typed, pin="1357").words
    assert [one.name for one in store.trainees()] == [joined]
    for name in (joined, typed) * 2:
        assert "do not match" in phone.post("/sign-in", name=name, pin="0000").words
    assert "again in 15 seconds" in phone.post("/sign-in", name=typed, pin=PIN).words


def test_names_that_are_alike_and_already_stored_stay_apart(room, store):
    room.join("René")
    room.join("Other", "1357")
    url = f"{room.url}/trainees/{store.trainee_named('Other').id}"
    room.instructor.post(f"{url}/name", name="Renè")
    tries = [("rené", PIN), ("renè", "1357"), ("Renè", PIN), ("Rene", PIN), ("Rene", "1357")]
    replies = [room.client().post("/sign-in", name=name, pin=pin) for name, pin in tries]
    assert [reply.status for reply in replies] == [303, 303, 403, 403, 403]
    assert "That name is taken" in room.client().post(room.link, name="Rene", pin=PIN).words


def test_an_existing_name_needs_the_instructor(room, store):
    known, phone = store.get_or_add_trainee("From a laptop"), room.client()
    room.join("Sample")
    for name in ("from a  LAPTOP", "Sam\u200bple"):
        assert "That name is taken" in phone.post(room.link, name=name, pin="1357").words
    pin = room.instructor.post(f"{room.url}/trainees", trainee=known.id).find(r'"code">(\d+)')
    assert phone.post(room.link, name="From a laptop", pin=pin).goes_to == "/"
    assert "Evening class" in phone.get("/").words


def test_the_instructor_resets_a_pin_changes_the_code_and_removes_a_trainee(room, store):
    phone, instructor = room.join("Sample"), room.instructor
    url = f"{room.url}/trainees/{store.trainee_named('Sample').id}"
    pin = instructor.post(f"{url}/pin").find(r'"code">(\d+)')
    assert phone.get("/").goes_to == "/sign-in"
    assert phone.post("/sign-in", name="Sample", pin=PIN).status == 403
    assert phone.post("/sign-in", name="Sample", pin=pin).goes_to == "/"
    assert phone.post("/me/pin", old="0000", pin="8642").status == 400
    assert phone.post("/me/pin", old=pin, pin="8642").status == 303
    instructor.post(f"{room.url}/code")
    assert room.client().post(room.link, name="Late", pin=PIN).status == 404
    phone.start(drill="dealer")
    instructor.post(f"{url}/remove")
    assert phone.act("answer", answer="h").goes_to == "/sign-in"
    assert phone.post("/sign-in", name="Sample", pin="8642").status == 403
    instructor.post(f"{room.url}/trainees", trainee=store.trainee_named("Sample").id)
    instructor.post(f"{url}/remove", scores_too="on")
    assert store.trainees() == []


def test_no_secret_is_stored_in_the_clear_or_exported(room, store, tmp_path):
    phone = room.join("Sample", pin="97531864")
    trainee = store.trainee_named("Sample")
    stored = b"".join(path.read_bytes() for path in store.connection.files[:2])
    assert b"Sample" in stored
    tokens = phone.cookies["upcard_trainee"], room.instructor.cookies["upcard_instructor"]
    assert not any(secret.encode() in stored for secret in (PASSPHRASE, "97531864", *tokens))
    export_trainee(store, trainee, tmp_path / "export")
    exported = (tmp_path / "export").read_bytes()
    exported = gzip.decompress(exported) if exported.startswith(b"\x1f\x8b") else exported
    assert b"Sample" in exported
    hashed = secret_of(store, trainee.id)
    assert not any(one.encode() in exported for one in ("scrypt", hashed[-20:], room.link[-8:]))


def test_a_change_needs_this_browsers_token_and_this_origin(school, room, store):
    trainee = room.join("Sample")
    for method, path in routes(school, "anyone", "player", "trainee", "instructor"):
        if method == "POST":
            client = room.instructor if "instructor" in path else trainee
            assert client.post(path, csrf="").status == 403, path
    assert trainee.post("/start", mode="exam", csrf=room.instructor.csrf).status == 403
    assert trainee.post("/start", {"Origin": "http://localhost:1"}, mode="exam").status == 403
    assert not school.sittings


@pytest.mark.parametrize("public_url", [None, "https://school.example"])
def test_cookies_hosts_and_headers(tmp_path, public_url):
    with serving(tmp_path / "own.db", public_url) as school:
        room = Room(school.address.port, school.setup_key)
        with closing(room):
            phone = room.client()
            replies = [phone.get(room.link), phone.post(room.link, name="Sample", pin=PIN)]
            cookies = [reply.headers["Set-Cookie"] for reply in replies]
            assert all("HttpOnly" in one and "SameSite=lax" in one for one in cookies)
            assert all(("Secure" in one) == bool(public_url) for one in cookies)
            for reply in (*replies, phone.get("/nowhere"), phone.get("/certificate")):
                policy = reply.headers["Content-Security-Policy"]
                assert "default-src 'none'" in policy and "unsafe" not in policy
                assert reply.headers["Cache-Control"] == "no-store"
            hosts = {"localhost:1": 200, "[::1]:80": 200, "other.example": 400, "a@localhost": 400}
            hosts |= {"school.example": 200 if public_url else 400, "": 400, "localhost:x": 400}
            assert {host: phone.get("/healthz", {"Host": host}).status for host in hosts} == hosts
            assert "--host 0.0.0.0" in room.instructor.get(f"{room.url}/invite").words or public_url


def test_requests_are_limited_in_size_and_rate(room, clock):
    trainee, other = room.join("Sample"), room.join("Other")
    assert "at most 64 KB" in room.client().post("/sign-in", name="x" * limits.MOST_BYTES).words
    assert room.client().post("/sign-in", name=[""] * limits.MOST_FIELDS).status == 413
    statuses = [trainee.get("/exam/call").status for _ in range(limits.FOR_AN_ACCOUNT.burst + 2)]
    assert statuses[-4] == 200 and statuses[-1] == 429
    assert other.get("/").status == 200
    clock.now += 1
    assert trainee.get("/").status == 200


def test_names_full_of_markup_stay_text(school, room, store):
    name = """<script>x</script>"'><b onclick=x>{{7*7}}\x1b"""
    instructor, trainee = room.instructor, room.join(name)
    instructor.post(f"{room.url}/settings", part="terms", name=name, questions=1)
    house = 'name = "</textarea><script>x</script>"\ncurrency = "<b onclick=x>"'
    assert instructor.post(f"{room.url}/settings", part="text", text=house).status == 303
    instructor.post(f"{room.url}/homework", what="drill:totals", amount=5, due=date.today())
    ids = {"class_id": room.url.split("/")[-1], "trainee_id": store.trainees()[0].id}
    instructor.post(f"{room.url}/exam", trainee=ids["trainee_id"])
    trainee.start(drill="payouts")
    pages = [trainee.act("answer", answer=name), room.client().post(room.link, name=name)]
    for client, roles in ((instructor, ["instructor"]), (trainee, ["trainee", "player"])):
        paths = (path for method, path in routes(school, *roles) if method == "GET")
        pages += [client.get(path.format(**ids, name="payouts")) for path in paths]
    assert sum("<script>x</script>" in page.words for page in pages) > 20
    for page in pages:
        assert page.status < 404 and not re.search("<script>x|<b onclick|\x1b", page.text)
