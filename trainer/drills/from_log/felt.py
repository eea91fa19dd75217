"""A recorded round as a scene. Where the log has only a total, cards are made up to fit it."""

from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from random import Random

from audit.findings import RecordedHand, RecordedRound
from blackjack.actions import Action, is_free
from blackjack.cards import UNSEEN, Card, Cards
from blackjack.dealer import read_dealer, stopping_point, up_cards
from blackjack.dealing import up_index
from blackjack.hand import (
    TWENTY_ONE,
    Call,
    call_fits,
    hand_total,
    may_start_natural,
    standing,
    total,
)
from blackjack.house import House
from blackjack.money import ZERO
from blackjack.settlement import INSURANCE, natural_pay
from blackjack.side_bets import side_bet
from blackjack.table import MAX_SEATS
from blackjack.totals import completes_natural
from support.errors import UpcardError
from trainer.drills.hands import doubled
from trainer.drills.maker import Maker, Want, bust, hard, hits, made, need, soft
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
        hands = []
        for recorded in box:
            alone = sum(other.spot == recorded.spot for other in box) == 1
            hands.append(_hand(maker, recorded, alone=alone))
            if fill and alone and _can_fill(recorded, box, maker.house):
                hands[-1], made_up = _filled(maker, recorded, hands[-1]), True
        seats.append(Seat(number, tuple(hands), _wagers(box, maker.house)))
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
    shown = SceneHand(hand.cards or _FACE_DOWN, bet, double, hand.actions, spot=hand.spot)
    return replace(shown.on_lammers(hand.free, free_bet=hand.free_bet), caption=caption)


def _wagers(box: list[RecordedHand], house: House) -> tuple[Wager, ...]:
    stakes = {name: stake for hand in box for name, stake in hand.side_bets}
    insurance = max(hand.insurance for hand in box)
    wagers = ((INSURANCE, insurance), *stakes.items())
    return tuple(Wager.on(name, stake, house) for name, stake in wagers if stake)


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
        return maker.natural() if up is UNSEEN else (up, maker.card(completes_natural(up)))
    start = () if up is UNSEEN else (up,)
    return maker.dealer_hand(maker.rng.randint(2, 4), _fitting(call), start=start)


def _can_fill(hand: RecordedHand, box: list[RecordedHand], house: House) -> bool:
    """Made-up cards would not show a split's pair, a redouble, or what decided a side bet."""
    plain = Action.SPLIT not in hand.actions and hand.actions.count(Action.DOUBLE) < 2
    bets = (side_bet(name, house) for other in box for name, _ in other.side_bets)
    plain = plain and not any(bet.opening_cards for bet in bets)
    return plain and hand.total is not None and not is_seen(hand.cards)


def _filled(maker: Maker, recorded: RecordedHand, hand: SceneHand) -> SceneHand:
    call = recorded.total or Call(None)
    endings = tuple(action for action in hand.actions if action in _ENDINGS)
    house, switched = maker.house, (Action.SWITCH,) if Action.SWITCH in hand.actions else ()
    # Where a blackjack pays 1:1, the amount does not tell it from another 21.
    at_odds = hand.bet != recorded.due == natural_pay(hand.bet, house) and not hand.double
    if call.natural or (call.points == TWENTY_ONE and at_odds) or Action.EVEN_MONEY in endings:
        cards = maker.natural()
    elif hand.double:
        cards = doubled(maker, (), _fitting(call))
        need(hand_total(cards, house, doubled=True) == total(cards))
        need(not hand.free_double or is_free(Action.DOUBLE, cards[:2], house))
    else:
        cards = maker.player_hand(2 if endings else maker.rng.randint(2, 3), _fitting(call))
        endings = (*hits(cards), *endings)
    # The cards must not make a bonus that the log says nothing of.
    need(all(line.pays == 1 for line in standing(cards, house=house).bonuses))
    return replace(hand, cards=cards, actions=(*switched, *endings))
