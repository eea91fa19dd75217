"""Cards as numbers, which Polars compares and sorts far more quickly than text."""

from typing import NamedTuple

import polars as pl

from audit.pipeline.fast.lookup import marks
from audit.reading.limits import CARDS_IN_HAND
from blackjack.cards import BY_NAME, UNSEEN

CARDS = list(BY_NAME.values())  # a card's number is its place here
CARD_NAMES = pl.Enum(list(BY_NAME))
UNSEEN_NUMBER = CARDS.index(UNSEEN)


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
    return names.cast(CARD_NAMES, strict=False).to_physical().cast(pl.UInt32)


def numbered(cells: pl.Series) -> Numbered:
    listed = cells.fill_null("").str.split(" ")
    every = listed.to_frame("card").with_row_index("hand").explode("card")
    cards, hands, lengths = numbers_of(every["card"]), every["hand"], listed.list.len()
    is_hand = lengths.is_between(2, CARDS_IN_HAND)
    if cards.null_count():
        is_hand &= ~marks(hands.filter(cards.is_null()), len(cells))
        cards = cards.fill_null(UNSEEN_NUMBER)
    ends = lengths.cum_sum()
    starts = ends - lengths
    places = pl.int_range(len(cards), dtype=pl.UInt32, eager=True) - starts.gather(hands)
    second = cards.gather((starts + 1).set(lengths < 2, None)).fill_null(UNSEEN_NUMBER)
    return Numbered(cards, hands, places, is_hand, cards.gather(starts), second, ends - 1)
