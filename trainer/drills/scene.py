"""What lies on the felt, as plain data, and the same in the hand log's fields."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from string import ascii_lowercase
from typing import Any

from blackjack.actions import Action
from blackjack.box import Box, Hand
from blackjack.cards import UNSEEN, Card, Cards, card, cards, cards_text
from blackjack.floor.tokes import TOKE
from blackjack.house import House
from blackjack.money import ZERO, Money, money
from blackjack.settlement import HAND, INSURANCE
from blackjack.side_bets import built_in_side_bets
from blackjack.table import DEALER

Stack = tuple[Money, ...]  # chips, from the bottom up
_TITLES = {INSURANCE: "Insurance", TOKE: "Toke"}


@dataclass(frozen=True)
class SceneHand:
    cards: Cards = ()  # UNSEEN is a card face down
    bet: Money = ZERO  # no chips are drawn for zero
    double: Money = ZERO
    actions: tuple[Action, ...] = ()
    net: Money | None = None  # what the dealer did, rightly or not; None until it is settled
    caption: str = ""
    spot: int = 0  # in Switch, 1 for the player's second hand and the hands split from it
    free_bet: bool = False  # the bet is a lammer, as on the later hands of a free split
    free_double: Money = ZERO  # how much of `double` is a lammer

    @property
    def label(self) -> str:
        """What the cards and chips do not show."""
        if self.caption:
            return self.caption
        doubles = self.actions.count(Action.DOUBLE)
        labels = {
            "switched": Action.SWITCH in self.actions,
            f"{doubles} doubles": doubles > 1,
            "rescue" if doubles else "surrender": Action.SURRENDER in self.actions,
            "even money": Action.EVEN_MONEY in self.actions,
        }
        return ", ".join(label for label, applies in labels.items() if applies)

    @property
    def result(self) -> str:
        """What the dealer did. On lammers alone no money moves, for a loss as for a push."""
        on_lammers = self.free_bet and not self.own_double
        return "no money" if on_lammers and self.net == 0 else net_words(self.net)

    def on_lammers(self, free: Money, *, free_bet: bool) -> SceneHand:
        """`free` is how much of the bet and the double is lammers."""
        return replace(self, free_bet=free_bet, free_double=free - self.bet if free_bet else free)

    @property
    def own_bet(self) -> Money:
        return ZERO if self.free_bet else self.bet

    @property
    def own_double(self) -> Money:
        return self.double - self.free_double

    @property
    def free(self) -> Money:
        """How much of the stakes is lammers."""
        return self.bet - self.own_bet + self.free_double


@dataclass(frozen=True)
class Wager:
    """Insurance, a side bet or a toke."""

    name: str
    stake: Money
    net: Money | None = None
    own_title: str = ""  # of a side bet that the house file defines

    @classmethod
    def on(cls, name: str, stake: Money, house: House) -> Wager:
        own = (bet.title for bet in house.own_side_bets if bet.name == name)
        return cls(name, stake, own_title=next(own, ""))

    @property
    def title(self) -> str:
        return self.own_title or wager_title(self.name)


@dataclass(frozen=True)
class Seat:
    number: int  # 1 is on the dealer's left
    hands: tuple[SceneHand, ...]  # more than one after a split, and in Switch
    wagers: tuple[Wager, ...] = ()

    def wager(self, name: str) -> Wager:
        return next(wager for wager in self.wagers if wager.name == name)

    def split_with(self, index: int) -> list[int]:
        """The places of the hands that one bet has become, this hand's among them."""
        return [at for at, hand in enumerate(self.hands) if hand.spot == self.hands[index].spot]

    def hand_name(self, index: int) -> str:
        """`1`, `2` and so on. In Switch the hands of a split are `1a` and `1b`."""
        if not self.hands[-1].spot:
            return str(index + 1)
        split, number = self.split_with(index), self.hands[index].spot + 1
        return f"{number}{ascii_lowercase[split.index(index)]}" if split[1:] else str(number)


@dataclass(frozen=True)
class Scene:
    dealer: Cards = ()  # in the order dealt
    seats: tuple[Seat, ...] = ()
    up: Card = UNSEEN
    turn: int | None = None  # the seat to mark, or DEALER
    turn_hand: int = 0
    turn_wager: str | None = None  # the wager asked about, where it is not the hand
    stacks: tuple[Stack, ...] = ()  # loose chips in the middle, to be drawn chip by chip
    dealer_caption: str = ""
    caption: str = ""  # a line about the whole table
    notes: tuple[Money, ...] = ()  # banknotes spread in the middle
    chips_only: bool = False  # each stake is drawn as its `tidy_chips`, with no number anywhere

    @property
    def all_cards(self) -> Cards:
        held = (one for seat in self.seats for hand in seat.hands for one in hand.cards)
        return (*self.dealer, *held)

    def stakes(self, number: int | None = None) -> list[Money]:
        """Every stake that is in chips, on the table or on one seat."""
        seats = [seat for seat in self.seats if number in (None, seat.number)]
        hands = [hand for seat in seats for hand in seat.hands]
        own = [stake for hand in hands for stake in (hand.own_bet, hand.own_double)]
        return [*filter(None, own), *(wager.stake for seat in seats for wager in seat.wagers)]

    def seat(self, number: int) -> Seat:
        return next(seat for seat in self.seats if seat.number == number)

    def with_seat(self, new: Seat) -> Scene:
        seats = tuple(new if seat.number == new.number else seat for seat in self.seats)
        return replace(self, seats=seats)

    def with_hand(self, number: int, index: int, **changes: Any) -> Scene:
        seat = self.seat(number)
        hands = list(seat.hands)
        hands[index] = replace(hands[index], **changes)
        return self.with_seat(replace(seat, hands=tuple(hands)))

    def with_net(self, number: int, index: int, wager: str, net: Money) -> Scene:
        """The scene with one wager settled. `index` says which hand, where the wager is one."""
        if wager == HAND:
            return self.with_hand(number, index, net=net)
        seat = self.seat(number)
        wagers = tuple(replace(one, net=net) if one.name == wager else one for one in seat.wagers)
        return self.with_seat(replace(seat, wagers=wagers))

    def marking(self, number: int | None, index: int = 0, wager: str = HAND) -> Scene:
        if wager == HAND:
            return replace(self, turn=number, turn_hand=index, turn_wager=None)
        return replace(self, turn=number, turn_hand=0, turn_wager=wager)


def wager_title(name: str) -> str:
    """Where no house is at hand, a casino's own side bet goes by its name."""
    bets = built_in_side_bets()
    return _TITLES.get(name) or (bets[name].title if name in bets else name.replace("_", " "))


def net_words(net: Money | None) -> str:
    """What the dealer did with a wager: `paid 15`, `took 10` or `push`."""
    if net is None:
        return ""
    return f"{'paid' if net > 0 else 'took'} {abs(net).short}" if net else "push"


def seat_of(box: Box, house: House) -> Seat:
    """A played box, face up and not yet settled, with a lammer for each free stake."""
    hands = []
    for hand, (stake, *_) in zip(box.hands, box.stakes(house), strict=True):
        shown = SceneHand(hand.cards, hand.bet, hand.double, hand.actions, spot=hand.spot)
        hands.append(shown.on_lammers(stake.free, free_bet=stake.free_bet))
    stakes = ((INSURANCE, box.insurance), *box.side_bets)
    wagers = tuple(Wager.on(name, stake, house) for name, stake in stakes if stake)
    return Seat(box.seat, tuple(hands), wagers)


def box_of(seat: Seat, *, lammers_shown: bool = True) -> Box:
    """What the engine settles. Without `lammers_shown`, it decides which stakes are free."""
    stakes = {wager.name: wager.stake for wager in seat.wagers if wager.name != TOKE}
    hands = tuple(
        Hand(
            hand.cards,
            hand.bet,
            hand.actions,
            hand.double,
            hand.spot,
            free=hand.free if lammers_shown else None,
        )
        for hand in seat.hands
    )
    return Box(hands, stakes.pop(INSURANCE, ZERO), tuple(stakes.items()), seat=seat.number)


def scene_fields(scene: Scene) -> dict[str, object]:
    """The hand in turn as a row of a hand log; `rows` has every hand, where there are several."""
    rows = {(seat.number, index): row for seat in scene.seats for index, row in _rows(seat)}
    only = next(iter(rows.values())) if len(rows) == 1 else {}
    fields: dict[str, object] = {
        **rows.get((scene.turn or DEALER, scene.turn_hand), only),
        "dealer_cards": cards_text(scene.dealer),
        "dealer_up": "" if scene.up is UNSEEN else str(scene.up),
        "wager": scene.turn_wager,
        "chips": [" ".join(chip.short for chip in stack) for stack in scene.stacks],
        "cash": " ".join(note.short for note in scene.notes),
        "note": scene.caption,
        "rows": list(rows.values()) if len(rows) > 1 else None,
    }
    return {name: value for name, value in fields.items() if value}


def _rows(seat: Seat) -> Iterator[tuple[int, dict[str, str]]]:
    for index, hand in enumerate(seat.hands):
        row = {
            "seat": str(seat.number),
            "hand": str(index + 1),
            "player_cards": cards_text(hand.cards),
            "actions": " ".join(hand.actions),
            "bet": str(hand.bet or ""),
            "double": str(hand.double or ""),
            "spot": str(hand.spot or ""),
            "free_bet": str(hand.bet) if hand.free_bet else "",
            "free_double": str(hand.free_double or ""),
            "net": "" if hand.net is None else str(hand.net),
        }
        for wager in () if index else seat.wagers:
            row[wager.name] = str(wager.stake)
            row[f"{wager.name}_net"] = "" if wager.net is None else str(wager.net)
            row[f"{wager.name}_title"] = wager.own_title
        yield index, {name: value for name, value in row.items() if value}


def scene_from_fields(fields: Mapping[str, Any]) -> Scene:
    """The inverse of `scene_fields`. Fields that cannot be read give an empty table."""
    try:
        return _scene(fields)
    except (ValueError, TypeError, AttributeError):
        # A stored question may have come in someone else's export.
        return Scene(caption="This question cannot be shown.")


def _scene(fields: Mapping[str, Any]) -> Scene:
    has_hand = "player_cards" in fields or "bet" in fields
    rows = fields.get("rows") or [fields] * has_hand
    by_seat = groupby(rows, key=lambda row: int(row.get("seat", 1)))
    return Scene(
        cards(fields.get("dealer_cards", "")),
        tuple(_seat(number, list(own)) for number, own in by_seat),
        card(fields.get("dealer_up", "?")),
        turn=int(fields["seat"]) if "seat" in fields else None,
        turn_hand=int(fields.get("hand", 1)) - 1,
        turn_wager=fields.get("wager"),
        stacks=tuple(tuple(map(money, stack.split())) for stack in fields.get("chips", ())),
        caption=str(fields.get("note", "")),
        notes=tuple(map(money, fields.get("cash", "").split())),
    )


def _seat(number: int, rows: Sequence[Mapping[str, Any]]) -> Seat:
    hands = (
        SceneHand(
            cards(row.get("player_cards", "")),
            money(row.get("bet", 0)),
            money(row.get("double", 0)),
            tuple(map(Action, row.get("actions", "").split())),
            _net(row, "net"),
            spot=int("spot" in row),
            free_bet="free_bet" in row,
            free_double=money(row.get("free_double", 0)),
        )
        for row in rows
    )
    first = rows[0]
    known = {*_TITLES, *built_in_side_bets()}
    wagers = (
        Wager(name, money(stake), _net(first, f"{name}_net"), str(first.get(f"{name}_title", "")))
        for name, stake in first.items()
        if name in known or f"{name}_title" in first
    )
    return Seat(number, tuple(hands), tuple(wagers))


def _net(row: Mapping[str, Any], name: str) -> Money | None:
    return money(row[name]) if name in row else None
