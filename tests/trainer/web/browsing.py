"""A person at a real browser: taps on a phone, and the keyboard on a laptop."""

import shutil
from contextlib import contextmanager
from pathlib import Path

import axe_playwright_python
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.processes import WINE
from tests.trainer.pupils import perfect
from tests.trainer.web.serving import sitting_of

DEVICES = {
    "phone": {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True},
    "laptop": {"viewport": {"width": 1280, "height": 720}},
}
_FLAGS = "disable-gpu disable-quic no-first-run disable-background-networking disable-component-update disable-sync"
_AXE = Path(axe_playwright_python.__file__).with_name("axe.min.js")
_FAULTS = """async () => (await axe.run({resultTypes: ["violations"]})).violations
    .filter((fault) => ["serious", "critical"].includes(fault.impact))
    .map((fault) => `${fault.id}: ${fault.nodes[0].html.slice(0, 200)}`)"""
# What is wider than the screen, off it, or cut off by the felt.
_MISFITS = """(width) => {
    const outside = (box, frame) => box.width && (box.left < frame.left - 1
        || box.right > frame.right + 1 || box.top < frame.top - 1 || box.bottom > frame.bottom + 1);
    const beyond = (selector, frame) => [...document.querySelectorAll(selector)]
        .filter((one) => outside(one.getBoundingClientRect(), frame)).map((one) => one.outerHTML.slice(0, 80));
    const felt = document.querySelector(".stage .felt")?.getBoundingClientRect();
    return [
        ...(document.documentElement.scrollWidth > width ? ["the page"] : []),
        ...beyond(".stage button", new DOMRect(0, 0, width, innerHeight)),
        ...(felt ? beyond(".stage :is(.cards, .stake, .stack, .caption, .notes)", felt) : []),
    ];
}"""
# The pages' timers run eight times as fast: for frames, for refreshing, and against a double tap.
_HURRY = "{ const wait = setTimeout; window.setTimeout = (work, time) => wait(work, time / 8); }"
_WAIT = 60_000  # for a machine under load

expect.set_options(timeout=_WAIT)


@contextmanager
def chromium():
    if WINE:
        pytest.skip("Playwright needs Node.js, which aborts in Wine 8")
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        pytest.skip("the browser tests were skipped: there is no chromium on PATH")
    with sync_playwright() as playwright:
        flags = [f"--{flag}" for flag in _FLAGS.split()]
        browser = playwright.chromium.launch(executable_path=path, args=flags)
        yield browser
        browser.close()


class Person:
    def __init__(self, browser, device, school, name=None):
        self.school, self.name, self.on_phone = school, name, device == "phone"
        self.page = browser.new_context(
            base_url=school.address.own_url, **DEVICES[device]
        ).new_page()
        self.page.set_default_timeout(_WAIT)
        self.page.add_init_script(_HURRY)
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda said: said.type == "error" and self.errors.append(said.text))
        self.page.on("dialog", lambda dialog: dialog.accept())

    def take_cookies(self, client):
        url = self.school.address.own_url
        cookies = [{"name": k, "value": v, "url": url} for k, v in client.cookies.items()]
        self.page.context.add_cookies(cookies)

    def press(self, name, role="button"):
        """A control that leads to another page."""
        with self.page.expect_navigation():
            self.page.get_by_role(role, name=name).first.click()

    def follow(self, name):
        self.press(name, "link")

    def fill(self, label, text):
        self.page.get_by_label(label).fill(text)

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

    def check_fit(self):
        assert self.page.evaluate(_MISFITS, self.page.viewport_size["width"]) == [], self.page.url
        assert self.errors == []

    def check_fit_on_the_other_device(self):
        own = self.page.viewport_size
        self.page.set_viewport_size(DEVICES["laptop" if self.on_phone else "phone"]["viewport"])
        self.check_fit()
        self.page.set_viewport_size(own)

    def check_access(self):
        self.check_fit()
        self.page.evaluate(_AXE.read_text(encoding="utf-8"))
        assert self.page.evaluate(_FAULTS) == [], self.page.url

    @property
    def flow(self):
        return sitting_of(self.school, self.name).flow

    def wait(self):
        """Until the table takes an action. Its phase, or "over" at the summary."""
        state = self.page.wait_for_function(
            """() => document.querySelector(".verdict") ? "over"
            : document.querySelector("[data-ready]:not(.dealing)")?.dataset.phase""",
            polling=40,
        )
        return state.json_value()

    def use(self, selector, key):
        if self.on_phone:
            box = self.page.locator(selector).last.bounding_box()
            self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        else:
            self.page.keyboard.press(key)

    def act(self, selector, key):
        with self.page.expect_response("**/play"):
            self.use(selector, key)

    def enter(self, text):
        """Everything but the last tap or key, which it returns."""
        question = self.flow.question
        if question.choices:
            return f'button[data-answer="{text}"]', text
        if question.rack:
            keys = {chip.short: str(key) for key, chip in enumerate(question.rack, 1)}
            for chip in text.split():
                self.use(f'[data-chip="{chip}"]', keys[chip])
        elif not self.on_phone:
            self.page.keyboard.type(text)
        elif text in ("bust", "blackjack"):
            return f'[data-answer="{text.replace("blackjack", "bj")}"]', ""
        else:
            if text.startswith("soft "):
                self.use("[data-soft]", "")
            for key in text.removeprefix("soft ").removesuffix(".00"):
                self.use(f'[data-type="{key}"]', "")
        return "[data-enter]", "Enter"

    def answer(self, pupil=perfect):
        self.act(*self.enter(pupil(self.flow.question)))

    def play(self, pupil=perfect):
        """To the summary. Each view must fit the screen."""
        while (phase := self.wait()) != "over":
            self.check_fit()
            if phase == "asking":
                self.answer(pupil)
            else:
                self.act('[data-action="next"]', "Space")
