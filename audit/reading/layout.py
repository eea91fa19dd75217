"""Layout files: what the reader must be told about an export that it cannot work out."""

import dataclasses
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any, TypeVar

from audit.reading.amount_cells import Mark
from audit.reading.cells import EXACT_POINT, CellError
from audit.reading.fields import FIELDS, fields_named
from audit.reading.house_fields import HouseFields
from audit.reading.time_cells import DateOrder
from audit.reading.word_cells import Result, read_actions, word_key
from blackjack.actions import Action
from blackjack.house import CLASSIC, House
from blackjack.toml_file import SettingsError, nearest, read_toml

_Value = TypeVar("_Value")

# One header; several, to be joined; a 0/1 column for each result; or "" for no column.
Columns = str | tuple[str, ...] | dict[Result, str]


class Amounts(StrEnum):
    """What a money column holds."""

    NET = "net"
    HOUSE = "house"
    RETURNED = "returned"
    PAID = "paid"
    UNSIGNED = "unsigned"

    @property
    def meaning(self) -> str:
        return {
            "net": "the player's profit or loss",
            "house": "the house's profit",
            "returned": "stake plus winnings",
            "paid": "winnings only",
            "unsigned": "an amount whose sign comes from the result",
        }[self]


class EventKind(StrEnum):
    BET = "bet"
    WITHDRAWAL = "withdrawal"  # of a bet
    CARD = "card"
    REVEAL = "reveal"
    DECISION = "decision"
    PAYOUT = "payout"
    ADJUSTMENT = "adjustment"
    SHUFFLE = "shuffle"
    VOID = "void"
    START = "start"
    END = "end"
    IGNORE = "ignore"
    STATE = "state"  # a snapshot


DECIMAL_MARKS: dict[str, Mark] = {"point": ".", "comma": ","}
CHOICES: dict[str, Mapping[Any, object]] = {
    "amounts": {kind.value: kind for kind in Amounts},
    "up_card": {"first": 0, "second": 1},
    "bet_includes_double": {"true": True, "false": False},
    "decimal": DECIMAL_MARKS,
    "date_order": {"day-first": "day-first", "month-first": "month-first"},
    "gaming_day_starts": {str(hour): hour for hour in range(13)},
    "cards": {"1-11": "1-11", "1-13": "1-13"},
    "shape": {shape: shape for shape in ("rows", "snapshots", "events")},
}
SECTIONS = ("columns", "constants", "words")
EVENT_FIELDS = ("event", "card", "amount", "action", "sequence")
LEVELS = ("rounds", "seats", "hands")  # of a JSON log, from the outside in
JOINABLE = ("player_cards", "dealer_cards", "actions", "time", "round", "note")


@dataclass(frozen=True)
class Layout:
    """Whatever is None or missing here, the reader works out from the file."""

    amounts: Amounts | None = None
    up_card: int | None = None  # which of the dealer's first two cards
    bet_includes_double: bool | None = None
    decimal: Mark | None = None
    date_order: DateOrder | None = None
    gaming_day_starts: int | None = None  # an hour
    cards: str | None = None
    columns: Mapping[str, Columns] = field(default_factory=dict)
    constants: Mapping[str, str] = field(default_factory=dict)
    result_words: Mapping[str, Result] = field(default_factory=dict)
    action_words: Mapping[str, Action] = field(default_factory=dict)
    shape: str | None = None
    header: tuple[str, ...] = ()  # for a file that has none
    paths: Mapping[str, str] = field(default_factory=dict)
    event_columns: Mapping[str, Columns] = field(default_factory=dict)
    event_words: Mapping[str, EventKind] = field(default_factory=dict)
    of_house: HouseFields = field(default_factory=HouseFields)

    def for_house(self, house: House) -> "Layout":
        return dataclasses.replace(self, of_house=HouseFields.of(house))

    @property
    def fields(self) -> tuple[str, ...]:
        return (*FIELDS, *self.of_house.names)

    def headers(self) -> list[str]:
        """Every header that the layout names."""
        named = (*self.columns.values(), *self.event_columns.values())
        return [header for columns in named for header in headers_of(columns)]

    def with_columns(self, pairs: Iterable[str]) -> "Layout":
        """Add `--column FIELD=HEADER` flags. A field given more than once takes each column."""
        given: dict[str, list[str]] = {}
        for pair in pairs:
            name, equals, header = pair.partition("=")
            if not equals:
                raise SettingsError(f"--column {pair}: expected FIELD=HEADER, as in bet=Wager")
            given.setdefault(name.strip(), []).append(header.strip())
        fields = (*self.fields, *EVENT_FIELDS)
        columns = {
            name: _columns(
                f"--column {name}", name, headers[0] if len(headers) == 1 else headers, fields
            )
            for name, headers in given.items()
        }
        constants = {name: text for name, text in self.constants.items() if name not in columns}
        return dataclasses.replace(self, constants=constants)._naming(columns)

    def _naming(self, columns: Mapping[str, Columns]) -> "Layout":
        every = {**self.columns, **self.event_columns, **columns}
        return dataclasses.replace(
            self,
            columns={name: own for name, own in every.items() if name not in EVENT_FIELDS},
            event_columns={name: own for name, own in every.items() if name in EVENT_FIELDS},
        )


def headers_of(columns: Columns) -> list[str]:
    if isinstance(columns, str):
        return [columns] if columns else []
    return list(columns.values() if isinstance(columns, dict) else columns)


def load_layout(path: Path, house: House = CLASSIC) -> Layout:
    """The house is needed only where the layout names a side bet that the house defines."""
    fields = Layout().for_house(house).fields
    keys = read_toml(path)
    settings: dict[str, Any] = {}
    for key, value in keys.items():
        _known(f"{path}: {key}", key, [*CHOICES, *SECTIONS, "header", "paths"], "key")
        if key in CHOICES:
            settings[key] = _chosen(f"{path}: {key}", value, CHOICES[key])
    columns, constants, words = (_section(f"{path}: {key}", keys.get(key, {})) for key in SECTIONS)
    for name in words:
        _known(f"{path}: words.{name}", name, ["result", "actions", "events"], "key")
    for name in columns.keys() & constants.keys():
        raise SettingsError(f"{path}: {name} is under both [columns] and [constants]")
    results = _section(f"{path}: words.result", words.get("result", {}))
    actions = _section(f"{path}: words.actions", words.get("actions", {}))
    events = _section(f"{path}: words.events", words.get("events", {}))
    kinds = {kind.value: kind for kind in EventKind if kind is not EventKind.STATE}
    paths = _section(f"{path}: paths", keys.get("paths", {}))
    every = (*fields, *EVENT_FIELDS)
    return Layout(
        **settings,
        header=_header(f"{path}: header", keys["header"]) if "header" in keys else (),
        paths={n: _path(f"{path}: paths.{n}", n, v, (*every, *LEVELS)) for n, v in paths.items()},
        event_words={
            word_key(w): _chosen(f"{path}: words.events.{w}", v, kinds) for w, v in events.items()
        },
        of_house=HouseFields.of(house),
        constants={
            n: _constant(f"{path}: constants.{n}", n, v, fields) for n, v in constants.items()
        },
        result_words={
            word_key(w): _result(f"{path}: words.result.{w}", v) for w, v in results.items()
        },
        action_words={
            word_key(w): _action(f"{path}: words.actions.{w}", v) for w, v in actions.items()
        },
    )._naming({n: _columns(f"{path}: columns.{n}", n, v, every) for n, v in columns.items()})


def _header(where: str, value: object) -> tuple[str, ...]:
    names = value if isinstance(value, list) else []
    if len(names) < 2 or not all(isinstance(name, str) for name in names):
        raise SettingsError(f'{where}: expected a name for each column, as in ["time", "bet", ""]')
    if repeated := [name for name in names if name and names.count(name) > 1]:
        raise SettingsError(f"{where}: two columns are named {repeated[0]!r}")
    return tuple(names)


def _path(where: str, name: str, value: object, fields: Iterable[str]) -> str:
    import jmespath

    _known(where, name, fields, "field")
    try:
        if isinstance(value, str):
            jmespath.compile(value)
            return value
    except (ValueError, RecursionError):
        pass
    raise SettingsError(f'{where}: expected a JMESPath expression, as in "dealer.cards[].value"')


def _known(where: str, name: str, known: Iterable[str], what: str) -> None:
    if name not in known:
        meant = (field for field in fields_named(name) if what == "field" and field in known)
        near = next(meant, None) or nearest(name, known)
        raise SettingsError(f"{where}: unknown {what} (nearest: {near})")


def _chosen(where: str, value: object, choices: Mapping[str, _Value]) -> _Value:
    word = str(value).strip().lower()
    if word not in choices:
        raise SettingsError(f"{where}: expected one of {', '.join(choices)}, found {word[:40]!r}")
    return choices[word]


def _section(where: str, value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise SettingsError(f"{where}: expected a section in square brackets, not a value")
    return value


def _columns(where: str, name: str, value: object, fields: Iterable[str]) -> Columns:
    _known(where, name, fields, "field")
    if isinstance(value, str):
        return value
    if isinstance(value, list) and value and all(isinstance(one, str) and one for one in value):
        if name not in JOINABLE:
            raise SettingsError(f"{where}: only {', '.join(JOINABLE)} can take several columns")
        return tuple(value)
    if name == "result" and isinstance(value, dict) and value:
        return {_result(where, result): str(header) for result, header in value.items()}
    raise SettingsError(f"{where}: expected a column's header in quotes")


def _constant(where: str, name: str, value: object, fields: Iterable[str]) -> str:
    _known(where, name, fields, "field")
    if isinstance(value, dict | list):
        raise SettingsError(f"{where}: expected one value")
    return value if isinstance(value, str) else str(value).replace(".", EXACT_POINT)


def _result(where: str, value: object) -> Result:
    return _chosen(where, value, {result.value: result for result in Result})


def _action(where: str, value: object) -> Action:
    try:
        ((action,),) = read_actions(str(value), {})
    except (CellError, ValueError):
        words = ", ".join(action.word for action in Action)
        raise SettingsError(f"{where}: expected one of {words}, found {value!r}") from None
    return action
