"""Moving a trainee's scores out of one database and into another."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, NamedTuple

from sqlite_utils import Database

from support.errors import UpcardError
from support.whole_file import check_target, whole_file
from trainer.store.connection import add_new
from trainer.store.export_file import (
    ATTEMPT_KEYS,
    HOUSE_KEYS,
    SITTING_KEYS,
    TRAINEE_KEYS,
    UNIT_KEYS,
    Export,
    Row,
    check_replaceable,
    checked_scores,
    export_bytes,
)
from trainer.store.houses import save_house
from trainer.store.records import Trainee, clean_name, name_key, question_text
from trainer.store.roster import keep_later_house, keep_later_settings
from trainer.store.store import Store

# How an export found its trainee: by an id already here, by the name alone, or not at all.
Match = Literal["known", "same name", "new"]
# SQLite keeps these as 0 and 1.
_FLAGS = ("chip_numbers", "mock", "passed", "supervised", "excused", "correct", "placed")


class Imported(NamedTuple):
    name: str  # as this database has it
    match: Match
    answers: int  # those that were new
    changed: bool


def export_trainee(store: Store, trainee: Trainee, path: Path) -> int:
    """Write all of the trainee's scores, and count the answers."""
    with store.connection.reading() as db:
        own = db.table("trainees").get(trainee.id)
        aliases = _own(db, "aliases", ["id"], trainee)
        sittings = _own(db, "sittings", SITTING_KEYS, trainee)
        attempts = _own(db, "attempts", ATTEMPT_KEYS, trainee)
        units = _own(db, "units", UNIT_KEYS, trainee)
        used = {row["house_id"] for row in (own, *sittings, *attempts, *units)}
        houses = list(db.query(f"SELECT {', '.join(HOUSE_KEYS)} FROM houses ORDER BY id"))
    for row in (own, *sittings, *attempts, *units):
        row.update({key: bool(row[key]) for key in _FLAGS if row.get(key) is not None})
    for attempt in attempts:
        attempt["question"] = store.question(attempt["question"])
    scores = {
        # The sources of the house and the class are left out: they are paths on this machine.
        "trainee": {key: own[key] for key in TRAINEE_KEYS if key != "aliases"}
        | {"aliases": [alias["id"] for alias in aliases]},
        "houses": [house for house in houses if house["id"] in used],
        "sittings": sittings,
        "attempts": attempts,
        "units": units,
    }
    try:
        export = checked_scores(scores)
    except ValueError as error:
        # Such an export could not be imported, and the database may be gone by then.
        raise store.connection.damaged(str(error)) from None
    check_target(path, store.connection.files)
    check_replaceable(path, export)
    with whole_file(path, store.connection.files) as draft:
        draft.write_bytes(export_bytes(scores))
    return len(attempts)


def _own(db: Database, table: str, columns: Iterable[str], trainee: Trainee) -> list[Row]:
    query = f"SELECT {', '.join(columns)} FROM {table} WHERE trainee_id = ? ORDER BY rowid"
    return list(db.query(query, [trainee.id]))


def import_trainee(store: Store, export: Export, name: str | None = None) -> Imported:
    """Add what the database lacks. `name` is for a trainee who is not yet known here."""
    with store.connection.writing() as db:
        before = db.conn.total_changes
        trainee_id, match = _place(store, db, export.trainee, name)
        houses = {id_: save_house(db, house) for id_, house in export.houses.items()}
        house_id, chosen_at = export.trainee["house_id"], export.trainee["house_chosen_at"]
        keep_later_house(db, trainee_id, houses.get(house_id), None, chosen_at)
        keep_later_settings(db, trainee_id, export.trainee)
        _add_sittings(db, export.sittings, trainee_id, houses)
        add_new(db, "units", _placed(export.units, trainee_id, houses))
        # A sitting that is already here may be someone else's, and its answers stay with it.
        owners = dict(db.execute("SELECT id, trainee_id FROM sittings").fetchall())
        attempts = (
            row
            | {"trainee_id": owners[row["sitting_id"]], "house_id": houses[row["house_id"]]}
            | {"question": question_text(row["question"])}
            for row in export.attempts
        )
        answers = add_new(db, "attempts", attempts)
        here = db.table("trainees").get(trainee_id)["name"]
        return Imported(here, match, answers, changed=db.conn.total_changes > before)


def _placed(rows: list[Row], trainee_id: str, houses: dict[str, str]) -> Iterable[Row]:
    return (row | {"trainee_id": trainee_id, "house_id": houses[row["house_id"]]} for row in rows)


def _add_sittings(db: Database, rows: list[Row], trainee_id: str, houses: dict[str, str]) -> None:
    add_new(db, "sittings", _placed(rows, trainee_id, houses))
    # An exam exported while it was being sat reads as abandoned until a later export finishes it.
    db.conn.executemany(
        "UPDATE sittings SET finished_at = :finished_at, score = :score,"
        " pace_percent = :pace_percent, passed = :passed WHERE id = :id AND finished_at IS NULL",
        [row for row in rows if row["finished_at"]],
    )


def _place(store: Store, db: Database, exported: Row, name: str | None) -> tuple[str, Match]:
    """Ids come before names, so that a rename or a merge here survives the next import."""
    ids = [exported["id"], *exported["aliases"]]
    known = dict(
        db.execute(
            "SELECT * FROM (SELECT id, id FROM trainees UNION ALL SELECT * FROM aliases)"
            " WHERE id IN (SELECT value FROM json_each(?))",
            [json.dumps(ids)],
        ).fetchall()
    )
    wanted = clean_name(name) if name is not None else exported["name"]
    namesake = store.find_trainee(wanted)
    match: Match
    if known:
        trainee_id, match = next(known[id_] for id_ in ids if id_ in known), "known"
        if name is not None and (namesake is None or namesake.id != trainee_id):
            here = db.table("trainees").get(trainee_id)["name"]
            raise UpcardError(
                f'these scores are already here as "{here}"; rename or remove that trainee first'
            )
    elif namesake:
        trainee_id, match = namesake.id, "same name"
    else:
        trainee_id, match = exported["id"], "new"
        add_new(db, "trainees", [{"id": trainee_id, "name": wanted, "name_key": name_key(wanted)}])
    others = [id_ for id_ in ids if id_ not in known and id_ != trainee_id]
    add_new(db, "aliases", ({"id": id_, "trainee_id": trainee_id} for id_ in others))
    return trainee_id, match
