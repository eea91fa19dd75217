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
from audit.pipeline.fast.frames import KEY, names
from audit.pipeline.fast.lookup import first_row, hashes
from audit.pipeline.plan import Plan
from audit.reading.fields import CARDS, PLACE, TOTALS
from audit.reading.rounds import DETAILS, KEY_SEPARATOR, occasions
from audit.reading.time_cells import DateOrder
from blackjack.cards import BY_NAME
from blackjack.house import House

ROUND, BOX = "_round", "_box"  # the index of the first row of each row's round, and of its box
_CARD_NAMES = pl.Enum(list(BY_NAME))


class Shaped(NamedTuple):
    """Whole rounds of one file, under one table's rules."""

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
    frame = _with_rounds(frame, plan.notation.date_order)
    if plan.numbers_restart or (plan.text.origins and plan.text.origins.needs_replay):
        yield Shaped(plan, None, frame)
        return
    # A round whose later rows leave the table blank goes with its first row.
    frame = frame.with_columns(_table=names(frame["table"]).gather(frame[ROUND]))
    posts = frame["_table"]
    if plan.sheet.has("game_type"):
        posts += KEY_SEPARATOR + names(frame["game_type"]).gather(frame[ROUND])
    by_checks: dict[RoundChecks | None, list[str]] = {}
    for post in posts.unique():
        table, _, game = post.partition(KEY_SEPARATOR)
        by_checks.setdefault(plan.checks_at(table, game), []).append(post)
    for checks, own in by_checks.items():
        rows = frame
        if len(by_checks) > 1:
            rows = frame.filter(posts.is_in(own))
            rows = rows.with_columns(first_row(rows, ROUND).alias(ROUND))
        if checks:
            rows = _described(with_cards(rows, plan, checks.house), plan, checks)
        yield Shaped(plan, checks, rows)


def _with_rounds(frame: pl.DataFrame, order: DateOrder | None) -> pl.DataFrame:
    """Rows with one number are several rounds where hours pass between them."""
    rounds, times = first_row(frame, KEY), frame["time"]
    frame = frame.with_columns(rounds.alias(ROUND), _occasion=pl.lit(0, pl.Int64))
    varied = rounds.filter(times != times.gather(rounds))
    if varied.is_empty():
        return frame
    groups = frame[[ROUND, "time"]].filter(rounds.is_in(varied.implode())).group_by(ROUND)
    numbered = []
    for round_, texts in groups.agg(pl.col("time").unique()).iter_rows():
        if numbers := occasions(texts, order):
            placed = len(numbers) == len(texts)
            numbered += [(round_, text, numbers[text] if placed else None) for text in texts]
    columns = {ROUND: pl.UInt32, "time": pl.String, "_occasion": pl.Int64}
    found = pl.DataFrame(numbered, columns, orient="row")
    own = frame[list(columns)].update(found, on=[ROUND, "time"], include_nulls=True).rechunk()
    return frame.with_columns(own["_occasion"], first_row(own, ROUND, "_occasion").alias(ROUND))


def _described(frame: pl.DataFrame, plan: Plan, checks: RoundChecks) -> pl.DataFrame:
    sheet, player = plan.sheet, names(frame["player"])
    seat = names(frame["seat"]) if sheet.has("seat") else player
    if not any(map(sheet.has, ("seat", "player", "hand"))):
        seat = pl.int_range(len(frame), eager=True).cast(pl.String)  # nothing ties rows together
    box = first_row(pl.DataFrame({ROUND: frame[ROUND], "seat": seat}), ROUND, "seat")
    return frame.with_columns(
        box.alias(BOX),
        _details=hashes(frame, *[field for field in DETAILS if field != "time"]),
        _telling_note=_where(frame["note"], may_explain),
        _lettered_seat=_where(names(frame["seat"]), lambda one: plain_seat(one) != one),
        _has_time=names(frame["time"]) != "",
        _has_seat=seat != "",
        _player=player,
        _dealer_name=names(frame["dealer"]),
        _rows=pl.len().over(ROUND),
        _hands=pl.len().over(box),
        _number_twice=_number_twice(frame["hand"], box),
        _card_too_many=frame[ROUND].is_in(_with_a_card_too_many(frame, checks.house).implode()),
    )


def _number_twice(hands: pl.Series, box: pl.Series) -> pl.Series:
    """Whether the row's box numbers its hands, and gives two of them one number."""
    numbers = names(hands)
    numbered = box.filter(numbers != numbers.gather(box))
    rows = pl.DataFrame({BOX: box, "hand": numbers}).filter(box.is_in(numbered.implode()))
    return box.is_in(rows.filter(rows.is_duplicated())[BOX].implode())


def _where(cells: pl.Series, holds: Callable[[str], bool]) -> pl.Series:
    return cells.is_in(list(filter(holds, cells.unique())))


def _with_a_card_too_many(frame: pl.DataFrame, house: House) -> pl.Series:
    """The rounds that may show more copies of a card than the engine says a shoe holds."""
    firsts = frame[ROUND].arg_unique()
    hands = pl.concat([frame["_player_dealt"], frame["_dealer_dealt"].gather(firsts)], rechunk=True)
    rounds = pl.concat([frame[ROUND], firsts], rechunk=True)
    cards = pl.DataFrame({ROUND: rounds, "card": hands.str.split(" ")}).explode("card")
    card = cards["card"].cast(_CARD_NAMES, strict=False).to_physical()
    dealt = (cards[ROUND] * len(BY_NAME) + card).drop_nulls().sort()
    # In sorted order, a card is one too many if it equals the one as many places back as it has
    # copies. A card with no suit may be any of several, and is not counted.
    copies = pl.Series([house.copies(one) if one.suit else None for one in BY_NAME.values()])
    earlier = pl.int_range(len(dealt), eager=True) - copies.gather(dealt % len(BY_NAME))
    too_many = (earlier >= 0) & (dealt.gather(earlier.clip(0)) == dealt)
    return dealt.filter(too_many) // len(BY_NAME)
