"""Tables laid out for the pages that come before any question could show them."""

from blackjack.cards import RANKS, SUITS, Cards, card, cards
from blackjack.dealing import showing
from blackjack.hand import total
from blackjack.house import House
from blackjack.money import ZERO
from trainer.drills.bets import bets
from trainer.drills.scene import Scene, SceneHand, Seat
from trainer.drills.skills import LEVELS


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
    return Scene(showing(up, house, card("7C")), _seats(house, held), up)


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
