"""What single hands and rounds show of the rules that a table really plays by."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from audit.checks.comparing import Compared
from blackjack.cards import Card
from blackjack.dealer import DealerHand, finds_natural
from blackjack.hand import NATURAL, UNDECIDED
from blackjack.house import House
from blackjack.house_file import toml_value
from blackjack.money import Money, money
from blackjack.settlement import Line, Outcome, Stake, settle_hands
from blackjack.toml_file import parse_toml


class Setting(NamedTuple):
    """A way in which a table may differ from the house given."""

    keys: tuple[str, ...]
    text: str  # as it is written in a house file

    @classmethod
    def of(cls, **values: object) -> "Setting":
        lines = (f"{key} = {toml_value(value)}" for key, value in values.items())
        return cls(tuple(values), ", ".join(lines))


class Clue(NamedTuple):
    """A hand or a round that another setting would have changed."""

    setting: Setting
    followed: bool  # it went as that setting would have it


Clues = tuple[Clue, ...]
Post = tuple[str | None, str | None]  # a table and a dealer
# For a table and a set of clues: how many hands of each dealer and player gave them.
Witnessed = dict[tuple[str | None, Clues], Counter[tuple[str | None, str | None]]]

NO_HOLE_CARD, SPLIT_BY_VALUE = Setting.of(hole_card=False), Setting.of(split_by="value")
_ODDS = (Fraction(3, 2), Fraction(6, 5), Fraction(1), Fraction(2), Fraction(7, 5))


def followed(clues: Clues) -> tuple[str, ...]:
    return tuple([clue.setting.text for clue in clues if clue.followed])


@lru_cache(maxsize=256)
def allowed_move_clue(line: str) -> Clue:
    """For a move that the house forbids. `line` is the line of a house file that allows it."""
    return Clue(Setting(tuple(parse_toml(line, "setting")), line), True)


def round_clues(dealer: DealerHand, house: House, *, live: bool, played: bool) -> Clues:
    """`played` is whether any player drew or split."""
    if dealer.natural and finds_natural(dealer, house):
        return (Clue(NO_HOLE_CARD, played),)
    if dealer.hit_soft_17 is not None and live:
        other = not house.hits_soft_17
        return (Clue(Setting.of(hits_soft_17=other), dealer.hit_soft_17 == other),)
    return ()


def allowed_split_clues(kept: Sequence[Card], house: House) -> Clues:
    tens_of_one_rank = house.split_by == "rank" and kept[0].value == 10
    return (Clue(SPLIT_BY_VALUE, False),) if tens_of_one_rank else ()


class Payouts:
    """Tries a recorded amount against houses that differ from this one in how they pay."""

    def __init__(self, house: House) -> None:
        self.house = house
        self._tried = lru_cache(maxsize=4096)(self._try)

    def clues(self, amount: Compared) -> Clues:
        first = amount.lines[0]
        stakes = tuple([line.hand for line in amount.lines if line.hand])
        extra = len(stakes) > 1 or stakes[0].double or stakes[0].surrendered
        if amount.doubt or not (extra if first.dealer.natural else first.exact is not None):
            return ()
        if len(stakes) > 1 and first.outcome is Outcome.SURRENDER:
            return ()
        on_hands = amount.recorded - sum(line.net for line in amount.lines if not line.hand)
        return self._tried(stakes, first.dealer.natural, on_hands)

    def _try(self, stakes: tuple[Stake, ...], natural: bool, recorded: Money) -> Clues:
        def nets(house: House) -> tuple[int, set[int]]:
            settled = settle_hands(stakes, NATURAL if natural else UNDECIDED, house, ace_up=False)
            lines = [line for line in settled if isinstance(line, Line)]
            due = sum(line.net for line in lines)
            return due, set(lines[0].right_nets) if len(lines) == 1 else {due}

        _, right = nets(self.house)
        others = self._against_naturals if natural else self._payouts
        tried = ((setting, *nets(house)) for setting, house in others.items())
        return tuple(
            Clue(setting, recorded in its_own - right)
            for setting, due, its_own in tried
            if due not in right
        )

    @cached_property
    def _payouts(self) -> dict[Setting, House]:
        steps = dict.fromkeys((self.house.round_to, money("0.50"), money("1")))
        return self._differing(
            {"blackjack_pays": odds, "round_to": step, "rounding": way}
            for odds in dict.fromkeys((self.house.blackjack_pays, *_ODDS))
            for step in steps
            for way in ("down", "up")
        )

    @cached_property
    def _against_naturals(self) -> dict[Setting, House]:
        takes = [{"dealer_natural_takes": rule} for rule in ("all", "original", "obbo", "bb+1")]
        return self._differing(iter([*takes, {"surrender": "early"}, {"surrender": "late"}]))

    def _differing(self, changes: Iterator[Mapping[str, Any]]) -> dict[Setting, House]:
        houses = {}
        for change in changes:
            new = {key: value for key, value in change.items() if getattr(self.house, key) != value}
            if new:
                houses[Setting.of(**new)] = replace(self.house, **new)
        return houses
