"""Finished hands for the drills that settle them: winners, splits, and a dealer with no draw."""

from dataclasses import replace

from blackjack.actions import (
    Action,
    full_double,
    insurance_stake_refusal,
    is_free,
    refusal,
    split_refusal,
)
from blackjack.cards import BY_NAME, UNSEEN, Card, Cards
from blackjack.dealer import STANDS_ON
from blackjack.dealing import up_index
from blackjack.hand import Total, hand_total, is_natural
from blackjack.house import House
from blackjack.money import Money
from blackjack.procedure import offers_insurance
from blackjack.settlement import INSURANCE
from blackjack.table import needs_second_card
from blackjack.totals import completes_natural
from trainer.drills.bets import insurance_stakes, less_than, some_bet
from trainer.drills.maker import Maker, Want, bust, hits, need, points
from trainer.drills.scene import Scene, SceneHand, Seat, Wager, box_of


def splits(house: House) -> bool:
    return not split_refusal((), house, 2)


def insures(house: House) -> bool:
    return offers_insurance(BY_NAME["A"], house) and some_bet(insurance_stakes)(house)


def beaten_dealer(maker: Maker, hand: SceneHand, up: Card = UNSEEN) -> Cards:
    """Cards that lose to the hand on their total, or none drawn if it has won already.

    `up` counts only in the second case.
    """
    if not box_of(Seat(1, (hand,))).is_live(maker.house):
        return idle_dealer(maker, hand, up)
    held = hand_total(hand.cards, maker.house, doubled=Action.DOUBLE in hand.actions).points
    beaten = maker.rng.choice([bust, points(STANDS_ON, max(held - 1, STANDS_ON))])
    size = maker.size((2, 3), (2, 4), (3, 4))
    if held <= STANDS_ON or beaten is bust:
        return maker.finished_dealer(max(size, 3), bust)
    return maker.finished_dealer(size, beaten)


def idle_dealer(maker: Maker, hand: SceneHand, up: Card = UNSEEN) -> Cards:
    """The cards of a dealer with no natural, and no live hand to draw for."""
    house, up, other = maker.house, maker.card() if up is UNSEEN else up, maker.card()
    need(not is_natural((up, other)))
    if house.hole_card or needs_second_card([box_of(Seat(1, (hand,)))], up, house):
        return maker.in_order(up, other)
    return (up,)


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
    twenty_one = kept[0], maker.card(completes_natural(kept[0]))
    other = kept[1], maker.card(6, 7, 8, 9)
    return in_any_order(maker, maker.split_hand(twenty_one, bet), maker.split_hand(other, bet))


def in_any_order(
    maker: Maker, marked: SceneHand, other: SceneHand
) -> tuple[tuple[SceneHand, ...], int]:
    return ((marked, other), 0) if maker.rng.random() < 0.5 else ((other, marked), 1)


def doubled(maker: Maker, start: Cards, want: Want, *, hands: int = 1) -> Cards:
    """Two cards that the house doubles, and the card that they got."""
    two = maker.player_hand(2, _worth_doubling, start=start)
    need(not refusal(Action.DOUBLE, two, maker.house, hands=hands))
    return maker.player_hand(3, want, start=two)


def doubled_hand(
    maker: Maker,
    bet: Money,
    want: Want,
    *,
    kept: Cards = (),
    on: Want | None = None,
    for_less: bool = False,
) -> SceneHand:
    """A hand doubled on a count that fits `on`: after a hit, or again, where the house allows it.

    `kept` is its card from a split. It is doubled `for_less` only where the house allows that.
    """
    house, chance = maker.house, maker.rng.random
    times = maker.rng.randint(1, house.max_doubles)
    size = 3 if house.double_cards != 2 and chance() < 0.35 else 2
    held = maker.player_hand(
        size, on or (points(4, 11) if times > 1 else _worth_doubling), start=kept
    )
    done = (*[Action.SPLIT] * len(kept), *hits(held))
    free = is_free(Action.DOUBLE, held, house)
    for _ in range(times):
        need(not refusal(Action.DOUBLE, held, house, hands=1 + len(kept), done=done))
        held, done = (*held, maker.card()), (*done, Action.DOUBLE)
    need(want(hand_total(held, house, doubled=True)))
    stakes = [full_double(bet, times)]
    if for_less and house.double_for_less and times == 1 and not free:
        stakes = less_than(bet, house) or stakes
    return SceneHand(held, bet, maker.pick(stakes), done)


def rescued_hand(maker: Maker, bet: Money) -> SceneHand:
    hand = doubled_hand(maker, bet, points(10, 17), for_less=maker.rng.random() < 0.2)
    need(not refusal(Action.SURRENDER, hand.cards, maker.house, done=hand.actions))
    return replace(hand, actions=(*hand.actions, Action.SURRENDER))


def _worth_doubling(count: Total) -> bool:
    return count.low <= 11 and 9 <= count.points <= 18
