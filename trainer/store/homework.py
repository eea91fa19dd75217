"""The homework that is set for each class, and the answers that count towards it."""

import json
from collections.abc import Iterable
from datetime import date, datetime
from typing import NamedTuple

from blackjack.house import House
from trainer.store.houses import ids_like
from trainer.store.records import Trainee, new_id, now, time_text
from trainer.store.store import Store


class Homework(NamedTuple):
    id: str
    unit: str | None  # either this or `drill` is set
    drill: str | None
    amount: int  # right answers
    set_at: datetime
    due: date


def add_homework(
    store: Store, class_id: str, unit: str | None, drill: str | None, amount: int, due: date
) -> None:
    with store.connection.writing() as db:
        db.execute(
            "INSERT INTO homework VALUES (?, ?, ?, ?, ?, ?, ?)",
            [new_id(), class_id, unit, drill, amount, time_text(now()), due.isoformat()],
        )


def remove_homework(store: Store, class_id: str, homework_id: str) -> None:
    with store.connection.writing() as db:
        db.execute("DELETE FROM homework WHERE class_id = ? AND id = ?", [class_id, homework_id])


def homework_for(store: Store, class_id: str) -> list[Homework]:
    """In the order that it falls due."""
    with store.connection.reading() as db:
        rows = db.execute(
            "SELECT id, unit, drill, amount, set_at, due FROM homework WHERE class_id = ?"
            " ORDER BY due, set_at",
            [class_id],
        )
        return [
            Homework(id_, unit, drill, amount, datetime.fromisoformat(at), date.fromisoformat(due))
            for id_, unit, drill, amount, at, due in rows
        ]


def right_answers(
    store: Store, trainee: Trainee, house: House, skills: Iterable[str], homework: Homework
) -> tuple[int, datetime | None]:
    """How many there are since it was set, up to its amount, and when the last of those came."""
    with store.connection.reading() as db:
        count, last = db.execute(
            """
            SELECT count(*), max(at) FROM (
                SELECT at FROM attempts INDEXED BY attempts_by_skill
                WHERE trainee_id = ? AND skill IN (SELECT value FROM json_each(?)) AND at >= ?
                    AND correct AND house_id IN (SELECT value FROM json_each(?))
                ORDER BY at LIMIT ?
            )
            """,
            [
                *(trainee.id, json.dumps(list(skills)), time_text(homework.set_at)),
                *(ids_like(db, house), homework.amount),
            ],
        ).fetchone()
    return count, last and datetime.fromisoformat(last)
