from random import Random

import pytest

from tests.blackjack.speak import deal
from trainer.drills.table_steps import round_steps


@pytest.mark.parametrize(
    ("top", "choices", "rules", "duties"),
    [
        ("KS 9S AS AH", "E", {}, ["offer insurance", "check down card"]),
        ("KS 9S AS 8H", "", {"deal": "face-up"}, []),
        ("KS 9S AS 8H", "", {}, ["play the hands"]),
        ("KS 9S 9H AH", "N S", {}, ["offer insurance", "check down card", "play the hands"]),
    ],
)
def test_play_is_not_asked_for_when_no_hand_can_be_played(top, choices, rules, duties):
    steps = round_steps(deal(top, choices, **rules), Random(1))
    asked = [step.ask for step in steps if step.skill == "offer-and-check"]
    assert [ask.expected for ask in asked] == duties
