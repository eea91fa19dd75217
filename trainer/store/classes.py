"""The classes that instructors have set in this database, and who is enrolled in each."""

from trainer.store.records import SchoolClass, Trainee, name_key, new_id, now, storable, time_text
from trainer.store.store import Store


def classes(store: Store) -> list[SchoolClass]:
    """The one that was last saved comes last."""
    with store.connection.reading() as db:
        rows = db.execute("SELECT id, name, terms, source FROM classes ORDER BY changed_at, rowid")
        return [SchoolClass(*row) for row in rows]


def save_class(
    store: Store, name: str, terms: str, *, source: str | None = None, class_id: str | None = None
) -> SchoolClass:
    """Without `class_id` it adds a class, unless a class file of this name was opened before."""
    with store.connection.writing() as db:
        if class_id is None and source:
            from_files = (one for one in classes(store) if one.source)
            class_id = next((o.id for o in from_files if name_key(o.name) == name_key(name)), None)
        saved = SchoolClass(class_id or new_id(), name, terms, source and storable(source))
        db.execute(
            "INSERT INTO classes (id, name, terms, source, changed_at) VALUES (?, ?, ?, ?, ?)"
            " ON CONFLICT (id) DO UPDATE SET name = excluded.name, terms = excluded.terms,"
            " source = excluded.source, changed_at = excluded.changed_at",
            [*saved, time_text(now())],
        )
    return saved


def remove_class(store: Store, class_id: str) -> None:
    """Its trainees and their scores stay."""
    with store.connection.writing() as db:
        db.execute("DELETE FROM classes WHERE id = ?", [class_id])


def enrol(store: Store, trainee: Trainee, class_id: str | None) -> Trainee:
    with store.connection.writing() as db:
        trainee_id = store.present_id(trainee.id)
        db.execute("UPDATE trainees SET class_id = ? WHERE id = ?", [class_id, trainee_id])
        return store.trainee_with_id(trainee_id)
