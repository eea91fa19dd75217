"""An instructor's class file: the house, the targets and the exam."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from pathlib import Path
from typing import Any, TypeVar

from blackjack.house_file import BUILT_IN, load_house
from blackjack.toml_file import SettingsError, nearest, read_toml
from support.errors import UpcardError
from support.text import printable
from trainer.drills.skills import DRILLS
from trainer.session.exam import exam_mix
from trainer.session.standard import CARD_MIX, EXAM_RANGES, USUAL_MIX, Standard

T = TypeVar("T")

KEYS = ("name", "house", "targets", "exam")
_SECTIONS = {
    "": KEYS,
    "exam.": (*EXAM_RANGES, "floor", "mix"),
    "targets.": DRILLS,
    "exam.mix.": DRILLS,
}
_SECONDS = Decimal("0.1"), Decimal(600)
_MOST_SHARE = 1000


def load_class(path: Path) -> Standard:
    """Raises `SettingsError`, naming the file and the key, for a file that cannot be used."""
    top = _Section(path, "", read_toml(path)).checked()
    targets, exam = top.section("targets"), top.section("exam")
    standard = Standard(
        name=top.value("name", _text) if "name" in top.keys else "",
        targets={drill: targets.value(drill, _milliseconds) for drill in targets.keys},
    )
    terms: dict[str, Any] = {
        key: exam.value(key, _whole(*limits))
        for key, limits in EXAM_RANGES.items()
        if key in exam.keys
    }
    # Class files are older than floor work, so it joins their exam only when they ask for it.
    terms["floor"] = "floor" in exam.keys and exam.value("floor", _flag)
    terms["mix"] = USUAL_MIX if terms["floor"] else CARD_MIX
    if "mix" in exam.keys:
        mix = exam.section("mix")
        shares = {drill: mix.value(drill, _whole(0, _MOST_SHARE)) for drill in mix.keys}
        if not any(shares.values()):
            raise exam.refuse("mix", "give at least one drill a share, as in totals = 10")
        terms["mix"] = shares
    standard = replace(standard, **terms)
    return _with_house(standard, top) if "house" in top.keys else standard


@dataclass(frozen=True)
class _Section:
    path: Path
    prefix: str
    keys: Mapping[str, Any]

    def refuse(self, key: str, problem: str) -> SettingsError:
        return SettingsError(printable(f"{self.path}: {self.prefix}{key[:40]}: {problem}"))

    def checked(self) -> "_Section":
        known = _SECTIONS[self.prefix]
        for key in self.keys:
            if key not in known:
                raise self.refuse(key, f"unknown key ({_advice(key, known)})")
        return self

    def section(self, key: str) -> "_Section":
        keys = self.keys.get(key, {})
        if not isinstance(keys, dict):
            raise self.refuse(key, f"expected a section, headed [{self.prefix}{key}]")
        return _Section(self.path, f"{self.prefix}{key}.", keys).checked()

    def value(self, key: str, read: Callable[[object], T]) -> T:
        try:
            return read(self.keys[key])
        except ValueError as error:
            found = str(self.keys[key])[:40]
            raise self.refuse(key, f"expected {error}, found {found!r}") from None


def _advice(key: str, known: Iterable[str]) -> str:
    """A key that is right but for its place is the commonest slip in TOML."""
    homes = [f"under [{name[:-1]}]" for name, keys in _SECTIONS.items() if name and key in keys]
    if key in KEYS[:2]:
        homes = ["above the first section"]
    return f"it belongs {' or '.join(homes)}" if homes else f"nearest: {nearest(key, known)}"


def _with_house(standard: Standard, top: _Section) -> Standard:
    if not (named := top.value("house", _text)):
        raise top.refuse("house", "expected a built-in house or a file, found nothing")
    built_in = named.lower() in BUILT_IN
    # The path is remembered as the trainee's house, so it must hold in any folder.
    source = named.lower() if built_in else str((top.path.parent / named).absolute())
    try:
        house = load_house(source)
        exam_mix(standard, house)
    except (SettingsError, UpcardError) as error:
        raise top.refuse("house", str(error)) from None
    return replace(standard, house=house, house_source=source)


def _text(value: object) -> str:
    if not isinstance(value, str) or printable(value) != value:
        raise ValueError("text in quotes, on one line")
    return value.strip()


def _flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError("true or false")
    return value


def _number(value: object) -> Decimal | None:
    text = str(value).strip()
    return Decimal(text) if re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,9})?", text) else None


def _whole(low: int, high: int) -> Callable[[object], int]:
    def read(value: object) -> int:
        number = _number(value)
        if number is None or number % 1 or not low <= number <= high:
            raise ValueError(f"a whole number from {low} to {high}")
        return int(number)

    return read


def _milliseconds(value: object) -> int:
    seconds, (low, high) = _number(value), _SECONDS
    if seconds is None or not low <= seconds <= high:
        raise ValueError(f"seconds from {low} to {high}, such as 2.5")
    return round(seconds * 1000)
