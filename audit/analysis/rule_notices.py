"""Noticing that a table's rules probably differ from the house that was given."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from audit.checks.clues import NO_HOLE_CARD, SPLIT_BY_VALUE, Clue, Clues, Post, Setting, Witnessed
from audit.filters import name_key
from blackjack.house import House
from blackjack.house_file import toml_value

_FEWEST = 3
_NEARLY_ALL = 0.8
# Even where it is allowed, some players stand pat, and some split tens of one rank.
_SHARES = {NO_HOLE_CARD: 0.4, SPLIT_BY_VALUE: 0.5}
_PAYOUT_KEYS = ("blackjack_pays", "round_to", "rounding")
# What each key is judged on. Any other key allows a move that the house forbids.
_SUBJECTS = {
    "hits_soft_17": "dealer's hands of soft 17",
    "hole_card": "rounds with a dealer's blackjack",
    "split_by": "splits of tens",
    "dealer_natural_takes": "doubles and splits against a dealer's blackjack",
    "blackjack_pays": "blackjacks",
    "round_to": "odd amounts",
    "rounding": "odd amounts",
}
# A move that the house forbids shows only when it was allowed, so those are judged by their rate.
_ROWS_FOR_EACH_MOVE = 1000
_FEWEST_NEVER_SEEN = 5  # chances that must pass before the lack of a move means anything
_PAID_KEYS = (*_PAYOUT_KEYS, "dealer_natural_takes")


class RuleNotice(NamedTuple):
    table: str | None
    setting: Setting
    followed: int
    clues: int

    @property
    def text(self) -> str:
        where = f"table {self.table}: its" if self.table else "the table's"
        section = f" under [tables.{toml_value(self.table)}]" if self.table else ""
        subject = _SUBJECTS.get(self.setting.keys[0], "such moves")
        return (
            f"{where} rules probably differ from the house given: {self.followed:,} of"
            f" {self.clues:,} {subject} went as if {self.setting.text}."
            f" If that is the rule, set it{section} in a house file and audit again"
        )


def find_rule_notices(seen: Witnessed, rows: Mapping[Post, int], house: House) -> list[RuleNotice]:
    """For each table and each kind of rule, the setting that best explains what went on there."""
    totals = {key: people.total() for key, people in seen.items()}
    best: dict[tuple[str, str], RuleNotice] = {}
    for notice in well_followed(totals):
        key = notice.setting.keys[0]
        kind_of_rule = notice.table or "", _PAYOUT_KEYS[0] if key in _PAYOUT_KEYS else key
        if kind_of_rule not in best:
            dealt = {
                dealer: count for (table, dealer), count in rows.items() if table == notice.table
            }
            if _is_the_tables(notice, seen, dealt, house):
                best[kind_of_rule] = notice
    return [best[key] for key in sorted(best)]


def well_followed(totals: Mapping[tuple[str | None, Clues], int]) -> list[RuleNotice]:
    """The settings that a table followed often enough, whoever dealt, the likeliest first."""
    clues: Counter[tuple[str | None, Setting]] = Counter()
    followed: Counter[tuple[str | None, Setting]] = Counter()
    for (table, some), times in totals.items():
        for clue in some:
            clues[table, clue.setting] += times
            followed[table, clue.setting] += times if clue.followed else 0
    notices = [
        RuleNotice(*key, followed[key], times)
        for key, times in clues.items()
        if followed[key] >= max(_FEWEST, _SHARES.get(key[1], _NEARLY_ALL) * times)
    ]
    return sorted(notices, key=lambda n: (-n.followed, len(n.setting.keys), n.setting.text))


def _is_the_tables(
    notice: RuleNotice, seen: Witnessed, dealt: Mapping[str | None, int], house: House
) -> bool:
    """A deviation excuses a dealer only if it is the table's, not one dealer's or one player's."""
    if house.at_table(notice.table).stated.intersection(notice.setting.keys):
        return False
    dealers: dict[bool, Counter[str]] = {True: Counter(), False: Counter()}
    players: dict[bool, set[str]] = {True: set(), False: set()}
    either_way = Clue(notice.setting, True), Clue(notice.setting, False)
    key_of = cache(name_key)
    for (table, some), people in seen.items():
        for clue in filter(some.__contains__, either_way) if table == notice.table else ():
            for (dealer, player), times in people.items():
                dealers[clue.followed][key_of(dealer or "")] += times
                players[clue.followed].add(key_of(player or ""))
    key, followers = notice.setting.keys[0], dealers[True].keys()
    if key not in _SUBJECTS:
        if notice.followed * _ROWS_FOR_EACH_MOVE < sum(dealt.values()):
            return False
        # A refusal leaves no record, so the other dealers show the rule only by never allowing it.
        own = sum(count for dealer, count in dealt.items() if name_key(dealer or "") in followers)
        expected = notice.followed * (sum(dealt.values()) - own) / max(own, 1)
        return len(followers) > 1 or expected < _FEWEST_NEVER_SEEN
    fewest = _FEWEST_NEVER_SEEN if notice.setting in _SHARES else 1
    keepers = [
        d for d, times in dealers[False].items() if d and d not in followers and times >= fewest
    ]
    if "" not in followers and len(keepers) >= len(followers):
        return False
    one_player = len(players[True]) == 1 and "" not in players[True]
    return not (one_player and key in _PAID_KEYS and players[False] - players[True])
