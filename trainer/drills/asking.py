"""The forms of question that several drills share: press a key, or type an amount or a count."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from blackjack.box import settle
from blackjack.cards import SUIT_SYMBOLS, UNSEEN, Cards
from blackjack.dealer import checks_down_card, read_dealer
from blackjack.dealing import showing
from blackjack.floor.tokes import TOKE
from blackjack.hand import is_natural, may_be_natural
from blackjack.house import House
from blackjack.mistakes.settling import diagnose
from blackjack.money import ZERO, Money
from blackjack.procedure import settles_at_once
from blackjack.settlement import HAND, INSURANCE, Line, Outcome, settle_insurance
from blackjack.unknown import DEALER_CARD_UNSEEN, Unknown
from blackjack.working import working
from support.text import sentence
from trainer.drills.answers import read_amount, read_choice, read_count
from trainer.drills.question import Ask, Choice, Grade
from trainer.drills.scene import Scene, Seat, box_of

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
    takes = is_taken(line)
    due = -line.net if takes else max(line.net, ZERO)

    def grade(text: str) -> Grade | None:
        amount = read_amount(text.strip().removeprefix("-") if takes else text, house.currency)
        return None if amount is None else grade_amount(amount, due, line, house)

    return Ask(
        prompt=prompt,
        scene=scene,
        expected=str(due),
        spoken=due.short if due or takes else "0, it loses",
        working=_with_prize(working(line, house), line),
        grade=grade,
        hint=_AN_AMOUNT,
        code="take" if takes else "pay",
        effort=effort,
    )


def is_taken(line: Line) -> bool:
    """Whether the dealer takes from this hand, if only its lammers."""
    lost = line.outcome in (Outcome.LOSE, Outcome.BUST, Outcome.SURRENDER)
    return line.wager == HAND and (line.net < 0 or bool(lost and line.hand and line.hand.free))


def _with_prize(steps: str, line: Line) -> str:
    return f"{steps}. Call the floor for a prize of {line.prize.short}" if line.prize else steps


def grade_amount(amount: Money, due: Money, line: Line, house: House) -> Grade:
    """A wrong amount gets one diagnosis, the likeliest."""
    if amount == due:
        return Grade(True, str(amount))
    if amount == due + line.prize:
        return Grade(True, str(amount), note="The floor often pays the prize.")
    net = -amount if is_taken(line) else amount
    if line.net > 0 and amount == due + line.stake and not (line.hand and line.hand.free):
        return Grade(False, str(amount), note="That includes the stake, which stays where it is.")
    # The audit lets the unrounded amount pass, but a trainee is here to learn the rounding.
    mistake = "wrong-rounding" if net in line.right_nets else mistake_named(line, net, house)
    if not mistake and line.outcome is Outcome.SURRENDER and amount == line.stake - due:
        return Grade(False, str(amount), note="That is what the player keeps.")
    return Grade(False, str(amount), mistake)


def mistake_named(line: Line, net: Money, house: House) -> str | None:
    found = diagnose([line], net, house)
    return found[0].name if found else None


def wager_name(scene: Scene) -> str:
    """The wager that the scene marks: `this hand`, `seat 2's insurance`, `seat 3, hand 2`."""
    seat = scene.seat(scene.turn or 1)
    alone = len(scene.seats) == 1
    if scene.turn_wager:
        wager = seat.wager(scene.turn_wager)
        title = wager.name if wager.name in (INSURANCE, TOKE) else f"{wager.title} bet"
        return f"the {title}" if alone else f"seat {seat.number}'s {title}"
    if len(seat.hands) == 1:
        return "this hand" if alone else f"seat {seat.number}"
    hand = f"hand {seat.hand_name(scene.turn_hand)}"
    if not alone:
        return f"seat {seat.number}, {hand}"
    return hand if seat.hands[-1].spot else f"{hand} of the split"


def player_name(scene: Scene) -> str:
    return f"Seat {scene.turn}" if len(scene.seats) > 1 else "The player"


def marked_line(scene: Scene, house: House) -> Line | Unknown:
    """The engine's settlement of the wager that the scene marks, from the cards that it shows."""
    seat = scene.seat(scene.turn or 1)
    if scene.turn_wager == INSURANCE:
        dealer = read_dealer(scene.dealer, scene.up, None, house).standings
        stake = seat.wager(INSURANCE).stake
        line, *others = (settle_insurance(stake, standing) for standing in dealer)
        return DEALER_CARD_UNSEEN if any(other.net != line.net for other in others) else line
    if scene.turn_wager:
        wagers = (seat.wager(scene.turn_wager),)
        ledger = settle(box_of(replace(seat, wagers=wagers)), scene.dealer, house, scene.up)
        return ledger if isinstance(ledger, Unknown) else ledger.lines[-1]
    # The other hands may be waiting for the dealer to draw. Only a blackjack takes a split as one.
    places = seat.split_with(scene.turn_hand) if may_be_natural(scene.dealer) else [scene.turn_hand]
    hands = tuple(seat.hands[at] for at in places)
    ledger = settle(box_of(Seat(seat.number, hands)), scene.dealer, house, scene.up)
    return ledger if isinstance(ledger, Unknown) else ledger.lines[places.index(scene.turn_hand)]


def line_in_turn(scene: Scene, house: House) -> Line:
    line = marked_line(scene, house)
    if isinstance(line, Unknown):
        raise ValueError(f"the scene cannot be settled: {line.reason}")
    return line


def as_settled(scene: Scene, house: House) -> Scene:
    """The felt at the moment when the marked hand is settled.

    A surrender, or another hand that is settled on the spot, never sees the down card.
    """
    dealer, checked = scene.dealer, checks_down_card(scene.up, house)
    if scene.turn_wager or scene.up is UNSEEN or UNSEEN in dealer or is_natural(dealer[:2]):
        return scene
    box = box_of(scene.seat(scene.turn or 1))
    at_once = settles_at_once(box, scene.turn_hand, scene.up, house, checked=checked)
    if house.dealer_exposed or not at_once:
        return scene
    caption = "checked: no blackjack" if checked else ""
    return replace(scene, dealer=showing(scene.up, house), dealer_caption=caption)
