"""The engine and the audit, taking cards, actions and amounts in the hand log's notation."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING

from blackjack import box, hand
from blackjack import dealer as dealing
from blackjack.actions import Action
from blackjack.cards import card, cards
from blackjack.house import House
from blackjack.house_file import load_house
from blackjack.money import Money, money
from blackjack.side_bets import SIDE_BETS
from blackjack.unknown import Unknown

if TYPE_CHECKING:
    from audit.findings import Audit

Amount = str | int | Decimal
AnyHouse = House | str | os.PathLike[str]


def total(hand_cards: str) -> hand.Total:
    """The count of cards such as `"AS 6H"`, with `points`, `soft` and `bust`."""
    return hand.total(cards(hand_cards))


def dealer_move(
    dealer_cards: str, house: AnyHouse = "classic", *, live: bool = True
) -> dealing.Move:
    """`"hit"` or `"stand"`. `live` is false when every hand is bust, surrendered or a natural."""
    return dealing.dealer_move(cards(dealer_cards), _house(house), live=live)


def settle(
    hands: str | Sequence[str],
    *,
    dealer: str,
    bet: Amount,
    actions: str | Sequence[str] = "",
    up: str = "?",
    double: Amount = 0,
    insurance: Amount = 0,
    side_bets: Mapping[str, Amount] | None = None,
    house: AnyHouse = "classic",
) -> box.Ledger | Unknown:
    """Settle one box. For a split, give a list of hands and a list of their actions.

    The money follows what happened: whether each move was legal is the audit's question.
    """
    held = [hands] if isinstance(hands, str) else list(hands)
    moves = [actions] * len(held) if isinstance(actions, str) else list(actions)
    if not held or len(moves) != len(held) or any(len(cards(one)) < 2 for one in held):
        raise ValueError("each hand needs at least two cards, and its own actions")
    for name in (side_bets or {}).keys() - SIDE_BETS.keys():
        raise ValueError(f"{name!r} is no side bet; there are {', '.join(SIDE_BETS)}")
    played = []
    for one, letters in zip(held, moves, strict=True):
        made = tuple(map(Action, "".join(letters.upper().split())))
        added = _stake(double if Action.DOUBLE in made or len(held) == 1 else 0)
        played.append(box.Hand(cards(one), _stake(bet), made, added))
    if any(Action.INSURE in one.actions for one in played) and not money(insurance):
        raise ValueError("give the insurance stake as insurance=")
    stakes = tuple((name, _stake(stake)) for name, stake in (side_bets or {}).items())
    whole = box.Box(tuple(played), _stake(insurance), stakes)
    return box.settle(whole, cards(dealer), _house(house), card(up))


def audit_file(
    path: str | os.PathLike[str],
    house: AnyHouse = "classic",
    *,
    layout: str | os.PathLike[str] | None = None,
    strict: bool = False,
) -> Audit:
    """Audit a log. Raises `UpcardError`, or `SettingsError` for a bad house or layout."""
    from audit.options import Options
    from audit.reading.layout import Layout, load_layout
    from audit.run import run_audit

    options = Options(layout=load_layout(Path(layout)) if layout else Layout(), strict=strict)
    return run_audit([os.fspath(path)], _house(house), options)


def _house(house: AnyHouse) -> House:
    return house if isinstance(house, House) else load_house(house)


def _stake(amount: Amount) -> Money:
    if (stake := money(amount)) < 0:
        raise ValueError(f"a stake cannot be negative: {stake}")
    return stake
