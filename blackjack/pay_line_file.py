"""Bonuses and side bets as TOML: reading their definitions, and writing them back."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import fields, replace
from fractions import Fraction
from typing import Any, get_args

from blackjack.house_keys import (
    BadKey,
    read_amount,
    read_choice,
    read_flag,
    read_key,
    read_ranks,
    read_text,
    toml_value,
)
from blackjack.money import ZERO, Money, parse_odds
from blackjack.patterns import NO_LIMIT, SHAPES, SUITS_NAMED, Pattern, PayLine, Source, Span
from blackjack.side_bet_lines import SideBet
from blackjack.toml_file import nearest

DEFINITION_KEYS = ("title", "about", "cards", "lines")
_MOST_LINES = 64


def read_pays(value: object) -> Fraction:
    try:
        return parse_odds(f"{value}:1" if str(value).isdigit() else str(value))
    except ValueError:
        raise ValueError('odds such as 25 or "5:2"') from None


def pays_value(odds: Fraction) -> str:
    return toml_value(int(odds) if odds.denominator == 1 else odds)


def _two_numbers(value: object, expected: str) -> tuple[int, int]:
    if not isinstance(value, list) or len(value) != 2:
        raise ValueError(expected)
    if not all(type(one) is int and 0 <= one <= NO_LIMIT for one in value):
        raise ValueError(expected)
    return value[0], value[1]


def _span(value: object) -> Span:
    expected = f"a whole number up to {NO_LIMIT}, or [low, high] such as [19, 20]"
    low, high = _two_numbers(value if isinstance(value, list) else [value, value], expected)
    if low > high:
        raise ValueError(expected)
    return low, high


def _some_ranks(value: object) -> tuple[str, ...]:
    if not (ranks := read_ranks(value)):
        raise ValueError('at least one rank, such as "6 7 8"')
    return ranks


def _suits(value: object) -> str:
    word = "colour" if str(value).strip().lower() == "color" else value
    return read_choice("same", "colour", *SUITS_NAMED)(word)


def _prizes(value: object) -> tuple[tuple[Money, Money], ...]:
    if not isinstance(value, list) or not all(isinstance(p, list) and len(p) == 2 for p in value):
        raise ValueError("pairs of the least bet and its prize, such as [[5, 1000], [25, 5000]]")
    return tuple(sorted((read_amount(least), read_amount(prize)) for least, prize in value))


CONDITIONS: dict[str, Callable[[object], object]] = {
    "cards": read_choice(*get_args(Source)),
    "total": _span,
    "hard_total": _span,
    "count": _span,
    "ranks": _some_ranks,
    "shape": read_choice(*SHAPES),
    "suits": _suits,
    "match_up": lambda value: _two_numbers(value, "[suited, unsuited], such as [1, 0]"),
    "up": _some_ranks,
    "natural": read_flag,
    "dealer_natural": read_flag,
    "lammers": _span,
    "after_double": read_flag,
    "after_split": read_flag,
}
_LINE_KEYS: dict[str, Callable[[object], object]] = {
    "name": read_text,
    "title": read_text,
    "pays": read_pays,
    "prizes": _prizes,
    "envy": read_amount,
    **CONDITIONS,
}
_NOT_IN_BONUS = dict.fromkeys(
    ("cards", "match_up", "lammers"), "only a side bet has this key; a bonus looks at the hand"
)
_NOT_IN_SIDE_BET = dict.fromkeys(
    ("after_double", "after_split", "prizes", "envy"), "only a bonus has this key"
)


def read_bonuses(value: object) -> tuple[PayLine, ...]:
    lines = _read_lines("bonus", value, _NOT_IN_BONUS)
    for number, line in enumerate(lines, start=1):
        if not (line.pattern.looks_at_cards or line.pattern.natural):
            raise BadKey(f"bonus[{number}]", "it has no condition on the cards, such as total = 21")
    return lines


def read_side_bet(name: str, keys: Mapping[str, Any]) -> SideBet:
    """The bet that a `[side_bets.NAME]` section with `lines` defines."""
    section = f"side_bets.{name}"
    if not re.fullmatch(r"\w[\w+-]{0,39}", name) or name.lower().endswith("_net"):
        problem = "a name is up to 40 letters, digits and underscores, and does not end in _net"
        raise BadKey(section, problem)
    if name.lower() in ("hand", "insurance"):
        raise BadKey(section, "another wager has this name")
    cards = None
    if "cards" in keys:
        cards = read_key(f"{section}.cards", keys["cards"], CONDITIONS["cards"])
    lines = []
    for number, line in enumerate(_read_lines(f"{section}.lines", keys["lines"], _NOT_IN_SIDE_BET)):
        own: dict[str, Any] = {"cards": line.pattern.cards or cards}
        lines.append(replace(line, pattern=replace(line.pattern, **own)))
        _check_line(f"{section}.lines[{number + 1}]", lines[-1])
    if not lines:
        raise BadKey(f"{section}.lines", "no line pays")
    title, about = (
        read_key(f"{section}.{key}", keys.get(key, ""), read_text) for key in ("title", "about")
    )
    return SideBet(name, title or name.replace("_", " ").title(), tuple(lines), about)


def _check_line(key: str, line: PayLine) -> None:
    pattern = line.pattern
    if line.name in DEFINITION_KEYS:
        raise BadKey(f"{key}.name", f"{line.name!r} is a key of the section; choose another name")
    if pattern.looks_at_cards and not pattern.cards:
        raise BadKey(key, 'say which cards it looks at, such as cards = "first-two"')
    if pattern.match_up and pattern.cards in ("first-two+up", "dealer"):
        problem = 'it compares the player\'s cards with the up card, so use cards = "first-two"'
        raise BadKey(f"{key}.match_up", problem)
    if pattern == Pattern(pattern.cards):
        raise BadKey(key, "it has no condition, so it would always pay")


def _read_lines(key: str, value: object, barred: Mapping[str, str]) -> tuple[PayLine, ...]:
    if not isinstance(value, list) or not all(isinstance(line, dict) for line in value):
        raise BadKey(key, f"expected lines, each as [[{key}]] or as {{ name = ..., pays = ... }}")
    if len(value) > _MOST_LINES:
        raise BadKey(key, f"more than {_MOST_LINES} lines")
    lines: dict[str, PayLine] = {}
    for number, keys in enumerate(value, start=1):
        line = _read_line(f"{key}[{number}]", keys, barred)
        if lines.setdefault(line.name, line) is not line:
            raise BadKey(f"{key}[{number}].name", f"another line is named {line.name!r}")
    return tuple(lines.values())


def _read_line(place: str, keys: Mapping[str, Any], barred: Mapping[str, str]) -> PayLine:
    read: dict[str, Any] = {}
    for key, value in keys.items():
        if key in barred:
            raise BadKey(f"{place}.{key}", barred[key])
        if key not in _LINE_KEYS:
            known = (one for one in _LINE_KEYS if one not in barred)
            raise BadKey(f"{place}.{key}", f"unknown key (nearest: {nearest(key, known)})")
        read[key] = read_key(f"{place}.{key}", value, _LINE_KEYS[key])
    for key in ("name", "pays"):
        if not read.get(key):
            raise BadKey(f"{place}.{key}", "each line needs this key")
    conditions = {key: read.pop(key) for key in CONDITIONS if key in read}
    return PayLine(pattern=Pattern(**conditions), **read)


def line_keys(line: PayLine) -> Iterator[str]:
    """`key = value` for each key that the line sets."""
    yield f"name = {toml_value(line.name)}"
    if line.title:
        yield f"title = {toml_value(line.title)}"
    for field in fields(Pattern):
        value = getattr(line.pattern, field.name)
        if value == field.default:
            continue
        if CONDITIONS[field.name] is _some_ranks:
            value = " ".join(value)
        elif CONDITIONS[field.name] is _span and value[0] == value[1]:
            value = value[0]
        yield f"{field.name} = {toml_value(value)}"
    yield f"pays = {pays_value(line.pays)}"
    if line.prizes:
        yield f"prizes = {toml_value(line.prizes)}"
    if line.envy != ZERO:
        yield f"envy = {toml_value(line.envy)}"


def definition_lines(bet: SideBet) -> list[str]:
    about = [f"about = {toml_value(bet.about)}"] if bet.about else []
    lines = [f"  {{ {', '.join(line_keys(line))} }}," for line in bet.lines]
    return [f"title = {toml_value(bet.title)}", *about, "lines = [", *lines, "]"]
