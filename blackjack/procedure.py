"""What the dealer does and when, where the cards alone do not say."""

from enum import StrEnum

from blackjack.actions import surrenders_early
from blackjack.box import Box
from blackjack.cards import Card
from blackjack.dealer import checks_down_card
from blackjack.hand import NATURAL, UNDECIDED, may_start_natural
from blackjack.house import House
from blackjack.settlement import Line, Outcome, settle_hand, settle_hands


class Duty(StrEnum):
    """The steps between the deal and the first player's turn."""

    OFFER_INSURANCE = "offer insurance"
    OFFER_SURRENDER = "offer surrender"
    CHECK = "check down card"
    PLAY = "play the hands"
    END = "end the round"


def opening_duties(up: Card, house: House, *, dealer_natural: bool) -> list[Duty]:
    duties = [Duty.OFFER_INSURANCE] * up.is_ace
    if not checks_down_card(up, house):
        return [*duties, Duty.PLAY]
    duties += [Duty.OFFER_SURRENDER] * surrenders_early(house, up.is_ace)
    return [*duties, Duty.CHECK, Duty.END if dealer_natural else Duty.PLAY]


def explain_duty(duty: Duty, up: Card, house: House) -> str:
    if duty is Duty.OFFER_INSURANCE:
        return "an ace is up, so insurance is offered before anything else"
    if duty is Duty.OFFER_SURRENDER:
        return "surrender is early here, so it is offered before the check"
    if duty is Duty.CHECK:
        if up.is_ace:
            return "insurance is closed, so the down card is checked for a blackjack"
        return "a ten-value is up: no insurance, but the down card is checked for a blackjack"
    if duty is Duty.END:
        return "the dealer has blackjack, so no hand is played"
    if not house.hole_card:
        return "there is no down card to check here, so play starts on the dealer's left"
    if checks_down_card(up, house):
        return "the dealer has no blackjack, so play starts on the dealer's left"
    return "only an ace or a ten-value is checked, so play starts on the dealer's left"


def settles_at_once(box: Box, index: int, up: Card, house: House, *, checked: bool) -> bool:
    """Whether a bust, a surrender or even money is settled on the spot.

    It waits only while a blackjack that the dealer may yet have would change the amount.
    """
    stakes = [hand.stakes(house, split=len(box.hands) > 1)[0] for hand in box.hands]
    line = settle_hand(stakes[index], UNDECIDED, house)
    if not isinstance(line, Line) or line.outcome is Outcome.BLACKJACK:
        return False
    if checked or not may_start_natural(up):
        return True
    against_natural = settle_hands(stakes, NATURAL, house, ace_up=up.is_ace)[index]
    return isinstance(against_natural, Line) and against_natural.net == line.net
