"""Findings and their rounds as JSON. Fields go by name, so one that is added later is kept too."""

import contextlib
import dataclasses
import json
import types
import typing
from collections.abc import Callable, Iterator
from datetime import datetime
from enum import Enum
from fractions import Fraction
from functools import cache
from typing import Any

from audit.casebook.stored import Damaged
from audit.checks.clues import Clues
from audit.findings import Finding, RecordedRound
from blackjack.cards import Card, card
from blackjack.house import House
from blackjack.money import Money
from blackjack.toml_file import SettingsError

Reader = Callable[[Any], Any]

# These have columns or tables of their own.
_KEPT_APART = frozenset({"stored_id", "status", "rules_differ", "replay", "house"})
_AS_THEY_ARE = frozenset({str, int, bool, Money, types.NoneType})
_READERS: dict[object, Reader] = {
    Money: Money,
    Card: card,
    Fraction: Fraction,
    datetime: datetime.fromisoformat,
}

_compact = json.JSONEncoder(separators=(",", ":")).encode


def finding_json(finding: Finding) -> str:
    return _compact(_plain(finding))


def read_finding(text: str, **kept_apart: Any) -> Finding:
    return Finding(**_fields(Finding, json.loads(text)) | kept_apart)


def clues_json(clues: Clues) -> str:
    return _compact(_plain(clues))


def read_clues(text: str) -> Clues:
    clues: Clues = _reader(Clues)(json.loads(text))
    return clues


def round_json(recorded: RecordedRound, house_id: int) -> str:
    return _compact(_plain(recorded) | {"house": house_id})


def read_round(text: str, house_of: Callable[[int], House]) -> RecordedRound:
    stored = json.loads(text)
    house = house_of(stored.pop("house"))
    return RecordedRound(house=house, **_fields(RecordedRound, stored))


def _plain(value: Any) -> Any:
    return _writer(value.__class__)(value)


@cache
def _writer(kind: Any) -> Callable[[Any], Any]:
    if issubclass(kind, str | int | types.NoneType):
        return _same
    if issubclass(kind, Card | Fraction | datetime):
        return str
    if issubclass(kind, Enum):
        return lambda member: member.value
    fields = [field for field in _defaults(kind).items() if field[0] not in _KEPT_APART]
    if not fields:
        return lambda values: list(map(_plain, values))
    return lambda record: {
        name: value if value.__class__ in _AS_THEY_ARE else _plain(value)
        for name, default in fields
        if (value := getattr(record, name)) != default
    }


@cache
def _defaults(kind: Any) -> dict[str, object]:
    """Each field of a record with its default. Empty for what is no record."""
    if dataclasses.is_dataclass(kind):
        return {field.name: field.default for field in dataclasses.fields(kind)}
    names = getattr(kind, "_fields", ())
    return {name: kind._field_defaults.get(name, dataclasses.MISSING) for name in names}


def _fields(kind: Any, stored: dict[str, Any]) -> dict[str, Any]:
    for name, read in _field_readers(kind):
        if stored.get(name) is not None:
            stored[name] = read(stored[name])
    return stored


@cache
def _field_readers(kind: Any) -> list[tuple[str, Reader]]:
    hints = typing.get_type_hints(kind)
    readers = ((name, _reader(hint)) for name, hint in hints.items() if name not in _KEPT_APART)
    return [(name, read) for name, read in readers if read is not _same]


def _same(value: Any) -> Any:
    return value


def _reader(hint: Any) -> Reader:
    origin, parts = typing.get_origin(hint), typing.get_args(hint)
    if origin in (types.UnionType, typing.Union):
        (only,) = (part for part in parts if part is not types.NoneType)
        read = _reader(only)
        return _same if read is _same else lambda value: None if value is None else read(value)
    if origin is frozenset or (origin is tuple and parts[-1] is ...):
        each = _reader(parts[0])
        return lambda values: origin(map(each, values))
    if origin is tuple:
        readers = [_reader(part) for part in parts]
        return lambda values: tuple(read(one) for read, one in zip(readers, values, strict=True))
    if hint in _READERS:
        return _READERS[hint]
    if isinstance(hint, type) and issubclass(hint, Enum):
        return hint
    if isinstance(hint, type) and _defaults(hint):
        return lambda stored: hint(**_fields(hint, stored))
    if hint in (str, int, bool) or origin is typing.Literal:
        return _same
    raise TypeError(f"a casebook cannot hold a field of type {hint}")


@contextlib.contextmanager
def sound() -> Iterator[None]:
    """Around the reading of stored values. SQLite does not notice damage inside a value."""
    try:
        yield
    except (ValueError, TypeError, KeyError, AttributeError, SettingsError) as error:
        raise Damaged from error
