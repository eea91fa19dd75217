"""The forms of question that several drills share: press a key, or type an amount or a count."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from blackjack.box import Box, Hand, Ledger, settle
from blackjack.cards import SUIT_SYMBOLS, Cards
from blackjack.floor.tokes import TOKE
from blackjack.house import House
from blackjack.mistakes.settling import diagnose
from blackjack.money import ZERO, Money
from blackjack.settlement import HAND, INSURANCE, Line, Outcome
from blackjack.side_bets import SIDE_BETS
from blackjack.unknown import Unknown
from blackjack.working import working
from support.text import sentence
from trainer.drills.answers import read_amount, read_choice, read_count
from trainer.drills.question import Ask, Choice, Grade
from trainer.drills.scene import Scene

_AN_AMOUNT = "an amount, such as 25 or 37.50"


def named(cards: Cards) -> str:
    return " ".join(card.rank + SUIT_SYMBOLS[card.suit] for card in cards)


def seat_choice(number: int) -> Choice:
    return Choice(str(number), f"seat {number}", number)


def ask_choice(
    scene: Scene,
    prompt: str,
    choices: Sequence[Choice],
    right: Choice,
    reason: str,
    *,
    mistake: Callable[[Choice], str | None] = lambda choice: None,
    effort: int = 100,
    code: str = "",
    values: Mapping[str, Any] | None = None,
) -> Ask:
    def grade(text: str) -> Grade | None:
        choice = read_choice(text, choices)
        if choice is None:
            return None
        return Grade(choice == right, choice.label, None if choice == right else mistake(choice))

    return Ask(
        prompt=prompt,
        scene=scene,
        expected=right.label,
        working=sentence(reason),
        grade=grade,
        choices=tuple(choices),
        code=code,
        values=values or {},
        effort=effort,
    )


def ask_value(
    scene: Scene,
    prompt: str,
    value: Money,
    steps: str,
    house: House,
    *,
    code: str,
    values: Mapping[str, Any] | None = None,
    effort: int = 100,
) -> Ask:
    """An amount that is no line of a ledger, so that a wrong one has no mistake by name."""

    def grade(text: str) -> Grade | None:
        amount = read_amount(text, house.currency)
        return None if amount is None else Grade(amount == value, str(amount))

    return Ask(
        prompt=prompt,
        scene=scene,
        expected=str(value),
        spoken=value.short,
        working=steps,
        grade=grade,
        hint=_AN_AMOUNT,
        effort=effort,
        code=code,
        values=values or {},
    )


def ask_count(
    scene: Scene,
    prompt: str,
    count: int,
    steps: str,
    *,
    code: str,
    values: Mapping[str, Any] | None = None,
    effort: int = 100,
) -> Ask:
    def grade(text: str) -> Grade | None:
        given = read_count(text)
        return None if given is None else Grade(given == count, str(given))

    return Ask(
        prompt=prompt,
        scene=scene,
        expected=str(count),
        working=steps,
        grade=grade,
        hint="a number of chips",
        effort=effort,
        code=code,
        values=values or {},
    )


def ask_amount(scene: Scene, line: Line, house: House, prompt: str, *, effort: int = 100) -> Ask:
    """What is paid on the line, or taken from a losing hand. A losing side bet is paid 0."""
    takes = line.net < 0 and line.wager == HAND
    due = -line.net if takes else max(line.net, ZERO)

    def grade(text: str) -> Grade | None:
        amount = read_amount(text.strip().removeprefix("-") if takes else text, house.currency)
        return None if amount is None else grade_amount(amount, due, line, house)

    return Ask(
        prompt=prompt,
        scene=scene,
        expected=str(due),
        spoken=due.short if due else "0, it loses",
        working=working(line, house),
        grade=grade,
        hint=_AN_AMOUNT,
        code="take" if takes else "pay",
        effort=effort,
    )


def grade_amount(amount: Money, due: Money, line: Line, house: House) -> Grade:
    if amount == due:
        return Grade(True, str(amount))
    net = -amount if line.net < 0 and line.wager == HAND else amount
    # The audit lets the unrounded amount pass, but a trainee is here to learn the rounding.
    mistake = "wrong-rounding" if net in line.right_nets else mistake_named(line, net, house)
    note = ""
    if line.net > 0 and amount == due + line.stake:
        note = "That includes the stake, which stays where it is."
    elif line.outcome is Outcome.SURRENDER and amount == line.stake - due:
        note = "That is what the player keeps."
    return Grade(False, str(amount), mistake, note)


def mistake_named(line: Line, net: Money, house: House) -> str | None:
    found = diagnose([line], net, house)
    return found[0].name if found else None


def wager_name(scene: Scene) -> str:
    """The wager that the scene marks: `this hand`, `seat 2's insurance`, `seat 3, hand 2`."""
    seat = scene.seat(scene.turn or 1)
    alone = len(scene.seats) == 1
    if scene.turn_wager:
        side_bet = SIDE_BETS.get(scene.turn_wager)
        title = f"{side_bet.title} bet" if side_bet else scene.turn_wager
        return f"the {title}" if alone else f"seat {seat.number}'s {title}"
    if len(seat.hands) == 1:
        return "this hand" if alone else f"seat {seat.number}"
    hand = f"hand {scene.turn_hand + 1}"
    return f"{hand} of the split" if alone else f"seat {seat.number}, {hand}"


def player_name(scene: Scene) -> str:
    return f"Seat {scene.turn}" if len(scene.seats) > 1 else "The player"


def ledger_in_turn(scene: Scene, house: House) -> Ledger | Unknown:
    """The engine's settlement of the seat that the scene marks, from the cards that it shows."""
    seat = scene.seat(scene.turn or 1)
    stakes = {wager.name: wager.stake for wager in seat.wagers if wager.name != TOKE}
    hands = tuple(Hand(hand.cards, hand.bet, hand.actions, hand.double) for hand in seat.hands)
    box = Box(hands, stakes.pop(INSURANCE, ZERO), tuple(stakes.items()))
    return settle(box, scene.dealer, house, scene.up)


def line_in_turn(scene: Scene, house: House) -> Line:
    ledger = ledger_in_turn(scene, house)
    if isinstance(ledger, Unknown):
        raise ValueError(f"the scene cannot be settled: {ledger.reason}")
    if scene.turn_wager is None:
        return ledger.lines[scene.turn_hand]
    return next(line for line in ledger.lines if line.wager == scene.turn_wager)
