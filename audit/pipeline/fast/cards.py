"""The columns that the fast path makes from the cells of cards.

Polars handles only cells in the plain notation. Any other cell is its own key, and is read by the
row reader.
"""

from functools import partial
from operator import itemgetter

import polars as pl

from audit.checks.round_checks import dealer_text, player_text
from audit.pipeline.fast.frames import on_each_row
from audit.pipeline.fast.lookup import Lookup, distinct, hashes
from audit.pipeline.plan import Plan
from audit.reading import limits
from audit.reading.row_reader import RowReader
from audit.reading.rows import DEALER_FIELDS
from audit.reading.sheet import Cells
from blackjack.cards import BY_NAME, cards_text
from blackjack.hand import as_counted
from blackjack.house import House

_CARD = "(?:" + "|".join(name.replace("?", r"\?") for name in BY_NAME) + ")"
_PLAIN_HAND = rf"^{_CARD}(?: {_CARD}){{1,{limits.CARDS_IN_HAND - 1}}}$"


def with_cards(frame: pl.DataFrame, plan: Plan, house: House) -> pl.DataFrame:
    """Adds these columns for the player and for the dealer.

    `_player_cards_counted` is equal for cells that the engine counts alike, `_player_dealt` has
    the cards in the plain notation, and `_player_text` is what a finding shows.
    """
    player, dealer, up = pl.col("player_cards"), pl.col("dealer_cards"), pl.col("dealer_up")
    first_two = dealer.str.splitn(" ", 3).struct
    up_is_among_them = (up == "") | (up == first_two[0]) | (up == first_two[1])
    sides = {
        "player": (("player_cards",), player.str.contains(_PLAIN_HAND)),
        "dealer": (
            ("dealer_cards", "dealer_up"),
            dealer.str.contains(_PLAIN_HAND) & up_is_among_them,
        ),
    }
    # Under these habits the reader adds cards to a cell, so no cell is the hand as it stands.
    whole = not (plan.notation.up_card_apart or plan.notation.first_two_only)
    for side, (fields, looks_plain) in sides.items():
        is_plain = looks_plain & whole
        firsts, places = distinct(hashes(frame, *fields))
        own = frame[list(fields)][firsts].with_columns(is_plain.alias(f"_{side}_plain"))
        counted = (_counted(field, f"_{side}_plain", house) for field in fields)
        frame = frame.hstack(own.select(f"_{side}_plain", *counted)[places])
        frame = frame.hstack(_texts(frame, plan, side))
    return frame


def _counted(field: str, is_plain: str, house: House) -> pl.Expr:
    # With a space after each card, no card's name is found inside another's. The line break keeps
    # the result from ever equalling a cell in another notation.
    stand_ins = {f"{name} ": f"{as_counted(card, house)}\n" for name, card in BY_NAME.items()}
    counted = (pl.col(field) + " ").str.replace_many(stand_ins)
    return pl.when(is_plain).then(counted).otherwise(field).hash().alias(f"_{field}_counted")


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
