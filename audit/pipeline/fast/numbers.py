"""Cards as numbers, which Polars compares and sorts far more quickly than text."""

from typing import NamedTuple

import polars as pl

from audit.pipeline.fast.lookup import marks
from audit.reading.limits import CARDS_IN_HAND
from blackjack.cards import BY_NAME, UNSEEN

CARDS = list(BY_NAME.values())  # a card's number is its place here
CARD_NAMES = pl.Enum(list(BY_NAME))
UNSEEN_NUMBER = CARDS.index(UNSEEN)

_NUMBER = pl.col("card").cast(CARD_NAMES, strict=False).to_physical().cast(pl.UInt32)
_START, _LENGTH = pl.col("start"), pl.col("length")


class Numbered(NamedTuple):
    """A column of hands. What is no card counts as a card that was not seen."""

    # For each card of each hand in turn:
    cards: pl.Series
    hands: pl.Series  # the index of its hand
    places: pl.Series  # where it is in its hand
    # For each hand:
    is_hand: pl.Series  # whether it is two cards or more in the plain notation, and nothing else
    first: pl.Series
    second: pl.Series
    lasts: pl.Series  # the index of its last card


def numbers_of(names: pl.Series) -> pl.Series:
    """Null for what is not one card in the plain notation."""
    return names.to_frame("card").select(_NUMBER).to_series()


def numbered(cells: pl.Series) -> Numbered:
    listed = cells.to_frame("card").select(pl.col("card").fill_null("").str.split(" "))
    length = pl.col("card").list.len()
    listed = listed.with_columns(length=length, start=length.cum_sum() - length)
    every = (
        listed.drop("length")
        .with_row_index("hand")
        .explode("card")
        .select("hand", card=_NUMBER, place=pl.int_range(pl.len(), dtype=pl.UInt32) - _START)
    )
    cards, is_hand = every["card"], _LENGTH.is_between(2, CARDS_IN_HAND)
    if cards.null_count():
        is_hand &= ~marks(every["hand"].filter(cards.is_null()), len(cells))
        cards = cards.fill_null(UNSEEN_NUMBER)
    hands = listed.select(
        is_hand=is_hand,
        first=pl.lit(cards).gather(_START),
        second=pl.lit(cards).gather(pl.when(_LENGTH > 1).then(_START + 1)).fill_null(UNSEEN_NUMBER),
        lasts=_START + _LENGTH - 1,
    )
    return Numbered(cards, every["hand"], every["place"], *hands)
