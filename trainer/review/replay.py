"""A finding's round as scenes, a card at a time. It shows what the log says, right or wrong."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple

from audit.codes import MISDRAWS, Kind
from audit.findings import Finding, RecordedHand, RecordedRound
from blackjack.actions import Action, full_double
from blackjack.cards import UNSEEN, Card, Cards, may_be_same
from blackjack.dealer import stopping_point
from blackjack.dealing import DEALER, Place, deal_order, showing
from blackjack.house import House
from blackjack.money import ZERO, Money
from blackjack.settlement import INSURANCE
from trainer.drills.from_log.felt import boxes_of
from trainer.drills.scene import Scene, SceneHand, Seat, Wager
from trainer.drills.totals import dealers_count, players_count, spoken_total
from trainer.scores.words import with_suits

_Box = Sequence[RecordedHand]


class Frame(NamedTuple):
    scene: Scene
    said: str


def frames_of(finding: Finding, is_wrong: Callable[[RecordedHand], bool]) -> list[Frame]:
    """The last is the table as it was settled, with what was due on each hand that `is_wrong`."""
    if finding.replay is None:
        return [Frame(Scene(caption="This row cannot be read, so it has no round to show."), "")]
    return list(_Replay(finding, finding.replay).frames(is_wrong))


def signed(amount: Money) -> str:
    return "+" * (amount > 0) + amount.shown()


class _Replay:
    def __init__(self, finding: Finding, recorded: RecordedRound) -> None:
        self.finding, self.recorded = finding, recorded
        boxes = boxes_of(recorded)
        numbers = _seat_numbers(boxes)
        self.boxes = dict(sorted(zip(numbers or range(1, len(boxes) + 1), boxes, strict=True)))
        renumbered = not numbers and (len(boxes) > 1 or boxes[0][0].seat)
        self.scene = Scene(
            seats=tuple(_staked(number, box, recorded.house) for number, box in self.boxes.items()),
            caption="Seats are numbered in the log's order." if renumbered else "",
        )

    def frames(self, is_wrong: Callable[[RecordedHand], bool]) -> Iterator[Frame]:
        yield self._bets()
        places = deal_order(self.recorded.house, self.boxes)
        turns = {number: self._play(number, box) for number, box in self.boxes.items()}
        turns[DEALER] = self._dealer_plays()
        numbers = {box[0].seat: number for number, box in self.boxes.items()} | {None: DEALER}
        # Where the log has the order in which the cards came, that is the order shown.
        dealt = [numbers[one.seat] for one in self.recorded.dealt if one.seat in numbers]
        places, draws = _in_order(places, dealt if len(numbers) == len(turns) else [])
        yield from self._deal(places)
        for number, box in self.boxes.items():
            yield from self._offers(number, box)
        for at, number in enumerate(draws):
            for earlier in (one for one in self.boxes if one not in draws[at:]):
                if earlier < number or number == DEALER:
                    yield from turns[earlier]
            yield from self._to_next_card(number, turns[number])
        yield from chain.from_iterable(turns.values())
        yield self._settled(is_wrong)

    def _bets(self) -> Frame:
        if self.finding.code != "late-bet":
            return Frame(self.scene, "The bets are down.")
        # The round as it was recorded has each bet's last amount, and not when it was placed.
        own = (number for number, box in self.boxes.items() if box[0].seat == self.finding.seat)
        seat = next(own, None)
        scene = self.scene if seat is None else self.scene.marking(seat)
        return Frame(scene, "The final bets. One was placed or changed after the first card.")

    def _to_next_card(self, number: int, turn: Iterator[Frame]) -> Iterator[Frame]:
        def held() -> int:
            if number == DEALER:
                return len(self.scene.dealer)
            return sum(len(hand.cards) for hand in self.scene.seat(number).hands)

        before = held()
        for frame in turn:
            yield frame
            if held() > before:
                return

    def _deal(self, places: Sequence[Place]) -> Iterator[Frame]:
        dealer, down = self._dealer_cards, self._down_card
        for number, spot, turn, _ in places:
            dealt = _as_dealt(self.boxes.get(number, ()), spot)[: turn + 1]
            if len(dealt) > turn:
                count = f": {spoken_total(dealt)}" if turn and UNSEEN not in dealt else ""
                at = [hand.spot for hand in self.scene.seat(number).hands].index(spot)
                yield self._hand(number, at, f"is dealt {_name(dealt[-1])}{count}", cards=dealt)
            elif number == DEALER and len(dealer) > turn:
                shown = (UNSEEN if at == down else one for at, one in enumerate(dealer[: turn + 1]))
                card = "the down card" if turn == down else _name(dealer[turn])
                yield self._dealer(f"takes {card}", tuple(shown))

    def _offers(self, number: int, box: _Box) -> Iterator[Frame]:
        if stake := max(hand.insurance for hand in box):
            seat = self.scene.seat(number)
            wagers = (Wager(INSURANCE, stake), *seat.wagers)
            self.scene = self.scene.with_seat(replace(seat, wagers=wagers))
            yield self._hand(number, 0, f"insures for {stake.short}")
        if Action.EVEN_MONEY in box[0].actions:
            yield self._hand(number, 0, "takes even money", actions=(Action.EVEN_MONEY,))

    def _play(self, number: int, box: _Box) -> Iterator[Frame]:
        if any(Action.SWITCH in hand.actions for hand in box):
            for at, shown in enumerate(self.scene.seat(number).hands):
                cards = _first_two(_on(box, shown.spot))
                self.scene = self.scene.with_hand(number, at, cards=cards, actions=(Action.SWITCH,))
            yield Frame(self.scene.marking(number), f"{self._who(number)} switches.")
        first = 0
        for spot in _spots(box):
            hands = _on(box, spot)
            if _is_split(hands):
                yield self._split(number, first, hands)
            for at, hand in enumerate(hands, first):
                yield from self._play_hand(number, at, hand, _is_split(hands))
            first += len(hands)

    def _split(self, number: int, at: int, hands: _Box) -> Frame:
        seat = self.scene.seat(number)
        before = seat.hands[at]
        parts = (
            replace(before, cards=hand.cards[:1], bet=hand.bet or ZERO, free_bet=hand.free_bet)
            for hand in hands
        )
        seat = replace(seat, hands=(*seat.hands[:at], *parts, *seat.hands[at + 1 :]))
        self.scene = self.scene.with_seat(seat)
        splits = f"splits to {len(hands)} hands" if len(hands) > 2 else "splits"
        return Frame(self.scene.marking(number, at), f"{self._who(number)} {splits}.")

    def _play_hand(self, number: int, at: int, hand: RecordedHand, split: bool) -> Iterator[Frame]:
        doubles, bet = hand.actions.count(Action.DOUBLE), hand.bet or ZERO
        before = self.scene.seat(number).hands[at]
        whole = replace(before, double=hand.double).on_lammers(hand.free, free_bet=hand.free_bet)
        stakes = {"double": whole.double, "free_double": whole.free_double}
        counts_as = (*before.actions, Action.SPLIT) if split else before.actions
        for held in range(2 if split else 3, len(hand.cards) + 1):
            cards = hand.cards[:held]
            # A hand's last cards are those of its doubles.
            made = max(doubles - len(hand.cards) + held, 0) if held > 2 else 0
            done = (Action.DOUBLE,) * made
            count = ""
            if UNSEEN not in cards:
                counted = SceneHand(cards, actions=(*counts_as, *done))
                count = f": {players_count(counted, self.recorded.house).spoken}"
            added = whole.double if made == doubles else min(full_double(bet, made), whole.double)
            staked = {"double": added, "free_double": min(whole.free_double, added)} if made else {}
            deed = f"{'doubles and draws' if made else 'draws'} {_name(cards[-1])}{count}"
            yield self._hand(number, at, deed, cards=cards, actions=before.actions + done, **staked)
        done = (*before.actions, *[Action.DOUBLE] * doubles)
        if doubles and len(hand.cards) < 3:
            yield self._hand(number, at, "doubles", actions=done, **stakes)
        if Action.SURRENDER in hand.actions:
            deed = "takes a rescue" if doubles else "surrenders"
            yield self._hand(number, at, deed, actions=(*done, Action.SURRENDER))
        if hand.total and (not hand.cards or self.finding.code == "wrong-total"):
            called = ", ".join(filter(None, [self._label(number, at), f"called {hand.total}"]))
            yield self._hand(number, at, f"is called {hand.total}", caption=called)

    def _label(self, number: int, at: int) -> str:
        return self.scene.seat(number).hands[at].label

    def _dealer_plays(self) -> Iterator[Frame]:
        dealer, down = self._dealer_cards, self._down_card
        if down is not None and dealer[down] is not UNSEEN:
            yield self._dealer(f"turns over {_name(dealer[down])}", dealer[:2])
        stop = stopping_point(dealer, self.recorded.house) or len(dealer)
        for held in range(len(self.scene.dealer) + 1, len(dealer) + 1):
            past = ", past the point to stop" if held > stop else ""
            yield self._dealer(f"draws {_name(dealer[held - 1])}", dealer[:held], past)
        if called := self.recorded.dealer_total:
            self.scene = replace(self.scene, dealer_caption=f"called {called}")
            yield Frame(self.scene.marking(DEALER), f"The dealer's hand is called {called}.")

    def _settled(self, is_wrong: Callable[[RecordedHand], bool]) -> Frame:
        finding = self.finding
        marked: tuple[int, int] | None = None
        for number, box in self.boxes.items():
            # Then a row's net is its own hand's, and can be put as a dealer would say it.
            alone = not self.scene.seat(number).wagers
            alone = alone and all(hand.recorded is not None for hand in box)
            for index, hand in enumerate(box):
                if hand is finding.own_hand:
                    marked = number, index
                self._settle(number, index, hand, alone=alone, wrong=is_wrong(hand))
                for wager, net in hand.own_nets:
                    self.scene = self.scene.with_net(number, index, wager, net)
        of_dealer = finding.code in MISDRAWS or finding.kind is Kind.DEALER_TOTAL
        scene = self.scene.marking(*((DEALER, 0) if of_dealer or not marked else marked))
        return Frame(scene, "The round as it was recorded.")

    def _settle(self, seat: int, at: int, hand: RecordedHand, *, alone: bool, wrong: bool) -> None:
        remarks = [self._label(seat, at)]
        if hand.result and (hand.recorded is None or self.finding.code == "wrong-result"):
            remarks.append(f"called {hand.result}")
        others = [one for one in self.boxes[seat] if one is not hand and one.spot == hand.spot]
        covered = all(one.recorded is None and one.due is None for one in others)
        if hand.recorded is not None and others and covered:
            remarks.append("whole split")
        if wrong and hand.due is not None:
            remarks.append(f"due: {_duty(hand) if alone else signed(hand.due)}")
        if hand.recorded is not None and not alone:
            remarks.append(f"net {signed(hand.recorded)}")
        caption, net = ", ".join(filter(None, remarks)), hand.recorded if alone else None
        self.scene = self.scene.with_hand(seat, at, caption=caption, net=net)

    @property
    def _dealer_cards(self) -> Cards:
        cards, up = self.recorded.dealer_cards, self.recorded.up
        return cards or (up,) * (up is not UNSEEN)

    @property
    def _down_card(self) -> int | None:
        """Which of the first two it was, where there was one and the log says."""
        first_two, up = self._dealer_cards[:2], self.recorded.up
        if len(first_two) < 2 or up is UNSEEN or UNSEEN not in showing(up, self.recorded.house):
            return None
        seen = (at for at in (1, 0) if first_two[at] is not UNSEEN)
        return next((1 - at for at in seen if may_be_same(first_two[at], up)), None)

    def _who(self, number: int) -> str:
        return "The player" if list(self.boxes) == [1] else f"Seat {number}"

    def _hand(self, number: int, index: int, deed: str, **changes: Any) -> Frame:
        self.scene = self.scene.with_hand(number, index, **changes)
        seat = self.scene.seat(number)
        which = f", hand {seat.hand_name(index)}," if len(seat.hands) > 1 else ""
        return Frame(self.scene.marking(number, index), f"{self._who(number)}{which} {deed}.")

    def _dealer(self, deed: str, cards: Cards, remark: str = "") -> Frame:
        seen = len(cards) > 1 and UNSEEN not in cards
        count = dealers_count(cards, self.recorded.house).spoken if seen else ""
        self.scene = replace(self.scene, dealer=cards, dealer_caption=count)
        said = f"The dealer {deed}: {count}{remark}." if count else f"The dealer {deed}{remark}."
        return Frame(self.scene.marking(DEALER), said)


def _in_order(places: Sequence[Place], dealt: Sequence[int]) -> tuple[list[Place], list[int]]:
    """The places of the first cards as they were really dealt, and who took each later card."""
    left, first, draws = list(places), [], []
    for number in dealt:
        if place := next((place for place in left if place.seat == number), None):
            left.remove(place)
            first.append(place)
        else:
            draws.append(number)
    return first + left, draws


def _seat_numbers(boxes: Sequence[_Box]) -> list[int] | None:
    """The log's own, where each box has a number to itself."""
    seats = [box[0].seat or "" for box in boxes]
    numbers = [int(seat) for seat in seats if seat.isdecimal() and len(seat) < 4]
    return numbers if len(set(numbers) - {DEALER}) == len(boxes) else None


def _staked(number: int, box: _Box, house: House) -> Seat:
    stakes = {name: stake for hand in box for name, stake in hand.side_bets}
    wagers = tuple(Wager.on(name, stake, house) for name, stake in stakes.items())
    hands = (SceneHand(bet=_on(box, spot)[0].bet or ZERO, spot=spot) for spot in _spots(box))
    return Seat(number, tuple(hands), wagers)


def _spots(box: _Box) -> list[int]:
    return sorted({hand.spot for hand in box})


def _on(box: _Box, spot: int) -> _Box:
    """The hands that one bet became. Only a Switch player has two bets."""
    return [hand for hand in box if hand.spot == spot]


def _as_dealt(box: _Box, spot: int) -> Cards:
    """The log has the cards as they stood after any switch."""
    own, other = _on(box, spot), _on(box, 1 - spot)
    if not own:
        return ()
    cards = _first_two(own)
    if cards and any(Action.SWITCH in hand.actions for hand in box):
        seconds = _first_two(other)[1:] if other else ()
        return cards[0], *(seconds or (UNSEEN,))
    return cards


def _is_split(box: _Box) -> bool:
    return len(box) > 1 or Action.SPLIT in box[0].actions


def _first_two(box: _Box) -> Cards:
    if not _is_split(box):
        return box[0].cards[:2]
    kept = tuple(card for hand in box[:2] for card in hand.cards[:1])
    return (*kept, UNSEEN)[:2] if kept else ()


def _name(card: Card) -> str:
    return "a card that was not seen" if card is UNSEEN else with_suits(str(card))


def _duty(hand: RecordedHand) -> str:
    if hand.due:
        return f"{'pay' if hand.due > 0 else 'take'} {abs(hand.due).short}"
    return "no money" if hand.free_bet else "push"
