"""Houses with a `[floor]` section, for tests."""

from dataclasses import replace

from blackjack.floor.settings import REMEDIES
from blackjack.house import CLASSIC
from blackjack.house_file import house_from_toml
from tests.houses import house_text

CHOICES = {
    "notes": [(5, 10, 20, 50, 100), (1, 20, 100), (10, 50, 200, 500)],
    "cut_in_fours": [(), (25, 500), (5, 25)],
    **dict.fromkeys(("call_cash_from", "call_bet_from"), ("none", 20, 100, 333)),
    **dict.fromkeys(("approve_cash_from", "approve_bet_from", "approve_colour_from"), ("none", 75, 500, 5000)),
    **dict.fromkeys(("hit_hard_17", "double_hard_12", "split_tens"), ("none", "call", "approval")),
    **{event.value: remedies for event, remedies in REMEDIES.items()},
    "tokes": ["full-odds", "even-money", "none"],
}  # fmt: skip


def with_floor(house=CLASSIC, **keys):
    return replace(house, floor=house_from_toml(f"[floor]\n{house_text(**keys)}").floor)


def with_random_floor(house, rng):
    return with_floor(house, **{key: rng.choice(values) for key, values in CHOICES.items()})
