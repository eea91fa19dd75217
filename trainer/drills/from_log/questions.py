"""From the floor: an audit's findings as questions. No name from the log goes into one."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from audit.casebook.book import Casebook, is_casebook
from audit.casebook.periods import read_period
from audit.codes import UNEXPLAINED, Kind
from audit.filters import Filters
from audit.findings import Finding, RecordedHand, RecordedRound
from audit.options import Options
from audit.reading.layout import Layout, load_layout
from audit.run import run_audit
from blackjack.actions import DRAWS, OPENERS, Action, full_double
from blackjack.box import Hand
from blackjack.cards import UNSEEN, Cards
from blackjack.dealer import read_dealer
from blackjack.dealing import showing
from blackjack.house import House
from blackjack.money import ZERO, Money
from blackjack.procedure import Duty, opening_duties
from blackjack.settlement import HAND, INSURANCE, Line, Outcome
from blackjack.side_bets import deciding_pairs
from blackjack.table import DEALER, MAX_SEATS
from support.errors import UpcardError
from support.text import count_of
from trainer.drills.asking import as_settled, is_taken, marked_line, mistake_named
from trainer.drills.dealer import ask_move, move_skill
from trainer.drills.from_log.felt import boxes_of, is_seen, recorded_scene
from trainer.drills.outcomes import WRONG_RESULTS, ask_outcome, outcome_skill
from trainer.drills.payouts import ask_payout, ask_split_loss, payout_skill
from trainer.drills.question import Ask, Question
from trainer.drills.requests import ask_bet, ask_request, request_in, request_skill
from trainer.drills.scene import Scene, SceneHand, box_of
from trainer.drills.side_bets import ask_side_bet
from trainer.drills.skills import LEVELS, side_bet_skill
from trainer.drills.table_steps import ask_duty
from trainer.drills.totals import ask_total, players_count, total_skill

_Asks = Iterator[tuple[str, Ask]]  # each with its skill


def dealer_errors(
    log: Path,
    house: House,
    dealer: str | None,
    layout: Path | None = None,
    *,
    guess: bool = False,
    progress: Callable[[float], None] | None = None,
) -> tuple[Finding, ...]:
    """One dealer's errors, or everyone's. Raises `UpcardError` if there is nothing to drill.

    `guess` says that nobody named this house for this log.
    """
    if stored := is_casebook(log):
        with Casebook(log) as book:
            audit = read_period(book, Filters(dealer=dealer), rounds=True).audit
    else:
        options = Options(layout=load_layout(layout, house) if layout else Layout(), dealer=dealer)
        audit = run_audit([str(log)], house, options, progress)
    if guess and audit.rule_notices and not stored:
        raise UpcardError(
            f"{log}: its rules seem to differ from the trainee's house, {house.name}, which would"
            " drill errors that were never made; name the log's house with --house"
        )
    errors = tuple(finding for finding in audit.findings if finding.is_dealer_error)
    if any(map(can_drill, errors)):
        return errors
    by = f" by dealer {dealer}" if dealer else " by a dealer"
    if errors:
        counted = f"{count_of(len(errors), 'error')}{by}"
        why = f"the {counted} cannot be put as a question; `upcard audit` shows what went wrong"
        if any(finding.code in _ASKERS for finding in errors):
            why = f"the log has too few of the cards to deal the {counted}"
    elif any(finding.rules_differ for finding in audit.findings):
        why = f"the rules seem to differ from the house {audit.house.name}; `upcard audit` says how"
    else:
        why = f"no error{by} in {count_of(audit.checked, 'checked row')}"
        if audit.unchecked:
            why += f" ({audit.unchecked:,} could not be checked)"
    raise UpcardError(f"{log}: nothing to drill: {why}")


def can_drill(finding: Finding) -> bool:
    return bool(dealt_again([finding], LEVELS[0]))


def dealt_again(findings: Iterable[Finding], level: int) -> list[Question]:
    """A question at each point where the dealer went wrong, in the order of the findings."""
    questions: dict[object, Question] = {}
    for finding in findings:
        record = finding.replay
        if record and finding.is_dealer_error and finding.code in _ASKERS:
            for skill, ask in _ASKERS[finding.code](finding, record):
                question = replace(Question.of(ask, skill, level, record.house), from_log=True)
                # Two findings in a round can point to the same moment.
                questions[
                    finding.file, finding.time, record.hands[0].line, ask.scene, ask.prompt
                ] = question
    return list(questions.values())


def _box_at(finding: Finding, record: RecordedRound) -> list[RecordedHand]:
    at_seat = (hand for hand in record.hands if hand.seat == finding.seat)
    own = finding.own_hand or next(at_seat, record.hands[0])
    return [hand for hand in record.hands if hand.box == own.box]


def _box_scene(finding: Finding, record: RecordedRound) -> Scene:
    scene = recorded_scene(record, [_box_at(finding, record)])
    return scene.marking(scene.seats[0].number)


def _settlement(finding: Finding, record: RecordedRound) -> _Asks:
    house, box, scene = record.house, _box_at(finding, record), _box_scene(finding, record)
    # One amount may cover the whole of a split.
    as_one = finding.difference is not None and any(hand.due is None for hand in box)
    covered = [
        (marked, line)
        for marked, line in _wagers(scene, house)
        if marked.turn_wager or as_one or box[marked.turn_hand].line == finding.line
    ]
    own = [(marked, line) for marked, line in covered if line.wager == finding.wager]
    suspects = [
        (marked, line)
        for marked, line in own
        if mistake_named(line, line.net + (finding.difference or ZERO), house) == finding.cause
    ]
    # Where no mistake explains a row's amount, any wager in it may be the one at fault.
    anywhere = finding.cause == UNEXPLAINED and finding.wager == HAND
    wrong_result = finding.difference is None or finding.cause in WRONG_RESULTS
    for marked, line in covered if anywhere else suspects or own:
        yield _settling(marked, line, house, wrong_result=wrong_result)


def _wagers(scene: Scene, house: House) -> Iterator[tuple[Scene, Line]]:
    """Each wager that can be settled, on a felt cleared of the other side wagers."""
    seat = scene.seats[0]
    bare = scene.with_seat(replace(seat, wagers=()))
    marks = [bare.marking(seat.number, index) for index in range(len(seat.hands))]
    for wager in seat.wagers:
        alone = scene.with_seat(replace(seat, wagers=(wager,)))
        marks.append(alone.marking(seat.number, wager=wager.name))
    for marked in marks:
        if isinstance(line := marked_line(marked, house), Line):
            yield marked, line


def _settling(scene: Scene, line: Line, house: House, *, wrong_result: bool) -> tuple[str, Ask]:
    seat = scene.seats[0]
    if line.wager not in (HAND, INSURANCE):
        opening = box_of(seat).openings()[0]
        return side_bet_skill(line.wager), ask_side_bet(scene, line, opening, house)
    split = seat.split_with(scene.turn_hand)
    if line.code == "natural-takes" and len(split) > 1:
        own = (pair for pair in _wagers(scene, house) if pair[0].turn_hand in split)
        lost = [(marked, one) for marked, one in own if one.code == line.code]
        return "natural-outcome", ask_split_loss(lost[0][0], [one for _, one in lost], house)
    by_amount = line.hand and (line.hand.surrendered or line.hand.even_money)
    if line.outcome is Outcome.SURRENDER:
        scene = as_settled(scene, house)
    no_amount = line.net < 0 if line.wager == INSURANCE else not (line.net or is_taken(line))
    if no_amount or (wrong_result and not by_amount):
        return outcome_skill(line), ask_outcome(scene, line, house)
    return payout_skill(line, house), ask_payout(scene, line, house)


def _drawing(finding: Finding, record: RecordedRound) -> _Asks:
    house, live = record.house, finding.code != "needless-draw"

    def is_live(box: list[RecordedHand]) -> bool:
        return any(Hand(hand.cards, ZERO, hand.actions).is_live(house) for hand in box)

    boxes = boxes_of(record)
    if len(boxes) > MAX_SEATS:
        boxes = sorted(boxes, key=is_live)[-MAX_SEATS:]
    scene = recorded_scene(record, boxes).marking(DEALER)
    if not live:
        scene = replace(scene, dealer=scene.dealer[:2])
    if scene.dealer and UNSEEN not in scene.dealer:
        yield move_skill(scene, house, live=live), ask_move(scene, house, live=live)


def _totals(finding: Finding, record: RecordedRound) -> _Asks:
    scene = _box_scene(finding, record)
    for index, hand in enumerate(_box_at(finding, record)):
        called = hand.line == finding.line and is_seen(hand.cards) and hand.total
        shown = scene.seats[0].hands[index]
        if called and not players_count(shown, record.house).fits(called, low_count=True):
            marked = scene.marking(scene.turn, index)
            ask = ask_total(marked, record.house, "What is the marked hand's total?")
            yield total_skill(hand.cards), ask
    dealer = read_dealer(record.dealer_cards, record.up, record.dealer_total, record.house)
    if dealer.miscalled and is_seen(record.dealer_cards):
        whole = recorded_scene(record, boxes_of(record)[:1]).marking(DEALER)
        yield total_skill(whole.dealer), ask_total(whole, record.house, "What is your own total?")


def _illegal(finding: Finding, record: RecordedRound) -> _Asks:
    house, scene = record.house, _box_scene(finding, record)
    box = _box_at(finding, record)
    # In Switch, the other hand plays no part in what this one may do.
    spot = next((hand.spot for hand in box if hand.line == finding.line), box[0].spot)
    own = tuple(replace(hand, spot=0) for hand in scene.seats[0].hands if hand.spot == spot)
    seat = replace(scene.seats[0], hands=own)
    shown = scene.dealer[:2] if house.dealer_exposed else showing(scene.up, house)
    scene = replace(scene, dealer=shown)

    def felt(*hands: SceneHand) -> Scene:
        return scene.with_seat(replace(seat, hands=hands, wagers=()))

    opening = SceneHand(deciding_pairs([hand.cards for hand in seat.hands])[0], seat.hands[0].bet)
    if finding.kind is Kind.PAST_NATURAL:
        duties = [None, *opening_duties(scene.up, house, dealer_natural=True)]
        if scene.up is not UNSEEN and Duty.CHECK in duties:
            after = duties[duties.index(Duty.CHECK) - 1]
            ask = ask_duty(felt(opening).marking(DEALER), Duty.CHECK, house, after)
            yield "offer-and-check", ask
        return
    moments = [
        (felt(opening), Action.INSURE, wager.stake)
        for wager in seat.wagers
        if wager.name == INSURANCE
    ]
    if Action.SWITCH in own[0].actions:
        moments.append((felt(opening), Action.SWITCH, ZERO))
    moments += [(felt(*hands), Action.SPLIT, stake) for hands, stake in _splits(seat.hands)]
    for index, recorded in enumerate(hand for hand in box if hand.spot == spot):
        if recorded.line == finding.line:
            whole = felt(*seat.hands).marking(seat.number, index)
            moments += _moves(whole, index)
    for marked, action, stake in moments:
        request = request_in(marked, action, stake)
        if request.refusal(house):
            yield request_skill(action), ask_request(marked, request, house)


def _splits(hands: Sequence[SceneHand]) -> Iterator[tuple[list[SceneHand], Money]]:
    """The box before each split, and the new hand's bet where it is not the first's."""
    first = hands[0]
    for count, new in enumerate(hands[1:], start=1):
        done = (Action.SPLIT,) * (count > 1)
        pair = SceneHand((first.cards[0], new.cards[0]), first.bet, actions=done)
        waiting = (SceneHand(hand.cards[:1], hand.bet, actions=done) for hand in hands[1:count])
        yield [pair, *waiting], ZERO if new.bet == first.bet else new.bet


def _moves(scene: Scene, index: int) -> Iterator[tuple[Scene, Action, Money]]:
    """The felt before each of a hand's moves, the move, and its stake where that is unusual."""
    seat = scene.seats[0]
    hand = seat.hands[index]
    done = [Action.SPLIT] * hand.actions.count(Action.SPLIT)
    moves = [action for action in hand.actions if action not in OPENERS]
    unwritten = len(hand.cards) - 2 - sum(move in DRAWS for move in moves)
    for move in [Action.HIT] * unwritten + moves:
        held: Cards = hand.cards[: 2 + sum(action in DRAWS for action in done)]
        made, in_all = done.count(Action.DOUBLE), moves.count(Action.DOUBLE)
        # The log has only the sum of the doubles, so all but the last are taken as in full.
        double = hand.double if made == in_all else min(full_double(hand.bet, made), hand.double)
        stakes = {"double": double, "free_double": min(hand.free_double, double)}
        before = scene.with_hand(seat.number, index, cards=held, actions=(*done,), **stakes)
        last = move is Action.DOUBLE and made + 1 == in_all
        unusual = last and hand.double != full_double(hand.bet, in_all)
        yield before, move, hand.double - double if unusual else ZERO
        done.append(move)


def _limits(finding: Finding, record: RecordedRound) -> _Asks:
    yield "bet-request", ask_bet(_box_at(finding, record)[0].bet or ZERO, record.house)


# No drill asks about the other codes, such as a late bet or an unshuffled shoe.
_ASKERS: dict[str, Callable[[Finding, RecordedRound], _Asks]] = {
    "overpaid": _settlement,
    "underpaid": _settlement,
    "wrong-result": _settlement,
    "dealer-stood-early": _drawing,
    "dealer-overdrew": _drawing,
    "needless-draw": _drawing,
    "wrong-total": _totals,
    "illegal-action": _illegal,
    "bet-outside-limits": _limits,
}
