"""Reading the TOML files that people write by hand, with errors that they can act on."""

import codecs
import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from pathlib import Path
from typing import Any

MAX_BYTES = 1 << 20
_MOST_DIGITS = 1000
_DEEPEST = 30


class SettingsError(ValueError):
    """A house, layout or class file cannot be used. The message names the file and the cause."""


def read_toml(path: Path) -> dict[str, Any]:
    """The file's keys. Numbers with a point arrive as `Decimal`, never as floats."""
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise SettingsError(f"{path}: {getattr(error, 'strerror', None) or error}") from None
    if len(raw) > MAX_BYTES:
        raise SettingsError(f"{path}: over 1 MiB, too large for a settings file")
    utf16 = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = raw.decode("utf-16" if utf16 else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise SettingsError(f"{path}:{line}: not UTF-8 text; save the file as UTF-8") from None
    return parse_toml(text, str(path))


def parse_toml(text: str, source: str) -> dict[str, Any]:
    text = re.sub(r"\r\n?", "\n", unicodedata.normalize("NFC", text)).replace("\xa0", " ")
    import tomllib  # a built-in house needs none, and it is slow to load

    try:
        keys = tomllib.loads(text, parse_float=_decimal)
        _check_sizes(keys, 0)
    except tomllib.TOMLDecodeError as error:
        place = re.search(r" \(at line (\d+), column \d+\)", str(error))
        if place is None:
            raise SettingsError(f"{source}: not valid TOML: {error}") from None
        line = text.split("\n")[int(place[1]) - 1].strip()[:80]
        hint = _hint(line)
        raise SettingsError(
            f"{source}:{place[1]}: not valid TOML: {str(error)[: place.start()]} in {line!r}{hint}"
        ) from None
    except _OutOfRange as error:
        number = str(error)
        row = text.count("\n", 0, text.find(number)) + 1
        raise SettingsError(f"{source}:{row}: the number {number[:40]} is out of range") from None
    except (ValueError, RecursionError):
        raise SettingsError(f"{source}: not valid TOML: a value is too long or too deep") from None
    return keys


class _OutOfRange(Exception):
    """Its one argument is the number, as it was written."""


def _decimal(text: str) -> Decimal:
    try:
        number = Decimal(text)
    except ArithmeticError:
        raise _OutOfRange(text) from None
    if abs(number.adjusted()) > _MOST_DIGITS:
        raise _OutOfRange(text)
    return number


def _check_sizes(value: object, depth: int) -> None:
    """Python cannot even print a value that is long or deep enough, so no message could show it."""
    if depth > _DEEPEST or (isinstance(value, int) and abs(value) >= 10**_MOST_DIGITS):
        raise ValueError
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            _check_sizes(inner, depth + 1)


def _hint(line: str) -> str:
    value = line.partition("=")[2].partition("#")[0].strip()
    if value.lower() in ("true", "false", "yes", "no"):
        return "; write true or false, in lower case" * (value not in ("true", "false"))
    if re.fullmatch(r"\d+,\d+", value):
        return "; write a number with a decimal point"
    unquoted = value and not re.fullmatch(r"[\d.]+|[\"'\[{].*", value)
    return '; text and odds need straight quotes, as in key = "value"' if unquoted else ""


def nearest(word: str, known: Iterable[str]) -> str:
    """The known word most like `word`."""
    import difflib

    return difflib.get_close_matches(word.lower(), list(known), n=1, cutoff=0)[0]
