"""What the course keeps and reads: the units that a trainee has finished, and their days' work."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from blackjack.house import House
from trainer.store.houses import parse_house, rules_of, save_house
from trainer.store.records import Learnt, Mode, Trainee, new_id, now, time_text
from trainer.store.store import Store

RIGHT_FOR_EXPERIENCE = 20  # answers
_IN_THE_COURSE = "(mode IN ('learn', 'placement') OR unit IS NOT NULL)"
_HAS_ANSWERS = "EXISTS (SELECT 1 FROM attempts WHERE sitting_id = sittings.id)"


class Work(NamedTuple):
    """A sitting, as far as a streak needs it."""

    started: datetime
    mode: Mode
    answers: int
    completed: bool  # a lesson or a day's session that reached its end


def finish_unit(
    store: Store, trainee: Trainee, unit: str, house: House, *, placed: bool = False
) -> None:
    with store.connection.writing() as db:
        db.execute(
            "INSERT INTO units (id, trainee_id, house_id, unit, placed, at)"
            " VALUES (?, ?, ?, ?, ?, ?)",
            [
                *(new_id(), store.present_id(trainee.id), save_house(db, house)),
                *(unit, placed, time_text(now())),
            ],
        )


def units_learnt(store: Store, trainee: Trainee) -> list[Learnt]:
    """Oldest first."""
    with store.connection.reading() as db:
        rows = db.execute(
            "SELECT unit, rules, placed, at FROM units JOIN houses ON houses.id = house_id"
            " WHERE trainee_id = ? ORDER BY at, units.rowid",
            [trainee.id],
        )
        return [
            Learnt(unit, parse_house(rules), bool(placed), datetime.fromisoformat(at))
            for unit, rules, placed, at in rows
        ]


def has_begun_the_course(store: Store, trainee: Trainee) -> bool:
    """By an answer in a lesson, a placement check or a unit's practice."""
    with store.connection.reading() as db:
        found = db.execute(
            f"SELECT 1 FROM sittings WHERE trainee_id = ? AND {_IN_THE_COURSE}"
            f" AND {_HAS_ANSWERS} LIMIT 1",
            [trainee.id],
        )
        return bool(found.fetchall())


def has_experience(store: Store, trainee: Trainee) -> bool:
    """Outside the course. A beginner who tries an exam or a drill does not gain it by that."""
    with store.connection.reading() as db:
        # Only Upcard 1.0 gave mixed practice to a trainee who had been taught nothing.
        mixed = db.execute(
            "SELECT 1 FROM sittings WHERE trainee_id = ? AND mode = 'practice' AND drill IS NULL"
            f" AND unit IS NULL AND {_HAS_ANSWERS} LIMIT 1",
            [trainee.id],
        ).fetchall()
        right = db.execute(
            "SELECT 1 FROM sittings JOIN attempts ON sitting_id = sittings.id"
            f" WHERE sittings.trainee_id = ? AND NOT {_IN_THE_COURSE} AND correct = 1"
            " AND (mode != 'exam' OR passed) LIMIT ?",
            [trainee.id, RIGHT_FOR_EXPERIENCE],
        ).fetchall()
    return bool(mixed) or len(right) == RIGHT_FOR_EXPERIENCE


def skills_reached(store: Store, trainee: Trainee, unit: str, house: House) -> set[str]:
    """Those answered rightly in this unit's lessons, under these rules."""
    with store.connection.reading() as db:
        rows = db.execute(
            "SELECT DISTINCT skill, rules FROM sittings JOIN attempts ON sitting_id = sittings.id"
            " JOIN houses ON houses.id = sittings.house_id"
            " WHERE sittings.trainee_id = ? AND mode = 'learn' AND unit = ? AND correct = 1",
            [trainee.id, unit],
        )
        return {skill for skill, rules in rows if rules_of(parse_house(rules)) == rules_of(house)}


def skills_practised(store: Store, trainee: Trainee) -> set[str]:
    """Those answered before the course was begun, or in a drill that the trainee named."""
    with store.connection.reading() as db:
        rows = db.execute(
            f"""
            SELECT DISTINCT skill FROM sittings JOIN attempts ON sitting_id = sittings.id
            WHERE sittings.trainee_id = :trainee AND mode IN ('practice', 'sprint', 'today')
                AND NOT {_IN_THE_COURSE}
                AND (sittings.drill IS NOT NULL OR mode != 'sprint' AND started_at < (
                    SELECT min(started_at) FROM sittings
                    WHERE trainee_id = :trainee AND {_IN_THE_COURSE} AND {_HAS_ANSWERS}
                ))
            """,
            {"trainee": trainee.id},
        )
        return {skill for (skill,) in rows}


def work_done(store: Store, trainee: Trainee) -> Iterator[Work]:
    """The latest first. Answers are counted as it goes, since a streak seldom needs them all."""
    with store.connection.reading() as db:
        rows = db.execute(
            "SELECT id, started_at, mode, mode IN ('learn', 'today') AND passed IS 1 FROM sittings"
            " WHERE trainee_id = ? ORDER BY started_at DESC",
            [trainee.id],
        ).fetchall()
    for sitting_id, started, mode, completed in rows:
        with store.connection.reading() as db:
            answers = db.table("attempts").count_where("sitting_id = ?", [sitting_id])
        yield Work(datetime.fromisoformat(started), mode, answers, bool(completed))
