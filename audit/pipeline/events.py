"""Judging and placing rows by what their origins know: the events behind each hand."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from audit.checks.faults import Fault
from audit.checks.order import Habit, order_faults
from audit.checks.rounds import CheckedRound, RoundChecks
from audit.codes import CODES, MISDRAWS, SETTLEMENT, Kind
from audit.findings import DealtCard, RecordedRound
from audit.reading.amount_cells import read_amount
from audit.reading.cells import CellError, FileRefused
from audit.reading.origins import Did, Line, Origin, Step, Trail, source_line
from audit.reading.rows import Gap, Notation, Round, Row
from blackjack.actions import Action
from blackjack.dealer import stopping_point
from blackjack.house import House
from blackjack.money import Money

_NOT_YET_PAID = "the log ends before the round is seen to be settled"
_NO_ORIGIN = Origin(0)


def origin_of(row: Row | Gap) -> Origin:
    return row.line.origin if isinstance(row.line, Line) else _NO_ORIGIN


def at_line(line: int, source: int) -> Line:
    """The same row, standing on another line of its source."""
    return Line.of(line, Origin(source))


def with_origins(round_: Round, notation: Notation) -> Round:
    """Sets aside what never finished, and allows for each stake that a changed bet may have had."""
    rows = tuple(_with_other_bets(row, notation) for row in round_.rows)
    every: list[Row | Gap] = [*rows, *round_.unreadable, *round_.set_aside]
    problems = {row.line: origin_of(row).problem for row in every}
    for gap in round_.unreadable:
        # What a row lacks may be in the part of the round that the log lacks.
        trail = origin_of(gap).trail
        problems[gap.line] = problems[gap.line] or (trail and trail.doubt) or ""
    return _without(round_._replace(rows=rows), {at: why for at, why in problems.items() if why})


def _with_other_bets(row: Row, notation: Notation) -> Row:
    others = list(row.others)
    for text in origin_of(row).other_bets:
        with suppress(CellError, FileRefused):
            bet = (read_amount(text, notation.decimal) or 0) // (
                100 if "bet" in notation.in_cents else 1
            )
            others.append(row._replace(wagers=row.wagers._replace(bet=Money(bet))))
    return row._replace(others=tuple(others)) if others else row


def _without(round_: Round, reasons: dict[int, str]) -> Round:
    if not reasons:
        return round_
    every: list[Row | Gap] = [*round_.rows, *round_.unreadable, *round_.set_aside]
    return round_._replace(
        rows=tuple(row for row in round_.rows if row.line not in reasons),
        unreadable=tuple(gap for gap in round_.unreadable if gap.line not in reasons),
        set_aside=(
            *(gap for gap in round_.set_aside if gap.line not in reasons),
            *(Gap(row.line, row.place, reasons[row.line]) for row in every if row.line in reasons),
        ),
    )


def checked_fairly(round_: Round, checks: RoundChecks) -> CheckedRound:
    """Where the log may lack part of a round, what looks wrong is unchecked and accuses nobody."""
    checked = checks.check(round_)
    reasons: dict[int, str] = {}
    for row, fault in checked.faults():
        origin = origin_of(row)
        doubt = origin.doubt or (origin.trail and origin.trail.doubt)
        if origin.paid_in_doubt and fault.code in ("underpaid", "dealer-stood-early"):
            doubt = doubt or _NOT_YET_PAID
        for one in round_.rows if doubt else ():
            if fault.follows_from_the_dealers_hand or one.place.seat == row.place.seat:
                reasons[one.line] = doubt or ""
    return checked_fairly(_without(round_, reasons), checks) if reasons else checked


def trail_of(rows: Iterable[Row | Gap]) -> Trail | None:
    return next((trail for row in rows if (trail := origin_of(row).trail)), None)


def faults_of_order(
    round_: Round, house: House, habit: Habit
) -> Iterator[tuple[Row | Gap, Fault, int]]:
    """Each with the row of the seat that it concerns, and the line of its event."""
    rows: list[Row | Gap] = [*round_.rows, *round_.unreadable, *round_.set_aside]
    trail, void = trail_of(rows), {gap.place.seat for gap in round_.void}
    for step, fault in order_faults(trail, house, habit) if trail else ():
        if step.seat not in void:
            yield (
                next((row for row in rows if row.place.seat == step.seat), rows[0]),
                fault,
                step.line,
            )


def event_line(row: Row, fault: Fault, house: House) -> int:
    """The line of the event that was wrong, as nearly as the fault tells."""
    origin = origin_of(row)
    if origin.trail is None:
        return source_line(row.line)
    steps = origin.trail.steps
    if CODES[fault.code].group == SETTLEMENT:
        return origin.paid_lines.get(fault.wager or "", origin.line)
    if fault.code == "bet-outside-limits":
        return origin.bet_line
    if fault.code in MISDRAWS or fault.kind is Kind.DEALER_TOTAL:
        lines = [step.line for step in steps if step.did is Did.CARD and step.seat is None]
        stop = stopping_point(row.dealer.cards, house) if fault.code == "dealer-overdrew" else None
        return lines[min(stop or len(lines), len(lines) - 1)] if lines else origin.line
    if fault.code == "illegal-action":
        return next((step.line for step in _likeliest_moves(row, steps)), origin.line)
    return origin.line


def _likeliest_moves(row: Row, steps: Iterable[Step]) -> list[Step]:
    """The hand's moves, with those first that a house is likeliest to forbid."""
    made = {action for own in row.moves.actions or () for action in own} | {Action.INSURE}
    own = [step for step in steps if step.seat == row.place.seat and step.action in made]
    order = (Action.DOUBLE, Action.SURRENDER, Action.EVEN_MONEY, Action.SWITCH, Action.SPLIT)
    ranks = {action: at for at, action in enumerate((*order, Action.HIT, Action.INSURE))}
    return sorted(own, key=lambda step: (ranks.get(step.action or Action.STAND, 9), -step.line))


def with_order(recorded: RecordedRound, trail: Trail | None) -> RecordedRound:
    if trail is None or not trail.in_order:
        return recorded
    cards = (DealtCard(s.seat, s.hand, s.card) for s in trail.steps if s.did is Did.CARD)
    return recorded._replace(dealt=tuple(cards))


def on_source_lines(
    recorded: RecordedRound, line: int, line_of: Callable[[int], int]
) -> RecordedRound:
    """Each hand on the line that it came from, and the finding's own on the finding's."""
    hands = (
        hand._replace(line=source_line(line if hand.line == line else line_of(hand.line)))
        for hand in recorded.hands
    )
    return recorded._replace(hands=tuple(hands))
