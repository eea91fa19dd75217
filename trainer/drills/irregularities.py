"""See that something has gone wrong, and know how the house puts it right."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from blackjack.cards import UNSEEN
from blackjack.chips import tidy_chips
from blackjack.dealer import STANDS_ON, explain_move
from blackjack.floor.irregularities import (
    CARD_ERRORS,
    DEAL_ERRORS,
    FIRST_STEP,
    BetChange,
    bet_change,
    bet_watch_rules,
    card_remedies,
    deal_remedies,
    remedy,
    remedy_rule,
)
from blackjack.floor.settings import REMEDIES, Irregularity, Remedy
from blackjack.house import House
from blackjack.money import ZERO, Money
from blackjack.table import DEALER
from support.text import sentence
from trainer.drills.asking import ask_choice, named
from trainer.drills.bets import any_amount, bets_where, some_bet
from trainer.drills.maker import (
    Maker,
    Recipe,
    dealer_stands,
    need,
    points,
    soft,
    stands_short_of_21,
)
from trainer.drills.question import Ask, Choice
from trainer.drills.scene import Scene, SceneHand

_CARRY_ON, _STOP = Choice("c", "carry on"), Choice("s", "stop and call the floor")
_FIRST_STEPS = (_CARRY_ON, Choice("p", "fix it yourself"), _STOP)
_REMEDIES = {
    Remedy.BURN: Choice("b", "burn it"),
    Remedy.NEXT_CARD: Choice("n", "use it next"),
    Remedy.OFFER: Choice("o", "offer it on"),
    Remedy.DEAL_LAST: Choice("l", "deal it last"),
    Remedy.BACK_UP: Choice("u", "back the cards up"),
    Remedy.DEAD_HAND: Choice("d", "dead hand"),
    Remedy.SHUFFLE_DISCARDS: Choice("s", "shuffle the discards"),
    Remedy.NEW_SHOE: Choice("w", "new shoe"),
    Remedy.VOID_ROUND: Choice("v", "void the round"),
}
_CHANGES = {
    BetChange.CAPPED: Choice("c", "capped"),
    BetChange.PINCHED: Choice("p", "pinched"),
    BetChange.LATE: Choice("l", "late bet"),
    None: Choice("n", "no change"),
}
_CHANGED = {
    BetChange.CAPPED: "Seat {seat} capped the bet: it was {was}, and is now {now}",
    BetChange.PINCHED: "Seat {seat} pinched the bet: it was {was}, and is now {now}",
    BetChange.LATE: "Seat {seat} had no bet when you closed the betting, and now has {now}",
}
_EVENTS = {
    Irregularity.FACE_UP_CARD: "You find the {card} face up in the shoe.",
    Irregularity.UNSEEN_CARD: "You draw a card that nobody asked for. Nobody has seen its face.",
    Irregularity.SEEN_CARD: "You draw the {card}, which nobody asked for, and the players see it.",
    Irregularity.DEALER_OVERDRAWS: "You should have stood, but drew the {card} to your own hand.",
    Irregularity.DEALER_MISSED: "You begin the players' second cards, but missed your own first.",
    Irregularity.NO_CARDS: "The deal is over, and seat {seat} has a bet but no cards.",
    Irregularity.ONE_CARD: "The deal is over, and seat {seat} has a hand of only one card.",
    Irregularity.SHOE_RUNS_OUT: "Seat {seat} signals for a card, and the shoe is empty.",
}
_SHORT_OF_CARDS = (Irregularity.NO_CARDS, Irregularity.ONE_CARD)


def method(house: House) -> list[str]:
    watching = f"{FIRST_STEP} {bet_watch_rules(house)[0]}"
    return [watching, " ".join(card_remedies(house)), " ".join(deal_remedies(house))]


def _dealt(maker: Maker, bets: Sequence[Money] = ()) -> Scene:
    """A table just after a sound deal. A bet of zero in `bets` is an empty spot."""
    bets = bets or [maker.any_bet() for _ in range(maker.size((2, 3), (3, 4), (4, 6)))]
    hands = [SceneHand(maker.player_hand(2, points(5, 20)), bet) for bet in bets]
    scene = maker.table(maker.showing(maker.card(*range(2, 10))), hands, DEALER).marking(None)
    for number, bet in enumerate(bets, start=1):
        if not bet:
            scene = _with_hands(scene, number, cards=())
        elif maker.house.deal == "face-down":
            scene = _with_hands(scene, number, cards=(UNSEEN, UNSEEN))
    return scene


def _with_hands(scene: Scene, number: int, **changes: Any) -> Scene:
    """In Switch a seat has two hands, and both change."""
    for index in range(len(scene.seat(number).hands)):
        scene = scene.with_hand(number, index, **changes)
    return scene


def _drawn(maker: Maker, *, too_far: bool) -> Scene:
    """The dealer's hand played out, often by way of a soft 17."""
    start = maker.dealer_hand(2, soft(STANDS_ON)) if maker.rng.random() < 0.3 else ()
    size = maker.rng.randint(2, 3) + (not too_far)
    dealer = maker.finished_dealer(
        size, stands_short_of_21 if too_far else dealer_stands, start=start
    )
    need(not start or len(dealer) > 2 or not maker.house.hits_soft_17)
    need(len(dealer) == 2 or not start or maker.house.hits_soft_17)
    hands = [maker.standing_hand(points(13, 20)) for _ in range(maker.size((1, 1), (1, 2), (2, 3)))]
    return maker.table((*dealer, maker.card()) if too_far else dealer, hands, DEALER)


def _gone_wrong(maker: Maker, event: Irregularity) -> tuple[Scene, str]:
    """The table, and a sentence that tells what happened."""
    if event is Irregularity.DEALER_OVERDRAWS:
        scene = _drawn(maker, too_far=True)
        return scene, _EVENTS[event].format(card=named(scene.dealer[-1:]))
    scene = _dealt(maker)
    seat = maker.pick(scene.seats).number
    if event is Irregularity.DEALER_MISSED:
        for later in scene.seats[1:]:
            hands = tuple(replace(hand, cards=hand.cards[:1]) for hand in later.hands)
            scene = scene.with_seat(replace(later, hands=hands))
        scene = replace(scene, dealer=(), up=UNSEEN, turn=DEALER)
    elif event is Irregularity.NO_CARDS:
        scene = _with_hands(scene, seat, cards=()).marking(seat)
    elif event is Irregularity.ONE_CARD:
        held = scene.seat(seat).hands[0].cards[:1]
        scene = scene.with_hand(seat, 0, cards=held).marking(seat)
    else:
        scene = scene.marking(seat)
    return scene, _EVENTS[event].format(seat=seat, card=named((maker.card(),)))


def _remedy(events: Sequence[Irregularity], maker: Maker) -> Ask:
    event = maker.case(*events)
    scene, told = _gone_wrong(maker, event)
    return ask_choice(
        scene,
        f"{told} You stop and call the floor. What is this house's remedy?",
        [_REMEDIES[one] for one in REMEDIES[event]],
        _REMEDIES[remedy(event, maker.house)],
        remedy_rule(event, maker.house),
        code="remedy",
        values={"event": event},
    )


def _ask_first_step(scene: Scene, told: str, event: str, wrong: bool, reason: str) -> Ask:
    return ask_choice(
        scene,
        f"{told} What do you do?",
        _FIRST_STEPS,
        _STOP if wrong else _CARRY_ON,
        f"{reason} {FIRST_STEP}" if wrong else reason,
        code="first-step",
        values={"event": event},
    )


def _after_the_deal(maker: Maker, wrong: bool) -> Ask:
    scene, reason = _dealt(maker), "Every hand has its cards."
    if wrong:
        scene, reason = _gone_wrong(maker, maker.pick(_SHORT_OF_CARDS))
    return _ask_first_step(scene.marking(None), "You finish the deal.", "dealt", wrong, reason)


def _after_drawing(maker: Maker, wrong: bool) -> Ask:
    scene = _drawn(maker, too_far=wrong)
    before = sentence(explain_move(scene.dealer[:-1], maker.house))
    verdict = "The last card was one too many." if wrong else "The last card was due."
    told = "You finish drawing to your hand."
    return _ask_first_step(scene, told, "drawn", wrong, f"{before}. {verdict}")


def _at_the_shoe(maker: Maker, wrong: bool) -> Ask:
    if wrong:
        event = maker.pick([*CARD_ERRORS[:3], Irregularity.SHOE_RUNS_OUT])
        scene, told = _gone_wrong(maker, event)
        return _ask_first_step(scene, told, event, wrong, "That is an irregularity.")
    reason = "The cut card is no fault: finish the round, and then shuffle."
    told = "The cut card comes out in the middle of the round."
    return _ask_first_step(_dealt(maker), told, "cut-card", wrong, reason)


def _at_a_bet(maker: Maker, wrong: bool) -> Ask:
    scene = _dealt(maker)
    seat = maker.pick(scene.seats).number
    if wrong:
        told, event = f"Seat {seat} changes their bet after the cards are out.", "bet-when-closed"
    else:
        told, event = f"Seat {seat} changes their bet before you close betting.", "bet-when-open"
        scene = _before_the_deal(scene)
    reason = "A bet may be changed until you close the betting, and not after."
    return _ask_first_step(scene.marking(seat), told, event, wrong, reason)


def _stop_and_call(maker: Maker) -> Ask:
    wrong = maker.case(True, False)
    return maker.case(_after_the_deal, _after_drawing, _at_the_shoe, _at_a_bet)(maker, wrong)


def _before_the_deal(scene: Scene) -> Scene:
    for seat in scene.seats:
        scene = _with_hands(scene, seat.number, cards=())
    return Scene(seats=scene.seats)


def _tampered(maker: Maker, bet: Money, change: BetChange) -> tuple[Money, Money]:
    """A bet at the close and now. They differ by the chip on top, as a cheat's would."""
    if change is BetChange.LATE:
        return ZERO, bet
    chips = tidy_chips(bet, maker.house.chips) or ()
    need(len(chips) > 1 and maker.house.takes_bet(bet - chips[-1]))
    less = bet - chips[-1]
    return (less, bet) if change is BetChange.CAPPED else (bet, less)


def _bet_watch(maker: Maker) -> Ask:
    wanted = maker.case(*_CHANGES)
    # Odd bets on every seat would be too much to keep in mind.
    offered = bets_where(maker.house, min(maker.level, 2), any_amount)
    before = [maker.pick(offered) for _ in range(maker.size((2, 3), (3, 4), (4, 5)))]
    at, other = maker.rng.sample(range(len(before)), 2)
    if wanted is not BetChange.LATE and maker.rng.random() < 0.5:
        before[other] = ZERO  # or an empty spot would always mean a late bet
    after = list(before)
    if wanted:
        before[at], after[at] = _tampered(maker, before[at], wanted)
    scene, change = _dealt(maker, after), bet_change(before[at], after[at])
    closed = _with_hands(_before_the_deal(scene), at + 1, bet=before[at])
    closed = replace(closed, caption="You close the betting. Note every bet.")
    reason, solution = "Every bet is as it was when you closed the betting", None
    if change:
        told = _CHANGED[change].format(seat=at + 1, was=before[at].short, now=after[at].short)
        reason, solution = f"{told}. Stop and call the floor", scene.marking(at + 1)
    prompt = "The cards are out. What has happened to the bets since you closed the betting?"
    ask = ask_choice(
        scene, prompt, [*_CHANGES.values()], _CHANGES[change], reason, code="bet-watch"
    )
    # One frame is too short a look, so it is shown several times over.
    return replace(ask, frames=(closed,) * (3 + len(before)), solution=solution)


_has_bets = some_bet(any_amount)
RECIPES = {
    "stop-and-call": Recipe(_stop_and_call, _has_bets),
    "card-remedy": Recipe(partial(_remedy, CARD_ERRORS), _has_bets),
    "deal-remedy": Recipe(partial(_remedy, DEAL_ERRORS), _has_bets),
    "bet-watch": Recipe(_bet_watch, _has_bets),
}
