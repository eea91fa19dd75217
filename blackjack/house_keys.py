"""The keys of a house file: how each value is read, and how it is written back.

A reader raises `ValueError` with what it expected.
"""

import re
from collections.abc import Callable
from enum import StrEnum
from fractions import Fraction
from typing import TypeVar

from blackjack.cards import RANKS
from blackjack.floor.settings import REMEDIES, Response
from blackjack.money import Money, money, odds_text, parse_odds
from blackjack.toml_file import nearest

_Value = TypeVar("_Value")


class BadKey(Exception):
    """A key cannot be used. Whoever knows the file and the section adds them."""

    def __init__(self, key: str, problem: str) -> None:
        super().__init__(key, problem)
        self.key, self.problem = key, problem


def read_key(key: str, value: object, reader: Callable[[object], _Value]) -> _Value:
    try:
        return reader(value)
    except ValueError as error:
        found = str(value).lower() if isinstance(value, bool) else str(value)[:40]
        raise BadKey(key, f"expected {error}, found {found!r}") from None


def read_text(value: object) -> str:
    if not isinstance(value, str) or re.search(r"[\x00-\x1f\x7f-\x9f]", value):
        raise ValueError("text in quotes, on one line")
    return value.strip()


def read_flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError("true or false, without quotes")
    return value


def read_number(low: int, high: int) -> Callable[[object], int]:
    def read(value: object) -> int:
        if str(value).strip() not in map(str, range(low, high + 1)):
            raise ValueError(f"a whole number from {low} to {high}")
        return int(str(value))

    return read


def read_ranks(value: object) -> tuple[str, ...]:
    """From a list, or from text such as "6 7 8". They are put in order, and repeats are kept."""
    words = value if isinstance(value, list) else str(value).replace(",", " ").split()
    ranks = ["10" if (word := str(one).strip().upper()) == "T" else word for one in words]
    if not set(ranks) <= set(RANKS):
        raise ValueError('ranks out of A, 2 to 10, J, Q and K, such as ["A", "K"] or "6 7 8"')
    return tuple(sorted(ranks, key=RANKS.index))


def _rank_set(value: object) -> tuple[str, ...]:
    return tuple(dict.fromkeys(read_ranks(value)))


def _up_cards(value: object) -> tuple[str, ...]:
    if not (ranks := _rank_set(value)):
        raise ValueError('at least one rank; for none, write surrender = "none"')
    return ranks


def _hard_totals(value: object) -> tuple[int, ...]:
    if not isinstance(value, list) or not set(map(str, value)) <= set(map(str, range(4, 21))):
        raise ValueError("a list of hard totals from 4 to 20, such as [9, 10, 11]")
    return tuple(sorted(set(map(int, value))))


def _double_cards(value: object) -> int | str:
    word = str(value).strip().lower()
    if word not in ("2", "3", "any"):
        raise ValueError('2, 3 or "any"')
    return word if word == "any" else int(word)


def _charlie(value: object) -> int | None:
    if value != "none" and not re.fullmatch("[5-8]", str(value).strip()):
        raise ValueError('a number of cards from 5 to 8, or "none"')
    return None if value == "none" else int(str(value))


def read_amount(value: object) -> Money:
    try:
        amount = money(str(value))
    except ValueError:
        amount = None
    if amount is None or amount <= 0:
        raise ValueError("an amount above 0 with at most two decimals, such as 0.50")
    return amount


def read_limit(value: object) -> Money | None:
    return None if value == "none" else read_amount(value)


def read_chips(value: object) -> tuple[Money, ...]:
    if not isinstance(value, list) or not value:
        raise ValueError("a list of amounts, such as [1, 5, 25]")
    return tuple(sorted(set(map(read_amount, value))))


def read_odds(value: object) -> Fraction:
    try:
        return parse_odds(str(value))
    except ValueError:
        raise ValueError('odds in quotes, such as "3:2" or "6:5"') from None


def read_choice(*choices: str) -> Callable[[object], str]:
    def read(value: object) -> str:
        word = str(value).strip().lower()
        if word not in choices:
            near = nearest("none" if word in ("false", "no", "off") else word, choices)
            raise ValueError(f"one of {', '.join(choices)} (nearest: {near})")
        return word

    return read


def _member(*members: StrEnum) -> Callable[[object], StrEnum]:
    by_word = {member.value: member for member in members}
    return lambda value: by_word[read_choice(*by_word)(value)]


KEYS: dict[str, Callable[[object], object]] = {
    "name": read_text,
    "decks": read_number(1, 8),
    "deal": read_choice("face-down", "face-up"),
    "hits_soft_17": read_flag,
    "blackjack_pays": read_odds,
    "round_to": read_amount,
    "rounding": read_choice("down", "up"),
    "hole_card": read_flag,
    "dealer_natural_takes": read_choice("original", "bb+1", "obbo", "all"),
    "surrender": read_choice("none", "late", "early", "early-except-ace"),
    "double_on": read_choice("any", "9-11", "10-11"),
    "double_after_split": read_flag,
    "double_for_less": read_flag,
    "split_by": read_choice("rank", "value"),
    "max_hands": read_number(1, 8),
    "resplit_aces": read_flag,
    "hit_split_aces": read_flag,
    "insurance_for_less": read_flag,
    "even_money": read_flag,
    "min_bet": read_limit,
    "max_bet": read_limit,
    "chips": read_chips,
    "currency": read_text,
}
# These are written out only where they are set, so that a stored house keeps its text.
LATER_KEYS: dict[str, Callable[[object], object]] = {
    "deck": read_choice("standard", "spanish"),
    "dealer_22": read_choice("bust", "push"),
    "ties": read_choice("push", "lose"),
    "natural_tie": read_choice("push", "win"),
    "charlie": _charlie,
    "bonus_beats_natural": read_flag,
    "double_cards": _double_cards,
    "max_doubles": read_number(1, 3),
    "doubled_ace_is_one": read_flag,
    "rescue": read_choice("none", "original", "half"),
    "surrender_any_time": read_flag,
    "surrender_against": _up_cards,
    "free_double": _hard_totals,
    "free_split": _rank_set,
    "switch": read_flag,
    "switched_natural": read_flag,
    "dealer_exposed": read_flag,
    "up_card_dealt": read_choice("second", "first"),
    "naturals_paid": read_choice("in-turn", "at-once"),
    "checks_under": read_choice("ace-and-ten", "ace"),
}
KEYS |= LATER_KEYS
FLOOR_KEYS: dict[str, Callable[[object], object]] = {
    "notes": read_chips,
    "cut_in_fours": lambda value: () if value == [] else read_chips(value),
    "call_cash_from": read_limit,
    "approve_cash_from": read_limit,
    "call_bet_from": read_limit,
    "approve_bet_from": read_limit,
    "approve_colour_from": read_limit,
    "hit_hard_17": _member(*Response),
    "double_hard_12": _member(*Response),
    "split_tens": _member(*Response),
    **{event.value: _member(*remedies) for event, remedies in REMEDIES.items()},
    "tokes": read_choice("full-odds", "even-money", "none"),
}


def toml_value(value: object) -> str:
    """A house key's value as it is written in the file."""
    if isinstance(value, Money):
        return value.short
    if isinstance(value, Fraction):
        return f'"{odds_text(value)}"'
    if isinstance(value, tuple):
        return f"[{', '.join(map(toml_value, value))}]"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str) and value.isalpha():
        return f'"{value}"'
    import json  # most commands write no other value

    return json.dumps("none" if value is None else value, ensure_ascii=False)
