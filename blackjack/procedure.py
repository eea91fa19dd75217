"""What the dealer does and when, where the cards alone do not say."""

from enum import StrEnum

from blackjack.actions import Action, surrenders_early, up_card_refusal
from blackjack.box import Box
from blackjack.cards import Card
from blackjack.dealer import checks_down_card, natural_ends_round
from blackjack.hand import NATURAL, UNDECIDED, may_start_natural
from blackjack.house import House
from blackjack.settlement import Line, Outcome, settle_hand


class Duty(StrEnum):
    """The steps between the deal and the first player's turn."""

    OFFER_INSURANCE = "offer insurance"
    OFFER_SURRENDER = "offer surrender"
    CHECK = "check down card"
    PLAY = "play the hands"
    END = "end the round"


def opening_duties(up: Card, house: House, *, dealer_natural: bool) -> list[Duty]:
    duties = [Duty.OFFER_INSURANCE] if offers_insurance(up, house) else []
    if checks_down_card(up, house):
        duties += [Duty.OFFER_SURRENDER] if offers_early_surrender(up, house) else []
        duties.append(Duty.CHECK)
    return [*duties, Duty.END if dealer_natural and natural_ends_round(up, house) else Duty.PLAY]


def offers_insurance(up: Card, house: House) -> bool:
    return not up_card_refusal(Action.INSURE, up.is_ace, house)


def offers_early_surrender(up: Card, house: House) -> bool:
    refused = up_card_refusal(Action.SURRENDER, up.is_ace, house, (up.rank,))
    return surrenders_early(house, up.is_ace) and not refused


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
    return _why_play_starts(up, house)


def _why_play_starts(up: Card, house: House) -> str:
    if house.dealer_exposed:
        return "both dealer cards show, so there is no insurance or check and play starts at once"
    if not house.hole_card:
        return "there is no down card to check here, so play starts on the dealer's left"
    if checks_down_card(up, house):
        return "the dealer has no blackjack, so play starts on the dealer's left"
    if house.checks_under == "ace":
        return "only an ace is checked here, so play starts on the dealer's left"
    return "only an ace or a ten-value is checked, so play starts on the dealer's left"


def settles_at_once(box: Box, index: int, up: Card, house: House, *, checked: bool) -> bool:
    """Whether a hand that is over, such as a bust or a bonus, is settled on the spot.

    It waits while a blackjack that the dealer may yet have would change the amount. A player's
    blackjack also waits for its turn, unless the house pays those at once.
    """
    stakes = [ways[0] for ways in box.stakes(house)]
    ups = (up.rank,)
    line = settle_hand(stakes[index], UNDECIDED._replace(ups=ups), house)
    if not isinstance(line, Line):
        return False
    if line.outcome is Outcome.BLACKJACK and house.naturals_paid == "in-turn":
        return False
    if checked or house.dealer_exposed or not may_start_natural(up):
        return True
    against = box.settle_hands(stakes, NATURAL._replace(ups=ups), house, ace_up=up.is_ace)[index]
    return isinstance(against, Line) and against.net == line.net
