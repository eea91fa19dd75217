"""From a JSON object to rows: one for each hand or event in it, with the fields above it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from audit.reading import limits
from audit.reading.cells import FileRefused
from audit.reading.fields import fields_named, header_key
from audit.reading.header_words import words_of
from audit.reading.kind_cells import Wager, read_wager
from audit.reading.shapes.event_words import EVENT_HEADERS, is_dealer
from audit.reading.shapes.json_cells import cell_of, text_of
from blackjack.side_bets import built_in_side_bets

TOO_DEEP = f"the JSON is nested past the limit of {limits.JSON_DEPTH} levels"

Row = dict[str, str]
Object = dict[str, Any]

_key = lru_cache(maxsize=4096)(header_key)
# What each item of a list or map is, by the list's name.
_KINDS = {
    name: kind
    for kind, names in {
        "seat": "seats boxes spots positions places",
        "player": "players participants users patrons",
        "hand": "hands playerhands subhands splits splithands",
        "round": "rounds games coups deals",
        "shoe": "shoes",
        "table": "tables",
    }.items()
    for name in names.split()
}
_IN_A_ROUND = ("seat", "player", "hand")
_WRAPPERS = frozenset(
    {"data", "payload", "body", "detail", "details", "attributes", "args", "params", "state"}
    | {"properties", "meta", "metadata", "context", "message", "record", "snapshot", "gamestate"}
)
_HAND_LABEL = re.compile(r"(first|second|third|fourth|main|split|left|right)(hand)?\d?|hand\d")
_SEAT_LABEL = re.compile(r"(?:seat|box|spot|s)?(\d{1,2})")
_ID_KEYS = ("id", "number", "no", "num", "index", "idx")
_TOTAL_KEYS = ("score", "total", "value", "points", "sum")


class _Group(NamedTuple):
    kind: str  # the field that tells its items apart, if that is known
    items: list[tuple[str | None, Object]]  # each with its key in a map


def one_by_one(value: Object, depth: int = 0) -> Iterator[Object]:
    """An object that holds many rounds or events, as one copy of it for each."""
    _check_depth(depth)
    for key, inner in value.items():
        if _KINDS.get(_key(key)) in _IN_A_ROUND and not _holds_rounds(inner):
            break
        if isinstance(inner, list) and cell_of(key, inner) is None and _holds_play(inner, depth):
            for item in inner:
                for each in one_by_one(item, depth + 2) if isinstance(item, dict) else ():
                    yield value | {key: [each]}
            return
        if isinstance(inner, dict) and next(one_by_one(inner, depth + 1), inner) is not inner:
            yield from (value | {key: each} for each in one_by_one(inner, depth + 1))
            return
    yield value


def _holds_rounds(value: Any) -> bool:
    """Whether a list such as `hands` is of whole rounds, each with a dealer's hand of its own."""
    return isinstance(value, list) and any(
        "dealer" in words_of(key[:100]) and not isinstance(inner, bool)
        for item in value[:1]
        if isinstance(item, dict)
        for key, inner in item.items()
    )


def rows_of(value: Object, kind: str = "", depth: int = 0) -> list[Row]:
    own, groups = own_cells(value, kind, depth)
    if not groups:
        return [own]
    # A round that lists both its hands and its events is read from the hands.
    groups = [group for group in groups if group.kind in _IN_A_ROUND] or groups
    rows: list[Row] = []
    for group in groups:
        rows += _of_group(group, own, kind, depth)
    if not kind and "id" in own and groups[0].kind in _IN_A_ROUND and not _has(own, "round"):
        own["round"] = own.pop("id")
    if groups[0].kind in _IN_A_ROUND:
        return _inheriting(own, rows, is_box=groups[0].kind == "hand")
    return [own | row for row in rows]


def own_cells(value: Object, kind: str = "", depth: int = 0) -> tuple[Row, list[_Group]]:
    """The object's own cells by their paths, and the hands, rounds or events inside it."""
    cells: Row = {}
    groups: list[_Group] = []
    _collect(value, "", cells, groups, depth)
    return _named(cells, kind) if kind else cells, groups


def _collect(value: Object, prefix: str, cells: Row, groups: list[_Group], depth: int) -> None:
    _check_depth(depth)
    labelled: list[tuple[str | None, Object]] = []
    for key, inner in value.items():
        if isinstance(inner, str):
            cells[prefix + key] = inner
        elif isinstance(inner, dict) and _HAND_LABEL.fullmatch(_key(key)) and _holds_play(inner):
            labelled.append((str(len(labelled) + 1), inner))
        elif group := _group(key, inner, value, depth):
            groups.append(group)
        elif (cell := cell_of(key, inner)) is not None:
            cells[prefix + key] = cell
        elif isinstance(inner, dict):
            path = prefix if _key(key) in _WRAPPERS else f"{prefix}{key}."
            _collect(inner, path, cells, groups, depth + 1)
        else:
            _check_depth(depth + _depth_of(inner, limits.JSON_DEPTH))
            cells |= _wagers(inner) if words_of(key[:100]) & {"bet", "side"} else {}
    if labelled and isinstance(main := value.get("hand"), dict):
        for path in [path for path in cells if path.startswith(f"{prefix}hand.")]:
            del cells[path]
        labelled = [(str(n), hand) for n, (_, hand) in enumerate([(None, main), *labelled], 1)]
    if labelled:
        groups.append(_Group("hand", labelled))


def _group(key: str, inner: Any, outer: Object, depth: int) -> _Group | None:
    if not isinstance(inner, list | dict):
        return None
    kind = _KINDS.get(_key(key), "")
    items = list(inner.items()) if isinstance(inner, dict) else [(None, item) for item in inner]
    if not all(isinstance(item, dict) or item is None for _, item in items):
        return None
    if not any(item for _, item in items):
        return _Group(kind, []) if kind else None
    if isinstance(inner, dict) and not kind:
        if all(_SEAT_LABEL.fullmatch(_key(label)) for label in inner):
            kind = "seat"
        elif all(
            re.search(r"\d", label) and _holds_rounds([item]) for label, item in inner.items()
        ):
            kind = "round"
        else:
            return None
    is_moves = "actions" in words_of(key[:100]) and any(map(_is_cards, outer))
    if isinstance(inner, list) and (is_moves or _is_cards(key)) and cell_of(key, inner) is not None:
        return None
    if not (kind in _IN_A_ROUND or _holds_play(inner, depth)):
        return None
    return _Group(
        "" if kind == "hand" and _holds_rounds(inner) else kind, [(k, v or {}) for k, v in items]
    )


@lru_cache(maxsize=4096)
def _is_cards(key: str) -> bool:
    return "cards" in words_of(key[:100]) or bool(
        {"player_cards", "dealer_cards"} & fields_named(key).keys()
    )


def _holds_play(value: Any, depth: int = 0) -> bool:
    """Whether there are cards or events anywhere in it."""
    _check_depth(depth)
    if isinstance(value, list):
        return any(_holds_play(item, depth + 1) for item in value)
    if not isinstance(value, dict):
        return False
    is_wager = any(_key(key) in ("amount", "stake") for key in value) and len(value) < 5
    return any(
        _is_cards(key)
        or "player_total" in fields_named(key)
        or (_key(key) in EVENT_HEADERS and not is_wager)
        or _holds_play(inner, depth + 1)
        for key, inner in value.items()
    )


def _of_group(group: _Group, above: Row, outer: str, depth: int) -> list[Row]:
    rows: list[Row] = []
    for place, (label, item) in enumerate(group.items, start=1):
        names = [label, *(item.get(key) for key in ("seat", "id", "name", "type", "role", "owner"))]
        if group.kind in _IN_A_ROUND and (
            item.get("isDealer") is True
            or item.get("is_dealer") is True
            or any(isinstance(name, str) and len(name) > 1 and is_dealer(name) for name in names)
        ):
            dealer = own_cells(item, "", depth + 2)[0]
            above |= {f"dealer.{key}": dealer[key] for key in dealer if _key(key) in _OF_A_HAND}
            continue
        told = label
        if label and group.kind in _IN_A_ROUND and (seat := _SEAT_LABEL.fullmatch(_key(label))):
            told = seat[1]
        elif group.kind == "seat" or (group.kind == "hand" and outer in ("seat", "player")):
            told = label or str(place)
        for row in rows_of(item, group.kind, depth + 2) if item else ():
            if told and group.kind and not _has(row, group.kind) and not _is_seat(group, row):
                row[group.kind] = told
            rows.append(row)
    return rows


_OF_A_HAND = ("cards", "hand", "upcard", *_TOTAL_KEYS)


def _is_seat(group: _Group, row: Row) -> bool:
    """In a map of hands that each give their seat, the keys are no numbers of a split's hands."""
    return group.kind == "hand" and _has(row, "seat")


def _named(cells: Row, kind: str) -> Row:
    """Keys such as `id` and `cards`, which mean something only where they stand."""
    names: dict[str, str] = {}
    for key in cells:
        short = _key(key)
        if short in _ID_KEYS and not _has(cells, kind) and kind not in names.values():
            names[key] = kind
        elif kind not in _IN_A_ROUND:
            continue
        elif short in ("cards", "hands") or (short == "hand" and " " in cells[key]):
            names[key] = "player_cards"
        elif short in _TOTAL_KEYS:
            names[key] = "player_total"
        elif short == "name" and kind != "hand":
            names[key] = "player name"
    return {names.get(key, key): cell for key, cell in cells.items()}


def _has(cells: Row, field: str) -> bool:
    return any(_field(key) == field for key in cells)


@lru_cache(maxsize=4096)
def _field(key: str) -> str | None:
    """The likeliest, going by the name alone."""
    ranks = fields_named(key)
    return min(ranks, key=ranks.__getitem__, default=None)


@lru_cache(maxsize=4096)
def _of_one_hand(key: str) -> bool:
    """Whether a seat's field is money that must not be counted again for each of its hands."""
    field = _field(key) or ""
    return (
        field.endswith("net")
        or field.startswith(("side_bet", "insurance", "adjustment"))
        or (field in built_in_side_bets())
    )


def _inheriting(own: Row, rows: list[Row], *, is_box: bool) -> list[Row]:
    """The hands that were played, each with the fields of its seat or round."""
    rows = [row for row in rows if any(row[key] for key in row if _field(key) in _OF_PLAY)]
    if not rows:
        return []
    theirs = {_field(key) for row in rows for key in row if row[key]} - {None, "time"}
    own = {key: cell for key, cell in own.items() if _field(key) not in theirs}
    once = {key: cell for key, cell in own.items() if _of_one_hand(key)}
    shared = {key: cell for key, cell in own.items() if key not in once}
    if len(rows) > 1 and not (is_box and "seat" not in theirs and "player" not in theirs):
        once = {}  # a whole table's total is no hand's
    elif len(rows) > 1 and any(_field(key) == "net" and cell for key, cell in once.items()):
        rows = [_as_one_row(rows)]
    return [shared | (once if not at else {}) | _filled(row, own) for at, row in enumerate(rows)]


_OF_PLAY = ("player_cards", "player_total", "bet", "net", "result")


def _filled(row: Row, own: Row) -> Row:
    return {key: cell for key, cell in row.items() if cell or key not in own}


def _as_one_row(hands: list[Row]) -> Row:
    """A split whose one amount is the box's."""
    row = {key: cell for key, cell in hands[0].items() if _field(key) not in ("hand", "double")}
    for key in dict.fromkeys(key for hand in hands for key in hand):
        cells = [hand.get(key, "") for hand in hands]
        if _field(key) in ("player_cards", "actions"):
            row[key] = "[" + ", ".join(f"[{cell}]" for cell in cells) + "]"
        elif _field(key) in ("player_total", "result"):
            row[key] = f"[{', '.join(cells)}]" if all(cells) else ""
    return row


def _wagers(items: list[Any]) -> Row:
    """A list of bets, each with its kind, its stake and perhaps what it paid."""
    cells: Row = {}
    for item in items:
        if not isinstance(item, dict):
            continue
        own = {_key(key): text_of(value) for key, value in item.items()}
        said = next((own[key] for key in ("type", "name", "kind", "bettype") if key in own), "")
        wager = read_wager(said, built_in_side_bets())
        name = "bet" if wager is Wager.MAIN else wager or "side_bet"
        cells |= {} if wager else {"side_bet_type": said}
        for key, cell in own.items():
            if key in ("amount", "stake", "bet", "wager"):
                cells[name] = cell
            elif "net" in fields_named(key) and re.search(r"\d", cell):
                cells[key if wager is Wager.MAIN else f"{name} {key}"] = cell
    return cells


def _depth_of(value: Any, most: int) -> int:
    inner = (
        value.values() if isinstance(value, dict) else value if isinstance(value, list) else None
    )
    if inner is None or most < 0:
        return 0
    return 1 + max((_depth_of(one, most - 1) for one in inner), default=0)


def _check_depth(depth: int) -> None:
    if depth > limits.JSON_DEPTH:
        raise FileRefused(TOO_DEEP)
