"""Whole rounds for the `spot` and `table` drills, from a shoe stacked to make them eventful."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

from blackjack.actions import Action
from blackjack.cards import UNSEEN, Card, Cards
from blackjack.dealer import must_draw
from blackjack.dealing import DEALER, deal_order
from blackjack.hand import total
from blackjack.house import House
from blackjack.money import Money
from blackjack.players import CasualPlayer
from blackjack.settlement import HAND, Line
from blackjack.shoe import OutOfCards, Shoe
from blackjack.side_bets import side_bet
from blackjack.table import Bet, Event, Round, play_round
from trainer.drills.bets import (
    any_amount,
    bets_where,
    insurance_stakes,
    less_than,
    natural_payable,
    payable,
    surrender_payable,
)
from trainer.drills.maker import (
    Maker,
    Redeal,
    hard,
    need,
    twenty_two,
)
from trainer.drills.pay_lines import bonus_cards
from trainer.drills.side_bet_deals import deal_for, paying_lines, side_bets_offered, stakes

_MOST_SPLITS = 3  # in a round: more makes a long wait, and a crowded screen
_GAME_RULES = ("bonus", "dealer-22", "tie-loses", "natural-wins-tie", "rescue")


@dataclass
class _Player(CasualPlayer):
    """Splits more than is wise, uses what the game allows, and stakes only what chips can make."""

    aim: Cards = ()  # a hand that starts like this one hits until it has them all

    def choose(self, hand: Cards, up: Card, choices: Sequence[Action]) -> Action:
        if Action.SWITCH in choices:
            switches = self.rng.random() < 0.5 and hand[:2] != self.aim[:2]
            return Action.SWITCH if switches else Action.DECLINE
        if Action.HIT in choices and hand == self.aim[: len(hand)] != self.aim:
            return Action.HIT
        if Action.SPLIT in choices and hand[0].value != 10 and self.rng.random() < 0.7:
            return Action.SPLIT
        if len(hand) > 2 and Action.HIT not in choices:
            return self._after_double(total(hand).points, choices)
        return super().choose(hand, up, choices)

    def _after_double(self, count: int, choices: Sequence[Action]) -> Action:
        wish = Action.DOUBLE if count <= 13 and Action.DOUBLE in choices else Action.SURRENDER
        return wish if wish in choices and count <= 16 and self.rng.random() < 0.7 else Action.STAND

    def double_stake(self, bet: Money, house: House) -> Money:
        # After a redouble for less, the felt would not show what the last double was.
        for_less = house.double_for_less and house.max_doubles == 1 and self.rng.random() < 0.2
        return self.rng.choice((for_less and less_than(bet, house)) or [bet])

    def insurance_stake(self, bet: Money, house: House) -> Money:
        return next(iter(insurance_stakes(bet, house)), super().insurance_stake(bet, house))


def changes_settling(house: House) -> bool:
    """Whether the house settles some hand otherwise than standard blackjack does."""
    ties = house.ties == "lose" or house.natural_tie == "win"
    stakes = house.has_lammers or house.rescue != "none"
    return bool(house.bonuses) or house.dealer_22 == "push" or ties or stakes


def by_game_rule(line: Line) -> bool:
    """Whether one of those changes settled this line."""
    return line.code in _GAME_RULES or bool(line.hand and line.hand.free)


def deal_round(maker: Maker, seats: int, *, rare: float = 0.35) -> Round:
    """A played round in which the chips make every stake and every payout.

    `rare` is the chance that it is stacked for what this game seldom shows, such as a bonus.
    """
    house, rng = maker.house, maker.rng
    bets = [_bet(maker, seat) for seat in range(1, seats + 1)]
    held = {(bet.seat, 0): _first_cards(maker, bet) for bet in bets}
    if house.switch:
        held |= {(bet.seat, 1): _first_cards(maker, Bet(bet.seat, bet.amount)) for bet in bets}
    up = next((cards[2] for cards in held.values() if cards[2] is not UNSEEN), None)
    up = up or maker.card(*rng.choice([(1,), (10,), (), (), ()]))
    down = maker.card(10 if up.is_ace else 1) if rng.random() < 0.15 else maker.card()
    held[DEALER, 0] = maker.in_order(up, down)
    seat, aim = _rare_hand(maker, seats, up) if rng.random() < rare else (DEALER, ())
    if aim:
        held[seat, 0] = aim
    order = deal_order(house, range(1, seats + 1))
    top = [held[place.seat, place.hand][place.index] for place in order]
    player = partial(_Player, insures=0.45, aim=aim if seat != DEALER else ())
    choices = rng.random()
    dealt = _played(maker, top, bets, player(Random(choices)))
    if aim[2:]:
        # Played again with the same choices, now that it is known when that hand draws.
        top = [*_cards_before(dealt, seat), *aim[2 if house.hole_card or seat else 1 :]]
        dealt = _played(maker, top, bets, player(Random(choices)))
    hands = sum(len(box.hands) for box in dealt.boxes)
    need(hands <= seats * (2 if house.switch else 1) + _MOST_SPLITS)
    for line in (line for box in dealt.boxes for line in dealt.ledger(box).lines):
        need(payable(house, line.stake, line.net))
        need(line.wager != HAND or line.exact is None or line.net)
    return dealt


def _played(maker: Maker, top: Sequence[Card], bets: Sequence[Bet], player: _Player) -> Round:
    need(not maker.house.surplus(top))
    try:
        return play_round(Shoe.of(maker.house, maker.rng, top), maker.house, bets, player)
    except OutOfCards:
        raise Redeal from None


def _rare_hand(maker: Maker, seats: int, up: Card) -> tuple[int, Cards]:
    """A seat or the dealer, and the cards that it is to end with. Most games have none."""
    house, seat = maker.house, maker.rng.randint(1, seats)
    if house.dealer_22 == "push" and (not house.bonuses or maker.rng.random() < 0.5):
        first_two = maker.in_order(up, maker.card())
        need(must_draw(total(first_two), house))
        return DEALER, maker.finished_dealer(maker.rng.randint(3, 4), twenty_two, start=first_two)
    return seat, bonus_cards(maker, maker.pick(house.bonuses)) if house.bonuses else ()


def _cards_before(dealt: Round, seat: int) -> Iterator[Card]:
    """The cards that leave the shoe before this seat, or the dealer, draws."""
    for step in dealt.steps:
        if step.event is Event.DRAW and (step.seat == DEALER or step.seat >= seat > DEALER):
            return
        if step.card and step.event in (Event.DEAL, Event.DRAW):
            yield step.card


def _always_payable(bet: Money, house: House) -> bool:
    surrender = house.surrender == "none" or surrender_payable(bet, house)
    return surrender and natural_payable(bet, house) and bool(insurance_stakes(bet, house))


def _bet(maker: Maker, seat: int) -> Bet:
    house, level = maker.house, maker.level
    amount = maker.pick(
        bets_where(house, level, _always_payable) or bets_where(house, level, any_amount)
    )
    names = side_bets_offered(house)
    if not names or maker.rng.random() >= 0.35:
        return Bet(seat, amount)
    name = maker.pick(names)
    return Bet(seat, amount, ((name, maker.pick(stakes(name, house, level))),))


def _first_cards(maker: Maker, bet: Bet) -> Cards:
    """A seat's two cards, and the up card that its side bet wants, or UNSEEN."""
    if bet.side_bets and maker.rng.random() < 0.5:
        name = bet.side_bets[0][0]
        # The lowest lines are the common ones.
        deal = deal_for(maker, maker.pick(paying_lines(name, maker.house)[-3:]).pattern)
        if len(deal.opening) > 1:
            return (*deal.opening[:2], deal.up)
    chance = maker.rng.random()
    if chance < 0.12:
        held = maker.natural()
    elif chance < maker.by_level(0.18, 0.24, 0.27):
        held = maker.pair(maker.rng.randint(1, 9))
    elif chance < 0.4:
        held = maker.player_hand(2, maker.rng.choice([hard(11), hard(10), hard(16)]))
    else:
        held = maker.card(), maker.card()
    return (*held, UNSEEN)


def up_card_matters(dealt: Round) -> bool:
    """Whether a side bet or a bonus on this table turns on it."""
    house = dealt.house
    bets = (side_bet(name, house) for box in dealt.boxes for name, _ in box.side_bets)
    stakes = (ways[0] for box in dealt.boxes for ways in box.stakes(house))
    lines = (line for stake in stakes for line in stake.standing.bonuses)
    return any(bet.uses_up_card for bet in bets) or any(line.pattern.up for line in lines)
