"""Finding a stored value that Upcard cannot have written. SQLite's own check passes these."""

import json
from collections.abc import Callable
from datetime import datetime

from sqlite_utils import Database

_YEARS = range(1970, 3000)  # what every platform can turn into local time
_LARGEST = 10**12
_LEAST = {"level": 1, "milliseconds": 0, "target_milliseconds": 1}


def find_junk(db: Database) -> str | None:
    """Where the first such value is. It reads every row, so it is for explaining a failure."""
    for table in db.tables:
        checks = {column.name: _check(column.name, column.type) for column in table.columns}
        required = {column.name for column in table.columns if column.notnull}
        for number, row in enumerate(table.rows, start=1):
            for column, value in row.items():
                if column in required if value is None else not checks[column](value):
                    place = f"row {number} of the table {table.name}"
                    return f"{place} has {repr(value)[:40]} for {column}"
    return None


def _check(column: str, declared: str) -> Callable[[object], bool]:
    if column == "at" or column.endswith("_at"):
        return _is_time
    if column == "question":
        return _is_question
    if declared == "INTEGER":
        least = _LEAST.get(column, -_LARGEST)
        return lambda value: isinstance(value, int) and least <= value <= _LARGEST
    return lambda value: declared != "TEXT" or isinstance(value, str)


def _is_time(value: object) -> bool:
    try:
        moment = datetime.fromisoformat(value) if isinstance(value, str) else None
    except ValueError:
        return False
    return moment is not None and moment.tzinfo is not None and moment.year in _YEARS


def _is_question(value: object) -> bool:
    try:
        return isinstance(value, str) and isinstance(json.loads(value), dict)
    except (ValueError, RecursionError):
        return False
