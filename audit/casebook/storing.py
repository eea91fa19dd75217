"""Putting a finished audit into a casebook. The caller holds one transaction round it all."""

import hashlib
import json
from collections.abc import Iterator
from functools import cache, partial
from itertools import chain, count, islice, starmap
from typing import Any, NamedTuple

import polars as pl
from sqlite_utils import Database

from audit.analysis.keys import finding_values
from audit.analysis.register import UNDATED, Register, in_rounds
from audit.casebook import codec, days, excuses
from audit.casebook.merging import copies_completed, merge
from audit.casebook.stored import (
    LISTED_KEYS,
    day_text,
    drop_unused,
    key_of,
    now,
    save_house,
    storable,
)
from audit.findings import Audit, Finding
from audit.ids import is_of_round, short_id, subject
from audit.options import Options
from support.threads import second_thread

_NOTES = ("notices", "not_possible", "unread_money")
_MOST_WRITTEN_AHEAD = 5_000  # findings, while the days are being stored
_LONGEST_RUNDOWN = 50_000  # rows; a longer log is not searched for hands stored with no date
_Row = tuple[int, int]  # a source and a line


class Added(NamedTuple):
    hands: int
    ids: list[str]  # of each of the audit's findings, in the casebook
    new: set[str]  # the ids that it did not have
    withdrawn: int  # the findings that it had and this audit did not find


class _Decided(NamedTuple):
    """Where a finding stood, which a corrected layout does not change."""

    sha256: str | None
    line: int
    subject: str


class _Written(NamedTuple):
    """A finding, and its id and JSON, which are slow to make."""

    finding: Finding
    id: str
    whole: str
    listed: str
    round: str | None


def _written(finding: Finding, house_id: int) -> _Written:
    listed = json.dumps(finding_values(finding, LISTED_KEYS))
    round_ = codec.round_json(finding.replay, house_id) if finding.replay else None
    return _Written(finding, finding.id, codec.finding_json(finding), listed, round_)


def store_run(db: Database, audit: Audit, register: Register, options: Options) -> Added:
    return _Run(db, audit, register, options).store()


class _Run:
    def __init__(self, db: Database, audit: Audit, register: Register, options: Options) -> None:
        self.db, self.audit, self.register = db, audit, register
        self.house_id = cache(partial(save_house, db))
        read_as = (self.house_id(audit.house), options.layout, options.strict)
        self.settings = hashlib.sha256(ascii(read_as).encode()).hexdigest()[:16]
        self.sha256 = {file.name: file.sha256 for file in audit.files}
        # A filtered audit has not read all of a file again, nor has one of another sheet.
        self.sheet = options.sheet or ""
        self.same_file = [] if options.filters else self._sources_read_again()
        self.moved = {} if options.filters else self._hands_completed()
        self.same_file += {source for source, _ in self.moved}
        self.same_settings = self._numbers(
            "SELECT id FROM sources WHERE settings = ?", self.settings
        )
        self.sources = self._add_sources()
        self.clue_sets = [excuses.save_clues(db, clues) for clues in register.clue_sets]
        self.hand_lines: dict[_Row, int] = {}  # for findings that stand on another line
        self.declined: set[_Row] = set()
        self.withdrawn: set[str] = set()

    def store(self) -> Added:
        earlier = "SELECT DISTINCT day FROM source_days WHERE source_id IN json_list"
        more = [days.ordinal(day) for (day,) in self._among(earlier, self.same_file)]
        places = self._places()
        findings = iter(self.audit.findings)
        with second_thread() as thread:
            first = [self._with_house(one) for one in islice(findings, _MOST_WRITTEN_AHEAD)]
            ahead = thread.submit(list, starmap(_written, first))
            parts = self.register.parts(more, apart=self._days_to_merge(more))
            added = sum(self._store_days(some, new, places) for some, new in parts)
        # These stand on no hand, so no hand's replacement withdrew them.
        loose = "SELECT id FROM findings WHERE source_id IN json_list AND NOT hand_line"
        self._withdraw([found for (found,) in self._among(loose, self.same_file)])
        decided = dict(self._decided())
        ids, new = [], set()
        for written in chain(ahead.result(), starmap(_written, map(self._with_house, findings))):
            stored_id, is_new = self._store_finding(written)
            ids.append(stored_id)
            if is_new and not self._inherit(written.finding, stored_id, decided):
                new.add(stored_id)
        drop_unused(self.db)
        excuses.review(self.db, {*self.register.days, *more})
        return Added(added, ids, new, len(self.withdrawn - set(ids)))

    def _days_to_merge(self, more: list[int]) -> range:
        """A log that starts before midnight would otherwise take its new day through the merge."""
        own = list(map(days.text_of, [*self.register.days, *more]))
        stored = self._among("SELECT day FROM days WHERE day IN json_list", own)
        known = [days.ordinal(day) for (day,) in stored]
        return range(min(known), max(known) + 1) if known else range(0)

    def _numbers(self, query: str, *values: object) -> list[int]:
        return [number for (number,) in self.db.execute(query, values)]

    def _among(self, query: str, values: list[int] | list[str]) -> list[tuple[Any, ...]]:
        listed = query.replace("json_list", "(SELECT value FROM json_each(?))")
        return self.db.execute(listed, [json.dumps(values)]).fetchall()

    def _sources_read_again(self) -> list[int]:
        query = "SELECT id FROM sources WHERE sha256 = ? AND sheet = ?"
        digests = set(filter(None, self.sha256.values()))
        return [source for one in digests for source in self._numbers(query, one, self.sheet)]

    def _hands_completed(self) -> dict[_Row, tuple[str | None, int]]:
        """Where the run has each stored hand whose file came again with its date or names added."""
        rows = {file.name: file.rows for file in self.audit.files if file.rows <= _LONGEST_RUNDOWN}
        # A file that is shorter than the stored one must not take its place.
        query = (
            "SELECT id, rows FROM sources JOIN source_days ON id = source_id"
            " WHERE day = '' AND rows <= ?"
        )
        stored = dict(self.db.execute(query, [max(rows.values(), default=0)]).fetchall())
        if not (sources := list(stored.keys() - {*self.same_file})):
            return {}
        undated = days.read_days(self.db, [UNDATED]).filter(pl.col("source").is_in(sources))
        known = pl.col("cards").is_in(undated["cards"].implode())
        alike = [hands.filter(known) for _, hands in self.register.parts()]
        pairs = copies_completed(undated, pl.concat(alike)).rows() if alike else []
        names = {number: name for name, number in self.register.files.items()}
        return {
            (source, line): (self.sha256[names[file]], now)
            for source, line, file, now in pairs
            if rows.get(names[file], 0) >= stored[source]
        }

    def _add_sources(self) -> dict[str, int]:
        audit, sources = self.audit, {}
        for file in audit.files:
            if file.name not in sources:
                notes = json.dumps(
                    {"keys": LISTED_KEYS} | {key: getattr(file, key) for key in _NOTES}
                )
                shared = (self.house_id(audit.house), self.settings, notes, now())
                (sources[file.name],) = self._numbers(
                    "INSERT INTO sources VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
                    *(storable(file.name), file.sha256, self.sheet, file.rows, *shared),
                )
                for table, notice in audit.other_games:
                    row = [sources[file.name], key_of(table), storable(notice)]
                    self.db.execute("INSERT INTO other_games VALUES (?, ?, ?)", row)
        return sources

    def _places(self) -> pl.DataFrame:
        rows = [
            (self.sources[one.file], one.line, _ordinal(one), one.table, one.round, one.seat)
            for one in self.audit.findings
        ]
        names = ("source", "line", "day", "table", "round", "seat")
        schema = {name: days.COLUMNS[name] for name in names}
        return pl.DataFrame(rows, schema, orient="row")

    def _store_days(self, some: list[int], new: pl.DataFrame, places: pl.DataFrame) -> int:
        numbers = {number: self.sources[name] for name, number in self.register.files.items()}
        rounds = in_rounds(new).with_columns(
            pl.col("source").replace_strict(numbers, return_dtype=pl.Int64),
            pl.col("clues").replace_strict(dict(enumerate(self.clue_sets)), return_dtype=pl.Int32),
            size=pl.col("nth").rle().struct.field("len").gather("nth"),
        )
        old = days.read_days(self.db, some)
        merged = merge(rounds.select(list(days.COLUMNS)), old, self.same_file, self.same_settings)
        kept = rounds if old.is_empty() else in_rounds(merged.hands, unsorted=old)
        days.write_days(self.db, some, old, kept)
        self._find_hands(places.filter(pl.col("day").is_between(some[0], some[-1])), rounds)
        self.declined.update(merged.declined.iter_rows())
        stored = self._among(
            "SELECT source_id, hand_line, id FROM findings"
            " WHERE source_id IN json_list AND NOT withdrawn",
            merged.replaced["source"].unique().to_list(),
        )
        schema = {"source": pl.Int64, "line": pl.Int64, "id": pl.String}
        findings = pl.DataFrame(stored, schema, orient="row")
        self._withdraw(findings.join(merged.replaced, ["source", "line"], "semi")["id"].to_list())
        return merged.added

    def _find_hands(self, places: pl.DataFrame, hands: pl.DataFrame) -> None:
        """In a log of events, a finding stands on the line of an event, not that of its hand."""
        same_round = ["source", "day", "table", "round"]
        for shared in (["source", "line"], [*same_round, "seat"], same_round):
            if places.is_empty():
                return
            own = hands.select(*shared, hand_line="line")
            joined = places.join(own, shared, nulls_equal=True)
            nearest = joined.sort((pl.col("line") - pl.col("hand_line")).abs(), descending=True)
            for source, line, hand_line in nearest.select("source", "line", "hand_line").rows():
                self.hand_lines[source, line] = hand_line
            places = places.join(joined, ["source", "line"], "anti")

    def _withdraw(self, ids: list[str]) -> None:
        self.withdrawn.update(ids)
        self._among("UPDATE findings SET withdrawn = 1 WHERE id IN json_list", ids)

    def _with_house(self, finding: Finding) -> tuple[Finding, int]:
        return finding, self.house_id(finding.replay.house if finding.replay else self.audit.house)

    def _store_finding(self, written: _Written) -> tuple[str, bool]:
        """Its id in the casebook, and whether that is new."""
        finding, own_id = written.finding, written.id
        source = self.sources[finding.file]
        hand_line = self.hand_lines.get((source, finding.line), 0)
        if (source, hand_line) in self.declined:
            return own_id, False
        stored_id, withdrawn = self._id_for(finding, own_id)
        if withdrawn is False:
            return stored_id, False  # a finding on a round of which another file has more hands
        when = finding.when.replace(tzinfo=None) if finding.when else None
        row = {
            "id": stored_id,
            "identity": own_id,
            "day": day_text(when.date() if when else None),
            "at": when.time().isoformat() if when else "",
            "table_key": key_of(finding.table),
            "dealer_key": key_of(finding.dealer),
            "player_key": key_of(finding.player),
            "source_id": source,
            "hand_line": hand_line,
            "settings": json.dumps(finding.settings) if finding.settings else None,
            "rules_differ": finding.rules_differ,
            "withdrawn": False,
            "finding": written.whole,
            "listed": written.listed,
        }
        self.db.execute(_upsert(*row), row)
        self.db.execute("DELETE FROM rounds WHERE finding_id = ?", [stored_id])
        if written.round:
            self.db.execute("INSERT INTO rounds VALUES (?, ?)", [stored_id, written.round])
        return stored_id, withdrawn is None

    def _id_for(self, finding: Finding, own_id: str) -> tuple[str, bool | None]:
        """An id, and whether the row that has it is withdrawn; None if no row has it."""
        query = "SELECT id FROM findings WHERE identity = ? AND withdrawn ORDER BY id"
        if earlier := [found for (found,) in self.db.execute(query, [own_id])]:
            return min(earlier, key=lambda found: found not in self.withdrawn), True
        for number in count():
            # Two files with no times may each have an error just like this.
            free = short_id(own_id, number) if number else own_id
            if not self._numbers("SELECT 1 FROM findings WHERE id = ?", free):
                break
            if finding.time or is_of_round(finding):
                return free, False
        return free, None

    def _decided(self) -> Iterator[tuple[_Decided, str]]:
        query = (
            "SELECT findings.id, source_id, sha256, finding FROM findings"
            " JOIN sources ON sources.id = source_id WHERE findings.id IN json_list"
            " AND EXISTS (SELECT 1 FROM decisions WHERE finding_id = findings.id)"
        )
        for found, source, sha256, text in self._among(query, sorted(self.withdrawn)):
            finding = codec.read_finding(text)
            sha256, line = self.moved.get((source, finding.line), (sha256, finding.line))
            if sha256:
                yield _Decided(sha256, line, subject(finding)), found

    def _inherit(self, finding: Finding, stored_id: str, decided: dict[_Decided, str]) -> bool:
        """Copy the decisions that the same line of the same file had under another id."""
        earlier = decided.get(_Decided(self.sha256[finding.file], finding.line, subject(finding)))
        if earlier:
            self.db.execute(
                "INSERT INTO decisions"
                " SELECT NULL, ?, status, decided_by, comment, decided_at, workbook"
                " FROM decisions WHERE finding_id = ? ORDER BY number",
                [stored_id, earlier],
            )
            self.withdrawn.discard(earlier)
        return bool(earlier)


@cache
def _upsert(*columns: str) -> str:
    # Not INSERT OR REPLACE, which would delete the row and its decisions with it.
    return (
        f"INSERT INTO findings VALUES ({', '.join(f':{name}' for name in columns)})"
        f" ON CONFLICT (id) DO UPDATE SET {', '.join(f'{name} = :{name}' for name in columns)}"
    )


def _ordinal(finding: Finding) -> int:
    return finding.when.toordinal() if finding.when else UNDATED
