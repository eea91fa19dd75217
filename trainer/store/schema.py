"""The tables. A released migration is never edited: a change is a new function at the end."""

from collections.abc import Callable

from sqlite_utils import Database

APPLICATION_ID = int.from_bytes(b"Upcd")
QUESTION_FORMAT = 1


def _format_1(db: Database) -> None:
    db.executescript(
        """
        CREATE TABLE houses (
            id TEXT PRIMARY KEY NOT NULL,  -- from the SHA-256 of rules
            name TEXT NOT NULL,
            rules TEXT NOT NULL  -- a house file
        );
        CREATE TABLE trainees (
            id TEXT PRIMARY KEY NOT NULL,
            name TEXT NOT NULL,
            name_key TEXT NOT NULL UNIQUE,
            house_id TEXT REFERENCES houses (id),
            house_source TEXT,
            house_chosen_at TEXT
        );
        CREATE TABLE aliases (  -- other ids of one person, so that their exports find them
            id TEXT PRIMARY KEY NOT NULL,
            trainee_id TEXT NOT NULL REFERENCES trainees (id) ON DELETE CASCADE
        );
        CREATE TABLE sittings (
            id TEXT PRIMARY KEY NOT NULL,
            trainee_id TEXT NOT NULL REFERENCES trainees (id) ON DELETE CASCADE,
            house_id TEXT NOT NULL REFERENCES houses (id),
            mode TEXT NOT NULL,
            drill TEXT,
            level INTEGER,
            standard TEXT,
            mock INTEGER NOT NULL CHECK (mock IN (0, 1)),
            started_at TEXT NOT NULL,
            finished_at TEXT,
            score INTEGER,
            pace_percent INTEGER,
            passed INTEGER CHECK (passed IN (0, 1))
        );
        CREATE INDEX sittings_by_trainee ON sittings (trainee_id, mode, started_at);
        CREATE TABLE attempts (
            number INTEGER PRIMARY KEY,  -- in this file only; orders answers of the same instant
            id TEXT NOT NULL UNIQUE,
            trainee_id TEXT NOT NULL REFERENCES trainees (id) ON DELETE CASCADE,
            sitting_id TEXT NOT NULL REFERENCES sittings (id) ON DELETE CASCADE,
            house_id TEXT NOT NULL REFERENCES houses (id),
            drill TEXT NOT NULL,
            skill TEXT NOT NULL,
            level INTEGER NOT NULL,
            question_format INTEGER NOT NULL,
            question TEXT NOT NULL,  -- JSON
            expected TEXT NOT NULL,
            given TEXT NOT NULL,
            correct INTEGER NOT NULL CHECK (correct IN (0, 1)),
            milliseconds INTEGER NOT NULL
                CHECK (typeof(milliseconds) = 'integer' AND milliseconds >= 0),
            target_milliseconds INTEGER NOT NULL
                CHECK (typeof(target_milliseconds) = 'integer' AND target_milliseconds > 0),
            mistake TEXT,
            working TEXT NOT NULL,
            at TEXT NOT NULL
        );
        CREATE INDEX attempts_by_sitting ON attempts (sitting_id, correct);
        -- Holds all that the coach and the scores read, so that they never touch the wide rows.
        CREATE INDEX attempts_by_skill ON attempts (
            trainee_id, skill, at, number,
            house_id, level, correct, milliseconds, target_milliseconds, mistake
        );
        """
    )


MIGRATIONS: tuple[Callable[[Database], None], ...] = (_format_1,)
