"""Snapshots of houses' rules, which trainees, sittings and attempts point to."""

import functools
import hashlib
import json

from sqlite_utils import Database

from blackjack.house import House
from blackjack.house_file import house_from_toml, house_toml


def snapshot_id(rules: str) -> str:
    return hashlib.sha256(rules.encode()).hexdigest()[:16]


def save_house(db: Database, house: House) -> str:
    rules = house_toml(house)
    house_id = snapshot_id(rules)
    db.execute("INSERT OR IGNORE INTO houses VALUES (?, ?, ?)", [house_id, house.name, rules])
    return house_id


@functools.lru_cache(maxsize=256)
def parse_house(rules: str) -> House:
    return house_from_toml(rules, "a house in the scores database")


def rules_of(house: House) -> House:
    """Equal for houses where a hand is dealt and paid alike, whatever they are called."""
    return house.identity()


def ids_like(db: Database, house: House) -> str:
    """A JSON list of the snapshots with this house's rules.

    They are compared as houses, not as text, so that a key added by a later release, or a new
    name for the house, does not cost anyone their record.
    """
    wanted, snapshots = rules_of(house), db.execute("SELECT id, rules FROM houses")
    return json.dumps([id_ for id_, rules in snapshots if rules_of(parse_house(rules)) == wanted])
