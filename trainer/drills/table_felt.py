"""The felt as a round is dealt on it, and the questions put along the way."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from blackjack.box import Box
from blackjack.cards import UNSEEN, Card, Cards
from blackjack.dealing import showing
from blackjack.floor.tokes import TOKE, Toke
from blackjack.hand import UNDECIDED
from blackjack.house import House
from blackjack.settlement import HAND, INSURANCE, Line, settle_hand
from blackjack.table import DEALER, Round
from trainer.drills.outcomes import ask_outcome
from trainer.drills.payouts import ask_payout
from trainer.drills.question import Ask
from trainer.drills.scene import Scene, SceneHand, Seat, Wager
from trainer.drills.side_bets import ask_side_bet
from trainer.drills.tokes import ask_toke, with_toke
from trainer.drills.totals import ask_total

# A step's target beside the drill's, as a percentage: a key is quicker than an amount.
_EFFORT = {"deal-order": 50, "settling-order": 50, "table-totals": 125, "table-side-bets": 250}
_AMOUNT_EFFORT = 175


class TableStep(NamedTuple):
    skill: str
    ask: Ask


class Felt:
    """`cards_down` hides a seat's first two cards; the scene underneath always has them."""

    def __init__(self, dealt: Round, tokes: Mapping[int, Toke]) -> None:
        self.dealt, self.house = dealt, dealt.house
        self.boxes = {box.seat: box for box in dealt.boxes}
        self.lines = {box.seat: dealt.ledger(box).lines for box in dealt.boxes}
        self.scene = Scene(seats=tuple(_bets_down(box, self.house) for box in dealt.boxes))
        self.tokes = tokes
        for seat, toke in tokes.items():
            self.scene = with_toke(self.scene, seat, toke)
        self.cards_down = set(self.boxes) if self.house.deal == "face-down" else set()
        self.down_card_hidden = self.house.hole_card and not self.house.dealer_exposed
        self.steps: list[TableStep] = []
        self._frames: list[Scene] = []
        self._called: set[tuple[int, int, Cards]] = set()

    def hands(self, seat: int) -> tuple[SceneHand, ...]:
        return self.scene.seat(seat).hands

    def give(self, seat: int, index: int, card: Card) -> None:
        if seat == DEALER:
            self.scene = replace(self.scene, dealer=(*self.scene.dealer, card))
        else:
            held = self.hands(seat)[index].cards
            self.scene = self.scene.with_hand(seat, index, cards=(*held, card))

    def view(self, seat: int | None = None, index: int = 0, wager: str = HAND) -> Scene:
        """What the trainee sees, with one wager marked."""
        scene = self.scene.marking(seat, index, wager)
        for number in self.cards_down:
            for at, hand in enumerate(self.hands(number)):
                hidden = (UNSEEN,) * len(hand.cards[:2]) + hand.cards[2:]
                scene = scene.with_hand(number, at, cards=hidden)
        if self.down_card_hidden:
            dealer = showing(self.dealt.up, self.house)[: len(scene.dealer)]
            scene = replace(scene, dealer=dealer)
        return scene

    def show(self, seat: int, index: int, caption: str) -> None:
        """Something that happens with no question: it is shown before the next one."""
        self._frames.append(replace(self.view(seat, index), caption=caption))

    def ask(self, skill: str, ask: Ask, effort: int | None = None) -> None:
        effort = ask.effort * (effort or _EFFORT.get(skill, 100)) // 100
        self.steps.append(TableStep(skill, replace(ask, frames=tuple(self._frames), effort=effort)))
        self._frames = []

    def call_total(self, seat: int, index: int = 0, news: str = "") -> None:
        """Have a hand's total called, if it can be seen and has not been called as it is."""
        held = self.scene.dealer if seat == DEALER else self.hands(seat)[index].cards
        if len(held) < 2 or seat in self.cards_down or (seat, index, held) in self._called:
            return
        self._called.add((seat, index, held))
        prompt = "Call your total." if seat == DEALER else "Call the total."
        ask = ask_total(self.view(seat, index), self.house, f"{news} {prompt}".strip())
        self.ask("table-totals", ask)

    def turn_over(self, seat: int, news: str, index: int = 0) -> None:
        if seat in self.cards_down:
            self.cards_down.remove(seat)
            self.call_total(seat, index, news)

    def unsettled(self, seat: int) -> list[tuple[int, str]]:
        """Each hand's place and each other wager's name, in the order that they are settled."""
        shown = self.scene.seat(seat)
        hands = [(index, HAND) for index, hand in enumerate(shown.hands) if hand.net is None]
        wagers = [one.name for one in shown.wagers if one.net is None and one.name != TOKE]
        return [*reversed(hands), *((0, name) for name in wagers)]

    def place(self, seat: int, index: int) -> int:
        """Where a hand on the felt is in the finished box, which may have split since."""
        shown, spot = self.scene.seat(seat), self.hands(seat)[index].spot
        first = [hand.spot for hand in self.boxes[seat].hands].index(spot)
        return first + shown.split_with(index).index(index)

    def line(self, seat: int, index: int, wager: str = HAND) -> Line:
        if wager == HAND:
            return self.lines[seat][self.place(seat, index)]
        return next(line for line in self.lines[seat] if line.wager == wager)

    def settle(self, seat: int, index: int, wager: str = HAND, *, at_once: bool = False) -> None:
        line, house = self.line(seat, index, wager), self.house
        scene = self.view(seat, index, wager)
        if at_once and line.hand:
            # The same amount, for a reason that does not give away the dealer's cards.
            early = settle_hand(line.hand, UNDECIDED._replace(ups=(self.dealt.up.rank,)), house)
            line = early if isinstance(early, Line) else line
        if line.wager not in (HAND, INSURANCE):
            opening = self.boxes[seat].opening or ()
            self.ask("table-side-bets", ask_side_bet(scene, line, opening, house))
        else:
            if not (line.hand and (line.hand.surrendered or line.hand.even_money)):
                self.ask("table-settling", ask_outcome(scene, line, house))
            if _needs_an_amount(line):
                self.ask_amount(ask_payout(scene, line, house))
        self.scene = self.scene.with_net(seat, index, wager, line.net)
        if wager == HAND and (toke := self.tokes.get(seat)):
            ask = ask_toke(self.view(seat, wager=TOKE), toke, house, dropped=True)
            self.ask("table-tokes", ask, _AMOUNT_EFFORT)
            self.scene = self.scene.with_net(seat, index, TOKE, toke.net)

    def ask_amount(self, ask: Ask) -> None:
        self.ask("table-settling", ask, _AMOUNT_EFFORT)


def _needs_an_amount(line: Line) -> bool:
    return line.net not in (0, -line.stake) or bool(line.hand and line.hand.surrendered)


def _bets_down(box: Box, house: House) -> Seat:
    wagers = tuple(Wager.on(name, stake, house) for name, stake in box.side_bets)
    spots = range(box.hands[-1].spot + 1)
    return Seat(box.seat, tuple(SceneHand(bet=box.hands[0].bet, spot=at) for at in spots), wagers)
