"""The checks across rounds: cards in a new deck's order, and more of a card than a shoe holds."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

from audit.checks.deck_order import TOO_UNLIKELY, Places, Run, order_of
from audit.checks.faults import Fault
from blackjack.cards import UNSEEN, Card, Cards, cards_text
from blackjack.dealing import DEALER, Place, deal_order
from blackjack.house import House
from support.text import count_of

SHOES_TRIED = 40
_MANY_SHOES = 5
_LONGEST_PAUSE = timedelta(hours=3)  # after this, a shoe's number has come round again
_QUICKEST_ROUND = timedelta(seconds=15)
_MOST_ROUNDS_APART = 200
_FEWEST_CARDS_IN_ROUND = 4


class Held(NamedTuple):
    """The hands of one row."""

    line: int
    seat: str
    hands: tuple[Cards, ...]
    switched: bool = False

    @property
    def cards(self) -> Cards:
        return tuple(chain.from_iterable(self.hands))


class ShoeRound(NamedTuple):
    """A round's cards, as the checks across rounds take them."""

    rows: tuple[Held, ...]  # in the order of the seats
    dealer: Cards
    number: int | None
    when: datetime | None
    events: tuple[tuple[Card, int], ...] = ()  # each card as dealt, and its event's line


class ShoeFault(NamedTuple):
    row: int  # the line of the row that it is reported with
    fault: Fault
    event: int | None = None  # the line of the card's own event


@lru_cache(maxsize=256)
def seat_number(seat: str) -> str:
    """Seats `3`, `3a` and `3 behind` hold the same cards or share a split."""
    return found[0] if (found := re.match("[0-9]+", seat)) else ""


def may_be_in_order(round_: ShoeRound, house: House) -> bool:
    """Whether the round is worth keeping for the search for a run. Few rounds are.

    In a log of hands this asks whether the cards beside the dealer's in the deal can have been in
    order, without regard to the seats. The fast path asks the same of a whole batch.
    """
    follows = order_of(house.cards).follows
    if round_.events:
        steps = [follows(one[0], other[0]) for one, other in pairwise(round_.events)]
        return any(map(all, pairwise(steps)))
    hands = [cards for row in round_.rows if len(cards := row.cards) > 1]
    first, second = (*round_.dealer, UNSEEN, UNSEEN)[:2]
    for one, other in ((first, second), (second, first)) if house.hole_card else ((first, UNSEEN),):
        before = [
            hand[0]
            for hand in hands
            if follows(hand[0], one) and (other is UNSEEN or follows(hand[1], other))
        ]
        after = [hand[1] for hand in hands if follows(one, hand[1])]
        if before and after and _may_go_on(hands, before, after, house):
            return True
    return False


def _may_go_on(hands: Sequence[Cards], before: list[Card], after: list[Card], house: House) -> bool:
    """Whether a run through the dealer's first card may reach a second box, where there is one."""
    follows = order_of(house.cards).follows
    return len({hand[0] for hand in hands}) == 1 or any(
        UNSEEN in hand[:2]
        or any(follows(hand[0], card) for card in before)
        or any(follows(card, hand[1]) for card in after)
        for hand in hands
    )


def orders_dealt(round_: ShoeRound, house: House) -> Iterator[Cards]:
    """The cards in each order in which the hands may have come out of the shoe."""
    if round_.events:
        yield tuple(card for card, _ in round_.events)
        return
    boxes: dict[object, list[Cards]] = {}
    for row in _counted_once(round_.rows):
        boxes.setdefault(seat_number(row.seat) or row.seat or row.line, []).extend(row.hands)
    spots = 2 if house.switch else 1
    switched = {seat_number(row.seat) or row.seat for row in round_.rows if row.switched}
    opening: dict[tuple[int, int], Cards] = {}
    draws: list[Card] = []
    for seat, (name, hands) in enumerate(boxes.items(), start=1):
        if len(hands) > spots:
            # In Switch the rows do not say which of the seat's two hands was split.
            opening[seat, 0] = () if house.switch else (hands[0][0], hands[-1][0])
            draws += (card for hand in hands for card in hand[1:])
            continue
        for spot, hand in enumerate(hands):
            opening[seat, spot] = hand[:1] + hands[spot - (name in switched)][1:2]
            draws += hand[2:]
    dealer = round_.dealer
    for own in dict.fromkeys([dealer, dealer[1::-1] + dealer[2:]] if house.hole_card else [dealer]):
        opening[DEALER, 0] = own
        first = [
            (*opening.get((place.seat, place.hand), ()), UNSEEN, UNSEEN)[place.index]
            for place in _deal_order(house, len(boxes))
        ]
        yield (*first, *draws, *own[2 if house.hole_card else 1 :])


@lru_cache(maxsize=256)
def _deal_order(house: House, boxes: int) -> list[Place]:
    return deal_order(house, range(1, boxes + 1))


def _counted_once(rows: Sequence[Held]) -> list[Held]:
    """Several people may bet on one hand, and a row may be written twice."""
    distinct: dict[tuple[str, tuple[Cards, ...]], Held] = {}
    for row in rows:
        distinct.setdefault((seat_number(row.seat), row.hands), row)
    return list(distinct.values())


@dataclass(eq=False, repr=False)
class ShoeWatch:
    """Takes the rounds of one shoe in order, or of one table where the log names no shoes."""

    house: House
    name: str | None
    numbered: bool  # with no round numbers, several rows may each show one dealer's hand
    cards: int = 0
    too_many: bool = False
    _counts: Counter[Card] = field(default_factory=Counter)
    _dealers: set[Cards] = field(default_factory=set)
    _latest: datetime | None = None
    _runs: dict[Places, Run] = field(default_factory=dict)
    _last_in_order: ShoeRound | None = None
    _last_reported: ShoeRound | None = None

    @property
    def size(self) -> int:
        return self.house.decks * len(self.house.cards)

    def add(self, round_: ShoeRound) -> list[ShoeFault]:
        if round_.when and self._latest and round_.when - self._latest > _LONGEST_PAUSE:
            self._counts, self._dealers, self._last_reported = Counter(), set(), None
        self._latest = round_.when or self._latest
        faults = []
        if self.name is not None:
            faults += self._count(round_)
        if may_be_in_order(round_, self.house):
            faults += self._look_for_run(round_)
        return faults

    def _count(self, round_: ShoeRound) -> list[ShoeFault]:
        first = round_.rows[0].line
        dealt: list[tuple[Card, int, int | None]]
        if round_.events:
            dealt = [(card, first, event) for card, event in round_.events]
        else:
            dealt = [(c, row.line, None) for row in _counted_once(round_.rows) for c in row.cards]
            if round_.dealer not in self._dealers:
                dealt += [(card, first, None) for card in round_.dealer]
            if not (self.numbered or self.too_many):
                self._dealers.add(round_.dealer)
        self.cards += len(dealt)
        # A round that is impossible by itself has a finding of its own.
        if self.too_many or self.house.surplus([card for card, _, _ in dealt]):
            return []
        for card, row, event in dealt:
            self._counts[card] += 1
            if card is not UNSEEN and self._counts[card] > (most := _copies(self.house, card)):
                self.too_many = True
                message = (
                    f"shoe {self.name} shows {card} {count_of(most + 1, 'time')}, and a shoe of"
                    f" {self.house.shoe} holds {most}"
                )
                return [ShoeFault(row, Fault("impossible-shoe", message), event)]
        return []

    def _look_for_run(self, round_: ShoeRound) -> list[ShoeFault]:
        order, before, reported = order_of(self.house.cards), self._runs, self._last_reported
        if reported and (
            self.name is not None or _apart(reported, round_) * _FEWEST_CARDS_IN_ROUND <= self.size
        ):
            return []
        # Rounds in between were not kept, and a run had as many more chances to seem to go on.
        apart = _apart(self._last_in_order, round_) if self._last_in_order else _MOST_ROUNDS_APART
        before = {
            places: run._replace(chance=run.chance * apart)
            for places, run in before.items()
            if apart < _MOST_ROUNDS_APART
        }
        self._runs, self._last_in_order = {}, round_
        for cards in orders_dealt(round_, self.house):
            # Two orders of the dealer's cards can end on one card, and the longer run must stay.
            for places, one in order.extended(before, cards).items():
                if places not in self._runs or one.chance < self._runs[places].chance:
                    self._runs[places] = one
        run = min(self._runs.values(), key=lambda run: run.chance, default=None)
        if run is None or run.chance >= TOO_UNLIKELY:
            return []
        self._runs, self._last_reported = {}, round_
        message = f"the cards come out in a new deck's order: {cards_text(run.cards)}"
        event = next((line for card, line in round_.events if card is run.cards[-1]), None)
        return [ShoeFault(round_.rows[0].line, Fault("unshuffled-cards", message), event)]


_COPIES: dict[tuple[str, int, Card], int] = {}


def _copies(house: House, card: Card) -> int:
    if (key := (house.deck, house.decks, card)) not in _COPIES:
        _COPIES[key] = house.copies(card)
    return _COPIES[key]


def _apart(earlier: ShoeRound, later: ShoeRound) -> int:
    """How many rounds on the later one may be, at most."""
    bounds = []
    if earlier.number is not None and later.number is not None and later.number > earlier.number:
        bounds.append(later.number - earlier.number)
    if earlier.when and later.when and later.when > earlier.when:
        bounds.append(1 + (later.when - earlier.when) // _QUICKEST_ROUND)
    return min(bounds, default=abs(later.rows[0].line - earlier.rows[0].line)) or 1


def is_the_logs_habit(shoes: int, too_many: int, overfull: int) -> bool:
    """Whether so many shoes have a card too many that they cannot be single shoes of this house.

    An `overfull` shoe has more cards in all than a shoe holds.
    """
    return 2 * too_many > shoes and (shoes >= _MANY_SHOES or 2 * overfull > shoes)
