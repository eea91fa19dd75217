"""What all cell readers share: cleaning, blanks, lists, and the two kinds of failure."""

import re
import unicodedata

# A workbook's numbers are written with this for their point, which no decimal mark can confuse.
EXACT_POINT = "\u066b"

_INVISIBLE = "\0\xad\u200b\u200e\u200f\u2060\ufe0e\ufe0f\ufeff"
_TIDY = str.maketrans("−–—‐‑" + EXACT_POINT, "-----.", _INVISIBLE)
_NO_TEXT = frozenset({"", "-", "–", "—", "n/a", "#n/a"})
_NO_VALUE = _NO_TEXT | {"na", "n.a.", "nan", "null", "none", "н/д", "#н/д"}
_NESTED = re.compile(r"\[\s*(?:\[[^\[\]]*\]\s*[,;]?\s*)+\]")


class CellError(ValueError):
    """A cell cannot be read. The message says what was expected."""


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
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell).replace(EXACT_POINT, ".").replace("\xa0", " ")
    text = cell.strip().strip("\0\ufeff\u200b").strip()
    return None if len(text) < 5 and text.casefold() in _NO_TEXT else text


def inner_lists(text: str) -> list[str] | None:
    """The lists inside `[[9, 11], [9, 5, 6]]`; None when the cell does not nest."""
    return re.findall(r"\[([^\[\]]*)\]", text) if _NESTED.fullmatch(text) else None


def listed(text: str) -> list[str]:
    """The items of `[20, 'BJ']`, or the text itself when it is no list."""
    items = text[1:-1].split(",") if text.startswith("[") and text.endswith("]") else [text]
    return [item.strip().strip("'\"") for item in items]


def quoted(cell: str) -> str:
    """The cell for a message."""
    text = cell.strip().replace(EXACT_POINT, ".")
    return f"'{text[:40]}…'" if len(text) > 40 else f"'{text}'"
