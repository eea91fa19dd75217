"""The columns that the fast path makes from the cells of cards.

Polars handles only cells in the plain notation. Any other cell is its own key, and is read by the
row reader.
"""

from functools import cache, partial
from operator import itemgetter
from random import Random

import polars as pl

from audit.checks.round_checks import dealer_text, player_text
from audit.pipeline.fast.dealt import suspect_cards
from audit.pipeline.fast.frames import ROUND, on_each_row
from audit.pipeline.fast.lookup import Lookup, hashes, runs
from audit.pipeline.fast.numbers import CARDS, Numbered, numbered, numbers_of
from audit.pipeline.plan import Plan
from audit.reading.limits import CARDS_IN_HAND
from audit.reading.row_reader import RowReader
from audit.reading.rows import DEALER_FIELDS
from audit.reading.sheet import Cells
from blackjack.cards import cards_text
from blackjack.hand import as_counted
from blackjack.house import House


def with_cards(frame: pl.DataFrame, plan: Plan, house: House) -> pl.DataFrame:
    """Adds the columns of `suspect_cards`, and these for the player and for the dealer.

    `_player_cards_counted` is equal for cells that the engine counts alike, `_player_dealt` has
    the cards in the plain notation, and `_player_text` is what a finding shows.
    """
    # Under these habits the reader adds cards to a cell, so no cell is the hand as it stands.
    whole = not (plan.notation.up_card_apart or plan.notation.first_two_only)
    # A round's rows repeat the dealer's cells, which are read once.
    firsts, places = runs(hashes(frame, ROUND, "dealer_cards", "dealer_up"))
    own = frame[["dealer_cards", "dealer_up"]][firsts]
    players, dealers = numbered(frame["player_cards"]), numbered(own["dealer_cards"])
    up, plain = numbers_of(own["dealer_up"]), players.is_hand & whole
    up_is_among_them = (own["dealer_up"] == "") | (up == dealers.first) | (up == dealers.second)
    dealer_plain = (dealers.is_hand & up_is_among_them & whole).fill_null(False)
    weights = _weights(house)
    of_dealer = pl.DataFrame(
        {
            "_dealer_plain": dealer_plain,
            "_dealer_cards_counted": _counted(dealers, weights, dealer_plain, own["dealer_cards"]),
            "_dealer_up_counted": weights[up].zip_with(dealer_plain, own["dealer_up"].hash()),
        }
    )
    frame = frame.hstack(of_dealer[places]).with_columns(
        _player_plain=plain,
        _player_cards_counted=_counted(players, weights, plain, frame["player_cards"]),
    )
    frame = frame.hstack([*_texts(frame, plan, "player"), *_texts(frame, plan, "dealer")])
    if not plain.all():
        players = numbered(frame["_player_dealt"])
    if not dealer_plain.all():
        dealers = numbered(frame["_dealer_dealt"][firsts])
    return frame.with_columns(
        **suspect_cards(frame[ROUND], players, dealers, firsts, places, house)
    )


def _weights(house: House) -> pl.Series:
    """A random number for each place in a hand and each card, equal for cards counted alike."""
    stand_ins = [as_counted(card, house) for card in CARDS]
    alike = list(map(stand_ins.index, stand_ins))
    starts = range(0, CARDS_IN_HAND * len(CARDS), len(CARDS))
    return _random_numbers().gather([start + card for start in starts for card in alike])


@cache
def _random_numbers() -> pl.Series:
    numbers = map(Random(0).getrandbits, [64] * CARDS_IN_HAND * len(CARDS))
    return pl.Series(list(numbers), dtype=pl.UInt64)


def _counted(hands: Numbered, weights: pl.Series, plain: pl.Series, cells: pl.Series) -> pl.Series:
    """A hash of each hand: the sum of its cards' weights, which is meant to overflow."""
    places = pl.lit(hands.places).clip(upper_bound=CARDS_IN_HAND - 1)
    sums = pl.lit(weights).gather(places * len(CARDS) + hands.cards).cum_sum().gather(hands.lasts)
    own = pl.col("sum") - pl.col("sum").shift(fill_value=0)
    hashed = pl.when(plain).then(own).otherwise(pl.lit(cells).hash())
    return pl.select(sum=sums).select(hashed).to_series()


def _texts(frame: pl.DataFrame, plan: Plan, side: str) -> list[pl.Series]:
    dealt = text = frame[f"{side}_cards"]
    if len(others := (~frame[f"_{side}_plain"]).arg_true()):
        read = _dealer_texts if side == "dealer" else _player_texts
        key = DEALER_FIELDS if side == "dealer" else ("player_cards", "player_total", "actions")
        lookup = Lookup[tuple[str, str]]()
        numbers = lookup.numbers(frame[others], key, on_each_row(partial(read, plan.reader), plan))
        dealt = dealt.clone().scatter(
            others, lookup.column(numbers, "dealt", itemgetter(0), pl.String)
        )
        text = text.clone().scatter(
            others, lookup.column(numbers, "text", itemgetter(1), pl.String)
        )
    return [dealt.alias(f"_{side}_dealt"), text.alias(f"_{side}_text")]


def _player_texts(reader: RowReader, cells: Cells) -> tuple[str, str]:
    # The row's other cells are left out, as rows that differ in them share this result.
    own = Cells.of(cells.line, [(f, cells[f]) for f in ("player_cards", "player_total", "actions")])
    hands, moves = reader.played(own)
    dealt = cards_text(card for hand in hands for card in hand)
    return dealt, player_text(hands, moves.totals)


def _dealer_texts(reader: RowReader, cells: Cells) -> tuple[str, str]:
    dealer = reader.dealer(cells)
    return cards_text(dealer.cards or (dealer.up,)), dealer_text(dealer)
