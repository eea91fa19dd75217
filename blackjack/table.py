"""Deal and play one round from a shoe, keeping each step in the order it happened."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from blackjack.actions import DRAWS, Action, is_free, legal_plays, refusal
from blackjack.box import Box, Hand, Ledger, settle
from blackjack.cards import Card, Cards
from blackjack.dealer import Move, checks_down_card, dealer_move, natural_ends_round
from blackjack.dealing import DEALER, deal_order, up_index
from blackjack.hand import is_natural, may_start_natural
from blackjack.house import House
from blackjack.money import ZERO, Money
from blackjack.players import Player
from blackjack.procedure import offers_early_surrender, offers_insurance
from blackjack.shoe import Shoe
from blackjack.side_bets import side_bet
from blackjack.unknown import Unknown

__all__ = [
    "DEALER", "MAX_SEATS", "Bet", "Event", "Round", "Step", "must_play_out", "needs_second_card",
    "play_round",
]  # fmt: skip

MAX_SEATS = 7


class Bet(NamedTuple):
    seat: int
    amount: Money  # in Switch, on each of the two hands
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
    free: bool = False  # the stake is a lammer


@dataclass(frozen=True, slots=True)
class Round:
    house: House
    boxes: tuple[Box, ...]  # from the dealer's left
    dealer_cards: Cards  # in the order dealt
    up: Card
    steps: tuple[Step, ...]

    @property
    def live(self) -> bool:
        """Whether the dealer had to draw: for a live hand, or for a side bet."""
        return must_play_out(self.boxes, self.house)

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
    spots = range(2 if house.switch else 1)
    seats = [_Seat(bet, [_Hand(spot) for spot in spots]) for bet in sorted(bets)]
    return _Dealing(shoe, house, player, seats).play()


@dataclass
class _Hand:
    spot: int
    cards: list[Card] = field(default_factory=list)
    actions: list[Action] = field(default_factory=list)
    double: Money = ZERO
    last_double: Money = ZERO  # after a redouble


@dataclass
class _Seat:
    bet: Bet
    hands: list[_Hand]
    insurance: Money = ZERO
    dealt: list[Card] = field(default_factory=list)  # each hand's first two, then every draw

    def box(self, house: House) -> Box:
        seat, amount, side_bets = self.bet
        hands = tuple(
            Hand(tuple(h.cards), amount, tuple(h.actions), h.double, h.spot, h.last_double)
            for h in self.hands
        )
        opening = tuple(self.dealt[: 4 if house.switch else 3])
        return Box(hands, self.insurance, side_bets, seat, opening)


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
        up = self.dealer[up_index(self.house)]
        if offers_insurance(up, self.house):
            self.offer_insurance(up)
        if checks_down_card(up, self.house):
            if offers_early_surrender(up, self.house):
                self.offer_early_surrender(up)
            self.steps.append(Step(Event.CHECK))
        if not (natural_ends_round(up, self.house) and is_natural(self.dealer)):
            for seat in self.seats:
                self.play_box(seat, up)
        boxes = tuple(seat.box(self.house) for seat in self.seats)
        self.play_dealer(boxes, up)
        return Round(self.house, boxes, tuple(self.dealer), up, tuple(self.steps))

    def give(self, event: Event, cards: list[Card], seat: int, hand: int, face_up: bool) -> None:
        cards.append(self.shoe.draw())
        self.steps.append(Step(event, seat, hand, cards[-1], face_up))

    def draw(self, seat: _Seat, index: int) -> None:
        self.give(Event.DRAW, seat.hands[index].cards, seat.bet.seat, index, True)
        seat.dealt.append(seat.hands[index].cards[-1])

    def deal(self) -> None:
        seats = {seat.bet.seat: seat for seat in self.seats}
        for place in deal_order(self.house, seats):
            to = self.dealer if place.seat == DEALER else seats[place.seat].hands[place.hand].cards
            self.give(Event.DEAL, to, place.seat, place.hand, place.face_up)
        for seat in self.seats:
            seat.dealt = [card for hand in seat.hands for card in hand.cards]

    def act(
        self, seat: _Seat, index: int, action: Action, stake: Money = ZERO, *, free: bool = False
    ) -> None:
        step = Step(Event.ACT, seat.bet.seat, index, action=action, stake=stake, free=free)
        self.steps.append(step)
        # Insurance belongs to the box, so it is not one of the hand's actions.
        if action not in (Action.INSURE, Action.DECLINE):
            seat.hands[index].actions.append(action)

    def offer_insurance(self, up: Card) -> None:
        self.steps.append(Step(Event.OFFER_INSURANCE))
        for seat in self.seats:
            cards = tuple(seat.hands[0].cards)
            offers = [
                offer
                for offer in (Action.EVEN_MONEY, Action.INSURE, Action.DECLINE)
                if not refusal(offer, cards, self.house, up=up)
            ]
            choice = self.player.choose(cards, up, offers)
            if choice is Action.INSURE:
                each = self.player.insurance_stake(seat.bet.amount, self.house)
                seat.insurance = each * len(seat.hands)
            self.act(seat, 0, choice, seat.insurance)

    def offer_early_surrender(self, up: Card) -> None:
        choices = (Action.SURRENDER, Action.DECLINE)
        for seat in self.seats:
            for index, hand in enumerate(seat.hands):
                if refusal(Action.SURRENDER, hand.cards, self.house, done=hand.actions, up=up):
                    continue
                if self.player.choose(tuple(hand.cards), up, choices) is Action.SURRENDER:
                    self.act(seat, index, Action.SURRENDER)

    def offer_switch(self, seat: _Seat, up: Card) -> None:
        one, other = seat.hands
        if one.actions or other.actions:
            return
        choices = (Action.SWITCH, Action.DECLINE)
        if self.player.choose(tuple(seat.dealt), up, choices) is Action.SWITCH:
            one.cards[1], other.cards[1] = other.cards[1], one.cards[1]
            self.act(seat, 0, Action.SWITCH)
            other.actions.append(Action.SWITCH)

    def play_box(self, seat: _Seat, up: Card) -> None:
        if self.house.switch:
            self.offer_switch(seat, up)
        index = 0
        while index < len(seat.hands):
            if not self.play_once(seat, index, up):
                index += 1

    def play_once(self, seat: _Seat, index: int, up: Card) -> bool:
        """Take one decision on a hand, and say whether there may be another."""
        hand, bet = seat.hands[index], seat.bet.amount
        if len(hand.cards) == 1:
            self.draw(seat, index)
        hands = sum(other.spot == hand.spot for other in seat.hands)
        plays = legal_plays(hand.cards, self.house, hands=hands, done=hand.actions, up=up)
        if plays == [Action.STAND]:
            return False
        action = self.player.choose(tuple(hand.cards), up, plays)
        free = bool(is_free(action, hand.cards, self.house))
        stake = bet if action is Action.SPLIT else ZERO
        if action is Action.DOUBLE:
            stake = bet if free else self.player.double_stake(bet + hand.double, self.house)
            hand.last_double = stake if hand.double else ZERO
            hand.double += stake
        self.act(seat, index, action, stake, free=free)
        if action is Action.SPLIT:
            seat.hands.insert(index + 1, _Hand(hand.spot, [hand.cards.pop()], list(hand.actions)))
        elif action in DRAWS:
            self.draw(seat, index)
        return action is not Action.STAND

    def play_dealer(self, boxes: Sequence[Box], up: Card) -> None:
        live = must_play_out(boxes, self.house)
        if not self.house.hole_card:
            if needs_second_card(boxes, up, self.house):
                self.give(Event.DRAW, self.dealer, DEALER, 0, True)
        elif not self.house.dealer_exposed:
            self.steps.append(Step(Event.REVEAL, card=self.dealer[1 - up_index(self.house)]))
        while dealer_move(self.dealer, self.house, live=live) is Move.HIT:
            self.give(Event.DRAW, self.dealer, DEALER, 0, True)


def must_play_out(boxes: Sequence[Box], house: House) -> bool:
    """Whether the dealer draws: for a live hand, or for a side bet on the dealer's own."""
    return any(box.is_live(house) for box in boxes) or any(
        side_bet(name, house).on_dealer for box in boxes for name, _ in box.side_bets
    )


def needs_second_card(boxes: Sequence[Box], up: Card, house: House) -> bool:
    """With no hole card: whether the dealer's second card would decide anything."""
    if must_play_out(boxes, house):
        return True
    return may_start_natural(up) and any(
        isinstance(settle(box, (up,), house, up), Unknown) for box in boxes
    )
