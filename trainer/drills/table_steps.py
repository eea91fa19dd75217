"""A round that the engine has played, as the questions that take a dealer through it."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from blackjack.actions import Action, surrenders_early
from blackjack.dealer import Move
from blackjack.dealing import up_index
from blackjack.describe import Topic, rules
from blackjack.floor.tokes import Toke
from blackjack.hand import TWENTY_ONE, is_natural, total
from blackjack.house import House
from blackjack.money import ZERO, Money
from blackjack.procedure import Duty, explain_duty, opening_duties, settles_at_once
from blackjack.settlement import HAND, INSURANCE
from blackjack.side_bets import paying_line, side_bet
from blackjack.table import DEALER, Event, Round, Step
from blackjack.unknown import Unknown
from trainer.drills import dealer
from trainer.drills.asking import ask_choice, seat_choice
from trainer.drills.payouts import ask_split_loss
from trainer.drills.question import Ask, Choice
from trainer.drills.requests import ask_free, ask_request, request_in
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
_SHOWN_CARDS = (Action.DOUBLE, Action.SPLIT, Action.SURRENDER, Action.EVEN_MONEY, Action.SWITCH)


def round_steps(
    dealt: Round, rng: Random, tries_it_on: float = 0.3, tokes: Mapping[int, Toke] | None = None
) -> list[TableStep]:
    """`tries_it_on` is the share of their chances at which players ask for something illegal.

    `tokes` are the bets for the dealer, by seat.
    """
    return _Script(Felt(dealt, tokes or {}), rng, tries_it_on).written()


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
            self.settle_side_bets()
            self.pay_naturals()
            for box in self.dealt.boxes:
                own = [step for step in steps if step.seat == box.seat and step not in offers]
                self.play_box(box.seat, [step for step in own if step.event is not Event.DEAL])
        self.play_dealer()
        self.settle_table()
        return self.felt.steps

    def deal(self, steps: Sequence[Step]) -> None:
        felt, order = self.felt, " ".join(rules(self.house, Topic.DEAL))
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
                felt.give(step.seat, step.hand, step.card)
            if len(felt.scene.dealer) > up_index(self.house):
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
            self.take_insurance()

    def anyone_plays(self) -> bool:
        """Not if every hand is a blackjack that the dealer can see, or was settled at the offer."""
        felt = self.felt
        return any(
            hand.net is None and (seat in felt.cards_down or not is_natural(hand.cards))
            for seat in felt.boxes
            for hand in felt.hands(seat)
        )

    def answer_offer(self, step: Step) -> None:
        if step.action is Action.INSURE:
            hands = self.felt.hands(step.seat)
            if self.rng.random() < self.tries_it_on:
                self.request(step.seat, 0, Action.INSURE, hands[0].bet * len(hands))
            self.request(step.seat, 0, Action.INSURE, step.stake)
            seat = self.felt.scene.seat(step.seat)
            wagers = (Wager(INSURANCE, step.stake), *seat.wagers)
            self.felt.scene = self.felt.scene.with_seat(replace(seat, wagers=wagers))
        elif step.action is not Action.DECLINE:
            self.act(step)
            self.settle_if_over(step.seat, step.hand)

    def request(self, seat: int, index: int, action: Action, stake: Money = ZERO) -> None:
        felt = self.felt
        if action in _SHOWN_CARDS:
            felt.turn_over(seat, f"Seat {seat} turns the cards over.", index)
        request = request_in(felt.scene.marking(seat, index), action, stake)
        felt.ask("table-requests", ask_request(felt.view(seat, index), request, self.house))
        staked = action in (Action.DOUBLE, Action.SPLIT) and not request.refusal(self.house)
        if staked and self.house.has_lammers and not stake:
            felt.ask("table-requests", ask_free(felt.view(seat, index), request, self.house))

    def try_it_on(self, seat: int, index: int) -> None:
        """Now and then, a request that tempts a dealer but must be refused."""
        if self.rng.random() >= self.tries_it_on:
            return
        scene = self.felt.scene.marking(seat, index)
        hand = self.felt.hands(seat)[index]
        count, seen = total(hand.cards), seat not in self.felt.cards_down
        tempting = {
            Action.DOUBLE: count.low <= 12 and count.points < TWENTY_ONE,
            Action.SPLIT: hand.cards[0].value == hand.cards[1].value,
            Action.SURRENDER: count.points in (15, 16) and not count.soft,
            Action.HIT: seen and len(hand.actions) > 0,
            Action.SWITCH: self.house.switch and len(hand.cards) > 2,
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
            in_full = step.free or step.stake == hand.bet + hand.double
            self.request(seat, index, action, ZERO if in_full else step.stake)
        hand = replace(hand, actions=(*hand.actions, action))
        parts = [hand]
        if action is Action.DOUBLE:
            free = step.stake if step.free else hand.free_double
            parts = [replace(hand, double=hand.double + step.stake, free_double=free)]
        elif action is Action.SPLIT:
            kept, moved = ((card,) for card in hand.cards)
            parts = [replace(hand, cards=kept), replace(hand, cards=moved, free_bet=step.free)]
        hands = felt.hands(seat)
        shown = replace(felt.scene.seat(seat), hands=(*hands[:index], *parts, *hands[index + 1 :]))
        felt.scene = felt.scene.with_seat(shown)
        if action in (Action.STAND, Action.SPLIT):
            felt.show(seat, index, f"Seat {seat} {action.word}s.")

    def switch(self, seat: int) -> None:
        felt = self.felt
        self.request(seat, 0, Action.SWITCH)
        hands = felt.hands(seat)
        for index, (hand, other) in enumerate((hands, hands[::-1])):
            cards = hand.cards[0], other.cards[1]
            felt.scene = felt.scene.with_hand(seat, index, cards=cards, actions=(Action.SWITCH,))
        felt.show(seat, 0, f"Seat {seat} switches.")

    def pay_naturals(self) -> None:
        """Before play, where the house pays them at once. One that may be switched must wait."""
        felt = self.felt
        for box in self.dealt.settling_order:
            hand = felt.hands(box.seat)[0]
            seen = box.seat not in felt.cards_down and not self.house.switch
            if seen and hand.net is None and is_natural(hand.cards):
                self.settle_if_over(box.seat, 0)

    def play_box(self, seat: int, steps: Sequence[Step]) -> None:
        left, index = deque(steps), 0
        if left and left[0].action is Action.SWITCH:
            self.switch(left.popleft().seat)
        while index < len(self.felt.hands(seat)):
            own = []
            while left and left[0].hand == index:
                own.append(left.popleft())
            if self.felt.hands(seat)[index].net is None:
                self.play_hand(seat, index, own)
            index += 1

    def play_hand(self, seat: int, index: int, steps: Sequence[Step]) -> None:
        felt = self.felt
        if not steps:
            felt.turn_over(seat, f"Seat {seat} turns the cards over.", index)
        name = felt.scene.seat(seat).hand_name(index)
        turn = f"Seat {seat}'s hand {name}" if self.house.switch else f"Seat {seat}"
        felt.call_total(seat, index, f"{turn} is to play.")
        for step in steps:
            if step.card:
                self.draw(step)
            else:
                self.try_it_on(seat, index)
                self.act(step)
        if steps and steps[-1].card and not total(felt.hands(seat)[index].cards).bust:
            self.try_it_on(seat, index)
        self.settle_if_over(seat, index)

    def draw(self, step: Step) -> None:
        felt, seat, index = self.felt, step.seat, step.hand
        before = felt.hands(seat)[index]
        if step.card:
            felt.give(seat, index, step.card)
        news = f"Seat {seat} {before.actions[-1].word}s."
        if len(before.cards) == 1:
            name = felt.scene.seat(seat).hand_name(index)
            news = f"Seat {seat}'s hand {name} gets its second card."
        if seat in felt.cards_down:
            felt.show(seat, index, news)
            if total(felt.hands(seat)[index].cards).bust:
                felt.turn_over(seat, f"Seat {seat} throws the cards in.", index)
        felt.call_total(seat, index, news)

    def settle_if_over(self, seat: int, index: int) -> None:
        felt = self.felt
        box, place = felt.boxes[seat], felt.place(seat, index)
        if settles_at_once(box, place, self.dealt.up, self.house, checked=self.checked):
            felt.turn_over(seat, f"Seat {seat} turns the cards over.", index)
            felt.settle(seat, index, at_once=True)

    def take_insurance(self) -> None:
        for box in self.dealt.settling_order:
            if (0, INSURANCE) in self.felt.unsettled(box.seat):
                self.felt.settle(box.seat, 0, INSURANCE)

    def settle_side_bets(self) -> None:
        for box in self.dealt.settling_order:
            for name, _ in box.side_bets:
                if self.is_decided(box.seat, name):
                    self.felt.settle(box.seat, 0, name)

    def is_decided(self, seat: int, wager: str) -> bool:
        """Face-down cards wait for the end, as does a bet on anything that has yet to happen."""
        house, bet = self.house, side_bet(wager, self.house)
        if seat in self.felt.cards_down or not (bet.plain or bet.sources == ("both-hands",)):
            return False
        held, up = self.felt.boxes[seat].opening or (), self.dealt.up
        lines = {paying_line(wager, held, up, natural, house) for natural in (False, True)}
        return len(lines) == 1 and not isinstance(lines.pop(), Unknown)

    def play_dealer(self) -> None:
        felt, dealt = self.felt, self.dealt
        news = "You turn the down card over." if felt.down_card_hidden else "It is your turn."
        felt.down_card_hidden = False
        felt.call_total(DEALER, news=news)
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
                if not self.natural:
                    self.take_insurance()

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
            for index, wager in felt.unsettled(seat):
                felt.settle(seat, index, wager)

    def settle_split_against_natural(self, seat: int) -> None:
        felt, hands = self.felt, self.felt.hands(seat)
        for spot in (1, 0) if self.natural else ():
            places = [at for at, hand in enumerate(hands) if hand.spot == spot and hand.net is None]
            places = [at for at in places[::-1] if felt.line(seat, at).code == "natural-takes"]
            lines = [felt.line(seat, at) for at in places]
            if len(lines) > 1 and any(line.net for line in lines):
                felt.ask_amount(ask_split_loss(felt.view(seat, places[0]), lines, self.house))
                for place, line in zip(places, lines, strict=True):
                    felt.scene = felt.scene.with_net(seat, place, HAND, line.net)


def _answers_an_offer(step: Step, before_check: bool) -> bool:
    offers = (Action.INSURE, Action.DECLINE, Action.EVEN_MONEY)
    return step.action in offers or (before_check and step.action is Action.SURRENDER)
