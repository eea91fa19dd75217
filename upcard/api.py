"""The engine and the audit, taking cards, actions and amounts in the hand log's notation."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING

from blackjack import box, hand
from blackjack import dealer as dealing
from blackjack.actions import Action
from blackjack.cards import card, cards
from blackjack.house import House
from blackjack.house_file import load_house
from blackjack.money import Money, money
from blackjack.side_bets import side_bet_names
from blackjack.unknown import Unknown

if TYPE_CHECKING:
    from audit.findings import Audit
    from audit.options import Options

Amount = str | int | Decimal
AnyHouse = House | str | os.PathLike[str]


def total(hand_cards: str, house: AnyHouse = "classic", *, doubled: bool = False) -> hand.Total:
    """The count of cards such as `"AS 6H"`, with `points`, `soft` and `bust`.

    The house matters only for a doubled hand, where some count an ace as 1.
    """
    if not doubled:
        return hand.total(cards(hand_cards))
    return hand.hand_total(cards(hand_cards), house_of(house), doubled=True)


def dealer_move(
    dealer_cards: str, house: AnyHouse = "classic", *, live: bool = True
) -> dealing.Move:
    """`"hit"` or `"stand"`. `live` is false when no hand or side bet needs the dealer to draw."""
    return dealing.dealer_move(cards(dealer_cards), house_of(house), live=live)


def settle(
    hands: str | Sequence[str | Sequence[str]],
    *,
    dealer: str,
    bet: Amount,
    actions: str | Sequence[str | Sequence[str]] = "",
    up: str = "?",
    double: Amount = 0,
    insurance: Amount = 0,
    side_bets: Mapping[str, Amount] | None = None,
    house: AnyHouse = "classic",
    free: Amount | Sequence[Amount] | None = None,
) -> box.Ledger | Unknown:
    """Settle one box. For a split, give a list of hands and a list of their actions.

    In Switch the list is the player's two hands, and a hand that was split is a list within it.
    `free` is how much of each hand's stakes was lammers, where that was not all that is free.
    The money follows what happened: whether each move was legal is the audit's question.
    """
    rules = house_of(house)
    held = _flat([hands] if isinstance(hands, str) else hands)
    moves = [actions] * len(held) if isinstance(actions, str) else _flat(actions)
    if not held or len(moves) != len(held) or any(len(cards(one)) < 2 for one in held):
        raise ValueError("each hand needs at least two cards, and its own actions")
    frees = [free] * len(held) if free is None or isinstance(free, Amount) else list(free)
    if len(frees) != len(held):
        raise ValueError("give free= as one amount for each hand")
    for name in (side_bets or {}).keys() - side_bet_names(rules):
        raise ValueError(f"{name!r} is no side bet; there are {', '.join(side_bet_names(rules))}")
    made = [tuple(map(Action, "".join(letters.upper().split()))) for letters in moves]
    played = [
        box.Hand(
            cards(one),
            _stake(bet),
            own,
            _stake(double if Action.DOUBLE in own or len(held) == 1 else 0),
            spot,
            free=None if lammers is None else _stake(lammers),
        )
        for one, own, spot, lammers in zip(
            held, made, _spots(hands, made, rules), frees, strict=True
        )
    ]
    if any(Action.INSURE in one.actions for one in played) and not money(insurance):
        raise ValueError("give the insurance stake as insurance=")
    stakes = tuple((name, _stake(stake)) for name, stake in (side_bets or {}).items())
    whole = box.Box(tuple(played), _stake(insurance), stakes)
    return box.settle(whole, cards(dealer), rules, card(up))


def side_bet_edge(name: str, house: AnyHouse = "classic") -> Fraction | Unknown:
    """The exact share of each stake that the house keeps, with its decks and its odds."""
    from blackjack.side_bets.edges import house_edge

    if name not in side_bet_names(rules := house_of(house)):
        raise ValueError(f"{name!r} is no side bet; there are {', '.join(side_bet_names(rules))}")
    return house_edge(name, rules)


def audit_file(
    path: str | os.PathLike[str],
    house: AnyHouse = "classic",
    *,
    layout: str | os.PathLike[str] | None = None,
    strict: bool = False,
) -> Audit:
    """Audit a log. Raises `UpcardError`, or `SettingsError` for a bad house or layout."""
    from audit.run import run_audit

    rules = house_of(house)
    return run_audit([os.fspath(path)], rules, audit_options(rules, layout, strict))


def audit_options(house: House, layout: str | os.PathLike[str] | None, strict: bool) -> Options:
    from audit.options import Options
    from audit.reading.layout import Layout, load_layout

    return Options(layout=load_layout(Path(layout), house) if layout else Layout(), strict=strict)


def house_of(house: AnyHouse) -> House:
    return house if isinstance(house, House) else load_house(house)


def _flat(items: Sequence[str | Sequence[str]]) -> list[str]:
    return [one for item in items for one in ([item] if isinstance(item, str) else item)]


def _spots(
    hands: str | Sequence[str | Sequence[str]], made: Sequence[tuple[Action, ...]], house: House
) -> list[int]:
    """For each hand, which of a Switch player's two bets it belongs to."""
    if not house.switch or isinstance(hands, str):
        return [0] * len(made)
    split = [Action.SPLIT in actions for actions in made]
    if all(isinstance(one, str) for one in hands) and any(split):
        if split.count(False) == 1 and not (split[0] and split[-1]):
            return [int(one != split[0]) for one in split]
        if all(split) and len(split) < 4:
            return [0] * len(made)
    if len(hands) > 2:
        raise ValueError("in Switch give two hands, and a hand that was split as a list of its own")
    return [spot for spot, one in enumerate(hands) for _ in _flat([one])]


def _stake(amount: Amount) -> Money:
    if (stake := money(amount)) < 0:
        raise ValueError(f"a stake cannot be negative: {stake}")
    return stake
