"""Finished hands for the drills that settle them: winners, splits, and a dealer with no draw."""

from dataclasses import replace

from blackjack.actions import Action, insurance_stake_refusal, refusal, split_refusal
from blackjack.box import Box, Hand
from blackjack.cards import Cards
from blackjack.dealing import up_index
from blackjack.hand import is_natural, total
from blackjack.house import House
from blackjack.money import Money
from blackjack.settlement import INSURANCE
from blackjack.table import needs_second_card
from trainer.drills.bets import insurance_stakes, less_than
from trainer.drills.maker import Maker, Want, bust, need, points
from trainer.drills.scene import Scene, SceneHand, Wager


def splits(house: House) -> bool:
    return not split_refusal((), house, 2)


def beaten_dealer(maker: Maker, hand: Cards) -> Cards:
    beaten = maker.rng.choice([bust, points(17, max(total(hand).points - 1, 17))])
    size = maker.size((2, 3), (2, 4), (3, 4))
    if total(hand).points <= 17 or beaten is bust:
        return maker.finished_dealer(max(size, 3), bust)
    return maker.finished_dealer(size, beaten)


def idle_dealer(maker: Maker, hand: SceneHand) -> Cards:
    """The cards of a dealer with no natural, and no live hand to draw for."""
    dealer = maker.card(), maker.card()
    need(not is_natural(dealer))
    box = Box((Hand(hand.cards, hand.bet, hand.actions),))
    house = maker.house
    return dealer if house.hole_card or needs_second_card([box], dealer[0], house) else dealer[:1]


def insured(maker: Maker, held: Cards, dealer: Cards) -> Scene:
    """One hand with its insurance marked. `dealer` starts with the ace that is up."""
    house, bet = maker.house, maker.bet(insurance_stakes)
    stake = insurance_stakes(bet, house)[0]
    less = [s for s in less_than(stake, house) if not insurance_stake_refusal(bet, s, house)]
    if less and house.insurance_for_less and maker.level > 1 and maker.case(True, False, False):
        stake = maker.pick(less)
    scene = maker.heads_up(dealer[::-1] if up_index(house) else dealer, SceneHand(held, bet))
    seat = replace(scene.seats[0], wagers=(Wager(INSURANCE, stake),))
    return replace(scene.with_seat(seat), turn_wager=INSURANCE)


def split_ace_and_ten(maker: Maker, bet: Money) -> tuple[tuple[SceneHand, ...], int]:
    """A split box, and which of its hands is an ace and a ten-value."""
    kept = maker.pair(maker.pick((1, 1, 10)))
    twenty_one = kept[0], maker.card(11 - kept[0].value)
    other = kept[1], maker.card(6, 7, 8, 9)
    return in_any_order(maker, maker.split_hand(twenty_one, bet), maker.split_hand(other, bet))


def in_any_order(
    maker: Maker, marked: SceneHand, other: SceneHand
) -> tuple[tuple[SceneHand, ...], int]:
    return ((marked, other), 0) if maker.rng.random() < 0.5 else ((other, marked), 1)


def doubled(maker: Maker, start: Cards, want: Want, *, hands: int = 1) -> Cards:
    """Two cards that the house doubles, and the card that they got."""
    two = maker.player_hand(
        2, lambda count: count.low <= 11 and 9 <= count.points <= 18, start=start
    )
    need(not refusal(Action.DOUBLE, two, maker.house, hands=hands))
    return maker.player_hand(3, want, start=two)
