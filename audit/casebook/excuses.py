"""Deciding from a casebook's evidence which tables probably play by other rules.

One day seldom shows it, and rules do change, so each month is judged with the months beside it.
"""

import json
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache

import polars as pl
from sqlite_utils import Database

from audit.analysis.register import date_of, mapped
from audit.analysis.rule_notices import RuleNotice, find_rule_notices, well_followed
from audit.casebook import codec
from audit.casebook.stored import NO_MONTH, key_of, month_of, read_house, storable
from audit.checks.clues import Clues, Post, Witnessed

_OTHERS = "\0others"  # in place of a player's name
_MONTH = f"""CASE day WHEN '' THEN {NO_MONTH} ELSE substr(day, 1, 4) * 12 + substr(day, 6, 2) END"""


def save_clues(db: Database, clues: Clues) -> int:
    if not clues:
        return 0
    text = codec.clues_json(clues)
    db.execute("INSERT INTO clue_sets (clues) VALUES (?) ON CONFLICT DO NOTHING", [text])
    return int(db.execute("SELECT id FROM clue_sets WHERE clues = ?", [text]).fetchone()[0])


def _clue_sets(db: Database) -> dict[int, Clues]:
    stored = db.execute("SELECT id, clues FROM clue_sets")
    return {0: (), **{number: _read_clues(text) for number, text in stored}}


_read_clues = cache(codec.read_clues)


def count_evidence(db: Database, *, gone: pl.DataFrame, come: pl.DataFrame) -> None:
    followed = [n for n, clues in _clue_sets(db).items() if any(one.followed for one in clues)]
    houses = dict(db.execute("SELECT id, house_id FROM sources"))
    player = pl.when(pl.col("clues").is_in(followed)).then("player")
    changes: Counter[tuple[object, ...]] = Counter()
    players: Counter[tuple[object, ...]] = Counter()
    for sign, hands in ((-1, gone), (1, come)):
        months = {day: month_of(date_of(day)) for day in hands["day"].unique()}
        telling = hands.select(pl.when(pl.col("clues") != 0).then("player")).to_series()
        grouped = (
            hands.with_columns(digest=mapped(telling, _digest, pl.Int64))
            .group_by("day", "source", "table", "dealer", player, "clues")
            .agg(pl.len(), pl.col("digest").sum())
        )
        for day, source, *rest, times, digests in grouped.fill_null("").iter_rows():
            key = months[day], houses[source], *rest
            changes[key] += sign * times
            players[key] += sign * digests
    db.conn.executemany(
        "INSERT INTO evidence VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE"
        " SET hands = hands + excluded.hands, players = players + excluded.players",
        ((*key, change, players[key]) for key, change in changes.items() if change or players[key]),
    )
    for month in {key[0] for key, change in changes.items() if change < 0}:
        db.execute("DELETE FROM evidence WHERE month = ? AND NOT hands", [month])


def review(db: Database, days: Iterable[int]) -> None:
    """Judge again the months whose evidence these days are part of."""
    changed = {month_of(date_of(day)) for day in days}
    clue_sets = _clue_sets(db)
    for month in {month + step for month in changed for step in (-1, 0, 1)}:
        db.execute("DELETE FROM rule_notices WHERE month = ?", [month])
        query = "SELECT DISTINCT house_id FROM evidence WHERE month = ?"
        for (house_id,) in db.execute(query, [month]).fetchall():
            games = _other_games(db, month, house_id)
            notices: list[tuple[str, str | None, str]] = [
                (table, None, notice) for table, notice in games.items()
            ]
            notices += (
                (key_of(notice.table), notice.setting.text, storable(notice.text))
                for notice in _notices(db, month, house_id, clue_sets)
                if key_of(notice.table) not in games
            )
            db.conn.executemany(
                "INSERT INTO rule_notices VALUES (?, ?, ?, ?, ?)",
                ((month, house_id, *notice) for notice in notices),
            )
    _mark_findings(db)


def _other_games(db: Database, month: int, house_id: int) -> dict[str, str]:
    """Naming a game takes whole rounds, which are not kept, so one audit's word is taken for it."""
    query = f"""
        SELECT table_key, notice FROM other_games
        JOIN sources ON sources.id = other_games.source_id AND house_id = ?
        JOIN source_days ON source_days.source_id = sources.id AND {_MONTH} BETWEEN ? AND ?
        ORDER BY day
    """
    return dict(db.execute(query, [house_id, month - 1, month + 1]))


def _notices(
    db: Database, month: int, house_id: int, clue_sets: dict[int, Clues]
) -> list[RuleNotice]:
    source = "evidence WHERE month BETWEEN ? AND ? AND house_id = ?"
    values = [month - 1, month + 1, house_id]
    key = cache(key_of)
    # Nearly always no table has followed another rule, and it need not be asked who dealt.
    totals: Counter[tuple[str | None, Clues]] = Counter()
    query = f'SELECT "table", clue_set, sum(hands) FROM {source} AND clue_set GROUP BY 1, 2'
    for table, clue_set, hands in db.execute(query, values):
        totals[key(table), clue_sets[clue_set]] += hands
    if not well_followed(totals):
        return []
    evidence = db.execute(
        'SELECT "table", dealer, player, clue_set, sum(hands), sum(players)'
        f" FROM {source} GROUP BY 1, 2, 3, 4 ORDER BY 1",
        values,
    ).fetchall()
    # Hands that kept the house's rule are too many to store by player. The sum of their digests
    # still tells the one thing that is asked: whether they were all one known player's.
    known = {_digest(player): player for player in {"", *(row[2] for row in evidence)}}
    seen: Witnessed = defaultdict(Counter)
    rows: Counter[Post] = Counter()
    spelling: dict[str, str] = {}
    followed_in = {n: [one for one in clues if one.followed] for n, clues in clue_sets.items()}
    # A rule needs hands that followed it, so other clues need not be weighed.
    followed = {(key(row[0]), clue.setting) for row in evidence for clue in followed_in[row[3]]}
    telling = cache(
        lambda table, number: tuple(
            one for one in clue_sets[number] if (table, one.setting) in followed
        )
    )
    for table, dealer, player, clue_set, hands, digests in evidence:
        post = spelling.setdefault(key(table), table) or None, dealer or None
        rows[post] += hands
        if clues := telling(key(table), clue_set):
            each, rest = divmod(digests, hands)
            who = player or (_OTHERS if rest else known.get(each, _OTHERS))
            seen[post[0], clues][post[1], who or None] += hands
    return find_rule_notices(seen, rows, read_house(db, house_id))


def _digest(player: str) -> int:
    return zlib.crc32(key_of(player).encode())


def _mark_findings(db: Database) -> None:
    # CROSS fixes the order of the tables, or SQLite would read every finding in the casebook.
    excused = f"""
        SELECT findings.id FROM rule_notices
        CROSS JOIN findings ON findings.table_key = rule_notices.table_key AND month = {_MONTH}
        JOIN sources ON sources.id = source_id AND sources.house_id = rule_notices.house_id
        WHERE setting IS NULL OR setting IN (SELECT value FROM json_each(findings.settings))
    """
    right = {found for (found,) in db.execute(excused)}
    marked = "SELECT id FROM findings WHERE rules_differ"
    wrong = right ^ {found for (found,) in db.execute(marked)}
    db.execute(
        "UPDATE findings SET rules_differ = NOT rules_differ"
        " WHERE id IN (SELECT value FROM json_each(?))",
        [json.dumps(sorted(wrong))],
    )
