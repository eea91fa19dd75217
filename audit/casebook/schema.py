"""The tables. A released migration is never edited: a change is a new function at the end."""

from collections.abc import Callable

from sqlite_utils import Database

APPLICATION_ID = int.from_bytes(b"Upcb")


def _format_1(db: Database) -> None:
    # A day is an ISO date, or '' for hands with no date. A name that the log lacks is ''.
    db.executescript(
        """
        CREATE TABLE houses (
            id INTEGER PRIMARY KEY,
            rules TEXT NOT NULL,  -- a house file, with every key
            stated TEXT NOT NULL,  -- JSON: for each table, the keys that its own section gave
            UNIQUE (rules, stated)
        );
        CREATE TABLE sources (  -- one file, as one audit read it
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            name TEXT NOT NULL,
            sha256 TEXT,
            sheet TEXT NOT NULL,  -- of a workbook, if one was asked for
            rows INTEGER NOT NULL,
            house_id INTEGER NOT NULL REFERENCES houses (id),
            settings TEXT NOT NULL,  -- a digest of the house and the layout
            notes TEXT NOT NULL,  -- JSON: notices, and the checks that were not possible
            audited_at TEXT NOT NULL
        );
        CREATE INDEX sources_by_sha256 ON sources (sha256);
        CREATE TABLE days (
            day TEXT PRIMARY KEY NOT NULL,
            crc32 INTEGER NOT NULL,
            register BLOB NOT NULL  -- Parquet: where and when each hand was dealt, and by whom
        );
        CREATE TABLE source_days (
            day TEXT NOT NULL REFERENCES days (day) ON DELETE CASCADE,
            source_id INTEGER NOT NULL REFERENCES sources (id),
            PRIMARY KEY (day, source_id)
        ) WITHOUT ROWID;
        CREATE INDEX days_by_source ON source_days (source_id);
        -- Counts, pace and evidence are worked out from the registers, to spare reading those.
        CREATE TABLE counts (
            day TEXT NOT NULL REFERENCES days (day) ON DELETE CASCADE,
            minute INTEGER,  -- the start of the quarter of an hour
            "table" TEXT NOT NULL,
            dealer TEXT NOT NULL,
            checked INTEGER NOT NULL,
            unchecked INTEGER NOT NULL,
            void INTEGER NOT NULL,
            named INTEGER NOT NULL  -- checked hands that name their player
        );
        CREATE INDEX counts_by_day ON counts (day);
        CREATE TABLE pace (
            day TEXT NOT NULL REFERENCES days (day) ON DELETE CASCADE,
            "table" TEXT NOT NULL,
            dealer TEXT NOT NULL,
            players INTEGER NOT NULL,
            rounds INTEGER NOT NULL,
            seconds INTEGER NOT NULL
        );
        CREATE INDEX pace_by_day ON pace (day);
        CREATE TABLE clue_sets (  -- what a hand can show of the rules that its table plays by
            id INTEGER PRIMARY KEY,
            clues TEXT NOT NULL UNIQUE  -- JSON
        );
        CREATE TABLE evidence (
            month INTEGER NOT NULL,  -- twelve times the year plus the month, or -2 for no date
            house_id INTEGER NOT NULL REFERENCES houses (id),
            "table" TEXT NOT NULL,
            dealer TEXT NOT NULL,
            player TEXT NOT NULL,  -- only where a clue was followed
            clue_set INTEGER NOT NULL,  -- 0 for hands that show nothing
            hands INTEGER NOT NULL,
            players INTEGER NOT NULL,  -- the sum of a digest of each hand's player
            PRIMARY KEY (month, house_id, "table", dealer, player, clue_set)
        ) WITHOUT ROWID;
        CREATE TABLE rule_notices (
            month INTEGER NOT NULL,
            house_id INTEGER NOT NULL REFERENCES houses (id),
            table_key TEXT NOT NULL,
            setting TEXT,  -- NULL for another game, which excuses every finding at the table
            notice TEXT NOT NULL
        );
        CREATE TABLE other_games (  -- as each audit noticed them
            source_id INTEGER NOT NULL REFERENCES sources (id) ON DELETE CASCADE,
            table_key TEXT NOT NULL,
            notice TEXT NOT NULL
        );
        CREATE TABLE findings (
            id TEXT PRIMARY KEY NOT NULL,
            identity TEXT NOT NULL,  -- the id, but for findings that nothing tells apart
            day TEXT NOT NULL,
            at TEXT NOT NULL,
            table_key TEXT NOT NULL,
            dealer_key TEXT NOT NULL,
            player_key TEXT NOT NULL,
            source_id INTEGER NOT NULL REFERENCES sources (id),
            hand_line INTEGER NOT NULL,
            settings TEXT,  -- JSON: the house settings that would make it no finding, if any
            rules_differ INTEGER NOT NULL,
            withdrawn INTEGER NOT NULL,  -- a later audit did not find it; kept for its decisions
            finding TEXT NOT NULL,  -- JSON
            listed TEXT NOT NULL  -- the same with the audit's keys, ready to print
        );
        CREATE INDEX findings_by_time ON findings (day, at, id);
        CREATE INDEX findings_by_hand ON findings (source_id, hand_line);
        CREATE INDEX findings_excusable ON findings (table_key, day, settings);
        CREATE INDEX findings_excused ON findings (id) WHERE rules_differ;
        CREATE INDEX findings_withdrawn ON findings (identity) WHERE withdrawn;
        CREATE TABLE rounds (
            finding_id TEXT PRIMARY KEY NOT NULL REFERENCES findings (id) ON DELETE CASCADE,
            round TEXT NOT NULL  -- JSON
        );
        CREATE TABLE decisions (  -- only ever added to; the last for a finding is its status
            number INTEGER PRIMARY KEY AUTOINCREMENT,
            finding_id TEXT NOT NULL REFERENCES findings (id) ON DELETE CASCADE,
            status TEXT NOT NULL,
            decided_by TEXT NOT NULL,
            comment TEXT NOT NULL,
            decided_at TEXT NOT NULL,
            workbook TEXT  -- a digest of the report that it was imported from
        );
        CREATE INDEX decisions_by_finding ON decisions (finding_id, number);
        """
    )


MIGRATIONS: tuple[Callable[[Database], None], ...] = (_format_1,)
