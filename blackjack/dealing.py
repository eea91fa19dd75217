"""The order in which the first cards of a round are dealt."""

from collections.abc import Iterable
from typing import NamedTuple

from blackjack.cards import UNSEEN, Card, Cards
from blackjack.house import House

DEALER = 0  # in place of a seat's number; seat 1 is on the dealer's left


class Place(NamedTuple):
    """Where one card of the deal goes."""

    seat: int
    hand: int  # 1 for the second hand in Switch
    index: int  # type: ignore[assignment]  # 0 for the hand's first card, 1 for its second
    face_up: bool


def deal_order(house: House, seats: Iterable[int]) -> list[Place]:
    """A card to each hand from the dealer's left, then one to the dealer, and the same again."""
    hands = [(seat, hand) for seat in sorted(seats) for hand in range(2 if house.switch else 1)]
    places = []
    for index in (0, 1):
        places += [Place(seat, hand, index, house.deal == "face-up") for seat, hand in hands]
        if house.hole_card or index == 0:
            places.append(Place(DEALER, 0, index, house.dealer_exposed or index == up_index(house)))
    return places


def up_index(house: House) -> int:
    """Which of the dealer's cards, in the order dealt, is the up card."""
    return 1 if house.hole_card and house.up_card_dealt == "second" else 0


def showing(up: Card, house: House, down: Card = UNSEEN) -> Cards:
    """The dealer's cards as the players see them. `down` shows only where the dealer is exposed."""
    if not house.hole_card:
        return (up,)
    other = down if house.dealer_exposed else UNSEEN
    return (other, up) if up_index(house) else (up, other)
