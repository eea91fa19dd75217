"""A finding's id. Casebooks and workbooks hold ids, so how they are made must never change."""

from collections.abc import Hashable
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import TYPE_CHECKING, Protocol

from audit.codes import Kind
from audit.filters import name_key
from audit.reading.time_cells import read_time
from blackjack.money import Money

# No vowel, so that no id spells a word, and nothing that looks like another character.
_LETTERS = "bcdfghjkmnpqrstvwxz"
_CHARACTERS = _LETTERS + "23456789"
_LENGTH = 10
_NO_SUITS = str.maketrans("", "", "SHDC")
_OF_THE_ROUND = frozenset(
    {"dealer-stood-early", "dealer-overdrew", "needless-draw", "impossible-cards",
     "inconsistent-round"}
)  # fmt: skip

_name_key = lru_cache(maxsize=4096)(name_key)


if TYPE_CHECKING:

    @dataclass(frozen=True, match_args=False)
    class Facts(Protocol):
        """The fields of a finding that tell it from others."""

        file: str
        line: int
        code: str
        kind: Kind | None
        wager: str | None
        recorded: Money | None
        table: str | None
        shoe: str | None
        round: str | None
        seat: str | None
        dealer: str | None
        player: str | None
        time: str | None
        when: datetime | None
        player_cards: str | None
        dealer_cards: str | None


def identity(finding: "Facts") -> str:
    """As little as will tell the hand from others, since another export may have fewer columns."""
    when = finding.when or (read_time(finding.time, "day-first") if finding.time else None)
    moment = _moment(when, to_second=not finding.round) if when else finding.time
    parts = [subject(finding), _name_key(finding.table or ""), finding.round, moment]
    parts.append(_values(finding.dealer_cards))
    of_the_hand = not is_of_round(finding)
    if of_the_hand:
        parts += [finding.seat or _name_key(finding.player or ""), _values(finding.player_cards)]
    if not moment:
        parts += [finding.shoe, _name_key(finding.dealer or "")]
        parts.append(_name_key(finding.player or "") if of_the_hand else None)
    if not is_placed(finding):
        parts += [str(finding.recorded), finding.player_cards, finding.dealer_cards]
    return "\x1f".join([part or "" for part in parts])


def short_id(identity: str, repeat: int = 0) -> str:
    """It starts with a letter, so that a spreadsheet never takes it for a number."""
    import hashlib  # it loads OpenSSL, which a clean audit has no use for

    digest = hashlib.sha256(f"{identity}\x1f{repeat}".encode(errors="backslashreplace")).digest()
    rest = (_CHARACTERS[byte % len(_CHARACTERS)] for byte in digest[1:_LENGTH])
    return _LETTERS[digest[0] % len(_LETTERS)] + "".join(rest)


def subject(finding: "Facts") -> str:
    """What is wrong with the hand. Another house may turn an overpayment into an underpayment."""
    code = "amount" if finding.code in ("overpaid", "underpaid") else finding.code
    # New kinds are added as the checks grow, and must not change an id.
    side = "dealer" if finding.kind is Kind.DEALER_TOTAL else ""
    return f"{code} {finding.wager or ''} {side}"


def is_of_round(finding: "Facts") -> bool:
    """Whether it is about the whole round, and only stands on one of its rows."""
    return finding.code in _OF_THE_ROUND and bool(finding.round)


def is_placed(finding: "Facts") -> bool:
    """Whether its hand can be recognised in another file."""
    return bool(finding.round or finding.time)


def round_of(finding: "Facts") -> Hashable:
    """Equal for the findings of one round."""
    if not is_placed(finding):
        return finding.file, finding.line
    day = finding.when.date() if finding.when else finding.file
    number = finding.round or finding.when or finding.time
    return day, _name_key(finding.table or ""), finding.shoe, number, finding.dealer_cards


def _moment(when: datetime, *, to_second: bool) -> str:
    # One day's file may not show which is the day and which the month, so neither does this.
    low, high = sorted((when.day, when.month))
    second = when.second if to_second else 0
    return f"{when.year} {low} {high} {when.hour} {when.minute} {second}"


def _values(cards: str | None) -> str:
    """Some exports leave out the suits, and write every picture card as a ten."""
    ranks = (cards or "").translate(_NO_SUITS)
    return ranks.replace("J", "10").replace("Q", "10").replace("K", "10")
