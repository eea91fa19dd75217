"""Sittings played with no front end."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.trainer.pupils import Clock, perfect, wrong
from trainer.scores import history
from trainer.session.flow import Phase
from trainer.session.launch import Launch
from trainer.session.sittings import Plan
from trainer.session.visit import Visit
from trainer.store import Store

ROOT = Path(__file__).parents[3]


def begin(store, name="Ada", **plan):
    clock = Clock()
    flow = Visit(store, Launch(Plan(), name=name), clock).begin(Plan(**{"seed": 1} | plan))
    flow.go_on()
    return flow, clock


def play_every_mode():
    """Run in a process of its own, so that no other test's imports are seen."""
    launches = [
        Launch(Plan(questions=20, seed=1), True, "Ada"),
        Launch(Plan(drill="table", questions=1, seed=1), True, "Ada"),
        Launch(Plan(mode="sprint", seed=1), True, "Ada"),
        Launch(Plan(mode="exam", questions=12, seed=1), True, "Ada"),
        Launch(Plan(mode="floor", questions=6, seed=1), True, "Ada", log=ROOT / "data/errors.csv"),
    ]
    with Store.open() as store:
        for launch in launches:
            clock = Clock()
            flow = Visit(store, launch, clock).flow
            while flow.phase is not Phase.OVER:
                flow.go_on()
                flow.start_clock()
                clock.now += 2
                if flow.phase is Phase.ASKING:
                    flow.answer((perfect if flow.number % 3 else wrong)(flow.question))
                flow.check_time()
            summary = flow.finish()
            assert 0 < len(summary.misses) < len(summary.results)
            assert {result.milliseconds for result in summary.results} == {2000}
            print(summary.mode)
    assert not [name for name in sys.modules if name.startswith(("textual", "trainer.tui"))]


def test_every_mode_is_played_with_no_textual_loaded():
    code = "from tests.trainer.session.test_flow import play_every_mode as play; play()"
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout.split() == ["practice", "practice", "sprint", "exam", "floor"]


def test_the_clock_starts_at_the_last_card(store):
    flow, clock = begin(store, drill="totals")
    while flow.phase is Phase.ASKING:
        flow.answer(perfect(flow.question))
    for frame in flow.question.frames:
        assert flow.scene == frame
        assert flow.answer(perfect(flow.question)) is None
        clock.now += 7
        flow.next_frame()
    clock.now += 1.5
    assert flow.answer(perfect(flow.question)).milliseconds == 1500


def test_a_miss_stays_with_its_solution_until_the_trainee_goes_on(store):
    flow, _ = begin(store, drill="spot", questions=1)
    question = flow.question
    assert flow.scene == question.scene
    assert flow.answer(wrong(question), 900).milliseconds == 900
    assert (flow.phase, flow.progress.done) == (Phase.MISSED, 0)
    assert flow.scene == (question.solution or question.scene)
    assert flow.answer(perfect(question)) is None
    flow.go_on()
    assert flow.phase is Phase.OVER


def test_an_answer_sent_twice_counts_once(store):
    flow, _ = begin(store, drill="dealer")
    number, text = flow.number, perfect(flow.question)
    assert flow.answer(text, number=number).correct
    assert flow.answer(text, number=number) is None
    assert len(list(history.attempts(store, None, None))) == 1


@pytest.mark.parametrize(("mode", "stays"), [("practice", False), ("sprint", True), ("exam", True)])
def test_only_practice_can_be_paused(store, mode, stays):
    flow, clock = begin(store, drill="outcomes", mode=mode)
    question = flow.question
    flow.pause()
    clock.now += 10
    flow.go_on()
    assert (flow.question is question) == stays
    assert flow.elapsed == (10_000 if stays else 0)


def test_sittings_in_one_process_do_not_disturb_each_other(store):
    def asked(*names):
        flows = [begin(store, name, drill="payouts")[0] for name in names]
        for _ in range(8):
            for flow in flows:
                flow.answer(perfect(flow.question))
        return [[one.question.fields for one in flow.finish().results] for flow in flows]

    assert asked("Bo", "Cy", "Di") == asked("Ada") * 3
