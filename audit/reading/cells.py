"""What all cell readers share: cleaning, blanks, lists, and the two kinds of failure."""

import re
import unicodedata
from collections.abc import Iterable

from support.regex import lazy_regex

# A workbook's numbers are written with this for their point, which no decimal mark can confuse.
EXACT_POINT = "\u066b"

_INVISIBLE = "\0\xad\u200b\u200e\u200f\u2060\ufe0e\ufe0f\ufeff"
_TIDY = str.maketrans("−–—‐‑" + EXACT_POINT, "-----.", _INVISIBLE)
_NO_TEXT = frozenset({"", "-", "–", "—", "n/a", "#n/a"})
_NO_VALUE = _NO_TEXT | {"na", "n.a.", "nan", "null", "none", "н/д", "#н/д"}
_SQUARE = str.maketrans("{}()<>", "[][][]")
_NESTED = lazy_regex(r"\[\s*(?:\[[^\[\]]*\]\s*[,;]?\s*)+\]")
_SIDE_BY_SIDE = lazy_regex(r"(?:\[[^\[\]]*\][\s,;/|&+]*){2,}")
# Rounds 12a and 12b, or 12-1 and 12-2, are the hands of a split.
LETTERED = lazy_regex(rf"^(\d+)( ?[a-d]|[-./{EXACT_POINT}][1-4])$", re.I)
_DITTO = frozenset({'"', "''", "〃", "”", "“", "„", "^", '-"-', "-//-", "//", "ditto", "same"})
_DITTO |= {"as above", "same as above", "do.", "то же", "тот же"}


class CellError(ValueError):
    """A cell cannot be read. The message says what was expected."""


class Contradiction(CellError):
    """A cell can be read, but its parts cannot all be right."""


class FileRefused(Exception):
    """A cell that stops the whole audit: past a limit, or open to two readings."""


def clean(cell: str) -> str:
    """The cell without padding or invisible characters, in ordinary letters and digits."""
    if cell.isascii() and "\0" not in cell:
        return cell.strip()
    return unicodedata.normalize("NFKC", cell).translate(_TIDY).strip()


def is_blank(cell: str) -> bool:
    return clean(cell).casefold() in _NO_VALUE


def read_text(cell: str) -> str | None:
    """A name or an id, kept as it was typed."""
    if not cell or (cell.isascii() and cell.isalnum()):
        return cell or None
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell).replace(EXACT_POINT, ".").replace("\xa0", " ")
    text = cell.strip().strip("\0\ufeff\u200b").strip()
    return None if len(text) < 5 and text.casefold() in _NO_TEXT else text


def is_ditto(cell: str) -> bool:
    """Whether the cell says "as above"."""
    return len(cell) < 16 and clean(cell).casefold() in _DITTO


def are_lettered(rounds: Iterable[str]) -> bool:
    """Whether a few round numbers have a letter. Where most do, it is part of the number."""
    numbers = {number.strip() for number in rounds}
    return 0 < 2 * sum(bool(LETTERED.match(number)) for number in numbers) <= len(numbers)


def inner_lists(text: str) -> list[str] | None:
    """The lists inside `[[9, 11], [9, 5, 6]]`, with any kind of bracket; None if none nest."""
    square = text.translate(_SQUARE)
    return re.findall(r"\[([^\[\]]*)\]", square) if _NESTED.fullmatch(square) else None


def lists_side_by_side(text: str) -> list[str] | None:
    """The lists in `(8 T)(8 9)`; None for anything else."""
    square = text.translate(_SQUARE)
    return re.findall(r"\[([^\[\]]*)\]", square) if _SIDE_BY_SIDE.fullmatch(square) else None


def unwrapped(text: str) -> str:
    """The text without one pair of brackets round the whole of it."""
    return text[1:-1].strip() if re.fullmatch(r"\[[^\[\]]*\]", text.translate(_SQUARE)) else text


def parted(text: str, separator: str) -> list[str]:
    """The text cut at a pattern, wherever that is outside brackets."""
    parts, start, depth = [], 0, 0
    for found in re.finditer(rf"([(\[{{])|([)\]}}])|{separator}", text, re.I):
        if found[1] or found[2]:
            depth = max(0, depth + (1 if found[1] else -1))
        elif not depth:
            parts.append(text[start : found.start()])
            start = found.end()
    return [part.strip() for part in (*parts, text[start:])]


def listed(text: str) -> list[str]:
    """The items of `[20, 'BJ']` or `20 / 18`, or the text itself when it is no list."""
    items = parted(unwrapped(text), r"[,;|&/]|\band\b")
    return [unwrapped(item).strip("'\"") for item in items]


def quoted(cell: str) -> str:
    """The cell for a message."""
    text = cell.strip().replace(EXACT_POINT, ".")
    return f"'{text[:40]}…'" if len(text) > 40 else f"'{text}'"
