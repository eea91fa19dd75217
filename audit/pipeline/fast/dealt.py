"""Picking out the rounds whose very cards, suits and all, the plain checks need to see."""

from functools import cache

import polars as pl

from audit.checks.deck_order import order_of
from blackjack.cards import BY_NAME, UNSEEN, Cards
from blackjack.house import House

CARDS = list(BY_NAME.values())  # a card's number is its place here
CARD_NAMES = pl.Enum(list(BY_NAME))
UNSEEN_NUMBER = CARDS.index(UNSEEN)

_FirstTwo = tuple[pl.Series, pl.Series]


def suspect_cards(frame: pl.DataFrame, rounds: pl.Series, house: House) -> dict[str, pl.Series]:
    """For each row, whether its round may have a card too many, or be in a new deck's order.

    `rounds` has the index of the first row of each row's round.
    """
    firsts = rounds.arg_unique()
    players, players_cards = _numbered(frame["_player_dealt"], rounds)
    dealers, dealers_cards = _numbered(frame["_dealer_dealt"].gather(firsts), firsts)
    places = pl.int_range(len(firsts), dtype=pl.UInt32, eager=True)
    of_round = pl.zeros(len(frame), pl.UInt32, eager=True).scatter(firsts, places).gather(rounds)
    dealers = dealers[0].gather(of_round), dealers[1].gather(of_round)
    too_many = _with_a_card_too_many(pl.concat([players_cards, dealers_cards]), house)
    return {
        "_card_too_many": rounds.is_in(too_many.implode()),
        "_in_order": rounds.is_in(_may_be_in_order(rounds, players, dealers, house).implode()),
    }


def _numbered(hands: pl.Series, rounds: pl.Series) -> tuple[_FirstTwo, pl.Series]:
    """Each hand's first two cards, and every card as one number that also holds its round."""
    listed = hands.fill_null("").str.split(" ")
    every = pl.DataFrame({"round": rounds, "card": listed}).explode("card")
    cards = every["card"].cast(CARD_NAMES, strict=False).to_physical().cast(pl.UInt32)
    cards = cards.fill_null(UNSEEN_NUMBER)
    lengths = listed.list.len()
    starts = lengths.cum_sum() - lengths
    second = cards.gather((starts + 1).set(lengths < 2, None)).fill_null(UNSEEN_NUMBER)
    return (cards.gather(starts), second), every["round"] * len(CARDS) + cards


def _with_a_card_too_many(cards: pl.Series, house: House) -> pl.Series:
    # In sorted order, a card is one too many if it equals the one as many places back as the shoe
    # has copies of it. A card with no suit may be any of several, and is not counted.
    cards = cards.sort()
    numbers = cards % len(CARDS)
    copies = [house.copies(card) if card.suit else None for card in CARDS]
    over = []
    for count in set(copies) - {None}:
        alike = cards == cards.shift(count or 0)
        counted = pl.Series([own == count for own in copies]).gather(numbers.filter(alike))
        over.append(cards.filter(alike).filter(counted))
    return pl.concat(over) // len(CARDS)


@cache
def _follows(deck: Cards) -> pl.Series:
    """For each pair of cards by their numbers, what the plain check says of them."""
    return pl.Series([order_of(deck).follows(one, other) for one in CARDS for other in CARDS])


def _may_be_in_order(
    rounds: pl.Series, players: _FirstTwo, dealers: _FirstTwo, house: House
) -> pl.Series:
    """The rounds that `may_be_in_order` may be true of."""

    def follows(one: pl.Series, other: pl.Series) -> pl.Series:
        return _follows(house.cards).gather(one * len(CARDS) + other)

    (first, second), found = players, []
    for one, other in (dealers, dealers[::-1]) if house.hole_card else (dealers,):
        last_seat = follows(first, one)
        if house.hole_card:
            last_seat &= follows(second, other) | (other == UNSEEN_NUMBER)
        first_seats = rounds.filter(follows(one, second))
        found.append(first_seats.filter(first_seats.is_in(rounds.filter(last_seat).implode())))
    return pl.concat(found)
