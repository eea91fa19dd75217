"""A checked round as the log has it, to show on a screen or to deal again."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from audit.checks.box_checks import CheckedBox
from audit.findings import RecordedHand, RecordedRound
from audit.reading.rows import DealerRecord
from blackjack.actions import Action
from blackjack.house import House
from blackjack.money import ZERO


def recorded_round(
    boxes: Sequence[CheckedBox], dealer: DealerRecord, house: House
) -> RecordedRound:
    return RecordedRound(house, *dealer, tuple(_recorded_hands(boxes)))


def _recorded_hands(boxes: Sequence[CheckedBox]) -> Iterator[RecordedHand]:
    # A Switch player's two hands are one box here, with the first hand first.
    players: dict[int, list[CheckedBox]] = {}
    for checked in boxes:
        first_line = min(row.line for row in (*checked.box.rows, *checked.box.other))
        players.setdefault(first_line, []).append(checked)
    numbered = (
        (number, checked)
        for number, own in enumerate(players.values(), start=1)
        for checked in sorted(own, key=lambda checked: checked.box.second)
    )
    for number, checked in numbered:
        for row, claim, verdict in zip(
            checked.box.rows, checked.claims, checked.verdicts, strict=True
        ):
            parts = zip_longest(claim.hands, row.hands, row.moves.totals, row.moves.actions or ())
            for index, (hand, cards, total, written) in enumerate(parts):
                play, net = hand.play, None if index else verdict.net
                actions = list(written or ())
                if play.split and Action.SPLIT not in actions:
                    actions.insert(
                        sum(a in (Action.INSURE, Action.DECLINE, Action.SWITCH) for a in actions),
                        Action.SPLIT,
                    )
                for action, made in (
                    (Action.DOUBLE, play.doubled),
                    (Action.SURRENDER, play.surrendered),
                ):
                    actions += [action] * (made and action not in actions)
                if play.switched and Action.SWITCH not in actions:
                    actions.insert(
                        sum(a in (Action.INSURE, Action.DECLINE) for a in actions), Action.SWITCH
                    )
                free = max(hand.free_stakes())
                stake = play.stake(play.standings[0], hand.bet or ZERO, hand.double, free)
                yield RecordedHand(
                    row.line,
                    number,
                    row.place.seat,
                    cards,
                    total,
                    tuple(actions),
                    hand.bet,
                    stake.double,
                    claim.insurance[0] if claim.insurance and not index else ZERO,
                    () if index else row.wagers.side_bets,
                    net.due if net else None,
                    net.recorded if net else None,
                    hand.result,
                    int(checked.box.second),
                    stake.free,
                    stake.free_bet,
                    () if index else row.wagers.own_nets,
                )
