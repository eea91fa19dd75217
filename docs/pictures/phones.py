"""Makes the picture of the class server, for `make.py`."""

import base64
import tempfile
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

from tests.trainer.pupils import Clock, perfect
from tests.trainer.web.browsing import Person, chromium
from tests.trainer.web.serving import Room, serving, sitting_of

NAME = "Sample"
_STYLE = """body { display: flex; gap: 20px; margin: 20px; background: #2a332e; }
img { width: 360px; border-radius: 16px; box-shadow: 0 0 0 4px #000; }"""


def screens(browser, school, room, clock):
    client, phone = room.join(NAME), Person(browser, "phone", school, NAME)
    phone.take_cookies(client)

    def answer_until(wanted):
        while client.reach_question() and not wanted(sitting_of(school, NAME).flow.question):
            clock.now += 1.8
            client.act("answer", answer=perfect(sitting_of(school, NAME).flow.question))

    def at_the_table():
        phone.page.goto("/play")
        phone.wait()
        phone.enter(perfect(phone.flow.question))
        return phone.page.screenshot()

    due = date.today() + timedelta(1)
    room.instructor.post(f"{room.url}/homework", what="drill:totals", amount=20, due=due)
    client.start("learn", seed=1)
    answer_until(lambda question: False)
    phone.page.goto("/")
    yield phone.page.screenshot()
    client.start(drill="payouts", level=2, seed=2)
    answer_until(lambda question: question.skill == "natural-odd-bet")
    yield at_the_table()
    client.start(drill="chips", level=2, seed=3)
    answer_until(lambda question: question.skill == "build-payout")
    yield at_the_table()
    client.start(drill="table", level=2, seats=7, seed=8)
    answer_until(lambda question: question.code == "outcome" and question.scene.turn < 5)
    yield at_the_table()


def main():
    clock = Clock()
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder) / "scores.db", clock=clock) as school,
        closing(Room(school.address.port, school.setup_key)) as room,
        chromium() as browser,
    ):
        shots = [base64.b64encode(one).decode() for one in screens(browser, school, room, clock)]
        images = "".join(f'<img src="data:image/png;base64,{one}">' for one in shots)
        page = browser.new_page(viewport={"width": 380 * len(shots) + 20, "height": 680})
        page.set_content(f"<style>{_STYLE}</style>{images}")
        page.screenshot(path=Path(__file__).with_name("serve.png"))
