"""Reading a trainee's answers back from the store."""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Any, NamedTuple

from blackjack.house import House
from trainer.store import Answer, Store, Trainee
from trainer.store.houses import parse_house, rules_of
from trainer.store.records import earliest_text


class Asked(NamedTuple):
    """A whole attempt, as it was stored."""

    id: str
    trainee: str
    house: House
    mode: str
    drill: str
    skill: str
    level: int
    question: Mapping[str, object]
    expected: str
    given: str
    correct: bool
    milliseconds: int
    target_milliseconds: int
    mistake: str | None
    working: str
    at: datetime


def answers(store: Store, trainee: Trainee, since: datetime | None) -> list[Answer]:
    """Oldest first."""
    with store.connection.reading() as db:
        untimed, moment = store.untimed_answers(trainee), datetime.fromisoformat
        rows = db.execute(
            "SELECT skill, level, correct, milliseconds, target_milliseconds, mistake, at, number"
            " FROM attempts INDEXED BY attempts_by_skill WHERE trainee_id = ? AND at >= ?"
            " ORDER BY at, number",
            [trainee.id, earliest_text(since)],
        )
        return [
            Answer(skill, level, bool(right), time, target, mistake, moment(at), n not in untimed)
            for skill, level, right, time, target, mistake, at, n in rows
        ]


def attempts(store: Store, trainee: Trainee | None, since: datetime | None) -> Iterator[Asked]:
    """Of one trainee or of everyone, oldest first."""
    where = "(:trainee IS NULL OR trainees.id = :trainee) AND at >= :since"
    values = {"trainee": trainee and trainee.id, "since": earliest_text(since)}
    return _asked(store, f"{where} ORDER BY at, number", values)


def misses(store: Store, trainee: Trainee, since: datetime | None, limit: int) -> list[Asked]:
    """The latest first."""
    latest = """number IN (
        SELECT number FROM attempts INDEXED BY attempts_by_skill
        WHERE trainee_id = :trainee AND NOT correct AND at >= :since
        ORDER BY at DESC, number DESC LIMIT :limit
    ) ORDER BY at DESC, number DESC"""
    values = {"trainee": trainee.id, "since": earliest_text(since), "limit": limit}
    return list(_asked(store, latest, values))


def last_house(store: Store, trainee: Trainee) -> House | None:
    with store.connection.reading() as db:
        rows = db.execute(
            "SELECT rules FROM sittings JOIN houses ON houses.id = house_id"
            " WHERE trainee_id = ? ORDER BY started_at DESC LIMIT 1",
            [trainee.id],
        ).fetchall()
    return parse_house(rows[0][0]) if rows else None


def houses_dealt(store: Store, trainee: Trainee) -> list[tuple[House, int]]:
    """Each set of rules with its number of answers, the most first."""
    with store.connection.reading() as db:
        rows = db.execute(
            "SELECT rules, answers FROM houses JOIN ("
            "   SELECT house_id, count(*) AS answers FROM attempts WHERE trainee_id = ?"
            "   GROUP BY house_id"
            ") ON id = house_id ORDER BY answers DESC",
            [trainee.id],
        ).fetchall()
    named: dict[House, House] = {}
    counts: Counter[House] = Counter()
    for rules, count in rows:
        house = parse_house(rules)
        counts[named.setdefault(rules_of(house), house)] += count
    return counts.most_common()


def _asked(store: Store, where: str, values: dict[str, Any]) -> Iterator[Asked]:
    query = f"""
        SELECT attempts.id, trainees.name AS trainee, rules AS house, mode, attempts.drill, skill,
            attempts.level, question, expected, given, correct, milliseconds, target_milliseconds,
            mistake, working, at
        FROM attempts JOIN trainees ON trainees.id = attempts.trainee_id
            JOIN sittings ON sittings.id = sitting_id JOIN houses ON houses.id = attempts.house_id
        WHERE {where}
    """
    with store.connection.reading() as db:
        for row in db.query(query, values):
            row["house"], row["question"] = (
                parse_house(row["house"]),
                store.question(row["question"]),
            )
            row["correct"], row["at"] = bool(row["correct"]), datetime.fromisoformat(row["at"])
            yield Asked(**row)
