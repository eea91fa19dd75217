"""What the parts of the casebook share: how values are written, and which rows a filter holds."""

import json
from dataclasses import replace
from datetime import UTC, date, datetime
from functools import lru_cache

from sqlite_utils import Database

from audit.analysis.keys import FINDING_KEYS
from audit.filters import Filters, name_key
from blackjack.house import House
from blackjack.house_file import house_from_toml, house_toml
from support.errors import UpcardError
from support.imports import polars_loads

# Those of a finding's keys that nothing changes once it is stored.
LISTED_KEYS = [key for key in FINDING_KEYS if key not in ("rules_differ", "id")]
NO_MONTH = -2  # next to no other

# A finding's status, for a query on the table `findings`.
STATUS = """coalesce(
    (SELECT status FROM decisions WHERE finding_id = findings.id ORDER BY number DESC LIMIT 1),
    'open'
)"""


class Damaged(Exception):
    """SQLite reads the file, but what it holds is not what was written."""


def need_polars() -> None:
    if not polars_loads():
        raise UpcardError(
            "this needs Polars, which will not load on this computer; on an older processor,"
            " install the package polars[rtcompat]"
        )


def day_text(day: date | None) -> str:
    return day.isoformat() if day else ""


def month_of(day: date | None) -> int:
    return day.year * 12 + day.month if day else NO_MONTH


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def storable(text: str) -> str:
    """A name from the command line may hold bytes that were never text."""
    return text.encode(errors="replace").decode()


def key_of(name: str | None) -> str:
    return storable(name_key(name or ""))


def days_in(filters: Filters) -> tuple[str, list[str]]:
    """A condition on the column `day`, and its values."""
    first = day_text(filters.since or (date.min if filters.until else None))
    return "day BETWEEN ? AND ?", [first, day_text(filters.until or date.max)]


def findings_in(filters: Filters) -> tuple[str, list[str]]:
    condition, values = days_in(filters)
    names = {"table_key": filters.table, "dealer_key": filters.dealer, "player_key": filters.player}
    for column, name in names.items():
        if name is not None:
            condition += f" AND {column} = ?"
            values.append(key_of(name))
    return f"{condition} AND NOT withdrawn", values


def save_house(db: Database, house: House) -> int:
    stated = {table: sorted(rules.stated) for table, rules in house.tables}
    row = [storable(house_toml(house)), json.dumps(stated)]
    db.execute("INSERT INTO houses (rules, stated) VALUES (?, ?) ON CONFLICT DO NOTHING", row)
    query = "SELECT id FROM houses WHERE rules = ? AND stated = ?"
    return int(db.execute(query, row).fetchone()[0])


def read_house(db: Database, house_id: int) -> House:
    return _parsed(
        *db.execute("SELECT rules, stated FROM houses WHERE id = ?", [house_id]).fetchone()
    )


@lru_cache(maxsize=256)
def _parsed(rules: str, stated: str) -> House:
    house, keys = house_from_toml(rules, "a house in the casebook"), json.loads(stated)
    tables = ((name, replace(own, stated=frozenset(keys[name]))) for name, own in house.tables)
    return replace(house, tables=tuple(tables))


def drop_unused(db: Database) -> None:
    """Findings that are gone and were never decided, and sources that nothing comes from."""
    db.execute(
        "DELETE FROM findings INDEXED BY findings_withdrawn WHERE withdrawn"
        " AND NOT EXISTS (SELECT 1 FROM decisions WHERE finding_id = findings.id)"
    )
    db.execute(
        "DELETE FROM sources"
        " WHERE NOT EXISTS (SELECT 1 FROM source_days WHERE source_id = sources.id)"
        " AND NOT EXISTS (SELECT 1 FROM findings WHERE source_id = sources.id)"
    )
