"""Reading the TOML files that people write by hand, with errors that they can act on."""

import codecs
import difflib
import re
import tomllib
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from pathlib import Path
from typing import Any

MAX_BYTES = 1 << 20


class SettingsError(ValueError):
    """A house, layout or class file cannot be used. The message names the file and the cause."""


def read_toml(path: Path) -> dict[str, Any]:
    """The file's keys. Numbers with a point arrive as `Decimal`, never as floats."""
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise SettingsError(f"{path}: {error.strerror or error}") from None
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
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        place = re.search(r" \(at line (\d+), column \d+\)", str(error))
        if place is None:
            raise SettingsError(f"{source}: not valid TOML: {error}") from None
        line = text.split("\n")[int(place[1]) - 1].strip()[:80]
        hint = _hint(line)
        raise SettingsError(
            f"{source}:{place[1]}: not valid TOML: {str(error)[: place.start()]} in {line!r}{hint}"
        ) from None
    except (ValueError, RecursionError):
        raise SettingsError(f"{source}: not valid TOML: a value is too long or too deep") from None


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
    return difflib.get_close_matches(word.lower(), list(known), n=1, cutoff=0)[0]
