"""A recorded round as a scene. Where the log has only a total, cards are made up to fit it."""

from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from random import Random

from audit.findings import RecordedHand, RecordedRound
from blackjack.actions import Action
from blackjack.cards import UNSEEN, Card, Cards
from blackjack.dealer import read_dealer, stopping_point, up_cards
from blackjack.dealing import up_index
from blackjack.hand import TWENTY_ONE, Call, call_fits, may_start_natural
from blackjack.money import ZERO
from blackjack.settlement import INSURANCE, natural_pay
from blackjack.table import MAX_SEATS
from support.errors import UpcardError
from trainer.drills.hands import doubled
from trainer.drills.maker import Maker, Want, bust, hard, hits, made, soft
from trainer.drills.scene import Scene, SceneHand, Seat, Wager

MADE_UP = "The log has only totals, so some cards are made up to fit them."
_ENDINGS = (Action.DOUBLE, Action.SURRENDER, Action.EVEN_MONEY)
_FACE_DOWN = UNSEEN, UNSEEN


def is_seen(hand: Cards) -> bool:
    return len(hand) > 1 and UNSEEN not in hand


def boxes_of(record: RecordedRound) -> list[list[RecordedHand]]:
    return [list(hands) for _, hands in groupby(record.hands, key=lambda hand: hand.box)]


def recorded_scene(record: RecordedRound, boxes: list[list[RecordedHand]]) -> Scene:
    """These boxes, unsettled, against the dealer's cards as far as they were due."""
    rng = Random(record.hands[0].line)
    with suppress(UpcardError):
        return made(lambda maker: _scene(maker, record, boxes, fill=True), record.house, 1, rng)
    return _scene(Maker(record.house, 1, rng), record, boxes, fill=False)


def _scene(
    maker: Maker, record: RecordedRound, boxes: list[list[RecordedHand]], *, fill: bool
) -> Scene:
    dealer, up, call = record.dealer_cards, record.up, record.dealer_total
    if not read_dealer(dealer, up, call, maker.house).up_fits:
        up = UNSEEN
    if not dealer and up is not UNSEEN:
        dealer = maker.showing(up)
    made_up = False
    # With no down card and no live hand, one card is the dealer's whole hand.
    lone = len(dealer) == 1 and UNSEEN not in dealer and call and call_fits(call, dealer)
    if fill and call and not is_seen(dealer) and not lone:
        known = next((card for card in (up, *dealer[:2]) if card is not UNSEEN), UNSEEN)
        dealer, made_up = _dealer_cards(maker, call, known), True
    seats = []
    for number, box in zip(_seat_numbers(boxes), boxes, strict=True):
        hands = [_hand(maker, hand, alone=len(box) == 1) for hand in box]
        if fill and len(box) == 1 and _can_fill(box[0]):
            hands, made_up = [_filled(maker, box[0], hands[0])], True
        seats.append(Seat(number, tuple(hands), _wagers(box)))
    dealer = dealer[: stopping_point(dealer, maker.house)]
    shown = _up_card(maker, dealer, up, seats)
    return Scene(dealer, tuple(seats), shown, caption=MADE_UP if made_up else "")


def _seat_numbers(boxes: list[list[RecordedHand]]) -> list[int]:
    """The log's own, where they are the usual ones in the usual order."""
    usual = {str(number): number for number in range(1, MAX_SEATS + 1)}
    numbers = [usual.get(box[0].seat or "", 0) for box in boxes]
    if all(numbers) and numbers == sorted(set(numbers)):
        return numbers
    return list(range(1, len(boxes) + 1))


def _hand(maker: Maker, hand: RecordedHand, *, alone: bool) -> SceneHand:
    # A log of results has no bets, and with no stake every hand would settle as a push.
    bet = hand.bet or maker.any_bet() or maker.house.chips[0]
    double = (hand.double or bet) if Action.DOUBLE in hand.actions else ZERO
    caption = "after a split" if alone and Action.SPLIT in hand.actions else ""
    return SceneHand(hand.cards or _FACE_DOWN, bet, double, hand.actions, caption=caption)


def _wagers(box: list[RecordedHand]) -> tuple[Wager, ...]:
    stakes = {name: stake for hand in box for name, stake in hand.side_bets}
    insurance = max(hand.insurance for hand in box)
    return tuple(Wager(*wager) for wager in ((INSURANCE, insurance), *stakes.items()) if wager[1])


def _up_card(maker: Maker, dealer: Cards, up: Card, seats: list[Seat]) -> Card:
    """Where the log does not say, the one that the players' choices point to."""
    possible = up_cards(dealer, up)
    offered = any(wager.name == INSURANCE for seat in seats for wager in seat.wagers) or any(
        Action.EVEN_MONEY in hand.actions for seat in seats for hand in seat.hands
    )
    usual = possible[-1 if up_index(maker.house) else 0]
    return next((card for card in possible if offered and card.is_ace), usual)


def _fitting(call: Call) -> Want:
    if call.points is None:
        return bust
    return (soft if call.soft else hard)(call.points)


def _dealer_cards(maker: Maker, call: Call, up: Card) -> Cards:
    if call.natural and may_start_natural(up):
        return maker.natural() if up is UNSEEN else (up, maker.card(11 - up.value))
    start = () if up is UNSEEN else (up,)
    return maker.dealer_hand(maker.rng.randint(2, 4), _fitting(call), start=start)


def _can_fill(hand: RecordedHand) -> bool:
    """Made-up cards would not show a split's pair, or what decided a side bet."""
    plain = Action.SPLIT not in hand.actions and not hand.side_bets
    return plain and hand.total is not None and not is_seen(hand.cards)


def _filled(maker: Maker, recorded: RecordedHand, hand: SceneHand) -> SceneHand:
    call = recorded.total or Call(None)
    endings = tuple(action for action in hand.actions if action in _ENDINGS)
    paid_as_one = call.points == TWENTY_ONE and recorded.due == natural_pay(hand.bet, maker.house)
    if call.natural or paid_as_one or Action.EVEN_MONEY in endings:
        return replace(hand, cards=maker.natural(), actions=endings)
    if hand.double:
        return replace(hand, cards=doubled(maker, (), _fitting(call)), actions=endings)
    cards = maker.player_hand(2 if endings else maker.rng.randint(2, 3), _fitting(call))
    return replace(hand, cards=cards, actions=(*hits(cards), *endings))
