"""Noticing that a table's rules probably differ from the house that was given."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from audit.checks.clues import NO_HOLE_CARD, SPLIT_BY_VALUE, Clues, Setting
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


def find_rule_notices(
    seen: Mapping[tuple[str | None, Clues], int], rows: Mapping[str | None, int]
) -> list[RuleNotice]:
    """For each table and each kind of rule, the setting that best explains what went on there."""
    clues: Counter[tuple[str | None, Setting]] = Counter()
    followed: Counter[tuple[str | None, Setting]] = Counter()
    for (table, some), times in seen.items():
        for clue in some:
            clues[table, clue.setting] += times
            followed[table, clue.setting] += times if clue.followed else 0
    notices = [RuleNotice(*key, followed[key], clues[key]) for key in clues]
    best: dict[tuple[str, str], RuleNotice] = {}
    for notice in sorted(notices, key=lambda n: (-n.followed, len(n.setting.keys), n.setting.text)):
        key = notice.setting.keys[0]
        rare = key not in _SUBJECTS and notice.followed * _ROWS_FOR_EACH_MOVE < rows[notice.table]
        needed = max(_FEWEST, _SHARES.get(notice.setting, _NEARLY_ALL) * notice.clues)
        if notice.followed >= needed and not rare:
            kind_of_rule = _PAYOUT_KEYS[0] if key in _PAYOUT_KEYS else key
            best.setdefault((notice.table or "", kind_of_rule), notice)
    return [best[key] for key in sorted(best)]
