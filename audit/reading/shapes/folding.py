"""Playing one round's events out on a table: each seat's bets, hands and payouts."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from audit.reading.amount_cells import Mark, read_amount
from audit.reading.cells import CellError, FileRefused
from audit.reading.kind_cells import Wager
from audit.reading.layout import EventKind
from audit.reading.origins import Did, Step
from audit.reading.shapes.event_box import EventBox, EventHand
from audit.reading.shapes.event_seats import with_seats
from audit.reading.shapes.events import DEALERS_SEAT, Event
from audit.reading.shapes.open_rounds import OpenRound
from blackjack.actions import Action
from blackjack.cards import UNSEEN, Card
from blackjack.house import House
from blackjack.settlement import HAND

_MOVE_OF = {Wager.DOUBLE: Action.DOUBLE, Wager.SPLIT: Action.SPLIT, Wager.INSURANCE: Action.INSURE}
ON_THE_HAND = ("", Wager.MAIN, Wager.DOUBLE, Wager.SPLIT, Wager.BEHIND, Wager.TOKE)


@dataclass
class Bettor:
    """One person's money at a seat."""

    player: str
    kind: str
    bets: dict[str, list[Event]] = field(default_factory=dict)  # by wager
    payouts: list[Event] = field(default_factory=list)
    adjustments: list[Event] = field(default_factory=list)


@dataclass
class Seat:
    box: EventBox
    bettors: list[Bettor] = field(default_factory=list)
    insurance: str | None = None  # blank where it was taken for no stated amount
    is_void: bool = False
    has_lost_moves: bool = False  # it made a decision that cannot be read
    last_line: int = 0


class Fold:
    """Takes the round's events in order. `doubt` says why some of them may be missing."""

    def __init__(
        self, round_: OpenRound, events: Sequence[Event], house: House, mark: Mark | None
    ) -> None:
        self.round, self.house, self._mark = round_, house, mark
        self.events = events = with_seats(events)
        self.seats: dict[str, Seat] = {}
        self.dealer: list[Card] = []
        self.dealer_text = ""
        self.down: int | None = None  # which of the dealer's cards
        self.steps: list[tuple[Step, EventHand | None]] = []
        self._dealing = self._played = self.is_void = False
        self.in_order = True
        self.doubt: str | None = None
        for at, event in enumerate(events):
            self._take(at, event)

    @property
    def is_settled(self) -> bool:
        """Whether every wager has had its payout."""
        return (
            bool(self.seats)
            and all(
                seat.is_void or self.is_void or all(self.is_paid(seat, one) for one in seat.bettors)
                for seat in self.seats.values()
            )
            and all(seat.bettors for seat in self.seats.values())
        )

    def is_paid(self, seat: Seat, bettor: Bettor) -> bool:
        wagers = {event.wager for event in bettor.payouts}
        for_hands = [event for event in bettor.payouts if event.wager in ON_THE_HAND]
        by_hand = any(event.hand for event in for_hands)
        others = {*bettor.bets, *([Wager.INSURANCE] if seat.insurance is not None else [])}
        return len(for_hands) >= (len(seat.box.hands) if by_hand or seat.box.is_split else 1) and (
            others - {HAND} <= wagers
        )

    def _take(self, at: int, event: Event) -> None:
        kind = event.kind
        if kind is None:
            if event.cards or event.amount:
                self.doubt = f"the round has an event, '{event.word[:40]}', that is not known"
        elif event.seat == DEALERS_SEAT:
            self._for_dealer(event)
        elif kind is EventKind.VOID and not event.seat:
            self.is_void = True
        elif event.seat:
            self._for_seat(at, event, self._seat(at, event))
        elif kind is EventKind.PAYOUT and event.amount.strip("0.,"):
            self.doubt = "a payout does not say which seat it is for"

    def _seat(self, at: int, event: Event) -> Seat:
        if event.seat not in self.seats:
            own = [one for one in self.events[at:] if one.seat == event.seat]
            split = next((n for n, one in enumerate(own) if _move(one) is Action.SPLIT), len(own))
            box = EventBox(2 if self.house.switch else 1, {one.hand for one in own[split + 1 :]})
            self.seats[event.seat] = Seat(box)
        self.seats[event.seat].last_line = event.line
        return self.seats[event.seat]

    def _for_seat(self, at: int, event: Event, seat: Seat) -> None:
        kind = event.kind
        if kind is EventKind.CARD or kind is EventKind.REVEAL:
            if event.action is Action.DOUBLE and all(hand.owed < 1 for hand in seat.box.hands):
                self._decide(event, seat, Action.DOUBLE)  # the card's own event says why it came
            self._deal(event, seat)
        elif kind is EventKind.DECISION:
            self._decide(event, seat, event.action)
            self._deal(event, seat)
        elif kind is EventKind.BET:
            self._bet(at, event, seat)
        elif kind is EventKind.WITHDRAWAL:
            self._withdraw(event, seat)
        elif kind is EventKind.PAYOUT:
            self._bettor(event, seat).payouts.append(event)
        elif kind is EventKind.ADJUSTMENT:
            self._bettor(event, seat).adjustments.append(event)
        elif kind is EventKind.VOID:
            seat.is_void = True

    def _deal(self, event: Event, seat: Seat) -> None:
        if isinstance(event.cards, str):
            hand = seat.box.card(event, UNSEEN)
            hand.unreadable = event.cards
            self._step(Step(Did.CARD, event.line, event.seat), hand)
            return
        # An event that gives several cards does not say what was dealt between them.
        self.in_order = self.in_order and len(event.cards) < 2
        for card in event.cards:
            if event.kind is not EventKind.REVEAL:
                step = Step(Did.CARD, event.line, event.seat, card=card)
                self._step(step, seat.box.card(event, card))
            elif seat.box.reveal(event, card):
                self._show(event.seat, card)

    def _step(self, step: Step, hand: EventHand | None = None) -> None:
        self._dealing = self._dealing or step.did is Did.CARD
        self.steps.append((step, hand))

    def _show(self, seat: str | None, card: Card) -> None:
        for at, (step, hand) in enumerate(self.steps):
            if step.did is Did.CARD and step.seat == seat and step.card is UNSEEN:
                self.steps[at] = step._replace(card=card), hand
                return

    def _for_dealer(self, event: Event) -> None:
        if event.kind is EventKind.VOID:
            self.is_void = True
        if event.kind not in (EventKind.CARD, EventKind.REVEAL, EventKind.DECISION):
            return
        dealer, cards = self.dealer, event.cards
        if isinstance(cards, str):
            self.dealer_text, cards = cards, (UNSEEN,)
        elif len(cards) > 1:
            self.in_order = self.in_order and event.kind is EventKind.REVEAL
            if dealer and all(card in cards or card is UNSEEN for card in dealer):
                cards = _without(cards, dealer)  # the whole hand again
        for card in cards:
            shows = event.kind is EventKind.REVEAL
            if UNSEEN in dealer[:2] and (shows or len(dealer) > 1) and not self.dealer_text:
                self.down = dealer.index(UNSEEN)
                dealer[self.down] = card
                self._show(None, card)
            elif not shows or (len(dealer) < 2 and card is not UNSEEN):
                if len(dealer) < 2 and (event.face_down or shows or self._played or card is UNSEEN):
                    self.down = len(dealer)
                dealer.append(card)
                self._step(Step(Did.CARD, event.line, None, card=card))
            elif card in dealer[:2] and dealer[0] is not dealer[-1] and len(cards) == 1:
                self.down = dealer.index(card)

    def _decide(self, event: Event, seat: Seat, action: Action | None) -> None:
        if action is None:
            seat.has_lost_moves = True
        elif action is Action.INSURE:
            if event.amount and not self.money(event.amount):
                return
            seat.insurance = unsigned(event.amount) or seat.insurance or ""
            self._step(Step(Did.DECISION, event.line, event.seat, action=action))
        elif action is not Action.DECLINE:
            hand = seat.box.decide(event, action)
            self._played = True
            if action is Action.DOUBLE and self.money(event.amount):
                hand.doubles.append(unsigned(event.amount))
            self._step(Step(Did.DECISION, event.line, event.seat, action=action), hand)

    def _bet(self, at: int, event: Event, seat: Seat) -> None:
        beside = [
            one.action
            for one in self._beside(at)
            if one.kind is EventKind.DECISION and one.action in _MOVE_OF.values()
        ]
        move = _move(event)
        if move is None and self._dealing and event.wager == Wager.MAIN and beside:
            move = beside[0]
        if move is None:
            bets = self._bettor(event, seat).bets.setdefault(_wager(event), [])
            if not (bets and (event.restates or self._dealing) and self._same(bets[-1], event)):
                bets.append(event)
                self._step(Step(Did.BET, event.line, event.seat, wager=_wager(event)))
        elif move not in beside or move is Action.INSURE:
            self._decide(event, seat, move)
        elif move is Action.DOUBLE:
            doubled = [hand for hand in seat.box.hands if hand.actions[-1:] == [Action.DOUBLE]]
            for hand in doubled[-1:]:
                hand.doubles = hand.doubles or [unsigned(event.amount)]

    def _beside(self, at: int) -> list[Event]:
        """The same seat's events just before and after, or past the one card of a double."""
        seat = self.events[at].seat
        before = [one for one in self.events[max(at - 4, 0) : at] if one.seat == seat][-2:]
        if before and before[-1].kind is not EventKind.CARD:
            before = before[-1:]
        return [*before, *[one for one in self.events[at + 1 : at + 4] if one.seat == seat][:1]]

    def _same(self, one: Event, other: Event) -> bool:
        return self.money(one.amount) == self.money(other.amount)

    def _withdraw(self, event: Event, seat: Seat) -> None:
        wager, bets = _wager(event), self._bettor(event, seat).bets
        if not self._dealing:
            bets.pop(wager, None)
            own = (Did.BET, event.seat, wager)
            self.steps = [s for s in self.steps if (s[0].did, s[0].seat, s[0].wager) != own]
        elif re.search(r"(?i)void|cancel", event.word):
            seat.is_void = seat.is_void or wager == HAND
            bets.pop(wager, None)
        elif wager in bets:
            bets[wager].append(event._replace(amount=""))
            self._step(Step(Did.BET, event.line, event.seat, wager=wager))

    def _bettor(self, event: Event, seat: Seat) -> Bettor:
        kind = event.wager if event.wager in (Wager.BEHIND, Wager.TOKE) else Wager.MAIN
        alike = [one for one in seat.bettors if event.player in ("", one.player) or not one.player]
        found = [one for one in alike if one.kind == kind]
        if not found and event.kind is not EventKind.BET and kind == Wager.MAIN:
            found = alike
        if not found:
            seat.bettors += (found := [Bettor(event.player, kind)])
        return found[0]

    def money(self, amount: str) -> int | None:
        try:
            return read_amount(amount, self._mark) if amount else None
        except (CellError, FileRefused):
            return None


def _move(event: Event) -> Action | None:
    if event.kind is EventKind.BET:
        return next((move for wager, move in _MOVE_OF.items() if wager == event.wager), None)
    return event.action


def _wager(event: Event) -> str:
    return HAND if event.wager in ON_THE_HAND else event.wager


def unsigned(stake: str) -> str:
    """A ledger writes a stake as money that left the player."""
    return stake.lstrip("-−")


def _without(cards: Sequence[Card], known: Sequence[Card]) -> tuple[Card, ...]:
    rest = list(cards)
    for card in known:
        if card in rest:
            rest.remove(card)
    return tuple(rest)
