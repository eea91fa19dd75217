"""What the felt and the house's card say is what the engine does."""

import pytest

from tests.blackjack.speak import refused
from tests.houses import house
from trainer.tui.drawing.picture import runs
from trainer.tui.drawing.printing import printed_rules
from trainer.tui.drawing.rule_card import rule_card


@pytest.mark.parametrize(
    ("rule", "printed", "against_an_ace"),
    [
        ("none", "no surrender", False),
        ("late", "late surrender", True),
        ("early", "early surrender", True),
        ("early-except-ace", "early surrender, not against an ace", False),
    ],
)
def test_surrender(rule, printed, against_an_ace):
    assert (refused("R", "K 6", ace_up=True, surrender=rule) is None) == against_an_ace
    own = house(surrender=rule)
    for picture in (printed_rules(own, 130, 3), rule_card(own, 100, 36)):
        text = " ".join(run.text for _, _, run in runs(picture)).lower()
        assert printed in text and "late against" not in text
