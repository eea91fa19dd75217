"""Houses as TOML: the built-in ones, a user's file, and a house written out to edit."""

import dataclasses
import functools
import json
import os
import re
from collections.abc import Callable, Mapping
from enum import StrEnum
from fractions import Fraction
from importlib import resources
from pathlib import Path
from typing import Any

from blackjack.floor.settings import REMEDIES, USUAL_FLOOR, Floor, Response
from blackjack.house import CLASSIC, House, PayTable
from blackjack.money import Money, money, odds_text, parse_odds
from blackjack.side_bets import SIDE_BETS
from blackjack.toml_file import SettingsError, nearest, parse_toml, read_toml

BUILT_IN = ("classic", "h17", "six-five", "european")
_MAX_BASES = 8


def _text(value: object) -> str:
    if not isinstance(value, str) or re.search(r"[\x00-\x1f\x7f-\x9f]", value):
        raise ValueError("text in quotes, on one line")
    return value.strip()


def _flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError("true or false, without quotes")
    return value


def _one_to_eight(value: object) -> int:
    if not re.fullmatch("[1-8]", str(value).strip()):
        raise ValueError("a whole number from 1 to 8")
    return int(str(value))


def _charlie(value: object) -> int | None:
    if value != "none" and not re.fullmatch("[5-8]", str(value).strip()):
        raise ValueError('a number of cards from 5 to 8, or "none"')
    return None if value == "none" else int(str(value))


def _amount(value: object) -> Money:
    try:
        amount = money(str(value))
    except ValueError:
        amount = None
    if amount is None or amount <= 0:
        raise ValueError("an amount above 0 with at most two decimals, such as 0.50")
    return amount


def _limit(value: object) -> Money | None:
    return None if value == "none" else _amount(value)


def _chips(value: object) -> tuple[Money, ...]:
    if not isinstance(value, list) or not value:
        raise ValueError("a list of amounts, such as [1, 5, 25]")
    return tuple(sorted(set(map(_amount, value))))


def _odds(value: object) -> Fraction:
    try:
        return parse_odds(str(value))
    except ValueError:
        raise ValueError('odds in quotes, such as "3:2" or "6:5"') from None


def _choice(*choices: str) -> Callable[[object], str]:
    def read(value: object) -> str:
        word = str(value).strip().lower()
        if word not in choices:
            near = nearest("none" if word in ("false", "no", "off") else word, choices)
            raise ValueError(f"one of {', '.join(choices)} (nearest: {near})")
        return word

    return read


def _member(*members: StrEnum) -> Callable[[object], StrEnum]:
    by_word = {member.value: member for member in members}
    return lambda value: by_word[_choice(*by_word)(value)]


KEYS: dict[str, Callable[[object], object]] = {
    "name": _text,
    "decks": _one_to_eight,
    "deal": _choice("face-down", "face-up"),
    "hits_soft_17": _flag,
    "blackjack_pays": _odds,
    "round_to": _amount,
    "rounding": _choice("down", "up"),
    "hole_card": _flag,
    "dealer_natural_takes": _choice("original", "bb+1", "obbo", "all"),
    "surrender": _choice("none", "late", "early", "early-except-ace"),
    "double_on": _choice("any", "9-11", "10-11"),
    "double_after_split": _flag,
    "double_for_less": _flag,
    "split_by": _choice("rank", "value"),
    "max_hands": _one_to_eight,
    "resplit_aces": _flag,
    "hit_split_aces": _flag,
    "insurance_for_less": _flag,
    "even_money": _flag,
    "min_bet": _limit,
    "max_bet": _limit,
    "chips": _chips,
    "currency": _text,
}
# These are written out only where they are set, so that a stored house keeps its text.
_LATER_KEYS: dict[str, Callable[[object], object]] = {
    "charlie": _charlie,
}
KEYS |= _LATER_KEYS
FLOOR_KEYS: dict[str, Callable[[object], object]] = {
    "notes": _chips,
    "cut_in_fours": lambda value: () if value == [] else _chips(value),
    "call_cash_from": _limit,
    "approve_cash_from": _limit,
    "call_bet_from": _limit,
    "approve_bet_from": _limit,
    "approve_colour_from": _limit,
    "hit_hard_17": _member(*Response),
    "double_hard_12": _member(*Response),
    "split_tens": _member(*Response),
    **{event.value: _member(*remedies) for event, remedies in REMEDIES.items()},
    "tokes": _choice("full-odds", "even-money", "none"),
}
SECTIONS = ("base", "floor", "side_bets", "tables")


def load_house(house: str | os.PathLike[str]) -> House:
    """A built-in house by its name, or the one in a TOML file."""
    return _load(house, Path(), 0)


def house_from_toml(text: str, source: str = "house") -> House:
    """The inverse of `house_toml`."""
    return _Reader(source, Path(), 0).house(parse_toml(text, source), CLASSIC, source)


def _load(house: str | os.PathLike[str], folder: Path, depth: int) -> House:
    if isinstance(house, str) and house.strip().lower() in BUILT_IN:
        return _built_in(house.strip().lower())
    path = folder / house
    if not os.path.lexists(path):
        raise SettingsError(
            f"{path}: no such house or file; the built-in houses are {', '.join(BUILT_IN)}"
            f" (nearest: {nearest(str(house), BUILT_IN)})"
        )
    return _Reader(str(path), path.parent, depth).house(read_toml(path), CLASSIC, path.stem)


@functools.cache
def _built_in(name: str) -> House:
    text = (resources.files("blackjack") / "houses" / f"{name}.toml").read_text(encoding="utf-8")
    return house_from_toml(text, name)


@dataclasses.dataclass(frozen=True)
class _Reader:
    source: str
    folder: Path
    depth: int
    section: str = ""

    def refuse(self, key: str, problem: str) -> SettingsError:
        return SettingsError(f"{self.source}: {self.section}{key}: {problem}")

    def house(self, keys: Mapping[str, Any], base: House, name: str) -> House:
        if "base" in keys:
            base = self.base(keys["base"])
        changes: dict[str, Any] = {
            key: self.value(key, value) for key, value in keys.items() if key not in SECTIONS
        }
        changes["name"] = changes.get("name") or name
        changes["side_bets"] = self.side_bets(self.mapping("side_bets", keys), base)
        changes["floor"] = self.floor(self.mapping("floor", keys), base.floor)
        house = dataclasses.replace(base, tables=(), **changes)
        if house.min_bet and house.max_bet and house.min_bet > house.max_bet:
            raise self.refuse("min_bet", f"{house.min_bet} is above max_bet, {house.max_bet}")
        if not self.section:
            return dataclasses.replace(house, tables=self.tables(keys, house, base))
        if "tables" in keys:
            raise self.refuse("tables", "a table cannot hold tables")
        return house

    def base(self, value: object) -> House:
        if self.depth >= _MAX_BASES:
            raise self.refuse("base", "the files name each other as their base")
        try:
            return _load(_text(value), self.folder, self.depth + 1)
        except ValueError as error:
            raise self.refuse("base", str(error)) from None

    def floor(self, keys: Mapping[str, Any], base: Floor) -> Floor:
        reader = dataclasses.replace(self, section=f"{self.section}floor.")
        changes: dict[str, Any] = {}
        for key, value in keys.items():
            if key not in FLOOR_KEYS:
                raise reader.refuse(key, f"unknown key (nearest: {nearest(key, FLOOR_KEYS)})")
            changes[key] = reader.read(key, value, FLOOR_KEYS[key])
        return dataclasses.replace(base, **changes)

    def value(self, key: str, value: object) -> object:
        if key in FLOOR_KEYS:
            raise self.refuse(key, f"this key belongs under [{self.section}floor]")
        if key not in KEYS:
            raise self.refuse(key, f"unknown key (nearest: {nearest(key, [*KEYS, *SECTIONS])})")
        return self.read(key, value, KEYS[key])

    def read(self, key: str, value: object, reader: Callable[[object], object]) -> object:
        try:
            return reader(value)
        except ValueError as error:
            found = str(value).lower() if isinstance(value, bool) else str(value)[:40]
            raise self.refuse(key, f"expected {error}, found {found!r}") from None

    def mapping(self, key: str, keys: Mapping[str, Any], within: str = "") -> Mapping[str, Any]:
        found = keys.get(key, {})
        if not isinstance(found, dict):
            raise self.refuse(within + key, "expected a section in square brackets, not a value")
        return found

    def tables(
        self, keys: Mapping[str, Any], house: House, base: House
    ) -> tuple[tuple[str, House], ...]:
        sections = self.mapping("tables", keys)
        own: dict[str, tuple[str, House]] = {}
        for table in sections:
            name = table.strip()
            if not name or name.casefold() in own:
                raise self.refuse(f"tables.{table}", "each table needs an id of its own")
            reader = dataclasses.replace(self, section=f"tables.{table}.")
            section = self.mapping(table, sections, "tables.")
            own[name.casefold()] = name, reader.house(section, house, f"{house.name}, table {name}")
        inherited = {name.casefold(): (name, rules) for name, rules in base.tables}
        return tuple((inherited | own).values())

    def side_bets(
        self, sections: Mapping[str, Any], base: House
    ) -> tuple[tuple[str, PayTable], ...]:
        offered = dict(base.side_bets)
        for name, section in sections.items():
            if name not in SIDE_BETS:
                problem = f"unknown side bet (nearest: {nearest(name, SIDE_BETS)})"
                raise self.refuse(f"side_bets.{name}", problem)
            if section is False:
                offered.pop(name, None)
            else:
                lines = self.mapping(name, sections, "side_bets.")
                offered[name] = self.pay_table(name, lines, offered.get(name))
        return tuple((name, offered[name]) for name in SIDE_BETS if name in offered)

    def pay_table(self, name: str, lines: Mapping[str, Any], base: PayTable | None) -> PayTable:
        usual = dict(SIDE_BETS[name].usual)
        odds = dict(base) if base and lines else dict(usual)
        for line, value in lines.items():
            key = f"side_bets.{name}.{line}"
            if line not in usual:
                raise self.refuse(key, f"unknown line (nearest: {nearest(line, usual)})")
            if value is False:
                odds.pop(line, None)
                continue
            try:
                odds[line] = parse_odds(f"{value}:1" if str(value).isdigit() else str(value))
            except ValueError:
                problem = f'expected odds such as 25 or "5:2", or false, found {str(value)!r}'
                raise self.refuse(key, problem) from None
        if not odds:
            raise self.refuse(f"side_bets.{name}", "no line pays")
        return tuple((line, odds[line]) for line in usual if line in odds)


def toml_value(value: object) -> str:
    """A house key's value as it is written in the file."""
    if isinstance(value, Money):
        return value.short
    if isinstance(value, Fraction):
        return f'"{odds_text(value)}"'
    if isinstance(value, tuple):
        return f"[{', '.join(map(toml_value, value))}]"
    return json.dumps("none" if value is None else value, ensure_ascii=False)


def house_toml(house: House) -> str:
    """Every rule of the house, as a file that loads as the same house."""
    lines = _rule_lines(house, "")
    for table, rules in house.tables:
        section = f"tables.{toml_value(table)}"
        lines += ["", f"[{section}]", 'base = "classic"', *_rule_lines(rules, f"{section}.")]
    return "\n".join(lines) + "\n"


def _rule_lines(house: House, section: str) -> list[str]:
    keys = [k for k in KEYS if k not in _LATER_KEYS or getattr(house, k) != getattr(CLASSIC, k)]
    lines = [f"{key} = {toml_value(getattr(house, key))}" for key in keys]
    # Only what differs, so that a house stored before there was this section keeps its text.
    own = [key for key in FLOOR_KEYS if getattr(house.floor, key) != getattr(USUAL_FLOOR, key)]
    if own:
        lines += ["", f"[{section}floor]"]
        lines += [f"{key} = {toml_value(getattr(house.floor, key))}" for key in own]
    for name, pay_table in house.side_bets:
        lines += ["", f"[{section}side_bets.{name}]"]
        for line, _ in SIDE_BETS[name].usual:
            odds = dict(pay_table).get(line, False)
            lines.append(f"{line} = {toml_value(int(odds) if odds and odds % 1 == 0 else odds)}")
    return lines
