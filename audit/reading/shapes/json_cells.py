"""JSON values that make one cell: a card, a list of cards, a list of decisions."""

from functools import lru_cache
from typing import Any

from audit.reading.fields import header_key
from audit.reading.header_words import words_of

_RANK_KEYS = ("code", "card", "rank", "face", "value", "name", "label")
_MOVE_KEYS = ("action", "decision", "type", "move", "choice", "name", "value", "code", "kind")
_key = lru_cache(maxsize=4096)(header_key)


def text_of(value: Any) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    return "" if value is None else str(value)


def cell_of(key: str, value: Any) -> str | None:
    """The value as one cell; None where it holds more than a cell can."""
    if isinstance(value, dict):
        return _card(value) if _is_card(key, value, listed=False) else None
    if not isinstance(value, list):
        return text_of(value)
    words = words_of(key[:100])
    of_cards = "actions" not in words and bool(words & {"cards", "hand", "dealer", "player"})
    cells = [_item(key, item, of_cards=of_cards) for item in value]
    if None in cells:
        return None
    if any(isinstance(item, list) for item in value):
        return "[" + ", ".join(f"[{cell}]" for cell in cells) + "]"
    # With commas, a list of one-digit cards cannot be taken for a total, nor two moves for one.
    plain = of_cards and all(cell and " " not in cell for cell in cells)
    return (" " if plain else ", ").join(filter(None, cells))


def _item(key: str, item: Any, *, of_cards: bool) -> str | None:
    if isinstance(item, list):
        return None if any(isinstance(one, list) for one in item) else cell_of(key, item)
    if not isinstance(item, dict):
        return "?" if item is None and of_cards else text_of(item)
    if "actions" in words_of(key[:100]):
        return _first(item, _MOVE_KEYS)
    return _card(item) if _is_card(key, item, listed=True) else None


def _first(item: dict[str, Any], keys: tuple[str, ...]) -> str | None:
    own = {_key(key).removeprefix("card") or "card": value for key, value in item.items()}
    return next((own[key] for key in keys if own.get(key) and isinstance(own[key], str)), None)


def _is_card(key: str, item: dict[str, Any], *, listed: bool) -> bool:
    if any(isinstance(value, list) for value in item.values()):
        return False
    words, keys = words_of(key[:100]), set(map(_key, item))
    if keys & {"event", "eventtype", "bet", "cards"} or ("type" in keys and "cards" not in words):
        return False
    named = words & {"cards", "up", "hole"} or (listed and words & {"hand", "dealer"})
    return "suit" in keys or bool(named and (keys & {*_RANK_KEYS[:5]} or "cards" in words))


def _card(item: dict[str, Any]) -> str:
    if isinstance(inner := item.get("card"), dict):
        item = inner
    suit = _first(item, ("suit",)) or ""
    rank = _first(item, _RANK_KEYS[2:] if suit else _RANK_KEYS)
    if rank is None:
        return _first(item, _RANK_KEYS) or "?"
    return f"{rank} {suit}" if len(suit) > 1 else rank + suit
