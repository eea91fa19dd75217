"""The file that carries one trainee's scores between machines: writing it, and checking it."""

import hashlib
import json
import re
from collections.abc import Callable, Mapping
from datetime import date, datetime
from pathlib import Path
from typing import Any, NamedTuple, NoReturn, get_args

from blackjack.house import House
from blackjack.house_file import house_from_toml
from support.errors import UpcardError
from support.text import count_of
from trainer.store.records import Mode, clean_name, time_text
from trainer.store.schema import QUESTION_FORMAT

KIND, FORMAT = "upcard-trainee", 2
MAX_BYTES = 512 << 20

Row = dict[str, Any]
_Check = Callable[[Any], object]


class DamagedExport(UpcardError):
    """An export that was cut short or altered."""


class Export(NamedTuple):
    trainee: Row
    houses: dict[str, House]  # by the ids that the rows use
    sittings: list[Row]
    attempts: list[Row]
    units: list[Row]


def _text(value: object) -> bool:
    return isinstance(value, str)


def _flag(value: object) -> bool:
    return isinstance(value, bool)


def _id(value: object) -> bool:
    return isinstance(value, str) and re.fullmatch("[0-9a-f]{16,32}", value) is not None


def _whole(least: int, most: int = 10**12) -> _Check:
    return lambda value: type(value) is int and least <= value <= most


def _moment(value: object) -> bool:
    # The bounds keep every date within what each platform can turn into local time.
    if not isinstance(value, str) or not "1970" <= value < "3000":
        return False
    try:
        return time_text(datetime.fromisoformat(value)) == value
    except ValueError:
        return False


def _day(value: object) -> bool:
    try:
        return isinstance(value, str) and date.fromisoformat(value).isoformat() == value
    except ValueError:
        return False


def _or_null(check: _Check) -> _Check:
    return lambda value: value is None or check(value)


TRAINEE_KEYS: dict[str, _Check] = {
    "id": _id,
    "name": _text,
    "aliases": lambda value: isinstance(value, list) and all(map(_id, value)),
    "house_id": _or_null(_id),
    "house_chosen_at": _or_null(_moment),
    "class_terms": _or_null(_text),
    "audition": _or_null(_day),
    "chip_numbers": _flag,
    "settings_at": _or_null(_moment),
}
HOUSE_KEYS: dict[str, _Check] = {"id": _id, "rules": _text}
SITTING_KEYS: dict[str, _Check] = {
    "id": _id,
    "house_id": _id,
    "mode": get_args(Mode).__contains__,
    "drill": _or_null(_text),
    "level": _or_null(_whole(1)),
    "standard": _or_null(_text),
    "mock": _flag,
    "started_at": _moment,
    "finished_at": _or_null(_moment),
    "score": _or_null(_whole(-(10**12))),
    "pace_percent": _or_null(_whole(0)),
    "passed": _or_null(_flag),
    "unit": _or_null(_text),
    "terms": _or_null(_text),
    "supervised": _flag,
    "excused": _flag,
}
ATTEMPT_KEYS: dict[str, _Check] = {
    "id": _id,
    "sitting_id": _id,
    "house_id": _id,
    "drill": _text,
    "skill": _text,
    "level": _whole(1),
    "question_format": _whole(1, QUESTION_FORMAT),
    "question": lambda value: isinstance(value, dict),
    "expected": _text,
    "given": _text,
    "correct": _flag,
    "milliseconds": _whole(0),
    "target_milliseconds": _whole(1),
    "mistake": _or_null(_text),
    "working": _text,
    "at": _moment,
}
UNIT_KEYS: dict[str, _Check] = {
    "id": _id,
    "house_id": _id,
    "unit": _text,
    "placed": _flag,
    "at": _moment,
}


def export_bytes(scores: Mapping[str, object]) -> bytes:
    """`scores` holds `trainee`, `houses`, `sittings`, `attempts` and `units`."""
    body = _canonical(scores)
    head = f'{{"kind":"{KIND}","format":{FORMAT},"sha256":"{hashlib.sha256(body).hexdigest()}",'
    return head.encode() + b'\n"scores":' + body + b"}\n"


def check_replaceable(path: Path, new: Export) -> None:
    """Refuse to write `new` over a file unless nothing would be lost."""
    try:
        with path.open("rb") as file:
            start = file.read(200)
    except FileNotFoundError:
        return
    except OSError as error:
        raise UpcardError(f"{path}: {error.strerror or error}; choose another name") from None
    if not start:
        return
    if not re.search(rf'"kind"\s*:\s*"{KIND}"'.encode(), start):
        raise UpcardError(f"{path}: already exists and is no export; choose another name")
    try:
        old = read_export(path)
    except DamagedExport:
        return  # it cannot be imported, and the remedy is to export again
    except UpcardError:
        raise UpcardError(
            f"{path}: holds an export that this Upcard cannot read; choose another name"
        ) from None
    if _ids(old).isdisjoint(_ids(new)):
        raise UpcardError(
            f"{path}: holds the export of another trainee, {old.trainee['name']};"
            " choose another name"
        )
    if lost := {one["id"] for one in old.attempts} - {one["id"] for one in new.attempts}:
        raise UpcardError(
            f"{path}: holds {count_of(len(lost), 'answer')} that this database does not have;"
            " import it first, or choose another name"
        )


def _ids(export: Export) -> set[str]:
    return {export.trainee["id"], *export.trainee["aliases"]}


def read_export(path: Path) -> Export:
    """The whole file, with every value checked, or an error."""
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UpcardError(f"{path}: {error.strerror or error}") from None
    if len(raw) > MAX_BYTES:
        raise UpcardError(f"{path}: over {MAX_BYTES >> 20} MiB, too large for a trainee's export")
    if KIND.encode() not in raw:
        raise UpcardError(f"{path}: not a file made by upcard trainees export")
    try:
        document = json.loads(raw, parse_float=_no_float, parse_constant=_no_float)
        head = _row(document, {"kind": lambda kind: kind == KIND, "format": _whole(1)}, "the file")
        if head["format"] > FORMAT:
            raise UpcardError(f"{path}: made by a newer Upcard; upgrade Upcard to import it")
        scores = document.get("scores")
        if hashlib.sha256(_canonical(scores)).hexdigest() != document.get("sha256"):
            raise ValueError("its contents do not match its checksum")
        return checked_scores(_from_format_1(scores) if head["format"] == 1 else scores)
    except json.JSONDecodeError as error:
        raise _damaged(path, f"cut short or altered on line {error.lineno}") from None
    except (UnicodeError, RecursionError):
        raise _damaged(path, "it is not the JSON text that was written") from None
    except ValueError as error:
        raise _damaged(path, str(error)) from None


def _damaged(path: Path, why: str) -> DamagedExport:
    return DamagedExport(f"{path}: the export is damaged ({why}); export it again")


def _canonical(scores: object) -> bytes:
    return json.dumps(scores, ensure_ascii=False, separators=(",", ":"), sort_keys=True).encode()


def _no_float(number: str) -> NoReturn:
    raise ValueError(f"{number[:20]} is not a whole number")


def _from_format_1(scores: Any) -> Row:
    """With what format 2 added, as the database's own migration leaves it."""
    _row(scores, {"trainee": _is_row, "sittings": _is_list}, "scores")
    settings = {"class_terms": None, "audition": None, "chip_numbers": False, "settings_at": None}
    added = {"unit": None, "terms": None, "supervised": False, "excused": False}
    return {
        **scores,
        "trainee": scores["trainee"] | settings,
        "sittings": [row | added if _is_row(row) else row for row in scores["sittings"]],
        "units": [],
    }


def _is_row(value: object) -> bool:
    return isinstance(value, dict)


def _is_list(value: object) -> bool:
    return isinstance(value, list)


def checked_scores(scores: Any) -> Export:
    """Raises `ValueError` for a value that an import would refuse."""
    _row(scores, dict.fromkeys(("houses", "sittings", "attempts", "units"), _is_list), "scores")
    trainee = _row(scores.get("trainee"), TRAINEE_KEYS, "trainee")
    try:
        trainee["name"] = clean_name(trainee["name"])
    except UpcardError as error:
        raise ValueError(error) from None
    houses = {
        row["id"]: house_from_toml(row["rules"], f"house {row['id']}")
        for row in _rows(scores["houses"], HOUSE_KEYS, "house")
    }
    sittings = _rows(scores["sittings"], SITTING_KEYS, "sitting")
    attempts = _rows(scores["attempts"], ATTEMPT_KEYS, "attempt")
    units = _rows(scores["units"], UNIT_KEYS, "unit")
    if {row["house_id"] for row in (trainee, *sittings, *attempts, *units)} - {None, *houses}:
        raise ValueError("a house is missing")
    if {row["sitting_id"] for row in attempts} - {row["id"] for row in sittings}:
        raise ValueError("a sitting is missing")
    return Export(trainee, houses, sittings, attempts, units)


def _rows(rows: list[object], keys: Mapping[str, _Check], noun: str) -> list[Row]:
    return [_row(row, keys, f"{noun} {number}") for number, row in enumerate(rows, start=1)]


def _row(row: object, keys: Mapping[str, _Check], place: str) -> Row:
    """Only the known keys are kept: they become column names."""
    for key, check in keys.items():
        if not isinstance(row, dict) or key not in row or not check(row[key]):
            raise ValueError(f"{place} has no valid {key}")
    assert isinstance(row, dict)
    return {key: row[key] for key in keys}
