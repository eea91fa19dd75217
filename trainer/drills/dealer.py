"""Hit or stand on the dealer's own hand."""

from dataclasses import replace

from blackjack.actions import Action, refusal
from blackjack.cards import UNSEEN, Card, Cards
from blackjack.dealer import SOFT_17, STANDS_ON, Move, dealer_move, explain_move, must_draw
from blackjack.describe import Topic, rules
from blackjack.hand import TWENTY_ONE, total
from blackjack.house import House
from blackjack.mistakes.drawing import diagnose_move
from blackjack.money import Money
from blackjack.side_bets import side_bet
from blackjack.table import DEALER
from support.text import sentence
from trainer.drills.asking import ask_choice
from trainer.drills.hands import rescued_hand
from trainer.drills.maker import (
    Maker,
    Recipe,
    Want,
    bust,
    hard,
    need,
    points,
    soft,
)
from trainer.drills.pay_lines import bonus_hand
from trainer.drills.question import Ask, Choice, effort_for
from trainer.drills.scene import Scene, SceneHand, Wager, box_of
from trainer.drills.side_bet_deals import side_bets_offered, stakes
from trainer.drills.totals import counted

MOVES = {Move.HIT: Choice("h", "hit"), Move.STAND: Choice("s", "stand")}
PROMPT = "Your hand: hit or stand?"

_LAST_DRAW = STANDS_ON - 1


def method(house: House) -> list[str]:
    return ["Press H to hit or S to stand.", " ".join(rules(house, Topic.DRAWING))]


def ask_move(scene: Scene, house: House, *, live: bool) -> Ask:
    hand = scene.dealer
    shown = (one.cards for seat in scene.seats for one in seat.hands)
    counts = [total(cards) for cards in shown if cards and UNSEEN not in cards]
    best = max((count.points for count in counts if not count.bust), default=None)

    bet = _only_for_side_bet(scene, house) if live else None

    def mistake(choice: Choice) -> str | None:
        move, for_hands = Move(choice.label), live and not bet
        found = diagnose_move(
            hand, move, house, live=for_hands, best_player=best, for_side_bet=bool(bet)
        )
        return found.name if found else None

    reason = explain_move(hand, house, live=live, side_bet=bet)
    if live and len(hand) > 1:
        reason = f"{counted(hand)}. {sentence(reason)}"
    elif live and not bet:
        reason = "a live hand is waiting, so the dealer takes a second card"
    return ask_choice(
        scene,
        PROMPT,
        tuple(MOVES.values()),
        MOVES[dealer_move(hand, house, live=live)],
        reason,
        mistake=mistake,
        effort=effort_for(len(hand) + len(scene.seats) - 1, usual=3),
        code="dealer-move",
    )


def _only_for_side_bet(scene: Scene, house: House) -> str | None:
    """The title of the side bet that is the dealer's only reason to draw, if one is."""
    boxes = [box_of(seat) for seat in scene.seats]
    if any(box.is_live(house) for box in boxes):
        return None
    bets = (side_bet(name, house) for box in boxes for name, _ in box.side_bets)
    return next((bet.title for bet in bets if bet.on_dealer), None)


def move_skill(scene: Scene, house: House, *, live: bool) -> str:
    """The skill whose questions are most like this one."""
    hand, count = scene.dealer, total(scene.dealer)
    if not live:
        return "no-live-hand"
    if _only_for_side_bet(scene, house):
        return "side-bet-draw"
    if count.soft:
        return "soft-17" if count == SOFT_17 else "soft-draw"
    return "hard-17-with-ace" if any(card.is_ace for card in hand) else "hard-draw"


def _ask(maker: Maker, hand: Cards, player: Want | None = None) -> Ask:
    seat = maker.standing_hand(player or points(13, 20))
    return ask_move(maker.table(hand, [seat], DEALER), maker.house, live=True)


def _hard(maker: Maker) -> Ask:
    want = maker.case(hard(12, _LAST_DRAW), hard(_LAST_DRAW), hard(STANDS_ON), hard(STANDS_ON, 20))
    return _ask(maker, maker.dealer_hand(maker.size((2, 3), (3, 4), (4, 6)), want, aces=0))


def _soft(maker: Maker) -> Ask:
    want = maker.case(soft(13, _LAST_DRAW), soft(_LAST_DRAW), soft(18), soft(18, TWENTY_ONE))
    return _ask(maker, maker.dealer_hand(maker.size((2, 3), (3, 4), (3, 5)), want))


def _soft_17(maker: Maker) -> Ask:
    # Half are the neighbouring count with the other answer, so that the cards must be read.
    other = soft(18) if must_draw(SOFT_17, maker.house) else soft(_LAST_DRAW)
    want = maker.case(soft(STANDS_ON), other)
    size = maker.case(2, *maker.by_level((3,), (3, 4), (4, 5, 5)))
    return _ask(maker, maker.dealer_hand(size, want))


def _hard_17(maker: Maker) -> Ask:
    want, size = maker.case(hard(STANDS_ON), hard(_LAST_DRAW)), maker.size((3, 3), (3, 4), (4, 6))
    return _ask(maker, maker.dealer_hand(size, want, aces=maker.size((1, 1), (1, 1), (1, 2))))


def _ahead_or_behind(maker: Maker) -> Ask:
    want, player = maker.case(
        (hard(_LAST_DRAW), hard(12, 15)), (hard(STANDS_ON, 18), points(19, 20))
    )
    return _ask(maker, maker.dealer_hand(maker.size((2, 2), (2, 4), (3, 5)), want), player)


def _dead_table(maker: Maker) -> Scene:
    # With no down card, an ace or a ten up can need a second card even with no live hand.
    hole_card = maker.house.hole_card
    hand = maker.dealer_hand(2, hard(6, 16)) if hole_card else (maker.card(*range(2, 10)),)
    up, seats = maker.up_card(hand), []
    for number in range(1, 1 + maker.size((1, 2), (2, 3), (3, 4))):
        bet, spots = maker.any_bet(), range(2 if maker.house.switch else 1)
        hands = (replace(_dead_hand(maker, bet, up), spot=spot) for spot in spots)
        seats.append(maker.seat(number, *hands))
    need(not any(box_of(seat).is_live(maker.house) for seat in seats))
    return Scene(hand, tuple(seats), up, DEALER)


def _no_live_hand(maker: Maker) -> Ask:
    live, scene = maker.case(False, True), _dead_table(maker)
    if live:
        number = maker.pick(scene.seats).number
        scene = scene.with_seat(maker.seat(number, maker.standing_hand(points(13, TWENTY_ONE))))
    return ask_move(scene, maker.house, live=live)


def _dead_hand(maker: Maker, bet: Money, up: Card) -> SceneHand:
    house, kind = maker.house, maker.rng.randrange(5)
    if kind == 0:
        return SceneHand(maker.natural(), bet)
    if kind == 1:
        cards = maker.player_hand(2, hard(15, 16))
        if not refusal(Action.SURRENDER, cards, house, up=up):
            return SceneHand(cards, bet, actions=(Action.SURRENDER,))
    if kind == 2 and house.bonuses:
        return bonus_hand(maker, house.bonuses[-1], bet)
    if kind == 3 and house.rescue != "none":
        return rescued_hand(maker, bet)
    busted = maker.played(maker.player_hand(maker.size((3, 3), (3, 4), (3, 4)), bust))
    return replace(busted, bet=bet)


def _bets_on_dealer(house: House) -> list[str]:
    return [name for name in side_bets_offered(house) if side_bet(name, house).on_dealer]


def _for_side_bet(maker: Maker) -> Ask:
    house, scene, bet_is_up = maker.house, _dead_table(maker), maker.case(True, False)
    if bet_is_up:
        name, seat = maker.pick(_bets_on_dealer(house)), maker.pick(scene.seats)
        wager = Wager.on(name, maker.pick(stakes(name, house, maker.level)), house)
        scene = scene.with_seat(replace(seat, wagers=(wager,)))
    return ask_move(scene, house, live=bet_is_up)


RECIPES = {
    "hard-draw": Recipe(_hard),
    "soft-draw": Recipe(_soft),
    "soft-17": Recipe(_soft_17),
    "hard-17-with-ace": Recipe(_hard_17),
    "ahead-or-behind": Recipe(_ahead_or_behind),
    "no-live-hand": Recipe(_no_live_hand),
    "side-bet-draw": Recipe(_for_side_bet, _bets_on_dealer),
}
