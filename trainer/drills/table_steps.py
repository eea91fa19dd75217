"""A round that the engine has played, as the questions that take a dealer through it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from blackjack.actions import Action, surrenders_early
from blackjack.dealer import Move
from blackjack.floor.tokes import Toke
from blackjack.hand import is_natural, total
from blackjack.house import House
from blackjack.money import ZERO, Money
from blackjack.procedure import Duty, explain_duty, opening_duties, settles_at_once
from blackjack.settlement import HAND, INSURANCE
from blackjack.side_bets import SIDE_BETS, paying_line
from blackjack.table import DEALER, Event, Round, Step
from trainer.drills import dealer
from trainer.drills.asking import ask_choice, seat_choice
from trainer.drills.payouts import ask_split_loss
from trainer.drills.question import Ask, Choice
from trainer.drills.requests import ask_request, request_in
from trainer.drills.scene import Scene, Wager
from trainer.drills.table_felt import Felt, TableStep

_DOWN, _UP = Choice("d", "dealer down"), Choice("u", "dealer up")
_DUTY_KEYS = dict(zip(Duty, "ircpe", strict=True))
_DONE = {
    None: "The cards are out.",
    Duty.OFFER_INSURANCE: "Insurance is closed.",
    Duty.OFFER_SURRENDER: "Surrender is closed.",
    Duty.CHECK: "You look at the down card.",
}
_SHOWN_CARDS = (Action.DOUBLE, Action.SPLIT, Action.SURRENDER, Action.EVEN_MONEY)


def round_steps(
    dealt: Round, rng: Random, tries_it_on: float = 0.3, tokes: Mapping[int, Toke] | None = None
) -> list[TableStep]:
    """`tries_it_on` is the share of their chances at which players ask for something illegal.

    `tokes` are the bets for the dealer, by seat.
    """
    return _Script(Felt(dealt, tokes or {}), rng, tries_it_on).written()


def deal_order(house: House) -> str:
    start = "The order is from your left: a card to each player, yours face"
    if house.hole_card:
        return f"{start} down, a second to each player, then yours face up"
    return f"{start} up, then a second to each player"


def ask_duty(scene: Scene, duty: Duty, house: House, after: Duty | None) -> Ask:
    early = surrenders_early(house, ace_up=False) and house.hole_card
    duties = [one for one in Duty if early or one is not Duty.OFFER_SURRENDER]
    choices = {one: Choice(_DUTY_KEYS[one], one.value) for one in duties}
    prompt, reason = f"{_DONE[after]} What now?", explain_duty(duty, scene.up, house)
    offered = [*choices.values()]
    return ask_choice(
        scene, prompt, offered, choices[duty], reason, code="duty", values={"after": after}
    )


class _Script:
    def __init__(self, felt: Felt, rng: Random, tries_it_on: float) -> None:
        dealt = felt.dealt
        self.dealt, self.house, self.rng, self.felt = dealt, dealt.house, rng, felt
        self.seats = [seat_choice(box.seat) for box in dealt.boxes]
        self.natural = is_natural(dealt.dealer_cards)
        self.duties = opening_duties(dealt.up, self.house, dealer_natural=self.natural)
        self.checked, self.tries_it_on = False, tries_it_on

    def written(self) -> list[TableStep]:
        steps = self.dealt.steps
        self.deal([step for step in steps if step.event is Event.DEAL])
        check = next((n for n, step in enumerate(steps) if step.event is Event.CHECK), 0)
        offers = [step for n, step in enumerate(steps) if _answers_an_offer(step, n < check)]
        self.open(offers)
        if Duty.PLAY in self.duties:
            self.settle_wagers(set(SIDE_BETS))
            for box in self.dealt.boxes:
                own = [step for step in steps if step.seat == box.seat and step not in offers]
                self.play_box(box.seat, [step for step in own if step.event is not Event.DEAL])
        self.play_dealer()
        self.settle_table()
        return self.felt.steps

    def deal(self, steps: Sequence[Step]) -> None:
        felt, order = self.felt, deal_order(self.house)
        for number, step in enumerate(steps):
            mine = _UP if step.face_up else _DOWN
            right = mine if step.seat == DEALER else seat_choice(step.seat)
            prompt = (
                "Who gets the next card?" if number else "Bets are down. Who gets the first card?"
            )
            ask = ask_choice(
                felt.view(), prompt, [*self.seats, _DOWN, _UP], right, order, code="next-card"
            )
            felt.ask("deal-order", ask)
            if step.card:
                felt.give(step.seat, 0, step.card)
            if right == _UP:
                felt.scene = replace(felt.scene, up=self.dealt.up)

    def open(self, offers: Sequence[Step]) -> None:
        felt = self.felt
        for after, duty in zip([None, *self.duties], self.duties, strict=False):
            if duty is Duty.PLAY and not self.anyone_plays():
                break
            scene = felt.view(DEALER)
            if self.checked:
                scene = replace(scene, dealer=felt.scene.dealer, dealer_caption="only you see it")
            felt.ask("offer-and-check", ask_duty(scene, duty, self.house, after))
            if duty is Duty.CHECK:
                self.checked = True
            elif duty in (Duty.OFFER_INSURANCE, Duty.OFFER_SURRENDER):
                surrenders = duty is Duty.OFFER_SURRENDER
                for step in offers:
                    if (step.action is Action.SURRENDER) == surrenders:
                        self.answer_offer(step)
        if self.checked and not self.natural:
            self.settle_wagers({INSURANCE})

    def anyone_plays(self) -> bool:
        """Not if every hand is a blackjack that the dealer can see, or was settled at the offer."""
        felt = self.felt
        return any(
            felt.hands(seat)[0].net is None
            and (seat in felt.cards_down or not is_natural(felt.hands(seat)[0].cards))
            for seat in felt.boxes
        )

    def answer_offer(self, step: Step) -> None:
        if step.action is Action.INSURE:
            bet = self.felt.hands(step.seat)[0].bet
            if self.rng.random() < self.tries_it_on:
                self.request(step.seat, 0, Action.INSURE, bet)
            self.request(step.seat, 0, Action.INSURE, step.stake)
            seat = self.felt.scene.seat(step.seat)
            wagers = (Wager(INSURANCE, step.stake), *seat.wagers)
            self.felt.scene = self.felt.scene.with_seat(replace(seat, wagers=wagers))
        elif step.action is not Action.DECLINE:
            self.act(step)
            self.settle_if_over(step.seat, 0)

    def request(self, seat: int, index: int, action: Action, stake: Money = ZERO) -> None:
        felt = self.felt
        if action in _SHOWN_CARDS:
            felt.turn_over(seat, f"Seat {seat} turns the cards over.")
        request = request_in(felt.scene.marking(seat, index), action, stake)
        felt.ask("table-requests", ask_request(felt.view(seat, index), request, self.house))

    def try_it_on(self, seat: int, index: int) -> None:
        """Now and then, a request that tempts a dealer but must be refused."""
        if self.rng.random() >= self.tries_it_on:
            return
        scene = self.felt.scene.marking(seat, index)
        hand = self.felt.hands(seat)[index]
        count = total(hand.cards)
        tempting = {
            Action.DOUBLE: count.low <= 12 and count.points < 21,
            Action.SPLIT: hand.cards[0].value == hand.cards[1].value,
            Action.SURRENDER: count.points in (15, 16) and not count.soft,
            Action.HIT: seat not in self.felt.cards_down and len(hand.actions) > 0,
        }
        refused = [
            action
            for action, tempts in tempting.items()
            if tempts and request_in(scene, action).refusal(self.house)
        ]
        if refused:
            self.request(seat, index, self.rng.choice(refused))

    def act(self, step: Step) -> None:
        felt, seat, index, action = self.felt, step.seat, step.hand, step.action or Action.STAND
        hand = felt.hands(seat)[index]
        if action in _SHOWN_CARDS:
            self.request(seat, index, action, ZERO if step.stake == hand.bet else step.stake)
        double = step.stake if action is Action.DOUBLE else hand.double
        hand = replace(hand, actions=(*hand.actions, action), double=double)
        parts = [hand]
        if action is Action.SPLIT:
            parts = [replace(hand, cards=(card,)) for card in hand.cards]
        hands = felt.hands(seat)
        shown = replace(felt.scene.seat(seat), hands=(*hands[:index], *parts, *hands[index + 1 :]))
        felt.scene = felt.scene.with_seat(shown)
        if action in (Action.STAND, Action.SPLIT):
            felt.show(seat, index, f"Seat {seat} {action.word}s.")

    def play_box(self, seat: int, steps: Sequence[Step]) -> None:
        felt = self.felt
        if felt.hands(seat)[0].net is not None:
            return
        if is_natural(felt.hands(seat)[0].cards):
            felt.turn_over(seat, f"Seat {seat} turns the cards over.")
        felt.call_total(seat, 0, f"Seat {seat} is to play.")
        for step, following in zip(steps, [*steps[1:], None], strict=False):
            if step.card:
                self.draw(step)
            else:
                self.try_it_on(seat, step.hand)
                self.act(step)
            if following is None or following.hand != step.hand:
                self.finish_hand(step)

    def draw(self, step: Step) -> None:
        felt, seat, index = self.felt, step.seat, step.hand
        before = felt.hands(seat)[index]
        if step.card:
            felt.give(seat, index, step.card)
        news = f"Seat {seat} {before.actions[-1].word}s."
        if len(before.cards) == 1:
            news = f"Seat {seat}'s hand {index + 1} gets its second card."
        if seat in felt.cards_down:
            felt.show(seat, index, news)
            if total(felt.hands(seat)[index].cards).bust:
                felt.turn_over(seat, f"Seat {seat} throws the cards in.")
        felt.call_total(seat, index, news)

    def finish_hand(self, last: Step) -> None:
        if last.card and not total(self.felt.hands(last.seat)[last.hand].cards).bust:
            self.try_it_on(last.seat, last.hand)
        self.settle_if_over(last.seat, last.hand)

    def settle_if_over(self, seat: int, index: int) -> None:
        box = self.felt.boxes[seat]
        if settles_at_once(box, index, self.dealt.up, self.house, checked=self.checked):
            self.felt.settle(seat, index, at_once=True)

    def settle_wagers(self, names: set[str]) -> None:
        for box in self.dealt.settling_order:
            for place, line in enumerate(self.felt.lines[box.seat]):
                if line.wager in names and self.is_decided(box.seat, line.wager):
                    self.felt.settle(box.seat, place)

    def is_decided(self, seat: int, wager: str) -> bool:
        """Face-down cards, or a line that needs the dealer's blackjack, wait for the end."""
        if wager == INSURANCE:
            return True
        held, up = self.felt.boxes[seat].first_two or (), self.dealt.up
        lines = {paying_line(wager, held, up, natural, self.house) for natural in (False, True)}
        return seat not in self.felt.cards_down and len(lines) == 1

    def play_dealer(self) -> None:
        felt, dealt = self.felt, self.dealt
        felt.down_card_hidden = False
        felt.call_total(DEALER, news="You turn the down card over.")
        for card in (*dealt.dealer_cards[len(felt.scene.dealer) :], None):
            held = felt.scene.dealer
            if card and len(held) == 1 and not dealt.live:
                reason = "no hand is live, but your second card still decides a bet"
                choices, hit = [*dealer.MOVES.values()], dealer.MOVES[Move.HIT]
                ask = ask_choice(
                    felt.view(DEALER), dealer.PROMPT, choices, hit, reason, code="dealer-move"
                )
                felt.ask("table-drawing", ask)
            elif not (total(held).bust or is_natural(held)):
                ask = dealer.ask_move(felt.view(DEALER), self.house, live=dealt.live)
                felt.ask("table-drawing", replace(ask, effort=100))
            if card:
                felt.give(DEALER, 0, card)
                felt.call_total(DEALER)

    def settle_table(self) -> None:
        felt = self.felt
        waiting = [box.seat for box in self.dealt.settling_order if felt.unsettled(box.seat)]
        for seat in waiting:
            if seat != waiting[-1]:
                reason = (
                    f"settle from your right to your left: seat {seat} is the highest still open"
                )
                prompt = "Which seat do you settle next?"
                ask = ask_choice(
                    felt.view(), prompt, self.seats, seat_choice(seat), reason, code="next-seat"
                )
                felt.ask("settling-order", ask)
            felt.turn_over(seat, f"You turn seat {seat}'s cards over.")
            self.settle_split_against_natural(seat)
            for place in felt.unsettled(seat):
                felt.settle(seat, place)

    def settle_split_against_natural(self, seat: int) -> None:
        felt = self.felt
        places = [place for place in felt.unsettled(seat) if felt.lines[seat][place].wager == HAND]
        lines = [felt.lines[seat][place] for place in places]
        if not self.natural or len(lines) < 2 or not any(line.net for line in lines):
            return
        felt.ask_amount(ask_split_loss(felt.view(seat, places[0]), lines, self.house))
        for place, line in zip(places, lines, strict=True):
            felt.scene = felt.scene.with_net(seat, place, HAND, line.net)


def _answers_an_offer(step: Step, before_check: bool) -> bool:
    offers = (Action.INSURE, Action.DECLINE, Action.EVEN_MONEY)
    return step.action in offers or (before_check and step.action is Action.SURRENDER)
