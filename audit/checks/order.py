"""The checks that need a round's events: bets after the first card, and cards out of turn."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import islice

from audit.checks.faults import Fault
from audit.reading.origins import Did, Step, Trail
from blackjack.actions import PLAYS
from blackjack.dealing import DEALER, deal_order
from blackjack.house import House
from blackjack.settlement import HAND

_MOST_TRIED, _FEWEST_FOR_A_HABIT = 200, 5
_ORDINALS = ("first", "second")

StepFault = tuple[Step, Fault]


class Habit(Enum):
    """How a log's first cards go round, taking the log as a whole."""

    USUAL = auto()
    SEATS_REVERSED = auto()  # the seat that is dealt first has the highest number
    OTHER = auto()


def habit_of(rounds: Iterator[tuple[Trail, House]]) -> Habit:
    """An order that most rounds keep is the table's or the log's, and no dealer's slip."""
    tried = [each for each in islice(rounds, _MOST_TRIED) if each[0].in_order]
    if len(tried) < _FEWEST_FOR_A_HABIT:
        return Habit.USUAL
    wrong = {
        habit: sum(bool(_out_of_turn(trail.steps, house, habit)) for trail, house in tried)
        for habit in (Habit.USUAL, Habit.SEATS_REVERSED)
    }
    best = min(wrong, key=wrong.__getitem__)
    if best is Habit.SEATS_REVERSED and wrong[Habit.USUAL] - wrong[best] < _FEWEST_FOR_A_HABIT:
        best = Habit.USUAL
    return best if 2 * wrong[best] <= len(tried) else Habit.OTHER


def order_faults(trail: Trail, house: House, habit: Habit) -> list[StepFault]:
    if not trail.in_order:
        return []
    faults = list(_late_bets(trail.steps))
    if not trail.doubt:
        faults += filter(None, [_out_of_turn(trail.steps, house, habit)])
    return faults


def _out_of_turn(steps: Sequence[Step], house: House, habit: Habit) -> StepFault | None:
    if habit is Habit.OTHER:
        return None
    return _first_cards(steps, house, habit) or _early_draw(steps, house)


def _late_bets(steps: Sequence[Step]) -> Iterator[StepFault]:
    first_card, placed, late = None, set(), set()
    for step in steps:
        if step.did is Did.CARD:
            first_card = first_card or step
        elif step.did is Did.BET:
            wager = step.seat, step.wager
            if first_card and wager not in late:
                late.add(wager)
                bet = "bet" if step.wager == HAND else f"{step.wager} bet"
                done = "changed" if wager in placed else "placed"
                message = (
                    f"the {bet} at seat {step.seat} was {done} after the round's first card, which"
                    f" is on line {first_card.line}"
                )
                yield step, Fault("late-bet", message, step.wager)
            placed.add(wager)


def _first_cards(steps: Sequence[Step], house: House, habit: Habit) -> StepFault | None:
    cards = [step for step in steps if step.did is Did.CARD]
    if not cards:
        return None
    bets = (step for step in steps[: steps.index(cards[0])] if step.did is Did.BET)
    names = {step.seat for step in (*bets, *cards) if step.seat is not None}
    if not all(name.isdecimal() and len(name) < 4 for name in names):
        return None  # with no numbers, the seats have no known order
    in_turn = sorted(names, key=int, reverse=habit is Habit.SEATS_REVERSED)
    seats: dict[int, str | None] = {DEALER: None, **dict(enumerate(in_turn, start=1))}
    for place, step in zip(deal_order(house, range(1, len(in_turn) + 1)), cards, strict=False):
        due = seats[place.seat]
        if due is None and place.index:
            return None  # many tables read the down card only when it is turned over
        if step.seat != due:
            message = (
                f"the card went to {_whom(step.seat)} when {_whom(due)} was due a"
                f" {_ORDINALS[place.index]} card"
            )
            return step, Fault("wrong-deal-order", message)
    return None


def _early_draw(steps: Sequence[Step], house: House) -> StepFault | None:
    own = [at for at, step in enumerate(steps) if step.did is Did.CARD and step.seat is None]
    dealt = 2 if house.hole_card else 1
    if len(own) <= dealt:
        return None
    for later in steps[own[dealt] :]:
        if later.seat is not None and (later.did is Did.CARD or later.action in PLAYS):
            message = (
                f"the dealer drew before seat {later.seat} had finished, which plays on at line"
                f" {later.line}"
            )
            return steps[own[dealt]], Fault("wrong-deal-order", message)
    return None


def _whom(seat: str | None) -> str:
    return "the dealer" if seat is None else f"seat {seat}"
