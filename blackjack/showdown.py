"""Which hands, against which dealer's hands, settle alike whatever is bet."""

from collections.abc import Hashable

from blackjack.actions import Action
from blackjack.dealer import DealerHand
from blackjack.hand import NATURAL, TWENTY_ONE, Standing
from blackjack.history import Play
from blackjack.house import House
from blackjack.money import money
from blackjack.settlement import Line, settle_hands

_ANY_BET = money(100)


def showdown(play: Play, dealer: DealerHand, house: House) -> Hashable:
    """Both hands, with each exact total replaced by what the house rules on it.

    So 20 against 18 equals 19 against 17. Everything else that is known of the hands is kept.
    """
    unrecorded = (*play.may_have, Action.SPLIT) if NATURAL in play.standings else play.may_have
    rulings = [
        (line.code, line.outcome, line.net, line.exact) if isinstance(line, Line) else line
        for each in (play, *map(play.having, unrecorded))
        for player in each.standings
        for against in dealer.standings
        for line in settle_hands([each.stake(player, _ANY_BET, None)], against, house, ace_up=True)
    ]
    # How the dealer drew does not enter into any one hand's settlement.
    faced = dealer._replace(
        standings=_without_totals(dealer.standings), drew=False, hit_soft_17=None
    )
    return _play_without_totals(play), faced, *rulings


def _play_without_totals(play: Play) -> Play:
    otherwise = tuple([(action, _play_without_totals(other)) for action, other in play.otherwise])
    return play._replace(standings=_without_totals(play.standings), otherwise=otherwise)


def _without_totals(standings: tuple[Standing, ...]) -> tuple[Standing, ...]:
    return tuple(
        [
            one if one.points is None else one._replace(points=TWENTY_ONE + one.bust)
            for one in standings
        ]
    )
