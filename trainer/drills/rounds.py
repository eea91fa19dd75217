"""Whole rounds for the `spot` and `table` drills, from a shoe stacked to make them eventful."""

from collections.abc import Sequence

from blackjack.actions import Action
from blackjack.cards import UNSEEN, Card, Cards
from blackjack.dealing import DEALER, deal_order, up_index
from blackjack.house import House
from blackjack.money import Money
from blackjack.players import CasualPlayer
from blackjack.settlement import HAND
from blackjack.shoe import OutOfCards, Shoe
from blackjack.side_bets import SIDE_BETS
from blackjack.table import Bet, Round, play_round
from trainer.drills.bets import (
    any_amount,
    bets_where,
    insurance_stakes,
    less_than,
    natural_payable,
    payable,
    surrender_payable,
)
from trainer.drills.maker import Maker, Redeal, hard, need
from trainer.drills.side_bet_deals import deal_for, stakes, winning_lines
from trainer.drills.side_bets import offered

_MOST_SPLITS = 3  # in a round: more makes a long wait, and a crowded screen


class _Player(CasualPlayer):
    """Splits more than is wise, and puts out only stakes that the chips can make."""

    def choose(self, hand: Cards, up: Card, choices: Sequence[Action]) -> Action:
        if Action.SPLIT in choices and hand[0].value != 10 and self.rng.random() < 0.7:
            return Action.SPLIT
        return super().choose(hand, up, choices)

    def double_stake(self, bet: Money, house: House) -> Money:
        for_less = house.double_for_less and self.rng.random() < 0.2
        return self.rng.choice((for_less and less_than(bet, house)) or [bet])

    def insurance_stake(self, bet: Money, house: House) -> Money:
        return next(iter(insurance_stakes(bet, house)), super().insurance_stake(bet, house))


def side_bets_offered(house: House) -> list[str]:
    return [name for name, _ in house.side_bets if offered(name, house)]


def deal_round(maker: Maker, seats: int) -> Round:
    """A played round in which the chips make every stake and every payout."""
    house, rng = maker.house, maker.rng
    bets = [_bet(maker, seat) for seat in range(1, seats + 1)]
    starts = [_first_cards(maker, bet) for bet in bets]
    up = next((cards[2] for cards in starts if cards[2] is not UNSEEN), None)
    up = up or maker.card(*rng.choice([(1,), (10,), (), (), ()]))
    down = maker.card(10 if up.is_ace else 1) if rng.random() < 0.15 else maker.card()
    held = {bet.seat: cards for bet, cards in zip(bets, starts, strict=True)}
    held[DEALER] = (down, up) if up_index(house) else (up, down)
    top = [held[place.seat][place.index] for place in deal_order(house, range(1, seats + 1))]
    try:
        dealt = play_round(Shoe.of(house, rng, top), house, bets, _Player(rng, insures=0.45))
    except OutOfCards:
        raise Redeal from None
    need(sum(len(box.hands) - 1 for box in dealt.boxes) <= _MOST_SPLITS)
    for line in (line for box in dealt.boxes for line in dealt.ledger(box).lines):
        need(payable(house, line.stake, line.net))
        need(line.wager != HAND or line.exact is None or line.net)
    return dealt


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
        line = maker.pick(winning_lines(name, maker.house)[-3:])
        return deal_for(maker, name, line)[0]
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
    names = (name for box in dealt.boxes for name, _ in box.side_bets)
    return any(SIDE_BETS[name].uses_up_card for name in names)
