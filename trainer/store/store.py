"""What the trainer reads and writes: trainees, sittings and answers."""

import contextlib
import json
from datetime import date, datetime
from pathlib import Path
from typing import Any, Self

from blackjack.house import House
from blackjack.toml_file import nearest
from support.errors import UpcardError
from trainer.store.connection import Connection, add_new, database_path
from trainer.store.houses import ids_like, parse_house, save_house
from trainer.store.records import (
    Answer,
    Attempt,
    Mode,
    Sitting,
    Trainee,
    clean_name,
    earliest_text,
    name_key,
    new_id,
    now,
    question_text,
    spelling_key,
    storable,
    time_text,
    unaccented_key,
)
from trainer.store.schema import QUESTION_FORMAT

_IN_HOUSES = "house_id IN (SELECT value FROM json_each(:houses))"
# Hops from each skill to the next in the index; DISTINCT would read every answer.
_SKILLS = """
    WITH RECURSIVE seen (skill) AS (
        SELECT min(skill) FROM attempts WHERE trainee_id = :trainee
        UNION ALL
        SELECT (SELECT min(skill) FROM attempts WHERE trainee_id = :trainee AND skill > seen.skill)
        FROM seen WHERE skill IS NOT NULL
    )
    SELECT skill FROM seen WHERE skill IS NOT NULL
"""


class Store:
    """Works only in the thread that opened it. Each change is committed before it returns."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection

    @classmethod
    def open(cls, path: Path | None = None, *, write: bool = True, check: bool = False) -> Self:
        """`check` looks for damage in the whole file, however large it is."""
        return cls(Connection(database_path(path), write=write, check=check))

    def close(self) -> None:
        self.connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        with contextlib.closing(self):
            if isinstance(error, Exception) and (cause := self.connection.cause_of(error)) != error:
                raise cause from error

    @property
    def path(self) -> Path:
        return self.connection.path

    def trainees(self) -> list[Trainee]:
        """Everyone, by name."""
        return self._trainees("1")

    def find_trainee(self, name: str) -> Trainee | None:
        """A database may hold two names that differ only in an apostrophe, and each is itself."""
        if exact := self._trainees("name_key = ?", name_key(name)):
            return exact[0]
        wanted = spelling_key(name)
        same = [one for one in self.trainees_like(name) if spelling_key(one.name) == wanted]
        return same[0] if len(same) == 1 else None

    def trainees_like(self, name: str) -> list[Trainee]:
        """Those whose names differ from this in no more than accents, apostrophes and hyphens."""
        wanted = unaccented_key(name)
        with self.connection.reading() as db:
            names = db.execute("SELECT id, name FROM trainees ORDER BY name_key").fetchall()
            alike = (id_ for id_, own in names if unaccented_key(own) == wanted)
            return [self.trainee_with_id(id_) for id_ in alike]

    def trainee_named(self, name: str) -> Trainee:
        """Like `find_trainee`, but a name that is not there is an error."""
        if found := self.find_trainee(name):
            return found
        known = self.trainees_like(name) or self.trainees()
        names = {trainee.name.lower(): trainee.name for trainee in known}
        hint = f"nearest: {names[nearest(name, names)]}" if names else "it has none yet"
        raise UpcardError(f'{self.path}: no trainee is named "{name}" ({hint})')

    def trainee_with_id(self, trainee_id: str) -> Trainee:
        """As they are now, after any rename or merge. One who was removed is an error."""
        with self.connection.reading():
            return self._trainees("trainees.id = ?", self.present_id(trainee_id))[0]

    def get_or_add_trainee(self, name: str) -> Trainee:
        name = clean_name(name)
        with self.connection.writing() as db:
            if found := self.find_trainee(name):
                return found
            db.execute(
                "INSERT INTO trainees (id, name, name_key) VALUES (?, ?, ?)",
                [new_id(), name, name_key(name)],
            )
            return self.trainee_named(name)

    def remember_house(self, trainee: Trainee, house: House, source: str) -> Trainee:
        """Make this the trainee's present house. `source` is what `load_house` was given."""
        with self.connection.writing() as db:
            trainee_id = self.present_id(trainee.id)
            db.execute(
                "UPDATE trainees SET house_id = ?, house_source = ?, house_chosen_at = ?"
                " WHERE id = ?",
                [save_house(db, house), storable(source), time_text(now()), trainee_id],
            )
            return self._trainees("trainees.id = ?", trainee_id)[0]

    def remember_class(self, trainee: Trainee, terms: str | None, source: str | None) -> Trainee:
        """The trainee's own class file. With `terms` None they have none."""
        return self._set(trainee, class_terms=terms, class_source=source and storable(source))

    def set_audition(self, trainee: Trainee, day: date | None) -> Trainee:
        return self._set(trainee, audition=day and day.isoformat())

    def set_chip_numbers(self, trainee: Trainee, shown: bool) -> Trainee:
        return self._set(trainee, chip_numbers=shown)

    def start_sitting(
        self,
        trainee: Trainee,
        house: House,
        mode: Mode,
        *,
        drill: str | None = None,
        level: int | None = None,
        standard: str | None = None,
        mock: bool = False,
        unit: str | None = None,
        terms: str | None = None,
        supervised: bool = False,
        at: datetime | None = None,
    ) -> Sitting:
        """An exam reads as abandoned from now until `finish_sitting`."""
        sitting = Sitting(
            *(new_id(), trainee.id, house, mode, drill, level, at or now(), None, standard, mock),
            unit=unit,
            terms=terms,
            supervised=supervised,
        )
        with self.connection.writing() as db:
            db.table("sittings").insert(
                {
                    "id": sitting.id,
                    "trainee_id": self.present_id(trainee.id),
                    "house_id": save_house(db, house),
                    "mode": mode,
                    "drill": drill,
                    "level": level,
                    "standard": standard,
                    "mock": mock,
                    "unit": unit,
                    "terms": terms,
                    "supervised": supervised,
                    "started_at": time_text(sitting.started),
                }
            )
        return sitting

    def finish_sitting(
        self,
        sitting: Sitting,
        *,
        score: int | None = None,
        pace_percent: int | None = None,
        passed: bool | None = None,
        at: datetime | None = None,
    ) -> None:
        """A sprint gives `score`; an exam `pace_percent` and `passed`. Accuracy is derived."""
        with self.connection.writing() as db:
            db.execute(
                "UPDATE sittings SET finished_at = ?, score = ?, pace_percent = ?, passed = ?"
                " WHERE id = ?",
                [time_text(at or now()), score, pace_percent, passed, sitting.id],
            )

    def excuse_sitting(self, sitting_id: str, *, excused: bool = True) -> None:
        """An unfinished exam that is excused does not count against the trainee."""
        with self.connection.writing() as db:
            db.execute(
                "UPDATE sittings SET excused = ? AND finished_at IS NULL WHERE id = ?",
                [excused, sitting_id],
            )

    def sittings(
        self, trainee: Trainee, mode: Mode, since: datetime | None = None
    ) -> list[Sitting]:
        """Oldest first."""
        with self.connection.reading() as db:
            rows = db.query(
                """
                SELECT sittings.*, rules,
                    (SELECT count(*) FROM attempts WHERE sitting_id = sittings.id) AS answers,
                    (SELECT count(*) FROM attempts WHERE sitting_id = sittings.id AND correct = 1)
                        AS correct
                FROM sittings JOIN houses ON houses.id = house_id
                WHERE trainee_id = ? AND mode = ? AND started_at >= ?
                ORDER BY started_at, sittings.rowid
                """,
                [trainee.id, mode, earliest_text(since)],
            )
            return [_sitting(row) for row in rows]

    def personal_best(
        self, trainee: Trainee, house: House, drill: str | None, level: int | None
    ) -> int | None:
        """The best score of the finished sprints with this drill, level and rules."""
        with self.connection.reading() as db:
            best: int | None = db.execute(
                "SELECT max(score) FROM sittings WHERE trainee_id = :trainee AND mode = 'sprint'"
                f" AND drill IS :drill AND level IS :level AND {_IN_HOUSES}",
                {
                    "trainee": trainee.id,
                    "drill": drill,
                    "level": level,
                    "houses": ids_like(db, house),
                },
            ).fetchone()[0]
        return best

    def record(self, *attempts: Attempt) -> None:
        """Recording an attempt again changes nothing, so a failed call can be repeated."""
        with self.connection.writing() as db:
            houses = {house: save_house(db, house) for house in {one.house for one in attempts}}
            owners = {id_: self._owner(id_) for id_ in {one.sitting.id for one in attempts}}
            rows = (
                _attempt_row(attempt, owners[attempt.sitting.id], houses[attempt.house])
                for attempt in attempts
            )
            add_new(db, "attempts", rows)

    def recent_answers(
        self,
        trainee: Trainee,
        house: House | None = None,
        per_skill: int = 30,
        *,
        level: int | None = None,
        since: datetime | None = None,
    ) -> dict[str, list[Answer]]:
        """The last answers in each skill, oldest first; with `house`, only under its rules."""
        with self.connection.reading() as db:
            wanted = {
                "trainee": trainee.id,
                "houses": house and ids_like(db, house),
                "level": level,
                "since": earliest_text(since),
                "limit": per_skill,
            }
            query = f"""
                SELECT level, correct, milliseconds, target_milliseconds, mistake, at, number
                FROM attempts WHERE trainee_id = :trainee AND skill = :skill AND at >= :since
                    AND (:level IS NULL OR level = :level) AND (:houses IS NULL OR {_IN_HOUSES})
                ORDER BY at DESC, number DESC LIMIT :limit
            """
            recent = {
                skill: db.execute(query, wanted | {"skill": skill}).fetchall()
                for (skill,) in db.execute(_SKILLS, wanted).fetchall()
            }
            untimed = self.untimed_answers(trainee)
        return {
            skill: [
                Answer(
                    skill, asked, bool(right), time, target, mistake, _time(at), n not in untimed
                )
                for asked, right, time, target, mistake, at, n in reversed(rows)
            ]
            for skill, rows in recent.items()
            if rows
        }

    def untimed_answers(self, trainee: Trainee) -> set[int]:
        """The numbers of the attempts made in lessons and placement checks."""
        with self.connection.reading() as db:
            rows = db.execute(
                "SELECT number FROM attempts WHERE sitting_id IN ("
                " SELECT id FROM sittings WHERE trainee_id = ? AND mode IN ('learn', 'placement'))",
                [trainee.id],
            )
            return {number for (number,) in rows}

    def question(self, stored: str) -> dict[str, object]:
        """A stored question. SQLite's own check does not look inside a value."""
        try:
            question: dict[str, object] = json.loads(stored)
        except ValueError:
            raise self.connection.damaged() from None
        return question

    def _trainees(self, where: str, *values: str) -> list[Trainee]:
        with self.connection.reading() as db:
            rows = db.query(
                "SELECT trainees.*, rules FROM trainees"
                f" LEFT JOIN houses ON houses.id = house_id WHERE {where} ORDER BY name_key",
                values,
            )
            return [_trainee(row) for row in rows]

    def _set(self, trainee: Trainee, **settings: object) -> Trainee:
        with self.connection.writing() as db:
            trainee_id = self.present_id(trainee.id)
            db.table("trainees").update(trainee_id, settings | {"settings_at": time_text(now())})
            return self.trainee_with_id(trainee_id)

    def present_id(self, trainee_id: str) -> str:
        """Follows a merge that another process made while this trainee was at work."""
        return self._trainee_id(
            "SELECT id FROM trainees WHERE id = :id"
            " UNION ALL SELECT trainee_id FROM aliases WHERE id = :id",
            trainee_id,
        )

    def _owner(self, sitting_id: str) -> str:
        return self._trainee_id("SELECT trainee_id FROM sittings WHERE id = :id", sitting_id)

    def _trainee_id(self, query: str, id_: str) -> str:
        with self.connection.reading() as db:
            rows = db.execute(query, {"id": id_}).fetchall()
        if not rows:
            raise UpcardError(f"{self.path}: this trainee has been removed")
        return str(rows[0][0])


_time = datetime.fromisoformat


def _trainee(row: dict[str, Any]) -> Trainee:
    return Trainee(
        **{key: row[key] for key in ("id", "name", "house_source")},
        **{key: row[key] for key in ("class_id", "class_terms", "class_source")},
        house=parse_house(row["rules"]) if row["rules"] else None,
        audition=row["audition"] and date.fromisoformat(row["audition"]),
        chip_numbers=bool(row["chip_numbers"]),
    )


def _sitting(row: dict[str, Any]) -> Sitting:
    return Sitting(
        **{key: row[key] for key in ("id", "trainee_id", "mode", "drill", "level", "standard")},
        **{
            key: row[key]
            for key in ("score", "pace_percent", "answers", "correct", "unit", "terms")
        },
        house=parse_house(row["rules"]),
        started=_time(row["started_at"]),
        finished=row["finished_at"] and _time(row["finished_at"]),
        mock=bool(row["mock"]),
        supervised=bool(row["supervised"]),
        excused=bool(row["excused"]),
        passed=None if row["passed"] is None else bool(row["passed"]),
    )


def _attempt_row(attempt: Attempt, trainee_id: str, house_id: str) -> dict[str, object]:
    return {
        "id": attempt.id,
        "trainee_id": trainee_id,
        "sitting_id": attempt.sitting.id,
        "house_id": house_id,
        "drill": attempt.drill,
        "skill": attempt.skill,
        "level": attempt.level,
        "question_format": QUESTION_FORMAT,
        "question": question_text(attempt.question),
        "expected": attempt.expected,
        "given": storable(attempt.given),
        "correct": attempt.correct,
        "milliseconds": attempt.milliseconds,
        "target_milliseconds": attempt.target_milliseconds,
        "mistake": attempt.mistake,
        "working": attempt.working,
        "at": time_text(attempt.at),
    }
