"""Reading a period from a casebook, as if its hands had been audited together."""

import json
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import cache
from typing import Any

from sqlite_utils import Database

from audit.analysis.coverage import once_each
from audit.analysis.ignored import money_warning
from audit.analysis.leads import FEWEST, Pair, PairHands, find_leads
from audit.analysis.names import Spellings, spellings
from audit.analysis.period import Count, Pace, Period
from audit.casebook import codec
from audit.casebook.book import Casebook
from audit.casebook.stored import day_text, days_in, key_of, month_of, need_polars, read_house
from audit.filters import Filters, matches, name_key
from audit.findings import Audit, FileRead, Finding, Lead, Unchecked
from blackjack.house import CLASSIC
from support.text import printable

_REASONS = "the audit of each log says why"
_SUMS = {
    "counts": "sum(checked), sum(unchecked), sum(void), sum(named)",
    "pace": "sum(rounds), sum(seconds)",
}
_NAMES = ("dealer", "player", "table")


def read_period(book: Casebook, filters: Filters, *, rounds: bool = False) -> Period:
    """With the floor beside a dealer or player, and the period before where there is one."""
    with book.reading() as db:
        reader = _Reader(book, db)
        everyone = replace(filters, dealer=None, player=None)
        period = reader.period(everyone, rounds=rounds and filters == everyone, leads=True)
        if filters != everyone:
            floor, period = period, reader.period(filters, rounds=rounds)
            leads = (
                lead
                for lead in floor.audit.leads
                if filters.holds_names(filters.table, lead.dealer, lead.player)
            )
            period = replace(period, audit=replace(period.audit, leads=tuple(leads)), floor=floor)
        if not period.counts and filters.names:
            book.check_names(filters)
        if earlier := _before(filters, period.floor or period):
            period = replace(period, before=reader.period(earlier))
        shown = (finding.id for finding in (*period.audit.findings, *period.dismissed))
        return replace(period, decisions=book.decisions(shown), undated=reader.undated(filters))


def _before(filters: Filters, period: Period) -> Filters | None:
    last = filters.until or max((count.day for count in period.counts if count.day), default=None)
    if not filters.since or filters.since == date.min or not last:
        return None
    first = max(2 * filters.since.toordinal() - last.toordinal() - 1, 1)
    return replace(filters, since=date.fromordinal(first), until=filters.since - timedelta(days=1))


class _Reader:
    def __init__(self, book: Casebook, db: Database) -> None:
        self.book, self.db = book, db

    def period(self, filters: Filters, *, rounds: bool = False, leads: bool = False) -> Period:
        with codec.sound():
            counts, posts = self._counts(filters)
        findings = _spelt_alike(self.book.findings(filters, rounds=rounds), posts)
        counted = tuple(finding for finding in findings if not finding.dismissed)
        days = sorted({day_text(day) for day in {count.day for count in counts}})

        def pair_hands(pairs: Collection[Pair]) -> Iterator[PairHands]:
            need_polars()
            from audit.analysis import register

            return register.pair_hands(self._registers(days, filters, "state"), pairs)

        with codec.sound():
            audit = self._audit(filters, days, posts, counted)
        if leads:
            audit = replace(audit, leads=leads_among(counted, posts, pair_hands))
        # How fast a table plays is not one player's doing.
        paces = () if filters.player else self._sums("pace", "dealer, players", filters)
        pace = [Pace(None, "", *row) for row in paces]
        dismissed = [finding for finding in findings if finding.dismissed]
        return Period(
            audit,
            counts,
            pace,
            filters,
            str(self.book.path),
            posts,
            of_casebook=True,
            dismissed=dismissed,
        )

    def undated(self, filters: Filters) -> int:
        """The hands that the filters would hold if they had a date within the period."""
        if not (filters.since or filters.until):
            return 0
        query = """SELECT "table", dealer, checked + unchecked FROM counts WHERE day = ''"""
        with codec.sound():
            anyone = replace(filters, player=None)
            rows = self.db.execute(query)
            hands = sum(n for table, dealer, n in rows if anyone.holds_names(table, dealer, None))
            if not hands or filters.player is None:
                return int(hands)
            need_polars()
            from audit.analysis.register import VOID

            parts = self._registers([""], filters, "state")
            return sum(int((part["state"] != VOID).sum()) for part in parts)

    def _sums(self, table: str, by: str, filters: Filters) -> list[tuple[Any, ...]]:
        condition, values = days_in(filters)
        for what in ("table", "dealer"):
            if (asked := getattr(filters, what)) is not None:
                query = f'SELECT DISTINCT "{what}" FROM {table} WHERE {condition}'
                own = [name for (name,) in self.db.execute(query, values) if matches(asked, name)]
                condition += f' AND "{what}" IN (SELECT value FROM json_each(?))'
                values.append(json.dumps(own))
        query = f"SELECT {by}, {_SUMS[table]} FROM {table} WHERE {condition} GROUP BY {by}"
        return self.db.execute(query, values).fetchall()

    def _counts(self, filters: Filters) -> tuple[list[Count], list[Count]]:
        """By time, and by table and dealer."""
        if filters.player is None:
            times = [
                Count(date.fromisoformat(day) if day else None, minute, "", "", *sums)
                for day, minute, *sums in self._sums("counts", "day, minute", filters)
            ]
            posts = self._sums("counts", '"table", dealer', filters)
            return times, [Count(None, None, *row) for row in posts]
        need_polars()
        from audit.analysis import register

        condition, values = days_in(filters)
        stored = self.db.execute(f"SELECT day FROM days WHERE {condition}", values).fetchall()
        parts = self._registers([day for (day,) in stored], filters, "state", "day", "when")
        counts = [count for part in parts for count in register.counts(part)]
        return counts, counts

    def _registers(self, days: Sequence[str], filters: Filters, *more: str) -> Iterator[Any]:
        from audit.analysis import register
        from audit.casebook.days import each_day

        for hands in each_day(self.db, days, [*_NAMES, *more]):
            for what in _NAMES:
                if (asked := getattr(filters, what)) is not None:
                    hands = register.named(hands, what, [asked])
            yield hands

    def _audit(
        self, filters: Filters, days: list[str], counts: list[Count], findings: Sequence[Finding]
    ) -> Audit:
        sources = self.db.execute(
            "SELECT name, rows, sha256, house_id, notes FROM sources WHERE id IN ("
            " SELECT source_id FROM source_days WHERE day IN (SELECT value FROM json_each(?))"
            ") ORDER BY id",
            [json.dumps(days)],
        ).fetchall()
        houses = [read_house(self.db, house_id) for _, _, _, house_id, _ in sources]
        # A log that was audited again under another name is still one file.
        read = {
            (sha256 or name): _file(name, rows, sha256, notes)
            for name, rows, sha256, _, notes in sources
        }
        files = sorted(read.values(), key=lambda file: (file.name, file.sha256 or ""))
        # A case file may be shown to its dealer, and a notice may name others.
        personal = filters.dealer is not None or filters.player is not None
        notices = [] if personal else once_each([(file.name, file.notices) for file in files])
        if len(set(houses)) > 1:
            names = ", ".join(dict.fromkeys(house.name for house in houses))
            notices.insert(
                0,
                f"these logs were audited under {len(set(houses))} different sets of rules"
                f" ({names}); the rules shown are those of the latest audit",
            )
        dealt: Counter[str | None] = Counter()
        for count in counts:
            dealt[count.dealer] += count.checked + count.unchecked
        unchecked = sum([count.unchecked for count in counts])
        return Audit(
            house=houses[-1] if houses else CLASSIC,
            files=tuple(files),
            findings=findings,
            checked=sum([count.checked for count in counts]),
            void=sum([count.void for count in counts]),
            unchecked_reasons=(Unchecked(_REASONS, unchecked, (), ""),) if unchecked else (),
            rule_notices=self._rule_notices(days, counts),
            file_notices=tuple(map(printable, notices)),
            not_possible=tuple(once_each([(file.name, file.not_possible) for file in files])),
            leads=(),
            dealer_rows=tuple(sorted(Spellings(+dealt).rows.items())),
            scope=str(filters),
            headline_warning=money_warning(
                [one.name for one in files if one.unread_money], len(files)
            ),
        )

    def _rule_notices(self, days: list[str], counts: list[Count]) -> tuple[str, ...]:
        months = {month_of(date.fromisoformat(day) if day else None) for day in days}
        tables = set(map(key_of, {count.table for count in counts}))
        query = "SELECT month, table_key, setting, notice FROM rule_notices ORDER BY 2, 3, 1"
        latest = {
            (table, setting): printable(notice)
            for month, table, setting, notice in self.db.execute(query)
            if month in months and table in tables
        }
        return tuple(latest.values())


def _file(name: str, rows: int, sha256: str | None, notes: str) -> FileRead:
    said = json.loads(notes)
    notices, not_possible = tuple(said["notices"]), tuple(said["not_possible"])
    return FileRead(name, rows, sha256, notices, not_possible, said["unread_money"])


def _spelt_alike(findings: list[Finding], counts: Sequence[Count]) -> list[Finding]:
    """One day's log may write a name in capitals, and the next day's not."""
    dealers = spellings((count.dealer, count.checked + count.unchecked) for count in counts)
    players = spellings((finding.player or "", 1) for finding in findings)
    key = cache(name_key)

    def respelt(finding: Finding) -> Finding:
        dealer = finding.dealer and dealers.get(key(finding.dealer), finding.dealer)
        player = finding.player and players[key(finding.player)]
        if (dealer, player) == (finding.dealer, finding.player):
            return finding
        return replace(finding, dealer=dealer, player=player)

    return list(map(respelt, findings))


def leads_among(
    findings: Iterable[Finding],
    counts: Sequence[Count],
    pair_hands: Callable[[Collection[Pair]], Iterable[PairHands]],
) -> tuple[Lead, ...]:
    """`pair_hands` reads the registers, so it is asked only about pairs that may be leads."""
    overpaid = [one for one in findings if one.code == "overpaid" and one.dealer and one.player]
    overpaid.sort(key=lambda one: (one.file, one.line, one.time or ""))
    times = Counter((one.dealer or "", one.player or "") for one in overpaid)

    def hands() -> Iterator[PairHands]:
        others: Counter[str] = Counter()
        for count in counts:
            others[count.dealer] += count.named
        for dealer in filter(None, others):
            yield dealer, "", others[dealer]
        for dealer, player, played in pair_hands([pair for pair in times if times[pair] >= FEWEST]):
            yield dealer, player, played
            yield dealer, "", -played  # these are among the dealer's hands given above

    return tuple(find_leads(overpaid, hands()))
