"""A casebook: opening it, its findings, and the decisions on them."""

import contextlib
import json
import os
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple, Self

from sqlite_utils import Database

from audit.analysis.keys import FINDING_KEYS, finding_values
from audit.analysis.period import Decision
from audit.casebook import codec, schema
from audit.casebook.stored import (
    LISTED_KEYS,
    STATUS,
    Damaged,
    drop_unused,
    findings_in,
    need_polars,
    now,
    read_house,
    storable,
)
from audit.codes import NEEDS_VIDEO, OPEN, STATUSES
from audit.filters import Filters, matches
from audit.findings import FileRead, Finding
from audit.ids import round_of
from blackjack.house import House
from support.database import DatabaseFile, Kind
from support.errors import UpcardError

LONGEST_NAME, LONGEST_COMMENT = 200, 10_000
LOCK_WAIT_SECONDS = 120.0  # long enough for another analyst's audit to be stored

_EVERYTHING = Filters()
# Hands with no date keep the order of their files.
_IN_ORDER = "day, at, iif(day = '', source_id, 0), iif(day = '', hand_line, 0), findings.id"


class Case(NamedTuple):
    finding: Finding  # with its round
    decisions: list[Decision]  # oldest first
    source: FileRead
    house: House
    audited_at: datetime
    withdrawn: bool  # a later audit of the hand did not find it


class NewDecision(NamedTuple):
    id: str
    status: str | None  # None leaves it as it is, and adds a comment
    by: str
    comment: str = ""
    where: str = ""  # it comes from, for a message


def is_casebook(path: Path) -> bool:
    """Whether it is a SQLite file at all. Opening it tells the rest."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(16) == b"SQLite format 3\0"
    except (OSError, ValueError):
        return False


def undecided_beside(dismissed: Iterable[Finding], others: Iterable[Finding]) -> list[Finding]:
    """Those of the same rounds that wait for a decision. They may rest on what was dismissed."""
    rounds = set(map(round_of, dismissed))
    return [one for one in others if one.status in (OPEN, NEEDS_VIDEO) and round_of(one) in rounds]


class Casebook:
    """Use it in a `with` block. Only `create` makes a file that is not there.

    `at_once` is for a screen, which cannot wait long for a lock.
    """

    def __init__(
        self, path: Path, *, write: bool = False, create: bool = False, at_once: bool = False
    ) -> None:
        if not create and not os.path.lexists(path):
            raise UpcardError(
                f"{path}: there is no such casebook; `upcard audit LOG --casebook FILE` starts one"
            )
        # With no write-ahead log it is one file, which is safe to copy and to keep on a share.
        kind = Kind(
            "casebook",
            "--casebook",
            schema.APPLICATION_ID,
            schema.MIGRATIONS,
            write_ahead=False,
            private=True,
            lock_wait_seconds=None if at_once else LOCK_WAIT_SECONDS,
        )
        self.path = path
        self.file = DatabaseFile(path, kind, write=write, check=False)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    def close(self) -> None:
        self.file.close()

    @contextlib.contextmanager
    def reading(self) -> Iterator[Database]:
        with self.file.reading() as db, self._sound():
            yield db

    @contextlib.contextmanager
    def writing(self) -> Iterator[Database]:
        with self.file.writing() as db, self._sound():
            yield db

    @contextlib.contextmanager
    def _sound(self) -> Iterator[None]:
        try:
            yield
        except Damaged:
            raise self.file.damaged() from None

    def findings(
        self,
        filters: Filters = _EVERYTHING,
        statuses: Sequence[str] = (),
        *,
        rounds: bool = False,
        latest: int | None = None,
    ) -> list[Finding]:
        """In order of time. `latest` keeps only so many, from the end."""
        condition, values = _chosen(filters, statuses)
        skipped = max(self.count(filters, statuses) - latest, 0) if latest else 0
        order = f"ORDER BY {_IN_ORDER} LIMIT -1 OFFSET {skipped}"
        return self._findings(f"{condition} {order}", values, rounds=rounds)

    def listed(self, filters: Filters, statuses: Sequence[str]) -> list[str]:
        """The findings as JSON. Printing what was stored is far quicker than reading it first."""
        condition, values = _chosen(filters, statuses)
        with self.reading() as db, codec.sound():
            stored_keys = db.execute("SELECT DISTINCT json_extract(notes, '$.keys') FROM sources")
            if any(json.loads(keys) != LISTED_KEYS for (keys,) in stored_keys.fetchall()):
                keys = (*FINDING_KEYS, "status")
                findings = self.findings(filters, statuses)
                return [json.dumps(finding_values(finding, keys)) for finding in findings]
            rows = db.execute(
                f"SELECT listed, json_valid(listed), rules_differ, id, {STATUS} FROM findings"
                f" WHERE {condition} ORDER BY {_IN_ORDER}",
                values,
            ).fetchall()
            if not all(row[1] for row in rows):
                raise Damaged
        return [
            f'{text[:-1]}, "rules_differ": {"true" if differ else "false"}, "id": "{found}",'
            f' "status": "{status}"}}'
            for text, _, differ, found, status in rows
        ]

    def count(self, filters: Filters = _EVERYTHING, statuses: Sequence[str] = ()) -> int:
        condition, values = _chosen(filters, statuses)
        with self.reading() as db:
            query = f"SELECT count(*) FROM findings WHERE {condition}"
            return int(db.execute(query, values).fetchone()[0])

    def check_names(self, filters: Filters) -> None:
        """A name that the casebook has never held is more likely a slip than a quiet period."""
        for what in ("dealer", "table"):
            if (asked := getattr(filters, what)) is not None:
                query = f'SELECT DISTINCT "{what}" FROM counts WHERE "{what}" != \'\' ORDER BY 1'
                with self.reading() as db:
                    names = [name for (name,) in db.execute(query)]
                if not any(matches(asked, name) for name in names):
                    listed = ", ".join(names[:20]) + (" and more" if len(names) > 20 else "")
                    known = f"the {what}s are {listed}" if names else f"its logs name no {what}s"
                    raise UpcardError(f"{self.path}: no hand is for {what} {asked}; {known}")

    def _findings(self, condition: str, values: Sequence[str], *, rounds: bool) -> list[Finding]:
        recorded = "(SELECT round FROM rounds WHERE finding_id = id)" if rounds else "NULL"
        with self.reading() as db, codec.sound():
            house_of = cache(partial(read_house, db))
            return [
                codec.read_finding(
                    text,
                    stored_id=found,
                    status=status,
                    rules_differ=bool(rules_differ),
                    replay=codec.read_round(its_round, house_of) if its_round else None,
                )
                for found, status, rules_differ, text, its_round in db.execute(
                    f"SELECT id, {STATUS}, rules_differ, finding, {recorded} FROM findings"
                    f" WHERE {condition}",
                    values,
                )
            ]

    def case(self, finding_id: str) -> Case:
        with self.reading() as db:
            found = self._known(db, finding_id)
            (finding,) = self._findings("id = ?", [found], rounds=True)
            name, rows, sha256, house_id, audited_at, withdrawn = db.execute(
                "SELECT name, rows, sha256, house_id, audited_at, withdrawn FROM findings"
                " JOIN sources ON sources.id = source_id WHERE findings.id = ?",
                [found],
            ).fetchone()
            with codec.sound():
                return Case(
                    finding,
                    self.decisions([found]).get(found, []),
                    FileRead(name, rows, sha256),
                    read_house(db, house_id),
                    datetime.fromisoformat(audited_at),
                    bool(withdrawn),
                )

    def decisions(self, ids: Iterable[str]) -> dict[str, list[Decision]]:
        """Of those findings that have any, oldest first."""
        found: dict[str, list[Decision]] = {}
        with self.reading() as db, codec.sound():
            for finding_id, status, by, comment, at in db.execute(
                "SELECT finding_id, status, decided_by, comment, decided_at FROM decisions"
                " WHERE finding_id IN (SELECT value FROM json_each(?)) ORDER BY number",
                [json.dumps(list(ids))],
            ):
                decision = Decision(status, by, comment, datetime.fromisoformat(at))
                found.setdefault(finding_id, []).append(decision)
        return found

    def decide(self, decisions: Iterable[NewDecision], workbook: str | None = None) -> int:
        """Record them all or none, and count those recorded.

        `workbook` names the report that they come from. What it said before is not recorded again,
        so that importing it twice undoes no later decision.
        """
        recorded = 0
        with self.writing() as db:
            for decision in decisions:
                found = self._known(db, decision.id, decision.where)
                by, comment = _checked(decision)
                query = f"SELECT {STATUS} FROM findings WHERE id = ?"
                status = decision.status or db.execute(query, [found]).fetchone()[0]
                if workbook and _said_before(db, found, decision.status, by, comment, workbook):
                    continue
                row = [found, status, by, comment, now(), workbook]
                db.execute("INSERT INTO decisions VALUES (NULL, ?, ?, ?, ?, ?, ?)", row)
                recorded += 1
        return recorded

    def left_undecided(self, ids: Iterable[str]) -> list[Finding]:
        """The undecided findings in the rounds of those of these that are dismissed."""
        own = "id IN (SELECT value FROM json_each(?))"
        near = f"(day, table_key) IN (SELECT day, table_key FROM findings WHERE {own})"
        with self.reading() as db:
            listed = json.dumps([self._known(db, one) for one in ids])
            dismissed = [
                one for one in self._findings(own, [listed], rounds=False) if one.dismissed
            ]
            others = self._findings(
                f"{near} AND NOT withdrawn ORDER BY {_IN_ORDER}",
                [json.dumps([one.id for one in dismissed])],
                rounds=False,
            )
        return undecided_beside(dismissed, others)

    def _known(self, db: Database, finding_id: str, where: str = "") -> str:
        found = storable(finding_id.strip().lower())
        if not db.execute("SELECT 1 FROM findings WHERE id = ?", [found]).fetchone():
            missing = f"{self.path} has no finding with the id '{finding_id[:40]}'"
            raise UpcardError(f"{where}: {missing}" if where else missing)
        return found

    def older_than(self, day: date) -> tuple[int, int]:
        """How many findings and decisions `forget` would remove."""
        with self.reading() as db:
            findings, decisions = db.execute(
                f"SELECT (SELECT count(*) FROM findings WHERE {_OLDER} AND NOT withdrawn),"
                " (SELECT count(*) FROM decisions"
                f" WHERE finding_id IN (SELECT id FROM findings WHERE {_OLDER}))",
                {"day": day.isoformat()},
            ).fetchone()
        return findings, decisions

    def forget(self, before: date) -> int:
        """Remove what was dealt before that day, and count the hands."""
        need_polars()
        from audit.casebook.days import forget_days

        with self.writing() as db:
            db.execute(f"DELETE FROM findings WHERE {_OLDER}", {"day": before.isoformat()})
            hands = forget_days(db, before)
            drop_unused(db)
        return hands


# A hand with no date is as old as its audit.
_OLDER = (
    "day < :day AND (day != '' OR source_id IN (SELECT id FROM sources WHERE audited_at < :day))"
)


def _chosen(filters: Filters, statuses: Sequence[str]) -> tuple[str, list[str]]:
    condition, values = findings_in(filters)
    if statuses:
        condition += f" AND {STATUS} IN ({', '.join('?' * len(statuses))})"
    return condition, [*values, *statuses]


def _checked(decision: NewDecision) -> tuple[str, str]:
    """Who made it and their comment, as they are stored."""
    by, comment = storable(decision.by).strip(), storable(decision.comment).strip()
    if decision.status not in (None, *STATUSES):
        problem = f"'{decision.status}' is no status; there are {', '.join(STATUSES)}"
    elif not by:
        problem = "a decision needs the name of whoever made it"
    elif len(by) > LONGEST_NAME:
        problem = f"a name may have at most {LONGEST_NAME} characters"
    elif len(comment) > LONGEST_COMMENT:
        problem = f"a comment may have at most {LONGEST_COMMENT:,} characters"
    else:
        return by, comment
    raise UpcardError(f"{decision.where}: {problem}" if decision.where else problem)


def _said_before(
    db: Database, found: str, status: str | None, by: str, comment: str, workbook: str
) -> bool:
    earlier = db.execute(
        "SELECT status, decided_by, comment, workbook FROM decisions WHERE finding_id = ?"
        " ORDER BY number DESC",
        [found],
    ).fetchall()
    # The latest that this workbook said, and the latest of all.
    own = [row for row in earlier if row[3] == workbook]
    return any(row[:3] == (status or row[0], by, comment) for row in (*own[:1], *earlier[:1]))
