"""Renaming, merging and removing trainees."""

from collections.abc import Mapping

from sqlite_utils import Database

from support.errors import UpcardError
from trainer.store.records import Trainee, clean_name, name_key
from trainer.store.store import Store


def count_answers(store: Store, trainee: Trainee) -> int:
    with store.connection.reading() as db:
        return db.table("attempts").count_where("trainee_id = ?", [trainee.id])


def rename(store: Store, trainee: Trainee, name: str) -> Trainee:
    name = clean_name(name)
    with store.connection.writing() as db:
        holder = store.find_trainee(name)
        if holder and holder.id != trainee.id:
            raise UpcardError(
                f'there is already a trainee named "{holder.name}"; if they are one person,'
                " use upcard trainees merge"
            )
        db.execute(
            "UPDATE trainees SET name = ?, name_key = ? WHERE id = ?",
            [name, name_key(name), trainee.id],
        )
        return store.trainee_named(name)


def merge(store: Store, source: Trainee, target: Trainee) -> None:
    """Give `target` all that `source` has. Later exports of either go to `target`."""
    if source.id == target.id:
        raise UpcardError(f'both names are "{target.name}"; there is nothing to merge')
    with store.connection.writing() as db:
        for table in ("sittings", "attempts", "aliases", "units"):
            db.execute(
                f"UPDATE {table} SET trainee_id = ? WHERE trainee_id = ?", [target.id, source.id]
            )
        chosen = db.execute(
            "SELECT house_id, house_source, house_chosen_at FROM trainees WHERE id = ?", [source.id]
        )
        for house_id, house_source, chosen_at in chosen.fetchall():
            keep_later_house(db, target.id, house_id, house_source, chosen_at)
        for row in list(db.query("SELECT * FROM trainees WHERE id = ?", [source.id])):
            keep_later_settings(db, target.id, row)
            db.execute(
                "UPDATE trainees SET class_id = coalesce(class_id, ?) WHERE id = ?",
                [row["class_id"], target.id],
            )
        db.execute("DELETE FROM trainees WHERE id = ?", [source.id])
        db.execute("INSERT INTO aliases VALUES (?, ?)", [source.id, target.id])


def remove(store: Store, trainee: Trainee) -> None:
    with store.connection.writing() as db:
        db.execute("DELETE FROM trainees WHERE id = ?", [trainee.id])


def keep_later_house(
    db: Database, trainee_id: str, house_id: str | None, source: str | None, chosen_at: str | None
) -> None:
    """Make it the present house if it was chosen after the one they have."""
    db.execute(
        "UPDATE trainees SET house_id = ?, house_source = ?, house_chosen_at = ?"
        " WHERE id = ? AND coalesce(house_chosen_at, '') < ?",
        [house_id, source, chosen_at, trainee_id, chosen_at],
    )


def keep_later_settings(db: Database, trainee_id: str, settings: Mapping[str, object]) -> None:
    """Take these columns of another row of trainees, if they were set after the present ones."""
    db.execute(
        "UPDATE trainees SET class_terms = :class_terms, class_source = :class_source,"
        " audition = :audition, chip_numbers = :chip_numbers, settings_at = :settings_at"
        " WHERE id = :id AND coalesce(settings_at, '') < :settings_at",
        {"class_source": None, **settings, "id": trainee_id},
    )
