"""Picking out the few rounds and shoes that the checks across rounds need to see.

It only has to pass all that those checks could find fault with. They look again at what it passes.
"""

import polars as pl

from audit.checks.rounds import RoundChecks
from audit.checks.shoes import SHOES_TRIED
from audit.pipeline.fast.frames import FAULT, LINE, ROUND, names, rounds_of
from audit.pipeline.fast.numbers import CARDS, UNSEEN_NUMBER, numbered
from audit.pipeline.replay import Replay
from audit.pipeline.shoes import Shoe, Shoes
from blackjack.house import House
from support.spool import Spool

_SHOE = "_shoe"
_BETWEEN = "\x1f"


class ShoeFilter:
    def __init__(self, replay: Replay) -> None:
        self._shoes, self._sheet = Shoes(replay), replay.plan.sheet
        self._batches: Spool[pl.DataFrame] = Spool()
        self._rows: dict[Shoe, int] = {}
        self._counts: list[pl.DataFrame] = []

    def see(self, frame: pl.DataFrame, checks: RoundChecks | None) -> None:
        """A batch of whole rounds, once it is sorted out."""
        wanted = pl.repeat(True, len(frame), eager=True)
        if checks:
            # The ordinary rounds are the ones whose cards are sure to be as the frame has them.
            wanted = frame["_in_order"] | frame["_round_clues"].is_null()
        own = frame.select(ROUND, LINE, FAULT, *self._sheet.fields)
        self._add(own[wanted.arg_true()])
        if self._sheet.has("shoe"):
            shoes = names(frame["table"]) + _BETWEEN + names(frame["shoe"])
            shoes = shoes[frame[ROUND]].alias(_SHOE)
            for shoe, rows in shoes.value_counts().iter_rows():
                if (key := _shoe(shoe))[1]:
                    self._rows[key] = self._rows.get(key, 0) + rows
            self._batches.append(own.with_columns(shoes).filter(~wanted))
            if checks:
                self._counts.append(_counts(frame.with_columns(shoes), checks.house))

    def finish(self) -> None:
        shoes, rows = self._shoes, self._rows
        suspects = set()
        if self._counts:
            total = pl.concat(self._counts).group_by(_SHOE, "card")
            over = total.agg(pl.col("len").sum(), pl.col("copies").min())
            hashed = over.filter(pl.col("len") > pl.col("copies"))[_SHOE]
            every = pl.Series([_BETWEEN.join(shoe) for shoe in rows], dtype=pl.String)
            suspects = set(map(_shoe, every.filter(every.hash().is_in(hashed.implode()))))
        suspects = {shoe for shoe in suspects if not shoes.is_overlong(shoe, rows[shoe])}
        tried = suspects.intersection(sorted(rows)[:SHOES_TRIED])
        self._add_shoes(tried)
        if suspects - tried and not shoes.are_not_shoes(rows):
            self._add_shoes(suspects - tried)
        shoes.finish(rows)

    def _add_shoes(self, shoes: set[Shoe]) -> None:
        for frame in self._batches if shoes else ():
            self._add(frame.filter(pl.col(_SHOE).is_in([_BETWEEN.join(shoe) for shoe in shoes])))

    def _add(self, frame: pl.DataFrame) -> None:
        for rows in rounds_of(frame, self._sheet):
            self._shoes.add(rows)


def _shoe(joined: str) -> Shoe:
    table, _, name = joined.partition(_BETWEEN)
    return table, name


def _counts(frame: pl.DataFrame, house: House) -> pl.DataFrame:
    """How often each shoe shows each card, at the most."""
    dealers = frame[[_SHOE, ROUND, "_dealer_dealt"]].unique([ROUND, "_dealer_dealt"])
    shoes = pl.concat([frame[_SHOE].hash(), dealers[_SHOE].hash()])
    hands = pl.concat([frame["_player_dealt"], dealers["_dealer_dealt"]])
    every = numbered(hands)
    cards = pl.DataFrame({_SHOE: shoes[every.hands], "card": every.cards})
    counts = cards.filter(pl.col("card") != UNSEEN_NUMBER).group_by(_SHOE, "card").len()
    copies = pl.Series(list(map(house.copies, CARDS)), dtype=pl.UInt32)
    return counts.with_columns(copies=copies[counts["card"]])
