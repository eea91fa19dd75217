"""Houses as TOML: the built-in ones, a user's file, and a house written out to edit."""

import dataclasses
import functools
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from blackjack.contradictions import without_contradictions
from blackjack.floor.settings import USUAL_FLOOR, Floor
from blackjack.house import CLASSIC, House
from blackjack.house_keys import (
    FLOOR_KEYS,
    KEYS,
    LATER_KEYS,
    BadKey,
    read_key,
    read_text,
    toml_value,
)
from blackjack.pay_line_file import (
    DEFINITION_KEYS,
    definition_lines,
    line_keys,
    pays_value,
    read_bonuses,
    read_pays,
    read_side_bet,
)
from blackjack.shifts import Shifts, read_shifts, shift_lines
from blackjack.side_bet_lines import PayTable, SideBet
from blackjack.side_bets import built_in_side_bets, side_bet
from blackjack.toml_file import SettingsError, nearest, parse_toml, read_toml

__all__ = [
    "BUILT_IN", "FLOOR_KEYS", "GAMES", "KEYS", "STANDARD", "VARIANT_KEYS", "house_from_toml",
    "house_toml", "is_variant", "load_house", "toml_value",
]  # fmt: skip

STANDARD = ("classic", "h17", "six-five", "european")
GAMES = ("spanish-21", "free-bet", "switch", "double-exposure", "pontoon", "super-fun-21")
BUILT_IN = (*STANDARD, *GAMES)
SECTIONS = ("base", "bonus", "floor", "side_bets", "tables", "games", "shifts")
_OF_PROCEDURE = ("up_card_dealt", "naturals_paid", "checks_under")
VARIANT_KEYS = ("bonus", *(key for key in LATER_KEYS if key not in _OF_PROCEDURE))
_MAX_BASES = 8

_Houses = tuple[tuple[str, House], ...]


def load_house(house: str | os.PathLike[str]) -> House:
    """A built-in house by its name, or the one in a TOML file."""
    return _load(house, Path(), 0)


def house_from_toml(text: str, source: str = "house") -> House:
    """The inverse of `house_toml`."""
    return _Reader(source, Path(), 0).house(parse_toml(text, source), CLASSIC, source)


def is_variant(house: House) -> bool:
    """Whether it has any rule that standard blackjack lacks."""
    return any(getattr(house, key) != getattr(CLASSIC, key) for key in VARIANT_KEYS)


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
    if name == CLASSIC.name:
        return CLASSIC  # which spares most commands the loading of TOML
    text = (Path(__file__).parent / "houses" / f"{name}.toml").read_text(encoding="utf-8")
    return house_from_toml(text, name)


class _Reader(NamedTuple):
    source: str
    folder: Path
    depth: int
    section: str = ""

    def house(self, keys: Mapping[str, Any], base: House, name: str) -> House:
        try:
            return self._house(keys, base, name)
        except BadKey as bad:
            raise SettingsError(f"{self.source}: {self.section}{bad.key}: {bad.problem}") from None

    def _house(self, keys: Mapping[str, Any], base: House, name: str) -> House:
        if "base" in keys:
            base = self._base(keys["base"])
        changes: dict[str, Any] = {
            key: _value(key, value, self.section)
            for key, value in keys.items()
            if key not in SECTIONS
        }
        changes["name"] = changes.get("name") or name
        changes |= _side_bets(_section("side_bets", keys), base)
        changes["floor"] = _floor(_section("floor", keys), base.floor)
        changes["stated"] = frozenset(keys if self.section else ())
        if "bonus" in keys:
            changes["bonus"] = read_bonuses(keys["bonus"])
        house = dataclasses.replace(base, tables=(), games=(), shifts=(), **changes)
        house = without_contradictions(house, keys)
        if not self.section:
            tables = self._within("table", _section("tables", keys), house, base.tables)
            games = self._within("game", _section("games", keys), house, base.games)
            shifts = _shifts(_section("shifts", keys)) if "shifts" in keys else base.shifts
            return dataclasses.replace(house, tables=tables, games=games, shifts=shifts)
        for key in ("tables", "games", "shifts"):
            if key in keys:
                raise BadKey(key, f"a {self.section.partition('s.')[0]} cannot hold {key}")
        return house

    def _base(self, value: object) -> House:
        if self.depth >= _MAX_BASES:
            raise BadKey("base", "the files name each other as their base")
        try:
            return _load(read_text(value), self.folder, self.depth + 1)
        except ValueError as error:
            raise BadKey("base", str(error)) from None

    def _within(
        self, kind: str, sections: Mapping[str, Any], house: House, inherited: _Houses
    ) -> _Houses:
        """The houses of the sections `[tables.ID]` or `[games.NAME]`."""
        own: dict[str, tuple[str, House]] = {}
        for key in sections:
            name = key.strip()
            if not name or name.casefold() in own:
                raise BadKey(f"{kind}s.{key}", f"each {kind} needs an id of its own")
            reader = self._replace(section=f"{kind}s.{key}.")
            keys = _section(key, sections, f"{kind}s.")
            own[name.casefold()] = name, reader.house(keys, house, f"{house.name}, {kind} {name}")
        return tuple(({name.casefold(): (name, rules) for name, rules in inherited} | own).values())


def _value(key: str, value: object, section: str) -> object:
    if key in FLOOR_KEYS:
        raise BadKey(key, f"this key belongs under [{section}floor]")
    if key not in KEYS:
        raise BadKey(key, f"unknown key (nearest: {nearest(key, [*KEYS, *SECTIONS])})")
    return read_key(key, value, KEYS[key])


def _floor(keys: Mapping[str, Any], base: Floor) -> Floor:
    changes: dict[str, Any] = {}
    for key, value in keys.items():
        if key not in FLOOR_KEYS:
            raise BadKey(f"floor.{key}", f"unknown key (nearest: {nearest(key, FLOOR_KEYS)})")
        changes[key] = read_key(f"floor.{key}", value, FLOOR_KEYS[key])
    return dataclasses.replace(base, **changes)


def _shifts(keys: Mapping[str, Any]) -> Shifts:
    try:
        return read_shifts(keys)
    except ValueError as error:
        raise BadKey(f"shifts.{error.args[0]}", error.args[1]) from None


def _section(key: str, keys: Mapping[str, Any], within: str = "") -> Mapping[str, Any]:
    found = keys.get(key, {})
    if not isinstance(found, dict):
        raise BadKey(within + key, "expected a section in square brackets, not a value")
    return found


def _side_bets(sections: Mapping[str, Any], base: House) -> dict[str, Any]:
    """The house's `side_bets` and `own_side_bets`."""
    if not sections:
        return {}
    built_in = built_in_side_bets()
    offered, own = dict(base.side_bets), {bet.name: bet for bet in base.own_side_bets}
    for name, section in sections.items():
        keys = {} if section is False else _section(name, sections, "side_bets.")
        if "lines" in keys:
            own[name] = read_side_bet(name, keys)
            offered.pop(name, None)
            keys = {key: value for key, value in keys.items() if key not in DEFINITION_KEYS}
        elif name not in own and name not in built_in:
            near = nearest(name, [*built_in, *own])
            problem = f"unknown side bet (nearest: {near}); a bet of your own needs lines = [...]"
            raise BadKey(f"side_bets.{name}", problem)
        if section is False:
            offered.pop(name, None)
        else:
            offered[name] = _pay_table(own.get(name) or built_in[name], keys, offered.get(name))
    names = [name for name in dict.fromkeys([*built_in, *sorted(own)]) if name in offered]
    return {
        "side_bets": tuple((name, offered[name]) for name in names),
        "own_side_bets": tuple(own[name] for name in names if name in own),
    }


def _pay_table(bet: SideBet, lines: Mapping[str, Any], base: PayTable | None) -> PayTable:
    usual = dict(bet.usual)
    odds = dict(base) if base and lines else dict(usual)
    for line, value in lines.items():
        key = f"side_bets.{bet.name}.{line}"
        if line in DEFINITION_KEYS:
            raise BadKey(key, "this key defines a bet, so the section needs lines = [...] too")
        if line not in usual:
            raise BadKey(key, f"unknown line (nearest: {nearest(line, usual)})")
        if value is False:
            odds.pop(line, None)
            continue
        try:
            odds[line] = read_pays(value)
        except ValueError as error:
            raise BadKey(key, f"expected {error}, or false, found {str(value)!r}") from None
    if not odds:
        raise BadKey(f"side_bets.{bet.name}", "no line pays")
    return tuple((line, odds[line]) for line in usual if line in odds)


def house_toml(house: House, *, every_key: bool = False) -> str:
    """Every rule of the house, as a file that loads as the same house.

    Unless `every_key` is set, a key that was added after the first release is left out while it
    has its default, so that a stored house keeps its text.
    """
    lines = [*_rule_lines(house, "", every_key), *shift_lines(house.shifts)]
    for kind, houses in (("tables", house.tables), ("games", house.games)):
        for name, rules in houses:
            section = f"{kind}.{toml_value(name)}"
            lines += ["", f"[{section}]", 'base = "classic"']
            lines += _rule_lines(rules, f"{section}.", every_key)
    return "\n".join(lines) + "\n"


def _rule_lines(house: House, section: str, every_key: bool) -> list[str]:
    lines = [
        f"{key} = {toml_value(getattr(house, key))}"
        for key in KEYS
        if every_key or key not in LATER_KEYS or getattr(house, key) != getattr(CLASSIC, key)
    ]
    own = [key for key in FLOOR_KEYS if getattr(house.floor, key) != getattr(USUAL_FLOOR, key)]
    if own:
        lines += ["", f"[{section}floor]"]
        lines += [f"{key} = {toml_value(getattr(house.floor, key))}" for key in own]
    for bonus in house.bonus:
        lines += ["", f"[[{section}bonus]]", *line_keys(bonus)]
    for name, pay_table in house.side_bets:
        bet, paying = side_bet(name, house), dict(pay_table)
        defined = bet in house.own_side_bets
        lines += ["", f"[{section}side_bets.{_key(name)}]"]
        lines += definition_lines(bet) if defined else []
        for line, usual in bet.usual:
            if not defined or paying.get(line) != usual:
                odds = pays_value(paying[line]) if line in paying else "false"
                lines.append(f"{_key(line)} = {odds}")
    return lines


def _key(name: str) -> str:
    return name if re.fullmatch(r"[\w-]+", name, re.ASCII) else toml_value(name)
