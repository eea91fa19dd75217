"""Noticing that a table's rules probably differ from the house that was given."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from audit.checks.comparing import Compared
from blackjack.cards import Card
from blackjack.dealer import DealerHand
from blackjack.hand import NATURAL, UNDECIDED
from blackjack.house import House
from blackjack.house_file import toml_value
from blackjack.money import Money, money
from blackjack.settlement import Line, Outcome, Stake, settle_hands

# A setting, and whether this hand or round went as that setting would have it.
Chance = tuple[str, bool]
Chances = tuple[Chance, ...]

_FEWEST = 3
_NEARLY_ALL = 0.8
_NO_HOLE_CARD, _SPLIT_BY_VALUE = "hole_card = false", 'split_by = "value"'
# Even where it is allowed, some players stand pat, and some split tens of one rank.
_SHARES = {_NO_HOLE_CARD: 0.4, _SPLIT_BY_VALUE: 0.5}
_ODDS = (Fraction(3, 2), Fraction(6, 5), Fraction(1), Fraction(2), Fraction(7, 5))
_PAYOUT_KEYS = ("blackjack_pays", "round_to", "rounding")
# A move that the house forbids shows only when it was allowed, so those are judged by their rate.
_ROWS_FOR_EACH_MOVE = 1000


class Hint(NamedTuple):
    table: str | None
    setting: str
    hits: int
    chances: int

    @property
    def notice(self) -> str:
        where = f"table {self.table}: its" if self.table else "the table's"
        section = f" under [tables.{toml_value(self.table)}]" if self.table else ""
        return (
            f"{where} rules probably differ from the house given: {self.hits:,} of"
            f" {self.chances:,} {_subject(self.setting)} went as if {self.setting}."
            f" If that is the rule, set it{section} in a house file and audit again"
        )


def _subject(setting: str) -> str:
    subjects = {
        "hits_soft_17": "dealer's hands of soft 17",
        "hole_card": "rounds with a dealer's blackjack",
        "split_by": "splits of tens",
        "dealer_natural_takes": "doubles and splits against a dealer's blackjack",
        "blackjack_pays": "blackjacks",
        "round_to": "odd amounts",
        "rounding": "odd amounts",
    }
    return subjects.get(setting.split()[0], "such moves")


def round_chances(dealer: DealerHand, house: House, *, live: bool, played: bool) -> Chances:
    """`played` is whether any player drew or split."""
    if dealer.natural and house.hole_card:
        return ((_NO_HOLE_CARD, played),)
    if dealer.hit_soft_17 is not None and live:
        setting = f"hits_soft_17 = {toml_value(not house.hits_soft_17)}"
        return ((setting, dealer.hit_soft_17 != house.hits_soft_17),)
    return ()


def allowed_split_chances(kept: Sequence[Card], house: House) -> Chances:
    return ((_SPLIT_BY_VALUE, False),) if house.split_by == "rank" and kept[0].value == 10 else ()


class Payouts:
    """Tries a recorded amount against houses that differ from this one in how they pay."""

    def __init__(self, house: House) -> None:
        self.house = house
        self._tried = lru_cache(maxsize=4096)(self._try)

    def chances(self, amount: Compared) -> Chances:
        first = amount.lines[0]
        stakes = tuple([line.hand for line in amount.lines if line.hand])
        extra = len(stakes) > 1 or stakes[0].double or stakes[0].surrendered
        if amount.doubt or not (extra if first.dealer.natural else first.exact is not None):
            return ()
        if len(stakes) > 1 and first.outcome is Outcome.SURRENDER:
            return ()
        on_hands = amount.recorded - sum(line.net for line in amount.lines if not line.hand)
        return self._tried(stakes, first.dealer.natural, on_hands)

    def _try(self, stakes: tuple[Stake, ...], natural: bool, recorded: Money) -> Chances:
        def nets(house: House) -> tuple[int, set[int]]:
            settled = settle_hands(stakes, NATURAL if natural else UNDECIDED, house, ace_up=False)
            lines = [line for line in settled if isinstance(line, Line)]
            due = sum(line.net for line in lines)
            return due, set(lines[0].right_nets) if len(lines) == 1 else {due}

        _, right = nets(self.house)
        others = self._against_naturals if natural else self._payouts
        tried = ((setting, *nets(house)) for setting, house in others.items())
        return tuple(
            (setting, recorded in its_own - right)
            for setting, due, its_own in tried
            if due not in right
        )

    @cached_property
    def _payouts(self) -> dict[str, House]:
        steps = dict.fromkeys((self.house.round_to, money("0.50"), money("1")))
        return self._differing(
            {"blackjack_pays": odds, "round_to": step, "rounding": way}
            for odds in dict.fromkeys((self.house.blackjack_pays, *_ODDS))
            for step in steps
            for way in ("down", "up")
        )

    @cached_property
    def _against_naturals(self) -> dict[str, House]:
        takes = [{"dealer_natural_takes": rule} for rule in ("all", "original", "obbo", "bb+1")]
        return self._differing(iter([*takes, {"surrender": "early"}, {"surrender": "late"}]))

    def _differing(self, changes: Iterator[Mapping[str, Any]]) -> dict[str, House]:
        houses = {}
        for change in changes:
            new = {key: value for key, value in change.items() if getattr(self.house, key) != value}
            if new:
                setting = ", ".join(f"{key} = {toml_value(value)}" for key, value in new.items())
                houses[setting] = replace(self.house, **new)
        return houses


def find_hints(
    seen: Mapping[tuple[str | None, Chances], int], rows: Mapping[str | None, int]
) -> list[Hint]:
    """For each table and each kind of rule, the setting that best explains what went on there."""
    chances: Counter[tuple[str | None, str]] = Counter()
    hits: Counter[tuple[str | None, str]] = Counter()
    for (table, some), times in seen.items():
        for setting, hit in some:
            chances[table, setting] += times
            hits[table, setting] += times * hit
    best: dict[tuple[str, str], Hint] = {}
    for table, setting in sorted(hits, key=lambda key: (-hits[key], key[1].count("="), key[1])):
        hint = Hint(table, setting, hits[table, setting], chances[table, setting])
        key = setting.split()[0]
        rare = _subject(setting) == "such moves" and hint.hits * _ROWS_FOR_EACH_MOVE < rows[table]
        if hint.hits >= max(_FEWEST, _SHARES.get(setting, _NEARLY_ALL) * hint.chances) and not rare:
            best.setdefault((table or "", _PAYOUT_KEYS[0] if key in _PAYOUT_KEYS else key), hint)
    return [best[key] for key in sorted(best)]
