"""A pace is given only for rounds that were dealt well, and a long audit shows its progress."""

import contextlib
from pathlib import Path

import pytest

from tests.trainer.course.student import sit, visit_of
from tests.trainer.pupils import perfect, wrong
from trainer.session.feedback import form_text
from trainer.session.launch import Launch
from trainer.session.sittings import Plan
from trainer.session.visit import Visit
from trainer.store import Store


@pytest.mark.parametrize(("pupil", "shown"), [(perfect, True), (wrong, False)])
def test_hands_an_hour_are_not_earned_by_wrong_answers(pupil, shown):
    with Store.open() as store:
        _, summary = sit(visit_of(store), Plan(drill="table", questions=1, seed=1), pupil)
    assert ("hands an hour" in summary.headline) == shown
    assert ("hands an hour" in form_text(summary.progress)) == shown


def test_drilling_from_a_log_reports_how_much_has_been_read():
    shares = []
    launch = Launch(
        Plan(mode="floor"),
        at_once=True,
        name="Ada",
        log=Path("data/errors.csv"),
        progress=lambda: contextlib.nullcontext(shares.append),
    )
    with Store.open() as store:
        assert Visit(store, launch).flow
    assert shares == sorted(shares) and shares[-1] > 0.5
