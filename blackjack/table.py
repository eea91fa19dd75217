"""Deal and play one round from a shoe, keeping each step in the order it happened."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from blackjack.actions import Action, legal_plays, refusal, surrenders_early
from blackjack.box import Box, Hand, Ledger, settle
from blackjack.cards import Card, Cards
from blackjack.dealer import Move, checks_down_card, dealer_move
from blackjack.hand import is_natural, may_start_natural, standing
from blackjack.house import House
from blackjack.money import ZERO, Money
from blackjack.players import Player
from blackjack.settlement import is_live
from blackjack.shoe import Shoe
from blackjack.unknown import Unknown

DEALER = 0  # the dealer's place in a step; seat 1 is on the dealer's left
MAX_SEATS = 7


class Bet(NamedTuple):
    seat: int
    amount: Money
    side_bets: tuple[tuple[str, Money], ...] = ()


class Event(StrEnum):
    DEAL = "deal"  # one of the first two cards
    OFFER_INSURANCE = "offer insurance"
    ACT = "act"  # a player's choice, with its stake if it has one
    CHECK = "check"  # the dealer looks at the down card
    DRAW = "draw"  # any later card, a player's or the dealer's
    REVEAL = "reveal"  # the down card is turned over


class Step(NamedTuple):
    event: Event
    seat: int = DEALER
    hand: int = 0  # which of the box's hands; a split puts its new hand right after this one
    card: Card | None = None
    face_up: bool = True
    action: Action | None = None
    stake: Money = ZERO


@dataclass(frozen=True, slots=True)
class Round:
    house: House
    boxes: tuple[Box, ...]  # from the dealer's left
    dealer_cards: Cards  # in the order dealt
    up: Card
    steps: tuple[Step, ...]

    @property
    def live(self) -> bool:
        return any(hand.is_live(self.house) for box in self.boxes for hand in box.hands)

    @property
    def settling_order(self) -> tuple[Box, ...]:
        """From the dealer's right to left."""
        return self.boxes[::-1]

    def ledger(self, box: Box) -> Ledger:
        ledger = settle(box, self.dealer_cards, self.house, self.up)
        if isinstance(ledger, Unknown):
            raise ValueError(f"the round cannot be settled: {ledger.reason}")
        return ledger


def play_round(shoe: Shoe, house: House, bets: Sequence[Bet], player: Player) -> Round:
    shoe.clear_table()
    return _Dealing(shoe, house, player, [_Seat(bet) for bet in sorted(bets)]).play()


@dataclass
class _Hand:
    cards: list[Card] = field(default_factory=list)
    actions: list[Action] = field(default_factory=list)
    double: Money = ZERO

    @property
    def surrendered(self) -> bool:
        return Action.SURRENDER in self.actions


@dataclass
class _Seat:
    bet: Bet
    hands: list[_Hand] = field(default_factory=lambda: [_Hand()])
    insurance: Money = ZERO
    first_two: Cards = ()

    def box(self) -> Box:
        hands = (
            Hand(tuple(h.cards), self.bet.amount, tuple(h.actions), h.double) for h in self.hands
        )
        return Box(tuple(hands), self.insurance, self.bet.side_bets, self.first_two, self.bet.seat)


@dataclass
class _Dealing:
    shoe: Shoe
    house: House
    player: Player
    seats: list[_Seat]
    dealer: list[Card] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)

    def play(self) -> Round:
        self.deal()
        up = self.dealer[-1]
        if up.is_ace:
            self.offer_insurance(up)
        checks = checks_down_card(up, self.house)
        if checks:
            if surrenders_early(self.house, up.is_ace):
                self.offer_early_surrender(up)
            self.steps.append(Step(Event.CHECK))
        if not (checks and is_natural(self.dealer)):
            for seat in self.seats:
                self.play_box(seat, up)
        self.play_dealer(up)
        boxes = tuple(seat.box() for seat in self.seats)
        return Round(self.house, boxes, tuple(self.dealer), up, tuple(self.steps))

    def give(self, event: Event, cards: list[Card], seat: int, hand: int, face_up: bool) -> None:
        cards.append(self.shoe.draw())
        self.steps.append(Step(event, seat, hand, cards[-1], face_up))

    def deal(self) -> None:
        for first in (True, False):
            for seat in self.seats:
                face_up = self.house.deal == "face-up"
                self.give(Event.DEAL, seat.hands[0].cards, seat.bet.seat, 0, face_up)
            if first or self.house.hole_card:
                self.give(Event.DEAL, self.dealer, DEALER, 0, not (first and self.house.hole_card))
        for seat in self.seats:
            seat.first_two = tuple(seat.hands[0].cards)

    def act(self, seat: _Seat, index: int, action: Action, stake: Money = ZERO) -> None:
        self.steps.append(Step(Event.ACT, seat.bet.seat, index, action=action, stake=stake))
        # Insurance belongs to the box, so it is not one of the hand's actions.
        if action not in (Action.INSURE, Action.DECLINE):
            seat.hands[index].actions.append(action)

    def offer_insurance(self, up: Card) -> None:
        self.steps.append(Step(Event.OFFER_INSURANCE))
        for seat in self.seats:
            offers = [
                offer
                for offer in (Action.EVEN_MONEY, Action.INSURE, Action.DECLINE)
                if not refusal(offer, seat.first_two, self.house, ace_up=True)
            ]
            choice = self.player.choose(seat.first_two, up, offers)
            if choice is Action.INSURE:
                seat.insurance = self.player.insurance_stake(seat.bet.amount, self.house)
            self.act(seat, 0, choice, seat.insurance)

    def offer_early_surrender(self, up: Card) -> None:
        choices = (Action.SURRENDER, Action.DECLINE)
        for seat in self.seats:
            if refusal(Action.SURRENDER, seat.first_two, self.house, ace_up=up.is_ace):
                continue
            if self.player.choose(seat.first_two, up, choices) is Action.SURRENDER:
                self.act(seat, 0, Action.SURRENDER)

    def play_box(self, seat: _Seat, up: Card) -> None:
        index = 0
        while index < len(seat.hands):
            if seat.hands[index].surrendered or not self.play_once(seat, index, up):
                index += 1

    def play_once(self, seat: _Seat, index: int, up: Card) -> bool:
        """Take one decision on a hand, and say whether the hand goes on."""
        hand, number = seat.hands[index], seat.bet.seat
        if len(hand.cards) == 1:
            self.give(Event.DRAW, hand.cards, number, index, True)
        plays = legal_plays(hand.cards, self.house, hands=len(seat.hands), ace_up=up.is_ace)
        if plays == [Action.STAND]:
            return False
        action = self.player.choose(tuple(hand.cards), up, plays)
        if action is Action.DOUBLE:
            hand.double = self.player.double_stake(seat.bet.amount, self.house)
        self.act(seat, index, action, seat.bet.amount if action is Action.SPLIT else hand.double)
        if action is Action.SPLIT:
            seat.hands.insert(index + 1, _Hand([hand.cards.pop()], list(hand.actions)))
        elif action in (Action.HIT, Action.DOUBLE):
            self.give(Event.DRAW, hand.cards, number, index, True)
        return action in (Action.HIT, Action.SPLIT)

    def play_dealer(self, up: Card) -> None:
        live = any(
            is_live(standing(hand.cards, split=len(seat.hands) > 1), surrendered=hand.surrendered)
            for seat in self.seats
            for hand in seat.hands
        )
        if self.house.hole_card:
            self.steps.append(Step(Event.REVEAL, card=self.dealer[0]))
        elif needs_second_card([seat.box() for seat in self.seats], up, self.house):
            self.give(Event.DRAW, self.dealer, DEALER, 0, True)
        while dealer_move(self.dealer, self.house, live=live) is Move.HIT:
            self.give(Event.DRAW, self.dealer, DEALER, 0, True)


def needs_second_card(boxes: Sequence[Box], up: Card, house: House) -> bool:
    """With no hole card: whether the dealer's second card would decide anything."""
    if any(hand.is_live(house) for box in boxes for hand in box.hands):
        return True
    return may_start_natural(up) and any(
        isinstance(settle(box, (up,), house, up), Unknown) for box in boxes
    )
