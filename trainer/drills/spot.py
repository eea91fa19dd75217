"""Review a settled table, and mark the seat that is wrong."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from blackjack.box import Box
from blackjack.describe import Topic, rules
from blackjack.house import House
from blackjack.mistakes.settling import SETTLING_MISTAKES, SettlingMistake
from blackjack.money import Money
from blackjack.settlement import HAND, INSURANCE, Line, Outcome
from blackjack.table import Round
from blackjack.working import working
from support.text import sentence
from trainer.drills.asking import (
    ask_choice,
    mistake_named,
    named,
    seat_choice,
    wager_name,
)
from trainer.drills.bets import any_amount, payable, some_bet
from trainer.drills.hands import insures
from trainer.drills.maker import Maker, Recipe, need
from trainer.drills.outcomes import WRONG_RESULTS
from trainer.drills.question import Ask, Choice, Grade
from trainer.drills.rounds import (
    by_game_rule,
    changes_settling,
    deal_round,
    up_card_matters,
)
from trainer.drills.scene import Scene, net_words, seat_of
from trainer.drills.side_bet_deals import side_bets_offered
from trainer.drills.side_bets import side_bet_working
from trainer.drills.totals import dealers_count

NONE = Choice("n", "none")


class _Error(NamedTuple):
    box: Box
    place: int  # in the box's ledger
    line: Line
    net: Money


def method(house: House) -> list[str]:
    return [
        "The table has been settled, and each wager says what was paid or taken. Press the number"
        " of the seat that is wrong, or N if none is. At most one is wrong.",
        "Count the dealer's hand once. Then go from seat to seat: first the result, then the"
        " amount, then any insurance or side bet.",
        "Errors gather at pushes, blackjacks, doubles, 21 after a split, and surrenders.",
        *([" ".join(rules(house, Topic.OUTCOMES))] if changes_settling(house) else []),
    ]


def _settled(dealt: Round) -> Scene:
    caption = f"up card {named((dealt.up,))}" if up_card_matters(dealt) else ""
    seats = tuple(seat_of(box, dealt.house) for box in dealt.boxes)
    scene = Scene(dealt.dealer_cards, seats, dealt.up, dealer_caption=caption)
    for box in dealt.boxes:
        for place, line in enumerate(dealt.ledger(box).lines):
            scene = scene.with_net(box.seat, place, line.wager, line.net)
    return scene


def _errors(
    dealt: Round, mistakes: list[SettlingMistake], on: Callable[[Line], bool]
) -> list[list[_Error]]:
    """The ways to make each mistake that this round allows."""
    house = dealt.house
    lines = [(box, *entry) for box in dealt.boxes for entry in enumerate(dealt.ledger(box).lines)]
    ways = (
        [
            _Error(box, place, line, net)
            for box, place, line in lines
            if on(line)
            for net in mistake.amounts(line, house)
            if payable(house, net) and net != line.net + line.prize
        ]
        for mistake in mistakes
    )
    return list(filter(None, ways))


def _why_right(dealt: Round, box: Box) -> str:
    # A seat with several wagers would take more lines than the error itself.
    first, *others = dealt.ledger(box).lines
    return f"Seat {box.seat} is right." if others else f"Seat {box.seat} is right: {first.reason}."


def _what_was_due(dealt: Round, box: Box, line: Line, marked: Scene) -> str:
    if line.wager not in (HAND, INSURANCE):
        return side_bet_working(marked, line, box.opening or (), dealt.house)
    if line.outcome is Outcome.BLACKJACK:
        return f"It is a blackjack. {working(line, dealt.house)}"
    return working(line, dealt.house)


def _ask(dealt: Round, error: _Error | None) -> Ask:
    house, right = dealt.house, _settled(dealt)
    scene, answer, mistake, solution = right, NONE, None, None
    reason = (
        f"The dealer has {dealers_count(dealt.dealer_cards, house).spoken}, and every seat is right"
    )
    if error:
        box, place, line, net = error
        scene, answer = right.with_net(box.seat, place, line.wager, net), seat_choice(box.seat)
        mistake = mistake_named(line, net, house)
        solution = scene.marking(box.seat, place, line.wager)
        done = scene.seat(box.seat).hands[place].result if line.hand else net_words(net)
        shows = f'{sentence(wager_name(solution))} shows "{done}"'
        reason = f"{shows}. {_what_was_due(dealt, box, line, solution)}"
    wagers = sum(len(seat.hands) + len(seat.wagers) for seat in scene.seats)
    ask = ask_choice(
        scene,
        "Which seat was settled wrongly, if any?",
        (*(seat_choice(box.seat) for box in dealt.boxes), NONE),
        answer,
        reason,
        mistake=lambda choice: mistake,
        effort=max(100, 20 * wagers + 3 * len(scene.all_cards) - 20),
        code="wrong-seat",
    )
    why_right = {seat_choice(box.seat).label: _why_right(dealt, box) for box in dealt.boxes}

    def grade(text: str) -> Grade | None:
        graded = ask.grade(text)
        if graded and not graded.correct and graded.given in why_right:
            return graded._replace(note=why_right[graded.given])
        return graded

    return replace(ask, grade=grade, solution=solution)


def _spotting(
    wanted: Callable[[SettlingMistake], bool], *, game_rule: bool = False
) -> Callable[[Maker], Ask]:
    mistakes = list(filter(wanted, SETTLING_MISTAKES))

    def make(maker: Maker) -> Ask:
        planted = maker.case(True, True, True, False)
        # Two hands to a seat are as much to check as twice the seats.
        sizes = ((2, 2), (2, 3), (3, 4)) if maker.house.switch else ((3, 3), (4, 5), (5, 7))
        dealt = deal_round(maker, maker.size(*sizes), rare=0.8 if game_rule else 0.2)
        # After a resplit the felt no longer shows which two cards decided a side bet.
        need(not any(box.side_bets and _was_resplit(box) for box in dealt.boxes))
        # A clean table is one that could have held the error, so that its looks give nothing away.
        ways = _errors(dealt, mistakes, by_game_rule if game_rule else lambda line: True)
        error = maker.pick(maker.pick(ways))
        return _ask(dealt, error if planted else None)

    return make


def _was_resplit(box: Box) -> bool:
    return max(Counter(hand.spot for hand in box.hands).values()) > 2


def _has_side_wagers(house: House) -> bool:
    has_bets = some_bet(any_amount)(house)
    return insures(house) or (has_bets and bool(side_bets_offered(house)))


RECIPES = {
    "spot-result": Recipe(_spotting(lambda one: one.name in WRONG_RESULTS), some_bet(any_amount)),
    "spot-amount": Recipe(
        _spotting(lambda one: HAND in one.wagers and one.name not in WRONG_RESULTS),
        some_bet(any_amount),
    ),
    "spot-side-wager": Recipe(_spotting(lambda one: HAND not in one.wagers), _has_side_wagers),
    "spot-game-rule": Recipe(
        _spotting(lambda one: HAND in one.wagers, game_rule=True),
        lambda house: changes_settling(house) and some_bet(any_amount)(house),
    ),
}
