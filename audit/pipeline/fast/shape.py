"""The shape of a batch: which rows are one round or one box, and what they have in common.

Nothing here is remembered from batch to batch, so it can run ahead in a thread of its own.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import polars as pl

from audit.checks.boxes import plain_seat
from audit.checks.other_readings import may_explain
from audit.checks.rounds import RoundChecks
from audit.pipeline.fast.cards import with_cards
from audit.pipeline.fast.frames import KEY, ROUND, names
from audit.pipeline.fast.lookup import first_row, hashes, marks, runs, texts_in
from audit.pipeline.plan import Plan
from audit.reading import limits
from audit.reading.fields import CARDS, PLACE, TOTALS
from audit.reading.rounds import DETAILS, KEY_SEPARATOR, occasions
from audit.reading.time_cells import DateOrder

BOX = "_box"  # the index of the first row of each row's box


class Shaped(NamedTuple):
    """Whole rounds of one file, under one table's rules. A round's rows stand together."""

    plan: Plan
    checks: RoundChecks | None  # None for rounds that are all to be replayed whole
    frame: pl.DataFrame


def shaped(plan: Plan, frame: pl.DataFrame) -> Iterator[Shaped]:
    if frame.is_empty():
        return
    missing = [
        f for f in (*PLACE, *CARDS, *TOTALS, "actions", "game_type") if f not in frame.columns
    ]
    frame = frame.rechunk().with_columns(**dict.fromkeys(missing, pl.lit("")))
    frame = _together(_with_rounds(frame, plan.notation.date_order))
    if plan.numbers_restart or (plan.text.origins and plan.text.origins.needs_replay):
        yield Shaped(plan, None, frame)
        return
    # A round whose later rows leave the table blank goes with its first row.
    frame = frame.with_columns(_table=names(frame["table"])[frame[ROUND]])
    posts = frame["_table"]
    if plan.sheet.has("game_type"):
        posts += KEY_SEPARATOR + names(frame["game_type"])[frame[ROUND]]
    by_checks: dict[RoundChecks | None, list[str]] = {}
    for post in texts_in(posts):
        table, _, game = post.partition(KEY_SEPARATOR)
        by_checks.setdefault(plan.checks_at(table, game), []).append(post)
    for checks, own in by_checks.items():
        rows = frame
        if len(by_checks) > 1:
            rows = _renumbered(frame.filter(posts.is_in(own)))
        if checks:
            rows = with_cards(_described(rows, plan), plan, checks.house)
        yield Shaped(plan, checks, rows)


def _with_rounds(frame: pl.DataFrame, order: DateOrder | None) -> pl.DataFrame:
    """Rows with one number are several rounds where hours pass between them."""
    rounds, times = first_row(frame, KEY), frame["time"]
    frame = frame.with_columns(
        rounds.alias(ROUND), _occasion=pl.lit(0, pl.Int64), _lacks_time=False
    )
    varied = rounds.filter(times != times[rounds])
    if varied.is_empty():
        return frame
    is_timed = names(times) != ""
    groups = frame[[ROUND, "time"]].filter(rounds.is_in(varied.implode())).group_by(ROUND)
    numbered = []
    for round_, texts in groups.agg(pl.col("time").unique()).iter_rows():
        if numbers := occasions(texts, order):
            placed = len(numbers) == len(texts)
            numbered += [(round_, text, numbers[text] if placed else None) for text in texts]
    columns = {ROUND: pl.UInt32, "time": pl.String, "_occasion": pl.Int64}
    found = pl.DataFrame(numbered, columns, orient="row")
    own = frame[list(columns)].update(found, on=[ROUND, "time"], include_nulls=True).rechunk()
    rounds = first_row(own, ROUND, "_occasion").alias(ROUND)
    return frame.with_columns(own["_occasion"], rounds, _lacks_time=is_timed != is_timed[rounds])


def _together(frame: pl.DataFrame) -> pl.DataFrame:
    if frame[ROUND].is_sorted():
        return frame
    return _renumbered(frame.sort(ROUND, maintain_order=True))


def _renumbered(frame: pl.DataFrame) -> pl.DataFrame:
    firsts, places = runs(frame[ROUND])
    return frame.with_columns(firsts[places].alias(ROUND))


def _described(frame: pl.DataFrame, plan: Plan) -> pl.DataFrame:
    sheet, player = plan.sheet, names(frame["player"])
    seats = names(frame["seat"])
    seat = seats if sheet.has("seat") else player
    if not any(map(sheet.has, ("seat", "player", "hand"))):
        seat = pl.int_range(len(frame), eager=True).cast(pl.String)  # nothing ties rows together
    box = first_row(pl.DataFrame({ROUND: frame[ROUND], "seat": seat}), ROUND, "seat")
    shares_box, dealer = _has_fellows(box), names(frame["dealer"])
    return frame.with_columns(
        box.alias(BOX),
        _other_details=_differs(
            hashes(frame, *[field for field in DETAILS if field != "time" and sheet.has(field)]),
            frame[ROUND],
        ),
        _telling_note=_where(frame["note"], may_explain),
        _lettered_seat=_where(seats, lambda one: plain_seat(one) != one),
        _has_seat=seat != "",
        _player=player,
        _dealer_name=dealer,
        _people=pl.DataFrame([frame["_table"], dealer, player]).hash_rows(),
        _entry=hashes(frame, *plan.reader.entry_fields or ["actions"]),
        _other_player=_differs(player, box),
        _shares_round=_has_fellows(frame[ROUND]),
        _oversize=pl.int_range(pl.len()) - pl.col(ROUND) >= limits.ROWS_IN_ROUND,
        _shares_box=shares_box,
        _number_twice=_number_twice(frame["hand"], box, shares_box),
    )


def _differs(cells: pl.Series, groups: pl.Series) -> pl.Series:
    """Whether each cell differs from that of its group's first row."""
    return cells != cells[groups]


def _has_fellows(groups: pl.Series) -> pl.Series:
    """Whether each row shares its group, which is known by the index of its first row."""
    shared = groups.filter(groups != pl.int_range(len(groups), dtype=pl.UInt32, eager=True))
    return marks(shared, len(groups))[groups]


def _number_twice(hands: pl.Series, box: pl.Series, shared: pl.Series) -> pl.Series:
    """Whether the row's box numbers its hands, and gives two of them one number."""
    rows = pl.DataFrame({BOX: box, "hand": hands}).with_row_index("at").filter(shared)
    rows = rows.with_columns(hand=names(rows["hand"]))
    numbers = pl.col("hand").n_unique().over(BOX)
    return marks(rows.filter(numbers > 1, numbers < pl.len().over(BOX))["at"], len(box))


def _where(cells: pl.Series, holds: Callable[[str], bool]) -> pl.Series | bool:
    texts = list(filter(holds, texts_in(cells)))
    return cells.is_in(texts) if texts else False
