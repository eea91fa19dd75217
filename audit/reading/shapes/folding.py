"""From one round's events to a row for each hand."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from string import ascii_lowercase

from audit.reading.amount_cells import Mark, read_amount
from audit.reading.cells import EXACT_POINT, CellError, FileRefused
from audit.reading.kind_cells import Wager
from audit.reading.layout import EventKind
from audit.reading.origins import Did, Origin, Step, Trail
from audit.reading.shapes.event_box import EventBox, EventHand
from audit.reading.shapes.events import DEALERS_SEAT, OTHER_SIDE_BET, Event, EventColumns
from audit.reading.shapes.open_rounds import OpenRound
from audit.reading.shapes.records import Made
from blackjack.actions import Action
from blackjack.cards import UNSEEN, Card, cards_text
from blackjack.dealer import STANDS_ON
from blackjack.hand import TWENTY_ONE, total
from blackjack.house import House
from blackjack.settlement import HAND

NEVER_FINISHED = "the round never finished"

_MOVE_OF = {Wager.DOUBLE: Action.DOUBLE, Wager.SPLIT: Action.SPLIT, Wager.INSURANCE: Action.INSURE}
_ON_THE_HAND = ("", Wager.MAIN, Wager.DOUBLE, Wager.SPLIT, Wager.BEHIND, Wager.TOKE)
_NUMBERS_FOR_THE_DEALER = ("0", "-1", "8", "9", "99")


@dataclass
class _Bettor:
    """One person's money at a seat."""

    player: str
    kind: str
    bets: dict[str, list[Event]] = field(default_factory=dict)  # by wager
    payouts: list[Event] = field(default_factory=list)
    adjustments: list[Event] = field(default_factory=list)


@dataclass
class _Seat:
    box: EventBox
    bettors: list[_Bettor] = field(default_factory=list)
    insurance: str | None = None  # blank where it was taken for no stated amount
    is_void: bool = False
    has_lost_moves: bool = False  # it made a decision that cannot be read
    last_line: int = 0


class Fold:
    """Takes the round's events in order. `doubt` says why some of them may be missing."""

    def __init__(
        self, round_: OpenRound, events: Sequence[Event], house: House, mark: Mark | None
    ) -> None:
        self._round, self._house, self._mark = round_, house, mark
        self._events = events = _with_seats(events)
        self._seats: dict[str, _Seat] = {}
        self._dealer: list[Card] = []
        self._dealer_text = ""
        self._down: int | None = None  # which of the dealer's cards
        self._steps: list[tuple[Step, EventHand | None]] = []
        self._dealing = self._played = self._is_void = False
        self.in_order = True
        self.doubt: str | None = None
        for at, event in enumerate(events):
            self._take(at, event)

    @property
    def is_settled(self) -> bool:
        """Whether every wager has had its payout."""
        return (
            bool(self._seats)
            and all(
                seat.is_void
                or self._is_void
                or all(self._is_paid(seat, one) for one in seat.bettors)
                for seat in self._seats.values()
            )
            and all(seat.bettors for seat in self._seats.values())
        )

    def _is_paid(self, seat: _Seat, bettor: _Bettor) -> bool:
        wagers = {event.wager for event in bettor.payouts}
        for_hands = [event for event in bettor.payouts if event.wager in _ON_THE_HAND]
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
            self._is_void = True
        elif event.seat:
            self._for_seat(at, event, self._seat(at, event))
        elif kind is EventKind.PAYOUT and event.amount.strip("0.,"):
            self.doubt = "a payout does not say which seat it is for"

    def _seat(self, at: int, event: Event) -> _Seat:
        if event.seat not in self._seats:
            own = [one for one in self._events[at:] if one.seat == event.seat]
            split = next((n for n, one in enumerate(own) if _move(one) is Action.SPLIT), len(own))
            box = EventBox(2 if self._house.switch else 1, {one.hand for one in own[split + 1 :]})
            self._seats[event.seat] = _Seat(box)
        self._seats[event.seat].last_line = event.line
        return self._seats[event.seat]

    def _for_seat(self, at: int, event: Event, seat: _Seat) -> None:
        kind = event.kind
        if kind is EventKind.CARD or kind is EventKind.REVEAL:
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

    def _deal(self, event: Event, seat: _Seat) -> None:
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
        self._steps.append((step, hand))

    def _show(self, seat: str | None, card: Card) -> None:
        for at, (step, hand) in enumerate(self._steps):
            if step.did is Did.CARD and step.seat == seat and step.card is UNSEEN:
                self._steps[at] = step._replace(card=card), hand
                return

    def _for_dealer(self, event: Event) -> None:
        if event.kind is EventKind.VOID:
            self._is_void = True
        if event.kind not in (EventKind.CARD, EventKind.REVEAL, EventKind.DECISION):
            return
        dealer, cards = self._dealer, event.cards
        if isinstance(cards, str):
            self._dealer_text, cards = cards, (UNSEEN,)
        elif len(cards) > 1:
            self.in_order = self.in_order and event.kind is EventKind.REVEAL
            if dealer and all(card in cards or card is UNSEEN for card in dealer):
                cards = _without(cards, dealer)  # the whole hand again
        for card in cards:
            shows = event.kind is EventKind.REVEAL
            if UNSEEN in dealer[:2] and (shows or len(dealer) > 1) and not self._dealer_text:
                self._down = dealer.index(UNSEEN)
                dealer[self._down] = card
                self._show(None, card)
            elif not shows or (len(dealer) < 2 and card is not UNSEEN):
                if len(dealer) < 2 and (event.face_down or shows or self._played or card is UNSEEN):
                    self._down = len(dealer)
                dealer.append(card)
                self._step(Step(Did.CARD, event.line, None, card=card))
            elif card in dealer[:2] and dealer[0] is not dealer[-1] and len(cards) == 1:
                self._down = dealer.index(card)

    def _decide(self, event: Event, seat: _Seat, action: Action | None) -> None:
        if action is None:
            seat.has_lost_moves = True
        elif action is Action.INSURE:
            if event.amount and not self._money(event.amount):
                return
            seat.insurance = _unsigned(event.amount) or seat.insurance or ""
            self._step(Step(Did.DECISION, event.line, event.seat, action=action))
        elif action is not Action.DECLINE:
            hand = seat.box.decide(event, action)
            self._played = True
            if action is Action.DOUBLE and self._money(event.amount):
                hand.doubles.append(_unsigned(event.amount))
            self._step(Step(Did.DECISION, event.line, event.seat, action=action), hand)

    def _bet(self, at: int, event: Event, seat: _Seat) -> None:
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
                hand.doubles = hand.doubles or [_unsigned(event.amount)]

    def _beside(self, at: int) -> list[Event]:
        """The same seat's events just before and after, or past the one card of a double."""
        seat = self._events[at].seat
        before = [one for one in self._events[max(at - 4, 0) : at] if one.seat == seat][-2:]
        if before and before[-1].kind is not EventKind.CARD:
            before = before[-1:]
        return [*before, *[one for one in self._events[at + 1 : at + 4] if one.seat == seat][:1]]

    def _same(self, one: Event, other: Event) -> bool:
        return self._money(one.amount) == self._money(other.amount)

    def _withdraw(self, event: Event, seat: _Seat) -> None:
        wager, bets = _wager(event), self._bettor(event, seat).bets
        if not self._dealing:
            bets.pop(wager, None)
            own = (Did.BET, event.seat, wager)
            self._steps = [s for s in self._steps if (s[0].did, s[0].seat, s[0].wager) != own]
        elif re.search(r"(?i)void|cancel", event.word):
            seat.is_void = seat.is_void or wager == HAND
            bets.pop(wager, None)
        elif wager in bets:
            bets[wager].append(event._replace(amount=""))
            self._step(Step(Did.BET, event.line, event.seat, wager=wager))

    def _bettor(self, event: Event, seat: _Seat) -> _Bettor:
        kind = event.wager if event.wager in (Wager.BEHIND, Wager.TOKE) else Wager.MAIN
        alike = [one for one in seat.bettors if event.player in ("", one.player) or not one.player]
        found = [one for one in alike if one.kind == kind]
        if not found and event.kind is not EventKind.BET and kind == Wager.MAIN:
            found = alike
        if not found:
            seat.bettors += (found := [_Bettor(event.player, kind)])
        return found[0]

    def _money(self, amount: str) -> int | None:
        try:
            return read_amount(amount, self._mark) if amount else None
        except (CellError, FileRefused):
            return None

    def _sum(self, amounts: Sequence[str]) -> str:
        """One amount stays as written. One that cannot be read is left for the row reader."""
        amounts = list(filter(None, amounts))
        if len(amounts) < 2:
            return "".join(amounts)
        read = list(map(self._money, amounts))
        if None in read:
            return amounts[read.index(None)]
        return str(Decimal(sum(map(int, filter(None, read)))) / 100).replace(".", EXACT_POINT)

    def rows(self, columns: EventColumns, doubt: str | None) -> Iterator[Made]:
        round_, dealer = self._round, self._dealer
        finished = round_.ended or round_.is_followed
        steps = tuple(
            step._replace(hand=self._seats[step.seat or ""].box.hands.index(hand)) if hand else step
            for step, hand in self._steps
        )
        trail = Trail(round_.serial, round_.table.name, steps, self.in_order, self.doubt or doubt)
        shared = {
            "time": next((event.time for event in self._events if event.time), ""),
            "table": round_.table.name,
            "shoe": round_.shoe,
            "round": round_.name,
            "dealer": round_.dealer,
            "dealer_cards": f"{cards_text(dealer)} {self._dealer_text}".strip(),
            "dealer_up": self._up_card(),
            **{name: cell for event in self._events for name, cell in event.cells.items()},
        }
        problem = "" if round_.ended or round_.is_paid or self._is_played_out() else NEVER_FINISHED
        for name, seat in self._seats.items():
            dealt = any(hand.cards for hand in seat.box.hands)
            void = self._is_void or seat.is_void
            for bettor in seat.bettors or [_Bettor("", Wager.MAIN)]:
                if not (dealt or bettor.bets or any(event.amount for event in bettor.payouts)):
                    continue
                own = problem or ("" if dealt else "the seat was dealt no cards")
                for cells, origin in self._of_bettor(seat, bettor, columns, unpaid=bool(own)):
                    row = shared | {"seat": name if name != _ONLY_SEAT else ""} | cells
                    if void or not dealt:
                        row["status"] = "void" if void else "unsettled"
                    if not columns.has_decisions and not self._has_moves:
                        del row["actions"]  # so a third card may be a double's
                    yield Made(
                        {field: cell for field, cell in row.items() if cell or field in _ALWAYS},
                        origin._replace(
                            trail=trail,
                            paid_in_doubt=not finished and not self._is_paid(seat, bettor),
                            problem="" if void else own,
                            doubt=self._doubt_at(seat, columns),
                        ),
                    )

    def _up_card(self) -> str:
        """Blank where the log does not say which card was face down."""
        return "" if self._down is None else cards_text(self._dealer[1 - self._down :][:1])

    @property
    def _has_moves(self) -> bool:
        return any(step.action for step, _ in self._steps)

    def _doubt_at(self, seat: _Seat, columns: EventColumns) -> str:
        box, first = seat.box, seat.box.hands[0]
        stands = any(Action.STAND in hand.actions for hand in box.hands)
        if box.guessed and not (stands and (box.is_split or self._house.switch)):
            return "the log does not say which hand took which card"
        may_be_split = len(first.cards) > 3 and first.cards[0].value == first.cards[1].value
        if may_be_split and not box.is_split and (seat.has_lost_moves or not columns.has_decisions):
            return "the log does not say whether the pair was split"
        # No move saves a hand that is bust.
        if seat.has_lost_moves and columns.has_decisions and first.points <= TWENTY_ONE:
            return "one of the seat's decisions cannot be read"
        return ""

    def _is_played_out(self) -> bool:
        """For a round with no payout: whether it was played to its end, and not cut off."""
        hands = [hand for seat in self._seats.values() for hand in seat.box.hands if hand.cards]
        seen = tuple(card for card in self._dealer if card is not UNSEEN)
        points = total(seen).points if len(seen) > 1 else 0
        if all(hand.points > TWENTY_ONE or Action.SURRENDER in hand.actions for hand in hands):
            return True
        may_play_on = not all(hand.is_over or hand.points == TWENTY_ONE for hand in hands)
        drew = len(seen) > 2 or points == TWENTY_ONE
        return points >= STANDS_ON and (self._round.is_followed or drew or not may_play_on)

    def _of_bettor(
        self, seat: _Seat, bettor: _Bettor, columns: EventColumns, *, unpaid: bool
    ) -> Iterator[Made]:
        box, unit = seat.box, " cents" * columns.in_cents
        paid = [event for event in bettor.payouts if event.wager in _ON_THE_HAND]
        # One amount for a split is the whole box's, and so its hands share a row.
        one_row = len(box.hands) > 1 and any(not event.hand for event in paid)
        theirs = [box.labelled(event.hand) if len(box.hands) > 1 else None for event in paid]
        bets = bettor.bets.get(HAND, [])
        net = "net" if columns.is_signed else "payout"
        nothing = "" if columns.is_signed or unpaid else "0"
        for at, hands in enumerate([box.hands] if one_row else [[hand] for hand in box.hands]):
            own = [
                e for e, hand in zip(paid, theirs, strict=True) if one_row or hand in (None, *hands)
            ]
            bet = _unsigned(next((e.amount for e in reversed(bets) if e.amount), ""))
            cells = {
                "player": bettor.player or self._player_at(seat, bettor),
                "hand": "" if one_row else self._hand_name(box, hands[0]),
                "wager_type": "" if bettor.kind == Wager.MAIN else bettor.kind,
                **self._played_cells(
                    seat, hands, insures=not at and bettor is (seat.bettors or [bettor])[0]
                ),
                f"bet{unit}": bet,
                f"double{unit}": "" if one_row else self._double(hands[0], bet),
                "result": ""
                if one_row
                else next((e.result for e in reversed(own) if e.result), ""),
            }
            if columns.has_payouts:
                cells[net + unit] = self._sum([event.amount for event in own]) or nothing
            lines = {HAND: own[-1].line} if own else {}
            if not at:
                cells |= self._other_wagers(seat, bettor, lines, net + unit, unit)
            others = {_unsigned(event.amount) for event in bets}
            others.add(self._sum([_unsigned(event.amount) for event in bets]))
            line = lines.get(HAND, seat.last_line)
            bet_line = bets[-1].line if bets else line
            yield Made(
                cells, Origin(line, None, bet_line, lines, tuple(sorted(others - {bet, ""})))
            )

    def _player_at(self, seat: _Seat, bettor: _Bettor) -> str:
        name = next(name for name, own in self._seats.items() if own is seat)
        players = (event.player for event in self._events if event.seat == name)
        return "" if len(seat.bettors) > 1 else next(filter(None, players), "")

    def _hand_name(self, box: EventBox, hand: EventHand) -> str:
        if not self._house.switch:
            return str(box.hands.index(hand) + 1)
        own = [one for one in box.hands if one.spot == hand.spot]
        return f"{hand.spot + 1}{ascii_lowercase[own.index(hand) % 26] if len(own) > 1 else ''}"

    def _played_cells(
        self, seat: _Seat, hands: Sequence[EventHand], *, insures: bool
    ) -> dict[str, str]:
        cards = [f"{cards_text(hand.cards)} {hand.unreadable}".strip() for hand in hands]
        moves = [" ".join(hand.actions) for hand in hands]
        if insures and seat.insurance == "":
            moves[0] = f"{Action.INSURE} {moves[0]}".strip()
        if len(hands) == 1:
            return {"player_cards": cards[0], "actions": moves[0]}
        return {"player_cards": _nested(cards), "actions": _nested(moves)}

    def _double(self, hand: EventHand, bet: str) -> str:
        """Blank for a double of the whole bet, which some logs write as the new total."""
        added = self._sum(hand.doubles)
        whole = len(hand.doubles) == 1 and self._money(added) == 2 * (self._money(bet) or 0)
        return "" if whole else added

    def _other_wagers(
        self, seat: _Seat, bettor: _Bettor, lines: dict[str, int], net: str, unit: str
    ) -> dict[str, str]:
        cells = {
            f"{wager}{unit}": _unsigned(bets[-1].amount)
            for wager, bets in bettor.bets.items()
            if wager != HAND
        }
        if seat.insurance and bettor is (seat.bettors or [bettor])[0]:
            cells[f"insurance{unit}"] = seat.insurance
        side_bets = bettor.bets.keys() - {HAND}
        paid: dict[str, list[Event]] = {}
        for event in bettor.payouts:
            if event.wager not in _ON_THE_HAND and event.amount:
                unnamed = event.wager == OTHER_SIDE_BET and len(side_bets) == 1
                paid.setdefault(min(side_bets) if unnamed else event.wager, []).append(event)
        for wager, events in paid.items():
            cells[f"{wager} {net}"] = self._sum([event.amount for event in events])
            lines[wager] = events[-1].line
        if bettor.adjustments:
            cells[f"adjustment{unit}"] = self._sum([event.amount for event in bettor.adjustments])
        return cells


_ONLY_SEAT = "player"
_ALWAYS = ("round", "player_cards", "dealer_cards", "actions")


def _with_seats(events: Sequence[Event]) -> Sequence[Event]:
    """The events, with the seat filled in where a log leaves it to be understood."""
    cards = [event for event in events if event.cards]
    if any(event.seat == DEALERS_SEAT for event in cards):
        dealers = None
    else:
        betting = {event.seat for event in events if event.kind is not EventKind.CARD}
        named = {event.seat for event in cards if event.seat or not event.player}
        numbers = (seat for seat in _NUMBERS_FOR_THE_DEALER if seat in named - betting)
        dealers = "" if "" in named else next(numbers, None)
    if dealers is None and all(event.seat or event.kind in _OF_THE_ROUND for event in events):
        return events
    seats = {event.player: event.seat for event in events if event.player and event.seat}
    taken = {event.seat for event in events} - {"", DEALERS_SEAT, dealers}

    def seat_of(event: Event) -> str:
        if event.cards and event.seat == dealers and (dealers or not event.player):
            return DEALERS_SEAT
        if event.seat or event.kind in _OF_THE_ROUND:
            return event.seat
        if event.kind is EventKind.REVEAL:
            return DEALERS_SEAT
        only = min(taken) if len(taken) == 1 else "" if taken else event.player or _ONLY_SEAT
        return seats.get(event.player) or only

    return [event._replace(seat=seat_of(event)) for event in events]


_OF_THE_ROUND = (EventKind.START, EventKind.END, EventKind.VOID, None)


def _move(event: Event) -> Action | None:
    if event.kind is EventKind.BET:
        return next((move for wager, move in _MOVE_OF.items() if wager == event.wager), None)
    return event.action


def _wager(event: Event) -> str:
    return HAND if event.wager in _ON_THE_HAND else event.wager


def _unsigned(stake: str) -> str:
    """A ledger writes a stake as money that left the player."""
    return stake.lstrip("-−")


def _nested(cells: Sequence[str]) -> str:
    return "[" + ", ".join(f"[{cell}]" for cell in cells) + "]"


def _without(cards: Sequence[Card], known: Sequence[Card]) -> tuple[Card, ...]:
    rest = list(cards)
    for card in known:
        if card in rest:
            rest.remove(card)
    return tuple(rest)
