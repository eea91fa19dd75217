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


def _format_2(db: Database) -> None:
    db.executescript(
        """
        CREATE TABLE classes (  -- as their instructor set them, which a trainee's copy may not be
            id TEXT PRIMARY KEY NOT NULL,
            name TEXT NOT NULL,
            terms TEXT NOT NULL,  -- JSON: the house, the targets and the exam
            source TEXT,  -- the class file, where it came from one
            changed_at TEXT NOT NULL
        );
        ALTER TABLE trainees ADD COLUMN class_id TEXT REFERENCES classes (id) ON DELETE SET NULL;
        ALTER TABLE trainees ADD COLUMN class_terms TEXT;  -- of the trainee's own class file
        ALTER TABLE trainees ADD COLUMN class_source TEXT;
        ALTER TABLE trainees ADD COLUMN audition TEXT;  -- a date
        ALTER TABLE trainees ADD COLUMN chip_numbers INTEGER NOT NULL DEFAULT 0
            CHECK (chip_numbers IN (0, 1));
        ALTER TABLE trainees ADD COLUMN settings_at TEXT;
        ALTER TABLE sittings ADD COLUMN unit TEXT;
        ALTER TABLE sittings ADD COLUMN terms TEXT;  -- an exam's, as in classes
        ALTER TABLE sittings ADD COLUMN supervised INTEGER NOT NULL DEFAULT 0
            CHECK (supervised IN (0, 1));
        ALTER TABLE sittings ADD COLUMN excused INTEGER NOT NULL DEFAULT 0
            CHECK (excused IN (0, 1));
        CREATE TABLE units (  -- of the course, each time that one was finished
            id TEXT PRIMARY KEY NOT NULL,
            trainee_id TEXT NOT NULL REFERENCES trainees (id) ON DELETE CASCADE,
            house_id TEXT NOT NULL REFERENCES houses (id),
            unit TEXT NOT NULL,
            placed INTEGER NOT NULL CHECK (placed IN (0, 1)),
            at TEXT NOT NULL
        );
        CREATE INDEX units_by_trainee ON units (trainee_id, at);
        -- The class server's tables. No export reads them.
        CREATE TABLE instructor (
            id INTEGER PRIMARY KEY CHECK (id = 1),
            passphrase TEXT NOT NULL  -- a salted hash
        );
        CREATE TABLE pins (
            trainee_id TEXT PRIMARY KEY NOT NULL REFERENCES trainees (id) ON DELETE CASCADE,
            pin TEXT NOT NULL  -- a salted hash
        );
        CREATE TABLE sign_ins (
            token TEXT PRIMARY KEY NOT NULL,  -- the SHA-256 of what the browser holds
            trainee_id TEXT REFERENCES trainees (id) ON DELETE CASCADE,  -- NULL: the instructor
            expires_at TEXT NOT NULL
        );
        CREATE INDEX sign_ins_by_trainee ON sign_ins (trainee_id);
        CREATE TABLE class_codes (
            class_id TEXT PRIMARY KEY NOT NULL REFERENCES classes (id) ON DELETE CASCADE,
            code TEXT NOT NULL UNIQUE
        );
        CREATE TABLE homework (
            id TEXT PRIMARY KEY NOT NULL,
            class_id TEXT NOT NULL REFERENCES classes (id) ON DELETE CASCADE,
            unit TEXT,
            drill TEXT,
            amount INTEGER NOT NULL,  -- right answers
            set_at TEXT NOT NULL,
            due TEXT NOT NULL,  -- a date
            CHECK ((unit IS NULL) != (drill IS NULL))
        );
        """
    )


MIGRATIONS: tuple[Callable[[Database], None], ...] = (_format_1, _format_2)
