"""When the audit may accuse: only where a round is at fault under every reasonable reading.

A round with a fault is judged again under each other way of reading it, and the reading with the
fewest faults stands. A new notation that can be read in two ways needs only a reading here.
"""

import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import combinations, islice
from typing import NamedTuple, Protocol, TypeVar

from audit.checks.boxes import plain_seat, seat_order, splits_marked
from audit.checks.faults import RowFault
from audit.checks.round_checks import agree
from audit.codes import UNEXPLAINED
from audit.reading.kind_cells import SECOND_WAGERS, Wager, moves_spoken_of, says_void
from audit.reading.layout import Amounts
from audit.reading.plays import other_doubles
from audit.reading.rows import DealerRecord, Gap, Notation, Round, Row
from audit.reading.word_cells import Actions, Result
from blackjack.actions import DRAWS, OPENERS, Action
from blackjack.cards import UNSEEN, Cards, may_be_same
from blackjack.hand import is_natural, total
from blackjack.money import ZERO, Money, money
from blackjack.settlement import INSURANCE

_MOST_READINGS_OF_A_ROW = 48
_MOST_ROWS_JUDGED = 1_000  # in all the readings of one round, which bounds the time it can take
_MOST_DEALERS = 3  # rows that give the dealer more hands than this are not of one round
_UNREAD = "only a move that an unreadable cell may hold explains the amount"
_THE_PAIR = "the row is the pair that was split, and its hands have rows of their own"
_NOTED = {
    Action.INSURE: "only insurance, which a note speaks of, explains the amount",
    Action.DOUBLE: "only a double, which a note speaks of, explains the amount",
    Action.SURRENDER: "only a surrender, which a note speaks of, explains the amount",
    Action.EVEN_MONEY: "only even money, which a note speaks of, explains the amount",
    Action.SPLIT: "only a split, which a note speaks of, explains the amount",
    Action.SWITCH: "only a switch, which a note speaks of, explains the amount",
}
_NO_SWITCHES = "only a switch explains the amount, and the log records none"
_OWN_MONEY = "only the player's own money in place of a lammer explains the amount"


class Reading(NamedTuple):
    """A row as it may have been meant."""

    row: Row
    doubt: str | None = None  # why the row is unchecked, and not passed, if only this clears it


class Reread(NamedTuple):
    round_: Round
    doubts: dict[int, str]  # by line
    hides_contradiction: bool = False


class _Checked(Protocol):
    def faults(self) -> Iterator[RowFault]: ...


_Judged = TypeVar("_Judged", bound=_Checked)


def fairest(
    round_: Round, judged: _Judged, judge: Callable[[Round], _Judged], notation: Notation
) -> tuple[_Judged, dict[int, str], list[RowFault]]:
    """The round under its fairest reading, the rows left in doubt, and the record's own faults.

    Where rows contradict each other, one of them is taken at its word to see who may be accused,
    but the contradiction is still reported.
    """
    doubts: dict[int, str] = {}
    contradictions: list[RowFault] = []
    tries = _MOST_ROWS_JUDGED // len(round_.rows)
    while faults := list(judged.faults()):
        for other in islice(rereadings(round_, faults, notation), tries):
            tries -= 1
            again = judge(other.round_)
            if _is_fairer(list(again.faults()), faults, other):
                break
        else:
            break
        if other.hides_contradiction:
            contradictions += [each for each in faults if not each[1].accuses]
        round_, judged, doubts = other.round_, again, other.doubts | doubts
    left = list(judged.faults())
    return judged, doubts, [each for each in contradictions if each[1] not in [f for _, f in left]]


def _is_fairer(faults: Sequence[RowFault], than: Sequence[RowFault], other: Reread) -> bool:
    new, old = (sum(fault.accuses for _, fault in some) for some in (faults, than))
    if len(faults) - new > len(than) - old:
        return False  # a reading that contradicts the record is not a reasonable one
    if other.doubts and _illegal(faults) > _illegal(than):
        return False  # a move that is only supposed must not become the accusation
    if (new, len(faults)) == (old, len(than)):
        # Where the round is wrong either way, the reading that names the mistake is the likelier.
        return _unexplained(faults) < _unexplained(than)
    return new < old if other.doubts else len(faults) < len(than)


def _illegal(faults: Sequence[RowFault]) -> int:
    return sum(fault.code == "illegal-action" for _, fault in faults)


def _unexplained(faults: Sequence[RowFault]) -> int:
    return sum(fault.cause == UNEXPLAINED for _, fault in faults)


def rereadings(round_: Round, faults: Sequence[RowFault], notation: Notation) -> Iterator[Reread]:
    """The other readings of the round, those that leave no doubt first."""
    yield from _dealer_spellings(round_)
    yield from _seats_of_a_split(round_)
    yield from _splits_told_whole(round_)
    # In an order that sorting the file does not change, and the smaller of two wagers first.
    rows = sorted(round_.rows, key=lambda row: (row.wagers.bet or 0, seat_order(row)))
    at_fault = {(row.place.seat, row.line) for row, _ in faults}
    whole_round = any(fault.follows_from_the_dealers_hand for _, fault in faults)
    readings = [
        (row, reading)
        for row in rows
        if whole_round
        or any(row.line == line or (seat and row.place.seat == seat) for seat, line in at_fault)
        for reading in _readings_of(row, round_, notation)
    ]
    for row, (other, doubt) in sorted(readings, key=lambda each: each[1].doubt is not None):
        changed = tuple(other if one is row else one for one in round_.rows)
        yield Reread(round_._replace(rows=changed), {row.line: doubt} if doubt else {})
    if accused := {row.line for row, fault in faults if fault.accuses}:
        yield from _void_by_a_note(round_, notation)
        yield from _each_dealer_given(round_, accused)


def has_other_readings(row: Row, notation: Notation) -> bool:
    """Whether the row's own cells, apart from the rest of its round, can be read otherwise."""
    return bool(row.others or _readings_of(row, Round((row,)), notation))


def may_explain(note: str) -> bool:
    """Whether a note gives a row another reading."""
    return bool(moves_spoken_of(note)) or says_void(note)


def _readings_of(row: Row, round_: Round, notation: Notation) -> list[Reading]:
    """Every way of reading the row's cells, and every combination of those ways."""
    ways: list[Callable[[Row], Iterator[Reading]]] = [
        _spellings,
        _doubles_of_a_split,
        _result_of_the_dealers_hand,
        lambda one: _as_second_wager(one, round_),
        lambda one: _bet_with_more_in_it(one, notation),
        lambda one: _moves_not_written(one, notation),
        # These come before a note's moves, whose many combinations can use up a row's readings.
        lambda one: _stake_not_free(one, notation),
        lambda one: _switch_not_written(one, notation),
        _moves_after_a_double,
        _moves_in_a_note,
        lambda one: _insurance_in_words(one, notation),
        _unknown_side_bet,
    ]
    readings = [Reading(row)]
    for way in ways:
        for so_far in readings[:]:
            for other, doubt in way(so_far.row):
                readings.append(Reading(other, so_far.doubt or doubt))
        del readings[_MOST_READINGS_OF_A_ROW:]
    return [reading for reading in readings[1:] if reading.row != row]


def _spellings(row: Row) -> Iterator[Reading]:
    return (Reading(other) for other in row.others if other.dealer == row.dealer)


def _dealer_spellings(round_: Round) -> Iterator[Reread]:
    """The dealer's cards spelt another way, alone or with the players' as well."""
    for dealer in dict.fromkeys(other.dealer for row in round_.rows for other in row.others):
        alone = tuple(_respelt(row, dealer, players_too=False) for row in round_.rows)
        both = tuple(_respelt(row, dealer, players_too=True) for row in round_.rows)
        for rows in dict.fromkeys((alone, both)):
            if rows != round_.rows:
                yield Reread(round_._replace(rows=rows), {})


def _respelt(row: Row, dealer: DealerRecord, *, players_too: bool) -> Row:
    ways = [other for other in row.others if other.dealer == dealer]
    same_hands = [other for other in ways if other.hands == row.hands]
    # The last way has every doubtful letter of the player's read the other way.
    new_hands = [other for other in ways if other.hands != row.hands][-1:] if players_too else []
    chosen = new_hands or same_hands
    return chosen[0]._replace(others=(row, *row.others)) if chosen else row


def _seats_of_a_split(round_: Round) -> Iterator[Reread]:
    """Seats `3a` and `3b` may be two bettors' spots, or the hands of one split."""
    for seat in sorted({plain_seat(row.place.seat) or "" for row in round_.rows}):
        own = [row for row in round_.rows if plain_seat(row.place.seat) == seat]
        if len({row.place.seat for row in own}) > 1:
            rows = tuple(_having(row, Action.SPLIT) if row in own else row for row in round_.rows)
            yield Reread(round_._replace(rows=rows), {})


def _splits_told_whole(round_: Round) -> Iterator[Reread]:
    """Each row of a split may repeat the pair, or the actions, of the whole box."""
    boxes: dict[Hashable, list[Row]] = {}
    for row in round_.rows:
        if len(row.hands) == 1:
            boxes.setdefault((plain_seat(row.place.seat), row.place.player), []).append(row)
    for box in boxes.values():
        if len(box) < 2 or not any(splits_marked(row.moves) for row in box):
            continue
        for rows, aside in _as_one_split(box):
            kept = [row for row in round_.rows if row not in box]
            in_order = tuple(sorted([*kept, *rows], key=lambda row: row.line))
            gaps = tuple(Gap(row.line, row.place, _THE_PAIR) for row in aside)
            yield Reread(round_._replace(rows=in_order, set_aside=round_.set_aside + gaps), {})


def _as_one_split(box: list[Row]) -> Iterator[tuple[list[Row], list[Row]]]:
    """Other ways to read a split's rows: its hands, and any row that is only the pair."""
    values = [[card.value for card in row.hands[0]] for row in box]
    if all(len(own) > 2 and own[0] == own[1] == values[0][0] for own in values):
        hands = [row.hands[0][:1] + row.hands[0][2:] for row in box]
        yield [_with_cards(row, hand) for row, hand in zip(box, hands, strict=True)], []
    if len({row.moves.actions for row in box}) == 1 and box[0].moves.actions:
        (own,) = box[0].moves.actions
        draws = sum(move in DRAWS for move in own)
        if draws and any(len(row.hands[0]) != 2 + draws for row in box):
            doubles = own.count(Action.DOUBLE)
            able = [row for row in box if len(row.hands[0]) == 3]
            for doubled in combinations(able, doubles):
                yield [_with_moves(row, own, doubled=row in doubled) for row in box], []
    pair = values[0] if len(box) > 2 and not box[0].wagers.net else []
    if len(pair) == 2 and pair[0] == pair[1] and splits_marked(box[0].moves):
        yield [_having(row, Action.SPLIT) for row in box[1:]], box[:1]


def _with_cards(row: Row, hand: Cards) -> Row:
    own = row.moves.actions[0] if row.moves.actions else ()
    changed = _with_moves(row, own, doubled=Action.DOUBLE in own) if own else row
    return changed._replace(hands=(hand,))


def _with_moves(row: Row, listed: Actions, *, doubled: bool) -> Row:
    """The row with only what was decided before the hands were played, and any double."""
    opening = [move for move in listed if move in OPENERS]
    actions = (*opening, Action.DOUBLE) if doubled else tuple(opening)
    return row._replace(moves=row.moves._replace(actions=(actions,)))


def _doubles_of_a_split(row: Row) -> Iterator[Reading]:
    if row.moves.unplaced_doubles:
        said = any(Action.DOUBLE in own for own in row.moves.actions or ())
        doubt = None if said else "only a double on a hand of the split explains the amount"
        yield from (
            Reading(row._replace(moves=m), doubt) for m in other_doubles(row.hands, row.moves)
        )


def _result_of_the_dealers_hand(row: Row) -> Iterator[Reading]:
    """A bare "bust" or "BJ" may say what the dealer had."""
    cards, call = row.dealer.cards, row.dealer.total
    seen = len(cards) > 1 and UNSEEN not in cards
    bust = total(cards).bust if seen else bool(call and call.bust)
    natural = is_natural(cards) or bool(call and call.natural)
    for called, holds, meant in (
        (Result.BUST, bust, Result.WIN),
        (Result.BLACKJACK, natural, Result.NOT_WIN),
    ):
        if holds and row.wagers.results == (called,):
            yield Reading(row._replace(wagers=row.wagers._replace(results=(meant,))))


def _as_second_wager(row: Row, round_: Round) -> Iterator[Reading]:
    """Of the wagers on one hand, all but one may be behind it, and need not follow its moves."""
    if row.wagers.kind not in SECOND_WAGERS:
        if not row.place.seat or not any(
            _is_main_wager_under(row, other, round_) for other in round_.rows
        ):
            return
        row = row._replace(wagers=row.wagers._replace(kind=Wager.BEHIND))
        yield Reading(row)
    actions = row.moves.actions or ()
    if row.moves.doubled or any(Action.DOUBLE in own for own in actions):
        hit = [tuple(Action.HIT if a is Action.DOUBLE else a for a in own) for own in actions]
        moves = row.moves._replace(actions=tuple(hit) or None, doubled=False)
        yield Reading(row._replace(moves=moves, wagers=row.wagers._replace(double=None)))
    if len(row.hands) > 1:
        first = row.moves._replace(
            actions=actions[:1] or None,
            totals=row.moves.totals[:1],
            split=True,
            unplaced_doubles=False,
        )
        yield Reading(row._replace(hands=row.hands[:1], moves=first))
    if row.wagers.insurance is None and any(Action.INSURE in own for own in actions):
        yield Reading(without_insurance(row))


def _is_main_wager_under(row: Row, other: Row, round_: Round) -> bool:
    same_hand = other.place.seat == row.place.seat and row.hands[0] in other.hands
    if not (same_hand and row.hands[0] and other.wagers.kind == Wager.MAIN):
        return False
    if other.place.player != row.place.player:
        return True
    # One player's two rows may be the hands of a split that happen to be alike.
    at_seat = sum(one.place.seat == row.place.seat for one in round_.rows)
    return other.wagers.bet != row.wagers.bet and (
        at_seat > 2 or len(row.hands) > 1 or not splits_marked(row.moves)
    )


def without_insurance(row: Row) -> Row:
    actions = row.moves.actions and tuple(
        tuple(action for action in own if action is not Action.INSURE) for own in row.moves.actions
    )
    wagers = row.wagers._replace(insured=False, insurance=None)
    return row._replace(moves=row.moves._replace(actions=actions), wagers=wagers)


def _bet_with_more_in_it(row: Row, notation: Notation) -> Iterator[Reading]:
    bet, hands = row.wagers.bet, len(row.hands)
    doubles = sum(Action.DOUBLE in own for own in row.moves.actions or ()) or row.moves.doubled
    may_include = notation.bet_may_include | moves_spoken_of(row.wagers.remark)
    if not bet or row.moves.stakes or notation.bet_includes_double:
        return
    if doubles and not row.wagers.double and Action.DOUBLE in may_include:
        share = row.wagers._replace(bet=Money(bet // (hands + doubles)))
        yield Reading(row._replace(wagers=share), "the bet may already include the double")
    if hands > 1 and Action.SPLIT in may_include:
        share = row.wagers._replace(bet=Money(bet // hands))
        yield Reading(row._replace(wagers=share), "the bet may be that of all the split's hands")


def _moves_not_written(row: Row, notation: Notation) -> Iterator[Reading]:
    """In a file that writes down every hit or stand, a blank is a gap, and any move may fill it."""
    if row.moves.actions != ((),) or is_natural(row.hands[0]):
        return
    cards = len(row.hands[0])
    if cards in (0, 3) and Action.HIT in notation.always_written:
        yield Reading(
            _having(row, Action.DOUBLE),
            "only a double explains the amount, and the actions are blank",
        )
    if cards in (0, 2) and Action.STAND in notation.always_written:
        yield Reading(
            _having(row, Action.SURRENDER),
            "only a surrender explains the amount, and the actions are blank",
        )


def _moves_in_a_note(row: Row) -> Iterator[Reading]:
    note = f"{row.place.note or ''} {row.wagers.remark}"
    readings = [Reading(row)]
    spoken = moves_spoken_of(note)
    for move in (move for move in _NOTED if move in spoken or row.moves.unknown):
        doubt = _NOTED[move] if move in spoken else _UNREAD
        readings += [
            Reading(other, so_far.doubt or doubt)
            for so_far in readings
            for other in _with_noted(so_far.row, move, note)
        ]
    yield from readings[1:]


def _moves_after_a_double(row: Row) -> Iterator[Reading]:
    """A cell that cannot be read may tell of a rescue or a redouble."""
    if not row.moves.unknown or len(row.hands) > 1:
        return
    (own,) = row.moves.actions or ((),)
    ways = [(*own, Action.SURRENDER)] if own[-1:] == (Action.DOUBLE,) else []
    for ending in () if own else ((Action.DOUBLE, Action.SURRENDER), (Action.DOUBLE,) * 2):
        hits = len(row.hands[0]) - 2 - ending.count(Action.DOUBLE)
        ways.append((Action.HIT,) * hits + ending)
    for actions in ways:
        yield Reading(row._replace(moves=row.moves._replace(actions=(actions,))), _UNREAD)


def _switch_not_written(row: Row, notation: Notation) -> Iterator[Reading]:
    """A switch makes an ace and ten a plain 21, and changes the cards that a side bet was on."""
    if notation.hides_switches and row.moves.switched is None:
        yield Reading(_switched(row), _NO_SWITCHES)


def _switched(row: Row) -> Row:
    return row._replace(moves=row.moves._replace(switched=True))


def _stake_not_free(row: Row, notation: Notation) -> Iterator[Reading]:
    """A player may put up a stake that the house would have given free."""
    moves, wagers = row.moves, row.wagers
    unmarked = notation.marks_free and moves.free is None
    if wagers.free is None and (moves.unknown or moves.free is False or unmarked):
        # A hand of a split may have had one lammer of its two.
        one_lammer = [wagers.bet] if wagers.bet and splits_marked(moves) else []
        for free in (ZERO, *one_lammer):
            paid = wagers._replace(free=free, free_blank=False)
            yield Reading(row._replace(wagers=paid), _UNREAD if moves.unknown else _OWN_MONEY)


def _with_noted(row: Row, move: Action, note: str) -> Iterator[Row]:
    made = {action for own in row.moves.actions or () for action in own}
    amounts = [
        money(text) for text in re.findall(r"(?<![\d:.])[1-9]\d{0,8}(?:\.\d\d)?(?![\d:])", note)[:3]
    ]
    # In Switch, insurance on both hands is as much as the bet.
    less = [amount for amount in amounts if amount <= (row.wagers.bet or 0)]
    if move is Action.INSURE:
        if not row.wagers.insurance:
            yield row._replace(wagers=row.wagers._replace(insured=True))
            yield from (row._replace(wagers=row.wagers._replace(insurance=a)) for a in less)
        if is_natural(row.hands[0]):
            yield _having(row, Action.EVEN_MONEY)
    elif move is Action.SWITCH:
        if row.moves.switched is None:
            yield _switched(row)
    elif len(row.hands) > 1:
        if move is Action.DOUBLE and move not in made and row.moves.actions:
            # The double may have been written as a hit, and the cards show any other hits.
            first, *later = (
                tuple(one for one in own if one not in (Action.HIT, Action.STAND))
                for own in row.moves.actions
            )
            said = row.moves._replace(actions=((*first, move), *later))
            yield from (row._replace(moves=m) for m in other_doubles(row.hands, said))
    elif move is Action.DOUBLE:
        doubled = row if move in made else _having(row, move)
        yield doubled
        if not row.wagers.double:
            yield from (doubled._replace(wagers=row.wagers._replace(double=a)) for a in less)
    elif move not in made:
        yield _having(row, move)


def _having(row: Row, move: Action) -> Row:
    """The row of one hand, with a move in place of what the actions say was done."""
    moves = row.moves
    if move is Action.SPLIT and moves.actions is None:
        return row._replace(moves=moves._replace(split=True))
    own, *others = moves.actions or ((),)
    opening = tuple(action for action in own if action in OPENERS)
    if move is Action.SPLIT:
        own = own if move in own else (*opening, move, *own[len(opening) :])
    elif move is Action.SURRENDER and Action.DOUBLE in own:
        own = (*(action for action in own if action is not Action.STAND), move)
    else:
        # Cards that the move does not account for were hits before it.
        hits = len(row.hands[0]) - 2 - (move in DRAWS)
        own = (*opening, *(Action.HIT,) * hits, move)
    return row._replace(moves=moves._replace(actions=(own, *others)))


def _insurance_in_words(row: Row, notation: Notation) -> Iterator[Reading]:
    """In "ins 25 paid 75" the stake may be part of what was paid, and either part of the net."""
    wagers = row.wagers
    if not (wagers.insurance and wagers.told):
        return
    told = dict(wagers.own_nets)[INSURANCE]
    main = wagers.net
    if main is not None and INSURANCE in notation.inside_net:
        main += told
    for own in (told, told - wagers.insurance) if told >= 0 else (told,):
        nets = tuple((dict(wagers.own_nets) | {INSURANCE: own}).items())
        for net in (main, None if main is None else main - own):
            if (own, net) != (told, wagers.net):
                # Any further reading starts from the row as written, or a sum would come off twice.
                meant = wagers._replace(net=net, own_nets=nets, told=False)
                yield Reading(row._replace(wagers=meant, others=(row, *row.others)))


def _unknown_side_bet(row: Row) -> Iterator[Reading]:
    if row.wagers.unknown_side_bet and row.wagers.net is not None:
        doubt = "the amount may include a side bet of no known kind"
        yield Reading(row._replace(wagers=row.wagers._replace(net=None)), doubt)


def _void_by_a_note(round_: Round, notation: Notation) -> Iterator[Reread]:
    """A note of a void or a misdeal explains the rows on which no money moved."""
    if not any(says_void(row.place.note) for row in round_.rows if row.place.note):
        return
    doubt = "a note speaks of a void, which would explain the row"
    returned = notation.amounts.get("net") is Amounts.RETURNED
    unmoved = [
        row
        for row in round_.rows
        if not row.wagers.net or (returned and row.wagers.net == row.wagers.bet)
    ]
    gaps = tuple(Gap(row.line, row.place, doubt) for row in unmoved)
    rows = tuple(row for row in round_.rows if row not in unmoved)
    if gaps:
        yield Reread(round_._replace(rows=rows, set_aside=round_.set_aside + gaps), {})


def _each_dealer_given(round_: Round, accused: set[int]) -> Iterator[Reread]:
    """Where the record gives the dealer two hands, either may be the true one."""
    doubt = "the record contradicts itself on the dealer's hand"
    given = list(dict.fromkeys(row.dealer for row in sorted(round_.rows, key=seat_order)))
    for dealer in given if len(given) <= _MOST_DEALERS else ():
        others = [
            row for row in round_.rows if row.line in accused and not agree(row.dealer, dealer)
        ]
        up, cards = dealer.up, dealer.cards
        if cards and not any(may_be_same(card, up) for card in cards[:2]):
            for meant in ((up, *cards), (up, *cards[1:])):
                rows = tuple(
                    row._replace(dealer=dealer._replace(cards=meant)) for row in round_.rows
                )
                yield Reread(
                    round_._replace(rows=rows), dict.fromkeys((r.line for r in rows), doubt), True
                )
        for row in others:
            rows = tuple(one._replace(dealer=dealer) if one is row else one for one in round_.rows)
            yield Reread(round_._replace(rows=rows), {row.line: doubt}, True)
