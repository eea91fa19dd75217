"""Hit or stand on the dealer's own hand."""

from blackjack.actions import Action, refusal
from blackjack.cards import UNSEEN, Cards
from blackjack.dealer import SOFT_17, Move, dealer_move, explain_move, must_draw
from blackjack.describe import Topic, rules
from blackjack.hand import total
from blackjack.house import House
from blackjack.mistakes.drawing import diagnose_move
from blackjack.table import DEALER
from support.text import sentence
from trainer.drills.asking import ask_choice
from trainer.drills.maker import Maker, Recipe, Want, bust, hard, points, soft
from trainer.drills.question import Ask, Choice, effort_for
from trainer.drills.scene import Scene, SceneHand
from trainer.drills.totals import counted

MOVES = {Move.HIT: Choice("h", "hit"), Move.STAND: Choice("s", "stand")}
PROMPT = "Your hand: hit or stand?"


def method(house: House) -> list[str]:
    return ["Press H to hit or S to stand.", " ".join(rules(house, Topic.DRAWING))]


def ask_move(scene: Scene, house: House, *, live: bool) -> Ask:
    hand = scene.dealer
    shown = (one.cards for seat in scene.seats for one in seat.hands)
    counts = [total(cards) for cards in shown if cards and UNSEEN not in cards]
    best = max((count.points for count in counts if not count.bust), default=None)

    def mistake(choice: Choice) -> str | None:
        found = diagnose_move(hand, Move(choice.label), house, live=live, best_player=best)
        return found.name if found else None

    reason = explain_move(hand, house, live=live)
    if live and len(hand) > 1:
        reason = f"{counted(hand)}. {sentence(reason)}"
    elif live:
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


def move_skill(hand: Cards, *, live: bool) -> str:
    """The skill whose questions are most like this hand."""
    count = total(hand)
    if not live:
        return "no-live-hand"
    if count.soft:
        return "soft-17" if count == SOFT_17 else "soft-draw"
    return "hard-17-with-ace" if any(card.is_ace for card in hand) else "hard-draw"


def _ask(maker: Maker, hand: Cards, player: Want | None = None) -> Ask:
    seat = maker.standing_hand(player or points(13, 20))
    return ask_move(maker.table(hand, [seat], DEALER), maker.house, live=True)


def _hard(maker: Maker) -> Ask:
    want = maker.case(hard(12, 16), hard(16), hard(17), hard(17, 20))
    return _ask(maker, maker.dealer_hand(maker.size((2, 3), (3, 4), (4, 6)), want, aces=0))


def _soft(maker: Maker) -> Ask:
    want = maker.case(soft(13, 16), soft(16), soft(18), soft(18, 21))
    return _ask(maker, maker.dealer_hand(maker.size((2, 3), (3, 4), (3, 5)), want))


def _soft_17(maker: Maker) -> Ask:
    # Half are the neighbouring count with the other answer, so that the cards must be read.
    other = soft(18) if must_draw(SOFT_17, maker.house) else soft(16)
    want = maker.case(soft(17), other)
    size = maker.case(2, *maker.by_level((3,), (3, 4), (4, 5, 5)))
    return _ask(maker, maker.dealer_hand(size, want))


def _hard_17(maker: Maker) -> Ask:
    want, size = maker.case(hard(17), hard(16)), maker.size((3, 3), (3, 4), (4, 6))
    return _ask(maker, maker.dealer_hand(size, want, aces=maker.size((1, 1), (1, 1), (1, 2))))


def _ahead_or_behind(maker: Maker) -> Ask:
    want, player = maker.case((hard(16), hard(12, 15)), (hard(17, 18), points(19, 20)))
    return _ask(maker, maker.dealer_hand(maker.size((2, 2), (2, 4), (3, 5)), want), player)


def _no_live_hand(maker: Maker) -> Ask:
    live = maker.case(False, True)
    # With no down card, an ace or a ten up can need a second card even with no live hand.
    hole_card = maker.house.hole_card
    hand = maker.dealer_hand(2, hard(6, 16)) if hole_card else (maker.card(*range(2, 10)),)
    seats = [_dead_hand(maker) for _ in range(maker.size((1, 2), (2, 3), (3, 4)))]
    if live:
        seats[maker.rng.randrange(len(seats))] = maker.standing_hand(points(13, 21))
    return ask_move(maker.table(hand, seats, DEALER), maker.house, live=live)


def _dead_hand(maker: Maker) -> SceneHand:
    kind = maker.rng.randrange(4)
    if kind == 0:
        return maker.played(maker.natural())
    if kind == 1:
        cards = maker.player_hand(2, hard(15, 16))
        if not refusal(Action.SURRENDER, cards, maker.house, ace_up=False):
            return SceneHand(cards, maker.any_bet(), actions=(Action.SURRENDER,))
    return maker.played(maker.player_hand(maker.size((3, 3), (3, 4), (3, 4)), bust))


RECIPES = {
    "hard-draw": Recipe(_hard),
    "soft-draw": Recipe(_soft),
    "soft-17": Recipe(_soft_17),
    "hard-17-with-ace": Recipe(_hard_17),
    "ahead-or-behind": Recipe(_ahead_or_behind),
    "no-live-hand": Recipe(_no_live_hand),
}
