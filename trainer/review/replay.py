"""A finding's round as scenes, a card at a time. It shows what the log says, right or wrong."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from audit.codes import Kind
from audit.findings import Finding, RecordedHand, RecordedRound
from blackjack.actions import Action
from blackjack.cards import UNSEEN, Card, Cards, may_be_same
from blackjack.dealer import stopping_point
from blackjack.dealing import DEALER, deal_order
from blackjack.money import ZERO, Money
from blackjack.settlement import INSURANCE
from trainer.drills.from_log.felt import boxes_of
from trainer.drills.scene import Scene, SceneHand, Seat, Wager
from trainer.drills.totals import spoken_total
from trainer.scores.words import with_suits

_Box = Sequence[RecordedHand]
_OF_THE_DEALER = ("dealer-stood-early", "dealer-overdrew", "needless-draw")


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
            seats=tuple(_staked(number, box[0]) for number, box in self.boxes.items()),
            caption="Seats are numbered in the log's order." if renumbered else "",
        )

    def frames(self, is_wrong: Callable[[RecordedHand], bool]) -> Iterator[Frame]:
        yield Frame(self.scene, "The bets are down.")
        yield from self._deal()
        for number, box in self.boxes.items():
            yield from self._offers(number, box)
        for number, box in self.boxes.items():
            yield from self._play(number, box)
        yield from self._dealer_plays()
        yield self._settled(is_wrong)

    def _deal(self) -> Iterator[Frame]:
        dealer, down = self._dealer_cards, self._down_card
        for number, _, turn, _ in deal_order(self.recorded.house, self.boxes):
            if number != DEALER and len(dealt := _first_two(self.boxes[number])[: turn + 1]) > turn:
                count = f": {spoken_total(dealt)}" if turn and UNSEEN not in dealt else ""
                yield self._hand(number, 0, f"is dealt {_name(dealt[-1])}{count}", cards=dealt)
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
        split = _is_split(box)
        if split:
            hands = tuple(SceneHand(hand.cards[:1], hand.bet or ZERO) for hand in box)
            self.scene = self.scene.with_seat(replace(self.scene.seat(number), hands=hands))
            splits = f"splits to {len(box)} hands" if len(box) > 2 else "splits"
            yield Frame(self.scene.marking(number), f"{self._who(number)} {splits}.")
        for index, hand in enumerate(box):
            yield from self._play_hand(number, index, hand, split)

    def _play_hand(self, number: int, at: int, hand: RecordedHand, split: bool) -> Iterator[Frame]:
        doubled = Action.DOUBLE in hand.actions
        for held in range(2 if split else 3, len(hand.cards) + 1):
            cards = hand.cards[:held]
            doubles = doubled and held == len(hand.cards) > 2
            move = "doubles and draws" if doubles else "draws"
            count = "" if UNSEEN in cards else f": {spoken_total(cards, split=split)}"
            stake = hand.double if doubles else ZERO
            yield self._hand(
                number, at, f"{move} {_name(cards[-1])}{count}", cards=cards, double=stake
            )
        if doubled and len(hand.cards) < 3:
            yield self._hand(number, at, "doubles", double=hand.double)
        if Action.SURRENDER in hand.actions:
            yield self._hand(number, at, "surrenders", actions=(Action.SURRENDER,))
        if hand.total and (not hand.cards or self.finding.code == "wrong-total"):
            yield self._hand(number, at, f"is called {hand.total}", caption=f"called {hand.total}")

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
                if hand.line == finding.line:
                    marked = marked or (number, index)
                self._settle(number, index, hand, alone=alone, wrong=is_wrong(hand))
        of_dealer = finding.code in _OF_THE_DEALER or finding.kind is Kind.DEALER_TOTAL
        scene = self.scene.marking(*((DEALER, 0) if of_dealer or not marked else marked))
        return Frame(scene, "The round as it was recorded.")

    def _settle(self, seat: int, at: int, hand: RecordedHand, *, alone: bool, wrong: bool) -> None:
        remarks = [self.scene.seat(seat).hands[at].label]
        if hand.result and (hand.recorded is None or self.finding.code == "wrong-result"):
            remarks.append(f"called {hand.result}")
        if wrong and hand.due is not None:
            remarks.append(f"due: {_duty(hand.due) if alone else signed(hand.due)}")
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
        if len(first_two) < 2 or up is UNSEEN or not self.recorded.house.hole_card:
            return None
        seen = (at for at in (1, 0) if first_two[at] is not UNSEEN)
        return next((1 - at for at in seen if may_be_same(first_two[at], up)), None)

    def _who(self, number: int) -> str:
        return "The player" if list(self.boxes) == [1] else f"Seat {number}"

    def _hand(self, number: int, index: int, deed: str, **changes: Any) -> Frame:
        self.scene = self.scene.with_hand(number, index, **changes)
        which = f", hand {index + 1}," if len(self.scene.seat(number).hands) > 1 else ""
        return Frame(self.scene.marking(number, index), f"{self._who(number)}{which} {deed}.")

    def _dealer(self, deed: str, cards: Cards, remark: str = "") -> Frame:
        count = spoken_total(cards) if len(cards) > 1 and UNSEEN not in cards else ""
        self.scene = replace(self.scene, dealer=cards, dealer_caption=count)
        said = f"The dealer {deed}: {count}{remark}." if count else f"The dealer {deed}{remark}."
        return Frame(self.scene.marking(DEALER), said)


def _seat_numbers(boxes: Sequence[_Box]) -> list[int] | None:
    """The log's own, where each box has a number to itself."""
    seats = [box[0].seat or "" for box in boxes]
    numbers = [int(seat) for seat in seats if seat.isdecimal() and len(seat) < 4]
    return numbers if len(set(numbers) - {DEALER}) == len(boxes) else None


def _staked(number: int, first: RecordedHand) -> Seat:
    wagers = tuple(Wager(*side_bet) for side_bet in first.side_bets)
    return Seat(number, (SceneHand(bet=first.bet or ZERO),), wagers)


def _is_split(box: _Box) -> bool:
    return len(box) > 1 or Action.SPLIT in box[0].actions


def _first_two(box: _Box) -> Cards:
    if not _is_split(box):
        return box[0].cards[:2]
    kept = tuple(card for hand in box[:2] for card in hand.cards[:1])
    return (*kept, UNSEEN)[:2] if kept else ()


def _name(card: Card) -> str:
    return "a card that was not seen" if card is UNSEEN else with_suits(str(card))


def _duty(net: Money) -> str:
    return f"{'pay' if net > 0 else 'take'} {abs(net).short}" if net else "push"
