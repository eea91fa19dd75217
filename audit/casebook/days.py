"""Each day's register in a casebook, and the counts that are kept beside it."""

import io
import zlib
from collections.abc import Iterator, Sequence
from datetime import date

import polars as pl
from sqlite_utils import Database

from audit.analysis import register
from audit.casebook import excuses
from audit.casebook.stored import Damaged, day_text
from support.threads import second_thread

# Part of the file's format. `size` is how many hands of its round the hand's audit saw.
COLUMNS: dict[str, pl.DataType] = {
    "source": pl.Int64(),
    "line": pl.Int64(),
    "day": pl.Int32(),
    "when": pl.Datetime("ms"),
    **dict.fromkeys(("time", *register.NAMES), pl.String()),
    "clues": pl.Int32(),
    "cards": pl.UInt32(),
    "state": pl.UInt8(),
    "size": pl.UInt32(),
}


def ordinal(day: str) -> int:
    return date.fromisoformat(day).toordinal() if day else register.UNDATED


def text_of(day: int) -> str:
    return day_text(register.date_of(day))


def read_days(db: Database, days: Sequence[int]) -> pl.DataFrame:
    return pl.concat([pl.DataFrame(schema=COLUMNS), *each_day(db, list(map(text_of, days)))])


def each_day(
    db: Database, days: Sequence[str], columns: Sequence[str] = tuple(COLUMNS)
) -> Iterator[pl.DataFrame]:
    for day in days:
        for crc32, stored in db.execute("SELECT crc32, register FROM days WHERE day = ?", [day]):
            if not isinstance(stored, bytes) or zlib.crc32(stored) != crc32:
                raise Damaged
            yield pl.read_parquet(io.BytesIO(stored), columns=list(columns))


def write_days(db: Database, days: Sequence[int], old: pl.DataFrame, rounds: pl.DataFrame) -> None:
    """Replace these days, which held `old`. `rounds` is from `register.in_rounds`."""
    many = db.conn.executemany
    many("DELETE FROM days WHERE day = ?", ([text_of(day)] for day in days))
    with second_thread() as thread:
        registers = thread.submit(_registers, rounds.select(list(COLUMNS)))
        excuses.count_evidence(db, gone=old, come=rounds)
        counts = [(day_text(day), *rest) for day, *rest in register.counts(rounds)]
        pace = [(day_text(day), *rest) for day, *rest in register.pace(rounds)]
    for day, stored, sources in registers.result():
        db.execute("INSERT INTO days VALUES (?, ?, ?)", [day, zlib.crc32(stored), stored])
        many("INSERT INTO source_days VALUES (?, ?)", ((day, source) for source in sources))
    many("INSERT INTO counts VALUES (?, ?, ?, ?, ?, ?, ?, ?)", counts)
    many("INSERT INTO pace VALUES (?, ?, ?, ?, ?, ?)", pace)


def _registers(hands: pl.DataFrame) -> list[tuple[str, bytes, list[int]]]:
    """Each day, its hands as they are stored, and their sources."""
    registers = []
    for own in [hands] if hands["day"].n_unique() == 1 else hands.partition_by("day"):
        own.write_parquet(out := io.BytesIO(), statistics=False, compression_level=1)
        registers.append((text_of(own["day"][0]), out.getvalue(), own["source"].unique().to_list()))
    return registers


def forget_days(db: Database, before: date) -> int:
    """Remove the hands of earlier days, and those with no date that were audited earlier."""
    query = "SELECT id FROM sources WHERE audited_at < ?"
    early = [source for (source,) in db.execute(query, [before.isoformat()])]
    stored = db.execute("SELECT day FROM days WHERE day < ?", [before.isoformat()]).fetchall()
    days, hands = [ordinal(day) for (day,) in stored], 0
    for day in days:
        old = read_days(db, [day])
        kept = old.filter(pl.col("day") == register.UNDATED, ~pl.col("source").is_in(early))
        write_days(db, [day], old, register.in_rounds(kept))
        hands += len(old) - len(kept)
    excuses.review(db, days)
    return hands
