"""Tables laid out for the pages that come before any question could show them."""

from dataclasses import replace
from random import Random

from blackjack.actions import Action
from blackjack.cards import RANKS, SUITS, Cards, card, cards
from blackjack.dealing import showing
from blackjack.hand import standing, total
from blackjack.house import House
from blackjack.money import ZERO
from trainer.drills.bets import bets
from trainer.drills.registry import make_question, skills_for
from trainer.drills.scene import Scene, SceneHand, Seat
from trainer.drills.skills import LEVELS

_BONUS_DEALS = 6


def a_round(house: House) -> Scene:
    dealer = cards("KS 8D")
    seats = _seats(house, [cards("QH JC"), cards("9C 7H")])
    return Scene(dealer, seats, dealer[0], dealer_caption=f"total {total(dealer)}")


def every_rank(house: House) -> Scene:
    """A card of each kind, each over its value."""
    ranks = [rank for rank in RANKS if any(one.rank == rank for one in house.cards)]
    shown = [card(rank + SUITS[at % 4]) for at, rank in enumerate([ranks[1], "7", *ranks[-4:]])]
    hands = (SceneHand((one,), caption=f"worth {one.value}") for one in shown)
    return Scene(seats=tuple(Seat(number, (hand,)) for number, hand in enumerate(hands, 1)))


def a_bust(house: House) -> Scene:
    return Scene(seats=_seats(house, [cards("KH 6C 4D"), cards("JS 5D 9H")]))


def soft_and_hard(house: House) -> Scene:
    return Scene(seats=_seats(house, [cards("AS 6H"), cards("AD 6C KS")]))


def after_the_deal(house: House) -> Scene:
    up, held = card("9D"), [cards("KH 6C"), cards("8S 8D"), cards("7H 4C")]
    seats = _seats(house, held)
    if house.switch:
        seats = (Seat(1, (seats[0].hands[0], replace(seats[2].hands[0], spot=1))),)
    return Scene(showing(up, house, card("7C")), seats, up)


def bonus_hands(house: House) -> Scene:
    """Two short hands that have won at once, and one that plays on."""
    if "bonus-outcome" not in skills_for(house):
        return after_the_deal(house)
    rng, found = Random(0), {}
    for _ in range(_BONUS_DEALS):
        for seat in make_question("bonus-outcome", LEVELS[0], house, rng).scene.seats:
            hand = seat.hands[0]
            plain = {*hand.actions} <= {Action.HIT, Action.STAND}
            if plain and (made := standing(hand.cards, house=house).bonuses):
                found[made[0].name] = hand.cards
    won = sorted(found.values(), key=len)[:2]
    bet = min(bets(house, LEVELS[0]), default=ZERO)
    hands = [SceneHand(own, bet, caption=f"{total(own).points}, has won") for own in won]
    waiting = cards("9C 7H")
    if not standing(waiting, house=house).won:
        hands.append(SceneHand(waiting, bet, caption="16, plays on"))
    return Scene(seats=tuple(Seat(number, (hand,)) for number, hand in enumerate(hands, 1)))


def on_lammers(house: House) -> Scene:
    """A free bet as it lies on the felt."""
    if "lammer-payout" not in skills_for(house):
        return after_the_deal(house)
    return make_question("lammer-payout", LEVELS[0], house, Random(0)).scene


def each_chip(house: House) -> Scene:
    return Scene(stacks=(house.chips[:8][::-1],))


def _seats(house: House, held: list[Cards]) -> tuple[Seat, ...]:
    bet = min(bets(house, LEVELS[0]), default=ZERO)
    hands = (SceneHand(own, bet, caption=_total(own)) for own in held)
    return tuple(Seat(number, (hand,)) for number, hand in enumerate(hands, 1))


def _total(held: Cards) -> str:
    count = total(held)
    if count.bust:
        return f"{count}, bust"
    if any(one.is_ace for one in held):
        return str(count) if count.soft else f"hard {count}"
    return f"total {count}"
