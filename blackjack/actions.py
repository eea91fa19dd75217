"""The player's choices and when each is legal. Play and replay both ask here."""

from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from blackjack.cards import BARE_TEN, RANKS, UNSEEN, Card, possible_ranks
from blackjack.hand import TWENTY_ONE, hand_total, may_be_natural, standings, total
from blackjack.house import MOST_HANDS, House
from blackjack.money import CENT, Money, either_way
from blackjack.patterns import agreed


class Action(StrEnum):
    """The values are the hand log's letters."""

    HIT = "H"
    STAND = "S"
    DOUBLE = "D"
    SPLIT = "P"
    SURRENDER = "R"
    INSURE = "I"
    DECLINE = "N"
    EVEN_MONEY = "E"
    SWITCH = "W"

    @property
    def word(self) -> str:
        return self.name.lower().replace("_", " ")


# Looking a member up on the class is slow, and an audit asks about millions of moves.
HIT, STAND, DOUBLE, SPLIT, SURRENDER, INSURE, DECLINE, EVEN_MONEY, SWITCH = Action

PLAYS = (HIT, STAND, DOUBLE, SPLIT, SURRENDER)
OPENERS = (INSURE, DECLINE, SWITCH, SPLIT)  # they come before a hand is played
DRAWS = (HIT, DOUBLE)
DOUBLE_TOTALS = {"9-11": (9, 10, 11), "10-11": (10, 11)}
MOST_DOUBLES = 3
_ENDS_THE_HAND = (STAND, DOUBLE, SURRENDER, EVEN_MONEY)


class Refusal(NamedTuple):
    code: str
    reason: str
    setting: str | None = None  # the line of a house file that would allow it


def refusal(
    action: Action,
    hand: Sequence[Card],
    house: House,
    *,
    hands: int = 1,
    ace_up: bool | None = None,
    done: Sequence[Action] = (),
    up: Card = UNSEEN,
) -> Refusal | None:
    """Why the house refuses `action` on these cards, or None when it is allowed.

    `hands` is how many hands the bet has become by splitting, and `done` this hand's moves so far.
    Give the up card, or only `ace_up`. What is not known never counts against the player.
    """
    if action is STAND or action is DECLINE:
        return None
    if done and action is not INSURE and (over := _hand_over(action, done, house)):
        return over
    if action in PLAYS:
        doubled = DOUBLE in done
        refused = _stopped(action, hand, house, hands, doubled) or _play_refusal(
            action, hand, house, hands, doubled
        )
        if refused or action is not SURRENDER or doubled:
            return refused
    elif action is SWITCH:
        return _switch_refusal(hand, house, hands)
    if up is not UNSEEN:
        ace_up = up.is_ace
    refused = up_card_refusal(action, ace_up, house, possible_ranks(up))
    return refused if refused or action is SURRENDER else _offer_refusal(action, hand, house, hands)


def legal_plays(
    hand: Sequence[Card],
    house: House,
    *,
    hands: int = 1,
    ace_up: bool | None = None,
    done: Sequence[Action] = (),
    up: Card = UNSEEN,
) -> list[Action]:
    return [
        play
        for play in PLAYS
        if not refusal(play, hand, house, hands=hands, ace_up=ace_up, done=done, up=up)
    ]


def _hand_over(action: Action, done: Sequence[Action], house: House) -> Refusal | None:
    for move in done:
        if move not in _ENDS_THE_HAND:
            continue
        setting = None
        if move is DOUBLE and action is DOUBLE:
            doubles = done.count(DOUBLE) + 1
            if doubles <= house.max_doubles:
                continue
            setting = f"max_doubles = {doubles}" if doubles <= MOST_DOUBLES else None
        elif move is DOUBLE and action is SURRENDER:
            if house.rescue != "none":
                continue
            setting = 'rescue = "original"'
        return Refusal("hand-over", f"the hand was over after the {move.word}", setting)
    return None


def _stopped(
    action: Action, hand: Sequence[Card], house: House, hands: int, doubled: bool
) -> Refusal | None:
    """Why the cards themselves leave no choice."""
    if UNSEEN in hand:
        return None
    points = (hand_total(hand, house, doubled=True) if doubled else total(hand)).points
    if points > TWENTY_ONE:
        return Refusal("already-bust", "the hand is already bust")
    if points == TWENTY_ONE and not (doubled and action is SURRENDER):
        return Refusal("stands-on-21", "a hand of 21 takes no card and must stand")
    if house.bonuses:
        ways = standings(tuple(hand), house, hands > 1, doubled, False)
        if all(way.won for way in ways):
            return Refusal("already-won", f"the hand has already won: {ways[0].bonuses[-1].said}")
    return None


def _play_refusal(
    action: Action, hand: Sequence[Card], house: House, hands: int, doubled: bool
) -> Refusal | None:
    if action is SURRENDER:
        return None if doubled else _surrender_refusal(hand, house, hands)
    if action is SPLIT:
        if len(hand) != 2:
            return Refusal("split-too-late", "only the first two cards can be split")
        return split_refusal(hand, house, hands + 1)
    if hands > 1 and hand[0].is_ace and not house.hit_split_aces:
        return Refusal("split-aces-stand", "split aces get one card each", "hit_split_aces = true")
    return _double_refusal(hand, house, hands) if action is DOUBLE and not doubled else None


def up_card_refusal(
    action: Action, ace_up: bool | None, house: House, ups: Sequence[str] = ()
) -> Refusal | None:
    """The part of `refusal` that turns on the up card; `ups` are the ranks that it may have.

    A rescue is allowed against any card, so do not ask about one.
    """
    if action is INSURE or action is EVEN_MONEY:
        offer = "insurance" if action is INSURE else "even money"
        if house.dealer_exposed:
            return Refusal("dealer-exposed", f"{offer} is not offered when both dealer cards show")
        if ace_up is False:
            return Refusal("no-ace-up", f"{offer} is offered only against an ace")
    elif action is SURRENDER:
        if ace_up and house.surrender == "early-except-ace":
            reason = "no surrender against an ace"
            return Refusal("surrender-against-ace", reason, 'surrender = "early"')
        allowed = house.surrender_against
        if allowed != RANKS and not set(allowed).intersection(ups or (["A"] if ace_up else RANKS)):
            return Refusal("surrender-against", f"surrender is only against {', '.join(allowed)}")
    return None


def is_free(action: Action, hand: Sequence[Card], house: House) -> bool | None:
    """Whether the house puts up the stake for a double or split of these cards; None if unseen."""
    if action is SPLIT and house.free_split:
        ranks = possible_ranks(hand[0] if hand else UNSEEN)
        return agreed(rank in house.free_split for rank in ranks)
    if action is not DOUBLE or not house.free_double or len(hand) != 2:
        return False
    if UNSEEN in hand:
        return None
    count = total(hand)
    return not count.soft and count.points in house.free_double


def surrenders_early(house: House, ace_up: bool) -> bool:
    """Whether a surrender stands even if the dealer turns out to have a natural."""
    return house.surrender == "early" or (house.surrender == "early-except-ace" and not ace_up)


def surrender_rule(house: House) -> str:
    """As it is printed on the felt."""
    if house.surrender == "early-except-ace":
        return "early surrender, not against an ace"
    return f"{'no' if house.surrender == 'none' else house.surrender} surrender"


def split_refusal(kept: Sequence[Card], house: House, hands: int) -> Refusal | None:
    """Why cards `kept`, one for each hand, cannot be split so that the box holds `hands`."""
    seen = [card for card in kept if card is not UNSEEN]
    if len({card.value for card in seen}) > 1:
        return Refusal("no-pair", "only a pair can be split")
    # A Spanish deck has no pip tens, so a bare 10 there is a picture of any rank.
    ranks = {card.rank for card in seen if card is not BARE_TEN or house.deck == "standard"}
    if house.split_by == "rank" and len(ranks) > 1:
        reason = "this house splits only cards of one rank"
        return Refusal("ranks-differ", reason, 'split_by = "value"')
    if hands > house.max_hands:
        most = "1 hand" if house.max_hands == 1 else f"{house.max_hands} hands"
        setting = f"max_hands = {min(hands, MOST_HANDS)}"
        return Refusal("too-many-hands", f"a box holds at most {most}", setting)
    if hands > 2 and seen and seen[0].is_ace and not house.resplit_aces:
        return Refusal("aces-resplit", "aces are not resplit", "resplit_aces = true")
    return None


def split_stake_refusal(bets: Sequence[Money]) -> Refusal | None:
    if len(set(bets)) > 1:
        return Refusal("unequal-split", "split hands carry equal bets")
    return None


def switch_stake_refusal(bets: Sequence[Money]) -> Refusal | None:
    if len(set(bets)) > 1:
        return Refusal("unequal-hands", "a player's two hands carry equal bets")
    return None


def free_stake_refusal(free: Money, given: Money) -> Refusal | None:
    """`given` is the most that the house puts up on this hand."""
    if free > given:
        return Refusal(
            "not-free", f"this house puts up {given.short} on this hand, not {free.short}"
        )
    return None


def full_double(bet: Money, doubles: int = 1) -> Money:
    """All that is added when each double matches what is out."""
    return bet if doubles == 1 else bet * (2**doubles - 1)


def double_stake_refusal(
    bet: Money, double: Money, house: House, doubles: int = 1
) -> Refusal | None:
    """`double` is the sum of the stakes added by that many doubles."""
    full = full_double(bet, doubles)
    if double > full and doubles > 1:
        return Refusal("double-too-large", "a redouble cannot be more than all that is out")
    if double > full:
        return Refusal("double-too-large", "a double cannot be more than the bet")
    if double < full and not house.double_for_less:
        reason = "this house does not double for less"
        return Refusal("double-for-less", reason, "double_for_less = true")
    return None


def unrecorded_doubles_refusal(bet: Money, double: Money, house: House) -> Refusal | None:
    """As `double_stake_refusal`, where a larger stake is the only sign of a redouble."""
    counts = range(house.max_doubles, 0, -1)
    refusals = [double_stake_refusal(bet, double, house, count) for count in counts]
    return refusals[0] if all(refusals) else None


def full_insurance(bet: Money, house: House) -> list[Money]:
    """The stakes that count as half the bet: the exact half first, then that rounded."""
    half = Fraction(int(bet), 2)
    exact = sorted(either_way(half, CENT))
    return exact + sorted(either_way(half, house.round_to) - {*exact, 0})


def insurance_stake_refusal(bet: Money, stake: Money, house: House) -> Refusal | None:
    full = full_insurance(bet, house)
    if house.switch:  # one stake may insure both hands
        full += [bet, *(half * 2 for half in full)]
    if stake in full:
        return None
    if stake > max(full):
        return Refusal("insurance-too-large", "insurance cannot be more than half the bet")
    if not house.insurance_for_less:
        reason = "insurance here is exactly half the bet"
        return Refusal("insurance-for-less", reason, "insurance_for_less = true")
    return None


def _offer_refusal(
    action: Action, hand: Sequence[Card], house: House, hands: int
) -> Refusal | None:
    if len(hand) != 2 or hands > 1:
        return Refusal("offer-closed", "the offer closes once the hand is played")
    if action is INSURE:
        return None
    if not may_be_natural(hand):
        return Refusal("no-natural", "even money is only for a blackjack")
    if not house.even_money:
        reason = "this house does not offer even money"
        return Refusal("no-even-money", reason, "even_money = true")
    return None


def _switch_refusal(hand: Sequence[Card], house: House, hands: int) -> Refusal | None:
    if not house.switch:
        return Refusal("no-switch", "this house does not switch cards", "switch = true")
    if len(hand) != 2 or hands > 1:
        return Refusal("switch-too-late", "cards are switched before either hand is played")
    return None


def _surrender_refusal(hand: Sequence[Card], house: House, hands: int) -> Refusal | None:
    first = len(hand) == 2 and hands == 1
    if house.surrender == "none":
        setting = 'surrender = "late"' if first else None
        return Refusal("no-surrender", "this house has no surrender", setting)
    if first or house.surrender_any_time:
        return None
    reason = "surrender is only the first decision on an unsplit hand"
    return Refusal("surrender-too-late", reason, "surrender_any_time = true")


def _double_refusal(hand: Sequence[Card], house: House, hands: int) -> Refusal | None:
    if len(hand) < 2 or (house.double_cards != "any" and len(hand) > house.double_cards):
        most = "two or three" if house.double_cards == 3 else "two"
        reason = f"a double is only on {most} cards"
        return Refusal("double-too-late", reason, 'double_cards = "any"')
    if hands > 1 and not house.double_after_split:
        reason = "no double after a split"
        return Refusal("double-after-split", reason, "double_after_split = true")
    if house.double_on == "any" or UNSEEN in hand:
        return None
    count = total(hand)
    hard = house.doubled_ace_is_one or not count.soft
    if not hard or count.low not in DOUBLE_TOTALS[house.double_on]:
        reason = f"this house doubles only on hard {house.double_on}"
        return Refusal("double-total", reason, 'double_on = "any"')
    return None
