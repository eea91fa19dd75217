"""Whole journeys in Chromium. With UPCARD_SWEEP=1, each is taken and read by axe at both sizes."""

import time

import pytest

from tests.sweep import SWEEP, amount
from tests.trainer.pupils import perfect, wrong
from tests.trainer.web.browsing import DEVICES, Person, chromium, expect
from tests.trainer.web.serving import PASSPHRASE, PIN
from trainer.drills.skills import DRILLS
from trainer.scores import history


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def clock():
    return time.monotonic


@pytest.fixture
def person(browser, school):
    yield lambda device, name=None: Person(browser, device, school, name)
    for context in browser.contexts:
        context.close()


def look(person):
    """Axe is slow, so it reads the trainee's pages on a phone and the instructor's on a laptop."""
    usual = person.on_phone == bool(person.name)
    person.check_access() if usual or SWEEP else person.check_fit()
    if not SWEEP and not person.page.url.endswith("/play"):
        person.check_fit_on_the_other_device()


def attempts(store):
    return list(history.attempts(store, store.trainee_named("Sample"), None))


@pytest.mark.parametrize(
    ("instructors", "trainees"), amount([("laptop", "phone")], [(one, one) for one in DEVICES])
)
def test_from_first_start_to_a_certificate(school, person, instructors, trainees):
    instructor, trainee = person(instructors), person(trainees, "Sample")
    instructor.page.goto(f"/instructor/setup?key={school.setup_key}")
    look(instructor)
    instructor.fill("Passphrase", PASSPHRASE)
    instructor.fill("The same again", PASSPHRASE)
    instructor.press("Set it")
    look(instructor)
    instructor.fill("Name of the class", "Evening class")
    instructor.press("Make the class")

    trainee.page.goto(instructor.page.locator("#join-link").inner_text())
    sizes = "performance.getEntries().map((entry) => entry.decodedBodySize ?? 0)"
    assert 10_000 < sum(trainee.page.evaluate(sizes)) < 150_000
    look(trainee)
    trainee.fill("Your name", "Sample")
    trainee.fill("Pick a PIN", PIN)
    trainee.press("Join the class")
    instructor.sees("1 joined")
    look(instructor)

    instructor.follow("Settings")
    instructor.fill("Questions", "2")
    instructor.fill("Time allowed", "1000")
    instructor.press("Save")
    for closed in instructor.page.locator("summary").all():
        closed.click()
    look(instructor)
    instructor.page.get_by_label("The dealer hits soft 17").uncheck()
    instructor.press("Save the rules")
    instructor.sees("stands on")
    instructor.follow("Homework")
    instructor.fill("Right answers", "4")
    instructor.press("Set it")
    instructor.sees("Not done: 1")

    trainee.page.reload()
    look(trainee)
    trainee.press("lesson to do")
    assert trainee.wait() == "reading"
    look(trainee)
    trainee.play()
    trainee.sees("Unit learnt")
    trainee.follow("Home")
    instructor.page.reload()
    instructor.sees("Done: 1")
    look(instructor)

    instructor.follow("Exam")
    instructor.press("Open the exam")
    trainee.follow("Your instructor has opened an exam")
    look(trainee)
    trainee.press("Begin the exam")
    trainee.wait()
    trainee.answer()
    instructor.sees("1 of 2")
    trainee.play()
    trainee.sees("Passed: 2 of 2 right")
    instructor.sees("✓ passed")
    look(instructor)
    instructor.press("Close the exam")

    instructor.page.get_by_role("link", name="Class", exact=True).click()
    instructor.sees("Practised today")
    look(instructor)
    instructor.follow("Sample")
    look(instructor)
    instructor.follow("Certificate")
    expect(instructor.page.get_by_role("row", name="passed")).to_contain_text("2 of 2")
    expect(instructor.page.get_by_role("row", name="passed")).to_contain_text("yesyes")
    look(instructor)
    for path in ("/learn", "/drills", "/drills/table", "/scores", "/rules", "/me"):
        trainee.page.goto(path)
        look(trainee)


@pytest.mark.parametrize("device", DEVICES)
def test_every_drill_and_a_full_table_in_a_variant(room, store, person, device):
    trainee, client = person(device, "Sample"), room.join("Sample")
    trainee.take_cookies(client)
    pads = set()
    for drill in DRILLS.keys() - {"table"}:
        client.start(drill=drill, level=3, seed=4)
        client.reach_question()
        trainee.page.goto("/play")
        trainee.wait()
        question = trainee.flow.question
        pad = bool(question.choices), bool(question.rack)
        trainee.check_fit() if pad in pads else look(trainee)
        pads.add(pad)
        trainee.answer()
    trainee.page.goto("/rules")
    trainee.page.get_by_label("free-bet").check()
    trainee.press("Deal this game")
    trainee.page.goto("/drills/table")
    seats = "7" if trainee.on_phone or SWEEP else "2"
    trainee.page.get_by_role("group", name="Seats").get_by_label(seats).check()
    trainee.page.get_by_text("Length and seed").click()
    trainee.fill("Rounds", "1")
    trainee.fill("Seed", "5")
    trainee.press("Practise")
    trainee.play()
    trainee.sees("100%")
    given = attempts(store)
    assert len(pads) == 3 and all(one.correct for one in given)
    assert {one.drill for one in given} == set(DRILLS) and given[-1].house.name == "free-bet"


def test_a_miss_a_reload_and_a_dropped_connection(room, store, person):
    trainee, client = person("phone", "Sample"), room.join("Sample")
    trainee.take_cookies(client)
    client.start(drill="payouts", level=1, questions=4, seed=1)
    page = trainee.page
    page.goto("/play")
    trainee.wait()
    trainee.answer(wrong)
    assert trainee.wait() == "missed"
    page.reload()
    trainee.sees("Right answer")
    look(trainee)
    trainee.wait()
    trainee.act('[data-action="next"]', "")

    # The server grades the answer, but its reply is lost.
    trainee.wait()
    page.route("**/play", lambda route: route.fetch() and route.abort(), times=1)
    trainee.use(*trainee.enter(perfect(trainee.flow.question)))
    trainee.sees("Question 3 of 4")
    assert len(attempts(store)) == 2

    # The answer cannot get out, and the trainee reloads the page.
    trainee.wait()
    page.route("**/play", lambda one: one.abort() if one.request.post_data else one.fallback())
    trainee.use(*trainee.enter(perfect(trainee.flow.question)))
    trainee.sees("No connection")
    page.goto("/healthz")
    page.unroute("**/play")
    assert len(attempts(store)) == 2
    page.goto("/play")
    trainee.sees("Question 4 of 4")
    assert [one.correct for one in attempts(store)] == [False, True, True]

    trainee.errors.clear()
    for action in ("help", "resume", "stop", "end"):
        trainee.wait()
        trainee.act(f'[data-action="{action}"]', "")
    page.get_by_text("✗ Not").click()
    trainee.sees("Right answer")
    look(trainee)
