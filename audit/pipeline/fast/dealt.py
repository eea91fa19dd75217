"""Picking out the rounds whose very cards, suits and all, the plain checks need to see."""

from functools import cache

import polars as pl

from audit.checks.deck_order import order_of
from audit.pipeline.fast.lookup import marks
from audit.pipeline.fast.numbers import CARDS, UNSEEN_NUMBER, Numbered
from blackjack.cards import Cards
from blackjack.house import House

_FirstTwo = tuple[pl.Series, pl.Series]


def suspect_cards(
    rounds: pl.Series,
    players: Numbered,
    dealers: Numbered,
    dealers_rows: pl.Series,
    rows_dealers: pl.Series,
    house: House,
) -> dict[str, pl.Series]:
    """For each row, whether its round may have a card too many, or be in a new deck's order.

    `rounds` has the index of the first row of each row's round. `dealers_rows` has a row for each
    of the dealer's hands, and `rows_dealers` has the dealer's hand of each row.
    """
    # One number holds both a card and its round.
    starts = rounds * len(CARDS)
    cards = starts[players.hands] + players.cards
    cards.extend(starts[dealers_rows][dealers.hands] + dealers.cards)
    faced = dealers.first[rows_dealers], dealers.second[rows_dealers]
    suspects = {
        "_card_too_many": _with_a_card_too_many(cards, house),
        "_in_order": _may_be_in_order(rounds, (players.first, players.second), faced, house),
    }
    return {name: marks(own, len(rounds))[rounds] for name, own in suspects.items()}


def _with_a_card_too_many(cards: pl.Series, house: House) -> pl.Series:
    # In sorted order, a card is one too many if it equals the one as many places back as the shoe
    # has copies of it. A card with no suit may be any of several, and is not counted.
    cards = cards.sort()
    copies = [house.copies(card) if card.suit else None for card in CARDS]
    over = []
    for count in set(copies) - {None}:
        alike = cards.filter(cards == cards.shift(count or 0))
        counted = pl.Series([own == count for own in copies])[alike % len(CARDS)]
        over.append(alike.filter(counted))
    return pl.concat(over) // len(CARDS)


@cache
def _follows(deck: Cards) -> pl.Series:
    """For each pair of cards by their numbers, what the plain check says of them."""
    return pl.Series([order_of(deck).follows(one, other) for one in CARDS for other in CARDS])


def _may_be_in_order(
    rounds: pl.Series, players: _FirstTwo, dealers: _FirstTwo, house: House
) -> pl.Series:
    """The rounds that `may_be_in_order` may be true of."""

    def follows(one: str, other: str) -> pl.Expr:
        return pl.lit(_follows(house.cards)).gather(pl.col(one) * len(CARDS) + pl.col(other))

    theirs = ("dealers_first", "dealers_second")
    names = ("round", "first", "second", *theirs)
    rows = pl.DataFrame(dict(zip(names, (rounds, *players, *dealers), strict=True)))
    found = []
    for one, other in (theirs, theirs[::-1]) if house.hole_card else (theirs,):
        last_seats = rows.filter(follows("first", one))
        if house.hole_card:
            unseen = pl.col(other) == UNSEEN_NUMBER
            last_seats = last_seats.filter(follows("second", other) | unseen)
        own = rows.filter(pl.col("round").is_in(last_seats["round"].implode()))
        before = last_seats.select("round", before="first").unique()
        after = own.filter(follows(one, "second")).select("round", after="second").unique()
        own = own.join(after, "round").join(before, "round")
        goes_on = pl.any_horizontal(
            pl.col("first").n_unique().over("round") == 1,
            pl.col("first", "second") == UNSEEN_NUMBER,
            follows("first", "before"),
            follows("after", "second"),
        )
        found.append(own.filter(goes_on)["round"])
    return pl.concat(found)
